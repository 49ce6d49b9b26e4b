//go:build interop

package online_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/signing"
)

// stepUntil steps faster than real time, which this server does not mind.
func stepUntil(t *testing.T, b *bot.Bot, condition func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for b.Err() == nil && !condition() {
		check(t, ctx.Err())
		time.Sleep(5 * time.Millisecond)
		b.Step()
	}
}

// say sends a line as a player would type it, and waits for the server to show or answer it.
func say(t *testing.T, b *bot.Bot, line string) {
	t.Helper()
	var packet proto.Packet = &proto.SendChat{Message: line}
	if command, ok := strings.CutPrefix(line, "/"); ok {
		packet = &proto.SendCommand{Command: command}
	}
	since := b.Log.Last()
	check(t, b.Send(packet))
	stepUntil(t, b, func() bool {
		for _, e := range b.Log.Since(since) {
			if e.Text == line || e.Text == "done" {
				return true
			}
		}
		return false
	})
}

func TestEveryVersionLogsInAndHasItsChatAccepted(t *testing.T) {
	store, y := signedIn(t)
	s := startPeer(t)
	// 1.19 and 1.19.2 each sign in a way of their own.
	for _, version := range slices.Compact(slices.Sorted(slices.Values(append(datatest.Versions(), "1.19", "1.19.2")))) {
		t.Run(version, func(t *testing.T) {
			b, err := connect(t, store, "Alex", s.listen(version, y.Service))
			check(t, err)
			stepUntil(t, b, func() bool { return !b.AwaitsChatKey() })
			var said []string
			for i := range 50 {
				// Two of another player's come between any two, and once so many that a bare acknowledgement is due.
				s.Call("chatter", map[string]int{"count": map[bool]int{false: 2, true: 150}[i == 30]}, nil)
				line := fmt.Sprintf([]string{"hello %d", "你好 🐋 %d", "/msg Ann a  b %d", "/list %d", "/tell Ann hi %d", "so %d", "/me waves %d"}[i%7], i)
				say(t, b, line)
				said = append(said, line)
			}
			seen := s.seen()
			if b.Err() != nil || !slices.Equal(seen.Accepted, said) || len(seen.Faults) > 0 || !seen.Encrypted || seen.UUID != y.Players[0].ID.String() {
				t.Fatalf("%v; the server has %+v", b.Err(), seen)
			}
			window, refusal := 20, "chat_validation_failed"
			switch features := b.Game.Features; {
			case !features.SignedChat:
				return
			case features.HeaderChain:
				window, refusal = 5, "unsigned_chat"
			case features.LoginKeys:
				window, refusal = 0, "unsigned_chat"
			}
			if seen.WidestWindow != window || seen.Unacknowledged > 3 || (seen.Checksums > 0) != b.Game.Features.HashedClicks {
				t.Errorf("the server has %+v", seen)
			}
			// The server does check: it kicks once its count of the messages, or its name for the player, is not the bot's.
			s.Call("miscount", nil, nil)
			say(t, b, "one too many")
			if faults := s.seen().Faults; len(faults) == 0 || !strings.Contains(faults[0], refusal) {
				t.Errorf("a message with the wrong number gave %q", faults)
			}
		})
	}
}

func TestMessagesAreFoundInTheOfficialServersCommands(t *testing.T) {
	game, err := data.Load("1.20.1")
	check(t, err)
	tree := officialTree(t, game)
	for line, want := range map[string]string{
		"say hello  there": "message=hello  there", "me waves": "action=waves", "w Ann hi": "message=hi", "tm go": "message=go",
		`tell @a[name="A b"] hi @p`: "message=hi @p", "kick Ann out": "reason=out", "ban Ann so there": "reason=so there",
		"ban-ip 192.0.2.1 spam": "reason=spam",
		"kick Ann":              "", "msg Ann": "", "msg @e hi": "", "say @a[": "", "execute run say hi": "", "give Ann stone": "", "nonsense x": "",
	} {
		got := ""
		if argument, text, found := signing.Message(game, tree, 4, line); found {
			got = argument + "=" + text
		}
		if got != want {
			t.Errorf("/%s signs %q, want %q", line, got, want)
		}
	}
}

// officialTree is an operator's, as minecraft-packets has captured it.
func officialTree(t *testing.T, game *data.Game) *proto.CommandTree {
	raw, err := os.ReadFile("../node_modules/minecraft-packets/minecraft-packets/data/pc/" + game.Name + "/from-server/declare_commands/2.raw")
	check(t, err)
	codec := proto.NewCodec(game)
	codec.SetState(proto.Play)
	tree, err := codec.Decode(proto.Clientbound, proto.Frame{ID: int32(raw[0]), Body: raw[1:]})
	check(t, err)
	return tree.(*proto.CommandTree)
}
