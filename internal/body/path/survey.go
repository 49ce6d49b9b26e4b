package path

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Heights are in sixteenths of a block, the grain of the game's shapes.
const (
	block      = 16
	bodyHeight = 29 // 1.8 blocks
	stepHeight = 9  // 0.6
	jumpHeight = 19 // a little under the 1.25 of a jump
	safeFall   = 3 * block
	// longestFall, in blocks, bounds a drop into water.
	longestFall = 40
)

// spot is a place for the feet: a cell, and the height of the floor within it.
type spot struct {
	pos    geom.Pos
	height int
}

func spotOf(feet geom.Vec) spot {
	y := int(math.Round(feet.Y * block))
	at := feet.Block()
	return spot{geom.P(at.X, y>>4, at.Z), y & 15}
}

func (s spot) feet() geom.Vec {
	return geom.V(float64(s.pos.X)+0.5, float64(s.pos.Y)+float64(s.height)/block, float64(s.pos.Z)+0.5)
}

// edge is a possible move out of a spot.
type edge struct {
	spot
	work
	ticks    float32
	floating bool
	under    bool // the head ends up in water
}

// work is a move with the blocks that it digs: a bit for each cell from two below the starting
// feet upwards, in the starting column and in the one that it ends in.
type work struct {
	move      Move
	own, next uint8
}

// broken appends the cells that the edge digs, the highest of each column first.
func (e *edge) broken(from geom.Pos, list []geom.Pos) []geom.Pos {
	for i, cells := range [...]uint8{e.own, e.next} {
		column := [...]geom.Pos{from, e.pos}[i]
		for bit := 7; bit >= 0 && cells != 0; bit-- {
			if cells>>bit&1 != 0 {
				list = append(list, geom.P(column.X, from.Y+bit-2, column.Z))
			}
		}
	}
	return list
}

// shaft is the cells of one column around the feet: from one below them to three above.
type shaft struct {
	cells  [5]*class
	chunk  *world.Column // nil if not loaded
	origin geom.Pos      // at the height of the feet
	digs   [5]float32    // the time to dig each cell: 0 until it is asked for, negative if it must stay
}

// surveyor lists the moves out of one spot at a time.
type surveyor struct {
	world   *world.World
	classes *classes
	options Options
	shunned flags // what no part of the body may enter

	// What the last few moves of the route have changed, which the world does not show.
	dug, placed []geom.Pos

	from    spot
	rising  bool // the goal lies higher
	own     shaft
	sides   [4]shaft // in the order of geom.Compass
	penalty float32  // on every move out of this spot
	afloat  bool     // at the surface of deep water
	edges   [40]edge
	count   int
}

func (v *surveyor) reset(w *world.World, options Options) {
	v.world, v.classes, v.options, v.shunned = w, classesOf(w.Game()), options, shunnedBy(options.Portals)
	v.dug, v.placed = v.dug[:0], v.placed[:0]
}

// cell returns the class of one block.
func (v *surveyor) cell(at geom.Pos) *class { return v.cellIn(v.world.Column(at.Chunk()), at) }

func (v *surveyor) cellIn(chunk *world.Column, at geom.Pos) *class {
	switch {
	case chunk == nil:
		return &unloaded
	case slices.Contains(v.placed, at):
		return &solid
	case slices.Contains(v.dug, at):
		return &empty
	}
	c := v.classes.of(chunk.State(at.X, at.Y, at.Z))
	if c.is(hatch) {
		return c.over(v.classes.of(chunk.State(at.X, at.Y-1, at.Z)))
	}
	return c
}

func (v *surveyor) load(s *shaft, origin geom.Pos) {
	s.origin, s.chunk, s.digs = origin, v.world.Column(origin.Chunk()), [5]float32{}
	if !v.loadPlain(s) {
		for i := range s.cells {
			s.cells[i] = v.cellIn(s.chunk, origin.Offset(0, i-1, 0))
		}
	}
}

// loadPlain is the short way for the usual shaft, which has no hatch and nothing dug or placed.
func (v *surveyor) loadPlain(s *shaft) bool {
	within := func(at geom.Pos) bool { return at.X == s.origin.X && at.Z == s.origin.Z }
	if s.chunk == nil || slices.ContainsFunc(v.dug, within) || slices.ContainsFunc(v.placed, within) {
		return false
	}
	var states [len(s.cells)]data.State
	var all flags
	s.chunk.Stack(s.origin.X, s.origin.Y-1, s.origin.Z, states[:])
	for i, state := range states {
		s.cells[i] = v.classes.of(state)
		all |= s.cells[i].flags
	}
	return all&hatch == 0
}

// atEdge reports whether the surveyed spot borders on a chunk that is not loaded.
func (v *surveyor) atEdge() bool {
	return v.sides[0].chunk == nil || v.sides[1].chunk == nil || v.sides[2].chunk == nil || v.sides[3].chunk == nil
}

