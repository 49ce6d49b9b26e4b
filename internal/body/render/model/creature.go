package model

import (
	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Joint is how a part moves.
type Joint uint8

// The joints.
const (
	Fixed Joint = iota
	// Neck follows the creature's gaze.
	Neck
	// Stride swings with each step, and CounterStride against it.
	Stride
	CounterStride
	// Reach holds an arm out in front.
	Reach
	// Orbit circles the creature's middle.
	Orbit
)

// Part is a piece of a creature that stands at the origin and faces south.
type Part struct {
	Faces []Face
	Joint Joint
	Pivot geom.Vec
}

// piece describes a box of a creature, in sixteenths.
type piece struct {
	at, size geom.Vec // the middle of its underside, and its extent
	color    raster.Color
	joint    Joint
	pivot    geom.Vec
	// u and v are where the game's skin has the box, unfolded. A detail is something that a skin paints.
	u, v   float64
	detail bool
	glows  bool
}

func box(color raster.Color, x, y, z, width, height, depth float64) piece {
	return piece{at: geom.V(x, y, z), size: geom.V(width, height, depth), color: color}
}

func (p piece) skin(u, v float64) piece {
	p.u, p.v = u, v
	return p
}

// hung lets a limb swing from its top.
func (p piece) hung(joint Joint) piece {
	p.joint, p.pivot = joint, p.at.Add(geom.Vec{Y: p.size.Y - 1})
	return p
}

func (p piece) asHead() piece {
	p.joint, p.pivot = Neck, p.at
	return p
}

// mark returns a detail on the front of a piece, which moves with it. x and y count from the middle of its lower edge.
func (p piece) mark(color raster.Color, x, y, width, height, depth float64) piece {
	m := box(color, p.at.X+x, p.at.Y+y, p.at.Z+p.size.Z/2+depth/2, width, height, depth)
	m.joint, m.pivot, m.detail = p.joint, p.pivot, true
	return m
}

// eyes returns a head with two eyes, whose pupils are on the inside.
func (p piece) eyes(white, pupil raster.Color, glow bool) []piece {
	pieces, y, unit := []piece{p}, p.size.Y*0.42, p.size.X/8
	for _, side := range []float64{-unit, unit} {
		for _, eye := range []piece{p.mark(white, 2.5*side, y, unit, 1.2*unit, 0.1), p.mark(pupil, 1.5*side, y, unit, 1.2*unit, 0.1)} {
			eye.glows = glow
			pieces = append(pieces, eye)
		}
	}
	return pieces
}

// Creature returns the parts of a mob, a player or a vehicle.
func (s *Set) Creature(kind *data.Entity) []Part {
	if s.creatures[kind.Name] == nil {
		skinned := skins[kind.Name]
		var skin *raster.Texture
		for _, name := range skinned.names {
			if skin == nil {
				skin = s.Art.Packed("entity/" + name)
			}
		}
		for _, p := range anatomy(kind) {
			if skin == nil || !p.detail {
				s.creatures[kind.Name] = append(s.creatures[kind.Name], p.part(skin, skinned.height))
			}
		}
	}
	return s.creatures[kind.Name]
}

func (p piece) part(skin *raster.Texture, skinHeight float64) Part {
	const skinWidth = 64
	w, h, d := p.size.X, p.size.Y, p.size.Z
	faces := Box(Sixteenths(p.at.X-w/2, p.at.Y, p.at.Z-d/2, p.at.X+w/2, p.at.Y+h, p.at.Z+d/2), art.Hide, p.color)
	unfolded := [...][4]float64{
		geom.Up: {d, 0, w, d}, geom.Down: {d + w, 0, w, d},
		geom.West: {0, d, d, h}, geom.South: {d, d, w, h}, geom.East: {d + w, d, d, h}, geom.North: {2*d + w, d, w, h},
	}
	for side, r := range unfolded {
		f := &faces[side]
		if f.Glowing = p.glows; skin != nil {
			f.Texture, f.Color, f.Glowing = skin, raster.White, false
			f.Patch = [4]float64{(p.u + r[0]) / skinWidth, (p.v + r[1]) / skinHeight, (p.u + r[0] + r[2]) / skinWidth, (p.v + r[1] + r[3]) / skinHeight}
		} else {
			f.Patch = [4]float64{r[0] * px, r[1] * px, (r[0] + r[2]) * px, (r[1] + r[3]) * px}
		}
	}
	return Part{Faces: faces, Joint: p.joint, Pivot: p.pivot.Scale(px)}
}
