package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// readRecipes returns the recipes as the data set spells them out: one for each choice of ingredient.
func (s *source) readRecipes() (recipes []data.Recipe) {
	var byResult map[int32][]struct {
		InShape     [][]int32
		Ingredients []int32
		Result      struct{ Count int }
	}
	s.read("recipes", &byResult)
	for _, result := range slices.Sorted(maps.Keys(byResult)) {
		for _, raw := range byResult[result] {
			recipe := data.Recipe{Result: result, Count: raw.Result.Count, Height: len(raw.InShape)}
			if raw.InShape != nil {
				recipe.Width = len(raw.InShape[0])
			}
			for _, id := range append(slices.Concat(raw.InShape...), raw.Ingredients...) {
				var ingredient data.Ingredient
				if id != 0 {
					ingredient = data.Ingredient{id}
				}
				recipe.Ingredients = append(recipe.Ingredients, ingredient)
			}
			if result != 0 {
				recipes = append(recipes, recipe)
			}
		}
	}
	return recipes
}

// craftingTable folds the recipes that differ only in their choice of ingredients into one.
func (s *source) craftingTable() (table []data.Recipe) {
	for _, recipe := range s.recipes {
		i := slices.IndexFunc(table, func(other data.Recipe) bool {
			return other.Result == recipe.Result && other.Count == recipe.Count && other.Width == recipe.Width &&
				slices.EqualFunc(other.Ingredients, recipe.Ingredients, func(a, b data.Ingredient) bool { return (a == nil) == (b == nil) })
		})
		if i < 0 {
			table = append(table, recipe)
			continue
		}
		for place, more := range recipe.Ingredients {
			union := slices.Concat(table[i].Ingredients[place], more)
			slices.Sort(union)
			table[i].Ingredients[place] = slices.Compact(union)
		}
	}
	return table
}

const gear = "@_pickaxe @_shovel @_axe @_hoe @_sword @_spear @_helmet @_chestplate @_leggings @_boots @_horse_armor @_nautilus_armor "

// blasted and smoked give what a blast furnace and a smoker make as well as a furnace, and fired what
// only a furnace makes. Each pair is the patterns of what goes in, and what comes out.
var (
	blasted = [][2]string{
		{"*iron_ore raw_iron", "iron_ingot"}, {"*gold_ore raw_gold", "gold_ingot"}, {"*copper_ore raw_copper", "copper_ingot"},
		{"*coal_ore", "coal"}, {"*diamond_ore", "diamond"}, {"*emerald_ore", "emerald"}, {"*lapis_ore", "lapis_lazuli"},
		{"*redstone_ore", "redstone"}, {"nether_quartz_ore", "quartz"}, {"ancient_debris", "netherite_scrap"},
		{strings.ReplaceAll(gear, "@", "iron") + "chainmail_*", "iron_nugget"},
		{strings.ReplaceAll(gear, "@", "golden"), "gold_nugget"},
		{strings.ReplaceAll(gear, "@", "copper"), "copper_nugget"},
	}
	smoked = [][2]string{
		{"beef", "cooked_beef"}, {"porkchop", "cooked_porkchop"}, {"mutton", "cooked_mutton"}, {"chicken", "cooked_chicken"},
		{"rabbit", "cooked_rabbit"}, {"cod", "cooked_cod"}, {"salmon", "cooked_salmon"}, {"potato", "baked_potato"}, {"kelp", "dried_kelp"},
	}
	fired = [][2]string{
		{burningLogs, "charcoal"}, {"sand red_sand", "glass"}, {"clay_ball", "brick"}, {"clay", "terracotta"},
		{"netherrack", "nether_brick"}, {"resin_clump", "resin_brick"},
		{"cobblestone", "stone"}, {"stone", "smooth_stone"}, {"cobbled_deepslate", "deepslate"},
		{"sandstone", "smooth_sandstone"}, {"red_sandstone", "smooth_red_sandstone"}, {"quartz_block", "smooth_quartz"},
		{"basalt", "smooth_basalt"}, {"stone_bricks", "cracked_stone_bricks"}, {"nether_bricks", "cracked_nether_bricks"},
		{"polished_blackstone_bricks", "cracked_polished_blackstone_bricks"},
		{"deepslate_bricks", "cracked_deepslate_bricks"}, {"deepslate_tiles", "cracked_deepslate_tiles"},
		{"cactus", "green_dye"}, {"sea_pickle", "lime_dye"}, {"wet_sponge", "sponge"}, {"chorus_fruit", "popped_chorus_fruit"},
		{"*_leaves", "leaf_litter"},
	}
)

func (s *source) smeltingTable() (table []data.Smelting) {
	add := func(pairs [][2]string, blasting, smoking bool) {
		for _, pair := range pairs {
			if input := members(s.itemNames, pair[0]+s.withoutPreviews()); input != nil && s.hasItem(pair[1]) {
				table = append(table, data.Smelting{Input: input, Result: s.itemIDs[pair[1]], Ticks: 200, Blasting: blasting, Smoking: smoking})
			}
		}
	}
	add(blasted, true, false)
	add(smoked, false, true)
	add(fired, false, false)
	for _, colour := range colours {
		add([][2]string{{colour + "_terracotta", colour + "_glazed_terracotta"}}, false, false)
	}
	return table
}
