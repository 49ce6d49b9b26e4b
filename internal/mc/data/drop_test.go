package data

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBlocksDropWhatTheyDoInTheGame(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		iron := "raw_iron"
		if g.Name == "1.16.5" {
			iron = "iron_ore"
		}
		for _, c := range []struct {
			state string
			cause Cause
			item  string
			mean  float64
		}{
			{"stone", 0, "cobblestone", 1}, {"stone", 0, "stone", 0}, {"stone", WithSilkTouch, "stone", 1}, {"stone", WithSilkTouch, "cobblestone", 0},
			{"iron_ore", 0, iron, 1}, {"lapis_ore", 0, "lapis_lazuli", 6.5}, {"clay", 0, "clay_ball", 4},
			{"gravel", 0, "flint", 0.1}, {"gravel", 0, "gravel", 0.9}, {"glass", 0, "glass", 0}, {"bedrock", 0, "bedrock", 0},
			{"oak_leaves", 0, "apple", 0.005}, {"birch_leaves", 0, "apple", 0}, {"oak_leaves", WithShears, "oak_leaves", 1},
			{"grass", 0, "wheat_seeds", 0.125}, {"wheat[age=6]", 0, "wheat", 0}, {"wheat[age=7]", 0, "wheat_seeds", 19.0 / 7},
			{"oak_slab[type=double]", 0, "oak_slab", 2}, {"oak_door[half=upper]", 0, "oak_door", 0}, {"wall_torch", 0, "torch", 1},
		} {
			loot := g.Drops().Block(g.Blocks().MustParse(c.state))
			if got := loot.Mean(g.Items().Named(c.item).ID, c.cause); math.Abs(got-c.mean) > 1e-9 {
				t.Errorf("%s (cause %b) drops %v %s, want %v", c.state, c.cause, got, c.item, c.mean)
			}
		}
	})
}

func TestMobsDropWhatTheyDoInTheGame(t *testing.T) {
	eachVersion(t, func(t *testing.T, g *Game) {
		for _, c := range []struct {
			mob   string
			cause Cause
			item  string
			mean  float64
		}{
			{"cow", 0, "beef", 2}, {"cow", OnFire, "beef", 0}, {"cow", OnFire, "cooked_beef", 2}, {"cow", 0, "leather", 1},
			{"blaze", 0, "blaze_rod", 0}, {"blaze", ByPlayer, "blaze_rod", 0.5}, {"spider", ByPlayer, "spider_eye", 1.0 / 3},
			{"zombie", ByPlayer, "potato", 0.025 / 3},
		} {
			loot := g.Drops().Mob(g.Entities().Named(c.mob))
			if got := loot.Mean(g.Items().Named(c.item).ID, c.cause); math.Abs(got-c.mean) > 1e-9 {
				t.Errorf("%s (cause %b) drops %v %s, want %v", c.mob, c.cause, got, c.item, c.mean)
			}
		}
	})
}

func TestGravelGivesFlintOrItselfAndNeverBoth(t *testing.T) {
	g, random, flints := Latest(), rand.New(rand.NewPCG(1, 2)), 0
	loot := g.Drops().Block(g.Blocks().MustParse("gravel"))
	for range 10_000 {
		yields := loot.Roll(0, random)
		if len(yields) != 1 || yields[0].Count != 1 {
			t.Fatalf("got %v", yields)
		}
		if yields[0].Item == g.Items().Named("flint").ID {
			flints++
		}
	}
	if flints < 900 || flints > 1100 {
		t.Errorf("%d flints in 10,000", flints)
	}
}
