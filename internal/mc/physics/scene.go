package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// usualBoxes is how many obstacles a move may meet before their list leaves the stack.
const usualBoxes = 24

// scene is a world read through its version's rules.
type scene struct {
	*rules
	world *world.World
	near  *nearby
}

func (s scene) at(p geom.Pos) *matter { return s.of(s.state(p)) }

// footing is what scaffolding and powder snow ask about a body before they bear it.
type footing struct {
	y                         float64
	sneaking, boots, plunging bool
}

func (b *Body) footing() footing {
	return footing{b.Pos.Y, b.Sneaking, b.LeatherBoots, b.FallDistance > 2.5}
}

var (
	wholeBlock    = []geom.Box{{Max: geom.V(1, 1, 1)}}
	packedSnow    = []geom.Box{{Max: geom.V(1, wide(0.9), 1)}}
	scaffoldTop   = []geom.Box{{Min: geom.V(0, 0.875, 0), Max: geom.V(1, 1, 1)}}
	scaffoldFloor = []geom.Box{{Max: geom.V(1, 0.125, 1)}}
)

// shape returns a block's collision boxes for this body, and the point that they are relative to.
func (s scene) shape(at geom.Pos, state data.State, feet footing) ([]geom.Box, geom.Vec) {
	corner := at.Corner()
	onTop := feet.y > corner.Y+1-margin && !feet.sneaking
	switch m := s.of(state); m.kind {
	case scaffolding:
		if onTop {
			return scaffoldTop, corner
		} else if m.hanging && feet.y > corner.Y-margin {
			return scaffoldFloor, corner
		}
		return nil, corner
	case powderSnow:
		if feet.plunging {
			return packedSnow, corner
		} else if feet.boots && onTop {
			return wholeBlock, corner
		}
		return nil, corner
	case bamboo:
		return scattered(s.blocks.Shape(state), at, 0.25)
	case dripstone:
		return scattered(s.blocks.Shape(state), at, 0.125)
	}
	return s.blocks.Shape(state), corner
}

// scattered places a post that stands off the middle of its block, by a hash of its column.
func scattered(post []geom.Box, at geom.Pos, limit float64) ([]geom.Box, geom.Vec) {
	if len(post) == 0 {
		return nil, geom.Vec{}
	}
	hash := int64(int32(at.X)*3129871) ^ int64(at.Z)*116129781
	hash = (hash*hash*42317861 + hash*11) >> 16
	offset := func(bits int64) float64 {
		return min(max(float64((float64(float32(bits&15)/15)-0.5)*0.5), -limit), limit)
	}
	middle := at.Feet().Add(geom.Vec{X: offset(hash), Z: offset(hash >> 8)})
	return post, middle.Sub(post[0].Center().Flat())
}

// each calls visit with every collision box that overlaps the area, until it returns false.
func (s scene) each(area geom.Box, feet footing, visit func(geom.Pos, geom.Box) bool) {
	west, east, north, south := floor(area.Min.X), floor(area.Max.X), floor(area.Min.Z), floor(area.Max.Z)
	// Fences and walls reach half a block into the cell above them.
	bottom, top := floor(area.Min.Y-0.5), floor(area.Max.Y)
	all, corner := s.layers(west, east, north, south), &s.near.corner
	for y := bottom; y <= top; y++ {
		below, height := float64(y+1) <= area.Min.Y, uint(y-corner.Y)
		near, wanted := all != anything && height < nearHeight, solidLayer<<(height&7)
		if below {
			wanted *= unevenLayer
		}
		if near && all&wanted == 0 {
			continue
		}
		for z := north; z <= south; z++ {
			for x := west; x <= east; x++ {
				at := geom.Pos{X: x, Y: y, Z: z}
				if near {
					sh := &s.near.shafts[uint((z-corner.Z)*nearWidth+x-corner.X)%(nearWidth*nearWidth)]
					if sh.layers&wanted == 0 {
						continue
					}
					if sh.layers&(unevenLayer<<height) == 0 { // a cube, which can miss the area only by lying against it
						low := at.Corner()
						if low.X < area.Max.X && low.Y < area.Max.Y && low.Z < area.Max.Z && !visit(at, geom.Box{Min: low, Max: low.Add(geom.V(1, 1, 1))}) {
							return
						}
						continue
					}
				}
				if !s.eachOf(at, &area, feet, visit) {
					return
				}
			}
		}
	}
}

// eachOf is each for one block of any shape. It reports whether to go on.
func (s scene) eachOf(at geom.Pos, area *geom.Box, feet footing, visit func(geom.Pos, geom.Box) bool) bool {
	state := s.state(at)
	if !s.of(state).collides {
		return true
	}
	shape, origin := s.shape(at, state, feet)
	for i := range shape {
		low, high := shape[i].Min.Add(origin), shape[i].Max.Add(origin)
		if low.X < area.Max.X && high.X > area.Min.X && low.Y < area.Max.Y && high.Y > area.Min.Y &&
			low.Z < area.Max.Z && high.Z > area.Min.Z && !visit(at, geom.Box{Min: low, Max: high}) {
			return false
		}
	}
	return true
}

func (s scene) boxes(list []geom.Box, area geom.Box, feet footing) []geom.Box {
	s.each(area, feet, func(_ geom.Pos, box geom.Box) bool {
		list = append(list, box)
		return true
	})
	return list
}

func (s scene) free(area geom.Box, feet footing) bool {
	free := true
	s.each(area, feet, func(geom.Pos, geom.Box) bool {
		free = false
		return false
	})
	return free
}

// nearestIn returns the colliding block whose centre is nearest to a point. The last one wins a tie.
func (s scene) nearestIn(area geom.Box, to geom.Vec, feet footing) (nearest geom.Pos, found bool) {
	best := math.Inf(1)
	s.each(area, feet, func(at geom.Pos, _ geom.Box) bool {
		if distance := at.Center().Sub(to).LenSq(); distance <= best {
			best, nearest, found = distance, at, true
		}
		return true
	})
	return nearest, found
}
