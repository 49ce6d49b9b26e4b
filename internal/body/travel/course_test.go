package travel_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/travel/course"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

var (
	slowNeck = physics.Neck{MaxSpeed: 240, MaxAccel: 960}

	dig   = travel.Options{MayDig: true}
	place = travel.Options{MayPlace: true}
	work  = travel.Options{MayDig: true, MayPlace: true}
	fly   = travel.Options{Fly: true}
)

func going(goal path.Goal, options travel.Options) bot.Work {
	return func(t *bot.Task) error {
		result, err := travel.Go(t, goal, options)
		t.SetResult(result)
		return err
	}
}

// newArena returns an arena that fails the test if the server ever hurts the bot.
func newArena(t *testing.T, config arena.Config) *arena.Arena {
	a := arena.New(t, config)
	health := a.Player.Health()
	a.Bot.Watch(func() {
		if now := a.Player.Health(); now < health {
			t.Errorf("hurt at %v, in %s, in tick %d", a.Player.Pos(), a.World.BlockName(a.Player.Eyes().Block()), a.Bot.Ticks)
		}
		health = a.Player.Health()
	})
	return a
}

// Each obstacle is passed in all four directions, and so at positive and negative coordinates. One of
// the four passes has a slow neck, and another 200 ms of latency.
func TestCourse(t *testing.T) {
	for _, version := range []string{"1.16.5", "26.1"} {
		for i, o := range course.Obstacles {
			for pass := range 4 {
				if testing.Short() && (pass != i%4 || version == "26.1" == (i%2 == 0)) {
					continue
				}
				config, ahead := arena.Config{Game: data.MustLoad(version)}, geom.Compass[(i+pass)%4]
				switch pass {
				case 1:
					config.Bot.Neck = slowNeck
				case 2:
					config.Latency = 4
				}
				if o.Options.Fly {
					config.Mode = proto.Creative
				}
				t.Run(version+"/"+o.Name+"/"+[]string{"plain", "slow neck", "latency", "plain again"}[pass], func(t *testing.T) { passObstacle(t, newArena(t, config), o, ahead) })
			}
		}
	}
}

func passObstacle(t *testing.T, a *arena.Arena, o course.Obstacle, ahead geom.Face) {
	start, goal, fills := o.Lay(geom.P(0, 10, 0), ahead)
	for _, f := range fills {
		a.World.Fill(f.From, f.To, f.Block)
	}
	a.Give("iron_pickaxe", 1)
	a.Give("dirt", 16)
	a.Stand(start)
	status := a.Must(1200, going(path.Block(goal), o.Options))
	if at := a.Player.Pos(); !path.Block(goal).Reached(nil, at) {
		t.Errorf("the server has the player at %v, not %v", at, goal)
	}
	placed := func(c bot.Change) bool { return c.To == "dirt" }
	dug := func(c bot.Change) bool { return !placed(c) }
	if slices.ContainsFunc(status.Changes, dug) != o.Options.MayDig || slices.ContainsFunc(status.Changes, placed) != o.Options.MayPlace {
		t.Errorf("the trip changed %+v", status.Changes)
	}
}
