package workshop

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

var seeds = flag.Int("seeds", 4, "how many random runs to make on each version")

// worth values items in halves of a plank and in grains of sand, which no craft or firing here changes.
func worth(stacks []item.Stack) map[string]int {
	wood := map[string]int{"oak_log": 8, "oak_planks": 2, "stick": 1, "wooden_sword": 5, "chest": 16}
	total := map[string]int{}
	for name, count := range counts(stacks) {
		switch {
		case wood[name] > 0:
			total["wood"] += wood[name] * count
		case name == "glass":
			total["sand"] += count
		case name != "coal":
			total[name] += count
		}
	}
	return total
}

// busyScene has a chest, a table and a furnace in reach.
func busyScene(t *testing.T, game *data.Game, latency int) scene {
	s := newScene(t, arena.Config{Game: game, Latency: latency}, "40 oak_log, 70 oak_planks, 20 ender_pearl, 9 sand, 9 coal, 2 iron_helmet, 1 shield")
	s.container(near, "chest", "50 oak_log, 3 stick, 9 ender_pearl")
	s.World.Put(nearToo, "crafting_table")
	s.World.Put(near.Offset(-4, 0, 0), "furnace")
	return s
}

func (s scene) everything() []item.Stack {
	return slices.Concat(s.Player.Inventory().Slots[:], s.onTheGround(), s.World.Container(near), s.World.Container(near.Offset(-4, 0, 0)))
}

func TestBotAndServerAgreeAfterRandomWorkAndNothingIsLost(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		for seed := range *seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { randomRun(t, game, rand.New(rand.NewPCG(uint64(seed), 1))) })
		}
	})
}

func randomRun(t *testing.T, game *data.Game, random *rand.Rand) {
	s := busyScene(t, game, random.IntN(9))
	pick := func(names ...string) string { return names[random.IntN(len(names))] }
	anything := func() string {
		return pick("oak_log", "oak_planks", "stick", "ender_pearl", "iron_helmet", "shield", "wooden_sword")
	}
	made, done := s.everything(), 0
	for step := range 40 {
		name, count := anything(), 1+random.IntN(40)
		work := []bot.Work{
			s.crafts(pick("oak_planks", "stick"), count),
			s.crafts(pick("wooden_sword", "chest"), 1+count%2),
			s.moves(s.Take, near, name, count),
			s.moves(s.Put, near, name, count),
			func(t *bot.Task) error { _, err := inventory.Equip(t, s.Item(name)); return err },
			func(t *bot.Task) error { _, err := inventory.Toss(t, s.Item(name), count/8+1); return err },
			func(t *bot.Task) error {
				_, err := s.Smelt(t, Order{Input: s.Item("sand"), Count: 1, Fuel: []*data.Item{s.Item("coal")}})
				return err
			},
		}[random.IntN(7)]
		s.EachTick = func() {
			switch job := s.Bot.Job(); {
			case job == nil || job.Status().Ticks > 60:
			case random.IntN(15) == 0:
				gift := item.New(s.Item(pick("oak_log", "oak_planks", "ender_pearl", "dirt")), 1+random.IntN(3))
				made = append(made, gift)
				s.Player.Give(gift)
			case random.IntN(80) == 0:
				job.Cancel()
			case random.IntN(80) == 0 && s.Bot.Reflex() == nil:
				held := s.Item(anything())
				s.Bot.Interrupt("reflex", func(t *bot.Task) error { return inventory.Hold(t, held) })
			}
		}
		err := s.Run(600, work)
		if err == nil {
			done++
		} else if code := fault.From(err).Code; !slices.Contains([]fault.Code{inventory.Missing, inventory.Full, NoStation, fault.Cancelled}, code) {
			t.Errorf("failed with %s: %v", code, err)
		}
		s.Until(100, s.Bot.Idle)
		// What was thrown is taken away, or it might be picked up just as the two are compared.
		s.Sync()
		if got, want := worth(s.everything()), worth(made); !maps.Equal(got, want) {
			t.Errorf("there is %s, but should be %s", Tally(got), Tally(want))
		}
		for _, e := range s.World.Entities() {
			if !e.Stack().Empty() {
				e.Kill()
			}
		}
		s.Sync()
		made = s.everything()
		if s.expectAtRest(); t.Failed() {
			t.Fatalf("at step %d, which ended with %v", step, err)
		}
	}
	if done < 8 {
		t.Errorf("only %d of the jobs succeeded", done)
	}
}

func TestACancelAtAnyTickLeavesNothingOpenOrOnTheCursor(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		s := busyScene(t, game, 4)
		before := worth(s.everything())
		for i, work := range []bot.Work{s.crafts("stick", 4), s.crafts("wooden_sword", 1), s.moves(s.Take, near, "oak_log", 1)} {
			for moment := 0; ; moment++ {
				job := s.Start(work)
				if s.Step(moment); job.Ended() {
					break
				}
				job.Cancel()
				_ = s.Finish(2, job) // one that was only closing its window is done, not cancelled
				s.Sync()
				if s.expectAtRest(); len(s.onTheGround()) > 0 || !maps.Equal(worth(s.everything()), before) || t.Failed() {
					t.Fatalf("job %d was cancelled at tick %d, leaving %v on the ground", i, moment, s.onTheGround())
				}
			}
		}
	})
}

func TestWorkGoesOnAfterAReflexAtAnyTick(t *testing.T) {
	eachScene(t, "", func(t *testing.T, s scene) {
		s.World.Put(nearToo, "crafting_table")
		for moment := range 30 {
			clear(s.Player.Inventory().Slots[:])
			s.Player.Inventory().Slots[20] = item.New(s.Item("iron_sword"), 1)
			s.container(near, "chest", "20 oak_planks")
			s.after(moment, func() {
				s.Bot.Interrupt("defend", func(t *bot.Task) error { return inventory.Hold(t, s.Item("iron_sword")) })
			})
			s.Must(100, func(t *bot.Task) error {
				if err := s.moves(s.Take, near, "oak_planks", 17)(t); err != nil {
					return err
				}
				return s.crafts("chest", 1)(t)
			})
			if s.expectOwned("1 iron_sword, 9 oak_planks, 1 chest"); t.Failed() {
				t.Fatalf("the reflex came at tick %d", moment)
			}
		}
	})
}
