package operator

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/settings"
)

// The limits of a request, in bytes.
const (
	maxPrompt = 64 << 10
	maxSource = 64
)

// Request is a message for a chat, with what overrides the chat's settings for that one run.
type Request struct {
	Prompt string
	// Source names who asks, for the model, the audit log and the reasons of bans.
	Source              string
	Model, SystemPrompt string
	// MaxIterations is zero for the configured limit, and may be [settings.Unlimited].
	MaxIterations int
	// Observe, if set, hears the run, which is then not shown in the game.
	Observe func(agent.Event)
}

func (r Request) check() error {
	switch {
	case strings.TrimSpace(r.Prompt) == "":
		return fault.New(fault.BadArgument, "prompt is missing or empty")
	case len(r.Prompt) > maxPrompt || len(r.SystemPrompt) > maxPrompt:
		return fault.New(fault.BadArgument, "a prompt may have %d KiB", maxPrompt>>10)
	case len(r.Source) > maxSource || strings.ContainsFunc(r.Source, unicode.IsControl):
		return fault.New(fault.BadArgument, "source must be one line of at most %d bytes", maxSource)
	case r.MaxIterations < settings.Unlimited:
		return fault.New(fault.BadArgument, "maxIterations must be 1 or more, or -1 for no limit")
	}
	return nil
}

// Ask runs a request in the global chat, and returns the model's answer.
func (o *Operator) Ask(ctx context.Context, req Request) (string, error) {
	global, err := o.chats.Find(chats.Global)
	if err != nil {
		return "", err
	}
	finish, err := o.begin(ctx, global, req)
	if err != nil {
		return "", err
	}
	return finish()
}

// begin claims a chat and puts the request on disk, so that it may be acknowledged. The caller must go on to
// finish, which runs the model.
func (o *Operator) begin(ctx context.Context, chat *chats.Chat, req Request) (finish func() (string, error), err error) {
	if err := req.check(); err != nil {
		return nil, err
	}
	overrides := chat.Overrides()
	if req.Model != "" {
		overrides.Model = &req.Model
	}
	if req.SystemPrompt != "" {
		overrides.SystemPrompt = &req.SystemPrompt
	}
	r, err := o.newRun(chat.ID, req.Source, overrides)
	if err != nil {
		return nil, err
	}
	if r.rounds, r.keep, r.observe = cmp.Or(req.MaxIterations, r.rounds), chat.Append, req.Observe; req.Observe != nil {
		r.audience = audience{}
	}
	ctx, release, err := o.claim(ctx, chat)
	if err != nil {
		return nil, err
	}
	if err := chat.Append(chats.Request(req.Source, req.Prompt)); err != nil {
		release()
		return nil, err
	}
	return func() (string, error) {
		started := time.Now()
		r.compactIfDue(ctx, chat)
		text, err := r.converse(ctx, chat.Context())
		err = causeOf(ctx, err)
		// The history has the run, so the next save or the next start will catch up.
		if err := o.chats.Save(); err != nil {
			o.config.Log.Warn("chats.json is behind", "error", err)
		}
		// Whoever reads the answer must find the chat free.
		release()
		r.conclude("chat", req.Prompt, started, text, err)
		return text, err
	}, nil
}

// claim takes a chat's one place for a run. The context also ends with cancel, and when Golem stops.
func (o *Operator) claim(ctx context.Context, chat *chats.Chat) (_ context.Context, release func(), err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.running[chat.ID] != nil {
		return nil, nil, fault.New(fault.Busy, "the chat %s is busy", chat.ID).WithHint("wait for its answer, or stop it with cancel")
	}
	ctx, stop := o.during(ctx)
	o.running[chat.ID] = stop
	return ctx, func() {
		stop(nil)
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.running, chat.ID)
	}, nil
}

// during returns a context that ends with the operator's life at the latest.
func (o *Operator) during(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	detach := context.AfterFunc(o.life, func() { cancel(context.Cause(o.life)) })
	return ctx, func(cause error) {
		detach()
		cancel(cause)
	}
}

// causeOf replaces the failure of work that was stopped with the reason for stopping it.
func causeOf(ctx context.Context, err error) error {
	if cause, given := errors.AsType[*fault.Error](context.Cause(ctx)); err != nil && given {
		return cause
	}
	return err
}

// ChatStatus describes a chat.
type ChatStatus struct {
	ID string `json:"id"`
	chats.Overrides
	// Messages counts those in its context.
	Messages int  `json:"messages"`
	Running  bool `json:"running"`
}

// Chats lists every chat, the private ones too, for the admin.
func (o *Operator) Chats() (statuses []ChatStatus) {
	for _, chat := range o.chats.All() {
		statuses = append(statuses, o.statusOf(chat))
	}
	return statuses
}

// History returns a chat with its latest messages, up to a limit.
func (o *Operator) History(id string, limit int) (ChatStatus, []llm.Message, error) {
	chat, err := o.chats.Find(id)
	if err != nil {
		return ChatStatus{}, nil, err
	}
	history, err := chat.History(limit)
	return o.statusOf(chat), history, err
}

func (o *Operator) statusOf(chat *chats.Chat) ChatStatus {
	status := ChatStatus{ID: chat.ID, Overrides: chat.Overrides(), Messages: len(chat.Context())}
	o.mu.Lock()
	defer o.mu.Unlock()
	status.Running = o.running[chat.ID] != nil
	return status
}
