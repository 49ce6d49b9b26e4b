package skill

import (
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// aimed is how far off, in degrees, a view may be and still count as on its target.
	aimed = 0.5
	// trackTicks is how long a view goes after a moving target. A slow neck on a body that bobs in water never catches it.
	trackTicks = 2 * bot.TicksPerSecond
	// turnTicks is enough for the slowest neck that makes sense.
	turnTicks = 10 * bot.TicksPerSecond
)

// Face turns the view until the server knows it to have a rotation. That takes no time if it already does.
func Face(t *bot.Task, rotation geom.Rotation) error {
	if !geom.V(float64(rotation.Yaw), float64(rotation.Pitch), 0).Finite() {
		return fault.New(fault.BadArgument, "yaw and pitch must be finite numbers")
	}
	rotation.Pitch = min(max(rotation.Pitch, -90), 90)
	return turn(t, func() geom.Rotation { return rotation })
}

// LookAt turns the view to a point.
func LookAt(t *bot.Task, point geom.Vec) error {
	if !point.Finite() {
		return fault.New(fault.BadArgument, "coordinates must be finite numbers")
	}
	return turn(t, func() geom.Rotation { return toward(t.Bot, point) })
}

// toward keeps the yaw for a point straight above or below, where any would do.
func toward(b *bot.Bot, point geom.Vec) geom.Rotation {
	eye := b.Body.Eye()
	rotation := geom.LookAt(eye, point)
	if point.Sub(eye).Flat().Len() < 1e-3 {
		rotation.Yaw = b.Body.Look.Yaw
	}
	return rotation
}

// turn ends when the view has arrived where it was last aimed, since a body that is moving never
// quite catches up with its target.
func turn(t *bot.Task, target func() geom.Rotation) error {
	want := target()
	for ticks := 0; !near(t.Self.Rotation, want); ticks++ {
		if ticks == turnTicks {
			return fault.New(fault.Timeout, "the view did not settle within %s", bot.Seconds(turnTicks)).WithHint("stand still and try again")
		}
		if ticks < trackTicks {
			want = target()
		}
		t.Aim(want)
		if err := t.Tick(); err != nil {
			return err
		}
	}
	return t.Stopping()
}

func near(a, b geom.Rotation) bool {
	return math.Abs(float64(geom.WrapDegrees(a.Yaw-b.Yaw))) < aimed && math.Abs(float64(a.Pitch-b.Pitch)) < aimed
}
