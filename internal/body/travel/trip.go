package travel

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// trip is a journey in progress.
type trip struct {
	*bot.Task
	options Options
	goal    path.Goal
	chasing bool        // the goal moves, so a short search for the nearest place will do
	enough  func() bool // if set, cuts a leg short

	pilot pilot.Pilot
	// steps is what is left of the route, starting with where the body is. Without any, it must plan.
	steps   []path.Step
	partial bool
	passed  int    // steps of this route
	version uint64 // of the world that it was planned in
	halts   int    // legs in a row that passed no step
	swings  int    // of doors, since a step was last passed
	done    bool   // at rest at the end of a whole route

	perils  []geom.Pos    // where the monsters were when the route was planned
	clouds  []state.Cloud // and the dragon's breath
	banned  []path.Link
	refused []geom.Pos // where the server would not let blocks change
	ajar    []geom.Pos // doors that were opened, to shut again
	rested  geom.Pos   // the dive for which the body last caught its breath

	nearest float64      // the least that the goal's distance has been
	futile  int          // plans since then
	seen    *world.World // the chunks that they were made in
	trouble string       // the last thing that went wrong

	started int
	result  Result
}

func newTrip(t *bot.Task, options Options) *trip {
	tr := &trip{
		Task: t, options: options, started: t.Now(), nearest: math.Inf(1),
		pilot: pilot.Pilot{NoSprint: options.NoSprint, Portals: options.Portals},
	}
	t.Route = func() (ahead []geom.Pos) {
		for _, step := range tr.steps {
			ahead = append(ahead, step.Pos)
		}
		return ahead
	}
	return tr
}

// prepare gets the body ready to go by the means that were asked for.
func (tr *trip) prepare() error {
	if tr.options.Fly && !tr.Body.MayFly {
		return fault.New(fault.Denied, "the server does not let this player fly").WithHint("walk, or switch to creative mode")
	}
	// A body that is left flying would otherwise drop from wherever it is.
	tr.options.Fly = tr.options.Fly || tr.Body.Flying
	if tr.Boat != nil && !tr.chasing {
		if err := tr.row(); err != nil || tr.done {
			return err
		}
	}
	if tr.Self.Vehicle != nil {
		return skill.Dismount(tr.Task)
	}
	return nil
}

func (tr *trip) finish() Result {
	tr.Keys, tr.Route = physics.Input{}, nil
	tr.result.At, tr.result.Ticks = tr.Body.Pos.Block(), tr.Now()-tr.started
	tr.result.Distance = math.Round(tr.result.Distance*10) / 10
	return tr.result
}

func (tr *trip) arrived() bool {
	if tr.done || len(tr.steps) > 0 {
		return tr.done
	}
	still := tr.Body.Vel.Flat().Len() < 0.05
	return still && pilot.Steady(tr.World, &tr.Body) && tr.goal.Reached(tr.World, tr.Body.Pos)
}

func (tr *trip) calledOff() bool {
	return tr.options.Until != nil && !tr.Body.EyesInWater && tr.options.Until() && (pilot.Coasts(tr.World, tr.Body) || pilot.Floats(tr.World, tr.Body))
}

func (tr *trip) tick() error {
	from := tr.Body.Pos
	if err := tr.Tick(); err != nil {
		return err
	}
	tr.result.Distance += min(from.Dist(tr.Body.Pos), 4) // more is a teleport
	return tr.overdue()
}

func (tr *trip) overdue() error {
	if limit := tr.options.MaxTicks; limit > 0 && tr.Now()-tr.started >= limit {
		return fault.New(fault.Timeout, "still %.0f blocks from %v after %d s, at %v",
			tr.goal.Distance(tr.Body.Pos), tr.goal, limit/20, tr.Body.Pos.Block()).WithHint("go again to carry on from here")
	}
	return nil
}

// wait keeps the body over a point until a condition holds, for at most so many ticks.
func (tr *trip) wait(over geom.Vec, ticks int, until func() bool) error {
	for ; ticks > 0 && !until(); ticks-- {
		tr.Keys = pilot.Stay(tr.World, &tr.Body, over)
		if err := tr.tick(); err != nil {
			return err
		}
	}
	return nil
}

// advance does the next thing: a search, a piece of work or a leg.
func (tr *trip) advance() error {
	if len(tr.steps) == 0 || tr.wantsNextSegment() {
		return tr.plan()
	}
	if tr.surprised() || tr.fouled() {
		tr.steps, tr.futile = nil, max(tr.futile-1, 0)
		return nil
	}
	if !tr.recheck() {
		tr.abandon("the way at %v has changed", tr.steps[0].Pos)
		return nil
	}
	steps := tr.clearRun()
	leg, ok := tr.pilot.Next(tr.World, tr.mover(), steps)
	if leg.Steps > 0 {
		tr.halts, tr.swings = 0, 0
	} else if len(steps) > 1 {
		tr.halts++
	}
	if !ok || tr.halts > 2 {
		return tr.balk()
	}
	if played, err := tr.play(leg); err != nil || !played {
		return err
	}
	tr.steps, tr.passed = tr.steps[leg.Steps:], tr.passed+leg.Steps
	if left := tr.goal.Distance(tr.Body.Pos); left < tr.nearest-1 && !tr.chasing {
		tr.nearest, tr.futile, tr.seen = left, 0, nil
		tr.Progress("%.0f blocks from %v", left, tr.goal)
	}
	if leg.Steps < len(steps)-1 {
		return nil
	}
	return tr.atRest()
}

