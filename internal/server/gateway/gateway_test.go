package gateway

import (
	"crypto/rand"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/secret"
)

func TestASetUpThatWouldGiveAwayAnOpsNameIsRefused(t *testing.T) {
	const hidden, exposed = "online-mode=false server-port=25566 server-ip=127.0.0.1", "online-mode=false server-port=25566"
	same := func(*Config) {}
	for name, c := range map[string]struct {
		properties string
		change     func(*Config)
		want       string
	}{
		"hidden":                 {hidden, same, ""},
		"exposed":                {exposed, same, "set server-ip=127.0.0.1"},
		"exposed to a LAN":       {exposed + " server-ip=192.168.0.2", same, "set server-ip=127.0.0.1"},
		"exposed, and forwarded": {exposed, forwarding, ""},
		"offline by choice":      {exposed, func(c *Config) { c.Offline = true }, ""},
		"checks accounts":        {"server-port=25566 server-ip=127.0.0.1", same, "set online-mode=false"},
		"another port":           {hidden, func(c *Config) { c.Backend.Port++ }, "set it to 127.0.0.1:25566"},
		"another machine":        {hidden, func(c *Config) { c.Backend.Host = "game.test" }, "set it to 127.0.0.1:25566"},
		"no properties":          {hidden, func(c *Config) { c.Dir = t.TempDir() }, "correct server.dir"},
		"short secret":           {hidden, func(c *Config) { c.ForwardingSecret = secret.New("hunter2") }, "at least 12"},
		"a loop":                 {hidden, func(c *Config) { c.Listen = ":25566" }, "the gateway itself"},
	} {
		config := Config{Listen: ":25565", Backend: proto.Address{Host: "127.0.0.1", Port: 25566}, Dir: t.TempDir()}
		writeProperties(t, config.Dir, c.properties)
		c.change(&config)
		if err := config.check(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(fault.From(err).Line(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestASetUpThatTurnsUnsafeStopsLogins(t *testing.T) {
	r := newRig(t)
	writeProperties(t, r.config.Dir, "online-mode=false")
	r.knock(t, data.Latest(), as(op)).expectKick("not set up properly")
	r.expectLog(t, "set server-ip=127.0.0.1")
	if _, err := Open(r.config); !fault.Is(err, Unsafe) || !fault.Is(r.Check(t.Context()), Unsafe) {
		t.Errorf("opened with %v, and checked with %v", err, r.Check(t.Context()))
	}
}

func TestTheStatusIsTheServersOwn(t *testing.T) {
	r := newRig(t)
	client := r.dial(t, data.Latest())
	hello := &proto.Handshake{Protocol: 47, Host: "example.test", Intent: proto.IntentStatus}
	client.send(hello)
	server := r.accept(t, data.Latest())
	equal(t, next[*proto.Handshake](server), hello)
	client.passes(server, &proto.StatusRequest{})
	server.passes(client, &proto.StatusResponse{JSON: `{"forgeData":{}}`})
	client.passes(server, &proto.StatusPing{Payload: 3})
	server.passes(client, &proto.StatusPing{Payload: 3})
	client.expectClosed()
}

func TestPlayersAreToldWhenEitherSideIsGone(t *testing.T) {
	r := newRig(t)
	client, server := r.join(t, data.Latest(), op)
	r.stop()
	client.expectKick("server_shutdown")
	server.expectClosed()

	r = newRig(t)
	must(t, r.backend.Close())
	r.knock(t, data.Latest(), as(op)).expectKick("cannot be reached")
	equal(t, fault.Is(r.Check(t.Context()), proto.Unreachable), true)
}

func TestFramesThatMeanNothingToGolemPass(t *testing.T) {
	client, server := newRig(t).join(t, data.Latest(), op)
	noise := make([]byte, proto.MaxFrame/2)
	rand.Read(noise)
	for _, pair := range [][2]end{{client, server}, {server, client}} {
		for _, f := range []proto.Frame{{ID: 0x7fff, Body: []byte{1}}, {ID: 1, Body: noise}} {
			must(t, pair[0].WriteFrame(f))
			equal(t, pair[1].frame(), f)
		}
		// This one claims to hold 256 MiB.
		pair[0].SetCompression(-1)
		must(t, pair[0].WriteFrame(proto.Frame{ID: 256 << 20, Body: []byte{0x78}}))
		pair[0].SetCompression(threshold)
		if _, err := pair[1].await(); err == nil || !strings.Contains(err.Error(), "claim to hold 268435456") {
			t.Errorf("the other end read %v", err)
		}
	}
}

// relayed starts a relay between pipes, past the login.
func relayed(t *testing.T) (client, server *proto.Conn, ended chan error) {
	clientEnd, front := proto.Pipe()
	serverEnd, back := proto.Pipe()
	v := newVisit(&Gateway{}, front, netip.Addr{}, nil)
	v.server, v.stream.known, ended = proto.NewConn(back), true, make(chan error, 1)
	v.codec.SetState(proto.Play)
	go func() { ended <- v.relay(t.Context()) }()
	return proto.NewConn(clientEnd), proto.NewConn(serverEnd), ended
}

func TestAClientThatDoesNotReadHoldsTheServerBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server, ended := relayed(t)
		const size, count = maxBacklog / 4, 12
		flood := func() {
			for range count {
				must(t, server.WriteFrame(proto.Frame{ID: 1, Body: make([]byte, size)}))
			}
			time.Sleep(maxStall - time.Second)
		}
		flood()
		waiting, _ := client.Stream().Drain(nil)
		if len(waiting) > maxBacklog+size+8 {
			t.Errorf("%d bytes were queued", len(waiting))
		}
		for total := len(waiting); total < size*count; total += len(waiting) {
			time.Sleep(2 * backlogPoll)
			if waiting, _ = client.Stream().Drain(nil); len(waiting) == 0 {
				t.Fatalf("the stream dried up after %d bytes", total)
			}
		}
		flood()
		equal(t, len(ended), 0)
		equal(t, <-ended, proto.ErrBacklog)
	})
}

func TestTheLobbyHasRoomForSoMany(t *testing.T) {
	var l lobby
	enter := func(address string) (func(), bool) { return l.enter(netip.MustParseAddr(address)) }
	var leave func()
	for range maxWaitingPer {
		leave, _ = enter("2001:db8::1")
	}
	_, neighbour := enter("2001:db8::2")
	leave()
	leave()
	_, afterOneLeft := enter("2001:db8::2")
	others := 0
	for i := range 2 * maxWaiting {
		if _, ok := l.enter(netip.AddrFrom4([4]byte{10, 0, byte(i >> 8), byte(i)})); ok {
			others++
		}
	}
	equal(t, []any{neighbour, afterOneLeft, others}, []any{false, true, maxWaiting - maxWaitingPer})
}

func TestPlayersLeaveTheLobby(t *testing.T) {
	r := newRig(t, func(c *Config) { c.Offline = true })
	for range maxWaitingPer + 1 {
		r.join(t, data.MustLoad("1.16.5"), guest)
	}
}
