package geom

import "math"

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// BodyBox returns the box of an entity whose feet are at the given point. The game keeps sizes as
// float32, so a player's half width is 0.30000001192…, and servers reject a body that is narrower.
func BodyBox(feet Vec, width, height float32) Box {
	half := float64(width / 2)
	return Box{Vec{feet.X - half, feet.Y, feet.Z - half}, Vec{feet.X + half, feet.Y + float64(height), feet.Z + half}}
}

// Move shifts the box.
func (b Box) Move(by Vec) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grow pushes the sides outwards, or inwards for negative distances.
func (b Box) Grow(x, y, z float64) Box {
	by := Vec{x, y, z}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// Stretch returns the space that the box sweeps as it moves.
func (b Box) Stretch(by Vec) Box {
	return Box{
		b.Min.Add(Vec{min(by.X, 0), min(by.Y, 0), min(by.Z, 0)}),
		b.Max.Add(Vec{max(by.X, 0), max(by.Y, 0), max(by.Z, 0)}),
	}
}

// Intersects reports whether the boxes overlap. Touching is not overlapping.
func (b Box) Intersects(c Box) bool {
	return b.Min.X < c.Max.X && b.Max.X > c.Min.X &&
		b.Min.Y < c.Max.Y && b.Max.Y > c.Min.Y &&
		b.Min.Z < c.Max.Z && b.Max.Z > c.Min.Z
}

// Center returns the middle of the box.
func (b Box) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Nearest returns the point of the box that is closest to p.
func (b Box) Nearest(p Vec) Vec {
	return Vec{
		min(max(p.X, b.Min.X), b.Max.X),
		min(max(p.Y, b.Min.Y), b.Max.Y),
		min(max(p.Z, b.Min.Z), b.Max.Z),
	}
}

// Hit returns where the ray from origin along direction enters the box, in lengths of direction,
// and through which face. A ray that starts inside the box misses it.
func (b Box) Hit(origin, direction Vec) (distance float64, face Face, ok bool) {
	enter, leave := math.Inf(-1), math.Inf(1)
	for _, axis := range [...]struct {
		origin, step, low, high float64
		lowFace                 Face
	}{
		{origin.X, direction.X, b.Min.X, b.Max.X, West},
		{origin.Y, direction.Y, b.Min.Y, b.Max.Y, Down},
		{origin.Z, direction.Z, b.Min.Z, b.Max.Z, North},
	} {
		if axis.step == 0 {
			if axis.origin < axis.low || axis.origin > axis.high {
				return 0, 0, false
			}
			continue
		}
		near, far, through := (axis.low-axis.origin)/axis.step, (axis.high-axis.origin)/axis.step, axis.lowFace
		if axis.step < 0 {
			near, far, through = far, near, through.Opposite()
		}
		if near > enter {
			enter, face = near, through
		}
		leave = min(leave, far)
	}
	return enter, face, enter >= 0 && enter <= leave
}
