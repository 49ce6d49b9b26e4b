package obtain

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/sampledata/sampleworld"
)

// A look is the most that an errand does within one tick, apart from its share of a route's search.
func BenchmarkLook(b *testing.B) {
	terrain := sampleworld.Load(b, "world-1.18.1", data.Latest())
	from := terrain.Ground(0, 0)
	for name, c := range map[string]struct {
		block   string
		shunned []area
	}{
		"logs": {block: "oak_log"}, "stone": {block: "stone"}, "diamond": {block: "deepslate_diamond_ore"}, "absent": {block: "ancient_debris"},
		"all shunned": {"stone", []area{{from, sightRadius}}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				l := newLand(terrain.World)
				l.prospects(from, l.yielding(l.blocks.Named(c.block)), c.shunned)
			}
		})
	}
}
