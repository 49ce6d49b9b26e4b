package obtain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
)

const (
	// choices is how many prospects one route may end at.
	choices = 8
	// handful is how many blocks are dug before their drops are picked up.
	handful = 12
	// dropRadius is how far from the digger drops come to rest.
	dropRadius = 12
	// maxInterruptions is how often reflexes may take the body on one trip before it is given up for another.
	maxInterruptions = 6
	// maxMisses is how many trips to a source may fail in a row.
	maxMisses = 6
	// A source is barren once it should have given this many items, and has given none.
	barrenYield = 8
)

// mine digs the step's block until it has enough, its tool breaks, or the next one is so far off that
// another plan may be better.
func (e *errand) mine(step Step) error {
	kind, states := step.Gives.Item, e.land.yielding(step.way.block)
	start, tools := e.Inventory.Count(kind), e.toolCount()
	missing := func() int { return start + step.Gives.Count - e.Inventory.Count(kind) }
	options := gather.Options{Travel: e.travelOptions(), Dig: skill.DigOptions{Harvest: true, Tool: func(tool item.Stack) bool {
		return tool.Enchantment("silk_touch") == 0 && (tool.Name() == "shears") == step.way.shears
	}}}
	over := func() bool { return missing() <= 0 || e.toolCount() < tools }
	look := func() []prospect { return e.land.prospects(e.Body.Pos.Block(), states, e.shunned) }
	for first := true; !over(); first = false {
		prospects := look()
		if len(prospects) == 0 || !first && prospects[0].ticks > neighbourhood {
			return nil
		}
		if err := e.makeRoom(kind); err != nil {
			return err
		}
		e.Progress("got %d", step.Gives.Count-missing())
		before := missing()
		err := e.approach(prospects[:min(len(prospects), choices)], over)
		dug := 0
		for ; err == nil && !over() && dug < min(handful, step.way.times(before)); dug++ {
			i := slices.IndexFunc(prospects, e.handy)
			if i < 0 {
				break
			}
			if _, err = gather.Dig(e.Task, prospects[i].pos, options); err != nil {
				e.shunned[prospects[i].pos] = true
			}
			prospects = look()
		}
		if dug == 0 && err == nil && !over() {
			e.shunned[prospects[0].pos] = true
			err = fault.New(bot.OutOfReach, "could not get at the %s at %v", step.Source, prospects[0].pos)
		}
		err = cmp.Or(e.collect(e.Body.Pos, kind), err)
		if err := e.review(step, dug, missing() < before, err); err != nil || e.ruledOut[step.Source] != "" {
			return err
		}
	}
	return nil
}

func (e *errand) toolCount() (count int) {
	for _, stack := range e.Inventory.Carried() {
		if !stack.Empty() && stack.Item.Tool != data.NoTool {
			count++
		}
	}
	return count
}

func (e *errand) handy(p prospect) bool { return skill.InReach(e.Bot, p.pos) }

// approach goes within reach of any of some blocks, and shuns them all if there is no way.
func (e *errand) approach(prospects []prospect, until func() bool) error {
	if slices.ContainsFunc(prospects, e.handy) {
		return nil
	}
	goals := make(path.Any, len(prospects))
	for i, p := range prospects {
		goals[i] = path.Reach(p.pos)
	}
	options, limit := e.travelOptions(), e.Interruptions()+maxInterruptions
	options.Until = func() bool { return until() || e.Interruptions() >= limit }
	_, err := travel.Go(e.Task, goals, options)
	if err == nil && e.Interruptions() >= limit {
		err = fault.New(travel.Stuck, "dangers keep barring the way to %v", prospects[0].pos).WithHint("get a sword, armour and food first")
	}
	if err != nil && e.Stopping() == nil {
		for _, p := range prospects {
			e.shunned[p.pos] = true
		}
	}
	return err
}

// collect picks up what lies around of one item.
func (e *errand) collect(center geom.Vec, kind *data.Item) error {
	if err := e.makeRoom(kind); err != nil && !fault.Is(err, inventory.Full) {
		return err
	}
	_, err := gather.Collect(e.Task, center, dropRadius, func(stack item.Stack) bool { return stack.Item == kind }, e.travelOptions())
	return err
}

// record is how a source has served since it last gave anything.
type record struct {
	misses int // trips that failed
	taken  int // blocks or mobs
}

// review takes note of one trip to a source, and rules out a source that keeps failing or gives nothing.
func (e *errand) review(step Step, taken int, gained bool, err error) error {
	if e.Stopping() != nil {
		return err
	}
	r := e.records[step.Source]
	switch r.taken += taken; {
	case gained:
		r = record{}
		e.search.found()
	case err != nil:
		if r.misses++; r.misses == maxMisses {
			e.ruledOut[step.Source] = fmt.Sprintf("could not be got at: %v", err)
		}
	case r.taken >= step.way.times(barrenYield):
		e.ruledOut[step.Source] = fmt.Sprintf("gave none that could be picked up in %d tries", r.taken)
	}
	e.records[step.Source] = r
	return err
}
