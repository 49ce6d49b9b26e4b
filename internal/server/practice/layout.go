package practice

import (
	"iter"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
)

// Put sets a block, written as commands take it: "oak_door[facing=north]". A door, bed or tall
// plant gets its other half, and fences, walls and panes join up. Nothing falls or flows until it
// is disturbed.
//
// Put, Fill and Draw are for layouts written in code, and panic if there is no such block.
func (d *Dimension) Put(pos geom.Pos, block string) { d.Fill(pos, pos, block) }

// Fill is Put for every block from a to b.
func (d *Dimension) Fill(a, b geom.Pos, block string) {
	state := d.states.MustParse(block)
	side, other, paired := d.otherHalf(state)
	for pos := range between(corners(a, b)) {
		d.write(pos, state)
		if paired {
			d.write(pos.Side(side), other)
		}
		if d.traits(state).joins != joinsNothing {
			d.write(pos, d.joined(pos, state))
			for _, face := range geom.Compass {
				if next := pos.Side(face); d.traits(d.State(next)).joins != joinsNothing {
					d.write(next, d.joined(next, d.State(next)))
				}
			}
		}
	}
}

// Draw builds from pictures, one for each y upwards from origin. The rows of a picture are parted by
// white space and run from north to south; each rune is a key of the legend, or '.' for air.
func (d *Dimension) Draw(origin geom.Pos, legend map[rune]string, layers ...string) {
	// Air goes first, so that it does not cut off the upper half of a door.
	for _, air := range [...]bool{true, false} {
		for y, layer := range layers {
			for z, row := range strings.Fields(layer) {
				for x, key := range []rune(row) {
					block := legend[key]
					if key == '.' {
						block = "air"
					}
					if (key == '.') == air {
						d.Put(origin.Offset(x, y, z), block)
					}
				}
			}
		}
	}
}

func corners(a, b geom.Pos) (low, high geom.Pos) {
	return geom.P(min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)), geom.P(max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z))
}

// between yields the blocks from low to high, inclusive.
func between(low, high geom.Pos) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				for x := low.X; x <= high.X; x++ {
					if !yield(geom.P(x, y, z)) {
						return
					}
				}
			}
		}
	}
}

// touched yields the blocks that a box reaches into.
func touched(box geom.Box) iter.Seq[geom.Pos] { return between(box.Min.Block(), box.Max.Block()) }
