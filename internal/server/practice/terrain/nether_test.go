package terrain_test

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice/terrain"
)

func TestTheNetherHasLavaCliffsAndWallsUnderBedrock(t *testing.T) {
	game := data.MustLoad("1.16.5") // whose overworld has the Nether's bounds
	blocks := game.Blocks()
	for seed := range int64(3) {
		chunks := grid(10, 3)
		w := load(t, game, terrain.NewNether(game, seed+1), chunks...)
		underfoot := func(pos geom.Pos) geom.Pos {
			for pos.Y < terrain.NetherRoof && !blocks.Is(w.State(pos.Up()), data.Air) {
				pos = pos.Up()
			}
			return pos
		}
		found := map[string]int{}
		for _, chunk := range chunks {
			for i := range 15 * 16 {
				bottom := chunk.Origin().Offset(i/16, 0, i%16)
				ground, beside := underfoot(bottom), underfoot(bottom.Offset(1, 0, 0))
				found[blocks.Of(w.State(ground)).Name]++
				if drop := max(ground.Y-beside.Y, beside.Y-ground.Y); drop > 3 && max(ground.Y, beside.Y) < terrain.NetherRoof {
					found["a fall that hurts"]++
				}
				if floor := w.State(bottom); blocks.Of(floor).Name != "bedrock" || w.State(bottom.Offset(0, terrain.NetherRoof, 0)) != floor {
					t.Fatalf("seed %d: the Nether is open at %v", seed+1, bottom)
				}
			}
		}
		// Bedrock is underfoot where a wall reaches the roof.
		for what, least := range map[string]int{"lava": 1200, "bedrock": 120, "soul_sand": 240, "a fall that hurts": 120, "magma_block": 24, "fire": 12} {
			if found[what] < least {
				t.Errorf("seed %d: %s is in %d of 24,000 places, want %d", seed+1, what, found[what], least)
			}
		}
	}
}
