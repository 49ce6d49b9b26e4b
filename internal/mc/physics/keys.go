package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// impulse is what the movement keys ask for, relative to the view.
type impulse struct {
	left, forward float32
	slowed        bool // by crouching, crawling or using an item
}

func axis(positive, negative bool) float32 {
	switch {
	case positive == negative:
		return 0
	case positive:
		return 1
	}
	return -1
}

// readKeys turns keys into an impulse. Crouching slows the body from the tick after the key goes down.
func (b *Body) readKeys(s scene, in Input) impulse {
	// The last tick's pose already tells whether there was room to stand.
	crouching := !b.Flying && !b.Swimming && (b.Sneaking || b.Pose != Standing) &&
		b.fits(s, Crouching) && (b.Sneaking || !b.fits(s, Standing))
	low := crouching || b.Pose == Prone && !b.InWater
	b.Sneaking = in.Sneak

	const damping, usingItem = 0.98, 0.2
	p := impulse{axis(in.Left, in.Right), axis(in.Forward, in.Back), low || in.UsingItem}
	if !s.SquareInput {
		return p.scaleIf(low, b.SneakSpeed).scaleIf(in.UsingItem, usingItem).scale(damping)
	}
	length := p.length()
	if length == 0 {
		return p
	}
	p.left, p.forward = p.left/length, p.forward/length
	return p.scale(damping).scaleIf(in.UsingItem, usingItem).scaleIf(low, b.SneakSpeed).stretchToSquare()
}

func (p impulse) scale(k float32) impulse {
	return impulse{float32(p.left * k), float32(p.forward * k), p.slowed}
}

func (p impulse) scaleIf(condition bool, k float32) impulse {
	if condition {
		return p.scale(k)
	}
	return p
}

func (p impulse) length() float32 {
	return sqrt32(float32(p.left*p.left) + float32(p.forward*p.forward))
}

// stretchToSquare gives a diagonal back the extra length that it had before inputs were normalised.
func (p impulse) stretchToSquare() impulse {
	length := p.length()
	if length == 0 {
		return p
	}
	p = p.scale(1 / length)
	x, y := abs32(p.left), abs32(p.forward)
	slope := min(x, y) / max(x, y)
	return p.scale(min(length*sqrt32(1+float32(slope*slope)), 1))
}

func (b *Body) updateSprint(in Input, p impulse) {
	forward, fed := p.forward > 0, b.Food > 6 || b.MayFly
	wading := b.InWater && !b.underwater
	if !in.Sprint || b.rules.SlownessEndsSprint && (b.Blindness || p.slowed && !b.underwater) {
		b.Sprinting = false
		return
	}
	if forward && b.CanSprint() && !in.UsingItem && !wading && (!p.slowed || b.underwater) {
		b.Sprinting = true
	}
	if b.Swimming {
		b.Sprinting = b.Sprinting && b.InWater && (forward && fed || b.OnGround || in.Sneak)
	} else if !forward || !fed || wading || b.HitWall && !b.grazedWall {
		b.Sprinting = false
	}
}

