package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	degree = math.Pi / 180
	// dragonDeathTicks is how long the dragon rises, dead, before the exit opens.
	dragonDeathTicks = 200
	// healingRange is how far from the dragon's box a crystal can heal it.
	healingRange = 32
)

// dragon is the ender dragon. It passes through blocks, and is hit only by way of its parts.
type dragon struct {
	*Entity
	// fight is nil for one that was summoned.
	fight *fight
	parts [len(dragonParts)]*Entity
	// past is where it was before each of its last moves, the latest first.
	past [17]stance
	// turning is what is left of its urge to turn, which swings the head and is never sent.
	turning float64
	inWall  bool
	healer  *Entity

	perchDamage float32
	deathTicks  int

	mind
	reports int // ticks since it was spawned
	updates int // since its whole position was last sent
	sentVel geom.Vec
}

type stance struct {
	y   float64
	yaw float32
}

func (d *Dimension) spawnDragon(pos geom.Vec, f *fight) *dragon {
	g := &dragon{fight: f}
	g.Entity = d.spawn("ender_dragon", pos, g)
	g.growParts()
	for i := range g.past {
		g.past[i].y = pos.Y
	}
	g.begin(proto.DragonHovering)
	g.placeParts()
	return g
}

func (g *dragon) tick(*Entity) {
	if len(g.dim.players) == 0 {
		return
	}
	g.report()
	if g.health == 0 {
		g.perish()
		return
	}
	g.heal()
	copy(g.past[1:], g.past[:])
	g.past[0] = stance{g.pos.Y, g.rot.Yaw}
	if g.think(); g.aimed {
		g.fly()
	}
	g.placeParts()
	g.trample()
}

// forwards is the direction of flight at a yaw. The dragon's model faces the other way from all others.
func forwards(yaw float64) geom.Vec { return geom.V(math.Sin(yaw*degree), 0, -math.Cos(yaw*degree)) }

// bearing returns the turn, in degrees, that would point the dragon along a line.
func (g *dragon) bearing(along geom.Vec) float64 {
	return float64(geom.WrapDegrees(float32(180-math.Atan2(along.X, along.Z)/degree) - g.rot.Yaw))
}

func unit(v geom.Vec) geom.Vec { return choose(v.Len() < 1e-4, geom.Vec{}, v.Scale(1/v.Len())) }

// fly is one tick towards the target, with the game's numbers. The dragon is always driven forwards,
// and can only steer and climb, so it overshoots and spirals.
func (g *dragon) fly() {
	way, speed := g.target.Sub(g.pos), g.vel.Flat().Len()+1
	steepest, agility := 0.6, 0.7/(speed*speed)
	switch g.phase {
	case proto.DragonLanding:
		steepest, agility = 1.5, 1
	case proto.DragonCharging, proto.DragonDying:
		steepest = 3
	case proto.DragonHovering:
		steepest = 1
	}
	slope := way.Y
	if flat := way.Flat().Len(); flat > 0 {
		slope = min(max(slope/flat, -steepest), steepest)
	}
	g.vel.Y += slope / 100
	facing := unit(forwards(float64(g.rot.Yaw)).Add(geom.V(0, g.vel.Y, 0)))
	g.turn(min(max(g.bearing(way), -50), 50)*agility, 0.1)

	// Within a few blocks of the target it eases off, unless it is heading there.
	aligned, closeness := max((facing.Dot(unit(way))+0.5)/1.5, 0), 2/(way.LenSq()+1)
	g.vel = g.vel.Add(forwards(float64(g.rot.Yaw)).Scale(0.06 * (1 - closeness*(1-aligned))))
	g.pos = g.pos.Add(g.vel.Scale(choose(g.inWall, 0.8, 1)))
	glide := 0.875 + 0.075*unit(g.vel).Dot(facing)
	g.vel = geom.V(g.vel.X*glide, g.vel.Y*0.91, g.vel.Z*glide)
}

func (g *dragon) turn(urge, share float64) {
	g.turning = 0.8*g.turning + urge
	g.rot.Yaw = geom.WrapDegrees(g.rot.Yaw + float32(share*g.turning))
}

