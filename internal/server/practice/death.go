package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

// dyingTicks is how long a body stays in view.
const dyingTicks = 20

func (e *Entity) die(h harm) {
	e.unseatAll()
	e.event(proto.EventDied)
	if p := e.Player(); p != nil {
		p.perish(h)
	} else if m, ok := e.behaviour.(*mob); ok {
		m.leaveLoot(e)
	} else if g, ok := e.behaviour.(*dragon); ok {
		g.fall()
	} else {
		e.remove()
	}
}

func (m *mob) leaveLoot(e *Entity) {
	cause := choose(e.burning > 0, data.OnFire, 0)
	if killer := e.grudge(); killer != nil && killer.Player() != nil {
		cause |= data.ByPlayer
	}
	for _, yield := range e.srv.game.Drops().Mob(e.kind).Roll(cause, e.srv.random) {
		if stack := item.New(e.srv.game.Items().ByID(yield.Item), yield.Count); !m.sheared || stack.Name() != fleece {
			e.shed(stack)
		}
	}
}

// shed drops a stack out of an entity.
func (e *Entity) shed(stack item.Stack) { e.dim.dropStack(e.pos.Add(geom.V(0, 0.375, 0)), stack) }

func (p *Player) perish(h harm) {
	p.living.deaths++
	message := p.deathMessage(h)
	p.Send(&proto.Death{Entity: p.id, Message: message})
	p.srv.Broadcast(message)
	p.stopUsing()
	p.closeWindow()
	p.burning = 0
	for slot := window.HeadSlot; slot < window.InventorySize; slot++ {
		if s, stack := p.srv, p.inv.Slots[slot]; !stack.Empty() {
			p.throw(stack, heading(geom.V(s.evenly(1), 0, s.evenly(1))).Scale(s.random.Float64()/2).Add(geom.V(0, 0.2, 0)))
			p.inv.Slots[slot] = item.Stack{}
		}
	}
}

// Deaths counts the times that the player has died.
func (p *Player) Deaths() int { return p.living.deaths }

func (p *Player) deathMessage(h harm) text.Component {
	const highFall = 5
	key := "death.attack." + damageTypes[h.kind].message
	switch culprit := p.grudge(); {
	case h.kind == "bad_respawn_point":
		return text.Translate(key, p.DisplayName(), text.Translate("chat.square_brackets", text.Translate("death.attack.badRespawnPoint.link")))
	case h.attacker != nil:
		return text.Translate(key, p.DisplayName(), h.attacker.DisplayName())
	case h.kind == "fall" && p.fallDistance > highFall:
		return text.Translate("death.fell.accident.generic", p.DisplayName())
	case culprit != nil:
		return text.Translate(key+".player", p.DisplayName(), culprit.DisplayName())
	}
	return text.Translate(key, p.DisplayName())
}

// inherit carries the body over from the player's last visit.
func (p *Player) inherit(old *Player) {
	if p.living.deaths = old.living.deaths; old.health > 0 {
		p.setHealth(old.health)
		p.air, p.burning = old.air, old.burning
		p.living.food, p.living.saturation, p.living.exhaustion = old.living.food, old.living.saturation, old.living.exhaustion
	}
}

// revive gives the player a new body, and has its state sent.
func (p *Player) revive() {
	p.restore()
	p.show("air_supply", int32(fullAir))
	p.living = playerLife{food: fullFood, saturation: firstSaturation, deaths: p.living.deaths}
	p.vel, p.sprinting = geom.Vec{}, false
	p.hide()
}
