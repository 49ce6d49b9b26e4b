// Package chats keeps the operator's conversations across restarts and crashes.
//
// chats.json has the Forge mod's shape: the chats, their overrides, and each one's context as lines of
// text. Beside it, chats/ID.jsonl is a chat's whole history, with tool calls and reasoning. A message is on
// disk there before Append returns, so the history decides what a chat's context is, unless someone else
// has changed that context in chats.json since Golem last wrote it.
package chats

import (
	"log/slog"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/nearest"
)

const (
	// Global is the chat that all operators share.
	Global = "global"
	// MaxChats bounds the private chats of a home.
	MaxChats = 1000
)

var (
	ownerPattern = regexp.MustCompile(`^[a-z0-9_]{1,16}$`)
	aliasPattern = regexp.MustCompile(`^[a-z0-9_-]{1,32}$`)
)

// Owner returns the player whose private chat an id names, and "" for [Global].
func Owner(id string) string {
	if owner, _, private := strings.Cut(id, "."); private {
		return owner
	}
	return ""
}

// ID returns the id of what a player calls by an alias, which may be [Global].
func ID(owner, alias string) string {
	if alias = strings.ToLower(alias); alias == Global {
		return Global
	}
	return strings.ToLower(owner) + "." + alias
}

// Overrides are a chat's own settings. Nil inherits.
type Overrides struct {
	Model        *string `json:"model"`
	SystemPrompt *string `json:"systemPrompt"`
	UserPrompt   *string `json:"userPrompt"`
}

// Config describes a store.
type Config struct {
	Home string
	// Window shortens a context to what a model is shown.
	Window func([]llm.Message) []llm.Message
	// Scratch is for a process that does not hold the home. It gets the chats and their overrides with
	// empty contexts, and writes nothing.
	Scratch bool
	Log     *slog.Logger
}

// Store is safe for concurrent use. Only one that is not [Config.Scratch] may be open on a home.
type Store struct {
	config Config

	mu      sync.Mutex
	chats   map[string]*Chat
	current map[string]string // alias by owner

	saver saver
}

// Chat is one conversation.
type Chat struct {
	ID    string
	store *Store

	mu        sync.Mutex
	overrides Overrides
	context   []llm.Message
	journal   journal
}

func (s *Store) newChat(id string) *Chat {
	c := &Chat{ID: id, store: s}
	if !s.config.Scratch {
		name := id + ".jsonl"
		if !filepath.IsLocal(name) {
			name = "%" + name // Windows would take the chat of a player called Con or Aux for a device
		}
		c.journal.path = filepath.Join(s.config.Home, historyDir, name)
	}
	return c
}

// All returns the global chat and then the private ones, by id.
func (s *Store) All() []*Chat {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := []*Chat{s.chats[Global]}
	for _, id := range slices.Sorted(maps.Keys(s.chats)) {
		if id != Global {
			all = append(all, s.chats[id])
		}
	}
	return all
}

