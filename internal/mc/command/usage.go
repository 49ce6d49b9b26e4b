package command

import (
	"slices"
	"strings"
)

// Usage returns what "help" prints for each child of the node that the level may use, such as
// "give <targets> <item> [<count>]". A redirect to root is shown as "...".
func (n *Node[S]) Usage(root *Node[S], level int) []string {
	var lines []string
	for _, child := range n.Visible(level) {
		lines = append(lines, child.usage(root, level, n.Run != nil))
	}
	return lines
}

// usage names the node and what may come right after it.
func (n *Node[S]) usage(root *Node[S], level int, optional bool) string {
	self := n.label()
	if optional {
		self = "[" + self + "]"
	}
	var next []string
	for _, child := range n.Visible(level) {
		if !slices.Contains(next, child.label()) {
			next = append(next, child.label())
		}
	}
	switch {
	case n.Redirect == root:
		return self + " ..."
	case n.Redirect != nil:
		return self + " -> " + n.Redirect.label()
	case len(next) == 0:
		return self
	case n.Run != nil:
		return self + " [" + strings.Join(next, "|") + "]"
	case len(next) == 1:
		return self + " " + n.Visible(level)[0].usage(root, level, false)
	default:
		return self + " (" + strings.Join(next, "|") + ")"
	}
}

func (n *Node[S]) label() string {
	if n.Type != nil {
		return "<" + n.Name + ">"
	}
	return n.Name
}
