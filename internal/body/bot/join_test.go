package bot_test

import (
	"context"
	"net"
	"reflect"
	"slices"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
)

func walkTo(pos geom.Pos) bot.Work {
	return func(t *bot.Task) error {
		_, err := travel.Go(t, path.Block(pos), travel.Options{})
		return err
	}
}

func TestConfigurationAnswersEveryQuestion(t *testing.T) {
	p, pack := newPuppet(t, data.Latest()), uuid.MustParse("5f0c2f5e-6d0b-4c3b-9f4e-0123456789ab")
	p.send(&proto.LoginPluginRequest{ID: 3, Channel: "velocity:player_info"})
	p.login()
	p.send(
		&proto.KnownPacks{Packs: []proto.Pack{{Namespace: "minecraft", ID: "core", Version: "26.1"}}},
		&proto.ResourcePack{ID: pack, URL: "pack.zip", Required: true},
		&proto.KeepAlive{ID: 11}, &proto.Ping{ID: 12}, &proto.CookieRequest{Key: "a:b"}, &proto.CodeOfConduct{Text: "be kind"},
	)
	p.step(1)
	for _, want := range []proto.Packet{
		&proto.LoginPluginResponse{ID: 3}, &proto.ResourcePackStatus{ID: pack, Status: proto.PackLoaded},
		&proto.KeepAlive{ID: 11}, &proto.Pong{ID: 12}, &proto.CookieResponse{Key: "a:b"}, &proto.AcceptCodeOfConduct{},
	} {
		if !slices.ContainsFunc(p.heard, func(got proto.Packet) bool { return reflect.DeepEqual(got, want) }) {
			t.Errorf("the bot did not send %T%+[1]v", want)
		}
	}
	if packs := heard[*proto.KnownPacks](p); len(packs) != 1 || len(packs[0].Packs) > 0 {
		t.Errorf("the bot claims to know the packs %v", packs)
	}
	p.configure()
	p.enter(selfID)
}

func TestAStalledJoinNamesItsStage(t *testing.T) {
	join := func(p *puppet) { p.send(&proto.JoinGame{Entity: selfID, Arrival: arrival("overworld")}) }
	place := func(p *puppet) { p.send(&proto.Teleport{Placement: proto.Placement{Pos: spawn.Feet()}}) }
	steps := []func(*puppet){(*puppet).login, (*puppet).configure, join, place}
	for done, want := range []string{"finish login", "finish configuration", "no world", "where the player is", "no usable chunk at 0 5 0"} {
		p := newPuppet(t, data.Latest())
		for _, step := range steps[:done] {
			step(p)
		}
		for range patience + 2 {
			if done > 0 && p.bot.Err() == nil {
				p.send(&proto.KeepAlive{}) // which must not put off the deadline
			}
			p.step(1)
		}
		wantFailure(t, p.bot.Err(), fault.Timeout, "puppet:1", "10 s", want)
	}
}

func TestASilentServerEndsTheBotAndItsWork(t *testing.T) {
	p := playing(t, data.Latest())
	job := p.bot.Start("walk", forever)
	p.step(patience + 1)
	wantFailure(t, job.Status().Err, bot.Disconnected, "nothing for 10 s")
	wantFailure(t, p.bot.Start("late", forever).Status().Err, bot.Disconnected)
}

func TestAKickGivesItsReason(t *testing.T) {
	p := newPuppet(t, data.Latest())
	p.send(&proto.Disconnect{Reason: text.Translate("multiplayer.disconnect.not_whitelisted")})
	p.step(1)
	wantFailure(t, p.bot.Err(), bot.Rejected, "during login", "white-listed", "add the player to the whitelist")

	p = playing(t, data.Latest())
	p.send(&proto.Disconnect{Reason: text.Literal("§cbye\nnow")})
	p.step(1)
	wantFailure(t, p.bot.Err(), bot.Disconnected, `"bye\nnow"`)
}