// Aliases returns what a player can switch to, beginning with [Global].
func (s *Store) Aliases(owner string) []string {
	aliases := []string{Global}
	for _, c := range s.All() {
		if alias, own := strings.CutPrefix(c.ID, ID(owner, "")); own {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

// Find returns the chat with an id, in any letter case.
func (s *Store) Find(id string) (*Chat, error) {
	id = strings.ToLower(id)
	s.mu.Lock()
	c := s.chats[id]
	s.mu.Unlock()
	if c == nil {
		return nil, fault.New(fault.NotFound, "there is no chat %.64q", id).
			WithHint("%s", nearest.Hint(strings.TrimPrefix(id, Owner(id)+"."), s.Aliases(Owner(id)), "make one with chatswitch new"))
	}
	return c, nil
}

// Current returns the chat that a player speaks in.
func (s *Store) Current(owner string) *Chat {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c := s.chats[ID(owner, s.current[strings.ToLower(owner)])]; c != nil {
		return c
	}
	return s.chats[Global]
}

// Switch makes one of a player's chats the current one.
func (s *Store) Switch(owner, alias string) (*Chat, error) {
	c, err := s.Find(ID(owner, alias))
	if err == nil {
		err = checkOwner(owner)
	}
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.current[strings.ToLower(owner)] = strings.ToLower(alias)
	s.mu.Unlock()
	return c, s.Save()
}

func checkOwner(owner string) error {
	if !ownerPattern.MatchString(strings.ToLower(owner)) {
		return fault.New(fault.BadArgument, "%.32q can only use the global chat", owner).WithHint("an owner's name has 1 to 16 letters, digits or _")
	}
	return nil
}

// Create makes a private chat, and switches its owner to it.
func (s *Store) Create(owner, alias string) (*Chat, error) {
	if err := checkOwner(owner); err != nil {
		return nil, err
	}
	if alias = strings.ToLower(alias); !aliasPattern.MatchString(alias) || alias == Global {
		return nil, fault.New(fault.BadArgument, "a chat cannot be called %.64q", alias).WithHint(aliasHint)
	}
	if err := s.add(ID(owner, alias)); err != nil {
		return nil, err
	}
	return s.Switch(owner, alias)
}

const aliasHint = "use 1 to 32 letters, digits, _ or -, but not global"

func (s *Store) add(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.chats[id] != nil:
		return fault.New(fault.BadArgument, "the chat %s exists already", id).WithHint("switch to it, or choose another name")
	case len(s.chats) > MaxChats:
		return fault.New(fault.Busy, "there are already %d private chats", MaxChats).WithHint("stop Golem and remove some from %s", FileName)
	}
	// The history of a chat that was removed from the file may still be there.
	c := s.newChat(id)
	if err := c.replay(); err != nil {
		return err
	}
	if len(c.context) > 0 {
		if err := c.Replace(nil); err != nil {
			return err
		}
	}
	s.chats[id] = c
	return nil
}

// Overrides returns the chat's own settings.
func (c *Chat) Overrides() Overrides {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.overrides
}

// Configure changes the chat's own settings, and saves them.
func (c *Chat) Configure(change func(*Overrides)) error {
	c.mu.Lock()
	change(&c.overrides)
	c.mu.Unlock()
	return c.store.Save()
}

// Context returns what a model is to be shown of the chat.
func (c *Chat) Context() []llm.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.store.config.Window(c.context))
}

// Append adds a message, which is on disk when it returns. chats.json shows it after the next [Store.Save].
func (c *Chat) Append(msg llm.Message) error { return c.commit(record{Message: &msg}) }

// Replace gives the chat another context, as a reset or a compaction does. Its history keeps the old one.
func (c *Chat) Replace(context []llm.Message) error {
	return c.commit(record{Context: append([]llm.Message{}, context...)})
}

func (c *Chat) commit(r record) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.journal.write(r); err != nil {
		return err
	}
	c.apply(r)
	return nil
}

func (c *Chat) apply(r record) {
	if r.Context != nil {
		c.context = r.Context
	}
	if r.Message != nil {
		// A turn is not cut while it runs, and the clone lets go of what has left the window.
		if c.context = append(c.context, *r.Message); r.Message.Role == llm.User {
			c.context = slices.Clone(c.store.config.Window(c.context))
		}
	}
}

func (c *Chat) replay() error { return c.journal.open(c.apply) }

// History returns the latest messages of all that the chat has had, up to a limit.
func (c *Chat) History(limit int) ([]llm.Message, error) {
	c.mu.Lock()
	j := c.journal
	c.mu.Unlock()
	history := []llm.Message{}
	_, err := scan(j.path, j.size, func(r record) {
		if r.Message != nil {
			history = append(history, *r.Message)
			history = history[max(0, len(history)-limit):]
		}
	})
	return history, err
}
