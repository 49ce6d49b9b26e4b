package reflex

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
)

const (
	// fleeDistance is beyond an archer's range.
	fleeDistance = 24
	// corneredTicks is how long a bot that could not flee stands and fights.
	corneredTicks = 10 * bot.TicksPerSecond
	// lieLowTicks is the longest that a job is held back after a flight, and fitHealth what ends that early.
	lieLowTicks = 30 * bot.TicksPerSecond
	fitHealth   = 18
	// From this many flights in a row from one foe, the job is taken to be leading back to it.
	repeatedFlights = 3
)

// flight is what the guard remembers of running away.
type flight struct {
	corneredUntil int
	lowUntil      int
	fledFrom      *state.Entity
	flights       int
}

func (g *guard) mustFlee() bool {
	return g.threat != nil && g.bot.Ticks >= g.corneredUntil && g.outmatched() && g.footed()
}

func (g *guard) flee(t *bot.Task) (string, error) {
	foe := g.threat
	if foe == nil {
		return "", nil
	}
	g.post = nil
	err := combat.Flee(t, foe, fleeDistance)
	if g.threat = nil; err != nil {
		g.corneredUntil = t.Ticks + corneredTicks
		return "", fmt.Errorf("the way from %s is barred: %w", combat.Describe(foe), err)
	}
	if foe != g.fledFrom {
		g.fledFrom, g.flights = foe, 0
	}
	g.flights, g.lowUntil = g.flights+1, t.Ticks+lieLowTicks
	did := fmt.Sprintf("fled from %s to %v; health %.3g", combat.Describe(foe), t.Body.Pos.Block(), t.Self.Health)
	if g.flights >= repeatedFlights {
		did += fmt.Sprintf("; that makes %d times, so get a sword and armour, take shelter or go another way", g.flights)
	}
	return did, nil
}

// shaken reports whether the job should wait, for wounds to heal or for a foe to leave its way.
func (g *guard) shaken() bool {
	if g.bot.Ticks >= g.lowUntil {
		return false
	}
	self := &g.bot.Self
	mending := self.Health < fitHealth && self.Food >= healing
	barred := g.flights >= repeatedFlights && !g.fledFrom.Gone
	if g.bot.Job() == nil || !mending && !barred {
		g.lowUntil = 0
	}
	return g.lowUntil > 0
}

func (g *guard) lieLow(t *bot.Task) (string, error) {
	start := t.Now()
	for g.shaken() {
		t.Keys = pilot.Stay(t.World, &t.Body, t.Body.Pos)
		if err := t.Tick(); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("lay low for %s; health %.3g", bot.Seconds(t.Now()-start), t.Self.Health), nil
}
