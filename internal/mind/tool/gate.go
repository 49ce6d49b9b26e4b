package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

const (
	// AnswerWithin bounds a call over MCP or HTTP. Desktop clients drop a result that takes a minute,
	// whatever progress they were sent.
	AnswerWithin = 30 * time.Second
	// dueAfter leaves a tool time to word its answer.
	dueAfter = AnswerWithin - 5*time.Second
	// grace is how long a cancelled tool has to say what it had done, before the gate answers for it.
	grace = 2 * time.Second
	// reportBacklog is how many progress reports may wait for a slow caller.
	reportBacklog = 16
)

// The codes of failures that the gate itself gives.
const (
	UnknownTool fault.Code = "unknown_tool"
	// Crashed means that a tool or a check panicked.
	Crashed fault.Code = "crashed"
)

// Check may refuse a call before it runs, as a policy or a budget does. It may block.
type Check func(ctx context.Context, call *Call) error

// Record is a finished call, allowed or not.
type Record struct {
	Call    *Call
	Outcome Outcome
	Started time.Time
	Took    time.Duration
}

// Gate is the one way to a set of tools. Set its fields before first use; it is then safe for
// concurrent use.
type Gate struct {
	// Checks run in order, after the mode and the arguments have passed.
	Checks []Check
	// Observers, such as an audit log, hear of every call before its caller does.
	Observers []func(Record)
	// News, if set, gives a channel that is closed when a caller from outside should stop waiting.
	News func(*Call) <-chan struct{}
	// Rider, if set, may return an object whose members go to the caller with the answer's data.
	Rider func(*Call, Outcome) any
	// Log gets the stack of a panic. Nil means [slog.Default].
	Log *slog.Logger

	tools []*Tool
}

// NewGate registers tools, which are always listed in this order. It panics if two share a name.
func NewGate(tools ...*Tool) *Gate {
	g := &Gate{}
	for _, t := range tools {
		if g.find(t.Name) != nil {
			panic("tool: " + t.Name + " is registered twice")
		}
		g.tools = append(g.tools, t)
	}
	return g
}

func (g *Gate) find(name string) *Tool {
	if i := slices.IndexFunc(g.tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return g.tools[i]
	}
	return nil
}

// List returns the tools that a caller may use, the same to the byte each time.
func (g *Gate) List(caller Caller) []Definition {
	var offered []Definition
	for _, t := range g.tools {
		if t.offeredTo(caller) {
			offered = append(offered, t.definition(caller))
		}
	}
	return offered
}

// Call runs a request if its caller may. Whatever goes wrong is a failure in the outcome.
func (g *Gate) Call(ctx context.Context, req Request) Outcome {
	started := time.Now()
	call := g.newCall(req)
	outcome := g.guard(call.Tool.Name, func() Outcome {
		t, err := g.admit(call, req)
		if err != nil {
			return Failed(err)
		}
		return g.supervise(ctx, t, call, req.Progress)
	})
	record := Record{Call: call, Outcome: outcome, Started: started, Took: time.Since(started)}
	for _, observe := range g.Observers {
		observe(record)
	}
	if g.Rider != nil {
		if data, err := (Merged{outcome.Data, g.Rider(call, outcome)}).MarshalJSON(); err == nil {
			outcome.Data = data
		}
	}
	return outcome
}

func (g *Gate) newCall(req Request) *Call {
	return &Call{Caller: req.Caller, Tool: Spec{Name: clip(req.Name)}, Arguments: req.Arguments, gate: g, due: req.Interrupt}
}

// admit finds the tool, enforces the mode and completes the call with the arguments as read.
func (g *Gate) admit(call *Call, req Request) (*Tool, error) {
	t := g.find(req.Name)
	if t == nil {
		return nil, fault.New(UnknownTool, "there is no tool %q", call.Tool.Name).WithHint("%s", g.alternatives(req))
	}
	call.Tool = t.Spec
	if !t.offeredTo(req.Caller) {
		return nil, fault.New(fault.Denied, "%s is not available to this %s-mode caller", t.Name, req.Caller.Mode).
			WithHint("use only the tools that are listed")
	}
	args, err := readArguments(t.Name, t.schemaFor(req.Caller), req.Arguments)
	if err != nil {
		return nil, err
	}
	if req.Caller.choosesSession() {
		session, _ := args[sessionArgument].(string)
		call.Caller.Session = cmp.Or(session, req.Caller.Session)
		delete(args, sessionArgument)
	}
	call.Arguments, err = json.Marshal(args)
	return t, err
}

func (g *Gate) alternatives(req Request) string {
	var names []string
	for _, t := range g.tools {
		if t.offeredTo(req.Caller) {
			names = append(names, t.Name)
		}
	}
	return nearest.Hint(clip(req.Name), names, "the tools are: "+strings.Join(names, ", "))
}

// supervise runs the checks and the tool beside the caller, whose goroutine relays progress and is
// never held by a tool that ignores its context.
func (g *Gate) supervise(ctx context.Context, t *Tool, call *Call, progress func(Progress)) Outcome {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if call.Caller.Door != Agent {
		ctx, cancel = context.WithTimeout(ctx, AnswerWithin-grace)
		defer cancel()
		call.due = g.due(ctx, call)
	}
	if progress != nil {
		call.reports = make(chan Progress, reportBacklog)
	}
	answer := make(chan Outcome, 1)
	go func() { answer <- g.guard(t.Name, func() Outcome { return g.run(ctx, t, call) }) }()

	var abandon <-chan time.Time
	for ended := ctx.Done(); ; {
		select {
		case report := <-call.reports:
			progress(report)
		case outcome := <-answer:
			for range len(call.reports) {
				progress(<-call.reports)
			}
			return outcome
		case <-ended:
			ended, abandon = nil, time.After(grace)
		case <-abandon:
			return Failed(fault.New(fault.From(ctx.Err()).Code, "%s did not answer, and may or may not have acted", t.Name).
				WithHint("look at the state of things before trying again"))
		}
	}
}

// due returns [Call.Due] for a caller from outside, whose call ends with the context.
func (g *Gate) due(ctx context.Context, call *Call) <-chan struct{} {
	var news <-chan struct{}
	if g.News != nil {
		news = g.News(call)
	}
	due := make(chan struct{})
	go func() {
		select {
		case <-time.After(dueAfter):
		case <-news:
		case <-ctx.Done():
			return
		}
		close(due)
	}()
	return due
}

func (g *Gate) run(ctx context.Context, t *Tool, call *Call) Outcome {
	if err := g.check(ctx, call); err != nil {
		return Failed(err)
	}
	if err := ctx.Err(); err != nil {
		return Failed(fault.New(fault.From(err).Code, "%s was stopped before it began", t.Name))
	}
	return Conclude(t.run(ctx, call))
}

func (g *Gate) check(ctx context.Context, call *Call) error {
	for _, check := range g.Checks {
		if err := check(ctx, call); err != nil {
			return err
		}
	}
	return nil
}

// guard turns a panic into a failure. Its value goes only to the log, since it may hold anything.
func (g *Gate) guard(name string, step func() Outcome) (outcome Outcome) {
	defer func() {
		if value := recover(); value != nil {
			cmp.Or(g.Log, slog.Default()).Error("tool panicked", "tool", name, "panic", value, "stack", string(debug.Stack()))
			outcome = Failed(fault.New(Crashed, "%s hit a bug in Golem", name).WithHint("try another way; the log has the details"))
		}
	}()
	return step()
}
