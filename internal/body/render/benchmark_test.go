package render_test

import (
	"testing"

	"github.com/golem/golem/internal/body/render"
	"github.com/golem/golem/internal/mc/geom"
)

// BenchmarkFrame times one frame of a video, at the default 960 by 540 with a view of 96 blocks. The player
// sprints to and fro through real terrain while looking around, and changes a block twice a second, so the
// cost of lighting and meshing is in the figure.
func BenchmarkFrame(b *testing.B) {
	const sprint, lap = 0.28, 500 // blocks a tick, and ticks
	for name, height := range map[string]int{"ground": 0, "treetops": 16} {
		b.Run(name, func(b *testing.B) {
			s := inSample(b, "world-1.18.1")
			var camera render.Camera
			renderer := render.New(render.Options{Pack: chosenPack(b)})
			for b.Loop() {
				s.Advance()
				x := sprint * float64(max(s.Ticks%lap, lap-s.Ticks%lap)-3*lap/4)
				ground := s.Ground(int(x), 0)
				s.stand(geom.V(x, float64(ground.Y+height), 0.5), float32(3*s.Ticks), float32(height))
				if s.Ticks%10 == 0 {
					s.Put(ground.Offset(0, -1, 2), "cobblestone")
				}
				renderer.Draw(camera.Shoot(s.State))
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
		})
	}
}
