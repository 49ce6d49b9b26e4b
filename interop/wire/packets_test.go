//go:build interop

// Package wire_test holds the protocol code to programs and bytes that others made.
package wire_test

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/proto/prototest"
	"github.com/golem/golem/interop/peer"
)

type hexBytes []byte

func (b hexBytes) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, b), nil }

func (b *hexBytes) UnmarshalText(encoded []byte) (err error) {
	*b, err = hex.AppendDecode(nil, encoded)
	return err
}

// reading is what the peer makes of a packet.
type reading struct {
	Name, Kind, Error string
	Bytes             hexBytes
	Fields            any
	LeftOver          int
}

func (r reading) frame() proto.Frame {
	id, n := binary.Uvarint(r.Bytes)
	return proto.Frame{ID: int32(id), Body: r.Bytes[n:]}
}

func (r reading) check(t *testing.T, game *data.Game, p proto.Packet, s stage) {
	t.Helper()
	if kind := prototest.Kind(p); r.Error != "" || r.LeftOver != 0 || r.Kind != kind {
		t.Errorf("%s was read as %s (%s), with %d bytes left over: %s", kind, r.Kind, r.Name, r.LeftOver, r.Error)
		return
	}
	found := s.differences(r.Name, plain(game, p), r.Fields)
	for _, difference := range found[:min(len(found), 5)] {
		t.Errorf("%s (as received: %t)", difference, s)
	}
}

// call lets subtests share one peer, which takes a second to start.
func call(t *testing.T, node *peer.Peer, method string, args, result any) {
	t.Helper()
	if err := node.Try(method, args, result); err != nil {
		t.Fatal(err)
	}
}

var eachVersion = datatest.Each

func TestMinecraftProtocolReadsEveryPacketAsWeMeantIt(t *testing.T) {
	node := peer.Start(t, "packets.mjs")
	eachVersion(t, func(t *testing.T, game *data.Game) {
		samples, codec := prototest.Samples(t, game), proto.NewCodec(game)
		var frames []proto.Frame
		var packets []object
		for _, s := range samples {
			frame := s.Encode(t, codec)
			frames = append(frames, frame)
			packets = append(packets, object{
				"state": s.State.String(), "toServer": s.Direction == proto.Serverbound,
				"bytes": hexBytes(append(binary.AppendUvarint(nil, uint64(frame.ID)), frame.Body...)),
			})
		}
		var readings []reading
		call(t, node, "parse", object{"version": game.Name, "packets": packets}, &readings)
		receiver := proto.NewCodec(game)
		for i, s := range samples {
			received, err := s.Decode(receiver, frames[i])
			if err != nil {
				t.Errorf("%v: %v", s, err)
				continue
			}
			readings[i].check(t, game, s.Packet, asSent)
			readings[i].check(t, game, received, asReceived)
		}
		t.Logf("%d packets", len(samples))
	})
}

// minecraft-packets stops at 1.20.1.
func capturedVersions() []string {
	return datatest.Among("1.16.5", "1.17.1", "1.18.2", "1.19", "1.19.2", "1.19.3", "1.19.4", "1.20.1")
}

func TestCapturesOfTheOfficialServerDecodeToTheirTwins(t *testing.T) {
	node := peer.Start(t, "packets.mjs")
	for _, version := range capturedVersions() {
		t.Run(version, func(t *testing.T) {
			game := data.MustLoad(version)
			codec := proto.NewCodec(game)
			codec.SetState(proto.Play)
			var captures []reading
			call(t, node, "captures", object{"version": version}, &captures)
			handled := 0
			for _, capture := range captures {
				p, err := codec.Decode(proto.Clientbound, capture.frame())
				if _, unhandled := p.(*proto.Unhandled); err != nil {
					t.Errorf("%s: %v", capture.Name, err)
				} else if !unhandled || capture.Kind != "" {
					capture.check(t, game, p, asReceived)
					handled++
				}
			}
			if t.Logf("%d of %d captures are of a kind that is handled", handled, len(captures)); handled < len(captures)/2 {
				t.Error("that is too few")
			}
		})
	}
}

