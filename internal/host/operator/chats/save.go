package chats

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/golem/golem/internal/configfile"
)

// contextRoom is shared by the contexts in chats.json, which must stay small enough to be read again.
const contextRoom = 8 << 20

type document struct {
	Version        int               `json:"version"`
	Global         entry             `json:"global"`
	PrivateChats   []entry           `json:"privateChats"`
	CurrentByOwner map[string]string `json:"currentByOwner"`
}

type entry struct {
	Owner string `json:"owner,omitempty"`
	Alias string `json:"alias,omitempty"`
	Overrides
	Context []string `json:"context"`

	chat *Chat
	// upTo is the size of the history that the context stands for.
	upTo int64
}

// saver lets those who ask during one write share the next.
type saver struct {
	asked atomic.Uint64

	mu     sync.Mutex
	served uint64
	// written is the file as Golem last saw it.
	written fs.FileInfo
}

// Save brings chats.json up to date with every change so far.
func (s *Store) Save() error {
	if s.config.Scratch {
		return nil
	}
	ticket := s.saver.asked.Add(1)
	s.saver.mu.Lock()
	defer s.saver.mu.Unlock()
	if s.saver.served >= ticket {
		return nil
	}
	serving := s.saver.asked.Load()
	if err := s.write(); err != nil {
		return err
	}
	s.saver.served = serving
	return nil
}

func (s *Store) write() error {
	all := s.All()
	entries := make([]entry, len(all))
	for i, c := range all {
		entries[i] = c.entry(contextRoom / len(all))
	}
	s.mu.Lock()
	current := maps.Clone(s.current)
	s.mu.Unlock()

	var content bytes.Buffer
	enc := json.NewEncoder(&content)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := errors.Join(enc.Encode(document{version, entries[0], entries[1:], current}), s.spareEdit()); err != nil {
		return err
	}
	if err := configfile.Replace(s.path(), content.Bytes()); err != nil {
		return err
	}
	s.saver.written, _ = os.Stat(s.path()) // nil only spares a file that needs no sparing
	for _, e := range entries {
		if err := e.markSaved(); err != nil {
			return err
		}
	}
	return nil
}

// spareEdit copies the file aside if someone has changed it behind the store's back.
func (s *Store) spareEdit() error {
	now, err := os.Stat(s.path())
	if was := s.saver.written; err != nil || was != nil && now.Size() == was.Size() && now.ModTime().Equal(was.ModTime()) {
		return nil
	}
	edited, err := os.ReadFile(s.path())
	if err != nil {
		return err
	}
	aside := s.path() + time.Now().Format(".20060102-150405.000.edited")
	s.config.Log.Warn(FileName+" was edited while Golem ran; stop Golem to edit it", "keptAs", aside)
	return configfile.Replace(aside, edited)
}

func (c *Chat) entry(room int) entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := entry{Overrides: c.overrides, Context: toLines(c.store.config.Window(c.context), room), chat: c, upTo: c.journal.size}
	if c.ID != Global {
		e.Owner, e.Alias, _ = strings.Cut(c.ID, ".")
	}
	return e
}

func (e entry) markSaved() error {
	e.chat.mu.Lock()
	defer e.chat.mu.Unlock()
	j, saved := &e.chat.journal, digest(e.Context)
	if j.size == 0 || j.size != e.upTo || j.saved == saved {
		return nil
	}
	return j.write(record{Saved: saved})
}
