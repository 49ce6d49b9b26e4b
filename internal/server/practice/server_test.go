package practice

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

func TestEveryScenarioHasGroundToStandOn(t *testing.T) {
	for _, name := range Scenarios() {
		r := newRig(t, Config{Scenario: name})
		if c := r.join("Ann"); !c.dim.is(c.pos.Block().Down(), data.FullCube) || !c.dim.fits(c.Box()) {
			t.Errorf("%s: the player starts at %v, on %s", name, c.pos, c.dim.BlockName(c.pos.Block().Down()))
		}
	}
}

func TestBadSettingsAreExplained(t *testing.T) {
	for want, config := range map[string]Config{
		"survival, peaceful": {Scenario: "survivl"},
		"from 2 to 32":       {ViewDistance: 33},
		"-1 players":         {MaxPlayers: -1},
		"nowhere":            {World: filepath.Join(t.TempDir(), "nowhere")},
	} {
		if _, err := New(config); err == nil || !strings.Contains(fault.From(err).Line(), want) {
			t.Errorf("%+v: got %v, want a mention of %q", config, err, want)
		}
	}
}

func TestTimeAndWeatherReachTheClient(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		r.SetDayTime(dusk - 30)
		r.SetWeatherFor(Rain, 10)
		r.run(30 + clockTicks)
		clocks := received[*proto.Time](c)
		if told := clocks[len(clocks)-1].DayTime; told < dusk || told > r.DayTime() || r.daytime() {
			t.Errorf("the time is %d, and the client was told %d", r.DayTime(), told)
		}
		events := received[*proto.GameEvent](c)
		events = slices.DeleteFunc(events, func(e *proto.GameEvent) bool { return e.Kind != proto.RainLevel })
		if len(events) != 2 || events[0].Value != 1 || events[1].Value != 0 {
			t.Errorf("the rain went %v", events)
		}
		r.FreezeTime(true)
		if r.run(5); r.DayTime() != dusk+clockTicks {
			t.Errorf("the frozen time is %d", r.DayTime())
		}
	})
}

// nightOut returns a digest of all that a player is sent on a night among monsters, water and fire.
func nightOut(t *testing.T, seed int64) string {
	r := newRig(t, Config{Scenario: "night", Seed: seed, ViewDistance: 3})
	digest := sha256.New()
	c := r.knock("Ann")
	c.session.Tap = func(_ proto.Direction, _ proto.State, f proto.Frame) {
		fmt.Fprint(digest, r.Tick(), f.ID, string(f.Body))
	}
	r.run(10)
	r.SetState(r.Spawn().Offset(5, 3, 0), r.named("water"))
	r.SetState(r.Spawn().Offset(5, 3, 4), r.named("lava"))
	for _, kind := range monsterKinds {
		r.spawnMob(kind, r.roomAbove(r.Spawn().Offset(-4, 0, 0)))
	}
	r.run(400)
	return string(digest.Sum(nil))
}

func TestTheSameSeedGivesTheSameBytesAlsoUnderLoad(t *testing.T) {
	digests := make([]string, 4)
	var runs sync.WaitGroup
	for i, seed := range []int64{1, 1, 1, 2} {
		runs.Go(func() { t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { digests[i] = nightOut(t, seed) }) })
	}
	runs.Wait()
	if digests[0] != digests[1] || digests[0] != digests[2] || digests[0] == digests[3] {
		t.Errorf("seeds 1, 1, 1 and 2 gave %x", digests)
	}
}

func TestAServerOnASocketCompressesLightsAndSaysGoodbye(t *testing.T) {
	r := newRig(t, Config{})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	defer running.Wait()
	defer r.Stop()
	running.Go(func() { r.Run(t.Context()) })
	running.Go(func() {
		if err := r.Serve(listener); err != nil {
			t.Error(err)
		}
	})
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	c := &puppet{rig: r, session: proto.NewSession(proto.Socket(conn), r.game, proto.Client)}
	defer c.session.Close()
	c.send(proto.Address{}.Handshake(r.game, proto.IntentLogin), &proto.LoginStart{Name: "Ann"})
	for {
		packet, err := c.session.Await(t.Context())
		if err != nil {
			break
		}
		if _, ok := packet.(*proto.Chunk); ok {
			r.Stop()
		}
		c.inbox = append(c.inbox, packet)
		c.answer(packet)
	}
	chunks, goodbyes := received[*proto.Chunk](c), received[*proto.Disconnect](c)
	if len(received[*proto.SetCompression](c)) != 1 || len(chunks) == 0 || len(chunks[0].Light.Sky.Levels) == 0 {
		t.Error("the chunks did not come compressed and lit")
	}
	if len(goodbyes) != 1 || goodbyes[0].Reason.Translate != "multiplayer.disconnect.server_shutdown" {
		t.Errorf("the goodbye was %v", goodbyes)
	}
}

func TestRunMakesUpForAShortDelayButNotALongOne(t *testing.T) {
	for delay, want := range map[time.Duration]int64{time.Second: 100, 3 * time.Second: 40} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, Config{Game: data.MustLoad("1.16.5")}) // which logs in within a tick
			r.Hooks.Joined = func(*Player) { time.Sleep(delay) }  // on synctest's clock
			r.knock("Ann")
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
			defer cancel()
			if r.Run(ctx); r.Tick() < want || r.Tick() > want+3 {
				t.Errorf("with a delay of %v, five seconds had %d ticks, want %d", delay, r.Tick(), want)
			}
		})
	}
}

// BenchmarkJoin makes a world and sends a player its 81 nearest columns.
func BenchmarkJoin(b *testing.B) {
	for _, scenario := range []string{"flat", "survival"} {
		b.Run(scenario, func(b *testing.B) {
			for b.Loop() {
				newRig(b, Config{Scenario: scenario, ViewDistance: 4}).join("Ann")
			}
		})
	}
}
