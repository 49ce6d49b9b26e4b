package obtain

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

const (
	// maxAttempts bounds the ways that one plan may try.
	maxAttempts = 20_000
	// neighbourhood is the longest trip, in ticks, after which another's workstation is still at hand.
	neighbourhood = 120
)

// planner expands a goal depth first, the cheapest way first, and takes back what leads nowhere.
//
// Its methods pass down pending: the items that are being made further up. Those are no ingredients,
// or a block of iron would be made from the ingots of a block of iron.
type planner struct {
	*market
	draft
	attempts int
	// equipping lists the tools and workstations that are being made.
	equipping []*data.Item
	// lacking is the last thing that was needed and could not be had.
	lacking *data.Item
}

func newPlanner(from Situation, goal *data.Item) *planner {
	p := &planner{market: newMarket(from, goal), draft: newDraft(from)}
	p.settlePrices()
	return p
}

// times returns how many crafts, blocks or mobs give a number of items.
func (w *way) times(count int) int { return int(math.Ceil(float64(count)/w.yield - 1e-9)) }

// attempt keeps what work adds to the draft only if it succeeds.
func (p *planner) attempt(work func() bool) bool {
	if p.attempts++; p.attempts > maxAttempts {
		return false
	}
	before := p.clone()
	if work() {
		return true
	}
	p.draft = before
	return false
}

func (p *planner) held(choice data.Ingredient) (count int) {
	for _, id := range choice {
		count += p.stock[p.item(id)]
	}
	return count
}

// provide adds steps until the stock has count of a choice: from what is held first, and then by the cheapest way.
func (p *planner) provide(choice data.Ingredient, count int, pending []int32) bool {
	pending = slices.Concat(pending, choice)
	for p.held(choice) < count {
		ways := p.waysTo(choice)
		fromStock := func(w *way) bool {
			times := min(w.times(count-p.held(choice)), p.affordable(w, pending, 2))
			// A furnace is loaded once, if more of the same is what would be fetched anyway.
			if w.action == Smelt && w == ways[0] && times > 0 && p.price(w) < keepsakePrice {
				times = w.times(count - p.held(choice))
			}
			return times > 0 && p.attempt(func() bool { return p.make(w, times, pending) })
		}
		afresh := func(w *way) bool {
			return p.price(w) < never && p.attempt(func() bool {
				if w.source != nil {
					return p.gather(w, func() int { return count - p.held(choice) })
				}
				return p.make(w, w.times(count-p.held(choice)), pending)
			})
		}
		if !slices.ContainsFunc(ways, fromStock) && !slices.ContainsFunc(ways, afresh) {
			if p.lacking == nil {
				p.lacking = p.likeliest(choice)
			}
			return false
		}
		p.lacking = nil
	}
	return true
}

// waysTo returns the ways to any of a choice, the cheapest first.
func (p *planner) waysTo(choice data.Ingredient) (ways []*way) {
	prices := map[*way]float64{}
	for _, id := range choice {
		for _, w := range p.ways[p.item(id)] {
			ways, prices[w] = append(ways, w), p.price(w)
		}
	}
	slices.SortStableFunc(ways, func(a, b *way) int { return cmp.Compare(prices[a], prices[b]) })
	return ways
}

func without(choice data.Ingredient, pending []int32) data.Ingredient {
	return slices.DeleteFunc(slices.Clone(choice), func(id int32) bool { return slices.Contains(pending, id) })
}

// affordable estimates how often a recipe can be followed with nothing gathered, looking through
// depth further recipes.
func (p *planner) affordable(w *way, pending []int32, depth int) int {
	if w.source != nil {
		return 0
	}
	times := math.MaxInt
	for _, n := range w.needs {
		choice := without(n.choice, pending)
		supply, further := p.held(choice), slices.Concat(pending, choice)
		for _, id := range choice {
			best := 0
			for _, inner := range p.ways[p.item(id)] {
				if depth > 0 {
					best = max(best, p.affordable(inner, further, depth-1)*int(inner.yield))
				}
			}
			supply += best
		}
		if times = min(times, supply/n.count); times == 0 {
			break
		}
	}
	return times
}

// take provides a number of a choice, and sets them aside.
func (p *planner) take(choice data.Ingredient, count int, pending []int32) (taken []Amount, ok bool) {
	if choice = without(choice, pending); len(choice) == 0 || !p.provide(choice, count, pending) {
		return nil, false
	}
	for _, id := range choice {
		kind := p.item(id)
		if n := min(count, p.stock[kind]); n > 0 {
			taken, count = append(taken, Amount{kind, n}), count-n
			p.stock[kind] -= n
		}
	}
	return taken, true
}

