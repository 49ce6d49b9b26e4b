package console

import (
	"math"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// The permission levels above everyone's 0.
const (
	gameMaster = 2
	admin      = 3
	owner      = 4
)

func word(name string, children ...*node) *node { return command.Literal(name, children...) }

func argument(name string, kind command.Type, children ...*node) *node {
	return command.Argument(name, kind, children...)
}

// commands builds the tree. Its names and types are the official ones, since clients show them and
// permission rules are written in them.
func (c *Console) commands() *node {
	root := &node{}
	root.Children = slices.Concat(
		c.chatCommands(), c.teleportCommands(), c.itemCommands(), c.worldCommands(), c.blockCommands(),
		c.entityCommands(root), c.dataCommands(), c.moderationCommands(),
		[]*node{word("help", argument("command", command.Rest()).Runs(help)).Runs(help)},
	)
	slices.SortFunc(root.Children, func(a, b *node) int { return strings.Compare(a.Name, b.Name) })
	return root
}

func help(s source, args arguments) error {
	from, prefix := s.root, "/"
	if begun, given := args["command"].(string); given {
		if from, prefix = s.root.Reach(begun, s.sender.level), "/"+begun+" "; from == nil {
			return command.Fail("commands.help.failed")
		}
	}
	for _, usage := range from.Usage(s.root, s.sender.level) {
		s.sender.hear(text.Literal(prefix + usage))
	}
	return nil
}

// treePacket lists the nodes that a level may use, the root first.
func treePacket(root *node, level int) *proto.CommandTree {
	order, indexes := []*node{root}, map[*node]int{root: 0}
	indexOf := func(n *node) int {
		if _, listed := indexes[n]; !listed {
			indexes[n], order = len(order), append(order, n)
		}
		return indexes[n]
	}
	packet := &proto.CommandTree{}
	for len(packet.Nodes) < len(order) {
		n := order[len(packet.Nodes)]
		sent := proto.CommandNode{Kind: proto.LiteralNode, Name: n.Name, Executable: n.Run != nil, Restricted: n.Level > 0}
		if n == root {
			sent.Kind = proto.RootNode
		} else if n.Type != nil {
			sent.Kind, sent.Parser, sent.Options, sent.Suggestions = proto.ArgumentNode, n.Type.Parser, parserOptions(n.Type), n.Type.Suggestions
		}
		for _, child := range n.Visible(level) {
			sent.Children = append(sent.Children, indexOf(child))
		}
		if n.Redirect != nil {
			sent.Redirect = new(indexOf(n.Redirect))
		}
		packet.Nodes = append(packet.Nodes, sent)
	}
	return packet
}

func parserOptions(kind *command.Type) proto.ParserOptions {
	const single, playersOnly, allTheRest = 1, 2, 2
	options := proto.ParserOptions{Registry: kind.Registry}
	switch kind.Parser {
	case "brigadier:string":
		options.Flags = allTheRest
	case "brigadier:integer", "time":
		options.Min = new(float64(kind.Min))
		if kind.Parser != "time" && kind.Max < math.MaxInt32 {
			options.Max = new(float64(kind.Max))
		}
	}
	if kind.Single {
		options.Flags |= single
	}
	if kind.PlayersOnly {
		options.Flags |= playersOnly
	}
	return options
}
