package syntax

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed commands.txt
var grammar string

// aliases are the official server's, and Bukkit's for reload.
var aliases = map[string]string{"tp": "teleport", "tell": "msg", "w": "msg", "tm": "teammsg", "xp": "experience", "rl": "reload"}

// Name returns the command that a first word stands for, whatever its slashes, letter case, namespace or
// alias. A plugin's namespace counts as the game's: its command of that name does the same job.
func Name(word string) string {
	name := strings.ToLower(strings.TrimLeft(word, "/"))
	name = name[strings.LastIndex(name, ":")+1:]
	if meant, found := aliases[name]; found {
		return meant
	}
	return name
}

// Next lists what may follow a path, with arguments in angle brackets. Where any word may, it gives that
// word's name in braces. It is nil if the path leads nowhere.
func Next(path []string) []string {
	at := root()
	for _, segment := range path {
		i := slices.IndexFunc(at.children, func(child *node) bool { return child.kind == anyLiteral || strings.EqualFold(child.name, segment) })
		if i < 0 {
			return nil
		}
		at = at.children[i]
	}
	var names []string
	for _, child := range at.children {
		names = append(names, child.name)
	}
	return names
}

type node struct {
	// name is the node's segment in a path.
	name     string
	kind     kind
	children []*node
	// complete is set where a command may end, and redirect where it goes on with another node's children.
	complete bool
	redirect *node
}

func (n *node) child(token string) *node {
	wanted := &node{name: token, kind: literal}
	if token[0] == '{' {
		wanted.kind = anyLiteral
	} else if len(token) > 2 && token[0] == '<' {
		name, of, _ := strings.Cut(strings.Trim(token, "<>"), ":")
		wanted.name, wanted.kind = "<"+name+">", kind(of)
	}
	for _, child := range n.children {
		if child.name == wanted.name && child.kind == wanted.kind {
			return child
		}
	}
	n.children = append(n.children, wanted)
	return wanted
}

var root = sync.OnceValue(func() *node {
	token := regexp.MustCompile(`[][()|]|[^][()|\s]+`)
	b := builder{root: &node{}, macros: map[string][]string{}}
	for line := range strings.Lines(strings.ReplaceAll(grammar, "\n ", " ")) {
		switch b.tokens = token.FindAllString(line, -1); {
		case len(b.tokens) == 0 || line[0] == '#':
		case line[0] == '$':
			b.macros[b.tokens[0]] = b.tokens[2:]
		default:
			for _, end := range b.choice([]*node{b.root}) {
				end.complete = true
			}
		}
	}
	return b.root
})

// builder grows the tree by the lines of the grammar.
type builder struct {
	root   *node
	macros map[string][]string
	tokens []string
}

func (b *builder) take() string {
	if len(b.tokens) == 0 {
		return ""
	}
	token := b.tokens[0]
	b.tokens = b.tokens[1:]
	return token
}

// choice reads up to a closing bracket, hangs each alternative below each start, and returns their ends.
func (b *builder) choice(starts []*node) (ends []*node) {
	for at := starts; ; {
		switch token := b.take(); {
		case token == "" || token == ")" || token == "]":
			return append(ends, at...)
		case token == "|":
			ends, at = append(ends, at...), starts
		case token == "(":
			at = b.choice(at)
		case token == "[":
			at = append(b.choice(at), at...)
		case token[0] == '$':
			b.tokens = slices.Concat(b.macros[token], b.tokens)
		case token == "->":
			target := b.root
			if name := b.take(); name != "root" {
				target = b.root.child(name)
			}
			for _, n := range at {
				n.redirect = target
			}
			at = nil
		default:
			next := make([]*node, len(at))
			for i, n := range at {
				next[i] = n.child(token)
			}
			at = next
		}
	}
}
