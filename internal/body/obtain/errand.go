package obtain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	minute = 60 * bot.TicksPerSecond
	// An errand may take this long, and as many times the estimate of its first plan.
	baseTicks, estimateFactor = 30 * minute, 4
	// maxFailures is how many steps may fail with none in between that gives anything.
	maxFailures = 12
	maxDeaths   = 3
)

// Options says how an errand ends.
type Options struct {
	// Stay leaves the body where the work ended. Otherwise one that began above ground climbs back out.
	Stay bool
}

// Result is what an errand has achieved, finished or not.
type Result struct {
	Item string `json:"item"`
	Held int    `json:"held"`
	// Tossed is the rubble that was thrown away to make room.
	Tossed map[string]int `json:"tossed,omitempty"`
	Deaths int            `json:"deaths,omitempty"`
	// Depth is how far below the ground around it the body has ended up, or 0.
	Depth int `json:"-"`
	// Left lists the workstations that were set up and could not be taken back.
	Left []string `json:"left,omitempty"`
}

// errand is Get in progress.
type errand struct {
	*bot.Task
	want   Amount
	plan   Plan
	land   *land
	shop   workshop.Workshop
	result Result

	// began and noted count the entries of the ledger at the start, and those that land knows of.
	began, noted int
	failures     int
	trouble      error // the last of them
	// aloof is set once another's workstation has turned out to be of no use.
	aloof bool
	// escaped holds the mobs that could not be killed.
	escaped  map[int32]bool
	records  map[string]record
	ruledOut map[string]string
	search   search
	// legEnd is the tick at which a Stepper's trip is broken off, or 0.
	legEnd int
}

func newErrand(t *bot.Task, want Amount) *errand {
	return &errand{
		Task: t, want: want, land: newLand(t.World), result: Result{Item: want.Item.Name, Tossed: map[string]int{}},
		began: len(t.Changes()), noted: len(t.Changes()), // what the job built before is no scaffold
		escaped: map[int32]bool{}, records: map[string]record{}, ruledOut: map[string]string{},
	}
}

// Preview returns the plan with which Get would begin, and does nothing.
func Preview(t *bot.Task, want Amount) (Plan, error) {
	e := newErrand(t, want)
	err := e.replan()
	return e.plan, err
}

// Get works until the player holds the wanted amount in all. It digs and builds its way to what it needs,
// but takes nothing that someone built, and it takes back the workstations that it sets up.
func Get(t *bot.Task, want Amount, options Options) (Result, error) {
	defer t.Heading("")
	e := newErrand(t, want)
	climbs := !options.Stay && !e.land.underground(t.Body.Pos.Block())
	err := e.replan()
	if err == nil {
		err = t.Within(baseTicks+estimateFactor*int(e.plan.ticks()), func(*bot.Task) error { return e.run() })
	}
	if fault.Is(err, fault.Timeout) && fault.From(err).Hint == "" {
		err = fault.From(err).WithHint("ask again to carry on from what is held")
	}
	if !bot.Stopped(err) {
		err = cmp.Or(e.packUp(), e.goAshore(), err)
	}
	if climbs && t.Stopping() == nil && len(t.Changes()) > e.began {
		e.plan = nil
		t.Heading("climb out")
		_ = e.surface(1) // the item is had all the same, and Depth tells of a failure
		err = cmp.Or(t.Stopping(), err)
	}
	e.abandon()
	e.result.Held = inventory.Owned(&t.Inventory, want.Item)
	if depth := e.land.sunk(t.Body.Pos.Block()); depth > 1 && t.Dimension != nether {
		e.result.Depth = depth
	}
	return e.result, err
}

