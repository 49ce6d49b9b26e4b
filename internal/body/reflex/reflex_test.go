package reflex_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

const midnight = 18000

var spawn = geom.P(0, 5, 0)

// alert starts a bot with every reflex, at midnight.
func alert(t *testing.T, config arena.Config, items ...string) (*arena.Arena, *reflex.Reflexes) {
	a := arena.New(t, config)
	a.Server.SetDayTime(midnight)
	for _, name := range items {
		a.Give(name, 1)
	}
	return a, reflex.Attach(a.Bot, reflex.All())
}

func reports(a *arena.Arena) (lines []string) {
	for _, e := range a.Bot.Log.Since(0) {
		if e.Kind == state.Reflex {
			lines = append(lines, e.Text)
		}
	}
	return lines
}

// expectReports checks how each of the reflexes' events begins.
func expectReports(t *testing.T, a *arena.Arena, want ...string) {
	t.Helper()
	if got := reports(a); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the events are %q, want %q", got, want)
	}
}

func walkTo(pos geom.Pos) bot.Work {
	return func(t *bot.Task) error {
		_, err := travel.Go(t, path.Block(pos), travel.Options{})
		return err
	}
}

func dawdle(ticks int) bot.Work { return func(t *bot.Task) error { return t.Wait(ticks) } }

func TestHungerInterruptsAWalkWhichThenGoesOn(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, _ := alert(t, arena.Config{Game: game}, "stone_pickaxe", "golden_apple", "spider_eye", "bread")
		job := a.Start(walkTo(geom.P(28, 5, 0)))
		a.Step(20)
		a.Player.SetFood(12)
		a.Until(30, func() bool { return job.Status().State == bot.Suspended })
		if err := a.Finish(300, job); err != nil || a.Player.Count("bread") != 0 || a.Player.Inventory().Held().Name() != "stone_pickaxe" {
			t.Errorf("%v, with %v in hand", err, a.Player.Inventory().Held())
		}
		expectReports(t, a, "ate bread: food 12 to 17")
	})
}

func TestFoodIsEatenOnlyWhenItHelps(t *testing.T) {
	for _, c := range []struct {
		food   string
		level  int
		health float32
		eaten  bool
	}{
		{"bread", 15, 20, false}, {"bread", 17, 15, true}, {"bread", 19, 16, false}, {"bread", 19, 8, true},
		{"rotten_flesh", 10, 20, false}, {"rotten_flesh", 6, 20, true}, {"pufferfish", 1, 20, false},
	} {
		a, _ := alert(t, arena.Config{}, c.food)
		a.Player.SetFood(c.level)
		a.Player.SetHealth(c.health)
		if a.Step(60); (a.Player.Count(c.food) == 0) != c.eaten {
			t.Errorf("%+v: the events are %q", c, reports(a))
		}
	}
}

func TestTheBestArmourIsPutOn(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, _ := alert(t, arena.Config{Game: game}, "leather_chestplate", "iron_chestplate", "iron_helmet", "golden_boots")
		inv := a.Player.Inventory()
		*inv.Worn(data.Head), *inv.Worn(data.Feet) = item.Of(game, "carved_pumpkin", 1), item.Of(game, "leather_boots", 1)
		a.Step(60)
		a.Give("diamond_chestplate", 1)
		if a.Step(60); inv.Worn(data.Chest).Name() != "diamond_chestplate" || a.Player.Count("iron_chestplate") != 1 {
			t.Errorf("it wears %v", inv.Worn(data.Chest))
		}
		expectReports(t, a, "put on iron_chestplate", "put on diamond_chestplate")
	})
}

func TestAJobUnderWaterIsBrokenOffForAir(t *testing.T) {
	a, _ := alert(t, arena.Config{})
	a.World.Fill(geom.P(-2, 4, -2), geom.P(9, 14, 2), "glass")
	a.World.Fill(geom.P(-1, 5, -1), geom.P(8, 7, 1), "water")
	a.World.Fill(geom.P(8, 5, 0), geom.P(8, 14, 0), "water")
	a.Must(1500, dawdle(700))
	if lines := reports(a); a.Player.Health() < 20 || len(lines) == 0 || !strings.HasPrefix(lines[0], "came up for air at 8 1") {
		t.Errorf("health is %v after %q", a.Player.Health(), lines)
	}
	for _, e := range a.Bot.Log.Since(0) {
		if e.Kind == state.Hurt {
			t.Errorf("it %s", e.Text)
		}
	}
}

