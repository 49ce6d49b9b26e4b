package practice

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// fallDelay is how many ticks sand hangs before it falls.
const fallDelay = 2

// blockUpdates is what blocks still have to do, now and in later ticks.
type blockUpdates struct {
	disturbed []geom.Pos
	due       map[int64][]geom.Pos
	scheduled map[geom.Pos]bool
}

// disturb lets a changed block and its neighbours react, and theirs in turn.
func (d *Dimension) disturb(pos geom.Pos) {
	u := &d.updates
	if u.disturbed = append(u.disturbed, pos); len(u.disturbed) > 1 {
		return // a call further up the stack is working through the list
	}
	for ; len(u.disturbed) > 0; u.disturbed = u.disturbed[1:] {
		d.react(u.disturbed[0])
		for _, face := range geom.Faces {
			d.react(u.disturbed[0].Side(face))
		}
	}
}

func (d *Dimension) react(pos geom.Pos) {
	state := d.State(pos)
	flags := d.states.Flags(state)
	switch {
	case flags.Has(data.Air):
		return
	case !d.supported(pos, state):
		d.Break(pos)
		return
	case flags.Has(data.Door | data.Gate | data.Trapdoor):
		d.obeyPower(pos, state)
		return
	case flags.Has(data.Lava) && d.quench(pos, state):
		return
	case flags.Has(data.Water | data.Lava):
		d.schedule(pos, d.fluidOf(state).delay)
	case flags.Has(data.Falling):
		d.schedule(pos, fallDelay)
	}
	d.SetState(pos, d.joined(pos, state))
}

func (d *Dimension) schedule(pos geom.Pos, delay int) {
	u := &d.updates
	if u.scheduled[pos] {
		return
	}
	if u.due == nil {
		u.due, u.scheduled = map[int64][]geom.Pos{}, map[geom.Pos]bool{}
	}
	at := d.srv.tick + int64(delay)
	u.due[at], u.scheduled[pos] = append(u.due[at], pos), true
}

func (d *Dimension) runUpdates() {
	u := &d.updates
	for _, pos := range u.due[d.srv.tick] {
		delete(u.scheduled, pos)
		switch state := d.State(pos); {
		case d.states.Is(state, data.Water|data.Lava):
			d.flow(pos, state)
		case d.states.Is(state, data.Falling) && d.is(pos.Down(), data.Air|data.Replaceable):
			d.startFall(pos, state)
		case d.states.Is(state, data.Fire):
			d.SetState(pos, data.AirState)
		case d.switchedOn(state) && d.BlockName(pos) != "lever":
			d.release(pos, state)
		}
	}
	delete(u.due, d.srv.tick)
}

// supported reports whether a block can stay where it is.
func (d *Dimension) supported(pos geom.Pos, state data.State) bool {
	needs := d.traits(state).support
	if needs == freeStanding {
		return true
	}
	below := d.State(pos.Down())
	if d.states.Get(state, "half") == "upper" {
		return d.states.Of(state).Has(below)
	}
	switch needs {
	case inFrame:
		return d.portalHolds(pos, state)
	case onFloor:
		return d.firm(below, geom.Up)
	case onPost:
		return d.covers(below, geom.Up, 7.0/16)
	case onSoil:
		return d.traits(below).soil
	case onFarmland:
		return d.states.Of(below).Name == "farmland"
	case onSand:
		return d.states.Of(state).Has(below) || d.traits(below).soil || endsIn(d.states.Of(below).Name, "sand")
	case onWall, onMount:
		out := d.mountedOut(state)
		return d.firm(d.State(pos.Side(out.Opposite())), out)
	}
	return !d.states.Is(below, data.Air)
}

// mountedOut returns the direction from what holds a ladder, button or lever to the thing itself.
func (d *Dimension) mountedOut(state data.State) geom.Face {
	switch d.states.Get(state, "face") {
	case "floor":
		return geom.Up
	case "ceiling":
		return geom.Down
	}
	return d.facing(state)
}

// firm reports whether a whole side of a block is solid.
func (d *Dimension) firm(state data.State, face geom.Face) bool { return d.covers(state, face, 0) }

