package console

import (
	"math"

	"github.com/golem/golem/internal/mc/command"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

// maxStacksGiven is the game's limit on one give.
const maxStacksGiven = 100

func (c *Console) itemCommands() []*node {
	players := command.Players(c.game)
	return []*node{
		word("give", argument("targets", players, argument("item", command.ItemStack(c.game),
			argument("count", command.Integer(1, math.MaxInt32)).Runs(give),
		).Runs(give))).Requires(gameMaster),
		word("clear", argument("targets", players, argument("item", command.ItemPredicate(c.game),
			argument("maxCount", command.Integer(0, math.MaxInt32)).Runs(clearItems),
		).Runs(clearItems)).Runs(clearItems)).Runs(clearItems).Requires(gameMaster),
	}
}

func give(s source, args arguments) error {
	targets, err := s.players(args, "targets")
	if err != nil {
		return err
	}
	wanted, count := command.Get[command.Item](args, "item"), command.GetOr(args, "count", 1)
	stack := s.server.WithDetails(item.New(wanted.Kind, count), wanted.Data)
	name, custom := stack.CustomName()
	if !custom {
		name = s.itemName(wanted.Kind.Name)
	}
	name = s.words("chat.square_brackets", name)
	if most := maxStacksGiven * wanted.Kind.StackSize; count > most {
		return command.Fail("commands.give.failed.toomanyitems", most, name)
	}
	for _, p := range targets {
		p.Give(stack)
	}
	ending, subject := counted(targets)
	s.announce("commands.give.success"+ending, count, name, subject)
	return nil
}

// itemName uses the block's name for an item that has none of its own.
func (s source) itemName(id string) text.Component {
	if _, own := s.game.Translate("item.minecraft." + id); own {
		return text.Translate("item.minecraft." + id)
	}
	return text.Translate("block.minecraft." + id)
}

// clearItems only counts the items if the most to remove is 0.
func clearItems(s source, args arguments) error {
	targets, err := s.players(args, "targets")
	if err != nil {
		return err
	}
	wanted, filtered := args["item"].(command.Item)
	most, total := command.GetOr(args, "maxCount", math.MaxInt32), 0
	for _, p := range targets {
		left := most
		for _, stack := range belongings(p.Inventory()) {
			if filtered && !wanted.Matches(stack.ID()) {
				continue
			}
			taken := min(stack.Count, left)
			if most == 0 {
				total += stack.Count
			}
			*stack, left, total = stack.WithCount(stack.Count-taken), left-taken, total+taken
		}
	}
	ending, subject := counted(targets)
	switch {
	case total == 0:
		return command.Fail("clear.failed"+ending, subject)
	case most == 0:
		s.announce("commands.clear.test"+ending, total, subject)
		return nil
	}
	s.announce("commands.clear.success"+ending, total, subject)
	return nil
}

// belongings lists a player's stacks in the order in which the game clears them.
func belongings(inv *window.Inventory) []*item.Stack {
	var stacks []*item.Stack
	for index := range window.OffhandButton + 1 {
		stacks = append(stacks, &inv.Slots[window.FromPlayerIndex(index)])
	}
	for slot := window.GridStart; slot < window.HeadSlot; slot++ {
		stacks = append(stacks, &inv.Slots[slot])
	}
	return append(stacks, &inv.Cursor)
}
