package workshop

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
)

func TestWaitingAtAFurnaceIsProgress(t *testing.T) {
	eachScene(t, "8 iron_ore, 3 coal", func(t *testing.T, s scene) {
		s.World.Put(near, "furnace")
		var got Smelted
		start := s.Player.Pos()
		status := s.Must(8*200+45, s.smelts("iron_ore", 8, &got))
		s.expectOwned("8 iron_ingot, 2 coal")
		s.expect("fuel", got.Fuel, "1 coal")
		if got.Made != 8 || got.LeftAt != nil || s.Player.Pos() != start || status.Progress != "smelting iron_ore: 8 of 8" {
			t.Errorf("got %+v at %v, with the progress %q", got, s.Player.Pos(), status.Progress)
		}
	})
}

func TestSmelts(t *testing.T) {
	for _, c := range []struct {
		name, block, have, input string
		count, ticks             int
		want                     string
	}{
		{"with several fuels in turn", "furnace", "4 sand, 1 oak_planks, 1 birch_planks, 2 stick", "sand", 4, 800, "4 glass"},
		{"logs with logs", "furnace", "5 oak_log", "oak_log", 3, 600, "3 charcoal"},
		{"logs, sparing the charcoal", "furnace", "3 oak_log, 1 oak_planks, 1 birch_planks", "oak_log", 3, 600, "3 charcoal"},
		{"in a smoker", "smoker", "3 beef, 2 oak_planks", "beef", 3, 300, "3 cooked_beef"},
		{"more than a stack", "blast_furnace", "66 gold_ore, 10 coal", "gold_ore", 66, 6600, "66 gold_ingot, 1 coal"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, game := range []*data.Game{data.MustLoad(data.Versions()[0]), data.Latest()} {
				s := newScene(t, arena.Config{Game: game, Latency: 4}, c.have)
				s.World.Put(near, c.block)
				s.Must(c.ticks+70, s.smelts(c.input, c.count, new(Smelted)))
				s.expectOwned(c.want)
				s.expect("the furnace", counts(s.World.Container(near)), "")
			}
		})
	}
}

func TestFuelIsChosenToWasteLeast(t *testing.T) {
	s := newScene(t, arena.Config{}, "")
	for _, c := range []struct {
		have  string
		items int
		keep  int
		want  string
		short int
	}{
		{"5 coal, 9 oak_planks", 8, 0, "1 coal", 0},
		{"5 coal, 9 oak_planks", 3, 0, "2 oak_planks", 0},
		{"5 coal, 9 oak_planks", 3, 8, "1 coal, 1 oak_planks", 0},
		{"2 oak_log, 1 oak_planks", 1, 0, "1 oak_planks", 0},
		{"1 coal_block, 2 coal", 9, 0, "2 coal", 0},
		{"1 crafting_table, 1 wooden_pickaxe, 1 chest, 1 lava_bucket, 1 stick", 1, 0, "1 stick", 100},
	} {
		have := stock{}
		for _, stack := range s.stacks(c.have) {
			have[stack.Item] = stack.Count
		}
		portions, short := have.chooseFuel(Order{Keep: map[*data.Item]int{s.Item("oak_planks"): c.keep}}, c.items*200)
		got := map[string]int{}
		for _, p := range portions {
			got[p.fuel.Name] = p.count
		}
		if s.expect(c.have, got, c.want); short != c.short {
			t.Errorf("%s: %d ticks short, want %d", c.have, short, c.short)
		}
	}
}

func TestNamedFuelIsBurntAndItsBucketComesBack(t *testing.T) {
	s := newScene(t, arena.Config{}, "2 sand, 1 lava_bucket, 1 coal")
	s.World.Put(near, "furnace")
	s.Must(420, func(t *bot.Task) error {
		_, err := s.Smelt(t, Order{Input: s.Item("sand"), Count: 2, Fuel: []*data.Item{s.Item("lava_bucket")}})
		return err
	})
	s.expectOwned("2 glass, 1 bucket, 1 coal")
}

