//go:build interop

package wire_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata"
)

// vectors are bytes from the encoders of the official 26.2 server. Its layouts are those of 26.1,
// but it numbers packets, items, entities and particles differently, so those are taken by number.
type vectors struct {
	t    *testing.T
	game *data.Game
	all  map[string]string
}

func loadVectors(t *testing.T) vectors {
	v := vectors{t: t, game: data.MustLoad("26.1")}
	encoded, err := os.ReadFile(sampledata.Path(t, "vectors-26.2/vanilla.json"))
	if err == nil {
		err = json.Unmarshal(encoded, &v.all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func (v vectors) bytes(name string) []byte {
	b, err := hex.DecodeString(v.all[name])
	if err != nil || len(b) == 0 {
		v.t.Fatalf("vector %s is missing or not hex", name)
	}
	return b
}

func (v vectors) number(name string) int32 {
	n, err := strconv.Atoi(v.all[name])
	if err != nil {
		v.t.Fatalf("vector %s: %v", name, err)
	}
	return int32(n)
}

func (v vectors) expect(name string, got []byte) {
	v.t.Helper()
	if want := v.bytes(name); !bytes.Equal(got, want) {
		v.t.Errorf("%s: wrote %.80x, want %.80x", name, got, want)
	}
}

func (v vectors) playing() *proto.Codec {
	codec := proto.NewCodec(v.game)
	codec.SetState(proto.Play)
	return codec
}

func TestOfficialFrames(t *testing.T) {
	v := loadVectors(t)
	frame := func(b byte, n int) proto.Frame { return proto.Frame{ID: 0x2a, Body: bytes.Repeat([]byte{b}, n)} }
	for _, c := range []struct {
		name      string
		threshold int
		frame     proto.Frame
	}{
		{"plain.empty_body", -1, proto.Frame{}},
		{"plain.small", -1, frame(0x11, 8)},
		{"compressed_256.below", 256, frame(0x11, 8)},
		{"compressed_256.above", 256, frame(0x22, 512)},
		{"compressed_64.exact", 64, frame(0x33, 63)},
		{"compressed_64.just_under", 64, frame(0x33, 62)},
		{"encrypted.plain_small", -1, frame(0x11, 8)},
		{"encrypted.compressed_256_above", 256, frame(0x22, 512)},
	} {
		ours, theirs := proto.Pipe()
		conn, name := proto.NewConn(ours), "frame."+c.name
		if conn.SetCompression(c.threshold); strings.HasPrefix(c.name, "encrypted") {
			_ = conn.Encrypt(v.bytes("secret"))
		}
		_ = theirs.Write(v.bytes(name))
		if got, _, err := conn.ReadFrame(); err != nil || got.ID != c.frame.ID || !bytes.Equal(got.Body, c.frame.Body) {
			t.Errorf("%s: read %x, %v", name, got, err)
		}
		if c.threshold < 0 || len(c.frame.Body)+1 < c.threshold { // two compressors need not agree
			_ = conn.WriteFrame(c.frame)
			written, _ := theirs.Drain(nil)
			v.expect(name, written)
		}
	}
}

func TestOfficialCipherRunsOnFromFrameToFrame(t *testing.T) {
	v := loadVectors(t)
	ours, theirs := proto.Pipe()
	conn := proto.NewConn(ours)
	if err := conn.Encrypt(v.bytes("secret")); err != nil {
		t.Fatal(err)
	}
	for i, name := range []string{"frame.encrypted.stream_first", "frame.encrypted.stream_second"} {
		frame := proto.Frame{ID: int32(i + 1), Body: bytes.Repeat([]byte{0x11}, 8)}
		_ = theirs.Write(v.bytes(name))
		if got, _, err := conn.ReadFrame(); err != nil || got.ID != frame.ID || !bytes.Equal(got.Body, frame.Body) {
			t.Errorf("%s: read %x, %v", name, got, err)
		}
		_ = conn.WriteFrame(frame)
		written, _ := theirs.Drain(nil)
		v.expect(name, written)
	}
}

func TestOfficialVelocitiesAndAngles(t *testing.T) {
	v := loadVectors(t)
	c, codec := wire.Codec{Game: v.game}, v.playing()
	for name, velocity := range map[string]geom.Vec{
		"zero": {}, "subnormal": geom.V(1e-5, 0, 0), "small": geom.V(0.25, -0.5, 0.125), "nan": geom.V(math.NaN(), 1, 0),
		"scale_one_exact": geom.V(1, -1, 0.5), "scale_three": geom.V(2, -1, 3), "scale_four": geom.V(1.5, -3.25, 2),
		"scale_large": geom.V(100.5, -0.5, 20), "clamped": geom.V(1e20, -1e20, 0),
	} {
		c.Write(nil)
		wire.PackedVec(&c, &velocity)
		v.expect("lp_vec3."+name, c.Bytes())
		frame, err := codec.Encode(proto.Clientbound, &proto.EntityVelocity{Entity: 42, Velocity: velocity})
		if v.expect("packet.set_entity_motion."+name, frame.Body); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var read geom.Vec
		c.Read(v.bytes("lp_vec3." + name))
		if wire.PackedVec(&c, &read); name != "nan" && name != "clamped" && !(read.Dist(velocity) < tolerance*(1+velocity.Len())) {
			t.Errorf("%s is read as %v", name, read)
		}
	}
	for degrees := range strings.FieldsSeq("0 90 -45.5 179.9 -179.9") {
		angle, _ := strconv.ParseFloat(degrees, 32)
		c.Write(nil)
		if wire.Angle(&c, new(float32(angle))); int32(int8(c.Bytes()[0])) != v.number("packed_degrees."+degrees) {
			t.Errorf("%s° is written as %x", degrees, c.Bytes())
		}
	}
}

func TestOfficialPalettes(t *testing.T) {
	v := loadVectors(t)
	stone, dirt := data.State(v.number("block_state_id.stone")), data.State(v.number("block_state_id.dirt"))
	plains, desert := world.Biome(v.number("biome_id.plains")), world.Biome(v.number("biome_id.desert"))
	for _, c := range []struct {
		blocks, biomes string
		states         [3]data.State
		firstBiomes    [2]world.Biome
	}{
		{"single_air", "biome_single", [3]data.State{}, [2]world.Biome{plains, plains}},
		{"single_stone", "biome_linear_two", [3]data.State{stone, stone, stone}, [2]world.Biome{desert, plains}},
		{"linear_two", "biome_single", [3]data.State{stone}, [2]world.Biome{plains, plains}},
		{"linear_three", "biome_single", [3]data.State{stone, dirt}, [2]world.Biome{plains, plains}},
	} {
		w, counts := world.New(v.game, 0, 16), make([]byte, 4)
		if err := w.Load(geom.ChunkPos{}, world.Wire{Data: slices.Concat(counts, v.bytes("palette."+c.blocks), v.bytes("palette."+c.biomes))}); err != nil {
			t.Fatal(err)
		}
		column := w.Column(geom.ChunkPos{})
		states := [3]data.State{column.State(0, 0, 0), column.State(1, 0, 0), column.State(2, 0, 0)}
		if biomes := [2]world.Biome{column.Biome(0, 0, 0), column.Biome(4, 0, 0)}; states != c.states || biomes != c.firstBiomes {
			t.Errorf("%s with %s: the first blocks are %v and the first biomes %v", c.blocks, c.biomes, states, biomes)
		}
		v.expect("palette."+c.blocks, column.Wire(64).Data[len(counts):][:len(v.bytes("palette."+c.blocks))])
	}
}

// No vector is a whole chunk, so one is put together from its parts.
func TestOfficialHeightmapsAndLight(t *testing.T) {
	v := loadVectors(t)
	heights, levels := make([]int64, 37), make([]byte, proto.LightBytes)
	for i := range heights {
		heights[i] = 0x0123456789abcdef + int64(i)
	}
	for i := range levels {
		levels[i] = byte(i)
	}
	maps := []proto.Heightmap{{Kind: "WORLD_SURFACE", Heights: []int64{1, 2}}, {Kind: "MOTION_BLOCKING", Heights: heights}}
	sky := proto.LightLayer{Lit: []uint64{2}, Dark: []uint64{1 | 1<<3 | 1<<25}, Levels: levels}
	origin, noBlocks, secondSection := make([]byte, 8), make([]byte, 2), []byte{1, 0, 0, 0, 0, 0, 0, 0, 2}
	body := slices.Concat(origin, v.bytes("heightmaps.two"), noBlocks,
		secondSection, v.bytes("bitset.empty"), v.bytes("bitset.0_3_25"), v.bytes("bitset.empty"),
		v.bytes("light.one_layer"), v.bytes("light.no_layers"))

	frame, err := v.playing().Encode(proto.Clientbound, &proto.Chunk{Heightmaps: maps, Light: proto.Light{Sky: sky}})
	if err != nil || !bytes.Equal(frame.Body, body) {
		t.Fatalf("wrote %.80x, want %.80x: %v", frame.Body, body, err)
	}
	p, err := v.playing().Decode(proto.Clientbound, frame)
	if read, ok := p.(*proto.Chunk); !ok || !reflect.DeepEqual(read.Heightmaps, maps) || !reflect.DeepEqual(read.Light.Sky, sky) {
		t.Errorf("read %.200v: %v", p, err)
	}
}

// A particle's options are only passed over, so the check is that the field ends where the vector does.
func TestOfficialParticles(t *testing.T) {
	v := loadVectors(t)
	id, _ := v.game.Packets("play", true).ID("entity_metadata")
	serializer, _ := v.game.Registry("entity_data_serializer").ID("particle")
	const known = "flame block item dust dust_color_transition entity_effect vibration dragon_breath effect sculk_charge shriek trail"
	for name := range strings.FieldsSeq(known) {
		kind, _ := v.game.Registry("particle_type").ID(name)
		value := append([]byte{byte(kind)}, v.bytes("particle." + name)[1:]...)
		const entity, index, end = 9, 0, 0xff
		body := slices.Concat([]byte{entity, index, byte(serializer)}, value, []byte{end})
		p, err := v.playing().Decode(proto.Clientbound, proto.Frame{ID: id, Body: body})
		want := []proto.Field{{Value: proto.Opaque{Type: "particle", Data: value}}}
		if read, ok := p.(*proto.EntityMetadata); !ok || !reflect.DeepEqual(read.Fields, want) {
			t.Errorf("%s: %x is read as %v: %v", name, value, p, err)
		}
	}
}

func TestOfficialFacesAndEquipmentSlots(t *testing.T) {
	v := loadVectors(t)
	for _, face := range geom.Faces {
		if want := v.number("java_enum.Direction." + strings.ToUpper(face.String())); int32(face) != want {
			t.Errorf("%v is %d, want %d", face, int32(face), want)
		}
	}
	for name, slot := range map[string]proto.EquipmentSlot{
		"mainhand": proto.SlotMainHand, "offhand": proto.SlotOffHand, "feet": proto.SlotFeet, "legs": proto.SlotLegs,
		"chest": proto.SlotChest, "head": proto.SlotHead, "body": proto.SlotBody, "saddle": proto.SlotSaddle,
	} {
		if want := v.number("equipment_slot." + name); int32(slot) != want {
			t.Errorf("%s is %d, want %d", name, int32(slot), want)
		}
	}
}

func TestOfficialPackets(t *testing.T) {
	v := loadVectors(t)
	id, hi := uuid.MustParse("00112233-4455-6677-8899-aabbccddeeff"), text.Literal("hi")
	stack := func(name string, count int) item.Stack {
		return item.New(v.game.Items().ByID(v.number("item_id."+name)), count)
	}
	codec := proto.NewCodec(v.game)
	codec.SetState(proto.Configuration)
	damageTypes := make([]proto.RegistryEntry, v.number("damage_type_id.generic")+1)
	damageTypes[v.number("damage_type_id.arrow")].Name, damageTypes[len(damageTypes)-1].Name = "arrow", "generic"
	if _, err := codec.Encode(proto.Clientbound, &proto.RegistryData{Registries: []proto.Registry{{Name: "damage_type", Entries: damageTypes}}}); err != nil {
		t.Fatal(err)
	}
	codec.SetState(proto.Play)
	notch := proto.ListedPlayer{
		UUID: id, Name: "Notch", Properties: []proto.Property{{Name: "textures", Value: "dGV4dHVyZQ==", Signature: "c2lnbmF0dXJl"}},
		GameMode: proto.Creative, Listed: true, Latency: 42, DisplayName: new(text.Literal("Notch")), Order: 7, Hat: true,
	}
	var fields []proto.Field
	for i, value := range []any{
		uint8(0x21), int32(-1234), int64(1234567890123), float32(12.5), "hello", true, hi, &hi, (*text.Component)(nil),
		stack("diamond_sword", 3), item.Stack{}, geom.P(1, -2, 3),
	} {
		fields = append(fields, proto.Field{Index: uint8(i), Value: value})
	}
	for name, p := range map[string]proto.Packet{
		"add_entity": &proto.SpawnEntity{
			Entity: 42, UUID: id, Type: v.game.Entities().ByID(v.number("entity_type_id.pig")), HeadYaw: 179.9, Data: 7,
			Placement: proto.Placement{Pos: geom.V(1.5, 64.0625, -2.25), Velocity: geom.V(0.25, -0.5, 0.125), Rotation: geom.Rotation{Yaw: -45.5, Pitch: 12}},
		},
		"set_entity_data":            &proto.EntityMetadata{Entity: 42, Fields: fields},
		"set_entity_data.empty":      &proto.EntityMetadata{Entity: 1},
		"set_equipment":              &proto.Equipment{Entity: 42, Items: []proto.Equipped{{Stack: stack("diamond_sword", 1)}, {Slot: proto.SlotHead}, {Slot: proto.SlotSaddle, Stack: stack("stone", 64)}}},
		"set_equipment.single":       &proto.Equipment{Entity: 1, Items: []proto.Equipped{{Slot: proto.SlotOffHand, Stack: stack("stone", 2)}}},
		"player_info_update":         &proto.PlayerList{Parts: 0xff &^ proto.ListChatSession, Players: []proto.ListedPlayer{notch}},
		"player_abilities":           &proto.Abilities{Invulnerable: true, MayFly: true, InstantBuild: true, FlySpeed: 0.05, WalkSpeed: 0.1},
		"player_abilities.none":      &proto.Abilities{},
		"section_blocks_update":      &proto.SectionChange{Changes: []proto.BlockChange{{Pos: geom.P(49, -13, 114), State: 1}, {Pos: geom.P(63, -1, 112), State: 10}}},
		"update_mob_effect.slowness": &proto.Effect{Entity: 42, Name: "slowness", Amplifier: 3, Ticks: 30, Particles: true, Icon: true},
		"update_mob_effect.speed":    &proto.Effect{Entity: 42, Name: "speed", Amplifier: 1, Ticks: -1, Particles: true, Icon: true},
		"remove_mob_effect.slowness": &proto.RemoveEffect{Entity: 42, Name: "slowness"},
		"container_set_content":      &proto.WindowContents{Window: 3, StateID: 17, Slots: []item.Stack{stack("stone", 64), {}, stack("diamond_sword", 1)}, Cursor: stack("stone", 2)},
		"container_set_slot":         &proto.SetSlot{Window: 3, StateID: 17, Slot: 9, Stack: stack("diamond_sword", 1)},
		"container_set_slot.cursor":  &proto.SetSlot{StateID: 1, Slot: -1},
		"damage_event":               &proto.Damage{Entity: 42, Type: "arrow", Direct: proto.NoEntity},
		"damage_event.full":          &proto.Damage{Entity: 1, Type: "generic", Attacker: 7, Direct: 9, From: new(geom.V(1.5, -2, 0.25))},
		"hurt_animation":             &proto.HurtAnimation{Entity: 42, Yaw: 90},
		"player_combat_kill":         &proto.Death{Entity: 42, Message: hi},
		"remove_entities":            &proto.RemoveEntities{Entities: []int32{1, 300}},
		"remove_entities.empty":      &proto.RemoveEntities{},
		"set_health":                 &proto.Health{Health: 20, Food: 20, Saturation: 5},
		"set_experience":             &proto.Experience{Progress: 0.5, Level: 30},
		"update_attributes":          &proto.Attributes{Entity: 42, Attributes: []proto.Attribute{{Name: "armor_toughness", Base: 3}}},
		"update_attributes.modifier": &proto.Attributes{Entity: 42, Attributes: []proto.Attribute{{
			Name: "armor_toughness", Base: 3, Modifiers: []proto.Modifier{{ID: "hi", Amount: 0.5, Operation: proto.AddMultipleOfBase}},
		}}},
		"player_info_update.minimal": &proto.PlayerList{
			Parts: proto.ListJoin &^ proto.ListGameMode, Players: []proto.ListedPlayer{{UUID: id, Name: "Bare"}, notch},
		},
	} {
		frame, err := codec.Encode(proto.Clientbound, p)
		if err != nil {
			t.Fatal(err)
		}
		v.expect("packet."+name, frame.Body)
		read, err := codec.Decode(proto.Clientbound, proto.Frame{ID: frame.ID, Body: v.bytes("packet." + name)})
		if err == nil {
			frame, err = codec.Encode(proto.Clientbound, read)
		}
		if v.expect("packet."+name, frame.Body); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
