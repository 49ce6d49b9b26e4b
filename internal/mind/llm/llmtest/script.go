// Package llmtest has stand-ins for a model: [Model], which answers in process, and [Server], a strict
// mock of a provider's API on loopback. Both follow a script of steps, one for each request.
package llmtest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
)

// Step is one scripted reply.
type Step struct {
	Text      string
	Reasoning string
	// Calls get ids if they have none.
	Calls []llm.Call
	// Stop defaults to [llm.Finished], and Usage to an estimate.
	Stop  llm.Stop
	Usage llm.Usage
	// Hang withholds the end of the reply until the client gives up.
	Hang bool
	// Cut breaks the reply off before its end.
	Cut bool
	// Status, if set, is an HTTP error in place of the reply, with Text as its message. With Cut, a [Server]
	// sends it inside a reply that has begun.
	Status int
	// Decide, if set, chooses the step on seeing the request.
	Decide func(llm.Request) Step
}

func (s Step) unfinished() bool { return s.Hang || s.Cut }

// Say is a step that answers.
func Say(text string) Step { return Step{Text: text} }

// Call is a step that calls one tool.
func Call(name, arguments string) Step {
	return Step{Calls: []llm.Call{{Name: name, Arguments: arguments}}}
}

var errScriptEnded = errors.New("llmtest: the script has no step left")

type script struct {
	mu       sync.Mutex
	steps    []Step
	requests []llm.Request
}

// Add appends steps to the script.
func (s *script) Add(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps = append(s.steps, steps...)
}

// Requests returns the valid requests so far. A [Server] knows only what is on the wire, where a notice
// is a user's message.
func (s *script) Requests() []llm.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *script) next(req llm.Request) (Step, error) {
	s.mu.Lock()
	s.requests = append(s.requests, req)
	n, steps := len(s.requests), s.steps
	s.mu.Unlock()
	if n > len(steps) {
		return Step{}, errScriptEnded
	}
	step := steps[n-1]
	if step.Decide != nil {
		step = step.Decide(req)
	}
	step.Calls = slices.Clone(step.Calls)
	for i := range step.Calls {
		if step.Calls[i].ID == "" {
			step.Calls[i].ID = fmt.Sprintf("call_%d_%d", n, i)
		}
	}
	if step.Stop == "" {
		step.Stop = llm.Finished
	}
	if step.Usage == (llm.Usage{}) {
		step.Usage = llm.Usage{Input: req.EstimateTokens(), Output: 1 + len(step.Text)/4}
	}
	return step, nil
}

// checkPairs refuses a history unless each call is answered once, before anything else is said.
func checkPairs(messages []llm.Message) error {
	var open []string
	for i, m := range messages {
		if m.Role == llm.Tool {
			at := slices.Index(open, m.CallID)
			if at < 0 {
				return fmt.Errorf("messages[%d] answers %q, which is not an open call", i, m.CallID)
			}
			open = slices.Delete(open, at, at+1)
			continue
		}
		if len(open) > 0 {
			break
		}
		for _, call := range m.Calls {
			if call.ID == "" || slices.Contains(open, call.ID) {
				return fmt.Errorf("messages[%d] has a call without an id of its own", i)
			}
			open = append(open, call.ID)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("the calls %q are not followed by their results", open)
	}
	return nil
}

// Model is a scripted [llm.Model]. It needs no socket, so it works under testing/synctest.
type Model struct{ script }

// NewModel returns a model that replies with the steps in turn.
func NewModel(steps ...Step) *Model { return &Model{script{steps: slices.Clone(steps)}} }

// Complete implements [llm.Model]. Like a provider, it refuses calls and results that do not pair up.
func (m *Model) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	if err := errors.Join(ctx.Err(), checkPairs(req.Messages)); err != nil {
		return llm.Reply{}, err
	}
	step, err := m.next(req)
	if err != nil {
		return llm.Reply{}, err
	}
	if step.Status != 0 {
		return llm.Reply{}, fmt.Errorf("HTTP %d: %s", step.Status, step.Text)
	}
	for _, delta := range []llm.Delta{{Reasoning: step.Reasoning}, {Text: step.Text}} {
		if stream != nil && delta != (llm.Delta{}) {
			stream(delta)
		}
	}
	switch {
	case step.Hang:
		<-ctx.Done()
		return llm.Reply{}, ctx.Err()
	case step.Cut:
		return llm.Reply{}, fault.New(llm.CutShort, "the reply broke off")
	}
	message := llm.Message{Role: llm.Assistant, Text: step.Text, Reasoning: step.Reasoning, Calls: step.Calls}
	return llm.Reply{Message: message, Stop: step.Stop, Usage: step.Usage}, nil
}
