package setup

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/models"
)

func TestAnOpenRouterKeyAddsTheModelsOfARunOnce(t *testing.T) {
	const source = "gcp-secret:projects/p/secrets/openrouter"
	for before, wantDefault := range map[string]string{"": "openrouter.astra", models.Example: "openai.default"} {
		home := t.TempDir()
		if before != "" {
			write(t, before, home, models.FileName)
		}
		initialise(t, home, Choices{OpenRouterKey: source})
		if again, _ := initialise(t, home, Choices{OpenRouterKey: source}); len(again.Done) > 0 {
			t.Errorf("a second run did %q", again.Done)
		}
		catalog, err := models.Load(home)
		if err != nil || catalog.Default.Key != wantDefault {
			t.Fatalf("%+v, %v", catalog, err)
		}
		for name, want := range map[string]string{
			"openai/gpt-6-astra": "openai https://openrouter.ai/api/v1 low", "openai/gpt-5.6-sol": "openai https://openrouter.ai/api/v1 low",
			"typesafe/jev-1.13": "decisions https://openrouter.ai/api/alpha ",
		} {
			m, err := catalog.Find(name)
			if err != nil || string(m.Provider.Type)+" "+m.Provider.BaseURL+" "+m.ReasoningLevel != want || m.Provider.APIKey.String() != source {
				t.Errorf("%s is %+v, %v", name, m, err)
			}
		}
		if _, err := Init(home, Choices{OpenRouterKey: "env:OTHER"}); !fault.Is(err, fault.BadArgument) {
			t.Errorf("another key gave %v", err)
		}
	}
}

func TestAnOpenRouterKeyItselfIsNeitherWrittenNorRepeated(t *testing.T) {
	home := t.TempDir()
	_, err := Init(home, Choices{OpenRouterKey: "sk-or-v1-0123456789"})
	if _, absent := models.Load(home); !fault.Is(err, fault.BadArgument) || strings.Contains(err.Error(), "sk-or") || !fault.Is(absent, fault.NotFound) {
		t.Errorf("got %v, and models.json gives %v", err, absent)
	}
}
