package llmtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
)

// APIKey is the key that a [Server] demands.
const APIKey = "sk-llmtest-0123456789"

// pieceRunes is small, so that tags and arguments are split between chunks.
const pieceRunes = 3

// Server is a mock of the Chat Completions API. It answers 400, and fails the test, for what OpenAI or
// DeepSeek refuse: unpaired calls, dropped reasoning, bad names and schemas, unknown parameters.
type Server struct {
	script
	// URL is the provider's baseUrl.
	URL string

	t         testing.TB
	exchanges []Exchange
	// reasoning is what came with each call, by its id, and must come back with it.
	reasoning map[string]string
}

// Exchange is a request as it was on the wire.
type Exchange struct {
	Header http.Header
	Body   []byte
}

// NewServer starts a server that replies with the steps in turn, and stops with the test.
func NewServer(t testing.TB, steps ...Step) *Server {
	s := &Server{script: script{steps: slices.Clone(steps)}, t: t, reasoning: map[string]string{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", s.complete)
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Home returns a new home folder whose models.json has one model, mock.default, on this server.
func (s *Server) Home() string {
	home := s.t.TempDir()
	text := fmt.Appendf(nil, `{
  "defaultModelKey": "mock.default",
  "providers": [{"alias": "mock", "type": "openai", "baseUrl": %q, "apiKey": %q}],
  "models": [{"key": "mock.default", "upstreamModel": "scripted", "enableVision": true}]
}`, s.URL, APIKey)
	if err := os.WriteFile(filepath.Join(home, models.FileName), text, 0o600); err != nil {
		s.t.Fatal(err)
	}
	return home
}

// Exchanges returns every request so far, refused or not.
func (s *Server) Exchanges() []Exchange {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.exchanges)
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	s.mu.Lock()
	s.exchanges = append(s.exchanges, Exchange{Header: r.Header, Body: body})
	req, wantsUsage, err := readRequest(body, s.reasoning)
	s.mu.Unlock()
	if given := r.Header.Get("Authorization"); given != "Bearer "+APIKey {
		refuse(w, http.StatusUnauthorized, "Incorrect API key provided: "+given)
		return
	}
	var step Step
	if err == nil {
		step, err = s.next(req)
	}
	switch {
	case err != nil:
		s.t.Errorf("the mock provider refused a request: %v", err)
		refuse(w, http.StatusBadRequest, err.Error())
	case step.Status != 0:
		refuse(w, step.Status, step.Text)
	default:
		s.mu.Lock()
		for _, call := range step.Calls {
			s.reasoning[call.ID] = step.Reasoning
		}
		s.mu.Unlock()
		streamStep(w, r, step, wantsUsage)
	}
}

type object = map[string]any

func refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Retry-After-Ms", "1")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"error": object{"message": message, "type": "invalid_request_error"}})
}

func streamStep(w http.ResponseWriter, r *http.Request, step Step, wantsUsage bool) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(usage any, choices ...object) {
		data, _ := json.Marshal(object{"id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": append([]object{}, choices...), "usage": usage})
		fmt.Fprintf(w, "data: %s\n\n", data)
		w.(http.Flusher).Flush()
	}
	delta := func(d object) { send(nil, object{"index": 0, "delta": d, "finish_reason": nil}) }

	delta(object{"role": "assistant", "content": ""})
	for piece := range slices.Chunk([]rune(step.Reasoning), pieceRunes) {
		delta(object{"content": nil, "reasoning_content": string(piece)})
	}
	for piece := range slices.Chunk([]rune(step.Text), pieceRunes) {
		delta(object{"content": string(piece)})
	}
	finish := "stop"
	for i, call := range step.Calls {
		finish = "tool_calls"
		delta(object{"tool_calls": []object{{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": ""}}}})
		for piece := range slices.Chunk([]rune(call.Arguments), pieceRunes) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": string(piece)}}}})
		}
	}
	switch {
	case step.Hang:
		<-r.Context().Done()
		return
	case step.Cut:
		return
	case step.Stop == llm.Length:
		finish = "length"
	case step.Stop == llm.Filtered:
		finish = "content_filter"
	}
	send(nil, object{"index": 0, "delta": object{}, "finish_reason": finish})
	if u := step.Usage; wantsUsage {
		send(object{
			"prompt_tokens": u.Input, "completion_tokens": u.Output, "total_tokens": u.Input + u.Output,
			"prompt_tokens_details": object{"cached_tokens": u.Cached}, "completion_tokens_details": object{"reasoning_tokens": u.Reasoning},
		})
	}
	fmt.Fprint(w, "data: [DONE]\n\n")
}
