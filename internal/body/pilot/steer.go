package pilot

import (
	"math"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// gait is a way of moving towards a step.
type gait struct {
	lead   float64 // how far before a ledge to jump
	sprint bool
	hop    bool // one sprinting jump
	brake  bool // slow down to arrive
	stop   bool // and come to rest
	square bool // face the step before setting off
	low    bool // keep down: under a lintel in water or in flight, and through scaffolding
}

var (
	hop  = gait{sprint: true, hop: true}
	run  = gait{sprint: true, lead: 1.1}
	halt = gait{brake: true, stop: true}

	carefulGaits = [...]gait{
		{brake: true, sprint: true, lead: 0.5},
		{brake: true, lead: 0.3},
		{brake: true, sprint: true, square: true, lead: 0.05},
		{brake: true, square: true, low: true},
	}
)

// travelPitch has the eyes on the ground some way ahead.
const travelPitch = 10

// steer chooses the next tick's keys and look.
func (r *rehearsal) steer() Frame {
	if r.gait == run && !r.OnGround && r.following() > 0 && flatDistance(r.Pos, r.steps[r.aim].Feet) < 0.7 {
		r.aim++ // rather than turn back in mid-air
	}
	target := r.steps[r.aim]
	f, point := Frame{Look: r.Look}, target.Feet
	if flatDistance(r.Pos, point) > 0.4 && !r.stop {
		f.Look = geom.Rotation{Yaw: geom.LookAt(r.Pos, point).Yaw, Pitch: travelPitch}
	}
	neck := r.Neck
	yaw := neck.Turn(r.Look, f.Look).Yaw
	facing := math.Abs(float64(geom.WrapDegrees(f.Look.Yaw-yaw))) < 10
	climbing := r.Climbing(r.world)
	// Pressing on a wall from a ladder climbs it, so a body that is too high waits to slide down.
	if r.square && (!facing && r.OnGround || climbing && !r.OnGround && r.Pos.Y > point.Y+0.3) {
		point = r.steps[0].Feet
	}

	f.Keys = push(r.world, &r.Body, yaw, point, r.brake || r.aim == len(r.steps)-1 || target.Move == path.Leap)
	f.Keys.Sprint = r.sprint && !r.pilot.NoSprint && f.Keys.Forward && !r.InWater
	switch {
	case target.Move == path.Fly || r.Flying:
		r.fly(&f, target)
	case r.InWater || r.InLava:
		r.swim(&f.Keys, target)
	case climbing || target.Move == path.Climb || target.Floating && !target.Wet:
		r.climb(&f.Keys, target)
	case r.OnGround:
		f.Keys.Jump = point == target.Feet && r.shouldJump(f, facing)
		r.jumped = r.jumped || f.Keys.Jump
	}
	return f
}

// push returns the direction keys that best turn the body's velocity towards a point.
func push(w *world.World, body *physics.Body, yaw float32, point geom.Vec, brake bool) (keys physics.Input) {
	thrust, drag := body.Grip(w)
	way, velocity := point.Sub(body.Pos).Flat(), body.Vel.Flat()
	distance := way.Len()
	if distance > 0 {
		way = way.Scale(1 / distance)
	}
	speed := velocity.Dot(way)
	gain, drift := 1.5*thrust, velocity.Sub(way.Scale(speed))
	if brake {
		// The speed that drag, and half the pull of the opposite key, can shed within the distance.
		gain = min(gain, min(distance*(1-drag)+math.Sqrt(thrust*distance)*0.8, distance*0.7)-speed)
	} else if sideways := drift.Len(); sideways > gain { // a sprint needs the forward key
		drift = drift.Scale(gain / sideways)
	}
	want := way.Scale(gain).Sub(drift)
	if want.Len() < thrust/2 {
		return keys
	}
	const octant = 0.3827 // sin 22.5°
	sin, cos := math.Sincos(float64(yaw) * math.Pi / 180)
	forward, left, least := want.Z*cos-want.X*sin, want.X*cos+want.Z*sin, octant*want.Len()
	return physics.Input{Forward: forward > least, Back: forward < -least, Left: left > least, Right: left < -least}
}

func (r *rehearsal) shouldJump(f Frame, facing bool) bool {
	target := r.steps[r.aim]
	switch {
	case r.hop:
		return facing && f.Keys.Forward
	case target.Move == path.Leap && !r.stop: // at the last moment
		ahead := r.Mover
		ahead.Play(r.world, f)
		return !r.jumped && !ahead.OnGround
	case r.square && r.HitWall, r.stop && target.Feet.Y > r.Pos.Y+0.6:
		return true
	}
	for _, step := range r.steps[1 : r.aim+1] {
		if step.Move == path.Jump && step.Feet.Y > r.Pos.Y+0.6 {
			way := target.Feet.Sub(r.Pos).Flat()
			return !r.Clear(r.world, way.Scale(min(r.lead/way.Len(), 1)))
		}
	}
	return false
}

func (r *rehearsal) swim(keys *physics.Input, target path.Step) {
	// Water keeps four fifths of the speed each tick, so the body coasts four times as far again.
	rise := target.Feet.Y - (r.Pos.Y + 3*r.Vel.Y)
	if target.Floating && !target.Under && !r.low && !r.stop || r.InLava {
		rise += 0.6 // ride high
	}
	keys.Jump = rise > -0.1 && (target.Floating || target.Feet.Y > r.Pos.Y+0.05) || !target.Wet && r.HitWall && !r.low
	keys.Sneak = rise < -0.5 && !keys.Jump && !r.OnGround
}

func (r *rehearsal) climb(keys *physics.Input, target path.Step) {
	rise, beside := target.Feet.Y-r.Pos.Y, flatDistance(r.Pos, target.Feet) > 0.4
	switch {
	case rise > 0 && (target.Floating || rise > 0.55 || !r.OnGround):
		keys.Jump = true
	case r.square && !r.low && r.OnGround && beside && target.Floating: // catch one that ends at the feet
		keys.Jump = true
	case r.low:
		keys.Sneak = rise < -0.1
	case !r.OnGround && (beside || r.stop && target.Floating):
		keys.Sneak = rise > -0.3 // hold on
	}
}

func (r *rehearsal) fly(f *Frame, target path.Step) {
	// Flight ends on touching the ground, so the body keeps a little above it unless it means to land.
	height := target.Feet.Y + 0.3
	if r.low || r.stop && !target.Floating {
		height = target.Feet.Y - 0.2
	}
	rise := height - (r.Pos.Y + 2.5*r.Vel.Y)
	if r.Flying {
		f.Keys.Jump, f.Keys.Sneak = rise > 0.2, rise < -0.19
		return
	}
	f.Keys.Jump, f.Fly = r.OnGround && rise > 0.2 && (!r.stop || target.Floating), !r.OnGround
}
