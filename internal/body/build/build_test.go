package build_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

func eachMode(t *testing.T, test func(*testing.T, *yard)) {
	for name, mode := range map[string]proto.GameMode{"survival": proto.Survival, "creative": proto.Creative} {
		t.Run(name, func(t *testing.T) { test(t, newYard(t, arena.Config{Mode: mode})) })
	}
}

func TestAHollowBoxAroundTheBodyIsClosedFromOutside(t *testing.T) {
	eachMode(t, func(t *testing.T, y *yard) {
		y.Give("oak_planks", 98)
		y.Give("dirt", 16)
		y.fill(geom.P(-2, 5, -2), geom.P(2, 9, 2), "oak_planks", build.Hollow)
		y.build(build.Options{})
		y.expectChanged("oak_planks", 98)
		y.walkTo(geom.P(12, 5, 0))
	})
}

func TestATallWallIsBuiltFromScaffoldingThatComesDown(t *testing.T) {
	y := newYard(t, arena.Config{Latency: 4})
	y.Give("stone_bricks", 48)
	y.Give("dirt", 32)
	y.fill(geom.P(3, 5, 0), geom.P(3, 16, 3), "stone_bricks", build.Solid)
	y.build(build.Options{})
	y.expectChanged("stone_bricks", 48)
	if !slices.ContainsFunc(y.changes, func(c bot.Change) bool { return c.To == "dirt" }) || y.Player.Count("dirt") < 28 {
		t.Errorf("no scaffolding was used, or it was not picked up: %d dirt is left", y.Player.Count("dirt"))
	}
	y.walkTo(geom.P(12, 5, 0))
}

func TestTheBodyGetsDownFromABlockTooWideToBuildFromItsSides(t *testing.T) {
	if testing.Short() {
		t.Skip("it places 700 blocks")
	}
	y := newYard(t, arena.Config{})
	y.Give("bricks", 700)
	y.Give("dirt", 32)
	y.fill(geom.P(2, 5, 2), geom.P(11, 11, 11), "bricks", build.Solid)
	y.build(build.Options{})
	y.expectChanged("bricks", 700)
	y.walkTo(geom.P(-5, 5, 0))
}

func TestWithoutScaffoldingItStopsWhereItCanStillGetDown(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.Give("bricks", 20)
	y.fill(geom.P(3, 5, 0), geom.P(3, 24, 0), "bricks", build.Solid)
	result, err := y.run(build.Options{})
	if !fault.Is(err, build.Incomplete) || !strings.Contains(fault.From(err).Hint, "scaffolding") || result.Placed < 5 {
		t.Errorf("%v: %+v", err, result)
	}
	y.expectChanged("bricks", result.Placed)
}

func TestItWillNotPlugTheOnlyWayOutFromWithin(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Fill(geom.P(-3, 5, -3), geom.P(3, 8, 3), "obsidian")
	y.World.Fill(geom.P(-2, 5, -2), geom.P(2, 7, 2), "air")
	y.World.Fill(geom.P(3, 5, 0), geom.P(3, 6, 0), "air")
	y.Give("glass", 2)
	y.fill(geom.P(3, 5, 0), geom.P(3, 6, 0), "glass", build.Solid)
	y.build(build.Options{})
	y.walkTo(geom.P(12, 5, 0))
}

