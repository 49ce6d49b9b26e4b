package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// fallingBlock is sand or gravel on its way down.
type fallingBlock struct{ state data.State }

func (d *Dimension) startFall(pos geom.Pos, state data.State) {
	d.SetState(pos, data.AirState)
	d.spawn("falling_block", pos.Feet(), &fallingBlock{state}).show("start_pos", pos)
}

func (f *fallingBlock) tick(e *Entity) {
	e.vel.Y -= thingGravity
	e.drift(0)
	e.slow(airDrag)
	switch d, pos := e.dim, e.pos.Block(); {
	case e.inVoid():
	case !e.onGround:
		return
	case d.is(pos, data.Air|data.Replaceable):
		d.SetState(pos, f.state)
	default: // it has landed in a torch, or on a slab
		d.dropStack(e.Box().Center(), e.srv.stack(d.states.Of(f.state).Item))
	}
	e.remove()
}
