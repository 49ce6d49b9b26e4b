package bot_test

import (
	"bytes"
	"context"
	"net"
	"strconv"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// greeting is how a client came to a doorman.
type greeting struct {
	intent proto.Intent
	ticket []byte
}

// doorman logs each client in, asks for its ticket, lengthens that by a byte, and sends the client on.
func doorman(t *testing.T, next func(own uint16) proto.Packet) (port string, greetings <-chan greeting) {
	seen := make(chan greeting, 20)
	address := listen(t, func(listener net.Listener) {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			greet(t.Context(), proto.NewSession(proto.Socket(conn), data.Latest(), proto.Server), seen, next)
		}
	})
	_, port, _ = net.SplitHostPort(address)
	return port, seen
}

// greet leaves any failure to be told by the bot's error.
func greet(ctx context.Context, s *proto.Session, seen chan<- greeting, next func(own uint16) proto.Packet) {
	defer s.Close()
	var hello proto.Handshake
	for packet, err := s.Await(ctx); err == nil; packet, err = s.Await(ctx) {
		switch p := packet.(type) {
		case *proto.Handshake:
			hello = *p
		case *proto.LoginStart:
			_ = s.Send(&proto.LoginSuccess{Name: p.Name, UUID: p.UUID})
		case *proto.LoginAcknowledged:
			_ = s.Send(&proto.CookieRequest{Key: "a:ticket"})
		case *proto.CookieResponse:
			seen <- greeting{hello.Intent, p.Value}
			_ = s.Send(&proto.StoreCookie{Key: p.Key, Value: append(p.Value, 1)})
			_ = s.Send(next(hello.Port))
		}
	}
}

func TestTransfersAreFollowedWithTheirCookiesButNotForEver(t *testing.T) {
	port, greetings := doorman(t, func(own uint16) proto.Packet { return &proto.Transfer{Host: "127.0.0.1", Port: int(own)} })
	_, err := bot.Connect(t.Context(), proto.Dialer{}, "127.0.0.1:"+port, data.Latest().Name, bot.Config{})
	wantFailure(t, err, bot.Rejected, "sends the player on", port)
	if len(greetings) != 6 {
		t.Fatalf("the bot came %d times", len(greetings))
	}
	for visit := range 6 {
		got := <-greetings
		if (got.intent == proto.IntentTransfer) != (visit > 0) || !bytes.Equal(got.ticket, bytes.Repeat([]byte{1}, visit)) {
			t.Errorf("visit %d: %+v", visit, got)
		}
	}
}

func TestATransferToAnotherHostMustBeToAPublicOne(t *testing.T) {
	port, greetings := doorman(t, func(own uint16) proto.Packet { return &proto.Transfer{Host: "127.0.0.1", Port: int(own)} })
	_, err := bot.Connect(t.Context(), proto.Dialer{}, "localhost:"+port, data.Latest().Name, bot.Config{})
	wantFailure(t, err, proto.Unreachable, "127.0.0.1:"+port, "prohibited", "if it is to be trusted")
	if len(greetings) != 1 {
		t.Errorf("the bot came %d times", len(greetings))
	}
}

func TestATransferToNoAddressIsRefused(t *testing.T) {
	port, _ := doorman(t, func(uint16) proto.Packet { return &proto.Transfer{Host: "127.0.0.1", Port: -1} })
	_, err := bot.Connect(t.Context(), proto.Dialer{}, "127.0.0.1:"+port, data.Latest().Name, bot.Config{})
	wantFailure(t, err, proto.Unreachable, "not a server address")
}

func TestATransferInPlayEndsTheConnectionAndIsNamed(t *testing.T) {
	p := playing(t, data.Latest())
	p.send(&proto.Transfer{Host: "lobby.invalid", Port: 25566})
	p.step(1)
	if wantFailure(t, p.bot.Err(), bot.Disconnected, "lobby.invalid:25566"); bot.Transferred(p.bot.Err()) == nil {
		t.Error("the error holds no transfer to follow")
	}
}

func TestAServerStoresOnlySoManyCookies(t *testing.T) {
	p := playing(t, data.Latest())
	for i := range 300 {
		p.send(&proto.StoreCookie{Key: "a:" + strconv.Itoa(i), Value: []byte{1}})
	}
	p.send(&proto.StoreCookie{Key: "a:0", Value: []byte{2}}, &proto.CookieRequest{Key: "a:0"}, &proto.CookieRequest{Key: "a:299"})
	p.step(1)
	if got := heard[*proto.CookieResponse](p); len(got) != 2 || !bytes.Equal(got[0].Value, []byte{2}) || got[1].Found {
		t.Errorf("the bot answered %+v", got)
	}
}
