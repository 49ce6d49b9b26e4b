package travel

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/physics"
)

const (
	boatRadius = 32 // blocks within which Board looks for one
	// agroundTicks is how long a boat may get no further before the route is dropped.
	agroundTicks = 100
)

// Board goes to the nearest empty boat and gets in, after which Go rows.
func Board(t *bot.Task, options Options) error {
	if t.Boat != nil {
		return nil
	}
	for _, e := range t.Entities.Near(t.Body.Pos, boatRadius) {
		if e.IsBoat() && len(e.Passengers) == 0 {
			if _, err := Approach(t, e, 2.5, options); err != nil {
				return err
			}
			return skill.Mount(t, e)
		}
	}
	return fault.New(fault.NotFound, "no empty boat within %d blocks", boatRadius).
		WithHint("craft one from five planks and use it on the water")
}

// row takes the boat as near to the goal as the water goes. The trip is done if that is at the goal.
func (tr *trip) row() error {
	for setbacks := 0; tr.Boat != nil && setbacks < 3; {
		before := tr.goal.Distance(tr.Boat.Pos)
		search := path.NewSearch(tr.World.Snapshot(), tr.Boat.Pos, tr.goal, path.Options{Boat: true, Closest: true})
		tr.Keys, tr.result.Plans = physics.Input{}, tr.result.Plans+1
		for !search.Advance(nodesPerTick) {
			if err := tr.tick(); err != nil {
				return err
			}
		}
		route, err := search.Result()
		if fault.Is(err, path.NoRoute) { // this is as near as it gets
			return nil
		} else if err != nil {
			return err
		}
		moored, err := tr.rowAlong(route)
		if tr.done = moored && !route.Partial; err != nil || tr.done {
			return err
		}
		if tr.Boat != nil && tr.goal.Distance(tr.Boat.Pos) > before-1 {
			setbacks++
		}
	}
	return nil
}

// rowAlong follows a route to its end, or for a long partial one until more of the water is known.
func (tr *trip) rowAlong(route path.Route) (moored bool, err error) {
	steps := route.Steps
	for idle := 0; tr.Boat != nil && idle < agroundTicks; idle++ {
		var passed int
		if tr.Keys, passed, moored = pilot.Row(tr.Boat, steps); moored {
			return true, nil
		}
		if steps = steps[passed:]; passed > 0 {
			idle = 0
		}
		if route.Partial && len(route.Steps)-len(steps) > segmentSteps {
			break
		}
		if err := tr.tick(); err != nil {
			return false, err
		}
	}
	return false, nil
}
