package player_test

import (
	"testing"

	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func besideATree(t *testing.T) *rig {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(3, 8, -1), geom.P(5, 10, 1), "birch_leaves[distance=1]")
	r.World.Fill(geom.P(4, 5, 0), geom.P(4, 9, 0), "birch_log")
	return r
}

func TestObtainCountsTheTotalToHold(t *testing.T) {
	r := besideATree(t)
	r.must("mc_obtain", `{"name":"Wooden Pickaxe","preview":true}`, "mine 3 birch_log", "Nothing was done")
	r.owns("birch_log", 0)
	r.must("mc_obtain", `{"name":"minecraft:wooden_pickaxe"}`, "You hold 1 wooden_pickaxe", `"from":"birch_log"`)
	r.must("mc_obtain", `{"name":"wooden_pickaxe","preview":true}`, "You already hold 1 wooden_pickaxe")
	r.must("mc_obtain", `{"name":"wooden_pickaxe"}`)
	r.owns("wooden_pickaxe", 1)
	r.must("mc_obtain", `{"name":"wooden_pickaxe","count":2}`, `"held":2`)
	r.owns("wooden_pickaxe", 2)
}

func TestObtainShowsItsStepAndAPreviewLeavesItRunning(t *testing.T) {
	r := besideATree(t)
	r.patience = 20
	r.must("mc_obtain", `{"name":"stick"}`, `"running"`, "mine 1 birch_log (steps left: 3)")
	r.must("mc_obtain", `{"name":"chest","preview":true}`, "craft 1 chest")
	r.patience = 600
	r.must("mc_job", `{}`, "You hold 4 stick")
}

func TestObtainClimbsOutOfItsShaftUnlessToldToStay(t *testing.T) {
	dig := func(arguments string, wants ...string) *rig {
		r := newRig(t, arena.Config{})
		r.World.Fill(geom.P(-12, 5, -12), geom.P(12, 19, 12), "stone")
		r.World.Put(geom.P(0, 7, 0), "coal_ore")
		r.Stand(geom.P(0, 20, 0))
		r.Give("iron_pickaxe", 1)
		r.must("mc_obtain", arguments, wants...)
		return r
	}
	dig(`{"name":"coal"}`).must("mc_move", `{"x":8,"y":20,"z":8}`)
	dig(`{"name":"coal","stay":true}`, "blocks below the ground", "mayDig")
	r := dig(`{"name":"cobblestone","count":30}`)
	if r.must("mc_move", `{"x":11,"y":20,"z":11}`); r.Player.Count("cobblestone") < 30 {
		t.Error("the way out was built of what was asked for")
	}
}

func TestObtainPicksTheEasiestOfAFamily(t *testing.T) {
	r := besideATree(t)
	r.must("mc_obtain", `{"name":"wood"}`, "You hold 1 birch_log")
	r.must("mc_obtain", `{"name":"planks","count":4}`, "You hold 4 birch_planks")
	r.Give("beef", 1)
	r.Give("red_wool", 3)
	for name, want := range map[string]string{"Doors": "birch_door", "boat": "birch_boat", "bed": "red_bed", "food": "cooked_beef"} {
		r.must("mc_obtain", `{"name":"`+name+`","preview":true}`, "The plan for 1 "+want)
	}
	r.fails(obtain.Unobtainable, "mc_obtain", `{"name":"spawn_egg"}`)
	r.fails(fault.NotFound, "mc_craft", `{"name":"bed"}`, "white_bed", "mc_obtain")
}

func TestObtainSaysWhatIsWrong(t *testing.T) {
	r := besideATree(t)
	r.fails(fault.NotFound, "mc_obtain", `{"name":"iron pikaxe"}`, "did you mean iron_pickaxe")
	r.fails(fault.BadArgument, "mc_obtain", `{"name":"stick","count":0}`)
	r.fails(fault.BadArgument, "mc_obtain", `{"name":"shears","count":40}`, "1 to 36")
	r.fails(obtain.Unobtainable, "mc_obtain", `{"name":"air"}`)
	r.fails(obtain.Unobtainable, "mc_obtain", `{"name":"brewing_stand"}`, "needs blaze_rod", "the Nether")
	r.fails(obtain.Unobtainable, "mc_obtain", `{"name":"elytra","preview":true}`, "cannot be mined")
	r.Player.SetMode(proto.Creative)
	r.fails(fault.Denied, "mc_obtain", `{"name":"stick"}`, "mc_give")
	r.Player.SetMode(proto.Adventure)
	r.fails(fault.Denied, "mc_obtain", `{"name":"stick"}`, "adventure")
}
