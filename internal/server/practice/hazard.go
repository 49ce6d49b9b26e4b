package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	second = 20 // ticks
	// safeFall is how many blocks a body drops unhurt.
	safeFall = 3
	// voidDepth is how far below the world the void begins.
	voidDepth = 64
)

// contact is what a body touches.
type contact struct {
	water, lava bool
	// held is on a ladder or in a cobweb.
	held      bool
	flames    bool
	sting     float32
	stingType string
}

func (e *Entity) touching() (c contact) {
	d, body := e.dim, shrink(e.Box(), 1e-3)
	for pos := range touched(body) {
		state := d.State(pos)
		if state == data.AirState {
			continue
		}
		flags := d.states.Flags(state)
		if flags.Has(data.Water|data.Lava) && d.surface(pos, state) >= body.Min.Y {
			c.water, c.lava = c.water || flags.Has(data.Water), c.lava || flags.Has(data.Lava)
		}
		c.held = c.held || flags.Has(data.Slowing) || flags.Has(data.Climbable) && pos == e.pos.Block()
		c.flames = c.flames || flags.Has(data.Fire)
		if t := d.traits(state); t.sting > c.sting && flags.Has(data.Harmful) {
			c.sting, c.stingType = t.sting, t.stingType
		}
	}
	return c
}

func (e *Entity) inVoid() bool { return e.pos.Y < float64(e.dim.blocks.MinY()-voidDepth) }

// floor is the block that bears the entity.
func (e *Entity) floor() geom.Pos { return e.pos.Sub(geom.V(0, 0.2, 0)).Block() }

// endure lets the surroundings act on a living entity for a tick.
func (e *Entity) endure(touch contact, moving bool) {
	if e.inVoid() {
		e.hurt(4, harm{kind: "out_of_world"})
	}
	e.burn(touch)
	if touch.sting > 0 && (moving || touch.stingType != "sweet_berry_bush") {
		e.hurt(touch.sting, harm{kind: touch.stingType})
	}
	if e.onGround && !e.sneaking && e.dim.BlockName(e.floor()) == "magma_block" {
		e.hurt(1, harm{kind: "hot_floor"})
	}
	if e.smothered() {
		e.hurt(1, harm{kind: "in_wall"})
	}
	e.breathe(touch.water)
}

func (e *Entity) burn(touch contact) {
	e.inFlames = choose(touch.flames, e.inFlames+1, 0)
	switch p := e.Player(); {
	case touch.water || p != nil && !p.mortal():
		e.burning = 0
	case touch.lava:
		e.ignite(15 * second)
		e.hurt(4, harm{kind: "lava"})
	case e.inFlames >= choose(p != nil, second, 1) && e.burning == 0:
		e.ignite(8 * second)
	case e.burning > 0:
		if e.burning%second == 0 {
			e.hurt(1, harm{kind: "on_fire"})
		}
		e.burning--
	}
}

func (e *Entity) ignite(ticks int) { e.burning = max(e.burning, ticks) }

// Burning reports whether the entity is on fire.
func (e *Entity) Burning() bool { return e.burning > 0 }

func (e *Entity) smothered() bool {
	half := float64(e.kind.Width) * 0.4
	for pos := range touched(geom.Box{Min: e.Eyes(), Max: e.Eyes()}.Grow(half, 0, half)) {
		if e.dim.is(pos, data.Suffocating) {
			return e.pose != "sleeping"
		}
	}
	return false
}

func (e *Entity) breathe(wet bool) {
	air := min(e.air+4, fullAir)
	if wet && e.needsAir() && e.dim.submerged(e.Eyes(), data.Water) && e.dim.BlockName(e.Eyes().Block()) != "bubble_column" {
		air = e.air - 1
	}
	if air == -second {
		air = 0
		e.hurt(2, harm{kind: "drown"})
	}
	if air != e.air {
		e.air = air
		e.show("air_supply", int32(air))
	}
}

func (e *Entity) needsAir() bool {
	if m, ok := e.behaviour.(*mob); ok {
		return !m.undead
	}
	return e.Player().mortal()
}

// descend keeps count of a fall after a move by dy, and deals its damage on landing.
func (e *Entity) descend(dy float64, touch contact) {
	switch {
	case touch.water || touch.held:
		e.fallDistance = 0
	case touch.lava:
		e.fallDistance /= 2
	case dy < 0:
		e.fallDistance -= dy
	}
	if !e.onGround {
		return
	}
	if e.fallDistance > safeFall {
		const rounding = 1e-6
		share := float64(1 - e.dim.traits(e.dim.State(e.floor())).cushion)
		e.hurt(float32(math.Floor((e.fallDistance-safeFall)*share+rounding)), harm{kind: "fall"})
	}
	e.fallDistance = 0
}
