//go:build interop

package practice_test

import (
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

func TestMineflayerCrossesThePortalsAndSeesTheDragon(t *testing.T) {
	var games sync.WaitGroup
	for _, version := range []string{"1.16.5", "1.21.8", "26.1"} {
		games.Go(func() { t.Run(version, func(t *testing.T) { visitTheEnd(t, data.MustLoad(version)) }) })
	}
	games.Wait()
}

func visitTheEnd(t *testing.T, version *data.Game) {
	g := start(t, practice.Config{Game: version, Scenario: "flat"})
	ann := g.join("Ann")
	var feet geom.Pos
	g.Do(func() {
		g.SetDifficulty(practice.Peaceful)
		feet = ann.Pos().Block()
		g.Overworld().Fill(feet.Offset(-1, -1, 2), feet.Offset(2, 3, 2), "obsidian")
		g.Overworld().Fill(feet.Offset(0, 0, 2), feet.Offset(1, 2, 2), "air")
		ann.Give(item.Of(version, "flint_and_steel", 1))
	})
	g.Call("light", args{"name": "Ann", "on": feet.Offset(0, -1, 2)}, nil)
	g.Do(func() { ann.Teleport(feet.Offset(0, 0, 2).Feet()) })
	g.arrive("the_nether", "obsidian")
	g.Do(func() { g.Nether().Put(ann.Pos().Block(), "end_portal") })
	g.arrive("the_end", "obsidian")

	var fight practice.Fight
	g.Call("bosses", args{"name": "Ann", "count": 1}, nil)
	g.Do(func() {
		fight = g.Fight()
		ann.Teleport(fight.Exit.Offset(0, 4, 14).Feet())
		fight.Dragon.MoveTo(g.End(), fight.Exit.Offset(0, 4, 0).Feet(), geom.Rotation{})
		if err := fight.Dragon.MergeData(nbt.Compound{"DragonPhase": nbt.Int(proto.DragonFlaming)}); err != nil {
			t.Error(err)
		}
	})
	var seen struct {
		ID    int32
		Phase proto.DragonPhase
		Cloud float32
	}
	if g.Call("dragon", args{"name": "Ann"}, &seen); seen.ID != fight.Dragon.ID() || !seen.Phase.Sitting() || seen.Cloud != 5 {
		t.Errorf("mineflayer sees %+v", seen)
	}
	g.Do(fight.Dragon.Kill)
	g.Call("bosses", args{"name": "Ann", "count": 0}, nil)
	g.Do(func() { ann.Teleport(fight.Exit.Offset(2, 0, 0).Feet()) })
	g.arrive("overworld", "grass_block")
	g.expectNoProblems()
}

func (g *game) arrive(dimension, floor string) {
	g.Call("arrive", args{"name": "Ann", "dimension": dimension, "floor": floor}, nil)
}
