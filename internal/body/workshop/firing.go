package workshop

import (
	"maps"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
)

// Firing is an order that is in a furnace.
type Firing struct {
	Pos geom.Pos

	order   Order
	recipe  *data.Smelting
	product *data.Item
	// loaded counts the input that has gone in, and taken the product that has come out.
	loaded, taken int
	burnt         map[string]int
	emptied       bool
}

func (f *Firing) result() Smelted {
	s := Smelted{Made: f.taken, Fuel: maps.Clone(f.burnt)}
	maps.DeleteFunc(s.Fuel, func(_ string, count int) bool { return count <= 0 })
	if !f.emptied {
		s.LeftAt = new(f.Pos)
	}
	return s
}

// heatLacking returns for how many ticks of an ordinary furnace the order has no fuel in this one yet.
func (f *Firing) heatLacking(v *state.View) int {
	cook := v.CookTicks(f.recipe)
	input, fuel := v.Get(window.InputSlot), v.Get(window.FuelSlot)
	ticks := (f.order.Count-f.loaded+input.Count)*cook - max(v.Properties[window.FuelLeft]-1, 0)
	if !input.Empty() {
		ticks -= v.Properties[window.CookProgress]
	}
	if !fuel.Empty() {
		ticks -= fuel.Count * v.BurnTicks(fuel.Item)
	}
	return ticks * f.recipe.Ticks / max(cook, 1)
}

func (f *Firing) fuelFor(t *bot.Task) (portions []portion, short int) {
	have := stockOf(&t.Inventory)
	have[f.order.Input] -= f.order.Count - f.loaded
	// Charcoal that has been made is not there to be burnt again.
	have[f.product] -= f.taken
	return have.chooseFuel(f.order, f.heatLacking(t.CurrentView()))
}

func (f *Firing) light(t *bot.Task) error {
	if _, short := f.fuelFor(t); short > 0 {
		return noFuel(t.Game, f.order, short)
	}
	for range inventory.Tries {
		if _, err := f.stoke(t); err != nil || f.loaded > 0 {
			return err
		}
	}
	return inventory.Refusal("use the furnace")
}

// stoke does what the furnace needs now, and reports whether there was anything.
func (f *Firing) stoke(t *bot.Task) (acted bool, err error) {
	p := inventory.NewPlan(t)
	input, fuel, output := p.Get(window.InputSlot), p.Get(window.FuelSlot), p.Get(window.OutputSlot)
	var moves []expectation
	expect := func(kind *data.Item, gain int, record func(int)) {
		if gain != 0 {
			moves = append(moves, expectation{kind, t.Inventory.Count(kind), gain, record})
		}
	}
	// The furnace is touched seldom, and when it is cold or just after an item is done, so that clicks do
	// not cross its changes.
	switch portions, _ := f.fuelFor(t); {
	case output.Item == f.product && (input.Empty() || output.Count == output.MaxCount()):
		if p.Shift(window.OutputSlot); p.Get(window.OutputSlot).Count == output.Count {
			return false, inventory.NoRoom(output.Item)
		}
		expect(output.Item, output.Count-p.Get(window.OutputSlot).Count, func(n int) { f.taken += n })
	case !fuel.Empty() && fuel.Item.FuelTicks == 0 && f.loaded > 0: // the bucket that lava came in
		p.Shift(window.FuelSlot)
		expect(fuel.Item, fuel.Count-p.Get(window.FuelSlot).Count, func(int) {})
	default:
		if input.Empty() {
			expect(f.order.Input, -supply(p, f.order.Input, window.InputSlot, f.order.Count-f.loaded), func(n int) { f.loaded += n })
		}
		// A log can be both input and fuel, and then they go in one after the other to be counted apart.
		if len(portions) > 0 && fuel.Empty() && (len(moves) == 0 || portions[0].fuel != f.order.Input) {
			next := portions[0]
			expect(next.fuel, -supply(p, next.fuel, window.FuelSlot, next.count), func(n int) { f.burnt[next.fuel.Name] += n })
		}
	}
	if len(moves) == 0 {
		return false, nil
	}
	err = p.Commit(t)
	for _, m := range moves {
		m.settle(&t.Inventory)
	}
	return true, err
}

