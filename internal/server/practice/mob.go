package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	mobGravity = 0.08
	jumpSpeed  = 0.42
	mobDrag    = 0.91
	// strollRange is how near a player must be for a mob to move of its own accord.
	strollRange = 32
)

// species is what the mobs of one kind have in common.
type species struct {
	// speed is the attribute movement_speed, and panic what multiplies it after a blow.
	speed, panic float64
	armor        float32
	// undead burn by day, and sink but do not drown.
	undead bool
	// A monster notices a player within sight blocks, and then calls hunt on each tick.
	sight float64
	hunt  func(m *mob, e *Entity)
}

func speciesOf(kind string) species {
	switch kind {
	case "cow", "mooshroom":
		return species{speed: 0.2, panic: 2}
	case "sheep":
		return species{speed: 0.23, panic: 1.25}
	case "chicken":
		return species{speed: 0.25, panic: 1.4}
	case "zombie", "zombie_villager", "drowned":
		return species{speed: 0.23, armor: 2, undead: true, sight: 35, hunt: (*mob).maul}
	case "skeleton", "stray":
		return species{speed: 0.25, undead: true, sight: 16, hunt: (*mob).snipe}
	case "creeper":
		return species{speed: 0.25, sight: 16, hunt: (*mob).creep}
	}
	return species{speed: 0.25, panic: 1.25}
}

// mob is an animal or a monster. It finds no paths: it heads straight for its goal, jumps steps,
// shuns cliffs and fire, and tries one side when it is stuck.
type mob struct {
	species
	// still mobs have NoAI: they neither move nor fall.
	still bool
	// natural mobs appeared in the dark, and despawn unless they are persistent.
	natural, persistent bool
	idleTicks           int

	// stride is where the mob wants to go in this tick. Its length is the acceleration on the ground.
	stride    geom.Vec
	strafing  bool // the game jumps only along a path
	goal      geom.Vec
	goalTicks int
	stuck     int
	detour    int // ticks left of going round something; the sign is the side

	livestock
	hunter
}

func (d *Dimension) spawnMob(kind string, pos geom.Vec) *Entity {
	m := &mob{species: speciesOf(kind)}
	e := d.spawn(kind, pos, m)
	e.rot.Yaw = float32(d.srv.evenly(180))
	if oneOf(kind, "skeleton", "stray") {
		e.gear = &equipment{d.srv.stack("bow")}
	}
	return e
}

func (m *mob) tick(e *Entity) {
	if !e.Alive() {
		if e.deadTicks++; e.deadTicks >= dyingTicks {
			e.remove()
		}
		return
	}
	distance := e.dim.distanceToPlayers(e.pos)
	if m.despawns(e, distance) {
		e.remove()
		return
	}
	// A mob that stands far from everyone, with nothing to do, looks about only twice a second.
	idle := e.onGround && e.vel == geom.Vec{} && m.goalTicks == 0 && m.target == nil && e.burning == 0
	if idle && distance > strollRange && !e.every(second/2) || e.frozen() {
		return
	}
	touch := e.touching()
	if e.endure(touch, !idle); m.still || !e.Alive() {
		return
	}
	m.stride, m.strafing = geom.Vec{}, false
	if m.hunt != nil {
		m.prowl(e, touch)
	} else {
		m.graze(e)
	}
	if m.target == nil {
		m.wander(e, distance <= strollRange)
	}
	if !e.removed && (m.stride != geom.Vec{} || !e.resting()) {
		m.travel(e, touch)
	}
}

func (m *mob) wander(e *Entity, watched bool) {
	s, pace := e.srv, 1.0
	scared := m.panic > 0 && (e.grudge() != nil && s.tick-e.attackedAt < 2*second || e.burning > 0)
	if scared {
		pace = m.panic
	}
	if m.goalTicks == 0 && (scared || watched && s.random.IntN(6*second) == 0) {
		radius := choose(scared, 5.0, 10)
		m.goal, m.goalTicks = e.pos.Add(geom.V(s.evenly(radius), 0, s.evenly(radius))), 6*second
	}
	if m.goalTicks == 0 {
		return
	}
	if m.goalTicks--; m.goal.Sub(e.pos).Flat().Len() < 0.7 || m.detour != 0 {
		m.goalTicks, m.detour = 0, 0
		return
	}
	m.walk(e, m.goal, pace)
}

// walk heads for a point. The game applies a mob's speed twice: as its input, and as its power.
func (m *mob) walk(e *Entity, to geom.Vec, pace float64) {
	way := heading(to.Sub(e.pos))
	if m.detour != 0 {
		side := choose(m.detour > 0, 1, -1)
		way, m.detour = geom.V(way.Z, 0, -way.X).Scale(float64(side)), m.detour-side
	}
	e.rot = geom.Rotation{Yaw: geom.LookAt(geom.Vec{}, way).Yaw}
	m.stride = way.Scale(m.speed * pace * m.speed * pace * airDrag)
}

func (m *mob) travel(e *Entity, touch contact) {
	swimming, from := touch.water || touch.lava, e.pos
	push := m.stride
	switch {
	case push == geom.Vec{}:
	case e.onGround && !m.dares(e, heading(push)):
		push = geom.Vec{}
	case swimming || !e.onGround:
		push = heading(push).Scale(0.02 * m.speed)
	}
	if e.vel = e.vel.Add(push); e.onGround && e.vel.Y == 0 {
		e.vel.Y = -mobGravity * airDrag // finds out whether the ground is still there
	}
	m.jostle(e)
	blocked := e.drift(stepHeight)
	if e.kind.Name != "chicken" {
		e.descend(e.pos.Y-from.Y, touch)
	}

	if m.stuck = choose(m.stride != geom.Vec{} && (blocked || push == geom.Vec{}), m.stuck+1, 0); m.stuck > second {
		m.stuck, m.detour = 0, choose(e.srv.random.IntN(2) == 0, second, -second)
	}
	hop := blocked && !m.strafing && push != geom.Vec{} && e.dim.fits(e.Box().Move(heading(push).Scale(0.3).Add(geom.V(0, 1.2, 0))))
	switch {
	case hop && (e.onGround || swimming):
		e.vel.Y = jumpSpeed
	case swimming:
		e.vel = e.vel.Scale(0.8).Add(geom.V(0, choose(m.undead || !e.dim.submerged(e.pos.Add(geom.V(0, 0.4, 0)), data.Water), -0.005, 0.027), 0))
	default:
		e.vel.Y -= choose(e.onGround, 0, mobGravity)
		if e.slow(mobDrag); e.vel.Y < 0 && e.kind.Name == "chicken" {
			e.vel.Y *= 0.6
		}
	}
}

// dares reports whether the next step is neither a long drop nor harmful. Only a hunter wades in.
func (m *mob) dares(e *Entity, way geom.Vec) bool {
	ahead := e.pos.Add(way.Scale(float64(e.kind.Width)/2 + 0.3)).Block()
	for range safeFall + 2 {
		switch flags := e.dim.states.Flags(e.dim.State(ahead)); {
		case flags.Has(data.Harmful | data.Lava):
			return false
		case flags.Has(data.Water):
			return m.target != nil
		case !flags.Has(data.NoCollision):
			return true
		}
		ahead = ahead.Down()
	}
	return false
}

// jostle pushes a mob out of the players that it overlaps. Their clients do the like for them.
func (m *mob) jostle(e *Entity) {
	for _, p := range e.dim.players {
		if p.solid() && p.Box().Intersects(e.Box()) {
			e.vel = e.vel.Add(heading(e.pos.Sub(p.pos)).Scale(0.05))
		}
	}
}
