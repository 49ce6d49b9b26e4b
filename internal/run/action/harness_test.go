package action_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/server/practice"
)

var (
	firstSeed = flag.Int("first", 1, "the first seed of the whole runs")
	seeds     = flag.Int("seeds", 1, "how many seeds to run")
	version   = flag.String("game", "1.16.5", "the version to play on")
	latency   = flag.Int("latency", 0, "ticks added to each round trip")
	trace     = flag.Bool("steps", false, "log each action of a run")
)

var slowNeck = bot.Config{Neck: physics.Neck{MaxSpeed: 240, MaxAccel: 960}}

// run is a task that has been played.
type run struct {
	*arena.Arena
	won                   bool
	ticks, choices, plans int
}

func clock(ticks int) string { return fmt.Sprintf("%d:%02d", ticks/1200, ticks%1200/20) }

func (r run) String() string {
	return fmt.Sprintf("won %v in %s, %d choices, %d plans, %d deaths", r.won, clock(r.ticks), r.choices, r.plans, r.Player.Deaths())
}

func load(t *testing.T, name string) *task.Task {
	loaded, err := task.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// asTold passes a value through JSON, so that the rules know no more than a model.
func asTold[T any](t *testing.T, value T) (told T) {
	text, err := json.Marshal(value)
	if err != nil || json.Unmarshal(text, &told) != nil {
		t.Errorf("%+v does not pass through JSON: %v", value, err)
	}
	return told
}

func steady(ticks int) func() int { return func() int { return ticks } }

// play runs a task by the rules, within its limits. It plans again after each milestone and failure,
// and lets the ticks of a pause go by before each choice, as a model would.
func play(t *testing.T, goal *task.Task, seed int, pause func() int) run {
	r := run{Arena: arena.New(t, arena.Config{
		Game: data.MustLoad(*version), Bot: slowNeck, Latency: *latency,
		Server: practice.Config{Scenario: goal.Scenario, Seed: int64(seed), ViewDistance: 8},
	})}
	var route task.Route
	if goal.Scenario == "speedrun" {
		route.EndPortal = new(r.Server.Landmarks().EndPortal)
	}
	p := action.New(r.Bot, goal, &route, action.Memory{})
	r.Must(2*20*goal.Limits.Seconds, func(b *bot.Task) error {
		var plan action.Plan
		var logged int
		for stale := true; r.choices < goal.Limits.Choices && r.ticks < 20*goal.Limits.Seconds && r.Player.Deaths() <= goal.Limits.Deaths; r.choices++ {
			seen := asTold(t, p.Observe(b))
			if stale {
				plan, r.plans = action.RulesPlan(seen), r.plans+1
			}
			offered := p.Offer(b, plan)
			if r.won = p.Won(); r.won || plan.Check(b.Game) != nil {
				return plan.Check(b.Game)
			}
			chosen := offered[action.RulesChoose(seen, plan, asTold(t, offered))]
			thought := pause()
			if err := b.Wait(thought); bot.Stopped(err) && !fault.Is(err, bot.Died) && !fault.Is(err, bot.WorldChanged) {
				return err
			}
			if r.ticks += thought; p.Won() {
				continue
			}
			result, err := p.Do(b, chosen)
			if err != nil {
				return err
			}
			r.ticks, stale = r.ticks+result.Ticks, result.Error != nil || len(result.Milestones) > 0
			if *trace {
				for _, e := range b.Log.Since(logged) {
					if logged = e.Seq; e.Kind != state.Pickup && e.Kind != state.Advancement && e.Kind != state.WorldChange {
						t.Log("    ", clock(e.Tick), e.Pos, e.Kind, e.Text)
					}
				}
				t.Log(clock(r.ticks), b.Body.Pos.Block(), chosen.ID, "|", result.Summary, result.Milestones)
			}
		}
		return nil
	})
	return r
}

// onSeeds plays a built-in task by the rules, and checks each run that won.
func onSeeds(t *testing.T, name string, check func(*testing.T, run)) {
	var won []run
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := play(t, load(t, name), seed, steady(0))
			if t.Log(r); r.won {
				check(t, r)
				r.Arena = nil // a world takes much memory
				won = append(won, r)
			}
		})
	}
	if len(won)*10 < *seeds*9 {
		t.Fatalf("won %d of %d", len(won), *seeds)
	}
	slices.SortFunc(won, func(a, b run) int { return a.ticks - b.ticks })
	t.Logf("won %d of %d: median %s, from %s to %s", len(won), *seeds, clock(median(won)), clock(won[0].ticks), clock(won[len(won)-1].ticks))
}

func median(sorted []run) int {
	return (sorted[(len(sorted)-1)/2].ticks + sorted[len(sorted)/2].ticks) / 2
}
