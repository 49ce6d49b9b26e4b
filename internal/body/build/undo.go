package build

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Reverse returns the design that puts back what a ledger of changes took away. It leaves out the cells
// that hold something other than what the changes left there, which is somebody's later work.
//
// A block that cannot be had again gets a stand-in: what it dropped, such as dirt for grass, or else air
// for a plant or a fluid.
func Reverse(b *bot.Bot, changes []bot.Change) *Design {
	d, last := NewDesign(b.Game), map[geom.Pos]data.State{}
	for _, c := range changes {
		last[c.Pos] = c.After
	}
	for _, c := range slices.Backward(changes) {
		now, loaded := b.World.Lookup(c.Pos)
		grown := wild(d.blocks, now) && wild(d.blocks, last[c.Pos]) // as dirt turns to grass
		if !loaded || d.blocks.Of(now) == d.blocks.Of(last[c.Pos]) || vacant(d.blocks, now) || grown {
			d.set(c.Pos, wish{state: c.Before, standIn: standIn(b.Game, c.Before), own: true})
		}
	}
	return d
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
