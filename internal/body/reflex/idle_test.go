package reflex

import (
	"testing"

	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
)

func BenchmarkAnIdleTick(b *testing.B) {
	a := arena.New(b, arena.Config{})
	for i := range 100 {
		a.Summon("cow", geom.P(i%10*3, 5, i/10*3+3), "{NoAI:1b}")
	}
	r := Attach(a.Bot, All())
	a.Sync()
	b.ReportAllocs()
	for b.Loop() {
		a.Bot.Advance()
		r.watch()
	}
}
