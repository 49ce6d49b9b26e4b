package lockstep_test

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
	"github.com/golem/golem/internal/server/practice/terrain"
)

var soakHours = flag.Int("soak", 0, "hours of game time, of 72,000 ticks each, for which TestSoak plays")

const hourTicks = 60 * 60 * bot.TicksPerSecond

// soak is a bot that keeps house on a plain, among animals and by night monsters.
type soak struct {
	*arena.Arena
	t      *testing.T
	rounds int
	// outcomes counts the jobs by their code of failure, which is "" for success.
	outcomes map[fault.Code]int
}

func TestSoak(t *testing.T) {
	if *soakHours < 4 {
		t.Skip("needs -soak with four hours or more")
	}
	game := data.Latest()
	s := &soak{Arena: arena.New(t, arena.Config{Server: practice.Config{Terrain: terrain.Flat(game)}}), t: t, outcomes: map[fault.Code]int{}}
	reflex.Attach(s.Bot, reflex.All())
	var heaps, goroutines []int
	for hour := 1; hour <= *soakHours; hour++ {
		for s.Bot.Ticks < hour*hourTicks {
			s.round()
		}
		s.Until(hourTicks, s.Bot.Idle)
		heaps, goroutines = append(heaps, liveHeap()), append(goroutines, runtime.NumGoroutine())
		t.Logf("hour %2d: heap %d KiB, %d goroutines, %d deaths, jobs %v", hour, heaps[hour-1]>>10, goroutines[hour-1], s.Player.Deaths(), s.outcomes)
	}
	// The first hour fills the logs and caches. What lies about differs by the hour, so the least of
	// the last few is held against the most of the first few.
	const slack = 256 << 10
	few := max(*soakHours/4, 2)
	if early, late := slices.Max(heaps[:few]), slices.Min(heaps[len(heaps)-few:]); late > early+slack {
		t.Errorf("the heap grew from %d to %d KiB", early>>10, late>>10)
	}
	if slices.Max(goroutines) > goroutines[0] {
		t.Errorf("the goroutines went %v", goroutines)
	}
	if s.outcomes[""] < 4*s.rounds {
		t.Errorf("%d rounds of five jobs had the outcomes %v", s.rounds, s.outcomes)
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // for what pools and weak references held
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// round is some work, a walk out of view of it, and one upset.
func (s *soak) round() {
	s.rounds++
	s.calm()
	s.Stand(s.Server.Spawn())
	clear(s.Player.Inventory().Slots[:])
	s.Give("iron_sword", 1)
	s.Give("bread", 8)
	s.World.Fill(geom.P(4, 5, 0), geom.P(4, 6, 0), "oak_log")
	s.World.Put(chest, "chest")
	if err := s.World.SetContainer(chest); err != nil {
		s.t.Fatal(err)
	}
	var shop workshop.Workshop
	s.job(func(t *bot.Task) error {
		return errorOf(gather.Mine(t, []*data.Block{t.Game.Blocks().Named("oak_log")}, 2, gather.Options{}))
	})
	s.job(func(t *bot.Task) error { return errorOf(shop.Craft(t, s.Item("oak_planks"), 8)) })
	s.job(func(t *bot.Task) error { return errorOf(shop.Put(t, chest, s.Item("oak_planks"), workshop.All)) })
	s.job(func(t *bot.Task) error { return errorOf(skill.Say(t, fmt.Sprint("round ", s.rounds))) })
	away := geom.Rotation{Yaw: float32(s.rounds * 37)}.Direction().Scale(100).Block()
	s.job(func(t *bot.Task) error {
		return errorOf(travel.Go(t, path.Column{X: away.X, Z: away.Z}, travel.Options{}))
	})

	switch s.rounds % 4 {
	case 0:
		s.Player.Kill()
	case 1:
		s.calm()
		s.Player.TeleportTo(s.Server.End(), geom.V(100.5, 200, 0.5), geom.Rotation{})
		s.Step(10)
		s.Player.TeleportTo(s.World, s.Server.Spawn().Feet(), geom.Rotation{})
	case 2:
		guest, err := s.Driver.Join(s.t.Context(), bot.Config{Name: "Guest"}, 0) // the arena would keep it until the end
		if err != nil {
			s.t.Fatal(err)
		}
		guest.Close()
	case 3:
		job := s.Start(func(t *bot.Task) error { return errorOf(travel.Go(t, path.Column{}, travel.Options{})) })
		s.Step(20)
		job.Cancel()
	}
	s.Step(400)
}

// calm comes before a teleport, which would put a blow that is under way out of reach.
func (s *soak) calm() { s.Until(hourTicks, func() bool { return s.Bot.Ready() && s.Bot.Idle() }) }

func (s *soak) job(work bot.Work) {
	var code fault.Code
	if err := s.Run(hourTicks, work); err != nil {
		code = fault.From(err).Code
	}
	s.outcomes[code]++
}
