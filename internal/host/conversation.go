package host

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/compact"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/tools/player"
)

const (
	// maxRequest, in bytes, bounds one message of the user, and maxQueued those that wait for the model.
	maxRequest = 64 << 10
	maxQueued  = 20
)

// Conversation is a model that plays with a bot of its own. It takes one turn at a time, and is safe for
// concurrent use.
type Conversation struct {
	host    *Host
	session *session
	// model is nil if each turn opens the one that the conversation names.
	model   llm.Model
	observe func(agent.Event)
	// path is where it is stored, or "" if it ends with the process.
	path string
	gone chan struct{}

	mu      sync.Mutex
	about   About
	history []llm.Message
	// earlier is what has been compacted out of the history. Only people see it.
	earlier []llm.Message
	// turn is nil between turns.
	turn    *turn
	queued  []string
	failure *fault.Error
	feed    feed
}

// turn is the handle on a running one.
type turn struct {
	cancel context.CancelFunc
	ended  chan struct{}
}

// Converse starts a conversation that owns the named session, and is not stored. Its caller runs the turns,
// or has [Conversation.Attend] do so. observe, which may be nil, hears them. A nil model stands for the home's,
// under its budget.
func (h *Host) Converse(name string, model llm.Model, observe func(agent.Event)) (*Conversation, error) {
	now := time.Now()
	c := &Conversation{model: model, observe: observe, about: About{ID: name, Workspace: h.config.Workspace, Created: now, Updated: now}}
	return c, h.adopt(c)
}

// adopt gives a conversation its session.
func (h *Host) adopt(c *Conversation) error {
	s, err := h.session(c.about.ID)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conversation != nil {
		return fault.New(fault.Busy, "the session %q already has a conversation", s.name)
	}
	c.host, c.session, c.gone = h, s, make(chan struct{})
	s.conversation, s.workspace, s.account = c, c.about.Workspace, c.about.Account
	return nil
}

func (c *Conversation) caller() tool.Caller {
	return tool.Caller{Mode: tool.Player, Door: tool.Agent, Session: c.session.name}
}

// Join takes the bot onto a server at no cost in model calls. The model reads of it in its next turn.
func (c *Conversation) Join(ctx context.Context, target player.Target) (tool.Outcome, error) {
	arguments, _ := json.Marshal(target) // strings always encode
	outcome := c.host.Gate.Call(ctx, tool.Request{Caller: c.caller(), Name: "mc_connect", Arguments: arguments})
	if outcome.Failure != nil {
		return outcome, outcome.Failure
	}
	c.update(func() { c.append(llm.Message{Role: llm.Notice, Source: "mc_connect", Text: outcome.ForModel()}) })
	return outcome, nil
}

// Send queues the user's words. They begin the next turn, or reach a running one at its next step.
func (c *Conversation) Send(text string) (err error) {
	if text = strings.TrimSpace(text); text == "" || len(text) > maxRequest {
		return fault.New(fault.BadArgument, "a message must have some text, and at most %d KiB", maxRequest>>10)
	}
	c.update(func() {
		switch {
		case c.about.Archived:
			err = fault.New(fault.Denied, "this conversation is archived").WithHint("bring it back, or start another")
		case len(c.queued) >= maxQueued:
			err = fault.New(fault.Busy, "%d messages are already waiting", maxQueued).WithHint("wait for the model, or stop it")
		default:
			c.about.nameAfter(text)
			c.session.dog.Attended()
			c.queued = append(c.queued, text)
			c.session.locked(func() {
				c.session.authority.trusted = true
				c.session.inbox.Add(llm.Message{Role: llm.User, Text: text})
			})
		}
	})
	return err
}

// News is closed once something has happened that deserves a turn.
func (c *Conversation) News() <-chan struct{} { return c.session.inbox.Ready() }

// Attend takes a turn whenever there is news, until the host closes. Waiting costs nothing.
func (c *Conversation) Attend() {
	c.host.spawn(func() {
		for life := c.host.life; life.Err() == nil; {
			select {
			case <-c.News():
				if err := c.Turn(life, ""); err != nil && !fault.Is(err, fault.Cancelled) {
					c.host.config.Log.Warn("a turn failed", "conversation", c.session.name, "error", fault.From(err).Line())
				}
			case <-c.gone:
				return
			case <-life.Done():
			}
		}
	})
}

