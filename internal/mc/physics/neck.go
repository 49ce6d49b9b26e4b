package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

const (
	ticksPerSecond = 20
	// roundingRoom, in degrees a tick, keeps a turn inside its limits after rounding to float32.
	roundingRoom = 0.01
)

// Neck turns a view no faster than a hand on a mouse would. Its limits hold for yaw and pitch
// separately. The zero value has none and turns at once.
type Neck struct {
	MaxSpeed float64 // degrees a second
	MaxAccel float64 // degrees a second squared

	yawRate, pitchRate float64 // degrees in the last tick
}

// Limited reports whether turning takes time.
func (n *Neck) Limited() bool { return n.MaxSpeed > 0 || n.MaxAccel > 0 }

// Turn returns the view one tick later, on its way to the wanted one. Yaw takes the shorter way
// round and, like the official client's, does not wrap.
func (n *Neck) Turn(view, want geom.Rotation) geom.Rotation {
	want.Pitch = min(max(want.Pitch, -90), 90)
	yaw, pitch := float64(geom.WrapDegrees(want.Yaw-view.Yaw)), float64(want.Pitch-view.Pitch)
	if !n.Limited() {
		return geom.Rotation{Yaw: view.Yaw + float32(yaw), Pitch: want.Pitch}
	}
	n.yawRate, n.pitchRate = n.rate(yaw, n.yawRate), n.rate(pitch, n.pitchRate)
	return geom.Rotation{Yaw: view.Yaw + float32(n.yawRate), Pitch: min(max(view.Pitch+float32(n.pitchRate), -90), 90)}
}

// rate returns the fastest turn in this tick from which the view can still stop within the angle.
func (n *Neck) rate(angle, last float64) float64 {
	speed, accel := 360.0, 360.0
	if n.MaxSpeed > 0 {
		speed = max(n.MaxSpeed/ticksPerSecond-roundingRoom, roundingRoom)
	}
	if n.MaxAccel > 0 {
		accel = max(n.MaxAccel/(ticksPerSecond*ticksPerSecond)-roundingRoom, roundingRoom)
	}
	// Braking from v for k more ticks covers (k+1)v - accel·k(k+1)/2.
	left := math.Abs(angle)
	k := math.Floor((math.Sqrt(1+float64(8*left/accel)) - 1) / 2)
	best := math.Copysign(min(left/(k+1)+float64(accel*k/2), speed), angle)
	return min(max(best, last-accel), last+accel)
}
