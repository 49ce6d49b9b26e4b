package obtain

import (
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/server/practice"
)

func get(a *arena.Arena, name string, count int, result *Result) bot.Work {
	want := Amount{a.Item(name), count}
	return func(t *bot.Task) error {
		got, err := Get(t, want, Options{Stay: true})
		if result != nil {
			*result = got
		}
		return err
	}
}

// mustGet runs an errand and takes the server's word for its outcome.
func mustGet(t *testing.T, a *arena.Arena, name string, count, ticks int) (result Result, changes []bot.Change) {
	t.Helper()
	status := a.Must(ticks, get(a, name, count, &result))
	if has := a.Player.Count(name); has < count || has != result.Held {
		t.Fatalf("the server counts %d %s, and the bot %d", has, name, result.Held)
	}
	return result, status.Changes
}

func plantTree(a *arena.Arena, x, z int) {
	a.World.Fill(geom.P(x-1, 8, z-1), geom.P(x+1, 10, z+1), "oak_leaves[distance=1]")
	a.World.Fill(geom.P(x, 5, z), geom.P(x, 9, z), "oak_log")
}

// raiseHill puts a mass of stone east of the spawn, with iron ore deep inside it.
func raiseHill(a *arena.Arena) {
	a.World.Fill(geom.P(5, 1, -6), geom.P(20, 12, 6), "stone")
	a.World.Fill(geom.P(10, 5, 0), geom.P(11, 6, 0), "iron_ore")
}

func summon(t *testing.T, a *arena.Arena, kind string, pos geom.Pos) func() bool {
	t.Helper()
	mob, err := a.World.Summon(kind, pos.Feet())
	if err != nil {
		t.Fatal(err)
	}
	return mob.Alive
}

func TestAnIronPickaxeIsMadeAndTheStationsAreTakenBack(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game, Latency: 4})
		plantTree(a, -4, 0)
		raiseHill(a)
		result, _ := mustGet(t, a, "iron_pickaxe", 1, 4*minute)
		if a.Player.Count(table) != 1 || a.Player.Count(furnace) != 1 || result.Left != nil {
			t.Errorf("the server counts %d tables and %d furnaces; left: %v", a.Player.Count(table), a.Player.Count(furnace), result.Left)
		}
	})
}

func TestStoneIsGotFromNothingWhileTheTicksGoOn(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -4, 0)
	raiseHill(a)
	var progress []string
	job, before := a.Start(get(a, "cobblestone", 8, nil)), a.Bot.Ticks
	steps := 0
	a.EachTick = func() { steps, progress = steps+1, append(progress, job.Status().Progress) }
	if err := a.Finish(minute, job); err != nil {
		t.Fatal(err)
	}
	// The server drops a client that leaves a keep-alive unanswered, and sends one every 15 seconds.
	if steps < 30*bot.TicksPerSecond || a.Bot.Ticks-before != steps || a.Bot.Err() != nil {
		t.Errorf("%d ticks in %d steps; the connection: %v", a.Bot.Ticks-before, steps, a.Bot.Err())
	}
	if a.Player.Count("cobblestone") < 8 || a.Player.Count("wooden_pickaxe") != 1 {
		t.Error("the server has seen no pickaxe or no stone")
	}
	if !slices.ContainsFunc(progress, func(s string) bool {
		return strings.HasPrefix(s, "mine stone for 8 cobblestone with wooden_pickaxe (steps left: 1)")
	}) {
		t.Errorf("the progress was %q", slices.Compact(progress))
	}
}

func TestAPreviewChangesNothing(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -4, 0)
	var plan Plan
	status := a.Must(3, func(t *bot.Task) (err error) {
		plan, err = Preview(t, Amount{a.Item("stick"), 4})
		return err
	})
	if len(plan) != 3 || plan[0].String() != "mine 1 oak_log" || len(status.Changes) > 0 {
		t.Errorf("got %q and %v", plan.Lines(), status.Changes)
	}
}

