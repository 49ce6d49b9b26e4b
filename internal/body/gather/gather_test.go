package gather_test

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/server/practice"
)

func only[T any](_ T, err error) error { return err }

func dig(pos geom.Pos) bot.Work {
	return func(t *bot.Task) error { return only(gather.Dig(t, pos, gather.Options{})) }
}

// mine keeps the result where the test can see it.
func mine(name string, count int, options gather.Options, mined *gather.Mined) bot.Work {
	return func(t *bot.Task) (err error) {
		*mined, err = gather.Mine(t, []*data.Block{t.Game.Blocks().Named(name)}, count, options)
		return err
	}
}

func TestGoesToABlockBeyondTheLoadedChunks(t *testing.T) {
	a, far := arena.New(t, arena.Config{}), geom.P(70, 4, 10)
	if status := a.Must(400, dig(far)); a.World.BlockName(far) != "air" || len(status.Changes) != 1 {
		t.Errorf("there is %s, and the ledger is %v", a.World.BlockName(far), status.Changes)
	}
}

func TestStepsOffABlockBeforeDiggingItOverADanger(t *testing.T) {
	for _, below := range []string{"air", "lava", "magma_block"} {
		a, floor := arena.New(t, arena.Config{}), geom.P(0, 4, 0)
		a.World.Fill(geom.P(0, -20, 0), floor.Down(), below)
		a.Must(100, dig(floor))
		if a.Step(40); a.World.BlockName(floor) != "air" || a.Player.Pos().Y != 5 || a.Player.Health() != 20 {
			t.Errorf("over %s the player ends at %v with %v health", below, a.Player.Pos(), a.Player.Health())
		}
	}
}

func TestDigsTheBlockUnderfootOverFirmGround(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Must(30, dig(geom.P(0, 4, 0)))
	if a.Step(10); a.Player.Pos() != geom.V(0.5, 4, 0.5) {
		t.Errorf("the player is at %v", a.Player.Pos())
	}
}

func TestDoesNotBringGravelDownOnItself(t *testing.T) {
	a, roof := arena.New(t, arena.Config{}), geom.P(0, 7, 0)
	a.World.Put(roof, "dirt")
	a.World.Fill(roof.Up(), roof.Offset(0, 3, 0), "gravel")
	a.Must(100, dig(roof))
	if a.Step(60); a.World.BlockName(geom.P(0, 6, 0)) != "gravel" || a.Player.Health() != 20 {
		t.Errorf("the player is at %v with %v health", a.Player.Pos(), a.Player.Health())
	}
}

func TestDoesNotLetLavaIn(t *testing.T) {
	a, plug := arena.New(t, arena.Config{}), geom.P(2, 5, 0)
	a.World.Fill(plug.Offset(0, 0, -1), plug.Offset(2, 1, 1), "cobblestone")
	a.World.Put(plug, "clay")
	a.World.Put(plug.Offset(1, 0, 0), "lava")
	a.Fails(gather.Unsafe, 3, dig(plug))
	a.Fails(gather.Unsafe, 3, mine("clay", 1, gather.Options{}, new(gather.Mined)))

	a.World.Put(plug.Offset(1, 0, 0), "cobblestone")
	a.World.Put(plug.Up(), "sand")
	a.World.Put(plug.Offset(1, 1, 0), "lava")
	a.Fails(gather.Unsafe, 3, dig(plug))
}

func TestStepsAsideToPlaceWhereItStood(t *testing.T) {
	a, here := arena.New(t, arena.Config{}), geom.P(0, 5, 0)
	a.Give("furnace", 1)
	a.Must(60, func(t *bot.Task) error {
		return only(gather.Place(t, here, a.Item("furnace"), skill.PlaceOptions{}, travel.Options{}))
	})
	a.Stand(geom.P(15, 5, 15))
	var effect skill.Effect
	a.Must(150, func(t *bot.Task) (err error) {
		effect, err = gather.Use(t, here, travel.Options{})
		return err
	})
	if effect.Window != "furnace" {
		t.Errorf("using it gave %+v", effect)
	}
}

func TestWalksUpToABed(t *testing.T) {
	a, bed := arena.New(t, arena.Config{}), geom.P(12, 5, 3)
	a.World.Put(bed, "red_bed")
	a.Server.SetDayTime(14_000)
	a.Must(300, func(t *bot.Task) error { return gather.Sleep(t, bed, travel.Options{}) })
	if time := a.Server.DayTime(); time < practice.DayLength {
		t.Errorf("the time is %d", time)
	}
}

func TestMinesAndCollects(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game, Latency: 4})
		for _, foot := range []geom.Pos{{X: 8, Y: 5, Z: 2}, {X: -10, Y: 5, Z: 9}} {
			a.World.Fill(foot, foot.Offset(0, 3, 0), "oak_log")
		}
		a.World.Drop(geom.V(8.5, 5, -3), item.Of(game, "diamond", 1))
		a.Give("iron_axe", 1)
		var mined gather.Mined
		status := a.Must(600, mine("oak_log", 6, gather.Options{}, &mined))
		if mined.Dug != 6 || mined.Collected["oak_log"] != 6 || a.Player.Count("oak_log") != 6 || len(status.Changes) != 6 || a.Player.Count("diamond") > 0 {
			t.Errorf("got %+v; the server counts %d logs and %d diamonds", mined, a.Player.Count("oak_log"), a.Player.Count("diamond"))
		}
		if failure := a.Fails(fault.NotFound, 300, mine("oak_log", 5, gather.Options{}, &mined)); !strings.HasPrefix(failure.Message, "dug 2 of 5") || a.Player.Count("oak_log") != 8 {
			t.Errorf("got %+v: %v", mined, failure)
		}
	})
}

