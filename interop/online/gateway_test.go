//go:build interop

package online_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/auth/authtest"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/gateway"
)

// agent keeps the lines that it is given.
type agent chan string

func (a agent) Run(line string) { a <- line }

func (agent) Complete(string) []string { return nil }

func TestSignedChatSurvivesTheGateway(t *testing.T) {
	const shared = "a secret of some length"
	store, y := signedIn(t)
	s := startPeer(t)
	// Those with signed chat, and a command that acknowledges it in each way: not at all, by list, by count, not again.
	versions := []string{"1.19", "1.19.2", "1.20.1", "1.21.8"}
	if datatest.Named() {
		versions = datatest.Versions()
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			var port uint16
			s.Call("start", map[string]any{"version": version, "sessionUrl": y.SessionURL, "voucherKey": authtest.VoucherKey(), "secret": shared}, &port)
			lines := make(agent, 1)
			g, err := gateway.Open(gateway.Config{
				Listen: "127.0.0.1:0", Backend: proto.Address{Host: "127.0.0.1", Port: port}, Dir: t.TempDir(),
				ForwardingSecret: secret.New(shared), SessionServer: y.SessionURL, Agent: func(uuid.UUID, string) gateway.Agent { return lines },
			})
			check(t, err)
			var serving sync.WaitGroup
			serving.Go(func() { g.Serve(t.Context()) })
			t.Cleanup(serving.Wait)

			b, err := connect(t, store, "Alex", g.Addr().String())
			check(t, err)
			stepUntil(t, b, func() bool { return !b.AwaitsChatKey() })
			var said []string
			for i := range 8 {
				heard := b.Log.Last()
				s.Call("chatter", map[string]int{"count": 3}, nil)
				stepUntil(t, b, func() bool { return len(b.Log.Since(heard)) >= 3 })
				check(t, b.Send(&proto.SendCommand{Command: fmt.Sprint("agent chat ", i)}))
				stepUntil(t, b, func() bool { return len(lines) > 0 })
				check(t, b.Err())
				if got := <-lines; got != fmt.Sprint("chat ", i) {
					t.Fatalf("the agent got %q in round %d", got, i)
				}
				said = append(said, fmt.Sprintf([]string{"hello %d", "/msg Ann hi %d"}[i%2], i))
				say(t, b, said[i])
			}
			seen := s.seen()
			if b.Err() != nil || !slices.Equal(seen.Accepted, said) || len(seen.Faults) > 0 || seen.Unacknowledged > 3 || seen.UUID != y.Players[0].ID.String() {
				t.Fatalf("%v; the server has %+v", b.Err(), seen)
			}
			if b.Game.Features.SignedChat {
				check(t, b.Unsigned())
			}
		})
	}
}
