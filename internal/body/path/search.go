package path

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

const (
	defaultMaxNodes = 150_000
	// longestDive leaves a reserve of the 300 ticks of breath.
	longestDive = 280

	// The estimate of what is left weighs a little more than the ticks spent, which costs a few
	// percent of a route's length and saves most of the search. Where it misleads, as it does for a
	// goal deep in rock, the weight grows each time the work has doubled.
	firstWeight   = 1.25
	firstPatience = 3000
	weightGrowth  = 1.6
)

// Search is an A* search in progress. It may be dropped at any point.
type Search struct {
	surveyor surveyor
	*frontier
	goal     Goal
	weight   float32
	expanded int
	patience int
	nearest  int32 // the node with the least left, of those where the body can breathe
	outlet   int32 // the first node found at the edge of the loaded chunks, or 0
	cutOff   bool  // that edge comes nearer to the goal than the start is
	route    Route
	err      error
}

// NewSearch starts a search from where a body's feet are. The world must not change until it ends.
func NewSearch(w *world.World, from geom.Vec, goal Goal, options Options) *Search {
	options.MaxNodes = cmp.Or(options.MaxNodes, defaultMaxNodes)
	s := &Search{goal: goal, weight: firstWeight, patience: firstPatience}
	s.surveyor.reset(w, options)
	if s.err = s.refuse(from); s.err != nil {
		return s
	}
	start, floating := s.surveyor.startAt(from)
	s.frontier = newFrontier()
	s.insert(s.slot(start.pos), node{
		x: int32(start.pos.X), y: int16(start.pos.Y), z: int32(start.pos.Z), height: uint8(start.height),
		parent: -1, left: s.estimate(start), breath: uint16(min(max(options.AirUsed, 0), 300)), floating: floating,
	})
	s.push(queued{})
	return s
}

// startAt finds the spot that a body is at. On an edge, that is the block which bears it.
func (v *surveyor) startAt(feet geom.Vec) (start spot, floating bool) {
	start = spotOf(feet)
	if v.options.Boat {
		return spot{pos: feet.Add(geom.V(0.5, -0.05, 0.5)).Block()}, true
	}
	var s shaft
	if v.options.Fly {
		v.load(&s, start.pos)
		start.height = min(start.height, s.rest(middle, 0))
		return start, true
	}
	exact, nearest := start, math.Inf(1)
	box := geom.BodyBox(feet, physics.Width, 0)
	for x := box.Min.Block().X; x <= box.Max.Block().X; x++ {
		for z := box.Min.Block().Z; z <= box.Max.Block().Z; z++ {
			v.load(&s, geom.P(x, exact.pos.Y, z))
			top := s.rest(middle, exact.height)
			to, ok := v.land(&s, top, 1)
			held := to.on == nil || to.in.is(water|climbable)
			if !ok || top-exact.height > stepHeight || exact.height-to.height > stepHeight && !held {
				continue
			}
			at := spot{s.origin.Offset(0, to.height>>4, 0), to.height & 15}
			if distance := at.feet().Sub(feet).LenSq(); distance < nearest {
				start, floating, nearest = at, to.on == nil, distance
			}
		}
	}
	return start, floating
}

func (s *Search) estimate(at spot) float32 { return float32(s.goal.Distance(at.feet()) * runTicks) }

// Advance expands at most the given number of nodes, and reports whether the search has ended.
func (s *Search) Advance(nodes int) (done bool) {
	for ; nodes > 0 && s.frontier != nil; nodes-- {
		if len(s.queue) == 0 || len(s.nodes) >= s.surveyor.options.MaxNodes {
			s.giveUp()
		} else if i := s.pop(); !s.nodes[i].closed {
			s.expand(i)
		}
	}
	return s.frontier == nil
}

// Result returns the route, or why there is none, once Advance has reported the end.
func (s *Search) Result() (Route, error) { return s.route, s.err }

// Expanded returns how many nodes the search has expanded.
func (s *Search) Expanded() int { return s.expanded }

func (s *Search) expand(i int32) {
	s.nodes[i].closed = true
	from, v := s.nodes[i], &s.surveyor
	s.recall(i)
	if from.left == 0 && s.reached(&from) {
		s.finish(i, false)
		return
	}
	v.rising = v.options.DigTicks != nil && s.estimate(spot{from.pos().Up(), int(from.height)}) < from.left
	v.survey(from.spot(), int(from.placed))
	if from.breath == 0 && from.left < s.nodes[s.nearest].left {
		s.nearest = i
	}
	if s.leadsOut(&from) {
		s.finish(i, true)
		return
	}
	if from.breath == 0 && !v.options.Boat && v.atEdge() {
		s.outlet, s.cutOff = cmp.Or(s.outlet, i), s.cutOff || from.left < s.nodes[0].left
	}
	for e := range v.edges[:v.count] {
		s.relax(i, &from, &v.edges[e])
	}
	if s.expanded++; s.expanded == s.patience {
		s.hurry()
	}
}

