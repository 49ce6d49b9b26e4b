package combat

import (
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
)

const (
	// stepTicks is how long a step is held in rehearsal, and landTicks how long it may then take to land.
	stepTicks = 4
	landTicks = 16
	// longestDrop keeps a fight from going down what cannot be climbed again.
	longestDrop = 1.5

	// The distances to keep, feet to feet: from a monster's arms, from a creeper lest it light, and from
	// one that is lit until it goes out.
	armRange   = 2.8
	fuseRange  = 4
	blastRange = 8
)

// steps has standing still first, so that it wins a tie.
var steps = [...]bot.Keys{
	{}, {Forward: true}, {Back: true}, {Left: true}, {Right: true},
	{Forward: true, Left: true}, {Forward: true, Right: true}, {Back: true, Left: true}, {Back: true, Right: true},
}

// footwork returns the keys of the best safe step.
func (f *fight) footwork(look geom.Rotation, sprint bool) bot.Keys {
	best, least := pilot.Stay(f.World, &f.Body, f.Body.Pos), math.Inf(1)
	if f.Self.Vehicle != nil {
		return bot.Keys{}
	}
	around := monstersWithin(f.Bot, sightRange)
	for i, keys := range steps {
		keys.Sprint = keys.Forward && sprint && !f.Body.InWater
		if first, end, safe := f.rehearse(keys, look); safe {
			const effort = 0.05 // keeps the body from fidgeting
			if cost := f.cost(end, around) + effort*float64(min(i, 1)); cost < least {
				best, least = first, cost
			}
		}
	}
	return best
}

// rehearse holds keys on a copy of the body, jumping where that helps. It returns the keys of the
// first tick and where the step ends, and whether the body could then stop unharmed.
func (f *fight) rehearse(keys bot.Keys, look geom.Rotation) (first bot.Keys, end geom.Vec, safe bool) {
	m := pilot.Mover{Body: f.Body, Neck: f.Neck}
	endangered, moving := path.Hazard(f.World, &m.Body, false), keys != bot.Keys{}
	for tick := range stepTicks + landTicks {
		held := bot.Keys{}
		if tick < stepTicks || !m.OnGround && m.Pos.Y > f.Body.Pos.Y {
			held = keys
		}
		held.Jump = m.InWater || m.InLava || tick < stepTicks && moving && f.atLedge(m, pilot.Frame{Keys: keys, Look: look})
		if tick == 0 {
			first = held
		}
		m.Play(f.World, pilot.Frame{Keys: held, Look: look})
		if tick < stepTicks || m.Pos.Y > f.Body.Pos.Y+0.5 && held.Forward {
			end = m.Pos
		}
		if !endangered && path.Hazard(f.World, &m.Body, false) || m.Landed > m.SafeFall || m.Pos.Y < f.Body.Pos.Y-longestDrop && f.Body.OnGround {
			return first, end, false
		}
		if tick >= stepTicks && (m.InWater || m.OnGround && m.Vel.Flat().Len() < 0.02) {
			break
		}
	}
	return first, end, pilot.Steady(f.World, &m.Body) && !path.Hazard(f.World, &m.Body, false)
}

// atLedge reports whether a step runs into something that a jump would clear.
func (f *fight) atLedge(m pilot.Mover, step pilot.Frame) bool {
	if !m.OnGround {
		return false
	}
	above := m
	if m.Play(f.World, step); !m.HitWall {
		return false
	}
	above.Pos.Y += 1.2
	above.Play(f.World, step)
	return !above.HitWall && above.Pose == physics.Standing
}

// cost says how bad a place is to stand, in blocks.
func (f *fight) cost(feet geom.Vec, monsters []*state.Entity) float64 {
	ready := f.Ticks+stepTicks >= f.readyAt
	wanted := f.Self.EntityReach() - 0.4
	if !hasArms(f.foe) {
		wanted-- // it will back away
	}
	cost := math.Abs(f.gap(feet) - wanted)
	for _, m := range monsters {
		distance := feet.Dist(m.Pos)
		switch {
		case lit(m):
			cost += 6 * max(blastRange-distance, 0)
		case m.Type.Name == "creeper":
			if m != f.foe || !ready {
				cost += 3 * max(fuseRange-distance, 0)
			}
		case !Shoots(m):
			cost += 3 * max(armRange-distance, 0)
		case distance > fuseRange && f.underFire(m):
			// An archer aims at where its target is, so an arrow misses one that moves across.
			line, move := m.Pos.Sub(f.Body.Pos).Flat(), feet.Sub(f.Body.Pos)
			cost -= 0.8 * math.Abs(line.X*move.Z-line.Z*move.X) / max(line.Len(), 1)
		}
	}
	return cost
}

// underFire reports whether an archer has its bow drawn, or an arrow in the air.
func (f *fight) underFire(archer *state.Entity) bool {
	using, _ := archer.Field("living_entity_flags").(uint8)
	flying := func(e *state.Entity) bool { return e.Type.Category == data.Projectile && !e.OnGround }
	return using&1 != 0 || f.Entities.Nearest(f.Body.Pos, sightRange, flying) != nil
}
