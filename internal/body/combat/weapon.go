package combat

import (
	"math"

	"github.com/golem/golem/internal/body/bot"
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
