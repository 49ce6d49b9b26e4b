package dragon_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

var (
	seeds   = flag.Int("seeds", 1, "how many fights to measure")
	latency = flag.Int("latency", 0, "ticks added to each round trip")
)

const oldest = "1.16.5"

// lab is a prepared player in the End, whose dragon has appeared.
type lab struct {
	*arena.Arena
	*dragon.Tracker
}

func newLab(t *testing.T, version string, seed int) lab {
	a := arena.New(t, arena.Config{
		Game: data.MustLoad(version), Bot: bot.Config{Neck: physics.Neck{MaxSpeed: 240, MaxAccel: 960}}, Latency: *latency,
		Server: practice.Config{Scenario: "combat-lab", Seed: int64(seed), ViewDistance: 6},
	})
	l := lab{a, dragon.Track(a.Bot)}
	a.Until(100, func() bool { return l.Dragon() != nil })
	return l
}

// order spares a test the minutes for which the dragon might circle first.
func (l lab) order(t *testing.T, phase proto.DragonPhase) {
	if err := l.Server.Fight().Dragon.MergeData(nbt.Compound{"DragonPhase": nbt.Int(phase)}); err != nil {
		t.Fatal(err)
	}
	l.Sync()
}

func (l lab) attack(t *bot.Task) error {
	_, err := l.Attack(t, 0)
	return err
}

// misses holds the distances from the estimated head to the true one, by phase.
type misses map[string][]float64

func (m misses) measure(l lab) {
	l.EachTick = func() {
		if fight := l.Server.Fight(); l.Dragon() != nil {
			phase := fight.Phase.String()
			if fight.Phase.Sitting() {
				phase = "perched"
			}
			m[phase] = append(m[phase], fight.Head.Dist(l.Head()))
		}
	}
}

func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

func TestTheHeadIsReckonedFromPacketsAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the dragon")
	}
	m := misses{}
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			l := newLab(t, oldest, seed+1)
			dragon.ShunBreath(l.Bot)
			m.measure(l)
			l.Step(300)
			l.order(t, proto.DragonApproaching)
			l.Until(3000, l.Perched)
			l.Step(200)
		})
	}
	for _, phase := range slices.Sorted(maps.Keys(m)) {
		t.Logf("%-12s %6d ticks: median %.2f, 95%% within %.2f, worst %.2f", phase, len(m[phase]), quantile(m[phase], 0.5), quantile(m[phase], 0.95), quantile(m[phase], 1))
	}
	// The head is one block wide, and moves up to four in a tick of the landing.
	if quantile(m["landing"], 0.95) > 0.5 || quantile(m["circling"], 0.5) > 0.5 {
		t.Error("want the estimate within half a block")
	}
}

func TestBedsKillTheDragonInOneLanding(t *testing.T) {
	for _, version := range []string{oldest, data.Latest().Name} {
		var damage, surprise []float64
		beds := map[int]int{}
		for seed := range *seeds {
			t.Run(fmt.Sprint(version, " seed ", seed+1), func(t *testing.T) {
				l := newLab(t, version, seed+1)
				l.Step(100)
				l.order(t, proto.DragonApproaching)
				l.Must(200, dragon.TakeCover)
				blasts := l.emptyTheBag(t)
				hits := l.Server.Fight().Hits
				if l.Until(200, l.Slain); len(hits) != len(blasts) || l.Player.Health() < 20 || !dragon.Covered(l.Bot) {
					t.Fatalf("%d beds made %d hits, and left the player with %v health at %v", len(blasts), len(hits), l.Player.Health(), l.Player.Pos())
				}
				beds[len(hits)]++
				for i, hit := range hits {
					t.Logf("bed %d: %4.1f to the %s, of %4.1f expected; the head was %.2f blocks from its estimate", i+1, hit.Damage, hit.Part, blasts[i].Expected, hit.Head.Dist(blasts[i].Head))
					if i < len(hits)-1 { // the last takes only what is left
						damage, surprise = append(damage, float64(hit.Damage)), append(surprise, math.Abs(float64(hit.Damage)-blasts[i].Expected))
					}
				}
			})
		}
		if len(damage) == 0 {
			continue // its fights have failed, or were not selected
		}
		t.Logf("%s: fights by beds used %v; damage from %.0f to %.0f, median %.0f; 95%% within %.1f of what was expected",
			version, beds, quantile(damage, 0), quantile(damage, 1), quantile(damage, 0.5), quantile(surprise, 0.95))
		if quantile(damage, 0.5) < 35 {
			t.Error("want a median of 35")
		}
	}
}

