package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	boatWidth  = 1.375
	boatHeight = 0.5625
)

// medium is what a boat lies in or on.
type medium uint8

const (
	afloat medium = iota
	aground
	airborne
	sunk
	sunkInCurrent
)

// Boat is a boat's state of motion, which the client of the player at its oars computes.
type Boat struct {
	Pos, Vel geom.Vec
	Yaw      float32
	Spin     float32 // degrees a tick
	OnGround bool
	HitWall  bool

	rules  *rules
	medium medium
}

// NewBoat returns a boat at rest.
func NewBoat(game *data.Game, pos geom.Vec, yaw float32) Boat {
	return Boat{Pos: pos, Yaw: yaw, rules: rulesOf(game)}
}

// Box returns the space that the boat fills.
func (b *Boat) Box() geom.Box { return geom.BodyBox(b.Pos, boatWidth, boatHeight) }

// Paddles returns which oars the keys move, as the server is told.
func (in Input) Paddles() (left, right bool) {
	return in.Right && !in.Left || in.Forward, in.Left && !in.Right || in.Forward
}

// Step advances the boat by one tick. Left and Right turn it; Forward and Back row.
func (b *Boat) Step(w *world.World, in Input) {
	if !w.Loaded(b.Pos.Block()) {
		return
	}
	s := scene{b.rules, w, around(b.Pos)}
	if found := s.immerse(b.Box(), water); found.flow != (geom.Vec{}) {
		b.Vel = s.pushed(b.Vel, s.unit(found.flow.Scale(1/float64(found.cells))).Scale(waterPush))
	}
	b.float(s)
	b.row(in)

	var room [usualBoxes]geom.Box
	box, want := b.Box(), b.Vel
	got := slide(box, want, s.boxes(room[:0], box.Stretch(want), footing{y: b.Pos.Y}))
	b.Pos = b.Pos.Add(got)
	b.OnGround, b.HitWall = want.Y < 0 && got.Y != want.Y, got.Flat() != want.Flat()
	if got.X != want.X {
		b.Vel.X = 0
	}
	if got.Y != want.Y {
		b.Vel.Y = 0
	}
	if got.Z != want.Z {
		b.Vel.Z = 0
	}
}

// float applies buoyancy, gravity and drag.
func (b *Boat) float(s scene) {
	was := b.medium
	var level float64
	var drag float32
	b.medium, level, drag = b.survey(s)
	if was == airborne && b.medium != airborne && b.medium != aground {
		// A boat that drops into water is set on its surface.
		at := b.Pos.Block()
		for s.at(at.Up()).fluid == water {
			at = at.Up()
		}
		b.Pos.Y, b.Vel.Y, b.medium = max(level, s.surface(at))-boatHeight+0.101, 0, afloat
		return
	}
	gravity, lift := wide(0.04), 0.0
	if s.MovementAttributes {
		gravity = 0.04
	}
	switch b.medium {
	case afloat:
		lift = (level - b.Pos.Y) / boatHeight
	case sunk:
		lift = wide(0.01)
	case sunkInCurrent:
		gravity = 7e-4
	}
	b.Vel = times(b.Vel, float64(drag), 1, float64(drag))
	b.Vel.Y -= gravity
	b.Spin = float32(b.Spin * drag)
	if lift > 0 {
		b.Vel.Y = float64((b.Vel.Y + float64(lift*0.06153846016296973)) * 0.75)
	}
}

// survey returns what the boat lies in, the level of any water, and the share of speed that a tick leaves.
func (b *Boat) survey(s scene) (m medium, level float64, drag float32) {
	box := b.Box()
	m, level = airborne, math.Inf(-1)
	var friction, touched float32
	for x := floor(box.Min.X); float64(x) < box.Max.X; x++ {
		for z := floor(box.Min.Z); float64(z) < box.Max.Z; z++ {
			if top := (geom.Pos{X: x, Y: floor(box.Max.Y + 0.001), Z: z}); s.at(top).fluid == water && box.Max.Y+0.001 < s.surface(top) {
				if here := s.at(top); here.level < 8 || here.falling {
					return sunkInCurrent, box.Max.Y, 0.9
				}
				m = sunk
			}
			if keel := (geom.Pos{X: x, Y: floor(box.Min.Y), Z: z}); s.at(keel).fluid == water {
				level = max(level, s.surface(keel))
			}
		}
	}
	if m == sunk {
		return sunk, box.Max.Y, 0.45
	}
	if box.Min.Y < level {
		return afloat, level, 0.9
	}
	box.Min.Y, box.Max.Y = box.Min.Y-0.001, box.Min.Y
	last := geom.Pos{Y: math.MaxInt}
	s.each(box, footing{y: b.Pos.Y}, func(at geom.Pos, _ geom.Box) bool {
		if at != last {
			friction, touched, last = friction+s.at(at).kind.friction(), touched+1, at
		}
		return true
	})
	if touched > 0 {
		return aground, level, friction / touched
	}
	return airborne, level, 0.9
}

func (b *Boat) row(in Input) {
	var thrust float32
	b.Spin += axis(in.Right, in.Left)
	b.Yaw += b.Spin
	if in.Left != in.Right && !in.Forward && !in.Back {
		thrust += 0.005
	}
	if in.Forward {
		thrust += 0.04
	}
	if in.Back {
		thrust -= 0.005
	}
	sin, _ := b.rules.sincos(-b.Yaw * radiansPerDegree)
	_, cos := b.rules.sincos(b.Yaw * radiansPerDegree)
	b.Vel.X += float64(float32(sin * thrust))
	b.Vel.Z += float64(float32(cos * thrust))
}