func TestACornerDoesNotHoldASwimmerFromTheAir(t *testing.T) {
	for yaw := float32(0); yaw < 90; yaw += 10 {
		a, _ := alert(t, arena.Config{})
		a.World.Fill(geom.P(-2, 4, -2), geom.P(4, 8, 2), "glass")
		a.World.Fill(geom.P(0, 5, -1), geom.P(0, 6, 0), "water")
		a.World.Fill(geom.P(1, 5, 0), geom.P(2, 6, 0), "water")
		a.World.Put(geom.P(2, 6, 0), "air")
		a.Player.TeleportFacing(geom.V(0.7, 5, 0.26), geom.Rotation{Yaw: yaw})
		if a.Step(360); a.Player.Health() < 20 {
			t.Errorf("facing %v, the body drowns at %v", yaw, a.Bot.Body.Pos)
		}
	}
}

func TestASealedTankIsReportedOnce(t *testing.T) {
	a, _ := alert(t, arena.Config{})
	a.World.Fill(geom.P(-2, 4, -2), geom.P(2, 8, 2), "glass")
	a.World.Fill(geom.P(-1, 5, -1), geom.P(1, 7, 1), "water")
	a.Step(360)
	expectReports(t, a, "could not surface: there is no open way")
}

func TestTheBodyLeavesWhatBurnsIt(t *testing.T) {
	for _, c := range []struct {
		block string
		y     int
		lost  float32
	}{{"fire", 5, 2}, {"magma_block", 4, 2}, {"campfire", 4, 3}, {"lava", 4, 16}} {
		t.Run(c.block, func(t *testing.T) {
			a, _ := alert(t, arena.Config{})
			a.Player.SetFood(17)
			a.World.Fill(geom.P(-1, c.y, -1), geom.P(0, c.y, 1), c.block)
			a.World.Put(geom.P(3, 4, 0), "water")
			a.Step(200)
			if lines := reports(a); a.Player.Health() < 20-c.lost || a.Player.Deaths() > 0 || a.Player.Burning() || !strings.HasPrefix(lines[0], "got out of the "+c.block) {
				t.Errorf("health is %v after %q", a.Player.Health(), lines)
			}
		})
	}
}

func TestAZombieIsKilledAndTheJobFindsTheBodyWhereItLeftIt(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, _ := alert(t, arena.Config{Game: game}, "dirt", "wooden_sword")
		a.Summon("zombie", geom.P(9, 5, 0), "")
		a.Summon("zombie", geom.P(9, 5, 2), "")
		a.Must(600, func(t *bot.Task) error {
			_, err := t.Until(100, func() bool { return t.Interruptions() > 0 })
			return err
		})
		if expectReports(t, a, "killed a zombie, a zombie; health 20"); a.Player.Pos().Block() != spawn {
			t.Errorf("the bot is at %v", a.Player.Pos())
		}
	})
}

func TestTheWoundedAndThePeaceableRun(t *testing.T) {
	for name, prepare := range map[string]func(*arena.Arena, *reflex.Reflexes){
		"low health": func(a *arena.Arena, _ *reflex.Reflexes) { a.Player.SetFood(17); a.Player.SetHealth(5) },
		"no defence": func(_ *arena.Arena, r *reflex.Reflexes) { r.Configure(reflex.Config{Flee: true}) },
	} {
		t.Run(name, func(t *testing.T) {
			a, r := alert(t, arena.Config{}, "iron_sword")
			prepare(a, r)
			health, zombie := a.Player.Health(), a.Summon("zombie", geom.P(5, 5, 0), "")
			if a.Step(120); zombie.Health() != 20 || a.Player.Health() != health {
				t.Errorf("the zombie has %v health, and the bot %v", zombie.Health(), a.Player.Health())
			}
			expectReports(t, a, "fled from a zombie")
		})
	}
}

func TestAnArcherIsChargedOnlyWithAWeapon(t *testing.T) {
	for weapon, report := range map[string]string{"stick": "fled from a skeleton", "iron_sword": "killed a skeleton"} {
		a, _ := alert(t, arena.Config{}, weapon)
		a.Summon("skeleton", geom.P(12, 5, 0), "")
		a.Until(200, func() bool { return len(reports(a)) > 0 })
		expectReports(t, a, report)
	}
}

func TestAFoeThatKeepsBarringTheWayIsReportedAndWaitedOut(t *testing.T) {
	a, r := alert(t, arena.Config{})
	r.Configure(reflex.Config{Flee: true})
	zombie := a.Summon("zombie", geom.P(12, 5, 0), "{NoAI:1b}")
	job := a.Start(walkTo(geom.P(24, 5, 0)))
	a.Until(1000, func() bool { return len(reports(a)) == 3 })
	a.Step(300)
	if last := reports(a)[2]; !strings.Contains(last, "3 times") || job.Status().State != bot.Suspended {
		t.Errorf("the job is %s after %q", job.Status().State, last)
	}
	zombie.Kill()
	if err := a.Finish(600, job); err != nil {
		t.Error(err)
	}
}

