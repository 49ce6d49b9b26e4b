//go:build interop

package wire_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/interop/peer"
)

// cells is a column in the form of chunks.mjs.
type cells struct {
	States []data.State  `json:"states"`
	Biomes []world.Biome `json:"biomes"`
}

func cellsOf(c *world.Column) (all cells) {
	for i := range 256 * c.Height() {
		x, y, z := i&15, c.MinY()+i>>8, i>>4&15
		if all.States = append(all.States, c.State(x, y, z)); (x|y|z)&3 == 0 {
			all.Biomes = append(all.Biomes, c.Biome(x, y, z))
		}
	}
	return all
}

func (c cells) mustEqual(t *testing.T, reader string, want cells) {
	t.Helper()
	if !slices.Equal(c.States, want.States) {
		t.Errorf("%s found other blocks", reader)
	}
	if !slices.Equal(c.Biomes, want.Biomes) {
		t.Errorf("%s found other biomes", reader)
	}
}

func overworld(game *data.Game) *world.World {
	if game.Features.DeepWorld {
		return world.New(game, -64, 384)
	}
	return world.New(game, 0, 256)
}

// everyPalette returns a column whose sections lie on both sides of each change in a palette's width.
func everyPalette(w *world.World, biomeCount int) *world.Column {
	random := rand.New(rand.NewPCG(1, 2))
	c := world.NewColumn(w.Game(), w.MinY(), w.Height())
	for layer, kinds := range []int{1, 2, 16, 17, 0, 33, 65, 129, 256, 257, 2000} {
		y, first := w.MinY()+16*layer, 1+random.IntN(w.Game().Blocks().StateCount()-kinds-1)
		if kinds == 0 {
			continue
		}
		for i := range world.SectionVolume {
			c.SetState(i&15, y+i>>8, i>>4&15, data.State(first+random.IntN(kinds)))
		}
		var biomes world.Biomes
		for i := range biomes {
			biomes[i] = world.Biome(biomeCount - 2 - random.IntN(layer+1))
		}
		c.SetBiomes(y, biomes)
	}
	return c
}

func TestChunksAgreeWithPrismarineChunkBothWays(t *testing.T) {
	node := peer.Start(t, "chunks.mjs")
	eachVersion(t, func(t *testing.T, game *data.Game) {
		// prismarine-chunk sizes its ids as if the registry had one entry more, which tells at exactly 64.
		w, biomeCount := overworld(game), len(game.Registry("worldgen/biome").Names())+1
		column := everyPalette(w, biomeCount)
		want := cellsOf(column)
		args := object{"version": game.Name, "minY": w.MinY(), "height": w.Height(), "wire": column.Wire(biomeCount), "states": want.States, "biomes": want.Biomes}

		var read cells
		call(t, node, "read", args, &read)
		read.mustEqual(t, "prismarine-chunk", want)

		var written world.Wire
		call(t, node, "write", args, &written)
		if err := w.Load(geom.ChunkPos{}, written); err != nil {
			t.Fatal(err)
		}
		cellsOf(w.Column(geom.ChunkPos{})).mustEqual(t, "Golem", want)
	})
}

func TestCapturedChunksHoldWhatPrismarineChunkFinds(t *testing.T) {
	packets, chunks := peer.Start(t, "packets.mjs"), peer.Start(t, "chunks.mjs")
	for _, version := range capturedVersions() {
		game := data.MustLoad(version)
		codec, w := proto.NewCodec(game), overworld(game)
		codec.SetState(proto.Play)
		var captures []reading
		packets.Call("captures", object{"version": version}, &captures)
		for _, capture := range captures {
			p, _ := codec.Decode(proto.Clientbound, capture.frame())
			if chunk, ok := p.(*proto.Chunk); ok {
				var theirs cells
				chunks.Call("read", object{"version": version, "minY": w.MinY(), "height": w.Height(), "wire": chunk.Sections}, &theirs)
				if err := w.Load(chunk.Pos, chunk.Sections); err != nil {
					t.Fatal(err)
				}
				cellsOf(w.Column(chunk.Pos)).mustEqual(t, "Golem", theirs)
			}
		}
		if w.Len() == 0 {
			t.Errorf("%s has no captured chunk", version)
		}
	}
}
