package combat

import (
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// graceTicks is how long a victim shrugs off further blows, with a tick to spare for lag.
const graceTicks = 11

// cooldown returns the ticks between two blows at full strength. Nil is the bare hand.
func cooldown(weapon *data.Item) int {
	if weapon == nil {
		return graceTicks
	}
	return max(int(math.Ceil(float64(bot.TicksPerSecond/weapon.AttackSpeed))), graceTicks)
}

// worth is the damage that a stack deals in a tick, less a share for wearing out a tool that has other work.
func worth(stack item.Stack) float32 {
	if stack.Empty() {
		return 1.0 / graceTicks
	}
	damage := stack.Item.AttackDamage
	if level := stack.Enchantment("sharpness"); level > 0 {
		damage += float32(level+1) / 2
	}
	if tool := stack.Item.Tool; tool != data.NoTool && tool != data.Sword && tool != data.Axe {
		damage *= 0.7
	}
	return damage / float32(cooldown(stack.Item))
}

// Toll estimates the health that it costs to run at an archer and kill it, under the arrows of all that
// are taking aim.
func Toll(b *bot.Bot, archer *state.Entity) float32 {
	// The ticks that it takes to cover a block, to climb one, and to catch up after each blow.
	const run, climb, followUp = 4, 12, 8
	weapon, way := b.Inventory.Slots[bestWeapon(&b.Inventory, true)], archer.Pos.Sub(b.Body.Pos)
	health, known := archer.ShownHealth()
	if !known {
		health = archer.Type.MaxHealth
	}
	pace := cooldown(weapon.Item)
	blows := math.Ceil(float64(health / (worth(weapon) * float32(pace))))
	ticks := run*way.Flat().Len() + climb*math.Abs(way.Y) + blows*float64(pace+followUp)

	// An arrow takes 4 health every 3 seconds, or 6 every 2 on hard.
	rate := [...]float32{0, 3.0 / 60, 4.0 / 60, 6.0 / 40}[b.Server.Difficulty&3]
	for where := data.Head; where <= data.Feet; where++ {
		if piece := b.Inventory.Worn(where); !piece.Empty() {
			rate *= 1 - float32(piece.Item.Armor)/25
		}
	}
	bows := float32(1)
	for _, m := range monstersWithin(b, sightRange) {
		if m != archer && Shoots(m) && Threatens(b, m) {
			bows++
		}
	}
	return float32(ticks) * rate * bows
}

// bestWeapon returns the slot to fight with, which is the one in hand unless another is better.
func bestWeapon(inv *window.Inventory, maySweep bool) (best int) {
	rate := func(stack item.Stack) float32 {
		if !maySweep && !stack.Empty() && stack.Item.Tool == data.Sword {
			return 0
		}
		return worth(stack)
	}
	best = inv.HeldSlot()
	most := rate(*inv.Held())
	for slot, stack := range inv.Carried() {
		if rate := rate(stack); rate > most {
			best, most = slot, rate
		}
	}
	return best
}
