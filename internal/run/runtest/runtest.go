// Package runtest gives a test a home whose planner and chooser are strict mocks of the chat and decisions
// APIs. They answer by the rules baseline, from nothing but what is on the wire.
package runtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
)

// The keys of the two models, which are also the home's usual planner and chooser. Chat plays either role.
const (
	Chat      = "chat.astra"
	Decisions = "decisions.jev"
)

// mostRequests is more than any task allows.
const mostRequests = 2000

// Override may replace the answer that the rules give. It is called on the mocks' goroutines.
type Override func(role evidence.Role, right llmtest.Step) llmtest.Step

// Home starts the mocks, which stop with the test. The override may be nil.
func Home(t testing.TB, override Override) string {
	if override == nil {
		override = func(_ evidence.Role, right llmtest.Step) llmtest.Step { return right }
	}
	chat := llmtest.NewServer(t, slices.Repeat([]llmtest.Step{{Decide: func(req llm.Request) llmtest.Step {
		ballot := decode[decide.Ballot](t, req.Messages[0].Text)
		if ballot.Options != nil {
			return override(evidence.Chooser, llmtest.Say(fmt.Sprintf(`{"choice": %q}`, choose(t, ballot.Situation, ballot.Options))))
		}
		return override(evidence.Planner, llmtest.Say(encode(t, action.RulesPlan(ballot.Observation))))
	}}}, mostRequests)...)
	decisions := llmtest.NewDecisionsServer(t, func(q llmtest.Question) llmtest.Step {
		return override(evidence.Chooser, llmtest.Say(choose(t, decode[decide.Situation](t, q.State), q.Criteria)))
	})
	home := t.TempDir()
	catalog := fmt.Appendf(nil, `{
  "defaultModelKey": %[1]q,
  "providers": [
    {"alias": "chat", "type": "openai", "baseUrl": %[3]q, "apiKey": %[5]q},
    {"alias": "decisions", "type": "decisions", "baseUrl": %[4]q, "apiKey": %[5]q}
  ],
  "models": [
    {"key": %[1]q, "upstreamModel": %[6]q, "reasoningLevel": "low", "price": {"input": 2, "output": 10}},
    {"key": %[2]q, "upstreamModel": %[7]q, "price": {"input": 0.042, "output": 0}}
  ]
}`, Chat, Decisions, chat.URL, decisions, llmtest.APIKey, models.UsualPlanner, models.UsualChooser)
	if err := os.WriteFile(filepath.Join(home, models.FileName), catalog, 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func choose[T any](t testing.TB, s decide.Situation, options map[string]T) string {
	offered := make([]action.Action, len(options))
	for i := range offered {
		offered[i] = decode[action.Action](t, encode(t, options[decide.Key(i)]))
	}
	return decide.Key(action.RulesChoose(s.Observation, s.Plan, offered))
}

func encode(t testing.TB, value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func decode[T any](t testing.TB, text string) (value T) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Errorf("a model was sent %.200s: %v", text, err)
	}
	return value
}
