package raster

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// Space is a system of coordinates, given by where its origin and axes lie in an outer one. Its methods
// return a space within it. Angles are in radians, anticlockwise when the axis points at the viewer.
type Space struct{ Origin, X, Y, Z geom.Vec }

// At returns the outer space, moved to an origin.
func At(origin geom.Vec) Space {
	return Space{origin, geom.Vec{X: 1}, geom.Vec{Y: 1}, geom.Vec{Z: 1}}
}

// Lens returns the world as an eye sees it on a canvas: a point lies at the pixel X/Z, Y/Z, and Z blocks
// ahead. The focal length is in pixels.
func (c *Canvas) Lens(eye geom.Vec, look geom.Rotation, focal float64) Space {
	right, down, ahead := Axes(look)
	x := right.Scale(focal).Add(ahead.Scale(float64(c.Width) / 2))
	y := down.Scale(focal).Add(ahead.Scale(float64(c.Height) / 2))
	lens := Space{X: geom.V(x.X, y.X, ahead.X), Y: geom.V(x.Y, y.Y, ahead.Y), Z: geom.V(x.Z, y.Z, ahead.Z)}
	return lens.Move(eye.Scale(-1))
}

// Axes returns the directions of a view in the world.
func Axes(look geom.Rotation) (right, down, ahead geom.Vec) {
	sinYaw, cosYaw := math.Sincos(Radians(look.Yaw))
	sinPitch, cosPitch := math.Sincos(Radians(look.Pitch))
	right, ahead = geom.V(-cosYaw, 0, -sinYaw), geom.V(-sinYaw*cosPitch, -sinPitch, cosYaw*cosPitch)
	return right, Cross(ahead, right), ahead
}

// Radians converts from the game's degrees.
func Radians(degrees float32) float64 { return float64(degrees) * math.Pi / 180 }

// Cross returns the vector product.
func Cross(a, b geom.Vec) geom.Vec {
	return geom.Vec{X: a.Y*b.Z - a.Z*b.Y, Y: a.Z*b.X - a.X*b.Z, Z: a.X*b.Y - a.Y*b.X}
}

// Vector returns a direction in the outer space.
func (s *Space) Vector(v geom.Vec) geom.Vec {
	return geom.Vec{
		X: s.X.X*v.X + s.Y.X*v.Y + s.Z.X*v.Z,
		Y: s.X.Y*v.X + s.Y.Y*v.Y + s.Z.Y*v.Z,
		Z: s.X.Z*v.X + s.Y.Z*v.Y + s.Z.Z*v.Z,
	}
}

// Point returns a position in the outer space.
func (s *Space) Point(p geom.Vec) geom.Vec { return s.Origin.Add(s.Vector(p)) }

// Move shifts the origin.
func (s Space) Move(by geom.Vec) Space {
	s.Origin = s.Point(by)
	return s
}

// Scale enlarges what is in the space.
func (s Space) Scale(k float64) Space {
	return Space{s.Origin, s.X.Scale(k), s.Y.Scale(k), s.Z.Scale(k)}
}

// TurnX turns the space about its X axis.
func (s Space) TurnX(angle float64) Space {
	s.Y, s.Z = turn(s.Y, s.Z, angle)
	return s
}

// TurnY turns the space about its Y axis.
func (s Space) TurnY(angle float64) Space {
	s.Z, s.X = turn(s.Z, s.X, angle)
	return s
}

// TurnZ turns the space about its Z axis.
func (s Space) TurnZ(angle float64) Space {
	s.X, s.Y = turn(s.X, s.Y, angle)
	return s
}

// Aim turns the space so that its Z axis points along a direction, and X stays level.
func (s Space) Aim(along geom.Vec) Space {
	return s.TurnY(math.Atan2(along.X, along.Z)).TurnX(-math.Atan2(along.Y, math.Hypot(along.X, along.Z)))
}

func turn(a, b geom.Vec, angle float64) (geom.Vec, geom.Vec) {
	sin, cos := math.Sincos(angle)
	return a.Scale(cos).Add(b.Scale(sin)), b.Scale(cos).Sub(a.Scale(sin))
}
