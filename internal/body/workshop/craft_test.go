package workshop

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

func TestCraftingOntoAStackStaysInStepWhileTheServerAddsAnItem(t *testing.T) {
	eachScene(t, "", func(t *testing.T, s scene) {
		// The gift crosses every click in turn, and is also of the kinds that are being moved.
		for gift, want := range map[string]string{"torch": "9 oak_planks, 1 torch", "oak_log": "9 oak_planks, 1 oak_log"} {
			for moment := range 19 {
				clear(s.Player.Inventory().Slots[:])
				s.Give("oak_log", 2)
				s.Give("oak_planks", 1)
				s.after(moment, func() { s.Give(gift, 1) })
				s.Must(80, func(t *bot.Task) error {
					if err := s.crafts("oak_planks", 4)(t); err != nil {
						return err
					}
					return s.crafts("oak_planks", 4)(t)
				})
				if s.expectOwned(want); t.Failed() {
					t.Fatalf("the %s came at tick %d", gift, moment)
				}
			}
		}
	})
}

func TestCrafts(t *testing.T) {
	for _, c := range []struct {
		name, have, product string
		count               int
		want                string
	}{
		{"rounds up to whole crafts", "3 oak_log", "oak_planks", 5, "8 oak_planks, 1 oak_log"},
		{"more than a stack", "70 oak_log", "oak_planks", 280, "280 oak_planks"},
		{"mixed woods", "5 oak_planks, 3 birch_planks", "stick", 16, "16 stick"},
		{"a shape with gaps", "7 cobblestone, 5 stick", "stone_pickaxe", 2, "2 stone_pickaxe, 1 cobblestone, 1 stick"},
		{"shapeless", "2 iron_ingot, 1 flint", "flint_and_steel", 1, "1 flint_and_steel, 1 iron_ingot"},
		{"by two recipes", "1 iron_block, 9 iron_nugget", "iron_ingot", 10, "10 iron_ingot"},
		{"with buckets left over", "6 milk_bucket, 4 sugar, 2 egg, 6 wheat", "cake", 2, "2 cake, 6 bucket"},
		{"small stacks", "20 ender_pearl, 20 blaze_powder", "ender_eye", 20, "20 ender_eye"},
	} {
		t.Run(c.name, func(t *testing.T) {
			eachScene(t, c.have, func(_ *testing.T, s scene) {
				s.World.Put(near, "crafting_table")
				s.Must(60, s.crafts(c.product, c.count))
				s.expectOwned(c.want)
			})
		})
	}
}

func TestACraftTakesTwoRoundTripsAndATableTwoMore(t *testing.T) {
	s := newScene(t, arena.Config{}, "16 oak_log, 2 stick")
	s.World.Put(near, "crafting_table")
	s.Must(3, s.crafts("oak_planks", 64))
	var crafted Crafted
	s.Must(6, func(t *bot.Task) (err error) {
		crafted, err = s.Craft(t, s.Item("wooden_pickaxe"), 1)
		return err
	})
	if s.expect("used", crafted.Used, "3 oak_planks, 2 stick"); crafted.Made != 1 {
		t.Errorf("made %d", crafted.Made)
	}
}

func TestFollowUsesTheItemsThatItIsGiven(t *testing.T) {
	s := newScene(t, arena.Config{}, "20 oak_planks, 4 birch_planks")
	birch := data.Ingredient{s.Item("birch_planks").ID}
	recipe := &data.Recipe{Result: s.Item("stick").ID, Count: 4, Width: 1, Height: 2, Ingredients: []data.Ingredient{birch, birch}}
	s.Must(10, func(t *bot.Task) error { _, err := s.Follow(t, recipe, 2); return err })
	s.expectOwned("20 oak_planks, 8 stick")
}

func TestARecipeThatTheServerLacksIsRefusedAndCostsNothing(t *testing.T) {
	eachScene(t, "5 dirt", func(_ *testing.T, s scene) {
		wishful := &data.Recipe{Result: s.Item("diamond").ID, Count: 1, Ingredients: []data.Ingredient{{s.Item("dirt").ID}}}
		s.expectFailure(inventory.Refused, "craft diamond", func(t *bot.Task) error { _, err := s.Follow(t, wishful, 2); return err })
		s.expectOwned("5 dirt")
	})
}

