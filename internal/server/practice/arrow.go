package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

const (
	// arrowForce times the speed, in blocks a tick, is an arrow's damage.
	arrowForce    = 2
	arrowSpeed    = 1.6
	arrowGravity  = 0.05
	arrowDrag     = 0.99
	arrowLifetime = 60 * second
)

// arrow flies until it hits. One that sticks in a block cannot be picked up, as a skeleton's cannot.
type arrow struct {
	shooter *Entity
	force   float64
	age     int
}

// shoot aims above the target for the drop, and the better the harder the game is.
func (e *Entity) shoot(target *Entity) {
	s, from := e.srv, e.Eyes().Sub(geom.V(0, 0.1, 0))
	aim := target.pos.Add(geom.V(0, float64(target.height)/3, 0)).Sub(from)
	aim.Y += aim.Flat().Len() / 5
	scatter := 0.0172275 * float64(14-4*int(s.difficulty))
	aim = geom.LookAt(geom.Vec{}, aim).Direction().Add(geom.V(s.spread(scatter), s.spread(scatter), s.spread(scatter)))
	force := arrowForce + float64(0.11*float64(s.difficulty)) + s.spread(0.57425)
	e.dim.spawn("arrow", from, &arrow{shooter: e, force: force}).vel = aim.Scale(arrowSpeed)
}

func (a *arrow) tick(e *Entity) {
	if a.age++; a.age > arrowLifetime || e.inVoid() || e.frozen() {
		e.remove()
		return
	}
	if e.onGround {
		return
	}
	d, share := e.dim, 1.0 // of this tick's flight that is clear
	wall, stuck := d.blocks.Raycast(e.pos, e.vel, e.vel.Len(), d.states.Shape)
	if stuck {
		share = wall.Distance / e.vel.Len()
	}
	if victim := a.victim(e, share); victim != nil {
		blame := choose(a.shooter != nil, a.shooter, e)
		victim.hurt(float32(math.Ceil(e.vel.Len()*a.force)), harm{kind: "arrow", attacker: blame, direct: e})
		e.remove()
		return
	}
	e.pos = e.pos.Add(e.vel.Scale(share))
	if stuck {
		e.vel, e.onGround = geom.Vec{}, true
		e.show("in_ground", true)
		return
	}
	view := geom.LookAt(geom.Vec{}, e.vel)
	e.rot = geom.Rotation{Yaw: -view.Yaw, Pitch: -view.Pitch} // the game mirrors a projectile's angles
	e.vel = e.vel.Scale(choose(e.touching().water, 0.6, arrowDrag)).Sub(geom.V(0, arrowGravity, 0))
}

// victim returns the first entity in a share of this tick's flight, or nil.
func (a *arrow) victim(e *Entity, share float64) (first *Entity) {
	const margin = 0.3
	for _, other := range e.dim.entities {
		if other == a.shooter || !e.dim.holds(other) || !other.solid() {
			continue
		}
		body := other.Box().Grow(margin, margin, margin)
		if body.Nearest(e.pos) == e.pos {
			return other
		}
		if at, _, ok := body.Hit(e.pos, e.vel); ok && at <= share {
			first, share = other, at
		}
	}
	return first
}
