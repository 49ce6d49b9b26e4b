package inventory

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

const (
	// Tries is how often in a row clicks may come to nothing before that counts as a refusal.
	Tries = 4

	answerTicks = 5 * bot.TicksPerSecond
	// silentTicks is the wait on a server that has ignored every request so far.
	silentTicks = bot.TicksPerSecond / 2
)

// ErrClosed is the failure of work whose window has been shut.
var ErrClosed = fault.New(Closed, "the window closed while it was in use").
	WithHint("the block may be gone or too far away; look with mc_scan, and try again")

var (
	errSilent = fault.New(fault.Timeout, "the server does not answer about the inventory").
			WithHint("if it is lagging, look with mc_inventory and try again; on one that never answers, only the hotbar can be used")
	errUnreadable = fault.New(Unreadable, "the window holds an item that Golem cannot read, so its contents are uncertain").
			WithHint("the item probably comes from a mod or plugin; ask a player to take it out")
)

// Open waits for the window that a click on a block or entity brings up. It is nil if none came.
func Open(t *bot.Task, click func() error) (*state.View, error) {
	if err := Tidy(t); err != nil {
		return nil, err
	}
	if err := click(); err != nil {
		return nil, err
	}
	err := ask(t.Bot)
	if err == nil {
		err = await(t)
	}
	// Plugins open their menus a tick or two after the click.
	loaded := func() bool { return t.Windows.Open != nil && t.Windows.Open.Loaded }
	if err == nil {
		_, err = t.Until(silentTicks, loaded)
	}
	switch {
	case err != nil:
		tidyLater(t.Bot)
		return nil, err
	case !loaded():
		return nil, Tidy(t)
	}
	return t.Windows.Open, nil
}

// tidyLater is for a task that is stopped while an answer is under way, which may yet bring a window or
// leave an item on the cursor, however long a stall holds it up.
func tidyLater(b *bot.Bot) {
	asked := b.Windows.Asked
	var stop func()
	stop = b.Watch(func() {
		// Whoever has asked since has closed the window, or has it in hand.
		superseded := b.Windows.Asked != asked
		if !superseded && b.Windows.Answered < asked {
			return
		}
		if stop(); !superseded && !tidy(b) {
			_ = shut(b) // a lost connection closes it too
		}
	})
}

// shut puts the cursor away first, since old versions would drop it.
func shut(b *bot.Bot) error {
	p := newPlan(b)
	p.stow()
	return cmp.Or(p.send(b), b.Send(&proto.CloseWindow{Window: b.Windows.OpenID()}), refresh(b))
}

func tidy(b *bot.Bot) bool {
	grid := b.Inventory.Slots[window.GridStart:window.HeadSlot]
	return b.Windows.Open == nil && b.Inventory.Cursor.Empty() && !slices.ContainsFunc(grid, func(s item.Stack) bool { return !s.Empty() })
}

// Close shuts the open window, and hands back the cursor and the crafting grid. A task that has been
// stopped may call it too: only the wait for the server's answer is then left out.
func Close(t *bot.Task) error {
	if err := shut(t.Bot); err != nil {
		return err
	}
	return await(t)
}

// Settle waits for the answers to clicks that are still under way, as those of a cancelled job may be.
func Settle(t *bot.Task) error {
	if t.Windows.Answered == 0 {
		return t.Stopping() // there is no sign yet that this server answers
	}
	return await(t)
}

// Tidy makes the inventory the current window, settled and with nothing on the cursor or the grid.
func Tidy(t *bot.Task) error {
	if t.Windows.Answered == 0 {
		// Clicks that nobody answers would leave the bot believing in moves that never happened.
		if err := cmp.Or(t.Stopping(), ask(t.Bot)); err != nil {
			return err
		}
	}
	if err := await(t); err != nil || tidy(t.Bot) {
		return cmp.Or(err, t.Stopping())
	}
	return Close(t)
}

// Own begins a plan in the player's own window, closing any other.
func Own(t *bot.Task) (*Plan, error) {
	if err := Tidy(t); err != nil {
		return nil, err
	}
	return NewPlan(t), t.Stopping()
}

func send(b *bot.Bot, click *proto.Click) error {
	// Numbers stay positive, since plugins use the others to measure latency.
	click.Action = max(b.Windows.LastAction+1, 1)
	return b.Send(click)
}

// refresh has the server send the current window again. A click on the border does nothing, but one that
// quotes an impossible revision, or claims to have found an item there, shows a client that is out of step.
func refresh(b *bot.Bot) error {
	click := &proto.Click{
		Window: b.Windows.OpenID(), Slot: window.Border,
		StateID: -1, Clicked: item.Of(b.Game, "stone", 1), Cursor: b.Inventory.Cursor,
	}
	if features := b.Game.Features; !features.WindowStateIDs && !features.WindowTransactions {
		// With neither, the server sends only what the client has wrong. No slot holds this many.
		click.Cursor = click.Clicked.WithCount(math.MaxInt8)
		for slot := range b.CurrentView().Len() {
			click.Changed = append(click.Changed, proto.ChangedSlot{Slot: slot, Stack: click.Cursor})
		}
	}
	return cmp.Or(send(b, click), ask(b))
}

// ask sends the one request that every version answers, in order and without side effects.
func ask(b *bot.Bot) error { return b.Send(&proto.ClientCommand{Action: proto.RequestStatistics}) }

func await(t *bot.Task) error {
	w, patience := &t.Windows, answerTicks
	if w.Answered == 0 && w.Asked > 1 {
		patience = silentTicks
	}
	answered, err := t.Until(patience, func() bool { return w.Answered == w.Asked })
	if err == nil && !answered {
		return errSilent
	}
	return err
}

// confirm returns once a window holds the server's contents, as they are after all that was sent.
func confirm(t *bot.Task, view *state.View) error {
	if err := refresh(t.Bot); err != nil {
		return err
	}
	switch err := await(t); {
	case err != nil:
		tidyLater(t.Bot)
		return err
	case t.CurrentView() != view:
		return ErrClosed
	case view.Uncertain:
		return errUnreadable
	}
	return nil
}

// Readable fails for a window whose contents could not all be read.
func Readable(view *state.View) error {
	if view.Uncertain {
		return errUnreadable
	}
	return nil
}