func TestBlocksLieAsTheyWereNamed(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		y := newYard(t, arena.Config{Game: game})
		y.World.Fill(geom.P(-8, 5, 4), geom.P(22, 7, 4), "stone")
		states := [][]string{
			{"oak_stairs", "facing", "east", "half", "bottom"}, {"oak_stairs", "facing", "north", "half", "top"},
			{"oak_slab", "type", "top"}, {"oak_slab", "type", "double"}, {"oak_log", "axis", "x"}, {"oak_log", "axis", "z"},
			{"furnace", "facing", "south"}, {"wall_torch", "facing", "north"}, {"ladder", "facing", "north"},
			{"oak_door", "facing", "west"}, {"red_bed", "facing", "north"}, {"oak_trapdoor", "facing", "north", "half", "top", "open", "true"},
			{"lever", "face", "wall", "facing", "north"}, {"oak_fence_gate", "facing", "east"},
		}
		y.Give("dirt", 4)
		for i, s := range states {
			var properties []string
			for pair := range slices.Chunk(s[1:], 2) {
				properties = append(properties, strings.Join(pair, "="))
			}
			y.put(geom.P(2*i-7, 5, 3), s[0]+"["+strings.Join(properties, ",")+"]")
			y.Give(game.Blocks().Named(s[0]).Item, 2)
		}
		y.build(build.Options{})
		for i, s := range states {
			y.expect(geom.P(2*i-7, 5, 3), s[0], s[1:]...)
		}
		if changed := y.changed(y.before); len(changed) != len(states)+2 {
			t.Errorf("%d blocks changed", len(changed))
		}
	})
}

func TestBlocksNamedBareAreTurnedToSuitTheirPlace(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.fill(geom.P(2, 5, -2), geom.P(6, 7, 2), "cobblestone", build.Walls)
	y.fill(geom.P(2, 5, 0), geom.P(2, 6, 0), "oak_door", build.Solid)
	y.put(geom.P(5, 6, 0), "torch")
	y.put(geom.P(3, 5, 1), "torch")
	y.put(geom.P(5, 5, -1), "white_bed")
	y.Sync()
	preview, err := build.Survey(y.Bot, y.design, build.Options{})
	want := map[string]int{"cobblestone": 46, "oak_door": 1, "torch": 2, "white_bed": 1}
	if err != nil || !maps.Equal(preview.Materials, want) || !maps.Equal(preview.Short, want) {
		t.Fatalf("%v: %+v", err, preview)
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		y.Give(name, want[name])
	}
	y.build(build.Options{})
	y.expect(geom.P(2, 6, 0), "oak_door", "facing", "east", "half", "upper")
	y.expect(geom.P(5, 6, 0), "wall_torch", "facing", "west")
	y.expect(geom.P(3, 5, 1), "torch")
	y.expect(geom.P(5, 5, 0), "white_bed", "part", "head")
}

func TestAFloatingPlatformIsProppedUpAndLeftFloating(t *testing.T) {
	eachMode(t, func(t *testing.T, y *yard) {
		y.Give("glass", 9)
		y.Give("dirt", 20)
		y.fill(geom.P(4, 11, 0), geom.P(6, 11, 2), "glass", build.Solid)
		y.build(build.Options{})
		y.expectChanged("glass", 9)
	})
}

func TestAHutWithTooFewBlocksAndAProtectedCellIsReportedAsItStands(t *testing.T) {
	y := newYard(t, arena.Config{})
	blocks, protected := y.Game.Blocks(), geom.P(8, 5, 2)
	y.World.Protect(protected, protected)
	y.ExpectCorrections(practice.Protected)
	y.Give("cobblestone", 40)
	y.Give("oak_door", 1)
	y.design = build.Hut(y.Bot.World, build.Plot{Middle: geom.P(6, 5, 0), Door: geom.West}, blocks.MustParse("cobblestone"), blocks.MustParse("oak_door"))
	result, err := y.run(build.Options{})
	if !fault.Is(err, build.Incomplete) || result.Complete || !strings.Contains(fault.From(err).Hint, "15 cobblestone") {
		t.Fatalf("%v: %+v", err, result)
	}
	if onServer := len(y.changed(y.before)); result.Placed != 42 || onServer != 42 {
		t.Errorf("it reports %d placed, and the server has %d", result.Placed, onServer)
	}
	if r := result.Refused; len(r) != 1 || r[0].Count != 1 || r[0].At[0] != [3]int{8, 5, 2} {
		t.Errorf("refused: %+v", r)
	}
	if m := result.Missing; len(m) != 1 || m[0].Count != 14 || m[0].Code != inventory.Missing {
		t.Errorf("missing: %+v", m)
	}

	y.Give("cobblestone", 15)
	if result, _ = y.run(build.Options{}); result.Placed != 14 || result.Already != 42 || result.Missing != nil || result.Complete {
		t.Errorf("the second try: %+v", result)
	}
}

