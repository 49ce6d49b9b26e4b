package tool

import (
	"context"
	"encoding/json"
)

// Mode is the role that a conversation plays, which decides the tools that it holds.
type Mode string

const (
	Player   Mode = "player"
	Operator Mode = "operator"
)

// Door is the way by which a call came in.
type Door string

const (
	// Agent is Golem's own agent loop.
	Agent Door = "agent"
	MCP   Door = "mcp"
	// HTTP is the API behind `golem call`.
	HTTP Door = "http"
)

// Caller says on whose authority a call is made. The door fills it in, never the model, save that
// outside callers in player mode may name a session.
type Caller struct {
	Mode Mode `json:"mode"`
	Door Door `json:"door,omitempty"`
	// Chat is the conversation whose policy applies.
	Chat string `json:"chat,omitempty"`
	// Sender is who started the turn.
	Sender string `json:"sender,omitempty"`
	// Session picks one of several bots; empty is the default one.
	Session string `json:"session,omitempty"`
	// Client tells apart those who come through one door.
	Client string `json:"-"`
}

// The agent's conversation owns one bot, and must not reach for another's.
func (c Caller) choosesSession() bool { return c.Mode == Player && c.Door != Agent }

// Progress is how far a running call has come. Total is zero when it is not known.
type Progress struct {
	Done    float64 `json:"done"`
	Total   float64 `json:"total,omitempty"`
	Message string  `json:"message,omitempty"`
}

// Request is a call as it arrives at the gate.
type Request struct {
	Caller    Caller
	Name      string
	Arguments json.RawMessage
	// Interrupt, which may be nil, is closed when the agent has news and wants an answer now.
	// Other doors get a timer in its place.
	Interrupt <-chan struct{}
	// Progress, which may be nil, hears the tool's reports: one at a time, none after the answer.
	Progress func(Progress)
}

// Call is a request that the gate has read, as checks, the tool and observers see it.
type Call struct {
	Caller Caller
	// Tool holds only a name if there is no such tool.
	Tool Spec
	// Arguments are valid, in the schema's spelling and with defaults filled in, so a check judges
	// exactly what the tool will get. If they were refused, an observer sees them as they came.
	Arguments json.RawMessage

	gate    *Gate
	due     <-chan struct{}
	reports chan Progress
}

// Due is closed when the caller will wait no longer: shortly before [AnswerWithin] has passed over
// MCP and HTTP, and for the agent when a notice arrives. A tool that is waiting on a job then answers
// that the job is still running.
func (c *Call) Due() <-chan struct{} { return c.due }

// Report tells the caller how far the work has come. It never blocks, so a bot's tick may call it,
// even after the call has ended; reports that the caller has no time for are dropped.
func (c *Call) Report(p Progress) {
	select {
	case c.reports <- p:
	default:
	}
}

// Vet is for a tool that does the work of others. It puts a call to one of them through the gate's mode,
// schema and checks, on this call's authority, and returns it as read. It does not run it.
func (c *Call) Vet(ctx context.Context, name string, arguments json.RawMessage) (*Call, error) {
	req := Request{Caller: c.Caller, Name: name, Arguments: arguments}
	inner := c.gate.newCall(req)
	if _, err := c.gate.admit(inner, req); err != nil {
		return nil, err
	}
	return inner, c.gate.check(ctx, inner)
}
