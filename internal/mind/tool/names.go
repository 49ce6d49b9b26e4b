package tool

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/excerpt"
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// spelling finds the name that was meant, whatever its letter case and word separators.
func spelling(given string, names []string) (string, bool) {
	if slices.Contains(names, given) {
		return given, true
	}
	bare := separators.Replace(given)
	for _, name := range names {
		if strings.EqualFold(bare, separators.Replace(name)) {
			return name, true
		}
	}
	return "", false
}

// clip keeps a model's runaway text from coming back at full length.
func clip(text string) string { return excerpt.Runes(text, 64) }
