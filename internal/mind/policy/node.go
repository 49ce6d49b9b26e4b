package policy

import (
	"slices"
	"strings"
)

// Node names something that may be done, from the general to the particular, as in
// tools.command.teleport.<targets>. Letter case never matters.
type Node []string

func (n Node) String() string { return strings.Join(n, ".") }

// MarshalText writes the node as a rule would.
func (n Node) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

const (
	oneSegment  = "*"
	anySegments = "**"
)

// rule is one entry of a list.
type rule struct {
	// written is the entry as the file has it, and place is the file, the line and the field.
	written, place string
	// pattern has its aliases resolved. That of a rule without wildcards ends in **, since such a rule
	// covers what lies below it.
	pattern Node
}

func newPattern(segments Node) Node {
	if slices.Contains(segments, oneSegment) || slices.Contains(segments, anySegments) {
		return segments
	}
	return append(slices.Clip(segments), anySegments)
}

// matches reports whether the rule applies to a node. Given another rule's pattern, it reports whether
// it applies to all that the other does.
func (r rule) matches(node Node) bool { return r.positions(node)[len(r.pattern)] }

// reachesBelow reports whether the rule applies to a node or to anything below it.
func (r rule) reachesBelow(node Node) bool { return slices.Contains(r.positions(node), true) }

// positions marks each length of the pattern's start that can match the whole node.
func (r rule) positions(node Node) []bool {
	at := make([]bool, len(r.pattern)+1)
	skipWildcards := func() {
		for i, want := range r.pattern {
			at[i+1] = at[i+1] || at[i] && want == anySegments
		}
	}
	at[0] = true
	skipWildcards()
	for _, segment := range node {
		at[len(r.pattern)] = false
		for i, want := range slices.Backward(r.pattern) {
			if at[i] && want != anySegments {
				fits := want == oneSegment && segment != anySegments || strings.EqualFold(want, segment)
				at[i], at[i+1] = false, at[i+1] || fits
			}
		}
		skipWildcards()
	}
	return at
}