// emptyTheBag attacks until the dragon is dead or has landed, or no bed is left.
func (l lab) emptyTheBag(t *testing.T) (blasts []dragon.Blast) {
	l.Must(4000, func(b *bot.Task) error {
		for l.Inbound() && dragon.Armed(b.Bot) {
			if err := b.Tick(); err != nil {
				return err
			}
			if blast, err := l.Attack(b, 0); err == nil {
				blasts = append(blasts, blast)
			} else if t.Log(err); !fault.Is(err, dragon.NoWindow) {
				return err
			}
		}
		return nil
	})
	return blasts
}

// perched is a lab whose dragon has just sat down, with about so much health.
func perched(t *testing.T, health float32) lab {
	l := newLab(t, oldest, 1)
	l.Must(200, dragon.TakeCover)
	l.order(t, proto.DragonLanding)
	l.Until(3000, func() bool { return l.Dragon().Pos.Y < l.Player.Pos().Y+6 })
	if err := l.Server.Fight().Dragon.MergeData(nbt.Compound{"Health": nbt.Float(health)}); err != nil {
		t.Fatal(err)
	}
	l.Until(200, l.Perched)
	return l
}

func TestTwoBedsFinishThePerchedDragon(t *testing.T) {
	l := perched(t, 75)
	if l.Must(200, l.attack); !l.Perched() {
		t.Fatalf("driven off by %+v", l.Server.Fight().Hits)
	}
	if l.Must(200, l.attack); !l.Slain() || l.Player.Count("white_bed") != 6 {
		t.Errorf("%v health is left after %+v", l.Health(), l.Server.Fight().Hits)
	}
}

func TestNoBedIsSpentOnAWoundThatWouldHeal(t *testing.T) {
	l := perched(t, 150)
	if l.Fails(dragon.NoWindow, 5, l.attack); l.Player.Count("white_bed") != 8 {
		t.Error("a bed is gone")
	}
}

func TestAnAttackIsCalledOffWithoutCover(t *testing.T) {
	l := newLab(t, oldest, 1)
	l.Fails(dragon.NoCover, 5, l.attack)

	l.Must(200, dragon.TakeCover)
	l.order(t, proto.DragonApproaching)
	job := l.Start(l.attack)
	l.Until(600, func() bool { return l.Player.Count("white_bed") == 7 })
	l.Step(2)
	l.Player.Teleport(l.Player.Pos().Add(geom.V(0, 0, 0.8)))
	if err := l.Finish(5, job); !fault.Is(err, dragon.NoCover) || len(l.Server.Fight().Hits) > 0 || !dragon.Armed(l.Bot) {
		t.Errorf("after a shove: %v", err)
	}
}

// shoot has the dragon strafe until a fireball is on its way.
func (l lab) shoot(t *testing.T) {
	for range 20 {
		l.order(t, proto.DragonCircling)
		for range 600 {
			if l.Step(1); l.Inbound() {
				break
			} else if l.Bot.Entities.Nearest(l.Bot.Body.Pos, 99, func(e *state.Entity) bool { return e.Type.Name == "dragon_fireball" }) != nil {
				return
			}
		}
	}
	t.Fatal("the dragon never shot")
}

func TestBreathInTheCoverEndsAnAttackAndIsLeft(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the dragon")
	}
	l := newLab(t, oldest, 1)
	l.Must(200, dragon.TakeCover)
	for !dragon.InBreath(l.Bot) {
		l.shoot(t)
		for tick := 0; tick < 100 && !dragon.InBreath(l.Bot); tick++ {
			l.Step(1)
		}
	}
	if failure := l.Fails(dragon.NoCover, 5, l.attack); !strings.Contains(failure.Message, "breath") {
		t.Errorf("got %v", failure)
	}
	dragon.ShunBreath(l.Bot)
	if l.Step(80); dragon.InBreath(l.Bot) || l.Player.Health() < 14 {
		t.Errorf("at %v with %v health, among %v", l.Player.Pos(), l.Player.Health(), l.Bot.Breath())
	}
	l.Fails(dragon.NoCover, 5, dragon.TakeCover)
}

func TestFireballsAreDodgedWhileWaiting(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the dragon")
	}
	l := newLab(t, oldest, 2)
	dragon.ShunBreath(l.Bot)
	l.Must(700, l.StandBy)
	for range 3 {
		l.shoot(t)
		for range 100 {
			if l.Step(1); l.Player.Health() < 20 {
				t.Fatalf("hurt at %v, among %v", l.Player.Pos(), l.Bot.Breath())
			}
		}
		if clouds := l.Bot.Breath(); len(clouds) == 0 {
			t.Fatal("the fireball left no cloud")
		}
	}
}

func TestAnAttackNeedsABed(t *testing.T) {
	l := newLab(t, oldest, 1)
	l.Must(200, dragon.TakeCover)
	clear(l.Player.Inventory().Slots[:])
	if l.Fails(inventory.Missing, 20, l.attack); dragon.Armed(l.Bot) {
		t.Error("armed without a bed")
	}
}
