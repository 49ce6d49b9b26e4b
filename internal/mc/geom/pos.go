// Package geom holds the game's coordinates: blocks, points, boxes, faces and view angles.
// X grows to the east, Y upwards and Z to the south; the unit is one block.
//
// Every product that feeds a sum is wrapped in a conversion. Go may otherwise fuse the two on
// arm64, and the result would differ from Java's in the last bit.
package geom

import "fmt"

// Pos is the position of a block.
type Pos struct {
	X int `json:"x"`
	Y int `json:"y"`
	Z int `json:"z"`
}

// P is shorthand for a Pos.
func P(x, y, z int) Pos { return Pos{x, y, z} }

// Add returns the sum of both positions.
func (p Pos) Add(q Pos) Pos { return Pos{p.X + q.X, p.Y + q.Y, p.Z + q.Z} }

// Sub returns the offset from q to p.
func (p Pos) Sub(q Pos) Pos { return Pos{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Offset returns the block that lies the given distances away.
func (p Pos) Offset(dx, dy, dz int) Pos { return Pos{p.X + dx, p.Y + dy, p.Z + dz} }

// Side returns the neighbour that touches the given face.
func (p Pos) Side(f Face) Pos { return p.Add(f.Normal()) }

// Up returns the block above.
func (p Pos) Up() Pos { return Pos{p.X, p.Y + 1, p.Z} }

// Down returns the block below.
func (p Pos) Down() Pos { return Pos{p.X, p.Y - 1, p.Z} }

// Corner returns the block's lowest corner.
func (p Pos) Corner() Vec { return Vec{float64(p.X), float64(p.Y), float64(p.Z)} }

// Center returns the middle of the block.
func (p Pos) Center() Vec { return p.Corner().Add(Vec{0.5, 0.5, 0.5}) }

// Feet returns the middle of the block's floor, where a body inside it stands.
func (p Pos) Feet() Vec { return p.Corner().Add(Vec{0.5, 0, 0.5}) }

// Box returns the whole cube that the block occupies.
func (p Pos) Box() Box { return Box{p.Corner(), p.Offset(1, 1, 1).Corner()} }

// Chunk returns the column that holds the block.
func (p Pos) Chunk() ChunkPos { return ChunkPos{int32(p.X >> 4), int32(p.Z >> 4)} }

// Min returns the lowest corner of the box that holds both positions.
func (p Pos) Min(q Pos) Pos { return Pos{min(p.X, q.X), min(p.Y, q.Y), min(p.Z, q.Z)} }

// Max returns the highest corner of the box that holds both positions.
func (p Pos) Max(q Pos) Pos { return Pos{max(p.X, q.X), max(p.Y, q.Y), max(p.Z, q.Z)} }

// DistSq returns the squared distance to q.
func (p Pos) DistSq(q Pos) int {
	d := p.Sub(q)
	return d.X*d.X + d.Y*d.Y + d.Z*d.Z
}

// String writes the position as commands take it: "20 5 -3".
func (p Pos) String() string { return fmt.Sprintf("%d %d %d", p.X, p.Y, p.Z) }

// ChunkPos is the position of a column of 16 by 16 blocks.
type ChunkPos struct{ X, Z int32 }

// Origin returns the column's north-west block at y 0.
func (c ChunkPos) Origin() Pos { return Pos{int(c.X) << 4, 0, int(c.Z) << 4} }

func (c ChunkPos) String() string { return fmt.Sprintf("%d,%d", c.X, c.Z) }
