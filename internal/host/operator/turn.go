package operator

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// turn is one model's part of a run.
type turn struct {
	*run
	history []llm.Message
	stop    context.CancelCauseFunc
	// handoff is set by a call that gives the rest of the run to another model.
	handoff *handoff
}

// converse continues a history until a model answers: the run's own, or one that it hands over to.
func (r run) converse(ctx context.Context, history []llm.Message) (string, error) {
	for {
		t := &turn{run: &r, history: history}
		text, err := t.take(ctx)
		if t.handoff == nil || !fault.Is(err, fault.Cancelled) || ctx.Err() != nil {
			return text, err
		}
		brief := llm.Message{Role: llm.Notice, Source: callModel, Text: fmt.Sprintf("You are %s, and %s has handed this conversation "+
			"over to you. Your answer is the final one. Its brief: %s", t.handoff.to.Key, r.model.Key, t.handoff.brief)}
		if err := r.keep(brief); err != nil {
			return "", err
		}
		history, r.model = append(t.history, brief), t.handoff.to
		r.depth++
	}
}

func (t *turn) take(ctx context.Context) (string, error) {
	model, err := t.open(ctx, t.model)
	if err != nil {
		return "", err
	}
	ctx, t.stop = context.WithCancelCause(ctx)
	defer t.stop(nil)
	loop := agent.Agent{
		Model: prompted{model, t.prompts}, Gate: t.gate(t.catalog, t.model, t), System: t.system, MaxRounds: t.rounds, Observe: t.hear,
		Caller: tool.Caller{Mode: tool.Operator, Chat: t.chat, Sender: t.sender},
	}
	ended, err := loop.Run(ctx, t.history)
	// An answer that could not be kept must not be given.
	return ended.Text, causeOf(ctx, cmp.Or(err, ctx.Err()))
}

// hear keeps each message before anything comes of it, and shows the calls. What they return is never shown.
func (t *turn) hear(e agent.Event) {
	if e.Message != nil {
		t.history = append(t.history, *e.Message)
		if err := t.keep(asKept(*e.Message)); err != nil {
			t.stop(err)
			return
		}
	}
	if t.observe != nil {
		t.observe(e)
	}
	switch {
	case e.Kind == agent.Reply && len(e.Message.Calls) > 0 && !t.consulted:
		t.show(answerColor, excerpt.Runes(e.Text, maxShownAnswer))
	case e.Kind == agent.Call:
		t.show(asideColor, excerpt.Runes(excerpt.Line("> "+e.Call.Name+" "+e.Call.Arguments), maxShownCall))
	case e.Kind == agent.Result && t.handoff != nil:
		t.stop(fault.New(fault.Cancelled, "the conversation was handed over"))
	case e.Kind == agent.Warning:
		t.config.Log.Warn(e.Text, "chat", t.chat, "model", t.model.Key)
	}
}

// asKept takes out a workflow's result, which its caller reads in this run but no chat's context keeps.
func asKept(m llm.Message) llm.Message {
	if m.Role == llm.Tool && m.Name == runWorkflow && !m.Failed {
		m.Text = "The workflow ran. Its result is not kept in this chat."
	}
	return m
}

// snapshot copies the history up to the reply whose calls are running. Without a turn there is none.
func (t *turn) snapshot() []llm.Message {
	if t == nil {
		return nil
	}
	for i, m := range slices.Backward(t.history) {
		if m.Role == llm.Assistant {
			return slices.Clone(t.history[:i])
		}
	}
	return nil
}

// prompted puts the fixed prompts before each request. They are in no history, so that a change applies at
// once and no window drops them, and they come first, so that a provider can cache them.
type prompted struct {
	llm.Model
	prompts []llm.Message
}

func (p prompted) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	req.Messages = slices.Concat(p.prompts, req.Messages)
	return p.Model.Complete(ctx, req, stream)
}
