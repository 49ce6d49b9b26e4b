package practice

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

func TestPlayersJoinSeeEachOtherChatAndLeave(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		ann, bob := r.join("Ann"), r.join("Bob")
		if ann.at != origin.Feet() || ann.world.Len() != 25 || ann.world.State(origin.Down()) != r.named("grass_block") {
			t.Errorf("Ann is at %v with %d columns", ann.at, ann.world.Len())
		}
		for c, other := range map[*puppet]*puppet{ann: bob, bob: ann} {
			if seen := received[*proto.SpawnEntity](c); len(seen) != 1 || seen[0].UUID != other.UUID() {
				t.Errorf("%s sees %v", c.name, seen)
			}
		}
		bob.do(&proto.SendChat{Message: "hello"})
		_ = bob.session.Close()
		r.run(1)
		if got, want := ann.heard(), []string{"Bob joined the game", "<Bob> hello", "Bob left the game"}; !slices.Equal(got, want) {
			t.Errorf("Ann heard %q, want %q", got, want)
		}
		if len(received[*proto.RemoveEntities](ann)) != 1 || len(received[*proto.PlayerListRemove](ann)) != 1 || len(r.Players()) != 1 {
			t.Error("Bob is still there")
		}
	})
}
