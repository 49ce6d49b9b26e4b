package world_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/world"
)

const minY, height, stone = -16, 48, data.State(1)

// empty returns a world with air in the given columns.
func empty(game *data.Game, chunks ...geom.ChunkPos) *world.World {
	w, air := world.New(game, minY, height), world.NewColumn(game, minY, height)
	for _, pos := range chunks {
		w.SetColumn(pos, air)
	}
	return w
}

var around = []geom.ChunkPos{{X: -1, Z: -1}, {X: -1}, {Z: -1}, {}}

// scatter sets random blocks around the origin, from so many kinds.
func scatter(w *world.World, blocks, kinds int) *world.World {
	random := rand.New(rand.NewPCG(uint64(blocks), uint64(kinds)))
	for range blocks {
		w.SetState(geom.P(random.IntN(32)-16, minY+random.IntN(height), random.IntN(32)-16), data.State(1+random.IntN(kinds)))
	}
	return w
}

func TestWorldsAndTheirSnapshotsChangeApart(t *testing.T) {
	type modelled struct {
		*world.World
		blocks map[geom.Pos]data.State
	}
	// The first and the last share a slot of the world's grid.
	chunks := []geom.ChunkPos{{}, {X: -1}, {X: 32}}
	rapid.Check(t, func(t *rapid.T) {
		worlds := []modelled{{empty(data.Latest(), chunks...), map[geom.Pos]data.State{}}}
		anyWorld := func(t *rapid.T) modelled { return worlds[rapid.IntRange(0, len(worlds)-1).Draw(t, "world")] }
		anyChunk := rapid.SampledFrom(chunks)
		offsets := []geom.Pos{{}, {X: 15}, {Y: -1, Z: 7}}
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				w, state := anyWorld(t), data.State(rapid.IntRange(0, 20).Draw(t, "state"))
				pos, version := anyChunk.Draw(t, "chunk").Origin().Add(rapid.SampledFrom(offsets).Draw(t, "offset")), w.Version()
				want := w.Loaded(pos) && w.blocks[pos] != state
				if changed := w.SetState(pos, state); changed != want || changed != (w.Version() > version) {
					t.Fatalf("changed is %t, and the version went from %d to %d", changed, version, w.Version())
				} else if changed {
					w.blocks[pos] = state
				}
			},
			"snapshot": func(t *rapid.T) {
				w := anyWorld(t)
				worlds = append(worlds, modelled{w.Snapshot(), maps.Clone(w.blocks)})
			},
			"move a column": func(t *rapid.T) {
				from, to, source, target := anyWorld(t), anyWorld(t), anyChunk.Draw(t, "source"), anyChunk.Draw(t, "target")
				if column := from.Column(source); column != nil {
					to.SetColumn(target, column)
				} else {
					to.Unload(target)
				}
				for _, offset := range offsets {
					to.blocks[target.Origin().Add(offset)] = from.blocks[source.Origin().Add(offset)]
				}
			},
			"unload": func(t *rapid.T) {
				w, chunk := anyWorld(t), anyChunk.Draw(t, "chunk")
				w.Unload(chunk)
				maps.DeleteFunc(w.blocks, func(pos geom.Pos, _ data.State) bool { return pos.Chunk() == chunk })
			},
			"": func(t *rapid.T) {
				for i, w := range worlds {
					cursor := w.Cursor()
					for _, chunk := range chunks {
						for _, offset := range offsets {
							if pos := chunk.Origin().Add(offset); w.State(pos) != w.blocks[pos] || cursor.State(pos) != w.blocks[pos] {
								t.Fatalf("world %d has %d at %v, want %d", i, w.State(pos), pos, w.blocks[pos])
							}
						}
					}
				}
			},
		})
	})
}

func TestAChangeAfterASnapshotCopiesOneSection(t *testing.T) {
	w := scatter(empty(data.Latest(), around...), 500, 5)
	snapshot := w.Snapshot()
	w.SetState(geom.Pos{}, 99)
	copied := 0
	for _, pos := range around {
		for y := minY; y < minY+height; y += 16 {
			if w.Column(pos).Section(y) != snapshot.Column(pos).Section(y) {
				copied++
			}
		}
	}
	if copied != 1 {
		t.Errorf("%d sections were copied", copied)
	}
}

func TestASnapshotIsReadWhileItsWorldChanges(t *testing.T) {
	w := empty(data.Latest(), around...)
	w.SetState(geom.Pos{}, stone)
	snapshot, found := w.Snapshot(), make(chan int)
	go func() {
		found <- len(slices.Collect(snapshot.Snapshot().Nearest(geom.Pos{}, 99, world.StatesOf(w.Game().Blocks().Of(stone)))))
	}()
	if scatter(w, 2000, 3); <-found != 1 {
		t.Error("the snapshot saw later changes")
	}
}

