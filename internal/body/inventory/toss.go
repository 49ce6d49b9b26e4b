package inventory

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
)

// Toss throws up to count of an item the way that the player looks, and returns how many that was.
// What is in the hotbar, in the off hand or worn goes last.
func Toss(t *bot.Task, kind *data.Item, count int) (tossed int, err error) {
	for idle := 0; tossed < count; idle++ {
		if idle == Tries {
			return tossed, Refusal("drop " + kind.Name)
		}
		p, err := Own(t)
		if err != nil {
			return tossed, err
		}
		before, planned := Owned(&t.Inventory, kind), 0
		if before == 0 && tossed == 0 {
			return 0, Lacking(kind)
		} else if before == 0 {
			break
		}
		for _, slot := range tossOrder(p) {
			if p.Get(slot).Item == kind {
				planned += p.Move(slot, window.Outside, count-tossed-planned)
			}
		}
		if err := p.Commit(t); err != nil {
			return tossed, err
		}
		if gone := min(planned, before-Owned(&t.Inventory, kind)); gone > 0 {
			tossed, idle = tossed+gone, -1
		}
	}
	return tossed, nil
}

func tossOrder(p *Plan) []int {
	slots := p.Carried()
	slices.Reverse(slots)
	return append(slots, window.OffhandSlot, window.HeadSlot, window.ChestSlot, window.LegsSlot, window.FeetSlot)
}

// Owned counts an item wherever the player has it, on the body and in the off hand too.
func Owned(inv *window.Inventory, kind *data.Item) (count int) {
	for _, stack := range inv.Slots[window.HeadSlot:] {
		if stack.Item == kind {
			count += stack.Count
		}
	}
	return count
}
