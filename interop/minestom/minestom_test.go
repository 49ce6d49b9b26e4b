//go:build interop

package minestom_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
)

var releases = map[string]string{
	"1.21.5": "2025.07.08-1.21.5", "1.21.8": "2025.07.30-1.21.8",
	"1.21.11": "2026.04.13-1.21.11", "26.1": "2026.07.01-26.1.2",
}

func TestOnMinestom(t *testing.T) {
	for _, version := range datatest.Among(slices.Collect(maps.Keys(releases))...) {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			s := join(t, "Witness.java", version, releases[version])
			for _, c := range []struct {
				name string
				run  func(session)
			}{
				{"takes from a chest and puts back", takesAndPuts},
				{"holds, wears and tosses", holdsWearsAndTosses},
				{"conjures in creative", conjures},
				{"reports clicks that are cancelled", reportsCancelledClicks},
				{"leaves nothing open when stopped", leavesNothingOpen},
				{"predicts random clicks", predictsRandomClicks},
				{"hashes components alike", hashesAlike},
				{"hands every component back unchanged", echoesComponents},
				{"walks, digs, places and chats", walksDigsPlacesAndChats},
			} {
				t.Run(c.name, func(t *testing.T) { c.run(session{t, s.server, s.bot, version}) })
			}
		})
	}
}

func takesAndPuts(s session) {
	s.reset(setup{
		Inventory: map[int]stack{12: plain(60, "dirt"), 36: plain(10, "ender_pearl")},
		Chest:     map[int]stack{0: plain(64, "dirt"), 5: plain(30, "dirt"), 6: plain(9, "ender_pearl"), 26: plain(1, "bow")},
	})
	var shop workshop.Workshop
	for _, step := range []struct {
		take  bool
		name  string
		count int
		left  int
	}{{true, "dirt", 71, 23}, {false, "dirt", 100, 123}, {false, "ender_pearl", 10, 19}, {true, "ender_pearl", 17, 2}, {true, "bow", 1, 0}} {
		var visit workshop.Visit
		s.do(func(t *bot.Task) (err error) {
			if step.take {
				visit, err = shop.Take(t, chest, s.item(step.name), step.count)
			} else {
				visit, err = shop.Put(t, chest, s.item(step.name), step.count)
			}
			return err
		})
		server := s.truth()
		s.compare("the chest", visit.Slots, server.Chest)
		s.expectCount("the chest", server.Chest, step.name, step.left)
		if visit.Moved != step.count || len(server.Dropped) > 0 {
			s.Errorf("%+v: moved %d and dropped %v", step, visit.Moved, server.Dropped)
		}
	}
}

func holdsWearsAndTosses(s session) {
	s.reset(setup{Inventory: map[int]stack{
		window.HeadSlot: plain(1, "leather_helmet"), 9: plain(1, "iron_helmet"), 10: plain(1, "shield"), 11: plain(1, "iron_boots"),
		20: plain(1, "iron_pickaxe"), 21: plain(64, "dirt"), 36: plain(9, "dirt"),
	}})
	s.do(func(t *bot.Task) error {
		for _, name := range []string{"iron_helmet", "iron_boots", "shield", "iron_pickaxe"} {
			if _, err := inventory.Equip(t, s.item(name)); err != nil {
				return err
			}
		}
		_, err := inventory.Toss(t, s.item("dirt"), 67)
		return err
	})
	server := s.truth()
	for slot, name := range map[int]string{
		window.HeadSlot: "iron_helmet", window.FeetSlot: "iron_boots", window.OffhandSlot: "shield",
		window.HotbarStart + server.Selected: "iron_pickaxe", 9: "leather_helmet",
	} {
		s.expectCount("the slot", server.Inventory[slot:slot+1], name, 1)
	}
	s.expectCount("the ground", server.Dropped, "dirt", 67)
	s.expectCount("the inventory", server.Inventory, "dirt", 6)
	if len(server.Mispredicted) > 0 {
		s.Errorf("mispredicted: %v", server.Mispredicted)
	}
}

func conjures(s session) {
	s.reset(setup{Creative: true, Inventory: map[int]stack{window.FeetSlot: plain(1, "iron_boots"), 30: plain(5, "dirt")}})
	s.do(func(t *bot.Task) error {
		cleared := inventory.Clear(t)
		_, err := inventory.Give(t, s.item("stone"), 100)
		return cmp.Or(cleared, err, inventory.Hold(t, s.item("torch")))
	})
	server := s.truth()
	for name, want := range map[string]int{"iron_boots": 0, "dirt": 0, "stone": 100} {
		s.expectCount("the inventory", server.Inventory, name, want)
	}
	s.expectCount("the hand", server.Inventory[window.HotbarStart+server.Selected:][:1], "torch", 1)
}

