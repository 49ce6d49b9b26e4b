package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// move carries the body along its velocity as far as blocks allow, and reacts to what it meets.
func (b *Body) move(s scene, in Input, p impulse) {
	want := b.Vel
	if b.Spectator {
		b.Pos, b.OnGround, b.HitWall = b.Pos.Add(want), false, false
		return
	}
	if b.snag != (geom.Vec{}) {
		want = times(want, b.snag.X, b.snag.Y, b.snag.Z)
		b.snag, b.Vel = geom.Vec{}, geom.Vec{}
	}
	if in.Sneak && !b.Flying {
		want = b.backOffEdge(s, want)
	}
	got := b.collide(s, want)
	if moved := got.LenSq(); moved > epsilon || s.BlockEffectsAfterTravel && want.LenSq()-moved < epsilon {
		b.Pos = b.Pos.Add(got)
	}
	hitX, hitZ := math.Abs(want.X-got.X) >= margin, math.Abs(want.Z-got.Z) >= margin
	b.HitWall = hitX || hitZ
	b.grazedWall = b.HitWall && s.GrazingKeepsSprint && b.grazes(p, got)
	b.OnGround = want.Y != got.Y && want.Y < 0
	if s.SupportingBlock {
		b.findSupport(s, got)
	}
	b.countFall(s, got.Y)

	if !s.CornersStopBothAxes {
		// The older client zeroes Z in a copy of the velocity from before it zeroed X.
		hitZ = want.Z != got.Z
		hitX = want.X != got.X && !hitZ
	}
	if hitX {
		b.Vel.X = 0
	}
	if hitZ {
		b.Vel.Z = 0
	}
	if want.Y != got.Y {
		b.bounce(s)
	}
	if !s.BlockEffectsAfterTravel {
		b.touchBlocks(s, in)
	}
	b.wade(s)
}

// grazes reports whether the body slid on within 8 degrees of where the keys point.
func (b *Body) grazes(p impulse, got geom.Vec) bool {
	aim := b.turned(geom.Vec{X: float64(p.left), Z: float64(p.forward)})
	aimSq, gotSq := flatLenSq(aim), flatLenSq(got)
	return aimSq >= margin && gotSq >= margin && math.Acos(aim.Dot(got)/math.Sqrt(aimSq*gotSq)) < wide(0.13962634)
}

func (b *Body) countFall(s scene, dy float64) {
	if !b.InWater {
		b.senseWater(s)
	}
	if b.OnGround {
		b.Landed, b.FallDistance = b.FallDistance, 0
	} else if dy < 0 {
		b.FallDistance -= dy
	}
}

// backOffEdge shortens a sneaking move until it leaves ground within a step below the body.
func (b *Body) backOffEdge(s scene, v geom.Vec) geom.Vec {
	box, step, feet := b.Box(), float64(b.StepHeight), b.footing()
	falls := func(dx, dz, depth float64) bool {
		below := box.Move(geom.Vec{X: dx, Y: -depth, Z: dz})
		if s.MovementAttributes {
			below.Min.Y, below.Max.Y = below.Min.Y-margin, box.Min.Y
		}
		return s.free(below, feet)
	}
	if v.Y > 0 && s.PromptAirSprint || !b.OnGround && (b.FallDistance >= step || falls(0, 0, step-b.FallDistance)) {
		return v
	}
	shorten := func(d float64) float64 {
		const notch = 0.05
		if math.Abs(d) <= notch {
			return 0
		}
		return d - math.Copysign(notch, d)
	}
	for v.X != 0 && falls(v.X, 0, step) {
		v.X = shorten(v.X)
	}
	for v.Z != 0 && falls(0, v.Z, step) {
		v.Z = shorten(v.Z)
	}
	for v.X != 0 && v.Z != 0 && falls(v.X, v.Z, step) {
		v.X, v.Z = shorten(v.X), shorten(v.Z)
	}
	return v
}

// findSupport picks, among the blocks under the soles, the one whose centre is nearest.
func (b *Body) findSupport(s scene, moved geom.Vec) {
	was := b.supported
	if b.supported = false; !b.OnGround {
		return
	}
	soles := b.Box()
	soles.Min.Y, soles.Max.Y = soles.Min.Y-1e-6, soles.Min.Y
	b.support, b.supported = s.nearestIn(soles, b.Pos, b.footing())
	if !b.supported && was {
		b.support, b.supported = s.nearestIn(soles.Move(geom.Vec{X: -moved.X, Z: -moved.Z}), b.Pos, b.footing())
	}
}

// ground returns the block whose friction applies: the one half a block down, so that ice is felt
// through a carpet or a slab.
func (b *Body) ground(s scene) geom.Pos {
	if s.SupportingBlock {
		return b.beneath(wide(0.500001))
	}
	return b.beneath(0.5000001)
}

