package main

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const replaceable = `air cave_air void_air water lava bubble_column grass short_grass tall_grass fern large_fern dead_bush
	bush *_dry_grass seagrass tall_seagrass fire soul_fire vine glow_lichen resin_clump light structure_void
	crimson_roots warped_roots nether_sprouts hanging_roots leaf_litter`

// flagsByName holds the flags that every state of a block has.
var flagsByName = rules[data.Flags]{
	{"air cave_air void_air", data.Air},
	{climbable, data.Climbable},
	{replaceable, data.Replaceable},
	{"sand red_sand gravel suspicious_* *_concrete_powder *anvil dragon_egg", data.Falling},
	{"lava lava_cauldron fire soul_fire magma_block cactus sweet_berry_bush wither_rose powder_snow", data.Harmful},
	{"cobweb sweet_berry_bush powder_snow", data.Slowing},
	{"fire soul_fire", data.Fire},
	{"*_door", data.Door},
	{"*_fence_gate", data.Gate},
	{"*_trapdoor", data.Trapdoor},
	{"*_door *_fence_gate *_trapdoor !iron_*", data.OpensByHand | data.Interactive},
	{"*_bed", data.Bed | data.Interactive},
	{"*_fence", data.Fence},
	{"*_wall", data.Wall},
	{"*_slab", data.Slab},
	{"*_stairs", data.Stairs},
	{"*_leaves", data.Leaves},
	{logs, data.Log},
	{`*chest barrel *shulker_box *furnace smoker *_table *anvil beacon bell brewing_stand *_button lever *cake
		comparator repeater daylight_detector dispenser dropper hopper crafter grindstone lectern loom stonecutter
		note_block jukebox *command_block structure_block jigsaw respawn_anchor dragon_egg flower_pot potted_*
		*_sign *_shelf chiseled_bookshelf decorated_pot !fletching_table`, data.Interactive},
}

var (
	friction    = rules[float32]{{"ice packed_ice frosted_ice", 0.98}, {"blue_ice", 0.989}, {"slime_block", 0.8}}
	speedFactor = rules[float32]{{"soul_sand honey_block", 0.4}}
	jumpFactor  = rules[float32]{{"honey_block", 0.5}}
	shearsSpeed = rules[float32]{{"cobweb *_leaves", 15}, {"*_wool", 5}, {"vine glow_lichen", 2}}

	// litLight is the light of the blocks that shine only while lit.
	litLight = rules[int]{
		{"*furnace smoker", 13}, {"*redstone_ore", 9}, {"redstone_*torch", 7}, {"soul_campfire", 10},
		{"*candle *candle_cake", 3}, {"*exposed_copper_bulb", 12}, {"*weathered_copper_bulb", 8}, {"*oxidized_copper_bulb", 4},
	}
)

// placedBy names the item of each block that is not placed by an item of its own name. A block that
// is the item's usual form comes first.
var placedBy = [][2]string{
	{"wheat", "wheat_seeds"}, {"carrots", "carrot"}, {"potatoes", "potato"}, {"beetroots", "beetroot_seeds"},
	{"pumpkin_stem", "pumpkin_seeds"}, {"melon_stem", "melon_seeds"}, {"cocoa", "cocoa_beans"},
	{"torchflower_crop", "torchflower_seeds"}, {"pitcher_crop", "pitcher_pod"}, {"sweet_berry_bush", "sweet_berries"},
	{"cave_vines", "glow_berries"}, {"redstone_wire", "redstone"}, {"tripwire", "string"},
	{"powder_snow", "powder_snow_bucket"}, {"bamboo_sapling", "bamboo"},
}

func (s *source) itemOf(block string) string {
	item := block
	if i := slices.IndexFunc(placedBy, func(pair [2]string) bool { return pair[0] == block }); i >= 0 {
		item = placedBy[i][1]
	} else if !s.hasItem(item) {
		item = strings.Replace(block, "wall_", "", 1)
	}
	if !s.hasItem(item) || item == "air" {
		return ""
	}
	return item
}

func (s *source) blockTable() data.BlockTable {
	var table data.BlockTable
	shapeIDs := map[string]uint16{}
	for id, raw := range s.blocks {
		if int(raw.ID) != id || raw.MinStateID != len(table.Flags) {
			log.Fatalf("%s: block %s is out of order", s.version, raw.Name)
		}
		block := s.block(raw)
		table.Blocks = append(table.Blocks, block)
		var shared data.Flags
		for _, rule := range flagsByName {
			if is(block.Name, rule.patterns) {
				shared |= rule.value
			}
		}
		for state := block.First; state <= block.Last; state++ {
			shape := s.shape(block.Name, int(state-block.First))
			key := fmt.Sprint(shape)
			if _, known := shapeIDs[key]; !known {
				shapeIDs[key] = uint16(len(table.Shapes))
				table.Shapes = append(table.Shapes, shape)
			}
			fluidFlags, level := fluid(&block, state)
			table.Shape = append(table.Shape, shapeIDs[key])
			table.Flags = append(table.Flags, shared|fluidFlags|shapeFlags(block.Name, shape)|stateFlags(&block, state))
			table.Fluid = append(table.Fluid, uint8(level))
			table.Light = append(table.Light, uint8(light(&block, state, int(raw.EmitLight))))
		}
	}
	return table
}

