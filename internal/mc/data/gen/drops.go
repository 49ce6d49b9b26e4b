package main

import (
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// line is a drop whose item is still a name.
type line struct {
	item string
	data.Drop
}

const (
	silk   = data.WithSilkTouch
	shears = data.WithShears
)

func one(item string) line { return some(item, 1, 1) }
func some(item string, low, high int) line {
	return line{item, data.Drop{Min: low, Max: high, Chance: 1}}
}

func (l line) chance(p float64) line            { l.Chance = p; return l }
func (l line) otherwise() line                  { l.Otherwise = true; return l }
func (l line) with(cause data.Cause) line       { l.Needs = cause; return l }
func (l line) unless(cause data.Cause) line     { l.Unless |= cause; return l }
func (l line) when(property, value string) line { l.Property, l.Value = property, value; return l }

// resolve leaves out the lines whose item this version lacks.
func (s *source) resolve(lines []line) (drops []data.Drop) {
	for _, l := range lines {
		if l.Item = s.itemIDs[l.item]; l.Item != 0 {
			drops = append(drops, l.Drop)
		}
	}
	return drops
}

// crumbled holds what a block drops in place of itself, unless it is dug with Silk Touch.
var crumbled = rules[[]line]{
	{"stone", []line{one("cobblestone")}},
	{"deepslate", []line{one("cobbled_deepslate")}},
	{"grass_block podzol mycelium", []line{one("dirt")}},
	{"*_nylium", []line{one("netherrack")}},
	{"gravel", []line{one("flint").chance(0.1), one("gravel").otherwise()}},
	{"gilded_blackstone", []line{some("gold_nugget", 2, 5).chance(0.1), one("gilded_blackstone").otherwise()}},
	{"clay", []line{some("clay_ball", 4, 4)}},
	{"snow_block", []line{some("snowball", 4, 4)}},
	{"*coal_ore", []line{one("coal")}},
	{"*diamond_ore", []line{one("diamond")}},
	{"*emerald_ore", []line{one("emerald")}},
	{"*lapis_ore", []line{some("lapis_lazuli", 4, 9)}},
	{"*redstone_ore", []line{some("redstone", 4, 5)}},
	{"nether_quartz_ore", []line{one("quartz")}},
	{"nether_gold_ore", []line{some("gold_nugget", 2, 6)}},
	{"*iron_ore", []line{one("raw_iron")}},
	{"*gold_ore", []line{one("raw_gold")}},
	{"*copper_ore", []line{some("raw_copper", 2, 5)}},
	{"amethyst_cluster", []line{some("amethyst_shard", 4, 4)}},
	{"glowstone", []line{some("glowstone_dust", 2, 4)}},
	{"sea_lantern", []line{some("prismarine_crystals", 2, 3)}},
	{"melon", []line{some("melon_slice", 3, 7)}},
	{"bookshelf", []line{some("book", 3, 3)}},
	{"ender_chest", []line{some("obsidian", 8, 8)}},
	{"campfire", []line{some("charcoal", 2, 2)}},
	{"soul_campfire", []line{one("soul_soil")}},
	{"brown_mushroom_block", []line{some("brown_mushroom", -6, 2)}},
	{"red_mushroom_block", []line{some("red_mushroom", -6, 2)}},
	{"creaking_heart", []line{some("resin_clump", 1, 3)}},
}

const (
	dropsNothing = `*air *fire water lava bubble_column *cake frosted_ice frogspawn *spawner vault budding_amethyst powder_snow
		suspicious_* reinforced_deepslate piston_head !*campfire !*candle_cake`
	onlyWithSilk = `glass glass_pane *_stained_glass* ice packed_ice blue_ice *_coral *_coral_fan *_coral_wall_fan *_amethyst_bud
		*sculk* bee_nest turtle_egg mushroom_stem chiseled_bookshelf`
)

// intactOr is the block itself for the right tool, and otherwise the rest.
func intactOr(self string, tool data.Cause, rest ...line) []line {
	lines := []line{one(self).with(tool)}
	for _, l := range rest {
		lines = append(lines, l.unless(tool))
	}
	return lines
}

// perValue gives a block a line for each value of a numeric property.
func perValue(block *data.Block, property string, drop func(n int) line) (lines []line) {
	for _, value := range block.Properties[slices.IndexFunc(block.Properties, func(p data.Property) bool { return p.Name == property })].Values {
		n, _ := strconv.Atoi(value)
		lines = append(lines, drop(n).when(property, value))
	}
	return lines
}

func (s *source) blockDrops(blocks []data.Block) (table [][]data.Drop) {
	for i := range blocks {
		block := &blocks[i]
		lines, ok := s.plantLoot(block)
		if !ok {
			lines = s.blockLoot(block)
		}
		for _, l := range lines {
			if _, ok := block.With(block.Default, l.Property, l.Value); l.Property != "" && !ok {
				log.Fatalf("%s: %s has no state with %s=%s", s.version, block.Name, l.Property, l.Value)
			}
		}
		table = append(table, s.resolve(lines))
	}
	return table
}

func (s *source) blockLoot(block *data.Block) []line {
	name, self := block.Name, block.Item
	// Before 1.17 there is no raw metal, and its ores drop themselves.
	if rest := crumbled.of(name, nil); rest != nil && s.hasItem(rest[0].item) {
		return intactOr(self, silk, rest...)
	}
	switch {
	case block.Hardness < 0 || is(name, dropsNothing):
		return nil
	case is(name, onlyWithSilk):
		return intactOr(self, silk)
	case is(name, "*_coral_block !dead_*"):
		return intactOr(self, silk, one("dead_"+name))
	case is(name, "infested_*"):
		return intactOr(strings.TrimPrefix(name, "infested_"), silk)
	case is(name, "farmland dirt_path grass_path"):
		return []line{one("dirt")}
	case is(name, "*cauldron"):
		return []line{one("cauldron")}
	case is(name, "*candle_cake"):
		return []line{one(strings.TrimSuffix(name, "_cake"))}
	case is(name, "potted_*"):
		plant := strings.Replace(strings.TrimPrefix(name, "potted_"), "azalea_bush", "azalea", 1)
		return []line{one("flower_pot"), one(plant)}
	case is(name, "*_slab"):
		return []line{one(self), one(self).when("type", "double")}
	case is(name, "*_door sunflower lilac rose_bush peony pitcher_plant"):
		return []line{one(self).when("half", "lower")}
	case is(name, "*_bed"):
		return []line{one(self).when("part", "head")}
	case name == "cobweb":
		return intactOr(self, silk|shears, one("string"))
	case name == "composter":
		return []line{one(self), one("bone_meal").when("level", "8")}
	case name == "snow":
		return append(perValue(block, "layers", func(n int) line { return some("snowball", n, n).unless(silk) }),
			perValue(block, "layers", func(n int) line {
				if n == 8 {
					return one("snow_block").with(silk)
				}
				return some(self, n, n).with(silk)
			})...)
	}
	for _, amount := range []string{"candles", "pickles", "flower_amount", "segment_amount"} {
		if block.Get(block.Default, amount) != "" {
			return perValue(block, amount, func(n int) line { return some(self, n, n) })
		}
	}
	return []line{one(self)}
}

func (s *source) plantLoot(block *data.Block) (lines []line, ok bool) {
	name, self := block.Name, block.Item
	seeds := one("wheat_seeds").chance(0.125)
	// A ripe crop has three further tries at a seed, each with a chance of 4 in 7.
	bonus := func(age string) []line { return slices.Repeat([]line{one(self).chance(4.0/7).when("age", age)}, 3) }
	switch {
	case is(name, "*_leaves"):
		return leafLoot(name), true
	case is(name, "grass short_grass fern"):
		return intactOr(self, shears, seeds), true
	case is(name, "tall_grass large_fern"):
		small := strings.TrimPrefix(name, "large_")
		if name == "tall_grass" {
			small = s.itemNames[members(s.itemNames, "grass short_grass")[0]]
		}
		return []line{some(small, 2, 2).with(shears).when("half", "lower"), seeds.unless(shears).when("half", "lower")}, true
	case name == "tall_seagrass":
		return []line{some("seagrass", 2, 2).with(shears).when("half", "lower")}, true
	case name == "dead_bush":
		return intactOr(self, shears, some("stick", 0, 2)), true
	case is(name, "vine seagrass glow_lichen hanging_roots nether_sprouts small_dripleaf"):
		return intactOr(self, shears), true
	case is(name, "bush *_dry_grass pale_hanging_moss"):
		return intactOr(self, silk|shears), true
	case is(name, "weeping_vines* twisting_vines*"):
		self = strings.TrimSuffix(name, "_plant")
		return intactOr(self, silk|shears, one(self).chance(0.33)), true
	case is(name, "kelp_plant big_dripleaf_stem"):
		return []line{one(name[:strings.LastIndex(name, "_")])}, true
	case is(name, "cave_vines*"):
		return []line{one("glow_berries").when("berries", "true")}, true
	case name == "chorus_plant":
		return []line{some("chorus_fruit", 0, 1)}, true
	case name == "wheat":
		return append(bonus("7"), one(self), one("wheat").when("age", "7")), true
	case name == "beetroots":
		return append(bonus("3"), one(self), one("beetroot").when("age", "3")), true
	case name == "carrots":
		return append(bonus("7"), one(self), one(self).when("age", "7")), true
	case name == "potatoes":
		return append(bonus("7"), one(self), one(self).when("age", "7"), one("poisonous_potato").chance(0.02).when("age", "7")), true
	case name == "nether_wart":
		return []line{one(self), some(self, 1, 3).when("age", "3")}, true
	case name == "cocoa":
		return []line{one(self), some(self, 2, 2).when("age", "2")}, true
	case name == "sweet_berry_bush":
		return []line{some(self, 1, 2).when("age", "2"), some(self, 2, 3).when("age", "3")}, true
	case name == "pitcher_crop":
		return perValue(block, "age", func(age int) line {
			if age == 4 {
				return one("pitcher_plant")
			}
			return one(self)
		}), true
	case is(name, "attached_*_stem"):
		return slices.Repeat([]line{one(strings.Split(name, "_")[1] + "_seeds").chance(8.0 / 15)}, 3), true
	case is(name, "melon_stem pumpkin_stem"):
		return slices.Repeat(perValue(block, "age", func(age int) line { return one(self).chance(float64(age+1) / 15) }), 3), true
	}
	return nil, false
}

func leafLoot(name string) []line {
	tree := strings.TrimSuffix(name, "_leaves")
	sapling := one(tree + "_sapling").chance(0.05)
	switch {
	case tree == "jungle":
		sapling.Chance = 0.025
	case is(tree, "*azalea"):
		sapling.item = tree
	}
	rest := []line{sapling, some("stick", 1, 2).chance(0.02)}
	if is(tree, "oak dark_oak") {
		rest = append(rest, one("apple").chance(0.005))
	}
	return intactOr(name, silk|shears, rest...)
}
