package data

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

// Property is one way in which the states of a block differ, such as its facing.
type Property struct {
	Name   string
	Values []string
}

// Has reports whether s is a state of this block.
func (b *Block) Has(s State) bool { return b.First <= s && s <= b.Last }

// property finds a property, and the distance between states that are one value of it apart: states
// count through the properties like digits, the last one fastest.
func (b *Block) property(name string) (values []string, stride int) {
	stride = 1
	for _, p := range slices.Backward(b.Properties) {
		if p.Name == name {
			return p.Values, stride
		}
		stride *= len(p.Values)
	}
	return nil, 0
}

// Get returns a property's value in one of the block's states, or "" if there is no such property.
func (b *Block) Get(s State, property string) string {
	values, stride := b.property(property)
	if values == nil || !b.Has(s) {
		return ""
	}
	return values[int(s-b.First)/stride%len(values)]
}

// With returns one of the block's states with a property changed, or s and false if the block has no
// such property or value.
func (b *Block) With(s State, property, value string) (State, bool) {
	values, stride := b.property(property)
	to := slices.Index(values, value)
	if to < 0 || !b.Has(s) {
		return s, false
	}
	from := int(s-b.First) / stride % len(values)
	return State(int(s) + (to-from)*stride), true
}

// Get returns a property's value, or "" if the state's block has no such property.
func (b *Blocks) Get(s State, property string) string { return b.Of(s).Get(s, property) }

// With returns the state with a property changed, or unchanged if it has no such property or value.
func (b *Blocks) With(s State, property, value string) State {
	s, _ = b.Of(s).With(s, property, value)
	return s
}

// Format writes a state as commands do: "oak_log[axis=y]".
func (b *Blocks) Format(s State) string {
	block := b.Of(s)
	if len(block.Properties) == 0 {
		return block.Name
	}
	pairs := make([]string, len(block.Properties))
	for i, p := range block.Properties {
		pairs[i] = p.Name + "=" + block.Get(s, p.Name)
	}
	return block.Name + "[" + strings.Join(pairs, ",") + "]"
}

// Parse reads a state as people type it, such as "Oak Stairs[facing=north]". Properties that are left
// out keep their defaults.
func (b *Blocks) Parse(typed string) (State, error) {
	name, list, bracketed := strings.Cut(strings.TrimSpace(typed), "[")
	block, err := b.Find(name)
	if err != nil {
		return AirState, err
	}
	list, closed := strings.CutSuffix(list, "]")
	if bracketed && !closed {
		return AirState, fault.New(fault.BadArgument, "%.80q does not end with ]", typed).
			WithHint("write a state as oak_stairs[facing=north,half=top]")
	}
	s := block.Default
	for pair := range strings.SplitSeq(list, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		property, value, _ := strings.Cut(pair, "=")
		property, value = Normalize(property), Normalize(value)
		var ok bool
		if s, ok = block.With(s, property, value); !ok {
			return AirState, block.refuse(property, value)
		}
	}
	return s, nil
}

// MustParse is Parse for a state that is known to exist.
func (b *Blocks) MustParse(state string) State {
	s, err := b.Parse(state)
	if err != nil {
		panic(err)
	}
	return s
}

func (b *Block) refuse(property, value string) error {
	if values, _ := b.property(property); values != nil {
		return fault.New(fault.BadArgument, "the %s of %s cannot be %.40q", property, b.Name, value).
			WithHint("use one of %s", strings.Join(values, ", "))
	}
	var names []string
	for _, p := range b.Properties {
		names = append(names, p.Name)
	}
	hint := "it has " + strings.Join(names, ", ")
	if names == nil {
		hint = "it has none, so leave out the brackets"
	}
	return fault.New(fault.BadArgument, "%s has no property %.40q", b.Name, property).
		WithHint("%s", nearest.Hint(property, names, hint))
}

// Resolve returns the closest state to one that any version saved: it follows renames, and skips the
// properties and values that this version lacks. It reports false if there is no such block.
func (b *Blocks) Resolve(name string, properties map[string]string) (State, bool) {
	// A cauldron with water in it became a block of its own.
	if level := properties["level"]; bare(name) == "cauldron" && level != "" && level != "0" {
		name = "water_cauldron"
	}
	block := b.Named(name)
	if block == nil {
		return AirState, false
	}
	s := block.Default
	for property, value := range properties {
		s, _ = block.With(s, property, value)
	}
	return s, true
}
