package practice

import (
	"iter"
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// The inside of a frame, in blocks.
const (
	minPortalWidth  = 2
	minPortalHeight = 3
	maxPortalSize   = 21
)

// opening is the inside of a Nether portal's frame.
type opening struct {
	corner        geom.Pos  // the lowest in x, y and z
	along         geom.Face // east or south
	width, height int
}

// at counts from the corner: along the frame, upwards, and out of its plane.
func (o opening) at(along, up, out int) geom.Pos {
	a, b := o.along.Normal(), o.along.Clockwise().Normal()
	return o.corner.Offset(a.X*along+b.X*out, up, a.Z*along+b.Z*out)
}

// span yields the blocks between two results of at.
func span(a, b geom.Pos) iter.Seq[geom.Pos] { return between(corners(a, b)) }

func (o opening) blocks() iter.Seq[geom.Pos] { return span(o.corner, o.at(o.width-1, o.height-1, 0)) }

func (d *Dimension) isPortal(pos geom.Pos) bool {
	return d.traits(d.State(pos)).leads == toOrFromNether
}

func (d *Dimension) portalAxis(state data.State) geom.Face {
	return choose(d.states.Get(state, "axis") == "z", geom.South, geom.East)
}

// openingAround measures the space that a block lies in, as far as it consists of the wanted blocks.
func openingAround(pos geom.Pos, along geom.Face, wanted func(geom.Pos) bool) opening {
	run := func(side geom.Face) (last geom.Pos, length int) {
		for last, length = pos, 1; length <= maxPortalSize && wanted(last.Side(side)); length++ {
			last = last.Side(side)
		}
		return last, length
	}
	pos, _ = run(geom.Down)
	pos, _ = run(along.Opposite())
	_, width := run(along)
	_, height := run(geom.Up)
	return opening{pos, along, width, height}
}

// frameAround returns the opening that a block lies in, and whether it holds only the wanted blocks
// within a whole frame. A frame needs no corners, and crying obsidian does not count.
func (d *Dimension) frameAround(pos geom.Pos, along geom.Face, wanted func(geom.Pos) bool) (opening, bool) {
	o := openingAround(pos, along, wanted)
	obsidian := func(pos geom.Pos) bool { return d.BlockName(pos) == "obsidian" }
	right, top := o.width-1, o.height-1
	return o, o.width >= minPortalWidth && o.height >= minPortalHeight && max(o.width, o.height) <= maxPortalSize &&
		all(o.blocks(), wanted) &&
		all(span(o.at(0, -1, 0), o.at(right, -1, 0)), obsidian) && all(span(o.at(0, top+1, 0), o.at(right, top+1, 0)), obsidian) &&
		all(span(o.at(-1, 0, 0), o.at(-1, top, 0)), obsidian) && all(span(o.at(right+1, 0, 0), o.at(right+1, top, 0)), obsidian)
}

func all(blocks iter.Seq[geom.Pos], test func(geom.Pos) bool) bool {
	for pos := range blocks {
		if !test(pos) {
			return false
		}
	}
	return true
}

// lightPortal fills the empty frame that a block lies in, if there is one.
func (d *Dimension) lightPortal(pos geom.Pos) bool {
	empty := func(pos geom.Pos) bool { return d.is(pos, data.Air|data.Fire) }
	for _, along := range [...]geom.Face{geom.East, geom.South} {
		if o, whole := d.frameAround(pos, along, empty); whole && d != d.srv.End() {
			d.fillPortal(o)
			return true
		}
	}
	return false
}

func (d *Dimension) fillPortal(o opening) {
	for pos := range o.blocks() {
		d.write(pos, d.states.With(d.named("nether_portal"), "axis", o.along.Axis()))
	}
}

func (d *Dimension) portalHolds(pos geom.Pos, state data.State) bool {
	_, whole := d.frameAround(pos, d.portalAxis(state), d.isPortal)
	return whole
}

// findPortal returns the portal nearest to a block, within the square that the game searches. A
// column with a portal has been changed, so it is in memory.
func (d *Dimension) findPortal(near geom.Pos) (opening, bool) {
	reach := choose(d == d.srv.Nether(), 16, 128)
	for pos := range d.blocks.Nearest(near, 2*reach+d.blocks.Height(), d.srv.edition.portals) {
		if off := pos.Sub(near); max(off.X, -off.X, off.Z, -off.Z) <= reach {
			return openingAround(pos, d.portalAxis(d.State(pos)), d.isPortal), true
		}
	}
	return opening{}, false
}

// buildPortal makes the smallest portal on the nearest ground with room for it. Where there is
// none it hollows out a place at y=70 or above, and gives it a ledge of obsidian.
func (d *Dimension) buildPortal(near geom.Pos, along geom.Face) opening {
	const lowestLedge = 70
	top := choose(d == d.srv.Nether(), terrain.NetherRoof, d.blocks.MinY()+d.blocks.Height()-1)
	o, found := d.portalSite(near, along, top)
	if !found {
		o.corner = geom.P(near.X, min(max(near.Y, lowestLedge), top-9), near.Z)
		for pos := range span(o.at(0, -1, -1), o.at(o.width-1, o.height-1, 1)) {
			d.SetState(pos, choose(pos.Y < o.corner.Y, d.named("obsidian"), data.AirState))
		}
	}
	for pos := range span(o.at(-1, -1, 0), o.at(o.width, o.height, 0)) {
		d.SetState(pos, d.named("obsidian"))
	}
	d.fillPortal(o)
	return o
}

// portalSite prefers any place with ground on both sides of the frame to one without.
func (d *Dimension) portalSite(near geom.Pos, along geom.Face, top int) (best opening, found bool) {
	const reach, cramped = 16, 1 << 30
	o := opening{along: along, width: minPortalWidth, height: minPortalHeight}
	air := func(pos geom.Pos) bool { return d.is(pos, data.Air) }
	ground := func(pos geom.Pos) bool { return !d.is(pos, data.NoCollision) }
	room := func(out int) bool {
		return all(span(o.at(-1, -1, out), o.at(o.width, -1, out)), ground) && all(span(o.at(-1, 0, out), o.at(o.width, o.height, out)), air)
	}
	best, least := o, math.MaxInt
	for o.corner = range between(geom.P(near.X-reach, d.blocks.MinY()+1, near.Z-reach), geom.P(near.X+reach, top-o.height-1, near.Z+reach)) {
		if cost := o.corner.DistSq(near); cost < least && air(o.corner) && ground(o.corner.Down()) && room(0) {
			if cost += choose(room(-1) && room(1), 0, cramped); cost < least {
				best, least = o, cost
			}
		}
	}
	return best, least < math.MaxInt
}
