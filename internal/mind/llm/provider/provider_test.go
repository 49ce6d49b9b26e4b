package provider_test

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm/provider"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

func TestModelThatCannotBeUsedSaysWhy(t *testing.T) {
	for kind, want := range map[models.Type]string{
		models.Anthropic: "this build has only the OpenAI-compatible provider",
		models.Gemini:    "this build has only the OpenAI-compatible provider",
		models.OpenAI:    "models.json: provider p: apiKey: env:GOLEM_TEST_UNSET is not set",
	} {
		entry := &models.Model{Key: "p.m", Provider: &models.Provider{Alias: "p", Type: kind, APIKey: secret.Parse("env:GOLEM_TEST_UNSET", "")}}
		if _, err := provider.Open(t.Context(), entry, 0); err == nil || !strings.Contains(err.Error(), want) || fault.From(err).Hint == "" {
			t.Errorf("%s gave %v", kind, err)
		}
	}
}
