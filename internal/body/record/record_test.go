package record_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/state/statetest"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

// play records a bot that dies, fetches a tool from its inventory, mines and talks. It returns the state
// at some of the ticks, and the last one under 0.
func play(tb testing.TB, game *data.Game) (recording []byte, states map[int]string) {
	var file bytes.Buffer
	recorder := record.NewWriter(&file)
	a := arena.New(tb, arena.Config{Game: game, Bot: bot.Config{Tap: recorder}, Latency: 2})
	states = map[int]string{}
	a.EachTick = func() {
		if a.Bot.Ticks%40 == 0 {
			states[a.Bot.Ticks] = statetest.Describe(a.Bot.State)
		}
	}
	a.Player.Kill()
	a.Step(20)
	a.World.Fill(geom.P(9, 5, 4), geom.P(9, 7, 4), "stone")
	a.Player.Inventory().Slots[20] = item.Of(game, "iron_pickaxe", 1)
	if _, err := a.World.Summon("cow", geom.V(-4, 5, 0)); err != nil {
		tb.Fatal(err)
	}
	a.Must(400, func(t *bot.Task) error {
		_, mineErr := gather.Mine(t, []*data.Block{game.Blocks().Named("stone")}, 3, gather.Options{})
		_, sayErr := skill.Say(t, "done")
		return errors.Join(mineErr, sayErr)
	})
	a.Bot.Close()
	if err := recorder.Close(); err != nil {
		tb.Fatal(err)
	}
	states[0] = statetest.Describe(a.Bot.State)
	return file.Bytes(), states
}

func TestAReplayPassesThroughTheSameStates(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		recording, want := play(t, game)
		compared := 0
		compare := func(tick int, s *state.State) {
			if compared++; statetest.Describe(s) != want[tick] {
				t.Errorf("at tick %d the replay has\n%s\nand the bot had\n%s", s.Ticks, statetest.Describe(s), want[tick])
			}
		}
		last, err := record.Replay(bytes.NewReader(recording), func(s *state.State) {
			if s.Ticks > 0 && want[s.Ticks] != "" {
				compare(s.Ticks, s)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		if compare(0, last); compared < 4 {
			t.Errorf("only %d states were compared", compared)
		}
	})
}

func compress(plain []byte) io.Reader {
	var file bytes.Buffer
	w, _ := zstd.NewWriter(&file, zstd.WithWindowSize(1<<16), zstd.WithEncoderConcurrency(1)) // the options are valid
	_, _ = w.Write(plain)                                                                     // and a buffer takes everything
	w.Close()
	return &file
}

const header = `{"format":1,"version":"1.20.1","name":"Golem"}` + "\n"

func TestADamagedRecordingIsRefused(t *testing.T) {
	recording, _ := play(t, data.Latest())
	for name, file := range map[string]io.Reader{
		"empty":            bytes.NewReader(nil),
		"another file":     bytes.NewReader([]byte("PK\x03\x04 and so on")),
		"cut short":        bytes.NewReader(recording[:len(recording)-9]),
		"a later format":   compress([]byte(`{"format":2}` + "\n")),
		"an endless pause": compress([]byte(header + "\xff\xff\xff\xff\x7f\x00\x00\x00")),
		"a huge frame":     compress([]byte(header + "\x00\x00\x00\xff\xff\xff\xff\x7f")),
	} {
		if _, err := record.Replay(file, nil); !fault.Is(err, record.Damaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFullDiskDoesNotDisturbTheBot(t *testing.T) {
	recorder := record.NewWriter(fullDisk{})
	a := arena.New(t, arena.Config{Bot: bot.Config{Tap: recorder}})
	if a.Step(20); !a.Bot.Ready() || !errors.Is(recorder.Close(), io.ErrShortWrite) {
		t.Errorf("the bot has the error %v", a.Bot.Err())
	}
}

func FuzzReplay(f *testing.F) {
	f.Add([]byte("\x01\x00\x23\x08\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x17\x01\x01"))
	f.Fuzz(func(t *testing.T, frames []byte) {
		if s, err := record.Replay(compress(append([]byte(header), frames...)), nil); s == nil || err != nil && !fault.Is(err, record.Damaged) {
			t.Errorf("got %v", err)
		}
	})
}

func TestACookieIsNotRecordedAndAFlushedFrameCanBeRead(t *testing.T) {
	var file bytes.Buffer
	game, recorder := data.Latest(), record.NewWriter(&file)
	recorder.Begin(game, "Golem", proto.OfflineUUID("Golem"))
	for tick, state := range []proto.State{proto.Configuration, proto.Play} {
		codec := proto.NewCodec(game)
		codec.SetState(state)
		for _, packet := range []proto.Packet{&proto.StoreCookie{Key: "proxy:token", Value: []byte("hunter2")}, &proto.KeepAlive{ID: 7}} {
			frame, err := codec.Encode(proto.Clientbound, packet)
			if err != nil {
				t.Fatal(err)
			}
			recorder.Frame(tick, proto.Clientbound, state, frame)
		}
	}
	if err := recorder.Flush(); err != nil {
		t.Fatal(err)
	}
	reader, err := record.NewReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	for tick := range 2 {
		if entry, err := reader.Next(); err != nil || entry.Tick != tick || len(entry.Body) != 8 {
			t.Errorf("%+v, %v", entry, err)
		}
	}
	if _, err := reader.Next(); !fault.Is(err, record.Damaged) {
		t.Errorf("a recording that was never closed ends with %v", err)
	}
}
