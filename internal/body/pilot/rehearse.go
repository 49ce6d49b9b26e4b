package pilot

import (
	"math"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// How near to a step, in blocks on the level, counts as being at it.
const (
	stopRadius = 0.15
	passRadius = 0.55
	hopRadius  = 1.3
	restSpeed  = 0.04 // blocks a tick
)

// rehearsal is one try at a leg, on a copy of the body.
type rehearsal struct {
	Mover
	gait
	pilot *Pilot
	world *world.World
	steps []path.Step
	aim   int // the step that the body makes for

	jumped bool
}

// attempt rehearses a leg and the stop after it. The stop is kept only at the last step.
func (p *Pilot) attempt(w *world.World, m Mover, steps []path.Step, aim int, g gait) (Leg, bool) {
	p.frames = p.frames[:0]
	r := rehearsal{Mover: m, gait: g, pilot: p, world: w, steps: steps, aim: aim}
	reached, ok := r.run()
	length := len(p.frames)
	if ok && !g.stop {
		r.gait, r.steps, r.aim = halt, steps[reached:reached+1], 0
		_, ok = r.run()
	}
	if reached == len(steps)-1 {
		length = len(p.frames)
	}
	return Leg{p.frames[:length], reached}, ok
}

// run plays the gait until the body is at a step, and gives up at the first sign of harm or delay.
func (r *rehearsal) run() (reached int, ok bool) {
	shortcut, portals := r.aim > 1, r.pilot.Portals
	lowest, wet := r.Pos.Y, r.InWater
	for _, step := range r.steps[:min(r.aim+3, len(r.steps))] {
		lowest, wet = min(lowest, step.Feet.Y), wet || step.Wet
	}
	if wet { // a dive from a height goes deep
		lowest -= 8
	}
	escaping := !shortcut && path.Hazard(r.world, &r.Body, portals)
	for ticks, limit := 0, r.patience(); ticks <= limit; ticks++ {
		if reached, ok = r.arrived(); ok {
			return reached, !r.hop || float64(ticks) <= r.estimate(reached)
		}
		if r.hop && r.OnGround && (r.jumped || ticks > 2) {
			break
		}
		frame, fallen, height := r.steer(), r.FallDistance, r.Pos.Y
		r.Play(r.world, frame)
		frame.Pos = r.Pos
		r.pilot.frames = append(r.pilot.frames, frame)

		hurt := hurtByLanding(&r.Body, fallen, height)
		astray := r.Pos.Y < lowest-0.7 || shortcut && (r.InWater && !wet || r.HitWall && r.OnGround && !frame.Keys.Jump)
		if hurt || astray || !escaping && path.Hazard(r.world, &r.Body, portals) {
			break
		}
	}
	return 0, false
}

// estimate returns the ticks that the route allows for the way to a step.
func (r *rehearsal) estimate(to int) (ticks float64) {
	for _, step := range r.steps[1 : to+1] {
		ticks += step.Ticks
	}
	return ticks
}

// patience returns the ticks after which a try has failed. A short cut must not be much slower than
// the long way round; a single step may take its time.
func (r *rehearsal) patience() int {
	if r.aim > 1 || r.gait == run {
		return int(1.4*r.estimate(r.aim)) + 12
	}
	return int(3*r.estimate(r.aim)) + 120
}

// arrived returns the furthest step that the body is at, if that ends the leg.
func (r *rehearsal) arrived() (step int, ok bool) {
	first, last, radius := r.aim, min(r.aim+2, len(r.steps)-1), passRadius
	switch {
	case r.stop:
		return 0, r.at(r.steps[0], stopRadius) && r.resting(r.steps[0])
	case r.hop && !r.jumped:
		return 0, false
	case r.hop:
		first, radius = 3, hopRadius
	}
	last = min(last, r.aim+r.following())
	for i := last; i >= first; i-- {
		if r.at(r.steps[i], radius) {
			return i, true
		}
	}
	return 0, false
}

// following counts the steps after the aim that a body on foot may overshoot to.
func (r *rehearsal) following() (n int) {
	for n < 2 && r.aim+n+1 < len(r.steps) && onFoot(r.steps[r.aim+n]) && onFoot(r.steps[r.aim+n+1]) {
		n++
	}
	return n
}

func (r *rehearsal) at(step path.Step, radius float64) bool {
	off := r.Pos.Sub(step.Feet)
	switch {
	case off.Flat().LenSq() > radius*radius:
		return false
	case step.Floating || step.Wet:
		return off.Y > -0.3 && off.Y < 0.9 && Steady(r.world, &r.Body)
	}
	return r.OnGround && math.Abs(off.Y) <= 0.55
}

func (r *rehearsal) resting(step path.Step) bool {
	inCell := r.Pos.Y >= step.Feet.Y-1e-6 && (r.OnGround || r.Pos.Y < step.Feet.Y+0.7)
	still := r.Vel.Flat().LenSq() < restSpeed*restSpeed && (!r.Flying || math.Abs(r.Vel.Y) < 0.1)
	// Nothing stays still in a current.
	return inCell && (still || r.InWater)
}

func flatDistance(a, b geom.Vec) float64 { return a.Sub(b).Flat().Len() }
