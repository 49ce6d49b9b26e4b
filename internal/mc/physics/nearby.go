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
	layers layers
}

// layers has a byte for each sort of block, with a bit for each height in a nearby at which there may be one.
type layers uint32

const (
	solidLayer  layers = 1 << (8 * iota)
	unevenLayer        // solid, but no cube
	activeLayer        // a fluid, or anything else that acts on a body inside it
	wasRead

	anything = ^layers(0) // is said of what lies outside
)

func (l layers) solid() uint8  { return uint8(l) }
func (l layers) active() uint8 { return uint8(l / activeLayer) }

func (n *nearby) mayHave(layers uint8, low, high int) bool {
	low, high = low-n.corner.Y, high-n.corner.Y
	return low < 0 || high >= nearHeight || high >= low && layers>>low&(2<<(high-low)-1) != 0
}

func (s scene) read(sh *shaft, x, z int) {
	if column := s.world.Column(geom.Pos{X: x, Z: z}.Chunk()); column != nil { // or else it is air
		column.Stack(x, s.near.corner.Y, z, sh.states[:])
	}
	all := wasRead
	for i, state := range &sh.states {
		all |= s.of(state).layer << (i & 7)
	}
	sh.layers = all
}

func (s scene) state(p geom.Pos) data.State {
	corner := &s.near.corner
	dx, height, dz := uint(p.X-corner.X), uint(p.Y-corner.Y), uint(p.Z-corner.Z)
	if dx|dz >= nearWidth || height >= nearHeight {
		return s.world.State(p)
	}
	sh := &s.near.shafts[dz*nearWidth+dx]
	if sh.layers == 0 {
		s.read(sh, p.X, p.Z)
	}
	return sh.states[height]
}

// layers sums up the shafts of a rectangle.
func (s scene) layers(west, east, north, south int) (all layers) {
	x, z := s.near.corner.X, s.near.corner.Z
	if uint((west-x)|(east-x)|(north-z)|(south-z)) >= nearWidth {
		return anything
	}
	for dz := north - z; dz <= south-z; dz++ {
		for dx := west - x; dx <= east-x; dx++ {
			sh := &s.near.shafts[dz*nearWidth+dx]
			if sh.layers == 0 {
				s.read(sh, x+dx, z+dz)
			}
			all |= sh.layers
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
		s.layers(floor(b.Pos.X-half), floor(b.Pos.X+half), floor(b.Pos.Z-half), floor(b.Pos.Z+half)).active() == 0
}
