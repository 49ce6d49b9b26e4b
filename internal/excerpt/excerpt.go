// Package excerpt shortens text of any length for a message, a log or a model.
package excerpt

import "strings"

// mark ends a text that has been cut.
const mark = "…"

// Bytes cuts text between two characters, so that with its mark it takes at most limit bytes.
func Bytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:max(limit-len(mark), 0)], "") + mark
}

// Runes keeps the first limit characters of text, and marks it if there were more.
func Runes(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + mark
		}
	}
	return text
}

// Line puts text on one line, with single spaces between its words.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }
