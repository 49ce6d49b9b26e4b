package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// overlayGap lifts a face off the one that it decorates.
const overlayGap = 0.002

// shaper makes Golem's own model of a state: from its collision boxes, unless they would mislead the eye.
type shaper struct {
	*Set
	state data.State
	kind  *data.Block
	flags data.Flags
}

func (s shaper) get(property string) string { return s.kind.Get(s.state, property) }

func (s shaper) is(patterns string) bool { return art.Is(s.kind.Name, patterns) }

func (s shaper) front() geom.Face {
	if side, ok := geom.ParseFace(s.get("facing")); ok {
		return side
	}
	return geom.South
}

func (s shaper) texture(name string) *raster.Texture {
	return s.Art.Block(name, raster.Color(s.kind.Color))
}

func (s shaper) faces() []Face {
	faces := s.solid()
	if faces == nil {
		faces = s.thin()
	}
	if s.is("*_leaves vine lily_pad grass short_grass tall_grass fern large_fern sugar_cane bush") {
		for i := range faces {
			faces[i].Tint = Grass
		}
	}
	return faces
}

func (s shaper) solid() []Face {
	switch {
	case s.is("grass_block") && s.get("snowy") != "true":
		faces := s.boxes(cube)
		faces[geom.Up].Tint = Grass
		for _, side := range geom.Compass {
			fringe := Side(Sixteenths(0, 8, 0, 16, 16, 16).Move(side.Normal().Corner().Scale(overlayGap)), side, s.texture("grass_block_side_overlay"))
			fringe.Tint = Grass
			faces = append(faces, fringe)
		}
		return faces
	case s.is("soul_sand mud honey_block powder_snow end_gateway"):
		return s.boxes(cube)
	case s.is("snow"):
		layers, _ := strconv.Atoi(s.get("layers"))
		return s.boxes(Sixteenths(0, 0, 0, 16, float64(2*layers), 16))
	case s.flags.Has(data.Fence | data.Wall):
		return s.fence()
	case s.flags.Has(data.Gate):
		faces := s.boxes(Sixteenths(0, 5, 7, 2, 16, 9), Sixteenths(14, 5, 7, 16, 16, 9))
		if !s.flags.Has(data.Open) {
			faces = append(faces, s.boxes(Sixteenths(2, 6, 7, 14, 9, 9), Sixteenths(2, 12, 7, 14, 15, 9), Sixteenths(6, 9, 7, 10, 12, 9))...)
		}
		return facing(faces, s.front())
	case s.flags.Has(data.Bed):
		return s.bed()
	case s.is("chest *_chest"):
		latch := facing(Box(Sixteenths(7, 7, 15, 9, 11, 16), art.Hide, 0xd8d8d8), s.front())
		seam := Box(Sixteenths(0.9, 9, 0.9, 15.1, 10, 15.1), art.Hide, 0x3c2c18)
		return slices.Concat(s.boxes(s.game.Blocks().Shape(s.state)...), latch, seam)
	case s.is("end_portal_frame"):
		faces := s.boxes(Sixteenths(0, 0, 0, 16, 13, 16))
		if s.get("eye") == "true" {
			faces = append(faces, Box(Sixteenths(4, 13, 4, 12, 16, 12), s.texture("end_portal_frame_eye"), raster.White)...)
		}
		return faces
	case s.is("*_pressure_plate"):
		return s.boxes(Sixteenths(1, 0, 1, 15, 1, 15))
	case s.is("*_button lever tripwire_hook"):
		side := art.Rules[geom.Face]{{"floor", geom.Up}, {"ceiling", geom.Down}}.Of(s.get("face"), s.front())
		return facing(s.boxes(Sixteenths(5, 6, 0, 11, 10, 2)), side)
	case s.is("*_wall_sign *_wall_banner"):
		return facing(s.boxes(Sixteenths(0, 4, 0, 16, 12, 2)), s.front())
	case s.is("*_sign *_banner"):
		sixteenths, _ := strconv.Atoi(s.get("rotation"))
		turned := about(cube.Center(), func(s raster.Space) raster.Space { return s.TurnY(-float64(sixteenths) * math.Pi / 8) })
		return moved(s.boxes(Sixteenths(7, 0, 7, 9, 8, 9), Sixteenths(0, 8, 7, 16, 16, 9)), turned)
	case s.is("*torch"):
		return s.torch()
	case s.is("ladder lily_pad"):
		return nil
	}
	return s.boxes(s.game.Blocks().Shape(s.state)...)
}

