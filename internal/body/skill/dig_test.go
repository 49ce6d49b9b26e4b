package skill_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/server/practice"
)

// near is on the grass, two blocks from the bot.
var near = geom.P(2, 5, 0)

// only drops a skill's result.
func only[T any](_ T, err error) error { return err }

func dig(pos geom.Pos) bot.Work {
	return func(t *bot.Task) error { return only(skill.Dig(t, pos, skill.DigOptions{})) }
}

// wantBlock checks the server's world and the bot's.
func wantBlock(t *testing.T, a *arena.Arena, pos geom.Pos, name string) {
	t.Helper()
	if server, known := a.World.BlockName(pos), a.Bot.BlockAt(pos).Name; server != name || known != name {
		t.Errorf("at %v the server has %s and the bot %s, want %s", pos, server, known, name)
	}
}

func TestDigTakesAsLongAsTheGameRequires(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		swinging := 0
		a.EachTick = func() {
			if a.Bot.Digging.Active {
				swinging++
			}
		}
		for _, row := range []struct {
			block string
			tool  item.Stack
			ticks int
		}{
			{"dirt", item.Stack{}, 15},
			{"iron_ore", item.Of(game, "iron_pickaxe", 1), 15},
			{"cobblestone", item.Of(game, "diamond_pickaxe", 1), 8},
			{"cobblestone", item.Of(game, "diamond_pickaxe", 1).WithEnchantment("efficiency", 5), 2},
			{"netherrack", item.Of(game, "diamond_pickaxe", 1).WithEnchantment("efficiency", 5), 0},
			{"torch", item.Stack{}, 0},
		} {
			a.World.Put(near, row.block)
			*a.Player.Inventory().Held(), swinging = row.tool, 0
			status := a.Must(40, dig(near))
			wantBlock(t, a, near, "air")
			if swinging != row.ticks || len(status.Changes) != 1 || status.Changes[0].From != row.block {
				t.Errorf("%s with %v took %d ticks, want %d; the ledger is %v", row.block, row.tool, swinging, row.ticks, status.Changes)
			}
		}
	})
}

func TestDigUnderWaterAndOffTheGroundIsSlowEnough(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(-3, 5, -3), geom.P(3, 12, 3), "water")
	a.World.Put(near, "dirt")
	if status := a.Must(100, dig(near)); status.Ticks < 75 {
		t.Errorf("on the sea bed dirt took %d ticks", status.Ticks)
	}
	a.World.Put(geom.P(1, 10, 0), "dirt")
	a.Stand(geom.P(0, 12, 0))
	a.Must(500, func(t *bot.Task) error {
		t.Keys.Jump = true
		return only(skill.Dig(t, geom.P(1, 10, 0), skill.DigOptions{}))
	})
}

func TestADigThatSlowsDownAtTheEndIsNotFinishedTooSoon(t *testing.T) {
	a, pos := arena.New(t, arena.Config{}), geom.P(1, 6, 0)
	a.World.Put(pos, "oak_log")
	job := a.Start(func(t *bot.Task) error {
		_, err := skill.Dig(t, pos, skill.DigOptions{})
		return err
	})
	a.Step(55)
	a.World.Put(geom.P(0, 6, 0), "water")
	if err := a.Finish(300, job); err != nil {
		t.Fatal(err)
	}
}

func TestDigChoosesTheToolThatHarvestsSoonestAndWearsLeast(t *testing.T) {
	a := arena.New(t, arena.Config{})
	slots := &a.Player.Inventory().Slots
	for i, name := range []string{"golden_pickaxe", "stone_pickaxe", "iron_axe", "shears"} {
		slots[20+i] = item.Of(a.Game, name, 1)
	}
	for _, row := range [][2]string{
		{"stone", "golden_pickaxe"}, {"iron_ore", "stone_pickaxe"}, {"oak_log", "iron_axe"}, {"dirt", "no tool"}, {"white_wool", "shears"},
	} {
		a.World.Put(near, row[0])
		used := "no tool"
		a.EachTick = func() {
			if held := a.Bot.Inventory.Held(); a.Bot.Digging.Active && held.MaxDamage() > 0 {
				used = held.Name()
			}
		}
		if a.Must(60, dig(near)); used != row[1] {
			t.Errorf("%s was dug with %s, want %s", row[0], used, row[1])
		}
	}
}

