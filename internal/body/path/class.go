package path

import (
	"math"
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// flags are what a route must know about a block, beyond its shape.
type flags uint32

const (
	harmful flags = 1 << iota
	portal
	water
	lava
	flowing   // water with a current
	falling   // water that is fed from above
	updraught // rising bubbles, which nobody can dive through
	climbable
	ladder
	platform    // scaffolding: a floor from above and a ladder from inside
	door        // opens by hand, and so counts as open
	hatch       // a trapdoor that opens by hand
	treacherous // no place to stand
	slow
	slippery
	sticky  // too weak a jump to clear a block
	snaring // cobweb
	fragile // spoiled by a landing, or hurtful to land on
	loose   // falls when what is under it goes
	unbreakable
	replaceable
)

var flagsByName = map[string]flags{
	"nether_portal": portal, "end_portal": portal, "end_gateway": portal,
	"ladder": ladder, "scaffolding": platform, "cobweb": snaring,
	"soul_sand": slow, "slime_block": slow, "honey_block": slow | sticky,
	"ice": slippery, "packed_ice": slippery, "blue_ice": slippery, "frosted_ice": slippery,
	"farmland": fragile, "turtle_egg": fragile | treacherous,
	"big_dripleaf": treacherous, "bamboo": treacherous, "pointed_dripstone": treacherous | fragile,
	"cauldron": treacherous, "water_cauldron": treacherous, "powder_snow_cauldron": treacherous, "composter": treacherous,
}

var flagsByFact = [...]struct {
	fact data.Flags
	flag flags
}{
	{data.Harmful, harmful}, {data.Water, water}, {data.Lava, lava}, {data.FluidFalling, falling},
	{data.Climbable, climbable}, {data.Falling, loose}, {data.Replaceable, replaceable},
}

// The parts of a cell, seen from above. The first four are the rims that a body crosses on its way
// out to each side of geom.Compass.
const (
	middle = 4 + iota // what a body in the middle of the cell covers
	whole
)

var parts = [...]geom.Box{
	{Min: geom.V(0.2, 0, 0), Max: geom.V(0.8, 2, 0.2)},
	{Min: geom.V(0.8, 0, 0.2), Max: geom.V(1, 2, 0.8)},
	{Min: geom.V(0.2, 0, 0.8), Max: geom.V(0.8, 2, 1)},
	{Min: geom.V(0, 0, 0.2), Max: geom.V(0.2, 2, 0.8)},
	{Min: geom.V(0.2, 0, 0.2), Max: geom.V(0.8, 2, 0.8)},
	{Max: geom.V(1, 2, 1)},
}

// span is the heights between which a part of a cell is blocked. It is empty if high is 0.
type span struct{ low, high uint8 }

// class is all the block states that a route cannot tell apart.
type class struct {
	flags  flags
	spans  [len(parts)]span
	panels uint8     // a bit for each rim with a thin upright in it, such as a ladder or a door
	facing geom.Face // of a ladder or a hatch
}

var (
	empty    = class{flags: replaceable}
	solid    = class{spans: spansOf([]geom.Box{geom.Pos{}.Box()})}
	unloaded = class{flags: treacherous | unbreakable, spans: solid.spans}
)

func (c *class) is(some flags) bool { return c.flags&some != 0 }

// floor returns the height at which the block bears a body in the middle of its cell, or 0.
func (c *class) floor() int {
	if c.is(platform) {
		return block
	}
	return int(c.spans[middle].high)
}

func (c *class) hurtsUnderfoot() bool { return c.is(harmful) && c.floor() > 0 }

func (c *class) panel(side int) bool { return c.panels>>side&1 != 0 }

// hatchways holds the class of a hatch that carries on a ladder, for each facing.
var hatchways = func() (all [len(geom.Faces)]class) {
	for side, face := range geom.Compass {
		all[face.Opposite()] = class{flags: climbable | door, panels: 1 << side}
	}
	return all
}()

// over returns what a hatch is when it lies above another block.
func (c *class) over(below *class) *class {
	if below.is(ladder) && below.facing == c.facing {
		return &hatchways[c.facing]
	}
	return c
}

func spansOf(shape []geom.Box) (spans [len(parts)]span) {
	for part, area := range parts {
		for _, box := range shape {
			if !box.Intersects(area) {
				continue
			}
			s := span{uint8(max(box.Min.Y, 0) * block), uint8(math.Ceil(box.Max.Y * block))}
			if old := spans[part]; old.high != 0 {
				s = span{min(s.low, old.low), max(s.high, old.high)}
			}
			spans[part] = s
		}
	}
	return spans
}

func classOf(blocks *data.Blocks, state data.State, shapes map[*geom.Box][len(parts)]span) class {
	kind, facts := blocks.Of(state), blocks.Flags(state)
	c := class{flags: flagsByName[kind.Name]}
	for _, pair := range flagsByFact {
		if facts.Has(pair.fact) {
			c.flags |= pair.flag
		}
	}
	if shape := blocks.Shape(state); len(shape) > 0 {
		if _, known := shapes[&shape[0]]; !known {
			shapes[&shape[0]] = spansOf(shape)
		}
		c.spans = shapes[&shape[0]]
	}
	for side := range geom.Compass {
		if c.floor() == 0 && c.spans[side].high != 0 && c.spans[(side+2)%4].high == 0 {
			c.panels |= 1 << side
		}
	}
	if kind.Hardness < 0 {
		c.flags |= unbreakable
	}
	if c.is(water) && !facts.Has(data.FluidSource) {
		c.flags |= flowing
	}
	switch {
	case facts.Has(data.OpensByHand) && facts.Has(data.Trapdoor):
		c.flags |= hatch
	case facts.Has(data.OpensByHand):
		c.flags, c.spans = c.flags|door, empty.spans
	case c.is(platform):
		c.spans = empty.spans
	case kind.Name == "bamboo" || kind.Name == "pointed_dripstone": // which stand anywhere in their cell
		c.spans = solid.spans
	case kind.Name == "bubble_column" && kind.Get(state, "drag") == "true":
		c.flags |= harmful
	case kind.Name == "bubble_column":
		c.flags |= updraught
	}
	if c.is(ladder | hatch) {
		c.facing, _ = geom.ParseFace(kind.Get(state, "facing"))
	}
	return c
}

// classes sorts the states of one version.
type classes struct {
	index []uint16
	all   []class
}

func (c *classes) of(state data.State) *class { return &c.all[c.index[state]] }

var classesByProtocol sync.Map

func classesOf(game *data.Game) *classes {
	known, ok := classesByProtocol.Load(game.Protocol)
	if !ok {
		known, _ = classesByProtocol.LoadOrStore(game.Protocol, newClasses(game.Blocks()))
	}
	return known.(*classes)
}

func newClasses(blocks *data.Blocks) *classes {
	c := &classes{index: make([]uint16, blocks.StateCount())}
	seen, shapes := map[class]uint16{}, map[*geom.Box][len(parts)]span{}
	for state := range c.index {
		found := classOf(blocks, data.State(state), shapes)
		i, ok := seen[found]
		if !ok {
			i = uint16(len(c.all))
			seen[found], c.all = i, append(c.all, found)
		}
		c.index[state] = i
	}
	return c
}
