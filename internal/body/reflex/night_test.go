package reflex_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/server/practice"
)

var nights = flag.Int("nights", 0, "spend a night on this many seeds in each way, instead of a few in two ways")

// nightTicks lasts from dusk until the sun has burnt what was still about.
const nightTicks = 12_000

// outing is a way to spend a night in the open, with bread and without armour.
type outing struct {
	name     string
	reflexes reflex.Config
	weapon   string
	roams    bool
}

// survivals returns on how many of the seeds from 1 the bot sees the morning.
func (o outing) survivals(t *testing.T, seeds int) (survived int) {
	kills := 0
	for seed := range int64(seeds) {
		t.Run(fmt.Sprint(o.name, "/", seed+1), func(t *testing.T) {
			a := arena.New(t, arena.Config{Server: practice.Config{Scenario: "night", Seed: seed + 1, ViewDistance: 4}})
			a.Give(o.weapon, 1)
			a.Give("bread", 16)
			if reflex.Attach(a.Bot, o.reflexes); o.roams {
				a.Start(roam)
			}
			for tick, seen := 0, 0; tick < nightTicks && a.Player.Deaths() == 0; tick++ {
				a.Step(1)
				for _, e := range a.Bot.Log.Since(seen) {
					if seen = e.Seq; e.Kind == state.Reflex && strings.HasPrefix(e.Text, "killed") {
						kills += 1 + strings.Count(e.Text, ",")
					}
				}
			}
			if a.Player.Deaths() == 0 {
				survived++
			}
		})
	}
	t.Logf("%s: survived %d of %d nights, and killed %d monsters", o.name, survived, seeds, kills)
	return survived
}

// roam goes to and fro between two places 80 blocks apart, whatever happens.
func roam(t *bot.Task) error {
	home := t.Body.Pos.Block()
	for leg := 1; ; leg++ {
		goal := path.Near{Pos: home.Offset(leg%2*80, 0, 0), Radius: 6, AnyHeight: true}
		_, _ = travel.Go(t, goal, travel.Options{}) // after a failure the next leg will do as well
		if err := t.Wait(bot.TicksPerSecond); err != nil {
			return err
		}
	}
}

func TestASwordSeesTheBotThroughANightInTheOpen(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole nights")
	}
	seeds := max(*nights, 3)
	with := outing{"standing", reflex.All(), "stone_sword", false}.survivals(t, seeds)
	without := outing{"standing without reflexes", reflex.Config{}, "stone_sword", false}.survivals(t, seeds)
	if with*10 < seeds*9 || without >= with {
		t.Errorf("survived %d of %d nights with reflexes, and %d without", with, seeds, without)
	}
}

func TestMostNightsOfRoamingAreSurvived(t *testing.T) {
	if *nights == 0 {
		t.Skip("takes minutes; set -nights")
	}
	for _, o := range []outing{{"roaming", reflex.All(), "stone_sword", true}, {"roaming unarmed", reflex.All(), "stick", true}} {
		if survived := o.survivals(t, *nights); survived*2 <= *nights {
			t.Errorf("%s: survived %d of %d nights", o.name, survived, *nights)
		}
	}
}
