package window

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/item"
)

// Mode is the kind of a click, numbered as on the wire.
type Mode int32

// The modes, and what the button means in each.
const (
	// Pickup takes or puts down a stack with Left; with Right it takes half or puts down one.
	Pickup Mode = iota
	// QuickMove is a shift-click, which sends a stack to the other part of the window.
	QuickMove
	// Swap exchanges a slot with the hotbar place that the button names, or with OffhandButton.
	Swap
	// Clone copies a full stack to the cursor, in creative mode.
	Clone
	// Throw drops one item with button 0, or the stack with button 1.
	Throw
	// Drag is one step of spreading the cursor over several slots: evenly with Left, one each with Right.
	Drag
	// Gather is a double click, which fills the cursor from the first slot on, or with Right from the last.
	Gather
)

// Buttons. Middle counts only in a drag, where it fills each slot in creative mode.
const (
	Left          = 0
	Right         = 1
	Middle        = 2
	OffhandButton = 40
)

// Places to click that are not slots.
const (
	// Outside is beyond the window's edge, where a click drops the cursor.
	Outside = -999
	// Border is the window's frame, where a click does nothing.
	Border = -1
)

// Click is one action of the mouse or keyboard in a window.
type Click struct {
	Slot   int
	Button int
	Mode   Mode
}

// Outcome is what a click did besides changing slots.
type Outcome struct {
	// Dropped is what the player threw on the ground.
	Dropped []item.Stack
	// Receipt is the stack that client and server compare in versions with window transactions.
	Receipt item.Stack
	// GridChanged says that the crafting result was worked out anew.
	GridChanged bool
}

// Click applies a click. One that makes no sense does nothing, as in the game.
func (w *Window) Click(c Click) Outcome {
	w.outcome = Outcome{}
	var before [9]item.Stack
	for i, cell := range w.grid() {
		before[i] = *cell
	}
	w.dispatch(c)
	for i, cell := range w.grid() {
		w.outcome.GridChanged = w.outcome.GridChanged || !cell.Equal(before[i])
	}
	if w.outcome.GridChanged {
		w.UpdateResult()
	}
	return w.outcome
}

func (w *Window) dispatch(c Click) {
	cursor := &w.Inventory.Cursor
	mouse := c.Button == Left || c.Button == Right
	switch {
	case c.Mode == Drag:
		w.dragStep(c)
	case w.drag.active:
		w.drag = drag{} // any other click only breaks off the drag
	case c.Slot == Outside && mouse && (c.Mode == Pickup || c.Mode == QuickMove):
		w.drop(split(cursor, putCount(*cursor, c.Button)))
	case !w.Has(c.Slot):
	case c.Mode == Pickup && mouse:
		w.outcome.Receipt = w.Get(c.Slot)
		w.pickup(c.Slot, c.Button)
	case c.Mode == QuickMove && mouse:
		w.quickMove(c.Slot)
	case c.Mode == Swap && (c.Button >= 0 && c.Button < HotbarSize || c.Button == OffhandButton):
		w.swap(c.Slot, &w.Inventory.Slots[FromPlayerIndex(c.Button)])
	case c.Mode == Clone && w.Creative && cursor.Empty() && !w.Get(c.Slot).Empty():
		*cursor = w.Get(c.Slot).WithCount(w.Get(c.Slot).MaxCount())
	case c.Mode == Throw && cursor.Empty():
		w.throw(c.Slot, c.Button)
	case c.Mode == Gather && !cursor.Empty() && !w.releases(c.Slot):
		w.gather(c.Button != Left)
	}
}

func putCount(cursor item.Stack, button int) int {
	if button == Left {
		return cursor.Count
	}
	return 1
}

func (w *Window) pickup(slot, button int) {
	cursor, stack := &w.Inventory.Cursor, w.Get(slot)
	switch {
	case stack.Empty():
		w.put(cursor, slot, putCount(*cursor, button))
	case !w.releases(slot):
	case cursor.Empty() && button == Left:
		*cursor = w.take(slot, stack.Count, math.MaxInt)
	case cursor.Empty():
		*cursor = w.take(slot, (stack.Count+1)/2, math.MaxInt)
	case !w.accepts(slot, *cursor):
		w.takeOntoCursor(slot)
	case cursor.SameKind(stack):
		w.put(cursor, slot, putCount(*cursor, button))
	case cursor.Count <= w.limit(slot, *cursor):
		*cursor, *w.slots[slot] = stack, *cursor
	}
}

