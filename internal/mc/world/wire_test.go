package world_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

var origin geom.ChunkPos

func scatteredWire(game *data.Game, kinds int) (*world.Column, world.Wire) {
	column := scatter(empty(game, origin), 8000, kinds).Column(origin).Clone()
	var biomes world.Biomes
	for i := range biomes {
		biomes[i] = world.Biome(i % kinds)
	}
	column.SetBiomes(0, biomes)
	return column, column.Wire(64)
}

func TestColumnsSurviveTheWire(t *testing.T) {
	for _, version := range datatest.Versions() {
		for _, kinds := range []int{1, 8, 40, 5000} {
			column, wire := scatteredWire(data.MustLoad(version), kinds)
			w := empty(data.MustLoad(version))
			if err := w.Load(origin, wire); err != nil {
				t.Fatal(err)
			}
			for i := range 256 * height {
				pos := geom.P(i&15, minY+i>>8, i>>4&15)
				if biome, _ := w.Biome(pos); w.State(pos) != column.State(pos.X, pos.Y, pos.Z) || biome != column.Biome(pos.X, pos.Y, pos.Z) {
					t.Fatalf("%s with %d kinds differs at %v", version, kinds, pos)
				}
			}
		}
	}
}

func TestBotsShareSectionsUntilOneChanges(t *testing.T) {
	_, wire := scatteredWire(data.Latest(), 8)
	a, b := empty(data.Latest()), empty(data.Latest())
	if a.Load(origin, wire) != nil || b.Load(origin, wire) != nil || a.Column(origin).Section(0) != b.Column(origin).Section(0) {
		t.Fatal("the section is held twice")
	}
	if a.SetState(geom.Pos{}, 99); b.State(geom.Pos{}) == 99 {
		t.Error("a change reached the other world")
	}
}

func TestAColumnIsSharedOnlyWithTheSameMaskAndBiomes(t *testing.T) {
	game := data.MustLoad("1.16.5")
	column := world.NewColumn(game, minY, height)
	column.SetState(0, minY, 0, stone)
	wire, a, b := column.Wire(0), empty(game), empty(game)
	if a.Load(origin, wire) != nil || b.Load(origin, wire) != nil || a.Column(origin) != b.Column(origin) {
		t.Fatal("the column is held twice")
	}
	wire.Biomes[0] = 7
	if err := b.Load(origin, wire); err != nil || b.Column(origin).Biome(0, minY, 0) != 7 {
		t.Errorf("the other column's biomes were taken: %v", err)
	}
	wire.Mask[0] <<= 1
	if err := a.Load(origin, wire); err != nil || a.State(geom.P(0, minY+16, 0)) != stone {
		t.Errorf("the other column's sections were taken: %v", err)
	}
}

func TestAPartialChunkKeepsTheOtherSections(t *testing.T) {
	game := data.MustLoad("1.16.5")
	w, update := empty(game, origin), world.NewColumn(game, minY, height)
	w.SetState(geom.P(0, -1, 0), stone)
	update.SetState(0, 0, 0, stone)
	wire := update.Wire(0)
	wire.Partial, wire.Biomes = true, nil
	if err := w.Load(origin, wire); err != nil || w.State(geom.P(0, -1, 0)) != stone || w.State(geom.Pos{}) != stone {
		t.Errorf("a section was lost: %v", err)
	}
}

func TestAMalformedChunkLeavesTheWorldAsItWas(t *testing.T) {
	w := empty(data.MustLoad("1.21.8"), origin)
	version := w.Version()
	for want, section := range map[string][]byte{
		"ends too soon":                {0, 0, 4, 1, 0, 1, 2, 3},
		"200 bits":                     {0, 0, 200},
		"length is above 16":           {0, 0, 4, 0xff, 0xff, 0x7f},
		"state 65535 is not among":     {0, 0, 0, 0xff, 0xff, 3},
		"index 1 is outside a palette": append([]byte{0, 0, 4, 1, 0}, slices.Repeat([]byte{1}, 2048)...),
		"biome index 1 is outside":     append([]byte{0, 0, 0, 0, 1, 1, 0}, slices.Repeat([]byte{1}, 8)...),
	} {
		if err := w.Load(origin, world.Wire{Data: section}); err == nil || !strings.Contains(err.Error(), want) || w.Version() != version {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyTheGamesHeightsAreAccepted(t *testing.T) {
	for size, ok := range map[[2]int]bool{{-64, 384}: true, {-2032, 4064}: true, {0, 0}: false, {1, 16}: false, {0, 1 << 30}: false} {
		if err := world.CheckHeight(size[0], size[1]); (err == nil) != ok {
			t.Errorf("%v: got %v", size, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	versions := datatest.Versions()
	for i, version := range versions {
		w := empty(data.MustLoad(version), origin)
		w.SetState(geom.Pos{}, stone)
		wire := w.Column(origin).Wire(64)
		f.Add(uint8(i), append(wire.Mask, 0)[0], wire.Data)
	}
	f.Fuzz(func(t *testing.T, version uint8, mask uint64, b []byte) {
		w := empty(data.MustLoad(versions[int(version)%len(versions)]))
		if w.Load(origin, world.Wire{Data: b, Mask: []uint64{mask}}) != nil {
			return
		}
		w.SetState(geom.Pos{}, 9000)
		if err := w.Load(origin, w.Column(origin).Wire(64)); err != nil || w.State(geom.Pos{}) != 9000 {
			t.Errorf("after a change and a round trip the block is %d: %v", w.State(geom.Pos{}), err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	_, wire := scatteredWire(data.Latest(), 20)
	w := empty(data.Latest())
	b.ReportAllocs()
	for b.Loop() {
		if err := w.Load(origin, wire); err != nil {
			b.Fatal(err)
		}
	}
}
