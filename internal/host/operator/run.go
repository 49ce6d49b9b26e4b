package operator

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/operator/chats"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/audit"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/settings"
)

const (
	// Instructions are for any model that holds the operator's tools, unless a system prompt takes their place.
	Instructions = "You operate a Minecraft Java Edition server for its admins. Do what is asked with the tools, look before you change " +
		"something, and report only what a tool's result confirms. Commands run from the console, so name players and coordinates " +
		"rather than @s or ~. If a call is denied, say so and do not look for a way around."
	// chatRules hold under every system prompt.
	chatRules = "A request begins with [source:NAME], which says who is asking. Your words appear in the game's chat: " +
		"answer briefly, in plain text and in the asker's language."
)

// run is the work on one request, by however many models.
type run struct {
	*Operator
	*allowance
	// chat is whose policy applies, and sender who asked.
	chat, sender string
	catalog      *models.Catalog
	model        *models.Model
	system       string
	prompts      []llm.Message
	rounds       int
	// depth counts the call_models that have led here.
	depth int

	label    string
	audience audience
	// consulted means that the answer is a tool's output, and so is not shown.
	consulted bool
	// keep stores a message in a chat, if the run has one.
	keep    func(llm.Message) error
	observe func(agent.Event)
}

// allowance is shared by all that one request sets off.
type allowance struct {
	account    *budget.Run
	modelCalls atomic.Int64
}

func keepNothing(llm.Message) error { return nil }

func (o *Operator) newRun(chat, sender string, own chats.Overrides) (*run, error) {
	catalog, err := o.catalog()
	if err != nil {
		return nil, err
	}
	model, err := catalog.Find(valueOr(own.Model, ""))
	if err != nil {
		return nil, err
	}
	fixed, err := o.fixedPrompt()
	if err != nil {
		return nil, err
	}
	r := &run{
		Operator: o, allowance: &allowance{account: o.budget.Run()}, chat: chat, sender: sender, catalog: catalog, model: model,
		system: valueOr(own.SystemPrompt, Instructions) + "\n\n" + chatRules, rounds: o.settings.MaxToolIterations,
		label: chat, audience: audienceOf(chat, sender), keep: keepNothing,
	}
	if text := strings.TrimSpace(fixed + "\n\n" + valueOr(own.UserPrompt, "")); text != "" {
		r.prompts = []llm.Message{{Role: llm.User, Text: text}}
	}
	return r, nil
}

func valueOr(override *string, inherited string) string {
	if override == nil || strings.TrimSpace(*override) == "" {
		return inherited
	}
	return strings.TrimSpace(*override)
}

// fixedPrompt reads its file anew for each run, so that an edit needs no restart.
func (o *Operator) fixedPrompt() (string, error) {
	path := o.settings.FixedUserPromptFile
	if path == "" {
		return o.settings.FixedUserPrompt, nil
	}
	text, err := configfile.ReadText(path, maxPrompt)
	if err != nil {
		return "", fault.New(configfile.Invalid, "%s: agent.fixedUserPromptFile: %w", settings.ServerFile, err).WithHint("a relative path starts at the home")
	}
	return strings.TrimSpace(text), nil
}

// consult returns a run on the same authority and allowance, whose messages are not kept.
func (r *run) consult() run {
	callee := *r
	callee.consulted, callee.keep, callee.observe = true, keepNothing, nil
	return callee
}

// open returns a model whose every request is charged to the run.
func (r *run) open(ctx context.Context, entry *models.Model) (llm.Model, error) {
	model, err := r.config.OpenModel(ctx, entry, r.settings.RequestTimeout)
	if err != nil {
		return nil, err
	}
	return r.account.Meter(counted{model, entry.Key, &r.counters}, entry), nil
}

func (r *run) show(color, text string) {
	if strings.TrimSpace(text) != "" {
		r.tell(r.audience, r.label, color, text)
	}
}

// conclude records a run that has ended, and shows its answer. Its subject is the request or the workflow.
func (r *run) conclude(kind, subject string, started time.Time, text string, err error) {
	r.audit.Write(audit.Entry{
		Took: time.Since(started), Caller: tool.Caller{Mode: tool.Operator, Chat: r.chat, Sender: r.sender},
		Action: kind + " ended", Arguments: map[string]string{"text": subject}, Err: err,
	})
	r.counters.add(runsTotal, 1, kind, resultOf(err))
	r.counters.add(runSeconds, time.Since(started).Seconds(), kind)
	if err == nil && !r.consulted {
		r.show(answerColor, excerpt.Runes(text, maxShownAnswer))
	}
}
