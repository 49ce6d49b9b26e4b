package audit

import (
	"encoding/json"
	"regexp"
	"sync"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/secret"
)

const (
	// maxTextBytes keeps the longest command that RCON takes.
	maxTextBytes = 2000
	// maxArgumentBytes bounds an entry, whatever the caller sent.
	maxArgumentBytes = 16 << 10
)

const (
	secretWords = `password|passphrase|secret|token|api[-_]?key|authorization`
	// loginCommands are those of the login plugins that offline-mode servers use.
	loginCommands = `(?:\w+:)?(?:authme +)?(?:login|register|changepassword)`
)

var (
	secretName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(` + secretWords + `)$`) })
	// In each alternative the group stays, and what follows it is the secret.
	secretText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(://)[^/\s@]+@` +
			`|([?&](?:key|\w*(?:` + secretWords + `))=)[^&\s"]+` +
			`|((?:` + secretWords + `)"\s*:\s*")[^"]+` +
			`|((?:^|["/])` + loginCommands + ` +|(?:^|")/(?:l|reg) +).+`)
	})
)

// censor masks the secrets that it was given, and whatever looks like one.
type censor struct{ secrets []secret.Value }

func (c censor) arguments(arguments any) any {
	raw, ok := arguments.(json.RawMessage)
	if !ok {
		raw, _ = json.Marshal(arguments) // What cannot be encoded is left out.
	}
	if len(raw) == 0 {
		return nil
	}
	var value any
	if json.Unmarshal(raw, &value) != nil {
		return c.text(string(raw))
	}
	value = c.value(value)
	if encoded, _ := json.Marshal(value); len(encoded) > maxArgumentBytes {
		return excerpt.Bytes(string(encoded), maxTextBytes)
	}
	return value
}

func (c censor) value(value any) any {
	switch v := value.(type) {
	case string:
		return c.text(v)
	case []any:
		for i := range v {
			v[i] = c.value(v[i])
		}
	case map[string]any:
		for name, member := range v {
			if v[name] = secret.Mask; !secretName().MatchString(name) {
				v[name] = c.value(member)
			}
		}
	}
	return value
}

func (c censor) text(text string) string {
	return excerpt.Bytes(secretText().ReplaceAllString(secret.Scrub(text, c.secrets...), "$1$2$3$4"+secret.Mask), maxTextBytes)
}