// trodden returns the block that the body lands or steps on.
func (b *Body) trodden() geom.Pos { return b.beneath(wide(0.2)) }

func (b *Body) beneath(depth float64) geom.Pos {
	if b.supported {
		return geom.Pos{X: b.support.X, Y: floor(b.Pos.Y - depth), Z: b.support.Z}
	}
	return geom.Vec{X: b.Pos.X, Y: b.Pos.Y - depth, Z: b.Pos.Z}.Block()
}

func (b *Body) bounce(s scene) {
	fall := b.Vel.Y
	b.Vel.Y = 0
	switch under := s.at(b.trodden()).kind; {
	case b.Sneaking || under != slime && under != bed:
	case fall >= 0:
		b.Vel.Y = fall
	case under == slime:
		b.Vel.Y, b.Landed = -fall, 0
	default:
		b.Vel.Y = -fall * wide(0.66)
	}
}

// wade applies the drag of soul sand and honey.
func (b *Body) wade(s scene) {
	here := s.at(b.Pos.Block())
	if b.Flying || here.kind == openWater || here.kind == bubblesUp || here.kind == bubblesDown {
		return
	}
	if here.kind.drags() || s.at(b.ground(s)).kind.drags() {
		factor := float64(0.4 + float32(b.GroundEfficiency*(1-float32(0.4))))
		b.Vel = times(b.Vel, factor, 1, factor)
	}
}

// touchBlocks applies the effects of the block underfoot and of those that the body is inside.
func (b *Body) touchBlocks(s scene, in Input) {
	if rise := math.Abs(b.Vel.Y); b.OnGround && !in.Sneak && rise < 0.1 && s.at(b.trodden()).kind == slime {
		stick := 0.4 + float64(rise*0.2)
		b.Vel = times(b.Vel, stick, 1, stick)
	}
	if b.Flying || b.calm(s) {
		return
	}
	inset := 0.001
	if s.BlockEffectsAfterTravel {
		inset = margin
	} else if s.PromptAirSprint {
		inset = epsilon
	}
	box := b.Box().Grow(-inset, -inset, -inset)
	low, high := box.Min.Block(), box.Max.Block()
	for x := low.X; x <= high.X; x++ {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				if at := (geom.Pos{X: x, Y: y, Z: z}); s.at(at).kind >= honey {
					b.touch(s, at)
				}
			}
		}
	}
}

func (b *Body) touch(s scene, at geom.Pos) {
	switch kind := s.at(at).kind; kind {
	case cobweb:
		b.snag, b.FallDistance = geom.Vec{X: 0.25, Y: wide(0.05), Z: 0.25}, 0
		if b.Weaving {
			b.snag = geom.Vec{X: 0.5, Y: 0.25, Z: 0.5}
		}
	case berryBush:
		b.snag, b.FallDistance = geom.Vec{X: wide(0.8), Y: 0.75, Z: wide(0.8)}, 0
	case powderSnow:
		if s.at(b.Pos.Block()).kind == powderSnow {
			b.snag, b.FallDistance = geom.Vec{X: wide(0.9), Y: 1.5, Z: wide(0.9)}, 0
		}
	case honey:
		b.slideDownHoney(s, at)
	case bubblesUp, bubblesDown:
		b.Vel.Y = bubbleSpeed(b.Vel.Y, kind, s.at(at.Up()).kind == air)
		b.FallDistance = 0
	}
}

func bubbleSpeed(rise float64, column kind, surface bool) float64 {
	switch {
	case column == bubblesDown && surface:
		return max(-0.9, rise-0.03)
	case column == bubblesDown:
		return max(-0.3, rise-0.03)
	case surface:
		return min(1.8, rise+0.1)
	}
	return min(0.7, rise+0.06)
}

func (b *Body) slideDownHoney(s scene, at geom.Pos) {
	fall, slide := b.Vel.Y, -0.05
	if s.BlockEffectsAfterTravel { // gravity and drag have been applied already
		fall, slide = fall/verticalDrag+0.08, (slide-0.08)*verticalDrag
	}
	off := b.Pos.Sub(at.Center())
	beside := max(math.Abs(off.X), math.Abs(off.Z))+epsilon > 0.4375+float64(float32(Width*b.Scale/2))
	if b.OnGround || !beside || fall >= -0.08 || b.Pos.Y > float64(at.Y)+0.9375-epsilon {
		return
	}
	if fall < -0.13 {
		b.Vel = b.Vel.Scale(-0.05 / fall)
	}
	b.Vel.Y, b.FallDistance = slide, 0
}
