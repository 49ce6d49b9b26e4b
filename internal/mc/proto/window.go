package proto

import (
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// InventoryWindow is the player's own window, which is always open.
const InventoryWindow = 0

func windowID(c *wire.Codec, id *int) {
	pick(c.Since(wire.V1_21_2), wire.VarInt[int], wire.UByte[int])(c, id)
}

func stateID(c *wire.Codec, id *int32) {
	if c.Since(wire.V1_17_1) {
		wire.VarInt(c, id)
	}
}

// OpenWindow shows a menu such as "generic_9x3", "crafting" or "furnace".
type OpenWindow struct {
	Window int
	Menu   string
	Title  text.Component
}

func (p *OpenWindow) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Window)
	wire.Registered(c, "menu", &p.Menu)
	wire.Text(c, &p.Title)
}

// CloseWindow is sent by whichever side closes it.
type CloseWindow struct{ Window int }

func (p *CloseWindow) fields(c *wire.Codec, _ *scope) { windowID(c, &p.Window) }

// WindowContents replaces every slot. StateID and Cursor come with Features.WindowStateIDs.
type WindowContents struct {
	Window  int
	StateID int32
	Slots   []item.Stack
	Cursor  item.Stack
}

func (p *WindowContents) fields(c *wire.Codec, _ *scope) {
	windowID(c, &p.Window)
	if c.Before(wire.V1_17_1) {
		n := len(p.Slots)
		wire.Short(c, &n)
		wire.Array(c, &p.Slots, n, item.Wire)
		return
	}
	stateID(c, &p.StateID)
	wire.List(c, &p.Slots, item.Wire)
	item.Wire(c, &p.Cursor)
}

// SetSlot replaces one slot of a window.
type SetSlot struct {
	Window  int
	StateID int32
	Slot    int
	Stack   item.Stack
}

// Before 1.21.2 these windows stood for SetCursor and SetPlayerSlot.
const cursorWindow, playerWindow = -1, -2

func (p *SetSlot) fields(c *wire.Codec, in *scope) {
	pick(c.Since(wire.V1_21_2), wire.VarInt[int], wire.Byte[int])(c, &p.Window)
	stateID(c, &p.StateID)
	wire.Short(c, &p.Slot)
	item.Wire(c, &p.Stack)
	switch p.Window {
	case cursorWindow:
		in.meant = &SetCursor{p.Stack}
	case playerWindow:
		in.meant = &SetPlayerSlot{p.Slot, p.Stack}
	}
}

// SetCursor replaces what the cursor carries.
type SetCursor struct{ Stack item.Stack }

func (p *SetCursor) fields(c *wire.Codec, in *scope) {
	if in.name == "set_slot" {
		(&SetSlot{Window: cursorWindow, Slot: -1, Stack: p.Stack}).fields(c, in)
	} else {
		item.Wire(c, &p.Stack)
	}
}

// SetPlayerSlot replaces a slot whatever window is open. It counts as saves do: 0 to 8 the hotbar,
// 9 to 35 the rest, 36 to 39 the armour from the feet up, and 40 the off hand.
type SetPlayerSlot struct {
	Slot  int
	Stack item.Stack
}

func (p *SetPlayerSlot) fields(c *wire.Codec, in *scope) {
	if in.name == "set_slot" {
		(&SetSlot{Window: playerWindow, Slot: p.Slot, Stack: p.Stack}).fields(c, in)
		return
	}
	wire.VarInt(c, &p.Slot)
	item.Wire(c, &p.Stack)
}

// WindowProperty sets a number such as a furnace's fuel or progress.
type WindowProperty struct{ Window, Property, Value int }

func (p *WindowProperty) fields(c *wire.Codec, _ *scope) {
	windowID(c, &p.Window)
	wire.Short(c, &p.Property)
	wire.Short(c, &p.Value)
}

// ClickMode is the kind of a Click.
type ClickMode int32

// The modes.
const (
	ClickPickup ClickMode = iota
	ClickQuickMove
	ClickSwap
	ClickClone
	ClickThrow
	ClickDrag
	ClickCollect
)

// OutsideWindow is the Slot of a click beside the window.
const OutsideWindow = -999

// Click is a click in a window, with the client's prediction of its outcome. A server compares
// the stacks with item.Stack.Confirms, since it may have been sent only their hashes.
type Click struct {
	Window, Slot, Button int
	Mode                 ClickMode

	// With Features.WindowTransactions: the click's number, and the stack that its rule returns.
	Action  int16
	Clicked item.Stack

	// With Features.WindowStateIDs: the last one received, and the window after the click.
	StateID int32
	Changed []ChangedSlot
	Cursor  item.Stack
}

// ChangedSlot is a slot as a click leaves it.
type ChangedSlot struct {
	Slot  int
	Stack item.Stack
}

func (p *Click) fields(c *wire.Codec, _ *scope) {
	windowID(c, &p.Window)
	stateID(c, &p.StateID)
	wire.Short(c, &p.Slot)
	wire.Byte(c, &p.Button)
	if c.Before(wire.V1_17) {
		wire.Short(c, &p.Action)
	}
	if wire.Between(c, &p.Mode, ClickPickup, ClickCollect); c.Before(wire.V1_17) {
		item.Wire(c, &p.Clicked)
		return
	}
	wire.List(c, &p.Changed, func(c *wire.Codec, changed *ChangedSlot) {
		wire.Short(c, &changed.Slot)
		item.WireClaim(c, &changed.Stack)
	})
	item.WireClaim(c, &p.Cursor)
}

// Transaction is the server's verdict on a Click. It ignores further clicks until the client has
// echoed a refusal.
type Transaction struct {
	Window   int
	Action   int16
	Accepted bool
}

func (p *Transaction) fields(c *wire.Codec, _ *scope) {
	wire.Byte(c, &p.Window)
	wire.Short(c, &p.Action)
	wire.Bool(c, &p.Accepted)
}

// WindowButton chooses an enchantment, a stonecutter's recipe or a loom's pattern.
type WindowButton struct{ Window, Button int }

func (p *WindowButton) fields(c *wire.Codec, _ *scope) {
	windowID(c, &p.Window)
	pick(c.Since(wire.V1_20_5), wire.VarInt[int], wire.UByte[int])(c, &p.Button)
}

// CreativeSlot sets a slot of the InventoryWindow in creative mode. Slot -1 drops the stack.
type CreativeSlot struct {
	Slot  int
	Stack item.Stack
}

func (p *CreativeSlot) fields(c *wire.Codec, _ *scope) {
	wire.Short(c, &p.Slot)
	item.WireUntrusted(c, &p.Stack)
}

// SelectSlot is the client's choice of a hotbar slot, from 0 to 8.
type SelectSlot struct{ Slot int }

func (p *SelectSlot) fields(c *wire.Codec, _ *scope) {
	wire.Short(c, &p.Slot)
	hotbar(c, p.Slot)
}

// HeldSlot is the server's choice of a hotbar slot, from 0 to 8.
type HeldSlot struct{ Slot int }

func (p *HeldSlot) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Slot) // a byte before 1.21.4, which is the same in this range
	hotbar(c, p.Slot)
}

func hotbar(c *wire.Codec, slot int) {
	if slot < 0 || slot > 8 {
		c.Fail("%d is not a hotbar slot", slot)
	}
}
