package player_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
)

func (r *rig) expectBuilt(pos geom.Pos, block, property, value string) {
	r.t.Helper()
	if blocks, state := r.Game.Blocks(), r.World.State(pos); blocks.Of(state).Name != block || blocks.Get(state, property) != value {
		r.t.Errorf("the server has %s at %v, want %s", blocks.Format(state), pos, block)
	}
}

func TestBuildPreviewsBuildsAndUndoesInTurn(t *testing.T) {
	r := newRig(t, arena.Config{})
	const room = `"x1":2,"y1":5,"z1":-1,"x2":4,"y2":6,"z2":1,"name":"Oak Planks","shape":"walls","blocks":[{"x":2,"y":5,"z":0,"name":"oak_door"}]`
	r.Give("oak_planks", 20)
	r.must("mc_build", `{"preview":true,`+room+`}`, `"materials":{"oak_door":1,"oak_planks":14}`, `"short":{"oak_door":1}`)
	r.expectBuilt(geom.P(4, 5, 0), "air", "", "")
	r.fails(build.Incomplete, "mc_build", `{`+room+`}`, `"complete":false`, `"placed":14`, "get 1 oak_door more")
	r.Give("oak_door", 1)
	r.must("mc_build", `{`+room+`}`, `"complete":true`, `"already":14`)
	r.expectBuilt(geom.P(2, 6, 0), "oak_door", "half", "upper")

	r.must("mc_build", `{"undo":true}`)
	r.expectBuilt(geom.P(2, 6, 0), "air", "", "")
	r.expectBuilt(geom.P(4, 5, 0), "oak_planks", "", "")
	r.must("mc_build", `{"undo":true}`, "14 blocks removed")
	r.expectBuilt(geom.P(4, 5, 0), "air", "", "")
	r.fails(fault.NotFound, "mc_build", `{"undo":true}`)
}

func TestAHutIsCarriedOnAndEndsWithTheBodyShutInside(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.Give("birch_planks", 30)
	const hut = `{"schematic":"hut","name":"birch_planks"`
	r.must("mc_build", hut+`,"preview":true}`, `"short":{"birch_door":1,"birch_planks":25}`)
	r.must("mc_build", `{"schematic":"hut","name":"Wood","preview":true}`, `"birch_planks":25`)
	r.fails(build.Incomplete, "mc_build", hut+`}`)
	r.Stand(geom.P(20, 5, 20))
	r.Give("birch_planks", 25)
	r.Give("birch_door", 1)
	where := decode[struct{ Inside, Door geom.Pos }](t, r.must("mc_build", hut+`}`, `"already":30`))
	r.expectBuilt(where.Door, "birch_door", "open", "false")
	r.expectBuilt(r.Player.Pos().Block().Offset(0, 2, 0), "birch_planks", "", "")
	if r.Player.Pos().Block() != where.Inside {
		t.Errorf("the server has the player at %v", r.Player.Pos())
	}
}

func TestAHouseThatIsNoFileLeadsToTheHut(t *testing.T) {
	newRig(t, arena.Config{}).fails(fault.BadArgument, "mc_build", `{"schematic":"house"}`, "for a small house")
}

func TestSchematicsAreReadOnlyFromTheWorkspaceAndCanBeTurned(t *testing.T) {
	r := newRig(t, arena.Config{Mode: proto.Creative})
	saved, _ := nbt.Parse(`{size: [3, 1, 1], blocks: [{pos: [0, 0, 0], state: 0}, {pos: [1, 0, 0], state: 1}, {pos: [2, 0, 0], state: 2}],
		palette: [{Name: "oak_stairs", Properties: {facing: "east"}}, {Name: "mod:gear"}, {Name: "oak_log", Properties: {axis: "x"}}]}`)
	content, _ := nbt.AppendNamed(nil, saved)
	workspace, elsewhere := r.host.Memory("").Workspace, filepath.Join(t.TempDir(), "bench.nbt")
	for _, err := range []error{
		os.MkdirAll(workspace, 0o700),
		os.WriteFile(filepath.Join(workspace, "bench.nbt"), content, 0o600),
		os.WriteFile(filepath.Join(workspace, "notes.txt"), []byte("not a building"), 0o600),
		os.WriteFile(elsewhere, content, 0o600),
		os.Symlink(elsewhere, filepath.Join(workspace, "link.nbt")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	at := func(name string) string {
		return `{"x1":3,"y1":5,"z1":0,"turns":1,"schematic":"` + filepath.ToSlash(name) + `"}`
	}
	upwards, _ := filepath.Rel(workspace, elsewhere)
	for _, name := range []string{elsewhere, upwards, "link.nbt", ".golem/RULES.md"} {
		r.fails(fault.Denied, "mc_build", at(name))
	}
	r.fails(fault.NotFound, "mc_build", at("absent.schem"), workspace)
	r.fails(fault.BadArgument, "mc_build", at("notes.txt"), ".litematic")
	r.must("mc_build", at("bench.nbt"), `"unknownBlocksLeftOut":["mod:gear"]`)
	r.expectBuilt(geom.P(3, 5, 0), "oak_stairs", "facing", "south")
	r.expectBuilt(geom.P(3, 5, 2), "oak_log", "axis", "z")
}

func TestAMistakenBuildIsRefusedWithTheFix(t *testing.T) {
	r := newRig(t, arena.Config{})
	for arguments, want := range map[string]string{
		`{}`:                             "or blocks, or schematic",
		`{"x1":1,"z1":1,"name":"stone"}`: "all of x1",
		`{"x1":0,"y1":5,"z1":0,"x2":9999999,"y2":200,"z2":9999999,"name":"stone"}`: "build it in parts",
		`{"x1":0,"y1":400,"z1":0,"name":"stone"}`:                                  "y runs from",
		`{"blocks":[{"x":1,"y":5,"z":1,"name":"oak_stairs[facing=up]"}]}`:          "block 1 of the list",
		`{"schematic":"hut","name":"sand"}`:                                        "full block",
		`{"schematic":"a.schem"}`:                                                  "needs x1",
		`{"undo":true,"x1":3}`:                                                     "undo alone",
	} {
		r.fails(fault.BadArgument, "mc_build", arguments, want)
	}
	r.fails(fault.NotFound, "mc_build", `{"x1":1,"y1":5,"z1":1,"name":"coblestone"}`, "cobblestone")
}
