package workshop

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// All is the count that moves as many as there are.
const All = 1 << 30

// Visit is what a container held when it was closed, and how many items were moved.
type Visit struct {
	Layout window.Layout
	Slots  []item.Stack
	// Uncertain is set if the server sent an item that could not be read.
	Uncertain bool
	Moved     int
}

// List walks to a chest, barrel, furnace or the like, and looks inside.
func (w *Workshop) List(t *bot.Task, pos geom.Pos) (Visit, error) {
	return w.visit(t, pos, func(*Visit) error { return nil })
}

// Take moves count of an item from a container to the player, or of every item if kind is nil. If there
// are fewer, or there is room for fewer, it moves those and fails. A furnace's product comes only
// whole, since its slot takes nothing back.
func (w *Workshop) Take(t *bot.Task, pos geom.Pos, kind *data.Item, count int) (Visit, error) {
	return w.visit(t, pos, transfer{t, pos, kind, count, true}.run)
}

// Put is the reverse of Take. A furnace gets what it can smelt as input, and other fuel as fuel.
func (w *Workshop) Put(t *bot.Task, pos geom.Pos, kind *data.Item, count int) (Visit, error) {
	return w.visit(t, pos, transfer{t, pos, kind, count, false}.run)
}

func (w *Workshop) visit(t *bot.Task, pos geom.Pos, work func(*Visit) error) (visit Visit, err error) {
	err = persist(t, func() error {
		if err := w.open(t, pos, window.Storage, window.Furnace); err != nil {
			return err
		}
		v := t.CurrentView()
		return closing(t, func() error {
			err := work(&visit)
			visit.Layout, visit.Slots, visit.Uncertain = v.Layout, v.Contents()[:v.Size], v.Uncertain
			return err
		})
	})
	return visit, err
}

type transfer struct {
	*bot.Task
	pos    geom.Pos
	kind   *data.Item
	count  int
	taking bool
}

func (tr transfer) run(visit *Visit) error {
	v := tr.CurrentView()
	if err := inventory.Readable(v); err != nil {
		return err
	}
	for idle := 0; visit.Moved < tr.count; idle++ {
		if idle == inventory.Tries {
			return inventory.Refusal("move items at " + tr.pos.String())
		}
		p := inventory.NewPlan(tr.Task)
		planned := tr.plan(p, tr.count-visit.Moved)
		if planned == 0 {
			return tr.shortfall(p, visit.Moved)
		}
		from, to := tr.totals(v)
		err := p.Commit(tr.Task)
		// Either side may change by itself meanwhile, through a hopper or a pickup, but hardly both.
		fromNow, toNow := tr.totals(v)
		if moved := min(planned, max(from-fromNow, toNow-to)); moved > 0 {
			visit.Moved, idle = visit.Moved+moved, -1
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sides returns the slots that items leave, and those where they go.
func (tr transfer) sides(layout window.Layout) (from, to []int) {
	for slot := range layout.Size {
		to = append(to, slot)
	}
	for slot := range tr.Inventory.Carried() {
		from = append(from, layout.FromInventory(slot))
	}
	if tr.taking {
		from, to = to, from
	}
	slices.Reverse(from) // the hotbar is left for last, and a furnace gives its product first
	return from, to
}

func (tr transfer) wants(stack item.Stack) bool {
	return !stack.Empty() && (tr.kind == nil || stack.Item == tr.kind)
}

func (tr transfer) totals(v *state.View) (from, to int) {
	total := func(slots []int) (n int) {
		for _, slot := range slots {
			if tr.wants(v.Get(slot)) {
				n += v.Get(slot).Count
			}
		}
		return n
	}
	sources, targets := tr.sides(v.Layout)
	return total(sources), total(targets)
}

// plan names the slot of every item. Where a shift-click sends one differs between server programs, and
// the clicks after it would go astray.
func (tr transfer) plan(p *inventory.Plan, count int) (planned int) {
	sources, targets := tr.sides(p.Layout)
	for _, slot := range sources {
		stack, left := p.Get(slot), count-planned
		if !tr.wants(stack) || left <= 0 {
			continue
		}
		switch {
		case p.Kind == window.Furnace && !tr.taking:
			planned += p.Pour(slot, tr.furnaceSlots(p, stack), left)
		case p.Kind == window.Furnace && slot == window.OutputSlot:
			p.Shift(slot)
			planned += stack.Count - p.Get(slot).Count
		default:
			planned += p.Pour(slot, targets, left)
		}
	}
	return planned
}

func (tr transfer) furnaceSlots(p *inventory.Plan, stack item.Stack) (slots []int) {
	if p.CookTicks(tr.Game.Recipes().Smelt(stack.ID())) > 0 {
		slots = append(slots, window.InputSlot)
	}
	if stack.Item.FuelTicks > 0 && (slots == nil || p.Room(window.InputSlot, stack) == 0) {
		return []int{window.FuelSlot}
	}
	return slots
}

// shortfall explains why nothing more can be moved, which is no failure if all was asked for and moved.
func (tr transfer) shortfall(p *inventory.Plan, moved int) error {
	name, source, target := "items", "the inventory", "the container at "+tr.pos.String()
	if tr.kind != nil {
		name = tr.kind.Name
	}
	if tr.taking {
		source, target = target, source
	}
	sources, _ := tr.sides(p.Layout)
	switch {
	case slices.ContainsFunc(sources, func(slot int) bool { return tr.wants(p.Get(slot)) }):
		return fault.New(inventory.Full, "%s has no room for more %s; %d were moved", target, name, moved).
			WithHint("make room there, or use another container")
	case moved == 0:
		return fault.New(inventory.Missing, "%s holds no %s", source, name).WithHint("look with mc_inventory, or with mc_container's list")
	case tr.count < All:
		return fault.New(inventory.Missing, "%s held only %d %s, not %d; those were moved", source, moved, name, tr.count).
			WithHint("get the rest elsewhere")
	}
	return nil
}
