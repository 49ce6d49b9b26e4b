package skill_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func place(a *arena.Arena, pos geom.Pos, name, like string) bot.Work {
	var options skill.PlaceOptions
	if like != "" {
		options.Like = a.Game.Blocks().MustParse(like)
	}
	kind := a.Item(name)
	return func(t *bot.Task) error { return only(skill.Place(t, pos, kind, options)) }
}

func TestPlaceUsesUpTheItem(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game, Latency: 4})
		a.World.Put(near, "fern")
		a.Give("cobblestone", 2)
		status := a.Must(20, func(t *bot.Task) error {
			if err := place(a, near, "cobblestone", "")(t); err != nil {
				return err
			}
			t.SetResult(t.Inventory.Held().Count)
			return nil
		})
		wantBlock(t, a, near, "cobblestone")
		if status.Result != 1 || len(status.Changes) != 1 || status.Changes[0].From != "fern" {
			t.Errorf("%v were left, and the ledger is %v", status.Result, status.Changes)
		}
	})
}

func TestPlaceGivesTheStateThatIsAskedFor(t *testing.T) {
	var states []string
	for _, facing := range geom.Compass {
		for _, block := range []string{
			"oak_stairs[half=bottom,", "oak_stairs[half=top,", "furnace[", "oak_fence_gate[", "anvil[", "oak_trapdoor[half=top,",
			"oak_trapdoor[half=bottom,", "ladder[", "wall_torch[", "stone_button[face=wall,", "lever[face=floor,", "hopper[", "oak_wall_sign[",
		} {
			states = append(states, block+"facing="+facing.String()+"]")
		}
	}
	for _, facing := range geom.Faces {
		states = append(states, "piston[facing="+facing.String()+"]", "observer[facing="+facing.String()+"]", "end_rod[facing="+facing.String()+"]")
	}
	states = append(states, "oak_log[axis=x]", "oak_log[axis=y]", "oak_log[axis=z]", "oak_slab[type=top]", "oak_slab[type=bottom]",
		"torch", "lantern[hanging=true]", "lantern[hanging=false]", "oak_sign[rotation=5]")

	a, cell := arena.New(t, arena.Config{Mode: proto.Creative}), geom.P(2, 6, 0)
	blocks := a.Game.Blocks()
	for _, want := range states {
		like := blocks.MustParse(want)
		for _, side := range geom.Faces {
			a.World.Put(cell.Side(side), "stone")
		}
		// The cell lies open towards the bot, or else past a corner.
		a.World.Put(cell, "air")
		a.World.Put(cell.Side(geom.West), "air")
		a.Stand(geom.P(0, 5, 0))
		if fault.Is(a.Run(20, place(a, cell, blocks.Of(like).Item, want)), skill.Unsupported) {
			a.World.Put(cell.Side(geom.West), "stone")
			a.World.Put(cell.Side(geom.North), "air")
			a.Stand(geom.P(2, 5, -2))
			a.Must(20, place(a, cell, blocks.Of(like).Item, want))
		}
		if got := a.World.State(cell); got != like {
			t.Errorf("got %s, want %s", blocks.Format(got), blocks.Format(like))
		}
	}
}

func TestPlaceSneaksToBuildOnAChest(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		a.World.Put(near, "chest")
		a.Give("dirt", 1)
		a.Must(10, place(a, near.Up(), "dirt", ""))
		if wantBlock(t, a, near.Up(), "dirt"); a.Player.OpenMenu() != "" {
			t.Error("the chest was opened")
		}
	})
}

func TestASlabIsDoubledOnlyOnPurpose(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Give("oak_slab", 4)
	a.Must(10, place(a, near, "oak_slab", ""))
	a.Fails(skill.Unsupported, 3, place(a, near.Up(), "oak_slab", ""))
	a.Must(10, place(a, near, "oak_slab", ""))
	if got := a.Game.Blocks().Get(a.World.State(near), "type"); got != "double" {
		t.Errorf("the slab is %s", got)
	}
}

func TestPlaceSaysWhyItCannot(t *testing.T) {
	a := arena.New(t, arena.Config{})
	a.Give("dirt", 1)
	if _, err := a.World.Summon("armor_stand", near.Feet()); err != nil {
		t.Fatal(err)
	}
	for pos, want := range map[geom.Pos]fault.Code{
		near: skill.Occupied, {Y: 5}: skill.Occupied, {X: 1, Y: 4}: skill.Occupied, {X: 1, Y: 7}: skill.Unsupported, {X: 9, Y: 5}: bot.OutOfReach,
	} {
		a.Fails(want, 3, place(a, pos, "dirt", ""))
	}
	a.Fails(inventory.Missing, 3, place(a, geom.P(0, 5, 2), "stone", ""))
	a.Fails(fault.BadArgument, 3, place(a, geom.P(0, 5, 2), "stick", ""))
}
