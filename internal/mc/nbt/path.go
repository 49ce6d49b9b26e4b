package nbt

import (
	"strconv"
	"strings"
)

// Path points at values inside another, in the syntax of the data command: `Pos[1]`,
// `Inventory[{Slot: 0b}].id`, `Items[].count`, `"a key".inner{flag: 1b}`.
type Path struct {
	source string
	steps  []step
}

// A step appends what it finds in v.
type step func(found []Value, v Value) []Value

// ParsePath reads a whole string as a path.
func ParsePath(s string) (Path, error) {
	p := parser{s: s}
	path := p.path()
	if p.at < len(s) {
		p.fail("unexpected text after the path")
	}
	return path, p.err
}

// ParsePathPrefix reads the path at the start of s, which ends at a space outside brackets and
// quotes, and returns its length in bytes.
func ParsePathPrefix(s string) (path Path, n int, err error) {
	p := parser{s: s}
	path = p.path()
	return path, p.at, p.err
}

// String returns the path as it was written.
func (path Path) String() string { return path.source }

// Get returns every value that the path points at.
func (path Path) Get(root Value) []Value {
	values := []Value{root}
	for _, step := range path.steps {
		var found []Value
		for _, v := range values {
			found = step(found, v)
		}
		values = found
	}
	return values
}

func (p *parser) path() Path {
	var steps []step
	for first := true; ; first = false {
		switch {
		case p.peek() == '[':
			steps = append(steps, p.subscript()...)
		case p.peek() == '{' && first:
			steps = append(steps, filter(p.value(0)))
		default:
			steps = append(steps, field(p.pathKey()))
			if p.peek() == '{' {
				steps = append(steps, filter(p.value(0)))
			}
		}
		if p.at == len(p.s) || p.peek() == ' ' {
			return Path{p.s[:p.at], steps}
		}
		if p.peek() != '[' {
			p.expect('.')
		}
	}
}

func (p *parser) pathKey() string {
	if p.atQuote() {
		return p.quoted()
	}
	key := p.rest()
	if end := strings.IndexAny(key, ` "'[].{}`); end >= 0 {
		key = key[:end]
	}
	if p.at += len(key); key == "" {
		p.fail("expected a key")
	}
	return key
}

func (p *parser) subscript() []step {
	p.expect('[')
	if p.accept(']') {
		return []step{everyElement}
	}
	defer p.expect(']')
	if p.peek() == '{' {
		return []step{everyElement, filter(p.value(0))}
	}
	i, err := strconv.Atoi(p.word("an index"))
	if err != nil {
		p.fail("expected an index")
	}
	return []step{element(i)}
}

func field(key string) step {
	return func(found []Value, v Value) []Value {
		if c, _ := v.(Compound); c.Has(key) {
			found = append(found, c[key])
		}
		return found
	}
}

func filter(pattern Value) step {
	return func(found []Value, v Value) []Value {
		if Matches(pattern, v) {
			found = append(found, v)
		}
		return found
	}
}

// element counts a negative index from the end.
func element(index int) step {
	return func(found []Value, v Value) []Value {
		list, _ := AsList(v)
		i := index
		if i < 0 {
			i += len(list)
		}
		if i >= 0 && i < len(list) {
			found = append(found, list[i])
		}
		return found
	}
}

func everyElement(found []Value, v Value) []Value {
	list, _ := AsList(v)
	return append(found, list...)
}
