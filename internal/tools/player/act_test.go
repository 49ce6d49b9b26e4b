package player_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

// summon makes a mob that stands still.
func (r *rig) summon(kind string, pos geom.Vec) *practice.Entity {
	r.t.Helper()
	e, err := r.World.Summon(kind, pos)
	if err == nil {
		err = e.MergeData(nbt.Compound{"NoAI": nbt.Byte(1)})
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return e
}

func (r *rig) expectBlock(pos geom.Pos, want string) {
	r.t.Helper()
	if got := r.World.BlockName(pos); got != want {
		r.t.Errorf("the server has %s at %v, not %s", got, pos, want)
	}
}

func TestWalkHarmsNothingUnlessAllowed(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(-1, 5, -1), geom.P(1, 7, 1), "dirt")
	r.World.Fill(geom.P(0, 5, 0), geom.P(0, 6, 0), "air")
	r.fails(path.NoRoute, "mc_move", `{"x":5,"z":0}`, "mayDig")
	r.expectBlock(geom.P(1, 5, 0), "dirt")
	r.must("mc_move", `{"x":5,"z":0,"mayDig":true}`, `{"from":"dirt","to":"air","count":2,"at":[[1,6,0],[1,5,0]]}`)
	r.fails(fault.BadArgument, "mc_move", `{"x":5}`)
	r.fails(fault.BadArgument, "mc_move", `{"x":5,"z":99999999999}`, "outside the world")
	r.fails(fault.NotFound, "mc_move", `{"who":"Nobody"}`)
	r.must("mc_move", `{"mode":"jump"}`, "Jumped")
}

func TestFlightNeedsCreativeMode(t *testing.T) {
	r := newRig(t, arena.Config{})
	if r.call("mc_move", `{"mode":"fly","x":4,"y":12,"z":0}`).Failure == nil {
		t.Error("a survival player flew")
	}
	r.Player.SetMode(proto.Creative)
	r.must("mc_move", `{"mode":"fly","x":4,"y":12,"z":0}`)
	if r.Step(40); r.Player.Pos().Block() != geom.P(4, 12, 0) {
		t.Errorf("the player is at %v", r.Player.Pos())
	}
}

func TestDigCollectsAndExplainsALostDrop(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(9, 5, 0), geom.P(9, 7, 0), "birch_log")
	r.World.Put(geom.P(-3, 5, 0), "stone")
	r.must("mc_dig", `{"name":"log","count":2}`, `"gained":{"birch_log":2}`)
	r.fails(fault.NotFound, "mc_dig", `{"name":"dirt","x":-3,"y":5,"z":0}`, "is stone, not dirt")
	r.must("mc_dig", `{"x":-3,"y":5,"z":0}`, "for want of a wooden_pickaxe")
	r.must("mc_dig", `{"x":-8,"y":4,"z":0}`, `"gained":{"dirt":1}`)
	r.expectBlock(geom.P(-3, 5, 0), "air")
	if r.Player.Count("birch_log") != 2 || r.Player.Count("dirt") != 1 {
		t.Errorf("the server has %v", r.Player.Inventory().Slots)
	}
}

func TestActsOnBlocks(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.Give("oak_stairs", 1)
	r.Give("water_bucket", 1)
	r.World.Put(geom.P(0, 5, 9), "oak_door")
	r.World.Put(geom.P(3, 5, 9), "chest")
	r.must("mc_act", `{"mode":"look","x":0,"y":5,"z":9}`, "south", "oak_door[")
	r.must("mc_act", `{"mode":"place","name":"oak_stairs[facing=east]","x":-8,"y":5,"z":0}`, "facing=east")
	r.expectBlock(geom.P(-8, 5, 0), "oak_stairs")
	r.must("mc_act", `{"mode":"break","x":-8,"y":5,"z":0}`)
	r.expectBlock(geom.P(-8, 5, 0), "air")
	r.must("mc_act", `{"mode":"use","x":0,"y":5,"z":9}`, "open=true")
	r.must("mc_act", `{"mode":"use","x":3,"y":5,"z":9}`, "mc_container")
	if r.Player.OpenMenu() != "" {
		t.Error("the chest was left open")
	}
	r.World.Put(geom.P(6, 4, 9), "air")
	r.must("mc_act", `{"mode":"use","name":"water_bucket","x":6,"y":4,"z":9}`, `"gained":{"bucket":1}`)
	r.expectBlock(geom.P(6, 4, 9), "water")
	r.must("mc_act", `{"mode":"toward","x":20,"y":4,"z":0}`, "within reach")
}

func TestSleepEndsInTheMorning(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.fails(fault.NotFound, "mc_act", `{"mode":"sleep"}`, "white_bed")
	r.World.Put(geom.P(8, 5, 0), "red_bed")
	r.Server.FreezeTime(false)
	r.Server.SetDayTime(14_000)
	r.must("mc_act", `{"mode":"sleep"}`, "06:0")
}

