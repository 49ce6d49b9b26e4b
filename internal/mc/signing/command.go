package signing

import (
	"strings"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// maxNodes bounds the part of a server's tree that is read for one command, since it may have cycles.
// /msg has three.
const maxNodes = 200

// Message finds the argument of a command that must be signed, such as the text of /msg, as the server
// will for a sender of that permission level. The tree may be nil.
//
// Where it is in doubt it finds none. A missing signature costs one command, but one that the server does
// not expect breaks the chain for good.
func Message(game *data.Game, tree *proto.CommandTree, level int, line string) (argument, text string, found bool) {
	if tree == nil {
		return "", "", false
	}
	name, _, _ := strings.Cut(line, " ")
	root, c := &node{}, converter{game: game, tree: tree}
	for _, i := range tree.Nodes[tree.Root].Children {
		if tree.Nodes[i].Name == name {
			root.Children = c.convert([]int{i})
			break
		}
	}
	if c.visited > maxNodes {
		return "", "", false
	}
	steps, err := root.Parse(line, level)
	if err != nil {
		return "", "", false
	}
	last := steps[len(steps)-1] // a message takes the rest of the line
	parts, found := last.Value.([]command.MessagePart)
	for _, part := range parts {
		text += part.Text
	}
	return last.Node.Name, text, found
}

type node = command.Node[struct{}]

// converter makes nodes that can be parsed of those that a server has sent.
type converter struct {
	game    *data.Game
	tree    *proto.CommandTree
	visited int
}

func (c *converter) convert(indices []int) (nodes []*node) {
	for _, i := range indices {
		if c.visited++; c.visited > maxNodes {
			return nil
		}
		sent := c.tree.Nodes[i]
		n := &node{Name: sent.Name}
		if sent.Kind == proto.ArgumentNode {
			if n.Type = c.typeOf(sent); n.Type == nil {
				continue
			}
		}
		if sent.Executable {
			n.Runs(func(struct{}, command.Args) error { return nil })
		}
		switch {
		case sent.Redirect == nil:
			n.Children = c.convert(sent.Children)
		case *sent.Redirect != c.tree.Root: // an alias; what follows "execute run" is never signed
			n.Children = c.convert(c.tree.Nodes[*sent.Redirect].Children)
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// typeOf knows the types that come before a message in the game's own commands, and returns nil for others.
func (c *converter) typeOf(n proto.CommandNode) *command.Type {
	const word, playersOnly = 0, 2
	switch flags := n.Options.Flags; {
	case n.Parser == "message":
		return new(command.Message(c.game))
	case n.Parser == "game_profile":
		return new(command.Profiles(c.game))
	case n.Parser == "entity" && flags == playersOnly:
		return new(command.Players(c.game))
	case n.Parser == "brigadier:string" && flags == word:
		return new(command.Word())
	}
	return nil
}
