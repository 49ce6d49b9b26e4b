package proto_test

import (
	"bytes"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/proto/prototest"
	"github.com/golem/golem/internal/mc/text"
)

var eachVersion = datatest.Each

func must(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// playing returns the two ends of a connection that has reached play.
func playing(game *data.Game) (client, server *proto.Session) {
	a, b := proto.Pipe()
	client, server = proto.NewSession(a, game, proto.Client), proto.NewSession(b, game, proto.Server)
	client.Codec().SetState(proto.Play)
	server.Codec().SetState(proto.Play)
	return client, server
}

func frameOf(game *data.Game, name string, body ...byte) proto.Frame {
	id, _ := game.Packets("play", true).ID(name)
	return proto.Frame{ID: id, Body: body}
}

func TestEveryPacketHasASample(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		sampled := map[string]bool{}
		for _, s := range prototest.Samples(t, game) {
			sampled[s.String()] = true
		}
		for state := proto.Handshaking; state <= proto.Play; state++ {
			for _, direction := range []proto.Direction{proto.Clientbound, proto.Serverbound} {
				for _, p := range proto.Kinds(game, direction, state) {
					if s := (prototest.Sample{Direction: direction, State: state, Packet: p}); !sampled[s.String()] {
						t.Errorf("there is no sample of %v", s)
					}
				}
			}
		}
	})
}

func TestPacketsAreWrittenBackAsTheyWereRead(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		sender, receiver, relay := proto.NewCodec(game), proto.NewCodec(game), proto.NewCodec(game)
		for _, s := range prototest.Samples(t, game) {
			frame := s.Encode(t, sender)
			received, err := s.Decode(receiver, frame)
			must(t, err)
			s.Packet = received
			if again := s.Encode(t, relay); again.ID != frame.ID || !bytes.Equal(again.Body, frame.Body) {
				t.Errorf("%v: %.60x became %.60x", s, frame.Body, again.Body)
			}
		}
	})
}

func TestPacketsCutShortOrPaddedAreRefusedByName(t *testing.T) {
	open := []string{"CustomPayload", "LoginPluginRequest", "LoginPluginResponse"} // they end where the frame does
	eachVersion(t, func(t *testing.T, game *data.Game) {
		codec := proto.NewCodec(game)
		for _, s := range prototest.Samples(t, game) {
			frame := s.Encode(t, codec)
			if slices.Contains(open, prototest.Kind(s.Packet)) {
				continue
			}
			bodies := [][]byte{append(slices.Clip(frame.Body), 0)}
			for n := range min(len(frame.Body), 200) {
				bodies = append(bodies, frame.Body[:n])
			}
			for _, body := range bodies {
				_, err := s.Decode(codec, proto.Frame{ID: frame.ID, Body: body})
				if bad, ok := errors.AsType[*proto.PacketError](err); !ok || bad.Name != codec.Name(s.Direction, frame) {
					t.Fatalf("%v with %d of its %d bytes: %v", s, len(body), len(frame.Body), err)
				}
			}
		}
	})
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestABadPacketCostsOnlyItself(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		client, server := playing(game)
		for want, frame := range map[string]proto.Frame{
			"packet explosion: the data ends too soon":               frameOf(game, "explosion", 1, 2, 3),
			"packet set_passengers: 2000000000 elements are claimed": frameOf(game, "set_passengers", 9, 0x80, 0xa8, 0xd6, 0xb9, 0x07),
			"packet block_change: block state 2097151 is unknown":    frameOf(game, "block_change", 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0x7f),
			"packet 0x3e8: there is no such packet":                  {ID: 1000},
			"there is no such packet clientbound during play":        {ID: -1},
		} {
			game.Blocks() // loaded now, so as not to be counted
			must(t, server.WriteFrame(frame), server.Send(&proto.KeepAlive{ID: 7}))
			var err error
			if used := allocated(func() { _, err = client.Receive() }); used > 1<<20 {
				t.Errorf("%s took %d bytes", want, used)
			}
			if _, ok := errors.AsType[*proto.PacketError](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
			if p, err := client.Receive(); err != nil || *p.(*proto.KeepAlive) != (proto.KeepAlive{ID: 7}) {
				t.Fatalf("the next packet is %v, %v", p, err)
			}
		}
	})
}