func TestAProxyChangesServerInMidWalk(t *testing.T) {
	p := playing(t, data.Latest())
	p.send(&proto.SpawnEntity{Entity: 50, Type: p.game.Entities().Named("cow")})
	walk := p.bot.Start("walk", walkTo(geom.P(14, 5, 14)))
	p.step(10)
	cow := p.bot.Entities.Get(50)
	p.heard = nil
	p.send(&proto.StartConfiguration{})
	p.step(20)
	if len(p.heard) != 1 || len(heard[*proto.ConfigurationAcknowledged](p)) != 1 {
		t.Errorf("the bot sent %v, and not the acknowledgement alone", p.heard)
	}
	wantFailure(t, walk.Status().Err, bot.WorldChanged, "another server")
	if p.bot.World.Len() > 0 || !cow.Gone {
		t.Error("the old world is still there")
	}

	const newID = 99
	again := p.bot.Start("walk again", walkTo(geom.P(-8, 5, 3)))
	p.configure()
	p.enter(newID)
	p.must(p.finish(again))
	if commands := heard[*proto.PlayerCommand](p); len(commands) == 0 || commands[0].Entity != newID {
		t.Errorf("the bot sprints as %+v", commands)
	}
}

// listen serves each connection on loopback until the test ends.
func listen(t *testing.T, serve func(net.Listener)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go serve(listener)
	return listener.Addr().String()
}

func TestAClosedPortSaysWhatToCheck(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	_, err = bot.Connect(t.Context(), proto.Dialer{}, listener.Addr().String(), "", bot.Config{})
	wantFailure(t, err, proto.Unreachable, listener.Addr().String(), "server is running")
}

func TestABadNameIsRefusedBeforeDialling(t *testing.T) {
	dialer := proto.Dialer{DialContext: func(context.Context, string, string) (net.Conn, error) {
		t.Error("the bot dialled")
		return nil, net.ErrClosed
	}}
	_, err := bot.Connect(t.Context(), dialer, "127.0.0.1", "", bot.Config{Name: "two words"})
	wantFailure(t, err, fault.BadArgument, "two words")
}

// advertise answers requests for the status with a protocol number, and hands logins to a real server.
func advertise(t *testing.T, protocol int, server *practice.Server) string {
	return listen(t, func(listener net.Listener) {
		first, err := listener.Accept()
		if err != nil {
			return
		}
		var status proto.ServerStatus
		status.Version.Name, status.Version.Protocol = "Future 99", protocol
		session := proto.NewSession(proto.Socket(first), server.Game(), proto.Server)
		_, _ = session.Await(t.Context()) // the bot's error tells of any failure here
		_ = session.Send(status.Response())
		session.Close()
		_ = server.Serve(listener)
	})
}

func TestAnUnknownVersionIsNamedAndCanBeOverridden(t *testing.T) {
	for _, protocol := range []int{9999, -1} {
		server, err := practice.New(practice.Config{Game: data.MustLoad("1.21.4"), Scenario: "flat", ViewDistance: 2})
		if err != nil {
			t.Fatal(err)
		}
		address := advertise(t, protocol, server)
		_, err = bot.Connect(t.Context(), proto.Dialer{}, address, "", bot.Config{})
		wantFailure(t, err, data.UnsupportedVersion, "1.16.5", data.Latest().Name, "Future 99")

		ctx, cancel := context.WithCancel(t.Context())
		go server.Run(ctx)
		b, err := bot.Connect(ctx, proto.Dialer{}, address, "1.21.4", bot.Config{})
		if err != nil {
			t.Fatal(err)
		}
		cancel()
		if err := b.Run(ctx); err == nil || b.Err() == nil {
			t.Error("the bot ran on after its context had ended")
		}
	}
}

func TestJoinsThePracticeWorld(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game})
		a.Server.SetDayTime(18_000)
		a.Server.SetWeather(practice.Thunder)
		a.Give("bread", 3)
		a.Step(35 * bot.TicksPerSecond) // past two keep-alives
		b := a.Bot
		if !b.Ready() || b.Body.Pos != a.Player.Pos() || b.BlockAt(spawn.Down()).Name != "grass_block" || b.BiomeAt(spawn) != "plains" {
			t.Errorf("the bot is at %v on %s in %q: %v", b.Body.Pos, b.BlockAt(spawn.Down()).Name, b.BiomeAt(spawn), b.Err())
		}
		if b.Clock.DayTime != a.Server.DayTime() || !b.Clock.Night() || b.Weather.String() != "thunder" {
			t.Errorf("the time is %d, not %d, and the weather %v", b.Clock.DayTime, a.Server.DayTime(), b.Weather)
		}
		if b.Inventory.Count(a.Item("bread")) != 3 || len(b.Skipped()) > 0 {
			t.Errorf("the inventory is %v, and %v were skipped", b.Inventory.Slots, b.Skipped())
		}
	})
}
