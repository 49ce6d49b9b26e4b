//go:build unix

package render_test

import (
	"runtime"
	"syscall"
	"testing"
	"time"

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
			defer reportCPU(b, cpuTime())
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
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MiB")
			runtime.KeepAlive(renderer)
		})
	}
}

// BenchmarkStill times a new renderer's first picture, which is what mc_map draws.
func BenchmarkStill(b *testing.B) {
	s := inSample(b, "world-1.18.1")
	s.stand(s.Ground(0, 0).Offset(0, 16, 0).Feet(), 0, 16)
	defer reportCPU(b, cpuTime())
	for b.Loop() {
		render.New(render.Options{Pack: chosenPack(b)}).Draw(still(s.State))
	}
}

// cpuTime is that of the whole process, the garbage collector included. Other programs do not add to it.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func reportCPU(b *testing.B, since time.Duration) {
	b.ReportMetric((cpuTime()-since).Seconds()*1000/float64(b.N), "cpu-ms/op")
}
