// Package travel takes a bot somewhere: on foot, swimming, climbing, flying or by boat.
//
// Package path finds the route and package pilot the keys. This package plays them on a task, does the
// digging, placing and door-opening on the way, and plans again when the world turns out otherwise.
package travel

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
)

// Stuck is the code of a trip that had routes, but could not get along any of them.
const Stuck fault.Code = "stuck"

// Options says what a trip may do. The zero value walks, swims, climbs and uses doors, and breaks and
// places nothing.
type Options struct {
	// MayDig allows breaking blocks, but never a door, a bed, a container or a workstation.
	MayDig bool
	// Wear is the ticks of detour that it is worth to spare the tool one block.
	Wear int
	// MayPlace allows bridging and pillaring.
	MayPlace bool
	// Scaffold names the items that may be placed, the cheapest first; nil means dirt and common stone.
	Scaffold []string
	// Keep is how many of an item must not be used up as scaffold.
	Keep map[string]int
	// Protected vetoes breaking or placing a block at a position.
	Protected func(geom.Pos) bool
	// Fly goes by creative flight.
	Fly bool
	// NoSprint walks, which costs no food.
	NoSprint bool
	// NoDive keeps the head above water, where there is another way.
	NoDive bool
	// Wary keeps away from the monsters in view, where there is another way.
	Wary bool
	// LeaveOpen saves the time of turning round to shut each door.
	LeaveOpen bool
	// Portals lets the route enter portals.
	Portals bool
	// MaxTicks ends the trip with fault.Timeout; 0 lets it go on for as long as it gets nearer.
	MaxTicks int
	// Until ends Go early and without error. It is asked between legs and pieces of work, whenever the
	// body can safely stop.
	Until func() bool
}

// Result describes a trip, finished or not. The blocks that it changed are in the task's ledger.
type Result struct {
	At       geom.Pos `json:"at"`
	Distance float64  `json:"distance"` // blocks travelled
	Ticks    int      `json:"ticks"`
	Plans    int      `json:"-"` // searches made
}

// Go takes the body to a goal and leaves it there at rest. In a boat it rows as near as the water
// allows, and walks the rest. It fails with path.NoRoute, Stuck or fault.Timeout,
// or with whatever stopped the task.
func Go(t *bot.Task, goal path.Goal, options Options) (Result, error) {
	tr := newTrip(t, options)
	tr.goal = goal
	err := tr.prepare()
	for err == nil && !tr.arrived() && !tr.calledOff() {
		err = tr.advance()
	}
	return tr.finish(), err
}

// Jump jumps once on the spot and waits for the landing.
func Jump(t *bot.Task) error {
	const longest = 100 // ticks, which is enough with slow falling
	defer func() { t.Keys = physics.Input{} }()
	steady := func() bool { return pilot.Steady(t.World, &t.Body) }
	if held, err := t.Until(longest, steady); err != nil {
		return err
	} else if !held {
		return fault.New(Stuck, "cannot jump while falling").WithHint("wait for the landing")
	}
	t.Keys = physics.Input{Jump: true}
	if err := t.Tick(); err != nil {
		return err
	}
	t.Keys = physics.Input{}
	_, err := t.Until(longest, steady)
	return err
}
