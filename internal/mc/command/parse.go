package command

import (
	"fmt"
	"slices"
	"strings"
)

// MaxLength is the longest command, in bytes. No client can send a longer one.
const MaxLength = 32767

// Parse reads a command, without its slash, for a sender of the given permission level. The
// receiver is the root of the tree. A failure is an [*Error].
func (n *Node[S]) Parse(input string, level int) (Parsed[S], error) {
	if len(input) > MaxLength {
		return nil, Fail("command.exception", fmt.Sprintf("it is longer than %d bytes", MaxLength))
	}
	best := n.descend(reader{input: input, level: level})
	unread := best.cursor < len(input)
	switch {
	case unread && len(best.failures) == 1:
		return nil, best.failures[0]
	case unread && len(best.reversed) > 0:
		return nil, &Error{Key: "command.unknown.argument", Input: input, Cursor: best.cursor}
	case len(best.reversed) == 0 || best.reversed[0].Node.Run == nil:
		return nil, &Error{Key: "command.unknown.command", Input: input, Cursor: best.cursor}
	}
	slices.Reverse(best.reversed)
	return best.reversed, nil
}

// Reach returns the last node that the start of a command leads to, or nil if there is none.
func (n *Node[S]) Reach(input string, level int) *Node[S] {
	steps := n.descend(reader{input: input[:min(len(input), MaxLength)], level: level}).reversed
	if len(steps) == 0 {
		return nil
	}
	return steps[0].Node
}

// attempt is one way to read the rest of a command.
type attempt[S any] struct {
	// reversed lists the steps taken, the last one first.
	reversed []Step[S]
	// cursor is where reading stopped, and failures say why each node there did not fit.
	cursor   int
	failures []error
}

// rank prefers attempts that read everything, and then those that met no failure.
func (a attempt[S]) rank(input string) int {
	rank := 0
	if a.cursor == len(input) {
		rank += 2
	}
	if len(a.failures) == 0 {
		rank++
	}
	return rank
}

func (n *Node[S]) descend(start reader) attempt[S] {
	best := attempt[S]{cursor: start.cursor}
	var failures []error
	for _, child := range n.candidates(start.rest()) {
		if child.Level > start.level {
			continue
		}
		r := start
		value, err := child.read(&r)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		tried := attempt[S]{cursor: r.cursor}
		switch left := len(r.rest()); {
		case child.Redirect != nil && left > 0:
			r.cursor++
			tried = child.Redirect.descend(r)
		case left > 1:
			r.cursor++
			tried = child.descend(r)
		}
		tried.reversed = append(tried.reversed, Step[S]{child, value})
		if best.reversed == nil || tried.rank(r.input) > best.rank(r.input) {
			best = tried
		}
	}
	if best.reversed == nil {
		best.failures = failures
	}
	return best
}

// candidates returns the literal that is spelt like the next word, or else all arguments.
func (n *Node[S]) candidates(rest string) []*Node[S] {
	word, _, _ := strings.Cut(rest, " ")
	var arguments []*Node[S]
	for i, child := range n.Children {
		if child.Type != nil {
			arguments = append(arguments, child)
		} else if child.Name == word {
			return n.Children[i : i+1]
		}
	}
	return arguments
}

func (n *Node[S]) read(r *reader) (any, error) {
	if n.Type == nil {
		r.cursor += len(n.Name)
		return nil, nil
	}
	value := n.Type.read(r)
	if r.more() && r.peek() != ' ' {
		r.fail("command.expected.separator")
	}
	return value, r.err
}
