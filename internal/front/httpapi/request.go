package httpapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/golem/golem/internal/fault"
)

const maxRequest = 1 << 20

// body decodes a JSON object, which PowerShell may send with a byte-order mark. No body is an empty one.
func body[T any](r *http.Request) (value T, err error) {
	text, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxRequest))
	if err != nil {
		return value, fault.New(TooLarge, "the body must arrive whole and within %d MiB: %w", maxRequest>>20, err)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &value)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return value, fault.New(fault.BadArgument, "%s must not be a JSON %s", cmp.Or(wrong.Field, "the body"), wrong.Value).WithHint("see /openapi.json")
	} else if err != nil {
		return value, fault.New(fault.BadArgument, "the body is not JSON: %w", err)
	}
	return value, nil
}

// number reads a parameter of the query, from 1 to most.
func number(r *http.Request, name string, usual, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(r.URL.Query().Get(name), strconv.Itoa(usual)))
	if err != nil || n < 1 || n > most {
		return 0, fault.New(fault.BadArgument, "%s must be a whole number from 1 to %d", name, most)
	}
	return n, nil
}

// session is that which a request names. The empty one is the default session.
func session(r *http.Request) string { return r.URL.Query().Get("session") }
