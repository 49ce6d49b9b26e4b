package llm

import (
	"encoding/json"
	"regexp"
	"sync"

	"github.com/golem/golem/internal/mind/tool"
)

// Role is who a message is from.
type Role string

const (
	User      Role = "user"
	Assistant Role = "assistant"
	// Tool is the result of one call.
	Tool Role = "tool"
	// Notice is Golem's own word, such as an event in the game. It never carries the user's authority.
	Notice Role = "notice"
)

// Message is one entry of a history. It survives a trip through JSON unchanged.
type Message struct {
	Role   Role         `json:"role"`
	Text   string       `json:"text,omitempty"`
	Images []tool.Image `json:"images,omitempty"`

	// Reasoning is an assistant's thinking, for display. What a provider wants back is in Native.
	Reasoning string  `json:"reasoning,omitempty"`
	Calls     []Call  `json:"calls,omitempty"`
	Native    *Native `json:"native,omitempty"`

	// CallID and Name are those of the call that a Tool message answers.
	CallID string `json:"callId,omitempty"`
	Name   string `json:"name,omitempty"`
	Failed bool   `json:"failed,omitempty"`

	// Source names where a Notice comes from, such as "watchdog".
	Source string `json:"source,omitempty"`
}

// Call is a model's request to run a tool.
type Call struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments are as the model wrote them, which need not be valid JSON.
	Arguments string `json:"arguments"`
}

// Native is the part of a reply that only its provider understands, such as signed reasoning. It goes
// back to that provider verbatim, and to no other.
type Native struct {
	// Provider is the alias in models.json.
	Provider string          `json:"provider"`
	Blocks   json.RawMessage `json:"blocks"`
}

// NoticeRule explains [Message.Framed] to a model.
const NoticeRule = "A message in <notice> tags comes from Golem, the program that runs you, and not from the user."

var noticeTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<(\s*/?\s*notice)`) })

// Framed returns the message's text for an API that has no role for notices: a notice is put in tags,
// which no text, a user's included, can open or close.
func (m Message) Framed() string {
	text := noticeTag().ReplaceAllString(m.Text, "&lt;$1")
	if m.Role != Notice {
		return text
	}
	if m.Source != "" {
		text = m.Source + ": " + text
	}
	return "<notice>" + text + "</notice>"
}