func TestABlockTakenAwayDuringTheBuildIsNotClaimed(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.Give("bricks", 6)
	y.fill(geom.P(2, 5, 0), geom.P(7, 5, 0), "bricks", build.Solid)
	y.EachTick = func() {
		if y.World.BlockName(geom.P(7, 5, 0)) == "bricks" {
			y.World.Put(geom.P(2, 5, 0), "air")
		}
	}
	if result, err := y.run(build.Options{}); err == nil || result.Placed != 5 || result.Short["bricks"] != 1 {
		t.Errorf("%v: %+v", err, result)
	}
}

func TestOnlyLandIsClearedUnlessToldAndNeverAChest(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Draw(geom.P(2, 5, 2), map[rune]string{'d': "dirt", 'f': "poppy", 'p': "oak_planks", 'c': "chest"}, "dfpc")
	y.Give("glass", 4)
	y.fill(geom.P(2, 5, 2), geom.P(5, 5, 2), "glass", build.Solid)
	if result, _ := y.run(build.Options{}); result.Placed != 2 || result.Missing[0].Code != build.InTheWay || result.Missing[0].Count != 2 {
		t.Errorf("%+v", result)
	}
	y.expect(geom.P(4, 5, 2), "oak_planks")
	if result, _ := y.run(build.Options{Replace: true}); result.Placed != 1 {
		t.Errorf("%+v", result)
	}
	y.expect(geom.P(4, 5, 2), "glass")
	y.expect(geom.P(5, 5, 2), "chest")
}

func TestNoHoleIsDugThatCannotBeFilled(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.Give("bricks", 2)
	y.fill(geom.P(2, 4, 0), geom.P(7, 4, 0), "bricks", build.Solid)
	if _, err := y.run(build.Options{}); !fault.Is(err, build.Incomplete) {
		t.Errorf("got %v", err)
	}
	y.expectChanged("bricks", 2)
}

func TestACellarIsDugAndLeft(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Fill(geom.P(-20, 5, -20), geom.P(20, 8, 20), "dirt")
	y.Stand(geom.P(0, 9, 0))
	y.Give("iron_shovel", 1)
	y.fill(geom.P(2, 6, -4), geom.P(10, 8, 4), "air", build.Solid)
	y.build(build.Options{})
	y.expectChanged("air", 243)
	y.walkTo(geom.P(-10, 9, 0))
}

func TestWhatCannotStandIsNamed(t *testing.T) {
	y := newYard(t, arena.Config{Mode: proto.Creative})
	y.put(geom.P(3, 9, 0), "torch")
	y.put(geom.P(3, 5, 2), "water")
	result, _ := y.run(build.Options{})
	if m := result.Missing; len(m) != 2 || !strings.Contains(m[0].Why, "no item places water") || m[1].Code != skill.Unsupported {
		t.Errorf("%+v", m)
	}
}

func TestItWaitsForSomeoneToStepOutOfTheWay(t *testing.T) {
	y := newYard(t, arena.Config{})
	_, other := y.Join(bot.Config{Name: "Ann"})
	other.Teleport(geom.P(3, 5, 0).Feet())
	y.Give("bricks", 1)
	y.put(geom.P(3, 5, 0), "bricks")
	leaves := y.Server.Tick() + 100
	y.EachTick = func() {
		if y.Server.Tick() == leaves {
			other.Teleport(geom.P(9, 5, 0).Feet())
		}
	}
	y.build(build.Options{})
}

