package host

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/tools/player"
)

const (
	conversationsDir = "conversations"
	recordVersion    = 1
)

// record is the file of a conversation.
type record struct {
	Version int `json:"version"`
	About
	// Target is the server to go back to after a restart.
	Target  *player.Target  `json:"target,omitempty"`
	Watch   json.RawMessage `json:"watch,omitempty"`
	Earlier []llm.Message   `json:"earlier,omitempty"`
	History []llm.Message   `json:"history"`
}

func (h *Host) conversationPath(id string) string {
	return filepath.Join(h.config.Home, conversationsDir, id+".json")
}

// store runs under the conversation's lock.
func (c *Conversation) store() error {
	if c.path == "" {
		return nil
	}
	r := record{Version: recordVersion, About: c.about, Earlier: c.earlier, History: c.history}
	c.session.locked(func() { r.Target, r.Watch = c.session.target, c.session.watchChanges })
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return configfile.Replace(c.path, content)
}

// Resume brings back the stored conversations, for the one process that holds the home. A bot that was on a
// server joins it again, and no model is called. A file that cannot be read is reported, and left alone.
func (h *Host) Resume() {
	entries, _ := os.ReadDir(filepath.Join(h.config.Home, conversationsDir)) // there need be none
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
			if err := h.resume(id); err != nil {
				h.config.Log.Warn("skipped a conversation", "file", h.conversationPath(id), "error", err)
			}
		}
	}
}

func (h *Host) resume(id string) error {
	var r record
	content, err := os.ReadFile(h.conversationPath(id))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, &r); err != nil {
		return err
	}
	if r.Version != recordVersion {
		return fmt.Errorf("it has format %d, and this Golem reads format %d", r.Version, recordVersion)
	}
	r.ID = id
	c := &Conversation{path: h.conversationPath(id), about: r.About, earlier: r.Earlier, history: r.History}
	if err := h.adopt(c); err != nil {
		return err
	}
	s := c.session
	s.locked(func() { s.watchChanges = r.Watch })
	if _, err := s.configureDog(nil, false); err != nil {
		_, _ = s.configureDog(nil, true) // a reset is always valid
	}
	c.Attend()
	if r.Target != nil && !r.Archived && s.dog.Config().Reconnect {
		var rejoin func(back func())
		s.locked(func() {
			s.target = r.Target
			rejoin = s.beginRejoining()
		})
		h.spawn(func() { rejoin(s.armIfAutomatic) })
	}
	return nil
}
