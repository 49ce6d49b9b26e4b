package command

import (
	"strings"

	"github.com/golem/golem/internal/mc/geom"
)

// Coordinate is one number of a position or a rotation.
type Coordinate struct {
	Value float64
	// Relative means that the value was written with "~", and is added to the sender's own.
	Relative bool
}

func (c Coordinate) from(origin float64) float64 {
	if c.Relative {
		return origin + c.Value
	}
	return c.Value
}

// Coordinates are a position that may depend on the sender's.
type Coordinates struct {
	X, Y, Z Coordinate
	// Local means that the values were written with "^": they count to the sender's left, upwards
	// and forwards.
	Local bool
}

// Resolve returns the point for a sender at origin with the given view.
func (c Coordinates) Resolve(origin geom.Vec, view geom.Rotation) geom.Vec {
	if !c.Local {
		return geom.V(c.X.from(origin.X), c.Y.from(origin.Y), c.Z.from(origin.Z))
	}
	left := geom.Rotation{Yaw: view.Yaw - 90}.Direction()
	up := geom.Rotation{Yaw: view.Yaw, Pitch: view.Pitch - 90}.Direction()
	return origin.Add(left.Scale(c.X.Value)).Add(up.Scale(c.Y.Value)).Add(view.Direction().Scale(c.Z.Value))
}

// Angles are a rotation that may depend on the sender's.
type Angles struct{ Yaw, Pitch Coordinate }

// Resolve returns the rotation for a sender with the given view.
func (a Angles) Resolve(view geom.Rotation) geom.Rotation {
	return geom.Rotation{
		Yaw:   float32(a.Yaw.from(float64(view.Yaw))),
		Pitch: float32(a.Pitch.from(float64(view.Pitch))),
	}
}

// Point reads [Coordinates]. An x or z without a decimal point means the middle of that block.
func Point() Type {
	return newType("vec3", func(r *reader) Coordinates {
		centered := func() float64 {
			start := r.cursor
			value := r.double()
			if !strings.Contains(r.input[start:r.cursor], ".") {
				value += 0.5
			}
			return value
		}
		return r.coordinates(centered, r.double, "argument.pos.missing.double")
	})
}

// BlockPos reads [Coordinates] whose absolute values are whole.
func BlockPos() Type {
	return newType("block_pos", func(r *reader) Coordinates {
		whole := func() float64 { return float64(r.integer()) }
		return r.coordinates(whole, whole, "argument.pos.missing.int")
	})
}

// Rotation reads a yaw and a pitch as [Angles].
func Rotation() Type {
	return newType("rotation", func(r *reader) (a Angles) {
		start := r.cursor
		a.Yaw = r.coordinate(r.double, "argument.pos.missing.double")
		if !r.accept(' ') {
			r.failAt(start, "argument.rotation.incomplete")
		}
		a.Pitch = r.coordinate(r.double, "argument.pos.missing.double")
		return a
	})
}

func (r *reader) coordinates(horizontal, vertical func() float64, missing string) Coordinates {
	start := r.cursor
	c := Coordinates{Local: r.peek() == '^'}
	for i, axis := range [...]*Coordinate{&c.X, &c.Y, &c.Z} {
		if i > 0 && !r.accept(' ') {
			r.failAt(start, "argument.pos3d.incomplete")
		}
		switch {
		case c.Local && r.accept('^'):
			axis.Value = r.offset()
		case c.Local && r.more():
			r.failAt(start, "argument.pos.mixed")
		case axis == &c.Y:
			*axis = r.coordinate(vertical, missing)
		default:
			*axis = r.coordinate(horizontal, missing)
		}
	}
	return c
}

func (r *reader) coordinate(absolute func() float64, missing string) Coordinate {
	switch {
	case r.accept('~'):
		return Coordinate{Value: r.offset(), Relative: true}
	case r.peek() == '^':
		r.fail("argument.pos.mixed")
	case !r.more():
		r.fail(missing)
	}
	return Coordinate{Value: absolute()}
}

// offset reads the number after "~" or "^", which may be left out.
func (r *reader) offset() float64 {
	if !r.more() || r.peek() == ' ' {
		return 0
	}
	return r.double()
}
