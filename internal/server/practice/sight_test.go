package practice

import (
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func TestColumnsFollowThePlayerAndAreForgottenUnlessChanged(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		r.Put(ahead.Down(), "gold_block")
		for x := 8.0; x < 8*unloadTicks; x += 8 {
			if c.moveTo(geom.V(x, 5, 3)); c.world.Len() != 25 || !c.world.Loaded(c.pos.Block().Offset(32, 0, -32)) {
				t.Fatalf("at %v the client has %v", c.pos, c.world.Chunks())
			}
		}
		if r.run(unloadTicks); r.blocks.Len() != 25+1 {
			t.Errorf("the server holds %d columns", r.blocks.Len())
		}
		if c.stand(origin.Feet()); c.world.State(ahead.Down()) != r.named("gold_block") {
			t.Error("the change was lost")
		}
	})
}

func TestTheClientSetsThePaceAndMayAskForLess(t *testing.T) {
	r := newRig(t, Config{ViewDistance: 4})
	c := r.join("Ann")
	c.mute = true
	c.send(&proto.ChunkBatchReceived{ChunksPerTick: 2}, &proto.ClientSettings{ViewDistance: 3})
	c.Teleport(geom.V(1000, 5, 0))
	if r.run(100); c.world.Len() != 2*maxBatches || c.ChunksPending() != 7*7-2*maxBatches || !c.world.Loaded(c.pos.Block()) {
		t.Errorf("%d columns were sent without an answer, and %d wait", c.world.Len(), c.ChunksPending())
	}
}

func TestTheClientSeesEveryChangeOfBlocks(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		random := rand.New(rand.NewPCG(3, 4))
		blocks := []string{"stone", "sand", "water", "lava", "air", "oak_fence", "torch"}
		for range 40 {
			for range random.IntN(20) {
				r.SetState(geom.P(10+random.IntN(10), 10+random.IntN(10), random.IntN(10)-5), r.named(blocks[random.IntN(len(blocks))]))
			}
			r.run(1)
		}
		for pos := range between(geom.P(0, 0, -16), geom.P(31, 20, 15)) {
			if c.world.State(pos) != r.State(pos) {
				t.Fatalf("the client has the %s at %v wrong", r.BlockName(pos), pos)
			}
		}
	})
}
