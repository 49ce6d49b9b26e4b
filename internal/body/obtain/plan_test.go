package obtain

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/item"
)

type counts = map[string]int

// situation is a player who holds some items and sees some blocks or mobs, so many ticks away.
func situation(game *data.Game, held, inSight counts) Situation {
	s := Situation{Game: game, Sight: func(name string, _ bool) (float64, bool) {
		ticks, seen := inSight[name]
		return float64(ticks), seen
	}}
	for _, kind := range game.Items().All() {
		s.Inventory.Add(item.New(kind, held[kind.Name]))
	}
	return s
}

func mustPlan(t *testing.T, from Situation, name string, count int) Plan {
	t.Helper()
	want := Amount{from.Game.Items().Named(name), count}
	plan, err := NewPlan(from, want)
	if err != nil {
		t.Fatal(err)
	}
	replay(t, from, plan, want)
	return plan
}

// replay follows a plan by the game's tables alone, and fails at the first step that could not be done.
func replay(t rapid.TB, from Situation, plan Plan, want Amount) {
	t.Helper()
	game, held := from.Game, map[*data.Item]int{}
	for _, stack := range from.Inventory.Carried() {
		held[stack.Item] += stack.Count
	}
	for i, step := range plan {
		require := func(ok bool, what string) {
			t.Helper()
			if !ok {
				t.Fatalf("%v: step %d %s:\n%s", want, i+1, what, strings.Join(plan.Lines(), "\n"))
			}
		}
		for _, spent := range step.spends() {
			held[spent.Item] -= spent.Count
			require(held[spent.Item] >= 0, "lacks "+spent.Item.Name)
		}
		at := func(station string) bool {
			return held[game.Items().Named(station)] > 0 || slices.Contains(slices.Concat(from.Placed, from.Nearby), station)
		}
		switch gives := step.Gives; step.Action {
		case Craft:
			require(slices.ContainsFunc(game.Recipes().For(gives.Item.ID), func(r *data.Recipe) bool {
				return pays(r, step) && (!r.NeedsTable() || at(table))
			}), "follows no recipe that can be made here")
		case Smelt:
			smelting := game.Recipes().Smelt(step.Uses[0].Item.ID)
			require(at(furnace) && smelting.Result == gives.Item.ID && step.Uses[0].Count == gives.Count, "cannot be smelted")
			require(step.Fuel.Count*step.Fuel.Item.FuelTicks >= gives.Count*smelting.Ticks, "has too little fuel")
		case Mine:
			require((step.Tool == nil || held[step.Tool] > 0) && game.Harvests(step.Tool, game.Blocks().Named(step.Source)), "lacks its tool")
		case Hunt:
			require(game.Drops().Mob(game.Entities().Named(step.Source)).Mean(gives.Item.ID, data.ByPlayer) > 0, "hunts the wrong mob")
		}
		held[step.Gives.Item] += step.Gives.Count
	}
	if held[want.Item] < want.Count {
		t.Fatalf("%v: the plan ends with %d:\n%s", want, held[want.Item], strings.Join(plan.Lines(), "\n"))
	}
}

// pays reports whether what a step uses fills a recipe exactly, as often as it takes.
func pays(recipe *data.Recipe, step Step) bool {
	left := slices.Clone(step.Uses)
	for range step.Gives.Count / recipe.Count {
		for _, choice := range recipe.Ingredients {
			if i := slices.IndexFunc(left, func(a Amount) bool { return a.Count > 0 && choice.Has(a.Item.ID) }); i >= 0 {
				left[i].Count--
			} else if len(choice) > 0 {
				return false
			}
		}
	}
	return step.Gives.Count%recipe.Count == 0 && !slices.ContainsFunc(left, func(a Amount) bool { return a.Count > 0 })
}

var forest = counts{"oak_log": 30, "stone": 100, "iron_ore": 600, "coal_ore": 400}

