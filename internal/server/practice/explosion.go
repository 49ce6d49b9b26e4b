package practice

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// earshot is how far away clients are told of an explosion.
const earshot = 64

// explode sets off a blast. That of a bed leaves fires.
func (d *Dimension) explode(center geom.Vec, power float64, h harm) {
	reached := d.crater(center, power)
	crater := slices.DeleteFunc(slices.Clone(reached), func(pos geom.Pos) bool { return d.is(pos, data.Air) })
	for _, e := range d.Entities() {
		if g, ok := e.behaviour.(*dragon); ok {
			for _, part := range g.parts {
				part.blast(center, power, h)
			}
		}
		push := e.blast(center, power, h)
		if p := e.Player(); p == nil {
			e.vel = e.vel.Add(push)
		} else if p.pos.Dist(center) < earshot {
			push = choose(p.mortal(), push, geom.Vec{})
			p.Send(&proto.Explosion{Center: center, Radius: float32(power), Destroyed: crater, Knockback: push})
			p.pushed(push)
		}
	}
	for _, pos := range crater {
		d.destroy(pos, d.srv.random.Float64() < 1/power, 0)
	}
	if h.kind != "bad_respawn_point" {
		return
	}
	for _, pos := range reached {
		if d.srv.random.IntN(3) == 0 && d.is(pos.Down(), data.Suffocating) {
			d.kindle(pos)
		}
	}
}

// crater follows a ray through each point on the surface of a grid of 16 by 16 by 16, until the
// blocks on its way have used up its strength. It returns all that the rays reach, air too.
func (d *Dimension) crater(center geom.Vec, power float64) (crater []geom.Pos) {
	const stride, last = 0.3, 15
	taken := map[geom.Pos]bool{}
	for g := range between(geom.Pos{}, geom.P(last, last, last)) {
		if min(g.X, g.Y, g.Z) > 0 && max(g.X, g.Y, g.Z) < last {
			continue
		}
		step := g.Corner().Sub(geom.V(last, last, last).Scale(0.5))
		step = step.Scale(stride / step.Len())
		strength := power * (1 + d.srv.evenly(0.3))
		for at := center; strength > 0; at, strength = at.Add(step), strength-0.75*stride {
			pos := at.Block()
			if state := d.State(pos); !d.states.Is(state, data.Air) {
				const fluidResistance = 100
				resistance := max(d.states.Of(state).BlastResistance, choose[float32](d.states.Is(state, data.Water), fluidResistance, 0))
				strength -= float64((float64(resistance) + 0.3) * stride)
			}
			if strength > 0 && !taken[pos] {
				taken[pos], crater = true, append(crater, pos)
			}
		}
	}
	return crater
}

// blast hurts an entity by its nearness and its exposure, and returns the push.
func (e *Entity) blast(center geom.Vec, power float64, h harm) geom.Vec {
	radius := 2 * power
	nearness := 1 - e.pos.Dist(center)/radius
	if nearness <= 0 {
		return geom.Vec{}
	}
	impact := nearness * e.exposure(center)
	damage := float32((impact+1)*impact*3.5*radius) + 1
	if !e.srv.game.Features.FractionalBlasts {
		damage = float32(int(damage))
	}
	const itemHealth = 5
	if !e.Stack().Empty() && damage >= itemHealth {
		e.remove()
	}
	e.hurt(damage, h)
	return geom.LookAt(center, e.Eyes()).Direction().Scale(impact)
}

// exposure is the share of a grid of points in the entity from which the centre can be seen.
func (e *Entity) exposure(center geom.Vec) float64 {
	box, open, all := shrink(e.Box(), 1e-3), 0.0, 0.0
	size := box.Max.Sub(box.Min)
	cells := e.Box().Max.Sub(e.Box().Min).Scale(2 + graze).Add(geom.V(1, 1, 1))
	// The game shifts the grid by a share of a block that would centre it in a body one block wide.
	first := box.Min.Add(geom.V(1-math.Floor(cells.X)/cells.X, 0, 1-math.Floor(cells.Z)/cells.Z).Scale(0.5))
	for g := range between(geom.Pos{}, cells.Block()) {
		point := first.Add(geom.V(size.X*float64(g.X)/cells.X, size.Y*float64(g.Y)/cells.Y, size.Z*float64(g.Z)/cells.Z))
		buried := !e.dim.is(point.Block(), data.Air) && len(e.dim.obstacles(geom.Box{Min: point, Max: point}.Grow(graze, graze, graze))) > 0
		// The centre lies on the ground, which must not count as being in the way.
		if all++; !buried && e.dim.clearLine(point, center.Add(geom.V(0, 1e-3, 0))) {
			open++
		}
	}
	return open / all
}
