package obtain

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

const (
	table   = "crafting_table"
	furnace = "furnace"
)

// Rough times in ticks, by which ways are compared.
const (
	craftTicks   = 10
	stationTicks = 100 // to set one up and take it back
	pickUpTicks  = 15
	killTicks    = 150
	// A trip to a source, or a tool made for it, is taken to serve this many items.
	batch = 4
)

// leastMobYield leaves out a mob's rare drops, such as a zombie's iron.
const leastMobYield = 0.2

var never = math.Inf(1)

// way is one means of getting an item.
type way struct {
	action Action
	item   *data.Item
	// yield is how many items one craft gives, or one block or mob on average.
	yield float64

	needs   []need
	recipe  *data.Recipe
	ticks   float64 // of one craft or one smelting
	station string

	source *source
	block  *data.Block
	shears bool    // the block gives the item only to shears
	trip   float64 // ticks to get to the source, or never
	unseen bool
}

// need is a number of items that are all of one choice.
type need struct {
	choice data.Ingredient
	count  int
}

// market knows the ways to every item that could go into a goal, and what each item costs in ticks.
type market struct {
	Situation
	ways   map[*data.Item][]*way
	items  []*data.Item // the keys of ways, in a fixed order
	prices map[*data.Item]float64
	drops  map[*data.Item][]*way
}

func newMarket(from Situation, goal *data.Item) *market {
	m := &market{Situation: from, ways: map[*data.Item][]*way{}, drops: map[*data.Item][]*way{}, prices: map[*data.Item]float64{}}
	for _, s := range natureOf(m.Game).sources {
		m.listDrops(s)
	}
	for _, root := range append(m.fuels(), goal, m.named(table), m.named(furnace)) {
		m.include(root)
	}
	return m
}

func (m *market) named(name string) *data.Item { return m.Game.Items().Named(name) }
func (m *market) item(id int32) *data.Item     { return m.Game.Items().ByID(id) }

func (m *market) listDrops(s *source) {
	offer := func(w way, loot data.Loot, cause data.Cause, least float64) {
		for _, drop := range loot {
			w.source, w.item, w.yield = s, m.item(drop.Item), loot.Mean(drop.Item, cause)
			if w.yield > least && !slices.ContainsFunc(m.drops[w.item], func(other *way) bool { return other.source == s }) {
				m.drops[w.item] = append(m.drops[w.item], new(w))
			}
		}
	}
	if s.mob {
		offer(way{action: Hunt}, m.Game.Drops().Mob(m.Game.Entities().Named(s.name)), data.ByPlayer, leastMobYield)
		return
	}
	// Between them, these states have every drop: the ripe one is the last or, for berries on a vine, the first.
	block := m.Game.Blocks().Named(s.name)
	for _, state := range []data.State{block.Default, block.Last, block.First} {
		loot := m.Game.Drops().Block(state)
		offer(way{action: Mine, block: block}, loot, 0, 0)
		offer(way{action: Mine, block: block, shears: true}, loot, data.WithShears, 0)
	}
}

// include lists the ways to an item, and to all that those need.
func (m *market) include(kind *data.Item) {
	if _, known := m.ways[kind]; known {
		return
	}
	ways := slices.Concat(m.drops[kind], m.recipes(kind))
	m.ways[kind] = ways
	for _, w := range ways {
		if w.source != nil {
			w.trip, w.unseen = m.trip(w.source)
		}
		for _, tool := range m.toolsFor(w) {
			m.include(tool)
		}
		for _, n := range w.needs {
			for _, id := range n.choice {
				m.include(m.item(id))
			}
		}
	}
	m.items = append(m.items, kind)
}

func (m *market) recipes(kind *data.Item) (ways []*way) {
	for _, recipe := range m.Game.Recipes().For(kind.ID) {
		w := &way{action: Craft, item: kind, yield: float64(recipe.Count), recipe: recipe, ticks: craftTicks}
		if recipe.NeedsTable() {
			w.station = table
		}
		for _, choice := range recipe.Ingredients {
			if i := slices.IndexFunc(w.needs, func(n need) bool { return slices.Equal(n.choice, choice) }); i >= 0 {
				w.needs[i].count++
			} else if len(choice) > 0 {
				w.needs = append(w.needs, need{choice, 1})
			}
		}
		ways = append(ways, w)
	}
	for _, smelting := range m.Game.Recipes().SmeltingFor(kind.ID) {
		for _, id := range smelting.Input {
			// Nobody wants their tools and armour melted down for a nugget.
			if m.item(id).StackSize > 1 {
				ways = append(ways, &way{
					action: Smelt, item: kind, yield: 1, needs: []need{{data.Ingredient{id}, 1}}, ticks: float64(smelting.Ticks), station: furnace,
				})
			}
		}
	}
	return ways
}

func (m *market) trip(s *source) (ticks float64, unseen bool) {
	if m.RuledOut[s.name] != "" {
		return never, false
	}
	home, native := s.home(m.Dimension)
	if !native {
		return never, false
	}
	if m.Sight != nil {
		if ticks, seen := m.Sight(s.name, s.mob); seen {
			return ticks, false
		}
	}
	if m.Searched != "" {
		return never, false
	}
	// Whatever can be seen comes before whatever cannot, unless it is very hard to get at.
	return common + home.search, true
}

// toolsFor returns the tools that are worth making for a way: stone or less, unless the block demands more.
func (m *market) toolsFor(w *way) (tools []*data.Item) {
	switch {
	case w.shears:
		return []*data.Item{m.named("shears")}
	case w.block == nil || w.block.Tool == data.NoTool:
		return nil
	}
	for tier := w.block.Tier; tier <= max(w.block.Tier, data.StoneTier); tier++ {
		tools = append(tools, m.named(tier.String()+"_"+w.block.Tool.String()))
	}
	return tools
}

// serves reports whether mining with a tool, or with the hand for nil, gives the way's item.
func (m *market) serves(tool *data.Item, w *way) bool {
	if tool != nil && tool.Tool == data.Shears {
		return w.shears
	}
	return !w.shears && m.Game.Harvests(tool, w.block)
}

func (m *market) digTicks(tool *data.Item, block *data.Block) float64 {
	return math.Ceil(float64(block.Hardness)*30/float64(m.Game.ToolSpeed(tool, block))) + pickUpTicks
}

// fuels returns what may be burnt, the least missed first.
func (m *market) fuels() []*data.Item {
	fuels := []*data.Item{m.named("coal"), m.named("charcoal")}
	planks, _ := m.Game.Tags().IDs("item", "planks")
	for _, id := range planks {
		if kind := m.item(id); kind != nil && kind.FuelTicks > 0 {
			fuels = append(fuels, kind)
		}
	}
	return fuels
}
