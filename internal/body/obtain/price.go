package obtain

import "github.com/golem/golem/internal/mc/data"

// keepsakePrice is the price of what is held and cannot be replaced, which is used only for want of else.
const keepsakePrice = 10 * rare

// settlePrices finds the cheapest way to each item. Prices only fall, and a round that lowers none is
// the last. They ignore what is held, which would run out, unless there is no other way to it.
func (p *planner) settlePrices() {
	for _, kind := range p.items {
		p.prices[kind] = never
		if p.stock[kind] > 0 {
			p.prices[kind] = keepsakePrice
		}
	}
	// A server's recipes may make something from nothing, and then prices would fall for ever.
	const maxRounds = 32
	for round, lowered := 0, true; lowered && round < maxRounds; round++ {
		lowered = false
		for _, kind := range p.items {
			for _, w := range p.ways[kind] {
				if price := p.price(w); price < p.prices[kind] {
					p.prices[kind], lowered = price, true
				}
			}
		}
	}
}

// price returns the ticks that one item takes by a way.
func (p *planner) price(w *way) float64 {
	switch w.action {
	case Hunt:
		return w.trip/batch + killTicks/w.yield
	case Mine:
		if tool, ok := p.heldTool(w); ok {
			return w.trip/batch + p.digTicks(tool, w.block)/w.yield
		}
		price := never
		for _, tool := range p.toolsFor(w) {
			price = min(price, (w.trip+p.prices[tool])/batch+p.digTicks(tool, w.block)/w.yield)
		}
		return price
	}
	price := w.ticks
	for _, n := range w.needs {
		price += float64(float64(n.count) * p.cheapest(n.choice))
	}
	return price / w.yield
}

func (p *planner) cheapest(choice data.Ingredient) float64 {
	price := never
	for _, id := range choice {
		price = min(price, p.prices[p.item(id)])
	}
	return price
}

// heldTool returns the fastest thing at hand that serves a way: nil for the hand itself.
func (p *planner) heldTool(w *way) (best *data.Item, ok bool) {
	ok = p.serves(nil, w)
	for _, tool := range p.tools {
		if tool.Count > 0 && p.serves(tool.Item, w) && (!ok || p.digTicks(tool.Item, w.block) < p.digTicks(best, w.block)) {
			best, ok = tool.Item, true
		}
	}
	return best, ok
}