func TestWhatPlayersBuiltIsLeftStanding(t *testing.T) {
	a := arena.New(t, arena.Config{})
	hut := func(x, z int, wall, roof string) {
		a.World.Fill(geom.P(x, 5, z), geom.P(x+4, 7, z+4), wall)
		a.World.Fill(geom.P(x+1, 5, z+1), geom.P(x+3, 7, z+3), "air")
		a.World.Fill(geom.P(x, 8, z), geom.P(x+4, 8, z+4), roof)
	}
	hut(2, 2, "oak_log", "oak_log")
	a.World.Fill(geom.P(2, 9, 2), geom.P(6, 9, 6), "oak_leaves[distance=1]") // a tree's crown may lie on a roof
	hut(-6, 2, "stone", "stone")
	hut(2, -6, "cobblestone", "oak_planks")
	a.World.Fill(geom.P(-3, 5, -3), geom.P(-3, 7, -3), "oak_log") // a post, dressed up as a tree
	a.World.Put(geom.P(-3, 8, -3), "oak_leaves[persistent=true]")
	a.World.Put(geom.P(-1, 5, -2), table)
	plantTree(a, -14, -10)
	a.World.Fill(geom.P(-24, 1, -6), geom.P(-18, 8, 0), "stone")

	_, changes := mustGet(t, a, "stone_pickaxe", 1, 2*minute)
	for _, c := range changes {
		if c.Pos.Y > 4 && max(c.Pos.X, -c.Pos.X, c.Pos.Z, -c.Pos.Z) <= 6 {
			t.Errorf("the %s at %v became %s", c.From, c.Pos, c.To)
		}
	}
}

func TestWhatTheSameJobBuiltBeforeIsLeftStanding(t *testing.T) {
	a, built := arena.New(t, arena.Config{}), geom.P(1, 5, 0)
	plantTree(a, -8, 0)
	a.Give("oak_log", 1)
	a.Must(minute, func(t *bot.Task) error {
		if _, err := skill.Place(t, built, a.Item("oak_log"), skill.PlaceOptions{}); err != nil {
			return err
		}
		return get(a, "oak_log", 1, nil)(t)
	})
	if got := a.World.BlockName(built); got != "oak_log" {
		t.Errorf("it is now %s", got)
	}
}

func TestNoShaftIsDugThroughTheFloorOfAHut(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(-12, 1, -12), geom.P(12, 2, 12), "stone")
	a.World.Fill(geom.P(-2, 5, -2), geom.P(2, 6, 2), "oak_planks")
	a.World.Fill(geom.P(-1, 5, -1), geom.P(1, 6, 2), "air")
	for name, count := range map[string]int{"oak_planks": 3, "stick": 2, table: 1} {
		a.Give(name, count)
	}
	_, changes := mustGet(t, a, "cobblestone", 6, minute)
	for _, c := range changes {
		if c.Pos.Y < 5 && max(c.Pos.X, -c.Pos.X, c.Pos.Z, -c.Pos.Z) <= 3 {
			t.Errorf("the %s at %v became %s", c.From, c.Pos, c.To)
		}
	}
}

func TestATunnelGoesRoundACellar(t *testing.T) {
	a := arena.New(t, arena.Config{})
	raiseHill(a)
	a.World.Fill(geom.P(5, 4, -2), geom.P(6, 8, 2), "cobblestone")
	a.Give("stone_pickaxe", 1)
	_, changes := mustGet(t, a, "raw_iron", 1, minute)
	if slices.ContainsFunc(changes, func(c bot.Change) bool { return c.From == "cobblestone" }) {
		t.Errorf("got %v", changes)
	}
}

func TestAnothersStationIsUsedAndLeft(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Put(geom.P(8, 5, 0), table)
	a.Give("birch_log", 2)
	if _, changes := mustGet(t, a, "chest", 1, 100); len(changes) > 0 {
		t.Errorf("got %v", changes)
	}
}

func TestAFurnaceThatIsInUseIsLeftAlone(t *testing.T) {
	a, theirs := arena.New(t, arena.Config{}), geom.P(2, 5, 0)
	a.World.Put(theirs, furnace)
	if err := a.World.SetContainer(theirs, item.Of(a.Game, "raw_gold", 5)); err != nil {
		t.Fatal(err)
	}
	for name, count := range map[string]int{"sand": 1, "coal": 1, "cobblestone": 8, table: 1, "stone_pickaxe": 1} {
		a.Give(name, count)
	}
	mustGet(t, a, "glass", 1, minute)
	if got := a.World.Container(theirs)[0]; got.Count != 5 {
		t.Errorf("the furnace holds %v", got)
	}
}

