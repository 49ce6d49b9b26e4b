package skill

import (
	"cmp"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// Tool is a way to dig a block.
type Tool struct {
	// Slot is in the inventory. It may be empty, for the bare hand.
	Slot int
	// Ticks is the time on dry ground.
	Ticks int
	// Harvests says that the block will drop.
	Harvests bool

	wears bool
	tier  data.Tier
}

// BestTool returns the way to dig a block that yields its drop, and then takes the least time, and then
// wears out the least. A nil allowed allows every item. It reports false if there is no way at all.
func BestTool(b *bot.Bot, block data.State, allowed func(item.Stack) bool) (best Tool, ok bool) {
	kind, creative := b.Game.Blocks().Of(block), b.Self.GameMode == proto.Creative
	consider := func(slot int, stack item.Stack) {
		if allowed != nil && !allowed(stack) || creative && isWeapon(stack) {
			return
		}
		ticks, breaks := b.DigTicks(block, stack, state.Stance{})
		tool := Tool{Slot: slot, Ticks: ticks, Harvests: creative || b.Game.Harvests(stack.Item, kind)}
		if tool.wears = stack.MaxDamage() > 0 && kind.Hardness > 0 && !creative; tool.wears {
			tool.tier = stack.Item.Tier
		}
		if breaks && (!ok || tool.compare(best) < 0) {
			best, ok = tool, true
		}
	}
	consider(b.Inventory.HeldSlot(), *b.Inventory.Held())
	for slot, stack := range b.Inventory.Carried() {
		// Only a tool is worth the clicks that bring it to the hotbar, unless nothing there will do.
		if slot >= window.HotbarStart || stack.MaxDamage() > 0 || !ok {
			consider(slot, stack)
		}
	}
	return best, ok
}

func (t Tool) compare(other Tool) int {
	rank := func(worse bool) int {
		if worse {
			return 1
		}
		return 0
	}
	return cmp.Or(rank(!t.Harvests)-rank(!other.Harvests), t.Ticks-other.Ticks, rank(t.wears)-rank(other.wears), cmp.Compare(t.tier, other.tier))
}

// isWeapon reports whether an item breaks no block in creative mode.
func isWeapon(stack item.Stack) bool {
	return !stack.Empty() && stack.Item.Tool == data.Sword || stack.Name() == "trident" || stack.Name() == "mace"
}

// DigTimes returns how long each block takes to dig with the best tool, on dry ground.
func DigTimes(b *bot.Bot) func(data.State) (ticks int, ok bool) {
	return func(block data.State) (int, bool) {
		tool, ok := BestTool(b, block, nil)
		return tool.Ticks, ok && tool.Ticks <= longestDig
	}
}

// ToolFor names the least tool with which a block drops, such as "stone_pickaxe", or "" for the hand.
func ToolFor(block *data.Block) string {
	switch {
	case !block.RequiresTool:
		return ""
	case block.Tool == data.NoTool:
		return "shears"
	}
	return block.Tier.String() + "_" + block.Tool.String()
}

// LacksTool is the failure of having nothing with which a block drops.
func LacksTool(block *data.Block) error {
	return fault.New(NeedsTool, "%s drops nothing with the tools at hand", block.Name).WithHint("get %s or better first, with mc_obtain", cmp.Or(ToolFor(block), "another tool"))
}
