package state_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const selfID = 1

var golem, alex, eve = proto.OfflineUUID("Golem"), proto.OfflineUUID("Alex"), proto.OfflineUUID("Eve")

var eachVersion = datatest.Each

// joined returns the state of a player who has joined Alex and Eve in the overworld.
func joined(game *data.Game) *state.State {
	s := state.New(game, "Golem", golem)
	apply(s,
		&proto.JoinGame{Entity: selfID, Arrival: proto.Arrival{World: "overworld"}},
		&proto.Teleport{Placement: proto.Placement{Pos: geom.V(0.5, 5, 0.5)}}, &proto.Health{Health: 20, Food: 20},
		listed(alex, "Alex"), listed(golem, "Golem"), listed(eve, "Eve"),
	)
	s.Advance()
	return s
}

func listed(id uuid.UUID, name string) proto.Packet {
	return &proto.PlayerList{Parts: proto.ListJoin, Players: []proto.ListedPlayer{{UUID: id, Name: name}}}
}

// apply returns the events that the packets cause, as text.
func apply(s *state.State, packets ...proto.Packet) string {
	since := s.Log.Last()
	for _, p := range packets {
		s.Apply(p)
	}
	var lines []string
	for _, e := range s.Log.Since(since) {
		lines = append(lines, fmt.Sprintf("%s: %s", e.Kind, e.Text))
	}
	return strings.Join(lines, "; ")
}

func spawn(s *state.State, id int32, kind string, pos geom.Vec) *state.Entity {
	s.Apply(&proto.SpawnEntity{Entity: id, UUID: alex, Type: s.Game.Entities().Named(kind), Placement: proto.Placement{Pos: pos}})
	return s.Entities.Get(id)
}

func TestEventsSayWhatHappened(t *testing.T) {
	s := joined(data.Latest())
	if events := s.Log.Since(0); len(events) > 0 {
		t.Errorf("joining gave %v", events)
	}
	spawn(s, 2, "zombie", geom.V(1, 5, 1))
	nether := proto.Arrival{World: "the_nether", Dimension: proto.RegistryEntry{Data: nbt.Compound{"min_y": nbt.Int(0), "height": nbt.Int(128)}}}
	for _, row := range []struct {
		packets []proto.Packet
		want    string
	}{
		{[]proto.Packet{&proto.PlayerListRemove{Players: []uuid.UUID{eve}}, listed(eve, "Eve"), listed(eve, "Eve")}, "leave: Eve left; join: Eve joined"},
		{[]proto.Packet{&proto.Damage{Entity: selfID, Type: "mob_attack", Attacker: 2}, &proto.Health{Health: 17}}, "hurt: lost 3 health, 17 left: mob_attack by zombie"},
		{[]proto.Packet{&proto.Health{Health: 18}, &proto.Health{Health: 17.5}}, "hurt: lost 0.5 health, 17.5 left"},
		{[]proto.Packet{&proto.Teleport{Placement: proto.Placement{Pos: geom.V(3, 0, 4)}, Relative: proto.RelativeX | proto.RelativeY | proto.RelativeZ}}, "teleport: the server moved the player by 5.0 blocks to 3 5 4"},
		{[]proto.Packet{&proto.EntityEvent{Entity: selfID, Event: proto.EventMainHandBroke}}, "broke: the item in hand broke"},
		{[]proto.Packet{&proto.Health{}, &proto.Death{Entity: selfID, Message: text.Translate("death.attack.lava", text.Literal("Golem"))}}, "hurt: lost 17.5 health, 0 left; death: Golem tried to swim in lava"},
		{[]proto.Packet{&proto.Respawn{Arrival: proto.Arrival{World: "overworld"}}, &proto.Teleport{}, &proto.Health{Health: 10}}, "respawn: respawned in overworld"},
		{[]proto.Packet{&proto.Respawn{Arrival: nether}}, "world_change: went from overworld to the_nether"},
	} {
		if got := apply(s, row.packets...); got != row.want {
			t.Errorf("got %q, want %q", got, row.want)
		}
	}
	if s.World.Height() != 128 || s.Entities.Len() > 0 || *s.Self.LastDeath != (proto.GlobalPos{World: "overworld", Pos: geom.P(3, 5, 4)}) {
		t.Errorf("the world is %d high with %d entities, after a death at %v", s.World.Height(), s.Entities.Len(), s.Self.LastDeath)
	}
}

func TestTheLogKeepsTheLatestEventsAndBoundsTheirText(t *testing.T) {
	s := joined(data.Latest())
	s.Apply(&proto.Chat{Content: text.Literal(strings.Repeat("完", 10_000))})
	first := s.Log.Since(0)
	for range 5 * state.LogSize {
		s.Apply(&proto.Chat{Content: text.Literal("again")})
	}
	all := s.Log.Since(-1)
	if n := len(all); n < state.LogSize || n > 2*state.LogSize || all[0].Seq+n-1 != s.Log.Last() || len(s.Log.Since(s.Log.Last()-3)) != 3 || len(s.Log.Since(math.MaxInt)) > 0 {
		t.Errorf("the log holds %d events from %d to %d", n, all[0].Seq, s.Log.Last())
	}
	if got := first[0].Text; len(got) > 5000 || !strings.HasSuffix(got, "完…") {
		t.Errorf("the first event has %d bytes", len(got))
	}
}

