package inventory

import (
	"cmp"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// fullFood is the food level of a player who cannot eat, in half drumsticks.
const fullFood = 20

// BestFood returns the carried food that does most for a player with the given food level, or nil. It
// passes over what may harm, and what can be eaten on a full stomach, which is precious.
func BestFood(inv *window.Inventory, level int) (best *data.Item) {
	worth := func(food *data.Item) float32 {
		wasted := max(0, level+food.Food-fullFood)
		return float32(food.Food-3*wasted) + food.Saturation
	}
	for _, stack := range inv.Slots[window.MainStart:] {
		food := stack.Item
		if !stack.Empty() && food.Food > 0 && !food.Unsafe && !food.AlwaysEdible && (best == nil || worth(food) > worth(best)) {
			best = food
		}
	}
	return best
}

// Eat eats one of a food, or with nil the best that is carried, and returns which it was.
func Eat(t *bot.Task, food *data.Item) (*data.Item, error) {
	if food == nil {
		if food = BestFood(&t.Inventory, t.Self.Food); food == nil {
			return nil, fault.New(Missing, "there is no ordinary food in the inventory").
				WithHint("get some with mc_obtain, or name a risky or precious food to eat that")
		}
	}
	if food.Food == 0 {
		return nil, fault.New(fault.BadArgument, "%s is not food", food.Name).WithHint("leave out the name to eat the best food that is carried")
	}
	for {
		if creative(t.Bot) || t.Self.Food >= fullFood && !food.AlwaysEdible {
			return nil, fault.New(NotHungry, "the player is not hungry").WithHint("eat when food is below %d, in survival", fullFood)
		}
		interruptions := t.Interruptions()
		eaten, err := chew(t, food)
		switch {
		case err != nil:
			return nil, err
		case eaten:
			return food, nil
		case t.Interruptions() == interruptions:
			return nil, Refusal("eat " + food.Name)
		}
	}
}

func chew(t *bot.Task, food *data.Item) (eaten bool, err error) {
	if err := Hold(t, food); err != nil {
		return false, err
	}
	slot, before, level, interruptions := t.Inventory.HeldSlot(), t.Inventory.Held().Count, t.Self.Food, t.Interruptions()
	if err := t.Send(&proto.UseItem{Sequence: t.NextSequence(), Rotation: new(t.Body.Look)}); err != nil {
		return false, err
	}
	t.Keys.UsingItem = true
	// The food level alone would not do: it cannot rise when full, and in peaceful it rises by itself.
	swallowed := func() bool {
		stack := t.Inventory.Slots[slot]
		return stack.Item != food || stack.Count < before
	}
	_, err = t.Until(food.EatTicks+answerTicks, func() bool { return swallowed() || t.Interruptions() != interruptions })
	t.Keys.UsingItem = false
	if !swallowed() {
		return false, cmp.Or(err, t.Send(&proto.Dig{Action: proto.ReleaseItem}))
	}
	_, err = t.Until(silentTicks, func() bool { return t.Self.Food > level || t.Self.Food == fullFood })
	return true, err
}