// at returns the cell that is dy above the feet.
func (v *surveyor) at(s *shaft, dy int) *class {
	if i := uint(dy + 1); i < uint(len(s.cells)) {
		return s.cells[i]
	}
	return v.cellIn(s.chunk, s.origin.Offset(0, dy, 0))
}

// rest returns the lowest height, from the given one up, at which a body fits in a part of the shaft.
func (s *shaft) rest(part, height int) int {
	for i, c := range &s.cells {
		span, base := c.spans[part], (i-1)*block
		if span.high != 0 && base+int(span.low) < height+bodyHeight && base+int(span.high) > height {
			height = base + int(span.high)
		}
	}
	return height
}

// open reports whether a part of the shaft is free between two heights.
func (s *shaft) open(part, low, high int) bool {
	for i, c := range &s.cells {
		span, base := c.spans[part], (i-1)*block
		if span.high != 0 && base+int(span.low) < high && base+int(span.high) > low {
			return false
		}
	}
	return true
}

// holds returns the flags of the cells between two heights.
func (s *shaft) holds(low, high int) (all flags) {
	for i := max(low>>4+1, 0); i <= min((high-1)>>4+1, len(s.cells)-1); i++ {
		all |= s.cells[i].flags
	}
	return all
}

// landing is where a body that is let go in the middle of a shaft comes to rest.
type landing struct {
	height int    // relative to the cell of the starting feet
	in     *class // the cell of the feet
	on     *class // the floor, or nil if water or a ladder holds the body
}

// land follows a fall from a height, for at most the given number of blocks.
func (v *surveyor) land(s *shaft, from, depth int) (landing, bool) {
	here := v.at(s, from>>4)
	for dy := from >> 4; dy >= from>>4-depth; dy-- {
		below, base := v.at(s, dy-1), dy*block
		switch top := int(here.spans[middle].high); {
		case here.is(v.shunned):
			return landing{}, false
		case top != 0 && base+top <= from && top >= below.floor()-block:
			// Magma burns through a carpet.
			return landing{base + top, here, here}, !here.is(treacherous) && (top > block/5 || !below.is(v.shunned))
		case below.floor() >= block:
			return landing{base + below.floor() - block, here, below}, !below.is(treacherous | v.shunned)
		case here.is(water | climbable):
			return landing{base, here, nil}, true
		}
		here = below
	}
	return landing{}, false
}

// add records a move to a height in a shaft.
func (v *surveyor) add(s *shaft, to landing, w work, ticks float32) {
	dy := to.height >> 4
	e := edge{spot: spot{s.origin.Offset(0, dy, 0), to.height & 15}, work: w, ticks: ticks + v.penalty, floating: to.on == nil}
	e.under = to.in.is(water) && v.at(s, dy+1).is(water)
	if e.under {
		e.ticks *= divePenalty
	}
	if to.in.is(snaring) || v.at(s, dy+1).is(snaring) {
		e.ticks += snareTicks
	}
	if !slices.Contains(v.options.Banned, Link{v.from.pos, e.pos}) {
		v.edges[v.count] = e
		v.count++
	}
}

// survey lists the moves out of a spot, reached by a route that has placed so many blocks.
func (v *surveyor) survey(from spot, placed int) {
	v.from, v.count, v.penalty = from, 0, 0
	if v.options.Boat {
		v.voyages()
		return
	}
	v.load(&v.own, from.pos)
	// A body that is already in harm's way may cross more of it to get out.
	if v.own.holds(from.height, from.height+bodyHeight)&harmful != 0 || from.height == 0 && v.own.cells[0].hurtsUnderfoot() {
		v.shunned, v.penalty = v.shunned&^harmful, inHarmTicks
		defer func() { v.shunned |= harmful }()
	}
	for side, face := range geom.Compass {
		v.load(&v.sides[side], from.pos.Side(face))
		if v.sides[side].holds(-block, 2*block)&harmful != 0 {
			v.penalty = max(v.penalty, nearHarmTicks)
		}
	}
	if v.options.Fly {
		v.flights()
		return
	}
	stance := v.stance()
	working := stance.floor != nil && !stance.wet
	breathing := !v.own.cells[2].is(water)
	v.afloat = stance.floor == nil && stance.wet && breathing && stance.rise >= block
	for side := range v.sides {
		level := v.cross(side, stance)
		if !level && working {
			v.leap(side, stance)
			if placed < v.options.Blocks {
				v.bridge(side, stance)
			}
		}
		v.cutCorner(side, stance)
		if v.options.DigTicks != nil && (stance.floor != nil && breathing || v.afloat) {
			v.tunnel(side)
		}
	}
	v.riseAndSink(stance)
	if working && placed < v.options.Blocks {
		v.pillar(stance)
	}
	if working && v.options.DigTicks != nil {
		v.digDown()
	}
}