// expectation is a planned change in how many of an item the player has.
type expectation struct {
	kind         *data.Item
	before, gain int
	record       func(moved int)
}

// settle records how much of the change came about.
func (e expectation) settle(inv *window.Inventory) {
	if gain := inv.Count(e.kind) - e.before; e.gain > 0 {
		e.record(max(0, min(gain, e.gain)))
	} else {
		e.record(max(0, min(-gain, -e.gain)))
	}
}

// tend waits at the open furnace. Progress is measured by what comes out, and never by the body's moving.
func (f *Firing) tend(t *bot.Task) error {
	const grace = 5 * bot.TicksPerSecond
	v := t.CurrentView()
	for done, since, idle := -1, 0, 0; ; {
		if t.CurrentView() != v {
			return inventory.ErrClosed
		}
		if now := f.taken + v.Get(window.OutputSlot).Count; now != done {
			done, since, idle = now, t.Now(), 0
			t.Progress("smelting %s: %d of %d", f.order.Input.Name, done, f.order.Count)
		}
		taken := f.taken
		acted, err := f.stoke(t)
		if f.taken > taken {
			idle = 0
		}
		cold := v.Properties[window.FuelLeft] == 0 && v.Get(window.FuelSlot).Empty()
		switch {
		case err != nil:
			return err
		case acted && idle > 2*inventory.Tries:
			return inventory.Refusal("use the furnace")
		case acted:
			idle++
			continue
		case v.Get(window.InputSlot).Empty() && v.Get(window.OutputSlot).Empty():
			return f.finish(t)
		case cold && t.Now()-since > grace:
			return f.giveUp(t, noFuel(t.Game, f.order, max(f.heatLacking(v), 1)))
		case t.Now()-since > 2*f.recipe.Ticks+grace:
			return f.giveUp(t, fault.New(fault.Timeout, "the furnace at %v has made nothing for %s", f.Pos, bot.Seconds(t.Now()-since)).
				WithHint("the server may be lagging, or have no such recipe"))
		}
		if err := t.Tick(); err != nil {
			return err
		}
	}
}

// finish takes back the fuel that was not needed.
func (f *Firing) finish(t *bot.Task) error {
	f.emptied = true
	p := inventory.NewPlan(t)
	if fuel := p.Get(window.FuelSlot); f.burnt[fuel.Name()] > 0 {
		f.burnt[fuel.Name()] -= p.Pour(window.FuelSlot, p.Carried(), f.burnt[fuel.Name()])
		if err := p.Commit(t); err != nil {
			return err
		}
	}
	if f.taken < f.order.Count {
		return fault.New(inventory.Missing, "only %d of %d %s came out of the furnace at %v", f.taken, f.order.Count, f.product.Name, f.Pos).
			WithHint("a player or a hopper may have taken the rest; look with mc_inventory")
	}
	return nil
}

// giveUp takes everything of the order back out.
func (f *Firing) giveUp(t *bot.Task, cause error) error {
	p := inventory.NewPlan(t)
	output := p.Get(window.OutputSlot)
	if output.Item == f.product {
		p.Shift(window.OutputSlot)
	}
	if p.Get(window.InputSlot).Item == f.order.Input {
		p.Shift(window.InputSlot)
	}
	if err := p.Commit(t); err != nil {
		return err
	}
	v := t.CurrentView()
	f.taken += max(0, output.Count-v.Get(window.OutputSlot).Count)
	if v.Get(window.InputSlot).Empty() && v.Get(window.OutputSlot).Empty() {
		if err := f.finish(t); bot.Stopped(err) {
			return err
		}
	}
	return cause
}
