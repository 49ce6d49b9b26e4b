package travel_test

import (
	"math"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// arrive walks to a block, as the server sees it.
func arrive(t *testing.T, a *arena.Arena, ticks int, goal geom.Pos, options travel.Options) bot.Status {
	t.Helper()
	status := a.Must(ticks, going(path.Block(goal), options))
	if at := a.Player.Pos().Block(); at != goal {
		t.Fatalf("the server has the player at %v, not %v", at, goal)
	}
	return status
}

func mentions(t *testing.T, err *fault.Error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(err.Line(), part) {
			t.Errorf("%q lacks %q", err.Line(), part)
		}
	}
}

// hut builds planks around a middle, with a door in one side, and returns where that is.
func hut(a *arena.Arena, middle geom.Pos, side geom.Face, door string) geom.Pos {
	a.World.Fill(middle.Offset(-2, -1, -2), middle.Offset(2, 2, 2), "oak_planks")
	a.World.Fill(middle.Offset(-1, 0, -1), middle.Offset(1, 1, 1), "air")
	at := middle.Side(side).Side(side)
	a.World.Put(at, door)
	return at
}

func TestAHutIsEnteredByItsDoorWhichIsLeftAsItWas(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, middle := newArena(t, arena.Config{Game: game}), geom.P(8, 5, 0)
		a.Give("iron_axe", 1)
		for _, side := range geom.Compass {
			for _, properties := range []string{"open=true", "open=false", "open=true,hinge=right", "open=false,hinge=right"} {
				a.Stand(geom.P(0, 5, 0))
				door := hut(a, middle, side, "oak_door[facing="+side.Opposite().String()+","+properties+"]")
				before := a.World.State(door)
				if status := arrive(t, a, 200, middle, travel.Options{MayDig: true}); len(status.Changes) > 0 || a.World.State(door) != before {
					t.Errorf("%v, %s: changed %v, and left %s", side, properties, status.Changes, game.Blocks().Format(a.World.State(door)))
				}
			}
		}
	})
}

func TestADoorMayBeLeftOpen(t *testing.T) {
	a, middle := newArena(t, arena.Config{}), geom.P(8, 5, 0)
	door := hut(a, middle, geom.West, "oak_door[facing=east]")
	if arrive(t, a, 100, middle, travel.Options{LeaveOpen: true}); !a.Game.Blocks().Is(a.World.State(door), data.Open) {
		t.Error("the door is shut")
	}
}

func TestAHutIsSparedByABodyThatMustDigItsWayToIt(t *testing.T) {
	a, middle := newArena(t, arena.Config{}), geom.P(8, 5, 0)
	hut(a, middle, geom.East, "oak_door[facing=west]")
	a.World.Fill(geom.P(6, 4, -2), geom.P(6, 7, 2), "cobblestone")
	a.World.Fill(geom.P(5, 3, 0), geom.P(5, 4, 0), "air")
	a.Give("iron_pickaxe", 1)
	a.Stand(geom.P(5, 3, 0))
	for _, change := range arrive(t, a, 300, middle, dig).Changes {
		if change.From != "dirt" && change.From != "grass_block" {
			t.Errorf("broke the %s at %v", change.From, change.Pos)
		}
	}
}

func TestAnIronDoorIsReportedAndNotBroken(t *testing.T) {
	a, middle := newArena(t, arena.Config{}), geom.P(8, 5, 0)
	door := hut(a, middle, geom.West, "iron_door[facing=east]")
	a.Give("iron_pickaxe", 1)
	mentions(t, a.Fails(path.NoRoute, 100, going(path.Block(middle), travel.Options{})), "from 0 5 0", "iron_door at 6 5 0", "mayDig")
	if a.World.BlockName(door) != "iron_door" {
		t.Error("the door has gone")
	}
}