func TestAPacketWithNoStructIsNamedAndPassedOver(t *testing.T) {
	client, server := playing(data.Latest())
	must(t, server.WriteFrame(frameOf(data.Latest(), "map", 1, 2, 3)))
	if p, err := client.Receive(); err != nil || p.(*proto.Unhandled).Name != "map" {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestAnUnknownComponentLeavesWhichWindowItWasIn(t *testing.T) {
	client, server := playing(data.Latest())
	const window, stone, unknown = 3, 1, 0x7f
	must(t, server.WriteFrame(frameOf(data.Latest(), "window_items", window, 0, 2, 5, stone, 0, 0, 1, stone, 1, 0, unknown, 9, 9, 0)))
	_, err := client.Receive()
	bad, ok := errors.AsType[*proto.PacketError](err)
	if !ok || !strings.Contains(err.Error(), "data_component_type 127 is unknown") {
		t.Fatalf("got %v", err)
	}
	if partial := bad.Partial.(*proto.WindowContents); partial.Window != window || !partial.Slots[0].Equal(item.Of(data.Latest(), "stone", 5)) {
		t.Errorf("what was read is %+v", partial)
	}
}

// minecraft-data describes these otherwise, so the outside tests cannot cover them.
func TestFieldsLaidOutAsViaVersionReadsThem(t *testing.T) {
	game := data.MustLoad("1.21.8")
	for name, value := range map[string][]byte{
		"optional_global_pos": {1, 1, 'a', 0, 0, 0, 0, 0, 0, 0, 1},
		"painting_variant":    {0, 2, 1, 1, 'a', 0, 0},
	} {
		client, _ := playing(game)
		id, _ := game.Registry("entity_data_serializer").ID(name)
		if _, err := client.Decode(frameOf(game, "entity_metadata", slices.Concat([]byte{9, 0, byte(id)}, value, []byte{0xff})...)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatTheServerWouldKickForIsNotSent(t *testing.T) {
	client, server := playing(data.MustLoad("1.16.5"))
	zero := 0.0
	for _, p := range []proto.Packet{
		&proto.Move{Moved: true, Pos: geom.V(0, zero/zero, 0)},
		&proto.SendChat{Message: strings.Repeat("a", proto.MaxChat+1)},
		&proto.SendChat{Message: " /op Alex"},
		&proto.SelectSlot{Slot: 9},
		&proto.TickEnd{},
		&proto.LoginStart{Name: "Alex"},
	} {
		if _, ok := errors.AsType[*proto.PacketError](client.Send(p)); !ok {
			t.Errorf("%+v is not refused", p)
		}
	}
	must(t, client.Offer(&proto.TickEnd{}))
	if p, err := server.Receive(); p != nil || err != nil {
		t.Errorf("the server got %v, %v", p, err)
	}
}

func TestOldChatIsTakenApartButOnlyThePacketNamesASender(t *testing.T) {
	client, server := playing(data.MustLoad("1.16.5"))
	alex, hi := proto.OfflineUUID("Alex"), text.Literal("hi")
	for _, c := range []struct {
		sent proto.Chat
		kind proto.ChatKind
	}{
		{proto.Chat{Kind: proto.ChatPlayer, Type: proto.TypeWhisper, Sender: alex, SenderName: text.Literal("Alex"), Content: hi}, proto.ChatPlayer},
		{proto.Chat{Type: proto.TypeChat, SenderName: text.Literal("Alex"), Content: hi}, proto.ChatDisguised},
		{proto.Chat{Content: text.Literal("<Alex> hi")}, proto.ChatSystem},
	} {
		must(t, server.Send(&c.sent))
		p, err := client.Receive()
		must(t, err)
		if got := p.(*proto.Chat); got.Kind != c.kind || got.Type != c.sent.Type || got.Sender != c.sent.Sender || got.Content.Text != c.sent.Content.Text {
			t.Errorf("%+v arrived as %+v", c.sent, got)
		}
	}
}

func TestARelativePlacementAddsOnlyItsRelativeParts(t *testing.T) {
	old := proto.Placement{Pos: geom.V(1, 2, 3), Velocity: geom.V(0, 0, 1), Rotation: geom.Rotation{Yaw: 0, Pitch: 80}}
	step := proto.Placement{Pos: geom.V(10, 10, 10), Rotation: geom.Rotation{Yaw: 90, Pitch: 80}}
	if got := step.From(old, proto.RelativeY|proto.RelativePitch); got.Pos != geom.V(10, 12, 10) || got.Velocity != (geom.Vec{}) || got.Rotation.Pitch != 90 {
		t.Errorf("got %+v", got)
	}
	// A body that ran south and is turned to the west runs west.
	if got := step.From(old, proto.RotateVelocity|proto.RelativeVelocityX|proto.RelativeVelocityZ); got.Velocity.Dist(geom.V(-1, 0, 0)) > 1e-9 {
		t.Errorf("the velocity is %v", got.Velocity)
	}
}

func TestModifiersApplyInTheGamesOrder(t *testing.T) {
	a := proto.Attribute{Base: 1, Modifiers: []proto.Modifier{
		{ID: "sprinting", Amount: 1, Operation: proto.MultiplyTotal},
		{Amount: 0.5, Operation: proto.AddMultipleOfBase},
		{Amount: 0.5, Operation: proto.AddMultipleOfBase},
		{Amount: 2, Operation: proto.AddValue},
	}}
	if a.Value() != 12 || a.Value("sprinting") != 6 {
		t.Errorf("got %v, and %v without the sprint", a.Value(), a.Value("sprinting"))
	}
}

func FuzzDecode(f *testing.F) {
	versions := datatest.Versions()
	for i, version := range versions {
		game := data.MustLoad(version)
		codec := proto.NewCodec(game)
		for _, s := range prototest.Samples(f, game) {
			if frame := s.Encode(f, codec); len(frame.Body) < 1000 {
				f.Add(uint8(i), s.Direction == proto.Serverbound, uint8(s.State), frame.ID, frame.Body)
			}
		}
	}
	f.Fuzz(func(t *testing.T, version uint8, toServer bool, state uint8, id int32, body []byte) {
		codec := proto.NewCodec(data.MustLoad(versions[int(version)%len(versions)]))
		place := prototest.Sample{State: proto.State(state) % (proto.Play + 1)}
		if toServer {
			place.Direction = proto.Serverbound
		}
		p, err := place.Decode(codec, proto.Frame{ID: id, Body: body})
		if err == nil {
			codec.SetState(place.State)
			_, err = codec.Encode(place.Direction, p)
		}
		if _, ok := errors.AsType[*proto.PacketError](err); err != nil && !ok {
			t.Errorf("%v would end the connection", err)
		}
	})
}

func BenchmarkEntityMoveOverAPipe(b *testing.B) {
	client, server := playing(data.Latest())
	move := &proto.EntityMove{Entity: 300, Moved: true, Delta: geom.V(0.25, 0, -0.5)}
	b.ReportAllocs()
	for b.Loop() {
		_ = server.Send(move)
		if p, _ := client.Receive(); p == nil {
			b.Fatal("the packet was lost")
		}
	}
}
