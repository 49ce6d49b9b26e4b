//go:build interop

package practice_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/sampledata"
	"github.com/golem/golem/internal/server/practice"
)

func TestMineflayerSeesTheBlocksOfASavedWorld(t *testing.T) {
	for _, c := range []struct {
		world, savedAs, servedAs string
		renamed                  string
	}{
		{"world-1.16", "1.16", "1.16.5", ""},
		{"world-1.18.1", "1.18.1", "1.20.1", ""},
		{"world-1.18.1", "1.18.1", "26.1", "grass -> short_grass"},
		{"world-1.21.1", "1.21.1", "1.21.4", ""},
	} {
		t.Run(c.world+" on "+c.servedAs, func(t *testing.T) {
			t.Parallel()
			dir, version := sampledata.Path(t, c.world), data.MustLoad(c.servedAs)
			middle, chunks := fullestView(t, dir, version)
			g := start(t, practice.Config{Game: version, World: dir, Scenario: "peaceful"})
			g.Do(func() {
				pos := middle.Origin()
				g.Overworld().State(pos) // loads the column
				pos.Y, _ = g.Overworld().Blocks().Highest(pos.X, pos.Z, nil)
				g.SetSpawn(pos.Up())
			})
			g.join("Ann")
			var blocks struct {
				Same, Kinds int
				Different   map[string]int
			}
			g.Call("compare", args{"name": "Ann", "dir": dir, "savedAs": c.savedAs, "chunks": chunks}, &blocks)
			t.Logf("%d blocks of %d states in %d chunks are the same; renamed: %v", blocks.Same, blocks.Kinds, len(chunks), blocks.Different)
			for change, count := range blocks.Different {
				if change != c.renamed {
					t.Errorf("%d times %s", count, change)
				}
			}
			if len(chunks) < 16 || blocks.Kinds < 20 {
				t.Error("too little was compared")
			}
			g.expectNoProblems()
		})
	}
}

// fullestView returns the place from which a player sees the most finished chunks, and those chunks.
func fullestView(t *testing.T, dir string, version *data.Game) (middle geom.ChunkPos, chunks []geom.ChunkPos) {
	save, err := anvil.Open(dir, version)
	if err != nil {
		t.Fatal(err)
	}
	finished := slices.DeleteFunc(save.Chunks(), func(pos geom.ChunkPos) bool {
		column, err := save.Column(pos)
		if err != nil {
			t.Fatal(err)
		}
		_, solid := column.Highest(0, 0, nil)
		return !solid
	})
	for _, pos := range finished {
		inView := slices.DeleteFunc(slices.Clone(finished), func(other geom.ChunkPos) bool {
			return max(other.X-pos.X, pos.X-other.X, other.Z-pos.Z, pos.Z-other.Z) > viewDistance
		})
		if len(inView) > len(chunks) {
			middle, chunks = pos, inView
		}
	}
	return middle, chunks
}
