package llmtest

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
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

// OlderModel is the upstream name of a model that takes its reasoning level only as a budget of tokens.
// At Gemini its calls have no ids.
const OlderModel = "older"

// pieceRunes is small, so that tags and arguments are split between chunks.
const pieceRunes = 3

// Server is a mock of a provider's API, written without its SDK. It answers 400, and fails the test, for
// what the provider refuses: unpaired calls, dropped reasoning or signatures, bad names and schemas,
// unknown parameters.
type Server struct {
	script
	// URL is the provider's baseUrl.
	URL string

	t         testing.TB
	kind      models.Type
	dialect   dialect
	exchanges []Exchange
	tolerant  bool
}

// dialect is one provider's API. Its read, and the replier, are called under the server's lock.
type dialect interface {
	route() (base, path string)
	// checkKey returns the status 0 for the right one.
	checkKey(http.Header) (status int, message string)
	read(r *http.Request, body []byte) (llm.Request, replier, error)
	failure(status int, message string) event
}

// replier writes a step as the reply to one request.
type replier func(Step) []event

type object = map[string]any

// event is a server-sent event, whose data is an object or a string.
type event struct {
	name string
	data any
}

func newDialect(kind models.Type) dialect {
	switch kind {
	case models.Anthropic:
		return &anthropic{thought: map[string]bool{}, signed: map[string]bool{}}
	case models.Gemini:
		return &gemini{thoughts: map[string]string{}}
	}
	return &openAI{reasoning: map[string]string{}}
}

// Exchange is a request as it was on the wire.
type Exchange struct {
	Header http.Header
	Body   []byte
}

// NewServer starts an OpenAI-compatible server that replies with the steps in turn, and stops with the test.
func NewServer(t testing.TB, steps ...Step) *Server { return NewServerOf(t, models.OpenAI, steps...) }

// NewServerOf is [NewServer] for any type of provider.
func NewServerOf(t testing.TB, kind models.Type, steps ...Step) *Server {
	s := &Server{script: script{steps: slices.Clone(steps)}, t: t, kind: kind, dialect: newDialect(kind)}
	base, path := s.dialect.route()
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+base+path, s.complete)
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + base
	return s
}

// Tolerate keeps refusals from failing the test, for those that a client cannot foresee and must recover from.
func (s *Server) Tolerate() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tolerant = true
}

// Home returns a new home folder whose models.json has one model, mock.default, on this server.
func (s *Server) Home() string {
	home := s.t.TempDir()
	text := fmt.Appendf(nil, `{
  "defaultModelKey": "mock.default",
  "providers": [{"alias": "mock", "type": %q, "baseUrl": %q, "apiKey": %q}],
  "models": [{"key": "mock.default", "upstreamModel": "scripted", "enableVision": true}]
}`, s.kind, s.URL, APIKey)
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
	req, reply, err := s.dialect.read(r, body)
	tolerant := s.tolerant
	s.mu.Unlock()
	if status, message := s.dialect.checkKey(r.Header); status != 0 {
		s.refuse(w, status, message)
		return
	}
	var step Step
	if err == nil {
		step, err = s.next(req)
	}
	switch {
	case err != nil:
		if !tolerant {
			s.t.Errorf("the mock provider refused a request: %v", err)
		}
		s.refuse(w, http.StatusBadRequest, err.Error())
	case step.Status != 0 && !step.Cut:
		s.refuse(w, step.Status, step.Text)
	default:
		s.mu.Lock()
		events := reply(step)
		s.mu.Unlock()
		if step.Status != 0 {
			events = append(events, s.dialect.failure(step.Status, step.Text))
		}
		if stream(w, events); step.Hang {
			<-r.Context().Done()
		}
	}
}

func (s *Server) refuse(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Retry-After-Ms", "1")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(s.dialect.failure(status, message).data)
}

func stream(w http.ResponseWriter, events []event) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, e := range events {
		if e.name != "" {
			fmt.Fprintf(w, "event: %s\n", e.name)
		}
		if data, ok := e.data.(object); ok {
			e.data, _ = json.Marshal(data)
		}
		fmt.Fprintf(w, "data: %s\n\n", e.data)
		w.(http.Flusher).Flush()
	}
}

func pieces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range slices.Chunk([]rune(text), pieceRunes) {
			if !yield(string(piece)) {
				return
			}
		}
	}
}
