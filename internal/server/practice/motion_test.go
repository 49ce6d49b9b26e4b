package practice

import (
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func TestAPlayerWalksUpASlabButNotABlock(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(geom.P(1, 5, 0), "stone_slab")
	r.Fill(geom.P(2, 5, 0), geom.P(2, 6, 0), "stone")
	c.moveTo(geom.V(1.5, 5.5, 0.5))
	r.expectCorrections()
	c.moveTo(geom.V(3.5, 5.5, 0.5))
	r.expectCorrections(ThroughBlocks)
}

func TestOnlyASneakingPlayerFitsUnderASlab(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		r.Put(geom.P(1, 6, 0), "stone_slab[type=top]")
		c.moveTo(geom.V(1.5, 5, 0.5))
		r.expectCorrections(ThroughBlocks)
		c.crouch(true)
		c.moveTo(geom.V(1.5, 5, 0.5))
		if c.crouch(false); c.pose != "crouching" || c.pos.X != 1.5 {
			t.Errorf("the player is %s at %v", c.pose, c.pos)
		}
	})
}

func TestABuriedPlayerMayWalkOut(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(origin, "gravel")
	if c.moveTo(geom.V(0.9, 5, 0.5)); c.pos != c.at {
		t.Errorf("the player is held at %v", c.pos)
	}
}

func TestMovesCountOnlyOnceATeleportIsConfirmed(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	received[*proto.Teleport](c)
	c.mute = true
	c.Teleport(geom.V(100, 5, 0))
	for range teleportRetryTicks + 2 {
		c.moveTo(origin.Feet())
	}
	sent := received[*proto.Teleport](c)
	if len(sent) != 2 || c.pos.X != 100 {
		t.Fatalf("the teleport was sent %d times, and the player is at %v", len(sent), c.pos)
	}
	c.send(&proto.TeleportConfirm{ID: sent[0].ID}, &proto.TeleportConfirm{ID: sent[1].ID})
	if c.moveTo(geom.V(101, 5, 0)); c.pos.X != 101 {
		t.Errorf("the player is at %v", c.pos)
	}
}

func TestAClientIsIgnoredUntilItHasLoaded(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	c.Kill()
	c.mute = true
	c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
	c.send(&proto.TeleportConfirm{ID: c.motion.teleportID})
	if c.moveTo(geom.V(1, 5, 1)); c.pos != origin.Feet() {
		t.Errorf("the player has moved to %v", c.pos)
	}
	r.run(loadingTicks)
	if c.moveTo(geom.V(1, 5, 1)); c.pos != c.at {
		t.Errorf("the player is still at %v", c.pos)
	}
}

func TestNoSweepEndsInsideABlock(t *testing.T) {
	r := newRig(t, Config{})
	random := rand.New(rand.NewPCG(1, 2))
	blocks := []string{"stone", "oak_stairs", "stone_slab", "oak_fence", "chest", "oak_trapdoor[open=true]", "anvil"}
	for range 150 {
		r.Put(geom.P(random.IntN(12), 5+random.IntN(4), random.IntN(12)), blocks[random.IntN(len(blocks))])
	}
	for range 5000 {
		body := playerBox(geom.V(12*random.Float64(), 5+float64(random.IntN(8))/2, 12*random.Float64()), standingHeight)
		move := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64())
		if end := body.Move(r.sweep(body, move, random.IntN(2) == 0, stepHeight)); r.fits(body) && !r.fits(end) {
			t.Fatalf("%v moved by %v ends in a block, at %v", body, move, end)
		}
	}
}
