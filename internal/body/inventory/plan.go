// Package inventory moves a bot's items: it holds, wears, eats and throws them, and clicks in windows.
//
// Clicks are never sent one by one. A Plan tries a run of them on a copy of the window, sends them all
// in one tick, and then has the server send the whole window back. So a run costs one round trip however
// long it is, and what the caller sees afterwards is the server's word, not a prediction. Each run ends
// with an empty cursor, which is why work may be cancelled between any two ticks.
package inventory

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// Plan is a run of clicks that has not been sent yet. Its Window is a copy that shows their outcome.
// It is good only in the tick in which it was made.
type Plan struct {
	*window.Window
	// Dropped is what the clicks would throw on the ground.
	Dropped []item.Stack

	view   *state.View
	clicks []*proto.Click
}

// NewPlan begins a plan in the open window, or else in the inventory. That window must be settled.
func NewPlan(t *bot.Task) *Plan { return newPlan(t.Bot) }

func newPlan(b *bot.Bot) *Plan {
	view := b.CurrentView()
	p := &Plan{Window: view.Clone(), view: view}
	p.Creative = creative(b)
	return p
}

// Click adds one click.
func (p *Plan) Click(slot, button int, mode window.Mode) {
	before := p.Contents()
	outcome := p.Window.Click(window.Click{Slot: slot, Button: button, Mode: mode})
	p.Dropped = append(p.Dropped, outcome.Dropped...)
	click := &proto.Click{
		Window: p.view.ID, StateID: p.view.StateID, Slot: slot, Button: button, Mode: proto.ClickMode(mode),
		Clicked: outcome.Receipt, Cursor: p.Inventory.Cursor,
	}
	for i, was := range before {
		// What a grid makes is for the server to say.
		if !p.Get(i).Equal(was) && !p.IsResult(i) {
			click.Changed = append(click.Changed, proto.ChangedSlot{Slot: i, Stack: p.Get(i)})
		}
	}
	p.clicks = append(p.clicks, click)
}

// Shift adds a shift-click, which sends a stack to the other part of the window.
func (p *Plan) Shift(slot int) { p.Click(slot, window.Left, window.QuickMove) }

// Move adds the clicks that take up to n items from one slot to another, or to window.Outside, and
// returns how many that is. The source must be a slot that takes back what is left over.
func (p *Plan) Move(from, to, n int) int {
	stack := p.Get(from)
	if n = min(n, stack.Count); to != window.Outside {
		n = min(n, p.Room(to, stack))
	}
	if n <= 0 {
		return 0
	}
	fills := to != window.Outside && n == p.Room(to, stack)
	switch half := (stack.Count + 1) / 2; {
	case n <= half:
		p.Click(from, window.Right, window.Pickup)
	case !fills && n-half < stack.Count-n:
		return p.Move(from, to, half) + p.Move(from, to, n-half)
	default:
		p.Click(from, window.Left, window.Pickup)
	}
	// A left click puts down all that fits and a right click one, so singles go to the side that gets fewer.
	switch surplus := p.Inventory.Cursor.Count - n; {
	case fills:
		p.Click(to, window.Left, window.Pickup)
	case surplus < n:
		for range surplus {
			p.Click(from, window.Right, window.Pickup)
		}
		p.Click(to, window.Left, window.Pickup)
	default:
		for range n {
			p.Click(to, window.Right, window.Pickup)
		}
	}
	if !p.Inventory.Cursor.Empty() {
		p.Click(from, window.Left, window.Pickup)
	}
	return n
}

// Pour moves up to n items from a slot into some others, topping up stacks before it begins new ones,
// and returns how many it moved.
func (p *Plan) Pour(from int, into []int, n int) (moved int) {
	for _, fresh := range [...]bool{false, true} {
		for _, to := range into {
			if p.Get(to).Empty() == fresh {
				moved += p.Move(from, to, n-moved)
			}
		}
	}
	return moved
}

// Carried returns this window's numbers for the player's slots, in the order in which the game fills them.
func (p *Plan) Carried() []int {
	slots := make([]int, 0, window.CarriedSize)
	for slot := range p.Inventory.Carried() {
		slots = append(slots, p.FromInventory(slot))
	}
	return slots
}

// stow puts the cursor down among the player's slots, as far as there is room.
func (p *Plan) stow() {
	for _, slot := range p.Carried() {
		if p.Room(slot, p.Inventory.Cursor) > 0 {
			p.Click(slot, window.Left, window.Pickup)
		}
	}
}

func (p *Plan) send(b *bot.Bot) error {
	for _, click := range p.clicks {
		if err := send(b, click); err != nil {
			return err
		}
	}
	return nil
}

// Commit sends the clicks and waits until the window shows what the server made of them. That may differ
// from the plan, as when an item was picked up meanwhile: the caller looks, and plans again.
func (p *Plan) Commit(t *bot.Task) error {
	for range Tries {
		if err := t.Stopping(); err != nil {
			return err
		}
		if err := p.send(t.Bot); err != nil {
			return err
		}
		if err := confirm(t, p.view); err != nil {
			return err
		}
		if t.Inventory.Cursor.Empty() {
			return nil
		}
		p = NewPlan(t)
		p.stow()
	}
	return NoRoom(t.Inventory.Cursor.Item)
}