func (w *Window) takeOntoCursor(slot int) {
	cursor, stack := &w.Inventory.Cursor, w.Get(slot)
	if room := roomIn(*cursor, stack, cursor.MaxCount()); room > 0 {
		*cursor = cursor.WithCount(cursor.Count + w.take(slot, stack.Count, room).Count)
	}
}

func (w *Window) swap(slot int, hand *item.Stack) {
	stack := w.Get(slot)
	switch {
	case hand == w.slots[slot], !stack.Empty() && !w.releases(slot):
	case hand.Empty():
		// The hand is filled first, so that an empty bucket left over from crafting cannot land in it.
		*hand = stack
		w.take(slot, stack.Count, math.MaxInt)
	case !w.accepts(slot, *hand):
	case hand.Count > w.limit(slot, *hand):
		w.Set(slot, split(hand, w.limit(slot, *hand)))
		w.drop(w.Inventory.Add(stack))
	default:
		*hand, *w.slots[slot] = stack, *hand
	}
}

func (w *Window) throw(slot, button int) {
	if button == 0 {
		w.drop(w.take(slot, 1, math.MaxInt))
		return
	}
	// The release that brought recipe displays also made this click craft until the grid runs out.
	repeats := button == 1 && w.game.Features.RecipeDisplays
	for {
		thrown := w.take(slot, math.MaxInt, math.MaxInt)
		w.drop(thrown)
		if !repeats || thrown.Empty() || w.Get(slot).Item != thrown.Item {
			return
		}
	}
}

// gather breaks into full stacks only after it has used up the others.
func (w *Window) gather(backwards bool) {
	for _, fullToo := range [...]bool{false, true} {
		for slot := range (span{0, w.Len(), backwards}).all {
			stack := w.Get(slot)
			if !stack.Empty() && !w.IsResult(slot) && (fullToo || stack.Count != stack.MaxCount()) {
				w.takeOntoCursor(slot)
			}
		}
	}
}

// A drag's button holds the stage in its two low bits, and the mouse button in the next two.
const (
	dragBegin = iota
	dragOver
	dragEnd
	dragButtonShift = 2
	dragMask        = 3
)

type drag struct {
	active bool
	button int
	slots  []int
}

func (w *Window) dragStep(c Click) {
	cursor, was := w.Inventory.Cursor, w.drag
	w.drag = drag{}
	switch stage, button := c.Button&dragMask, c.Button>>dragButtonShift&dragMask; {
	case cursor.Empty():
	case stage == dragBegin && !was.active:
		w.drag = drag{active: button < Middle || button == Middle && w.Creative, button: button}
	case stage == dragOver && was.active:
		w.drag = was
		enough := was.button == Middle || cursor.Count > len(was.slots)
		if enough && w.Has(c.Slot) && w.joins(c.Slot, cursor) && !slices.Contains(was.slots, c.Slot) {
			w.drag.slots = append(was.slots, c.Slot)
		}
	case stage == dragEnd && len(was.slots) == 1 && w.game.Features.WindowStateIDs:
		w.dispatch(Click{was.slots[0], was.button, Pickup})
	case stage == dragEnd && len(was.slots) > 0:
		w.spread(was)
	}
}

// joins reports whether a slot takes part in a drag. A full one does, and so shrinks the others' shares.
func (w *Window) joins(slot int, cursor item.Stack) bool {
	return w.accepts(slot, cursor) && (w.Get(slot).Empty() || w.Get(slot).SameKind(cursor))
}

func (w *Window) spread(d drag) {
	cursor := &w.Inventory.Cursor
	original := *cursor
	for _, slot := range d.slots {
		switch d.button {
		case Left:
			w.put(cursor, slot, original.Count/len(d.slots))
		case Right:
			w.put(cursor, slot, 1)
		case Middle:
			copies := original.WithCount(original.MaxCount())
			split(cursor, w.put(&copies, slot, copies.Count))
		}
	}
}
