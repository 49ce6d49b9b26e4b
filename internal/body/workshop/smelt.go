package workshop

import (
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
)

// Order is something to smelt.
type Order struct {
	Input *data.Item
	Count int
	// Fuel lists what may be burnt. With nil that is coal, charcoal, plain wood and the like, but nothing
	// that was made for another use.
	Fuel []*data.Item
	// Keep is how many of an item must not be burnt.
	Keep map[*data.Item]int
}

// Check fails if an inventory lacks the input.
func (o Order) Check(inv *window.Inventory) error {
	if have := stockOf(inv)[o.Input]; have < o.Count {
		return fault.New(inventory.Missing, "there are %d %s in the inventory, not %d", have, o.Input.Name, o.Count).
			WithHint("smelt fewer, or get more with mc_obtain")
	}
	return nil
}

// Smelted is what came out of a furnace, and what was burnt for it.
type Smelted struct {
	Made int            `json:"made"`
	Fuel map[string]int `json:"fuel,omitempty"`
	// LeftAt is the furnace that still holds some of the order, if the work was cut short.
	LeftAt *geom.Pos `json:"restInFurnaceAt,omitempty"`
}

// SmeltQuote is what an order would take in an ordinary furnace that is cold and empty.
type SmeltQuote struct {
	Product string         `json:"product"`
	Fuel    map[string]int `json:"fuel,omitempty"`
	// Missing counts the input that is lacking, and the lacking fuel in lumps of coal.
	Missing map[string]int `json:"missing,omitempty"`
	Seconds int            `json:"seconds"`
}

// QuoteSmelt works out an order for an inventory.
func QuoteSmelt(game *data.Game, inv *window.Inventory, order Order) (SmeltQuote, error) {
	recipe, err := smeltingOf(game, order.Input)
	if err != nil {
		return SmeltQuote{}, err
	}
	q := SmeltQuote{game.Items().ByID(recipe.Result).Name, map[string]int{}, map[string]int{}, order.Count * recipe.Ticks / bot.TicksPerSecond}
	have := stockOf(inv)
	if have[order.Input] -= order.Count; have[order.Input] < 0 {
		q.Missing[order.Input.Name] = -have[order.Input]
	}
	portions, short := have.chooseFuel(order, order.Count*recipe.Ticks)
	for _, p := range portions {
		q.Fuel[p.fuel.Name] = p.count
	}
	if short > 0 {
		q.Missing["coal or other fuel"] = inCoal(game, short)
	}
	return q, nil
}

func inCoal(game *data.Game, ticks int) int {
	return (ticks-1)/game.Items().Named("coal").FuelTicks + 1
}

func smeltingOf(game *data.Game, input *data.Item) (*data.Smelting, error) {
	if recipe := game.Recipes().Smelt(input.ID); recipe != nil {
		return recipe, nil
	}
	failure := fault.New(NoRecipe, "%s cannot be smelted", input.Name)
	if sources := smeltedFrom(game, input); sources != "" {
		return nil, failure.WithHint("name what goes in, such as %s", sources)
	}
	return nil, failure.WithHint("a furnace takes ores, raw food, sand, cobblestone, logs and the like")
}

// smeltedFrom names the first few items that a furnace turns into a product, or is "".
func smeltedFrom(game *data.Game, product *data.Item) string {
	var names []string
	for _, recipe := range game.Recipes().SmeltingFor(product.ID) {
		for _, id := range recipe.Input {
			names = append(names, game.Items().ByID(id).Name)
		}
	}
	return strings.Join(names[:min(len(names), 3)], " or ")
}

func noFuel(game *data.Game, order Order, short int) error {
	return fault.New(NoFuel, "smelting %d %s lacks as much fuel as %d coal", order.Count, order.Input.Name, inCoal(game, short)).
		WithHint("get coal, charcoal or planks with mc_obtain; one coal smelts 8 items, and two planks 3")
}

// Smelt carries out an order, and waits at the furnace until it is done.
func (w *Workshop) Smelt(t *bot.Task, order Order) (Smelted, error) {
	f, err := w.Load(t, order)
	if f == nil {
		return Smelted{}, err
	} else if err != nil {
		return f.result(), err
	}
	return w.Collect(t, f)
}

// Load puts as much of an order into a free furnace as fits, lights it and leaves it to burn. The firing
// is nil if no furnace was reached.
func (w *Workshop) Load(t *bot.Task, order Order) (*Firing, error) {
	recipe, err := smeltingOf(t.Game, order.Input)
	if err != nil {
		return nil, err
	}
	if err := inventory.Tidy(t); err != nil {
		return nil, err
	}
	if err := order.Check(&t.Inventory); err != nil {
		return nil, err
	}
	have := stockOf(&t.Inventory)
	have[order.Input] -= order.Count
	_, short := have.chooseFuel(order, order.Count*recipe.Ticks)
	blocks := furnacesFor(recipe)
	if short > 0 && len(w.stations(t.Bot, blocks)) == 0 {
		return nil, noFuel(t.Game, order, short) // one that stands here might have held fuel
	}
	f := &Firing{order: order, recipe: recipe, product: t.Game.Items().ByID(recipe.Result), burnt: map[string]int{}}
	err = persist(t, func() (err error) {
		if f.loaded > 0 {
			return nil
		}
		if f.Pos, err = w.openStation(t, blocks, vacant); err != nil {
			return err
		}
		return closing(t, func() error { return f.light(t) })
	})
	if f.loaded == 0 {
		return nil, err
	}
	w.firings = append(w.firings, f)
	return f, err
}

// furnacesFor names the blocks that can cook a recipe. The last is the one to place.
func furnacesFor(recipe *data.Smelting) []string {
	switch {
	case recipe.Blasting:
		return []string{"blast_furnace", "furnace"}
	case recipe.Smoking:
		return []string{"smoker", "furnace"}
	}
	return []string{"furnace"}
}

// vacant refuses a furnace that is in use, perhaps by someone else.
func vacant(furnace *window.Window, pos geom.Pos) error {
	for _, slot := range [...]int{window.InputSlot, window.OutputSlot} {
		if stack := furnace.Get(slot); !stack.Empty() {
			return fault.New(NoStation, "the furnace at %v already holds %v", pos, stack).
				WithHint("if that is yours, take it out with mc_container; or get another furnace with mc_obtain")
		}
	}
	return nil
}

// Collect goes back to a firing and sees it through: it adds the rest of the input and the fuel as there
// is room, and takes out the product and the fuel that is left. It may be called again after a failure.
func (w *Workshop) Collect(t *bot.Task, f *Firing) (Smelted, error) {
	err := persist(t, func() error {
		if err := w.open(t, f.Pos, window.Furnace); err != nil {
			return err
		}
		return closing(t, func() error { return f.tend(t) })
	})
	return f.result(), err
}
