package practice

import (
	"cmp"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

const (
	// fullHealth is a player's, in half hearts, and that of a mob for which the data has none.
	fullHealth = 20
	fullAir    = 300
	// graceTicks is how long after a blow only a harder one counts, and only by the difference.
	graceTicks = 10
	// grudgeTicks is how long an attacker is remembered.
	grudgeTicks   = 100
	blowKnockback = 0.4
)

// vitals is the bodily state of a living entity.
type vitals struct {
	health       float32
	air          int
	burning      int // ticks left
	inFlames     int // ticks spent in a fire
	fallDistance float64
	invulnerable bool
	deadTicks    int

	graceUntil int64
	lastBlow   float32
	attacker   *Entity
	attackedAt int64
}

// harm is the source of some damage.
type harm struct {
	kind string // a key of damageTypes
	// attacker is who is to blame, and direct what struck, if that is something else.
	attacker, direct *Entity
}

type damageType struct {
	message string // follows "death.attack."
	// pierces ignores armour, and makes no hunger.
	pierces bool
	// final hurts even in creative mode.
	final bool
	// blast is scaled by the difficulty whoever caused it, and does its own pushing.
	blast bool
	// event is sent in place of proto.EventHurt by versions that do not name the type.
	event int
}

var damageTypes = map[string]damageType{
	"arrow":             {message: "arrow"},
	"bad_respawn_point": {message: "badRespawnPoint.message", blast: true},
	"cactus":            {message: "cactus"},
	"drown":             {message: "drown", pierces: true, event: 36},
	"explosion":         {message: "explosion", blast: true},
	"fall":              {message: "fall", pierces: true},
	"generic":           {message: "generic", pierces: true},
	"generic_kill":      {message: "genericKill", pierces: true, final: true},
	"hot_floor":         {message: "hotFloor", event: 37},
	"in_fire":           {message: "inFire", event: 37},
	"in_wall":           {message: "inWall", pierces: true},
	"indirect_magic":    {message: "indirectMagic", pierces: true},
	"lava":              {message: "lava", event: 37},
	"mob_attack":        {message: "mob"},
	"on_fire":           {message: "onFire", pierces: true, event: 37},
	"out_of_world":      {message: "outOfWorld", pierces: true, final: true},
	"player_attack":     {message: "player"},
	"player_explosion":  {message: "explosion.player", blast: true},
	"starve":            {message: "starve", pierces: true},
	"sweet_berry_bush":  {message: "sweetBerryBush", event: 44},
}

func (e *Entity) maxHealth() float32 { return cmp.Or(e.kind.MaxHealth, fullHealth) }

func (e *Entity) restore() {
	e.vitals = vitals{air: fullAir}
	e.setHealth(e.maxHealth())
}

// Health is in half hearts.
func (e *Entity) Health() float32 { return e.health }

// Alive reports whether the entity is in the world and has not died.
func (e *Entity) Alive() bool { return !e.removed && e.health > 0 }

// SetHealth heals or weakens a living entity without a blow. No health kills it.
func (e *Entity) SetHealth(health float32) {
	if health <= 0 {
		e.Kill()
	} else if e.Alive() {
		e.setHealth(health)
	}
}

func (e *Entity) setHealth(health float32) {
	e.health = max(0, min(health, e.maxHealth()))
	e.show("health", e.health)
}

// Hurt deals damage that has no cause and ignores armour, and reports whether it counted.
func (e *Entity) Hurt(amount float32) bool { return e.hurt(amount, harm{kind: "generic"}) }

// Kill does what the command does: what lives dies, and anything else vanishes.
func (e *Entity) Kill() {
	if !e.kind.Living {
		e.remove()
		return
	}
	const certain = 1e6
	e.hurt(certain, harm{kind: choose(e.srv.game.Features.KillDamage, "generic_kill", "out_of_world")})
}

// battered is a behaviour with its own rules for a blow.
type battered interface {
	batter(e *Entity, amount float32, h harm) bool
}

// hurt reports whether the blow counted.
func (e *Entity) hurt(amount float32, h harm) bool {
	if b, ok := e.behaviour.(battered); ok {
		return b.batter(e, amount, h)
	}
	return e.wound(amount, h)
}

// scales reports whether the difficulty decides what a player takes. Old versions blame the
// dragon's breath on its cloud, so that it hurts even on Peaceful.
func (h harm) scales(features *data.Features) bool {
	byMob := h.attacker != nil && h.attacker.Player() == nil
	return damageTypes[h.kind].blast || byMob && (h.kind != "indirect_magic" || features.DamageEvents)
}

// wound applies the game's rules for the living, in the game's order.
func (e *Entity) wound(amount float32, h harm) bool {
	rules, p := damageTypes[h.kind], e.Player()
	if !e.kind.Living || !e.Alive() || !rules.final && (e.invulnerable || p != nil && !p.mortal()) {
		return false
	}
	if p != nil && h.scales(&e.srv.game.Features) {
		amount = [...]float32{0, min(amount/2+1, amount), amount, amount * 1.5}[e.srv.difficulty]
	}
	fresh := e.srv.tick >= e.graceUntil
	if fresh {
		e.lastBlow = 0
	}
	if amount <= e.lastBlow {
		return false
	}
	amount, e.lastBlow = amount-e.lastBlow, amount
	if !rules.pierces {
		amount = e.absorb(amount)
	}
	if e.setHealth(e.health - amount); h.attacker != nil {
		e.attacker, e.attackedAt = h.attacker, e.srv.tick
	}
	if p != nil {
		p.wake()
		p.exhaust(choose[float32](rules.pierces, 0, 0.1))
	}
	if fresh {
		e.graceUntil = e.srv.tick + graceTicks
		e.flinch(h)
	}
	if e.health == 0 {
		e.die(h)
	}
	return true
}

// grudge returns who has lately attacked the entity, or nil.
func (e *Entity) grudge() *Entity {
	return choose(e.srv.tick-e.attackedAt <= grudgeTicks, e.attacker, nil)
}

func (e *Entity) flinch(h harm) {
	direct := cmp.Or(h.direct, h.attacker)
	if e.srv.game.Features.DamageEvents {
		e.announce(&proto.Damage{Entity: e.id, Type: h.kind, Attacker: idOf(h.attacker), Direct: idOf(direct)})
	} else {
		e.event(cmp.Or(damageTypes[h.kind].event, proto.EventHurt))
	}
	switch {
	case h.kind == "arrow" && h.direct != nil:
		e.knockBack(h.direct.vel, blowKnockback)
	case h.attacker != nil && !damageTypes[h.kind].blast:
		e.knockBack(e.pos.Sub(h.attacker.pos), blowKnockback)
	}
}

func idOf(e *Entity) int32 {
	if e == nil {
		return proto.NoEntity
	}
	return e.id
}

func (e *Entity) knockBack(along geom.Vec, strength float64) {
	// standingPull is the vertical speed with which the game leaves a body that stands.
	const standingPull = -mobGravity * airDrag
	push := heading(along).Scale(strength)
	e.vel = geom.V(e.vel.X/2+push.X, e.vel.Y, e.vel.Z/2+push.Z)
	if e.onGround {
		e.vel.Y = min(blowKnockback, max(e.vel.Y, 0)/2+standingPull/2+strength)
	}
	e.announce(&proto.EntityVelocity{Entity: e.id, Velocity: e.vel})
	if p := e.Player(); p != nil {
		p.pushed(e.vel)
	}
}

// absorb returns the damage that gets through the armour, which it wears down.
func (e *Entity) absorb(amount float32) float32 {
	var armor, toughness float32
	if m, ok := e.behaviour.(*mob); ok {
		armor = m.armor
	}
	if p := e.Player(); p != nil {
		for where := data.Head; where <= data.Feet; where++ {
			if piece := *p.inv.Worn(where); !piece.Empty() && piece.Item.Armor > 0 {
				armor, toughness = armor+float32(piece.Item.Armor), toughness+piece.Item.Toughness
				p.wear(window.WornSlot(where), max(1, int(amount/4)))
			}
		}
	}
	points := min(max(armor-amount/(2+toughness/4), armor/5), 20)
	return amount * (1 - points/25)
}

// mortal reports whether the player's game mode has health, hunger and wear.
func (p *Player) mortal() bool { return p.mode == proto.Survival || p.mode == proto.Adventure }

// wear spends uses of the item in a hand or an armour slot, and breaks it when none are left.
func (p *Player) wear(slot, uses int) {
	stack := &p.inv.Slots[slot]
	if !p.mortal() || stack.MaxDamage() == 0 {
		return
	}
	damage, worn := stack.Damage(), slot >= window.HeadSlot && slot <= window.FeetSlot
	for range uses {
		// Unbreaking spares armour in only four cases out of ten in which it spares a tool.
		if p.srv.random.IntN(stack.Enchantment("unbreaking")+1) == 0 || worn && p.srv.random.Float64() < 0.6 {
			damage++
		}
	}
	if damage < stack.MaxDamage() {
		*stack = stack.WithDamage(damage)
		return
	}
	*stack = item.Stack{}
	p.event(proto.EventMainHandBroke + choose(worn, 2+slot-window.HeadSlot, choose(slot == window.OffhandSlot, 1, 0)))
}