func (e *errand) run() error {
	for len(e.plan) > 0 {
		step := e.plan[0]
		before := e.Inventory.Count(step.Gives.Item)
		err := e.perform(step)
		if e.Inventory.Count(step.Gives.Item) > before {
			e.failures, e.trouble = 0, nil
		}
		if err = e.withstand(step, err); err != nil {
			return err
		}
		for err = e.replan(); fault.Is(err, bot.Died); err = e.replan() {
			if err = e.revive(); err != nil {
				return err
			}
		}
		if fault.Is(err, Unobtainable) && e.trouble != nil && !strings.Contains(err.Error(), e.trouble.Error()) {
			return fmt.Errorf("%w (earlier: %w)", err, e.trouble)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// withstand returns nil for a step's failure if another plan may get round it.
func (e *errand) withstand(step Step, err error) error {
	switch {
	case fault.Is(e.Stopping(), bot.Died):
		return e.revive()
	case err == nil || e.Stopping() != nil:
		return e.Stopping()
	case fault.Is(err, inventory.Full):
		return err
	}
	e.aloof, e.trouble = e.aloof || step.Station != "", err
	if e.failures++; e.failures > maxFailures {
		return fmt.Errorf("could not %v: %w", step, err)
	}
	return nil
}

// replan plans beside the bot, so that the ticks go on however long it takes.
func (e *errand) replan() error {
	var plan Plan
	from, want, c := e.situation(), e.want, e.condition()
	err := e.Await(func(context.Context) (err error) {
		plan, err = NewPlan(from, want)
		plan = outfitted(plan, from, want, c)
		return err
	})
	if err == nil {
		e.plan = plan
	}
	return err
}

func (e *errand) perform(step Step) error {
	// A workstation may stand indoors, since it is taken back.
	e.shop.Travel = e.travelOptions()
	protected := e.shop.Travel.Protected
	e.shop.Travel.MayPlace, e.shop.Travel.Protected = false, func(pos geom.Pos) bool { return !e.land.is(pos, data.Air) && protected(pos) }
	e.Heading(fmt.Sprintf("%v (steps left: %d)", step, len(e.plan)))
	if !step.gathers() {
		if err := e.goAshore(); err != nil {
			return err
		}
		return e.produce(step)
	}
	if err := e.packUp(); err != nil {
		return err
	}
	switch {
	case step.Unseen:
		return e.explore(step)
	case step.Action == Hunt:
		return e.hunt(step)
	}
	return e.mine(step)
}

// produce crafts or smelts with exactly the items that the plan has set aside.
func (e *errand) produce(step Step) error {
	work := func() error {
		if step.Action == Smelt {
			_, err := e.shop.Smelt(e.Task, workshop.Order{Input: step.Uses[0].Item, Count: step.Uses[0].Count, Fuel: []*data.Item{step.Fuel.Item}})
			return err
		}
		recipe := *step.way.recipe
		recipe.Ingredients = slices.Clone(recipe.Ingredients)
		for i, choice := range recipe.Ingredients {
			recipe.Ingredients[i] = slices.DeleteFunc(slices.Clone(choice), func(id int32) bool {
				return !slices.ContainsFunc(step.Uses, func(a Amount) bool { return a.Item.ID == id })
			})
		}
		_, err := e.shop.Follow(e.Task, &recipe, step.way.times(step.Gives.Count))
		return err
	}
	if err := work(); !fault.Is(err, inventory.Full) {
		return err
	}
	return e.tossRubble(step.Gives.Item)
}

// travelOptions lets a trip dig and build, with nothing that the plan needs, and calls it off if it is harried.
func (e *errand) travelOptions() travel.Options {
	limit := e.Interruptions() + maxInterruptions
	return travel.Options{
		Until:  func() bool { return e.Interruptions() >= limit },
		MayDig: true, MayPlace: true, Wary: true, Keep: e.plan.needs(e.want),
		NoSprint: e.Self.Food < state.FullFood && !hasFood(&e.Inventory), // walking costs no food
		Protected: func(pos geom.Pos) bool {
			e.noteChanges()
			return e.land.protected(pos)
		},
	}
}

func (e *errand) noteChanges() {
	changes := e.Changes()
	for _, change := range changes[e.noted:] {
		if e.land.blocks.Is(change.After, data.FullCube) {
			e.land.own[change.Pos] = true
		} else {
			delete(e.land.own, change.Pos)
		}
	}
	e.noted, e.land.World = len(changes), e.World
}

// standing describes the workstations that the errand has set up and not taken back.
func (e *errand) standing() (stations []string) {
	for _, pos := range e.shop.Standing() {
		stations = append(stations, fmt.Sprintf("%s at %v", e.BlockAt(pos).Name, pos))
	}
	return stations
}

// packUp fails only if the task is stopped: a workstation that is left behind can be made again.
func (e *errand) packUp() error {
	if len(e.shop.Standing()) > 0 {
		e.Progress("packing up")
	}
	for _, pos := range e.shop.Standing() {
		if kind := e.Game.Items().Named(e.BlockAt(pos).Item); kind != nil {
			_ = e.makeRoom(kind)
		}
	}
	if err := e.shop.PackUp(e.Task); err != nil || len(e.shop.Standing()) > 0 {
		e.abandon()
	}
	return e.Stopping()
}

// abandon gives up the workstations that stand, so that no later step goes back for them.
func (e *errand) abandon() {
	e.result.Left = append(e.result.Left, e.standing()...)
	e.shop = workshop.Workshop{Travel: e.shop.Travel}
}
