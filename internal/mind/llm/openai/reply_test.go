package openai

import (
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
)

func replyTo(kind, body string) (llm.Reply, error) {
	res := &http.Response{Header: http.Header{"Content-Type": {kind}}, Body: io.NopCloser(strings.NewReader(body))}
	return readReply(res, "p", func(llm.Delta) {})
}

func events(deltas ...string) string {
	var body strings.Builder
	for _, d := range deltas {
		body.WriteString(`: keep-alive` + "\n\n" + `data: {"error":null,"choices":[{"delta":` + d + "}]}\n\n")
	}
	return body.String()
}

const finished = `data: {"choices":[{"finish_reason":"stop"}]}` + "\n\n"

func TestDialectsOfToolCalls(t *testing.T) {
	want := []llm.Call{{ID: "a", Name: "f", Arguments: `{"x":1}`}, {ID: "b", Name: "g", Arguments: `{}`}}
	for name, c := range map[string][2]string{
		"all numbered 0": {"text/event-stream", events(
			`{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{\"x\":1}"}}]}`,
			`{"tool_calls":[{"id":"b","function":{"name":"g","arguments":"{}"}}]}`) + finished},
		"interleaved, with the name repeated": {"text/event-stream", events(
			`{"tool_calls":[{"index":1,"id":"a","function":{"name":"f","arguments":"{\"x\""}}]}`,
			`{"tool_calls":[{"index":2,"id":"b","function":{"name":"g","arguments":null}}]}`,
			`{"tool_calls":[{"index":1,"id":"a","function":{"name":"f","arguments":":1}"}},{"index":2,"function":{"arguments":"{}"}}]}`) + finished},
		"not streamed, with objects": {"application/json", `{"choices":[{"finish_reason":"tool_calls","message":{"content":null,"tool_calls":[
			{"id":"a","function":{"name":"f","arguments":{"x":1}}},{"id":"b","function":{"name":"g","arguments":{}}}]}}]}`},
	} {
		if got, err := replyTo(c[0], c[1]); err != nil || !reflect.DeepEqual(got.Message.Calls, want) {
			t.Errorf("%s: got %+v, %v", name, got.Message.Calls, err)
		}
	}
}

func TestErrorInsideAStreamFailsTheReply(t *testing.T) {
	_, err := replyTo("text/event-stream", events(`{"content":"Hi"}`)+`data: {"error":{"code":502,"message":"upstream died"}}`+"\n\ndata: [DONE]\n\n")
	if err == nil || err.Error() != "HTTP 502: upstream died" {
		t.Errorf("got %v", err)
	}
}

func TestOwnFieldsGoBackOnlyToTheirProvider(t *testing.T) {
	reply, err := replyTo("text/event-stream", events(
		`{"reasoning":"hm","reasoning_details":[{"type":"reasoning.encrypted","data":"Zm9v"}]}`,
		`{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{}"},"extra_content":{"google":{"thought_signature":"c2ln"}}}]}`)+finished)
	if err != nil {
		t.Fatal(err)
	}
	for alias, want := range map[string]bool{"p": true, "other": false} {
		m := &model{entry: &models.Model{Provider: &models.Provider{Alias: alias}}}
		sent, err := json.Marshal(m.params(llm.Request{Messages: []llm.Message{reply.Message}}))
		for _, field := range []string{`"reasoning":"hm"`, `"reasoning_details":[{"data":"Zm9v","type":"reasoning.encrypted"}]`, `"extra_content":{"google":{"thought_signature":"c2ln"}}`} {
			if err != nil || strings.Contains(string(sent), field) != want {
				t.Errorf("%s was sent %s, %v", alias, sent, err)
			}
		}
	}
}

func TestAStreamedThoughtGoesBackWholeWithItsSignature(t *testing.T) {
	piece := func(fields string) string { return `{"reasoning_details":[{"type":"reasoning.text",` + fields + `}]}` }
	reply, err := replyTo("text/event-stream", events(
		piece(`"index":0,"text":"Let","signature":""`), piece(`"index":0,"text":" me see."`), piece(`"index":0,"signature":"c2ln"`),
		piece(`"index":1,"text":"Next"`), `{"reasoning_details":[{"type":"reasoning.encrypted","data":"Zm9v"}]}`)+finished)
	if err != nil {
		t.Fatal(err)
	}
	const want = `[{"index":0,"signature":"c2ln","text":"Let me see.","type":"reasoning.text"},` +
		`{"index":1,"text":"Next","type":"reasoning.text"},{"data":"Zm9v","type":"reasoning.encrypted"}]`
	if got := string(reply.Message.Native.Blocks); !strings.Contains(got, want) {
		t.Errorf("kept %s", got)
	}
}

func TestThoughtsStayOutOfTheTextHoweverTheyAreSplit(t *testing.T) {
	for input, want := range map[string][2]string{
		"<think>plan</think>\n\nHello":           {"Hello", "plan"},
		"<think>never closed":                    {"", "never closed"},
		"opened by the template</think>Hi":       {"Hi", "opened by the template"},
		"A<thinking>x < y</thinking> <b>B</b> <": {"A <b>B</b> <", "x < y"},
		"<<think>a</think>thin <thin":            {"<thin <thin", "a"},
	} {
		for size := 1; size <= len(input); size++ {
			var streamed string
			f := thinkFilter{stream: func(d llm.Delta) { streamed += d.Text }}
			for piece := range slices.Chunk([]byte(input), size) {
				f.write(string(piece))
			}
			if text, thoughts := f.close(); [2]string{text, thoughts} != want || strings.Contains(input, "<think") && streamed != text {
				t.Fatalf("%q in pieces of %d gave %q and %q, and streamed %q", input, size, text, thoughts, streamed)
			}
		}
	}
}

func FuzzReply(f *testing.F) {
	f.Add(events(`{"content":"<think>a","reasoning_content":"b","tool_calls":[{"id":"a","function":{"name":"f","arguments":"{"},"extra_content":1}]}`) + finished)
	m := &model{entry: &models.Model{Provider: &models.Provider{Alias: "p"}}}
	f.Fuzz(func(t *testing.T, body string) {
		reply, err := replyTo("text/event-stream", body)
		if err != nil {
			return
		}
		if _, err := json.Marshal(m.params(llm.Request{Messages: []llm.Message{reply.Message}})); err != nil {
			t.Fatalf("the reply cannot be sent back: %v", err)
		}
	})
}
