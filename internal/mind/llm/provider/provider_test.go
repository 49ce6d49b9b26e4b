package provider_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/anthropic"
	"github.com/golem/golem/internal/mind/llm/gemini"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

func init() {
	provider.Register(models.Anthropic, anthropic.Open)
	provider.Register(models.Gemini, gemini.Open)
}

var (
	kinds = []models.Type{models.OpenAI, models.Anthropic, models.Gemini}
	hello = llm.Request{Messages: []llm.Message{{Role: llm.User, Text: "hello"}}}
)

func eachKind(t *testing.T, test func(*testing.T, models.Type)) {
	for _, kind := range kinds {
		t.Run(string(kind), func(t *testing.T) { test(t, kind) })
	}
}

func open(t *testing.T, kind models.Type, url string, changes ...func(*models.Model)) llm.Model {
	t.Helper()
	p := &models.Provider{Alias: string(kind), Type: kind, BaseURL: url, APIKey: secret.Parse(llmtest.APIKey, "")}
	entry := &models.Model{Key: "p.m", Upstream: "m", Vision: true, Provider: p}
	for _, change := range changes {
		change(entry)
	}
	m, err := provider.Open(t.Context(), entry, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func complete(t *testing.T, m llm.Model, req llm.Request) llm.Reply {
	t.Helper()
	reply, err := m.Complete(t.Context(), req, nil)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestModelThatCannotBeUsedSaysWhy(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		entry := &models.Model{Key: "p.m", Provider: &models.Provider{Alias: "p", Type: kind, APIKey: secret.Parse("env:GOLEM_TEST_UNSET", "")}}
		_, err := provider.Open(t.Context(), entry, 0)
		if !strings.Contains(fmt.Sprint(err), "models.json: provider p: apiKey: env:GOLEM_TEST_UNSET is not set") || fault.From(err).Hint == "" {
			t.Errorf("got %v", err)
		}
	})
}

func TestReplyIsStreamedAndAssembled(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		step := llmtest.Step{
			Text: "Digging 两块.", Reasoning: "Two will do.", Usage: llm.Usage{Input: 100, Output: 30, Cached: 60, Reasoning: 12},
			Calls: []llm.Call{{ID: "a", Name: "dig", Arguments: `{"x":1}`}, {ID: "b", Name: "dig", Arguments: `{"name":"\"é\""}`}},
		}
		var streamed llm.Delta
		reply, err := open(t, kind, llmtest.NewServerOf(t, kind, step).URL).Complete(t.Context(), hello, func(d llm.Delta) {
			streamed.Text, streamed.Reasoning = streamed.Text+d.Text, streamed.Reasoning+d.Reasoning
		})
		reply.Message.Native = nil
		want := llm.Message{Role: llm.Assistant, Text: step.Text, Reasoning: step.Reasoning, Calls: step.Calls}
		if err != nil || !reflect.DeepEqual(reply, llm.Reply{Message: want, Stop: llm.Finished, Usage: step.Usage}) {
			t.Errorf("got %+v, %v", reply, err)
		}
		if streamed != (llm.Delta{Text: step.Text, Reasoning: step.Reasoning}) {
			t.Errorf("streamed %+v", streamed)
		}
	})
}

func TestWhyAReplyEndedIsReported(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		for _, stop := range []llm.Stop{llm.Length, llm.Filtered} {
			server := llmtest.NewServerOf(t, kind, llmtest.Step{Text: "So", Stop: stop})
			if got := complete(t, open(t, kind, server.URL), hello).Stop; got != stop {
				t.Errorf("got %s, want %s", got, stop)
			}
		}
	})
}

func TestOnlyTheConfiguredKeyAndHeadersAreSent(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		server := llmtest.NewServerOf(t, kind, llmtest.Say("hi"))
		for name := range strings.FieldsSeq(`OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN GEMINI_API_KEY`) {
			t.Setenv(name, "ambient")
		}
		for name := range strings.FieldsSeq(`OPENAI_BASE_URL ANTHROPIC_BASE_URL GOOGLE_GEMINI_BASE_URL`) {
			t.Setenv(name, server.URL+"/ambient")
		}
		t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Other: ambient")
		t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Other: ambient")
		complete(t, open(t, kind, server.URL, func(m *models.Model) {
			m.Provider.Headers = map[string]secret.Source{"X-Name": secret.Parse("golem", "")}
		}), hello)
		_, err := open(t, kind, server.URL, func(m *models.Model) { m.Provider.APIKey = secret.Parse("", "") }).Complete(t.Context(), hello, nil)
		seen := server.Exchanges()
		if seen[0].Header.Get("X-Name") != "golem" || strings.Contains(fmt.Sprint(seen[0].Header, seen[1].Header), "ambient") {
			t.Errorf("headers: %v and %v", seen[0].Header, seen[1].Header)
		}
		if h := seen[1].Header; !fault.Is(err, llm.Unauthorized) || len(h["Authorization"])+len(h["X-Api-Key"])+len(h["X-Goog-Api-Key"]) > 0 {
			t.Errorf("without a key: %v, after %v", err, h)
		}
	})
}

