package practice

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// memoryTicks is how long a monster follows a player whom it cannot see.
	memoryTicks = 3 * second

	zombieDamage = 3
	// armLength is how far beyond its own sides a mob's blow reaches.
	armLength = 0.828

	bowRange  = 15
	drawTicks = second

	// A creeper's fuse burns from when a player is within litRange until they are out of safeRange.
	litRange     = 3
	safeRange    = 7
	fuseTicks    = 30
	creeperPower = 3
)

// hunter is the state of a monster.
type hunter struct {
	target *Player
	// seen counts the ticks for which the target has been in sight, or out of it if negative.
	seen     int
	cooldown int
	drawn    int // ticks for which the bow has been
	circling float64
	fuse     int
	lit      bool
}

func (m *mob) prowl(e *Entity, touch contact) {
	s := e.srv
	// In full daylight the game gives it one chance in 25 each tick.
	if m.undead && e.burning < second && !touch.water && s.daytime() && s.weather == Clear && s.random.IntN(25) == 0 && e.dim.skyAbove(e.Eyes().Block()) == fullLight {
		e.ignite(8 * second)
	}
	m.cooldown = max(m.cooldown-1, 0)
	if m.target != nil && (!m.mayHunt(e, m.target) || m.seen < -memoryTicks) {
		m.setTarget(e, nil)
	}
	if m.target == nil && e.every(second/2) {
		m.findTarget(e)
	}
	if m.target == nil {
		m.fuse = max(m.fuse-1, 0)
		return
	}
	m.idleTicks = 0
	if e.canSee(&m.target.Entity) {
		m.seen = max(m.seen, 0) + 1
	} else {
		m.seen = min(m.seen, 0) - 1
	}
	m.hunt(m, e)
}

func (e *Entity) canSee(other *Entity) bool { return e.dim.clearLine(e.Eyes(), other.Eyes()) }

func (m *mob) mayHunt(e *Entity, p *Player) bool {
	return e.dim.holds(&p.Entity) && p.Alive() && p.mortal() && p.pos.Dist(e.pos) <= m.sight
}

func (m *mob) findTarget(e *Entity) {
	var nearest *Player
	for _, p := range e.dim.players {
		if m.mayHunt(e, p) && (nearest == nil || p.pos.Dist(e.pos) < nearest.pos.Dist(e.pos)) && e.canSee(&p.Entity) {
			nearest = p
		}
	}
	if nearest != nil {
		m.setTarget(e, nearest)
	}
}

func (m *mob) setTarget(e *Entity, p *Player) {
	const aggressive = 4
	m.target, m.seen, m.goalTicks = p, 0, 0
	e.show("mob_flags", choose[uint8](p != nil, aggressive, 0))
	m.draw(e, 0)
	m.light(e, false)
}

// maul is a zombie's hunt.
func (m *mob) maul(e *Entity) {
	prey := &m.target.Entity
	m.walk(e, prey.pos, 1)
	if m.cooldown == 0 && m.seen > 0 && e.Box().Grow(armLength, 0, armLength).Intersects(prey.Box()) {
		m.cooldown = second
		e.tellWatchers(&proto.Animation{Entity: e.id, Animation: proto.AnimateMainHand})
		prey.hurt(zombieDamage, harm{kind: "mob_attack", attacker: e})
	}
}

// snipe is a skeleton's hunt: it comes within range, and then circles and shoots.
func (m *mob) snipe(e *Entity) {
	prey := &m.target.Entity
	if distance := prey.pos.Dist(e.pos); distance > bowRange || m.seen < second {
		m.walk(e, prey.pos, 1)
	} else {
		if m.circling == 0 || e.every(second) && e.srv.random.Float64() < 0.3 {
			m.circling = choose(e.srv.random.IntN(2) == 0, 1.0, -1)
		}
		way := heading(prey.pos.Sub(e.pos))
		m.stride = way.Scale(choose(distance < bowRange/2.0, -1.0, 1)).Add(geom.V(way.Z, 0, -way.X).Scale(m.circling)).Scale(m.speed / 8)
		e.rot, m.strafing = geom.LookAt(e.Eyes(), prey.Eyes()), true
	}
	switch {
	case m.cooldown > 0:
	case m.drawn < drawTicks:
		m.draw(e, m.drawn+1)
	case m.seen > 0:
		e.shoot(prey)
		m.draw(e, 0)
		m.cooldown = choose(e.srv.difficulty == Hard, second, 2*second)
	}
}

func (m *mob) draw(e *Entity, ticks int) {
	if (ticks > 0) != (m.drawn > 0) {
		e.show("living_entity_flags", choose[uint8](ticks > 0, 1, 0))
	}
	m.drawn = ticks
}

// creep is a creeper's hunt.
func (m *mob) creep(e *Entity) {
	distance := m.target.pos.Dist(e.pos)
	m.light(e, m.seen > 0 && (distance < litRange || m.lit && distance <= safeRange))
	if !m.lit {
		m.fuse = max(m.fuse-1, 0)
		m.walk(e, m.target.pos, 1)
	} else if m.fuse++; m.fuse >= fuseTicks {
		e.remove()
		e.dim.explode(e.pos, creeperPower, harm{kind: "player_explosion", attacker: e})
	}
}

func (m *mob) light(e *Entity, lit bool) {
	if lit != m.lit {
		m.lit = lit
		e.show("swell_dir", choose[int32](lit, 1, -1))
	}
}
