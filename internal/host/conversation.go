package host

import (
	"context"
	"encoding/json"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/tools/player"
)

// Conversation is a model that plays with a bot of its own. It takes one turn at a time.
type Conversation struct {
	agent   agent.Agent
	host    *Host
	history []llm.Message
}

// Converse starts a conversation that owns the named session. observe, which may be nil, hears its turns.
func (h *Host) Converse(name string, model llm.Model, observe func(agent.Event)) (*Conversation, error) {
	c := &Conversation{host: h, agent: agent.Agent{
		Model: model, Gate: h.Gate, Caller: tool.Caller{Mode: tool.Player, Door: tool.Agent, Session: name},
		System: player.Instructions, MaxRounds: h.Settings.MaxToolRounds, Inbox: new(agent.Inbox), Observe: observe,
	}}
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.session(name)
	if err != nil {
		return nil, err
	}
	if s.notify != nil {
		return nil, fault.New(fault.Busy, "the session %q already has a conversation", name)
	}
	s.notify = c.agent.Inbox.Post
	return c, nil
}

// Join takes the bot onto a server at no cost in model calls. The model reads of it in its next turn.
func (c *Conversation) Join(ctx context.Context, target player.Target) (tool.Outcome, error) {
	arguments, _ := json.Marshal(target) // strings always encode
	outcome := c.host.Gate.Call(ctx, tool.Request{Caller: c.agent.Caller, Name: "mc_connect", Arguments: arguments})
	if outcome.Failure != nil {
		return outcome, outcome.Failure
	}
	c.history = append(c.history, llm.Message{Role: llm.Notice, Source: "mc_connect", Text: outcome.ForModel()})
	return outcome, nil
}

// Turn gives the model the news and the user's request, which may be empty, and runs it until it answers.
// Ending the context stops the body too.
func (c *Conversation) Turn(ctx context.Context, request string) error {
	if request != "" {
		c.history = append(c.history, llm.Message{Role: llm.User, Text: request})
	}
	turn, err := c.agent.Run(ctx, c.history)
	if c.history = turn.History; ctx.Err() != nil {
		c.Stop()
	}
	return err
}

// News is closed once something has happened that deserves a turn.
func (c *Conversation) News() <-chan struct{} { return c.agent.Inbox.Ready() }

// Stop ends whatever the body is doing.
func (c *Conversation) Stop() {
	if body := c.host.Body(c.agent.Caller.Session); body != nil {
		body.Do(body.Stop)
	}
}

// announce tells a conversation of the end of a job that it had stopped waiting for. A cancel is its own doing.
func (h *Host) announce(job *bot.Job, notify func(source, text string)) {
	select {
	case <-job.Done():
		if job.Status().State != bot.Cancelled {
			notify("job", player.JobNews(job))
		}
	case <-h.life.Done():
	}
}
