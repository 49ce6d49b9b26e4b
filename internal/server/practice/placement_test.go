package practice

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

var facingEast = geom.Rotation{Yaw: -90}

func TestABlockLiesAsItWasPlaced(t *testing.T) {
	floor, wall := ahead.Down(), ahead.Offset(1, 0, 0)
	low, high := geom.V(0, 0.25, 0.5), geom.V(0, 0.75, 0.5)
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, row := range []struct {
			item   string
			onWall geom.Vec // the point clicked, or else the floor
			want   string
		}{
			{item: "oak_log", want: "oak_log[axis=y]"},
			{item: "oak_log", onWall: low, want: "oak_log[axis=x]"},
			{item: "oak_stairs", want: "oak_stairs[facing=east,half=bottom]"},
			{item: "oak_stairs", onWall: high, want: "oak_stairs[facing=east,half=top]"},
			{item: "stone_slab", onWall: low, want: "stone_slab[type=bottom]"},
			{item: "stone_slab", onWall: high, want: "stone_slab[type=top]"},
			{item: "furnace", want: "furnace[facing=west]"},
			{item: "observer", want: "observer[facing=east]"},
			{item: "torch", want: "torch"},
			{item: "torch", onWall: low, want: "wall_torch[facing=west]"},
			{item: "ladder", onWall: low, want: "ladder[facing=west]"},
			{item: "lever", want: "lever[face=floor,facing=east]"},
			{item: "stone_button", onWall: low, want: "stone_button[face=wall,facing=west]"},
			{item: "oak_trapdoor", onWall: high, want: "oak_trapdoor[facing=west,half=top]"},
			{item: "oak_door", want: "oak_door[facing=east,half=lower,open=false]"},
			{item: "oak_fence", want: "oak_fence[east=true,west=false]"},
			{item: "oak_fence_gate", want: "oak_fence_gate[facing=east]"},
			{item: "oak_leaves", want: "oak_leaves[persistent=true]"},
		} {
			r := newRig(t, Config{Game: game})
			c := r.join("Ann")
			r.Put(wall, "stone")
			c.face(facingEast)
			if c.hold(row.item, 2); row.onWall == (geom.Vec{}) {
				c.rightClick(floor, geom.Up)
			} else {
				c.rightClickAt(wall, geom.West, row.onWall)
			}
			if r.expectBlock(ahead, row.want); c.Count(row.item) != 1 || c.world.State(ahead) != r.State(ahead) {
				t.Errorf("%s: %d are left, and the client sees %s", row.item, c.Count(row.item), r.states.Format(c.world.State(ahead)))
			}
		}
	})
}

func TestBlocksCombineWithTheirNeighbours(t *testing.T) {
	r := newRig(t, Config{Scenario: "creative"})
	c := r.join("Ann")
	c.face(facingEast)
	place := func(item string, pos geom.Pos) {
		c.hold(item, 1)
		c.rightClick(pos.Down(), geom.Up)
	}
	place("stone_slab", geom.P(2, 5, 0))
	c.rightClick(geom.P(2, 5, 0), geom.Up)
	r.expectBlock(geom.P(2, 5, 0), "stone_slab[type=double]")

	place("chest", geom.P(-2, 5, 0))
	place("chest", geom.P(-2, 5, 1))
	r.expectBlock(geom.P(-2, 5, 0), "chest[facing=west,type=right]")
	r.expectBlock(geom.P(-2, 5, 1), "chest[facing=west,type=left]")
	c.digStep(proto.StartDigging, geom.P(-2, 5, 0))
	r.expectBlock(geom.P(-2, 5, 1), "chest[type=single]")

	place("oak_door", geom.P(0, 5, 2))
	place("oak_door", geom.P(0, 5, 3))
	r.expectBlock(geom.P(0, 6, 2), "oak_door[half=upper,hinge=left]")
	r.expectBlock(geom.P(0, 6, 3), "oak_door[half=upper,hinge=right]")

	place("red_bed", geom.P(0, 5, -2))
	r.expectBlock(geom.P(1, 5, -2), "red_bed[part=head,facing=east]")

	r.Put(geom.P(3, 5, 2), "oak_stairs[facing=south]")
	place("oak_stairs", geom.P(2, 5, 2))
	r.expectBlock(geom.P(2, 5, 2), "oak_stairs[shape=outer_right]")
}

func TestARefusedPlacementKeepsTheItem(t *testing.T) {
	for item, obstacle := range map[string]string{"oak_door": "stone", "ladder": "air", "wheat_seeds": "air"} {
		r := newRig(t, Config{})
		c := r.join("Ann")
		r.Put(ahead.Up(), obstacle)
		c.hold(item, 1)
		received[*proto.WindowContents](c)
		c.rightClick(ahead.Down(), geom.Up)
		r.expectCorrections(BadPlacement)
		if r.expectBlock(ahead, "air"); c.Count(item) != 1 || len(received[*proto.WindowContents](c)) != 1 {
			t.Errorf("%s was not given back", item)
		}
	}
}

func TestPlacingAgainstAChestTakesSneaking(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(ahead, "chest")
	c.hold("stone", 1)
	if c.rightClick(ahead, geom.Up); c.OpenMenu() == "" {
		t.Error("the chest did not open")
	}
	r.expectBlock(ahead.Up(), "air")
	c.crouch(true)
	c.rightClick(ahead, geom.Up)
	r.expectBlock(ahead.Up(), "stone")
}

func TestWhatLosesItsSupportBreaks(t *testing.T) {
	r := newRig(t, Config{})
	r.Draw(origin, map[rune]string{'#': "stone", 't': "wall_torch[facing=east]", 'd': "oak_door"}, "#t", "d.")
	r.Break(origin)
	for pos := range between(origin, origin.Offset(1, 2, 0)) {
		r.expectBlock(pos, "air")
	}
	if got := slices.Sorted(slices.Values(r.lying())); !slices.Equal(got, []string{"cobblestone", "oak_door", "torch"}) {
		t.Errorf("dropped %v", got)
	}
}
