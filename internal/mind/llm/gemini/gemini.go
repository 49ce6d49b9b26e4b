// Package gemini calls Google's Gemini API, which caches a repeated prefix without being asked.
package gemini

import (
	"context"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/genai"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
	"github.com/golem/golem/internal/models"
)

type model struct {
	entry  *models.Model
	link   *link.Link
	client *genai.Client
	// What a model takes differs between generations, and is learnt from its refusals.
	noLevel, noBudget atomic.Bool
}

// Open fetches the provider's secrets. The timeout bounds each silence.
func Open(ctx context.Context, entry *models.Model, timeout time.Duration) (llm.Model, error) {
	l, err := link.Open(ctx, entry, timeout, "X-Goog-Api-Key", "")
	if err != nil {
		return nil, err
	}
	// The SDK takes whatever is left empty here from the environment. The link replaces this key.
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		APIKey: "none", Backend: genai.BackendGeminiAPI, HTTPClient: l.Client(), HTTPOptions: address(entry.Provider.BaseURL),
	})
	if err != nil {
		return nil, err
	}
	return &model{entry: entry, link: l, client: client}, nil
}

// address takes the API's version from the end of a base URL, which may also be that of its OpenAI imitation.
func address(base string) genai.HTTPOptions {
	base = strings.TrimRight(base, "/")
	if parts := regexp.MustCompile(`^(.+)/(v\d+(?:alpha|beta)?)(?:/openai|/models)?$`).FindStringSubmatch(base); parts != nil {
		return genai.HTTPOptions{BaseURL: parts[1], APIVersion: parts[2]}
	}
	return genai.HTTPOptions{BaseURL: base, APIVersion: "v1beta"}
}

func (m *model) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	if stream == nil {
		stream = func(llm.Delta) {}
	}
	for withThoughts := true; ; {
		config, a := m.config(req), assembly{stream: stream}
		err := m.link.Exchange(ctx, func(ctx context.Context) error {
			return a.read(m.client.Models.GenerateContentStream(ctx, m.entry.Upstream, m.contents(req, withThoughts), config))
		})
		switch thinking := config.ThinkingConfig; {
		case err == nil:
			return a.reply(m.entry), nil
		case withThoughts && link.Refuses(err, "signature"):
			// The name of the model may have come to mean a newer one.
			withThoughts = false
		case thinking == nil || !link.Refuses(err, "thinking", "budget"):
			return llm.Reply{}, m.link.Explain(err)
		case thinking.ThinkingLevel != "":
			m.noLevel.Store(true)
		default:
			m.noBudget.Store(true)
		}
	}
}
