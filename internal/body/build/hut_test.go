package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/sampledata"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/internal/server/practice"
)

// expectShelter floods the server's world from the middle of a hut, through all but walls and the door.
func (y *yard) expectShelter(plot build.Plot) {
	y.t.Helper()
	room := []geom.Pos{plot.Middle}
	seen, doors := map[geom.Pos]bool{plot.Middle: true}, 0
	for i := 0; i < len(room) && len(room) < 100; i++ {
		for _, face := range geom.Faces {
			switch pos := room[i].Side(face); {
			case seen[pos] || y.Game.Blocks().Is(y.World.State(pos), data.FullCube):
			case y.Game.Blocks().Is(y.World.State(pos), data.Door):
				doors++
			default:
				seen[pos], room = true, append(room, pos)
			}
		}
	}
	if len(room) != 18 || doors != 2 {
		y.t.Errorf("the room has %d cells and %d halves of a door", len(room), doors)
	}
}

// buildHut finds a plot, and builds on it with exactly the materials that the preview lists.
func (y *yard) buildHut(options build.Options) {
	y.Sync()
	plot, err := build.FindPlot(y.Bot.World, y.Bot.Body.Pos.Block(), 32)
	if err != nil {
		y.t.Fatal(err)
	}
	y.design = build.Hut(y.Bot.World, plot, y.Game.Blocks().MustParse("cobblestone"), y.Game.Blocks().MustParse("oak_door"))
	preview, _ := build.Survey(y.Bot, y.design, options)
	y.Give("cobblestone", preview.Materials["cobblestone"])
	y.Give("oak_door", 1)
	y.build(options)
	y.Must(600, plot.Enter)
	y.expectShelter(plot)
	y.Must(1200, func(t *bot.Task) error {
		_, err := travel.Go(t, path.Away{From: plot.Middle.Feet(), Radius: 8}, travel.Options{})
		return err
	})
}

func TestAHutOnNaturalLandIsClosedAndCanBeEnteredAndLeft(t *testing.T) {
	for seed := range worlds() {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			game := data.MustLoad(datatest.Versions()[seed%len(datatest.Versions())])
			newYard(t, arena.Config{Game: game, Server: practice.Config{Scenario: "peaceful", Seed: int64(seed + 1), ViewDistance: 3}}).buildHut(build.Options{})
		})
	}
}

func TestAHutOnLandThatTheGameMade(t *testing.T) {
	if testing.Short() {
		t.Skip("loading the land is slow")
	}
	land := sampleworld.Load(t, "world-1.18.1", data.Latest())
	for seed := range worlds() {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			y := newYard(t, arena.Config{Server: practice.Config{Scenario: "peaceful", World: sampledata.Path(t, "world-1.18.1"), ViewDistance: 3}})
			y.Stand(land.Journey(uint64(seed)).From)
			y.buildHut(build.Options{})
		})
	}
}

func TestAHutIsBuiltAboveAMineThatTheBodyDigsOutOf(t *testing.T) {
	y := newYard(t, arena.Config{Server: practice.Config{Scenario: "peaceful", Seed: 1, ViewDistance: 3}})
	mine := y.Bot.Body.Pos.Block().Offset(0, -20, 0)
	y.World.Fill(mine.Offset(-1, -1, -1), mine.Offset(1, 2, 1), "stone")
	y.World.Fill(mine, mine.Up(), "air")
	y.Stand(mine)
	y.Give("iron_pickaxe", 1)
	y.World.Put(mine.Offset(3, 23, 0), "stone")
	y.Give("bricks", 1)
	y.put(mine.Offset(3, 24, 0), "bricks")
	if _, err := y.run(build.Options{}); !fault.Is(err, build.Incomplete) || !strings.Contains(fault.From(err).Hint, "mayDig") {
		t.Errorf("without leave to dig: %v", err)
	}
	y.buildHut(build.Options{Approach: travel.Options{MayDig: true, MayPlace: true}})
}

func TestAPlotKeepsClearOfWaterTreesAndOthersWork(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Fill(geom.P(-12, 4, -12), geom.P(12, 4, -1), "water")
	y.World.Fill(geom.P(-12, 4, 0), geom.P(3, 4, 12), "oak_planks")
	y.World.Fill(geom.P(6, 5, 2), geom.P(6, 9, 2), "oak_log")
	y.Sync()
	plot, err := build.FindPlot(y.Bot.World, geom.P(0, 5, 0), 8)
	if err != nil || plot.Middle.X < 6 || plot.Middle.Z < 5 || plot.Middle.Y != 5 {
		t.Errorf("got %+v, %v", plot, err)
	}
	if _, err := build.FindPlot(y.Bot.World, geom.P(0, 5, 0), 3); !fault.Is(err, fault.NotFound) {
		t.Errorf("got %v", err)
	}
}

func TestAHutIsBuiltFromAHoleBesideItOrInIt(t *testing.T) {
	for name, hole := range map[string]geom.Pos{"beside": geom.P(9, 3, 0), "in": geom.P(6, 3, 0)} {
		t.Run(name, func(t *testing.T) {
			y := newYard(t, arena.Config{})
			plot, blocks := build.Plot{Middle: geom.P(6, 5, 0), Door: geom.West}, y.Game.Blocks()
			y.World.Fill(hole, hole.Up(), "air")
			y.Stand(hole)
			y.design = build.Hut(y.Bot.World, plot, blocks.MustParse("bricks"), blocks.MustParse("oak_door"))
			preview, _ := build.Survey(y.Bot, y.design, build.Options{})
			y.Give("bricks", preview.Materials["bricks"])
			y.Give("oak_door", 1)
			y.build(build.Options{Approach: travel.Options{MayDig: true, MayPlace: true}})
			y.Must(600, plot.Enter)
			y.expectShelter(plot)
		})
	}
}
