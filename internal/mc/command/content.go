package command

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
)

// Compound reads an [nbt.Compound].
func Compound() Type { return newType("nbt_compound_tag", (*reader).compound) }

func (r *reader) compound() nbt.Compound {
	if r.peek() != '{' {
		r.expect('{')
	}
	compound, _ := r.value().(nbt.Compound)
	return compound
}

func (r *reader) value() nbt.Value {
	v, n, err := nbt.ParsePrefix(r.rest())
	if err != nil {
		at := r.cursor
		if syntax, ok := errors.AsType[*nbt.SyntaxError](err); ok {
			at += syntax.Offset
		}
		r.failAt(at, "argument.nbt.expected.value")
		return nil
	}
	r.cursor += n
	return v
}

// Path reads an [nbt.Path].
func Path() Type {
	return newType("nbt_path", func(r *reader) nbt.Path {
		path, n, err := nbt.ParsePathPrefix(r.rest())
		if err != nil {
			r.fail("arguments.nbtpath.node.invalid")
			return path
		}
		r.cursor += n
		return path
	})
}

// Text reads a [text.Component], which is written as JSON up to 1.21.4 and as SNBT since.
func Text(game *data.Game) Type {
	return newType("component", func(r *reader) (c text.Component) {
		if game.Features.SavedTextIsNBT {
			return text.FromNBT(r.value())
		}
		decoder := json.NewDecoder(strings.NewReader(r.rest()))
		if err := decoder.Decode(&c); err != nil {
			r.fail("argument.component.invalid", err.Error())
			return c
		}
		r.cursor += int(decoder.InputOffset())
		return c
	})
}

// EntityKind reads the name of something that can be summoned, as a [*data.Entity].
func EntityKind(game *data.Game) Type {
	t := newType("entity_summon", func(r *reader) *data.Entity {
		id := r.identifier()
		kind := game.Entities().Named(id)
		switch {
		case kind != nil && kind.Name == id && id != "player":
		case !game.Commands().ResourceArguments:
			r.failWith(Fail("entity.notFound", qualify(id)))
		case id == "player":
			r.failWith(Fail("entity.not_summonable", qualify(id)))
		default:
			r.fail("argument.resource.not_found", qualify(id), "minecraft:entity_type")
		}
		return kind
	})
	if t.Suggestions = "summonable_entities"; game.Commands().ResourceArguments {
		t.Parser, t.Registry = "resource", "entity_type"
	}
	return t
}

// Dimension reads the name of one of the game's own dimensions, as a string such as "the_end".
func Dimension() Type {
	return newType("dimension", func(r *reader) string {
		id := r.identifier()
		if id != "overworld" && id != "the_nether" && id != "the_end" {
			r.failWith(Fail("argument.dimension.invalid", qualify(id)))
		}
		return id
	})
}

// Block is a block as a command gives it, or a test of one.
type Block struct {
	State data.State
	// Data is the block entity's, or nil.
	Data nbt.Compound

	kind *data.Block
	// tag holds the ids of the blocks of a "#tag", which leaves kind nil.
	tag   map[int32]bool
	given map[string]string
}

// Matches reports whether a state is of the block or tag, with the properties that were given.
func (b Block) Matches(blocks *data.Blocks, state data.State, entity nbt.Compound) bool {
	kind := blocks.Of(state)
	for property, value := range b.given {
		if kind.Get(state, property) != value {
			return false
		}
	}
	return (kind == b.kind || b.tag[kind.ID]) && (b.Data == nil || nbt.Matches(b.Data, entity))
}

// BlockState reads a [Block] such as "chest[facing=west]{Lock:"a"}".
func BlockState(game *data.Game) Type {
	return newType("block_state", func(r *reader) Block {
		if r.peek() == '#' {
			r.fail("argument.block.tag.disallowed")
		}
		return r.block(game)
	})
}

// BlockPredicate reads a [Block] that may be a tag, such as "#logs[axis=y]".
func BlockPredicate(game *data.Game) Type {
	return newType("block_predicate", func(r *reader) Block { return r.block(game) })
}

