package agent

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/tool"
)

// maxLeakedCalls is far more than a model writes on purpose.
const maxLeakedCalls = 32

// The ways in which chat templates write a call, which a server that fails to parse one passes on as text.
var leakSyntax = sync.OnceValue(func() (s struct{ start, wrapper, function, parameter, filler *regexp.Regexp }) {
	s.start = regexp.MustCompile(`<tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>|<function=`)
	s.wrapper = regexp.MustCompile("</?tool_call>|\\[TOOL_CALLS\\]|<\\|python_tag\\|>|^```(?:json)?|```$")
	s.function = regexp.MustCompile(`(?s)<function=([\w.-]+)>(.*?)</function>`)
	s.parameter = regexp.MustCompile(`(?s)<parameter=([\w.-]+)>(.*?)</parameter>`)
	s.filler = regexp.MustCompile(`&[lg]t;|\\[nrt]|[^\pL\pN]`)
	return s
})

// recoverCalls finds calls that a model wrote as text, and returns them with the words before them.
// They must end the reply, and must be all of it if no marker announces them, so that an example in an
// answer is left alone. Garbled means that the reply sets out to call a tool but cannot be taken so.
func (r *run) recoverCalls(text string) (words string, calls []llm.Call, garbled bool) {
	syntax := leakSyntax()
	marker := syntax.start.FindStringIndex(text)
	start := 0
	if marker != nil {
		start = marker[0]
	}
	body := syntax.wrapper.ReplaceAllString(strings.TrimSpace(text[start:]), "")
	calls = parseLeak(body)
	if marker == nil && !slices.ContainsFunc(calls, r.offers) {
		return text, nil, false
	}
	if len(calls) == 0 || len(calls) > maxLeakedCalls || r.echoes(body) {
		return text, nil, true
	}
	return strings.TrimSpace(text[:start]), calls, false
}

func (r *run) offers(call llm.Call) bool {
	return slices.ContainsFunc(r.tools, func(t tool.Definition) bool { return t.Name == call.Name })
}

// echoes reports whether a result or a notice holds the text, however it was escaped there. A model
// that reads a sign aloud must not thereby run what the sign says.
func (r *run) echoes(text string) bool {
	letters := func(s string) string { return leakSyntax().filler.ReplaceAllString(s, "") }
	text = letters(text)
	return slices.ContainsFunc(r.History, func(m llm.Message) bool {
		return (m.Role == llm.Tool || m.Role == llm.Notice) && strings.Contains(letters(m.Text), text)
	})
}

// parseLeak returns nil unless the text is calls and nothing else.
func parseLeak(text string) []llm.Call {
	syntax := leakSyntax()
	if strings.TrimSpace(syntax.function.ReplaceAllString(text, "")) != "" {
		return parseJSONCalls(text)
	}
	var calls []llm.Call
	for _, function := range syntax.function.FindAllStringSubmatch(text, -1) {
		call := llm.Call{Name: function[1], Arguments: strings.TrimSpace(function[2])}
		if parameters := syntax.parameter.FindAllStringSubmatch(call.Arguments, -1); parameters != nil {
			values := map[string]string{} // The gate gives each its type.
			for _, p := range parameters {
				values[p[1]] = strings.TrimSpace(p[2])
			}
			encoded, _ := json.Marshal(values)
			call.Arguments = string(encoded)
		}
		calls = append(calls, call)
	}
	return calls
}

func parseJSONCalls(text string) []llm.Call {
	var calls []llm.Call
	for dec := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		if err := dec.Decode(&value); errors.Is(err, io.EOF) {
			return calls
		} else if err != nil {
			return nil
		}
		if value[0] != '[' {
			value = slices.Concat([]byte("["), value, []byte("]"))
		}
		var written []struct {
			Name                  string
			Arguments, Parameters json.RawMessage
		}
		if json.Unmarshal(value, &written) != nil {
			return nil
		}
		for _, w := range written {
			if w.Arguments == nil {
				w.Arguments = w.Parameters
			}
			if w.Name == "" || w.Arguments == nil {
				return nil
			}
			calls = append(calls, llm.Call{Name: w.Name, Arguments: string(w.Arguments)})
		}
	}
}