func (s shaper) boxes(boxes ...geom.Box) (faces []Face) {
	for _, box := range boxes {
		for _, side := range geom.Faces {
			f := Side(box, side, s.texture(s.textureName(side)))
			if axis := s.get("axis"); axis == "x" && side.Axis() != "x" || axis == "z" && side.Axis() == "x" {
				f.turnTexture(1) // the grain follows the log
			}
			faces = append(faces, f)
		}
	}
	return faces
}

func (s shaper) fence() []Face {
	post, rails := Sixteenths(6, 0, 6, 10, 16, 10), []geom.Box{Sixteenths(7, 6, 10, 9, 9, 16), Sixteenths(7, 12, 10, 9, 15, 16)}
	if s.flags.Has(data.Wall) {
		post, rails = Sixteenths(4, 0, 4, 12, 16, 12), []geom.Box{Sixteenths(5, 0, 12, 11, 14, 16)}
	}
	faces := s.boxes(post)
	for _, side := range geom.Compass {
		if art.Is(s.get(side.String()), "true low tall") {
			faces = append(faces, facing(s.boxes(rails...), side)...)
		}
	}
	return faces
}

func (s shaper) bed() []Face {
	const frame, linen = 0xa07c48, 0xffffff
	blanket, legs := Sixteenths(0, 5, 0, 16, 9, 16), 0.0
	faces := Box(Sixteenths(0, 3, 0, 16, 5, 16), art.Hide, frame)
	if s.get("part") == "head" {
		blanket, legs = Sixteenths(0, 5, 0, 16, 9, 8), 13
		faces = slices.Concat(faces, Box(Sixteenths(0, 5, 8, 16, 8, 16), art.Hide, linen), Box(Sixteenths(2, 8, 9, 14, 9.5, 15), art.Hide, linen))
	}
	return facing(slices.Concat(faces, Box(blanket, art.Hide, raster.Color(s.kind.Color).Shade(1.15)),
		Box(Sixteenths(0, 0, legs, 3, 3, legs+3), art.Hide, frame), Box(Sixteenths(13, 0, legs, 16, 3, legs+3), art.Hide, frame)), s.front())
}

func (s shaper) torch() []Face {
	faces := Box(Sixteenths(7, 0, 7, 9, 10, 9), s.texture(strings.Replace(s.kind.Name, "wall_", "", 1)), raster.White)
	faces[geom.Up].Patch = [4]float64{7 * px, 6 * px, 9 * px, 8 * px}
	faces[geom.Down].Patch, faces[geom.Down].Color = [4]float64{7 * px, 14 * px, 9 * px, 1}, raster.White.Shade(0.7)
	if !s.is("*wall_torch") {
		return faces
	}
	return facing(moved(faces, raster.At(geom.V(0, 3.5*px, 0)).TurnX(math.Pi/8).Move(geom.V(0, 0, -0.5))), s.front())
}

// thin is for what has no body: plants, rails, fire and the like.
func (s shaper) thin() (faces []Face) {
	const gap = 0.5 * px
	texture := s.texture(s.textureName(geom.North))
	lining := func(side geom.Face) Face {
		return sheet(cube.Move(side.Normal().Corner().Scale(1-gap)), side.Opposite(), texture)
	}
	switch {
	case s.is("nether_portal") && s.get("axis") == "x":
		return []Face{sheet(Sixteenths(0, 0, 8, 16, 16, 8), geom.South, texture)}
	case s.is("nether_portal"):
		return []Face{sheet(Sixteenths(8, 0, 0, 8, 16, 16), geom.East, texture)}
	case s.is("end_portal"):
		return []Face{sheet(Sixteenths(0, 0, 0, 16, 12, 16), geom.Up, texture)}
	case s.is("ladder"):
		return []Face{lining(s.front().Opposite())}
	case s.is("*rail redstone_wire lily_pad leaf_litter pink_petals wildflowers frogspawn"):
		return []Face{lining(geom.Down)}
	case s.is("tripwire"):
		return nil
	case s.is("vine glow_lichen sculk_vein resin_clump"):
		for _, side := range geom.Faces {
			if s.get(side.String()) == "true" {
				faces = append(faces, lining(side))
			}
		}
		return faces
	}
	for _, angle := range []float64{math.Pi / 4, -math.Pi / 4} {
		plane := sheet(Sixteenths(-1, 0, 8, 17, 16, 8), geom.South, texture)
		plane.Patch, plane.Unshaded = raster.Whole, true
		faces = append(faces, moved([]Face{plane}, about(cube.Center(), func(s raster.Space) raster.Space { return s.TurnY(angle) }))...)
	}
	return faces
}
