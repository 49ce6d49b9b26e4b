package travel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

var slowNeck = physics.Neck{MaxSpeed: 240, MaxAccel: 960}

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

// build draws an obstacle, which runs from beside the origin towards a side, and returns its ends.
func (o obstacle) build(a *arena.Arena, ahead geom.Face) (start, goal geom.Pos) {
	right := ahead.Clockwise()
	facings := strings.NewReplacer("AHEAD", ahead.String(), "BACK", ahead.Opposite().String(), "RIGHT", right.String(), "LEFT", right.Opposite().String())
	at := func(along, up, across int) geom.Pos {
		n, r := ahead.Normal(), right.Normal()
		return geom.P(n.X*along+r.X*across, 10+up, n.Z*along+r.Z*across)
	}
	rows := strings.Fields(o.side + o.top)
	length, height, width := len(rows[0]), len(rows)+3, 1
	if o.top != "" {
		height, width = 4, len(rows)
	}
	a.World.Fill(at(-1, -2, -1), at(length, height, width), "bedrock")
	a.World.Fill(at(0, 0, 0), at(length-1, height-1, width-1), "air")
	for row, line := range rows {
		for along, key := range line {
			pos := at(along, len(rows)-1-row, 0)
			if o.top != "" {
				pos = at(along, 0, row)
			}
			switch {
			case key == 'S':
				start = pos
			case key == 'G' || key == 'g':
				goal = pos
			case o.top != "" && key == '#':
				a.World.Fill(pos, pos.Offset(0, height, 0), "bedrock")
			case o.top != "" && (key == 'L' || key == 'M'):
				pos = pos.Down()
			}
			if block, ok := legend[key]; ok {
				a.World.Put(pos, facings.Replace(block))
			}
		}
	}
	return start, goal
}

// Each obstacle is passed in all four directions, and so at positive and negative coordinates. One of
// the four passes has a slow neck, and another 200 ms of latency.
func TestCourse(t *testing.T) {
	for _, version := range []string{"1.16.5", "26.1"} {
		for i, o := range obstacles {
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
				if o.options.Fly {
					config.Mode = proto.Creative
				}
				t.Run(version+"/"+o.name+"/"+[]string{"plain", "slow neck", "latency", "plain again"}[pass], func(t *testing.T) { o.pass(t, newArena(t, config), ahead) })
			}
		}
	}
}

func (o obstacle) pass(t *testing.T, a *arena.Arena, ahead geom.Face) {
	start, goal := o.build(a, ahead)
	a.Give("iron_pickaxe", 1)
	a.Give("dirt", 16)
	a.Stand(start)
	status := a.Must(1200, going(path.Block(goal), o.options))
	if at := a.Player.Pos(); !path.Block(goal).Reached(nil, at) {
		t.Errorf("the server has the player at %v, not %v", at, goal)
	}
	placed := func(c bot.Change) bool { return c.To == "dirt" }
	dug := func(c bot.Change) bool { return !placed(c) }
	if slices.ContainsFunc(status.Changes, dug) != o.options.MayDig || slices.ContainsFunc(status.Changes, placed) != o.options.MayPlace {
		t.Errorf("the trip changed %+v", status.Changes)
	}
}
