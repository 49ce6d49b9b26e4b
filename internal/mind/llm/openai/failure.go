package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/llm"
	"github.com/golem/golem/internal/secret"
)

const maxRefusalBytes = 64 << 10

// refusal is an error that the provider sent. Its status is 0 if it came inside a reply and gave none.
type refusal struct {
	status  int
	message string
	body    string
}

func (r *refusal) Error() string {
	if r.status == 0 {
		return r.message
	}
	return fmt.Sprintf("HTTP %d: %s", r.status, cmp.Or(r.message, http.StatusText(r.status)))
}

func (r *refusal) mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.body, word) })
}

func readRefusal(res *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(res.Body, maxRefusalBytes)) // Without it, the status still speaks.
	if strings.Contains(res.Header.Get("Content-Type"), "html") {
		body = nil
	}
	return parseRefusal(res.StatusCode, body)
}

func parseRefusal(status int, body []byte) error {
	var shaped struct {
		Error struct {
			Message string
			Code    any
		}
	}
	_ = json.Unmarshal(body, &shaped) // A body of any other shape is shown as it is.
	if code, ok := shaped.Error.Code.(float64); ok && status == 0 {
		status = int(code)
	}
	return &refusal{status: status, message: cmp.Or(shaped.Error.Message, string(body)), body: strings.ToLower(string(body))}
}

// refuses reports whether the provider turned the request down in any of these words.
func refuses(err error, words ...string) bool {
	r, ok := errors.AsType[*refusal](err)
	return ok && (r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity) && r.mentions(words...)
}

// explain words an error as one line without secrets. It wraps nothing, since the cause may hold them.
func (m *Model) explain(err error) error {
	code, hint := m.classify(err)
	text := secret.Scrub(err.Error(), m.secrets...)
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if code == fault.Cancelled {
		return fault.New(code, "model %s: %w", m.entry.Key, context.Canceled)
	}
	return fault.New(code, "model %s: %.400s", m.entry.Key, text).WithHint("%s", hint)
}

func (m *Model) classify(err error) (code fault.Code, hint string) {
	entry := "provider " + m.entry.Provider.Alias + " in models.json"
	r, refused := errors.AsType[*refusal](err)
	switch {
	case errors.Is(err, context.Canceled):
		return fault.Cancelled, ""
	case errors.Is(err, errSilent):
		return fault.Timeout, fmt.Sprintf("nothing came for %v; if the model is just slow, raise timeoutMs of %s", m.timeout, entry)
	case errors.Is(err, context.DeadlineExceeded):
		return fault.Timeout, "try again"
	case errors.Is(err, errEndless):
		return llm.CutShort, "try again, or use another model"
	case errors.Is(err, errCut):
		return llm.CutShort, "nothing of it was acted on; try again"
	case errors.Is(err, errNotAPI):
		return llm.Refused, "check baseUrl of " + entry + ", which usually ends in /v1"
	case !refused:
		return llm.Unreachable, "check that the server is running, and baseUrl of " + entry
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden:
		return llm.Unauthorized, "check apiKey of " + entry
	case r.status == http.StatusPaymentRequired || r.mentions("insufficient_quota"):
		return llm.OutOfCredit, "add credit at the provider, or use another model"
	case r.status == http.StatusTooManyRequests:
		return llm.RateLimited, "wait a little, then try again"
	case r.status == http.StatusRequestEntityTooLarge || r.mentions("context_length", "context length", "context size", "context window"):
		return llm.ContextFull, "start a new conversation, or give a local server a larger context"
	case r.status == 0 || r.status == http.StatusRequestTimeout || r.status >= http.StatusInternalServerError:
		return llm.Unavailable, "the fault is on the provider's side; try again later"
	case r.status == http.StatusNotFound || r.status < http.StatusBadRequest:
		return llm.Refused, "check the model's upstreamModel, and baseUrl of " + entry + ", which usually ends in /v1"
	}
	return llm.Refused, "check the model's entry in models.json, and that it can call tools"
}
