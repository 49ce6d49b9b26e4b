//go:build interop

package wire_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"net"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/interop/peer"
)

type end struct {
	*proto.Session
	t *testing.T
}

func (e end) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

// await skips to the next packet of a kind.
func await[P proto.Packet](e end) P {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(e.t.Context(), time.Minute)
	defer cancel()
	for {
		p, err := e.Await(ctx)
		e.must(err)
		if wanted, ok := p.(P); ok {
			return wanted
		}
	}
}

// checkEcho sends messages on both sides of the threshold of compression.
func (e end) checkEcho() {
	for _, size := range []int{1, 200, 300, 30000} {
		sent := &proto.CustomPayload{Channel: "test:echo", Data: bytes.Repeat([]byte(rand.Text()), size)[:size]}
		e.must(e.Send(sent))
		got := await[*proto.CustomPayload](e)
		for got.Channel != sent.Channel {
			got = await[*proto.CustomPayload](e)
		}
		if !bytes.Equal(got.Data, sent.Data) {
			e.t.Errorf("%d bytes came back changed", size)
		}
	}
}

func TestClientDetectsAndLogsInToMinecraftProtocol(t *testing.T) {
	node := peer.Start(t, "login.mjs")
	eachVersion(t, func(t *testing.T, game *data.Game) {
		address := proto.Address{Host: "127.0.0.1"}
		call(t, node, "listen", object{"version": game.Name}, &address.Port)
		dialer := proto.Dialer{Timeout: time.Minute}
		detected, err := dialer.Detect(t.Context(), address, "")
		if err != nil || detected.Protocol != game.Protocol {
			t.Fatalf("detected %v, %v", detected, err)
		}
		stream, err := dialer.Dial(t.Context(), address)
		e := end{proto.NewSession(stream, game, proto.Client), t}
		e.must(err)
		defer e.Close()

		e.must(e.Send(address.Handshake(game, proto.IntentLogin)))
		e.must(e.Send(&proto.LoginStart{Name: "Alex", UUID: proto.OfflineUUID("Alex")}))
		request := await[*proto.EncryptionRequest](e)
		response, secret, err := request.Answer()
		e.must(err)
		e.must(e.Send(response))
		e.must(e.Encrypt(secret))
		await[*proto.SetCompression](e)
		if theirs, ours := await[*proto.LoginSuccess](e).Name, request.ServerHash(secret); theirs != ours[:16] {
			t.Errorf("the server's hash starts %s, and ours is %s", theirs, ours)
		}
		if game.Features.Configuration {
			e.must(e.Send(&proto.LoginAcknowledged{}))
			e.must(e.Send(await[*proto.FinishConfiguration](e)))
		}
		e.checkEcho()
	})
}

func TestMinecraftProtocolLogsInToOurServerEnd(t *testing.T) {
	node := peer.Start(t, "login.mjs")
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	eachVersion(t, func(t *testing.T, game *data.Game) {
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		e := end{t: t}
		e.must(err)
		defer listener.Close()
		e.must(listener.SetDeadline(time.Now().Add(time.Minute)))
		call(t, node, "connect", object{"version": game.Name, "port": listener.Addr().(*net.TCPAddr).Port}, nil)
		conn, err := listener.Accept()
		e.must(err)
		e.Session = proto.NewSession(proto.Socket(conn), game, proto.Server)
		defer e.Close()

		if handshake := await[*proto.Handshake](e); handshake.Protocol != int(game.Protocol) {
			t.Fatalf("the client speaks protocol %d", handshake.Protocol)
		}
		start := await[*proto.LoginStart](e)
		if game.Features.Configuration && start.UUID != proto.OfflineUUID(start.Name) {
			t.Errorf("the client's offline UUID is %v, and ours for it is %v", start.UUID, proto.OfflineUUID(start.Name))
		}
		request, err := proto.NewEncryptionRequest(key, false)
		e.must(err)
		e.must(e.Send(request))
		secret, err := request.Open(key, await[*proto.EncryptionResponse](e))
		e.must(err)
		e.must(e.Encrypt(secret))
		e.must(e.Send(&proto.SetCompression{Threshold: 256}))
		e.must(e.Send(&proto.LoginSuccess{UUID: proto.OfflineUUID(start.Name), Name: start.Name}))
		if game.Features.Configuration {
			await[*proto.LoginAcknowledged](e)
			e.must(e.Send(&proto.FinishConfiguration{}))
			await[*proto.FinishConfiguration](e)
		}
		e.checkEcho()
	})
}
