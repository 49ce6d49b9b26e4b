package inventory

import (
	"errors"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

func creative(b *bot.Bot) bool { return b.Self.GameMode == proto.Creative }

// MayConjure fails outside creative mode.
func MayConjure(b *bot.Bot) error {
	if !creative(b) {
		return fault.New(fault.Denied, "items can be conjured or cleared only in creative mode").WithHint("in survival, get them with mc_obtain")
	}
	return nil
}

// Conjure overwrites one slot of the inventory, in creative mode.
func Conjure(t *bot.Task, slot int, stack item.Stack) error {
	return rewrite(t, "conjure "+stack.Name(), func(inv *window.Inventory) { inv.Slots[slot] = stack })
}

// Give conjures up to count more of an item, in creative mode, and returns how many found room.
func Give(t *bot.Task, kind *data.Item, count int) (given int, err error) {
	err = rewrite(t, "conjure "+kind.Name, func(inv *window.Inventory) { given = count - inv.Add(item.New(kind, count)).Count })
	switch {
	case err != nil:
		return 0, err
	case given == 0:
		return 0, NoRoom(kind)
	}
	return given, nil
}

// Clear destroys all that the player has, in creative mode.
func Clear(t *bot.Task) error {
	return rewrite(t, "clear the inventory", func(inv *window.Inventory) { clear(inv.Slots[window.HeadSlot:]) })
}

// rewrite makes the inventory what a function makes of a copy. This needs no operator's rights: a
// creative client simply tells the server what its slots hold.
func rewrite(t *bot.Task, action string, change func(*window.Inventory)) error {
	if err := MayConjure(t.Bot); err != nil {
		return err
	}
	err := Tidy(t)
	silent := errors.Is(err, errSilent) && t.Windows.Answered == 0
	if err != nil && !silent {
		return err
	}
	p := NewPlan(t)
	change(p.Inventory)
	var changed []int
	for slot, stack := range p.Inventory.Slots {
		if !stack.Equal(t.Inventory.Slots[slot]) {
			changed = append(changed, slot)
			if err := t.Send(&proto.CreativeSlot{Slot: slot, Stack: stack}); err != nil {
				return err
			}
		}
	}
	if silent {
		err = awaitEchoes(t, changed)
	} else {
		err = p.Commit(t)
	}
	if err != nil {
		return err
	}
	for _, slot := range changed {
		if got, want := t.Inventory.Slots[slot], p.Get(slot); got.Item != want.Item || got.Count < want.Count {
			return Refusal(action)
		}
	}
	return nil
}

// awaitEchoes is for a server that answers no request, but sends back each slot that it changes.
func awaitEchoes(t *bot.Task, slots []int) error {
	awaited := slices.Clone(slots)
	for range answerTicks {
		if len(awaited) == 0 {
			return nil
		}
		if err := t.Tick(); err != nil {
			return err
		}
		for _, packet := range t.Received() {
			if p, ok := packet.(*proto.SetSlot); ok && p.Window == proto.InventoryWindow {
				awaited = slices.DeleteFunc(awaited, func(slot int) bool { return slot == p.Slot })
			}
		}
	}
	return errSilent
}