// atRest does what the body has stopped for.
func (tr *trip) atRest() error {
	if err := tr.shutDoors(); err != nil || len(tr.steps) == 0 {
		return err
	}
	if len(tr.steps) > 1 {
		return tr.work(tr.steps[0], tr.steps[1])
	}
	tr.done = !tr.partial && (tr.goal.Reached(tr.World, tr.Body.Pos) || tr.goal.Reached(tr.World, tr.steps[0].Feet))
	tr.steps = nil
	return nil
}

func (tr *trip) mover() pilot.Mover { return pilot.Mover{Body: tr.Body, Neck: tr.Neck} }

// clearRun returns the steps that the body can take before it must stop for something.
func (tr *trip) clearRun() []path.Step {
	steps := tr.steps[:min(len(tr.steps), pilot.Horizon+2)]
	if len(tr.ajar) > 0 {
		steps = steps[:min(len(steps), 2)]
	}
	for i := 1; i < len(steps); i++ {
		if tr.needsWork(steps[i-1], steps[i]) {
			return steps[:i]
		}
	}
	return steps
}

// play presses a leg's keys, and reports false if the body did not go as rehearsed.
func (tr *trip) play(leg pilot.Leg) (bool, error) {
	version, interruptions := tr.World.Version(), tr.Interruptions()
	for i, frame := range leg.Frames {
		if tr.World.Version() != version && !tr.pilot.Holds(tr.World, tr.mover(), leg.Frames[i:]) {
			return false, tr.recover("the way at %v has changed")
		}
		version = tr.World.Version()
		diving := tr.Self.Air() < state.FullAir*2/3
		tr.press(frame)
		if err := tr.tick(); err != nil {
			if fault.Is(err, fault.Cancelled) && tr.Interruptions() == interruptions {
				tr.findFooting(leg.Frames[i+1:])
			}
			return false, err
		}
		switch {
		case tr.Interruptions() != interruptions:
			// A dive that a reflex has broken off would be planned and broken off again.
			tr.steps, tr.futile, tr.options.NoDive = nil, tr.futile-1, tr.options.NoDive || diving
			return false, nil
		case tr.Body.Pos != frame.Pos && slices.ContainsFunc(tr.Events(), isTeleport):
			tr.distrust(frame.Pos)
			return false, tr.recover("the server moved the body back at %v")
		case tr.Body.Pos != frame.Pos:
			return false, tr.recover("something keeps pushing the body at %v")
		case tr.enough != nil && tr.Body.OnGround && tr.enough():
			tr.steps = nil
			return false, nil
		}
	}
	return true, nil
}

func (tr *trip) press(frame pilot.Frame) {
	tr.Aim(frame.Look)
	tr.Keys, tr.Body.Flying = frame.Keys, tr.Body.Flying || frame.Fly
}

func isTeleport(e state.Event) bool { return e.Kind == state.Teleport }

// nearestStep returns which of the next few steps is nearest to a point.
func (tr *trip) nearestStep(point geom.Vec) (nearest int) {
	for i, step := range tr.steps[:min(len(tr.steps), pilot.Horizon+2)] {
		if step.Feet.Dist(point) < tr.steps[nearest].Feet.Dist(point) {
			nearest = i
		}
	}
	return nearest
}

// distrust bans the move at which the server keeps setting the body back: it knows of something
// there that the client does not.
func (tr *trip) distrust(at geom.Vec) {
	if i := max(tr.nearestStep(at), 1); tr.futile > 1 && i < len(tr.steps) {
		tr.banned = append(tr.banned, path.Link{From: tr.steps[i-1].Pos, To: tr.steps[i].Pos})
	}
}

// recover drops the route, after steering a body that is in the air back down onto it.
func (tr *trip) recover(trouble string) error {
	over := tr.steps[tr.nearestStep(tr.Body.Pos.Add(tr.Body.Vel.Flat().Scale(4)))].Feet
	if over.Dist(tr.Body.Pos) > 4 {
		over = tr.Body.Pos
	}
	tr.abandon(trouble, tr.Body.Pos.Block())
	return tr.land(over)
}

func (tr *trip) land(over geom.Vec) error {
	const longestFall = 600 // ticks
	return tr.wait(over, longestFall, func() bool { return pilot.Steady(tr.World, &tr.Body) || tr.options.Fly })
}

// balk gives up a move that no rehearsal could make.
func (tr *trip) balk() error {
	from, to := tr.steps[0], tr.steps[min(1, len(tr.steps)-1)]
	tr.banned = append(tr.banned, path.Link{From: from.Pos, To: to.Pos})
	tr.abandon("no safe way was found to make the move to %v", to.Pos)
	// A moment's braking gives the next try another start.
	return tr.wait(tr.Body.Pos, 2, func() bool { return false })
}
