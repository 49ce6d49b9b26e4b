package lockstep_test

import (
	"testing"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/server/practice"
)

// BenchmarkLockstep is the worst case for speed: a bot that joins and runs 400 blocks into land
// that has yet to be made, planning as it goes.
func BenchmarkLockstep(b *testing.B) {
	var ticks int64
	for b.Loop() {
		a := arena.New(b, arena.Config{Server: practice.Config{Scenario: "survival", Seed: 1, ViewDistance: 8}})
		a.Must(6000, func(t *bot.Task) error {
			_, err := travel.Go(t, path.Column{X: 400}, travel.Options{})
			return err
		})
		ticks += a.Server.Tick()
	}
	b.ReportMetric(float64(time.Duration(ticks)*practice.TickLength)/float64(b.Elapsed()), "x-real-time")
}
