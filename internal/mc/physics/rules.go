package physics

import (
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// kind sorts out the blocks that have a rule of movement to themselves.
type kind uint8

const (
	ordinary kind = iota
	air
	openWater
	ice
	blueIce
	slime
	soulSand
	bed
	climbable
	ladder
	scaffolding
	openTrapdoor
	bamboo
	dripstone
	// From here on, a kind acts on a body that is inside its cell.
	honey
	cobweb
	berryBush
	powderSnow
	bubblesUp
	bubblesDown
)

var kindsByName = map[string]kind{
	"water": openWater, "ice": ice, "packed_ice": ice, "frosted_ice": ice, "blue_ice": blueIce,
	"slime_block": slime, "soul_sand": soulSand, "ladder": ladder, "scaffolding": scaffolding,
	"bamboo": bamboo, "pointed_dripstone": dripstone, "honey_block": honey, "cobweb": cobweb,
	"sweet_berry_bush": berryBush, "powder_snow": powderSnow, "bubble_column": bubblesUp,
}

func (k kind) friction() float32 {
	switch k {
	case ice:
		return 0.98
	case blueIce:
		return 0.989
	case slime:
		return 0.8
	}
	return 0.6
}

func (k kind) drags() bool { return k == soulSand || k == honey }

type fluid uint8

const (
	dry fluid = iota
	water
	lava
)

// matter is all that movement asks about a block state, but for its shape.
type matter struct {
	kind       kind
	fluid      fluid
	level      uint8     // of the fluid, 1 to 8
	facing     geom.Face // of a ladder or an open trapdoor
	falling    bool      // fluid that is fed from above
	hanging    bool      // scaffolding with a floor of its own
	collides   bool
	cube       bool
	suffocates bool
	layer      layers // of a shaft with this at its bottom, in air
}

// height returns how high the fluid stands in a cell that has none above it.
func (m *matter) height() float32 { return float32(m.level) / 9 }

// rules is one version's movement, with its states sorted into the few kinds of matter that there are.
type rules struct {
	data.Movement
	blocks  *data.Blocks
	sines   *sineTable
	index   []uint8
	matters [256]matter
}

var rulesByProtocol sync.Map

func rulesOf(game *data.Game) *rules {
	known, ok := rulesByProtocol.Load(game.Protocol)
	if !ok {
		known, _ = rulesByProtocol.LoadOrStore(game.Protocol, newRules(game))
	}
	return known.(*rules)
}

func newRules(game *data.Game) *rules {
	r := &rules{Movement: game.Movement(), blocks: game.Blocks(), sines: sines()}
	r.index = make([]uint8, r.blocks.StateCount())
	seen := map[matter]uint8{}
	for state := range r.index {
		m := matterOf(r.blocks, data.State(state))
		i, ok := seen[m]
		if !ok {
			i = uint8(len(seen))
			seen[m], r.matters[i] = i, m
		}
		r.index[state] = i
	}
	return r
}

func (r *rules) of(state data.State) *matter { return &r.matters[r.index[state]] }

func matterOf(blocks *data.Blocks, state data.State) matter {
	flags := blocks.Flags(state)
	m := matter{
		kind: kindsByName[blocks.Of(state).Name], level: uint8(blocks.FluidLevel(state)), falling: flags.Has(data.FluidFalling),
		collides: !flags.Has(data.NoCollision), cube: flags.Has(data.FullCube), suffocates: flags.Has(data.Suffocating),
	}
	if flags.Has(data.Water) {
		m.fluid = water
	} else if flags.Has(data.Lava) {
		m.fluid = lava
	}
	switch {
	case flags.Has(data.Air):
		m.kind = air
	case flags.Has(data.Bed):
		m.kind = bed
	case flags.Has(data.Trapdoor) && flags.Has(data.Open):
		m.kind = openTrapdoor
	case m.kind == ordinary && flags.Has(data.Climbable):
		m.kind = climbable
	case m.kind == bubblesUp && blocks.Get(state, "drag") == "true":
		m.kind = bubblesDown
	case m.kind == scaffolding:
		m.collides, m.hanging = true, blocks.Get(state, "bottom") == "true" && blocks.Get(state, "distance") != "0"
	case m.kind == powderSnow:
		m.collides = true
	}
	if m.kind == ladder || m.kind == openTrapdoor {
		m.facing, _ = geom.ParseFace(blocks.Get(state, "facing"))
	}
	if m.collides {
		m.layer |= solidLayer
	}
	if m.collides && (!m.cube || m.kind == scaffolding || m.kind == powderSnow) { // whose shapes depend on the body
		m.layer |= unevenLayer
	}
	if m.fluid != dry || m.kind >= honey {
		m.layer |= activeLayer
	}
	return m
}
