package host

import (
	"context"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/mind/watch"
)

// outsideDoubt is how long a stranger's words count against a caller from outside, whose turns Golem
// cannot see.
const outsideDoubt = 2 * time.Minute

// authority says on whose word a model acts. Once it has read a stranger's, that may be the stranger's,
// whoever else has spoken. Only a new turn, begun by the user or by owners alone, clears the doubt.
type authority struct {
	granted bool
	// trusted and stranger say who has spoken in the messages that the model has yet to read.
	trusted, stranger bool
	// doubtUntil stands in for all this with a caller from outside.
	doubtUntil time.Time
}

// hear takes in events that will reach the model as a notice.
func (a *authority) hear(events ...watch.Event) {
	for _, e := range events {
		a.overhear(e)
		a.trusted, a.stranger = a.trusted || e.Owner, a.stranger || e.Speaker != "" && !e.Owner
	}
}

// overhear takes in an event that the model reads within a turn.
func (a *authority) overhear(e watch.Event) {
	if e.Speaker != "" && !e.Owner {
		a.granted, a.doubtUntil = false, time.Now().Add(outsideDoubt)
	}
}

// beginTurn leaves things as they were for a turn that no words have begun, such as one after a job.
func (a *authority) beginTurn() {
	a.granted = !a.stranger && (a.granted || a.trusted)
	a.caughtUp()
}

// caughtUp notes that the model has read every message.
func (a *authority) caughtUp() { a.trusted, a.stranger = false, false }

// checkOwners keeps mc_command, also as a step of a sequence, for the user and the owners.
func (h *Host) checkOwners(_ context.Context, call *tool.Call) error {
	s := h.find(call.Caller.Session)
	if call.Tool.Name != "mc_command" || s == nil || len(h.Settings().Owners) == 0 {
		return nil
	}
	var a authority
	s.locked(func() { a = s.authority })
	if call.Caller.Door == tool.Agent && a.granted || call.Caller.Door != tool.Agent && !time.Now().Before(a.doubtUntil) {
		return nil
	}
	return fault.New(fault.Denied, "commands are only for the user and the owners, and someone else has spoken to you since they did").
		WithHint("do it by hand, or say that an owner must ask")
}