// reached asks the goal about a node, in the world as the route's last moves will have left it.
func (s *Search) reached(n *node) bool {
	w := s.surveyor.world
	if _, blind := s.goal.(Block); !blind && len(s.surveyor.dug) > 0 {
		w = dugOut(w, s.surveyor.dug)
	}
	// A body stops a little off the middle of its cell, and must not find that it has missed the goal.
	const slack = 0.15
	for _, off := range [...]geom.Vec{{}, {X: slack, Z: slack}, {X: slack, Z: -slack}, {X: -slack, Z: slack}, {X: -slack, Z: -slack}} {
		if !s.goal.Reached(w, n.spot().feet().Add(off)) {
			return false
		}
	}
	return true
}

func dugOut(w *world.World, cells []geom.Pos) *world.World {
	w = w.Snapshot()
	for _, at := range cells {
		w.SetState(at, 0)
	}
	return w
}

// recall tells the surveyor what the last moves up to a node have dug and placed.
func (s *Search) recall(i int32) {
	v := &s.surveyor
	v.dug, v.placed = v.dug[:0], v.placed[:0]
	if v.options.DigTicks == nil && v.options.Blocks == 0 {
		return
	}
	for range 3 {
		n := &s.nodes[i]
		if i = n.parent; i < 0 {
			return
		}
		e := edge{spot: n.spot(), work: n.work}
		known := len(v.dug)
		v.dug = e.broken(s.nodes[i].pos(), v.dug)
		for j := known; j < len(v.dug); j++ { // which grows by what has fallen and been dug too
			if above := v.dug[j].Up(); v.cell(above).is(loose) {
				v.dug = append(v.dug, above)
			}
		}
		if e.move == Bridge || e.move == Pillar {
			v.placed = append(v.placed, e.pos.Down())
		}
	}
}

func (s *Search) relax(parent int32, from *node, e *edge) {
	n := node{
		x: int32(e.pos.X), y: int16(e.pos.Y), z: int32(e.pos.Z), height: uint8(e.height),
		parent: parent, spent: from.spent + e.ticks + s.surveyor.peril(e), placed: from.placed, work: e.work, floating: e.floating,
	}
	if e.under {
		n.breath = from.breath + uint16(min(e.ticks/divePenalty, longestDive))
		// A body that is short of air may always make for the surface.
		if n.breath > longestDive && e.pos.Y <= int(from.y) {
			return
		}
	}
	if e.move == Bridge || e.move == Pillar {
		n.placed++
	}
	slot := s.slot(e.pos)
	i := *slot - 1
	if i >= 0 && !n.improves(&s.nodes[i]) {
		return
	}
	n.left = s.estimate(e.spot)
	if i < 0 || s.nodes[i].closed { // other nodes may lead through a closed one, so it never changes
		i = s.insert(slot, n)
	} else {
		s.nodes[i] = n
	}
	s.push(queued{s.priority(&n), i})
}

// improves reports whether a new way to a cell should replace the known one. A cell under water
// is searched again when it is reached with much more breath, or a long dive would be missed.
func (n *node) improves(old *node) bool {
	const much = 4 * swimTicks
	return n.breath+much <= old.breath || !old.closed && n.spent < old.spent && n.breath < old.breath+much
}

func (s *Search) priority(n *node) float32 { return n.spent + float32(s.weight*n.left) }

func (s *Search) hurry() {
	s.weight, s.patience = s.weight*weightGrowth, s.patience*2
	s.queue = s.queue[:0]
	for i := range s.nodes {
		if n := &s.nodes[i]; !n.closed {
			s.push(queued{s.priority(n), int32(i)})
		}
	}
}

func (s *Search) finish(last int32, partial bool) {
	v := &s.surveyor
	s.route.Partial = partial
	for i := last; i >= 0; i = s.nodes[i].parent {
		n := &s.nodes[i]
		from := n
		if n.parent >= 0 {
			from = &s.nodes[n.parent]
		}
		s.recall(i)
		e := edge{spot: n.spot(), work: n.work, ticks: max(n.spent-from.spent, 0), floating: n.floating}
		s.route.Steps = append(s.route.Steps, v.step(from.pos(), e))
	}
	slices.Reverse(s.route.Steps)
	s.release()
}

func (s *Search) release() {
	frontiers.Put(s.frontier)
	s.frontier = nil
}
