package mirror_test

import (
	"context"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/mirror"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// patience bounds a wait on a socket, however busy the machine is.
const patience = time.Minute

type rig struct {
	*arena.Arena
	t      *testing.T
	mirror *mirror.Mirror
}

func newRig(t *testing.T, game *data.Game) *rig {
	m, err := mirror.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return &rig{arena.New(t, arena.Config{Game: game, Bot: bot.Config{Tap: m}}), t, m}
}

// client is a viewer that keeps a state, as a bot does.
type client struct {
	*state.State
	t       *testing.T
	session *proto.Session
	heard   []proto.Packet
}

func (r *rig) dial(game *data.Game) *client {
	conn, err := net.Dial("tcp", r.mirror.Addr().String())
	if err != nil {
		r.t.Fatal(err)
	}
	c := &client{State: state.New(game, "Viewer", uuid.Nil), t: r.t, session: proto.NewSession(proto.Socket(conn), game, proto.Client)}
	r.t.Cleanup(func() { c.session.Close() })
	c.send(proto.Address{Host: "localhost"}.Handshake(game, proto.IntentLogin), &proto.LoginStart{Name: "Viewer"})
	return c
}

// watch returns a viewer who has been sent all that it has missed, of which the health is the last.
func (r *rig) watch() *client {
	c := r.dial(r.Game)
	c.until("the health", func() bool { return len(heard[*proto.Health](c)) > 0 })
	return c
}

func (c *client) send(packets ...proto.Packet) {
	for _, p := range packets {
		if err := c.session.Offer(p); err != nil {
			c.t.Fatal(err)
		}
	}
}

func (c *client) until(what string, condition func() bool) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for !condition() {
		packet, err := c.session.Await(ctx)
		if err != nil {
			c.t.Fatalf("waiting for %s: %v", what, err)
		}
		c.Apply(packet)
		switch c.heard = append(c.heard, packet); p := packet.(type) {
		case *proto.LoginSuccess:
			c.send(&proto.LoginAcknowledged{})
		case *proto.FinishConfiguration:
			c.send(p)
		case *proto.Teleport:
			c.send(&proto.TeleportConfirm{ID: p.ID})
		}
	}
}

func heard[P proto.Packet](c *client) (packets []P) {
	for _, packet := range c.heard {
		if p, ok := packet.(P); ok {
			packets = append(packets, p)
		}
	}
	return packets
}

// difference names the first thing that the viewer does not see as the bot does, or returns "".
func (c *client) difference(b *bot.Bot) string {
	switch {
	case c.Dimension != b.Dimension || !slices.Equal(c.World.Chunks(), b.World.Chunks()):
		return "chunks"
	case c.Body.Pos != b.Self.Pos || c.Body.Look != b.Self.Rotation:
		return "position"
	case c.Self.Health != b.Self.Health || c.Self.Food != b.Self.Food:
		return "health"
	case c.Windows.OpenID() != b.Windows.OpenID() || c.Inventory.Selected != b.Inventory.Selected:
		return "window"
	case c.Entities.Len() != b.Entities.Len() || !slices.Equal(c.Bosses, b.Bosses):
		return "entities"
	}
	for slot, stack := range b.CurrentView().Contents() {
		if seen := c.CurrentView().Get(slot); seen.Name() != stack.Name() || seen.Count != stack.Count {
			return "slots"
		}
	}
	for _, e := range b.Entities.Near(b.Self.Pos, 1000) {
		if seen := c.Entities.Get(e.ID); seen == nil || seen.Pos.Dist(e.Pos) > 0.01 || seen.Name != e.Name || seen.CustomName() != e.CustomName() {
			return e.String()
		}
	}
	for i := range 16 * 16 * 16 {
		if pos := b.Self.Pos.Block().Offset(i&15-8, i>>8-8, i>>4&15-8); c.World.State(pos) != b.World.State(pos) {
			return "the block at " + pos.String()
		}
	}
	return ""
}

// agree waits until each viewer has heard all that has happened, and compares.
func (r *rig) agree(viewers ...*client) {
	r.t.Helper()
	r.Sync()
	mark := uuid.NewString()
	r.Player.Tell(text.Literal(mark))
	r.Step(2)
	for _, c := range viewers {
		c.until("the mark", func() bool {
			return slices.ContainsFunc(c.Log.Since(0), func(e state.Event) bool { return e.Text == mark })
		})
		// The second teleport from here comes with a beat, after all that was queued.
		c.heard = nil
		c.until("quiet", func() bool { return len(heard[*proto.Teleport](c)) > 2 })
		if what := c.difference(r.Bot); what != "" {
			r.t.Errorf("the viewer differs from the bot in %s", what)
		}
	}
}

