package host

import (
	"context"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// Notice is a message for a model that another program runs.
type Notice struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}

func noticesOf(messages []llm.Message) []Notice {
	notices := []Notice{}
	for _, m := range messages {
		notices = append(notices, Notice{m.Source, m.Text})
	}
	return notices
}

// rider gives an MCP client, which can be neither woken nor injected into, its instructions with its first
// mc_connect, and whatever notices wait with every answer.
func (h *Host) rider(call *tool.Call, outcome tool.Outcome) any {
	s := h.find(call.Caller.Session)
	if call.Caller.Door != tool.MCP || call.Caller.Mode != tool.Player || s == nil || s.owner() != nil {
		return nil
	}
	var rider struct {
		Instructions []Notice `json:"instructions,omitempty"`
		Notices      []Notice `json:"notices,omitempty"`
	}
	first := false
	if call.Tool.Name == "mc_connect" && outcome.Failure == nil {
		s.locked(func() { first, s.briefed = s.briefed == nil || *s.briefed != call.Caller.Client, &call.Caller.Client })
	}
	if first {
		injections, err := h.injections(s.name)
		if err != nil {
			injections = append(injections, llm.Message{Source: "golem", Text: fault.From(err).Line()})
		}
		rider.Instructions = noticesOf(injections)
	}
	if alarm, due := s.dog.Flush(); due {
		s.raise(alarm)
	}
	rider.Notices = s.collect()
	return rider
}

func (s *session) collect() (notices []Notice) {
	s.locked(func() {
		if notices = noticesOf(s.inbox.Drain()); s.authority.stranger {
			s.authority.doubtUntil = time.Now().Add(outsideDoubt) // from when the model reads it
		}
		s.authority.caughtUp()
	})
	return notices
}

// Brief prepares a session for a program that can inject into its model's conversation, and returns what to
// inject. The workspace may be empty.
func (h *Host) Brief(name, dir string) (persona string, instructions []Notice, err error) {
	s, err := h.outside(name)
	if err == nil {
		dir, err = h.checkWorkspace(dir)
	}
	if err != nil {
		return "", nil, err
	}
	s.locked(func() { s.workspace = dir })
	injections, err := h.injections(name)
	return Persona() + "\n\n" + tool.UntrustedRule, noticesOf(injections), err
}

// AwaitNotices is for a program that can wake its model. It returns a session's notices as soon as there are
// any, or none when the context ends. A call that is waiting for a job then answers, so that they get read.
func (h *Host) AwaitNotices(ctx context.Context, name string) ([]Notice, error) {
	s, err := h.outside(name)
	if err != nil {
		return nil, err
	}
	select {
	case <-s.inbox.Ready():
	case <-ctx.Done():
		return []Notice{}, nil
	}
	s.locked(func() {
		close(s.collected)
		s.collected = make(chan struct{})
	})
	return s.collect(), nil
}

// interruption implements [tool.Gate.News]. A notice can reach an MCP client only on an answer, so it brings
// that forward. One that was there before the call lets new work have its usual time.
func (h *Host) interruption(call *tool.Call) (news <-chan struct{}) {
	s := h.find(call.Caller.Session)
	switch {
	case s == nil:
	case call.Caller.Door != tool.MCP || s.owner() != nil:
		s.locked(func() { news = s.collected })
	case s.inbox.Len() == 0 || call.Tool.Name == "mc_job":
		news = s.inbox.Ready()
	}
	return news
}

func (h *Host) outside(name string) (*session, error) {
	s, err := h.session(name)
	if err == nil && s.owner() != nil {
		return nil, fault.New(fault.Busy, "the session %.64q belongs to a conversation", name).WithHint("choose another name")
	}
	return s, err
}
