package host

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/mind/llm"
)

const (
	// titleLength is how many characters of the first message make a title.
	titleLength = 60
	maxChoice   = 200
)

// About is what is stored of a conversation, besides its messages and its session.
type About struct {
	// ID is the name of its session too.
	ID        string `json:"id"`
	Title     string `json:"title"`
	Workspace string `json:"workspace"`
	// Account and Model are empty for the defaults.
	Account  string    `json:"account"`
	Model    string    `json:"model"`
	Created  time.Time `json:"created"`
	Updated  time.Time `json:"updated"`
	Archived bool      `json:"archived"`
	Usage    llm.Usage `json:"usage"`
}

func (a *About) nameAfter(message string) {
	a.Title = cmp.Or(a.Title, fmt.Sprintf("%.*s", titleLength, excerpt.Line(message)))
}

// Summary is a conversation at one moment.
type Summary struct {
	About
	Running bool `json:"running"`
	// Queued are the user's messages that the model has yet to read.
	Queued []string `json:"queued,omitempty"`
	// Error is how the last turn failed.
	Error  *fault.Error `json:"error,omitempty"`
	Server string       `json:"server,omitempty"`
}

// Summary describes the conversation.
func (c *Conversation) Summary() (s Summary) {
	c.locked(func() { s = c.summary() })
	return s
}

func (c *Conversation) summary() Summary {
	s := Summary{About: c.about, Running: c.turn != nil, Queued: slices.Clone(c.queued), Error: c.failure}
	c.session.locked(func() {
		if body := c.session.body; body != nil && body.Err() == nil {
			s.Server = body.Address().String()
		}
	})
	return s
}

// Choices are what the user decides about a conversation. Nil leaves one as it is.
type Choices struct {
	Title    *string `json:"title"`
	Account  *string `json:"account"`
	Model    *string `json:"model"`
	Archived *bool   `json:"archived"`
}

func (choices Choices) check() error {
	if slices.ContainsFunc([]*string{choices.Title, choices.Account, choices.Model}, func(s *string) bool { return s != nil && len(*s) > maxChoice }) {
		return fault.New(fault.BadArgument, "a title, an account or a model may have %d bytes", maxChoice)
	}
	return nil
}

// Start begins a conversation that is stored in the home and attends to its own turns. An empty workspace is
// the host's.
func (h *Host) Start(workspace string, choices Choices) (*Conversation, error) {
	workspace, err := h.checkWorkspace(workspace)
	if err = cmp.Or(err, choices.check()); err != nil {
		return nil, err
	}
	id, now := strings.ToLower(rand.Text()[:12]), time.Now()
	c := &Conversation{path: h.conversationPath(id), about: About{ID: id, Workspace: workspace, Created: now, Updated: now}}
	if err := h.adopt(c); err != nil {
		return nil, err
	}
	c.Attend()
	return c, c.Change(choices)
}

func (h *Host) checkWorkspace(dir string) (string, error) {
	if dir = strings.TrimSpace(dir); dir == "" || dir == h.config.Workspace {
		return h.config.Workspace, nil
	}
	dir, err := home.Resolve(h.config.Workspace, dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fault.New(fault.BadArgument, "the workspace %.300q is not a folder", dir).WithHint("give the full path of one that exists")
	}
	return dir, nil
}

// Change applies the user's choices. Archiving is a forced stop too. A new account counts from the next join.
func (c *Conversation) Change(choices Choices) error {
	if err := choices.check(); err != nil {
		return err
	}
	c.update(func() {
		a := &c.about
		a.Title, a.Account, a.Model = *cmp.Or(choices.Title, &a.Title), *cmp.Or(choices.Account, &a.Account), *cmp.Or(choices.Model, &a.Model)
		a.Archived = *cmp.Or(choices.Archived, &a.Archived)
		c.session.locked(func() { c.session.account = a.Account })
	})
	if choices.Archived != nil && *choices.Archived {
		c.host.Halt(c.session.name)
	}
	return nil
}

// Delete archives the conversation and then forgets it. Its workspace stays.
func (c *Conversation) Delete() (err error) {
	_ = c.Change(Choices{Archived: new(true)}) // which is valid
	c.locked(func() {
		c.host.locked(func() {
			if c.host.sessions[c.session.name] == c.session {
				delete(c.host.sessions, c.session.name)
				close(c.gone)
			}
		})
		if c.feed.drop(func(chan Event) bool { return true }); c.path != "" {
			err, c.path = os.Remove(c.path), ""
		}
	})
	return err
}

// Conversation finds one by its id.
func (h *Host) Conversation(id string) (*Conversation, error) {
	if s := h.find(id); s != nil && s.owner() != nil {
		return s.owner(), nil
	}
	return nil, fault.New(fault.NotFound, "there is no conversation %.64q", id)
}

// Conversations describes them all, the latest first.
func (h *Host) Conversations() []Summary {
	summaries := []Summary{}
	for _, s := range h.all() {
		if c := s.owner(); c != nil {
			summaries = append(summaries, c.Summary())
		}
	}
	slices.SortStableFunc(summaries, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return summaries
}
