package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

func TestADropIsShownAndThenPickedUpAfterHalfASecond(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Alex")
		near, far := r.Drop(geom.V(1.5, 5, 0.5), item.Of(game, "coal", 3)), r.Drop(geom.V(0.5, 5, 2.1), r.stack("stick"))
		if ticks := r.ticksUntil(30, "the pickup", func() bool { return c.Count("coal") == 3 }); ticks != 10 {
			t.Errorf("it took %d ticks", ticks)
		}
		shown, _ := c.shownField(near, "item").(item.Stack)
		if taken := received[*proto.Pickup](c); shown.Count != 3 || len(taken) != 1 || *taken[0] != (proto.Pickup{Entity: near.id, Collector: c.id, Count: 3}) {
			t.Errorf("the client saw %v, and the pickups %v", shown, taken)
		}
		if r.run(20); near.Alive() || !far.Alive() {
			t.Error("only the drop within a block of the body should have gone")
		}
	})
}

func TestAFullInventoryTakesWhatFits(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Alex")
	c.Give(item.Of(r.game, "dirt", 36*64-2))
	r.Drop(c.pos, item.Of(r.game, "dirt", 5))
	if r.run(20); r.onFloor("dirt") != 3 {
		t.Errorf("%d are left", r.onFloor("dirt"))
	}
}

func TestATossedItemLandsOutOfReach(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Alex")
	c.toss(r.stack("stick"))
	r.run(100)
	if left := r.ofKind("item"); len(left) != 1 || left[0].pos.Z < 2.5 || left[0].pos.Z > 5 || left[0].pos.Y != 5 {
		t.Errorf("it lies at %v", left[0].pos)
	}
}

func TestDropsMergeAndVanishAfterFiveMinutes(t *testing.T) {
	r := newRig(t, Config{})
	r.join("Alex")
	for _, count := range []int{30, 30, 30} {
		r.Drop(geom.V(9, 5, 9), item.Of(r.game, "dirt", count))
	}
	r.Drop(geom.V(9, 5, 9), r.stack("stone"))
	if r.run(5999); len(r.ofKind("item")) != 3 || r.onFloor("dirt") != 90 {
		t.Errorf("there are %d drops with %d dirt", len(r.ofKind("item")), r.onFloor("dirt"))
	}
	if r.run(1); len(r.ofKind("item")) != 0 {
		t.Error("they have stayed")
	}
}

func TestDropsFloatBurnAndEscapeBlocks(t *testing.T) {
	r := newRig(t, Config{})
	r.join("Alex")
	r.Fill(geom.P(5, 2, 0), geom.P(5, 4, 0), "water")
	r.Put(geom.P(7, 4, 0), "lava")
	wet, hot, buried := r.Drop(geom.V(5.5, 2, 0.5), r.stack("stick")), r.Drop(geom.V(7.5, 6, 0.5), r.stack("stick")), r.Drop(geom.V(9.5, 3.5, 0.5), r.stack("stick"))
	if r.run(300); wet.pos.Y < 4.5 || hot.Alive() || buried.pos.Y != 5 {
		t.Errorf("in water it is at %v, in lava alive: %v, and from the ground at %v", wet.pos, hot.Alive(), buried.pos)
	}
}

func TestSandFallsInOrderAndBreaksOnATorch(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Alex")
		r.Draw(geom.P(5, 5, 0), map[rune]string{'t': "torch", '#': "stone", 's': "sand", 'g': "gravel"}, "..t", "...", "#.#", "s.s", "g..")
		r.SetState(geom.P(5, 7, 0), data.AirState)
		r.SetState(geom.P(7, 7, 0), data.AirState)
		r.run(40)
		for y, want := range []string{"sand", "gravel", "air", "air", "air"} {
			r.expectBlock(geom.P(5, 5+y, 0), want)
		}
		r.expectBlock(geom.P(7, 5, 0), "torch")
		if first := received[*proto.SpawnEntity](c)[0]; r.onFloor("sand") != 1 || first.Data != int32(r.named("sand")) {
			t.Errorf("%d sand was dropped, and the falling block was %+v", r.onFloor("sand"), first)
		}
	})
}