func TestTheHeatThatIsLeftIsUsed(t *testing.T) {
	s := newScene(t, arena.Config{}, "4 sand, 1 coal")
	s.World.Put(near, "furnace")
	s.Must(420, s.smelts("sand", 2, new(Smelted)))
	s.Must(420, s.smelts("sand", 2, new(Smelted)))
	s.expectOwned("4 glass")
}

func TestSmeltingSaysWhatIsWrong(t *testing.T) {
	s := newScene(t, arena.Config{}, "9 sand, 1 coal, 1 glass")
	var got Smelted
	s.expectFailure(NoRecipe, "name what goes in, such as", s.smelts("glass", 1, &got))
	s.expectFailure(inventory.Missing, "9 sand in the inventory, not 10", s.smelts("sand", 10, &got))
	s.expectFailure(NoFuel, "as much fuel as 1 coal", s.smelts("sand", 9, &got))
	s.expectFailure(NoStation, "no furnace within 16 blocks", s.smelts("sand", 8, &got))
	s.container(near, "furnace", "2 beef")
	s.expectFailure(NoStation, "already holds 2 beef", s.smelts("sand", 8, &got))
	s.World.Put(nearToo, "furnace")
	s.expectFailure(NoFuel, "as much fuel as 1 coal", s.smelts("sand", 9, &got))
	s.expectOwned("9 sand, 1 coal, 1 glass")
	s.expect("the other furnace", counts(s.World.Container(near)), "2 beef")
}

func TestOtherWorkGoesOnWhileAPlacedFurnaceBurns(t *testing.T) {
	eachScene(t, "3 iron_ore, 6 oak_planks, 1 furnace, 1 stone_pickaxe", func(t *testing.T, s scene) {
		var firing *Firing
		s.Must(50, func(t *bot.Task) (err error) {
			firing, err = s.Load(t, Order{Input: s.Item("iron_ore"), Count: 3})
			return err
		})
		if s.Must(1, s.PackUp); len(s.Standing()) != 1 {
			t.Fatal("a burning furnace was packed up")
		}
		s.Must(20, s.crafts("stick", 8))
		s.Stand(far)
		s.Step(600)
		s.Must(90, func(t *bot.Task) error { _, err := s.Collect(t, firing); return err })
		s.Must(90, s.PackUp)
		s.expectOwned("3 iron_ingot, 8 stick, 1 furnace, 1 stone_pickaxe")
	})
}

func TestAFurnaceIsLeftStandingWithoutAPickaxe(t *testing.T) {
	s := newScene(t, arena.Config{}, "1 sand, 1 coal, 1 furnace")
	s.Must(220, s.smelts("sand", 1, new(Smelted)))
	if s.Must(5, s.PackUp); len(s.Standing()) != 1 {
		t.Errorf("standing: %v", s.Standing())
	}
}

func TestTroubleAtTheFurnaceIsReported(t *testing.T) {
	for _, c := range []struct {
		name    string
		trouble func(scene)
		code    fault.Code
		words   string
	}{
		{"emptied", func(s scene) { s.container(near, "furnace", "") }, inventory.Missing, "only 0 of 3 glass"},
		{"broken", func(s scene) { s.World.Break(near) }, inventory.Closed, "window closed"},
		{"fuel stolen", func(s scene) { s.container(near, "furnace", "3 sand") }, NoFuel, "lacks as much fuel"},
		{"jammed", func(s scene) { s.container(near, "furnace", "3 sand, 1 coal, 1 dirt") }, fault.Timeout, "has made nothing"},
		{"cancelled", func(s scene) { s.Bot.Stop() }, fault.Cancelled, "cancelled"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newScene(t, arena.Config{}, "3 sand, 2 oak_planks")
			s.World.Put(near, "furnace")
			s.after(50, func() { c.trouble(s) })
			var got Smelted
			s.expectFailure(c.code, c.words, s.smelts("sand", 3, &got))
			s.Step(40)
			if s.expectAtRest(); got.Made != s.Player.Count("glass") {
				t.Errorf("reported %d glass, but has %d", got.Made, s.Player.Count("glass"))
			}
			if left := len(counts(s.World.Container(near))) > 0; c.code == fault.Cancelled && (!left || got.LeftAt == nil) {
				t.Errorf("left at %v", got.LeftAt)
			}
		})
	}
}
