package host

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/watch"
	"github.com/golem/golem/internal/tools/player"
)

// MaxSessions bounds the bots of one host.
const MaxSessions = 1024

// session is the place of one bot.
type session struct {
	name  string
	host  *Host
	dog   *watch.Dog
	inbox agent.Inbox
	// joining has room for one, who may replace the body.
	joining chan struct{}

	mu           sync.Mutex
	conversation *Conversation
	workspace    string
	// account is for an mc_connect that names none.
	account string

	body *player.Body
	seat *seat
	// target is where the bot should be, even while it is not. It is nil once the bot has left on purpose.
	target *player.Target
	// stay ends when the session is told to leave, and with it all attempts to join.
	stay      context.Context
	endStay   context.CancelFunc
	endRejoin context.CancelFunc
	// drops counts the connections in a row that were soon lost, and the attempts that failed.
	drops int

	// watchChanges are what mc_config has made of the home's settings.
	watchChanges json.RawMessage
	authority    authority
	// briefed is the client that has last been given the injections.
	briefed *string
	// collected is closed when a caller from outside has been handed notices.
	collected chan struct{}
}

// session finds or makes one. Those whose bots have left give way when there is no room.
func (h *Host) session(name string) (*session, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s := h.sessions[name]; s != nil {
		return s, nil
	}
	if len(h.sessions) >= MaxSessions {
		maps.DeleteFunc(h.sessions, func(_ string, s *session) (vacant bool) {
			s.locked(func() { vacant = len(s.joining) == 0 && s.conversation == nil && s.target == nil })
			return vacant
		})
	}
	if len(h.sessions) >= MaxSessions {
		return nil, fault.New(fault.Busy, "there are already %d sessions", MaxSessions).WithHint("end one with mc_disconnect")
	}
	s := &session{name: name, host: h, dog: watch.New(h.Settings().Watch), joining: make(chan struct{}, 1), collected: make(chan struct{})}
	s.stay, s.endStay = context.WithCancel(context.Background())
	h.sessions[name] = s
	return s, nil
}

// find returns nil for a session that was never used.
func (h *Host) find(name string) (s *session) {
	h.locked(func() { s = h.sessions[name] })
	return s
}

// all returns the sessions by name.
func (h *Host) all() (sessions []*session) {
	h.locked(func() { sessions = slices.Collect(maps.Values(h.sessions)) })
	slices.SortFunc(sessions, func(a, b *session) int { return cmp.Compare(a.name, b.name) })
	return sessions
}

// Body implements [player.Sessions].
func (h *Host) Body(name string) (body *player.Body) {
	if s := h.find(name); s != nil {
		s.locked(func() { body = s.body })
	}
	return body
}

// List implements [player.Sessions]. It leaves out those that have never had a bot.
func (h *Host) List() []player.Session {
	listed := []player.Session{}
	for _, s := range h.all() {
		s.locked(func() {
			if s.body != nil {
				listed = append(listed, player.Session{
					Session: s.name, Connected: s.body.Err() == nil, Name: s.seat.account, Server: s.body.Address().String(),
					Conversation: s.conversation != nil,
				})
			}
		})
	}
	return listed
}

// Halt is the forced stop. It cancels the session's turn, ends its jobs, disarms its watchdog and leaves the
// server. Nothing wakes the model afterwards. It reports whether there is such a session.
func (h *Host) Halt(name string) bool {
	s := h.find(name)
	if s == nil {
		return false
	}
	s.dog.Disarm() // or an alarm might start the next turn
	if c := s.owner(); c != nil {
		c.Cancel()
	}
	h.Disconnect(name)
	if c := s.owner(); c != nil {
		c.Cancel() // for a job's last news
	}
	s.inbox.Drain()
	h.config.Log.Info("forced stop", "session", name)
	return true
}

// HaltAll halts every session, and returns their names.
func (h *Host) HaltAll() []string {
	names := []string{}
	for _, s := range h.all() {
		h.Halt(s.name)
		names = append(names, s.name)
	}
	return names
}

func (s *session) owner() (c *Conversation) {
	s.locked(func() { c = s.conversation })
	return c
}

// changed stores what a conversation keeps of its session.
func (s *session) changed() {
	if c := s.owner(); c != nil {
		c.update(func() {})
	}
}

func (s *session) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}