func reportsCancelledClicks(s session) {
	s.reset(setup{Locked: true, Inventory: map[int]stack{9: plain(1, "iron_helmet")}, Chest: map[int]stack{0: plain(9, "diamond")}})
	for _, work := range []bot.Work{
		func(t *bot.Task) error {
			_, err := new(workshop.Workshop).Take(t, chest, s.item("diamond"), 3)
			return err
		},
		func(t *bot.Task) error { _, err := inventory.Equip(t, s.item("iron_helmet")); return err },
	} {
		if err := s.try(work); !fault.Is(err, inventory.Refused) {
			s.Errorf("got %v, want a refusal", err)
		}
		s.expectCount("the chest", s.truth().Chest, "diamond", 9)
	}
}

func leavesNothingOpen(s session) {
	s.reset(setup{Chest: map[int]stack{0: plain(64, "dirt")}})
	for ticks := range 5 {
		err := s.try(func(t *bot.Task) error {
			return t.Within(ticks, func(t *bot.Task) error {
				_, err := new(workshop.Workshop).Take(t, chest, s.item("dirt"), 5)
				return err
			})
		})
		if ticks == 0 && !fault.Is(err, fault.Timeout) {
			s.Errorf("the job was not stopped: %v", err)
		}
		s.do(inventory.Settle)
		server := s.truth()
		s.expectCount("the world", slices.Concat(server.Chest, server.Inventory), "dirt", 64)
	}
}

// predictsRandomClicks leaves out shift-clicks, whose order of slots Minestom has chosen differently.
func predictsRandomClicks(s session) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		start := setup{Inventory: map[int]stack{}, Chest: map[int]stack{}}
		for range 20 {
			kinds := []stack{plain(1+random.IntN(64), "dirt"), plain(1+random.IntN(64), "stone"), plain(1+random.IntN(16), "egg"), plain(1, "bow")}
			start.Inventory[window.MainStart+random.IntN(window.CarriedSize)] = kinds[random.IntN(len(kinds))]
			start.Chest[random.IntN(27)] = kinds[random.IntN(len(kinds))]
		}
		s.reset(start)
		var p *inventory.Plan
		s.do(func(t *bot.Task) error {
			if _, err := inventory.Open(t, func() error { return skill.Click(t, chest) }); err != nil {
				return err
			}
			for p = inventory.NewPlan(t); len(p.Dropped) < 5 || !p.Inventory.Cursor.Empty(); {
				randomClick(p, random)
			}
			return cmp.Or(p.Commit(t), inventory.Close(t))
		})
		server := s.truth()
		s.compare("the planned chest", p.Contents(), server.Chest)
		s.compare("the planned inventory", p.Inventory.Slots[:], server.Inventory)
		if len(server.Mispredicted) > 0 || len(server.Dropped) != len(p.Dropped) {
			s.Fatalf("mispredicted %v; dropped %v, not %v", server.Mispredicted, server.Dropped, p.Dropped)
		}
	}
}

func randomClick(p *inventory.Plan, random *rand.Rand) {
	slot, button := random.IntN(p.Len()), random.IntN(2)
	switch kind := random.IntN(20); {
	case kind == 0 && p.Inventory.Cursor.Empty():
		p.Click(slot, button, window.Throw)
	case kind == 0:
		p.Click(window.Outside, button, window.Pickup)
	case kind < 4:
		p.Click(slot, random.IntN(window.HotbarSize), window.Swap)
	default:
		p.Click(slot, button, window.Pickup)
	}
}

func walksDigsPlacesAndChats(s session) {
	s.reset(setup{Inventory: map[int]stack{20: plain(3, "cobblestone")}})
	server := s.plays(s.truth)
	s.expectCount("the inventory", server.Inventory, "cobblestone", 2)
}

// plays walks, digs, places cobblestone and chats, and returns the server's state afterwards.
func (s session) plays(state func() truth) truth {
	goal := geom.P(10, 5, 9)
	hole, post := goal.Offset(1, -1, 0), goal.Offset(-2, 0, 0)
	s.do(func(t *bot.Task) error {
		_, walked := travel.Go(t, path.Block(goal), travel.Options{})
		_, dug := gather.Dig(t, hole, gather.Options{})
		_, placed := gather.Place(t, post, s.item("cobblestone"), skill.PlaceOptions{}, travel.Options{})
		_, said := skill.Say(t, "done")
		return cmp.Or(walked, dug, placed, said)
	})
	server := state()
	if server.Pos.Block() != goal || !slices.Equal(server.Said, []string{"done"}) {
		s.Errorf("the player is at %v and said %q", server.Pos, server.Said)
	}
	for pos, want := range map[geom.Pos]string{hole: "air", post: "cobblestone"} {
		var got string
		if err := s.server.Try("block", pos, &got); err != nil || got != want {
			s.Errorf("the block at %v is %s, want %s: %v", pos, got, want, err)
		}
	}
	return server
}
