// Package combat fights and flees.
//
// A fight takes up the best weapon, keeps its foe at the end of its reach, and strikes only at full
// strength. Each tick it rehearses the steps that it could take, and takes the safe one that is best
// placed against every monster around: out of a zombie's arms, away from a lit creeper, and across
// an archer's aim. Where steps do not lead to the foe, package travel finds a route.
package combat

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// How long a fight may go without a blow that tells: for a foe that is hunted, one that shoots and
	// one that has to come by itself.
	huntTicks   = 30 * bot.TicksPerSecond
	chargeTicks = 7 * bot.TicksPerSecond
	waitTicks   = 4 * bot.TicksPerSecond
)

// Kill chases an entity and strikes it until the server shows its death. It leaves the drops where
// they fall. It attacks whatever it is given: see Spared.
func Kill(t *bot.Task, foe *state.Entity) error {
	return hunt(t, foe, func(f *fight) bool { return f.slain() })
}

// Strike chases an entity until one blow has hurt it.
func Strike(t *bot.Task, foe *state.Entity) error {
	return hunt(t, foe, func(f *fight) bool { return f.landed || f.slain() })
}

func hunt(t *bot.Task, foe *state.Entity, done func(*fight) bool) error {
	if err := attackable(t, foe); err != nil {
		return err
	}
	f := &fight{Task: t}
	defer f.rest()
	for f.turnTo(foe); !done(f); {
		if foe.Gone {
			return f.lost()
		}
		if err := f.round(true, huntTicks+int(10*f.setOut)); err != nil {
			return err
		}
	}
	return nil
}

// Defend fights whichever foe next returns, which it asks in every tick, until that is nil. It goes
// round obstacles only for those that shoot. It returns the foes that died, also with an error.
func Defend(t *bot.Task, next func() *state.Entity) (killed []*state.Entity, err error) {
	f := &fight{Task: t}
	defer f.rest()
	for foe := next(); foe != nil && err == nil; foe = next() {
		f.turnTo(foe)
		if Shoots(foe) {
			err = f.round(true, chargeTicks)
		} else {
			err = f.round(false, waitTicks)
		}
		if f.slain() {
			killed = append(killed, foe)
		}
	}
	return killed, err
}

// attackable refuses what a server kicks a player for attacking.
func attackable(t *bot.Task, e *state.Entity) error {
	switch {
	case t.Self.GameMode == proto.Spectator:
		return fault.New(fault.Denied, "a spectator cannot attack").WithHint("change the game mode first")
	case e.ID == t.Self.ID:
		return fault.New(fault.BadArgument, "a player cannot attack itself").WithHint("name another player or a mob")
	case e.Type.Category == data.Projectile && e.Type.Name != "fireball", e.Type.Name == "item", e.Type.Name == "experience_orb":
		return fault.New(fault.BadArgument, "%s cannot be attacked", Describe(e)).WithHint("walk over items to pick them up")
	}
	return nil
}

func (f *fight) lost() error {
	if lit(f.foe) {
		return fault.New(travel.Lost, "the creeper blew up at %v", f.foe.Pos.Block()).WithHint("one that explodes drops nothing; find another")
	}
	return fault.New(travel.Lost, "lost sight of %s, last seen at %v", Describe(f.foe), f.foe.Pos.Block()).
		WithHint("list the entities nearby and choose again")
}