// leaveBlocks nudges a body that has a corner inside a full block towards the nearest open side.
func (b *Body) leaveBlocks(s scene) {
	reach := float64(float64(float32(Width*b.Scale)) * 0.35)
	box := b.Box()
	low, high := floor(box.Min.Y+epsilon), floor(box.Max.Y-epsilon)
	corners := s.layers(floor(b.Pos.X-reach), floor(b.Pos.X+reach), floor(b.Pos.Z-reach), floor(b.Pos.Z+reach))
	if !s.near.mayHave(corners.solid(), low, high) {
		return
	}
	suffocates := func(x, z int) bool {
		for y := low; y <= high; y++ {
			state := s.state(geom.Pos{X: x, Y: y, Z: z})
			if !s.of(state).suffocates {
				continue
			}
			// Feet that stand on a path or on soul sand are in its cell, but not in its shape.
			for _, part := range s.blocks.Shape(state) {
				if float64(y)+part.Max.Y > box.Min.Y+epsilon {
					return true
				}
			}
		}
		return false
	}
	open := geom.Pos{Y: 1} // the last column found open; corners mostly share one
	for _, corner := range [...][2]float64{{-reach, reach}, {-reach, -reach}, {reach, -reach}, {reach, reach}} {
		x, z := b.Pos.X+corner[0], b.Pos.Z+corner[1]
		column := geom.Pos{X: floor(x), Z: floor(z)}
		if column == open || !suffocates(column.X, column.Z) {
			open = column
			continue
		}
		inX, inZ := x-float64(column.X), z-float64(column.Z)
		nearest, way := math.Inf(1), geom.Pos{}
		for i, distance := range [...]float64{inX, 1 - inX, inZ, 1 - inZ} {
			side := [...]geom.Face{geom.West, geom.East, geom.North, geom.South}[i].Normal()
			if distance < nearest && !suffocates(column.X+side.X, column.Z+side.Z) {
				nearest, way = distance, side
			}
		}
		if way.X != 0 {
			b.Vel.X = math.Copysign(0.1, float64(way.X))
		} else if way.Z != 0 {
			b.Vel.Z = math.Copysign(0.1, float64(way.Z))
		}
	}
}

// swimStroke is what the jump or sneak key adds to the vertical speed in a fluid.
const swimStroke = float64(float32(0.04))

func (b *Body) riseOrSink(in Input) {
	if b.Flying {
		b.Vel.Y += float64(float32(axis(in.Jump, in.Sneak) * b.FlySpeed * 3))
	} else if b.InWater && in.Sneak {
		b.Vel.Y -= swimStroke
	}
}

func (b *Body) dropTinySpeeds() {
	const tiny = 0.003
	if math.Abs(b.Vel.Y) < tiny {
		b.Vel.Y = 0
	}
	if b.rules.SquareInput {
		if flatLenSq(b.Vel) < 9e-6 {
			b.Vel.X, b.Vel.Z = 0, 0
		}
		return
	}
	if math.Abs(b.Vel.X) < tiny {
		b.Vel.X = 0
	}
	if math.Abs(b.Vel.Z) < tiny {
		b.Vel.Z = 0
	}
}

// shallow is the depth of fluid up to which a body still jumps rather than swims.
const shallow = 0.4

func (b *Body) jump(s scene, in Input) {
	if b.jumpDelay > 0 {
		b.jumpDelay--
	}
	if !in.Jump || b.Flying {
		b.jumpDelay = 0
		return
	}
	depth := b.waterDepth
	if b.InLava {
		depth = b.lavaDepth
	}
	switch wet := b.InWater && depth > 0 || b.InLava; {
	case wet && (!b.OnGround || depth > shallow):
		b.Vel.Y += swimStroke
	case b.OnGround && b.jumpDelay == 0:
		b.leap(s)
		b.jumpDelay = 10
	}
}

func (b *Body) leap(s scene) {
	power := b.JumpStrength
	if s.at(b.Pos.Block()).kind == honey || s.at(b.ground(s)).kind == honey {
		power = float32(power * 0.5)
	}
	power += float32(0.1 * float32(b.JumpBoost))
	if float64(power) <= margin {
		return
	}
	if !s.BlockEffectsAfterTravel || float64(power) > b.Vel.Y {
		b.Vel.Y = float64(power)
	}
	if !b.Sprinting {
		return
	}
	sin, cos := s.sincos(b.Look.Yaw * radiansPerDegree)
	if s.MovementAttributes {
		b.Vel.X -= float64(float64(sin) * 0.2)
		b.Vel.Z += float64(float64(cos) * 0.2)
	} else {
		b.Vel.X -= float64(float32(sin * 0.2))
		b.Vel.Z += float64(float32(cos * 0.2))
	}
}
