package workshop

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
)

// Crafted is what the server let the player craft.
type Crafted struct {
	Made int            `json:"made"`
	Used map[string]int `json:"used,omitempty"`
}

// Craft makes at least count more of an item from what is carried. If that is too little for all of
// them, it makes none.
func (w *Workshop) Craft(t *bot.Task, kind *data.Item, count int) (Crafted, error) {
	recipes, err := recipesFor(t.Game, kind)
	if err != nil {
		return Crafted{}, err
	}
	return w.craft(t, recipes, count)
}

// Follow crafts one recipe a number of times. A copy with narrower ingredients dictates the items.
func (w *Workshop) Follow(t *bot.Task, recipe *data.Recipe, times int) (Crafted, error) {
	return w.craft(t, []*data.Recipe{recipe}, times*recipe.Count)
}

type crafting struct {
	*bot.Task
	Crafted
	recipes []*data.Recipe
	product *data.Item
	count   int
}

func (w *Workshop) craft(t *bot.Task, recipes []*data.Recipe, count int) (Crafted, error) {
	c := &crafting{t, Crafted{Used: map[string]int{}}, recipes, t.Game.Items().ByID(recipes[0].Result), count}
	err := persist(t, func() error {
		if err := inventory.Tidy(t); err != nil {
			return err
		}
		quote := stockOf(&t.Inventory).quote(t.Game, recipes, count-c.Made)
		if len(quote.Missing) > 0 {
			return quote.Shortage(c.product, count-c.Made)
		}
		if quote.NeedsTable {
			if _, err := w.openStation(t, []string{"crafting_table"}, nil); err != nil {
				return err
			}
		}
		return closing(t, c.run)
	})
	return c.Crafted, err
}

func (c *crafting) run() error {
	for idle := 0; c.Made < c.count; idle++ {
		if idle == inventory.Tries {
			return inventory.Refusal("craft " + c.product.Name)
		}
		c.Progress("crafting %s: %d of %d", c.product.Name, c.Made, c.count)
		before := c.Made
		if err := c.round(); err != nil {
			return err
		}
		if c.Made > before {
			idle = -1
		}
	}
	return nil
}

// round loads the grid, and takes the result only once the server shows the right one. Otherwise an
// item that was picked up in between could end on the grid, and be crafted into something else.
func (c *crafting) round() error {
	p, f, err := c.planFilling()
	if err != nil {
		return err
	}
	if err := p.Commit(c.Task); err != nil {
		return err
	}
	if p = inventory.NewPlan(c.Task); !f.liesIn(p.Window) || p.Get(window.ResultSlot).Item != c.product {
		return nil
	}
	before := c.Inventory.Count(c.product)
	if p.Shift(window.ResultSlot); len(p.Dropped) > 0 {
		return nil
	}
	planned := p.Inventory.Count(c.product) - before
	err = p.Commit(c.Task)
	if times := min(planned, c.Inventory.Count(c.product)-before) / f.recipe.Count; times > 0 {
		c.Made += times * f.recipe.Count
		for _, kind := range f.items {
			if kind != nil {
				c.Used[kind.Name] += times
			}
		}
	}
	return err
}

// planFilling returns the clicks for the largest load whose result would find room.
func (c *crafting) planFilling() (*inventory.Plan, filling, error) {
	for wanted := c.count - c.Made; wanted > 0; {
		p := inventory.NewPlan(c.Task)
		for cell := window.GridStart; cell <= p.GridWidth()*p.GridWidth(); cell++ {
			if !p.Get(cell).Empty() {
				p.Shift(cell)
			}
		}
		have := stockOf(p.Inventory)
		f, ok := have.largestFilling(c.Game, c.recipes, wanted)
		if !ok || f.recipe.NeedsTable() && p.Kind == window.Own {
			return nil, f, have.quote(c.Game, c.recipes, wanted).Shortage(c.product, wanted)
		}
		for place, kind := range f.items {
			if kind != nil {
				supply(p, kind, p.Cell(f.recipe, place), f.times)
			}
		}
		if f.liesIn(p.Window) && roomForResult(p.Window) {
			return p, f, nil
		}
		wanted = (f.times - 1) * f.recipe.Count
	}
	return nil, filling{}, inventory.NoRoom(c.product)
}

// supply moves up to n of an item from the player into a slot, and returns how many. The smallest stacks
// go first, which frees their slots.
func supply(p *inventory.Plan, kind *data.Item, to, n int) (moved int) {
	for moved < n {
		from := -1
		for _, slot := range p.Carried() {
			if expendable(p.Get(slot), kind) && (from < 0 || p.Get(slot).Count < p.Get(from).Count) {
				from = slot
			}
		}
		if from < 0 || p.Room(to, p.Get(from)) == 0 {
			break
		}
		moved += p.Move(from, to, n-moved)
	}
	return moved
}

// liesIn reports whether a window's grid holds this load and nothing else.
func (f filling) liesIn(w *window.Window) bool {
	wanted := map[int]*data.Item{}
	for place, kind := range f.items {
		wanted[w.Cell(f.recipe, place)] = kind
	}
	for cell := window.GridStart; cell <= w.GridWidth()*w.GridWidth(); cell++ {
		stack, kind := w.Get(cell), wanted[cell]
		if !stack.Empty() != (kind != nil) || kind != nil && (!expendable(stack, kind) || stack.Count != f.times) {
			return false
		}
	}
	return true
}

// roomForResult reports whether all that the grid makes, and leaves over, would fit into the inventory.
func roomForResult(w *window.Window) bool {
	trial := w.Clone()
	outcome := trial.Click(window.Click{Slot: window.ResultSlot, Mode: window.QuickMove})
	done := !trial.Get(window.ResultSlot).SameKind(w.Get(window.ResultSlot)) || w.Get(window.ResultSlot).Empty()
	return done && len(outcome.Dropped)+len(trial.Close()) == 0
}