func TestDigSaysWhyItCannot(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(near, "diamond_ore")
	a.World.Put(geom.P(0, 5, 2), "bedrock")
	a.Give("stone_pickaxe", 1)
	for pos, want := range map[geom.Pos]fault.Code{
		{X: 0, Y: 5, Z: 2}: skill.Unbreakable, {X: 1, Y: 7}: fault.NotFound, {Y: 9999}: fault.BadArgument,
		{X: 9, Y: 4}: bot.OutOfReach, {X: 1, Y: 2}: bot.OutOfReach, {X: 900, Y: 4}: bot.OutOfReach,
	} {
		if failure := a.Fails(want, 3, dig(pos)); failure.Hint == "" {
			t.Errorf("%v has no hint", failure)
		}
	}
	failure := a.Fails(skill.NeedsTool, 3, func(t *bot.Task) error { return only(skill.Dig(t, near, skill.DigOptions{Harvest: true})) })
	if failure.Hint != "get iron_pickaxe or better first, with mc_obtain" {
		t.Error(failure.Line())
	}
}

func TestARefusedDigOrPlacementFailsPromptly(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		for _, latency := range []int{0, 4} {
			a := arena.New(t, arena.Config{Game: game, Latency: latency})
			a.World.Put(near, "stone")
			a.World.Protect(geom.P(1, 0, -3), geom.P(5, 9, 3))
			a.Give("dirt", 4)
			a.ExpectCorrections(practice.Protected)
			a.Fails(skill.Refused, 5+latency, dig(near))
			a.Fails(skill.Refused, 5+latency, place(a, geom.P(2, 5, 2), "dirt", ""))
			wantBlock(t, a, near, "stone")
			wantBlock(t, a, geom.P(2, 5, 2), "air")
			if known := a.Bot.Inventory.Count(a.Item("dirt")); known != 4 || a.Player.Count("dirt") != 4 {
				t.Errorf("the bot counts %d dirt, and the server %d", known, a.Player.Count("dirt"))
			}
		}
	})
}

func TestADigIsAbortedByACancelAndStartedAgainAfterAReflex(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(near, "oak_log")
	job := a.Start(dig(near))
	a.Step(50)
	job.Cancel()
	if a.Step(100); a.Bot.Digging.Active {
		t.Error("the dig goes on")
	}
	wantBlock(t, a, near, "oak_log")

	job = a.Start(dig(near))
	a.Step(50)
	a.Bot.Interrupt("look round", func(t *bot.Task) error { return skill.Face(t, geom.Rotation{Yaw: 90}) })
	if err := a.Finish(80, job); err != nil {
		t.Fatal(err)
	}
	wantBlock(t, a, near, "air")
}

func TestGravelThatFallsIntoTheHoleDoesNotHideTheDig(t *testing.T) {
	a := arena.New(t, arena.Config{Latency: 4})
	a.World.Fill(near, near.Offset(0, 2, 0), "gravel")
	status := a.Must(30, dig(near))
	if want := []string{"gravel", "air"}; !slices.Equal([]string{status.Changes[0].From, status.Changes[0].To}, want) {
		t.Errorf("the ledger is %v", status.Changes)
	}
}

func TestCreativeDigsAtOnceAndNotWithASword(t *testing.T) {
	a := arena.New(t, arena.Config{Mode: proto.Creative})
	a.World.Put(near, "obsidian")
	a.Give("iron_sword", 1)
	a.Must(5, dig(near))
	wantBlock(t, a, near, "air")
}

func TestSandThatFallsAwayWasNotDug(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(near, "stone")
	a.World.Put(near.Up(), "sand")
	job := a.Start(dig(near.Up()))
	a.Step(5)
	a.World.Break(near)
	if err := a.Finish(20, job); !fault.Is(err, fault.NotFound) || len(job.Status().Changes) > 0 {
		t.Errorf("got %v, and the ledger %v", err, job.Status().Changes)
	}
}

func TestAToolThatWasJustTakenUpBreaksABlockAtTheFirstTouch(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(near, "netherrack")
	a.Player.Inventory().Slots[window.HotbarStart+4] = item.Of(a.Game, "diamond_pickaxe", 1).WithEnchantment("efficiency", 5)
	a.Must(10, func(t *bot.Task) error { return skill.Sight(t, near) })
	a.Must(10, dig(near))
	wantBlock(t, a, near, "air")
}
