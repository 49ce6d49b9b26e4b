// Package provider turns an entry of models.json into a model that can be called.
//
// The OpenAI-compatible provider is built in. The SDKs of the others take minutes to compile, so only
// the program's main package imports them, and registers them here.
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

// Unsupported is the code of a provider type that was not registered.
const Unsupported fault.Code = "provider_unsupported"

// DefaultTimeout applies when neither the provider nor the caller sets one.
const DefaultTimeout = 30 * time.Second

// Opener is [Open] for one type of provider.
type Opener func(ctx context.Context, model *models.Model, timeout time.Duration) (llm.Model, error)

var openers = map[models.Type]Opener{models.OpenAI: openai.Open}

// Register adds a type of provider. It must be called before any [Open].
func Register(kind models.Type, open Opener) { openers[kind] = open }

// Open fetches the model's secrets and returns its client, without calling it. The timeout is the
// global one, which the provider's own overrides; zero means [DefaultTimeout].
func Open(ctx context.Context, model *models.Model, timeout time.Duration) (llm.Model, error) {
	p := model.Provider
	open := openers[p.Type]
	if p.Type == models.Decisions {
		return nil, fault.New(Unsupported, "model %s only picks among options, and cannot write", model.Key).WithHint("choose another, and give this one to `golem run --chooser`")
	} else if open == nil {
		return nil, fault.New(Unsupported, "model %s needs a provider of type %s, which this build lacks", model.Key, p.Type).WithHint("choose another model")
	}
	client, err := open(ctx, model, cmp.Or(p.Timeout, timeout, DefaultTimeout))
	if err != nil {
		return nil, fmt.Errorf("%s: provider %s: %w", models.FileName, p.Alias, err)
	}
	return client, nil
}
