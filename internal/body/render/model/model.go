// Package model gives blocks, items and creatures their shapes, as lists of textured faces.
package model

import (
	"math"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// px is the game's unit for models: a sixteenth of a block.
const px = 1.0 / 16

// Tint is a colour that a face takes from the biome.
type Tint uint8

// The tints.
const (
	Untinted Tint = iota
	Grass
	Foliage
	Water
)

// Face is one side of a model.
type Face struct {
	raster.Quad
	Normal geom.Vec
	// Color multiplies the texture. For a face with a Tint it is what to use where there is no biome.
	Color raster.Color
	Tint  Tint
	// Flush is set if the face lies in the Side of its block, where a neighbour can hide it.
	Flush bool
	Side  geom.Face
	// Unshaded faces are lit alike from every direction, and Glowing ones need no light at all.
	Unshaded, Glowing bool
	// Drift is how far the texture moves in a tick, in its own width and height.
	Drift [2]float64
}

// Set makes the models of one version, each when it is first needed. It belongs to one goroutine.
type Set struct {
	Art *art.Library

	game      *data.Game
	pack      *assets.Pack
	blocks    []*Block
	fluids    map[fluidKey][]Face
	items     map[string]*Item
	creatures map[string][]Part
}

// NewSet returns a set. The pack may be nil.
func NewSet(game *data.Game, pack *assets.Pack) *Set {
	return &Set{
		Art: art.NewLibrary(pack), game: game, pack: pack, blocks: make([]*Block, game.Blocks().StateCount()),
		fluids: map[fluidKey][]Face{}, items: map[string]*Item{}, creatures: map[string][]Part{},
	}
}

// Sixteenths returns a box from its corners in the game's unit for models.
func Sixteenths(x1, y1, z1, x2, y2, z2 float64) geom.Box {
	return geom.Box{Min: geom.V(x1, y1, z1).Scale(px), Max: geom.V(x2, y2, z2).Scale(px)}
}

var cube = Sixteenths(0, 0, 0, 16, 16, 16)

// Side returns a side of a box, with the part of the texture that would lie there on a whole block.
func Side(b geom.Box, side geom.Face, texture *raster.Texture) Face {
	lo, hi := b.Min, b.Max
	x, down, z := geom.Vec{X: hi.X - lo.X}, geom.Vec{Y: lo.Y - hi.Y}, geom.Vec{Z: hi.Z - lo.Z}
	var q raster.Quad
	switch side {
	case geom.Down:
		q = raster.Quad{Origin: geom.V(lo.X, lo.Y, hi.Z), U: x, V: z.Scale(-1), Patch: [4]float64{lo.X, 1 - hi.Z, hi.X, 1 - lo.Z}}
	case geom.Up:
		q = raster.Quad{Origin: geom.V(lo.X, hi.Y, lo.Z), U: x, V: z, Patch: [4]float64{lo.X, lo.Z, hi.X, hi.Z}}
	case geom.North:
		q = raster.Quad{Origin: geom.V(hi.X, hi.Y, lo.Z), U: x.Scale(-1), V: down, Patch: [4]float64{1 - hi.X, 1 - hi.Y, 1 - lo.X, 1 - lo.Y}}
	case geom.South:
		q = raster.Quad{Origin: geom.V(lo.X, hi.Y, hi.Z), U: x, V: down, Patch: [4]float64{lo.X, 1 - hi.Y, hi.X, 1 - lo.Y}}
	case geom.West:
		q = raster.Quad{Origin: geom.V(lo.X, hi.Y, lo.Z), U: z, V: down, Patch: [4]float64{lo.Z, 1 - hi.Y, hi.Z, 1 - lo.Y}}
	case geom.East:
		q = raster.Quad{Origin: hi, U: z.Scale(-1), V: down, Patch: [4]float64{1 - hi.Z, 1 - hi.Y, 1 - lo.Z, 1 - lo.Y}}
	}
	q.Texture = texture
	return Face{Quad: q, Normal: side.Normal().Corner(), Side: side, Color: raster.White}
}

// Box returns the six sides of a box in one texture and colour.
func Box(b geom.Box, texture *raster.Texture, color raster.Color) []Face {
	faces := make([]Face, len(geom.Faces))
	for i, side := range geom.Faces {
		faces[i] = Side(b, side, texture)
		faces[i].Color = color | raster.Opaque
	}
	return faces
}

// sheet returns a side that is seen from behind as well.
func sheet(b geom.Box, side geom.Face, texture *raster.Texture) Face {
	f := Side(b, side, texture)
	f.TwoSided = true
	return f
}

// moved returns faces as they lie outside a space.
func moved(faces []Face, space raster.Space) []Face {
	for i := range faces {
		f := &faces[i]
		f.Quad = f.In(&space)
		f.Normal = f.Quad.Normal()
		f.Side = nearestSide(f.Normal)
	}
	return faces
}

// about returns the space that a change, such as a turn, makes when it is centred on a pivot.
func about(pivot geom.Vec, change func(raster.Space) raster.Space) raster.Space {
	return change(raster.At(pivot)).Move(pivot.Scale(-1))
}

// facing turns faces that were made for a block which faces south.
func facing(faces []Face, side geom.Face) []Face {
	return moved(faces, about(cube.Center(), func(s raster.Space) raster.Space { return s.Aim(side.Normal().Corner()) }))
}

func nearestSide(normal geom.Vec) (nearest geom.Face) {
	best := math.Inf(-1)
	for _, side := range geom.Faces {
		if along := normal.Dot(side.Normal().Corner()); along > best {
			nearest, best = side, along
		}
	}
	return nearest
}

// turnTexture turns a face's texture clockwise by quarters.
func (f *Face) turnTexture(quarters int) {
	for range quarters & 3 {
		f.Origin, f.U, f.V = f.Origin.Add(f.U), f.V, f.U.Scale(-1)
	}
}
