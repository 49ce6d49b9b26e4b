package state_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

// The times are worked out from the game's rule, and not from the tables under test: hardness times 30,
// or times 100 with a tool that does not harvest, over the speed, rounded up.
func TestDigTicks(t *testing.T) {
	rows := []struct {
		block, tool       string
		efficiency, level int
		effect            string
		stance            state.Stance
		aquaAffinity      bool
		want              int
	}{
		{block: "stone", want: 150},
		{block: "oak_log", want: 60},
		{block: "obsidian", want: 5000},
		{block: "obsidian", tool: "diamond_pickaxe", want: 188},
		{block: "iron_ore", tool: "iron_pickaxe", want: 15},
		{block: "iron_ore", tool: "wooden_pickaxe", want: 150},
		{block: "cobweb", tool: "iron_sword", want: 8},
		{block: "cobblestone", tool: "diamond_pickaxe", want: 8},
		{block: "cobblestone", tool: "diamond_pickaxe", efficiency: 5, want: 2},
		{block: "dirt", tool: "diamond_pickaxe", efficiency: 5, want: 15},
		{block: "stone", tool: "diamond_pickaxe", efficiency: 5, effect: "haste", level: 2, want: 0},
		{block: "cobblestone", tool: "diamond_pickaxe", effect: "haste", level: 1, want: 7},
		{block: "cobblestone", tool: "diamond_pickaxe", effect: "conduit_power", level: 2, want: 6},
		{block: "cobblestone", tool: "diamond_pickaxe", effect: "mining_fatigue", level: 1, want: 25},
		{block: "cobblestone", tool: "diamond_pickaxe", effect: "mining_fatigue", level: 3, want: 2778},
		{block: "cobblestone", tool: "diamond_pickaxe", stance: state.Stance{Underwater: true}, want: 38},
		{block: "cobblestone", tool: "diamond_pickaxe", stance: state.Stance{Underwater: true}, aquaAffinity: true, want: 8},
		{block: "cobblestone", tool: "diamond_pickaxe", stance: state.Stance{Airborne: true}, want: 38},
		{block: "cobblestone", tool: "diamond_pickaxe", stance: state.Stance{Underwater: true, Airborne: true}, want: 188},
		{block: "bedrock", tool: "diamond_pickaxe", want: -1},
	}
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, row := range rows {
			s, tool := joined(game), item.Of(game, row.tool, 1)
			if row.efficiency > 0 {
				tool = tool.WithEnchantment("efficiency", row.efficiency)
			}
			if row.effect != "" {
				s.Apply(&proto.Effect{Entity: selfID, Name: row.effect, Amplifier: row.level - 1})
			}
			if row.aquaAffinity {
				*s.Inventory.Worn(data.Head) = item.Of(game, "iron_helmet", 1).WithEnchantment("aqua_affinity", 1)
			}
			if got, ok := s.DigTicks(game.Blocks().MustParse(row.block), tool, row.stance); ok != (row.want >= 0) || ok && got != row.want {
				t.Errorf("%+v takes %d ticks", row, got)
			}
		}
	})
}

func TestEveryPickaxeBlockGetsThePickaxesSpeed(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		s, pickaxe, checked := joined(game), item.Of(game, "netherite_pickaxe", 1), 0
		for _, block := range game.Blocks().All() {
			// The blocks of tuff were an experiment in 1.20, which gave them no tool.
			preview := strings.HasPrefix(game.Name, "1.20") && strings.Contains(block.Name, "tuff_")
			if stony.MatchString(block.Name) && block.Hardness > 0 && !preview {
				want := 9 / float64(block.Hardness) / 30
				if checked++; math.Abs(s.DigRate(block.Default, pickaxe, state.Stance{})/want-1) > 1e-6 {
					t.Errorf("%s is not dug at a pickaxe's speed", block.Name)
				}
			}
		}
		if checked < 90 {
			t.Errorf("only %d blocks were checked", checked)
		}
	})
}

// stony tells blocks for a pickaxe by their names, which owe nothing to the tables' materials.
var stony = regexp.MustCompile(`_ore$|_bricks$|_wall$|terracotta$|_concrete$|obsidian$|^raw_|^(iron|gold|diamond|emerald|lapis|netherite)_block$|^ancient_debris$`)