// covers reports whether a side of a block is solid, but for a margin around its edge.
func (d *Dimension) covers(state data.State, face geom.Face, margin float64) bool {
	if d.states.Is(state, data.FullCube) {
		return !d.states.Is(state, data.Leaves)
	}
	// Shapes are made of half blocks or thinner, so a point in each quarter of the side tells.
	const skin = 1e-3
	normal, spread := face.Normal().Corner(), 0.5-margin-skin
	middle := geom.Pos{}.Center().Add(normal.Scale(0.5 - skin))
	across := geom.V(1-math.Abs(normal.X), 1-math.Abs(normal.Y), 1-math.Abs(normal.Z)).Scale(spread)
	for _, sign := range [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
		point := middle.Add(geom.V(across.X*sign.X, across.Y*sign.Y, across.Z*sign.Z))
		if !slices.ContainsFunc(d.states.Shape(state), func(b geom.Box) bool { return b.Nearest(point) == point }) {
			return false
		}
	}
	return true
}

// joined returns a block as its neighbours shape it.
func (d *Dimension) joined(pos geom.Pos, state data.State) data.State {
	switch {
	case d.states.Is(state, data.Stairs):
		return d.states.With(state, "shape", d.stairShape(pos, state))
	case d.traits(state).joins != joinsNothing:
		return d.withArms(pos, state)
	case d.isChest(state) && d.states.Get(state, "type") != "single":
		if !d.states.Of(state).Has(d.State(pos.Side(d.chestPartner(state)))) {
			return d.states.With(state, "type", "single")
		}
	case d.isChest(state):
		// A lone chest joins a half that looks for its partner there.
		for _, pair := range [][2]string{{"left", "right"}, {"right", "left"}} {
			half := d.states.With(state, "type", pair[0])
			if d.State(pos.Side(d.chestPartner(half))) == d.states.With(state, "type", pair[1]) {
				return half
			}
		}
	}
	return state
}

func (d *Dimension) withArms(pos geom.Pos, state data.State) data.State {
	wall, family := d.states.Is(state, data.Wall), d.traits(state).joins
	var arms [len(geom.Compass)]bool
	for i, face := range geom.Compass {
		next := d.State(pos.Side(face))
		if d.states.Is(next, data.Gate) {
			arms[i] = d.states.Is(state, data.Wall|data.Fence) && d.facing(next).Axis() != face.Axis()
		} else {
			arms[i] = d.traits(next).joins == family || !d.traits(next).repels && d.firm(next, face.Opposite())
		}
		value := strconv.FormatBool(arms[i])
		if wall {
			value = choose(arms[i], "low", "none")
		}
		state = d.states.With(state, face.String(), value)
	}
	if wall {
		straight := arms[0] == arms[2] && arms[1] == arms[3] && (arms[0] || arms[1])
		state = d.states.With(state, "up", strconv.FormatBool(!straight))
	}
	return state
}

// stairShape makes a corner with a stair behind or in front that runs across, unless a stair at the
// side carries on in line.
func (d *Dimension) stairShape(pos geom.Pos, state data.State) string {
	facing := d.facing(state)
	stairAt := func(side geom.Face) (geom.Face, bool) {
		next := d.State(pos.Side(side))
		return d.facing(next), d.states.Is(next, data.Stairs) && d.states.Get(next, "half") == d.states.Get(state, "half")
	}
	inLine := func(side geom.Face) bool {
		theirs, ok := stairAt(side)
		return ok && theirs == facing
	}
	if theirs, ok := stairAt(facing); ok && theirs.Axis() != facing.Axis() && !inLine(theirs.Opposite()) {
		return choose(theirs == facing.Clockwise(), "outer_right", "outer_left")
	}
	if theirs, ok := stairAt(facing.Opposite()); ok && theirs.Axis() != facing.Axis() && !inLine(theirs) {
		return choose(theirs == facing.Clockwise(), "inner_right", "inner_left")
	}
	return "straight"
}

func (d *Dimension) isChest(state data.State) bool {
	name := d.states.Of(state).Name
	return strings.HasSuffix(name, "chest") && name != "ender_chest"
}

// chestPartner returns the side on which half of a double chest has its other half.
func (d *Dimension) chestPartner(state data.State) geom.Face {
	side := d.facing(state).Clockwise()
	return choose(d.states.Get(state, "type") == "left", side, side.Opposite())
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
