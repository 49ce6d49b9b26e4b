package console

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice"
	commands "github.com/golem/golem/internal/server/practice/console"
)

// serve answers RCON until stop is called or the test ends.
func serve(t *testing.T, address string, run func(ctx context.Context, command string) string) (listening string, stop func()) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	server := rcon.Server{Password: "secret", Run: run}
	serving.Go(func() { _ = server.Serve(ctx, listener) })
	stop = func() { cancel(); serving.Wait() }
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func connect(t *testing.T, run func(command string) string) *Console {
	address, _ := serve(t, "127.0.0.1:0", func(_ context.Context, command string) string { return run(command) })
	c := New(Config{Address: address, Password: "secret", Timeout: time.Minute})
	t.Cleanup(func() { c.Close() })
	return c
}

func TestOnThePracticeWorld(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		var server *commands.Console
		a := arena.New(t, arena.Config{Game: game, Setup: func(s *practice.Server) { server, _ = commands.Attach(s, commands.Options{}) }})
		bystander, _ := a.Join(bot.Config{Name: "Bystander"})
		c, name := connect(t, server.Remote), a.Player.Name()

		a.Player.TeleportFacing(geom.Vec{X: 0.0001, Y: 5, Z: -3.5}, geom.Rotation{Yaw: -90, Pitch: 12.5})
		a.Sync()
		got, err := c.PlayerState(t.Context(), name)
		want := PlayerState{Dimension: "minecraft:overworld", X: 0.0001, Y: 5, Z: -3.5, Yaw: -90, Pitch: 12.5, SampledAt: got.SampledAt}
		if err != nil || got != want || got.SampledAt.IsZero() {
			t.Errorf("the state is %+v, %v", got, err)
		}
		for name, code := range map[string]fault.Code{"Nobody": fault.NotFound, "@p": fault.BadArgument, "a b": fault.BadArgument, "": fault.BadArgument} {
			if _, err := c.PlayerState(t.Context(), name); !fault.Is(err, code) {
				t.Errorf("the state of %q gave %v", name, err)
			}
		}

		const awkward = `@a "}, {"selector":"@e"} \n <it's> 100% 牛`
		long := strings.Repeat("牛", 600)
		before, bystanderBefore := a.Bot.Log.Last(), bystander.Log.Last()
		if err := c.Tell(t.Context(), Message{Label: "[a] ", Color: "aqua", Text: awkward + "§k\x00\r\nnext"}, "Nobody", name, strings.ToUpper(name)); err != nil {
			t.Fatal(err)
		}
		if err := c.TellAll(t.Context(), Message{Text: long}); err != nil {
			t.Fatal(err)
		}
		a.Sync()
		read := func(b *bot.Bot, since int) (all string) {
			for _, e := range b.Log.Since(since) {
				all += e.Text
			}
			return all
		}
		if got := read(a.Bot, before); got != "[a] "+awkward+"\nnext"+long {
			t.Errorf("the player read %q", got)
		}
		if got := read(bystander, bystanderBefore); got != long {
			t.Errorf("the bystander read %q", got)
		}

		for command, rejected := range map[string]bool{
			"/time set day": false, "list": false, "say Unknown": false, "nonsense": true, "time set": true, "kill @e[type=cow]": true,
			"kick Nobody": true, "setblock 0 5 9999 stone": true, "setblock 0 90 0 air": true, "data get block 0 0 0": true,
			"pardon Nobody": true, "give @a nothing": true, "data merge entity @p {Health:1f}": true, "data get entity @p Nope": true,
		} {
			if output, err := c.Run(t.Context(), command); err != nil || Rejected(output) != rejected {
				t.Errorf("%s: %q, %v", command, output, err)
			}
		}
	})
}

func TestAnyTextFitsAndReadsTheSameAsJSONAndSNBT(t *testing.T) {
	bare := strings.NewReplacer(" ", "", "\n", "")
	rapid.Check(t, func(t *rapid.T) {
		m := Message{Label: rapid.SampledFrom([]string{"", `["] `}).Draw(t, "label"), Color: rapid.SampledFrom([]string{"", "red"}).Draw(t, "color")}
		m.Text = strings.Repeat(rapid.StringN(0, 40, -1).Draw(t, "text"), rapid.IntRange(1, 80).Draw(t, "times"))
		var shown strings.Builder
		for _, command := range m.commands("@a") {
			argument := strings.TrimPrefix(command, "tellraw @a ")
			old, oldErr := text.FromJSON([]byte(argument))
			value, newErr := nbt.Parse(argument)
			if len(command) > rcon.MaxCommand || oldErr != nil || newErr != nil || old.String() != text.FromNBT(value).String() {
				t.Fatalf("%q: %v, %v", command, oldErr, newErr)
			}
			shown.WriteString(strings.TrimPrefix(old.String(), m.Label))
		}
		if bare.Replace(shown.String()) != bare.Replace(strings.TrimSpace(showable(m.Text))) {
			t.Fatalf("shown as %q", shown.String())
		}
	})
	if got := (Message{Text: strings.Repeat("word ", 1e5)}).commands("@a"); len(got) != maxPieces || !strings.HasSuffix(got[maxPieces-1], `word …"}`) {
		t.Errorf("a flood took %d commands", len(got))
	}
}

func TestOtherServersWording(t *testing.T) {
	replies := map[string]string{"Pos": "[1.0E-4d, 64.0d, -2.5d]", "Rotation": "[90.0f, 0.0f]", "Dimension": `"minecraft:the_end"`}
	c := connect(t, func(command string) string {
		return "§x§f§f§0§0§0§0Eve has the following entity data: [1d] §rEve has the following entity data: " + replies[strings.Fields(command)[4]] + "\n"
	})
	if got, err := c.PlayerState(t.Context(), "Eve"); err != nil || got.X != 1e-4 || got.Yaw != 90 || got.Dimension != "minecraft:the_end" {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, odd := range []string{"[1d]", "<...>"} {
		c := connect(t, func(string) string { return "Eve has the following entity data: " + odd })
		if _, err := c.PlayerState(t.Context(), "Eve"); !fault.Is(err, fault.Failed) {
			t.Errorf("%s gave %v", odd, err)
		}
	}
}

func TestARestartIsSurvivedAndNoCommandRunsTwice(t *testing.T) {
	var mu sync.Mutex
	var ran []string
	var hanging atomic.Bool
	run := func(ctx context.Context, command string) string {
		mu.Lock()
		ran = append(ran, command)
		mu.Unlock()
		if hanging.Load() {
			<-ctx.Done()
		}
		return "done"
	}
	address, stop := serve(t, "127.0.0.1:0", run)
	c := New(Config{Address: address, Password: "secret", Timeout: 500 * time.Millisecond})
	defer c.Close()
	if err := c.Connect(t.Context()); err != nil {
		t.Fatal(err)
	}
	hanging.Store(true)
	if _, err := c.Run(t.Context(), "slow"); !fault.Is(err, rcon.OutcomeUnknown) {
		t.Errorf("a command that outlasts the timeout gave %v", err)
	}
	stop()
	hanging.Store(false)
	if _, err := c.Run(t.Context(), "while down"); !fault.Is(err, rcon.Unreachable) {
		t.Errorf("a stopped server gave %v", err)
	}
	serve(t, address, run)
	output, err := c.Run(t.Context(), "/after")
	mu.Lock()
	defer mu.Unlock()
	if output != "done" || !slices.Equal(ran, []string{"slow", "after"}) {
		t.Errorf("the server ran %q, and answered %q, %v", ran, output, err)
	}
}
