// Package window is the game's rules for slots: how windows are laid out, what each click does, and
// what a crafting grid makes.
//
// A server applies a click to decide its outcome, and a client applies the same click to predict it.
// Nothing here knows of packets. A Window owns no items: it is a numbered view of a player's
// Inventory and of a container's slots, which several windows may share.
package window

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

// Window is one player's view of some slots.
type Window struct {
	Layout
	Inventory *Inventory
	// Creative allows cloning stacks and taking off cursed armour.
	Creative bool

	game  *data.Game
	slots []*item.Stack
	drag  drag
	// outcome collects what the click in progress does.
	outcome Outcome
}

// New opens a window on an inventory. The container's slots are given in parts, as a double chest has
// two; with none, the window gets empty slots of its own.
func New(game *data.Game, layout Layout, inv *Inventory, parts ...[]item.Stack) *Window {
	switch {
	case layout.Kind == Own:
		parts = [][]item.Stack{inv.Slots[:]}
	case len(parts) == 0:
		parts = [][]item.Stack{make([]item.Stack, layout.Size), inv.Slots[MainStart:OffhandSlot]}
	default:
		parts = append(slices.Clip(parts), inv.Slots[MainStart:OffhandSlot])
	}
	w := &Window{Layout: layout, Inventory: inv, game: game, slots: make([]*item.Stack, 0, layout.Size+CarriedSize+1)}
	for _, part := range parts {
		for i := range part {
			w.slots = append(w.slots, &part[i])
		}
	}
	return w
}

// Clone returns a window on copies of all the slots, on which clicks can be tried out.
func (w *Window) Clone() *Window {
	inv := *w.Inventory
	clone := New(w.game, w.Layout, &inv, w.Contents()[:w.Size])
	clone.Creative = w.Creative
	clone.drag = w.drag
	clone.drag.slots = slices.Clone(w.drag.slots)
	return clone
}

// Len returns the number of slots, the player's included.
func (w *Window) Len() int { return len(w.slots) }

// Has reports whether the window has a slot of that number.
func (w *Window) Has(slot int) bool { return slot >= 0 && slot < len(w.slots) }

// Get returns what a slot holds.
func (w *Window) Get(slot int) item.Stack { return *w.slots[slot] }

// Set overwrites a slot, with no rule applied.
func (w *Window) Set(slot int, stack item.Stack) { *w.slots[slot] = stack }

// Contents returns a copy of every slot.
func (w *Window) Contents() []item.Stack {
	contents := make([]item.Stack, len(w.slots))
	for i, slot := range w.slots {
		contents[i] = *slot
	}
	return contents
}

// Room returns how many items like the given ones a player could put into a slot.
func (w *Window) Room(slot int, like item.Stack) int {
	if like.Empty() || !w.accepts(slot, like) {
		return 0
	}
	return roomIn(w.Get(slot), like, w.limit(slot, like))
}

// Close hands the cursor and the crafting grid back to the player, and returns what falls to the ground.
func (w *Window) Close() (dropped []item.Stack) {
	w.outcome, w.drag = Outcome{}, drag{}
	cursor := split(&w.Inventory.Cursor, w.Inventory.Cursor.Count)
	if w.game.Features.WindowTransactions {
		w.drop(cursor) // these versions do not look for room
	} else {
		w.drop(w.Inventory.Add(cursor))
	}
	for _, cell := range w.grid() {
		w.drop(w.Inventory.Add(split(cell, cell.Count)))
	}
	w.UpdateResult()
	return w.outcome.Dropped
}

// Abandon empties the cursor and the crafting grid of a player whose connection has ended. The game
// hands none of it back.
func (w *Window) Abandon() (dropped []item.Stack) {
	w.outcome = Outcome{}
	for _, cell := range append([]*item.Stack{&w.Inventory.Cursor}, w.grid()...) {
		w.drop(split(cell, cell.Count))
	}
	return w.outcome.Dropped
}

func (w *Window) drop(stack item.Stack) {
	if !stack.Empty() {
		w.outcome.Dropped = append(w.outcome.Dropped, stack)
	}
}

func (w *Window) isArmor(slot int) bool { return w.Kind == Own && slot >= HeadSlot && slot <= FeetSlot }

// accepts reports whether a player may put a stack, which is not empty, into a slot.
func (w *Window) accepts(slot int, stack item.Stack) bool {
	switch {
	case slot >= w.Size:
		return true
	case w.IsResult(slot), w.Kind == Furnace && slot == OutputSlot:
		return false
	case w.isArmor(slot):
		return stack.Item.Slot != data.NotWorn && WornSlot(stack.Item.Slot) == slot
	case w.Kind == Furnace && slot == FuelSlot:
		return stack.Item.FuelTicks > 0 || stack.Item.Name == "bucket"
	case w.Menu == "shulker_box":
		return !strings.HasSuffix(stack.Item.Name, "shulker_box")
	}
	return true
}

// limit returns the size to which a stack, which is not empty, may grow in a slot.
func (w *Window) limit(slot int, stack item.Stack) int {
	if w.isArmor(slot) || w.Kind == Furnace && slot == FuelSlot && stack.Item.Name == "bucket" {
		return 1
	}
	return stack.MaxCount()
}

// releases reports whether a slot holds something that the player may take.
func (w *Window) releases(slot int) bool {
	stack := w.Get(slot)
	return !stack.Empty() && (!w.isArmor(slot) || w.Creative || stack.Enchantment("binding_curse") == 0)
}

// put moves up to n items into a slot, as far as its rules allow.
func (w *Window) put(from *item.Stack, slot, n int) int {
	if w.Room(slot, *from) == 0 {
		return 0
	}
	return pour(from, w.slots[slot], n, w.limit(slot, *from))
}

// take removes up to n items from a slot, for a taker with the given room. A slot that would not take
// them back yields nothing unless all of it would fit, and a crafting result comes only whole.
func (w *Window) take(slot, n, room int) item.Stack {
	stack := w.Get(slot)
	if !w.releases(slot) || room < stack.Count && !w.accepts(slot, stack) {
		return item.Stack{}
	}
	if w.IsResult(slot) {
		w.useIngredients()
		return stack
	}
	return split(w.slots[slot], min(n, room))
}
