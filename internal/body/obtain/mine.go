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
	"github.com/golem/golem/internal/mc/world"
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
	maxMisses = 8
	// A source is barren once it should have given this many items, and has given none.
	barrenYield = 8
)

// mining is one Mine step in progress.
type mining struct {
	*errand
	step   Step
	states world.StateSet
	target int // how many of the item to hold
	tools  int // how many were held at the start
}

// mine digs the step's block until it has enough, a tool breaks, or the next block is so far off that
// another plan may be better.
func (e *errand) mine(step Step) error {
	kind := step.Gives.Item
	m := &mining{e, step, e.land.yielding(step.way.block), e.Inventory.Count(kind) + step.Gives.Count, e.toolCount()}
	for first := true; !m.over() && e.ruledOut[step.Source] == ""; first = false {
		prospects := m.look()
		if len(prospects) == 0 || !first && prospects[0].ticks > neighbourhood {
			break
		}
		if err := e.makeRoom(kind); err != nil {
			return err
		}
		missing := m.missing()
		e.Progress("%d missing", missing)
		dug, at, err := m.visit(prospects[:min(len(prospects), choices)])
		err = cmp.Or(e.collect(e.Body.Pos, kind), err)
		if err := e.review(step, at, dug, m.missing() < missing, err); err != nil || e.stepped() {
			return err
		}
	}
	return nil
}

func (m *mining) missing() int { return m.target - m.Inventory.Count(m.step.Gives.Item) }

func (m *mining) over() bool { return m.missing() <= 0 || m.toolCount() < m.tools }

func (m *mining) look() []prospect {
	return m.land.prospects(m.Body.Pos.Block(), m.states, m.records[m.step.Source].shunned)
}

func (m *mining) handy(p prospect) bool { return skill.InReach(m.Bot, p.pos) }

func (m *mining) suits(tool item.Stack) bool {
	return tool.Enchantment("silk_touch") == 0 && (tool.Name() == "shears") == m.step.way.shears
}

// visit goes to any of the prospects, and digs what is in reach there. It returns the last one that it tried for.
func (m *mining) visit(prospects []prospect) (dug int, at geom.Pos, err error) {
	at = prospects[0].pos
	if err := m.approach(prospects); err != nil {
		return 0, at, err
	}
	options := gather.Options{Travel: m.travelOptions(), Dig: skill.DigOptions{Harvest: true, Tool: m.suits}}
	most := min(handful, m.step.way.times(m.missing()))
	if m.stepped() {
		most = 1
	}
	for ; dug < most && !m.over(); dug++ {
		prospects = slices.Concat(m.look(), prospects)
		i := slices.IndexFunc(prospects, func(p prospect) bool { return m.states.Has(m.World.State(p.pos)) && m.handy(p) })
		if i < 0 && dug == 0 && m.states.Has(m.World.State(at)) && !m.legOver() {
			return 0, at, fault.New(bot.OutOfReach, "could not get at the %s at %v", m.step.Source, at)
		} else if i < 0 {
			break
		}
		at, prospects = prospects[i].pos, nil
		if _, err := gather.Dig(m.Task, at, options); err != nil {
			return dug, at, err
		}
	}
	return dug, at, nil
}

func (m *mining) approach(prospects []prospect) error {
	if slices.ContainsFunc(prospects, m.handy) {
		return nil
	}
	goals := make(path.Any, len(prospects))
	for i, p := range prospects {
		goals[i] = path.Reach(p.pos)
	}
	options := m.travelOptions()
	harried := options.Until
	options.Until = func() bool { return m.over() || m.legOver() || harried() }
	_, err := travel.Go(m.Task, goals, options)
	if err == nil && harried() {
		return barred(prospects[0].pos)
	}
	return err
}

func barred(goal geom.Pos) error {
	return fault.New(travel.Stuck, "dangers keep barring the way to %v", goal).WithHint("get a sword, armour and food first")
}

func (e *errand) toolCount() (count int) {
	for _, stack := range e.Inventory.Carried() {
		if !stack.Empty() && stack.Item.Tool != data.NoTool {
			count++
		}
	}
	return count
}

// collect picks up what lies around of one item.
func (e *errand) collect(center geom.Vec, kind *data.Item) error {
	if err := e.makeRoom(kind); err != nil && !fault.Is(err, inventory.Full) {
		return err
	}
	_, err := gather.Collect(e.Task, center, dropRadius, func(stack item.Stack) bool { return stack.Item == kind }, e.travelOptions())
	return err
}

// record is how a source has served.
type record struct {
	// misses counts the trips that have failed, and taken the blocks or mobs, since it last gave anything.
	misses, taken int
	// shunned is where it could not be got at. Each miss in a row doubles the radius, which soon clears a
	// protected spawn or a cave full of monsters.
	shunned []area
}

// review takes note of one trip to a source, and rules out a source that keeps failing or gives nothing.
func (e *errand) review(step Step, at geom.Pos, taken int, gained bool, err error) error {
	if e.Stopping() != nil {
		return err
	}
	r := e.records[step.Source]
	if r.taken += taken; gained {
		r.misses, r.taken = 0, 0
		e.search.found()
	}
	if err != nil {
		r.shunned = append(r.shunned, area{at, 1 << r.misses})
		r.misses++
	}
	if r.misses == maxMisses {
		e.ruledOut[step.Source] = fmt.Sprintf("could not be got at: %v", err)
	} else if r.taken >= step.way.times(barrenYield) {
		e.ruledOut[step.Source] = fmt.Sprintf("gave none that could be picked up in %d tries", r.taken)
	}
	e.records[step.Source] = r
	return err
}
