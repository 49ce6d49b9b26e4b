package terrain_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice/terrain"
)

func load(tb testing.TB, game *data.Game, source terrain.Columns, chunks ...geom.ChunkPos) *world.World {
	tb.Helper()
	minY, height := terrain.Bounds(game)
	w := world.New(game, minY, height)
	for _, pos := range chunks {
		column, err := source.Column(pos)
		if err != nil {
			tb.Fatal(err)
		}
		w.SetColumn(pos, column)
	}
	return w
}

// grid returns side×side chunks around the origin.
func grid(side, apart int32) (chunks []geom.ChunkPos) {
	for i := range side * side {
		chunks = append(chunks, geom.ChunkPos{X: (i%side - side/2) * apart, Z: (i/side - side/2) * apart})
	}
	return chunks
}

func eachBlock(w *world.World, visit func(geom.Pos, data.State)) {
	for _, chunk := range w.Chunks() {
		for y := w.MinY(); y < w.MinY()+w.Height(); y += 16 {
			section := w.Column(chunk).Section(y)
			for i := 0; i < world.SectionVolume && !section.Empty(); i++ {
				pos := chunk.Origin().Offset(i&15, y+i>>8, i>>4&15)
				visit(pos, section.State(pos.X, pos.Y, pos.Z))
			}
		}
	}
}

func TestFlatAndVoidInEveryVersion(t *testing.T) {
	for _, version := range datatest.Versions() {
		game := data.MustLoad(version)
		flat := terrain.Flat(game)
		scribbled, _ := flat.Column(geom.ChunkPos{})
		scribbled.SetState(0, 4, 0, data.AirState)
		w := load(t, game, flat, geom.ChunkPos{})
		for y, want := range []string{"bedrock", "dirt", "dirt", "dirt", "grass_block", "air"} {
			if got := game.Blocks().Of(w.State(geom.P(0, y, 0))).Name; got != want {
				t.Errorf("%s: y=%d is %s, want %s", version, y, got, want)
			}
		}
		if biome, _ := w.Biome(flat.Spawn()); game.Registry("worldgen/biome").Name(int32(biome)) != "plains" {
			t.Errorf("%s: biome %d is not plains", version, biome)
		}
		if y, ok := load(t, game, terrain.Void(game), geom.ChunkPos{}).Highest(0, 0, nil); ok {
			t.Errorf("%s: the void has a block at y=%d", version, y)
		}
	}
}

func TestColumnsDependOnlyOnSeedAndPlace(t *testing.T) {
	game, chunks := data.Latest(), grid(3, 1)
	first, other := load(t, game, terrain.New(game, 7), chunks...), load(t, game, terrain.New(game, 8), chunks...)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(chunks), func(i, j int) { chunks[i], chunks[j] = chunks[j], chunks[i] })
	again := terrain.New(game, 7)
	var group sync.WaitGroup
	for _, pos := range chunks {
		group.Go(func() {
			column, _ := again.Column(pos)
			want := first.Column(pos).Wire(64).Data
			if !bytes.Equal(column.Wire(64).Data, want) {
				t.Errorf("chunk %v differs when asked for in another order", pos)
			}
			if bytes.Equal(other.Column(pos).Wire(64).Data, want) {
				t.Errorf("chunk %v is the same under another seed", pos)
			}
		})
	}
	group.Wait()
}

func TestSpawnIsOnDryGrassUnderTheSky(t *testing.T) {
	for seed := range int64(40) {
		game := data.MustLoad([]string{"1.16.5", "1.20.1"}[seed%2])
		natural := terrain.New(game, seed)
		spawn := natural.Spawn()
		w := load(t, game, natural, spawn.Chunk())
		y, _ := w.Highest(spawn.X, spawn.Z, nil)
		if ground := game.Blocks().Of(w.State(spawn.Down())).Name; ground != "grass_block" || y != spawn.Y-1 {
			t.Errorf("seed %d: spawn %v is on %s, and the top block is at y=%d", seed, spawn, ground, y)
		}
	}
}

func TestAnimalsStandOnGrass(t *testing.T) {
	game := data.Latest()
	natural, kinds := terrain.New(game, 1), map[string]bool{}
	for _, chunk := range grid(18, 5) {
		for _, animal := range natural.Animals(chunk) {
			kinds[game.Entities().Named(animal.Kind).Name] = true
			w := load(t, game, natural, chunk)
			if game.Blocks().Of(w.State(animal.Pos.Down())).Name != "grass_block" || !game.Blocks().Is(w.State(animal.Pos), data.NoCollision) {
				t.Errorf("%v has no room or no grass", animal)
			}
		}
	}
	if len(kinds) != 4 {
		t.Errorf("met only %v", kinds)
	}
}

// Whatever the game would change at its first update is a fault, and so is a seam between chunks.
func TestFluidsAreHeldAndTreesAreWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("reads millions of blocks")
	}
	for seed := range int64(6) {
		game := data.MustLoad([]string{"1.16.5", "1.20.1"}[seed%2])
		blocks, chunks := game.Blocks(), grid(7, 1)
		w := load(t, game, terrain.New(game, seed), chunks...)
		logs := world.StatesWhere(game, func(s data.State) bool { return blocks.Is(s, data.Log) })
		eachBlock(w, func(pos geom.Pos, state data.State) {
			if max(pos.X, pos.Z) > 59 || min(pos.X, pos.Z) < -44 {
				return
			}
			switch flags := blocks.Flags(state); {
			case flags.Has(data.Water | data.Lava):
				for _, face := range geom.Faces {
					if beside := w.State(pos.Side(face)); face != geom.Up && beside != state && !blocks.Is(beside, data.FullCube) {
						t.Fatalf("seed %d: %s at %v meets %s", seed, blocks.Format(state), pos, blocks.Format(beside))
					}
				}
			case flags.Has(data.Log):
				if under := w.State(pos.Down()); under != state && blocks.Of(under).Name != "dirt" {
					t.Fatalf("seed %d: the log at %v stands on %s", seed, pos, blocks.Format(under))
				}
			case flags.Has(data.Leaves) && (pos.X&15 == 0 || pos.Z&15 == 0):
				for range w.Nearest(pos, 4, logs) {
					return
				}
				t.Fatalf("seed %d: the leaves at %v have no trunk", seed, pos)
			}
		})
	}
}

func TestEverythingThatATaskNeedsOccurs(t *testing.T) {
	if testing.Short() {
		t.Skip("reads millions of blocks")
	}
	const everywhere = `water lava sand sandstone gravel clay granite oak_log birch_log spruce_log short_grass poppy
		sugar_cane cactus sweet_berry_bush coal_ore iron_ore gold_ore redstone_ore lapis_ore diamond_ore emerald_ore`
	for version, more := range map[string]string{"1.16.5": "", "26.1": " deepslate tuff copper_ore deepslate_diamond_ore"} {
		game := data.MustLoad(version)
		w := load(t, game, terrain.New(game, 1), grid(20, 7)...)
	names:
		for name := range strings.FieldsSeq(everywhere + more) {
			for range w.Nearest(geom.Pos{}, 5000, world.StatesOf(game.Blocks().Named(name))) {
				continue names
			}
			t.Errorf("%s: no %s in 400 chunks", version, name)
		}
	}
}

func BenchmarkColumn(b *testing.B) {
	for _, version := range []string{"1.16.5", "26.1"} {
		b.Run(version, func(b *testing.B) {
			natural, chunks := terrain.New(data.MustLoad(version), 1), grid(32, 3)
			for i := 0; b.Loop(); i++ {
				if _, err := natural.Column(chunks[i%len(chunks)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