func TestTheCorneredFight(t *testing.T) {
	a, _ := alert(t, arena.Config{}, "diamond_sword")
	a.World.Fill(geom.P(-3, 5, -1), geom.P(7, 8, 1), "stone")
	a.World.Fill(geom.P(-2, 5, 0), geom.P(6, 6, 0), "air")
	a.Player.SetFood(17)
	a.Player.SetHealth(6)
	zombie := a.Summon("zombie", geom.P(6, 5, 0), "")
	if a.Step(200); zombie.Alive() || a.Player.Deaths() > 0 {
		t.Errorf("the events are %q", reports(a))
	}
}

func TestPlayersPetsAndAnimalsAreNeverAttacked(t *testing.T) {
	a, _ := alert(t, arena.Config{}, "diamond_sword")
	alexBot, alex := a.Join(bot.Config{Name: "Alex"})
	alex.Teleport(geom.V(1.5, 5, 0.5))
	a.Summon("wolf", geom.P(1, 5, 1), "{NoAI:1b,Owner:[I;1,2,3,4]}")
	a.Summon("cow", geom.P(0, 5, 1), "{NoAI:1b}")
	a.Sync()
	if err := alexBot.Send(&proto.Interact{Entity: a.Player.ID(), Kind: proto.InteractAttack}); err != nil {
		t.Fatal(err)
	}
	a.Until(5, func() bool { return a.Player.Health() < 20 })
	a.Step(60)
	alex.SetMode(proto.Creative)
	a.Summon("zombie", geom.P(-5, 5, 0), `{CustomName:'"Fred"'}`)
	a.Step(150)
	if expectReports(t, a, "fled from a zombie"); a.Player.Inventory().Held().Damage() > 0 {
		t.Error("the sword was used")
	}
}

func TestAMonsterThatCannotBeReachedDoesNotHoldUpTheJob(t *testing.T) {
	a, _ := alert(t, arena.Config{}, "iron_sword")
	a.Summon("zombie", geom.P(0, 10, 0), "{NoAI:1b}")
	a.Must(400, dawdle(200))
	a.Summon("zombie", geom.P(2, 5, 0), "{NoAI:1b,Invulnerable:1b}")
	a.Must(400, dawdle(200))
	expectReports(t, a, "could not defend: could not hit a zombie", "could not defend: 4 blows have not hurt a zombie")
}

func TestEachSwitchTurnsItsReflexOff(t *testing.T) {
	for name, provoke := range map[string]func(*arena.Arena){
		"eat":       func(a *arena.Arena) { a.Give("bread", 1); a.Player.SetFood(8) },
		"wearArmor": func(a *arena.Arena) { a.Give("iron_boots", 1) },
		"leaveFire": func(a *arena.Arena) { a.World.Put(spawn.Down(), "magma_block") },
		"surface":   func(a *arena.Arena) { a.World.Fill(spawn.Offset(-1, 0, -1), spawn.Offset(1, 2, 1), "water") },
		"defend":    func(a *arena.Arena) { a.Summon("zombie", geom.P(2, 5, 0), "{NoAI:1b}") },
		"flee":      func(a *arena.Arena) { a.Summon("zombie", geom.P(2, 5, 0), "{NoAI:1b}") },
	} {
		for _, on := range []bool{true, false} {
			a, r := alert(t, arena.Config{})
			var config reflex.Config
			switches, _ := json.Marshal(map[string]bool{name: on})
			if err := json.Unmarshal(switches, &config); err != nil {
				t.Fatal(err)
			}
			r.Configure(config)
			provoke(a)
			if _ = a.Run(900, dawdle(300)); (len(reports(a)) > 0) != on {
				t.Errorf("with %s the events are %q", switches, reports(a))
			}
		}
	}
}

func TestTheDeadRespawnOnlyIfTheyMay(t *testing.T) {
	a, r := alert(t, arena.Config{})
	r.Configure(reflex.Config{})
	a.Player.Kill()
	if a.Step(100); a.Player.Alive() {
		t.Fatal("it has respawned")
	}
	r.Configure(reflex.Config{Respawn: true})
	a.Until(20, a.Bot.Ready)
	if !slices.ContainsFunc(a.Bot.Log.Since(0), func(e state.Event) bool { return e.Kind == state.Respawn }) {
		t.Error("there is no event")
	}
}

func TestTheEdgeOfALavaPoolIsNoReasonToRun(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(geom.P(1, 4, 0), "lava")
	a.Player.Teleport(geom.V(1.1, 5, 0.5))
	reflex.Attach(a.Bot, reflex.All())
	for range 20 {
		if a.Step(1); a.Bot.Reflex() != nil {
			t.Fatalf("%s took the body", a.Bot.Reflex().Name)
		}
	}
}
