package geom

import "slices"

// Face is a side of a block, numbered as on the wire.
type Face uint8

// The six faces.
const (
	Down Face = iota
	Up
	North
	South
	West
	East
)

var (
	// Faces lists all six faces.
	Faces = [...]Face{Down, Up, North, South, West, East}
	// Compass lists the horizontal faces, clockwise from above.
	Compass = [...]Face{North, East, South, West}

	faceNames = [...]string{"down", "up", "north", "south", "west", "east"}
	normals   = [...]Pos{{0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}, {-1, 0, 0}, {1, 0, 0}}
)

// ParseFace reads a face as block properties spell it.
func ParseFace(name string) (Face, bool) {
	i := slices.Index(faceNames[:], name)
	return Face(max(i, 0)), i >= 0
}

// Normal returns the step to the neighbour on this side.
func (f Face) Normal() Pos { return normals[f] }

// Opposite returns the face on the other side of the block.
func (f Face) Opposite() Face { return f ^ 1 }

// Clockwise turns a horizontal face by a quarter, seen from above.
func (f Face) Clockwise() Face { return [...]Face{Down, Up, East, West, North, South}[f] }

// Axis returns "x", "y" or "z", as block properties spell it.
func (f Face) Axis() string { return [...]string{"y", "z", "x"}[f/2] }

func (f Face) String() string { return faceNames[f] }
