package inventory_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// roundTrip is the ticks that a job with one run of clicks takes at the tests' latency.
const roundTrip = 6

type player struct {
	*arena.Arena
	t *testing.T
}

// newPlayer has spent the round trip in which a bot learns that its server answers.
func newPlayer(t *testing.T, config arena.Config) player {
	p := player{arena.New(t, config), t}
	p.Must(roundTrip, inventory.Tidy)
	return p
}

func eachPlayer(t *testing.T, test func(player)) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		test(newPlayer(t, arena.Config{Game: game, Latency: 4}))
	})
}

func (p player) set(slot, count int, name string) {
	p.Player.Inventory().Slots[slot] = item.New(p.Item(name), count)
}

// expect checks a slot on both sides.
func (p player) expect(slot int, want string) {
	p.t.Helper()
	if got, believed := p.Player.Inventory().Slots[slot], p.Bot.Inventory.Slots[slot]; got.String() != want || !believed.Equal(got) {
		p.t.Errorf("slot %d holds %v and the bot believes %v, want %s", slot, got, believed, want)
	}
}

func (p player) expectHeld(want string) {
	p.t.Helper()
	p.expect(p.Player.Inventory().HeldSlot(), want)
}

func (p player) holds(name string) bot.Work {
	return func(t *bot.Task) error { return inventory.Hold(t, p.Item(name)) }
}

func (p player) equips(name string) bot.Work {
	return func(t *bot.Task) error { _, err := inventory.Equip(t, p.Item(name)); return err }
}

func (p player) eats(name string) bot.Work {
	return func(t *bot.Task) error { _, err := inventory.Eat(t, p.Game.Items().Named(name)); return err }
}

func TestHoldsFromTheHotbarAtOnceAndFromElsewhereInARoundTrip(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(40, 1, "bow")
		p.set(20, 5, "dirt")
		p.set(window.OffhandSlot, 3, "torch")
		p.Must(1, p.holds("bow"))
		p.expectHeld("1 bow")
		p.Must(roundTrip, p.holds("dirt"))
		p.expectHeld("5 dirt")
		p.Must(roundTrip, p.holds("torch"))
		p.expectHeld("3 torch")
		p.Fails(inventory.Missing, 1, p.holds("diamond"))
	})
}

func TestAFullHotbarGivesUpWhatIsNoTool(t *testing.T) {
	eachPlayer(t, func(p player) {
		for place := range window.HotbarSize {
			p.set(window.HotbarStart+place, 1, "iron_pickaxe")
		}
		p.set(41, 9, "egg")
		p.set(20, 5, "dirt")
		p.Must(roundTrip, p.holds("dirt"))
		p.expect(41, "5 dirt")
		p.expect(20, "9 egg")
	})
}

func TestEquipExchangesArmourUnlessItIsCursed(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(9, 1, "leather_boots")
		p.set(10, 1, "iron_boots")
		p.set(11, 1, "shield")
		for _, name := range []string{"leather_boots", "iron_boots", "iron_boots", "shield"} {
			p.Must(roundTrip, p.equips(name))
		}
		p.expect(window.FeetSlot, "1 iron_boots")
		p.expect(10, "1 leather_boots")
		p.expect(window.OffhandSlot, "1 shield")
		feet := p.Player.Inventory().Worn(data.Feet)
		*feet = feet.WithEnchantment("binding_curse", 1)
		p.Fails(inventory.Refused, 1, p.equips("leather_boots"))
	})
}

func TestTossesAnExactCountAndTheHotbarLast(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(36, 30, "dirt")
		p.set(20, 64, "dirt")
		for _, c := range []struct {
			count, tossed int
			left          string
		}{{71, 71, "23 dirt"}, {1, 1, "22 dirt"}, {100, 22, "nothing"}} {
			var tossed int
			p.Must(roundTrip, func(t *bot.Task) (err error) { tossed, err = inventory.Toss(t, p.Item("dirt"), c.count); return err })
			if p.expect(36, c.left); tossed != c.tossed {
				p.t.Errorf("tossed %d of %d, want %d", tossed, c.count, c.tossed)
			}
		}
	})
}

func TestMoveTakesAnyCountInFewClicks(t *testing.T) {
	p := newPlayer(t, arena.Config{})
	p.set(9, 64, "dirt")
	for n := 1; n <= 64; n++ {
		p.Must(2, func(task *bot.Task) error {
			plan, before := inventory.NewPlan(task), task.Windows.LastAction
			plan.Move(10, 9, 64)
			plan.Move(9, 10, n)
			err := plan.Commit(task)
			if clicks := task.Windows.LastAction - before; clicks > 24 {
				t.Errorf("%d items took %d clicks", n, clicks)
			}
			return err
		})
		p.expect(10, item.New(p.Item("dirt"), n).String())
	}
}

func TestEatsWhatFitsItsHunger(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(9, 2, "cooked_beef")
		p.set(10, 2, "carrot")
		p.set(11, 2, "rotten_flesh")
		p.set(12, 2, "golden_apple")
		p.Fails(inventory.NotHungry, 1, p.eats(""))
		p.Fails(fault.BadArgument, 1, p.eats("dirt"))
		for level, name := range []string{9: "cooked_beef", 18: "carrot"} {
			if name != "" {
				p.Player.SetFood(level)
				if p.Must(50, p.eats("")); p.Player.Count(name) != 1 || p.Bot.Self.Food != min(level+p.Item(name).Food, 20) {
					p.t.Errorf("at food %d: %d %s are left, and food is %d", level, p.Player.Count(name), name, p.Bot.Self.Food)
				}
			}
		}
		p.Must(50, p.eats("golden_apple"))
		p.expectHeld("1 golden_apple")
	})
}

func TestACancelledMealIsNotEaten(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(36, 2, "bread")
		p.Player.SetFood(10)
		job := p.Start(p.eats("bread"))
		p.Step(10)
		job.Cancel()
		if err := p.Finish(2, job); !fault.Is(err, fault.Cancelled) {
			p.t.Errorf("got %v", err)
		}
		p.Step(40)
		p.expectHeld("2 bread")
	})
}

func TestInCreativeWhatIsMissingIsConjured(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.Player.SetMode(proto.Creative)
		p.Give("dirt", 64*9)
		p.Must(roundTrip, p.holds("torch"))
		if p.expectHeld("1 torch"); p.Player.Count("dirt") != 64*9 {
			p.t.Error("something was overwritten")
		}
	})
}

func TestASilentServerConfirmsNothing(t *testing.T) {
	p := newPlayer(t, arena.Config{})
	p.set(9, 5, "dirt")
	job := p.Start(func(t *bot.Task) error { _, err := inventory.Toss(t, p.Item("dirt"), 5); return err })
	for range 6 * bot.TicksPerSecond {
		p.Bot.Step() // and not the server
	}
	if err := job.Status().Err; !fault.Is(err, fault.Timeout) {
		t.Errorf("got %v", err)
	}
}

func TestARefusedRunOfACancelledJobLeavesNothingOnTheCursor(t *testing.T) {
	eachPlayer(t, func(p player) {
		p.set(36, 10, "dirt")
		job := p.Start(func(t *bot.Task) error { _, err := inventory.Toss(t, p.Item("dirt"), 9); return err })
		p.Step(1)
		p.Give("dirt", 3) // before the clicks arrive
		job.Cancel()
		p.Step(3 * roundTrip)
		if cursor := p.Player.Cursor(); !cursor.Empty() || !p.Bot.Inventory.Cursor.Empty() {
			p.t.Errorf("the cursor holds %v", cursor)
		}
	})
}