func TestFailuresAreRetriedWithinBoundsAndExplained(t *testing.T) {
	status := func(code int, text string) llmtest.Step { return llmtest.Step{Status: code, Text: text} }
	busy, down := status(429, "slow down"), status(503, "down")
	eachKind(t, func(t *testing.T, kind models.Type) {
		for _, c := range []struct {
			steps []llmtest.Step
			want  fault.Code
		}{
			{[]llmtest.Step{busy, status(529, "overloaded"), llmtest.Say("hi")}, ""},
			{[]llmtest.Step{busy, busy, busy}, llm.RateLimited},
			{[]llmtest.Step{down, status(500, "oops"), down}, llm.Unavailable},
			{[]llmtest.Step{status(401, "wrong key\n"+llmtest.APIKey)}, llm.Unauthorized},
			{[]llmtest.Step{status(402, "pay")}, llm.OutOfCredit},
			{[]llmtest.Step{status(429, "insufficient_quota")}, llm.OutOfCredit},
			{[]llmtest.Step{status(404, "no such model")}, llm.Refused},
			{[]llmtest.Step{status(400, "the request exceeds the available context size")}, llm.ContextFull},
			{[]llmtest.Step{status(400, "prompt is too long: 210000 tokens > 200000 maximum")}, llm.ContextFull},
			{[]llmtest.Step{{Calls: []llm.Call{{Name: "dig", Arguments: `{"x":2}`}}, Cut: true}}, llm.CutShort},
			{[]llmtest.Step{{Status: 529, Text: "overloaded", Cut: true}}, llm.Unavailable},
		} {
			server := llmtest.NewServerOf(t, kind, c.steps...)
			reply, err := open(t, kind, server.URL).Complete(t.Context(), hello, nil)
			if c.want == "" && err != nil || c.want != "" && !fault.Is(err, c.want) || len(server.Exchanges()) != len(c.steps) {
				t.Errorf("got %v after %d requests, want %q after %d", err, len(server.Exchanges()), c.want, len(c.steps))
			}
			if text := fmt.Sprint(err); strings.Contains(text, llmtest.APIKey) || strings.Contains(text, "\n") || reply.Message.Calls != nil {
				t.Errorf("not one line without the key, and no calls: %q, %+v", text, reply)
			}
		}
	})
}

func TestStreamThatIsCutInsideALineIsWholeOrAnError(t *testing.T) {
	step := llmtest.Step{Reasoning: "hm", Calls: []llm.Call{{ID: "a", Name: "dig", Arguments: `{"x":12}`}}}
	eachKind(t, func(t *testing.T, kind models.Type) {
		upstream := llmtest.NewServerOf(t, kind, step)
		var whole []byte
		lengths := make(chan int, 1)
		relay := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if whole == nil {
				whole = forward(t, r, upstream.URL)
			}
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = w.Write(whole[:min(<-lengths, len(whole))])
		}))
		defer relay.Close()
		m := open(t, kind, relay.URL+upstream.URL[strings.LastIndex(upstream.URL, "/"):])
		lengths <- 1 << 20
		complete(t, m, hello)
		stride := map[bool]int{false: 13, true: 97}[testing.Short()]
		for n := 0; n < len(whole); n += stride {
			lengths <- n
			reply, err := m.Complete(t.Context(), hello, nil)
			if err == nil && !reflect.DeepEqual(reply.Message.Calls, step.Calls) || err != nil && !fault.Is(err, llm.CutShort) {
				t.Fatalf("after %q: got %+v, %v", whole[max(0, n-30):n], reply, err)
			}
		}
	})
}

// forward returns the answer to a request from the server at another base URL.
func forward(t *testing.T, r *http.Request, base string) []byte {
	req, _ := http.NewRequestWithContext(r.Context(), r.Method, base[:strings.LastIndex(base, "/")]+r.RequestURI, r.Body)
	req.Header = r.Header
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Error(err)
		return nil
	}
	defer res.Body.Close()
	body, _ := io.ReadAll(res.Body)
	return body
}

func TestCancelAndSilenceEndAStream(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		hang := llmtest.Step{Text: "Let me", Hang: true}
		url := llmtest.NewServerOf(t, kind, hang, hang).URL
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := open(t, kind, url).Complete(ctx, hello, func(llm.Delta) { cancel() }); !fault.Is(err, fault.Cancelled) {
			t.Errorf("cancel gave %v", err)
		}
		impatient := open(t, kind, url, func(m *models.Model) { m.Provider.Timeout = 30 * time.Millisecond })
		if _, err := impatient.Complete(t.Context(), hello, nil); !fault.Is(err, fault.Timeout) || !strings.Contains(fault.From(err).Hint, "timeoutMs") {
			t.Errorf("silence gave %v", err)
		}
	})
}

func TestWrongAddressPointsAtBaseURL(t *testing.T) {
	eachKind(t, func(t *testing.T, kind models.Type) {
		t.Parallel() // A server that is down is retried in real time.
		check := func(url string, want fault.Code) {
			t.Helper()
			if _, err := open(t, kind, url).Complete(t.Context(), hello, nil); !fault.Is(err, want) || !strings.Contains(fault.From(err).Hint, "baseUrl") {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		server := llmtest.NewServerOf(t, kind)
		check(server.URL+"/wrong", llm.Refused)
		moved := httptest.NewServer(http.RedirectHandler(server.URL, http.StatusTemporaryRedirect))
		defer moved.Close()
		check(moved.URL, llm.Refused)
		page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Welcome</html>") }))
		defer page.Close()
		check(page.URL, llm.Refused)
		down := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer down.Close()
		check(down.URL, llm.Unreachable)
	})
}

func TestBaseURLIsTakenAsPeopleWriteIt(t *testing.T) {
	for kind, ends := range map[models.Type][]string{
		models.OpenAI:    {"/v1", "/v1/", "/v1/chat/completions"},
		models.Anthropic: {"", "/", "/v1", "/v1/messages"},
		models.Gemini:    {"", "/v1beta", "/v1beta/", "/v1beta/openai/", "/v1beta/models"},
	} {
		server := llmtest.NewServerOf(t, kind)
		for _, end := range ends {
			server.Add(llmtest.Say("hi"))
			complete(t, open(t, kind, server.URL[:strings.LastIndex(server.URL, "/")]+end), hello)
		}
	}
}
