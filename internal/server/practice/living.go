package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// playerLife is what a player's body has beyond a mob's.
type playerLife struct {
	food                   int
	saturation, exhaustion float32
	foodTicks              int // towards the next healing or starving
	meal                   meal
	sent                   proto.Health

	// charge counts the ticks since the last swing, or since the weapon was taken up.
	charge int
	weapon *data.Item

	walked bool // in this tick
	deaths int
}

// live is a tick of the player's body.
func (p *Player) live() {
	l := &p.living
	if !p.Alive() {
		p.deadTicks++
		return
	}
	if p.mode != proto.Spectator {
		p.endure(p.touching(), l.walked)
	}
	if l.charge++; l.weapon != p.inv.Held().Item {
		l.charge, l.weapon = 0, p.inv.Held().Item
	}
	// A client steers its own body, so knockback is no longer the server's to remember.
	l.walked, p.vel.X, p.vel.Z = false, 0, 0
	if p.Alive() {
		p.chew()
		p.digest()
	}
}

// moved takes the toll of a move that the server has accepted.
func (p *Player) moved(from geom.Vec, wasOnGround bool) {
	move := p.pos.Sub(from)
	p.vel.Y = move.Y
	if p.flying || !p.mortal() {
		p.fallDistance = 0
		return
	}
	touch := p.touching()
	p.living.walked = p.living.walked || move.Flat() != geom.Vec{}
	if wasOnGround && !p.onGround && move.Y > 0 {
		p.exhaust(choose[float32](p.sprinting, 0.2, 0.05))
	}
	if touch.water {
		p.exhaust(float32(0.01 * move.Len()))
	} else if p.sprinting && p.onGround {
		p.exhaust(float32(0.1 * move.Flat().Len()))
	}
	if move.Y > 0 {
		p.fallDistance = 0
	}
	p.descend(move.Y, touch)
}

// handleLiving takes the packets that concern fighting, riding and dying, and reports whether this is one.
func (p *Player) handleLiving(packet proto.Packet) bool {
	switch packet := packet.(type) {
	case *proto.Interact:
		p.interact(packet)
	case *proto.Swing:
		p.living.charge = 0
		p.tellWatchers(&proto.Animation{Entity: p.id, Animation: choose(packet.Hand == proto.MainHand, proto.AnimateMainHand, proto.AnimateOffHand)})
	case *proto.MoveVehicle:
		p.moveVehicle(packet)
	case *proto.SteerVehicle:
		if packet.Dismount {
			p.stepAshore()
		}
	case *proto.Paddle:
		p.paddle(packet)
	case *proto.ClientCommand:
		if packet.Action == proto.RequestRespawn && !p.Alive() {
			p.respawn()
		}
	default:
		return false
	}
	return true
}

func (p *Player) handSlot(hand proto.Hand) int {
	return choose(hand == proto.MainHand, p.inv.HeldSlot(), window.OffhandSlot)
}

// useLivingItem is a right click with food, armour or a boat, and reports whether the hand holds one.
func (p *Player) useLivingItem(hand proto.Hand) bool {
	slot := p.handSlot(hand)
	switch stack := &p.inv.Slots[slot]; {
	case stack.Empty():
		return false
	case stack.Item.Food > 0 || stack.Name() == milk:
		p.startMeal(hand)
	case stack.Item.Slot != data.NotWorn:
		if worn := p.inv.Worn(stack.Item.Slot); stack.MaxCount() == 1 && (worn.Empty() || p.srv.game.Features.ArmorSwaps) {
			*worn, *stack = *stack, *worn
		}
	case endsIn(stack.Name(), "_boat", "_raft"):
		p.launchBoat(slot)
	default:
		return false
	}
	return true
}

// exchange uses up one item of a slot, and gives another for it.
func (p *Player) exchange(slot int, result item.Stack) {
	stack := &p.inv.Slots[slot]
	if p.mortal() {
		*stack = stack.WithCount(stack.Count - 1)
	}
	if stack.Empty() {
		*stack = result
	} else {
		p.receive(result)
	}
}
