package practice

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// support is what a block must rest on or hang from.
type support uint8

const (
	freeStanding support = iota
	onFloor              // a firm top below
	onPost               // the middle of a top below, as a fence has
	onAnything           // any block below
	onSoil
	onFarmland
	onSand // or on its own kind
	onWall // a firm side behind
	onMount
	inFrame
)

// destination is where a block takes those who touch it.
type destination uint8

const (
	nowhere destination = iota
	toOrFromNether
	toOrFromEnd
)

// joining is the family of blocks that a thin block reaches out to.
type joining uint8

const (
	joinsNothing joining = iota
	joinsWoodenFences
	joinsNetherFences
	joinsWallsAndPanes
)

// blockTraits are the rules of a kind of block that the game's data does not hold.
type blockTraits struct {
	support support
	joins   joining
	leads   destination
	soil    bool
	plate   bool // a pressure plate that is on or off
	// dragonProof blocks only slow the dragon, which destroys all others.
	dragonProof bool
	// repels marks full blocks that fences and panes do not join.
	repels bool
	// sting is the damage from touching the block, and stingType its name.
	sting     float32
	stingType string
	// cushion is the share of a fall's damage that the block takes away.
	cushion float32
	// stray is how far the block may stand from the middle of its cell.
	stray float64
}

func (d *Dimension) traits(state data.State) *blockTraits {
	return &d.srv.edition.traits[d.states.Of(state).ID]
}

func classifyBlocks(game *data.Game) []blockTraits {
	blocks := game.Blocks()
	all := make([]blockTraits, len(blocks.All()))
	for _, b := range blocks.All() {
		t, flags := &all[b.ID], blocks.Flags(b.Default)
		t.support = supportOf(game, b)
		t.soil = oneOf(b.Name, "grass_block", "dirt", "coarse_dirt", "podzol", "farmland", "mycelium", "rooted_dirt",
			"moss_block", "pale_moss_block", "mud", "muddy_mangrove_roots")
		t.plate = endsIn(b.Name, "_pressure_plate") && b.Get(b.Default, "powered") != ""
		t.dragonProof = game.Tags().Has("block", "dragon_immune", b.ID)
		t.repels = flags.Has(data.Leaves) || endsIn(b.Name, "pumpkin", "jack_o_lantern", "melon", "barrier", "shulker_box")
		switch {
		case b.Name == "nether_brick_fence":
			t.joins = joinsNetherFences
		case flags.Has(data.Fence):
			t.joins = joinsWoodenFences
		case flags.Has(data.Wall), endsIn(b.Name, "_pane", "_bars"):
			t.joins = joinsWallsAndPanes
		case flags.Has(data.Bed):
			t.cushion = 0.5
		}
		switch b.Name {
		case "cactus", "sweet_berry_bush":
			t.sting, t.stingType = 1, b.Name
		case "fire", "campfire":
			t.sting, t.stingType = 1, "in_fire"
		case "soul_fire", "soul_campfire":
			t.sting, t.stingType = 2, "in_fire"
		case "hay_block", "honey_block":
			t.cushion = 0.8
		case "slime_block":
			t.cushion = 1
		case "nether_portal":
			t.leads, t.support = toOrFromNether, inFrame
		case "end_portal":
			t.leads = toOrFromEnd
		case "bamboo":
			t.stray = 0.25
		case "pointed_dripstone":
			t.stray = 0.125
		}
	}
	return all
}

func supportOf(game *data.Game, b *data.Block) support {
	name := b.Name
	switch {
	case strings.HasPrefix(name, "potted_"):
		return freeStanding
	case name == "ladder", name == "tripwire_hook", endsIn(name, "wall_torch", "wall_sign", "wall_banner"):
		return onWall
	case name == "lever", endsIn(name, "_button"):
		return onMount
	case endsIn(name, "torch", "_pressure_plate"):
		return onPost
	case endsIn(name, "_door", "rail"), oneOf(name, "redstone_wire", "repeater", "comparator", "snow"):
		return onFloor
	case endsIn(name, "carpet", "_banner", "_sign") && !endsIn(name, "hanging_sign"),
		oneOf(name, "fire", "soul_fire", "dead_bush", "brown_mushroom", "red_mushroom", "cake", "lily_pad", "leaf_litter"):
		return onAnything
	case oneOf(name, "wheat", "carrots", "potatoes", "beetroots", "melon_stem", "pumpkin_stem"):
		return onFarmland
	case name == "cactus", name == "sugar_cane":
		return onSand
	case endsIn(name, "_sapling"), game.Tags().Has("block", "small_flowers", b.ID),
		oneOf(name, "grass", "short_grass", "tall_grass", "fern", "large_fern", "sunflower", "lilac", "rose_bush", "peony",
			"sweet_berry_bush"):
		return onSoil
	}
	return freeStanding
}

func oneOf(name string, names ...string) bool { return slices.Contains(names, name) }

func endsIn(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
