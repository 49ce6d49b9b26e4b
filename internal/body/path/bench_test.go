package path_test

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/sampledata/sampleworld"
)

// BenchmarkRoute plans five routes east along the surface in turn, with bare hands allowed to dig.
func BenchmarkRoute(b *testing.B) {
	for _, c := range []struct {
		terrain, version string
		x                int
		z                []int
	}{
		{"world-1.16", "1.16.5", 80, []int{-150, -120, -90, -60, -30}},
		{"world-1.18.1", "1.21.4", -150, []int{-140, -70, 0, 70, 140}},
	} {
		for _, length := range []int{100, 300} {
			b.Run(fmt.Sprintf("%s/%d", c.terrain, length), func(b *testing.B) {
				w := sampleworld.Load(b, c.terrain, data.MustLoad(c.version))
				options := path.Options{DigTicks: byHand(w.Game().Blocks())}
				routes, nodes := 0, 0
				b.ReportAllocs()
				for ; b.Loop(); routes++ {
					z := c.z[routes%len(c.z)]
					search := path.NewSearch(w.World, w.Ground(c.x, z).Feet(), path.Column{X: c.x + length, Z: z}, options)
					search.Advance(1 << 30)
					if route, err := search.Result(); err != nil || route.Partial {
						b.Fatalf("at z %d: partial %v, %v", z, route.Partial, err)
					}
					nodes += search.Expanded()
				}
				b.ReportMetric(float64(nodes)/float64(routes), "nodes/op")
			})
		}
	}
}

func byHand(blocks *data.Blocks) func(data.State) (int, bool) {
	return func(state data.State) (int, bool) {
		block := blocks.Of(state)
		if block.RequiresTool {
			return int(block.Hardness * 100), true
		}
		return int(block.Hardness * 30), true
	}
}
