package obtain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
)

var dimensionNames = map[string]string{overworld: "the Overworld", nether: "the Nether", end: "the End"}

// explain follows what a goal lacks down to what was looked for in vain, or else to the nearest thing
// that has no source here.
func (p *planner) explain(goal *data.Item) error {
	if p.attempts > maxAttempts {
		return fault.New(Unobtainable, "no plan for %s was found in %d tries", goal.Name, maxAttempts).WithHint("ask for fewer, or for its ingredients first")
	}
	chains := [][]*data.Item{{goal}}
	// With a price, the goal failed for a workstation, for fuel, or for something held that ran out.
	if p.prices[goal] < never && p.lacking != nil && p.lacking != goal {
		chains[0] = append(chains[0], p.lacking)
	}
	seen := slices.Clone(chains[0])
	var nearest error
	for i := 0; i < len(chains); i++ {
		chain := chains[i]
		kind := chain[len(chain)-1]
		if reason, hint := p.sought(kind); reason != "" {
			return unobtainable(chain, reason, hint)
		}
		if reason, hint := p.dearth(kind); reason != "" {
			nearest = cmp.Or(nearest, unobtainable(chain, reason, hint))
			continue
		}
		for _, lacked := range p.lacks(kind) {
			if !slices.Contains(seen, lacked) {
				seen, chains = append(seen, lacked), append(chains, append(slices.Clip(chain), lacked))
			}
		}
	}
	reason, hint := p.noSource(chains[0][len(chains[0])-1])
	return cmp.Or(nearest, unobtainable(chains[0], reason, hint))
}

func unobtainable(chain []*data.Item, reason, hint string) error {
	var text strings.Builder
	text.WriteString(chain[0].Name)
	for _, kind := range chain[1:] {
		fmt.Fprintf(&text, " needs %s, which", kind.Name)
	}
	return fault.New(Unobtainable, "%s %s", &text, reason).WithHint("%s", hint)
}

// lacks returns the ingredients and tools that stand in the way of an item.
func (p *planner) lacks(kind *data.Item) (lacked []*data.Item) {
	for _, w := range p.ways[kind] {
		for _, n := range w.needs {
			if p.cheapest(n.choice) >= keepsakePrice {
				lacked = append(lacked, p.likeliest(n.choice))
				for _, id := range n.choice {
					lacked = append(lacked, p.item(id))
				}
			}
		}
		if tools := p.toolsFor(w); w.open() && len(tools) > 0 {
			lacked = append(lacked, tools[0])
		}
	}
	return lacked
}

// likeliest returns the item of a choice that best stands for it: one that nature gives, if any.
func (p *planner) likeliest(choice data.Ingredient) *data.Item {
	return p.item(choice[max(0, slices.IndexFunc(choice, func(id int32) bool { return p.drops[p.item(id)] != nil }))])
}

func (w *way) open() bool { return w.trip < never }

// origin begins a sentence about the way's source, unless that is named like its item.
func (w *way) origin() string {
	if w.source.name == w.item.Name {
		return ""
	}
	return "comes from " + w.source.name + ", which "
}

// sought says what became of an item's sources, if they were all tried or looked for.
func (p *planner) sought(kind *data.Item) (reason, hint string) {
	if slices.ContainsFunc(p.drops[kind], (*way).open) {
		return "", ""
	}
	for _, w := range p.drops[kind] {
		_, native := w.source.home(p.Dimension)
		if why := cmp.Or(p.RuledOut[w.source.name], p.Searched); native && why != "" {
			hint = "go to where there is some with mc_move and ask again, or get it from a chest or a player"
			if w.source.monster {
				hint = "monsters are hunted only above ground, so ask again at night, with a sword and armour"
			}
			return w.origin() + why, hint
		}
	}
	return "", ""
}

// dearth says why an item has no source here, unless that is down to other items.
func (p *planner) dearth(kind *data.Item) (reason, hint string) {
	drops := p.drops[kind]
	if slices.ContainsFunc(drops, (*way).open) {
		return "", ""
	}
	if len(drops) > 0 {
		place := dimensionNames[drops[0].source.homes[0].dimension]
		return drops[0].origin() + "is found in " + place, "go to " + place + " and ask again, or get it from a chest or a player"
	}
	// What is only ever unpacked from its own block, as wheat is from hay, has no recipe to speak of.
	if !slices.ContainsFunc(p.ways[kind], func(w *way) bool { return !p.unpacks(w) }) {
		return p.noSource(kind)
	}
	return "", ""
}

// unpacks reports whether a recipe's one ingredient is made from nothing but its result.
func (p *planner) unpacks(w *way) bool {
	if len(w.needs) != 1 || len(w.needs[0].choice) != 1 || w.yield <= 1 {
		return false
	}
	packed := p.ways[p.item(w.needs[0].choice[0])]
	return len(packed) == 1 && len(packed[0].needs) == 1 && packed[0].needs[0].choice.Has(w.item.ID)
}

// noSource says where an item comes from that no plan takes it from.
func (p *planner) noSource(kind *data.Item) (reason, hint string) {
	const elsewhere = "get it from a chest or a player"
	drops := p.Game.Drops()
	for _, entity := range p.Game.Entities().All() {
		if drops.Mob(entity).Mean(kind.ID, data.ByPlayer) > 0 {
			return "is dropped by " + entity.Name + ", too rarely or at too great a cost to hunt for", "attack one with mc_act, or " + elsewhere
		}
	}
	for _, block := range p.Game.Blocks().All() {
		for _, state := range []data.State{block.Default, block.Last} {
			if loot := drops.Block(state); loot.Mean(kind.ID, 0) > 0 {
				return "comes only from blocks that someone may have placed, such as " + block.Name, "if one is yours to take, use mc_dig; or " + elsewhere
			} else if loot.Mean(kind.ID, data.WithSilkTouch) > 0 {
				return "drops only to a tool with Silk Touch", "hold such a tool and use mc_dig, or " + elsewhere
			}
		}
	}
	return "cannot be mined, hunted, crafted or smelted", elsewhere
}
