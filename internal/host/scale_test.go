package host

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
)

// BenchmarkScaleOfAConversation is one stored turn after a history of so many messages. A model is sent them all.
func BenchmarkScaleOfAConversation(b *testing.B) {
	for _, messages := range []int{100, 1000} {
		b.Run(fmt.Sprint(messages), func(b *testing.B) {
			h, err := New(Config{Home: b.TempDir(), Workspace: b.TempDir()})
			if err != nil {
				b.Fatal(err)
			}
			defer h.Close()
			c := &Conversation{path: h.conversationPath("a"), about: About{ID: "a", Workspace: h.config.Workspace}}
			if err := h.adopt(c); err != nil {
				b.Fatal(err)
			}
			history := slices.Repeat([]llm.Message{
				{Role: llm.User, Text: "Please fetch a stack of oak logs from the hill."},
				{Role: llm.Assistant, Text: "I have them, and have put them in the chest by the door."},
			}, messages/2)
			for b.Loop() {
				c.history, c.model = slices.Clip(history), llmtest.NewModel(llmtest.Say("Done."))
				if err := c.Turn(b.Context(), "And some stone."); err != nil || len(c.history) <= messages {
					b.Fatalf("the history has %d messages: %v", len(c.history), err)
				}
			}
		})
	}
}
