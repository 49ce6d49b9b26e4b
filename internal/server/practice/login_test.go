package practice

import (
	"encoding/json"
	"log/slog"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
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

func TestStatusNamesTheVersionAndThePlayers(t *testing.T) {
	r := newRig(t, Config{MOTD: "hello", MaxPlayers: 3})
	r.join("Ann")
	c := r.connect()
	c.do(&proto.Handshake{Protocol: 4, Intent: proto.IntentStatus}, &proto.StatusRequest{}, &proto.StatusPing{Payload: 7})
	var status proto.ServerStatus
	if err := json.Unmarshal([]byte(received[*proto.StatusResponse](c)[0].JSON), &status); err != nil {
		t.Fatal(err)
	}
	if game, _ := status.Game(); game != r.game || status.Description.Text != "hello" || status.Players.Max != 3 || status.Players.Sample[0].Name != "Ann" {
		t.Errorf("the status is %+v", status)
	}
	if pongs := received[*proto.StatusPing](c); len(pongs) != 1 || pongs[0].Payload != 7 || !c.hungUp {
		t.Errorf("the ping was answered with %v", pongs)
	}
}

func TestOfflineIDIsTheOfficialServers(t *testing.T) {
	if got, want := OfflineID("Notch").String(), "b50ad385-829d-3141-a216-7e7d7539ba7f"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALoginIsRefusedWithItsReason(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game, MaxPlayers: 1})
		r.Hooks.Admit = func(name string, _ uuid.UUID) (text.Component, bool) { return text.Literal("banned"), name != "Eve" }
		old, idle, eve, spaced := r.connect(), r.connect(), r.knock("Eve"), r.knock("a b")
		old.send(&proto.Handshake{Protocol: 47, Intent: proto.IntentLogin})
		idle.send(proto.Address{}.Handshake(game, proto.IntentLogin))
		first, second := r.knock("Ann"), r.knock("Bob")
		r.run(loginTicks + 1)
		old.expectKick("multiplayer.disconnect.incompatible")
		idle.expectKick("multiplayer.disconnect.slow_login")
		eve.expectKick("banned")
		spaced.expectKick("disconnect.genericReason")
		second.expectKick("multiplayer.disconnect.server_full")
		r.expectCorrections(BadPacket)
		if first.hungUp {
			t.Errorf("the first to come was kicked: %s", first.goodbye)
		}
	})
}

func TestASecondLoginTakesOverThePlayer(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game, MaxPlayers: 1})
		first := r.join("Ann")
		first.hold("diamond", 3)
		first.Hurt(5)
		first.moveTo(geom.V(3, 5, 3))
		second := r.join("Ann")
		first.expectKick("multiplayer.disconnect.duplicate_login")
		if second.at != geom.V(3, 5, 3) || second.Count("diamond") != 3 || second.Health() != first.Health() || len(r.Players()) != 1 {
			t.Errorf("the player is back at %v with %d diamonds and %v health", second.at, second.Count("diamond"), second.Health())
		}
	})
}

func TestTheLogHasTheOfficialLines(t *testing.T) {
	r := newRig(t, Config{})
	var lines []string
	r.Hooks.Log = func(_ slog.Level, line string) { lines = append(lines, line) }
	c := r.join("Ann")
	c.do(&proto.SendChat{Message: "100%s"})
	c.Kick(text.Literal("Bye"))
	r.run(1)
	want := []string{
		"Ann[local] logged in with entity id 1 at (0.5, 5.0, 0.5)", "Ann joined the game", "[Not Secure] <Ann> 100%s",
		"Ann lost connection: Bye", "Ann left the game",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("the log is %q, want %q", lines, want)
	}
}

func TestGarbageEndsOnlyItsOwnConnection(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		ann := r.join("Ann")
		for _, garbage := range []string{"\xff\xff\xff\xff", "\x01\x7f", "\x00", "\x02\x00\xff"} {
			for _, c := range []*puppet{r.connect(), r.join("Eve")} {
				if err := c.session.Stream().Write([]byte(garbage)); err != nil {
					t.Fatal(err)
				}
				if r.run(1); !c.hungUp {
					t.Errorf("%q was put up with during %v", garbage, c.session.State())
				}
				r.expectCorrections(BadPacket)
			}
		}
		if ann.moveTo(geom.V(1, 5, 1)); ann.hungUp || ann.pos != ann.at || len(r.clients) != 1 {
			t.Errorf("the bystander was disturbed, or some of %d connections were kept", len(r.clients))
		}
	})
}

func TestAFloodOfPacketsWaitsForLaterTicks(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	for range 2 * packetsPerTick {
		c.send(&proto.PingRequest{})
	}
	for range 2 {
		if r.run(1); len(received[*proto.PingResponse](c)) != packetsPerTick {
			t.Error("a tick did not take its share")
		}
	}
}

// FuzzPlay sends any frame, twice, as a player with a few things to click on.
func FuzzPlay(f *testing.F) {
	games := []*data.Game{data.MustLoad(data.Versions()[0]), data.Latest()}
	for i, game := range games {
		codec := proto.NewCodec(game)
		codec.SetState(proto.Play)
		for _, packet := range []proto.Packet{
			&proto.Move{Moved: true, Turned: true, Pos: geom.V(1, 5, 1)}, &proto.Dig{Pos: origin.Down()},
			&proto.UseOnBlock{Pos: origin.Offset(1, 0, 0)}, &proto.UseOnBlock{Pos: origin.Offset(0, -1, 2), Face: geom.Up},
			&proto.UseItem{Hand: proto.OffHand, Rotation: &geom.Rotation{Pitch: 60}}, &proto.Interact{Entity: 2, Kind: proto.InteractAttack},
			&proto.Click{Slot: 36}, &proto.CreativeSlot{}, &proto.SendChat{Message: "hi"}, &proto.ClientSettings{ViewDistance: -1},
		} {
			frame, err := codec.Encode(proto.Serverbound, packet)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(i == 1, uint8(frame.ID), frame.Clone().Body)
		}
	}
	f.Fuzz(func(t *testing.T, newest bool, id uint8, body []byte) {
		r := newRig(t, Config{Game: games[choose(newest, 1, 0)]})
		c := r.join("Eve")
		c.hold("oak_door", 2)
		*c.inv.Offhand() = r.stack("water_bucket")
		r.Put(origin.Offset(1, 0, 0), "chest")
		r.spawnMob("cow", origin.Offset(0, 0, 1).Feet())
		for range 2 {
			_ = c.session.WriteFrame(proto.Frame{ID: int32(id), Body: body}) // one that is too large is not sent
			r.run(1)
		}
		if !c.pos.Finite() {
			t.Errorf("the player is at %v", c.pos)
		}
		r.ClearCorrections()
	})
}
