package lockstep_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/host/lockstep"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
)

// errand is a stretch of ordinary play: a thought, some mining, a walk and a word.
func errand(think func(context.Context) error) bot.Work {
	return func(t *bot.Task) error {
		options := travel.Options{MayDig: true, MayPlace: true}
		thinkErr := t.Await(think)
		_, mineErr := gather.Mine(t, []*data.Block{t.Game.Blocks().Named("stone")}, 4, gather.Options{Travel: options})
		_, goErr := travel.Go(t, path.Away{From: t.Body.Pos, Radius: 30}, options)
		_, sayErr := skill.Say(t, "done")
		return errors.Join(thinkErr, mineErr, goErr, sayErr)
	}
}

// recordRun returns every frame, with its tick, of a bot that plays beside another among animals.
func recordRun(t *testing.T, seed int64, think func(context.Context) error) []byte {
	var file bytes.Buffer
	recorder := record.NewWriter(&file)
	a := arena.New(t, arena.Config{Server: practice.Config{Scenario: "survival", Seed: seed}, Bot: bot.Config{Tap: recorder}, Latency: 2})
	a.Give("stone_pickaxe", 1)
	for _, kind := range []string{"cow", "pig", "sheep"} {
		if _, err := a.World.Summon(kind, a.Player.Pos().Add(geom.V(0, 3, 0))); err != nil {
			t.Fatal(err)
		}
	}
	other, _ := a.Join(bot.Config{Name: "Other"})
	other.Start("errand", errand(think))
	a.Must(3000, errand(think))
	a.Bot.Close()
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestTheSameSeedGivesTheSameRunOnABusyMachine(t *testing.T) {
	atOnce := func(context.Context) error { return nil }
	calm := recordRun(t, 1, atOnce)

	ctx, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		load.Go(func() {
			for ctx.Err() == nil {
				runtime.GC()
			}
		})
	}
	busy := recordRun(t, 1, func(context.Context) error {
		for range 5 {
			runtime.GC() // which takes longer than many ticks do
		}
		return nil
	})
	stop()
	load.Wait()

	if !bytes.Equal(calm, busy) {
		t.Errorf("the runs differ: %d and %d bytes", len(calm), len(busy))
	}
	if !testing.Short() && bytes.Equal(calm, recordRun(t, 2, atOnce)) {
		t.Error("another seed gave the same run")
	}
}

func TestBotsOnOneServerShareItsSections(t *testing.T) {
	a := arena.New(t, arena.Config{Server: practice.Config{Scenario: "peaceful"}})
	other, _ := a.Join(bot.Config{Name: "Other"})
	ground := a.Bot.Body.Pos.Block().Down()
	if a.Bot.World.Column(ground.Chunk()).Section(ground.Y) != other.World.Column(ground.Chunk()).Section(ground.Y) {
		t.Error("each bot has a copy of its own")
	}
}

func TestADriverGivesUpWaitingWithItsContext(t *testing.T) {
	a := arena.New(t, arena.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	job := a.Start(func(t *bot.Task) error {
		return t.Await(func(thinking context.Context) error {
			cancel()
			<-thinking.Done()
			return nil
		})
	})
	from := a.Server.Tick()
	if err := a.Driver.Finish(ctx, job); !errors.Is(err, context.Canceled) || a.Server.Tick() != from+1 {
		t.Errorf("got %v after %d ticks", err, a.Server.Tick()-from)
	}
}

// BenchmarkErrand includes making the land and joining, with the default view of eight chunks.
func BenchmarkErrand(b *testing.B) {
	var ticks, seed int64
	for b.Loop() {
		a := arena.New(b, arena.Config{Server: practice.Config{Scenario: "survival", Seed: seed % 5, ViewDistance: 8}})
		a.Give("stone_pickaxe", 1)
		a.Must(5000, errand(func(context.Context) error { return nil }))
		ticks, seed = ticks+a.Server.Tick(), seed+1
	}
	b.ReportMetric(float64(ticks)/bot.TicksPerSecond/b.Elapsed().Seconds(), "x-real-time")
}

// BenchmarkMemoryPerBot is the heap that is freed when bots with 289 chunks each are let go. The first
// bot pays for the sections, which the others share.
func BenchmarkMemoryPerBot(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, count := range []int{1, 25} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var freed float64
			for b.Loop() {
				bots := joinAndLeave(b, count)
				with := heap()
				clear(bots)
				freed = with - heap()
			}
			b.ReportMetric(freed/float64(count)/1024, "KiB/bot")
		})
	}
}

// joinAndLeave returns bots that still know all that they knew, without their server.
func joinAndLeave(b *testing.B, count int) []*bot.Bot {
	server, err := practice.New(practice.Config{Seed: 1, MaxPlayers: count})
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	driver, bots := lockstep.New(server), make([]*bot.Bot, count)
	for i := range bots {
		if bots[i], err = driver.Join(b.Context(), bot.Config{Name: fmt.Sprint("Bot", i)}, 0); err != nil {
			b.Fatal(err)
		}
	}
	return bots
}
