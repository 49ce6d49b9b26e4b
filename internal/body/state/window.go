package state

import (
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

// View is a window as this client knows it.
type View struct {
	*window.Window
	ID int
	// Title may have been written by a player: it is untrusted.
	Title text.Component
	// StateID is the revision that the next click must quote.
	StateID int32
	// Properties holds a furnace's fuel and progress, by window.FuelLeft and its kin.
	Properties [4]int
	// Loaded is set once the server has sent the contents.
	Loaded bool
	// Uncertain is set while a slot may be wrong, because an update could not be read.
	Uncertain bool
}

// Windows is the windows of the player. Clicks change them as soon as they are sent, and the server
// overrules whatever it sees differently.
type Windows struct {
	// Open is nil while only the inventory is.
	Open *View
	// LastAction is the number of the last click sent, where clicks are numbered.
	LastAction int16
	// Asked counts the requests for statistics, and Answered the replies. A server handles packets in
	// order, so a reply shows that it has dealt with every click that came before the request.
	Asked, Answered int
	// ToldSlot is the hotbar slot that the player last told this server of.
	ToldSlot int

	own *View
	// closed still takes the updates that were under way, since they may concern the player's slots.
	closed *View
}

// OpenID returns the id of the open window, which is 0 for the inventory.
func (w *Windows) OpenID() int {
	if w.Open == nil {
		return proto.InventoryWindow
	}
	return w.Open.ID
}

// OwnView returns the player's own window.
func (s *State) OwnView() *View {
	if s.Windows.own == nil {
		s.Windows.own = &View{Window: window.New(s.Game, window.OwnLayout, &s.Inventory)}
	}
	return s.Windows.own
}

// CurrentView returns the window in which clicks count.
func (s *State) CurrentView() *View {
	if s.Windows.Open != nil {
		return s.Windows.Open
	}
	return s.OwnView()
}

func (s *State) view(id int) *View {
	w := &s.Windows
	switch {
	case id == proto.InventoryWindow:
		return s.OwnView()
	case w.Open != nil && id == w.Open.ID:
		return w.Open
	case w.closed != nil && id == w.closed.ID:
		return w.closed
	}
	return nil
}

// resetWindows forgets everything on joining and respawning, after which the server sends it again.
// The hand goes back to the first slot, which the official server does not announce after a death.
func (s *State) resetWindows() {
	s.Inventory = window.Inventory{}
	w := &s.Windows
	w.Open, w.own, w.closed = nil, nil, nil
}

// applyWindow takes in a packet from the server, and reports whether it was about windows.
func (s *State) applyWindow(packet proto.Packet) bool {
	w := &s.Windows
	switch p := packet.(type) {
	case *proto.OpenWindow:
		w.Open = &View{Window: window.New(s.Game, window.LayoutOf(p.Menu), &s.Inventory), ID: p.Window, Title: p.Title}
	case *proto.CloseWindow:
		s.closeView()
	case *proto.WindowContents:
		s.setContents(p)
	case *proto.SetSlot:
		if v := s.view(p.Window); v != nil && v.Has(p.Slot) {
			v.StateID = p.StateID
			v.Set(p.Slot, p.Stack)
		}
	case *proto.SetPlayerSlot:
		if slot := window.FromPlayerIndex(p.Slot); slot >= 0 {
			s.Inventory.Slots[slot] = p.Stack
		}
	case *proto.SetCursor:
		s.Inventory.Cursor = p.Stack
	case *proto.WindowProperty:
		if v := s.view(p.Window); v != nil && p.Property >= 0 && p.Property < len(v.Properties) {
			v.Properties[p.Property] = p.Value
		}
	case *proto.HeldSlot:
		s.Inventory.Selected = p.Slot
	case *proto.Statistics:
		w.Answered = min(w.Answered+1, w.Asked)
	default:
		return false
	}
	return true
}

func (s *State) setContents(p *proto.WindowContents) {
	v := s.view(p.Window)
	if v == nil {
		return
	}
	if v.Kind == window.Other && !v.Loaded {
		v.Window = window.New(s.Game, v.Sized(len(p.Slots)), &s.Inventory)
	}
	for slot, stack := range p.Slots[:min(len(p.Slots), v.Len())] {
		v.Set(slot, stack)
	}
	if s.Game.Features.WindowStateIDs && v == s.CurrentView() {
		s.Inventory.Cursor = p.Cursor
	}
	v.StateID, v.Loaded, v.Uncertain = p.StateID, true, false
}

// applySentWindow predicts what a packet from this client does.
func (s *State) applySentWindow(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.Click:
		s.Windows.LastAction = p.Action
		if v := s.CurrentView(); v.ID == p.Window {
			v.Creative = s.Self.GameMode == proto.Creative
			v.Click(window.Click{Slot: p.Slot, Button: p.Button, Mode: window.Mode(p.Mode)})
		}
	case *proto.CloseWindow:
		s.closeView()
	case *proto.CreativeSlot:
		if own := s.OwnView(); own.Has(p.Slot) {
			own.Set(p.Slot, p.Stack)
		}
	case *proto.SelectSlot:
		s.Inventory.Selected, s.Windows.ToldSlot = p.Slot, p.Slot
	case *proto.ClientCommand:
		if p.Action == proto.RequestStatistics {
			s.Windows.Asked++
		}
	}
}

func (s *State) closeView() {
	s.CurrentView().Close()
	if w := &s.Windows; w.Open != nil {
		w.Open, w.closed = nil, w.Open
	}
}

// windowUnreadable marks the window that a packet was about, given as much of it as could be read.
func (s *State) windowUnreadable(partial proto.Packet) {
	var v *View
	switch p := partial.(type) {
	case *proto.WindowContents:
		if v = s.view(p.Window); v != nil {
			v.StateID, v.Loaded = p.StateID, true
		}
	case *proto.SetSlot:
		if v = s.view(p.Window); v != nil {
			v.StateID = p.StateID
		}
	case *proto.SetPlayerSlot:
		v = s.OwnView()
	case *proto.SetCursor:
		v = s.CurrentView()
	}
	if v != nil {
		v.Uncertain = true
	}
}
