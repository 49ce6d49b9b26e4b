package decide

import (
	"encoding/json"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/run/evidence"
)

// chatRequest is the recorded body of a request to a chat model. That of the decisions API is its question.
type chatRequest struct {
	Messages []llm.Message `json:"messages"`
	System   string        `json:"system"`
}

// Passage is one part of a request, word for word.
type Passage struct{ Name, Text string }

// Passages returns a recorded request in the order in which a model reads it. A body of any other form is
// one passage, so that nothing is left out.
func Passages(request *evidence.Request) (passages []Passage) {
	var body struct {
		chatRequest
		Instructions, State string
		Criteria            json.RawMessage
	}
	switch err := json.Unmarshal(request.Body, &body); {
	case err == nil && body.Criteria != nil:
		return []Passage{{"instructions", body.Instructions}, {"state", body.State}, {"criteria", string(body.Criteria)}}
	case err != nil || body.Messages == nil:
		return []Passage{{"body", string(request.Body)}}
	}
	passages = []Passage{{"system", body.System}}
	for _, message := range body.Messages {
		passages = append(passages, Passage{string(message.Role), message.Text})
	}
	return passages
}
