package obtain

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
)

// longTrip is the ticks from which a trip is worth preparing for.
const longTrip = 600

// outfitted puts before a plan what its first trip calls for, if that can be made from what the plan does
// not need: a pickaxe to get out of a mine, and a sword where there are monsters.
func outfitted(plan Plan, from Situation, want Amount, underground, monsters bool) Plan {
	if len(plan) == 0 || !plan[0].gathers() {
		return plan
	}
	has := func(kinds ...data.ToolKind) bool {
		return slices.ContainsFunc(newDraft(from).tools, func(tool Amount) bool { return slices.Contains(kinds, tool.Item.Tool) })
	}
	var tool string
	switch {
	case underground && !has(data.Pickaxe):
		// Nothing else can be done without one, so it may take what the plan has set aside.
		tool = "stone_pickaxe"
	case monsters && plan[0].way.trip >= longTrip && !has(data.Sword, data.Axe):
		tool, from.Inventory = "stone_sword", withoutNeeds(from.Inventory, plan.needs(want))
	default:
		return plan
	}
	first, err := NewPlan(from, Amount{from.Game.Items().Named(tool), 1})
	if err != nil || slices.ContainsFunc(first, Step.gathers) {
		return plan
	}
	return append(first, plan...)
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
