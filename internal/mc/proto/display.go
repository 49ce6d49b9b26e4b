package proto

import (
	"slices"

	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/wire"
)

// The tabs of the recipe book that tell a furnace's recipes from those of a smoker, a campfire and the like.
const firstFurnaceTab, lastFurnaceTab = 4, 6

// displayedRecipe is a recipe from 1.21.2, which is sent as the recipe book draws it.
func displayedRecipe(c *wire.Codec, r *Recipe) {
	kinds := []string{Shapeless: "crafting_shapeless", Shaped: "crafting_shaped", Smelted: "furnace", otherRecipe: ""}
	kind, drawing := kinds[min(r.Kind, otherRecipe)], display{}
	wire.VarInt(c, new(0)) // its number in the book
	wire.Registered(c, "recipe_display", &kind)
	wire.Set(c, &r.Kind, RecipeKind(min(uint(slices.Index(kinds, kind)), uint(otherRecipe))))
	switch kind {
	case "crafting_shapeless", "crafting_shaped":
		if r.Kind == Shaped {
			r.pattern(c)
		}
		wire.List(c, &r.Ingredients, drawing.choice)
	case "furnace":
		wire.Array(c, &r.Ingredients, 1, drawing.choice)
		new(display).choice(c, new(Choice)) // the fuel
	default:
		wire.Array(c, &r.Ingredients, pick(kind == "smithing", 3, 1), drawing.choice)
	}
	drawing.result(c, &r.Result)
	new(display).choice(c, new(Choice)) // the workstation
	if r.Kind == Smelted {
		r.cooking(c, true)
	}
	tab := pick(r.Kind == Smelted, lastFurnaceTab, 0)
	wire.VarInt(c, new(0)) // its group
	if wire.VarInt(c, &tab); drawing.vague || r.Kind == Smelted && (tab < firstFurnaceTab || tab > lastFurnaceTab) {
		r.Kind = otherRecipe
	}
	if wire.Present(c, false) {
		wire.Many(wire.SkipIDSet)(c)
	}
	wire.UByte(c, new(0)) // whether it is shown as new
}

// display is the pictures in the slots of one recipe.
type display struct {
	// vague is set on reading one that stands for more than plain items, such as a potion of any kind.
	vague bool
	// stack is the last whole stack that was read.
	stack item.Stack
}

func (d *display) result(c *wire.Codec, stack *item.Stack) {
	if !c.Reading() {
		wire.Registered(c, "slot_display", new("item_stack"))
		item.WireTemplate(c, stack)
		return
	}
	var choice Choice
	d.stack = item.Stack{}
	d.read(c, &choice)
	switch *stack = d.stack; {
	case len(choice.Items) != 1 || choice.Tags != nil:
		d.vague = true
	case stack.Empty():
		*stack = item.New(c.Game.Items().ByID(choice.Items[0]), 1)
	}
}

// choice reads any of the many pictures, and writes the one that can show every Choice.
func (d *display) choice(c *wire.Codec, choice *Choice) {
	if c.Reading() {
		d.read(c, choice)
		return
	}
	wire.Registered(c, "slot_display", new("composite"))
	wire.Count(c, len(choice.Items)+len(choice.Tags))
	for _, id := range choice.Items {
		wire.Registered(c, "slot_display", new("item"))
		wire.VarInt(c, &id)
	}
	for _, tag := range choice.Tags {
		wire.Registered(c, "slot_display", new("tag"))
		wire.Name(c, &tag)
	}
}

func (d *display) read(c *wire.Codec, choice *Choice) {
	inner := func(c *wire.Codec) { c.Nested(func(c *wire.Codec) { d.read(c, choice) }) }
	var kind, tag string
	var id int32
	switch wire.Registered(c, "slot_display", &kind); kind {
	case "empty":
	case "item":
		wire.VarInt(c, &id)
		choice.Items = append(choice.Items, id)
	case "item_stack":
		d.stack = item.Stack{}
		item.WireTemplate(c, &d.stack)
		choice.Items = append(choice.Items, d.stack.ID())
	case "tag":
		wire.Name(c, &tag)
		choice.Tags = append(choice.Tags, tag)
	case "composite":
		wire.Many(inner)(c)
	case "with_remainder":
		inner(c)
		c.Nested(func(c *wire.Codec) { new(display).read(c, new(Choice)) })
	default:
		d.vague = true
		skipDisplay(c, kind, inner)
	}
}

func skipDisplay(c *wire.Codec, kind string, inner wire.Shape) {
	switch kind {
	case "any_fuel":
	case "with_any_potion":
		inner(c)
	case "only_with_component":
		wire.Seq(inner, wire.SkipVarInt)(c)
	case "dyed_slot_demo":
		wire.Seq(inner, inner)(c)
	case "smithing_trim":
		wire.Seq(inner, inner, wire.From(wire.V1_21_5, wire.SkipTrimPattern, inner))(c)
	default:
		c.Fail("slot display %q is unknown", kind)
	}
}
