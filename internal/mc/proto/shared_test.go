package proto_test

import (
	"bytes"
	"runtime/debug"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

func TestClientsThatAskShareAChunkWithoutItsLight(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection empties the table
	deliver := func(fill byte, prepare func(*proto.Session)) *proto.Chunk {
		t.Helper()
		out, in := proto.Pipe()
		server, client := proto.NewSession(out, data.Latest(), proto.Server), proto.NewSession(in, data.Latest(), proto.Client)
		for _, s := range []*proto.Session{server, client} {
			s.SetCompression(256)
			s.Codec().SetState(proto.Play)
		}
		prepare(client)
		sent := &proto.Chunk{Sections: world.Wire{Data: bytes.Repeat([]byte{fill}, 500)}, Light: proto.Daylight(24)}
		if err := server.Send(sent); err != nil {
			t.Fatal(err)
		}
		p, err := client.Receive()
		if err != nil || !bytes.Equal(p.(*proto.Chunk).Sections.Data, sent.Sections.Data) {
			t.Fatalf("chunk %d did not arrive: %v", fill, err)
		}
		return p.(*proto.Chunk)
	}
	sharing := (*proto.Session).ShareChunks
	first := deliver(1, sharing)
	if deliver(1, sharing) != first || deliver(2, sharing) == first || first.Light.Sky.Levels != nil {
		t.Error("equal chunks, and only those, should be one without light")
	}
	if own := deliver(1, func(*proto.Session) {}); own == first || len(own.Light.Sky.Levels) == 0 {
		t.Error("a client that did not ask got the shared chunk")
	}
	tapped := 0
	deliver(1, func(s *proto.Session) {
		s.ShareChunks()
		s.Tap = func(proto.Direction, proto.State, proto.Frame) { tapped++ }
	})
	if tapped != 1 {
		t.Errorf("the tap saw %d frames", tapped)
	}
}
