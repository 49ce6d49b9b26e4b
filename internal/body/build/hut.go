package build

import (
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// A hut reaches hutRadius blocks from its middle, and its roof lies hutHeight above its floor.
	hutRadius, hutHeight = 2, 2
	// What a block to dig, to fill or to climb counts for in choosing a plot, in blocks of walking.
	digCost, fillCost, climbCost = 3, 4, 3
)

// Plot is the place of a hut.
type Plot struct {
	// Middle is where the feet are in the middle of the room.
	Middle geom.Pos
	// Door is the side that has the door.
	Door geom.Face
}

// Doorway returns the cell of the door's lower half.
func (p Plot) Doorway() geom.Pos {
	out := p.Door.Normal()
	return p.Middle.Offset(hutRadius*out.X, 0, hutRadius*out.Z)
}

// columns returns the cell at the level of the feet in each column of the hut, and then in its doorstep.
func (p Plot) columns() []geom.Pos {
	var all []geom.Pos
	for dz := -hutRadius; dz <= hutRadius; dz++ {
		for dx := -hutRadius; dx <= hutRadius; dx++ {
			all = append(all, p.Middle.Offset(dx, 0, dz))
		}
	}
	return append(all, p.Doorway().Side(p.Door))
}

// Hut returns a shelter of 5 by 5 blocks with a door and a flat roof. It takes 55 of the wall's block,
// and one more for each hollow in the ground under it.
func Hut(w *world.World, plot Plot, wall, door data.State) *Design {
	d := NewDesign(w.Game())
	for _, feet := range plot.columns() {
		offset := feet.Sub(plot.Middle)
		ring := max(offset.X, -offset.X, offset.Z, -offset.Z)
		for y := range hutHeight {
			if ring == hutRadius {
				d.Set(feet.Offset(0, y, 0), wall)
			} else {
				d.Set(feet.Offset(0, y, 0), data.AirState)
			}
		}
		if ring <= hutRadius {
			d.Set(feet.Offset(0, hutHeight, 0), wall)
		}
		if floor := w.State(feet.Down()); floor == wall || !d.blocks.Is(floor, data.FullCube) {
			d.Set(feet.Down(), wall)
		}
	}
	d.Set(plot.Doorway(), d.blocks.With(door, "facing", plot.Door.Opposite().String()))
	return d
}

// Enter walks into a hut that stands on the plot, and shuts the door.
func (p Plot) Enter(t *bot.Task) error {
	if _, err := travel.Go(t, path.Block(p.Middle), travel.Options{}); err != nil || !t.Game.Blocks().Is(t.World.State(p.Doorway()), data.Open) {
		return err
	}
	_, err := skill.UseBlock(t, p.Doorway())
	return err
}

// FindPlot returns the place for a hut, within a radius along x and z, that takes the least levelling and
// walking. It is on dry land, with no tree trunk and nothing that someone made in it.
func FindPlot(w *world.World, near geom.Pos, radius int) (Plot, error) {
	s := plotSurvey{w, w.Game().Blocks(), map[column]ground{}}
	best, least := Plot{}, math.Inf(1)
	near.Y = s.groundAt(near).feet // the body may be in a mine
	for dz := -radius; dz <= radius; dz++ {
		for dx := -radius; dx <= radius; dx++ {
			middle := near.Offset(dx, 0, dz)
			middle.Y = s.groundAt(middle).feet
			for _, door := range geom.Compass {
				plot := Plot{middle, door}
				if walk := walkTo(plot.Doorway().Sub(near)); walk < least {
					if cost := walk + s.levelling(plot); cost < least {
						best, least = plot, cost
					}
				}
			}
		}
	}
	if math.IsInf(least, 1) {
		return Plot{}, fault.New(fault.NotFound, "there is no dry, free and nearly level ground for a hut within %d blocks of %v", radius, near).
			WithHint("go to open land and try again")
	}
	return best, nil
}

func walkTo(offset geom.Pos) float64 {
	return offset.Corner().Flat().Len() + float64(climbCost*max(offset.Y, -offset.Y))
}

type plotSurvey struct {
	world  *world.World
	blocks *data.Blocks
	known  map[column]ground
}

// ground is the top of the land in one column.
type ground struct {
	feet   int
	usable bool
	leaves int // low enough to be in a hut's way
}

func (s plotSurvey) groundAt(pos geom.Pos) ground {
	g, known := s.known[column{pos.X, pos.Z}]
	if known {
		return g
	}
	y, found := s.world.Highest(pos.X, pos.Z, func(state data.State) bool {
		growth := s.blocks.Is(state, data.NoCollision|data.Replaceable|data.Leaves) && wild(s.blocks, state)
		return !growth || s.blocks.Is(state, data.Water|data.Lava)
	})
	top := s.world.State(geom.P(pos.X, y, pos.Z))
	g.feet, g.usable = y+1, found && s.blocks.Is(top, data.FullCube) && wild(s.blocks, top) && s.blocks.Of(top).Name != "ice"
	for up := range hutHeight + 2 {
		if s.blocks.Is(s.world.State(geom.P(pos.X, g.feet+up, pos.Z)), data.Leaves) {
			g.leaves++
		}
	}
	s.known[column{pos.X, pos.Z}] = g
	return g
}

// levelling returns the work that a plot takes beyond the hut itself, or infinity if it will not do.
func (s plotSurvey) levelling(plot Plot) (cost float64) {
	for _, feet := range plot.columns() {
		g := s.groundAt(feet)
		rise := g.feet - feet.Y
		if !g.usable || rise < -1 || rise > 1 {
			return math.Inf(1)
		}
		cost += float64(digCost*(max(rise, 0)+g.leaves) + fillCost*max(-rise, 0))
	}
	// The corners of the roof are placed from outside, and cannot be reached from the foot of a cliff.
	for _, side := range geom.Compass {
		out, along := side.Normal(), side.Clockwise().Normal()
		beside := plot.Middle.Offset((hutRadius+1)*out.X+hutRadius*along.X, 0, (hutRadius+1)*out.Z+hutRadius*along.Z)
		if g := s.groundAt(beside); !g.usable || g.feet < beside.Y-1 || g.leaves > 0 {
			return math.Inf(1)
		}
	}
	// The doorstep has to lead somewhere.
	beyond := plot.Doorway().Side(plot.Door).Side(plot.Door)
	if g := s.groundAt(beyond); !g.usable || g.leaves > 0 || g.feet > beyond.Y || g.feet < beyond.Y-1 {
		return math.Inf(1)
	}
	return cost
}
