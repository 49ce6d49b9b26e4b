package travel_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

func following(t *bot.Task) error {
	_, err := travel.Follow(t, t.PlayerEntity("Leader"), 3, travel.Options{})
	return err
}

func TestAFollowerKeepsUpAndThenRests(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := newArena(t, arena.Config{Game: game})
		leader, player := a.Join(bot.Config{Name: "Leader"})
		a.World.Fill(geom.P(20, 3, -60), geom.P(26, 4, 60), "water")
		hut(a, geom.P(60, 5, 20), geom.South, "oak_door[facing=north]")
		job, widest := a.Start(following), 0.0
		a.EachTick = func() { widest = max(widest, a.Player.Pos().Dist(player.Pos())) }
		for _, goal := range []path.Block{{X: 60, Y: 5, Z: 19}, {X: 40, Y: 5, Z: -30}} {
			if err := a.Finish(600, leader.Start("lead", going(goal, travel.Options{}))); err != nil {
				t.Fatal(err)
			}
			a.Step(60)
			resting := a.Player.Pos()
			if a.Step(20); a.Player.Pos() != resting || resting.Dist(player.Pos()) > 4 || job.Ended() {
				t.Fatalf("the follower is at %v and the leader at %v: %+v", a.Player.Pos(), player.Pos(), job.Status())
			}
		}
		if widest > 14 {
			t.Errorf("fell %.1f blocks behind", widest)
		}
	})
}

func TestAFollowerComesIntoASmallHouseAndShutsTheDoor(t *testing.T) {
	a := newArena(t, arena.Config{})
	_, player := a.Join(bot.Config{Name: "Leader"})
	middle := geom.P(4, 5, 0)
	door := hut(a, middle, geom.East, "oak_door[facing=west]")
	job := a.Start(following)
	for _, c := range []struct {
		leader geom.Pos
		inside bool
	}{{geom.P(3, 5, 0), true}, {geom.P(7, 5, 0), false}, {middle, true}, {geom.P(4, 5, 3), false}} {
		player.Teleport(c.leader.Feet())
		a.Step(160)
		at := a.Player.Pos().Block()
		open := a.Bot.Game.Blocks().Is(a.World.State(door), data.Open)
		if inside := at.DistSq(middle) <= 2; inside != c.inside || at == door || open || job.Ended() {
			t.Fatalf("with the leader at %v the follower is at %v, and the door open: %v", c.leader, at, open)
		}
	}
}

func TestAFollowerWaitsForAWayAndFailsWhenTheLeaderLeaves(t *testing.T) {
	a := newArena(t, arena.Config{})
	leader, player := a.Join(bot.Config{Name: "Leader"})
	a.World.Fill(geom.P(10, 5, -3), geom.P(16, 12, 3), "stone")
	player.Teleport(geom.V(13.5, 13, 0.5))
	job := a.Start(following)
	if a.Step(1200); job.Ended() || a.Player.Pos().X < 8 {
		t.Fatalf("at %v: %+v", a.Player.Pos(), job.Status())
	}
	a.World.Fill(geom.P(9, 5, 2), geom.P(9, 12, 2), "ladder[facing=west]")
	a.Until(200, func() bool { return a.Player.Pos().Dist(player.Pos()) <= 3 })
	leader.Close()
	err := a.Finish(300, job)
	if !fault.Is(err, travel.Lost) {
		t.Fatal(err)
	}
	mentions(t, fault.From(err), "Leader", "13 13 0")
}

func TestApproachFailsForWhatCannotBeReached(t *testing.T) {
	a := newArena(t, arena.Config{})
	_, player := a.Join(bot.Config{Name: "Leader"})
	a.World.Fill(geom.P(10, 5, 0), geom.P(10, 14, 0), "stone")
	player.Teleport(geom.V(10.5, 15, 0.5))
	approach := func(t *bot.Task) error {
		_, err := travel.Approach(t, t.PlayerEntity("Leader"), 2, travel.Options{})
		return err
	}
	mentions(t, a.Fails(path.NoRoute, 200, approach), "10 15 0", "mayPlace")
	player.Teleport(geom.V(-20.5, 5, 7.5))
	if a.Must(200, approach); a.Player.Pos().Dist(player.Pos()) > 2 {
		t.Errorf("stopped at %v", a.Player.Pos())
	}
}

func TestABoatIsRowedRoundAnIslandAndLeftAtTheShore(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := newArena(t, arena.Config{Game: game})
		a.World.Fill(geom.P(3, 2, -12), geom.P(120, 4, 12), "water")
		a.World.Fill(geom.P(40, 2, -12), geom.P(46, 5, 6), "stone")
		board := func(t *bot.Task) error { return travel.Board(t, travel.Options{}) }
		mentions(t, a.Fails(fault.NotFound, 5, board), "no empty boat")
		kind := "oak_boat"
		if game.Entities().Named(kind) == nil {
			kind = "boat"
		}
		boat, err := a.World.Summon(kind, geom.V(4.5, 4.6, 3.5))
		if err != nil {
			t.Fatal(err)
		}
		a.Must(100, board)
		// Swimming would take 1,200 ticks.
		if arrive(t, a, 550, geom.P(126, 5, -4), travel.Options{}); a.Player.Vehicle() != nil || boat.Pos().X < 117 {
			t.Errorf("the boat is at %v", boat.Pos())
		}
	})
}

func TestABoatInTheWayIsGoneRoundOrOverAndOneIsLeftOnOpenWater(t *testing.T) {
	a := newArena(t, arena.Config{Latency: 4})
	a.World.Fill(geom.P(10, 2, -12), geom.P(24, 4, 12), "water")
	a.World.Fill(geom.P(2, 5, -2), geom.P(6, 6, -1), "stone")
	a.World.Fill(geom.P(2, 5, 2), geom.P(6, 6, 3), "stone")
	for _, at := range []geom.Vec{geom.V(4.5, 5, 1), geom.V(17.5, 4.6, 0.5)} {
		if _, err := a.World.Summon("oak_boat", at); err != nil {
			t.Fatal(err)
		}
	}
	a.Step(40)
	a.Must(30, func(t *bot.Task) error { t.Aim(geom.Rotation{Yaw: -90}); t.Keys.Forward = true; return t.Wait(28) })
	if a.Player.Pos().X < 6 {
		t.Errorf("the boat on land stopped the bot at %v", a.Player.Pos())
	}
	arrive(t, a, 400, geom.P(26, 5, 0), travel.Options{})
	a.Must(200, func(t *bot.Task) error { return travel.Board(t, travel.Options{}) })
	a.Must(40, skill.Dismount)
	arrive(t, a, 400, geom.P(8, 5, 0), travel.Options{})
}
