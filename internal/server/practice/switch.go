package practice

import (
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// There is no redstone wire. A lever, button or pressure plate moves the doors, gates and trapdoors
// that touch it or the block that holds it.

// How long a switch stays on, in ticks.
const (
	stoneButtonTicks  = 20
	woodenButtonTicks = 30
	plateTicks        = 20
)

// swing opens or shuts a door with both its halves, a gate or a trapdoor.
func (d *Dimension) swing(pos geom.Pos, state data.State, open bool) {
	state = d.states.With(state, "open", strconv.FormatBool(open))
	d.write(pos, state)
	if side, other, paired := d.otherHalf(state); paired && d.states.Of(state).Has(d.State(pos.Side(side))) {
		d.write(pos.Side(side), other)
	}
}

// switchedOn reports whether a block is a switch that gives power.
func (d *Dimension) switchedOn(state data.State) bool {
	t := d.traits(state)
	return (t.support == onMount || t.plate) && d.states.Get(state, "powered") == "true"
}

// holder returns the side on which a switch is fixed.
func (d *Dimension) holder(state data.State) geom.Face {
	return choose(d.traits(state).plate, geom.Down, d.mountedOut(state).Opposite())
}

func (d *Dimension) switchPower(pos geom.Pos, state data.State, on bool) {
	d.SetState(pos, d.states.With(state, "powered", strconv.FormatBool(on)))
	d.disturb(pos.Side(d.holder(state)))
	switch name := d.states.Of(state).Name; {
	case !on || name == "lever":
	case d.traits(state).plate:
		d.schedule(pos, plateTicks)
	default:
		d.schedule(pos, choose(strings.HasSuffix(name, "stone_button"), stoneButtonTicks, woodenButtonTicks))
	}
}

// release lets a button spring back, and a plate that nobody stands on.
func (d *Dimension) release(pos geom.Pos, state data.State) {
	pressed := d.traits(state).plate && slices.ContainsFunc(d.players, func(p *Player) bool { return p.presses(pos) })
	d.switchPower(pos, state, pressed)
}

func (p *Player) presses(plate geom.Pos) bool {
	sensed := geom.Box{Min: geom.V(0.125, 0, 0.125), Max: geom.V(0.875, 0.25, 0.875)}
	return p.mode != proto.Spectator && p.Box().Intersects(sensed.Move(plate.Corner()))
}

func (p *Player) pressPlate() {
	d, soles := p.dim, p.Box()
	soles.Max.Y = soles.Min.Y
	for pos := range touched(soles) {
		if state := d.State(pos); d.traits(state).plate && !d.switchedOn(state) && p.presses(pos) {
			d.switchPower(pos, state, true)
		}
	}
}

// obeyPower moves a door, gate or trapdoor when its power comes or goes.
func (d *Dimension) obeyPower(pos geom.Pos, state data.State) {
	on := d.powered(pos)
	if side, _, paired := d.otherHalf(state); paired {
		on = on || d.powered(pos.Side(side))
	}
	if next := d.states.With(state, "powered", strconv.FormatBool(on)); next != state {
		d.swing(pos, next, on)
	}
}

func (d *Dimension) powered(pos geom.Pos) bool {
	for _, face := range geom.Faces {
		next := pos.Side(face)
		if d.switchedOn(d.State(next)) {
			return true
		}
		if !d.is(next, data.Suffocating) {
			continue // only a solid block passes power on
		}
		for _, out := range geom.Faces {
			if state := d.State(next.Side(out)); d.switchedOn(state) && d.holder(state) == out.Opposite() {
				return true
			}
		}
	}
	return false
}
