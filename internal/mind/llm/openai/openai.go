// Package openai calls the Chat Completions API, as OpenAI serves it and as llama.cpp, Ollama,
// DeepSeek, OpenRouter and others imitate it.
package openai

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

const (
	// maxRetries covers failures before a reply begins: no connection, 408, 409, 429 and 5xx.
	maxRetries = 2
	// maxRetryDelay is the longest Retry-After that is waited out rather than reported.
	maxRetryDelay = 20 * time.Second
	// maxReplyTime and maxReplyBytes end a reply that would stream for ever.
	maxReplyTime  = 30 * time.Minute
	maxReplyBytes = 64 << 20
)

var (
	errSilent  = errors.New("the provider went silent")
	errEndless = errors.New("the reply does not end")
)

// Model is one model of an OpenAI-compatible provider.
type Model struct {
	entry   *models.Model
	client  sdk.Client
	timeout time.Duration
	secrets []secret.Value
	// Both parameters are optional, so one that the server has refused is not sent again.
	noReasoningEffort, noStreamOptions atomic.Bool
}

// New fetches the provider's secrets. The timeout bounds each silence, before the reply and within
// it, so a slow model that keeps writing is not cut off.
func New(ctx context.Context, entry *models.Model, timeout time.Duration) (*Model, error) {
	key, err := entry.Provider.APIKey.Resolve(ctx)
	if err != nil {
		return nil, fmt.Errorf("apiKey: %w", err)
	}
	m := &Model{entry: entry, timeout: timeout, secrets: []secret.Value{key}}
	options := []option.RequestOption{
		option.WithBaseURL(strings.TrimSuffix(strings.TrimRight(entry.Provider.BaseURL, "/"), "/chat/completions")),
		option.WithAPIKey(key.Reveal()),
		option.WithMaxRetries(maxRetries),
		option.WithMaxRetryDelay(maxRetryDelay),
	}
	for name, source := range entry.Provider.Headers {
		value, err := source.Resolve(ctx)
		if err != nil {
			return nil, fmt.Errorf("header %s: %w", name, err)
		}
		options = append(options, option.WithHeader(name, value.Reveal()))
		m.secrets = append(m.secrets, value, secret.New(strings.TrimPrefix(value.Reveal(), "Bearer ")))
	}
	// NewClient would add the OPENAI_* environment variables, and send one provider's key to another.
	m.client = sdk.Client{Options: options}
	return m, nil
}

// Complete implements [llm.Model].
func (m *Model) Complete(ctx context.Context, req llm.Request, stream func(llm.Delta)) (llm.Reply, error) {
	if stream == nil {
		stream = func(llm.Delta) {}
	}
	for {
		params := m.params(req)
		reply, err := m.exchange(ctx, params, stream)
		switch {
		case err == nil:
			return reply, nil
		case params.ReasoningEffort != "" && refuses(err, "reasoning_effort", "does not support thinking"):
			m.noReasoningEffort.Store(true)
		case params.StreamOptions.IncludeUsage.Valid() && refuses(err, "stream_options"):
			m.noStreamOptions.Store(true)
		default:
			return llm.Reply{}, m.explain(err)
		}
	}
}

func (m *Model) exchange(ctx context.Context, params sdk.ChatCompletionNewParams, stream func(llm.Delta)) (llm.Reply, error) {
	ctx, stop := context.WithTimeoutCause(ctx, maxReplyTime, errEndless)
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watch := &silenceWatch{limit: m.timeout, timer: time.AfterFunc(m.timeout, func() { cancel(errSilent) })}
	defer watch.timer.Stop()

	var res *http.Response
	err := m.client.Post(ctx, "chat/completions", params, &res, option.WithJSONSet("stream", true), option.WithMiddleware(watch.attempt))
	if res != nil {
		defer res.Body.Close()
	}
	var reply llm.Reply
	switch {
	case res != nil && res.StatusCode >= http.StatusMultipleChoices:
		err = readRefusal(res)
	case err == nil:
		reply, err = readReply(res, m.entry.Provider.Alias, stream)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
		if !errors.Is(err, errSilent) && !errors.Is(err, errEndless) {
			err = ctx.Err()
		}
	}
	return reply, err
}

// silenceWatch runs a timer whenever the provider is being waited for, and not between retries.
type silenceWatch struct {
	limit time.Duration
	timer *time.Timer
}

func (w *silenceWatch) attempt(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	w.timer.Reset(w.limit)
	defer w.timer.Stop()
	res, err := next(req)
	if err == nil {
		res.Body = &watchedBody{ReadCloser: res.Body, watch: w}
	}
	return res, err
}

type watchedBody struct {
	io.ReadCloser
	watch *silenceWatch
	size  int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.size > maxReplyBytes {
		return 0, errEndless
	}
	b.watch.timer.Reset(b.watch.limit)
	defer b.watch.timer.Stop()
	n, err := b.ReadCloser.Read(p)
	b.size += n
	return n, err
}
