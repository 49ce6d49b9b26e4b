package agent

import (
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// Kind says what an [Event] reports.
type Kind string

const (
	// Text and Reasoning are pieces of a reply as it streams in. They are for display only: a reply may
	// yet break off, or its text turn out to be a thought or a call.
	Text      Kind = "text"
	Reasoning Kind = "reasoning"
	// Usage is the cost of one reply.
	Usage Kind = "usage"
	// Reply is a whole reply. Its text, which may be empty, is fit to pass on to game chat.
	Reply Kind = "reply"
	// Call is followed by any Progress, and always by one Result.
	Call     Kind = "call"
	Progress Kind = "progress"
	Result   Kind = "result"
	// Notice is a message from the inbox, or the loop's own word to the model.
	Notice Kind = "notice"
	// Warning is for the person who runs Golem. The model does not see it.
	Warning Kind = "warning"
)

// Event is something that happened in a turn.
type Event struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text,omitempty"`
	// Message is set when the event added it to the history: for Reply, Result and Notice.
	Message *llm.Message `json:"-"`
	// Call is set for Call, Progress and Result.
	Call     *llm.Call     `json:"call,omitempty"`
	Progress tool.Progress `json:"progress,omitzero"`
	Outcome  *tool.Outcome `json:"outcome,omitempty"`
	Usage    llm.Usage     `json:"usage,omitzero"`
}
