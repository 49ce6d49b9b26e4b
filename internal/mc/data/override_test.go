package data

import (
	"slices"
	"testing"
)

func TestPlanksComeFromEveryFormOfTheirLog(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		id := func(name string) int32 { return g.Items().Named(name).ID }
		recipes := g.Recipes().For(id("oak_planks"))
		want := Ingredient{id("oak_log"), id("oak_wood"), id("stripped_oak_log"), id("stripped_oak_wood")}
		slices.Sort(want)
		if len(recipes) != 1 || recipes[0].Count != 4 || recipes[0].NeedsTable() || !slices.Equal(recipes[0].Ingredients[0], want) {
			t.Errorf("got %+v", recipes[0])
		}
	})
}

func TestAServersTagsDecideToolsAndClimbing(t *testing.T) {
	g := Latest()
	id := func(name string) int32 { return g.Blocks().Named(name).ID }
	sent := func() []Tag {
		return []Tag{
			{"minecraft:block", "minecraft:mineable/pickaxe", []int32{id("stone"), id("dirt"), 1 << 20}},
			{"minecraft:block", "minecraft:needs_stone_tool", []int32{id("stone")}},
			{"minecraft:block", "minecraft:climbable", []int32{id("iron_bars")}},
		}
	}
	served := g.WithTags(sent())
	blocks := served.Blocks()
	if blocks.Named("dirt").Tool != Pickaxe || blocks.Named("stone").Tier != StoneTier {
		t.Error("tools do not follow the tags")
	}
	if !blocks.Is(blocks.MustParse("iron_bars"), Climbable) || blocks.Is(blocks.MustParse("ladder"), Climbable) {
		t.Error("climbing does not follow the tags")
	}
	if !served.Tags().Has("item", "planks", g.Items().Named("oak_planks").ID) || served.Tags().Has("block", "planks", id("oak_planks")) {
		t.Error("only the registries that were sent should be replaced")
	}
	if g.Blocks().Named("dirt").Tool != Shovel || !g.Blocks().Is(blocks.MustParse("ladder"), Climbable) {
		t.Error("the shared tables were changed")
	}
	if g.WithTags(sent()).Blocks() != blocks {
		t.Error("two bots on one server hold two copies")
	}
}

func TestTheUsualTagsCostNoCopyOfTheBlocks(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		var sent []Tag
		for _, tag := range g.Tags().All() {
			sent = append(sent, Tag{tag.Registry, tag.Name, slices.Clone(tag.IDs)})
		}
		if g.WithTags(sent).Blocks() != g.Blocks() {
			t.Error("the tags disagree with the blocks")
		}
	})
}

func TestAServersRecipesOverrideTheTables(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		dirt, diamond, stick := g.Items().Named("dirt").ID, g.Items().Named("diamond").ID, g.Items().Named("stick").ID
		served := g.WithRecipes(RecipeTable{
			Crafting: []Recipe{
				{Result: diamond, Count: 1, Ingredients: []Ingredient{{1 << 20}}},
				{Result: diamond, Count: 1, Width: 2, Height: 2, Ingredients: []Ingredient{{dirt}}},
				{Result: diamond, Count: 0, Ingredients: []Ingredient{{dirt}}},
				{Result: diamond, Count: 7, Ingredients: []Ingredient{{stick, dirt}}},
			},
			Smelting: []Smelting{{Input: Ingredient{g.Items().Named("sand").ID}, Result: diamond, Ticks: 20}},
		}).Recipes()
		if first := served.For(diamond)[0]; first.Count != 7 || !first.Ingredients[0].Has(dirt) {
			t.Errorf("the first recipe is %+v", first)
		}
		if served.Smelt(g.Items().Named("sand").ID).Result != diamond {
			t.Error("smelting does not follow the server")
		}
		if kept := len(served.For(stick)) > 0; kept != g.Features.RecipeDisplays {
			t.Errorf("other recipes kept: %v", kept)
		}
	})
}
