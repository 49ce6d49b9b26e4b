// Package anthropic calls Anthropic's Messages API.
package anthropic

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/mind/llm/link"
	"github.com/golem/golem/internal/models"
)

type model struct {
	entry    *models.Model
	link     *link.Link
	messages sdk.MessageService
	// What a model takes differs between generations, and is learnt from its refusals.
	noAdaptive, noBudget, shortReplies atomic.Bool
}

// Open fetches the provider's secrets. The timeout bounds each silence.
func Open(ctx context.Context, entry *models.Model, timeout time.Duration) (llm.Model, error) {
	l, err := link.Open(ctx, entry, timeout, "X-Api-Key", "")
	if err != nil {
		return nil, err
	}
	// The SDK adds v1/messages itself.
	base := strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(entry.Provider.BaseURL, "/"), "/messages"), "/v1")
	// NewClient would add the ANTHROPIC_* environment variables, and the user's profile.
	messages := sdk.NewMessageService(option.WithBaseURL(base), option.WithHTTPClient(l.Client()), option.WithMaxRetries(0))
	return &model{entry: entry, link: l, messages: messages}, nil
}

func (m *model) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	if stream == nil {
		stream = func(llm.Delta) {}
	}
	for withThoughts := true; ; {
		params, prefix := m.params(req, withThoughts)
		a := assembly{stream: stream, arguments: map[int64]string{}}
		err := m.link.Exchange(ctx, func(ctx context.Context) error { return a.read(m.messages.NewStreaming(ctx, params)) })
		switch {
		case err == nil:
			return a.reply(m.entry.Provider.Alias, prefix), nil
		case withThoughts && link.Refuses(err, "signature", "cannot be modified"):
			// Thoughts are also bound to an account, which a new key may have changed.
			withThoughts = false
		case params.Thinking.OfAdaptive != nil && link.Refuses(err, "adaptive", "effort", "output_config", "thinking"):
			m.noAdaptive.Store(true)
		case params.Thinking.OfEnabled != nil && link.Refuses(err, "thinking"):
			m.noBudget.Store(true)
		case params.MaxTokens > shortReplyTokens && link.Refuses(err, "max_tokens:"):
			m.shortReplies.Store(true)
		default:
			return llm.Reply{}, m.link.Explain(err)
		}
	}
}