func (s *source) block(raw rawBlock) data.Block {
	block := data.Block{
		ID: raw.ID, Name: raw.Name, DisplayName: raw.DisplayName,
		First: data.State(raw.MinStateID), Last: data.State(raw.MaxStateID), Default: data.State(raw.DefaultState),
		Hardness: -1, BlastResistance: raw.Resistance,
		RequiresTool: len(raw.HarvestTools) > 0,
		SwordSpeed:   swordSpeed(raw), ShearsSpeed: shearsSpeed.of(raw.Name, 1),
		Friction: friction.of(raw.Name, 0.6), SpeedFactor: speedFactor.of(raw.Name, 1), JumpFactor: jumpFactor.of(raw.Name, 1),
		Opacity: raw.FilterLight, Color: colorOf(raw.Name), Item: s.itemOf(raw.Name),
	}
	if raw.Hardness != nil {
		block.Hardness = *raw.Hardness
	}
	for _, p := range raw.States {
		block.Properties = append(block.Properties, data.Property{Name: p.Name, Values: p.Values})
	}
	for _, kind := range []data.ToolKind{data.Pickaxe, data.Axe, data.Shovel, data.Hoe} {
		if strings.Contains(raw.Material, "mineable/"+kind.String()) {
			block.Tool = kind
		}
	}
	for block.RequiresTool && block.Tool == data.Pickaxe && block.Tier < data.DiamondTier &&
		!raw.HarvestTools[s.itemIDs[block.Tier.String()+"_pickaxe"]] {
		block.Tier++
	}
	return block
}

func swordSpeed(raw rawBlock) float32 {
	switch {
	case raw.Name == "cobweb":
		return 15
	case is(raw.Name, "bamboo bamboo_sapling"):
		// Enough to cut it in one tick.
		return 30
	case is(raw.Material, "*plant;*/* plant leaves;*/* gourd* gourd;*/*"):
		return 1.5
	}
	return 1
}

func (s *source) shape(block string, offset int) (boxes []geom.Box) {
	number := s.shapes.Blocks[block]
	if perState, ok := number.([]any); ok {
		number = perState[offset]
	}
	for _, b := range s.shapes.Shapes[int(number.(float64))] {
		boxes = append(boxes, geom.Box{Min: geom.Vec{X: b[0], Y: b[1], Z: b[2]}, Max: geom.Vec{X: b[3], Y: b[4], Z: b[5]}})
	}
	return boxes
}

func shapeFlags(name string, shape []geom.Box) (flags data.Flags) {
	switch {
	case len(shape) == 0:
		flags = data.NoCollision
	case len(shape) == 1 && shape[0] == geom.Box{Max: geom.Vec{X: 1, Y: 1, Z: 1}}:
		flags = data.FullCube
		if !is(name, "*glass *_leaves *copper_grate mangrove_roots chorus_flower") {
			flags |= data.Suffocating
		}
	case is(name, "soul_sand mud farmland dirt_path grass_path"):
		flags = data.Suffocating
	}
	for _, b := range shape {
		if min(b.Min.X, b.Min.Y, b.Min.Z) < 0 || max(b.Max.X, b.Max.Y, b.Max.Z) > 1 {
			flags |= data.Oversized
		}
	}
	return flags
}

func stateFlags(block *data.Block, state data.State) data.Flags {
	switch {
	case block.Get(state, "open") == "true" && block.Name != "barrel":
		return data.Open
	case block.Name == "snow" && block.Get(state, "layers") == "1":
		return data.Replaceable
	case strings.HasSuffix(block.Name, "campfire") && block.Get(state, "lit") == "true":
		return data.Harmful
	}
	return 0
}

func number(block *data.Block, state data.State, property string) int {
	n, _ := strconv.Atoi(block.Get(state, property))
	return n
}

func fluid(block *data.Block, state data.State) (flags data.Flags, level int) {
	switch block.Name {
	case "water":
		flags = data.Water
	case "lava":
		flags = data.Lava
	case "kelp", "kelp_plant", "seagrass", "tall_seagrass", "bubble_column":
		return data.Water | data.FluidSource, 8
	default:
		if block.Get(state, "waterlogged") == "true" {
			return data.Water | data.FluidSource, 8
		}
		return 0, 0
	}
	// The property counts the other way: 0 is a source, 7 the thinnest flow, and 8 or more a fall.
	switch n := number(block, state, "level"); {
	case n == 0:
		return flags | data.FluidSource, 8
	case n >= 8:
		return flags | data.FluidFalling, 8
	default:
		return flags, 8 - n
	}
}

// light extends the data set's figure, which is that of the default state, to the others.
func light(block *data.Block, state data.State, byDefault int) int {
	switch lit := block.Get(state, "lit"); {
	case lit == "false", block.Name == "sea_pickle" && block.Get(state, "waterlogged") == "false":
		return 0
	case lit == "true":
		return litLight.of(block.Name, 15) * max(1, number(block, state, "candles"))
	case block.Name == "sea_pickle":
		return 3 + 3*number(block, state, "pickles")
	case block.Name == "light":
		return number(block, state, "level")
	case block.Name == "respawn_anchor":
		return number(block, state, "charges") * 15 / 4
	case block.Get(state, "berries") == "true":
		return 14
	}
	return byDefault
}
