package practice

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func TestWoodOpensByHandAndIronDoesNot(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		c.face(facingEast)
		for _, row := range [][2]string{
			{"oak_fence_gate[facing=west]", "oak_fence_gate[facing=east,open=true]"},
			{"oak_trapdoor[open=true]", "oak_trapdoor[open=false]"},
			{"iron_trapdoor", "iron_trapdoor[open=false]"},
			{"iron_door", "iron_door[open=false]"},
			{"oak_door", "oak_door[open=true]"},
		} {
			r.Put(ahead, row[0])
			c.rightClick(ahead, geom.West)
			r.expectBlock(ahead, row[1])
		}
		r.expectBlock(ahead.Up(), "oak_door[half=upper,open=true]")
	})
}

func TestSwitchesMoveAnIronDoor(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(ahead, "iron_door[facing=east]")
	r.Put(ahead.Offset(0, 1, 1), "stone")
	handle := ahead.Offset(-1, 1, 1)
	expectOpen := func(open bool) {
		t.Helper()
		r.expectBlock(ahead, fmt.Sprintf("iron_door[open=%v]", open))
		r.expectBlock(ahead.Up(), fmt.Sprintf("iron_door[open=%v]", open))
	}
	for button, ticks := range map[string]int{"stone_button": 20, "oak_button": 30} {
		r.Put(handle, button+"[facing=west]")
		c.rightClick(handle, geom.West)
		r.run(ticks - 2)
		expectOpen(true)
		r.run(1)
		expectOpen(false)
	}

	r.Put(handle, "lever[facing=west]")
	c.rightClick(handle, geom.West)
	r.run(100)
	expectOpen(true)
	r.Break(handle)
	expectOpen(false)

	r.Put(ahead.Offset(-1, 0, 0), "stone_pressure_plate")
	c.moveTo(geom.V(1.5, 5, 0.5))
	r.run(100)
	expectOpen(true)
	c.moveTo(geom.V(3.5, 5, 0.5))
	r.run(plateTicks)
	expectOpen(false)
}

func TestABucketCarriesWaterAndLava(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		for _, fluid := range []string{"water", "lava"} {
			c.hold(fluid+"_bucket", 1)
			c.useToward(ahead.Feet())
			if r.expectBlock(ahead, fluid+"[level=0]"); c.inv.Held().Name() != "bucket" {
				t.Errorf("after pouring the hand holds %v", c.inv.Held())
			}
			c.useToward(ahead.Feet())
			if r.expectBlock(ahead, "air"); c.inv.Held().Name() != fluid+"_bucket" {
				t.Errorf("after scooping the hand holds %v", c.inv.Held())
			}
		}
		r.Put(ahead, "stone_slab")
		c.hold("water_bucket", 1)
		c.useToward(ahead.Center())
		r.expectBlock(ahead, "stone_slab[waterlogged=true]")
	})
}

func TestToolsWorkOnBlocks(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	for _, row := range []struct{ tool, block, want, above string }{
		{"iron_axe", "oak_log[axis=z]", "stripped_oak_log[axis=z]", "air"},
		{"iron_hoe", "dirt", "farmland", "air"},
		{"flint_and_steel", "stone", "stone", "fire"},
	} {
		c.hold(row.tool, 1)
		r.Put(ahead, row.block)
		c.rightClick(ahead, geom.Up)
		r.expectBlock(ahead, row.want)
		if r.expectBlock(ahead.Up(), row.above); c.inv.Held().Damage() != 1 {
			t.Errorf("the %s did not wear", row.tool)
		}
	}
	r.run(2 * 60 * second)
	r.expectBlock(ahead.Up(), "air")
}

func TestTheNightPassesWhenEveryoneSleeps(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		ann, bob := r.join("Ann"), r.join("Bob")
		other := ahead.Offset(0, 0, 2)
		r.Put(ahead, "red_bed[facing=east]")
		r.Put(other, "red_bed[facing=east]")
		refused := func(c *puppet, key string) {
			t.Helper()
			c.rightClick(ahead, geom.Up)
			if lines := received[*proto.Chat](c); c.Sleeping() || lines[len(lines)-1].Content.Translate != "block.minecraft.bed."+key {
				t.Errorf("the bed did not refuse with %s", key)
			}
		}
		refused(ann, "no_sleep")
		r.SetDayTime(13000)
		zombie := r.spawnMob("zombie", geom.V(9, 5, 0))
		refused(ann, "not_safe")
		zombie.remove()
		ann.rightClick(ahead, geom.Up)
		refused(bob, "occupied")
		if r.run(2 * sleepTicks); !ann.Sleeping() || r.daytime() {
			t.Fatal("one sleeper of two has ended the night")
		}
		bob.rightClick(other, geom.Up)
		if r.run(sleepTicks - 1); r.DayTime() != DayLength || ann.Sleeping() || ann.at != ann.pos || !r.fits(ann.Box()) {
			t.Errorf("at time %d Ann is %s at %v", r.DayTime(), ann.pose, ann.pos)
		}
		r.expectBlock(ahead, "red_bed[occupied=false]")
	})
}

func TestAPlayerRespawnsAtTheirBedWhileItStands(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		bed := geom.P(100, 5, 100)
		r.Put(bed, "red_bed")
		c.stand(bed.Offset(2, 0, 0).Feet())
		c.rightClick(bed, geom.Up)
		for _, want := range []geom.Pos{bed, origin} {
			c.Kill()
			c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
			if r.run(2); !c.Alive() || c.at.Dist(want.Feet()) > 3 || c.world.Len() != 25 || !c.world.Loaded(want) {
				t.Errorf("the player is at %v with %d columns, want near %v", c.at, c.world.Len(), want)
			}
			r.Break(bed)
		}
	})
}

func TestASleeperWakesWhenTheBedBreaks(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(ahead, "red_bed")
	r.SetDayTime(dusk)
	if c.rightClick(ahead, geom.Up); !c.Sleeping() {
		t.Fatal("the player did not lie down")
	}
	r.Break(ahead)
	if r.run(1); c.Sleeping() || c.pose != "standing" || r.daytime() {
		t.Errorf("at time %d the player is %s", r.DayTime(), c.pose)
	}
}

func TestABucketDoesNothingWhereItIsProtected(t *testing.T) {
	r := newRig(t, Config{SpawnProtection: 4})
	c := r.join("Ann")
	for bucket, block := range map[string]string{"bucket": "water", "lava_bucket": "air"} {
		r.Put(ahead, block)
		c.hold(bucket, 1)
		c.useToward(ahead.Feet())
		if r.expectBlock(ahead, block); c.inv.Held().Name() != bucket {
			t.Errorf("the %s became a %v", bucket, c.inv.Held())
		}
	}
	if counts := r.CorrectionCounts(); counts[Protected] != 2 {
		t.Errorf("the corrections are %v", counts)
	}
	r.expectCorrections(Protected, Protected)
}
