package model

import (
	"math"

	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// packed returns the faces of the pack's model of a state, or nil unless it has the model and all its textures.
func (s *Set) packed(state data.State) (faces []Face) {
	if s.pack == nil {
		return nil
	}
	kind := s.game.Blocks().Of(state)
	elements := s.pack.Block(kind.Name, func(property string) string { return kind.Get(state, property) })
	for i, e := range elements {
		box := Sixteenths(e.From[0], e.From[1], e.From[2], e.To[0], e.To[1], e.To[2])
		for _, side := range geom.Faces {
			described, has := e.Faces[side.String()]
			if !has {
				continue
			}
			texture := s.Art.Packed(described.Texture)
			if texture == nil {
				return nil
			}
			f := packedFace(e, box, side, described, texture)
			if i > 0 && e.From == elements[i-1].From && e.To == elements[i-1].To {
				f.Origin = f.Origin.Add(f.Normal.Scale(overlayGap))
			}
			faces = append(faces, f)
		}
	}
	return faces
}

func packedFace(e assets.Element, box geom.Box, side geom.Face, described assets.Face, texture *raster.Texture) Face {
	turned := about(cube.Center(), func(s raster.Space) raster.Space {
		return s.TurnY(-e.Turn.Y * math.Pi / 180).TurnX(-e.Turn.X * math.Pi / 180)
	})
	f := Side(box, side, texture)
	if e.Turn.UVLock && e.Rotation.Angle == 0 {
		a, b := turned.Point(box.Min), turned.Point(box.Max)
		box = geom.Box{Min: geom.V(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)), Max: geom.V(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z))}
		f = Side(box, nearestSide(turned.Vector(f.Normal)), texture)
	} else {
		if uv := described.UV; uv != nil {
			f.Patch = [4]float64{uv[0] * px, uv[1] * px, uv[2] * px, uv[3] * px}
		}
		f.turnTexture(described.Rotation / 90)
		f = moved(moved([]Face{f}, tilt(e)), turned)[0]
	}
	if f.Unshaded = e.Shade != nil && !*e.Shade; described.TintIndex != nil && *described.TintIndex >= 0 {
		f.Tint = Grass
	}
	return f
}

// tilt returns the space of an element that is turned by itself, as the planes of a flower are.
func tilt(e assets.Element) raster.Space {
	r := e.Rotation
	angle, stretch := r.Angle*math.Pi/180, 1.0
	if r.Rescale {
		stretch = 1 / max(math.Abs(math.Cos(angle)), 0.5)
	}
	return about(geom.V(r.Origin[0], r.Origin[1], r.Origin[2]).Scale(px), func(s raster.Space) raster.Space {
		unturned := s
		switch s = s.Scale(stretch); r.Axis {
		case "x":
			s.X = unturned.X
			return s.TurnX(angle)
		case "y":
			s.Y = unturned.Y
			return s.TurnY(angle)
		}
		s.Z = unturned.Z
		return s.TurnZ(angle)
	})
}
