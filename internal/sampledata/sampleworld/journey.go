package sampleworld

import (
	"math/rand/v2"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Journey is two cells with a way from the first to the second.
type Journey struct {
	From, To geom.Pos
	// Steps is the length of the shortest way in moves north, east, south and west.
	Steps int
}

// Journey picks a start on the surface, and any dry cell that can be reached from it, in a cave or
// not, that lies at least 50 blocks away in a straight line and at most 300 steps away.
//
// It shares nothing with the planner. A flood decides what can be reached, by the few rules that
// every player knows: walk on whole blocks, jump up one, drop three, and swim at the surface.
func (t Terrain) Journey(seed uint64) Journey {
	const shortest, longest = 50, 300
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		from := t.Surface(random)
		if !t.open(from) || !t.firm(from.Down()) {
			continue
		}
		var ends []Journey
		seen, edge := map[geom.Pos]bool{from: true}, []geom.Pos{from}
		for steps := 1; steps <= longest; steps++ {
			var next []geom.Pos
			for _, at := range edge {
				for _, face := range geom.Compass {
					if to, ok := t.step(at, face); ok && !seen[to] {
						seen[to], next = true, append(next, to)
						if to.DistSq(from) >= shortest*shortest && t.open(to) {
							ends = append(ends, Journey{from, to, steps})
						}
					}
				}
			}
			edge = next
		}
		if len(ends) > 0 {
			return ends[random.IntN(len(ends))]
		}
	}
}

func (t Terrain) step(from geom.Pos, face geom.Face) (to geom.Pos, ok bool) {
	to = from.Side(face)
	if t.firm(to) {
		return to.Up(), t.open(to.Up()) && t.open(to.Offset(0, 2, 0)) && t.open(from.Offset(0, 2, 0))
	}
	if !t.open(to.Up()) {
		return to, false
	}
	for range 4 {
		if !t.open(to) {
			return to, t.flags(to).Has(data.Water) && t.flags(to).Has(data.FluidSource) && t.flags(to).Has(data.NoCollision)
		}
		if t.firm(to.Down()) {
			return to, true
		}
		to = to.Down()
	}
	return to, false
}

func (t Terrain) flags(at geom.Pos) data.Flags { return t.Game().Blocks().Flags(t.State(at)) }

func (t Terrain) open(at geom.Pos) bool {
	flags := t.flags(at)
	return t.Loaded(at) && flags.Has(data.NoCollision) && !flags.Has(data.Water|data.Lava|data.Harmful|data.Slowing)
}

func (t Terrain) firm(at geom.Pos) bool {
	return t.flags(at).Has(data.FullCube) && !t.flags(at).Has(data.Harmful)
}
