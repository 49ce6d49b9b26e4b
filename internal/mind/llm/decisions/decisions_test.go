package decisions

import (
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/llmtest"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

var either = Question{State: `{"health":20}`, Instructions: "Pick one.", Criteria: map[string]any{"a0": "wait", "a1": "dig"}}

func ask(t *testing.T, url, key string, timeout time.Duration) (Answer, error) {
	t.Helper()
	entry := &models.Model{Key: "d.jev", Upstream: "typesafe/jev-1.13", Provider: &models.Provider{Alias: "d", BaseURL: url, APIKey: secret.Parse(key, "")}}
	client, err := Open(t.Context(), entry, timeout)
	if err != nil {
		t.Fatal(err)
	}
	return client.Choose(t.Context(), either)
}

func TestAnAnswerComesWithItsCost(t *testing.T) {
	url := llmtest.NewDecisionsServer(t, func(q llmtest.Question) llmtest.Step {
		if q.Model != "typesafe/jev-1.13" || q.State != either.State || string(q.Criteria["a1"]) != `"dig"` {
			t.Errorf("asked %+v", q)
		}
		return llmtest.Say("a1")
	})
	for _, address := range []string{url, url + "/", url + "/decisions"} {
		got, err := ask(t, address, llmtest.APIKey, time.Minute)
		if err != nil || got.Choice != "a1" || got.Probabilities["a1"] != 0.98 || got.Usage.Input == 0 || got.Usage.USD != llmtest.DecisionCost {
			t.Errorf("%s: %+v, %v", address, got, err)
		}
	}
}

func TestFailuresHaveTheCodesOfEveryProvider(t *testing.T) {
	for _, c := range []struct {
		step llmtest.Step
		want fault.Code
	}{
		{llmtest.Step{Status: 402, Text: "Insufficient credits"}, llm.OutOfCredit},
		{llmtest.Step{Status: 402, Text: "Insufficient credits", Cut: true}, llm.OutOfCredit},
		{llmtest.Step{Status: 529, Text: "overloaded"}, llm.Unavailable},
		{llmtest.Step{Status: 422, Text: "bad body"}, llm.Refused},
		{llmtest.Step{Hang: true}, fault.Timeout},
	} {
		timeout := time.Minute
		if c.step.Hang {
			timeout = 20 * time.Millisecond
		}
		url := llmtest.NewDecisionsServer(t, func(llmtest.Question) llmtest.Step { return c.step })
		if _, err := ask(t, url, llmtest.APIKey, timeout); !fault.Is(err, c.want) {
			t.Errorf("%+v gave %v, want %s", c.step, err, c.want)
		}
	}
}

func TestARefusedKeyIsNotRepeated(t *testing.T) {
	const key = "sk-or-wrong-0123456789"
	_, err := ask(t, llmtest.NewDecisionsServer(t, nil), key, time.Minute)
	if !fault.Is(err, llm.Unauthorized) || strings.Contains(err.Error(), key) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAChoiceIsAnAnswer(t *testing.T) {
	for body, ok := range map[string]bool{
		`{"answers":{"action":{"type":"choice","choice":"a0"},"where":{"type":"box","choice":[1,2]}}}`: true,
		`{"answers":{"action":{"type":"noul","noul":0.5}}}`:                                            false,
		`{"answers":{"action":{"type":"choice","choice":7}}}`:                                          false,
		`{"answers":{}}`: false, `{"answers":[]}`: false, `null`: false, `{"ans`: false,
	} {
		if _, err := parse([]byte(body)); (err == nil) != ok {
			t.Errorf("%s: %v", body, err)
		}
	}
}
