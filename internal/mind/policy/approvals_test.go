package policy

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// desk is a gate with one tool, whose argument is its node.
type desk struct {
	*Approvals
	t     *testing.T
	gate  *tool.Gate
	store *Store
	home  string
	ran   atomic.Int32

	mu     sync.Mutex
	states []State
}

func atDesk(t *testing.T, test func(t *testing.T, d *desk)) {
	synctest.Test(t, func(t *testing.T) {
		type args struct{ Node string }
		d := &desk{t: t}
		d.store, d.home = open(t, `{"chats": {"global": {"allow": ["t"], "confirm": ["t.held"]}}}`)
		d.Approvals = &Approvals{Notify: func(a Approval) {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.states = append(d.states, a.State)
		}}
		d.gate = tool.NewGate(tool.New(tool.Spec{Name: "act", Modes: []tool.Mode{tool.Operator, tool.Player}},
			func(context.Context, *tool.Call, args) (tool.Result, error) { d.ran.Add(1); return tool.Result{}, nil }))
		d.gate.Checks = []tool.Check{d.store.Check(d.Approvals, func(call *tool.Call) (Action, error) {
			var a args
			err := json.Unmarshal(call.Arguments, &a)
			return doing(a.Node), err
		})}
		test(t, d)
	})
}

var (
	agent  = tool.Caller{Mode: tool.Operator, Door: tool.Agent, Chat: "ann.build", Sender: "Ann"}
	client = tool.Caller{Mode: tool.Operator, Door: tool.MCP}
)

// start returns once the call has ended or is waiting.
func (d *desk) start(ctx context.Context, caller tool.Caller, node string) <-chan tool.Outcome {
	outcome, interrupted := make(chan tool.Outcome, 1), make(chan struct{})
	close(interrupted) // The agent has news, which is no reason to stop waiting.
	go func() {
		outcome <- d.gate.Call(ctx, tool.Request{Caller: caller, Name: "act", Arguments: fmt.Appendf(nil, `{"Node": %q}`, node), Interrupt: interrupted})
	}()
	synctest.Wait()
	return outcome
}

func (d *desk) expect(outcome <-chan tool.Outcome, code fault.Code, ran int32) {
	d.t.Helper()
	var got fault.Code
	if failure := (<-outcome).Failure; failure != nil {
		got = failure.Code
	}
	if got != code || d.ran.Load() != ran {
		d.t.Fatalf("got %q after %d runs, want %q after %d", got, d.ran.Load(), code, ran)
	}
}

func (d *desk) answer(approve bool) {
	d.t.Helper()
	if _, err := d.Answer(strings.ToUpper(d.Pending()[0].ID), approve, "Bob"); err != nil {
		d.t.Fatal(err)
	}
}

func TestOnlyTheOperatorsCallsAreJudged(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.expect(d.start(t.Context(), agent, "other"), fault.Denied, 0)
		d.expect(d.start(t.Context(), client, "t.free"), "", 1)
		d.expect(d.start(t.Context(), tool.Caller{Mode: tool.Player, Door: tool.Agent}, "other"), "", 2)
	})
}

func TestAHeldCallEndsInOneOfFourWays(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		call := d.start(t.Context(), agent, "t.held.x")
		asked := d.Pending()[0]
		if asked.Chat != "ann.build" || asked.Sender != "Ann" || asked.Action != "t.held.x" || asked.Rule != "t.held" || d.ran.Load() > 0 {
			t.Errorf("asked %+v", asked)
		}
		time.Sleep(5*time.Minute - time.Second)
		d.answer(true)
		d.expect(call, "", 1)
		if _, err := d.Answer(asked.ID, true, "Bob"); !fault.Is(err, fault.NotFound) {
			t.Errorf("a second answer gave %v", err)
		}

		call = d.start(t.Context(), agent, "t.held.x")
		d.answer(false)
		d.expect(call, NotApproved, 1)

		began := time.Now()
		if d.expect(d.start(t.Context(), agent, "t.held.x"), NotApproved, 1); time.Since(began) != 5*time.Minute {
			t.Errorf("silence rejected it after %v", time.Since(began))
		}

		ctx, cancel := context.WithCancel(t.Context())
		call = d.start(ctx, agent, "t.held.x")
		cancel()
		d.expect(call, fault.Cancelled, 1)

		want := []State{Pending, Approved, Pending, Rejected, Pending, Expired, Pending, Withdrawn}
		if !slices.Equal(d.states, want) || len(d.held) > 0 {
			t.Errorf("heard %v, and %d are left", d.states, len(d.held))
		}
	})
}

func TestAClientThatCannotWaitAsksAgain(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.expect(d.start(t.Context(), client, "t.held.x"), StillPending, 0)
		d.expect(d.start(t.Context(), client, "t.held.x"), StillPending, 0)
		if len(d.Pending()) != 1 {
			t.Fatalf("pending: %+v", d.Pending())
		}
		d.answer(true)
		// The answer is for that caller and those arguments, once.
		d.expect(d.start(t.Context(), client, "t.held.y"), StillPending, 0)
		d.expect(d.start(t.Context(), tool.Caller{Mode: tool.Operator, Door: tool.HTTP}, "t.held.x"), StillPending, 0)
		d.expect(d.start(t.Context(), client, "t.held.x"), "", 1)
		d.expect(d.start(t.Context(), client, "t.held.x"), StillPending, 1)

		d.answer(true)
		time.Sleep(Patience + time.Second)
		d.expect(d.start(t.Context(), client, "t.held.y"), StillPending, 1)
	})
}

func TestAnApprovalDoesNotOutliveANewDeny(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		call := d.start(t.Context(), agent, "t.held")
		write(t, d.home, `{"chats": {"global": {"deny": ["t"]}}}`)
		if err := d.store.Reload(); err != nil {
			t.Fatal(err)
		}
		d.answer(true)
		d.expect(call, fault.Denied, 0)
	})
}

func TestEqualCallsNeedAnAnswerEachAndTheQueueIsBounded(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		first := d.start(t.Context(), agent, "t.held")
		for range maxHeld - 1 {
			d.start(t.Context(), agent, "t.held")
		}
		d.expect(d.start(t.Context(), agent, "t.held"), fault.Busy, 0)
		d.answer(true)
		synctest.Wait()
		d.expect(first, "", 1)
	})
}
