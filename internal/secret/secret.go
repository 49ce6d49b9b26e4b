// Package secret holds keys and passwords so that they cannot be printed by accident, and fetches
// them from where a configuration file says they are.
package secret

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Mask stands wherever a secret would have been shown.
const Mask = "[secret]"

// Value is a secret. Formatted, logged or marshalled, it shows as [Mask]. The zero Value is empty.
type Value struct {
	// fmt ignores the methods of an unexported field, but prints only the address of a pointer.
	text *string
}

// New wraps a secret.
func New(text string) Value { return Value{&text} }

// Reveal returns the secret itself, for the one place that it was configured for.
func (v Value) Reveal() string {
	if v.text == nil {
		return ""
	}
	return *v.text
}

func (Value) String() string { return Mask }

// Format covers the verbs that String does not, such as %#v.
func (Value) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, Mask) }

// MarshalText covers JSON and slog.
func (Value) MarshalText() ([]byte, error) { return []byte(Mask), nil }

// UnmarshalText takes a secret straight from a request's JSON.
func (v *Value) UnmarshalText(text []byte) error {
	*v = New(string(text))
	return nil
}

// Secrets shorter than this are masked only as whole words, or the placeholder key "x" of a local
// server would shred every message.
const shortSecret = 8

// Scrub masks the secrets in text from elsewhere, such as a provider's error, which may repeat a key
// as it is or as part of a URL.
func Scrub(text string, secrets ...Value) string {
	var forms []string
	for _, s := range secrets {
		if plain := strings.ToValidUTF8(s.Reveal(), ""); plain != "" {
			forms = append(forms, plain, url.QueryEscape(plain))
		}
	}
	// Most texts hold none, and so need no pattern compiled.
	if !slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) }) {
		return text
	}
	// The longest goes first, in case one secret starts with another.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	word := regexp.MustCompile(`^\w+$`)
	for i, form := range forms {
		if forms[i] = regexp.QuoteMeta(form); len(form) < shortSecret && word.MatchString(form) {
			forms[i] = `\b` + forms[i] + `\b`
		}
	}
	return regexp.MustCompile(strings.Join(forms, "|")).ReplaceAllLiteralString(text, Mask)
}
