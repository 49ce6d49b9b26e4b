package practice

import (
	"strconv"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// coolingRate is how many ticks of progress a furnace loses in each tick without fuel.
const coolingRate = 2

// fire is the state of a furnace, in ticks.
type fire struct {
	fuelLeft, fuelTotal, progress, cookTotal int
	cooking                                  *data.Item
}

func (f *fire) properties() [4]int {
	return [...]int{
		window.FuelLeft: f.fuelLeft, window.FuelTotal: f.fuelTotal,
		window.CookProgress: f.progress, window.CookTotal: f.cookTotal,
	}
}

func (d *Dimension) tickContainers() {
	for _, c := range d.containers.furnaces {
		wasLit := c.fire.fuelLeft > 0
		c.smelt(d.srv.game)
		if lit := c.fire.fuelLeft > 0; lit != wasLit {
			d.write(c.pos, d.states.With(d.State(c.pos), "lit", strconv.FormatBool(lit)))
		}
	}
}

// smelt is one tick of a furnace. Fuel is lit only when there is something to cook, and then burns to its end.
func (c *container) smelt(game *data.Game) {
	f := &c.fire
	input, fuel, output := &c.slots[window.InputSlot], &c.slots[window.FuelSlot], &c.slots[window.OutputSlot]
	f.fuelLeft = max(0, f.fuelLeft-1)
	if input.Item != f.cooking {
		f.cooking, f.progress = input.Item, 0
	}
	if input.Empty() {
		return
	}
	recipe := game.Recipes().Smelt(input.ID())
	if f.cookTotal = c.layout.CookTicks(recipe); f.cookTotal == 0 {
		return
	}
	product := item.New(game.Items().ByID(recipe.Result), output.Count+1)
	if !output.Empty() && (!output.SameKind(product) || product.Count > product.MaxCount()) {
		f.progress = 0
		return
	}
	if f.fuelLeft == 0 && !fuel.Empty() && fuel.Item.FuelTicks > 0 {
		f.fuelTotal = c.layout.BurnTicks(fuel.Item)
		f.fuelLeft = f.fuelTotal
		if fuel.Count == 1 {
			*fuel = item.Of(game, fuel.Item.Remainder, 1)
		} else {
			fuel.Count--
		}
	}
	if f.fuelLeft == 0 {
		f.progress = max(0, f.progress-coolingRate)
	} else if f.progress++; f.progress == f.cookTotal {
		f.progress, *input, *output = 0, input.WithCount(input.Count-1), product
	}
}