func TestCraftingSaysWhatIsWrong(t *testing.T) {
	s := newScene(t, arena.Config{}, "4 iron_ingot, 3 stick")
	s.expectFailure(inventory.Missing, "lacks 2 iron_ingot, 1 stick; there is enough for 1", s.crafts("iron_pickaxe", 2))
	s.expectFailure(inventory.Missing, "lacks 8 oak_planks or similar", s.crafts("chest", 1))
	s.expectFailure(NoStation, "no crafting_table within 16 blocks", s.crafts("iron_pickaxe", 1))
	s.expectFailure(NoRecipe, "sand with mc_smelt", s.crafts("glass", 1))
	s.expectFailure(NoRecipe, "dirt cannot be crafted", s.crafts("dirt", 1))
	s.expectOwned("4 iron_ingot, 3 stick")
}

func TestANamedItemIsNotUsedUp(t *testing.T) {
	s := newScene(t, arena.Config{}, "")
	s.Player.Give(item.New(s.Item("oak_log"), 1).WithCustomName(text.Component{Text: "First tree"}))
	s.expectFailure(inventory.Missing, "lacks 1 ", s.crafts("oak_planks", 1))
}

func TestAFullInventoryCraftsWhatFitsAndDropsNothing(t *testing.T) {
	dirt := fmt.Sprint(64*(window.CarriedSize-2), " dirt")
	eachScene(t, dirt+", 5 oak_log, 54 oak_planks", func(_ *testing.T, s scene) {
		s.expectFailure(inventory.Full, "no room for oak_planks", s.crafts("oak_planks", 12))
		s.expectOwned(dirt + ", 3 oak_log, 62 oak_planks")
		s.Must(20, s.crafts("oak_planks", 12)) // the last logs leave their slot free
		s.expectOwned(dirt + ", 74 oak_planks")
	})
}

func TestWalksToAStandingTableAndLeavesIt(t *testing.T) {
	s := newScene(t, arena.Config{}, "8 oak_planks, 1 crafting_table")
	s.World.Put(far, "crafting_table")
	s.Must(80, s.crafts("chest", 1))
	s.Must(1, s.PackUp)
	if s.expectOwned("1 chest, 1 crafting_table"); s.World.BlockName(far) != "crafting_table" {
		t.Error("the table is gone")
	}
}

func TestPlacesATableOnceAndTakesItBack(t *testing.T) {
	eachScene(t, "16 oak_planks, 1 crafting_table", func(t *testing.T, s scene) {
		s.Must(40, s.crafts("chest", 1))
		s.Must(30, s.crafts("chest", 1))
		placed := s.Standing()
		if len(placed) != 1 || s.World.BlockName(placed[0]) != "crafting_table" {
			t.Fatalf("standing: %v", placed)
		}
		s.Must(130, s.PackUp)
		if s.expectOwned("2 chest, 1 crafting_table"); len(s.Standing()) > 0 || s.World.BlockName(placed[0]) != "air" {
			t.Errorf("a station still stands at %v", s.Standing())
		}
	})
}

func TestATableOutOfReachGivesWayToTheCarriedOne(t *testing.T) {
	s := newScene(t, arena.Config{}, "8 oak_planks")
	s.World.Fill(far.Offset(-1, -1, -1), far.Offset(1, 1, 1), "obsidian")
	s.World.Put(far, "crafting_table")
	s.expectFailure(NoStation, "no crafting_table nearby can be used", s.crafts("chest", 1))
	s.Give("crafting_table", 1)
	s.Must(450, s.crafts("chest", 1))
	s.expectOwned("1 chest")
}

func TestInAShaftANicheIsCutOnlyIfDiggingIsAllowed(t *testing.T) {
	s := newScene(t, arena.Config{}, "8 oak_planks, 1 crafting_table")
	s.World.Fill(geom.P(-3, 5, -3), geom.P(3, 8, 3), "dirt")
	s.World.Fill(geom.P(0, 5, 0), geom.P(0, 8, 0), "air")
	s.expectFailure(NoStation, "no room to place", s.crafts("chest", 1))
	s.Travel.MayDig = true
	s.Must(40, s.crafts("chest", 1))
	s.Must(120, s.PackUp)
	s.expectOwned("1 chest, 1 crafting_table, 1 dirt")
}

func TestAQuoteCountsWhatIsUsedAndMissing(t *testing.T) {
	s := newScene(t, arena.Config{}, "4 oak_planks, 1 birch_planks, 2 stick")
	quote, err := QuoteCraft(s.Game, s.Player.Inventory(), s.Item("wooden_pickaxe"), 2)
	if err != nil || quote.Makes != 1 || !quote.NeedsTable {
		t.Errorf("got %+v, %v", quote, err)
	}
	s.expect("uses", quote.Uses, "3 oak_planks, 2 stick")
	if got := Tally(quote.Missing); got != "1 oak_planks or similar, 2 stick" {
		t.Errorf("missing %s", got)
	}
}
