// Package sampleworld holds the sample terrain in memory, for tests and benchmarks of movement.
package sampleworld

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata"
)

// Terrain is the finished chunks of a saved world.
type Terrain struct {
	*world.World
	chunks []geom.ChunkPos
}

var loaded sync.Map

// Load returns a copy of the named world in a version's blocks, or skips the test if it is absent.
func Load(tb testing.TB, name string, game *data.Game) Terrain {
	tb.Helper()
	key := [2]any{name, game}
	w, ok := loaded.Load(key)
	if !ok {
		w, _ = loaded.LoadOrStore(key, read(tb, sampledata.Path(tb, name), game).Snapshot())
	}
	return Terrain{w.(*world.World).Snapshot(), w.(*world.World).Chunks()}
}

func read(tb testing.TB, dir string, game *data.Game) (w *world.World) {
	save, err := anvil.Open(dir, game)
	if err != nil {
		tb.Fatal(err)
	}
	for _, pos := range save.Chunks() {
		column, err := save.Column(pos)
		if err != nil {
			tb.Fatal(err)
		}
		if w == nil {
			w = world.New(game, column.MinY(), column.Height())
		}
		if _, finished := column.Highest(0, 0, nil); finished {
			w.SetColumn(pos, column)
		}
	}
	return w
}

// Ground returns the cell above the ground, or above the water, under any trees at x and z.
func (t Terrain) Ground(x, z int) geom.Pos {
	blocks := t.Game().Blocks()
	y, _ := t.Highest(x, z, func(s data.State) bool {
		return blocks.Is(s, data.FullCube|data.Water) && !blocks.Is(s, data.Leaves|data.Log)
	})
	return geom.P(x, y+1, z)
}

// Surface returns a random cell of the Ground that has room above it.
func (t Terrain) Surface(random *rand.Rand) geom.Pos {
	blocks := t.Game().Blocks()
	for {
		corner := t.chunks[random.IntN(len(t.chunks))].Origin()
		at := t.Ground(corner.X+random.IntN(16), corner.Z+random.IntN(16))
		if !blocks.Is(t.State(at), data.FullCube) && blocks.Is(t.State(at.Up()), data.NoCollision) && blocks.Is(t.State(at.Up().Up()), data.NoCollision) {
			return at
		}
	}
}
