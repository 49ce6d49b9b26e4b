package policy

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// Patience is how long a call waits for a person, and how long an answer waits for its caller.
const Patience = 5 * time.Minute

const (
	maxHeld  = 256
	idLength = 4 // to be typed in chat
)

// The codes of a held call that did not run.
const (
	NotApproved fault.Code = "approval_rejected"
	// StillPending goes to a caller who cannot wait long. The same call, made again, goes on waiting.
	StillPending fault.Code = "approval_pending"
)

// State is how far an approval has come.
type State string

// The states. All but the first are final.
const (
	Pending  State = "pending"
	Approved State = "approved"
	Rejected State = "rejected"
	Expired  State = "expired"
	// Withdrawn means that the call was cancelled.
	Withdrawn State = "withdrawn"
)

// Approval is a call that a confirm rule has held.
type Approval struct {
	ID     string `json:"id"`
	Chat   string `json:"chat"`
	Sender string `json:"sender,omitempty"`
	Tool   string `json:"tool"`
	Action string `json:"action"`
	Rule   string `json:"rule"`
	State  State  `json:"state"`
	// By is who answered.
	By      string    `json:"by,omitempty"`
	Asked   time.Time `json:"asked"`
	Expires time.Time `json:"expires"`
}

// Approvals is the queue of held calls. The zero value is ready, and it is safe for concurrent use.
type Approvals struct {
	// Notify, if set, hears of an approval when it is asked for and when it ends.
	Notify func(Approval)

	mu   sync.Mutex
	held []*heldCall
}

type heldCall struct {
	Approval
	caller    tool.Caller
	arguments string
	// attended is set while a call waits here. One answer lets only that call go on.
	attended bool
	ended    chan struct{}
	timer    *time.Timer
}

// Pending lists the calls that wait for an answer, the oldest first.
func (a *Approvals) Pending() []Approval {
	a.mu.Lock()
	defer a.mu.Unlock()
	pending := []Approval{}
	for _, h := range a.held {
		if h.State == Pending {
			pending = append(pending, h.Approval)
		}
	}
	return pending
}

// Answer lets a held call run, or rejects it. Only the first answer counts.
func (a *Approvals) Answer(id string, approve bool, by string) (Approval, error) {
	state := Rejected
	if approve {
		state = Approved
	}
	ended, ok := a.end(strings.ToLower(id), state, by)
	if !ok {
		return Approval{}, fault.New(fault.NotFound, "no call is waiting for approval %.16q", id).
			WithHint("it may have been answered, or have expired after five minutes")
	}
	return ended, nil
}

func (a *Approvals) await(ctx context.Context, call *tool.Call, request Approval) error {
	h, fresh := a.hold(call, request)
	if h == nil {
		return fault.New(fault.Busy, "%d calls are already waiting for approval", maxHeld).WithHint("wait until some have been answered")
	}
	if fresh != nil {
		a.notify(*fresh)
	}
	var due <-chan struct{}
	if call.Caller.Door != tool.Agent {
		due = call.Due()
	}
	select {
	case <-due:
		a.mu.Lock()
		defer a.mu.Unlock()
		h.attended = false
		return fault.New(StillPending, "%s is waiting for a person's approval, and has not run", h.Tool).
			WithHint("an operator answers with `!agent approve %s`; make the same call again to go on waiting", h.ID)
	case <-ctx.Done():
		a.end(h.ID, Withdrawn, "")
		a.forget(h)
		return fault.New(fault.From(ctx.Err()).Code, "%s was stopped while it waited for approval, and has not run", h.Tool)
	case <-h.ended:
		a.forget(h)
	}
	switch h.State {
	case Approved:
		return nil
	case Rejected:
		return fault.New(NotApproved, "%s rejected %.200q", h.By, h.Action).WithHint("do not try it again, or in another way")
	}
	return fault.New(NotApproved, "nobody approved %.200q within five minutes", h.Action).WithHint("say that it needs an operator's approval")
}

// hold returns the place that the same call left earlier, or else a new one with its approval. It
// returns nil if the queue is full.
func (a *Approvals) hold(call *tool.Call, request Approval) (h *heldCall, fresh *Approval) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, h := range a.held {
		if !h.attended && h.caller == call.Caller && h.Tool == request.Tool && h.arguments == string(call.Arguments) {
			h.attended = true
			return h, nil
		}
	}
	if len(a.held) == maxHeld {
		return nil, nil
	}
	// Ids are random, so that a late answer is not taken for the next call's, even after a restart.
	for request.ID == "" || a.find(request.ID) != nil {
		request.ID = strings.ToLower(rand.Text()[:idLength])
	}
	request.State, request.Asked = Pending, time.Now()
	request.Expires = request.Asked.Add(Patience)
	h = &heldCall{Approval: request, caller: call.Caller, arguments: string(call.Arguments), attended: true, ended: make(chan struct{})}
	h.timer = time.AfterFunc(Patience, func() { a.end(h.ID, Expired, "") })
	a.held = append(a.held, h)
	return h, &request
}

func (a *Approvals) find(id string) *heldCall {
	if i := slices.IndexFunc(a.held, func(h *heldCall) bool { return h.ID == id }); i >= 0 {
		return a.held[i]
	}
	return nil
}

func (a *Approvals) end(id string, state State, by string) (Approval, bool) {
	a.mu.Lock()
	h := a.find(id)
	if h == nil || h.State != Pending {
		a.mu.Unlock()
		return Approval{}, false
	}
	h.State, h.By = state, by
	h.timer.Stop()
	h.timer = time.AfterFunc(Patience, func() { a.forget(h) })
	a.mu.Unlock()
	a.notify(h.Approval) // before the call goes on, so that a record of the answer precedes its effect
	close(h.ended)
	return h.Approval, true
}

func (a *Approvals) forget(h *heldCall) {
	a.mu.Lock()
	defer a.mu.Unlock()
	h.timer.Stop()
	a.held = slices.DeleteFunc(a.held, func(other *heldCall) bool { return other == h })
}

func (a *Approvals) notify(approval Approval) {
	if a.Notify != nil {
		a.Notify(approval)
	}
}
