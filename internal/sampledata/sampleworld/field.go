package sampleworld

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Field returns four chunks around the origin, with stone from y 0 to 9. It needs no sample data.
func Field(game *data.Game) Terrain {
	t := Terrain{World: world.New(game, 0, 64)}
	for i := range int32(4) {
		t.SetColumn(geom.ChunkPos{X: i%2 - 1, Z: i/2 - 1}, world.NewColumn(game, 0, 64))
	}
	t.chunks = t.Chunks()
	t.Fill(geom.P(-16, 0, -16), geom.P(15, 9, 15), "stone")
	return t
}

// Fill sets the blocks from low to high, inclusive.
func (t Terrain) Fill(low, high geom.Pos, block string) {
	state := t.Game().Blocks().MustParse(block)
	for x := low.X; x <= high.X; x++ {
		for y := low.Y; y <= high.Y; y++ {
			for z := low.Z; z <= high.Z; z++ {
				t.SetState(geom.P(x, y, z), state)
			}
		}
	}
}

// Put sets one block.
func (t Terrain) Put(at geom.Pos, block string) { t.Fill(at, at, block) }
