package proto

import (
	"cmp"
	"math"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// CommandTree is the commands that the player may use. Every index in it is within Nodes.
type CommandTree struct {
	Nodes []CommandNode
	Root  int
}

// NodeKind is what a CommandNode matches.
type NodeKind uint8

// The kinds of node.
const (
	RootNode NodeKind = iota
	LiteralNode
	ArgumentNode
)

// CommandNode is a word or an argument of a command.
type CommandNode struct {
	Kind       NodeKind
	Name       string
	Executable bool
	Restricted bool
	Children   []int
	// Redirect is the node whose children follow this one, or nil.
	Redirect *int
	// Parser is an argument's type, such as "brigadier:integer" or "entity".
	Parser  string
	Options ParserOptions
	// Suggestions names their source, such as "ask_server", or is "".
	Suggestions string
}

// ParserOptions narrow an argument. Each parser uses its own, and most have none.
type ParserOptions struct {
	// Min and Max bound a number. A "time" has only a Min.
	Min, Max *float64
	// Flags are 0 for a word, 1 for a quotable phrase and 2 for all the rest in a
	// "brigadier:string"; 1 for one only plus 2 for players only in an "entity"; and 1 for several
	// in a "score_holder".
	Flags uint8
	// Registry is that of a "resource" or the like.
	Registry string
}

func (p *CommandTree) fields(c *wire.Codec, _ *scope) {
	index := func(c *wire.Codec, i *int) { wire.Between(c, i, 0, len(p.Nodes)-1) }
	wire.List(c, &p.Nodes, func(c *wire.Codec, n *CommandNode) { n.fields(c, index) })
	index(c, &p.Root)
}

func (n *CommandNode) fields(c *wire.Codec, index func(*wire.Codec, *int)) {
	literal, argument := n.Kind == LiteralNode, n.Kind == ArgumentNode
	redirects, suggests := n.Redirect != nil, n.Suggestions != ""
	restricted := n.Restricted && c.Since(wire.V1_21_6)
	wire.Flags(c, &literal, &argument, &n.Executable, &redirects, &suggests, &restricted)
	wire.Set(c, &n.Kind, pick(argument, ArgumentNode, pick(literal, LiteralNode, RootNode)))
	wire.Set(c, &n.Restricted, restricted)
	if wire.List(c, &n.Children, index); redirects {
		wire.Set(c, &n.Redirect, new(int))
		index(c, n.Redirect)
	}
	if n.Kind != RootNode {
		wire.String(c, &n.Name)
	}
	if n.Kind != ArgumentNode {
		return
	}
	if c.Since(wire.V1_19) {
		wire.Registered(c, "command_argument_type", &n.Parser)
	} else {
		wire.Name(c, &n.Parser)
	}
	if n.Options.fields(c, n.Parser); suggests {
		wire.Name(c, &n.Suggestions)
	}
}

func (o *ParserOptions) fields(c *wire.Codec, parser string) {
	switch parser {
	case "brigadier:float":
		o.bounds(c, wire.Float[float64])
	case "brigadier:double":
		o.bounds(c, wire.Double)
	case "brigadier:integer":
		o.bounds(c, whole(wire.Int[int64]))
	case "brigadier:long":
		o.bounds(c, whole(wire.Long[int64]))
	case "brigadier:string", "entity", "score_holder":
		wire.UByte(c, &o.Flags)
	case "resource", "resource_key", "resource_or_tag", "resource_or_tag_key", "resource_selector":
		wire.Name(c, &o.Registry)
	case "time":
		if c.Since(wire.V1_19_4) {
			least := cmp.Or(o.Min, new(float64))
			whole(wire.Int[int64])(c, least)
			wire.Set(c, &o.Min, least)
		}
	}
}

func (o *ParserOptions) bounds(c *wire.Codec, number func(*wire.Codec, *float64)) {
	hasMin, hasMax := o.Min != nil, o.Max != nil
	if wire.Flags(c, &hasMin, &hasMax); hasMin {
		wire.Set(c, &o.Min, new(float64))
		number(c, o.Min)
	}
	if hasMax {
		wire.Set(c, &o.Max, new(float64))
		number(c, o.Max)
	}
}

func whole(integer func(*wire.Codec, *int64)) func(*wire.Codec, *float64) {
	return func(c *wire.Codec, value *float64) {
		n := pick(*value >= math.MaxInt64, math.MaxInt64, int64(*value))
		integer(c, &n)
		wire.Set(c, value, float64(n))
	}
}

// SuggestionRequest asks how a command, given with its slash, might go on.
type SuggestionRequest struct {
	ID   int32
	Text string
}

func (p *SuggestionRequest) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.ID)
	wire.String(c, &p.Text)
}

// Suggestions answers a SuggestionRequest with what could replace a part of its text.
type Suggestions struct {
	ID            int32
	Start, Length int
	Matches       []Suggestion
}

// Suggestion is one way to go on.
type Suggestion struct {
	Text    string
	Tooltip *text.Component
}

func (p *Suggestions) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.ID)
	wire.VarInt(c, &p.Start)
	wire.VarInt(c, &p.Length)
	wire.List(c, &p.Matches, func(c *wire.Codec, s *Suggestion) {
		wire.String(c, &s.Text)
		wire.OptionalText(c, &s.Tooltip)
	})
}