func TestAPenIsLeftByItsGate(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, gate := newArena(t, arena.Config{Game: game}), geom.P(-3, 5, 1)
		a.World.Fill(geom.P(-3, 5, -3), geom.P(3, 5, 3), "oak_fence")
		a.World.Fill(geom.P(-2, 5, -2), geom.P(2, 5, 2), "air")
		a.World.Put(gate, "oak_fence_gate[facing=east]")
		opened, highest := false, 0.0
		a.EachTick = func() {
			opened, highest = opened || game.Blocks().Is(a.World.State(gate), data.Open), max(highest, a.Player.Pos().Y)
			if !opened && highest > 5 {
				t.Fatal("jumped inside the pen")
			}
		}
		arrive(t, a, 200, geom.P(6, 5, 0), travel.Options{})
		if !opened || game.Blocks().Is(a.World.State(gate), data.Open) {
			t.Errorf("the gate was opened: %v; it is now %s", opened, game.Blocks().Format(a.World.State(gate)))
		}
	})
}

func TestAStepIsJumpedFromFlushContact(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := newArena(t, arena.Config{Game: game})
		// Rounding changes at powers of two, so the faces lie on those.
		for _, step := range []geom.Pos{{X: 2, Y: 5, Z: 1}, {X: -2, Y: 5, Z: -3}, {X: 32, Y: 5, Z: -33}, {X: -4097, Y: 5, Z: 4096}} {
			a.World.Put(step, "stone")
			for _, side := range geom.Compass {
				a.Stand(step.Side(side))
				a.Must(20, func(t *bot.Task) error {
					t.Aim(geom.LookAt(t.Body.Pos, step.Feet()))
					t.Keys.Forward = true
					return t.Wait(8)
				})
				if gap := a.Player.Pos().Dist(step.Feet()) - 0.8; math.Abs(gap) > 1e-6 {
					t.Fatalf("%v from the step", gap)
				}
				arrive(t, a, 30, step.Up(), travel.Options{})
			}
		}
	})
}

func TestASwimmerWhoIsCancelledStaysAfloat(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(2, 1, -40), geom.P(14, 4, 40), "water")
	arrive(t, a, 300, geom.P(17, 5, 0), travel.Options{})
	job := a.Start(going(path.Block{X: 8, Y: 1}, travel.Options{}))
	a.Until(300, func() bool { return a.Player.Pos().Y < 2 })
	job.Cancel()
	a.Step(60 * bot.TicksPerSecond)
	if eyes := a.Player.Eyes(); a.World.BlockName(eyes.Block()) != "air" {
		t.Errorf("the eyes are at %v", eyes)
	}
	arrive(t, a, 300, geom.P(0, 5, 0), travel.Options{})
}

func TestASwimEndsWhenItIsCalledOff(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(2, 1, -40), geom.P(30, 4, 40), "water")
	until := a.Bot.Ticks + 60
	job := a.Start(going(path.Block{X: 33, Y: 5}, travel.Options{NoDive: true, Until: func() bool { return a.Bot.Ticks >= until }}))
	if err := a.Finish(100, job); err != nil || a.Player.Pos().X < 3 || a.Player.Pos().X > 20 {
		t.Errorf("%v at %v", err, a.Player.Pos())
	}
}

func TestAWalkThatIsCancelledWhilePlanningNeverStarts(t *testing.T) {
	a, goal := newArena(t, arena.Config{}), path.Block{X: 8, Y: 5}
	// The way in is so dear that the search first goes through all the ground in view.
	a.World.Fill(geom.P(6, 5, -2), geom.P(10, 8, 2), "obsidian")
	a.Give("wooden_pickaxe", 1)
	unhindered := a.Start(going(goal, dig))
	a.Step(3)
	if a.Bot.Keys != (bot.Keys{}) {
		t.Fatal("the search is over too soon for this test")
	}
	a.Until(100, func() bool { return a.Bot.Keys.Forward })
	unhindered.Cancel()
	a.Stand(geom.P(0, 5, 0))

	job := a.Start(going(goal, dig))
	a.Step(2)
	job.Cancel()
	for range 100 {
		if a.Step(1); a.Bot.Keys != (bot.Keys{}) || a.Player.Pos() != geom.V(0.5, 5, 0.5) || !job.Ended() {
			t.Fatalf("keys %+v at %v", a.Bot.Keys, a.Player.Pos())
		}
	}
	if status := job.Status(); status.State != bot.Cancelled || strings.Count(status.Err.Error(), "cancelled") != 1 {
		t.Errorf("got %+v", status)
	}
}