func TestOreBesideLavaIsPassedOver(t *testing.T) {
	a := arena.New(t, arena.Config{})
	raiseHill(a)
	a.World.Put(geom.P(5, 5, 0), "iron_ore")
	a.World.Put(geom.P(6, 5, 0), "lava")
	a.Give("stone_pickaxe", 1)
	if mustGet(t, a, "raw_iron", 2, minute); a.World.BlockName(geom.P(5, 5, 0)) != "iron_ore" || a.Player.Health() < 20 {
		t.Errorf("the lava was let out, or the body hurt: health %v", a.Player.Health())
	}
}

func TestAfterADiveTheWorkGoesOnAshore(t *testing.T) {
	a := arena.New(t, arena.Config{})
	reflex.Attach(a.Bot, reflex.All())
	a.World.Fill(geom.P(3, 2, -4), geom.P(11, 4, 4), "water")
	a.World.Put(geom.P(7, 1, 0), "clay")
	for _, name := range []string{"coal", furnace, "stone_pickaxe", "stone_shovel"} {
		a.Give(name, 1)
	}
	_, changes := mustGet(t, a, "brick", 1, minute)
	if slices.ContainsFunc(changes, func(c bot.Change) bool { return c.From == "water" }) || a.Bot.Body.InWater || a.Player.Health() < 20 {
		t.Errorf("the body is at %v with health %v, after %v", a.Bot.Body.Pos, a.Player.Health(), changes)
	}
}

func TestAPickaxeThatBreaksInTheTunnelIsReplaced(t *testing.T) {
	a := arena.New(t, arena.Config{})
	raiseHill(a)
	a.Player.Give(item.Of(a.Game, "stone_pickaxe", 1).WithDamage(126))
	a.Give("stick", 2)
	a.Give(table, 1)
	a.Give("cobblestone", 3)
	_, changes := mustGet(t, a, "raw_iron", 4, 45*bot.TicksPerSecond)
	if !slices.ContainsFunc(changes, func(c bot.Change) bool { return c.To == table }) {
		t.Error("no pickaxe was made")
	}
}

func TestAFullInventoryLosesRubbleAndNothingElse(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -4, 0)
	a.Give("diamond", 30*64)
	a.Give("gravel", 6*64)
	if result, _ := mustGet(t, a, "wooden_pickaxe", 1, minute); result.Tossed["gravel"] == 0 || a.Player.Count("diamond") != 30*64 {
		t.Errorf("tossed %v", result.Tossed)
	}
}

func TestAnInventoryFullOfValuablesIsReported(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -4, 0)
	a.Give("diamond", 36*64)
	if a.Fails(inventory.Full, 20, get(a, "oak_log", 1, nil)); a.Player.Count("diamond") != 36*64 {
		t.Error("diamonds were thrown away")
	}
}

func TestAfterADeathTheDropsAreFetchedAndTheWorkGoesOn(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -20, 0)
	a.Give("emerald", 3)
	var result Result
	job := a.Start(get(a, "oak_log", 4, &result))
	a.Until(minute, func() bool { return a.Player.Count("oak_log") > 0 })
	a.Player.Kill()
	if err := a.Finish(minute, job); err != nil || result.Deaths != 1 || a.Player.Count("oak_log") < 4 || a.Player.Count("emerald") != 3 {
		t.Errorf("got %+v, %v, with %d emeralds", result, err, a.Player.Count("emerald"))
	}
}

func TestWithRespawningOffADeathEndsTheErrand(t *testing.T) {
	a := arena.New(t, arena.Config{})
	reflex.Attach(a.Bot, reflex.Config{})
	job := a.Start(get(a, "dirt", 20, nil))
	a.Step(10)
	a.Player.Kill()
	if err := a.Finish(5, job); !fault.Is(err, bot.Died) || a.Player.Alive() {
		t.Errorf("got %v", err)
	}
}

func TestDyingAgainAndAgainEndsTheErrand(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, -20, 0)
	a.EachTick = func() {
		if a.Player.Alive() && a.Player.Pos().X < -10 {
			a.Player.Kill()
		}
	}
	if a.Fails(bot.Died, minute, get(a, "oak_log", 1, nil)); a.Player.Deaths() != maxDeaths+1 {
		t.Errorf("%d deaths", a.Player.Deaths())
	}
}

func TestWhatIsOutOfSightIsExploredFor(t *testing.T) {
	a := arena.New(t, arena.Config{})
	plantTree(a, 10, -150)
	mustGet(t, a, "stick", 1, minute)
}