func TestMinesWhatIsBuriedOnlyWithLeaveAndATool(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(6, 1, 0), geom.P(7, 1, 0), "stone")
	var mined gather.Mined
	if failure := a.Fails(fault.NotFound, 3, mine("stone", 2, gather.Options{}, &mined)); !strings.Contains(failure.Message, "buried") {
		t.Error(failure.Line())
	}
	mayDig := gather.Options{Travel: travel.Options{MayDig: true}}
	if failure := a.Fails(skill.NeedsTool, 3, mine("stone", 2, mayDig, &mined)); !strings.Contains(failure.Hint, "wooden_pickaxe") {
		t.Error(failure.Line())
	}
	a.Give("wooden_pickaxe", 1)
	if a.Must(600, mine("stone", 2, mayDig, &mined)); a.Player.Count("cobblestone") != 2 || mined.Dug != 2 {
		t.Errorf("got %+v, and the server counts %d", mined, a.Player.Count("cobblestone"))
	}
}

func TestMinesOnGeneratedLand(t *testing.T) {
	for seed := range int64(6) {
		if testing.Short() && seed > 0 {
			break
		}
		a := arena.New(t, arena.Config{Server: practice.Config{Scenario: "peaceful", Seed: seed}})
		a.Give("stone_pickaxe", 1)
		var mined gather.Mined
		a.Must(3000, mine("stone", 10, gather.Options{Travel: travel.Options{MayDig: true}}, &mined))
		if a.Player.Count("cobblestone") < 10 || mined.Collected["cobblestone"] != a.Player.Count("cobblestone") || a.Player.Health() != 20 {
			t.Errorf("seed %d: got %+v, and the server counts %d", seed, mined, a.Player.Count("cobblestone"))
		}
	}
}

func TestCollectListsWhatItCannotGet(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(5, 5, 5), geom.P(5, 10, 5), "stone")
	a.World.Drop(geom.V(5.5, 11, 5.5), item.Of(a.Game, "emerald", 1))
	a.World.Drop(geom.V(-6, 12, 2), item.Of(a.Game, "dirt", 3))
	a.World.Drop(geom.V(-3, 5, -6), item.Of(a.Game, "apple", 1))
	a.Give("emerald", 1)
	a.Give("dirt", 35*64-10)
	var haul gather.Haul
	a.Must(600, func(t *bot.Task) (err error) {
		haul, err = gather.Collect(t, t.Body.Pos, 16, nil, travel.Options{})
		return err
	})
	if left := strings.Join(haul.Left, "\n"); haul.Collected["dirt"] != 3 || len(haul.Left) != 2 || !strings.Contains(left, "inventory is full") || !strings.Contains(left, "5 11 5") {
		t.Errorf("got %+v", haul)
	}
}

func TestMineAccountsForADropThatFallsFar(t *testing.T) {
	a, ledge := arena.New(t, arena.Config{}), geom.P(3, 4, 0)
	a.World.Fill(geom.P(2, -30, -2), geom.P(6, 4, 2), "air")
	a.World.Fill(geom.P(2, -20, -2), geom.P(6, -20, 2), "stone")
	a.World.Put(ledge, "clay")
	var mined gather.Mined
	if a.Must(300, mine("clay", 1, gather.Options{}, &mined)); mined.Dug != 1 || len(mined.Left) != 1 || a.Player.Health() != 20 {
		t.Errorf("got %+v, with %v health", mined, a.Player.Health())
	}
}

func TestLeavesACrustOfSandBeforeItCavesIn(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(-1, -15, -1), geom.P(1, 3, 1), "air")
	a.World.Fill(geom.P(-1, 4, -1), geom.P(1, 4, 1), "sand")
	a.Must(100, dig(geom.P(1, 4, 0)))
	if a.Step(60); a.World.BlockName(geom.P(0, 4, 0)) != "air" || a.Player.Pos().Y != 5 {
		t.Errorf("the player is at %v, and the crust is %s", a.Player.Pos(), a.World.BlockName(geom.P(0, 4, 0)))
	}
}

func TestHastyMiningDoesNotWaitForADropWithinReach(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(geom.P(1, 5, 0), "sand")
	a.World.Fill(geom.P(2, 5, -1), geom.P(2, 6, 1), "stone")
	a.Sync()
	a.Must(100, mine("sand", 1, gather.Options{Hasty: true}, new(gather.Mined)))
	early := a.Player.Count("sand")
	if a.Step(20); early != 0 || a.Player.Count("sand") != 1 {
		t.Errorf("had %d sand at once, and %d a second later", early, a.Player.Count("sand"))
	}
}