func TestACancelReleasesTheKeysInATick(t *testing.T) {
	a := newArena(t, arena.Config{})
	job := a.Start(going(path.Column{X: 30}, travel.Options{}))
	a.Step(20)
	job.Cancel()
	if a.Step(1); a.Bot.Keys != (bot.Keys{}) || job.Status().Result.(travel.Result).Distance < 3 {
		t.Errorf("keys %+v after %+v", a.Bot.Keys, job.Status())
	}
}

func TestACancelAtAnyTickOfALeapEndsOnFirmGround(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(-6, 3, -5), geom.P(14, 4, 5), "air")
	a.World.Fill(geom.P(-6, 2, -5), geom.P(14, 2, 5), "lava")
	for _, x := range []int{-1, 0, 1, 5, 6, 9} {
		a.World.Put(geom.P(x, 4, 0), "stone")
	}
	for ticks, ended := 1, false; !ended; ticks++ {
		a.Stand(geom.P(-1, 5, 0))
		job := a.Start(going(path.Block{X: 9, Y: 5}, travel.Options{}))
		a.Step(ticks)
		ended = job.Ended()
		job.Cancel()
		if a.Step(1); !job.Ended() {
			t.Fatalf("the job outlasts a cancel at tick %d", ticks)
		}
		a.Until(20, a.Bot.Idle)
		if a.Step(20); a.Player.Pos().Y != 5 || a.Bot.Self.Health < 20 {
			t.Fatalf("a cancel at tick %d left the player at %v with health %v", ticks, a.Player.Pos(), a.Bot.Self.Health)
		}
		if ended && job.Status().Err != nil {
			t.Fatal(job.Status().Err)
		}
	}
}

func TestSlowWorkIsNotTakenForBeingStuck(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(-1, 4, -1), geom.P(1, 7, 1), "obsidian")
	a.World.Fill(geom.P(0, 5, 0), geom.P(0, 6, 0), "air")
	a.Give("iron_pickaxe", 1)
	job := a.Start(going(path.Block{X: 9, Y: 5}, dig))
	a.Step(100)
	a.Bot.Interrupt("a wait at a furnace", func(t *bot.Task) error { return t.Wait(600) })
	if err := a.Finish(4000, job); err != nil || job.Status().Ticks < 1000 {
		t.Errorf("%v after %d ticks", err, job.Status().Ticks)
	}
}

func TestBeingWalledInFailsOnlyThatWalk(t *testing.T) {
	a := newArena(t, arena.Config{})
	job := a.Start(going(path.Block{X: 25, Y: 5}, travel.Options{NoSprint: true}))
	a.Step(30)
	at := a.Player.Pos().Block()
	a.World.Fill(at.Offset(-3, 0, -3), at.Offset(3, 3, 3), "stone")
	a.World.Fill(at.Offset(-2, 0, -2), at.Offset(2, 3, 2), "air")
	err := a.Finish(60, job)
	if !fault.Is(err, path.NoRoute) {
		t.Fatal(err)
	}
	mentions(t, fault.From(err), "from "+a.Player.Pos().Block().String(), "shut in", "the stone at", "mayDig")
	arrive(t, a, 400, geom.P(25, 5, 0), dig)
}

func TestARouteIsPlannedAgainWhenTheWorldChanges(t *testing.T) {
	for _, block := range []string{"stone", "lava", "cactus", "air"} {
		t.Run(block, func(t *testing.T) {
			a := newArena(t, arena.Config{})
			job := a.Start(going(path.Block{X: 28, Y: 5}, travel.Options{}))
			a.Until(100, func() bool { return a.Player.Pos().X > 8 })
			low, high := 5, 7
			if block == "air" || block == "lava" {
				low, high = 1, 4
			}
			a.World.Fill(geom.P(13, low, -4), geom.P(17, high, 4), block)
			if err := a.Finish(200, job); err != nil || job.Status().Result.(travel.Result).Plans < 2 {
				t.Errorf("%v, %+v", err, job.Status().Result)
			}
		})
	}
}

func TestAWalkGoesOnAfterAPushAndATeleport(t *testing.T) {
	a := newArena(t, arena.Config{})
	job := a.Start(going(path.Block{X: 28, Y: 5}, travel.Options{}))
	a.Step(20)
	a.Player.Send(&proto.EntityVelocity{Entity: a.Player.ID(), Velocity: geom.V(-0.4, 0.4, 0.4)})
	a.Step(30)
	a.Player.Teleport(geom.V(200.5, 7, 9.5))
	if err := a.Finish(900, job); err != nil || a.Player.Pos().Block() != geom.P(28, 5, 0) {
		t.Errorf("%v at %v", err, a.Player.Pos())
	}
}

