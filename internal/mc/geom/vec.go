package geom

import (
	"fmt"
	"math"
)

// Vec is a point, or a velocity in blocks a tick.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// V is shorthand for a Vec.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns the sum of both vectors.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns the vector from w to v.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale multiplies each coordinate by k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// LenSq returns the squared length.
func (v Vec) LenSq() float64 { return v.Dot(v) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.LenSq()) }

// Dist returns the distance to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Flat drops the vertical part.
func (v Vec) Flat() Vec { return Vec{v.X, 0, v.Z} }

// Block returns the block that holds the point.
func (v Vec) Block() Pos {
	return Pos{int(math.Floor(v.X)), int(math.Floor(v.Y)), int(math.Floor(v.Z))}
}

// Finite reports whether no coordinate is NaN or infinite. Servers kick for any other position.
func (v Vec) Finite() bool { return v.Sub(v) == Vec{} }

func (v Vec) String() string { return fmt.Sprintf("%.2f %.2f %.2f", v.X, v.Y, v.Z) }

// Rotation is a view direction in degrees. Yaw 0 faces south and 90 west; pitch 90 faces down.
type Rotation struct {
	Yaw   float32 `json:"yaw"`
	Pitch float32 `json:"pitch"`
}

// LookAt returns the rotation with which an eye at from sees to.
func LookAt(from, to Vec) Rotation {
	const degrees = 180 / math.Pi
	d := to.Sub(from)
	return Rotation{
		Yaw:   float32(math.Atan2(-d.X, d.Z) * degrees),
		Pitch: float32(math.Atan2(-d.Y, d.Flat().Len()) * degrees),
	}
}

// Direction returns the unit vector along the view.
func (r Rotation) Direction() Vec {
	const radians = math.Pi / 180
	sinYaw, cosYaw := math.Sincos(float64(r.Yaw) * radians)
	sinPitch, cosPitch := math.Sincos(float64(r.Pitch) * radians)
	return Vec{-sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch}
}

// Facing returns the compass direction nearest to the view, which orients placed blocks.
func (r Rotation) Facing() Face {
	return [...]Face{South, West, North, East}[int(math.Floor(float64(r.Yaw)/90+0.5))&3]
}

// WrapDegrees returns the same angle between -180 and 180.
func WrapDegrees(angle float32) float32 { return float32(math.Remainder(float64(angle), 360)) }
