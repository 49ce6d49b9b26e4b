package demo

import (
	"testing"

	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
)

func TestOnlyAClosedRoomWithADoorIsAHut(t *testing.T) {
	a := arena.New(t, arena.Config{})
	expect := func(stage string, pickaxe, hut bool) {
		t.Helper()
		if checks := Judge(a.Server, "Golem"); checks[0].Passed != pickaxe || checks[1].Passed != hut || !checks[2].Passed {
			t.Errorf("%s: %+v", stage, checks)
		}
	}
	expect("in the open", false, false)
	a.World.Fill(geom.P(-2, 5, -2), geom.P(2, 7, 2), "cobblestone")
	a.World.Fill(geom.P(-1, 5, -1), geom.P(1, 6, 1), "air")
	a.Give("iron_pickaxe", 1)
	expect("with no door", true, false)
	a.World.Put(geom.P(0, 5, 2), "oak_door[open=true]")
	expect("with the door open", true, false)
	a.World.Put(geom.P(0, 5, 2), "oak_door")
	expect("whole", true, true)
	a.World.Put(geom.P(1, 7, 1), "air")
	expect("with a hole in the roof", true, false)
	if checks := Judge(a.Server, "Nobody"); checks[0].Passed {
		t.Error("an absent player passed")
	}
}
