package workshop

import (
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// price says how much a fuel is missed, in ticks of burning planks, or 0 for what is not burnt unasked.
func price(fuel *data.Item) int {
	const plank = 300
	switch name := fuel.Name; {
	case fuel.FuelTicks == 0:
		return 0
	case name == "coal", name == "charcoal", name == "coal_block", name == "dried_kelp_block", name == "bamboo",
		strings.HasSuffix(name, "_sapling"):
		return fuel.FuelTicks * 3 / 4 // good for little else
	case strings.HasSuffix(name, "_planks"):
		return plank
	case name == "stick":
		return plank / 2
	case strings.HasSuffix(name, "_log"), strings.HasSuffix(name, "_wood"):
		return 4 * plank
	}
	return 0
}

// portion is a number of one fuel.
type portion struct {
	fuel  *data.Item
	count int
}

// chooseFuel returns the cheapest fuel for so many ticks of an ordinary furnace, in the order of burning,
// and the ticks that are left uncovered. The order's input must already be out of the stock.
func (s stock) chooseFuel(order Order, ticks int) (portions []portion, short int) {
	cost := func(fuel *data.Item) int {
		if order.Fuel != nil {
			return fuel.FuelTicks
		}
		return price(fuel)
	}
	spare := func(fuel *data.Item) int { return s[fuel] - order.Keep[fuel] }
	fuels := slices.DeleteFunc(slices.Collect(maps.Keys(s)), func(fuel *data.Item) bool {
		return spare(fuel) <= 0 || cost(fuel) == 0 || order.Fuel != nil && !slices.Contains(order.Fuel, fuel)
	})
	slices.SortFunc(fuels, func(a, b *data.Item) int { return int(a.ID - b.ID) })
	for ticks > 0 && len(fuels) > 0 {
		needed := func(fuel *data.Item) int { return min((ticks-1)/fuel.FuelTicks+1, spare(fuel)) }
		// Heat beyond what is needed counts for nothing, so a lump of coal loses to a plank for one item.
		useful := func(fuel *data.Item) int { return min(needed(fuel)*fuel.FuelTicks, ticks) }
		best := slices.MinFunc(fuels, func(a, b *data.Item) int {
			return needed(a)*cost(a)*useful(b) - needed(b)*cost(b)*useful(a)
		})
		portions = append(portions, portion{best, needed(best)})
		ticks -= useful(best)
		fuels = slices.DeleteFunc(fuels, func(fuel *data.Item) bool { return fuel == best })
	}
	return portions, max(ticks, 0)
}
