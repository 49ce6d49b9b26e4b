package build

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

func upwards(a, b geom.Pos) int { return cmp.Or(a.Y-b.Y, a.Z-b.Z, a.X-b.X) }

func facingOf(blocks *data.Blocks, state data.State) (geom.Face, bool) {
	return geom.ParseFace(blocks.Get(state, "facing"))
}

// alike reports whether two states are one block, lying the same way. The properties that a player does
// not choose, such as a fence's arms, a door's hinge or a crop's age, do not count.
func alike(blocks *data.Blocks, a, b data.State) bool {
	if a == b || blocks.Is(a, data.Air) && blocks.Is(b, data.Air) {
		return true
	}
	block := blocks.Of(a)
	differs := func(property string) bool { return block.Get(a, property) != block.Get(b, property) }
	return block.Has(b) && !slices.ContainsFunc(chosen, differs) && (!blocks.Is(a, data.Slab) || !differs("type"))
}

var chosen = []string{"facing", "half", "axis", "face", "hanging", "rotation", "part"}

// swung reports whether a trapdoor differs from the wanted one in being open or shut. Doors and gates are
// for going through, so they may be either.
func swung(blocks *data.Blocks, now, wanted data.State) bool {
	return blocks.Is(wanted, data.Trapdoor) && blocks.Is(wanted, data.OpensByHand) && blocks.Is(now, data.Open) != blocks.Is(wanted, data.Open)
}

// otherHalf returns where a door, a bed or a tall plant has the rest of itself, and what that is.
func otherHalf(blocks *data.Blocks, state data.State) (side geom.Face, other data.State, paired bool) {
	facing, _ := facingOf(blocks, state)
	switch blocks.Get(state, "half") + blocks.Get(state, "part") {
	case "lower":
		return geom.Up, blocks.With(state, "half", "upper"), true
	case "upper":
		return geom.Down, blocks.With(state, "half", "lower"), true
	case "foot":
		return facing, blocks.With(state, "part", "head"), true
	case "head":
		return facing.Opposite(), blocks.With(state, "part", "foot"), true
	}
	return 0, 0, false
}

// follows reports whether a state is the half that appears when the other is placed.
func follows(blocks *data.Blocks, state data.State) bool {
	return blocks.Get(state, "half") == "upper" || blocks.Get(state, "part") == "head"
}

func doubleSlab(blocks *data.Blocks, state data.State) bool {
	return blocks.Is(state, data.Slab) && blocks.Get(state, "type") == "double"
}

// vacant reports whether a block can be placed straight into a state.
func vacant(blocks *data.Blocks, state data.State) bool {
	return blocks.Is(state, data.Air|data.Replaceable)
}

// held reports whether a block drops or falls without a neighbour, so that a prop is of no use to it.
func held(blocks *data.Blocks, state data.State) bool {
	return blocks.Is(state, data.NoCollision|data.Door|data.Falling|data.Climbable) && !blocks.Is(state, data.Gate) ||
		named(blocks.Of(state), "*carpet lantern *_lantern repeater comparator *cake *candle cactus bell") && !blocks.Is(state, data.FullCube)
}

// standing reports whether a held block is held by the one below it, whichever neighbour is clicked.
func standing(blocks *data.Blocks, state data.State) bool {
	return blocks.Is(state, data.Door|data.Falling) || named(blocks.Of(state), "*carpet *rail *_pressure_plate redstone_wire repeater comparator")
}

// land is the ground and what grows on it. Logs are left out, since people build with them.
const land = `dirt coarse_dirt rooted_dirt grass_block podzol mycelium mud clay gravel sand red_sand sandstone red_sandstone
	stone granite diorite andesite deepslate tuff calcite *_ore snow snow_block ice moss_block moss_carpet netherrack *_nylium
	soul_sand soul_soil basalt blackstone end_stone *_mushroom *_sapling *_bush azalea flowering_azalea cactus sugar_cane
	bamboo kelp* lily_pad pink_petals wildflowers dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower
	lily_of_the_valley sunflower lilac peony`

// wild reports whether a block may be cleared without asking.
func wild(blocks *data.Blocks, state data.State) bool {
	// Leaves that a player placed are marked so that they do not decay.
	return vacant(blocks, state) || blocks.Get(state, "persistent") == "false" ||
		named(blocks.Of(state), land) && !named(blocks.Of(state), "potted_*")
}

func named(block *data.Block, patterns string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		if matches, _ := path.Match(pattern, block.Name); matches {
			return true
		}
	}
	return false
}