// heal gains a point of health every half second from one crystal, which it chooses about as often.
func (g *dragon) heal() {
	if g.healer != nil && !g.healer.removed && g.every(second/2) && g.health < g.maxHealth() {
		g.setHealth(g.health + 1)
	}
	if g.srv.random.IntN(10) != 0 {
		return
	}
	g.healer = nil
	around := g.Box().Grow(healingRange, healingRange, healingRange)
	for _, e := range g.dim.entities {
		if e.behaviour == (crystal{}) && g.dim.holds(e) && around.Intersects(e.Box()) && (g.healer == nil || e.pos.Dist(g.pos) < g.healer.pos.Dist(g.pos)) {
			g.healer = e
		}
	}
}

// trample bites, buffets and clears away what the parts run into.
func (g *dragon) trample() {
	for _, e := range g.dim.entities {
		if e != g.Entity && e.kind.Living && g.dim.holds(e) && g.srv.tick >= g.graceUntil {
			g.maul(e)
		}
	}
	g.inWall = false
	for _, part := range g.parts[:bodyPart+1] {
		for pos := range touched(part.Box()) {
			switch state := g.dim.State(pos); {
			case g.dim.states.Is(state, data.Air|data.Fire):
			case g.dim.traits(state).dragonProof:
				g.inWall = true
			default:
				g.dim.destroy(pos, false, 0)
			}
		}
	}
}

func (g *dragon) maul(e *Entity) {
	const buffet, bite = 5, 10
	blow := harm{kind: "mob_attack", attacker: g.Entity}
	for _, wing := range g.parts[wingParts:] {
		if !g.phase.Sitting() && wing.Box().Grow(4, 2, 4).Move(geom.V(0, -2, 0)).Intersects(e.Box()) {
			// A player's client hears of the shove only along with a blow that counts.
			away := e.pos.Sub(g.parts[bodyPart].pos).Flat()
			e.vel = e.vel.Add(away.Scale(4 / max(away.LenSq(), 0.1)))
			e.hurt(buffet, blow)
		}
	}
	if g.parts[headPart].Box().Grow(1, 1, 1).Intersects(e.Box()) || g.parts[neckPart].Box().Grow(1, 1, 1).Intersects(e.Box()) {
		e.hurt(bite, blow)
	}
}

func (g *dragon) perish() {
	if g.deathTicks++; g.deathTicks == 1 {
		g.srv.SendAll(&proto.WorldEvent{Event: proto.WorldEventDragonDies, Pos: g.pos.Block(), Global: true})
	}
	if g.pos.Y += 0.1; g.deathTicks == dragonDeathTicks {
		g.remove()
	}
}

// report tells the watchers what the official server does: every third tick, and whenever the
// metadata has changed. That server reports before it moves anything, so the news is a tick old.
func (g *dragon) report() {
	const interval, resync = 3, 400
	if g.reports++; g.reports%interval != 0 && len(g.changed) == 0 {
		return
	}
	if g.vel.Sub(g.sentVel).LenSq() > 1e-7 {
		g.sentVel = g.vel
		g.tellWatchers(&proto.EntityVelocity{Entity: g.id, Velocity: g.vel})
	}
	step := func(yaw float32) float64 { return math.Floor(float64(yaw) * 256 / 360) }
	delta := onGrid(g.pos).Sub(onGrid(g.sentPos))
	move := &proto.EntityMove{Entity: g.id, Moved: delta != geom.Vec{}, Turned: step(g.rot.Yaw) != step(g.sentRot.Yaw), Delta: delta, Rotation: g.rot}
	g.sentPos, g.sentRot = g.pos, g.rot
	if g.updates++; g.updates > resync || delta.Len() > longestMove {
		g.updates = 0
		g.tellWatchers(&proto.EntityPosition{Entity: g.id, Placement: g.placement()})
	} else if move.Moved || move.Turned {
		g.tellWatchers(move)
	}
	g.publishFields()
}
