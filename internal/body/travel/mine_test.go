package travel_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/internal/server/practice"
)

var mines = flag.Int("mines", 3, "how many seeded trips to make through rock")

// Two trips in three are on generated terrain, and the third on real terrain.
func TestTunnelsLeadToOresAndBackToTheSurface(t *testing.T) {
	count, made := *mines, 0
	if testing.Short() {
		count = 1
	}
	for seed := range count {
		if t.Run(fmt.Sprint(seed), func(t *testing.T) { mine(t, uint64(seed)) }) {
			made++
		}
	}
	t.Logf("%d of %d trips made", made, count)
}

func mine(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	game := data.MustLoad([]string{"1.16.5", "26.1"}[seed%2])
	server := practice.Config{Scenario: "peaceful", Seed: int64(seed), ViewDistance: 4}
	if seed%3 == 2 {
		terrain := sampleworld.Load(t, []string{"world-1.16", "world-1.18.1"}[seed%2], game)
		server.Terrain = saved{terrain, terrain.Journey(seed).From}
	}
	a := newArena(t, arena.Config{Game: game, Server: server})
	a.Give("diamond_pickaxe", 1)
	home := a.Player.Pos().Block()
	a.Stand(home)
	for _, ore := range []string{"iron_ore", "diamond_ore", "gold_ore"} {
		target := pickOre(a, random, ore)
		status := a.Must(9000, going(path.Reach(target), work))
		t.Logf("%s at %v: %+v, %d blocks changed", ore, target, status.Result, len(status.Changes))
	}
	status := arrive(t, a, 12_000, home, work)
	t.Logf("home: %+v, %d blocks changed", status.Result, len(status.Changes))
}

// pickOre returns any block of an ore within three chunks that touches no fluid.
func pickOre(a *arena.Arena, random *rand.Rand, ore string) geom.Pos {
	w, blocks, from := a.Bot.World, a.Game.Blocks(), a.Player.Pos().Block()
	for {
		at := geom.P(from.X+random.IntN(96)-48, w.MinY()+random.IntN(128), from.Z+random.IntN(96)-48)
		wet := func(side geom.Face) bool { return blocks.Is(w.State(at.Side(side)), data.Water|data.Lava) }
		if name := blocks.Of(w.State(at)).Name; (name == ore || name == "deepslate_"+ore) && !slices.ContainsFunc(geom.Faces[:], wet) {
			return at
		}
	}
}

func TestTunnelsStayClearOfPocketsOfWaterLavaAndGravel(t *testing.T) {
	for seed := range uint64(*mines) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			config := arena.Config{Game: data.MustLoad([]string{"1.16.5", "26.1"}[seed%2]), Latency: int(seed / 2 % 2 * 4)}
			if seed%3 == 0 {
				config.Bot.Neck = slowNeck
			}
			a := newArena(t, config)
			a.World.Fill(geom.P(2, 5, -14), geom.P(30, 30, 14), "stone")
			pockets := []string{"air", "air", "air", "gravel", "gravel", "sand", "water", "water", "lava", "dirt"}
			for range 90 {
				low := geom.P(4+random.IntN(21), 5+random.IntN(21), random.IntN(21)-12)
				high := low.Offset(random.IntN(5), random.IntN(4), random.IntN(5))
				a.World.Fill(low.Offset(-1, -1, -1), high.Offset(1, 0, 1), "stone")
				a.World.Fill(low, high, pockets[random.IntN(len(pockets))])
			}
			a.Give("diamond_pickaxe", 1)
			a.Give("dirt", 32)
			options := travel.Options{MayDig: true, MayPlace: seed%5 > 0}
			for range 4 {
				a.Must(6000, going(path.Near{Pos: geom.P(6+random.IntN(20), 7+random.IntN(21), random.IntN(20)-10), Radius: 5}, options))
			}
			arrive(t, a, 6000, geom.P(0, 5, 0), options)
		})
	}
}

func TestScaffoldSparesWhatMustBeKept(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.Give("cobblestone", 10)
	a.Give("dirt", 2)
	a.Give("diamond_block", 20)
	options := travel.Options{MayPlace: true, Keep: map[string]int{"cobblestone": 8}}
	mentions(t, a.Fails(path.NoRoute, 200, going(path.Block{Y: 10}, options)), "from 0 5 0")
	arrive(t, a, 200, geom.P(0, 9, 0), options)
	if a.Player.Count("cobblestone") != 8 || a.World.BlockName(geom.P(0, 5, 0)) != "dirt" {
		t.Errorf("%d cobblestone left", a.Player.Count("cobblestone"))
	}
}

func TestAPillarRisesOverAVerySlowLink(t *testing.T) {
	a := newArena(t, arena.Config{Latency: 16})
	a.Give("dirt", 5)
	arrive(t, a, 400, geom.P(0, 10, 0), place)
}

func TestAWallThatTheServerProtectsIsDugElsewhere(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(-2, 4, -2), geom.P(2, 8, 2), "stone")
	a.World.Fill(geom.P(-1, 5, -1), geom.P(1, 6, 1), "air")
	a.World.Protect(geom.P(0, 0, -2), geom.P(2, 8, 2))
	a.ExpectCorrections(practice.Protected)
	a.Give("iron_pickaxe", 1)
	arrive(t, a, 1200, geom.P(8, 5, 0), dig)
}

func TestABuriedBodyDigsItselfOut(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(-1, 5, -1), geom.P(1, 7, 1), "gravel")
	a.Give("iron_shovel", 1)
	if arrive(t, a, 400, geom.P(6, 5, 0), dig); a.Player.Deaths() > 0 {
		t.Error("suffocated")
	}
}