func TestASearchThatFindsNothingEnds(t *testing.T) {
	if testing.Short() {
		t.Skip("walks a long way")
	}
	a := arena.New(t, arena.Config{})
	if err := a.Fails(Unobtainable, 6*minute, get(a, "stick", 1, nil)); !strings.Contains(err.Message, "blocks of exploring") {
		t.Errorf("got %v", err)
	}
}

func TestAProtectedSpawnIsLeftForTheLandBeyond(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Protect(geom.P(-16, 0, -16), geom.P(16, 20, 16))
	a.ExpectCorrections(practice.Protected)
	mustGet(t, a, "dirt", 1, minute)
}

func TestARefusalIsNamedWhenNothingElseIsFound(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Protect(geom.P(-99, 0, -99), geom.P(99, 20, 99))
	a.World.Fill(geom.P(2, 5, -2), geom.P(6, 6, 2), "sand")
	a.ExpectCorrections(practice.Protected)
	if err := a.Fails(Unobtainable, 6*minute, get(a, "sand", 1, nil)); !strings.Contains(err.Message, "refused") {
		t.Errorf("got %v", err)
	}
}

func TestWildAnimalsAreHuntedAndPennedOnesSpared(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(2, 5, -2), geom.P(6, 5, 2), "oak_fence")
	a.World.Fill(geom.P(3, 5, -1), geom.P(5, 5, 1), "air")
	penned, wild := summon(t, a, "cow", geom.P(4, 5, 0)), summon(t, a, "cow", geom.P(-24, 5, 0))
	if mustGet(t, a, "beef", 1, minute); !penned() || wild() {
		t.Errorf("the penned cow lives: %v; the wild one: %v", penned(), wild())
	}
}

func TestAMonsterIsNotHuntedBareHanded(t *testing.T) {
	game := data.MustLoad(data.Latest().Name)
	from, want := Situation{Game: game}, Amount{game.Items().Named("bone"), 1}
	plan, err := NewPlan(from, want)
	steps := strings.Join(outfitted(plan, from, want, condition{}).Lines(), "; ")
	if sword := strings.Index(steps, "wooden_sword"); err != nil || sword < 0 || sword > strings.Index(steps, "hunt skeleton") {
		t.Errorf("%s: %v", steps, err)
	}
}

func TestAHungryPlayerHuntsFirst(t *testing.T) {
	a := arena.New(t, arena.Config{})
	reflex.Attach(a.Bot, reflex.All())
	plantTree(a, -4, 0)
	summon(t, a, "pig", geom.P(6, 5, 0))
	a.Player.SetFood(10)
	if mustGet(t, a, "oak_log", 1, minute); a.Player.Food() <= 10 {
		t.Errorf("food is %d", a.Player.Food())
	}
}

func TestShearsAreUsedOnlyForWhatNeedsThem(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.World.Fill(geom.P(1, 5, -6), geom.P(12, 5, 6), "short_grass")
	a.Give("shears", 1)
	if mustGet(t, a, "wheat_seeds", 2, minute); a.Player.Count("short_grass") > 0 {
		t.Error("seeds were sought with shears")
	}
	mustGet(t, a, "short_grass", 2, minute)
}

func TestArmourThatIsPutOnCountsAsHeld(t *testing.T) {
	a := arena.New(t, arena.Config{})
	reflex.Attach(a.Bot, reflex.All())
	a.Give("iron_ingot", 8)
	a.Give(table, 1)
	if a.Must(minute, get(a, "iron_boots", 1, nil)); a.Player.Count("iron_ingot") != 4 {
		t.Errorf("%d ingots are left", a.Player.Count("iron_ingot"))
	}
}

func TestACancelStopsTheErrandAtAnyPoint(t *testing.T) {
	for ticks := 1; ticks < 400; ticks += 1 + ticks/3 {
		a := arena.New(t, arena.Config{})
		for name, count := range map[string]int{"oak_log": 3, "cobblestone": 8, "beef": 1, "stone_pickaxe": 1} {
			a.Player.Give(item.Of(a.Game, name, count))
		}
		job := a.Start(get(a, "cooked_beef", 1, nil))
		if a.Step(ticks); job.Ended() {
			continue
		}
		job.Cancel()
		if err := a.Finish(2, job); !fault.Is(err, fault.Cancelled) || a.Player.OpenMenu() != "" || !a.Player.Cursor().Empty() {
			t.Errorf("after %d ticks: %v, with the menu %q and %v on the cursor", ticks, err, a.Player.OpenMenu(), a.Player.Cursor())
		}
	}
}