func TestASectionKeepsItsBlocksAsItsPaletteGrows(t *testing.T) {
	w := empty(data.Latest(), geom.ChunkPos{})
	at := func(i int) geom.Pos { return geom.P(i&15, i>>8, i>>4&15) }
	for i := range 300 {
		w.SetState(at(i*13), data.State(29_000-i*90))
		for j := range i + 1 {
			if got := w.State(at(j * 13)); got != data.State(29_000-j*90) {
				t.Fatalf("with %d kinds, block %d is %d", i+1, j, got)
			}
		}
	}
	for i := range 300 {
		w.SetState(at(i*13), data.AirState)
	}
	if !w.Column(geom.ChunkPos{}).Section(0).Empty() {
		t.Error("it is not empty again")
	}
}

func TestABlockEntityGoesWithItsBlock(t *testing.T) {
	w, pos := empty(data.Latest(), geom.ChunkPos{}), geom.P(1, 2, 3)
	blocks := w.Game().Blocks()
	w.SetState(pos, blocks.MustParse("furnace"))
	w.SetBlockEntity(pos, nbt.Compound{"Lock": nbt.String("key")})
	w.SetState(pos, blocks.MustParse("furnace[lit=true]"))
	lit := w.Snapshot()
	if w.SetState(pos, stone); lit.BlockEntity(pos) == nil || w.BlockEntity(pos) != nil {
		t.Errorf("lit it has %v, and replaced %v", lit.BlockEntity(pos), w.BlockEntity(pos))
	}
}

func TestNearestAgreesWithLookingEverywhere(t *testing.T) {
	w := scatter(empty(data.Latest(), around...), 600, 4)
	var set world.StateSet
	set.Add(2)
	var all []geom.Pos
	for i := range 32 * 32 * height {
		if pos := geom.P(i&31-16, minY+i>>10, i>>5&31-16); w.State(pos) == 2 {
			all = append(all, pos)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		axis := rapid.IntRange(-30, 30)
		center, radius := geom.P(axis.Draw(t, "x"), axis.Draw(t, "y"), axis.Draw(t, "z")), rapid.IntRange(0, 40).Draw(t, "radius")
		want := slices.DeleteFunc(slices.Clone(all), func(pos geom.Pos) bool { return pos.DistSq(center) > radius*radius })
		slices.SortStableFunc(want, func(a, b geom.Pos) int { return a.DistSq(center) - b.DistSq(center) })
		if got := slices.Collect(w.Nearest(center, radius, set)); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestRaysStopAtShapes(t *testing.T) {
	w := empty(data.Latest(), around...)
	blocks := w.Game().Blocks()
	w.SetState(geom.P(-3, 0, 0), blocks.MustParse("oak_slab[type=bottom]"))
	w.SetState(geom.P(-5, 0, 0), stone)
	for _, c := range []struct {
		from, along geom.Vec
		reach       float64
		want        world.Hit
	}{
		{geom.V(0.5, 0.25, 0.5), geom.V(-9, 0, 0), 5, world.Hit{Pos: geom.P(-3, 0, 0), Face: geom.East, Distance: 2.5}},
		{geom.V(0.5, 0.75, 0.5), geom.V(-1, 0, 0), 5, world.Hit{Pos: geom.P(-5, 0, 0), Face: geom.East, Distance: 4.5}},
		{geom.V(-2.5, 3, 0.5), geom.V(0, -1, 0), 5, world.Hit{Pos: geom.P(-3, 0, 0), Face: geom.Up, Distance: 2.5}},
		{geom.V(0.5, 0.75, 0.5), geom.V(-1, 0, 0), 4, world.Hit{}},
		{geom.V(0.5, 0.75, 0.5), geom.V(0, 1, 0), 1e18, world.Hit{}},
		{geom.V(0.5, 0.75, 0.5), geom.Vec{}, 5, world.Hit{}},
	} {
		if got, _ := w.Raycast(c.from, c.along, c.reach, blocks.Shape); got.Pos != c.want.Pos || got.Face != c.want.Face || got.Distance != c.want.Distance {
			t.Errorf("from %v along %v: got %+v", c.from, c.along, got)
		}
	}
	if y, ok := w.Highest(-3, 0, nil); y != 0 || !ok {
		t.Errorf("the highest block is at %d, %t", y, ok)
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	w := scatter(empty(data.Latest(), around...), 500, 5)
	if n := testing.AllocsPerRun(10, func() {
		cursor := w.Cursor()
		w.State(geom.P(-3, 5, 9))
		cursor.State(geom.P(500, 5, 9))
	}); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func BenchmarkState(b *testing.B) {
	w := scatter(empty(data.Latest(), around...), 5000, 20)
	for i := 0; b.Loop(); i++ {
		w.State(geom.P(i&31-16, i>>10&15, i>>5&31-16))
	}
}

func TestAStackHasTheSameBlocksAsState(t *testing.T) {
	column := scatter(empty(data.Latest(), around...), 20_000, 5).Column(origin)
	for y := minY - 20; y < minY+height+20; y++ {
		var states [20]data.State
		column.Stack(y, y, -3*y, states[:])
		for i, state := range states {
			if want := column.State(y, y+i, -3*y); state != want {
				t.Fatalf("from y %d, block %d is %d, want %d", y, i, state, want)
			}
		}
	}
}
