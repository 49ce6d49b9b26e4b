package syntax

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// kind says how far a node's text reaches. Whether the text is valid is the server's to say.
type kind string

const (
	literal    kind = "literal"
	anyLiteral kind = "any"
	word       kind = ""
	data       kind = "data"
	holder     kind = "holder"
	number     kind = "n"
	pair       kind = "2"
	triple     kind = "3"
	rest       kind = "rest"
)

// numeric takes in relative coordinates, and times with their unit.
var numeric = regexp.MustCompile(`^(?:[~^]|[~^]?-?[0-9.]+[dst]?)$`)

// isGap is wider than the game's one space, since plugins' servers tidy a command before they run it.
func isGap(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }

func cutWord(s string) (first, after string) {
	if i := strings.IndexFunc(s, isGap); i >= 0 {
		return s[:i], strings.TrimLeftFunc(s[i:], isGap)
	}
	return s, ""
}

// cutEnclosed is cutWord, save that a gap within brackets or quotes does not count.
func cutEnclosed(s string) (first, after string, closed bool) {
	var quote rune
	depth, escaped := 0, false
	for i, r := range s {
		switch {
		case escaped:
			escaped = false
		case quote != 0:
			if escaped = r == '\\'; r == quote {
				quote = 0
			}
		case r == '"' || r == '\'':
			quote = r
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case depth <= 0 && isGap(r):
			return s[:i], strings.TrimLeftFunc(s[i:], isGap), depth == 0
		}
	}
	return s, "", depth == 0 && quote == 0
}

// cut takes the node's text from the start of s, which is not empty.
func (n *node) cut(s string) (text, after string, fits bool) {
	text, after = cutWord(s)
	switch n.kind {
	case rest:
		return s, "", true
	case literal:
		return text, after, strings.EqualFold(text, n.name)
	case anyLiteral:
		return text, after, true
	case holder: // Its name may be anything up to the next space, brackets and quotes included.
		if s[0] != '@' {
			return text, after, true
		}
	case number, pair, triple:
		for range slices.Index([]kind{number, pair, triple}, n.kind) {
			if !numeric.MatchString(text) {
				break
			}
			text, after = cutWord(after)
		}
		return s[:len(s)-len(after)], after, numeric.MatchString(text)
	}
	return cutEnclosed(s)
}

type step struct {
	*node
	text string
}

// reading is one way through the tree, up to the end of the command or to a redirect.
type reading struct {
	steps []step
	// after is what the redirect's children are to read.
	after string
}

func (r reading) path() []string {
	path := make([]string, len(r.steps))
	for i, s := range r.steps {
		if path[i] = s.name; s.kind == anyLiteral {
			path[i] = strings.TrimPrefix(strings.ToLower(s.text), "minecraft:")
		}
	}
	return path
}

func (r reading) argument(name string) string {
	if i := slices.IndexFunc(r.steps, func(s step) bool { return s.name == name }); i >= 0 {
		return r.steps[i].text
	}
	return ""
}

// readings returns every way to go on from the last of the steps. There are several where versions differ.
func readings(steps []step, s string) (all []reading) {
	at := steps[len(steps)-1]
	if s == "" && at.complete || s != "" && at.redirect != nil {
		return []reading{{steps: steps, after: s}}
	}
	for _, child := range at.children {
		if s == "" {
			break
		}
		if text, after, fits := child.cut(s); fits {
			all = append(all, readings(append(slices.Clip(steps), step{child, text}), after)...)
		}
	}
	return all
}
