package dragon

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// margin is how far, in blocks, the body keeps from a cloud, which may still be spreading.
	margin = 1
	// The body waits by the ring of pillars. The dragon shoots half as often at a player who is so far
	// from the fountain, no cloud spreads to there, and it is still near enough to run to while the dragon comes in.
	nearestWait, farthestWait = 32, 46
)

func breathAt(clouds []state.Cloud, feet geom.Vec, margin float64) bool {
	return slices.ContainsFunc(clouds, func(c state.Cloud) bool { return c.Touches(feet, margin) })
}

// InBreath reports whether the body touches a cloud of dragon's breath.
func InBreath(b *bot.Bot) bool { return b.Dimension == end && breathAt(b.Breath(), b.Body.Pos, 0) }

// LeaveBreath runs until it is well clear of every cloud.
func LeaveBreath(t *bot.Task) error { return run(t, freshAir(t.Breath()), nil) }

// run digs or bridges only where there is no other way, since standing still for that is how breath kills.
func run(t *bot.Task, goal path.Goal, until func() bool) error {
	err := walk(t, goal, until)
	if fault.Is(err, path.NoRoute) {
		options := around
		options.Until = until
		_, err = travel.Go(t, goal, options)
	}
	return err
}

// ShunBreath makes the body leave a cloud by reflex, and the place at which a fireball has been aimed,
// until stop is called. A cloud kills in four seconds, which is less than a model may take to answer.
func ShunBreath(b *bot.Bot) (stop func()) {
	var reflex *bot.Job
	var dodged *state.Entity
	return b.Watch(func() {
		if b.Dimension != end || !b.Ready() || reflex != nil && !reflex.Ended() {
			return
		}
		switch shot := fireball(b); {
		case InBreath(b):
			reflex = b.Interrupt("leave breath", func(t *bot.Task) error {
				t.Note(state.Reflex, "ran from the dragon's breath")
				return LeaveBreath(t)
			})
		case shot != nil && shot != dodged && b.Route == nil && b.Body.OnGround: // a trip moves on by itself
			dodged, reflex = shot, b.Interrupt("dodge", dodge)
		}
	})
}

func fireball(b *bot.Bot) *state.Entity {
	const farthestShot = 64
	return b.Entities.Nearest(b.Body.Pos, farthestShot, func(e *state.Entity) bool { return e.Type.Name == "dragon_fireball" })
}

// dodge takes the place where the body stands for the cloud that it is about to be.
func dodge(t *bot.Task) error {
	const radius = 5
	t.Note(state.Reflex, "dodged a fireball")
	_, err := travel.Go(t, append(freshAir(t.Breath()), state.Cloud{Center: t.Body.Pos, Radius: radius}), travel.Options{MaxTicks: 3 * bot.TicksPerSecond})
	return err
}

// freshAir is the goal of being beside none of some clouds, at any height.
type freshAir []state.Cloud

func (g freshAir) Distance(feet geom.Vec) (deepest float64) {
	for _, c := range g {
		deepest = max(deepest, path.Away{From: c.Center, Radius: c.Radius + 2*margin}.Distance(feet))
	}
	return deepest
}

func (g freshAir) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (freshAir) String() string { return "a place clear of the dragon's breath" }

// sidelines is the goal of being where fireballs do not spoil the fountain.
type sidelines struct{ freshAir }

func (g sidelines) Distance(feet geom.Vec) float64 {
	out := feet.Block().Corner().Flat().Len()
	return max(g.freshAir.Distance(feet), nearestWait-out, out-farthestWait)
}

func (g sidelines) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (sidelines) String() string { return "a place to wait near the fountain" }

// StandBy waits a short run from the fountain for at most half a minute. If the dragon comes in to land, it takes cover.
func (k *Tracker) StandBy(t *bot.Task) error {
	const look, longest = bot.TicksPerSecond / 2, 30 * bot.TicksPerSecond
	for until := t.Ticks + longest; t.Ticks < until && !k.Inbound() && !k.slain; {
		// From its perch the dragon spits no fireballs, and breathes on all but the bowl.
		if !k.Perched() && fireball(t.Bot) == nil {
			if err := run(t, sidelines{t.Breath()}, k.Inbound); err != nil {
				return err
			}
		}
		if _, err := t.Until(look, k.Inbound); err != nil {
			return err
		}
	}
	if k.Inbound() && !Covered(t.Bot) {
		return TakeCover(t)
	}
	return nil
}