// make adds a step that crafts or smelts, after those for all that it needs.
func (p *planner) make(w *way, times int, pending []int32) bool {
	step := Step{Action: w.action, Gives: Amount{w.item, times * int(w.yield)}, Station: w.station, Ticks: float64(times) * w.ticks, way: w}
	for _, n := range w.needs {
		taken, ok := p.take(n.choice, n.count*times, pending)
		if !ok {
			return false
		}
		step.Uses = sum(step.Uses, taken...)
	}
	if w.action == Smelt {
		var ok bool
		if step.Fuel, ok = p.takeFuel(int(step.Ticks), pending); !ok {
			return false
		}
	}
	if w.station != "" && !slices.Contains(p.stations, w.station) && p.stock[p.named(w.station)] == 0 && !p.equip(p.named(w.station)) {
		return false
	}
	p.add(step)
	return true
}

func fuelFor(kind *data.Item, ticks int) Amount {
	return Amount{kind, (ticks + kind.FuelTicks - 1) / kind.FuelTicks}
}

// takeFuel sets aside one kind of fuel that burns for long enough.
func (p *planner) takeFuel(ticks int, pending []int32) (Amount, bool) {
	var options []Amount
	costs := map[*data.Item]float64{}
	for _, kind := range p.fuels() {
		option := fuelFor(kind, ticks)
		missing := option.Count - p.stock[kind]
		for _, w := range p.ways[kind] {
			if w.action == Craft {
				missing -= p.affordable(w, pending, 0) * int(w.yield)
			}
		}
		// Charcoal is burnt but never made for the purpose, since making it takes fuel.
		if missing > 0 && (p.prices[kind] == never || kind.Name == "charcoal") {
			continue
		}
		if options = append(options, option); missing > 0 {
			costs[kind] = float64(missing) * p.prices[kind]
		}
	}
	slices.SortStableFunc(options, func(a, b Amount) int { return cmp.Compare(costs[a.Item], costs[b.Item]) })
	for _, option := range options {
		if p.attempt(func() bool { _, ok := p.take(data.Ingredient{option.Item.ID}, option.Count, pending); return ok }) {
			return option, true
		}
	}
	p.lacking = p.named("coal")
	return Amount{}, false
}

// equip makes one more tool or workstation, for which anything in stock may be used.
func (p *planner) equip(kind *data.Item) bool {
	if slices.Contains(p.equipping, kind) {
		return false
	}
	p.equipping = append(p.equipping, kind)
	defer func() { p.equipping = p.equipping[:len(p.equipping)-1] }()
	return p.attempt(func() bool { return p.provide(data.Ingredient{kind.ID}, p.stock[kind]+1, nil) })
}

// gather adds a step that mines or hunts what is missing, or as much of it as one tool lasts for.
func (p *planner) gather(w *way, missing func() int) bool {
	step := Step{Action: w.action, Source: w.source.name, Unseen: w.unseen, way: w}
	each := float64(killTicks)
	if w.action == Mine {
		var ok bool
		if step.Tool, ok = p.chooseTool(w, w.times(missing())); !ok {
			return false
		}
		each = p.digTicks(step.Tool, w.block)
	}
	// Making the tool may have used up some of the very thing.
	step.Gives = Amount{w.item, missing()}
	if step.Gives.Count <= 0 {
		return true
	}
	if step.Tool != nil {
		step.Gives.Count = min(step.Gives.Count, max(1, int(float64(p.usesLeft(step.Tool))*w.yield)))
		p.tools = sum(p.tools, Amount{step.Tool, -min(w.times(step.Gives.Count), p.usesLeft(step.Tool))})
	}
	step.Ticks = float64(w.times(step.Gives.Count)) * each
	if w.trip > neighbourhood {
		p.stations = p.Placed
	}
	p.add(step)
	return true
}

// chooseTool returns what to dig a number of blocks with, and makes it if that is needed or saves time.
func (p *planner) chooseTool(w *way, blocks int) (*data.Item, bool) {
	held, ok := p.heldTool(w)
	if ok && len(p.equipping) > 0 {
		return held, true
	}
	total := func(tool *data.Item) float64 { return float64(float64(blocks) * p.digTicks(tool, w.block)) }
	// A price counts only a share of each trip, so a tool made on the side is counted twice.
	withMaking := func(tool *data.Item) float64 {
		price := p.prices[tool]
		if slices.ContainsFunc(p.ways[tool], func(w *way) bool { return p.affordable(w, nil, 2) > 0 }) {
			price = min(price, stationTicks)
		}
		return total(tool) + float64(float64(2+blocks/tool.Durability)*price)
	}
	tools := p.toolsFor(w)
	slices.SortStableFunc(tools, func(a, b *data.Item) int { return cmp.Compare(withMaking(a), withMaking(b)) })
	for _, tool := range tools {
		if (!ok || withMaking(tool) < total(held)) && p.equip(tool) {
			return tool, true
		}
	}
	return held, ok
}
