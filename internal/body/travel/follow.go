package travel

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Lost is the code of an entity that has gone out of sight.
const Lost fault.Code = "lost"

const (
	// lostTicks is how long a follower waits, where it last saw a player, for them to show again.
	lostTicks = 200
	// retryTicks is the pause before a follower looks again for a way that it did not find.
	retryTicks = 20
	// followSlack is how much further than its distance a leader may go before a follower sets off.
	followSlack = 1
)

// chase is a trip to something that moves.
type chase struct {
	*trip
	quarry   *state.Entity
	distance float64
	aimedAt  geom.Vec // where the quarry was when the route was planned
}

func newChase(t *bot.Task, quarry *state.Entity, distance float64, options Options) *chase {
	c := &chase{trip: newTrip(t, options), quarry: quarry, distance: max(distance, 1)}
	c.chasing, c.enough = true, func() bool { return c.within(c.distance) && pilot.Coasts(c.World, c.Body) }
	c.aim()
	return c
}

func (c *chase) gap() float64 { return c.Body.Pos.Dist(c.quarry.Pos) }

func (c *chase) afterPlayer() bool { return c.quarry.Type.Category == data.Player }

// apart reports whether a wall or a door is between the body and a player, who wants company, not nearness.
func (c *chase) apart() bool {
	return c.afterPlayer() && !path.SameRoom(c.World, c.Body.Pos, c.quarry.Eye())
}

func (c *chase) within(distance float64) bool {
	return c.gap() <= distance && !c.apart() && (!c.afterPlayer() || len(c.ajar) == 0)
}

func (c *chase) aim() {
	// Cells are coarser than positions, so the goal is drawn a little tighter than the distance.
	near := path.Near{Pos: c.quarry.Pos.Add(geom.Vec{Y: 0.25}).Block(), Radius: max(c.distance-1, 0)}
	if c.goal = near; c.afterPlayer() {
		c.goal = path.Beside{Near: near, Eye: c.quarry.Eye()}
	}
	c.aimedAt, c.steps, c.done, c.futile = c.quarry.Pos, nil, false, 0
}

// closeIn does the next thing that brings the body nearer.
func (c *chase) closeIn() error {
	if moved := c.quarry.Pos.Dist(c.aimedAt); moved > max(1, c.gap()/4) || c.done && moved > 0 {
		c.aim()
	}
	if c.done {
		if c.apart() { // something has come between
			c.aim()
		}
		return c.watch(1)
	}
	return c.advance()
}

// watch stands and looks at the quarry.
func (c *chase) watch(ticks int) error {
	return c.wait(c.Body.Pos, ticks, func() bool {
		c.Aim(geom.LookAt(c.Body.Eye(), c.quarry.Eye()))
		return false
	})
}

func (c *chase) lost() error {
	name := c.quarry.Name
	if name == "" {
		name = "the " + c.quarry.Type.Name
	}
	return fault.New(Lost, "lost sight of %s, last seen at %v", name, c.quarry.Pos.Block()).
		WithHint("list the entities nearby, or ask for coordinates and go there")
}

// Approach goes after an entity until the body is within a distance of it, feet to feet, or as near
// as whole blocks allow. It fails with Lost if the entity goes, and otherwise as Go does.
func Approach(t *bot.Task, quarry *state.Entity, distance float64, options Options) (Result, error) {
	const defaultTicks = 60 * 20 // since what runs away can be chased for ever
	if options.MaxTicks == 0 {
		options.MaxTicks = defaultTicks + int(10*t.Body.Pos.Dist(quarry.Pos))
	}
	c := newChase(t, quarry, distance, options)
	err := c.prepare()
	for err == nil && !c.within(c.distance) && (!c.done || quarry.Pos.Dist(c.aimedAt) > 0.5) {
		if quarry.Gone {
			return c.finish(), c.lost()
		}
		err = c.closeIn()
	}
	return c.finish(), err
}

// Follow keeps the body within a distance of an entity until the task is cancelled. Where there is no
// way it gets as near as it can and keeps trying. It fails with Lost when the entity has gone for good.
func Follow(t *bot.Task, leader *state.Entity, distance float64, options Options) (Result, error) {
	c := newChase(t, leader, distance, options)
	err := c.prepare()
	for resting := false; err == nil; {
		if c.quarry.Gone {
			err = c.seek()
			continue
		}
		if resting = c.within(c.distance) || resting && c.within(c.distance+followSlack); resting && len(c.steps) == 0 {
			err = c.watch(1)
		} else if err = c.closeIn(); fault.Is(err, path.NoRoute) || fault.Is(err, Stuck) {
			c.Progress("waiting: %v", err)
			c.banned = nil
			err = c.watch(retryTicks)
			c.aim()
		}
	}
	return c.finish(), err
}

// seek goes to where a player was last seen, and waits there for them to come back into view.
func (c *chase) seek() error {
	found := func() bool {
		if again := c.PlayerEntity(c.quarry.Name); again != nil {
			c.quarry = again
		}
		return !c.quarry.Gone
	}
	if !c.afterPlayer() {
		return c.lost()
	}
	for c.aim(); !found() && !c.done && c.gap() > c.distance; {
		if err := c.advance(); fault.Is(err, path.NoRoute) || fault.Is(err, Stuck) {
			break
		} else if err != nil {
			return err
		}
	}
	if err := c.wait(c.Body.Pos, lostTicks, found); err != nil {
		return err
	}
	if !found() {
		return c.lost()
	}
	c.aim()
	return nil
}
