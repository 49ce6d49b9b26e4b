package model

import (
	"slices"

	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Item is how an item looks. Its faces fill a block whose middle is the origin.
type Item struct {
	Faces []Face
	// Flat items are a picture, one sixteenth thick, that faces south.
	Flat bool
}

// Item returns the model of an item.
func (s *Set) Item(kind *data.Item) *Item {
	if s.items[kind.Name] == nil {
		it := s.makeItem(kind)
		it.Faces = moved(it.Faces, raster.At(cube.Center().Scale(-1)))
		s.items[kind.Name] = it
	}
	return s.items[kind.Name]
}

func (s *Set) makeItem(kind *data.Item) *Item {
	blocks := s.game.Blocks()
	var faces []Face
	block := blocks.Named(kind.Block)
	if block != nil {
		faces = slices.Clone(s.Block(blocks.With(block.Default, "facing", "south")).Faces)
	}
	bodiless := len(faces) > 0 && len(faces) < len(geom.Faces)
	picture, color := s.Art.Item(kind.Name, len(faces) > 0), raster.White
	switch {
	case picture == nil && (bodiless || blocks.Light(block.Default) > 0 && blocks.Is(block.Default, data.NoCollision)):
		picture = faces[len(faces)-1].Texture // a flower, a ladder or a torch
	case picture == nil:
		return &Item{Faces: faces}
	}
	if bodiless {
		color = faces[0].Color
	}
	faces = extrude(picture)
	for i := range faces {
		faces[i].Color = color
	}
	return &Item{Faces: faces, Flat: true}
}

// extrude gives a picture a thickness: each row and column of texels gets a strip on either side.
func extrude(picture *raster.Texture) []Face {
	const back, front = 7.5, 8.5
	slab := Sixteenths(0, 0, back, 16, 16, front)
	faces := []Face{Side(slab, geom.South, picture), Side(slab, geom.North, picture)}
	faces[1].Patch = [4]float64{1, 0, 0, 1}
	for i := range 16 {
		from, to, middle := float64(i), float64(i+1), (float64(i)+0.5)*px
		column, row := Sixteenths(from, 0, back, to, 16, front), Sixteenths(0, 16-to, back, 16, 16-from, front)
		strips := []Face{Side(column, geom.West, picture), Side(column, geom.East, picture), Side(row, geom.Up, picture), Side(row, geom.Down, picture)}
		strips[0].Patch, strips[2].Patch = [4]float64{middle, 0, middle, 1}, [4]float64{0, middle, 1, middle}
		strips[1].Patch, strips[3].Patch = strips[0].Patch, strips[2].Patch
		faces = append(faces, strips...)
	}
	return faces
}
