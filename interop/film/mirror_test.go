//go:build interop

// Package film_test gives the mirror to mineflayer, and the videos to ffmpeg and Xvfb.
package film_test

import (
	"net"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/mirror"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/interop/peer"
)

type args = map[string]any

// sight is what mineflayer makes of the mirror.
type sight struct {
	Dimension string
	Position  geom.Vec
	Health    float32
	Food      int
	Held      string
	Inventory map[string]int
	Entities  []string
	Blocks    []string
}

// truth is the same by the server's word, with the entities that it has shown the bot.
func truth(a *arena.Arena, blocks []geom.Pos) sight {
	want := sight{
		Dimension: a.Bot.Dimension, Position: a.Player.Pos(), Health: a.Bot.Self.Health, Food: a.Bot.Self.Food,
		Held: a.Player.Inventory().Held().Name(), Inventory: map[string]int{}, Entities: []string{},
	}
	for _, stack := range a.Player.Inventory().Slots {
		if !stack.Empty() {
			want.Inventory[stack.Name()] = stack.Count
		}
	}
	for _, e := range a.Bot.Entities.Near(want.Position, 1000) {
		want.Entities = append(want.Entities, e.Type.Name)
	}
	slices.Sort(want.Entities)
	for _, pos := range blocks {
		want.Blocks = append(want.Blocks, a.Bot.BlockAt(pos).Name)
	}
	return want
}

func TestMineflayerJoinsInMidGameAndAfterAPortal(t *testing.T) {
	for _, version := range []string{"1.16.5", "1.21.8", "26.1"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			watch(t, data.MustLoad(version))
		})
	}
}

func watch(t *testing.T, game *data.Game) {
	m, err := mirror.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	a, script := arena.New(t, arena.Config{Game: game, Bot: bot.Config{Tap: m}}), peer.Start(t, "viewer.mjs")
	join := func(name string) { script.Call("join", args{"name": name, "port": m.Addr().(*net.TCPAddr).Port}, nil) }
	compare := func(names ...string) {
		t.Helper()
		mark := uuid.NewString()
		a.Sync()
		a.Player.Tell(text.Literal(mark))
		a.Step(2)
		var blocks []geom.Pos
		for i := range 1000 {
			blocks = append(blocks, a.Player.Pos().Block().Offset(i%10-5, i/100-4, i/10%10-5))
		}
		for _, name := range names {
			var got sight
			if script.Call("look", args{"name": name, "after": mark, "blocks": blocks}, &got); !reflect.DeepEqual(got, truth(a, blocks)) {
				t.Errorf("%s sees %+v\nwant %+v", name, got, truth(a, blocks))
			}
		}
	}

	a.World.Put(geom.P(30, 5, 2), "stone")
	a.World.Put(geom.P(29, 6, 4), "gold_block")
	a.Summon("cow", geom.P(24, 5, -3), "{NoAI:1b}")
	a.Give("dirt", 7)
	a.Give("iron_pickaxe", 1)
	a.Stand(geom.P(12, 12, 0)) // and falls
	a.Must(400, func(t *bot.Task) error {
		_, err := gather.Mine(t, []*data.Block{t.Game.Blocks().Named("stone")}, 1, gather.Options{})
		return err
	})
	if a.Step(20); a.Bot.Self.Health == state.FullHealth || a.Player.Count("cobblestone") != 1 {
		t.Fatalf("the bot has %v health and %d cobblestone", a.Bot.Self.Health, a.Player.Count("cobblestone"))
	}
	join("Ann")
	compare("Ann")

	stood := a.Player.Pos()
	script.Call("meddle", args{"name": "Ann"}, nil)
	compare("Ann")
	heard := slices.ContainsFunc(a.Bot.Log.Since(0), func(e state.Event) bool { return strings.Contains(e.Text, "hello") })
	if heard || a.Player.Pos() != stood || a.Player.Count("iron_pickaxe") != 1 {
		t.Error("the viewer has changed the game")
	}

	a.World.Put(stood.Block(), "end_portal")
	a.Until(200, func() bool { return a.Bot.Dimension == "the_end" && a.Bot.World.Len() >= 25 })
	a.Step(20)
	join("Ben")
	compare("Ann", "Ben")
	var problems []string
	if script.Call("problems", nil, &problems); len(problems) > 0 {
		t.Errorf("mineflayer reported %q", problems)
	}
}
