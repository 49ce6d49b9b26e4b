package llmtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The published limits of the decisions API, with tokens taken as four bytes.
const (
	maxOptions    = 255
	maxStateBytes = 32_000 * 4
)

// DecisionCost is what a mock charges for an answer, in dollars.
const DecisionCost = 0.0001

// Question is one of the type choice, as it was on the wire.
type Question struct {
	Model, State, Instructions string
	Criteria                   map[string]json.RawMessage
}

// NewDecisionsServer starts a strict mock of the decisions API, and returns its baseUrl. It fails the test
// for a request that the API would refuse. Of the step that decide returns, Text is the choice; Hang and
// Status mean what they do for a [Server], and Status with Cut is an error in a reply whose status is 200.
func NewDecisionsServer(t testing.TB, decide func(Question) Step) string {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/alpha/decisions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // A cut one is refused below.
		var step Step
		name, question, err := readQuestion(r, body)
		if step.Status, step.Text = new(openAI).checkKey(r.Header); err != nil {
			t.Errorf("the mock provider refused a request: %v", err)
			step = Step{Status: http.StatusBadRequest, Text: err.Error()}
		} else if step.Status == 0 {
			step = decide(question)
		}
		if step.Hang {
			<-r.Context().Done()
			return
		}
		reply := object{
			"id": "gen-1", "model": question.Model + "-20260901", "provider": "TypeSafe",
			"answers": object{name: object{"type": "choice", "choice": step.Text, "probabilities": object{step.Text: 0.98}, "confidence": 0.9}},
			"usage":   object{"input_tokens": len(body) / 4, "output_tokens": 1, "cost": DecisionCost},
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1")
		if step.Status != 0 {
			if reply = (object{"error": object{"code": step.Status, "message": step.Text}}); !step.Cut {
				w.WriteHeader(step.Status)
			}
		}
		_ = json.NewEncoder(w).Encode(reply)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/api/alpha"
}

func readQuestion(r *http.Request, body []byte) (name string, q Question, err error) {
	var wire struct {
		Model, State string
		Questions    map[string]struct {
			Type, Instructions string
			Criteria           map[string]json.RawMessage
		}
	}
	switch err := decode(body, &wire); {
	case err != nil:
		return "", q, err
	case r.Header.Get("Content-Type") != "application/json":
		return "", q, errors.New("the body must be declared as JSON")
	case wire.Model == "" || wire.State == "" || len(wire.Questions) != 1:
		return "", q, errors.New("model, state and one question are required")
	case len(body) > maxStateBytes:
		return "", q, errors.New("max_tokens_exceeded")
	}
	for key, asked := range wire.Questions {
		name, q = key, Question{wire.Model, wire.State, asked.Instructions, asked.Criteria}
		if asked.Type != "choice" || q.Instructions == "" || len(q.Criteria) < 2 || len(q.Criteria) > maxOptions {
			return "", q, fmt.Errorf("%s must be a choice with instructions and 2 to %d criteria", name, maxOptions)
		}
	}
	for key, criterion := range q.Criteria {
		if !strings.ContainsRune(`"{[n`, rune(criterion[0])) {
			return "", q, fmt.Errorf("criterion %s must be a string, an object, an array or null", key)
		}
	}
	return name, q, nil
}
