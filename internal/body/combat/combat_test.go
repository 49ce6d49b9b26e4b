package combat_test

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/server/practice"
)

// atNight starts at midnight with a player who is too hungry to heal, so that every wound shows.
func atNight(t *testing.T, config arena.Config, items ...string) *arena.Arena {
	a := arena.New(t, config)
	a.Server.SetDayTime(18000)
	a.Player.SetFood(17)
	for _, name := range items {
		a.Give(name, 1)
	}
	return a
}

func kill(e *practice.Entity) bot.Work {
	return func(t *bot.Task) error { return combat.Kill(t, t.Entities.Get(e.ID())) }
}

func expectHealth(t *testing.T, a *arena.Arena, least float32) {
	t.Helper()
	if health := a.Player.Health(); health < least || a.Player.Deaths() > 0 {
		t.Errorf("the bot has %v health, want at least %v", health, least)
	}
}

func TestKillChasesAnAnimalWithTheBestWeapon(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := atNight(t, arena.Config{Game: game}, "dirt", "diamond_pickaxe", "wooden_axe", "stone_sword", "wooden_sword")
		cow := a.Summon("cow", geom.P(20, 5, 7), "")
		a.Must(300, kill(cow))
		// Two blows of 5 kill only if both have their full strength.
		if held := a.Player.Inventory().Held(); cow.Alive() || held.Name() != "stone_sword" || held.Damage() != 2 {
			t.Errorf("the cow has %v health after %d blows of %v", cow.Health(), held.Damage(), held)
		}
	})
}

func TestBlowsComeFromWithinAPersonsReach(t *testing.T) {
	a := atNight(t, arena.Config{})
	zombie := a.Summon("zombie", geom.P(6, 5, 0), "{NoAI:1b}")
	health := zombie.Health()
	a.EachTick = func() {
		eye := a.Player.Eyes()
		if gap := zombie.Box().Nearest(eye).Dist(eye); zombie.Health() < health && gap > 3 {
			t.Errorf("a blow came from %.2f blocks", gap)
		}
		health = zombie.Health()
	}
	a.Must(400, kill(zombie))
}

func TestAZombieNeverGetsABlowIn(t *testing.T) {
	for name, config := range map[string]arena.Config{
		"plain": {}, "latency": {Latency: 4}, "slow neck": {Bot: bot.Config{Neck: physics.Neck{MaxSpeed: 240, MaxAccel: 960}}},
	} {
		t.Run(name, func(t *testing.T) {
			a := atNight(t, config, "wooden_sword")
			a.Must(300, kill(a.Summon("zombie", geom.P(-4, 5, -7), "")))
			expectHealth(t, a, 20)
		})
	}
}

func TestACreeperIsKilledWithoutGoingOff(t *testing.T) {
	for _, weapon := range []string{"stick", "stone_axe", "iron_sword"} {
		for _, latency := range []int{0, 4} {
			a := atNight(t, arena.Config{Latency: latency}, weapon)
			a.Must(1200, kill(a.Summon("creeper", geom.P(2, 5, 0), "")))
			expectHealth(t, a, 20)
		}
	}
}

func TestASkeletonIsRushedAcrossItsAim(t *testing.T) {
	var lost float32
	for seed := range int64(10) {
		a := atNight(t, arena.Config{Server: practice.Config{Seed: seed}}, "stone_sword")
		skeleton := a.Summon("skeleton", geom.P(14, 5, int(seed)-5), "")
		a.Step(10)
		a.Must(400, kill(skeleton))
		lost += 20 - a.Player.Health()
	}
	// A straight charge takes two arrows from each, of about 4 health.
	if lost > 55 {
		t.Errorf("ten skeletons took %v health", lost)
	}
}

func TestFootworkKeepsOffCliffsAndOutOfLava(t *testing.T) {
	a := atNight(t, arena.Config{Server: practice.Config{Scenario: "void"}}, "iron_sword")
	a.World.Fill(geom.P(3, 4, -1), geom.P(12, 4, 1), "stone")
	a.World.Put(geom.P(-1, 4, 0), "lava")
	zombie := a.Summon("zombie", geom.P(3, 5, 0), "")
	a.EachTick = func() {
		if a.Player.Pos().Y < 5 || a.Player.Burning() {
			t.Fatalf("the bot is at %v", a.Player.Pos())
		}
	}
	a.Must(300, kill(zombie))
}

func TestKillGoesRoundAWallAndUpASlope(t *testing.T) {
	a := atNight(t, arena.Config{}, "iron_sword")
	a.World.Fill(geom.P(2, 5, -6), geom.P(2, 7, 6), "glass")
	a.World.Fill(geom.P(3, 5, -4), geom.P(9, 5, 4), "stone")
	a.World.Fill(geom.P(3, 6, -2), geom.P(7, 6, 2), "stone")
	if status := a.Must(400, kill(a.Summon("pig", geom.P(3, 7, 0), "{NoAI:1b}"))); len(status.Changes) > 0 {
		t.Errorf("it changed %v", status.Changes)
	}
}

