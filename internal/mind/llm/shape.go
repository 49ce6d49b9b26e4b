package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mind/tool"
)

// ImageCaption goes before the images of results, for an API whose results cannot hold them.
var ImageCaption = Message{Role: Notice, Text: "The images of the results above, in order."}

// Shown returns a message as a model gets it: [Message.Framed], and without its images unless the model can see.
func (m Message) Shown(vision bool) (string, []tool.Image) {
	if len(m.Images) > 0 && !vision {
		return m.Framed() + "\n[An image is left out: enableVision is off for this model.]", nil
	}
	return m.Framed(), m.Images
}

// Mended returns a past call with a name, and with an object for arguments even if they were cut off.
// A provider would otherwise refuse it in every later request.
func (c Call) Mended() Call {
	c.Name = cmp.Or(c.Name, "unnamed")
	if !json.Valid([]byte(c.Arguments)) || !strings.HasPrefix(strings.TrimSpace(c.Arguments), "{") {
		c.Arguments = "{}"
	}
	return c
}

// Exchanged returns a history fit for an API that refuses an empty message, and wants the first word and the
// last to be the other side's. After a rolling window the first may be the assistant's.
func Exchanged(history []Message) []Message {
	history = slices.DeleteFunc(slices.Clone(history), func(m Message) bool {
		return m.Role != Tool && strings.TrimSpace(m.Text) == "" && len(m.Calls)+len(m.Images) == 0
	})
	if len(history) > 0 && history[0].Role == Assistant {
		history = slices.Insert(history, 0, Message{Role: Notice, Text: "Earlier messages are left out."})
	}
	if len(history) == 0 || history[len(history)-1].Role == Assistant {
		history = append(history, Message{Role: Notice, Text: "Go on."})
	}
	return history
}
