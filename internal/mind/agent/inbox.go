package agent

import (
	"fmt"
	"slices"
	"sync"

	"github.com/golem/golem/internal/mind/llm"
)

// inboxSize is how many notices wait for an agent that is not running. Past it, the oldest go.
const inboxSize = 100

// Inbox carries notices to an agent from any goroutine. A running turn takes them before its next
// step; those that come after its last stay for the next turn. The zero Inbox is ready to use.
type Inbox struct {
	mu      sync.Mutex
	waiting []llm.Message
	dropped int
	ready   chan struct{}
}

// Post queues a notice, and never blocks. What others wrote must have been through [tool.Quote].
func (in *Inbox) Post(source, text string) {
	in.Add(llm.Message{Role: llm.Notice, Source: source, Text: text})
}

// Add is Post for any message, such as one that the user sends in mid-turn.
func (in *Inbox) Add(message llm.Message) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch len(in.waiting) {
	case 0:
		close(in.signal())
	case inboxSize:
		in.waiting = slices.Delete(in.waiting, 0, 1)
		in.dropped++
	}
	in.waiting = append(in.waiting, message)
}

// Ready returns a channel that is closed once a notice waits, which is when an idle agent should be
// run. After a turn, ask for the channel again.
func (in *Inbox) Ready() <-chan struct{} {
	if in == nil {
		return nil
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.signal()
}

func (in *Inbox) signal() chan struct{} {
	if in.ready == nil {
		in.ready = make(chan struct{})
	}
	return in.ready
}

// Len returns how many notices wait.
func (in *Inbox) Len() int {
	if in == nil {
		return 0
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.waiting)
}

// Drain takes what waits.
func (in *Inbox) Drain() []llm.Message {
	if in.Len() == 0 {
		return nil
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	notices := in.waiting
	if in.dropped > 0 {
		notices = slices.Insert(notices, 0, llm.Message{Role: llm.Notice, Text: fmt.Sprintf("%d older notices were dropped.", in.dropped)})
	}
	in.waiting, in.dropped, in.ready = nil, 0, nil
	return notices
}
