// Package pilot turns the steps of a route into keys and looks.
//
// Nothing is done that has not been rehearsed. For the next few steps the pilot tries ways of moving,
// the fastest first, on a copy of the body. It takes the first that arrives unhurt and can then come
// to a stop, and hands back its ticks to be played. So corners are cut where they can be, ice, speed
// effects and a slow neck need no rules of their own, and a jump that would fall short is never made.
package pilot

import (
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// Horizon is how many steps ahead a leg can use.
const Horizon = 10

// hopFood is the least food at which the speed of sprint-jumping is worth its hunger.
const hopFood = 18

// Mover is a body with the neck that turns it.
type Mover struct {
	physics.Body
	Neck physics.Neck
}

// Frame is one tick of a leg.
type Frame struct {
	Keys physics.Input
	Look geom.Rotation // what the neck turns towards
	Fly  bool          // take off
	Pos  geom.Vec      // where the tick ends
}

// Play steps the mover through a frame.
func (m *Mover) Play(w *world.World, f Frame) {
	m.Look, m.Flying = m.Neck.Turn(m.Look, f.Look), m.Flying || f.Fly
	m.Step(w, f.Keys)
}

// Leg is a rehearsed piece of a route.
type Leg struct {
	Frames []Frame // valid until the pilot is next asked
	Steps  int     // how many it passes
}

// Pilot finds legs. The zero value is ready, and keeps its memory from one leg to the next.
type Pilot struct {
	NoSprint bool
	Portals  bool // may enter them

	frames []Frame
}

// Next returns a leg along steps, of which the first is the one that the body is at. A leg that
// reaches the last ends there at rest. It reports false if the body cannot get on safely.
func (p *Pilot) Next(w *world.World, m Mover, steps []path.Step) (Leg, bool) {
	try := func(aim int, g gait) (Leg, bool) { return p.attempt(w, m, steps, aim, g) }
	if len(steps) == 1 {
		return try(0, halt)
	}
	alike := runLength(steps)
	if alike > 3 && onFoot(steps[1]) && m.OnGround && !p.NoSprint && m.CanSprint() && m.Food >= hopFood {
		if leg, ok := try(min(alike, 6), hop); ok {
			return leg, true
		}
	}
	for aim := alike; aim > 0; aim = aim * 2 / 3 {
		if leg, ok := try(aim, run); ok {
			return leg, true
		}
	}
	for _, g := range carefulGaits {
		if leg, ok := try(1, g); ok {
			return leg, true
		}
	}
	// The move may yet be possible from a standing start.
	leg, ok := try(0, halt)
	return leg, ok && len(leg.Frames) > 0
}

// Holds reports whether the rest of a leg still plays out as rehearsed, in a world that has changed.
func (p *Pilot) Holds(w *world.World, m Mover, frames []Frame) bool {
	endangered := path.Hazard(w, &m.Body, p.Portals)
	for _, f := range frames {
		if m.Play(w, f); m.Pos != f.Pos || !endangered && path.Hazard(w, &m.Body, p.Portals) {
			return false
		}
	}
	return true
}

// Stay returns the keys that keep a body over a point, with its head above water and its hold on a ladder.
func Stay(w *world.World, body *physics.Body, over geom.Vec) physics.Input {
	keys := push(w, body, body.Look.Yaw, over, true)
	keys.Jump = body.InLava || body.InWater && (body.EyesInWater || !body.OnGround)
	keys.Sneak = !keys.Jump && !body.OnGround && !body.Flying && body.Climbing(w)
	return keys
}

// Coasts reports whether a body on the ground would stay on it, unharmed, if its keys were let go.
func Coasts(w *world.World, body physics.Body) bool {
	for range 100 {
		if body.Step(w, physics.Input{}); !body.OnGround || path.Hazard(w, &body, false) {
			return false
		}
		if body.Vel.Flat().LenSq() < 1e-4 {
			break
		}
	}
	return true
}

// Floats reports whether a body could tread water where it is, with no current to carry it off.
func Floats(w *world.World, body physics.Body) bool {
	const ticks, drift = 60, 1.5
	from := body.Pos
	for range ticks {
		if body.Step(w, physics.Input{Jump: body.EyesInWater}); !body.InWater || body.Pos.Dist(from) > drift || path.Hazard(w, &body, false) {
			return false
		}
	}
	return true
}

// Settles reports whether a body, even in the air, would come to rest unharmed if its keys were let go, and
// no further below a height than it can jump.
func Settles(w *world.World, body physics.Body, floor float64, portals bool) bool {
	const jump = 1.25
	for range 100 {
		fallen, height := body.FallDistance, body.Pos.Y
		body.Step(w, physics.Input{})
		if hurtByLanding(&body, fallen, height) || body.Pos.Y < floor-jump || path.Hazard(w, &body, portals) {
			return false
		}
		if Steady(w, &body) && (body.InWater || body.Vel.Flat() == geom.Vec{}) { // the last creep may be over an edge
			break
		}
	}
	return true
}

// hurtByLanding takes a body after a tick, with its fall distance and height from before it.
func hurtByLanding(body *physics.Body, fallen, height float64) bool {
	return body.Landed > 0 && fallen+max(height-body.Pos.Y, 0) > body.SafeDrop()+1e-6 && !body.MayFly
}

// Steady reports whether something holds the body: the ground, a fluid, a ladder or flight.
func Steady(w *world.World, body *physics.Body) bool {
	return body.OnGround || body.InWater || body.InLava || body.Flying || body.Climbing(w)
}

func onFoot(s path.Step) bool {
	return (s.Move == path.Walk || s.Move == path.Jump || s.Move == path.Drop) && !s.Wet && !s.Floating
}

// runLength counts the steps ahead that are of one sort, and so might be taken in one straight line.
func runLength(steps []path.Step) int {
	n, first := 1, steps[1]
	for ; n+1 < len(steps) && n < Horizon-2 && first.Move != path.Leap; n++ {
		next := steps[n+1]
		if onFoot(first) && !onFoot(next) || !onFoot(first) && (next.Move != first.Move || next.Under != first.Under) {
			break
		}
	}
	return n
}
