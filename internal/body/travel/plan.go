package travel

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// nodesPerTick is a search's share of a tick: about a millisecond.
	nodesPerTick = 2000
	// chaseNodes bounds the search for something that will have moved by the time it ends.
	chaseNodes = 12_000
	// segmentSteps is how much of a partial route is walked before looking at the chunks that have come.
	segmentSteps = 32
	// futilePlans is how many routes in a row may fail to bring the body nearer.
	futilePlans = 24
	// chunkTicks is how long to wait for the chunks around the body.
	chunkTicks = 100
	// handmadeTicks makes a long walk to the door cheaper than a hole in the wall.
	handmadeTicks = 200
)

// abandon drops the route, and notes why in case the trip ends up stuck.
func (tr *trip) abandon(trouble string, args ...any) {
	tr.steps, tr.swings, tr.trouble = nil, 0, fmt.Sprintf(trouble, args...)
}

func (tr *trip) wantsNextSegment() bool {
	ending := tr.passed >= segmentSteps || tr.passed > pilot.Horizon && len(tr.steps) < 2*pilot.Horizon
	return tr.partial && ending && tr.World.Version() != tr.version && !tr.steps[0].Under
}

// plan searches from where the body is, which stays there meanwhile.
func (tr *trip) plan() error {
	if tr.futile++; tr.futile > futilePlans {
		message := fmt.Sprintf("stuck at %v on the way to %v", tr.Body.Pos.Block(), tr.goal)
		if tr.trouble != "" {
			message += ": " + tr.trouble
		}
		return fault.New(Stuck, "%s", message).WithHint("look around, then try a place to one side or part of the way")
	}
	if err := tr.land(tr.Body.Pos); err != nil {
		return err
	}
	if err := tr.wait(tr.Body.Pos, chunkTicks, tr.surroundingsLoaded); err != nil {
		return err
	}
	if err := tr.unbury(); err != nil {
		return err
	}
	if tr.clouds = tr.Breath(); tr.options.Wary {
		tr.perils = tr.monsters(math.Inf(1))
	}
	from, known, interruptions := tr.Body.Pos, tr.World.Snapshot(), tr.Interruptions()
	search := path.NewSearch(tr.remember(known), from, tr.goal, tr.searchOptions())
	tr.steps, tr.result.Plans = nil, tr.result.Plans+1
	for !search.Advance(nodesPerTick) {
		tr.Keys = pilot.Stay(tr.World, &tr.Body, from)
		if err := tr.tick(); err != nil || tr.Interruptions() != interruptions {
			return err
		}
	}
	route, err := search.Result()
	if err != nil && tr.World.Len() > known.Len() {
		return nil // the way may lie in the chunks that have come since
	}
	tr.steps, tr.partial, tr.version, tr.passed, tr.halts = route.Steps, route.Partial, known.Version(), 0, 0
	if err != nil && tr.trouble != "" && len(tr.banned)+len(tr.refused) > 0 {
		return fmt.Errorf("%w (earlier, %s)", err, tr.trouble)
	}
	return err
}

// remember adds to a snapshot the chunks that have gone out of view since the body last got nearer.
// Without them a long detour would turn back as soon as the dead end was forgotten.
func (tr *trip) remember(inView *world.World) *world.World {
	all := inView.Snapshot()
	if tr.seen != nil && !tr.chasing {
		for _, pos := range tr.seen.Chunks() {
			if all.Column(pos) == nil {
				all.SetColumn(pos, tr.seen.Column(pos))
			}
		}
	}
	tr.seen = all
	return all
}

func (tr *trip) surroundingsLoaded() bool {
	for i := range 9 {
		if !tr.World.Loaded(tr.Body.Pos.Block().Offset(16*(i%3-1), 0, 16*(i/3-1))) {
			return false
		}
	}
	return true
}

func (tr *trip) searchOptions() path.Options {
	o := path.Options{
		Fly: tr.options.Fly, Portals: tr.options.Portals, NoSprint: tr.options.NoSprint || !tr.Body.CanSprint(),
		AirUsed: state.FullAir - tr.Self.Air(), Banned: tr.banned, Perils: tr.perils, Closest: tr.chasing,
	}
	if !tr.Body.EyesInWater {
		o.AirUsed = 0 // a dive begins with a rest
	}
	if len(tr.clouds) > 0 || len(tr.Body.Hulls) > 0 || tr.options.NoDive {
		o.Noxious = tr.noxious
	}
	if tr.chasing {
		o.MaxNodes = chaseNodes
	}
	if tr.options.MayDig {
		o.DigTicks = tr.digTicks()
	}
	if tr.options.MayPlace {
		_, o.Blocks = tr.scaffold()
	}
	if tr.options.Protected != nil || tr.refused != nil {
		o.Protected = tr.protected
	}
	return o
}

func (tr *trip) protected(at geom.Pos) bool {
	return slices.Contains(tr.refused, at) || tr.options.Protected != nil && tr.options.Protected(at)
}

// digTicks prices each kind of block once for a search.
func (tr *trip) digTicks() func(data.State) (int, bool) {
	blocks, times, known := tr.Game.Blocks(), skill.DigTimes(tr.Bot), map[data.State]int{}
	return func(state data.State) (int, bool) {
		ticks, ok := known[state]
		if !ok {
			if ticks, ok = times(state); !ok || blocks.Is(state, data.Interactive|data.Door|data.Trapdoor) {
				ticks = -1
			} else if handmade.MatchString(blocks.Of(state).Name) {
				ticks += handmadeTicks
			} else {
				ticks += tr.options.Wear
			}
			known[state] = ticks
		}
		return ticks, ticks >= 0
	}
}

// handmade matches the names of the blocks that buildings are made of and the ground is not.
var handmade = regexp.MustCompile(`^(cobbled|polished|smooth|cut|chiseled|stripped)_|` +
	`(cobblestone|_planks|_log|_wood|bricks|_tiles|glass|_pane|_bars|_wool|_concrete|glazed_terracotta|_fence|_wall|_stairs|_slab|bookshelf)$`)

// recheck brings the next steps up to date with the world, and reports whether they are still good.
func (tr *trip) recheck() bool {
	const tolerance = 20 // ticks by which a step may have become dearer before another way is sought
	if tr.World.Version() == tr.version {
		return true
	}
	options := tr.searchOptions()
	for i := 1; i < min(len(tr.steps), pilot.Horizon+2); i++ {
		step, ok := path.Recheck(tr.World, tr.steps[i-1], tr.steps[i], options)
		if !ok || step.Ticks > tr.steps[i].Ticks+tolerance {
			return false
		}
		if tr.steps[i] = step; changesBlocks(step) {
			break // the steps after it count on that work
		}
	}
	return true
}
