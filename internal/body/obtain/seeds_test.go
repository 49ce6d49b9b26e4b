package obtain

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/sampledata"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/internal/server/practice"
)

var (
	firstSeed = flag.Int("first", 1, "the first seed of the runs on generated terrain")
	seeds     = flag.Int("seeds", 0, "how many seeds to run, in place of the usual few")
	sample    = flag.Int("sample", 0, "how many of the items that can be planned to try for")
	version   = flag.String("game", data.Latest().Name, "the version to play on")
	save      = flag.String("save", "", "a world of the sample data to play in, where a seed picks the starting place")
	trace     = flag.Bool("steps", false, "log each step and injury of a run")
)

// outcome is a run as the server saw it.
type outcome struct {
	got    bool
	ticks  int
	deaths int
	err    error
}

func clock(ticks int) string {
	return fmt.Sprintf("%d:%02d", ticks/minute, ticks%minute/bot.TicksPerSecond)
}

func (o outcome) String() string {
	text := fmt.Sprintf("%s, %d deaths", clock(o.ticks), o.deaths)
	if o.err != nil {
		text += ": " + fault.From(o.err).Line()
	}
	return text
}

// fromNothing plays a new survival world, at normal difficulty and with monsters, as a player without op.
func fromNothing(t *testing.T, game *data.Game, seed int, name string) outcome {
	config := arena.Config{Game: game, Server: practice.Config{Scenario: "survival", Seed: int64(seed), ViewDistance: 8}}
	if *save != "" {
		start := sampleworld.Load(t, *save, game).Surface(rand.New(rand.NewPCG(uint64(seed), 0)))
		config.Server.World, config.Setup = sampledata.Path(t, *save), func(s *practice.Server) { s.SetSpawn(start) }
	}
	a := arena.New(t, config)
	reflex.Attach(a.Bot, reflex.All())
	job := a.Start(get(a, name, 1, nil))
	started, progress, logged := a.Bot.Ticks, "", 0
	a.EachTick = func() {
		if !*trace {
			return
		}
		if now := job.Status().Progress; now != progress || a.Bot.Ticks%100 == 0 {
			progress = now
			t.Log(clock(a.Bot.Ticks-started), a.Bot.Body.Pos.Block(), now)
		}
		for _, e := range a.Bot.Log.Since(logged) {
			if logged = e.Seq; e.Kind != state.Pickup {
				t.Log(clock(a.Bot.Ticks-started), e.Pos, e.Kind, e.Text)
			}
		}
	}
	err := a.Finish(90*minute, job)
	o := outcome{inventory.Owned(a.Player.Inventory(), a.Item(name)) > 0, a.Bot.Ticks - started, a.Player.Deaths(), err}
	if o.got != (err == nil) || a.Player.OpLevel() > 0 {
		t.Errorf("the bot reports %v, but the server finds the item held: %v, at op level %d", err, o.got, a.Player.OpLevel())
	}
	return o
}

// onSeeds returns the times of the runs that got an item, the shortest first, and how many runs there were.
func onSeeds(t *testing.T, name string, usual int) (ticks []int, runs int) {
	if testing.Short() {
		t.Skip("generates whole worlds")
	}
	deaths := 0
	for seed := *firstSeed; seed < *firstSeed+cmp.Or(*seeds, usual); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			o := fromNothing(t, data.MustLoad(*version), seed, name)
			t.Log(o)
			if runs, deaths = runs+1, deaths+o.deaths; o.got {
				ticks = append(ticks, o.ticks)
			}
		})
	}
	if slices.Sort(ticks); len(ticks) == 0 {
		t.Fatalf("no %s in %d runs", name, runs)
	}
	t.Logf("%s on %d of %d seeds, with %d deaths: median %s, from %s to %s",
		name, len(ticks), runs, deaths, clock(median(ticks)), clock(ticks[0]), clock(ticks[len(ticks)-1]))
	return ticks, runs
}

func median(sorted []int) int { return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2 }

func TestAnIronPickaxeFromNothing(t *testing.T) {
	if ticks, runs := onSeeds(t, "iron_pickaxe", 3); len(ticks) < runs || median(ticks) >= 6*minute {
		t.Error("want one on every seed, with a median under 6 minutes")
	}
}

func TestADiamondFromNothing(t *testing.T) {
	if ticks, runs := onSeeds(t, "diamond", 2); len(ticks)*10 < runs*9 {
		t.Error("want one on nine seeds of ten")
	}
}

// sampled returns as many of the items that can be planned as -sample asks for.
func sampled(t *testing.T, game *data.Game) (picked []*data.Item) {
	if *sample == 0 {
		t.Skip("runs only with -sample")
	}
	kinds := plannable(t, game)
	for _, index := range rand.New(rand.NewPCG(uint64(*firstSeed), 0)).Perm(len(kinds))[:min(*sample, len(kinds))] {
		picked = append(picked, kinds[index])
	}
	return picked
}

// Each item has a world of its own. The practice world lacks most of the game's biomes, so the honest
// outcome for many is that their source was not found; any other failure is a fault.
func TestASampleOfWhatCanBePlanned(t *testing.T) {
	game := data.MustLoad(*version)
	kinds, got := sampled(t, game), 0
	for i, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) {
			o := fromNothing(t, game, *firstSeed+i, kind.Name)
			if t.Log(o); o.got {
				got++
			} else if !fault.Is(o.err, Unobtainable) {
				t.Fail()
			}
		})
	}
	t.Logf("got %d of %d", got, len(kinds))
}
