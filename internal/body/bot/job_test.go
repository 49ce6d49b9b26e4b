package bot_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

func wait(ticks int) bot.Work { return func(t *bot.Task) error { return t.Wait(ticks) } }

func TestACancelLetsGoOfTheKeysWithinTwoTicks(t *testing.T) {
	p := playing(t, data.Latest())
	job := p.bot.Start("walk", walkTo(geom.P(25, 5, 25)))
	p.step(20)
	if p.heard = nil; !p.bot.Body.Sprinting {
		t.Fatal("the bot is not under way")
	}
	job.Cancel()
	p.step(2)
	if inputs := heard[*proto.Input](p); job.Status().State != bot.Cancelled || len(inputs) != 1 || *inputs[0] != (proto.Input{}) {
		t.Fatalf("the job is %s, and the keys sent are %+v", job.Status().State, inputs)
	}
	from := p.bot.Body.Pos
	p.heard = nil
	if p.step(100); len(heard[*proto.Input](p)) > 0 || p.bot.Body.Pos.Dist(from) > 0.2 {
		t.Errorf("the body went on for %.2f blocks", p.bot.Body.Pos.Dist(from))
	}
}

func TestACancelLeavesNoWindowOpenAndNothingOnTheCursor(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, chest := arena.New(t, arena.Config{Game: game}), geom.P(2, 5, 0)
		a.World.Put(chest, "chest")
		a.Give("apple", 5)
		job := a.Start(func(t *bot.Task) error {
			if _, err := skill.UseBlock(t, chest); err != nil {
				return err
			}
			const firstOfHotbar = 27 + 27
			view := t.Windows.Open
			apples := view.Get(firstOfHotbar)
			click := &proto.Click{
				Window: view.ID, Slot: firstOfHotbar, Action: 1, Clicked: apples,
				StateID: view.StateID, Changed: []proto.ChangedSlot{{Slot: firstOfHotbar}}, Cursor: apples,
			}
			return errors.Join(t.Send(click), t.Wait(100))
		})
		a.Until(20, func() bool { return !a.Player.Cursor().Empty() })
		job.Cancel()
		if a.Step(2); a.Player.OpenMenu() != "" || !a.Player.Cursor().Empty() {
			t.Errorf("the server has the menu %q open, with %v on the cursor", a.Player.OpenMenu(), a.Player.Cursor())
		}
		if a.Sync(); a.Bot.Inventory.Count(a.Item("apple")) != a.Player.Count("apple") {
			t.Errorf("the server counts %d apples, and the bot has %v", a.Player.Count("apple"), a.Bot.Inventory.Slots)
		}
	})
}

func TestANewJobCancelsTheOldAndSaysSo(t *testing.T) {
	p := playing(t, data.Latest())
	old := p.bot.Start("walk", forever)
	p.step(3)
	fresh := p.bot.Start("rest", wait(2))
	p.must(p.finish(fresh))
	if got := old.Status(); got.State != bot.Cancelled || got.Err.Error() != "walk was cancelled to make way for job 2 (rest)" {
		t.Errorf("the old job ended as %+v", got)
	}
	if replaced := fresh.Status().Replaced; replaced == nil || *replaced != old.JobName || p.bot.FindJob(old.ID) != old || !p.bot.Idle() {
		t.Errorf("the new job replaced %v", replaced)
	}
}

func TestAReflexSuspendsTheJobAndItsDeadline(t *testing.T) {
	p := playing(t, data.Latest())
	var interruptions int
	job := p.bot.Start("wait", func(t *bot.Task) error {
		t.Keys.Sneak = true
		defer func() { interruptions = t.Interruptions() }()
		return t.Within(12, wait(10))
	})
	chat := p.bot.Beside("chat", wait(20))
	p.step(5)
	reflex := p.bot.Interrupt("eat", wait(30))
	if p.step(20); job.Status().State != bot.Suspended || p.bot.Keys.Sneak || p.bot.Reflex() != reflex || !chat.Ended() {
		t.Errorf("during the reflex the job is %s, with the keys %+v", job.Status().State, p.bot.Keys)
	}
	if err := p.finish(job); err != nil || !reflex.Ended() || interruptions != 1 || job.Status().Ticks != 10 {
		t.Errorf("the job ended with %v after %d ticks and %d interruptions", err, job.Status().Ticks, interruptions)
	}
}

