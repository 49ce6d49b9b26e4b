package bot_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // for what pools and weak references held
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// wear puts a bot through chunks, changes of dimension and failures: for each round 100, 1 and 10.
func wear(p *puppet, rounds int) {
	cow, stone := p.game.Entities().Named("cow"), p.game.Blocks().MustParse("stone")
	for round := range rounds {
		for i := range int32(100) {
			pos := geom.ChunkPos{X: 10 + int32(round), Z: i}
			p.send(&proto.Chunk{Pos: pos, Sections: p.flat}, &proto.BlockChange{Pos: pos.Origin(), State: stone})
			if i%2 == 0 { // and the server forgets to unload the others
				p.send(&proto.UnloadChunk{Pos: pos})
			}
			p.send(&proto.SpawnEntity{Entity: 100*int32(round+1) + i, Type: cow}, &proto.Chat{Content: text.Literal(fmt.Sprint("line ", i))})
		}
		p.send(&proto.ViewCenter{})
		if p.step(1); p.bot.World.Len() != 9 {
			p.tb.Fatalf("%d chunks are loaded", p.bot.World.Len())
		}
		for range 10 {
			stop := p.bot.Watch(func() {})
			if err := p.finish(p.bot.Start("sleep", func(t *bot.Task) error { return errors.Join(t.Tick(), skill.Sleep(t, spawn)) })); err == nil {
				p.tb.Fatal("the bot slept without a bed")
			}
			stop()
		}
		p.bot.Start("walk", forever)
		p.step(1)
		p.send(&proto.Respawn{Arrival: arrival(fmt.Sprint("world", round%2))})
		p.land()
	}
}

func TestLongUseLeavesNothingBehind(t *testing.T) {
	p, rounds := playing(t, data.Latest()), 100
	if testing.Short() {
		rounds = 20
	}
	wear(p, 12) // which fills the event log and the list of old jobs
	heap, goroutines := liveHeap(), runtime.NumGoroutine()
	wear(p, rounds)
	const slack = 256 << 10 // the log swings between its size and twice that
	if grown := liveHeap() - heap; grown > slack || runtime.NumGoroutine() > goroutines {
		t.Errorf("the heap grew by %d bytes, and the goroutines from %d to %d", grown, goroutines, runtime.NumGoroutine())
	}
	if !p.bot.Idle() || p.bot.Entities.Len() > 0 {
		t.Errorf("work or %d entities are left", p.bot.Entities.Len())
	}
}

// idleTick drains the server's end without decoding, so that only the bot's allocations count.
func idleTick(p *puppet) func() {
	var buf []byte
	keepAlive, ticks := &proto.KeepAlive{}, 0
	return func() {
		if ticks++; ticks%(patience/2) == 0 {
			p.send(keepAlive)
		}
		p.bot.Step()
		buf, _ = p.Stream().Drain(buf[:0])
	}
}

func BenchmarkIdleTick(b *testing.B) {
	tick := idleTick(playing(b, data.Latest()))
	b.ReportAllocs()
	for b.Loop() {
		tick()
	}
}