func TestACancelStopsAtOnceAndSaysWhatStands(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.Give("bricks", 12)
	y.Give("dirt", 20)
	y.fill(geom.P(3, 5, 0), geom.P(3, 16, 0), "bricks", build.Solid)
	var result build.Result
	job := y.Start(func(t *bot.Task) (err error) {
		result, err = build.Run(t, y.design, build.Options{})
		return err
	})
	start := y.World.Blocks().Snapshot()
	y.Until(2000, func() bool { return y.World.BlockName(geom.P(3, 13, 0)) == "bricks" })
	job.Cancel()
	if err := y.Finish(2, job); !fault.Is(err, fault.Cancelled) || result.Complete || result.Placed < 8 || result.Scaffolding == nil {
		t.Fatalf("%v: %+v", err, result)
	}
	y.Give("iron_pickaxe", 1)
	y.changes = job.Status().Changes
	y.undo()
	if left := y.changed(start); len(left) != 0 {
		t.Errorf("the undo left %v", left)
	}
}

func TestUndoRestoresTheLand(t *testing.T) {
	eachMode(t, func(t *testing.T, y *yard) {
		y.World.Draw(geom.P(4, 5, -1), map[rune]string{'d': "dirt", 's': "sand", 'g': "grass_block"}, "ds.g .d..")
		y.Give("oak_planks", 55)
		y.Give("oak_door", 1)
		blocks := y.Game.Blocks()
		y.Sync()
		y.design = build.Hut(y.Bot.World, build.Plot{Middle: geom.P(6, 5, 0), Door: geom.South}, blocks.MustParse("oak_planks"), blocks.MustParse("oak_door"))
		y.build(build.Options{})
		start := y.before
		y.World.Put(geom.P(8, 6, 2), "gold_block") // someone's later work
		result := y.undo()
		want := map[geom.Pos]data.State{geom.P(8, 6, 2): blocks.MustParse("gold_block")}
		if y.Player.Mode() == proto.Survival {
			want[geom.P(7, 5, -1)] = blocks.MustParse("dirt")
			if result.StandIns["dirt for grass_block"] != 1 || y.Player.Count("oak_planks") < 50 {
				t.Errorf("%+v, with %d planks back", result, y.Player.Count("oak_planks"))
			}
		}
		if left := y.changed(start); !maps.Equal(left, want) {
			t.Errorf("the undo left %v", left)
		}
	})
}

func TestAFarDesignWiderThanTheViewIsWalkedToAndFinished(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.Give("bricks", 202)
	y.fill(geom.P(80, 5, 0), geom.P(179, 6, 0), "bricks", build.Solid)
	y.put(geom.P(130, 5, 90), "bricks")
	y.put(geom.P(130, 4, -90), "bricks")
	if result := y.build(build.Options{}); result.Placed != 202 || y.Player.Count("bricks") != 0 {
		t.Errorf("%+v", result)
	}
	for _, pos := range []geom.Pos{geom.P(80, 6, 0), geom.P(179, 6, 0), geom.P(130, 5, 90), geom.P(130, 4, -90)} {
		y.Stand(pos.Offset(0, 2, 3))
		y.expect(pos, "bricks")
	}
}

func TestAPierIsBuiltOutOverWater(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Fill(geom.P(2, 1, -12), geom.P(24, 4, 12), "water")
	y.Give("oak_planks", 30)
	y.fill(geom.P(2, 4, 0), geom.P(16, 4, 1), "oak_planks", build.Solid)
	y.build(build.Options{})
	y.expectChanged("oak_planks", 30)
}

func TestSandThatSlidesIntoAClearedCellIsClearedToo(t *testing.T) {
	y := newYard(t, arena.Config{})
	y.World.Fill(geom.P(3, 5, 0), geom.P(3, 8, 0), "sand")
	y.put(geom.P(3, 5, 0), "air")
	y.build(build.Options{})
	y.Step(40)
	y.expect(geom.P(3, 5, 0), "air")
}

func BenchmarkSurveyOfTheLargestDesign(b *testing.B) {
	a := arena.New(b, arena.Config{})
	design := build.NewDesign(a.Game)
	if err := design.Fill(geom.P(-50, 5, -50), geom.P(49, 54, 49), "bricks", build.Hollow); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		_, _ = build.Survey(a.Bot, design, build.Options{})
	}
}
