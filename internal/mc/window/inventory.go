package window

import (
	"iter"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

// The slots of a player's own window. A crafting table's result and grid begin at the same numbers.
const (
	ResultSlot    = 0
	GridStart     = 1
	HeadSlot      = 5
	ChestSlot     = 6
	LegsSlot      = 7
	FeetSlot      = 8
	MainStart     = 9
	HotbarStart   = 36
	OffhandSlot   = 45
	InventorySize = 46

	HotbarSize = OffhandSlot - HotbarStart
	// CarriedSize counts the main slots and the hotbar, which every window shows below its own slots.
	CarriedSize = OffhandSlot - MainStart
)

// Inventory is all that a player has. It is a value, and the zero value is empty.
type Inventory struct {
	Slots  [InventorySize]item.Stack
	Cursor item.Stack
	// Selected is the place in the hotbar, 0 to 8, that is in the main hand.
	Selected int
}

// WornSlot returns the slot in which a piece of armour is worn.
func WornSlot(where data.ArmorSlot) int { return HeadSlot + int(where-data.Head) }

// HeldSlot returns the slot that is in the main hand.
func (inv *Inventory) HeldSlot() int { return HotbarStart + inv.Selected }

// Held returns the stack in the main hand.
func (inv *Inventory) Held() *item.Stack { return &inv.Slots[inv.HeldSlot()] }

// Offhand returns the stack in the other hand.
func (inv *Inventory) Offhand() *item.Stack { return &inv.Slots[OffhandSlot] }

// Worn returns the armour on the head, chest, legs or feet.
func (inv *Inventory) Worn(where data.ArmorSlot) *item.Stack { return &inv.Slots[WornSlot(where)] }

// Carried yields the 36 slots of the hotbar and the main inventory, empty ones too, in the order in
// which the game fills them.
func (inv *Inventory) Carried() iter.Seq2[int, item.Stack] {
	return func(yield func(int, item.Stack) bool) {
		for i := range CarriedSize {
			if slot := FromPlayerIndex(i); !yield(slot, inv.Slots[slot]) {
				return
			}
		}
	}
}

// FromPlayerIndex converts from the game's other numbering, which saved players, swap clicks and
// some packets use: hotbar, main slots, armour from the feet up, off hand. It returns -1 for an
// index that names none of them.
func FromPlayerIndex(index int) int {
	switch {
	case index < 0 || index > OffhandButton:
		return -1
	case index < HotbarSize:
		return HotbarStart + index
	case index < CarriedSize:
		return index
	case index < OffhandButton:
		return FeetSlot - (index - CarriedSize)
	}
	return OffhandSlot
}

// Count returns how many of an item are in the carried slots.
func (inv *Inventory) Count(kind *data.Item) int {
	total := 0
	for _, stack := range inv.Carried() {
		if !stack.Empty() && stack.Item == kind {
			total += stack.Count
		}
	}
	return total
}

// Room returns how many more items like the given ones the carried slots can take.
func (inv *Inventory) Room(like item.Stack) int {
	room := 0
	for _, stack := range inv.Carried() {
		room += roomIn(stack, like, like.MaxCount())
	}
	return room
}

// Add stores a stack as picking it up does, and returns what did not fit. It tops up the main hand,
// the off hand and then the other stacks, before it begins a new one.
func (inv *Inventory) Add(stack item.Stack) (rest item.Stack) {
	topUp := func(slot int) {
		if !inv.Slots[slot].Empty() {
			pour(&stack, &inv.Slots[slot], stack.Count, stack.MaxCount())
		}
	}
	if stack.Empty() {
		return item.Stack{}
	}
	topUp(inv.HeldSlot())
	topUp(OffhandSlot)
	for slot := range inv.Carried() {
		topUp(slot)
	}
	for slot := range inv.Carried() {
		pour(&stack, &inv.Slots[slot], stack.Count, stack.MaxCount())
	}
	return stack
}

// roomIn returns how many items like the given ones can join a stack that may grow to limit.
func roomIn(stack, like item.Stack, limit int) int {
	switch {
	case like.Empty():
		return 0
	case stack.Empty():
		return limit
	case stack.SameKind(like):
		return max(0, limit-stack.Count)
	}
	return 0
}

// pour moves up to n items onto a stack that may grow to limit, and returns how many it moved.
func pour(from, to *item.Stack, n, limit int) int {
	n = min(n, from.Count, roomIn(*to, *from, limit))
	if n <= 0 {
		return 0
	}
	*to = from.WithCount(to.Count + n)
	*from = from.WithCount(from.Count - n)
	return n
}

// split takes up to n items off a stack.
func split(from *item.Stack, n int) (taken item.Stack) {
	pour(from, &taken, n, n)
	return taken
}
