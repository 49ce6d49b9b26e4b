package reflex

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// Levels of food.
const (
	// peckish leaves room for a meal.
	peckish = 14
	// healing is the least at which wounds close.
	healing = 18
	// starving is too little to sprint.
	starving = 6
)

// badlyHurt is the health at which an archer is too much for a sword.
const badlyHurt = 14

func (r *Reflexes) hungry() bool { return meal(r.bot) != nil && r.atLeisure() }

// meal returns what should be eaten now, or nil.
func meal(b *bot.Bot) *data.Item {
	self := &b.Self
	// A full stomach heals eight times as fast, which is worth some waste when badly hurt.
	wounded := self.Health < state.FullHealth && self.Food < healing || self.Health <= badlyHurt && self.Food < state.FullFood
	if self.Food > peckish && !wounded {
		return nil
	}
	if food := inventory.BestFood(&b.Inventory, self.Food); food != nil || self.Food > starving && (self.Health > lowHealth || self.Food >= healing) {
		return food
	}
	for _, stack := range b.Inventory.Carried() {
		if name := stack.Name(); name == "rotten_flesh" || name == "chicken" { // at worst they bring some hunger back
			return stack.Item
		}
	}
	return nil
}

func eat(t *bot.Task) (string, error) {
	food, before, held := meal(t.Bot), t.Self.Food, t.Inventory.Held().Item
	if food == nil {
		return "", nil
	}
	t.Keys.Jump = t.Body.InWater
	if _, err := inventory.Eat(t, food); err != nil {
		return "", err
	}
	did := fmt.Sprintf("ate %s: food %d to %d", food.Name, before, t.Self.Food)
	if slot, found := inventory.Find(&t.Inventory, held); held != nil && found {
		return did, inventory.HoldSlot(t, slot)
	}
	return did, nil
}

func (r *Reflexes) underdressed() bool {
	if r.bot.Ticks%(bot.TicksPerSecond/4) != 0 {
		return false
	}
	_, found := betterArmor(&r.bot.Inventory)
	return found && r.atLeisure()
}

// betterArmor returns the slot of the piece that would add most protection. What is worn for another
// purpose, such as wings or a pumpkin, stays on.
func betterArmor(inv *window.Inventory) (best int, found bool) {
	var most float32
	for slot, stack := range inv.Carried() {
		if stack.Empty() || stack.Item.Armor == 0 || stack.Item.Slot == data.NotWorn || cursed(stack) {
			continue
		}
		worn := *inv.Worn(stack.Item.Slot)
		if gain := protection(stack) - protection(worn); gain > most && (worn.Empty() || worn.Item.Armor > 0 && !cursed(worn)) {
			best, most = slot, gain
		}
	}
	return best, most > 0
}

func cursed(stack item.Stack) bool { return stack.Enchantment("binding_curse") > 0 }

// protection is in points of armour, each of which is worth about a level of the enchantment.
func protection(stack item.Stack) float32 {
	if stack.Empty() {
		return 0
	}
	return float32(stack.Item.Armor+stack.Enchantment("protection")) + stack.Item.Toughness/4
}

func wearArmor(t *bot.Task) (did string, err error) {
	var pieces []string
	t.Keys.Jump = t.Body.InWater
	for range data.Feet {
		slot, found := betterArmor(&t.Inventory)
		if !found {
			break
		}
		name := t.Inventory.Slots[slot].Name()
		if _, err = inventory.EquipSlot(t, slot); err != nil {
			break
		}
		pieces = append(pieces, name)
		did = "put on " + strings.Join(pieces, ", ")
	}
	return did, err
}