func TestASwordIsPutAwayBesideAPet(t *testing.T) {
	a := atNight(t, arena.Config{}, "diamond_sword", "stone_axe")
	wolf := a.Summon("wolf", geom.P(2, 5, 1), "{NoAI:1b,Owner:[I;1,2,3,4]}")
	if a.Must(200, kill(a.Summon("pig", geom.P(2, 5, 0), "{NoAI:1b}"))); wolf.Health() != 8 {
		t.Errorf("the wolf has %v health", wolf.Health())
	}
}

func TestPlayersPetsAndTheNamedAreSpared(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		_, alex := a.Join(bot.Config{Name: "Alex"})
		at := geom.P(3, 5, 3)
		for e, want := range map[*practice.Entity]bool{
			&alex.Entity: true, a.Summon("cat", at, "{Owner:[I;1,2,3,4]}"): true, a.Summon("pig", at, `{CustomName:'"Babe"'}`): true,
			a.Summon("wolf", at, ""): false, a.Summon("sheep", at, "{Sheared:1b}"): false,
		} {
			if a.Sync(); combat.Spared(a.Bot.Entities.Get(e.ID())) != want {
				t.Errorf("spared should be %v for %s", want, nbt.Format(e.Data()))
			}
		}
	})
}

func TestStrikeIsOneBlow(t *testing.T) {
	a := atNight(t, arena.Config{}, "iron_sword")
	_, alex := a.Join(bot.Config{Name: "Alex"})
	alex.SetFood(17)
	alex.Teleport(geom.V(9, 5, 0))
	if a.Must(200, func(t *bot.Task) error { return combat.Strike(t, t.PlayerEntity("Alex")) }); alex.Health() != 14 {
		t.Errorf("Alex has %v health", alex.Health())
	}
}

func TestKillBreaksABoat(t *testing.T) {
	a := atNight(t, arena.Config{}, "iron_sword")
	boat := a.Summon("oak_boat", geom.P(4, 5, 0), "")
	if a.Must(100, kill(boat)); boat.Alive() {
		t.Error("the boat is whole")
	}
}

func TestKillSaysWhyItCannot(t *testing.T) {
	a := atNight(t, arena.Config{}, "iron_sword")
	_ = a.Fails(fault.BadArgument, 5, kill(a.Summon("item", geom.P(5, 5, 5), "")))
	if err := a.Fails(inventory.Refused, 200, kill(a.Summon("cow", geom.P(2, 5, 0), "{NoAI:1b,Invulnerable:1b}"))); !strings.Contains(err.Message, "a cow") {
		t.Errorf("the message is %q", err.Message)
	}
	a.World.Fill(geom.P(-6, 5, -1), geom.P(-4, 8, 1), "glass")
	a.World.Put(geom.P(-5, 5, 0), "air")
	_ = a.Fails(path.NoRoute, 1000, kill(a.Summon("pig", geom.P(-5, 5, 0), "")))

	pig := a.Summon("pig", geom.P(20, 5, 0), "")
	job := a.Start(kill(pig))
	a.Step(10)
	pig.MoveTo(a.World, geom.V(500, 5, 0), geom.Rotation{})
	if err := a.Finish(100, job); !fault.Is(err, travel.Lost) {
		t.Errorf("a pig that has gone: %v", err)
	}
}

func TestACancelEndsAFightAtOnce(t *testing.T) {
	a := atNight(t, arena.Config{})
	job := a.Start(kill(a.Summon("zombie", geom.P(4, 5, 0), "")))
	a.Step(30)
	job.Cancel()
	if err := a.Finish(2, job); !fault.Is(err, fault.Cancelled) || a.Bot.Keys != (bot.Keys{}) {
		t.Errorf("%v, with the keys %+v", err, a.Bot.Keys)
	}
}

func TestFleeLeavesEveryMonsterBehind(t *testing.T) {
	a := atNight(t, arena.Config{})
	east, west := a.Summon("zombie", geom.P(4, 5, 0), ""), a.Summon("zombie", geom.P(-8, 5, 1), "")
	a.Must(200, func(t *bot.Task) error { return combat.Flee(t, t.Entities.Get(east.ID()), 24) })
	if at := a.Player.Pos(); at.Dist(east.Pos()) < 10 || at.Dist(west.Pos()) < 10 {
		t.Errorf("the bot is at %v, and they at %v and %v", at, east.Pos(), west.Pos())
	}
	expectHealth(t, a, 20)
}
