package window

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

// span is the slots from start up to but without end, in the order in which they are tried.
type span struct {
	start, end int
	backwards  bool
}

func only(slot int) span { return span{start: slot, end: slot + 1} }

func (s span) all(yield func(int) bool) {
	for i := range s.end - s.start {
		slot := s.start + i
		if s.backwards {
			slot = s.end - 1 - i
		}
		if !yield(slot) {
			return
		}
	}
}

// quickMove goes on for as long as it moves something and the slot still shows the same item, which is
// how one click crafts a whole stack.
func (w *Window) quickMove(slot int) {
	for w.releases(slot) {
		before := w.Get(slot)
		if !w.sendAway(slot) || w.Get(slot).Item != before.Item {
			return
		}
		w.outcome.Receipt = before
	}
}

func (w *Window) sendAway(slot int) bool {
	stack := w.slots[slot]
	intoGrid := w.Kind == CraftingTable && slot >= w.Size
	if intoGrid && w.store(stack, span{start: GridStart, end: w.Size}) {
		return true
	}
	if !w.store(stack, w.destination(slot)) {
		return false
	}
	if w.IsResult(slot) {
		w.drop(*stack) // the part of the result that found no room
		w.useIngredients()
	}
	return true
}

func (w *Window) destination(slot int) span {
	hotbar, end := w.FromInventory(HotbarStart), w.FromInventory(OffhandSlot)
	if slot < w.Size {
		backwards := w.Kind == Storage || w.IsResult(slot) || w.Kind == Furnace && slot == OutputSlot
		return span{w.Size, end, backwards}
	}
	switch kind := w.Get(slot).Item; {
	case w.Kind == Storage:
		return span{end: w.Size}
	case w.Kind == Furnace && w.CookTicks(w.game.Recipes().Smelt(kind.ID)) > 0:
		return only(InputSlot)
	case w.Kind == Furnace && kind.FuelTicks > 0:
		return only(FuelSlot)
	case w.Kind == Own && kind.Slot != data.NotWorn && w.Get(WornSlot(kind.Slot)).Empty():
		return only(WornSlot(kind.Slot))
	case w.Kind == Own && kind.Name == "shield" && w.Get(OffhandSlot).Empty():
		return only(OffhandSlot)
	case slot < hotbar:
		return span{start: hotbar, end: end}
	case slot < end:
		return span{start: w.Size, end: hotbar}
	}
	return span{start: w.Size, end: end}
}

// store tops up the stacks in a span, then begins at most one new stack, and reports whether anything moved.
func (w *Window) store(stack *item.Stack, into span) bool {
	moved := 0
	for slot := range into.all {
		if !w.Get(slot).Empty() {
			moved += w.put(stack, slot, stack.Count)
		}
	}
	for slot := range into.all {
		if w.Get(slot).Empty() && w.put(stack, slot, stack.Count) > 0 {
			return true
		}
	}
	return moved > 0
}
