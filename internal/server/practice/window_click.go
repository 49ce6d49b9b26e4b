package practice

import (
	"slices"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// crossingTicks is how long news may take to reach a client whose clicks quote no state id.
const crossingTicks = 20

// windowPacket handles a packet about windows, and reports whether it was one.
func (p *Player) windowPacket(packet proto.Packet) bool {
	switch packet := packet.(type) {
	case *proto.Click:
		p.clickWindow(packet)
	case *proto.CloseWindow:
		p.windowClosed()
	case *proto.Transaction:
		if v := p.currentView(); v.refused != nil && packet.Window == v.id && packet.Action == v.refused.Action {
			v.refused = nil
		}
	case *proto.CreativeSlot:
		p.setCreativeSlot(packet)
	case *proto.ClientCommand:
		if packet.Action != proto.RequestStatistics {
			return false
		}
		p.Send(&proto.Statistics{}) // none are kept, but clients wait for the answer
	default:
		return false
	}
	return true
}

// clickWindow carries out a click whatever the client expected of it, and then sets the client right.
// A mistaken expectation is a correction, unless the window had changed behind the client's back.
func (p *Player) clickWindow(c *proto.Click) {
	v := p.currentView()
	switch {
	case c.Window != v.id || v.refused != nil:
		return
	case p.mode == proto.Spectator:
		p.sendContents(v)
		return
	case !v.Has(c.Slot) && c.Slot != window.Outside && c.Slot != window.Border:
		p.correct(WindowDesync, "clicked slot %d of a window with %d", c.Slot, v.Len())
		return
	}
	unsentNews, revision := v.outdated(), v.revision
	informed := !unsentNews && p.knewNews(v, c)
	current := !p.srv.game.Features.WindowStateIDs || int(c.StateID) == v.revision&stateIDMask

	v.Creative = p.mode == proto.Creative
	outcome := v.Click(window.Click{Slot: c.Slot, Button: c.Button, Mode: window.Mode(c.Mode)})
	for _, stack := range outcome.Dropped {
		p.toss(stack)
	}
	if outcome.GridChanged {
		p.sendSlot(v, window.ResultSlot)
	}

	var foreseen bool
	if p.srv.game.Features.WindowTransactions {
		foreseen = p.answerTransaction(v, c, outcome)
	} else {
		foreseen = p.answerPrediction(v, c, current)
	}
	if unsentNews {
		p.markNews(v)
		v.newsRevision = max(v.newsRevision, revision+1) // news of the cursor alone has no state id
	}
	// A click on the border changes nothing. It is how a client asks to be sent the window.
	if !foreseen && informed && c.Slot != window.Border {
		p.correct(WindowDesync, "mispredicted a click of mode %d, button %d on slot %d of window %d", c.Mode, c.Button, c.Slot, v.id)
	}
}

// answerTransaction compares only the click's receipt. If that is right, the client is taken to know
// everything else too, which is how these versions can drift apart unnoticed.
func (p *Player) answerTransaction(v *view, c *proto.Click, outcome window.Outcome) (foreseen bool) {
	verdict := &proto.Transaction{Window: v.id, Action: c.Action, Accepted: outcome.Receipt.Confirms(c.Clicked)}
	p.Send(verdict)
	if verdict.Accepted {
		v.assumeKnown()
	} else {
		v.refused = verdict
		p.sendContents(v)
	}
	return verdict.Accepted
}

// answerPrediction sends the slots that the client has wrong, or all of them if it quoted an old state id.
func (p *Player) answerPrediction(v *view, c *proto.Click, current bool) (foreseen bool) {
	if v.IsResult(c.Slot) {
		// Clients are not told every recipe, so they need not know what a craft leaves in the grid.
		for slot := window.GridStart; slot <= v.GridWidth()*v.GridWidth(); slot++ {
			if current && !v.Get(slot).Confirms(v.believed[slot]) && !claims(c, slot) {
				p.sendSlot(v, slot)
			}
			v.believed[slot] = v.Get(slot)
		}
	}
	for _, changed := range c.Changed {
		if v.Has(changed.Slot) {
			v.believed[changed.Slot] = changed.Stack
		}
	}
	v.believedCursor = c.Cursor
	foreseen = !v.outdated()
	if current {
		p.sendChanges(v)
	} else {
		p.sendContents(v)
	}
	return foreseen
}

func claims(c *proto.Click, slot int) bool {
	return slices.ContainsFunc(c.Changed, func(changed proto.ChangedSlot) bool { return changed.Slot == slot })
}

func (p *Player) markNews(v *view) {
	v.newsRevision, v.newsUntil = v.revision, p.srv.tick+crossingTicks
}

// knewNews reports whether a click was made after the client had heard of the last outside change.
func (p *Player) knewNews(v *view, c *proto.Click) bool {
	if !p.srv.game.Features.WindowStateIDs {
		return p.srv.tick >= v.newsUntil
	}
	behind := (v.revision - int(c.StateID)) & stateIDMask
	return v.revision-behind >= v.newsRevision
}

func (p *Player) setCreativeSlot(c *proto.CreativeSlot) {
	own := p.ownView()
	switch {
	case p.mode != proto.Creative:
		p.correct(WrongMode, "conjured %v outside creative mode", c.Stack)
	case c.Stack.Count > c.Stack.MaxCount(), c.Slot == window.ResultSlot, c.Slot >= own.Len():
		p.correct(WindowDesync, "conjured %v into slot %d", c.Stack, c.Slot)
	case c.Slot >= 0:
		own.Set(c.Slot, c.Stack)
		own.UpdateResult()
		p.sendChanges(own)
	case !c.Stack.Empty():
		p.toss(c.Stack)
	}
}