// Turn gives the model the news and the user's request, which may be empty, and runs it until it answers.
// Ending the context stops the body too.
func (c *Conversation) Turn(ctx context.Context, request string) (err error) {
	if request != "" {
		if err := c.Send(request); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running := &turn{cancel, make(chan struct{})}
	news := c.begin(running)
	if len(news) == 0 {
		return nil
	}
	defer close(running.ended)
	if err = c.run(ctx, news); ctx.Err() != nil {
		c.Stop()
	}
	c.update(func() {
		if c.turn = nil; err != nil && ctx.Err() == nil {
			c.failure = fault.From(err)
		}
	})
	return err
}

// begin takes the messages that start a turn. Without any, there is none.
func (c *Conversation) begin(running *turn) (news []llm.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session.locked(func() {
		news = c.session.inbox.Drain()
		c.session.authority.beginTurn()
	})
	if len(news) == 0 || c.about.Archived {
		return nil
	}
	c.turn, c.failure = running, nil
	c.feed.state(c.summary())
	return news
}

func (c *Conversation) run(ctx context.Context, news []llm.Message) (err error) {
	h, current := c.host, c.host.Settings()
	c.inject()
	c.tell(news)
	m := minds{c.model, c.model}
	if c.model == nil {
		if m, err = h.openMinds(ctx, c.Summary().Model); err != nil {
			return err
		}
	}
	if c.compact(ctx, m.summariser, current.CompactAtTokens) {
		c.inject()
	}
	mind := agent.Agent{
		Model: m.player, Gate: h.Gate, Caller: c.caller(), System: Persona(), MaxRounds: current.MaxToolRounds,
		Inbox: &c.session.inbox, Observe: c.hear,
	}
	_, err = mind.Run(ctx, c.messages())
	if fault.Is(err, llm.ContextFull) && c.compact(ctx, m.summariser, compact.Estimate(c.messages())) {
		c.inject()
		_, err = mind.Run(ctx, c.messages())
	}
	return err
}

// inject gives the model those of its instructions that it has not read as they are now.
func (c *Conversation) inject() {
	injections, err := c.host.injections(c.session.name)
	if err != nil {
		c.hear(agent.Event{Kind: agent.Warning, Text: fault.From(err).Line()})
	}
	c.tell(c.unread(injections))
}

func (c *Conversation) tell(messages []llm.Message) {
	for _, message := range messages {
		c.hear(agent.Event{Kind: agent.Notice, Text: message.Text, Message: &message})
	}
}

func (c *Conversation) messages() []llm.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.history)
}

// unread leaves out the injections whose latest text the history already holds.
func (c *Conversation) unread(injections []llm.Message) []llm.Message {
	latest := map[string]string{}
	for _, m := range c.messages() {
		latest[m.Source] = m.Text
	}
	return slices.DeleteFunc(injections, func(m llm.Message) bool { return latest[m.Source] == m.Text })
}

// hear stores and shows an event of a turn.
func (c *Conversation) hear(e agent.Event) {
	switch {
	case e.Message != nil:
		c.update(func() { c.append(*e.Message) })
	case e.Kind == agent.Usage:
		c.locked(func() { c.about.Usage = c.about.Usage.Plus(e.Usage) })
	default:
		c.locked(func() { c.feed.relay(e) })
	}
	if e.Kind == agent.Notice {
		c.session.locked(func() {
			if c.session.inbox.Len() == 0 {
				c.session.authority.caughtUp()
			}
		})
	}
	if c.observe != nil && (e.Message == nil || e.Message.Role != llm.User) {
		c.observe(e)
	}
}

// append runs under the lock.
func (c *Conversation) append(message llm.Message) {
	if i := slices.Index(c.queued, message.Text); message.Role == llm.User && i >= 0 {
		c.queued = slices.Delete(c.queued, 0, i+1)
	}
	c.history, c.about.Updated = append(c.history, message), time.Now()
	c.feed.message(message)
}

// Stop ends whatever the body is doing.
func (c *Conversation) Stop() {
	if body := c.host.Body(c.session.name); body != nil {
		body.Do(body.Stop)
	}
}

// Cancel drops the messages that wait, and ends the turn and the body's job. It returns once the turn is
// over. The bot stays on its server.
func (c *Conversation) Cancel() {
	var running *turn
	c.update(func() {
		c.session.inbox.Drain()
		running, c.queued = c.turn, nil
	})
	if running != nil {
		running.cancel()
		<-running.ended
	}
	c.Stop()
}

// update makes a change under the lock, stores the conversation and tells those who follow it.
func (c *Conversation) update(change func()) {
	c.locked(func() {
		change()
		if err := c.store(); err != nil {
			c.host.config.Log.Warn("a conversation could not be stored", "error", err)
			c.feed.relay(agent.Event{Kind: agent.Warning, Text: err.Error()})
		}
		c.feed.state(c.summary())
	})
}

func (c *Conversation) locked(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}
