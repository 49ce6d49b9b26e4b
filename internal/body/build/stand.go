package build

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// Trapping is the code of a cell that could be worked on only from where the body would then be shut in.
const Trapping fault.Code = "would_be_trapped"

const (
	searchNodes, nodesPerTick = 12_000, 2000
	// standTries is how many places are tried for one change, under each licence.
	standTries = 8
	// safeDrop is the height from which a body comes down unhurt.
	safeDrop = 3
)

// change is a cell as a piece of work will leave it.
type change struct {
	pos   geom.Pos
	state data.State
}

// stand is the goal of reaching a block from anywhere but the places that have been ruled out.
type stand struct {
	path.Reach
	digging  bool
	ruledOut map[geom.Pos]bool
}

func (g stand) Reached(w *world.World, feet geom.Vec) bool {
	return !g.ruledOut[feet.Block()] && g.Reach.Reached(w, feet) && (!g.digging || !gather.Endangers(w, geom.Pos(g.Reach), feet))
}

// search finds a route in a world that does not change, while the body stays where it is.
func (b *builder) search(w *world.World, from geom.Vec, goal path.Goal, options travel.Options) (path.Route, error) {
	search := path.NewSearch(w, from, goal, b.searchOptions(options))
	defer func(keys physics.Input) { b.t.Keys = keys }(b.t.Keys)
	for here := b.t.Body.Pos; !search.Advance(nodesPerTick); {
		b.t.Keys = pilot.Stay(b.t.World, &b.t.Body, here)
		if err := b.t.Tick(); err != nil {
			return path.Route{}, err
		}
	}
	return search.Result()
}

func (b *builder) searchOptions(options travel.Options) path.Options {
	o := path.Options{Fly: options.Fly, NoSprint: options.NoSprint, Protected: options.Protected, MaxNodes: searchNodes}
	if options.MayDig {
		o.DigTicks = skill.DigTimes(b.t.Bot)
	}
	if options.MayPlace {
		_, o.Blocks = b.spare(options)
	}
	return o
}

// fromAStand does a piece of work from a place that the body can leave afterwards.
func (b *builder) fromAStand(c change, work func() error) (err error) {
	for _, l := range b.licences(c) {
		goal := stand{path.Reach(c.pos), c.state == data.AirState, map[geom.Pos]bool{}}
		for range standTries {
			if err = b.takeStand(goal, c, l); err != nil {
				break
			}
			b.t.Keys.Jump = b.t.Body.InWater && !b.t.Body.OnGround
			err, b.inPit = work(), l == anywhere
			b.t.Keys.Jump, b.ledger = false, len(b.t.Changes())
			inOwnWay := fault.Is(err, skill.Occupied) && b.t.Body.Box().Intersects(c.pos.Box().Grow(0.1, 0.5, 0.1))
			if !fault.Is(err, bot.OutOfReach) && !inOwnWay {
				return err
			}
			goal.ruledOut[b.t.Body.Pos.Block()] = true
		}
		if b.t.Stopping() != nil {
			return b.t.Stopping()
		}
	}
	return err
}

func (b *builder) takeStand(goal stand, c change, l licence) error {
	trapped := fault.New(Trapping, "%v can be reached only from where there would be no way out", c.pos).
		WithHint("leave a door or a gap, or carry dirt to climb on")
	for try := range 2 * standTries {
		feet, steps := b.t.Body.Pos, []path.Step(nil)
		if !goal.Reached(b.t.World, feet) || !pilot.Steady(b.t.World, &b.t.Body) {
			route, err := b.search(b.t.World.Snapshot(), feet, goal, b.travelOptions(l, c.pos))
			switch {
			case err != nil && try > 0 && !bot.Stopped(err):
				return trapped
			case err != nil:
				return b.unreachable(c.pos, err)
			}
			steps = route.Steps
			if feet = steps[len(steps)-1].Feet; route.Partial {
				if err := b.walk(path.Block(feet.Block()), b.travelOptions(l, c.pos)); err != nil {
					return err
				}
				continue
			}
		}
		after, pending := b.foresee(steps, c)
		if cells := b.trap(after, feet, l, pending); cells != nil {
			if c.state != data.AirState && b.raiseTower(feet.Block()) {
				clear(goal.ruledOut)
				continue
			}
			for cell := range cells {
				goal.ruledOut[cell] = true
			}
		} else if steps == nil {
			return b.t.Stopping()
		} else if err := b.walk(path.Block(steps[len(steps)-1].Pos), b.travelOptions(l, c.pos)); bot.Stopped(err) {
			return err
		} else if err != nil || !goal.Reached(b.t.World, b.t.Body.Pos) {
			goal.ruledOut[feet.Block()], goal.ruledOut[b.t.Body.Pos.Block()] = true, true
		}
	}
	return trapped
}

func (b *builder) unreachable(pos geom.Pos, err error) error {
	if bot.Stopped(err) {
		return err
	}
	if b.margin < fullMargin && b.design.gap(b.t.Body.Pos.Block()) > 0 {
		return fault.New(bot.OutOfReach, "the player is shut in at %v, and cannot get within reach of %v", b.t.Body.Pos.Block(), pos).
			WithHint("allow digging on the way (mayDig), or get out first")
	}
	hint := "it may be buried or shut in; open a way to it"
	if kind, _ := b.spare(b.travelOptions(anywhere)); kind == nil && !b.creative() {
		hint = "carry spare dirt or cobblestone to use as scaffolding"
	}
	return fault.New(bot.OutOfReach, "there is no place to stand within reach of %v", pos).WithHint("%s", hint)
}

// foresee returns the world after a walk and a change, and the scaffolding that the walk puts up.
func (b *builder) foresee(steps []path.Step, c change) (after *world.World, scaffolds []geom.Pos) {
	after = b.t.World.Snapshot()
	for _, step := range steps {
		for _, pos := range step.Break {
			after.SetState(pos, data.AirState)
		}
		if pos, places := step.Placed(); places {
			after.SetState(pos, b.blocks.Named("dirt").Default)
			scaffolds = append(scaffolds, pos)
		}
	}
	after.SetState(c.pos, c.state)
	if side, other, paired := otherHalf(b.blocks, c.state); paired {
		after.SetState(c.pos.Side(side), other)
	}
	return after, scaffolds
}

func (b *builder) walk(goal path.Goal, options travel.Options) error {
	defer b.noteScaffolds()
	_, err := travel.Go(b.t, goal, options)
	return err
}
