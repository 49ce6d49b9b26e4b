package dragon

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// margin is how far, in blocks, the body keeps from a cloud, which may still be spreading.
	margin = 1
	// A fireball's cloud spreads to seven blocks and lasts half a minute, so the body waits further than that
	// from the fountain. It is then still near enough to run there while the dragon comes in.
	nearestWait, farthestWait = 13, 24
)

func breathAt(clouds []state.Cloud, feet geom.Vec, margin float64) bool {
	return slices.ContainsFunc(clouds, func(c state.Cloud) bool { return c.Touches(feet, margin) })
}

// InBreath reports whether the body touches a cloud of dragon's breath.
func InBreath(b *bot.Bot) bool { return b.Dimension == end && breathAt(b.Breath(), b.Body.Pos, 0) }

// LeaveBreath goes until it is well clear of every cloud. It digs or bridges if it must.
func LeaveBreath(t *bot.Task) error {
	_, err := travel.Go(t, freshAir(t.Breath()), around)
	return err
}

// ShunBreath makes LeaveBreath a reflex, until stop is called. A cloud kills in four seconds, which is
// less than a model may take to answer.
func ShunBreath(b *bot.Bot) (stop func()) {
	var reflex *bot.Job
	return b.Watch(func() {
		if (reflex == nil || reflex.Ended()) && b.Ready() && InBreath(b) {
			reflex = b.Interrupt("leave breath", func(t *bot.Task) error {
				t.Note(state.Reflex, "ran from the dragon's breath")
				return LeaveBreath(t)
			})
		}
	})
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

// StandBy waits a short run from the fountain until the dragon comes in to land, for at most half a minute.
func (k *Tracker) StandBy(t *bot.Task) error {
	const look = bot.TicksPerSecond / 2
	options := around
	options.Until = k.Inbound
	for until := t.Now() + patience; t.Now() < until && !k.Inbound() && !k.slain; {
		// From its perch the dragon spits no fireballs, and breathes on all but the bowl.
		if !k.Perched() {
			if _, err := travel.Go(t, sidelines{t.Breath()}, options); err != nil {
				return err
			}
		}
		if _, err := t.Until(look, k.Inbound); err != nil {
			return err
		}
	}
	return nil
}
