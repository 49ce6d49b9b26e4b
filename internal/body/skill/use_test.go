package skill_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice"
)

func TestUseBlockTellsWhatCameOfIt(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game, Latency: 2})
		var effect skill.Effect
		use := func(t *bot.Task) (err error) {
			t.Keys.Sneak = true
			if err = t.Tick(); err == nil {
				effect, err = skill.UseBlock(t, near)
			}
			return err
		}
		a.Give("stick", 1)
		a.World.Put(near, "crafting_table")
		if a.Must(10, use); effect.Window != "crafting" {
			t.Errorf("the table gave %+v", effect)
		}
		a.World.Put(near, "stone")
		a.Fails(skill.NoEffect, 12, use)
		a.World.Put(near, "oak_door")
		if a.Must(10, use); !strings.Contains(effect.Block, "open=true") || !game.Blocks().Is(a.World.State(near), data.Open) {
			t.Errorf("the door gave %+v", effect)
		}
		a.World.Put(near, "iron_door")
		if failure := a.Fails(skill.NoEffect, 12, use); !strings.Contains(failure.Hint, "button") {
			t.Error(failure.Line())
		}
	})
}

func TestABucketCarriesWater(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, from, to := arena.New(t, arena.Config{Game: game, Latency: 2}), geom.P(2, 4, 0), geom.P(-1, 4, 0)
		a.World.Put(from, "water")
		a.World.Put(to, "air")
		a.Give("bucket", 1)
		use := func(pos geom.Pos, bucket string) bot.Work {
			return func(t *bot.Task) error { return only(skill.UseBucket(t, pos, a.Item(bucket))) }
		}
		a.Fails(fault.NotFound, 3, use(to, "bucket"))
		a.Must(10, use(from, "bucket"))
		a.Must(10, use(to, "water_bucket"))
		wantBlock(t, a, from, "air")
		wantBlock(t, a, to, "water")
	})
}

func TestLaunchesRowsAndLeavesABoat(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		a.World.Fill(geom.P(-6, 3, 1), geom.P(6, 4, 30), "water")
		a.Give("oak_boat", 1)
		a.Must(200, func(t *bot.Task) error {
			if err := errors.Join(skill.LookAt(t, geom.V(0.5, 4.9, 2.5)), only(skill.UseItem(t)), t.Wait(5)); err != nil {
				return err
			}
			if err := skill.Mount(t, t.Entities.Near(t.Body.Pos, 5)[0]); err != nil {
				return err
			}
			t.Keys.Forward = true
			return t.Wait(40)
		})
		if boat := a.Player.Vehicle(); boat == nil || boat.Pos().Z < 10 {
			t.Fatalf("the player is at %v, in a boat: %v", a.Player.Pos(), boat != nil)
		}
		a.Must(10, skill.Dismount)
		if a.Step(20); a.Player.Vehicle() != nil || a.Bot.Boat != nil || a.Player.Pos().Dist(a.Bot.Body.Pos) > 0.5 {
			t.Errorf("the server has the player at %v, and the bot is at %v", a.Player.Pos(), a.Bot.Body.Pos)
		}
	})
}

func TestSleepLastsUntilMorningOrACancel(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		a.World.Put(near, "red_bed")
		sleep := func(t *bot.Task) error { return skill.Sleep(t, near) }
		if failure := a.Fails(skill.Refused, 10, sleep); !strings.Contains(failure.Message, "only at night") {
			t.Error(failure.Line())
		}

		a.Server.SetDayTime(14_000)
		job := a.Start(sleep)
		a.Until(10, a.Player.Sleeping)
		a.Step(5)
		job.Cancel()
		if a.Step(2); a.Player.Sleeping() {
			t.Error("a cancel left the player in bed")
		}

		a.Must(130, sleep)
		if a.Step(20); a.Bot.Clock.Night() || a.Bot.Self.Sleeping() {
			t.Errorf("the time is %d", a.Bot.Clock.TimeOfDay())
		}
	})
}

func TestUseOnMilksACowThatIsInReach(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		var effect skill.Effect
		milk := func(cow *practice.Entity) bot.Work {
			return func(t *bot.Task) (err error) {
				effect, err = skill.UseOn(t, t.Entities.Get(cow.ID()))
				return err
			}
		}
		cow := a.Summon("cow", near, "{NoAI:1b}")
		a.Fails(skill.NoEffect, 70, milk(cow))
		a.Give("bucket", 1)
		a.Fails(bot.OutOfReach, 5, milk(a.Summon("cow", geom.P(8, 5, 0), "{NoAI:1b}")))
		if a.Must(10, milk(cow)); !strings.Contains(effect.Hand, "milk_bucket") || a.Player.Count("milk_bucket") != 1 {
			t.Errorf("got %+v", effect)
		}
	})
}