func TestEntitiesFollowTheirPackets(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		s := joined(game)
		cow, player := spawn(s, 2, "cow", geom.V(9, 5, 0)), spawn(s, 3, "player", geom.V(4, 5, 0))
		apply(s,
			&proto.EntityMove{Entity: 2, Moved: true, Delta: geom.V(-7, 0, 0)},
			new(proto.EntityMetadata{Entity: 2}).Set(cow.Type, "baby", true).Set(cow.Type, "health", float32(4)),
			new(proto.EntityMetadata{Entity: 2}).Set(cow.Type, "health", float32(3)),
		)
		health, _ := cow.ShownHealth()
		if near := s.Entities.Near(s.Body.Pos, 5); len(near) != 2 || near[0] != cow || health != 3 || cow.Box().Max.Y > 5.8 {
			t.Errorf("near are %v; the calf has %v health and the box %v", near, health, cow.Box())
		}
		if apply(s, &proto.RemoveEntities{Entities: []int32{2, 99}}); !cow.Gone || s.PlayerEntity("ALEX") != player || s.PlayerEntity("") != nil {
			t.Error("the cow has stayed, or Alex has gone")
		}
	})
}

func TestRidersNeverFormALoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, ids := joined(data.Latest()), rapid.Int32Range(selfID, 5)
		for range 30 {
			switch id := ids.Draw(t, "entity"); rapid.IntRange(0, 3).Draw(t, "action") {
			case 0:
				spawn(s, id, "oak_boat", geom.V(float64(id), 5, 0))
			case 1:
				s.Apply(&proto.RemoveEntities{Entities: []int32{id}})
			default:
				s.Apply(&proto.Passengers{Vehicle: id, Passengers: rapid.SliceOfN(ids, 0, 3).Draw(t, "riders")})
			}
			vehicle := s.Self.Vehicle
			if rows := vehicle != nil && vehicle.Passengers[0] == &s.Self.Entity; rows != (s.Boat != nil) || vehicle != nil && vehicle.Gone {
				t.Fatalf("the player rides %+v, with the boat %v", vehicle, s.Boat)
			}
			for depth := 0; vehicle != nil; vehicle, depth = vehicle.Vehicle, depth+1 {
				if depth > 5 {
					t.Fatal("the riders form a loop")
				}
			}
		}
	})
}

func TestTheBodyGetsItsTraitsFromTheServer(t *testing.T) {
	s := joined(data.Latest())
	apply(s,
		&proto.Attributes{Entity: selfID, Attributes: []proto.Attribute{{Name: "movement_speed", Base: 0.1, Modifiers: []proto.Modifier{
			{ID: "sprinting", Amount: 0.3, Operation: proto.MultiplyTotal}, {ID: "effect.speed", Amount: 1, Operation: proto.MultiplyTotal},
		}}}},
		&proto.Effect{Entity: selfID, Name: "jump_boost", Amplifier: 1, Ticks: 100}, &proto.Health{Health: 20, Food: 6},
	)
	if got := s.Body.Traits; got.MovementSpeed != 0.2 || got.JumpBoost != 2 || got.CanSprint() {
		t.Errorf("the traits are %+v", got)
	}
	apply(s, &proto.RemoveEffect{Entity: selfID, Name: "jump_boost"}, &proto.GameEvent{Kind: proto.GameModeChanges, Value: float32(proto.Creative)})
	if got := s.Body.Traits; got.JumpBoost != 0 || !got.MayFly {
		t.Errorf("the traits are %+v", got)
	}
}

// FuzzApply feeds a state whatever decodes, as runs of a packet's id, its length and its body.
func FuzzApply(f *testing.F) {
	game := data.Latest()
	codec := proto.NewCodec(game)
	codec.SetState(proto.Play)
	for _, p := range proto.Kinds(game, proto.Clientbound, proto.Play) {
		if frame, err := codec.Encode(proto.Clientbound, p); err == nil {
			f.Add(append([]byte{byte(frame.ID), byte(len(frame.Body))}, frame.Body...))
		}
		codec.SetState(proto.Play)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		s := joined(game)
		spawn(s, 0, "oak_boat", geom.Vec{})
		for len(input) >= 2 {
			end := min(2+int(input[1]), len(input))
			codec.SetState(proto.Play)
			if p, err := codec.Decode(proto.Clientbound, proto.Frame{ID: int32(input[0]), Body: input[2:end]}); err == nil {
				s.Apply(p)
			}
			input = input[end:]
		}
		if !s.Body.Pos.Finite() || !s.Body.Vel.Finite() {
			t.Errorf("the body is at %v, moving by %v", s.Body.Pos, s.Body.Vel)
		}
	})
}
