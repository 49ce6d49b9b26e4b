// Package build makes the world match a design, and says how far it really does.
//
// A build first clears what is in the way, from the top down, and then places, from the bottom up.
// Before each change it checks that the body could still walk away afterwards. What it put up to
// stand on or to place against comes down again at the end.
package build

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/schematic"
)

// MaxCells bounds a design, air included.
const MaxCells = schematic.MaxVolume

// Design is the blocks that some cells should hold. Air in it is cleared; other cells are left alone.
type Design struct {
	blocks    *data.Blocks
	cells     map[geom.Pos]wish
	low, high geom.Pos
}

// wish is what one cell should hold.
type wish struct {
	state data.State
	// unturned marks a block that was named without its properties, and so may lie as its place suggests.
	unturned bool
	// standIn, if set, will do when there is no item for the state.
	standIn *data.State
	// own is the builder's earlier work in the cell, which may be dug out without asking.
	own *data.Block
}

// NewDesign returns an empty design.
func NewDesign(game *data.Game) *Design {
	return &Design{blocks: game.Blocks(), cells: map[geom.Pos]wish{}}
}

// Len returns the number of cells.
func (d *Design) Len() int { return len(d.cells) }

// Set gives a cell its block, in place of any that it had.
func (d *Design) Set(pos geom.Pos, state data.State) { d.set(pos, wish{state: state}) }

func (d *Design) set(pos geom.Pos, w wish) {
	if len(d.cells) == 0 {
		d.low, d.high = pos, pos
	}
	if d.blocks.Is(w.state, data.Air) {
		w.state = data.AirState
	}
	d.cells[pos], d.low, d.high = w, d.low.Min(pos), d.high.Max(pos)
}

// Shape is which cells of a box get the block.
type Shape string

// The shapes.
const (
	Solid Shape = "solid"
	// Hollow is the six sides, and air within.
	Hollow Shape = "hollow"
	// Walls is the four upright sides, and leaves what is within.
	Walls Shape = "walls"
)

// Fill sets the cells between two corners to a block as people type it: "oak_stairs[facing=east]". A door,
// bed, torch or ladder that is named without properties is turned to suit its neighbours.
func (d *Design) Fill(a, b geom.Pos, typed string, shape Shape) error {
	state, err := d.blocks.Parse(typed)
	if err != nil {
		return err
	}
	low, high := a.Min(b), a.Max(b)
	if size := high.Sub(low).Offset(1, 1, 1).Corner(); size.X*size.Y*size.Z+float64(len(d.cells)) > MaxCells {
		return fault.New(fault.BadArgument, "a box of %.0f by %.0f by %.0f is more than the %d cells of one build", size.X, size.Y, size.Z, MaxCells).
			WithHint("check the corners, or build it in parts")
	}
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				wall := x == low.X || x == high.X || z == low.Z || z == high.Z
				switch {
				case wall || shape == Solid || shape == Hollow && (y == low.Y || y == high.Y):
					d.set(geom.P(x, y, z), wish{state: state, unturned: !strings.Contains(typed, "[")})
				case shape == Hollow:
					d.Set(geom.P(x, y, z), data.AirState)
				}
			}
		}
	}
	return nil
}

// Paste adds a schematic, turned clockwise by so many quarters, with its lowest corner at a position.
func (d *Design) Paste(s *schematic.Schematic, corner geom.Pos, quarters int) {
	for _, block := range s.Blocks {
		size := s.Size
		for range quarters & 3 {
			block.Pos, block.State = geom.P(size.Z-1-block.Pos.Z, block.Pos.Y, block.Pos.X), turned(d.blocks, block.State)
			size.X, size.Z = size.Z, size.X
		}
		d.Set(corner.Add(block.Pos), block.State)
	}
}

// turned is a state after a quarter turn clockwise. What neighbours decide, such as a fence's arms, follows by itself.
func turned(blocks *data.Blocks, state data.State) data.State {
	if facing, ok := facingOf(blocks, state); ok && facing.Axis() != "y" {
		state = blocks.With(state, "facing", facing.Clockwise().String())
	}
	if sixteenths, err := strconv.Atoi(blocks.Get(state, "rotation")); err == nil {
		state = blocks.With(state, "rotation", strconv.Itoa((sixteenths+4)%16))
	}
	return blocks.With(state, "axis", map[string]string{"x": "z", "z": "x"}[blocks.Get(state, "axis")])
}

// positions returns every cell, from the bottom up.
func (d *Design) positions() []geom.Pos { return slices.SortedFunc(maps.Keys(d.cells), upwards) }

// gap returns how far a position is from the design's bounds, along x or z, or 0 above or below them.
func (d *Design) gap(pos geom.Pos) int {
	return max(d.low.X-pos.X, pos.X-d.high.X, d.low.Z-pos.Z, pos.Z-d.high.Z, 0)
}
