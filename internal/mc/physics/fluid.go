package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// How hard a current pushes, in blocks a tick squared.
const (
	waterPush    = 0.014
	lavaPush     = 0.0023333333333333335
	fastLavaPush = 0.007
)

// senseFluids starts a tick: it finds what the body is in, and lets currents push it.
func (b *Body) senseFluids(s scene) {
	b.underwater = b.EyesInWater
	b.InLava, b.lavaDepth = false, 0
	if b.senseWater(s).lavaNear {
		found, strength := s.immerse(b.Box(), lava), lavaPush
		if b.FastLava {
			strength = fastLavaPush
		}
		b.InLava, b.lavaDepth = found.depth > 0, found.depth
		b.drift(s, found, strength)
	}
	if b.InLava {
		b.FallDistance /= 2
	}

	eye := b.Eye()
	if !s.EyesAtSurface {
		eye.Y -= wide(0.11111111)
	}
	b.EyesInWater = b.InWater && s.at(eye.Block()).fluid == water && s.surface(eye.Block()) > eye.Y

	starts := b.underwater && (!s.DoubleLengths || s.at(b.Pos.Block()).fluid == water)
	b.Swimming = b.Sprinting && b.InWater && !b.Flying && (b.Swimming || starts)
}

func (b *Body) senseWater(s scene) (found immersion) {
	if !b.calm(s) {
		found = s.immerse(b.Box(), water)
	}
	b.InWater, b.waterDepth = found.cells > 0, found.depth
	if b.InWater {
		b.FallDistance = 0
		b.drift(s, found, waterPush)
	}
	return found
}

func (b *Body) drift(s scene, found immersion, strength float64) {
	if !b.Flying && found.flow != (geom.Vec{}) {
		b.Vel = s.pushed(b.Vel, found.flow.Scale(1/float64(found.cells)).Scale(strength))
	}
}

// pushed adds a current to a velocity. A weak one is raised enough to start a body at rest.
func (s scene) pushed(vel, push geom.Vec) geom.Vec {
	const least = 0.0045000000000000005
	if math.Abs(vel.X) < 0.003 && math.Abs(vel.Z) < 0.003 && push.Len() < least {
		push = s.unit(push).Scale(least)
	}
	return vel.Add(push)
}

// immersion is how a box lies in a fluid.
type immersion struct {
	cells    int      // how many cells of the fluid it touches
	depth    float64  // how far the fluid rises above its bottom
	flow     geom.Vec // the sum of those cells' currents
	lavaNear bool
}

func (s scene) immerse(box geom.Box, f fluid) (found immersion) {
	box = box.Grow(-0.001, -0.001, -0.001)
	low, high := box.Min.Block(), box.Max.Block()
	for x := low.X; x <= high.X; x++ {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				at := geom.Pos{X: x, Y: y, Z: z}
				if here := s.at(at).fluid; here != f {
					found.lavaNear = found.lavaNear || here == lava
					continue
				}
				top := s.surface(at)
				if top < box.Min.Y {
					continue
				}
				found.cells++
				found.depth = max(found.depth, top-box.Min.Y)
				flow := s.flow(at)
				if found.depth < shallow {
					flow = flow.Scale(found.depth)
				}
				found.flow = found.flow.Add(flow)
			}
		}
	}
	return found
}

// surface returns the height of the top of the fluid in a cell.
func (s scene) surface(at geom.Pos) float64 {
	here := s.at(at)
	if s.at(at.Up()).fluid == here.fluid {
		return float64(at.Y + 1)
	}
	return float64(float32(at.Y) + here.height())
}

// flow returns the direction of the current in a cell: towards lower fluid, and down a waterfall.
func (s scene) flow(at geom.Pos) geom.Vec {
	here := s.at(at)
	var sum geom.Vec
	walled := false
	for _, face := range geom.Compass {
		beside := at.Side(face)
		var drop float32
		switch next := s.at(beside); {
		case next.fluid == here.fluid:
			drop = here.height() - next.height()
		case next.fluid == dry && !next.collides:
			if below := s.at(beside.Down()); below.fluid == here.fluid {
				drop = here.height() - (below.height() - 0.8888889)
			}
		}
		sum = sum.Add(face.Normal().Corner().Scale(float64(drop)))
		walled = walled || here.falling && (s.at(beside).cube || s.at(beside.Up()).cube)
	}
	if walled {
		sum = s.unit(sum).Add(geom.Vec{Y: -6})
	}
	return s.unit(sum)
}

func (s scene) anyFluid(box geom.Box) bool {
	for x := floor(box.Min.X); float64(x) < box.Max.X; x++ {
		for y := floor(box.Min.Y); float64(y) < box.Max.Y; y++ {
			for z := floor(box.Min.Z); float64(z) < box.Max.Z; z++ {
				if s.at(geom.Pos{X: x, Y: y, Z: z}).fluid != dry {
					return true
				}
			}
		}
	}
	return false
}
