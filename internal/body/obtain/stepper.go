package obtain

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
)

const (
	// legTicks is how long a Stepper goes towards a block before it reports back.
	legTicks = minute / 2
	// mostSmelted is what one lump of coal smelts, in 80 seconds.
	mostSmelted = 8
)

// Stepper is Get for a caller who decides each step: it plans, and does one small piece of a plan at a
// time. Between pieces it remembers what could not be got at, and which workstations are its own. The
// zero value works.
type Stepper struct{ errand *errand }

func (s *Stepper) resume(t *bot.Task, want Amount) *errand {
	if s.errand == nil || s.errand.land.World != t.World {
		s.errand = newErrand(t, want)
	}
	e := s.errand
	e.Task, e.want, e.noted = t, want, len(t.Changes())
	return e
}

// Plan returns the steps to hold an amount, and lets no tick pass.
func (s *Stepper) Plan(t *bot.Task, want Amount) (Plan, error) {
	e := s.resume(t, want)
	from := e.situation()
	plan, err := NewPlan(from, want)
	return outfitted(plan, from, want, e.condition()), err
}

// Begin does the first piece of a plan: one block, mob, recipe or furnace load, or one leg of the way to it.
func (s *Stepper) Begin(t *bot.Task, want Amount, plan Plan) error {
	e, step := s.resume(t, want), plan[0]
	if e.plan, e.legEnd = plan, t.Now()+legTicks; step.Action == Smelt {
		step.Uses = []Amount{{step.Uses[0].Item, min(step.Uses[0].Count, mostSmelted)}}
	}
	defer t.Heading("")
	err := e.perform(step)
	e.aloof = e.aloof || err != nil && step.Station != ""
	if e.noteChanges(); fault.Is(t.Stopping(), bot.Died) {
		e.abandon()
	}
	return err
}

// stepped reports whether the errand is a Stepper's.
func (e *errand) stepped() bool { return e.legEnd > 0 }

func (e *errand) legOver() bool { return e.Now() >= cmp.Or(e.legEnd, math.MaxInt) }

// Ready returns the plans that begin with a step of this one that can be taken now: the first, and each
// later one that only needs a tool or ingredients which are held.
func (p Plan) Ready(t *bot.Task) (plans []Plan) {
	lacks := func(a Amount) bool { return t.Inventory.Count(a.Item) < a.Count }
	for i, step := range p {
		equipped := step.Tool == nil || !lacks(Amount{step.Tool, 1})
		if i == 0 || equipped && !step.Unseen && step.Station == "" && !slices.ContainsFunc(step.spends(), lacks) {
			plans = append(plans, slices.Concat(p[i:i+1], p[:i], p[i+1:]))
		}
	}
	return plans
}
