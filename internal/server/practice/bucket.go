package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

var wholeBlock = []geom.Box{geom.Pos{}.Box()}

// scoop fills a bucket from the source that the player looks at.
func (p *Player) scoop(slot int) {
	d := p.dim
	hit, ok := d.blocks.Raycast(p.Eyes(), p.rot.Direction(), p.blockRange(), func(state data.State) []geom.Box {
		return choose(d.states.Is(state, data.FluidSource), wholeBlock, d.states.Shape(state))
	})
	if !ok || !d.states.Is(hit.State, data.FluidSource) {
		return
	}
	f := d.fluidOf(hit.State)
	left := choose(d.states.Of(hit.State).Name == f.name, data.AirState, d.states.With(hit.State, "waterlogged", "false"))
	if !p.mayChange(hit.Pos) || !d.SetState(hit.Pos, left) {
		p.refuseBucket(hit.Pos)
		return
	}
	p.exchange(slot, p.srv.stack(f.name+"_bucket"))
}

// pour empties a bucket into the block that the player looks at, if that holds water, or else before it.
func (p *Player) pour(slot int, f fluid) {
	d := p.dim
	hit, ok := d.blocks.Raycast(p.Eyes(), p.rot.Direction(), p.blockRange(), d.states.Shape)
	if !ok {
		return
	}
	soaks := func(pos geom.Pos) bool {
		state := d.State(pos)
		return f == water && d.states.Get(state, "waterlogged") == "false" && d.states.Get(state, "type") != "double"
	}
	pos := choose(soaks(hit.Pos), hit.Pos, hit.Pos.Side(hit.Face))
	switch {
	case !d.Contains(pos) || !p.mayChange(pos):
		p.refuseBucket(pos)
		return
	case f == water && d == d.srv.Nether(): // it boils away
	case soaks(pos):
		d.SetState(pos, d.states.With(d.State(pos), "waterlogged", "true"))
	case d.is(pos, data.Air|data.Replaceable) || d.floodable(pos):
		d.Break(pos)
		d.SetState(pos, d.fluidState(f, 0))
	default:
		return
	}
	if p.mode != proto.Creative {
		p.inv.Slots[slot] = p.srv.stack("bucket")
	}
}

func (p *Player) refuseBucket(pos geom.Pos) {
	p.resendBlock(pos)
	p.resendInventory()
}
