package proto

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/wire"
)

// Recipes tells how things are made: all of the server's recipes or, with Features.RecipeDisplays, some
// that the player has unlocked. Only those of the crafting grid and the furnace are kept on reading.
type Recipes struct{ Recipes []Recipe }

// RecipeKind is where and how a Recipe is made.
type RecipeKind uint8

// The kinds.
const (
	Shapeless RecipeKind = iota
	Shaped
	Smelted
	otherRecipe
)

// Recipe makes one stack.
type Recipe struct {
	Kind RecipeKind
	// Name is not sent from 1.21.2.
	Name string
	// Width and Height are for a Shaped recipe, whose Ingredients go row by row.
	Width, Height int
	Ingredients   []Choice
	Result        item.Stack
	// Ticks is for a Smelted one.
	Ticks int
}

// Choice is what may fill one place. It is empty for a gap. Tags are sent only from 1.21.2.
type Choice struct {
	Items []int32
	Tags  []string
}

// Table returns the recipes with their tags looked up, for data.Game.WithRecipes.
func (p *Recipes) Table(game *data.Game) (table data.RecipeTable) {
	for _, r := range p.Recipes {
		ingredients, whole := r.resolve(game.Tags())
		switch {
		case !whole:
		case r.Kind != Smelted:
			table.Crafting = append(table.Crafting, data.Recipe{Result: r.Result.ID(), Count: r.Result.Count, Width: r.Width, Height: r.Height, Ingredients: ingredients})
		case len(ingredients) == 1 && len(ingredients[0]) > 0:
			s := data.Smelting{Input: ingredients[0], Result: r.Result.ID(), Ticks: r.Ticks}
			if known := game.Recipes().Smelt(s.Input[0]); known != nil && known.Result == s.Result {
				s.Blasting, s.Smoking = known.Blasting, known.Smoking
			}
			table.Smelting = append(table.Smelting, s)
		}
	}
	return table
}

// resolve reports false if an ingredient is a tag with nothing in it, which would look like a gap.
func (r *Recipe) resolve(tags *data.Tags) (ingredients []data.Ingredient, whole bool) {
	for _, choice := range r.Ingredients {
		ids := slices.Clone(choice.Items)
		for _, tag := range choice.Tags {
			members, _ := tags.IDs("item", tag)
			ids = append(ids, members...)
		}
		if len(ids) == 0 && len(choice.Tags) > 0 {
			return nil, false
		}
		ingredients = append(ingredients, ids)
	}
	return ingredients, true
}

func (p *Recipes) wireName(c *wire.Codec) string {
	return pick(c.Since(wire.V1_21_2), "recipe_book_add", "declare_recipes")
}

func (p *Recipes) fields(c *wire.Codec, in *scope) {
	switch {
	case in.name == "recipe_book_add":
		wire.List(c, &p.Recipes, displayedRecipe)
		wire.Present(c, false) // whether the book is emptied first
	case c.Since(wire.V1_21_2): // the old name now carries only what the stonecutter and some slots need
		in.passOver(c)
	default:
		wire.List(c, &p.Recipes, declaredRecipe)
	}
	if c.Reading() {
		p.Recipes = slices.DeleteFunc(p.Recipes, func(r Recipe) bool { return r.Kind == otherRecipe })
	}
}

var recipeTypes = []string{Shapeless: "crafting_shapeless", Shaped: "crafting_shaped", Smelted: "smelting", otherRecipe: ""}

func declaredRecipe(c *wire.Codec, r *Recipe) {
	kind := recipeTypes[min(r.Kind, otherRecipe)]
	if c.Since(wire.V1_20_5) {
		wire.Name(c, &r.Name)
		wire.Registered(c, "recipe_serializer", &kind)
	} else {
		wire.Name(c, &kind)
		wire.Name(c, &r.Name)
	}
	wire.Set(c, &r.Kind, RecipeKind(min(uint(slices.Index(recipeTypes, kind)), uint(otherRecipe))))
	switch kind {
	case "crafting_shapeless":
		bookEntry(c)
		wire.List(c, &r.Ingredients, stacksChoice)
		item.Wire(c, &r.Result)
	case "crafting_shaped":
		if c.Since(wire.V1_20_3) {
			bookEntry(c)
			r.pattern(c)
		} else {
			r.pattern(c)
			bookEntry(c)
		}
		wire.Array(c, &r.Ingredients, r.Width*r.Height, stacksChoice)
		if item.Wire(c, &r.Result); c.Since(wire.V1_19_4) {
			wire.Present(c, false) // whether unlocking it shows a notice
		}
	case "smelting", "blasting", "smoking", "campfire_cooking":
		bookEntry(c)
		wire.Array(c, &r.Ingredients, 1, stacksChoice)
		item.Wire(c, &r.Result)
		r.cooking(c, false)
	case "stonecutting":
		wire.SkipString(c)
		wire.Array(c, &r.Ingredients, 1, stacksChoice)
		item.Wire(c, &r.Result)
	case "smithing", "smithing_transform", "smithing_trim":
		if wire.Array(c, &r.Ingredients, pick(kind == "smithing", 2, 3), stacksChoice); kind != "smithing_trim" {
			item.Wire(c, &r.Result)
		}
	default:
		if !strings.HasPrefix(kind, "crafting_") { // such as dyeing armour, whose rules are in the game's code
			c.Fail("recipe type %.80q is unknown", kind)
		}
		wire.Since(wire.V1_19_3, wire.SkipVarInt)(c)
	}
}

// bookEntry is a recipe's group and tab in the recipe book.
func bookEntry(c *wire.Codec) {
	if wire.String(c, new("")); c.Since(wire.V1_19_3) {
		wire.VarInt(c, new(0))
	}
}

func (r *Recipe) pattern(c *wire.Codec) {
	const widest = 255 // mods have grids of more than three
	wire.Between(c, &r.Width, 0, widest)
	wire.Between(c, &r.Height, 0, widest)
}

// cooking is the time and the experience, which swapped places in 1.21.2.
func (r *Recipe) cooking(c *wire.Codec, timeFirst bool) {
	if !timeFirst {
		wire.Float(c, new(0.0))
	}
	if wire.VarInt(c, &r.Ticks); timeFirst {
		wire.Float(c, new(0.0))
	}
}

func stacksChoice(c *wire.Codec, choice *Choice) {
	wire.List(c, &choice.Items, func(c *wire.Codec, id *int32) {
		stack := item.New(c.Game.Items().ByID(*id), 1)
		item.Wire(c, &stack)
		wire.Set(c, id, stack.ID())
	})
}
