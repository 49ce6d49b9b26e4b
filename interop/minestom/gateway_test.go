//go:build interop

package minestom_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/gateway"
	"github.com/golem/golem/interop/peer"
)

// agent keeps the lines that it is given.
type agent chan string

func (a agent) Run(line string) { a <- line }

func (agent) Complete(string) []string { return nil }

// treeTap keeps the latest command tree.
type treeTap struct {
	codec *proto.Codec
	tree  *proto.CommandTree
}

func (t *treeTap) Begin(game *data.Game, _ string, _ uuid.UUID) { t.codec = proto.NewCodec(game) }

func (t *treeTap) Frame(_ int, d proto.Direction, s proto.State, f proto.Frame) {
	if t.codec.SetState(s); t.codec.Name(d, f) == "declare_commands" {
		packet, _ := t.codec.Decode(d, f)
		t.tree, _ = packet.(*proto.CommandTree)
	}
}

func TestMinestomTakesTheGatewaysForwarding(t *testing.T) {
	t.Parallel()
	const shared = "a secret of some length"
	id, lines := uuid.New(), make(agent, 1)
	server := peer.StartWith(t, "Forwarded.java", "java", "-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-Dminestom.chunk-view-distance=2", "-Dsecret="+shared, "-cp", classPath(t, "2026.07.01-26.1.2"))
	backend := proto.Address{Host: "127.0.0.1"}
	server.Call("port", nil, &backend.Port)
	sessions := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"id": "%x", "name": "Alex", "properties": [{"name": "textures", "value": "a-skin", "signature": "signed"}]}`, id[:])
	}))
	defer sessions.Close()
	through := func(forwardingSecret string) string {
		g, err := gateway.Open(gateway.Config{
			Listen: "127.0.0.1:0", Backend: backend, Dir: t.TempDir(), ForwardingSecret: secret.New(forwardingSecret),
			SessionServer: sessions.URL, Agent: func(uuid.UUID, string) gateway.Agent { return lines },
		})
		if err != nil {
			t.Fatal(err)
		}
		var serving sync.WaitGroup
		serving.Go(func() { g.Serve(t.Context()) })
		t.Cleanup(serving.Wait)
		return g.Addr().String()
	}

	tap := new(treeTap)
	config := bot.Config{Name: "Alex", ViewDistance: 2, Tap: tap}
	for _, address := range []string{backend.String(), through("another long secret")} {
		if _, err := bot.Connect(t.Context(), proto.Dialer{}, address, "", config); !fault.Is(err, bot.Rejected) {
			t.Errorf("without the secret, got %v", err)
		}
	}
	b, err := bot.Connect(t.Context(), proto.Dialer{}, through(shared), "", config)
	if err != nil {
		t.Fatal(fault.From(err).Line())
	}
	go b.Run(context.WithoutCancel(t.Context())) //nolint:errcheck // a lost connection fails the next job
	defer b.Close()
	session{T: t, bot: b}.do(func(task *bot.Task) error {
		if err := task.Send(&proto.SendCommand{Command: "agent help"}); err != nil {
			return err
		}
		_, err := task.Until(20*bot.TicksPerSecond, func() bool { return len(lines) > 0 && tap.tree != nil })
		return err
	})
	var players, commands []string
	b.Do(func() {
		for _, i := range tap.tree.Nodes[tap.tree.Root].Children {
			commands = append(commands, tap.tree.Nodes[i].Name)
		}
	})
	server.Call("players", nil, &players)
	if !slices.Equal(players, []string{fmt.Sprintf("Alex %s 127.0.0.1 a-skin", id)}) || !slices.Equal(commands, []string{"own", "agent"}) || len(lines) != 1 {
		t.Errorf("the server has %q, the client %q, and the agent %d lines", players, commands, len(lines))
	}
}
