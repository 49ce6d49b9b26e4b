package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// The server's own collision code. It shares nothing with the client's physics, so that a mistake
// in either shows as a correction.

const (
	// graze is the overlap that the game ignores.
	graze      = 1e-7
	stepHeight = float64(float32(0.6))
)

// obstacles returns the collision boxes that overlap a space. The next call reuses the slice.
func (d *Dimension) obstacles(space geom.Box) []geom.Box {
	found := d.srv.boxes[:0]
	search := space
	search.Min.Y -= 0.5 // a fence reaches into the block above it
	for pos := range touched(search) {
		state := d.State(pos)
		if d.states.Is(state, data.Climbable) && d.states.Of(state).Name == "scaffolding" {
			continue // it bears a body only from above, and only while that does not sneak
		}
		for _, box := range d.states.Shape(state) {
			if box = d.placed(box, pos, state); box.Intersects(space) {
				found = append(found, box)
			}
		}
	}
	d.srv.boxes = found
	return found
}

// placed puts one of a block's boxes into the world. The game sets bamboo and dripstone off the middle
// of their cell, by the random seed of the column.
func (d *Dimension) placed(box geom.Box, pos geom.Pos, state data.State) geom.Box {
	stray := d.traits(state).stray
	if stray == 0 {
		return box.Move(pos.Corner())
	}
	seed := int64(int32(pos.X)*3129871) ^ int64(pos.Z)*116129781
	seed = seed * (seed*42317861 + 11) >> 16
	centre := func(nibble int64) float64 {
		return 0.5 + min(max(float64(float32(nibble%16)/15)/2-0.25, -stray), stray)
	}
	return box.Move(pos.Corner().Add(geom.V(centre(seed&255), 0, centre(seed>>8&255))).Sub(box.Center().Flat()))
}

func (d *Dimension) fits(body geom.Box) bool { return len(d.obstacles(shrink(body, graze))) == 0 }

func shrink(b geom.Box, by float64) geom.Box { return b.Grow(-by, -by, -by) }

// sweep returns how much of a move the blocks allow. A body on the ground climbs low steps.
func (d *Dimension) sweep(body geom.Box, move geom.Vec, onGround bool, step float64) geom.Vec {
	boxes := d.obstacles(body.Stretch(move).Stretch(geom.V(0, step, 0)))
	allowed := slide(body, move, boxes)
	landed := move.Y < 0 && allowed.Y != move.Y
	if step == 0 || allowed.Flat() == move.Flat() || !onGround && !landed {
		return allowed
	}
	// Rising as far as the ceiling here allows, and as far as the ceiling ahead allows, can differ.
	for _, riser := range [...]geom.Box{body, body.Stretch(move.Flat())} {
		up := slide(riser, geom.V(0, step, 0), boxes)
		over := up.Add(slide(body.Move(up), move.Flat(), boxes))
		if over.Flat().LenSq() > allowed.Flat().LenSq() {
			allowed = over.Add(slide(body.Move(over), geom.V(0, move.Y-over.Y, 0), boxes))
		}
	}
	return allowed
}

// slide moves a body one axis at a time: vertically, and then along the longer side first.
func slide(body geom.Box, move geom.Vec, boxes []geom.Box) geom.Vec {
	const x, y, z = 0, 1, 2
	order := choose(math.Abs(move.X) < math.Abs(move.Z), [...]int{y, z, x}, [...]int{y, x, z})
	low, high, by := axes(body.Min), axes(body.Max), axes(move)
	for _, a := range order {
		b, c := (a+1)%3, (a+2)%3
		for _, box := range boxes {
			from, to := axes(box.Min), axes(box.Max)
			switch {
			case to[b] <= low[b]+graze || from[b] >= high[b]-graze || to[c] <= low[c]+graze || from[c] >= high[c]-graze:
			case by[a] > 0 && from[a] >= high[a]-graze:
				by[a] = min(by[a], from[a]-high[a])
			case by[a] < 0 && to[a] <= low[a]+graze:
				by[a] = max(by[a], to[a]-low[a])
			}
		}
		low[a] += by[a]
		high[a] += by[a]
	}
	return geom.V(by[x], by[y], by[z])
}

func axes(v geom.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// clearLine reports whether no block lies between two points.
func (d *Dimension) clearLine(from, to geom.Vec) bool {
	_, blocked := d.blocks.Raycast(from, to.Sub(from), from.Dist(to), d.states.Shape)
	return !blocked
}

// drift moves an entity that the server steers by its velocity, and reports whether it hit a wall.
func (e *Entity) drift(step float64) (blocked bool) {
	moved := e.dim.sweep(e.Box(), e.vel, e.onGround, step)
	e.pos = e.pos.Add(moved)
	e.onGround = e.vel.Y < 0 && moved.Y != e.vel.Y
	blocked = moved.Flat() != e.vel.Flat()
	e.vel = geom.V(choose(moved.X == e.vel.X, moved.X, 0), choose(moved.Y == e.vel.Y, moved.Y, 0), choose(moved.Z == e.vel.Z, moved.Z, 0))
	return blocked
}

// slow applies drag, and the friction of the ground. What is left of a slow slide is dropped.
func (e *Entity) slow(drag float64) {
	const creep = 0.003
	if e.onGround {
		drag *= float64(e.dim.states.Of(e.dim.State(e.pos.Add(geom.V(0, -0.5001, 0)).Block())).Friction)
	}
	e.vel = geom.V(e.vel.X*drag, e.vel.Y*0.98, e.vel.Z*drag)
	if e.vel.Flat().LenSq() < creep*creep {
		e.vel.X, e.vel.Z = 0, 0
	}
}

// resting reports whether an entity may skip this tick's physics. One that lies still looks at the
// ground only every fourth tick.
func (e *Entity) resting() bool {
	return e.onGround && e.vel == geom.Vec{} && !e.every(4)
}

// every is true once in so many ticks, at a different tick for each entity.
func (e *Entity) every(ticks int64) bool { return (e.srv.tick+int64(e.id))%ticks == 0 }
