package action_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/task"
)

// table is a player on flat grass, at 0 5 0.
type table struct {
	*arena.Arena
	t      *testing.T
	player *action.Player
	plan   action.Plan
}

func newTable(t *testing.T, name string, route *task.Route) *table {
	a := arena.New(t, arena.Config{Bot: slowNeck})
	return &table{Arena: a, t: t, player: action.New(a.Bot, load(t, name), route, action.Memory{})}
}

func (b *table) offer() (offered []action.Action, ids []string) {
	b.Must(5, func(t *bot.Task) error {
		offered = b.player.Offer(t, b.plan)
		return nil
	})
	for _, a := range offered {
		if ids = append(ids, a.ID); a.Description == "" || strings.Contains(a.Description, "%!") || !strings.HasPrefix(a.ID, string(a.Kind)) {
			b.t.Errorf("malformed: %+v", a)
		}
	}
	return offered, ids
}

func (b *table) expect(want ...string) {
	b.t.Helper()
	if _, ids := b.offer(); !slices.Equal(ids, append(want, "explore", "wait")) {
		b.t.Errorf("offered %v, want %v besides exploring and waiting", ids, want)
	}
}

func (b *table) do(id string) (result action.Result) {
	b.t.Helper()
	offered, ids := b.offer()
	if !slices.Contains(ids, id) {
		b.t.Fatalf("%s is not among %v", id, ids)
	}
	b.Must(3000, func(t *bot.Task) (err error) {
		result, err = b.player.Do(t, offered[slices.Index(ids, id)])
		return err
	})
	return result
}

func TestOnlyWhatIsLegalNowIsOffered(t *testing.T) {
	b := newTable(t, "survive-night", nil)
	b.expect()
	b.World.Put(geom.P(4, 5, 0), "chest")
	b.World.Put(geom.P(0, 5, 6), "red_bed[facing=south]")
	b.Give("oak_log", 1)
	b.plan = action.Plan{Targets: map[string]int{"stick": 4, "bedrock": 1}, Waypoint: &geom.Pos{X: 20, Y: 5}}
	b.expect("loot:4,5,0", "craft:oak_planks", "travel:waypoint")

	b.plan = action.Plan{Targets: map[string]int{"bed": 1, "block": 2}}
	b.Server.SetDayTime(14_000)
	b.Step(21)
	b.expect("sleep", "shelter", "wait:morning", "loot:4,5,0", "take_bed:0,5,7", "mine:block")
}

