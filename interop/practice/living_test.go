//go:build interop

package practice_test

import (
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/server/practice"
)

func TestMineflayerHuntsEatsAndMeetsMonsters(t *testing.T) {
	var games sync.WaitGroup
	for _, version := range datatest.Versions() {
		games.Go(func() { t.Run(version, func(t *testing.T) { liveANight(t, data.MustLoad(version)) }) })
	}
	games.Wait()
}

func liveANight(t *testing.T, version *data.Game) {
	g := start(t, practice.Config{Game: version, Scenario: "flat"})
	ann := g.join("Ann")
	g.Do(func() {
		g.SetDayTime(18000)
		g.SetDifficulty(practice.Easy)
		ann.SetFood(10)
		ann.Give(item.Of(version, "iron_sword", 1))
		ann.Give(item.Of(version, "bread", 1))
	})
	g.summon(ann, "chicken", 0.1, nbt.Compound{"NoAI": nbt.Bool(true)})
	g.Call("hunt", args{"name": "Ann", "prey": "chicken", "weapon": "iron_sword", "loot": "chicken"}, nil)
	var food int
	if g.Call("eat", args{"name": "Ann", "food": "bread"}, &food); food != 15 {
		t.Errorf("bread brought food from 10 to %d", food)
	}

	for _, kind := range []string{"zombie", "skeleton", "creeper"} {
		g.Do(func() { ann.SetHealth(20) })
		g.Call("health", args{"name": "Ann", "full": true}, nil)
		monster := g.summon(ann, kind, 2.8, nil)
		g.Call("health", args{"name": "Ann", "full": false}, nil)
		g.Do(monster.Kill)
	}

	var seat int32
	boat := g.summon(ann, "oak_boat", 2, nil)
	if g.Call("board", args{"name": "Ann"}, &seat); seat != boat.ID() {
		t.Errorf("mineflayer rides entity %d, and the boat is %d", seat, boat.ID())
	}
	g.expectNoProblems()
}

func (g *game) summon(beside *practice.Player, kind string, east float64, patch nbt.Compound) (e *practice.Entity) {
	var err error
	g.Do(func() {
		if e, err = g.Overworld().Summon(kind, beside.Pos().Add(geom.V(east, 0, 0))); err == nil {
			err = e.MergeData(patch)
		}
	})
	if err != nil {
		g.t.Fatal(err)
	}
	return e
}
