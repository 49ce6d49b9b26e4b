package host

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/agent"
	"github.com/golem/golem/internal/mind/llm"
)

// backlog is how many events may wait for a follower. One who falls further behind is cut off, and can
// start again from a snapshot.
const backlog = 1024

// Event is a change to a conversation, as those who follow it see it.
type Event struct {
	// Kind is snapshot, state or message, or else that of an [agent.Event] with a text.
	Kind         string        `json:"kind"`
	Conversation *Summary      `json:"conversation,omitempty"`
	Messages     []llm.Message `json:"messages,omitempty"`
	Message      *llm.Message  `json:"message,omitempty"`
	Text         string        `json:"text,omitempty"`
	// Reasoning and Progress are for a snapshot, whose Text is the reply that is streaming in.
	Reasoning string `json:"reasoning,omitempty"`
	Progress  string `json:"progress,omitempty"`
}

// feed is the followers of a conversation, and what they have seen that is not in its history. The
// conversation's lock guards it.
type feed struct {
	followers       []chan Event
	text, reasoning strings.Builder
	progress        string
	shown           Summary
}

// Follow returns a snapshot and then every change, with nothing lost or repeated between them. The channel is
// closed when the context ends, the conversation is deleted or the follower falls behind.
func (c *Conversation) Follow(ctx context.Context) <-chan Event {
	events := make(chan Event, backlog)
	c.locked(func() {
		f := &c.feed
		snapshot := Event{Kind: "snapshot", Conversation: new(c.summary()), Text: f.text.String(), Reasoning: f.reasoning.String(), Progress: f.progress}
		for _, m := range slices.Concat(c.earlier, c.history) {
			snapshot.Messages = append(snapshot.Messages, forPeople(m))
		}
		events <- snapshot
		f.followers = append(f.followers, events)
	})
	context.AfterFunc(ctx, func() {
		c.locked(func() { c.feed.drop(func(follower chan Event) bool { return follower == events }) })
	})
	return events
}

func forPeople(m llm.Message) llm.Message {
	m.Native = nil
	return m
}

func (f *feed) drop(which func(chan Event) bool) {
	f.followers = slices.DeleteFunc(f.followers, func(follower chan Event) (dropped bool) {
		if dropped = which(follower); dropped {
			close(follower)
		}
		return dropped
	})
}

func (f *feed) publish(e Event) {
	f.drop(func(follower chan Event) bool { return len(follower) == backlog })
	for _, follower := range f.followers {
		follower <- e
	}
}

func (f *feed) relay(e agent.Event) {
	switch e.Kind {
	case agent.Text:
		f.text.WriteString(e.Text)
	case agent.Reasoning:
		f.reasoning.WriteString(e.Text)
	case agent.Progress:
		f.progress, e.Text = e.Progress.Message, e.Progress.Message
	case agent.Call:
		return // its reply has shown it
	}
	f.publish(Event{Kind: string(e.Kind), Text: e.Text})
}

func (f *feed) message(m llm.Message) {
	f.settle()
	f.publish(Event{Kind: "message", Message: new(forPeople(m))})
}

func (f *feed) state(now Summary) {
	if !now.Running {
		f.settle()
	}
	if !reflect.DeepEqual(now, f.shown) {
		f.shown = now
		f.publish(Event{Kind: "state", Conversation: &now})
	}
}

func (f *feed) settle() {
	f.text.Reset()
	f.reasoning.Reset()
	f.progress = ""
}
