package build

import (
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// fitted returns the design with its unturned blocks turned, with both halves of each door and bed, and
// without the cells that an undo must leave alone.
func (d *Design) fitted(w *world.World) *Design {
	fit := *d
	fit.cells = maps.Clone(d.cells)
	for _, pos := range d.positions() {
		cell := fit.cells[pos]
		if d.overtaken(cell, w.State(pos)) {
			delete(fit.cells, pos)
			continue
		}
		if cell.unturned {
			cell.state, cell.unturned = fit.turnToFit(w, pos, cell.state), false
			fit.cells[pos] = cell
		}
		// The lower half of a door decides, as it comes first. So a door that is listed twice is one door.
		if side, other, paired := otherHalf(d.blocks, cell.state); paired {
			if present := fit.cells[pos.Side(side)]; present.unturned || !alike(d.blocks, present.state, other) {
				fit.set(pos.Side(side), wish{state: other, standIn: cell.standIn})
			}
		}
	}
	return &fit
}

// outcome returns what a cell will hold once the design is built.
func (d *Design) outcome(w *world.World, pos geom.Pos) data.State {
	if cell, ok := d.cells[pos]; ok {
		return cell.state
	}
	return w.State(pos)
}

func (d *Design) turnToFit(w *world.World, pos geom.Pos, state data.State) data.State {
	blocks, block := d.blocks, d.blocks.Of(state)
	beside := func(side geom.Face) data.State { return d.outcome(w, pos.Side(side)) }
	facing := func(s data.State, suits func(geom.Face) bool) data.State {
		if i := slices.IndexFunc(geom.Compass[:], suits); i >= 0 {
			return blocks.With(s, "facing", geom.Compass[i].String())
		}
		return state
	}
	backedByWall := func(f geom.Face) bool { return blocks.Is(beside(f.Opposite()), data.FullCube) }
	floating := !blocks.Is(beside(geom.Down), data.FullCube|data.Fence|data.Wall)
	switch {
	case blocks.Is(state, data.Door|data.Gate):
		return facing(state, func(f geom.Face) bool { return vacant(blocks, beside(f)) && vacant(blocks, beside(f.Opposite())) })
	case blocks.Is(state, data.Bed):
		if listedTwice := facing(state, func(f geom.Face) bool { return d.cells[pos.Side(f)] == wish{state: state, unturned: true} }); listedTwice != state {
			return listedTwice
		}
		return facing(state, func(f geom.Face) bool { return vacant(blocks, beside(f)) })
	case block.Get(state, "face") != "" && !floating:
		return blocks.With(state, "face", "floor")
	case block.Get(state, "hanging") != "" && floating && !vacant(blocks, beside(geom.Up)):
		return blocks.With(state, "hanging", "true")
	case floating && wallForm(blocks, block) != nil:
		return facing(wallForm(blocks, block).Default, backedByWall)
	case held(blocks, state) && len(skill.Sides(blocks, state)) == 1:
		return facing(state, backedByWall)
	}
	return state
}

// wallForm returns the block that a torch, a sign or a banner becomes on a wall, or nil.
func wallForm(blocks *data.Blocks, block *data.Block) *data.Block {
	cut := strings.LastIndex(block.Name, "_") + 1
	return blocks.Named(block.Name[:cut] + "wall_" + block.Name[cut:])
}
