// Package openai calls the Chat Completions API, as OpenAI serves it and as llama.cpp, Ollama,
// DeepSeek, OpenRouter and others imitate it.
package openai

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
	"github.com/golem/golem/internal/models"
)

type model struct {
	entry  *models.Model
	link   *link.Link
	client sdk.Client
	// These parameters are optional, so one that the server has refused is not sent again.
	noReasoningEffort, noStreamOptions, noResponseFormat atomic.Bool
}

// Open fetches the provider's secrets. The timeout bounds each silence.
func Open(ctx context.Context, entry *models.Model, timeout time.Duration) (llm.Model, error) {
	l, err := link.Open(ctx, entry, timeout, "Authorization", "Bearer ")
	if err != nil {
		return nil, err
	}
	// NewClient would add the OPENAI_* environment variables, and send one provider's key to another.
	return &model{entry: entry, link: l, client: sdk.Client{Options: []option.RequestOption{
		option.WithBaseURL(strings.TrimSuffix(strings.TrimRight(entry.Provider.BaseURL, "/"), "/chat/completions")),
		option.WithHTTPClient(l.Client()),
		option.WithMaxRetries(0),
	}}}, nil
}

func (m *model) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (reply llm.Reply, err error) {
	if stream == nil {
		stream = func(llm.Delta) {}
	}
	for {
		params := m.params(req)
		err := m.link.Exchange(ctx, func(ctx context.Context) (err error) {
			var res *http.Response
			if err := m.client.Post(ctx, "chat/completions", params, &res, option.WithJSONSet("stream", true)); err != nil {
				return err
			}
			defer res.Body.Close()
			reply, err = readReply(res, m.entry.Provider.Alias, stream)
			return err
		})
		switch {
		case err == nil:
			return reply, nil
		case params.ReasoningEffort != "" && link.Refuses(err, "reasoning_effort", "does not support thinking"):
			m.noReasoningEffort.Store(true)
		case params.StreamOptions.IncludeUsage.Valid() && link.Refuses(err, "stream_options"):
			m.noStreamOptions.Store(true)
		case params.ResponseFormat.OfJSONObject != nil && link.Refuses(err, "response_format"):
			m.noResponseFormat.Store(true)
		default:
			return llm.Reply{}, m.link.Explain(err)
		}
	}
}