func TestALongTripIsPlannedAsItsChunksArrive(t *testing.T) {
	a := newArena(t, arena.Config{})
	// A sprint takes 2,520 ticks, so there is no time to stand and wait.
	if result := arrive(t, a, 2600, geom.P(500, 5, -500), travel.Options{}).Result.(travel.Result); result.Plans < 10 {
		t.Errorf("got %+v", result)
	}
}

func TestAWallLongerThanTheViewIsWalkedRound(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(10, 5, -120), geom.P(10, 8, 90), "stone")
	arrive(t, a, 4000, geom.P(100, 5, 0), travel.Options{})
}

func TestACaveIsEnteredByAMouthThatWasOutOfView(t *testing.T) {
	a := newArena(t, arena.Config{})
	a.World.Fill(geom.P(40, 2, 0), geom.P(60, 3, 0), "air")
	a.World.Fill(geom.P(59, 2, 0), geom.P(60, 4, 0), "air")
	arrive(t, a, 600, geom.P(40, 2, 0), travel.Options{})
}

func TestASlowNeckKeepsItsLimitsOnTheWire(t *testing.T) {
	a := newArena(t, arena.Config{Bot: bot.Config{Neck: slowNeck}})
	hut(a, geom.P(8, 5, 0), geom.East, "oak_door[facing=west]")
	a.Give("dirt", 8)
	var last, rate [2]float64
	fastest := 0.0
	a.EachTick = func() {
		view := a.Player.Rotation()
		for axis, angle := range [...]float64{float64(view.Yaw), float64(view.Pitch)} {
			turn := math.Remainder(angle-last[axis], 360) * 20
			if math.Abs(turn) > 240 || math.Abs(turn-rate[axis])*20 > 960 {
				t.Fatalf("axis %d turns at %.1f°/s after %.1f°/s", axis, turn, rate[axis])
			}
			last[axis], rate[axis], fastest = angle, turn, max(fastest, turn)
		}
	}
	for _, goal := range []geom.Pos{{X: 8, Y: 5}, {X: -4, Y: 2, Z: 3}, {X: -8, Y: 9}} {
		arrive(t, a, 600, goal, work)
	}
	if fastest < 230 {
		t.Errorf("the fastest turn was %.0f°/s", fastest)
	}
}

func TestFlightHoversAndNeedsTheServersLeave(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a, aloft := newArena(t, arena.Config{Game: game}), geom.P(60, 30, -20)
		mentions(t, a.Fails(fault.Denied, 5, going(path.Block(aloft), fly)), "creative")
		a.Player.SetMode(proto.Creative)
		arrive(t, a, 400, aloft, fly)
		if a.Step(100); !a.Player.Flying() || a.Player.Pos().Block() != aloft {
			t.Errorf("drifted to %v", a.Player.Pos())
		}
		if arrive(t, a, 400, geom.P(50, 5, 0), travel.Options{}); a.Player.Flying() {
			t.Error("still flying on the ground")
		}
	})
}

func TestATripEndsAtItsDeadlineOrWhenCalledOff(t *testing.T) {
	a, far := newArena(t, arena.Config{}), path.Column{X: 500}
	mentions(t, a.Fails(fault.Timeout, 45, going(far, travel.Options{MaxTicks: 40})), "after 2 s", "x 500")
	a.Must(100, going(far, travel.Options{Until: func() bool { return a.Bot.Body.Pos.X > 20 }}))
	if x := a.Player.Pos().X; x < 20 || x > 30 {
		t.Errorf("stopped at x %.1f", x)
	}
}

func TestAJumpLandsWhereItBegan(t *testing.T) {
	a, highest := newArena(t, arena.Config{}), 0.0
	a.EachTick = func() { highest = max(highest, a.Player.Pos().Y) }
	if a.Must(20, travel.Jump); highest < 6.2 || a.Player.Pos() != geom.V(0.5, 5, 0.5) {
		t.Errorf("rose to %.2f and is at %v", highest, a.Player.Pos())
	}
}
