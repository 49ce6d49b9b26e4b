package practice

import (
	"cmp"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	fullFood        = 20
	firstSaturation = 5
	// healingFood is the least food with which a player heals.
	healingFood = 18
	// exhaustionPerFood is the effort that costs a point of saturation, or else of food.
	exhaustionPerFood   = 4
	exhaustionPerHealth = 6

	milk       = "milk_bucket"
	drinkTicks = 32
)

// meal is the eating that is under way, if food is not nil.
type meal struct {
	food      *data.Item
	hand      proto.Hand
	slot      int
	ticksLeft int
}

// Food is in half drumsticks, up to 20.
func (p *Player) Food() int { return p.living.food }

// SetFood changes how hungry the player is, and takes away any saturation.
func (p *Player) SetFood(food int) {
	p.living.food, p.living.saturation = max(0, min(food, fullFood)), 0
}

func (p *Player) exhaust(effort float32) {
	if p.mortal() {
		p.living.exhaustion = min(p.living.exhaustion+effort, 40)
	}
}

// digest turns effort into hunger, and food into health.
func (p *Player) digest() {
	l, difficulty := &p.living, p.srv.difficulty
	if l.exhaustion > exhaustionPerFood {
		if l.exhaustion -= exhaustionPerFood; l.saturation > 0 {
			l.saturation = max(l.saturation-1, 0)
		} else if difficulty != Peaceful {
			l.food = max(l.food-1, 0)
		}
	}
	if difficulty == Peaceful && p.every(second/2) {
		l.food = min(l.food+1, fullFood)
	}
	if difficulty == Peaceful && p.every(second) && p.health < fullHealth {
		p.setHealth(p.health + 1)
	}
	due := func(ticks int) bool {
		l.foodTicks = choose(l.foodTicks+1 >= ticks, 0, l.foodTicks+1)
		return l.foodTicks == 0
	}
	switch wounded := p.health < fullHealth; {
	case wounded && l.food == fullFood && l.saturation > 0:
		if due(second / 2) {
			p.mend(min(l.saturation, exhaustionPerHealth))
		}
	case wounded && l.food >= healingFood:
		if due(4 * second) {
			p.mend(exhaustionPerHealth)
		}
	case l.food == 0:
		if floor := [...]float32{Peaceful: 10, Easy: 10, Normal: 1, Hard: 0}[difficulty]; due(4*second) && p.health > floor {
			p.hurt(1, harm{kind: "starve"})
		}
	default:
		l.foodTicks = 0
	}
}

func (p *Player) mend(effort float32) {
	p.setHealth(p.health + effort/exhaustionPerHealth)
	p.exhaust(effort)
}

// publishHealth leaves out changes of saturation until it runs out, as the game does.
func (p *Player) publishHealth() {
	l := &p.living
	if p.health != l.sent.Health || l.food != l.sent.Food || (l.saturation == 0) != (l.sent.Saturation == 0) {
		l.sent = proto.Health{Health: p.health, Food: l.food, Saturation: l.saturation}
		p.Send(new(l.sent))
	}
}

func (p *Player) startMeal(hand proto.Hand) {
	const usingItem, inOffHand = 1, 2
	slot := p.handSlot(hand)
	food := p.inv.Slots[slot].Item
	if p.living.meal.food != nil || p.living.food == fullFood && p.mortal() && !food.AlwaysEdible && food.Name != milk {
		return
	}
	p.living.meal = meal{food, hand, slot, cmp.Or(food.EatTicks, drinkTicks)}
	p.show("living_entity_flags", choose[uint8](hand == proto.MainHand, usingItem, usingItem|inOffHand))
}

func (p *Player) stopUsing() {
	if p.living.meal.food != nil {
		p.living.meal = meal{}
		p.show("living_entity_flags", uint8(0))
	}
}

func (p *Player) chew() {
	l, m := &p.living, &p.living.meal
	if m.food == nil {
		return
	}
	if m.slot != p.handSlot(m.hand) || p.inv.Slots[m.slot].Item != m.food {
		p.stopUsing()
		return
	}
	if m.ticksLeft--; m.ticksLeft > 0 {
		return
	}
	p.Send(&proto.EntityEvent{Entity: p.id, Event: proto.EventFinishedUsing})
	l.food = min(l.food+m.food.Food, fullFood)
	l.saturation = min(l.saturation+m.food.Saturation, float32(l.food))
	if p.mortal() {
		p.exchange(m.slot, p.srv.stack(m.food.Remainder))
	}
	p.stopUsing()
}
