package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

const (
	airDrag      = float32(0.91)
	verticalDrag = float64(float32(0.98))
	fluidThrust  = float32(0.02)
	climbSpeed   = 0.2
)

// travel accelerates the body, moves it, and applies drag and gravity for the next tick.
func (b *Body) travel(s scene, in Input, p impulse) {
	if b.Swimming {
		b.followGaze(s, in)
	}
	switch {
	case b.Flying:
		rise := b.Vel.Y
		b.travelInAir(s, in, p)
		b.Vel.Y, b.FallDistance = rise*0.6, 0
	case b.InWater || b.InLava:
		b.travelInFluid(s, in, p)
	default:
		b.travelInAir(s, in, p)
	}
}

// followGaze lets a swimmer rise or dive with the pitch of the view.
func (b *Body) followGaze(s scene, in Input) {
	sin, _ := s.sincos(b.Look.Pitch * radiansPerDegree)
	gaze, rate := float64(-sin), 0.06
	if gaze < -0.2 {
		rate = 0.085
	}
	overhead := geom.Vec{X: b.Pos.X, Y: b.Pos.Y + 1 - 0.1, Z: b.Pos.Z}.Block()
	if gaze <= 0 || in.Jump || s.at(overhead).fluid != dry {
		b.Vel.Y += float64((gaze - b.Vel.Y) * rate)
	}
}

func (b *Body) speed() float32 {
	if b.Sprinting {
		return float32(b.MovementSpeed * (1 + wide(0.3)))
	}
	return float32(b.MovementSpeed)
}

func (b *Body) airSpeed() float32 {
	switch {
	case b.Flying && b.Sprinting:
		return b.FlySpeed * 2
	case b.Flying:
		return b.FlySpeed
	case b.rules.PromptAirSprint && b.Sprinting, !b.rules.PromptAirSprint && b.wasSprinter:
		return 0.025999999
	}
	return 0.02
}

func (b *Body) gravity() float64 {
	if b.SlowFalling && b.Vel.Y <= 0 {
		b.FallDistance = 0
		return min(b.Gravity, 0.01)
	}
	return b.Gravity
}

func (b *Body) accelerate(p impulse, rate float32) {
	v := geom.Vec{X: float64(p.left), Z: float64(p.forward)}
	switch lengthSq := flatLenSq(v); {
	case lengthSq < epsilon:
		return
	case lengthSq > 1:
		v = b.rules.unit(v)
	}
	b.Vel = b.Vel.Add(b.turned(v.Scale(float64(rate))))
}

// turned takes a vector from the view's frame (left, up, forward) to the world's.
func (b *Body) turned(v geom.Vec) geom.Vec {
	sin32, cos32 := b.rules.sincos(b.Look.Yaw * radiansPerDegree)
	sin, cos := float64(sin32), float64(cos32)
	return geom.Vec{X: float64(v.X*cos) - float64(v.Z*sin), Z: float64(v.Z*cos) + float64(v.X*sin)}
}

func (b *Body) airGrip(s scene) (drag, rate float32) {
	if !b.OnGround {
		return airDrag, b.airSpeed()
	}
	friction := s.at(b.ground(s)).kind.friction()
	return friction * airDrag, b.speed() * (0.21600002 / (friction * friction * friction))
}

func (b *Body) travelInAir(s scene, in Input, p impulse) {
	gravity := b.gravity()
	drag, rate := b.airGrip(s)
	b.accelerate(p, rate)
	if b.climbing(s) {
		b.holdOn(s)
	}
	b.move(s, in, p)
	if (b.HitWall || in.Jump) && (b.climbing(s) || b.LeatherBoots && s.at(b.Pos.Block()).kind == powderSnow) {
		b.Vel.Y = climbSpeed
	}
	if b.Levitation > 0 {
		b.Vel.Y += float64((float64(0.05*float64(b.Levitation)) - b.Vel.Y) * 0.2)
		b.FallDistance = 0
	} else {
		b.Vel.Y -= gravity
	}
	b.Vel = times(b.Vel, float64(drag), verticalDrag, float64(drag))
}

// holdOn limits the speed on a ladder, where sneaking stops the slide.
func (b *Body) holdOn(s scene) {
	const limit = float64(float32(0.15))
	b.FallDistance = 0
	b.Vel = geom.Vec{X: min(max(b.Vel.X, -limit), limit), Y: max(b.Vel.Y, -limit), Z: min(max(b.Vel.Z, -limit), limit)}
	if b.Vel.Y < 0 && b.Sneaking && !b.Flying && s.at(b.Pos.Block()).kind != scaffolding {
		b.Vel.Y = 0
	}
}

func (b *Body) travelInFluid(s scene, in Input, p impulse) {
	startY, falling, gravity := b.Pos.Y, b.Vel.Y <= 0, b.gravity()
	if b.InWater {
		drag, rate := b.waterDrag()
		b.accelerate(p, rate)
		b.move(s, in, p)
		if b.HitWall && b.climbing(s) {
			b.Vel.Y = climbSpeed
		}
		b.Vel = times(b.Vel, float64(drag), wide(0.8), float64(drag))
		b.sink(gravity, falling)
	} else {
		b.accelerate(p, fluidThrust)
		b.move(s, in, p)
		if b.lavaDepth <= shallow {
			b.Vel = times(b.Vel, 0.5, wide(0.8), 0.5)
			b.sink(gravity, falling)
		} else {
			b.Vel = b.Vel.Scale(0.5)
		}
		b.Vel.Y -= float64(gravity / 4)
	}
	if b.HitWall {
		// Pressing against a bank with dry room above it throws the body out.
		above := b.Box().Move(geom.Vec{X: b.Vel.X, Y: b.Vel.Y + wide(0.6) - b.Pos.Y + startY, Z: b.Vel.Z})
		if s.free(above, b.footing()) && !s.anyFluid(above) {
			b.Vel.Y = wide(0.3)
		}
	}
}

func (b *Body) waterDrag() (drag, rate float32) {
	drag, rate = 0.8, fluidThrust
	if b.Sprinting {
		drag = 0.9
	}
	if strider := b.WaterEfficiency; strider > 0 {
		if !b.OnGround {
			strider *= 0.5
		}
		drag += float32((0.54600006 - drag) * strider)
		rate += float32((b.speed() - rate) * strider)
	}
	if b.DolphinsGrace {
		drag = 0.96
	}
	return drag, rate
}

// sink applies the weak gravity of fluids, which a sprint cancels.
func (b *Body) sink(gravity float64, falling bool) {
	switch pull := float64(gravity / 16); {
	case b.Sprinting || gravity == 0:
	case falling && math.Abs(b.Vel.Y-0.005) >= 0.003 && math.Abs(b.Vel.Y-pull) < 0.003:
		b.Vel.Y = -0.003
	default:
		b.Vel.Y -= pull
	}
}
