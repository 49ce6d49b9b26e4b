package data

import (
	"math"
	"testing"
)

// The expected values here are the game's well-known ones, and do not come from minecraft-data.

func TestDigTimesAreTheGamesOwn(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		for _, c := range []struct {
			block, tool string
			ticks       int
			harvests    bool
		}{
			{"iron_ore", "iron_pickaxe", 15, true}, {"iron_ore", "stone_pickaxe", 23, true}, {"iron_ore", "wooden_pickaxe", 150, false},
			{"diamond_ore", "iron_pickaxe", 15, true}, {"diamond_ore", "golden_pickaxe", 25, false},
			{"obsidian", "diamond_pickaxe", 188, true}, {"obsidian", "iron_pickaxe", 834, false},
			{"cobblestone", "diamond_pickaxe", 8, true}, {"stone", "wooden_pickaxe", 23, true}, {"stone", "", 150, false},
			{"oak_log", "", 60, true}, {"oak_log", "stone_axe", 15, true}, {"dirt", "iron_shovel", 3, true},
			{"cobweb", "iron_sword", 8, true}, {"white_wool", "shears", 5, true}, {"hay_block", "wooden_hoe", 8, true},
		} {
			block, tool := g.Blocks().Named(c.block), g.Items().Named(c.tool)
			divisor := 100.0
			if g.Harvests(tool, block) {
				divisor = 30
			}
			ticks := int(math.Ceil(float64(block.Hardness)*divisor/float64(g.ToolSpeed(tool, block)) - 1e-4))
			if ticks != c.ticks || g.Harvests(tool, block) != c.harvests {
				t.Errorf("%s with %q: %d ticks, harvests %v", c.block, c.tool, ticks, g.Harvests(tool, block))
			}
		}
	})
}

func TestBedrockAndPortalsCannotBeBroken(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		for _, name := range []string{"bedrock", "barrier", "nether_portal", "end_portal_frame"} {
			if got := g.Blocks().Named(name).Hardness; got != -1 {
				t.Errorf("%s has hardness %v", name, got)
			}
		}
	})
}

func TestEveryBlockThatNeedsATierGetsThePickaxesSpeed(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		pickaxe, checked := g.Items().Named("diamond_pickaxe"), 0
		for _, block := range g.Blocks().All() {
			if block.Tier == WoodTier {
				continue
			}
			checked++
			if g.ToolSpeed(pickaxe, block) != 8 || !g.Harvests(pickaxe, block) {
				t.Errorf("a diamond pickaxe is no use on %s", block.Name)
			}
		}
		if checked < 15 {
			t.Errorf("only %d blocks need a tier", checked)
		}
	})
}

func TestFoodFuelWeaponsAndArmour(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		item := g.Items().Named
		for name, want := range map[string][2]float32{"bread": {5, 6}, "cooked_beef": {8, 12.8}, "apple": {4, 2.4}, "sweet_berries": {2, 0.4}, "stick": {}} {
			if got := [2]float32{float32(item(name).Food), item(name).Saturation}; got != want {
				t.Errorf("%s feeds %v, want %v", name, got, want)
			}
		}
		for name, want := range map[string]int{"coal": 1600, "oak_planks": 300, "birch_log": 300, "stick": 100, "wooden_pickaxe": 200, "crimson_planks": 0, "stone": 0} {
			if got := item(name).FuelTicks; got != want {
				t.Errorf("%s burns for %d ticks, want %d", name, got, want)
			}
		}
		if item("diamond_sword").AttackDamage != 7 || item("iron_chestplate").Armor != 6 {
			t.Error("a diamond sword does not deal 7, or an iron chestplate does not give 6")
		}
	})
}