func TestActsWithItems(t *testing.T) {
	r := newRig(t, arena.Config{}, `{"reflexes":{"eat":false,"wearArmor":false}}`)
	_, alex := r.Join(bot.Config{Name: "Alex"})
	alex.Teleport(geom.V(10.5, 5, 0.5))
	r.Give("bread", 5)
	r.Give("iron_helmet", 1)
	r.Player.SetFood(10)
	r.must("mc_act", `{"mode":"eat"}`, "Ate bread", `"food":15`)
	r.must("mc_act", `{"mode":"equip","name":"Iron Helmet"}`, "You wear")
	if r.Player.Inventory().Worn(data.Head).Name() != "iron_helmet" {
		t.Error("the helmet is not worn")
	}
	r.must("mc_act", `{"mode":"toss","name":"bread","count":3,"who":"Alex"}`, `"spent":{"bread":3}`)
	r.Until(100, func() bool { return alex.Count("bread") == 3 })
	r.Give("birch_log", 2)
	r.must("mc_act", `{"mode":"equip","name":"wood"}`, "You hold the birch_log")
	r.Give("oak_log", 1)
	r.fails(fault.BadArgument, "mc_act", `{"mode":"toss","name":"logs"}`, "oak_log, birch_log")
	r.fails(fault.NotFound, "mc_act", `{"mode":"equip","name":"iron_helmt"}`, "iron_helmet")
	r.fails(fault.BadArgument, "mc_act", `{"mode":"toss"}`, "name")
}

func TestActsOnEntities(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.Give("iron_sword", 1)
	r.Give("shears", 1)
	cows := []*practice.Entity{r.summon("cow", geom.V(6.5, 5, 0.5)), r.summon("cow", geom.V(9.5, 5, 4.5))}
	r.summon("sheep", geom.V(-6.5, 5, 0.5))
	r.must("mc_act", `{"mode":"attack","who":"cow","count":2}`, `"killed":2`, "beef")
	if slices.ContainsFunc(cows, (*practice.Entity).Alive) {
		t.Error("a cow lives")
	}
	r.must("mc_act", `{"mode":"use","who":"sheep","name":"shears"}`)
	_, alex := r.Join(bot.Config{Name: "Alex"})
	r.Step(80) // a player who has just joined cannot be hurt
	r.must("mc_act", `{"mode":"attack","who":"Alex"}`, `"blows":1`)
	if alex.Health() == 20 || !alex.Alive() {
		t.Errorf("Alex has %v health", alex.Health())
	}
}

func TestAttackingAKindSparesPets(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.Give("iron_sword", 1)
	pet, wild := r.Summon("pig", geom.P(2, 5, 0), `{CustomName:"Babe",NoAI:1b}`), r.Summon("pig", geom.P(-9, 5, 0), "{NoAI:1b}")
	r.Sync()
	r.fails(fault.Denied, "mc_act", `{"mode":"attack","who":"pig","count":2}`, "tamed or named", fmt.Sprint("its id, ", pet.ID()))
	if wild.Alive() || pet.Health() != 10 {
		t.Errorf("the wild pig has %v health, and the pet %v", wild.Health(), pet.Health())
	}
	r.must("mc_act", fmt.Sprintf(`{"mode":"attack","who":"%d"}`, pet.ID()), `"killed":1`)
}

func TestBoatIsLaunchedRowedAndLeft(t *testing.T) {
	r := newRig(t, arena.Config{})
	r.World.Fill(geom.P(2, 3, -4), geom.P(28, 4, 4), "water")
	r.Give("oak_boat", 1)
	r.must("mc_act", `{"mode":"use","name":"oak_boat","x":4,"y":4,"z":0}`, "boat")
	r.must("mc_act", `{"mode":"mount"}`, "You ride")
	r.must("mc_status", `{}`, `"riding"`)
	r.must("mc_act", `{"mode":"dismount"}`, "got off")
	r.must("mc_act", `{"mode":"mount"}`)
	r.must("mc_move", `{"x":31,"z":0}`, "Arrived at 31 5 0")
}

func TestCommandsAnswerToTheWhitelist(t *testing.T) {
	r := newRig(t, arena.Config{}, `{"commandWhitelist":["Time","/^gi.+/","execute"]}`)
	var heard []string
	r.Server.Hooks.Command = func(_ *practice.Player, line string) { heard = append(heard, line) }
	for _, denied := range []string{"op Golem", "/minecraft:OP Golem", "essentials:time day", "execute as @a run op Golem", "//time", " "} {
		r.fails(fault.Denied, "mc_command", `{"command":"`+denied+`"}`)
	}
	r.fails(fault.BadArgument, "mc_command", `{"command":"time set day\nop Golem"}`)
	r.must("mc_say", `{"message":"/op Golem"}`)
	r.must("mc_command", `{"command":"/time set day"}`, "not an op")
	r.must("mc_command", `{"command":"execute as @a run give @s dirt"}`)
	if want := []string{"time set day", "execute as @a run give @s dirt"}; !slices.Equal(heard, want) {
		t.Errorf("the server heard %q", heard)
	}
}
