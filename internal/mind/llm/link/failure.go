package link

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/secret"
)

const maxRefusalBytes = 64 << 10

// Refusal is an error that the provider sent.
type Refusal struct {
	// status is 0 if it came inside a reply and gave none.
	status     int
	message    string
	body       string
	retryAfter time.Duration
}

func (r *Refusal) Error() string {
	if r.status == 0 {
		return r.message
	}
	return fmt.Sprintf("HTTP %d: %s", r.status, cmp.Or(r.message, http.StatusText(r.status)))
}

func (r *Refusal) mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.body, word) })
}

func (r *Refusal) passing() bool {
	code := r.code()
	return code == llm.RateLimited || code == llm.Unavailable || r.status == http.StatusConflict
}

func (r *Refusal) code() fault.Code {
	switch {
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden || r.mentions("api_key_invalid"):
		return llm.Unauthorized
	case r.status == http.StatusPaymentRequired || r.mentions("insufficient_quota", "credit balance"):
		return llm.OutOfCredit
	case r.status == http.StatusTooManyRequests || r.mentions("rate_limit_error"):
		return llm.RateLimited
	case r.status == http.StatusRequestEntityTooLarge || r.mentions("context_length", "context length", "context size", "context window",
		"context limit", "prompt is too long", "exceeds the maximum number of tokens"):
		return llm.ContextFull
	case r.status == 0 || r.status == http.StatusRequestTimeout || r.status >= http.StatusInternalServerError:
		return llm.Unavailable
	}
	return llm.Refused
}

func readRefusal(res *http.Response) *Refusal {
	body, _ := io.ReadAll(io.LimitReader(res.Body, maxRefusalBytes)) // Without it, the status still speaks.
	if isPage(res) {
		body = nil
	}
	r := ParseRefusal(res.StatusCode, body)
	r.retryAfter = cmp.Or(duration(res.Header.Get("Retry-After-Ms")+"ms"), duration(res.Header.Get("Retry-After")+"s"), r.retryAfter)
	return r
}

func duration(text string) time.Duration {
	d, _ := time.ParseDuration(text) // Without one, the usual delay applies.
	return d
}

// ParseRefusal reads an error, which all three providers write as {"error": {"message": …}}.
// The status is 0 for one that came inside a reply.
func ParseRefusal(status int, body []byte) *Refusal {
	var shaped struct {
		Error struct {
			Message string
			Code    any
			Details []struct{ RetryDelay string } // Gemini
		}
	}
	_ = json.Unmarshal(body, &shaped) // A body of any other shape is shown as it is.
	if code, ok := shaped.Error.Code.(float64); ok && status == 0 {
		status = int(code)
	}
	r := &Refusal{status: status, message: cmp.Or(shaped.Error.Message, string(body)), body: strings.ToLower(string(body))}
	for _, detail := range shaped.Error.Details {
		r.retryAfter = max(r.retryAfter, duration(detail.RetryDelay))
	}
	return r
}

// Refuses reports whether the provider found the request invalid, in any of these lower-case words.
func Refuses(err error, words ...string) bool {
	r, ok := errors.AsType[*Refusal](err)
	return ok && (r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity) && r.mentions(words...)
}

// Explain words an error as one line without secrets. It wraps nothing, since the cause may hold them.
func (l *Link) Explain(err error) error {
	if errors.Is(err, context.Canceled) {
		return fault.New(fault.Cancelled, "model %s: %w", l.entry.Key, context.Canceled)
	}
	code, hint := l.classify(err)
	if r, ok := errors.AsType[*Refusal](err); ok {
		err = r
	} else if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err
	}
	text := secret.Scrub(err.Error(), l.secrets...)
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	return fault.New(code, "model %s: %.400s", l.entry.Key, text).WithHint("%s", hint)
}

func (l *Link) classify(err error) (code fault.Code, hint string) {
	entry := "provider " + l.entry.Provider.Alias + " in models.json"
	r, refused := errors.AsType[*Refusal](err)
	_, unsent := errors.AsType[*url.Error](err)
	switch {
	case errors.Is(err, errSilent):
		return fault.Timeout, fmt.Sprintf("nothing came for %v; if the model is just slow, raise timeoutMs of %s", l.timeout, entry)
	case errors.Is(err, context.DeadlineExceeded):
		return fault.Timeout, "try again"
	case errors.Is(err, ErrEndless):
		return llm.CutShort, "try again, or use another model"
	case errors.Is(err, ErrCut):
		return llm.CutShort, "nothing of it was acted on; try again"
	case refused:
		return r.code(), r.hint(entry)
	case unsent && !errors.Is(err, ErrNotAPI):
		return llm.Unreachable, "check that the server is running, and baseUrl of " + entry
	}
	return llm.Refused, "check type and baseUrl of " + entry + ", which usually ends in /v1"
}

func (r *Refusal) hint(entry string) string {
	switch r.code() {
	case llm.Unauthorized:
		return "check apiKey of " + entry
	case llm.OutOfCredit:
		return "add credit at the provider, or use another model"
	case llm.RateLimited:
		return fmt.Sprintf("wait %v, then try again", max(r.retryAfter.Round(time.Second), maxRetryDelay))
	case llm.ContextFull:
		return "compact the conversation or start a new one, or give a local server a larger context"
	case llm.Unavailable:
		return "the fault is on the provider's side; try again later"
	}
	if r.status == http.StatusNotFound || r.status < http.StatusBadRequest {
		return "check the model's upstreamModel, and baseUrl of " + entry + ", which usually ends in /v1"
	}
	return "check the model's entry in models.json, and that it can call tools"
}