func TestAnIronPickaxeFromNothingTakesOneTripForWood(t *testing.T) {
	got := mustPlan(t, situation(data.Latest(), nil, forest), "iron_pickaxe", 1).Lines()
	want := []string{
		"mine 4 oak_log",
		"craft 16 oak_planks from 4 oak_log",
		"craft 8 stick from 4 oak_planks",
		"craft 1 crafting_table from 4 oak_planks",
		"craft 1 wooden_pickaxe from 3 oak_planks, 2 stick",
		"mine stone for 3 cobblestone with wooden_pickaxe",
		"craft 1 stone_pickaxe from 3 cobblestone, 2 stick",
		"mine iron_ore for 3 raw_iron with stone_pickaxe",
		"mine stone for 8 cobblestone with stone_pickaxe",
		"craft 1 furnace from 8 cobblestone",
		"smelt 3 raw_iron into iron_ingot, burning 2 oak_planks",
		"craft 1 iron_pickaxe from 3 iron_ingot, 2 stick",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAPlanMakesUseOfWhatIsHeldAndSeen(t *testing.T) {
	for name, c := range map[string]struct {
		held, inSight counts
		want          string
		count         int
		steps         string
	}{
		"enough is held":   {counts{"stick": 5}, nil, "stick", 5, ""},
		"count is a total": {counts{"dirt": 5}, counts{"dirt": 5}, "dirt", 7, "mine 2 dirt"},
		"a block is unpacked": {counts{"iron_block": 1, "stick": 2, table: 1}, forest, "iron_pickaxe", 1,
			"craft 9 iron_ingot from 1 iron_block; craft 1 iron_pickaxe from 3 iron_ingot, 2 stick"},
		"a block is not made from itself": {counts{"coal_block": 1, "iron_pickaxe": 1, table: 1}, forest, "coal_block", 2,
			"mine coal_ore for 9 coal with iron_pickaxe; craft 1 coal_block from 9 coal"},
		"woods are mixed": {counts{"birch_planks": 2}, forest, table, 1,
			"mine 1 oak_log; craft 4 oak_planks from 1 oak_log; craft 1 crafting_table from 4 oak_planks"},
		"a held log comes before a near one": {counts{"cherry_log": 1}, forest, table, 1,
			"craft 4 cherry_planks from 1 cherry_log; craft 1 crafting_table from 4 cherry_planks"},
		"the nearer tree": {nil, counts{"oak_log": 300, "spruce_log": 20}, "stick", 1,
			"mine 1 spruce_log; craft 4 spruce_planks from 1 spruce_log; craft 4 stick from 2 spruce_planks"},
		"held coal is burnt": {counts{"beef": 8, "coal": 3, furnace: 1}, forest, "cooked_beef", 8, "smelt 8 beef into cooked_beef, burning 1 coal"},
		"what cannot be replaced is used": {counts{"blaze_rod": 1}, counts{"enderman": 50}, "ender_eye", 1,
			"hunt enderman for 1 ender_pearl; craft 2 blaze_powder from 1 blaze_rod; craft 1 ender_eye from 1 ender_pearl, 1 blaze_powder"},
		"one load is smelted, not two": {counts{"raw_iron": 2, "coal": 2, furnace: 1, "stone_pickaxe": 1}, forest, "iron_ingot", 3,
			"mine iron_ore for 1 raw_iron with stone_pickaxe; smelt 3 raw_iron into iron_ingot, burning 1 coal"},
		"tools are not melted":  {counts{"iron_axe": 1, "iron_ingot": 1, furnace: 1, "coal": 1}, nil, "iron_nugget", 1, "craft 9 iron_nugget from 1 iron_ingot"},
		"a search is announced": {nil, nil, "beef", 1, "hunt cow for 1 beef (none in sight: explore)"},
	} {
		t.Run(name, func(t *testing.T) {
			plan := mustPlan(t, situation(data.Latest(), c.held, c.inSight), c.want, c.count)
			if got := strings.Join(plan.Lines(), "; "); got != c.steps {
				t.Errorf("got %s", got)
			}
		})
	}
}

func makes(plan Plan, name string) bool {
	return slices.ContainsFunc(plan, func(s Step) bool { return s.Gives.Item.Name == name })
}

func TestABetterToolIsMadeOnlyWhenItSavesTime(t *testing.T) {
	from := situation(data.Latest(), nil, forest)
	if makes(mustPlan(t, from, "cobblestone", 5), "stone_pickaxe") || !makes(mustPlan(t, from, "cobblestone", 200), "stone_pickaxe") {
		t.Error("a stone pickaxe should be made for 200 stone, and not for 5")
	}
	if len(mustPlan(t, from, "oak_log", 4)) != 1 || mustPlan(t, from, "oak_log", 64)[0].Gives.Count > 4 {
		t.Error("an axe should be made for 64 logs, and not for 4")
	}
}

func TestAToolThatWillWearOutIsReplaced(t *testing.T) {
	from := situation(data.Latest(), counts{"stick": 2, table: 1}, forest)
	from.Inventory.Add(item.Of(from.Game, "stone_pickaxe", 1).WithDamage(125))
	if plan := mustPlan(t, from, "cobblestone", 20); plan[0].Gives.Count != 6 || !makes(plan, "stone_pickaxe") {
		t.Errorf("got %q", plan.Lines())
	}
}

func TestAnothersTableServesOnlyNearby(t *testing.T) {
	from := situation(data.Latest(), counts{"oak_planks": 9, "stone_pickaxe": 1}, counts{"stone": 50, "coal_ore": 900})
	from.Nearby = []string{table}
	if makes(mustPlan(t, from, furnace, 1), table) || !makes(mustPlan(t, from, "coal_block", 1), table) {
		t.Error("the table should serve for stone that is near, and not for coal that is far")
	}
}

func TestWhatCannotBeHadSaysWhy(t *testing.T) {
	for name, want := range map[string]string{
		"bedrock":         "bedrock cannot be mined, hunted, crafted or smelted",
		"ender_eye":       "needs blaze_powder, which needs blaze_rod, which comes from blaze, which is found in the Nether",
		"quartz_stairs":   "comes from nether_quartz_ore, which is found in the Nether",
		"netherite_ingot": "needs ancient_debris, which is found in the Nether",
		"bread":           "bread needs wheat, which comes only from blocks that someone may have placed",
		"beacon":          "needs nether_star, which is dropped by wither",
		"ice":             "ice drops only to a tool with Silk Touch",
		"cooked_beef":     "cooked_beef needs beef, which comes from cow, which was not found",
	} {
		from := Situation{Game: data.Latest(), RuledOut: map[string]string{"cow": "was not found"}}
		_, err := NewPlan(from, Amount{from.Game.Items().Named(name), 1})
		if !fault.Is(err, Unobtainable) || !strings.Contains(err.Error(), want) || fault.From(err).Hint == "" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAVainSearchIsNamedBeforeAnyOtherLack(t *testing.T) {
	from := situation(data.Latest(), nil, forest)
	from.Searched = "was not found"
	for name, want := range map[string]string{"bamboo_door": "needs bamboo, which was not found", "loom": "ask again at night"} {
		if _, err := NewPlan(from, Amount{from.Game.Items().Named(name), 1}); err == nil || !strings.Contains(fault.From(err).Line(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheEndHasNoWoodForAPickaxe(t *testing.T) {
	from := Situation{Game: data.Latest(), Dimension: end}
	if _, err := NewPlan(from, Amount{from.Game.Items().Named("end_stone"), 1}); err == nil ||
		!strings.Contains(err.Error(), "end_stone needs wooden_pickaxe") || !strings.Contains(err.Error(), "is found in the") {
		t.Errorf("got %v", err)
	}
}

func TestMoreThanAnInventoryHoldsIsRefused(t *testing.T) {
	from := Situation{Game: data.Latest()}
	for _, count := range []int{-1, 0, 37, 1 << 60} {
		if _, err := NewPlan(from, Amount{from.Game.Items().Named("shears"), count}); !fault.Is(err, fault.BadArgument) {
			t.Errorf("%d gives %v", count, err)
		}
	}
}

// plannable returns the items that a player with nothing can plan for in the overworld.
func plannable(t *testing.T, game *data.Game) (kinds []*data.Item) {
	from := Situation{Game: game}
	for _, kind := range game.Items().All()[1:] {
		plan, err := NewPlan(from, Amount{kind, 1})
		if err == nil {
			replay(t, from, plan, Amount{kind, 1})
			kinds = append(kinds, kind)
		} else if !fault.Is(err, Unobtainable) || strings.Contains(err.Error(), "no plan") {
			t.Errorf("%s: %v", kind.Name, err)
		}
	}
	return kinds
}

func TestEveryItemHasASoundPlanOrAReason(t *testing.T) {
	versions := datatest.Versions()
	if testing.Short() {
		t.Skip("plans for every item of every version")
	}
	for _, version := range versions {
		game := data.MustLoad(version)
		planned, all := len(plannable(t, game)), len(game.Items().All())-1
		t.Logf("%s: %d of %d items can be planned", version, planned, all)
		if planned < all*45/100 {
			t.Errorf("%s: only %d of %d", version, planned, all)
		}
	}
}

func TestAPlanIsSoundFromAnyInventory(t *testing.T) {
	game := data.Latest()
	items := game.Items().All()[1:]
	rapid.Check(t, func(t *rapid.T) {
		goal := rapid.SampledFrom(items).Draw(t, "goal")
		want := Amount{goal, rapid.IntRange(1, min(20, 3*goal.StackSize)).Draw(t, "count")}
		from := Situation{Game: game}
		_, emptyHanded := NewPlan(from, want)
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(newMarket(from, goal).items), 0, 12).Draw(t, "held") {
			from.Inventory.Add(item.New(kind, rapid.IntRange(1, min(kind.StackSize, 12)).Draw(t, kind.Name)))
		}
		if plan, err := NewPlan(from, want); err == nil {
			replay(t, from, plan, want)
		} else if emptyHanded == nil {
			t.Fatalf("there is a plan from nothing, but from more: %v", err)
		}
	})
}

func BenchmarkPlanAnIronPickaxe(b *testing.B) {
	from := situation(data.Latest(), nil, forest)
	for b.Loop() {
		if _, err := NewPlan(from, Amount{from.Game.Items().Named("iron_pickaxe"), 1}); err != nil {
			b.Fatal(err)
		}
	}
}
