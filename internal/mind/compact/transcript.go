package compact

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/mind/llm"
)

const (
	bytesPerToken = 4
	// maxToolBytes is how much of one call or result the summariser reads. A web page is mostly beside the point.
	maxToolBytes = 2000
)

// transcript writes messages as text, which any model can read whoever made the calls, and without being
// offered tools. Only an entry starts at the margin, so no text can pose as another speaker.
func transcript(messages []llm.Message) string {
	var b strings.Builder
	entry := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&b, "[%s] %s\n", label, strings.ReplaceAll(text, "\n", "\n  "))
		}
	}
	for _, m := range messages {
		switch m.Role {
		case llm.Tool:
			entry("result", excerpt.Bytes(m.Text, maxToolBytes))
		case llm.Notice:
			entry(strings.TrimSpace("notice "+m.Source), m.Text)
		default:
			entry(string(m.Role), m.Text)
		}
		for _, call := range m.Calls {
			entry("call", excerpt.Bytes(call.Name+" "+call.Arguments, maxToolBytes))
		}
	}
	return b.String()
}
