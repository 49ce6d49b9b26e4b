package physics

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	nearWidth  = 4
	nearHeight = 6
)

// nearby remembers the blocks around a body during one tick, which asks about the same few many times.
// Whatever lies outside it is read from the world, so it changes no result.
type nearby struct {
	corner geom.Pos
	shafts [nearWidth * nearWidth]shaft
}

func around(feet geom.Vec) *nearby {
	return &nearby{corner: geom.Pos{X: floor(feet.X - 1.5), Y: floor(feet.Y) - 2, Z: floor(feet.Z - 1.5)}}
}

// shaft is the blocks above one another, read when one is first needed.
type shaft struct {
	states [nearHeight]data.State
	layers
	read bool
}

// layers has a bit for each height in a nearby, set if there may be such a block.
type layers struct {
	solid  uint8
	active uint8 // a fluid, or anything else that acts on a body inside it
}

func (n *nearby) mayHave(layers uint8, y int) bool {
	height := uint(y - n.corner.Y)
	return height >= nearHeight || layers>>height&1 != 0
}

// shaft returns nil outside the nearby.
func (s scene) shaft(x, z int) *shaft {
	dx, dz := uint(x-s.near.corner.X), uint(z-s.near.corner.Z)
	if dx|dz >= nearWidth {
		return nil
	}
	sh := &s.near.shafts[dz*nearWidth+dx]
	if !sh.read {
		s.read(sh, x, z)
	}
	return sh
}

func (s scene) read(sh *shaft, x, z int) {
	sh.read = true
	if column := s.world.Column(geom.Pos{X: x, Z: z}.Chunk()); column != nil { // or else it is air
		column.Stack(x, s.near.corner.Y, z, sh.states[:])
	}
	for i, state := range &sh.states {
		m := s.of(state)
		sh.solid |= m.layer.solid << i
		sh.active |= m.layer.active << i
	}
}

func (s scene) state(p geom.Pos) data.State {
	if height := uint(p.Y - s.near.corner.Y); height < nearHeight {
		if sh := s.shaft(p.X, p.Z); sh != nil {
			return sh.states[height]
		}
	}
	return s.world.State(p)
}

// layers sums up the shafts of a rectangle.
func (s scene) layers(west, east, north, south int) (all layers) {
	for z := north; z <= south; z++ {
		for x := west; x <= east; x++ {
			sh := s.shaft(x, z)
			if sh == nil {
				return layers{0xff, 0xff}
			}
			all.solid, all.active = all.solid|sh.solid, all.active|sh.active
		}
	}
	return all
}

// calm reports whether it is certain that nothing active touches the body.
func (b *Body) calm(s scene) bool {
	half, height := float64(Width*b.Scale/2), float64(b.Pose.Height()*b.Scale)
	const slack = 1e-3 // more than any rounding of the box
	half += slack
	low := float64(s.near.corner.Y)
	return b.Pos.Y >= low && b.Pos.Y+height+slack < low+nearHeight &&
		s.layers(floor(b.Pos.X-half), floor(b.Pos.X+half), floor(b.Pos.Z-half), floor(b.Pos.Z+half)).active == 0
}
