package portal

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Scale is how many blocks of the overworld one of the Nether stands for.
const Scale = 8

// Rough times in ticks.
const (
	walkTicks  = 5
	climbTicks = 15
	placeTicks = 25
	// longestDig rules out obsidian of either kind, unless the pickaxe is of diamond.
	longestDig = 200
)

// InNether returns the block of the Nether from which a portal leads to one of the overworld.
func InNether(pos geom.Pos) geom.Pos { return geom.P(pos.X>>3, pos.Y, pos.Z>>3) }

// Search says where a frame is wanted.
type Search struct {
	Near   geom.Pos
	Radius int
	// Exit makes each block from Near cost the eight that it means in the overworld.
	Exit bool
	// Shunned are the Corners of frames that have failed.
	Shunned []geom.Pos
}

// Site returns the frame that would be soonest complete with the obsidian that is carried: what is
// left of an old one, or else level ground.
func Site(b *bot.Bot, s Search) (best Frame, found bool) {
	const heights = 48 // above and below the body
	w, feet, least := b.World, b.Body.Pos.Block(), math.Inf(1)
	obsidian, digTicks := b.Inventory.Count(b.Game.Items().Named("obsidian")), digTimes(b)
	blocks, cursor, side := b.Game.Blocks(), w.Cursor(), 2*s.Radius+1
	for i := range side * side {
		column := geom.P(s.Near.X+i%side-s.Radius, feet.Y, s.Near.Z+i/side-s.Radius)
		trip := walkTicks * column.Sub(feet).Corner().Len()
		if s.Exit {
			trip += walkTicks * Scale * column.Sub(s.Near).Corner().Flat().Len()
		}
		for dy := -heights; dy <= heights; dy++ {
			corner, ticks := column.Offset(0, dy, 0), trip+climbTicks*math.Abs(float64(dy))
			if ticks >= least || !blocks.Is(cursor.State(corner), data.NoCollision) || !blocks.Is(cursor.State(corner.Down()), data.FullCube) {
				continue
			}
			for _, f := range [...]Frame{{corner, false}, {corner, true}} {
				if work, ok := f.work(w, digTicks); ok && ticks+work < least && len(f.Gaps(w)) <= obsidian && !f.near(s.Shunned) {
					best, least = f, ticks+work
				}
			}
		}
	}
	return best, !math.IsInf(least, 1)
}

// digTimes looks through the inventory once for each kind of block.
func digTimes(b *bot.Bot) func(data.State) (int, bool) {
	times, known := skill.DigTimes(b), map[data.State]int{}
	return func(block data.State) (int, bool) {
		ticks, ok := known[block]
		if !ok {
			if ticks, ok = times(block); !ok {
				ticks = -1
			}
			known[block] = ticks
		}
		return ticks, ticks >= 0
	}
}

func (f Frame) near(places []geom.Pos) bool {
	const radius = 4
	return slices.ContainsFunc(places, func(pos geom.Pos) bool { return pos.DistSq(f.Corner) <= radius*radius })
}

// work estimates the ticks that building takes, unless it cannot be done, or not safely.
func (f Frame) work(w *world.World, digTicks func(data.State) (int, bool)) (ticks float64, ok bool) {
	if !f.approachable(w) {
		return 0, false
	}
	for _, c := range slices.Concat(rim, inside) {
		for _, side := range geom.Faces {
			if pos := f.at(c, 0).Side(side); !w.Loaded(pos) || is(w, pos, data.Water|data.Lava|data.Fire|data.Interactive) {
				return 0, false
			}
		}
	}
	for _, pos := range f.clutter(w) {
		dig, ok := digTicks(w.State(pos))
		if !ok || dig > longestDig || is(w, pos.Up(), data.Falling) || is(w, pos, data.Falling) {
			return 0, false
		}
		ticks += float64(dig + placeTicks)
	}
	return ticks + placeTicks*float64(len(f.Gaps(w))), true
}

// approachable reports whether there is harmless ground to stand on in front of the frame, or behind it.
func (f Frame) approachable(w *world.World) bool {
	stand := func(feet geom.Pos) bool {
		return is(w, feet.Down(), data.FullCube) && !is(w, feet.Down(), data.Harmful) && is(w, feet, data.NoCollision) && is(w, feet.Up(), data.NoCollision)
	}
	for _, out := range [...]int{-1, 1} {
		for _, c := range [...]cell{{0, 0}, {1, 0}, {0, -1}, {1, -1}} {
			if stand(f.at(c, out)) {
				return true
			}
		}
	}
	return false
}

// beside is the goal of standing in reach of a frame's Corner, and clear of the portal that is to be.
type beside struct{ Frame }

func (g beside) Distance(feet geom.Vec) float64 { return path.Reach(g.Corner).Distance(feet) }

func (g beside) String() string { return "the frame at " + g.Corner.String() }

func (g beside) Reached(w *world.World, feet geom.Vec) bool {
	within := g.where(inside, func(pos geom.Pos) bool { return pos.Box().Intersects(footprint(feet)) }) != nil
	return !within && path.Reach(g.Corner).Reached(w, feet)
}
