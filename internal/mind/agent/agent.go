// Package agent is the loop that lets a model work: ask it, run the tools that it calls, show it the
// results, and go on until it answers.
//
// The loop only appends to a history, and sends the same instructions and tools at every step, so a
// provider can cache all but the end of each request.
package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// The codes with which the loop ends a turn, or answers a call that it did not run.
const (
	RoundLimit fault.Code = "round_limit"
	// Looping means that the model kept repeating a call that fails.
	Looping fault.Code = "looping"
	// NoAnswer means that the model gave neither text nor a call.
	NoAnswer fault.Code = "no_answer"
	// NotRun answers a call that was cut off, or overtaken by news.
	NotRun fault.Code = "not_run"
)

const (
	// DefaultMaxRounds applies when [Agent.MaxRounds] is zero.
	DefaultMaxRounds = 8
	// maxReasks is how often in a row a model is asked again after a reply that cannot be used.
	maxReasks = 2
	// A tokenizer can beat the estimate, though not by half; in a short request the ratio means little.
	contextShortfall = 2
	contextMinTokens = 1000
)

// Agent is a model with its instructions and tools. It holds no conversation: turns on different
// histories may run at once if they share no inbox.
type Agent struct {
	Model llm.Model
	Gate  *tool.Gate
	// Caller is on whose authority the tools are called. Its door is always [tool.Agent].
	Caller tool.Caller
	// System is the instructions. The rules on notices and untrusted text are added to them.
	System string
	// MaxRounds bounds the replies of one turn that call tools. Negative is no limit.
	MaxRounds int
	// Inbox, which may be nil, is drained before each step.
	Inbox *Inbox
	// Observe, which may be nil, hears each event on the goroutine that called Run.
	Observe func(Event)
}

// Turn is what came of a run, whether or not it ended well.
type Turn struct {
	// History is the one given, with this turn's messages. Every call in it has its result.
	History []llm.Message
	// Text is the model's final answer.
	Text  string
	Usage llm.Usage
	// Steps counts the model's replies.
	Steps int
}

// Run continues a history, which usually ends with the user's message, until the model answers without
// calling a tool. Cancelling the context ends the model's reply or the running tool.
func (a *Agent) Run(ctx context.Context, history []llm.Message) (Turn, error) {
	r := &run{Agent: a, caller: a.Caller, failures: map[string]streak{}}
	r.caller.Door = tool.Agent
	r.system = strings.TrimSpace(a.System + "\n\n" + llm.NoticeRule + " " + tool.UntrustedRule)
	r.tools = a.Gate.List(r.caller)
	r.History = paired(history)
	for {
		if done, err := r.step(ctx); done || err != nil {
			return r.Turn, err
		}
	}
}

// run is the state of one turn.
type run struct {
	*Agent
	Turn
	caller tool.Caller
	system string
	tools  []tool.Definition

	rounds, reasks int
	failures       map[string]streak
	contextWarned  bool
}

func (r *run) step(ctx context.Context) (done bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, fault.New(fault.From(err).Code, "the turn was stopped: %w", err)
	}
	for _, msg := range r.Inbox.Drain() {
		r.add(Notice, msg)
	}
	reply, err := r.ask(ctx)
	if err != nil {
		return false, err
	}
	msg := reply.Message
	garbled := false
	if len(msg.Calls) == 0 && len(r.tools) > 0 {
		msg.Text, msg.Calls, garbled = r.recoverCalls(msg.Text)
	}
	switch empty := len(msg.Calls) == 0 && strings.TrimSpace(msg.Text) == ""; {
	case garbled:
		return false, r.reask("a tool call written as text", "Your last reply held a tool call as text, which was not run. Make a proper tool call, or answer in plain words.")
	case empty && reply.Stop == llm.Filtered:
		return false, fault.New(NoAnswer, "the provider withheld the model's reply").WithHint("put the request another way")
	case empty:
		return false, r.reask("only reasoning, or nothing", "Your last reply held no answer and no tool call. Stop thinking, and give one now.")
	}
	r.reasks = 0
	msg.Calls = withIDs(msg.Calls, len(r.History))
	r.add(Reply, msg)
	if len(msg.Calls) > 0 {
		return false, r.runCalls(ctx, msg.Calls, reply.Stop)
	}
	if reply.Stop != llm.Finished {
		r.emit(Event{Kind: Warning, Text: fmt.Sprintf("the answer is incomplete (%s)", reply.Stop)})
	}
	r.Text = msg.Text
	return true, nil
}

func (r *run) ask(ctx context.Context) (llm.Reply, error) {
	req := llm.Request{System: r.system, Messages: slices.Clip(r.History), Tools: r.tools}
	reply, err := r.Model.Complete(ctx, req, func(d llm.Delta) {
		if d.Text != "" {
			r.emit(Event{Kind: Text, Text: d.Text})
		} else {
			r.emit(Event{Kind: Reasoning, Text: d.Reasoning})
		}
	})
	if err != nil {
		return reply, err
	}
	r.Steps++
	r.Usage = r.Usage.Plus(reply.Usage)
	r.emit(Event{Kind: Usage, Usage: reply.Usage})

	// A local server with a small context drops the start of a conversation and says nothing.
	sent, counted := req.EstimateTokens(), reply.Usage.Input
	if !r.contextWarned && sent >= contextMinTokens && counted > 0 && counted*contextShortfall < sent {
		r.contextWarned = true
		r.emit(Event{Kind: Warning, Text: fmt.Sprintf("the model read only %d of about %d tokens, so its server has probably cut the conversation; "+
			"raise its context size (llama-server -c, or OLLAMA_CONTEXT_LENGTH)", counted, sent)})
	}
	return reply, nil
}

// reask drops a reply that cannot be used, and tells the model why.
func (r *run) reask(got, advice string) error {
	if r.reasks++; r.reasks > maxReasks {
		return fault.New(NoAnswer, "the model replied with %s, %d times in a row, %s", got, r.reasks, r.spend()).
			WithHint("lower its reasoningLevel, give it a larger context, or use another model")
	}
	r.notify(advice)
	return nil
}

func (r *run) maxRounds() int { return cmp.Or(r.MaxRounds, DefaultMaxRounds) }

func (r *run) spend() string {
	return fmt.Sprintf("having used %d input and %d output tokens in %d replies", r.Usage.Input, r.Usage.Output, r.Steps)
}

func (r *run) notify(text string) { r.add(Notice, llm.Message{Role: llm.Notice, Text: text}) }

func (r *run) add(kind Kind, msg llm.Message) {
	r.History = append(r.History, msg)
	r.emit(Event{Kind: kind, Text: msg.Text, Message: &msg})
}

func (r *run) emit(e Event) {
	if r.Observe != nil {
		r.Observe(e)
	}
}
