package obtain

import (
	"maps"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

// draft is a plan so far, and what the player will have at its end.
type draft struct {
	steps []Step
	// stock is what may be used up.
	stock map[*data.Item]int
	// tools counts the uses that are left in each kind of tool.
	tools []Amount
	// stations names those that stand ready.
	stations []string
}

func newDraft(from Situation) draft {
	d := draft{stock: map[*data.Item]int{}, stations: slices.Concat(from.Placed, from.Nearby)}
	for _, stack := range from.Inventory.Carried() {
		if stack.Empty() {
			continue
		}
		// Silk Touch would give the block in place of what the plan is after.
		if stack.Item.Tool != data.NoTool && stack.Enchantment("silk_touch") == 0 {
			d.tools = sum(d.tools, Amount{stack.Item, stack.MaxDamage() - stack.Damage()})
		}
		if stack.SameKind(item.New(stack.Item, 1)) {
			d.stock[stack.Item] += stack.Count
		}
	}
	return d
}

// clone shares the lists, which are only ever replaced or appended to.
func (d draft) clone() draft {
	d.steps, d.stock = slices.Clip(d.steps), maps.Clone(d.stock)
	return d
}

func (d *draft) add(step Step) {
	d.steps = append(d.steps, step)
	d.gain(step.Gives)
}

func (d *draft) gain(gained Amount) {
	d.stock[gained.Item] += gained.Count
	if gained.Item.Tool != data.NoTool {
		d.tools = sum(d.tools, Amount{gained.Item, gained.Count * gained.Item.Durability})
	}
}

func (d *draft) usesLeft(tool *data.Item) int {
	if i := slices.IndexFunc(d.tools, func(a Amount) bool { return a.Item == tool }); i >= 0 {
		return d.tools[i].Count
	}
	return 0
}

// consolidate joins each step to an earlier one like it, wherever the plan still works, so that all the
// wood is cut on one trip.
func (d draft) consolidate(steps []Step) Plan {
	for later := 1; later < len(steps); later++ {
		for earlier, first := range steps[:later] {
			second := steps[later]
			if first.way != second.way || first.Tool != second.Tool || first.Fuel.Item != second.Fuel.Item {
				continue
			}
			first.Gives.Count += second.Gives.Count
			first.Uses, first.Ticks = sum(first.Uses, second.Uses...), first.Ticks+second.Ticks
			if first.Action == Smelt {
				first.Fuel = fuelFor(first.Fuel.Item, int(first.Ticks))
			}
			joined := slices.Concat(steps[:earlier], []Step{first}, steps[earlier+1:later], steps[later+1:])
			if d.affords(joined) {
				steps, later = joined, later-1
				break
			}
		}
	}
	return steps
}

// affords reports whether each step finds its ingredients, and enough wear left in its tool.
func (d draft) affords(steps []Step) bool {
	d = d.clone()
	for _, step := range steps {
		for _, spent := range step.spends() {
			if d.stock[spent.Item] -= spent.Count; d.stock[spent.Item] < 0 {
				return false
			}
		}
		if step.Tool != nil {
			if d.tools = sum(d.tools, Amount{step.Tool, -step.way.times(step.Gives.Count)}); d.usesLeft(step.Tool) < 0 {
				return false
			}
		}
		d.gain(step.Gives)
	}
	return true
}