func (r *reader) block(game *data.Game) Block {
	start := r.cursor
	b := Block{given: map[string]string{}}
	if r.peek() == '#' {
		b.tag = r.tag(game, "block")
	} else {
		id := r.identifier()
		if b.kind = game.Blocks().Named(id); b.kind == nil || b.kind.Name != id {
			r.failAt(start, "argument.block.id.invalid", qualify(id))
			return b
		}
		b.State = b.kind.Default
	}
	name := qualify(r.input[start:r.cursor])
	r.bracketed(func() { r.property(&b, name) }, "argument.block.property.unclosed")
	if r.peek() == '{' {
		b.Data = r.compound()
	}
	return b
}

func (r *reader) property(b *Block, block string) {
	start := r.cursor
	property := r.phrase()
	if _, repeated := b.given[property]; repeated {
		r.failAt(start, "argument.block.property.duplicate", property, block)
	} else if b.kind != nil && b.kind.Get(b.State, property) == "" {
		r.failAt(start, "argument.block.property.unknown", block, property)
	}
	if r.skipSpace(); !r.accept('=') {
		r.fail("argument.block.property.novalue", property, block)
	}
	r.skipSpace()
	start = r.cursor
	value := r.phrase()
	b.given[property] = value
	if b.kind != nil {
		var valid bool
		if b.State, valid = b.kind.With(b.State, property, value); !valid {
			r.failAt(start, "argument.block.property.invalid", block, value, property)
		}
	}
}

// bracketed reads a list such as "[a, b]", if one comes next.
func (r *reader) bracketed(element func(), unclosed string, args ...any) {
	if !r.accept('[') {
		return
	}
	for r.skipSpace(); r.more() && r.peek() != ']'; r.skipSpace() {
		element()
		if r.skipSpace(); !r.accept(',') {
			break
		}
	}
	if !r.accept(']') {
		r.fail(unclosed, args...)
	}
}

// tag reads "#name" as the set of its members in a registry.
func (r *reader) tag(game *data.Game, registry string) map[int32]bool {
	start := r.cursor
	r.expect('#')
	name := r.identifier()
	ids, known := game.Tags().IDs(registry, name)
	if !known {
		r.failAt(start, "arguments."+registry+".tag.unknown", qualify(name))
	}
	members := make(map[int32]bool, len(ids))
	for _, id := range ids {
		members[id] = true
	}
	return members
}

// Item is an item as a command gives it, or a test of one.
type Item struct {
	// Kind is nil for a tag.
	Kind *data.Item
	// Data holds the NBT of older versions, or the components of newer ones by name. It may be nil.
	Data nbt.Compound

	tag map[int32]bool
}

// Matches reports whether an item is of the kind or the tag.
func (i Item) Matches(id int32) bool { return i.tag[id] || i.Kind != nil && i.Kind.ID == id }

// ItemStack reads an [Item] such as "bow{Damage:3}", or "bow[damage=3]" where items have components.
func ItemStack(game *data.Game) Type {
	return newType("item_stack", func(r *reader) Item {
		if r.peek() == '#' {
			r.fail("argument.item.tag.disallowed")
		}
		item := r.item(game)
		if game.Features.ItemComponents {
			item.Data = r.components(game)
		} else if r.peek() == '{' {
			item.Data = r.compound()
		}
		return item
	})
}

// ItemPredicate reads an [Item] that may be a tag, and has no data.
func ItemPredicate(game *data.Game) Type {
	return newType("item_predicate", func(r *reader) Item { return r.item(game) })
}

func (r *reader) item(game *data.Game) Item {
	if r.peek() == '#' {
		return Item{tag: r.tag(game, "item")}
	}
	start := r.cursor
	id := r.identifier()
	kind := game.Items().Named(id)
	if kind == nil || kind.Name != id {
		r.failAt(start, "argument.item.id.invalid", qualify(id))
	}
	return Item{Kind: kind}
}

func (r *reader) components(game *data.Game) nbt.Compound {
	components := nbt.Compound{}
	r.bracketed(func() {
		start := r.cursor
		name := r.identifier()
		if _, known := game.Registry("data_component_type").ID(name); !known {
			r.failAt(start, "arguments.item.component.unknown", qualify(name))
		} else if components.Has(name) {
			r.failAt(start, "arguments.item.component.repeated", qualify(name))
		}
		r.skipSpace()
		r.expect('=')
		r.skipSpace()
		components[name] = r.value()
	}, "parsing.expected", "]")
	return components
}
