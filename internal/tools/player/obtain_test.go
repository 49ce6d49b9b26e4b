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
	r.must("mc_obtain", `{"name":"stick"}`, `"running"`, "mine 1 birch_log (3 to go)")
	r.must("mc_obtain", `{"name":"chest","preview":true}`, "craft 1 chest")
	r.patience = 600
	r.must("mc_job", `{}`, "You hold 4 stick")
}

func TestObtainSaysWhenItEndsUnderground(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(2, 5, -6), geom.P(14, 14, 6), "stone")
	r.World.Put(geom.P(8, 5, 0), "coal_ore")
	r.Give("iron_pickaxe", 1)
	r.must("mc_obtain", `{"name":"coal"}`, "blocks underground", "mayDig")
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
