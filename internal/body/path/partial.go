package path

import "github.com/golem/golem/internal/mc/geom"

// leastProgress is how many blocks nearer to the goal a route must come before it may end at the edge
// of the loaded chunks.
const leastProgress = 4

// leadsOut reports whether the surveyed node is a good end for a partial route: at the edge of the
// loaded chunks, with the goal further on.
func (s *Search) leadsOut(n *node) bool {
	if n.breath > 0 || n.left > s.nodes[0].left-leastProgress*runTicks {
		return false
	}
	for i := range s.surveyor.sides {
		if side := &s.surveyor.sides[i]; side.chunk == nil && s.estimate(spot{side.origin, int(n.height)}) < n.left {
			return true
		}
	}
	return false
}

// giveUp ends a search that has run out of cells or of its budget.
func (s *Search) giveUp() {
	// A goal may yet be reached from nearer by: if it is still far off with cells left to search, or if
	// the way in, such as the mouth of a cave, could lie in the chunks beyond it.
	const farOff = 16 * runTicks
	left := s.nodes[s.nearest].left
	promising := len(s.queue) > 0 && left > farOff || s.cutOff
	if promising && s.nodes[0].left-left > farOff || s.surveyor.options.Closest && s.nearest > 0 {
		s.finish(s.nearest, true)
		return
	}
	if s.outlet > 0 && s.goalUnseen() { // the way round may lie beyond what is loaded
		s.finish(s.outlet, true)
		return
	}
	s.err = s.explain()
	s.release()
}

// goalUnseen reports whether a beeline to the goal leaves the loaded chunks.
func (s *Search) goalUnseen() bool {
	w := s.surveyor.world
	for at := s.nodes[s.nearest].spot(); w.Loaded(at.pos); {
		next := s.beeline(at)
		if next == at || next.pos.Y < w.MinY() || next.pos.Y > w.MinY()+w.Height() {
			return false
		}
		at = next
	}
	return true
}

// beeline returns the neighbour of a spot that is nearest to the goal, whatever is there, or the spot
// if none is nearer.
func (s *Search) beeline(from spot) spot {
	next := from
	for _, face := range geom.Faces {
		if beside := (spot{from.pos.Side(face), from.height}); s.estimate(beside) < s.estimate(next) {
			next = beside
		}
	}
	return next
}