func TestAnActionMinesOneBlockOrCraftsOneRecipe(t *testing.T) {
	b := newTable(t, "survive-night", nil)
	b.World.Fill(geom.P(3, 5, 0), geom.P(3, 8, 0), "oak_log")
	b.World.Put(geom.P(3, 9, 0), "oak_leaves")
	b.plan.Targets = map[string]int{"oak_planks": 16}
	if r := b.do("mine:oak_log"); len(r.Changed) != 1 || r.Gained["oak_log"] != 1 || r.Error != nil {
		t.Errorf("got %+v", r)
	}
	b.plan.Targets = map[string]int{"stick": 4}
	if r := b.do("craft:oak_planks"); r.Spent["oak_log"] != 1 || len(r.Gained) != 1 || b.Player.Count("stick") > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestALegOfTravelEndsAfterHalfAMinute(t *testing.T) {
	b := newTable(t, "survive-night", nil)
	b.plan.Waypoint = &geom.Pos{X: 5000, Y: 70}
	if r := b.do("travel:waypoint"); r.Error != nil || r.Ticks < 600 || r.Ticks > 660 || b.Player.Pos().X < 100 {
		t.Errorf("got %+v, at %v", r, b.Player.Pos())
	}
}

func TestALootedChestIsRememberedAcrossAPause(t *testing.T) {
	b := newTable(t, "dragon", &task.Route{Chests: []geom.Pos{geom.P(70, 5, 0), geom.P(-4, 5, 0)}})
	b.World.Put(geom.P(-4, 5, 0), "chest")
	b.expect("loot:-4,5,0", "loot:70,5,0")
	if r := b.do("loot:-4,5,0"); r.Summary != "took nothing" {
		t.Errorf("got %+v", r)
	}
	// The survey was wrong about this one.
	if r := b.do("loot:70,5,0"); r.Error == nil || strings.Contains(r.Error.Hint, "mc_") {
		t.Errorf("got %+v", r)
	}
	b.player = action.New(b.Bot, load(t, "dragon"), &task.Route{Chests: []geom.Pos{geom.P(-4, 5, 0)}}, asTold(t, b.player.Memory()))
	b.expect()
}

func TestADeathIsReportedAndTheRunGoesOn(t *testing.T) {
	b := newTable(t, "survive-night", nil)
	b.Server.SetDayTime(12_600)
	b.Step(21)
	offered, ids := b.offer()
	var r action.Result
	job := b.Start(func(t *bot.Task) (err error) {
		r, err = b.player.Do(t, offered[slices.Index(ids, "wait:morning")])
		return err
	})
	b.Server.SetDayTime(15_000)
	b.Step(25)
	b.Player.Kill()
	if err := b.Finish(100, job); err != nil || !r.Died || !b.Bot.Ready() {
		t.Fatalf("got %+v, %v", r, err)
	}
	b.Server.SetDayTime(24_000)
	if b.Step(25); b.player.Won() {
		t.Error("a night with a death in it counts as survived")
	}
}

func TestMonstersCanBeFoughtOrFledAndFoodEaten(t *testing.T) {
	b := newTable(t, "survive-night", nil)
	b.Give("iron_sword", 1)
	zombie := b.Summon("zombie", geom.P(10, 5, 0), "{NoAI:1b}")
	b.expect("fight:zombie", "escape:zombie")
	if r := b.do("fight:zombie"); r.Error != nil || zombie.Alive() {
		t.Errorf("got %+v", r)
	}
	zombie = b.Summon("zombie", b.Player.Pos().Block().Offset(10, 0, 0), "{NoAI:1b}")
	if r := b.do("escape:zombie"); r.Error != nil || zombie.Pos().Dist(b.Player.Pos()) < 20 {
		t.Errorf("got %+v", r)
	}
	b.Player.SetFood(19)
	b.Give("bread", 1)
	if r := b.do("eat:bread"); r.Spent["bread"] != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestNothingIsOfferedOrDoneAfterVictory(t *testing.T) {
	b := newTable(t, "diamond", nil)
	stale, _ := b.offer()
	b.Give("diamond", 1)
	if offered, _ := b.offer(); len(offered) > 0 || !b.player.Won() {
		t.Fatalf("offered %v", offered)
	}
	b.Fails(fault.Denied, 5, func(t *bot.Task) error {
		_, err := b.player.Do(t, stale[0])
		return err
	})
	b.Give("iron_helmet", 1)
	if b.Step(60); !b.Player.Inventory().Worn(data.Head).Empty() {
		t.Error("a reflex has put the helmet on")
	}
}

func TestAnActionThatWasMadeUpIsRefused(t *testing.T) {
	b := newTable(t, "diamond", nil)
	b.Fails(fault.Denied, 5, func(t *bot.Task) error {
		_, err := b.player.Do(t, action.Action{ID: "wait", Kind: action.Wait})
		return err
	})
}

func TestAMalformedPlanSaysWhatIsWrong(t *testing.T) {
	many := map[string]int{}
	for name := range strings.FieldsSeq("dirt stone sand gravel coal stick bed block apple") {
		many[name] = 1
	}
	for want, plan := range map[string]action.Plan{
		"no objective":      {Objective: " "},
		"9 targets":         {Objective: "x", Targets: many},
		"diamond":           {Objective: "x", Targets: map[string]int{"dimond": 1}},
		"cannot hold 0":     {Objective: "x", Targets: map[string]int{"dirt": 0}},
		"cannot hold 37":    {Objective: "x", Targets: map[string]int{"bed": 37}},
		"outside the world": {Objective: "x", Waypoint: &geom.Pos{Y: 1 << 40}},
	} {
		if err := plan.Check(data.Latest()); !fault.Is(err, fault.BadArgument) || !strings.Contains(fault.From(err).Line(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
