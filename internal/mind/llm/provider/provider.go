// Package provider turns an entry of models.json into a model that can be called. It is the one place
// that knows every provider's package.
package provider

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/openai"
	"github.com/golem/golem/internal/models"
)

// Unsupported is the code of a provider type that this build cannot call.
const Unsupported fault.Code = "provider_unsupported"

// DefaultTimeout applies when neither the provider nor the caller sets one.
const DefaultTimeout = 30 * time.Second

// Open fetches the model's secrets and returns its client, without calling it. The timeout is the
// global one, which the provider's own overrides; zero means [DefaultTimeout].
func Open(ctx context.Context, model *models.Model, timeout time.Duration) (llm.Model, error) {
	p := model.Provider
	switch p.Type {
	case models.OpenAI:
		client, err := openai.New(ctx, model, cmp.Or(p.Timeout, timeout, DefaultTimeout))
		if err != nil {
			return nil, fmt.Errorf("%s: provider %s: %w", models.FileName, p.Alias, err)
		}
		return client, nil
	default:
		return nil, fault.New(Unsupported, "model %s needs a provider of type %s, but this build has only the OpenAI-compatible provider", model.Key, p.Type).
			WithHint(`choose another model, or give the provider "type": "openai" and the address of an OpenAI-compatible endpoint`)
	}
}
