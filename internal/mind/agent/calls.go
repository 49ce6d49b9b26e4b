package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// A call that has failed in the same way in so many rounds of a turn earns a warning, then ends it.
const (
	warnAfter = 3
	stopAfter = 5
)

// streak is how often one call has failed in one way.
type streak struct {
	code         fault.Code
	count, round int
}

// runCalls answers every call of a reply, in order, and returns an error if the turn must end.
func (r *run) runCalls(ctx context.Context, calls []llm.Call, stop llm.Stop) error {
	var end error
	if r.rounds++; r.maxRounds() > 0 && r.rounds > r.maxRounds() {
		end = fault.New(RoundLimit, "stopped at the limit of %d rounds of tool calls, %s", r.maxRounds(), r.spend()).
			WithHint("ask to continue, or raise the limit")
	}
	var warnings []string
	for i, call := range calls {
		r.emit(Event{Kind: Call, Call: &call})
		switch {
		case end != nil || ctx.Err() != nil:
			r.answer(call, notRun("the turn ended first", ""))
			continue
		case i > 0 && r.Inbox.Len() > 0:
			// The call before may have left its job running, which this one would cancel.
			r.answer(call, notRun("a notice arrived first", "read it, then repeat the call if it still makes sense"))
			continue
		}
		outcome := r.runCall(ctx, call, stop == llm.Finished || i < len(calls)-1)
		r.answer(call, outcome)
		switch r.countFailure(call, outcome.Failure) {
		case warnAfter:
			warnings = append(warnings, fmt.Sprintf("The same call to %.64q has now failed %d times. "+
				"Do something else, or say what is in the way. If it keeps failing, this turn will be stopped.", call.Name, warnAfter))
		case stopAfter:
			end = fault.New(Looping, "stopped the model, which repeated a failing call %d times (%s), %s", stopAfter, outcome.Failure.Message, r.spend()).
				WithHint("remove the obstacle, or ask for something else")
		}
	}
	for _, warning := range warnings {
		r.notify(warning)
	}
	return end
}

func (r *run) runCall(ctx context.Context, call llm.Call, whole bool) tool.Outcome {
	if !whole {
		return notRun("the reply was cut off inside this call", "repeat it, with shorter arguments or less thinking")
	}
	return r.Gate.Call(ctx, tool.Request{
		Caller:    r.caller,
		Name:      call.Name,
		Arguments: json.RawMessage(call.Arguments),
		Interrupt: r.Inbox.Ready(),
		Progress:  func(p tool.Progress) { r.emit(Event{Kind: Progress, Call: &call, Progress: p}) },
	})
}

func notRun(why, hint string) tool.Outcome {
	return tool.Failed(fault.New(NotRun, "not run: %s", why).WithHint("%s", hint))
}

func (r *run) answer(call llm.Call, outcome tool.Outcome) {
	msg := resultOf(call, outcome)
	r.History = append(r.History, msg)
	r.emit(Event{Kind: Result, Text: outcome.Text, Call: &call, Outcome: &outcome, Message: &msg})
}

func resultOf(call llm.Call, outcome tool.Outcome) llm.Message {
	return llm.Message{Role: llm.Tool, CallID: call.ID, Name: call.Name, Text: outcome.ForModel(), Images: outcome.Images, Failed: outcome.Failure != nil}
}

// countFailure returns the length of the call's streak, or 0 if this result did not add to it. Repeats
// within a round count once, so that a model always reads the warning before it is stopped.
func (r *run) countFailure(call llm.Call, failure *fault.Error) int {
	key := call.Name + " " + canonical(call.Arguments)
	if failure == nil || failure.Code == fault.Cancelled {
		delete(r.failures, key)
		return 0
	}
	s := r.failures[key]
	switch {
	case s.code != failure.Code:
		s.count = 0
	case s.round == r.rounds:
		return 0
	}
	r.failures[key] = streak{code: failure.Code, count: s.count + 1, round: r.rounds}
	return s.count + 1
}

// canonical removes differences of spacing and order. All broken arguments count as the same.
func canonical(arguments string) string {
	var value any
	_ = json.Unmarshal([]byte(arguments), &value)
	text, _ := json.Marshal(value)
	return string(text)
}

// withIDs gives an id to each call that lacks one of its own. Mistral's templates insist on nine
// letters and digits.
func withIDs(calls []llm.Call, position int) []llm.Call {
	calls = slices.Clone(calls)
	for i, call := range calls {
		if call.ID == "" || slices.ContainsFunc(calls[:i], func(c llm.Call) bool { return c.ID == call.ID }) {
			calls[i].ID = fmt.Sprintf("g%05d%03d", position%100_000, i)
		}
	}
	return calls
}

// paired copies a history so that every call has its result and every result its call. One that was
// saved in mid-turn lacks some, and a provider would refuse it for ever.
func paired(history []llm.Message) []llm.Message {
	out := make([]llm.Message, 0, len(history))
	var open []llm.Call
	settle := func() {
		for _, call := range open {
			lost := fault.New(fault.Failed, "the result was lost, so the call may or may not have acted")
			out = append(out, resultOf(call, tool.Failed(lost)))
		}
	}
	for _, msg := range history {
		if msg.Role != llm.Tool {
			settle()
			out, open = append(out, msg), slices.Clone(msg.Calls)
		} else if i := slices.IndexFunc(open, func(c llm.Call) bool { return c.ID == msg.CallID }); i >= 0 {
			out, open = append(out, msg), slices.Delete(open, i, i+1)
		}
	}
	settle()
	return out
}
