package mirror

import (
	"math/rand/v2"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/proto/prototest"
)

// recalled returns the frames with which a viewer who joins now is brought up to date, and keeps it watching.
func recalled(t *testing.T, r *relay) (frames int) {
	near, far := proto.Pipe()
	v := newViewer(r, near)
	r.viewers = []*viewer{v}
	v.enter()
	for conn := proto.NewConn(far); ; frames++ {
		if _, ok, err := conn.ReadFrame(); err != nil {
			t.Fatal(err)
		} else if !ok {
			return frames
		}
	}
}

func TestAnyOrderOfPacketsIsFollowedAndRepeatsAreNotKept(t *testing.T) {
	datatest.Each(t, func(t *testing.T, game *data.Game) {
		r, codec := newRelay(game, "Golem", uuid.Nil, func() {}), proto.NewCodec(game)
		var play []tapped
		for _, sample := range prototest.Samples(t, game) {
			f := tapped{direction: sample.Direction, Frame: sample.Encode(t, codec).Clone()}
			switch sample.Packet.(type) {
			case *proto.RegistryData:
				r.follow(f)
			case *proto.StartConfiguration, *proto.ConfigurationAcknowledged:
			default:
				if sample.State == proto.Play {
					play = append(play, f)
				}
			}
		}
		r.codec.SetState(proto.Play)
		random := rand.New(rand.NewPCG(1, uint64(game.Protocol)))
		for range 20 {
			for _, i := range random.Perm(len(play)) {
				r.follow(play[i])
			}
			if r.flush(); recalled(t, r) > len(play) {
				t.Fatalf("%d frames are kept of %d different ones", recalled(t, r), len(play))
			}
		}
	})
}
