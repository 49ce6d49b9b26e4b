package obtain

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
)

const (
	// longTrip is the ticks from which a trip is worth preparing for.
	longTrip = 600
	// peckish is the food level, of 20, at which a player who has nothing to eat hunts.
	peckish = 14
)

// condition is how the player is placed for a trip.
type condition struct{ underground, hungry, monsters bool }

func (e *errand) condition() condition {
	return condition{underground: e.land.underground(e.Body.Pos.Block()), hungry: e.Self.Food <= peckish, monsters: e.Server.Difficulty > 0}
}

// outfitted puts before a plan what its first trip calls for, if that can be had close by: a pickaxe to get
// out of a mine, meat against hunger, a sword where there are monsters.
func outfitted(plan Plan, from Situation, want Amount, c condition) Plan {
	if len(plan) == 0 || !plan[0].gathers() {
		return plan
	}
	lacks := func(kinds ...data.ToolKind) bool {
		return !slices.ContainsFunc(newDraft(from).tools, func(tool Amount) bool { return slices.Contains(kinds, tool.Item.Tool) })
	}
	spare := from
	spare.Inventory = withoutNeeds(from.Inventory, plan.needs(want))
	fight := plan[0].way.source.monster
	perilous := fight || c.monsters && plan[0].way.trip >= longTrip && !lacks(data.Pickaxe)
	var first Plan
	if c.underground && lacks(data.Pickaxe) {
		// Nothing can be done without one, so it may take what the plan has set aside.
		first = planWithin(0, from, "stone_pickaxe", "wooden_pickaxe")
	}
	if first == nil && c.hungry && !hasFood(&from.Inventory) {
		first = planWithin(longTrip, spare, "beef", "porkchop", "mutton")
	}
	if first == nil && perilous && lacks(data.Sword, data.Axe) {
		first = planWithin(neighbourhood, spare, "stone_sword")
	}
	if first == nil && fight && lacks(data.Sword, data.Axe) {
		first = planWithin(never, spare, "wooden_sword") // bare hands lose, so this is worth any trip
	}
	return append(first, plan...)
}

// planWithin returns a plan for the first of some items that takes no longer trip than the given one, or nil.
func planWithin(ticks float64, from Situation, names ...string) Plan {
	for _, name := range names {
		plan, err := NewPlan(from, Amount{from.Game.Items().Named(name), 1})
		if err == nil && !slices.ContainsFunc(plan, func(s Step) bool { return s.gathers() && s.way.trip >= ticks }) {
			return plan
		}
	}
	return nil
}

func hasFood(inv *window.Inventory) bool {
	for _, stack := range inv.Carried() {
		if !stack.Empty() && stack.Item.Food > 0 && !stack.Item.Unsafe {
			return true
		}
	}
	return false
}

// withoutNeeds returns an inventory less some items, by name.
func withoutNeeds(inv window.Inventory, needs map[string]int) window.Inventory {
	for slot, stack := range inv.Carried() {
		taken := min(stack.Count, needs[stack.Name()])
		inv.Slots[slot] = stack.WithCount(stack.Count - taken)
		needs[stack.Name()] -= taken
	}
	return inv
}

// needs counts, by name, the goal and all that the plan will use up.
func (p Plan) needs(want Amount) map[string]int {
	counts := map[string]int{want.Item.Name: want.Count}
	for _, step := range p {
		for _, spent := range step.spends() {
			counts[spent.Item.Name] += spent.Count
		}
	}
	return counts
}
