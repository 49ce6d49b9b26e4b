package inventory

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// Find returns the handiest slot that holds an item: the main hand, the hotbar, the rest, the off hand.
func Find(inv *window.Inventory, kind *data.Item) (slot int, ok bool) {
	if inv.Held().Item == kind {
		return inv.HeldSlot(), true
	}
	for slot, stack := range inv.Carried() {
		if stack.Item == kind {
			return slot, true
		}
	}
	return window.OffhandSlot, inv.Offhand().Item == kind
}

// FreeSlot returns an empty slot, in the hotbar if there is one.
func FreeSlot(inv *window.Inventory) (slot int, ok bool) {
	for slot, stack := range inv.Carried() {
		if stack.Empty() {
			return slot, true
		}
	}
	return 0, false
}

// spareHotbar returns the place in the hotbar that is least missed. It goes round from the one in use,
// so that two items which are needed by turns do not keep pushing each other out, and spares tools.
func spareHotbar(inv *window.Inventory) int {
	if slot, ok := FreeSlot(inv); ok && slot >= window.HotbarStart {
		return slot - window.HotbarStart
	}
	for step := range window.HotbarSize {
		place := (inv.Selected + 1 + step) % window.HotbarSize
		if inv.Slots[window.HotbarStart+place].Item.Tool == data.NoTool {
			return place
		}
	}
	return (inv.Selected + 1) % window.HotbarSize
}

// Hold takes an item in the main hand. In creative mode it conjures one that is missing.
func Hold(t *bot.Task, kind *data.Item) error {
	if err := Settle(t); err != nil {
		return err
	}
	slot, found := Find(&t.Inventory, kind)
	if !found && !creative(t.Bot) {
		return Lacking(kind)
	}
	if !found {
		err := rewrite(t, "conjure "+kind.Name, func(inv *window.Inventory) {
			slot = window.HotbarStart + spareHotbar(inv)
			if free, ok := FreeSlot(inv); ok {
				inv.Slots[free] = inv.Slots[slot]
			}
			inv.Slots[slot] = item.New(kind, 1)
		})
		if unverified(err) != nil {
			return err
		}
	}
	return HoldSlot(t, slot)
}

// HoldSlot brings what a slot of the inventory holds to the main hand. From the hotbar that takes no time.
func HoldSlot(t *bot.Task, slot int) error {
	if err := t.Stopping(); err != nil {
		return err
	}
	place := slot - window.HotbarStart
	if place < 0 || place >= window.HotbarSize {
		place = spareHotbar(&t.Inventory)
		if err := unverified(exchange(t, slot, window.HotbarStart+place)); err != nil {
			return err
		}
	}
	if place != t.Inventory.Selected {
		return t.Send(&proto.SelectSlot{Slot: place})
	}
	return nil
}

// unverified forgives an inventory that cannot be read back, since whatever the hand does next is confirmed.
func unverified(err error) error {
	if fault.Is(err, Unreadable) {
		return nil
	}
	return err
}

// Equip puts an item where it is used: armour on the body, a shield or totem in the off hand, and
// anything else in the main hand. It returns that slot.
func Equip(t *bot.Task, kind *data.Item) (slot int, err error) {
	if err := Settle(t); err != nil {
		return 0, err
	}
	if to, worn := placeOf(kind); worn && t.Inventory.Slots[to].Item == kind {
		return to, nil
	}
	from, found := Find(&t.Inventory, kind)
	if !found {
		return 0, Lacking(kind)
	}
	return EquipSlot(t, from)
}

// EquipSlot is Equip for the stack in one slot, which gets what was worn before.
func EquipSlot(t *bot.Task, from int) (slot int, err error) {
	to, worn := placeOf(t.Inventory.Slots[from].Item)
	if !worn {
		err := HoldSlot(t, from)
		return t.Inventory.HeldSlot(), err
	}
	if old := t.Inventory.Slots[to]; old.Enchantment("binding_curse") > 0 && to != window.OffhandSlot && !creative(t.Bot) {
		return to, fault.New(Refused, "the %s that is worn is cursed, and cannot be taken off", old.Name()).
			WithHint("it comes off only when it breaks, or at death")
	}
	return to, exchange(t, from, to)
}

func placeOf(kind *data.Item) (slot int, worn bool) {
	switch {
	case kind == nil:
		return 0, false
	case kind.Slot != data.NotWorn:
		return window.WornSlot(kind.Slot), true
	}
	return window.OffhandSlot, kind.Name == "shield" || kind.Name == "totem_of_undying"
}

// exchange brings the item in one slot of the inventory to another, whose contents take its place.
func exchange(t *bot.Task, from, to int) error {
	wanted := t.Inventory.Slots[from]
	for range Tries {
		p, err := Own(t)
		if err != nil {
			return err
		}
		switch {
		case to == window.OffhandSlot:
			p.Click(from, window.OffhandButton, window.Swap)
		case to >= window.HotbarStart:
			p.Click(from, to-window.HotbarStart, window.Swap)
		default:
			if !p.Get(to).Empty() {
				p.Click(to, window.Left, window.Pickup)
			}
			p.Click(from, window.Left, window.Pickup)
			p.Click(to, window.Left, window.Pickup)
			p.stow()
		}
		if err := p.Commit(t); err != nil || t.Inventory.Slots[to].Item == wanted.Item {
			return err
		}
		if t.Inventory.Slots[from].Item != wanted.Item {
			var found bool
			if from, found = Find(&t.Inventory, wanted.Item); wanted.Empty() || !found {
				break
			}
		}
	}
	return Refusal("move " + wanted.Name())
}
