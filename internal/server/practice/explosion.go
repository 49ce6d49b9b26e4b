package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// earshot is how far away clients are told of an explosion.
const earshot = 64

func (d *Dimension) explode(center geom.Vec, power float64, culprit *Entity) {
	crater := d.crater(center, power)
	for _, e := range d.Entities() {
		push := e.blast(center, power, culprit)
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
}

// crater follows a ray through each point on the surface of a grid of 16 by 16 by 16, until the
// blocks on its way have used up its strength.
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
			state := d.State(pos)
			if d.states.Is(state, data.Air) {
				continue
			}
			const fluidResistance = 100
			resistance := max(d.states.Of(state).BlastResistance, choose[float32](d.states.Is(state, data.Water), fluidResistance, 0))
			if strength -= float64((float64(resistance) + 0.3) * stride); strength > 0 && !taken[pos] {
				taken[pos], crater = true, append(crater, pos)
			}
		}
	}
	return crater
}

// blast hurts an entity by its nearness and its exposure, and returns the push.
func (e *Entity) blast(center geom.Vec, power float64, culprit *Entity) geom.Vec {
	radius := 2 * power
	nearness := 1 - e.pos.Dist(center)/radius
	if nearness <= 0 {
		return geom.Vec{}
	}
	impact := nearness * e.exposure(center)
	damage := float32((impact+1)*impact*3.5*radius) + 1
	const itemHealth = 5
	if !e.Stack().Empty() && damage >= itemHealth {
		e.remove()
	}
	e.hurt(damage, harm{kind: "player_explosion", attacker: culprit})
	return geom.LookAt(center, e.Eyes()).Direction().Scale(impact)
}

// exposure is the share of a grid of points in the entity from which the centre can be seen.
func (e *Entity) exposure(center geom.Vec) float64 {
	box, open, all := shrink(e.Box(), 1e-3), 0.0, 0.0
	size := box.Max.Sub(box.Min)
	cells := size.Scale(2).Add(geom.V(1, 1, 1))
	for g := range between(geom.Pos{}, cells.Block()) {
		point := box.Min.Add(geom.V(size.X*float64(g.X)/cells.X, size.Y*float64(g.Y)/cells.Y, size.Z*float64(g.Z)/cells.Z))
		// The centre lies on the ground, which must not count as being in the way.
		if all++; e.dim.clearLine(point, center.Add(geom.V(0, 1e-3, 0))) {
			open++
		}
	}
	return open / all
}
