package practice

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// sourceLevel is the amount in a source or a fall. Each block sideways loses a fluid's drop.
const sourceLevel = 8

// fluid is how water or lava spreads.
type fluid struct {
	name  string
	flag  data.Flags
	delay int // ticks for each block
	drop  int
	sight int // how far it looks for a way down
}

var (
	water = fluid{"water", data.Water, 5, 1, 4}
	lava  = fluid{"lava", data.Lava, 30, 2, 2}
	// netherLava runs as far as water.
	netherLava = fluid{"lava", data.Lava, 10, 1, 4}
)

func (d *Dimension) fluidOf(state data.State) fluid {
	return choose(d.states.Is(state, data.Lava), choose(d == d.srv.Nether(), netherLava, lava), water)
}

// fluidState counts on the "level" property: 0 is a source, 1 to 7 ever shallower, 8 a fall.
func (d *Dimension) fluidState(f fluid, level int) data.State {
	return d.states.Named(f.name).First + data.State(level)
}

// flow brings one block of fluid in line with what feeds it, and spreads it a step.
func (d *Dimension) flow(pos geom.Pos, state data.State) {
	f := d.fluidOf(state)
	if !d.states.Is(state, data.FluidSource) {
		state = d.fed(pos, f)
		if d.SetState(pos, state); state == data.AirState {
			return
		}
	}
	below := pos.Down()
	switch {
	case f != water && d.BlockName(below) == water.name:
		d.SetState(below, d.named("stone"))
	case d.floodable(below):
		d.flood(below, f)
	case d.states.Is(state, data.FluidSource) || !d.is(below, f.flag):
		if d.states.FluidLevel(state) > f.drop {
			d.spreadSideways(pos, f)
		}
	}
}

// fed returns the fluid that the neighbours keep at a position, or air.
func (d *Dimension) fed(pos geom.Pos, f fluid) data.State {
	deepest, sources := 0, 0
	for _, face := range geom.Compass {
		if next := d.State(pos.Side(face)); d.states.Is(next, f.flag) && !d.firm(next, face.Opposite()) {
			deepest = max(deepest, d.states.FluidLevel(next))
			if d.states.Is(next, data.FluidSource) {
				sources++
			}
		}
	}
	below := d.states.Flags(d.State(pos.Down()))
	switch {
	case f == water && sources >= 2 && (!below.Has(data.NoCollision) || below.Has(data.FluidSource)):
		return d.fluidState(f, 0)
	case d.is(pos.Up(), f.flag):
		return d.fluidState(f, sourceLevel)
	case deepest > f.drop:
		return d.fluidState(f, sourceLevel-deepest+f.drop)
	}
	return data.AirState
}

// floodable reports whether a fluid would wash a block away. Signs and ladders hold it back.
func (d *Dimension) floodable(pos geom.Pos) bool {
	state := d.State(pos)
	flags, name := d.states.Flags(state), d.states.Of(state).Name
	return d.Contains(pos) && flags.Has(data.NoCollision) && !flags.Has(data.Water|data.Lava|data.Gate) &&
		!endsIn(name, "_sign", "_portal", "_pressure_plate", "sugar_cane", "cobweb")
}

func (d *Dimension) flood(pos geom.Pos, f fluid) {
	if state := d.fed(pos, f); state != data.AirState {
		d.destroy(pos, f == water, 0)
		d.SetState(pos, state)
	}
}

// spreadSideways goes towards the nearest ways down, or to all sides if none is in sight.
func (d *Dimension) spreadSideways(pos geom.Pos, f fluid) {
	var distances [len(geom.Compass)]int
	for i, face := range geom.Compass {
		distances[i] = math.MaxInt
		if next := pos.Side(face); d.channel(next, f) && !d.firm(d.State(pos), face) {
			distances[i] = d.stepsToDrop(next, face.Opposite(), f, f.sight)
		}
	}
	least := slices.Min(distances[:])
	for i, face := range geom.Compass {
		if next := pos.Side(face); distances[i] == least && least != math.MaxInt && d.floodable(next) {
			d.flood(next, f)
		}
	}
}

func (d *Dimension) channel(pos geom.Pos, f fluid) bool {
	return d.floodable(pos) || d.is(pos, f.flag) && !d.is(pos, data.FluidSource)
}

// stepsToDrop returns how far a fluid has to run to fall, or sight+1 if farther than it looks.
func (d *Dimension) stepsToDrop(pos geom.Pos, from geom.Face, f fluid, sight int) int {
	if d.floodable(pos.Down()) || d.is(pos.Down(), f.flag) {
		return 0
	}
	steps := sight + 1
	for _, face := range geom.Compass {
		if next := pos.Side(face); sight > 0 && face != from && d.channel(next, f) {
			steps = min(steps, 1+d.stepsToDrop(next, face.Opposite(), f, sight-1))
		}
	}
	return steps
}

// quench hardens lava that has water above or beside it.
func (d *Dimension) quench(pos geom.Pos, state data.State) bool {
	for _, face := range geom.Faces {
		if face != geom.Down && d.is(pos.Side(face), data.Water) {
			return d.SetState(pos, d.named(choose(d.states.Is(state, data.FluidSource), "obsidian", "cobblestone")))
		}
	}
	return false
}

// surface returns the y of the top of the fluid in a block.
func (d *Dimension) surface(pos geom.Pos, state data.State) float64 {
	if d.is(pos.Up(), d.fluidOf(state).flag) {
		return float64(pos.Y + 1)
	}
	return float64(pos.Y) + float64(d.states.FluidLevel(state))/9
}

// submerged reports whether a point is under the surface of a fluid.
func (d *Dimension) submerged(point geom.Vec, flag data.Flags) bool {
	state := d.State(point.Block())
	return d.states.Is(state, flag) && point.Y < d.surface(point.Block(), state)
}
