package dragon

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const radian = math.Pi / 180

// flight is all that places the dragon's head, as far as a client can reckon it.
type flight struct {
	pos, vel geom.Vec
	yaw      float64
	// swing is ten times the turn of the last tick, in degrees. It bends the neck, and is never sent.
	swing float64
	// heights are those of the body before each of its last moves, the latest first.
	heights [11]float64
	phase   proto.DragonPhase
	// perch is where it is landing, and prey whom it will turn to there.
	perch, prey geom.Vec
	// turns is for how many more ticks it is known to turn there.
	turns int
}

// nose is the direction of a yaw. The dragon faces the other way from all other mobs.
func nose(yaw float64) geom.Vec { return geom.V(math.Sin(yaw*radian), 0, -math.Cos(yaw*radian)) }

func wrap(degrees float64) float64 { return math.Remainder(degrees, 360) }

func direction(v geom.Vec) geom.Vec { return v.Scale(1 / max(v.Len(), 1e-4)) }

// along returns the middle of the underside of the part that lies so far out on the neck.
func (f *flight) along(length float64) geom.Vec {
	const bend, tilt = 0.01 / radian, 10 * radian
	rise, run := math.Sincos((f.heights[5] - f.heights[10]) * tilt)
	lag := f.heights[5] - f.heights[0]
	if f.phase.Sitting() {
		lag = -1
	}
	return f.pos.Add(nose(f.yaw - bend*f.swing).Scale(length * run)).Add(geom.V(0, lag+length*rise, 0))
}

func (f *flight) head() geom.Vec { return f.along(6.5) }

func (f *flight) trunk() geom.Vec { return f.pos.Add(nose(f.yaw).Scale(0.5)) }

// touches reports whether the head, the neck or the body reaches into a box. They break what they touch.
func (f *flight) touches(box geom.Box) bool {
	return box.Intersects(geom.BodyBox(f.head(), 1, 1)) || box.Intersects(geom.BodyBox(f.along(5.5), 3, 3)) ||
		box.Intersects(geom.BodyBox(f.trunk(), 5, 3))
}

// advance lets one tick pass. Only a landing has a goal that a client knows; any other flight is taken
// to go on in the same curve.
func (f *flight) advance() {
	copy(f.heights[1:], f.heights[:])
	f.heights[0] = f.pos.Y
	if f.phase == proto.DragonLanding && f.pos.Dist(f.perch) < 1 {
		f.phase = proto.DragonScanning
	}
	switch {
	case f.phase == proto.DragonLanding:
		f.land()
	case f.phase == proto.DragonScanning:
		f.scan()
	case !f.phase.Sitting():
		f.yaw += f.swing / 10
		f.push(thrust, f.facing())
	}
}

// thrust is the speed that the wings add in a tick.
const thrust = 0.06

func (f *flight) facing() geom.Vec { return direction(nose(f.yaw).Add(geom.V(0, f.vel.Y, 0))) }

// land is the game's steering towards the perch. The dragon cannot brake, so it comes down in a tight spiral.
func (f *flight) land() {
	const steepest, sharpest = 1.5, 50
	way := f.perch.Sub(f.pos)
	f.vel.Y += min(max(way.Y/max(way.Flat().Len(), 1e-4), -steepest), steepest) / 100
	facing := f.facing()
	off := f.bearing(way)
	f.swing = 0.8*f.swing + min(max(off, -sharpest), sharpest)
	f.yaw += f.swing / 10
	onCourse, near := max((facing.Dot(direction(way))+0.5)/1.5, 0), 2/(way.LenSq()+1)
	f.push(thrust*(onCourse*near+1-near), facing)
	f.vel.Y *= 0.91
}

// bearing is the turn, in degrees, that would point the dragon along a line.
func (f *flight) bearing(way geom.Vec) float64 {
	return wrap(180 - math.Atan2(way.X, way.Z)/radian - f.yaw)
}

// scan is how the perched dragon turns to its prey. Once it faces them, the neck keeps its last swing.
func (f *flight) scan() {
	const sharpest = 100
	if f.turns == 0 {
		return
	}
	f.turns--
	way := f.prey.Sub(f.head()).Flat()
	f.swing = 0.8*f.swing + min(max(f.bearing(way), -sharpest), sharpest)*0.7/((way.Len()+1)*(way.Len()+1))
	f.yaw += f.swing
}

// push moves the dragon, which loses more speed the more it is sliding sideways.
func (f *flight) push(speed float64, facing geom.Vec) {
	f.vel = f.vel.Add(nose(f.yaw).Scale(speed))
	f.pos = f.pos.Add(f.vel)
	kept := 0.8 + 0.15*(direction(f.vel).Dot(facing)+1)/2
	f.vel.X, f.vel.Z = f.vel.X*kept, f.vel.Z*kept
}
