package travel_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/internal/server/practice"
)

var routes = flag.Int("routes", 6, "how many seeded routes to walk on real terrain")

// saved serves a saved world that is read once for all tests.
type saved struct {
	sampleworld.Terrain
	spawn geom.Pos
}

func (s saved) Spawn() geom.Pos { return s.spawn }

func (s saved) Column(pos geom.ChunkPos) (*world.Column, error) {
	if column := s.World.Column(pos); column != nil {
		return column.Clone(), nil
	}
	return world.NewColumn(s.Game(), s.MinY(), s.Height()), nil
}

func TestRoutesOnRealTerrain(t *testing.T) {
	count, walked, steps, ticks := *routes, 0, 0, 0
	if testing.Short() {
		count = 1
	}
	for seed := range count {
		if t.Run(fmt.Sprint(seed), func(t *testing.T) {
			game := data.MustLoad([]string{"1.16.5", "26.1"}[seed%2])
			terrain := sampleworld.Load(t, []string{"world-1.16", "world-1.18.1"}[seed%2], game)
			journey := terrain.Journey(uint64(seed))
			t.Logf("%+v", journey)
			a := newArena(t, arena.Config{Game: game, Server: practice.Config{Terrain: saved{terrain, journey.From}, ViewDistance: 8, NoMonsters: true}})
			status := a.Must(12_000, going(path.Block(journey.To), travel.Options{}))
			if at := a.Player.Pos().Block(); at != journey.To || len(status.Changes) > 0 {
				t.Fatalf("the server has the player at %v, and the trip changed %v", at, status.Changes)
			}
			t.Logf("%+v", status.Result)
			steps, ticks = steps+journey.Steps, ticks+status.Ticks
		}) {
			walked++
		}
	}
	t.Logf("%d of %d routes walked, with %d steps in %d ticks", walked, count, steps, ticks)
}