func TestEarlyAndLateViewersSeeWhatTheBotSees(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		t.Parallel()
		r := newRig(t, game)
		early := r.watch()
		r.Join(bot.Config{Name: "Ann"})
		r.Summon("cow", geom.P(-3, 9, 3), "{NoAI:1b}").MoveTo(r.World, geom.V(-4, 5, 4), geom.Rotation{})
		r.World.Put(geom.P(2, 5, 0), "stone")
		r.World.Put(geom.P(3, 5, 2), "chest")
		r.Give("dirt", 5)
		r.Give("wooden_pickaxe", 1)
		r.Must(200, func(t *bot.Task) (err error) {
			if _, err = skill.Dig(t, geom.P(2, 5, 0), skill.DigOptions{}); err == nil {
				_, err = travel.Go(t, path.Block(geom.P(2, 5, 0)), travel.Options{})
			}
			return err
		})
		r.Step(20)
		early.until("cracks and a swing", func() bool {
			return len(heard[*proto.BlockCrack](early)) > 3 && len(heard[*proto.Animation](early)) > 0
		})
		if err := r.Bot.Send(&proto.UseOnBlock{Pos: geom.P(3, 5, 2), Face: geom.Up, Cursor: geom.V(0.5, 0.8, 0.5)}); err != nil {
			t.Fatal(err)
		}
		r.Until(10, func() bool { return r.Bot.Windows.Open != nil })
		late := r.watch()
		if len(heard[*proto.ChunkLight](late)) == 0 && len(heard[*proto.Chunk](late)[0].Light.Sky.Lit) == 0 {
			t.Error("the world is dark")
		}
		r.agree(early, late)

		r.World.Put(r.Player.Pos().Block(), "end_portal")
		r.Until(200, func() bool {
			return r.Bot.Dimension == "the_end" && len(r.Bot.Bosses) > 0 && r.Player.ChunksPending() == 0
		})
		r.agree(early, late, r.watch())
	})
}

func TestAViewerRidesAlongInABoatWithoutTheOars(t *testing.T) {
	r := newRig(t, nil)
	r.World.Fill(geom.P(2, 3, -4), geom.P(20, 4, 4), "water")
	r.Summon("oak_boat", geom.P(3, 5, 0), "")
	early := r.watch()
	r.Must(400, func(t *bot.Task) (err error) {
		if err = travel.Board(t, travel.Options{}); err == nil {
			_, err = travel.Go(t, path.Block(geom.P(15, 4, 0)), travel.Options{})
		}
		return err
	})
	r.Step(40)
	late := r.watch()
	if r.agree(early, late); r.Bot.Boat == nil || early.Self.Vehicle != nil || late.Self.Vehicle != nil {
		t.Errorf("the bot has the boat %v, and the viewers ride %v and %v", r.Bot.Boat, early.Self.Vehicle, late.Self.Vehicle)
	}
}

func TestNothingThatAViewerSendsReachesTheGame(t *testing.T) {
	r := newRig(t, nil)
	r.Give("dirt", 5)
	r.Sync()
	c, ground, start := r.watch(), geom.P(1, 4, 0), r.Player.Pos()
	<-r.mirror.Watched()
	c.World.SetState(ground, data.AirState)
	c.Inventory.Selected, c.Body.Pos = 4, geom.V(9, 9, 9)
	c.send(
		&proto.SendChat{Message: "hello"}, &proto.SendCommand{Command: "kill"}, &proto.Move{Moved: true, Pos: c.Body.Pos}, &proto.Dig{Action: proto.DropStack},
		&proto.SelectSlot{Slot: 4}, &proto.Dig{Action: proto.FinishDigging, Pos: ground, Face: geom.Up, Sequence: 7},
	)
	c.until("the answer", func() bool { return c.Digging.Acknowledged == 7 })
	r.agree(c)
	said := slices.ContainsFunc(r.Bot.Log.Since(0), func(e state.Event) bool { return strings.Contains(e.Text, "hello") })
	if said || r.Player.Pos() != start || r.Player.Count("dirt") != 5 || r.World.BlockName(ground) != "grass_block" {
		t.Errorf("the game has changed: the player is at %v with %d dirt", r.Player.Pos(), r.Player.Count("dirt"))
	}
}

