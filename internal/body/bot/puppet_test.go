package bot_test

import (
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice/terrain"
)

const (
	selfID   = 7
	patience = 200
)

var spawn = geom.P(0, 5, 0)

// puppet is a server that sends only what a test tells it to, for what the practice world never does.
type puppet struct {
	*proto.Session
	tb   testing.TB
	game *data.Game
	bot  *bot.Bot
	// heard is all that the bot has sent since the last take.
	heard      []proto.Packet
	registries []proto.Registry
	flat       world.Wire
}

func newPuppet(tb testing.TB, game *data.Game) *puppet { return puppetFor(tb, game, bot.Config{}) }

func puppetFor(tb testing.TB, game *data.Game, config bot.Config) *puppet {
	config.Patience = patience
	client, server := proto.Pipe()
	p := &puppet{Session: proto.NewSession(server, game, proto.Server), tb: tb, game: game}
	p.bot = bot.New(client, game, proto.Address{Host: "puppet", Port: 1}, config)
	tb.Cleanup(p.bot.Close)
	column, err := terrain.Flat(game).Column(geom.ChunkPos{})
	p.must(err)
	p.flat = column.Wire(64)
	p.registries, err = proto.DefaultRegistries(game)
	p.must(err)
	p.step(1)
	return p
}

// playing returns a puppet whose bot stands at the spawn.
func playing(tb testing.TB, game *data.Game) *puppet {
	p := newPuppet(tb, game)
	p.login()
	p.configure()
	p.enter(selfID)
	return p
}

func (p *puppet) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

func (p *puppet) send(packets ...proto.Packet) {
	p.tb.Helper()
	for _, packet := range packets {
		p.must(p.Send(packet))
	}
}

// sendBytes sends a packet of play as it is written here.
func (p *puppet) sendBytes(name string, body ...byte) {
	id, _ := p.game.Packets("play", true).ID(name)
	p.must(p.WriteFrame(proto.Frame{ID: id, Body: body}))
}

// step fails the test if the bot sends anything that is not a packet of the state that it is in.
func (p *puppet) step(ticks int) {
	p.tb.Helper()
	for range ticks {
		p.bot.Step()
		for p.bot.Err() == nil {
			packet, err := p.Receive()
			if p.must(err); packet == nil {
				break
			}
			p.heard = append(p.heard, packet)
		}
	}
}

func (p *puppet) login() {
	p.send(&proto.LoginSuccess{Name: bot.DefaultName, UUID: proto.OfflineUUID(bot.DefaultName)})
	p.step(1)
}

func (p *puppet) configure() {
	if p.game.Features.Configuration {
		for _, packet := range proto.RegistryPackets(p.game, p.registries) {
			p.send(packet)
		}
		p.send(&proto.FinishConfiguration{})
		p.step(1)
	}
}

func arrival(name string) proto.Arrival {
	return proto.Arrival{World: name, Dimension: proto.RegistryEntry{Name: "overworld"}}
}

func (p *puppet) enter(entity int32) {
	p.tb.Helper()
	p.send(&proto.JoinGame{Entity: entity, Registries: p.registries, ViewDistance: 2, Arrival: arrival("overworld")})
	p.land()
}

func (p *puppet) land() {
	p.tb.Helper()
	p.send(&proto.Teleport{ID: 1, Placement: proto.Placement{Pos: spawn.Feet()}}, &proto.Health{Health: 20, Food: 20})
	for i := range int32(9) {
		p.send(&proto.Chunk{Pos: geom.ChunkPos{X: i%3 - 1, Z: i/3 - 1}, Sections: p.flat})
	}
	if p.step(3); !p.bot.Ready() {
		p.tb.Fatalf("the bot is at the stage %v: %v", p.bot.Stage(), p.bot.Err())
	}
	p.heard = nil
}

// finish steps until a job has ended.
func (p *puppet) finish(job *bot.Job) error {
	p.tb.Helper()
	for range patience {
		if p.step(1); job.Ended() {
			return job.Status().Err
		}
	}
	p.tb.Fatalf("%s did not end", job.Name)
	return nil
}

// heard returns the packets of one type that the bot has sent.
func heard[P proto.Packet](p *puppet) (found []P) {
	for _, packet := range p.heard {
		if typed, ok := packet.(P); ok {
			found = append(found, typed)
		}
	}
	return found
}

func events(b *bot.Bot, kind state.Kind) (found []state.Event) {
	for _, e := range b.Log.Since(0) {
		if e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}

// wantFailure checks an error's code, and that it is one line with a hint and all the given words.
func wantFailure(t *testing.T, err error, code fault.Code, words ...string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want the code %q", err, code)
	}
	failure := fault.From(err)
	if failure.Hint == "" || strings.Contains(failure.Line(), "\n") {
		t.Errorf("%q is not one line with a hint", failure.Line())
	}
	for _, word := range words {
		if !strings.Contains(failure.Line(), word) {
			t.Errorf("%q does not mention %q", failure.Line(), word)
		}
	}
}

func forever(t *bot.Task) error {
	for {
		t.Keys = bot.Keys{Forward: true, Sprint: true}
		if err := t.Tick(); err != nil {
			return err
		}
	}
}
