package reflex_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/server/practice"
)

var nights = flag.Int("nights", 3, "how many seeds to spend a night on")

// night is the ticks from dusk until the sun has burnt what was still about.
const night = 12_000

// spendNight leaves a bot in the open with a stone sword and some bread, and no armour.
func spendNight(t *testing.T, seed int, config reflex.Config) (alive bool, kills int, lost float64) {
	a := arena.New(t, arena.Config{Server: practice.Config{Scenario: "night", Seed: int64(seed), ViewDistance: 4}})
	a.Give("stone_sword", 1)
	a.Give("bread", 8)
	reflex.Attach(a.Bot, config)
	for tick, seen := 0, 0; tick < night && a.Player.Deaths() == 0; tick++ {
		a.Step(1)
		for _, e := range a.Bot.Log.Since(seen) {
			if e.Kind == state.Hurt {
				lost += e.Amount
			} else if strings.HasPrefix(e.Text, "killed") {
				kills += 1 + strings.Count(e.Text, ",")
			}
			if seen = e.Seq; e.Kind == state.Hurt || e.Kind == state.Reflex || e.Kind == state.Death {
				t.Logf("%5d %s", e.Tick, e.Text)
			}
		}
	}
	return a.Player.Deaths() == 0, kills, lost
}

func TestASwordSeesTheBotThroughANightInTheOpen(t *testing.T) {
	seeds := *nights
	if testing.Short() {
		seeds = 1
	}
	tally := func(name string, config reflex.Config) (survived int) {
		kills, lost := 0, 0.0
		for seed := 1; seed <= seeds; seed++ {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				alive, k, l := spendNight(t, seed, config)
				if kills, lost = kills+k, lost+l; alive {
					survived++
				}
			})
		}
		t.Logf("%s: survived %d of %d nights, killed %d monsters, lost %.0f health", name, survived, seeds, kills, lost)
		return survived
	}
	if with, without := tally("reflexes", reflex.All()), tally("none", reflex.Config{}); with*10 < seeds*9 || without >= with {
		t.Errorf("survived %d of %d nights with reflexes, and %d without", with, seeds, without)
	}
}
