// Package command parses and runs the game's commands, by the rules of its Brigadier library.
//
// A tree of [Node] values describes the syntax: literal words, and arguments that each have a
// [Type]. Reading an argument needs no world. What depends on one, such as a [Selector] or relative
// [Coordinates], is returned as a value for the handler to resolve. Failures are [Error] values that
// carry the game's own translation keys.
package command

import "slices"

// maxForks is the game's default limit on the sources that one command may run for.
const maxForks = 65536

// Node is a word or an argument of a command. S is whoever runs it, with their place in the world.
// The zero Node is a root.
type Node[S any] struct {
	Name string
	// Type is nil for a literal.
	Type *Type
	// Level is the permission level below which the node does not exist.
	Level    int
	Children []*Node[S]
	// Run is nil where a command cannot end.
	Run func(S, Args) error
	// Redirect is the node whose children follow this one, in place of its own.
	Redirect *Node[S]
	// Fork gives the sources for which the part after a redirect runs. Nil keeps the source.
	Fork func(S, Args) ([]S, error)
	// shifts marks a Fork that gives one source, and so hides no failure.
	shifts bool
}

// Literal returns a node for a fixed word.
func Literal[S any](name string, children ...*Node[S]) *Node[S] {
	return &Node[S]{Name: name, Children: children}
}

// Argument returns a node whose value is kept under the name.
func Argument[S any](name string, t Type, children ...*Node[S]) *Node[S] {
	return &Node[S]{Name: name, Type: &t, Children: children}
}

// Runs lets a command end at the node.
func (n *Node[S]) Runs(handler func(S, Args) error) *Node[S] {
	n.Run = handler
	return n
}

// Requires hides the node from senders below a permission level.
func (n *Node[S]) Requires(level int) *Node[S] {
	n.Level = level
	return n
}

// Redirects goes on with the target's children, once for each source that fork gives.
func (n *Node[S]) Redirects(target *Node[S], fork func(S, Args) ([]S, error)) *Node[S] {
	n.Redirect, n.Fork = target, fork
	return n
}

// Shifts goes on with the target's children, for one other source.
func (n *Node[S]) Shifts(target *Node[S], shift func(S, Args) S) *Node[S] {
	n.shifts = true
	return n.Redirects(target, func(source S, args Args) ([]S, error) { return []S{shift(source, args)}, nil })
}

// Visible returns the children that a sender of the given level may use.
func (n *Node[S]) Visible(level int) []*Node[S] {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node[S]) bool { return child.Level > level })
}

// Args holds the values of a command's arguments by name.
type Args map[string]any

// Get returns an argument's value, or the zero value if the command left it out.
func Get[T any](args Args, name string) T {
	var zero T
	return GetOr(args, name, zero)
}

// GetOr returns an argument's value, or the fallback if the command left it out.
func GetOr[T any](args Args, name string, fallback T) T {
	if value, ok := args[name]; ok {
		return value.(T)
	}
	return fallback
}

// Step is a node that a command passed, with the value read there if it is an argument.
type Step[S any] struct {
	Node  *Node[S]
	Value any
}

// Parsed is a whole command, as its path through the tree.
type Parsed[S any] []Step[S]

// Run executes the command. Once it has forked, failures are dropped, as in the game: "execute as"
// says nothing about the entities for which it failed.
func (p Parsed[S]) Run(source S) error {
	sources, args, forked := []S{source}, Args{}, false
	for _, step := range p[:len(p)-1] {
		if step.Node.Type != nil {
			args[step.Node.Name] = step.Value
		}
		if step.Node.Fork != nil {
			var next []S
			for _, source := range sources {
				more, err := step.Node.Fork(source, args)
				if err != nil && !forked {
					return err
				}
				if next = append(next, more...); len(next) > maxForks {
					return Fail("command.forkLimit", maxForks)
				}
			}
			sources, forked = next, forked || !step.Node.shifts
		}
		if step.Node.Redirect != nil {
			args = Args{}
		}
	}
	last := p[len(p)-1]
	if last.Node.Type != nil {
		args[last.Node.Name] = last.Value
	}
	for _, source := range sources {
		if err := last.Node.Run(source, args); err != nil && !forked {
			return err
		}
	}
	return nil
}
