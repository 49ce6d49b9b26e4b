// Package chart draws the ground around a player from above, in characters or as a picture. North is up.
package chart

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Chart is a square of the world around a player's feet.
type Chart struct {
	// World must not change while the chart is drawn; a snapshot does not.
	World  *world.World
	Feet   geom.Pos
	Radius int
	// Marks are drawn in order, so the most important comes last.
	Marks []Mark
}

// Mark is someone on the chart.
type Mark struct {
	Pos  geom.Pos
	Kind MarkKind
}

// MarkKind is how a mark is drawn.
type MarkKind int

// The kinds of mark.
const (
	Animal MarkKind = iota
	Monster
	Player
	Self
)

var markStyles = [...]struct {
	char  byte
	name  string
	color uint32
}{
	Animal:  {'&', "animal", 0xffd84a},
	Monster: {'X', "monster", 0xe02828},
	Player:  {'P', "player", 0x38d8ff},
	Self:    {'@', "you", 0xffffff},
}

// floorLevels is how far above and below the player someone counts as being in the same cave or room.
const floorLevels = 4

// Roofed reports whether the player is indoors or underground. The chart is then a cut at the height
// of the head, since the roof would hide all that matters.
func (c Chart) Roofed() bool {
	blocks := c.World.Game().Blocks()
	y, ok := c.World.Highest(c.Feet.X, c.Feet.Z, func(s data.State) bool { return !blocks.Is(s, data.NoCollision|data.Leaves) })
	return ok && y > c.Feet.Y+1
}

// view is a chart that is being drawn.
type view struct {
	Chart
	blocks *data.Blocks
	top    int
	// hidden is what the view looks through, besides plants and the like.
	hidden data.Flags
}

func (c Chart) view(hidden data.Flags) view {
	v := view{Chart: c, blocks: c.World.Game().Blocks(), top: c.World.MinY() + c.World.Height() - 1, hidden: hidden}
	if c.Roofed() {
		v.top, v.Marks = c.Feet.Y+1, nil
		for _, mark := range c.Marks {
			if rise := mark.Pos.Y - c.Feet.Y; max(rise, -rise) <= floorLevels {
				v.Marks = append(v.Marks, mark)
			}
		}
	}
	return v
}

// ground returns the top block of a column, or air if it has none.
func (v view) ground(x, z int) (y int, state data.State, loaded bool) {
	column := v.World.Column(geom.P(x, 0, z).Chunk())
	if column == nil {
		return 0, data.AirState, false
	}
	y, _ = column.Highest(x, z, nil)
	for y = min(y, v.top); y >= column.MinY(); y-- {
		state = column.State(x, y, z)
		if flags := v.blocks.Flags(state); flags.Has(data.Water|data.Lava|data.Harmful) || !flags.Has(data.NoCollision|v.hidden) {
			return y, state, true
		}
	}
	return y, data.AirState, true
}
