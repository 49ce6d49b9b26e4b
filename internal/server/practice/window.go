package practice

import (
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

const (
	// windowIDs is how many ids the game goes through before it begins again at 1.
	windowIDs   = 100
	stateIDMask = 0x7fff
)

// playerWindows is the windows of one player.
type playerWindows struct {
	own *view
	// open is nil while only the inventory is.
	open   *view
	lastID int
	ender  *container
}

// view is a window together with what its client believes of it.
type view struct {
	*window.Window
	id   int
	site site

	believed           []item.Stack
	believedCursor     item.Stack
	believedProperties [4]int
	// revision counts the slot packets sent. Its low bits are the state id.
	revision int
	// The last change that the client did not cause, which a click under way cannot have known of.
	newsRevision int
	newsUntil    int64
	// refused is the transaction whose echo must come before any further click counts.
	refused *proto.Transaction
}

func newView(id int, w *window.Window) *view {
	return &view{Window: w, id: id, believed: make([]item.Stack, w.Len())}
}

func (v *view) nextStateID() int32 {
	v.revision++
	return int32(v.revision & stateIDMask)
}

// outdated reports whether the client has a slot or the cursor wrong. The crafting result does not
// count, since clients leave that to the server.
func (v *view) outdated() bool {
	for slot, believed := range v.believed {
		if !v.IsResult(slot) && !v.Get(slot).Confirms(believed) {
			return true
		}
	}
	return !v.Inventory.Cursor.Confirms(v.believedCursor)
}

func (v *view) assumeKnown() { v.believed, v.believedCursor = v.Contents(), v.Inventory.Cursor }

func (p *Player) ownView() *view {
	if p.windows.own == nil {
		p.windows.own = newView(proto.InventoryWindow, window.New(p.srv.game, window.OwnLayout, &p.inv))
	}
	return p.windows.own
}

func (p *Player) currentView() *view {
	if p.windows.open != nil {
		return p.windows.open
	}
	return p.ownView()
}

// OpenMenu returns the name of the menu that the player has open, or "" for none.
func (p *Player) OpenMenu() string { return p.currentView().Menu }

// Cursor returns the stack that the player is moving between slots.
func (p *Player) Cursor() item.Stack { return p.inv.Cursor }

func (p *Player) openWindow(layout window.Layout, title string, at site, parts ...[]item.Stack) {
	if p.windows.open != nil {
		p.closeWindow()
	}
	p.windows.lastID = p.windows.lastID%windowIDs + 1
	v := newView(p.windows.lastID, window.New(p.srv.game, layout, &p.inv, parts...))
	v.site, p.windows.open = at, v
	p.Send(&proto.OpenWindow{Window: v.id, Menu: layout.Menu, Title: text.Translate(title)})
	p.sendContents(v)
}

// closeWindow closes whatever is open, and tells the client.
func (p *Player) closeWindow() {
	if v := p.windows.open; v != nil {
		p.Send(&proto.CloseWindow{Window: v.id})
	}
	p.windowClosed()
}

func (p *Player) windowClosed() {
	v, own := p.currentView(), p.ownView()
	for _, stack := range v.Close() {
		p.toss(stack)
	}
	if v != own && p.srv.game.Features.WindowStateIDs {
		copy(own.believed[window.MainStart:], v.believed[v.Size:])
	}
	p.windows.open = nil
}

// resendInventory sends all of the player's own window.
func (p *Player) resendInventory() {
	own := p.ownView()
	p.sendContents(own)
	p.markNews(own)
}

// syncWindows ends the tick: it shuts a window that can no longer be used, and sends what has changed.
// As in the game, only the open window is kept current.
func (p *Player) syncWindows() {
	if v := p.windows.open; v != nil && !v.site.serves(p) {
		p.closeWindow()
	}
	if v := p.currentView(); v.outdated() {
		v.UpdateResult() // a command may have changed the grid
		p.sendChanges(v)
		p.markNews(v)
	} else {
		p.sendChanges(v)
	}
}

func (p *Player) sendContents(v *view) {
	v.assumeKnown()
	p.Send(&proto.WindowContents{Window: v.id, StateID: v.nextStateID(), Slots: v.Contents(), Cursor: p.inv.Cursor})
	if !p.srv.game.Features.WindowStateIDs {
		p.Send(&proto.SetCursor{Stack: p.inv.Cursor})
	}
	p.sendProperties(v, true)
}

func (p *Player) sendChanges(v *view) {
	for slot, believed := range v.believed {
		if !v.Get(slot).Confirms(believed) {
			p.sendSlot(v, slot)
		}
		v.believed[slot] = v.Get(slot) // a confirmed hash need not be worked out again
	}
	if !p.inv.Cursor.Confirms(v.believedCursor) {
		p.Send(&proto.SetCursor{Stack: p.inv.Cursor})
	}
	v.believedCursor = p.inv.Cursor
	p.sendProperties(v, false)
}

func (p *Player) sendSlot(v *view, slot int) {
	v.believed[slot] = v.Get(slot)
	p.Send(&proto.SetSlot{Window: v.id, StateID: v.nextStateID(), Slot: slot, Stack: v.Get(slot)})
}

func (p *Player) sendProperties(v *view, all bool) {
	if v.Kind != window.Furnace {
		return
	}
	now := v.site.holders[0].fire.properties()
	for property, value := range now {
		if all || value != v.believedProperties[property] {
			p.Send(&proto.WindowProperty{Window: v.id, Property: property, Value: value})
		}
	}
	v.believedProperties = now
}
