package secret

import (
	"context"
	"os"
	"strings"
	"unicode"

	"github.com/golem/golem/internal/configfile"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/home"
)

// Unavailable is the code of a secret that could not be fetched.
const Unavailable fault.Code = "secret_unavailable"

const maxBytes = 16 << 10

// Source says where a secret is: env:NAME, file:PATH, keyring:NAME, gcp-secret:RESOURCE, or else
// the secret itself. It prints as it was written, except that a literal prints as [Mask].
type Source struct {
	scheme  string // empty for a literal
	name    string
	dir     string
	literal Value
}

// Parse reads a source from a file in the folder dir, which relative paths start from.
func Parse(text, dir string) Source {
	scheme, name, found := strings.Cut(strings.TrimSpace(text), ":")
	switch scheme = strings.ToLower(scheme); scheme {
	case "env", "file", "keyring", "gcp-secret":
		if found {
			return Source{scheme: scheme, name: strings.TrimSpace(name), dir: dir}
		}
	}
	return Source{literal: New(text)}
}

func (s Source) String() string {
	if s.scheme == "" {
		return Mask
	}
	return s.scheme + ":" + s.name
}

// Literal returns the secret if it was written out, and reports whether it was.
func (s Source) Literal() (Value, bool) { return s.literal, s.scheme == "" }

// MarshalText covers JSON and slog.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// Resolve fetches the secret, without the spaces and line break around it. Only a literal may be empty.
func (s Source) Resolve(ctx context.Context) (Value, error) { return s.resolve(ctx, googleManager) }

func (s Source) resolve(ctx context.Context, gcp manager) (Value, error) {
	if err := ctx.Err(); err != nil {
		return Value{}, err
	}
	text, err := s.fetch(ctx, gcp)
	switch text = strings.TrimSpace(text); {
	case err != nil:
		return Value{}, err
	case text == "" && s.scheme != "":
		return Value{}, fault.New(Unavailable, "%s is not set, or is empty", s).WithHint("put the secret there before Golem starts")
	case len(text) > maxBytes || strings.ContainsFunc(text, unicode.IsControl):
		return Value{}, fault.New(Unavailable, "%s is not one line of at most %d KiB", s, maxBytes>>10).WithHint("it must hold the secret and nothing else")
	}
	return New(text), nil
}

func (s Source) fetch(ctx context.Context, gcp manager) (string, error) {
	switch s.scheme {
	case "":
		return s.literal.Reveal(), nil
	case "env":
		return os.Getenv(s.name), nil
	case "file":
		text, err := readFile(s.dir, s.name)
		if err != nil {
			return "", fault.New(Unavailable, "%s: %w", s, err).WithHint("a relative path starts at %s", s.dir)
		}
		return text, nil
	case "keyring":
		value, err := FromKeyring(ctx, s.name)
		if err != nil {
			return "", fault.New(Unavailable, "%w", err).WithHint("%s", fault.From(err).Hint)
		}
		return value.Reveal(), nil
	default:
		return gcp.access(ctx, s.name)
	}
}

func readFile(dir, name string) (string, error) {
	path, err := home.Resolve(dir, name)
	if err != nil {
		return "", err
	}
	return configfile.ReadText(path, 2*maxBytes) // which UTF-16 may take
}
