// Package path plans routes: a resumable A* over the cells that a player's feet can be in.
//
// Moves are derived from collision shapes, so slabs, stairs and blocks of later versions need no
// rules of their own. Costs are in ticks. A search reads one world that must not change under it,
// usually a snapshot, and does a stated amount of work for each call, so that a tick can afford it.
package path

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Options says what a route may do. The zero value walks, swims, climbs and opens doors, and
// breaks and places nothing.
type Options struct {
	// DigTicks allows digging. It returns how long a block takes, or false to leave that kind alone.
	DigTicks func(data.State) (ticks int, ok bool)
	// Protected vetoes breaking or placing a block at a position.
	Protected func(geom.Pos) bool
	// Blocks is how many blocks may be placed, to bridge and to pillar.
	Blocks int
	// Fly plans for creative flight.
	Fly bool
	// Boat plans for a boat, on the water that it lies in.
	Boat bool
	// Portals lets the route enter portals.
	Portals bool
	// NoSprint leaves out the jumps that need a sprint.
	NoSprint bool
	// Closest settles for the nearest place that can be reached, if the goal cannot.
	Closest bool
	// AirUsed is how many of the 300 ticks of breath are gone at the start.
	AirUsed int
	// Perils are places to keep away from, such as those of monsters. Within PerilRadius of one, a route
	// goes round or through rock if it can.
	Perils []geom.Pos
	// Noxious marks cells whose air does harm. A route crosses as few as it can.
	Noxious func(geom.Pos) bool
	// Banned lists moves that were tried and failed.
	Banned []Link
	// MaxNodes bounds the cells that one search visits; 0 means 150,000, or about 10 MiB.
	MaxNodes int
}

// Link is a move from one cell to another.
type Link struct{ From, To geom.Pos }

// Move is the way in which a step is reached from the one before it.
type Move uint8

// The moves. Any but a leap or a flight may first need the work that its Step lists.
const (
	Walk   Move = iota // level, or up or down by no more than a step
	Jump               // up onto a block, or out of water
	Drop               // off an edge, or down a hole
	Leap               // across a gap
	Swim               // into or through water
	Climb              // on a ladder, vine or scaffolding
	Fly                // in creative flight
	Row                // in a boat
	Bridge             // onto a block placed ahead
	Pillar             // onto a block placed underfoot
)

func (m Move) String() string {
	return [...]string{"walk", "jump", "drop", "leap", "swim", "climb", "fly", "row", "bridge", "pillar"}[m]
}

// Step is one cell of a route.
type Step struct {
	Pos geom.Pos // the cell of the feet
	// Feet is where to stand: on the floor, in the middle of the cell or a little away from a
	// ladder or a door in it.
	Feet  geom.Vec
	Move  Move
	Ticks float64 // the estimated time from the step before, work included

	Break []geom.Pos // to dig first, in this order
	Doors []geom.Pos // doors, gates and hatches on the way, which may or may not block it

	Wet      bool // the feet are in water
	Under    bool // and so is the head
	Floating bool // nothing is underfoot: the body swims, climbs or flies
}

// Placed returns the block that a Bridge or Pillar step places.
func (s Step) Placed() (at geom.Pos, ok bool) {
	return s.Pos.Down(), s.Move == Bridge || s.Move == Pillar
}

// Route is the result of a search. Its first step is the start.
type Route struct {
	Steps []Step
	// Partial is set when the route only leads towards the goal, which is far off or beyond the
	// loaded chunks. Plan again from its end.
	Partial bool
}

// Ticks returns the estimated time of the whole route.
func (r Route) Ticks() (ticks float64) {
	for _, step := range r.Steps {
		ticks += step.Ticks
	}
	return ticks
}

// Find runs a whole search at once.
func Find(w *world.World, from geom.Vec, goal Goal, options Options) (Route, error) {
	search := NewSearch(w, from, goal, options)
	for !search.Advance(1 << 20) {
	}
	return search.Result()
}

// Recheck returns the step from one cell to the next as the world now is, with the work that is
// still to do, or false if the move is no longer possible.
func Recheck(w *world.World, from, to Step, options Options) (Step, bool) {
	var v surveyor
	v.reset(w, options)
	v.rising = slices.Contains(to.Break, to.Pos.Offset(0, 2, 0))
	v.survey(spotOf(from.Feet), 0)
	var best *edge
	for i := range v.edges[:v.count] {
		if e := &v.edges[i]; e.pos == to.Pos && (best == nil || e.ticks < best.ticks) {
			best = e
		}
	}
	if best == nil {
		return Step{}, false
	}
	return v.step(from.Pos, *best), true
}

// step describes an edge from a cell in full.
func (v *surveyor) step(from geom.Pos, e edge) Step {
	feet, head := v.cell(e.pos), v.cell(e.pos.Up())
	step := Step{
		Pos: e.pos, Feet: e.feet(), Move: e.move, Ticks: float64(e.ticks), Break: e.broken(from, nil),
		Wet: feet.is(water), Under: feet.is(water) && head.is(water), Floating: e.floating,
	}
	if v.options.Boat {
		step.Feet = e.pos.Corner()
		return step
	}
	if v.options.Fly {
		step.Floating = e.height == 0 && v.cell(e.pos.Down()).floor() < block
	}
	for side, face := range geom.Compass {
		if feet.panel(side) || head.panel(side) {
			step.Feet = step.Feet.Sub(face.Normal().Corner().Scale(0.1))
		}
	}
	for y := min(from.Y, e.pos.Y); y <= max(from.Y, e.pos.Y)+2; y++ {
		own, next := geom.P(from.X, y, from.Z), geom.P(e.pos.X, y, e.pos.Z)
		if own != next && v.cell(own).is(door) {
			step.Doors = append(step.Doors, own)
		}
		if v.cell(next).is(door) {
			step.Doors = append(step.Doors, next)
		}
	}
	return step
}