// misdescribed are the values that minecraft-data lays out otherwise than ViaVersion, which Golem
// follows. The unit tests hold them to fixed bytes.
var misdescribed = map[string]string{
	"1.20.6":  "optional_global_pos painting_variant wolf_variant food instrument potion_contents trim",
	"1.21.1":  "optional_global_pos painting_variant food instrument potion_contents trim",
	"1.21.3":  "optional_global_pos painting_variant banner_patterns custom_model_data trim",
	"1.21.4":  "optional_global_pos painting_variant",
	"1.21.5":  "optional_global_pos painting_variant painting/variant",
	"1.21.6":  "optional_global_pos painting_variant painting/variant",
	"1.21.8":  "optional_global_pos painting_variant painting/variant",
	"1.21.10": "painting_variant painting/variant bees",
	"1.21.11": "painting_variant painting/variant bees",
	"26.1": `painting_variant painting/variant bees blocks_attacks chicken/sound_variant chicken/variant damage_resistant
		damage_type instrument jukebox_playable provides_banner_patterns provides_trim_material zombie_nautilus/variant`,
}

func TestEveryComponentFieldParticleAndRecipeInTheSchemaIsRead(t *testing.T) {
	node := peer.Start(t, "packets.mjs")
	eachVersion(t, func(t *testing.T, game *data.Game) {
		if !game.Features.ItemComponents {
			return // the captures cover these versions
		}
		codec := proto.NewCodec(game)
		codec.SetState(proto.Play)
		// Each value is set in a packet, which must then decode and be written back unchanged.
		check := func(schemaType, packet string, before, after []byte) {
			var values []reading
			call(t, node, "invent", object{"version": game.Name, "type": schemaType, "tries": 20}, &values)
			id, _ := game.Packets("play", true).ID(packet)
			failed := map[string]bool{}
			for _, value := range values {
				if failed[value.Name] || slices.Contains(strings.Fields(misdescribed[game.Name]), value.Name) {
					continue
				}
				body := slices.Concat(before, value.Bytes, after)
				p, err := codec.Decode(proto.Clientbound, proto.Frame{ID: id, Body: body})
				var again proto.Frame
				if err == nil {
					again, err = codec.Encode(proto.Clientbound, p)
				}
				// Text is written in its shortest form, and of a recipe only the meaning is kept.
				rewritten := strings.HasSuffix(value.Name, "component") || packet == "recipe_book_add"
				if err != nil || !rewritten && !slices.Equal(again.Body, body) {
					failed[value.Name] = true
					t.Errorf("%s %s: %x came back as %x: %v", schemaType, value.Name, body, again.Body, err)
				}
			}
			t.Logf("%d values of %s", len(values), schemaType)
		}
		const entity, index, end = 9, 0, 0xff
		particle, _ := game.Registry("entity_data_serializer").ID("particle")
		oneStoneWithOneComponent := []byte{1, 1, 1, 0}
		const window, state, slot = 0, 0, 9
		check("SlotComponent", "set_slot", append([]byte{window, state, 0, slot}, oneStoneWithOneComponent...), nil)
		check("entityMetadataEntry", "entity_metadata", []byte{entity}, []byte{end})
		check("Particle", "entity_metadata", []byte{entity, index, byte(particle)}, []byte{end})
		if game.Features.RecipeDisplays {
			check("RecipeDisplay", "recipe_book_add", []byte{1, 0}, make([]byte, 5))
		}
	})
}

func TestTheOfficialServersRecipesMakeWhatTheTablesDo(t *testing.T) {
	node := peer.Start(t, "packets.mjs")
	for _, version := range capturedVersions() {
		game := data.MustLoad(version)
		codec := proto.NewCodec(game)
		codec.SetState(proto.Play)
		var captures []reading
		node.Call("captures", object{"version": version}, &captures)
		p, err := codec.Decode(proto.Clientbound, captures[slices.IndexFunc(captures, func(c reading) bool { return c.Kind == "Recipes" })].frame())
		if err != nil {
			t.Fatal(err)
		}
		sent, known := game.WithRecipes(p.(*proto.Recipes).Table(game)).Recipes(), game.Recipes()
		for _, kind := range game.Items().All() {
			smelted, knownSmelted := sent.Smelt(kind.ID), known.Smelt(kind.ID)
			if (smelted == nil) != (knownSmelted == nil) || smelted != nil && smelted.Result != knownSmelted.Result {
				t.Errorf("%s: %s smelts as %v, and in the tables as %v", version, kind.Name, smelted, knownSmelted)
			}
			if (sent.For(kind.ID) == nil) != (known.For(kind.ID) == nil) {
				t.Errorf("%s: %s has %d recipes, and in the tables %d", version, kind.Name, len(sent.For(kind.ID)), len(known.For(kind.ID)))
			}
		}
	}
}