func TestWorkThatMisbehavesFailsAlone(t *testing.T) {
	p := playing(t, data.Latest())
	wantFailure(t, p.finish(p.bot.Start("crash", func(*bot.Task) error { panic("oops") })), fault.Failed, "oops")
	deaf := p.bot.Start("deaf", func(t *bot.Task) error {
		for {
			_ = t.Tick() // ignoring the error is the fault under test
		}
	})
	p.step(2)
	deaf.Cancel()
	if p.step(1); !deaf.Ended() {
		t.Error("work that ignores a cancel was not ended")
	}
	if err := p.finish(p.bot.Start("slow", func(t *bot.Task) error { return t.Within(5, forever) })); !fault.Is(err, fault.Timeout) {
		t.Errorf("work past its deadline ended with %v", err)
	}
}

func TestAResultThatComesAfterACancelIsDropped(t *testing.T) {
	p, release, finished := playing(t, data.Latest()), make(chan struct{}), make(chan error)
	job := p.bot.Start("think", func(t *bot.Task) error {
		if err := t.Await(func(ctx context.Context) error {
			<-release
			finished <- ctx.Err()
			return nil
		}); err != nil {
			return err
		}
		return forever(t)
	})
	p.step(5)
	job.Cancel()
	p.step(1)
	close(release)
	if err := <-finished; err == nil {
		t.Error("the slow work was not told of the cancel")
	}
	if p.step(100); job.Status().State != bot.Cancelled || p.bot.Body.Pos != spawn.Feet() {
		t.Errorf("the job is %s, and the body at %v", job.Status().State, p.bot.Body.Pos)
	}
}

func TestDeathEndsTheJobAndThePlayerRespawns(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		job := a.Start(forever)
		a.Step(30)
		where := a.Player.Pos().Block()
		a.Player.Kill()
		wantFailure(t, a.Finish(5, job), bot.Died, "Golem", where.String())
		a.Must(200, walkTo(geom.P(3, 5, 3)))
		if deaths := events(a.Bot, state.Death); len(deaths) != 1 || len(events(a.Bot, state.Respawn)) != 1 || a.Bot.Self.Health != 20 {
			t.Errorf("the deaths are %v, and the health %v", deaths, a.Bot.Self.Health)
		}
	})
}

func TestAPlayerWhoStaysDeadRespawnsOnlyToRecover(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Bot.StayDead = true
	a.Player.Kill()
	a.Step(100)
	a.Fails(bot.Died, 3, forever)
	a.Must(100, func(t *bot.Task) error {
		if err := t.Tick(); !fault.Is(err, bot.Died) {
			return errors.New("the task did not learn of the death")
		}
		return errors.Join(t.Recover(), t.Wait(5))
	})
	if !a.Player.Alive() || a.Player.Deaths() != 1 {
		t.Errorf("the player has died %d times, and is alive: %v", a.Player.Deaths(), a.Player.Alive())
	}
}

func TestAnIdleBotStaysAfloat(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(-4, 1, -4), geom.P(4, 4, 4), "water")
	a.Stand(geom.P(0, 1, 0))
	a.Step(60 * bot.TicksPerSecond)
	if a.Player.Health() != 20 || a.Player.Eyes().Y < 4.9 || len(events(a.Bot, state.Hurt)) > 0 {
		t.Errorf("after a minute the player is at %v with %v health", a.Player.Pos(), a.Player.Health())
	}
}

func TestTheServerSeesNoTurnBeyondTheNecksLimits(t *testing.T) {
	const maxSpeed, maxAccel = 240, 960
	a := arena.New(t, arena.Config{Bot: bot.Config{Neck: physics.Neck{MaxSpeed: maxSpeed, MaxAccel: maxAccel}}})
	var speeds []float64
	last := a.Player.Rotation().Yaw
	a.EachTick = func() {
		yaw := a.Player.Rotation().Yaw
		speeds, last = append(speeds, float64(geom.WrapDegrees(yaw-last))*bot.TicksPerSecond), yaw
	}
	a.Must(100, func(t *bot.Task) error {
		return errors.Join(skill.Face(t, geom.Rotation{Yaw: 170}), skill.Face(t, geom.Rotation{Yaw: 20, Pitch: -30}))
	})
	for i := 1; i < len(speeds); i++ {
		if math.Abs(speeds[i]) > maxSpeed || math.Abs(speeds[i]-speeds[i-1])*bot.TicksPerSecond > maxAccel {
			t.Fatalf("the yaw turned at %v degrees a second", speeds)
		}
	}
	if got := a.Player.Rotation(); slices.Max(speeds) < 0.99*maxSpeed || math.Abs(float64(got.Yaw-20)) > 1 || math.Abs(float64(got.Pitch+30)) > 1 {
		t.Errorf("the view ended at %v, after turning at %v", got, speeds)
	}
}
