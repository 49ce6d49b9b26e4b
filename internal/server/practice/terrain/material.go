package terrain

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/world"
)

// A material is a block state, numbered alike in every version.
type material uint8

const (
	air material = iota
	// Veins replace the rocks from stone to tuff.
	stone
	granite
	diorite
	andesite
	deepslate
	tuff
	bedrock
	water
	lava
	dirt
	grassBlock
	sand
	sandstone
	gravel
	clay
	oakLog
	birchLog
	spruceLog
	oakLeaves
	birchLeaves
	spruceLeaves
	shortGrass
	fern
	dandelion
	poppy
	cornflower
	sugarCane
	cactus
	deadBush
	berryBush
	pumpkin
	coalOre
	ironOre
	copperOre
	goldOre
	redstoneOre
	lapisOre
	diamondOre
	emeraldOre
	materialCount
)

// inDeepslate is added to an ore for its deepslate form.
const inDeepslate = materialCount - coalOre

var materialNames = [materialCount]string{
	air: "air", stone: "stone", granite: "granite", diorite: "diorite", andesite: "andesite",
	deepslate: "deepslate", tuff: "tuff", bedrock: "bedrock", water: "water", lava: "lava", dirt: "dirt",
	grassBlock: "grass_block", sand: "sand", sandstone: "sandstone", gravel: "gravel", clay: "clay",
	oakLog: "oak_log", birchLog: "birch_log", spruceLog: "spruce_log",
	oakLeaves: "oak_leaves", birchLeaves: "birch_leaves", spruceLeaves: "spruce_leaves",
	shortGrass: "short_grass", fern: "fern", dandelion: "dandelion", poppy: "poppy", cornflower: "cornflower",
	sugarCane: "sugar_cane", cactus: "cactus", deadBush: "dead_bush", berryBush: "sweet_berry_bush", pumpkin: "pumpkin",
	coalOre: "coal_ore", ironOre: "iron_ore", copperOre: "copper_ore", goldOre: "gold_ore",
	redstoneOre: "redstone_ore", lapisOre: "lapis_ore", diamondOre: "diamond_ore", emeraldOre: "emerald_ore",
}

func (m material) isRock() bool { return m >= stone && m <= tuff }

// statesOfMaterials leaves as air what a version lacks, which its terrain never asks for.
func statesOfMaterials(game *data.Game) (states [256]data.State) {
	// Leaves are near enough to a log not to decay, and bushes are ripe.
	properties := map[string]string{"distance": "1"}
	for m, name := range materialNames {
		states[m], _ = game.Blocks().Resolve(name, properties)
		if material(m) >= coalOre {
			states[material(m)+inDeepslate], _ = game.Blocks().Resolve("deepslate_"+name, nil)
		}
	}
	states[berryBush] = game.Blocks().With(states[berryBush], "age", "3")
	return states
}

type biome uint8

const (
	plains biome = iota
	forest
	birchForest
	taiga
	desert
	mountains
	beach
	river
	ocean
	biomeCount
)

var biomeTraits = [biomeCount]struct {
	names  []string // newest first
	trees  float64  // for each chunk
	plants int      // of a hundred grass blocks
}{
	plains:      {[]string{"plains"}, 0.05, 20},
	forest:      {[]string{"forest"}, 10, 5},
	birchForest: {[]string{"birch_forest"}, 10, 5},
	taiga:       {[]string{"taiga"}, 10, 8},
	desert:      {[]string{"desert"}, 0, 0},
	mountains:   {[]string{"windswept_hills", "mountains"}, 0.5, 3},
	beach:       {[]string{"beach"}, 0, 0},
	river:       {[]string{"river"}, 0, 3},
	ocean:       {[]string{"ocean"}, 0, 0},
}

func (b biome) id(game *data.Game) world.Biome {
	for _, name := range biomeTraits[b].names {
		if id, ok := game.Registry("worldgen/biome").ID(name); ok {
			return world.Biome(id)
		}
	}
	return 0
}
