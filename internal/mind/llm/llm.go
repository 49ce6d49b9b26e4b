// Package llm is what Golem knows of language models, whoever serves them: a history that is neutral
// between providers, and the one call that extends it. Each provider's SDK lives in a package below.
package llm

import (
	"context"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// Model answers a conversation. It is safe for concurrent use.
type Model interface {
	// Complete returns the next assistant message, whole, or an error and nothing. Meanwhile it passes
	// each piece to stream, which may be nil, on the calling goroutine.
	Complete(ctx context.Context, req Request, stream func(Delta)) (Reply, error)
}

// The codes of a provider's failures, besides [fault.Timeout] and [fault.Cancelled].
const (
	Unreachable  fault.Code = "model_unreachable"
	Unauthorized fault.Code = "model_unauthorized"
	OutOfCredit  fault.Code = "model_out_of_credit"
	RateLimited  fault.Code = "model_rate_limited"
	// ContextFull means that the conversation no longer fits the model.
	ContextFull fault.Code = "model_context_full"
	// Refused means that the provider will not take the request as it is.
	Refused fault.Code = "model_refused"
	// Unavailable is a fault on the provider's side.
	Unavailable fault.Code = "model_unavailable"
	// CutShort means that the reply broke off.
	CutShort fault.Code = "model_cut_short"
)

// Request is all that a model is shown.
type Request struct {
	System   string
	Messages []Message
	Tools    []tool.Definition
	// JSON asks a provider that can do so to hold the reply to one JSON object. The prompt must ask for it too.
	JSON bool
}

// Delta is a piece of a reply as it streams in. One of its fields is set.
type Delta struct{ Text, Reasoning string }

// Reply is a model's answer.
type Reply struct {
	Message Message
	Stop    Stop
	Usage   Usage
}

// Stop is why a model stopped writing.
type Stop string

const (
	// Finished means that the model had said, or called, all that it meant to.
	Finished Stop = "finished"
	// Length means that it ran into its limit of tokens, so the reply's last part is incomplete.
	Length Stop = "length"
	// Filtered means that the provider withheld the rest.
	Filtered Stop = "filtered"
)

// Usage is a provider's count of tokens. It is zero if the provider gave none.
type Usage struct {
	// Input includes Cached, and Output includes Reasoning.
	Input     int `json:"input"`
	Output    int `json:"output"`
	Cached    int `json:"cached,omitempty"`
	Reasoning int `json:"reasoning,omitempty"`
	// USD is what the provider says that it has charged, as OpenRouter does.
	USD float64 `json:"usd,omitempty"`
}

// Plus returns the sum of two counts.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.Input + v.Input, u.Output + v.Output, u.Cached + v.Cached, u.Reasoning + v.Reasoning, u.USD + v.USD}
}

// bytesPerToken is the rule of thumb for English and for JSON.
const bytesPerToken = 4

// EstimateTokens guesses the size of the request's text, without a tokenizer. It leaves out images
// and reasoning, which providers count in their own ways.
func (r Request) EstimateTokens() int {
	size := len(r.System)
	for _, t := range r.Tools {
		size += len(t.Name) + len(t.Description) + len(t.Schema)
	}
	for _, m := range r.Messages {
		size += len(m.Text)
		for _, call := range m.Calls {
			size += len(call.Name) + len(call.Arguments)
		}
	}
	return size / bytesPerToken
}