func TestAViewerGetsNoTokenDownloadOrSignedChat(t *testing.T) {
	r := newRig(t, nil)
	c := r.watch()
	r.Player.Send(&proto.StoreCookie{Key: "session", Value: []byte("token")})
	r.Player.Send(&proto.CustomPayload{Channel: "plugin:login", Data: []byte("token")})
	r.Player.Send(&proto.ResourcePack{URL: "http://localhost/pack.zip"})
	r.Player.Send(&proto.Chat{Kind: proto.ChatPlayer, Type: proto.TypeChat, SenderName: text.Literal("Ann"), Content: text.Literal("hi")})
	r.Sync()
	c.until("chat", func() bool { return len(heard[*proto.Chat](c)) > 0 })
	if line := heard[*proto.Chat](c)[0]; line.Kind != proto.ChatSystem || c.Plain(line.Content) != "<Ann> hi" {
		t.Errorf("the message arrives as %+v", line)
	}
	if len(heard[*proto.StoreCookie](c))+len(heard[*proto.CustomPayload](c))+len(heard[*proto.ResourcePack](c)) > 0 {
		t.Error("the viewer was sent what was meant for the bot alone")
	}
}

func TestAViewerWhoStopsReadingIsDroppedAndHoldsNobodyUp(t *testing.T) {
	if testing.Short() {
		t.Skip("sends 140 MB to each viewer")
	}
	r := newRig(t, nil)
	stalled, keen := r.watch(), r.watch()
	id, _ := r.Game.Packets("play", true).ID("world_particles")
	bulk := proto.Frame{ID: id, Body: make([]byte, 200_000)}
	for range 14 {
		keen.heard = nil
		for range 50 {
			r.mirror.Frame(r.Bot.Ticks, proto.Clientbound, proto.Play, bulk)
		}
		r.Step(1)
		keen.until("the bulk", func() bool { return len(heard[*proto.Unhandled](keen)) == 50 })
	}
	r.agree(keen)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for {
		if _, err := stalled.session.AwaitFrame(ctx); ctx.Err() != nil {
			t.Fatal("the viewer is still connected, 140 MB behind")
		} else if err != nil {
			break
		}
	}
}

func TestAMirrorThatFallsTooFarBehindSaysSoAndTheBotGoesOn(t *testing.T) {
	r := newRig(t, nil)
	c := r.watch()
	r.mirror.Frame(r.Bot.Ticks, proto.Clientbound, proto.Play, proto.Frame{Body: make([]byte, 65<<20)})
	r.Step(5)
	for _, c := range []*client{c, r.dial(r.Game)} {
		c.until("the reason", func() bool { return len(heard[*proto.Disconnect](c)) > 0 })
		if reason := c.Plain(heard[*proto.Disconnect](c)[0].Reason); !strings.Contains(reason, "could not keep up") || r.Bot.Err() != nil {
			t.Errorf("the viewer hears %q, and the bot has %v", reason, r.Bot.Err())
		}
	}
}

func TestAnotherVersionIsToldWhichItNeeds(t *testing.T) {
	r := newRig(t, data.MustLoad("1.16.5"))
	c := r.dial(data.MustLoad("26.1"))
	c.until("the refusal", func() bool { return len(c.heard) > 0 })
	if kicks := heard[*proto.Disconnect](c); len(kicks) != 1 || !strings.Contains(c.Plain(kicks[0].Reason), "1.16.5") {
		t.Errorf("the client heard %+v", c.heard)
	}
}

func TestNoiseEndsOnlyItsOwnConnection(t *testing.T) {
	r := newRig(t, nil)
	c := r.watch()
	conn, err := net.Dial("tcp", r.mirror.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Write([]byte("\x05GET / HTTP/1.1\r\n\r\n")); err != nil {
		t.Fatal(err)
	}
	if n, err := conn.Read(make([]byte, 1)); n > 0 || err == nil {
		t.Error("noise was answered")
	}
	r.agree(c)
}

func TestATakenAddressIsRefused(t *testing.T) {
	r := newRig(t, nil)
	if _, err := mirror.Listen(r.mirror.Addr().String()); err == nil || !strings.Contains(err.Error(), "cannot listen") {
		t.Errorf("got %v", err)
	}
}
