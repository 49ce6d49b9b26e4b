// Package prototest holds an example of every packet, for the tests of the codec and for those
// that show the same packets to other people's programs.
package prototest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// Sample is a packet in one of the places where it may travel. Its fields differ from zero and
// from each other, so that one which is lost or misplaced shows.
type Sample struct {
	Direction proto.Direction
	State     proto.State
	Packet    proto.Packet
}

// Kind names a packet's struct.
func Kind(p proto.Packet) string { return strings.TrimPrefix(fmt.Sprintf("%T", p), "*proto.") }

func (s Sample) String() string {
	return fmt.Sprintf("%s %s during %s", s.Direction, Kind(s.Packet), s.State)
}

// Encode writes the sample with a codec that may be in any state.
func (s Sample) Encode(tb testing.TB, codec *proto.Codec) proto.Frame {
	tb.Helper()
	codec.SetState(s.State)
	frame, err := codec.Encode(s.Direction, s.Packet)
	if err != nil {
		tb.Fatalf("%v: %v", s, err)
	}
	return frame.Clone()
}

// Decode reads a frame as if it had come in the sample's place.
func (s Sample) Decode(codec *proto.Codec, frame proto.Frame) (proto.Packet, error) {
	codec.SetState(s.State)
	return codec.Decode(s.Direction, frame)
}

// Samples returns the examples that a version has. One codec must pass them in order, since the
// later ones refer to the registries that the first ones define.
func Samples(tb testing.TB, game *data.Game) []Sample {
	tb.Helper()
	registries, err := proto.DefaultRegistries(game)
	if err != nil {
		tb.Fatal(err)
	}
	packets := slices.Concat(joining(game, registries), connection(), blocks(game), moving(), acting(),
		player(game), entities(game), chat(game), commands(), windows(game))
	codec := proto.NewCodec(game)
	var samples []Sample
	for _, p := range packets {
		for state := proto.Handshaking; state <= proto.Play; state++ {
			codec.SetState(state)
			for _, direction := range [...]proto.Direction{proto.Clientbound, proto.Serverbound} {
				if codec.Has(direction, p) {
					samples = append(samples, Sample{direction, state, p})
				}
			}
		}
	}
	return samples
}
