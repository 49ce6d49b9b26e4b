// Package link is the HTTP connection under every provider's SDK, so that all of them have the same
// keys, timeouts, retries and failures. An SDK is never given the key: it is added here, to requests
// for the configured address alone.
package link

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/golem/golem/internal/models"
	"github.com/golem/golem/internal/secret"
)

const (
	// maxRetries covers failures before a reply begins: no connection, 408, 409, 429 and 5xx.
	maxRetries      = 2
	firstRetryDelay = 500 * time.Millisecond
	// maxRetryDelay is the longest Retry-After that is waited out rather than reported.
	maxRetryDelay = 20 * time.Second
	// maxReplyTime and maxReplyBytes end a reply that would stream for ever.
	maxReplyTime  = 30 * time.Minute
	maxReplyBytes = 64 << 20
)

// MaxCalls bounds the tool calls of one reply.
const MaxCalls = 128

// What can be wrong with a reply, besides a [Refusal].
var (
	ErrCut     = errors.New("the reply broke off")
	ErrEndless = errors.New("the reply does not end")
	ErrNotAPI  = errors.New("the answer is not in the provider's format")
	errSilent  = errors.New("the provider went silent")
)

// Link is the way to one model. It is safe for concurrent use.
type Link struct {
	entry   *models.Model
	timeout time.Duration
	// headers replace the SDK's own. An empty value removes one.
	headers map[string]secret.Value
	secrets []secret.Value
}

// Open fetches the provider's secrets. The key is sent in the named header, after the prefix. The timeout
// bounds each silence, before the reply and within it, so a slow model that keeps writing is not cut off.
func Open(ctx context.Context, entry *models.Model, timeout time.Duration, keyHeader, keyPrefix string) (*Link, error) {
	key, err := entry.Provider.APIKey.Resolve(ctx)
	if err != nil {
		return nil, fmt.Errorf("apiKey: %w", err)
	}
	l := &Link{entry: entry, timeout: timeout, headers: map[string]secret.Value{keyHeader: key}, secrets: []secret.Value{key}}
	if key.Reveal() != "" {
		l.headers[keyHeader] = secret.New(keyPrefix + key.Reveal())
	}
	for name, source := range entry.Provider.Headers {
		value, err := source.Resolve(ctx)
		if err != nil {
			return nil, fmt.Errorf("header %s: %w", name, err)
		}
		l.headers[name] = value
		l.secrets = append(l.secrets, value, secret.New(strings.TrimPrefix(value.Reveal(), "Bearer ")))
	}
	return l, nil
}

// Client is for the SDK, whose own retries must be off. It works only within [Link.Exchange].
func (l *Link) Client() *http.Client { return &http.Client{Transport: l} }

type abortKey struct{}

// Exchange runs one request and its reply. If the connection was at fault, that is the error, whatever
// the SDK made of it.
func (l *Link) Exchange(outer context.Context, run func(context.Context) error) error {
	ctx, stop := context.WithTimeoutCause(outer, maxReplyTime, ErrEndless)
	defer stop()
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	switch err := run(context.WithValue(ctx, abortKey{}, abort)); {
	case err == nil || ctx.Err() == nil:
		return err
	case outer.Err() != nil:
		return outer.Err()
	}
	return context.Cause(ctx)
}

// RoundTrip returns only a reply that has begun. Any other answer is a [Refusal], a redirect too, since
// following it would take the key elsewhere.
func (l *Link) RoundTrip(req *http.Request) (*http.Response, error) {
	defer req.Body.Close()
	ctx := req.Context()
	for retries := 0; ; retries++ {
		res, err := l.attempt(req)
		if err == nil {
			return res, nil
		}
		delay := firstRetryDelay << retries
		delay -= rand.N(delay / 4)
		r, refused := errors.AsType[*Refusal](err)
		if refused && r.retryAfter > 0 {
			delay = r.retryAfter
		}
		if retries == maxRetries || delay > maxRetryDelay || refused && !r.passing() || errors.Is(err, ErrNotAPI) {
			return nil, err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return nil, err
		}
	}
}

func (l *Link) attempt(original *http.Request) (_ *http.Response, err error) {
	req := original.Clone(original.Context())
	if req.Body, err = original.GetBody(); err != nil {
		return nil, err
	}
	for name, value := range l.headers {
		if req.Header.Del(name); value.Reveal() != "" {
			req.Header.Set(name, value.Reveal())
		}
	}
	abort := req.Context().Value(abortKey{}).(context.CancelCauseFunc)
	silence := time.AfterFunc(l.timeout, func() { abort(errSilent) })
	defer silence.Stop()
	res, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	switch {
	case res.StatusCode >= http.StatusMultipleChoices:
		defer res.Body.Close()
		return nil, readRefusal(res)
	case isPage(res):
		res.Body.Close()
		return nil, ErrNotAPI
	}
	res.Body = &watchedBody{ReadCloser: res.Body, limit: l.timeout, silence: silence, abort: abort}
	return res, nil
}

func isPage(res *http.Response) bool { return strings.Contains(res.Header.Get("Content-Type"), "html") }

// watchedBody runs the timer only while the provider is being waited for. It reports a failure to the
// exchange and a plain end to the SDK, since Google's would print the failure to the terminal.
type watchedBody struct {
	io.ReadCloser
	limit   time.Duration
	silence *time.Timer
	abort   context.CancelCauseFunc
	size    int
}

func (b *watchedBody) Read(p []byte) (int, error) {
	if b.size > maxReplyBytes {
		b.abort(ErrEndless)
		return 0, io.EOF
	}
	b.silence.Reset(b.limit)
	defer b.silence.Stop()
	n, err := b.ReadCloser.Read(p)
	if b.size += n; err != nil && !errors.Is(err, io.EOF) {
		b.abort(fmt.Errorf("%w: %w", ErrCut, err))
		err = io.EOF
	}
	return n, err
}
