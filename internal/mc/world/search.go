package world

import (
	"cmp"
	"container/heap"
	"iter"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// StateSet is a set of block states. The zero value is empty.
type StateSet struct{ words []uint64 }

// StatesOf returns every state of the given blocks.
func StatesOf(blocks ...*data.Block) (set StateSet) {
	for _, block := range blocks {
		for state := block.First; state <= block.Last; state++ {
			set.Add(state)
		}
	}
	return set
}

// StatesWhere returns the states of a game that pass a test.
func StatesWhere(game *data.Game, wanted func(data.State) bool) (set StateSet) {
	for state := range data.State(game.Blocks().StateCount()) {
		if wanted(state) {
			set.Add(state)
		}
	}
	return set
}

// Add puts a state into the set.
func (s *StateSet) Add(state data.State) {
	if missing := int(state/64) + 1 - len(s.words); missing > 0 {
		s.words = append(s.words, make([]uint64, missing)...)
	}
	s.words[state/64] |= 1 << (state % 64)
}

// Has reports whether a state is in the set.
func (s StateSet) Has(state data.State) bool {
	return int(state/64) < len(s.words) && s.words[state/64]>>(state%64)&1 != 0
}

// maxRadius spans any world, and its square fits an int.
const maxRadius = 1 << 27

// Nearest yields the loaded blocks within a radius whose state is in the set: nearest first and,
// at equal distance, by y, z and x. A section is opened only if its palette allows a match and the
// caller has asked for blocks that far away. The world must not change during the loop.
func (w *World) Nearest(center geom.Pos, radius int, set StateSet) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		if radius < 0 {
			return
		}
		reach := min(radius, maxRadius) * min(radius, maxRadius)
		var found matches
		yieldWithin := func(distSq int) bool {
			for len(found) > 0 && found[0].distSq < distSq {
				if !yield(heap.Pop(&found).(match).pos) {
					return false
				}
			}
			return true
		}
		for _, c := range w.candidates(center, reach, set) {
			if !yieldWithin(c.distSq) {
				return
			}
			for i := range SectionVolume {
				if !set.Has(c.section.at(uint32(i))) {
					continue
				}
				pos := c.corner.Offset(i&15, i>>8, i>>4&15)
				if distSq := pos.DistSq(center); distSq <= reach {
					found = append(found, match{pos, distSq})
					heap.Fix(&found, len(found)-1) // a Push that does not allocate
				}
			}
		}
		yieldWithin(reach + 1)
	}
}

// candidate is a section that may hold a match, no nearer than distSq.
type candidate struct {
	section *Section
	corner  geom.Pos
	distSq  int
}

// candidates are sorted by distance. The order among equals has no effect on what Nearest yields.
func (w *World) candidates(center geom.Pos, reach int, set StateSet) []candidate {
	gapSq := func(from, low int) int {
		gap := max(low-from, from-(low+15), 0)
		return gap * gap
	}
	var list []candidate
	for pos, column := range w.columns {
		corner := pos.Origin()
		flat := gapSq(center.X, corner.X) + gapSq(center.Z, corner.Z)
		if flat > reach {
			continue
		}
		for i, s := range column.sections {
			corner.Y = column.minY + i<<4
			if distSq := flat + gapSq(center.Y, corner.Y); distSq <= reach && s.MayHold(set) {
				list = append(list, candidate{s, corner, distSq})
			}
		}
	}
	slices.SortFunc(list, func(a, b candidate) int { return cmp.Compare(a.distSq, b.distSq) })
	return list
}

type match struct {
	pos    geom.Pos
	distSq int
}

// matches is a heap with the nearest on top.
type matches []match

func (m matches) Len() int      { return len(m) }
func (m matches) Swap(i, j int) { m[i], m[j] = m[j], m[i] }
func (m *matches) Push(x any)   { *m = append(*m, x.(match)) }

func (m matches) Less(i, j int) bool {
	if m[i].distSq != m[j].distSq {
		return m[i].distSq < m[j].distSq
	}
	return comparePos(m[i].pos, m[j].pos) < 0
}

func (m *matches) Pop() any {
	last := (*m)[len(*m)-1]
	*m = (*m)[:len(*m)-1]
	return last
}
