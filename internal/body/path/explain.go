package path

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// NoRoute is the code of a search that found no way.
const NoRoute fault.Code = "no_route"

// worldEdge is how far from the origin the game lets anything be.
const worldEdge = 30_000_000

// refuse gives the reason why a search is pointless, if one is plain from the start.
func (s *Search) refuse(from geom.Vec) error {
	v := &s.surveyor
	if !from.Finite() || !v.world.Loaded(from.Block()) {
		return fault.New(NoRoute, "the ground at %v has not loaded", from).WithHint("try again in a moment")
	}
	if !(s.goal.Distance(from) < 4*worldEdge) {
		return fault.New(fault.BadArgument, "%v is nowhere in the world", s.goal).
			WithHint("x and z lie within %d of 0", worldEdge)
	}
	goal, exact := s.goal.(Block)
	if !exact || v.options.Closest || goal.Reached(v.world, from) {
		return nil
	}
	at, low, high := geom.Pos(goal), v.world.MinY(), v.world.MinY()+v.world.Height()
	if at.Y < low || at.Y > high {
		return fault.New(fault.BadArgument, "%v is outside the world, whose y runs from %d to %d", at, low, high).
			WithHint("leave out y to go to the ground there")
	}
	if !v.world.Loaded(at) {
		return nil
	}
	reason := v.unfit(at)
	if reason == "" {
		return nil
	}
	hint := "leave out y, or choose another place"
	if near, ok := v.footingNear(at); ok {
		hint = fmt.Sprintf("the nearest place to stand is %v", near)
	}
	return fault.New(NoRoute, "cannot stand at %v: %s", at, reason).WithHint("%s", hint)
}

// unfit says why no route with these options can end in a cell, or returns "".
func (v *surveyor) unfit(at geom.Pos) string {
	var s shaft
	v.load(&s, at)
	for dy := -1; dy <= 1; dy++ {
		if c := v.at(&s, dy); c.is(v.shunned) && (dy >= 0 || c.floor() > 0 && !v.options.Fly) {
			return v.describe(at.Offset(0, dy, 0)) + " is not safe to touch"
		}
	}
	top := s.rest(middle, 0)
	if top >= block {
		blocker := at
		if v.at(&s, 0).floor() < block && v.at(&s, 1).floor() > 0 {
			blocker = at.Up()
		}
		if v.options.DigTicks == nil || v.cell(blocker).is(unbreakable) {
			return v.describe(blocker) + " is in the way"
		}
		return ""
	}
	to, ok := v.land(&s, top, 1)
	if (!ok || to.height < -block/2) && !v.options.Fly && v.options.Blocks == 0 {
		return "there is nothing there to stand on"
	}
	return ""
}

// footingNear returns the nearest cell in or around a column that a body can stand in.
func (v *surveyor) footingNear(at geom.Pos) (nearest geom.Pos, found bool) {
	plain := surveyor{world: v.world, classes: v.classes, shunned: v.shunned}
	for y := v.world.MinY(); y <= v.world.MinY()+v.world.Height(); y++ {
		for i := range 9 {
			p := geom.P(at.X+i%3-1, y, at.Z+i/3-1)
			if (!found || p.DistSq(at) < nearest.DistSq(at)) && v.world.Loaded(p) && plain.unfit(p) == "" {
				nearest, found = p, true
			}
		}
	}
	return nearest, found
}

func (v *surveyor) describe(at geom.Pos) string {
	return fmt.Sprintf("the %s at %v", v.world.Game().Blocks().Of(v.world.State(at)).Name, at)
}

// explain says why a search ended with no route.
func (s *Search) explain() error {
	const smallPlace = 64 // cells
	v, nearest := &s.surveyor, s.nodes[s.nearest].pos()
	reason := fmt.Sprintf("the nearest place that can be reached is %v", nearest)
	switch {
	case len(s.queue) > 0:
		reason = fmt.Sprintf("none among the %d places searched, of which the nearest is %v", len(s.nodes), nearest)
	case len(s.nodes) < smallPlace:
		reason = "shut in"
	}
	if obstacle := cmp.Or(v.lockNear(nearest), s.obstacleAhead()); obstacle != "" {
		reason += "; " + obstacle
	}
	var allow []string
	if v.options.DigTicks == nil {
		allow = append(allow, "digging (mayDig)")
	}
	if v.options.Blocks == 0 && !v.options.Fly {
		allow = append(allow, "placing (mayPlace, with dirt or cobblestone to spare)")
	}
	hint := "choose another goal, or one part of the way"
	if allow != nil {
		hint = "allow " + strings.Join(allow, " or ") + ", or choose another goal"
	}
	return fault.New(NoRoute, "no route from %v to %v: %s", s.nodes[0].pos(), s.goal, reason).WithHint("%s", hint)
}

// obstacleAhead names what lies between the nearest node and the goal.
func (s *Search) obstacleAhead() string {
	v, from := &s.surveyor, s.nodes[s.nearest].spot()
	next := s.beeline(from)
	for dy := -1; dy <= 1 && next != from; dy++ {
		if at := next.pos.Offset(0, dy, 0); v.cell(at).is(v.shunned) {
			return v.describe(at) + " is not safe to cross"
		}
	}
	head, feet := v.cell(next.pos.Up()), v.cell(next.pos)
	switch {
	case next == from || v.options.Boat:
		return ""
	case feet == &unloaded:
		return fmt.Sprintf("the server has sent no land at %v", next.pos)
	case head.spans[whole].high != 0:
		return v.describe(next.pos.Up()) + " is in the way"
	case feet.spans[whole].high != 0:
		return v.describe(next.pos) + " is in the way"
	case feet.is(water):
		return fmt.Sprintf("the water at %v is too far or too fast to swim through", next.pos)
	case next.pos.Y > from.pos.Y:
		return "there is nothing to climb from there"
	case v.cell(next.pos.Down()).floor() == 0:
		return fmt.Sprintf("there is a drop at %v", next.pos)
	}
	return ""
}

// lockNear names a door around a cell that a person would have expected to get through.
func (v *surveyor) lockNear(at geom.Pos) string {
	const radius, side = 4, 2*4 + 1
	blocks := v.world.Game().Blocks()
	for i := range side * side * 3 {
		p := at.Offset(i%side-radius, i/(side*side)-1, i/side%side-radius)
		if facts := blocks.Flags(v.world.State(p)); facts.Has(data.Door|data.Trapdoor) && !facts.Has(data.OpensByHand|data.Open) {
			return v.describe(p) + " does not open by hand"
		}
	}
	return ""
}
