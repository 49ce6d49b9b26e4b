package build

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
)

// Reverse returns the design that puts back what a ledger of changes took away. A cell that by then holds
// something other than what the changes left there is somebody's later work, and stays.
//
// A block that cannot be had again gets a stand-in: what it dropped, such as dirt for grass, or else air
// for a plant or a fluid.
func Reverse(game *data.Game, changes []bot.Change) *Design {
	d := NewDesign(game)
	for _, c := range changes {
		cell, seen := d.cells[c.Pos]
		if !seen {
			cell = wish{state: c.Before, standIn: standIn(game, c.Before)}
		}
		cell.own = d.blocks.Of(c.After)
		d.set(c.Pos, cell)
	}
	return d
}

// overtaken reports whether someone has built in a cell since the builder last changed it. Land may have
// changed by itself, as dirt turns to grass.
func (d *Design) overtaken(cell wish, now data.State) bool {
	return cell.own != nil && !cell.own.Has(now) && !vacant(d.blocks, now) && (!wild(d.blocks, now) || !wild(d.blocks, cell.own.Default))
}

func standIn(game *data.Game, state data.State) *data.State {
	blocks := game.Blocks()
	if vacant(blocks, state) || wild(blocks, state) && blocks.Is(state, data.NoCollision|data.Leaves) {
		return new(data.AirState)
	}
	for _, drop := range game.Drops().Block(state) {
		if block := blocks.Named(game.Items().ByID(drop.Item).Block); drop.Applies(0) && block != nil && !block.Has(state) {
			return &block.Default
		}
	}
	return nil
}
