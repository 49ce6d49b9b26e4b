package practice

import (
	"reflect"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// The ticks are the game's well-known breaking times, not values derived from Golem's tables.
var digTimes = []struct {
	block, tool string
	efficiency  int
	wet, aloft  bool
	ticks       int
}{
	{block: "dirt", tool: "air", ticks: 15},
	{block: "dirt", tool: "wooden_shovel", ticks: 8},
	{block: "dirt", tool: "diamond_pickaxe", ticks: 15},
	{block: "grass_block", tool: "air", ticks: 18},
	{block: "sand", tool: "iron_shovel", ticks: 3},
	{block: "gravel", tool: "stone_shovel", ticks: 5},
	{block: "oak_log", tool: "air", ticks: 60},
	{block: "oak_log", tool: "wooden_axe", ticks: 30},
	{block: "oak_log", tool: "stone_axe", ticks: 15},
	{block: "oak_log", tool: "diamond_axe", ticks: 8},
	{block: "crafting_table", tool: "air", ticks: 75},
	{block: "oak_leaves", tool: "air", ticks: 6},
	{block: "oak_leaves", tool: "shears", ticks: 1},
	{block: "white_wool", tool: "shears", ticks: 5},
	{block: "cobweb", tool: "iron_sword", ticks: 8},
	{block: "glass", tool: "air", ticks: 9},
	{block: "poppy", tool: "air", ticks: 1},
	{block: "stone", tool: "air", ticks: 150},
	{block: "stone", tool: "wooden_pickaxe", ticks: 23},
	{block: "stone", tool: "stone_pickaxe", ticks: 12},
	{block: "stone", tool: "iron_pickaxe", ticks: 8},
	{block: "stone", tool: "diamond_pickaxe", ticks: 6},
	{block: "stone", tool: "netherite_pickaxe", ticks: 5},
	{block: "stone", tool: "golden_pickaxe", ticks: 4},
	{block: "furnace", tool: "wooden_pickaxe", ticks: 53},
	{block: "iron_ore", tool: "wooden_pickaxe", ticks: 150},
	{block: "iron_ore", tool: "stone_pickaxe", ticks: 23},
	{block: "iron_ore", tool: "iron_pickaxe", ticks: 15},
	{block: "diamond_ore", tool: "stone_pickaxe", ticks: 75},
	{block: "diamond_ore", tool: "iron_pickaxe", ticks: 15},
	{block: "obsidian", tool: "iron_pickaxe", ticks: 834},
	{block: "obsidian", tool: "diamond_pickaxe", ticks: 188},
	{block: "cobblestone", tool: "diamond_pickaxe", ticks: 8},
	{block: "cobblestone", tool: "diamond_pickaxe", efficiency: 5, ticks: 2},
	{block: "dirt", tool: "diamond_pickaxe", efficiency: 5, ticks: 15},
	{block: "stone", tool: "iron_pickaxe", wet: true, ticks: 38},
	{block: "stone", tool: "iron_pickaxe", aloft: true, ticks: 38},
	{block: "stone", tool: "iron_pickaxe", wet: true, aloft: true, ticks: 188},
}

// A dig that is declared finished at once breaks when its time is up, which shows what that time is.
func TestDigTimesAreTheKnownOnes(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, row := range digTimes {
			r := newRig(t, Config{Game: game})
			c := r.join("Ann")
			c.hold(row.tool, 1)
			if row.efficiency > 0 {
				*c.inv.Held() = c.inv.Held().WithEnchantment("efficiency", row.efficiency)
				r.run(1) // from which newer versions count it
			}
			r.Put(origin.Up(), choose(row.wet, "water", "air"))
			r.Put(ahead, row.block)
			c.do(&proto.Move{OnGround: !row.aloft}, &proto.Dig{Action: proto.StartDigging, Pos: ahead}, &proto.Dig{Action: proto.FinishDigging, Pos: ahead})
			// The tick of the first blow counts, and the one that has just run.
			ticks := choose(len(r.Corrections()) == 0, 1, 2)
			for ; !r.is(ahead, data.Air) && ticks < 1000; ticks++ {
				r.run(1)
			}
			if r.ClearCorrections(); ticks != row.ticks {
				t.Errorf("%+v took %d ticks", row, ticks)
			}
		}
	})
}

func TestADigMayEndAtSevenTenthsOfItsTime(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	for _, ticks := range []int{41, 43} { // of 60
		r.Put(ahead, "oak_log")
		c.digStep(proto.StartDigging, ahead)
		r.run(ticks - 2)
		c.digStep(proto.FinishDigging, ahead)
		if ticks == 41 {
			r.expectCorrections(DigTooFast)
			r.expectBlock(ahead, "oak_log")
			r.run(20)
		}
		r.expectBlock(ahead, "air")
	}
}

func TestBedrockStays(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(ahead, "bedrock")
	c.digStep(proto.StartDigging, ahead)
	r.run(100)
	c.digStep(proto.FinishDigging, ahead)
	r.expectCorrections(DigTooFast)
	r.expectBlock(ahead, "bedrock")
}

// lying lists the items on the ground.
func (r *rig) lying() (names []string) {
	for _, e := range r.Entities() {
		if !e.Stack().Empty() {
			names = append(names, e.Stack().Name())
		}
	}
	return names
}

func TestWhatABlockDropsAndCostsDependsOnTheTool(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, row := range []struct {
			block, tool, drop string
			wear              int
		}{
			{"stone", "air", "", 0},
			{"stone", "wooden_pickaxe", "cobblestone", 1},
			{"diamond_ore", "stone_pickaxe", "", 1},
			{"diamond_ore", "iron_pickaxe", "diamond", 1},
			{"grass_block", "iron_sword", "dirt", 2},
			{"poppy", "iron_axe", "poppy", 0},
			{"oak_leaves", "shears", "oak_leaves", 1},
			{"oak_door", "stick", "oak_door", 0},
			{"red_bed", "air", "red_bed", 0},
		} {
			r := newRig(t, Config{Game: game})
			c := r.join("Ann")
			c.hold(row.tool, 1)
			r.Put(ahead.Offset(1, 0, 0), row.block)
			c.mine(ahead.Offset(1, 0, 0))
			if got := strings.Join(r.lying(), " "); got != row.drop || c.inv.Held().Damage() != row.wear {
				t.Errorf("%+v: dropped %q for %d wear", row, got, c.inv.Held().Damage())
			}
		}
	})
}

func TestTheDiggerHearsOfTheBlockBeforeTheAcknowledgement(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game, Scenario: "creative"})
		c := r.join("Ann")
		c.inbox = nil
		c.digStep(proto.StartDigging, ahead.Down())
		want := []proto.Packet{&proto.BlockChange{Pos: ahead.Down()}, &proto.BlockAck{Sequence: 1}}
		if !game.Features.ActionSequences { // the old answer has the block in it
			want = []proto.Packet{&proto.DigAck{Pos: ahead.Down(), Accepted: true}, want[0]}
		}
		if !reflect.DeepEqual(c.inbox, want) || len(r.lying()) > 0 {
			t.Errorf("the client got %v, and %v was dropped", c.inbox, r.lying())
		}
	})
}

func TestItemsAreDroppedAndSwappedFromTheHand(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	c.hold("stone", 5)
	c.do(&proto.Dig{Action: proto.DropItem}, &proto.Dig{Action: proto.SwapHands})
	if c.inv.Offhand().Count != 4 || !c.inv.Held().Empty() || len(r.lying()) != 1 {
		t.Errorf("the hands hold %v and %v, and %v was dropped", c.inv.Held(), c.inv.Offhand(), r.lying())
	}
}
