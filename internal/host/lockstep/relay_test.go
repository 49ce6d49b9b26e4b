package lockstep_test

import (
	"net"
	"testing"
	"time"

	"github.com/golem/golem/internal/mc/proto"
)

// tcpEnd is one end of a loopback connection in stepped time: Drain waits for all that the other end has
// written, so that the speed of the machine decides nothing.
type tcpEnd struct {
	proto.Stream
	peer          *tcpEnd
	written, read int
	closed        bool
}

func connect(t *testing.T) (a, b *tcpEnd) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dialed, err := net.DialTimeout("tcp", listener.Addr().String(), time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	accepted, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	a, b = &tcpEnd{Stream: proto.Socket(dialed)}, &tcpEnd{Stream: proto.Socket(accepted)}
	a.peer, b.peer = b, a
	t.Cleanup(func() { _, _ = a.Close(), b.Close() })
	return a, b
}

func (e *tcpEnd) Write(p []byte) error {
	e.written += len(p)
	return e.Stream.Write(p)
}

func (e *tcpEnd) Drain(buf []byte) (_ []byte, err error) {
	for start := len(buf); ; <-e.Ready() {
		had := len(buf)
		buf, err = e.Stream.Drain(buf)
		e.read += len(buf) - had
		if err != nil || e.read == e.peer.written && (!e.peer.closed || len(buf) > start) {
			return buf, err
		}
	}
}

func (e *tcpEnd) Close() error {
	e.closed = true
	return e.Stream.Close()
}

// relayDelay is the ticks that a relay holds bytes back in each direction: 300 ms for a round trip.
const relayDelay = 3

// relay stands between a client and a server, with a TCP connection to each.
type relay struct{ up, down lane }

// lane is one direction of a relay.
type lane struct {
	from, to *tcpEnd
	// held has what came in each of the last ticks, oldest first.
	held [][]byte
	// stall is for how many more ticks nothing passes. All that was held up then comes at once.
	stall int
	ended bool
}

func newRelay(t *testing.T) (r *relay, client, server proto.Stream) {
	client, front := connect(t)
	back, server := connect(t)
	return &relay{lane{from: front, to: back}, lane{from: back, to: front}}, client, server
}

func (l *lane) step() {
	came, err := l.from.Drain(nil)
	l.held, l.ended = append(l.held, came), err != nil
	if l.stall > 0 {
		l.stall--
		return
	}
	for ; len(l.held) > relayDelay || l.ended && len(l.held) > 0; l.held = l.held[1:] {
		_ = l.to.Write(l.held[0]) // an end that has been closed takes nothing
	}
	if l.ended {
		_ = l.to.Close()
	}
}

// cut passes on a share of what is under way, which may end within a frame, and hangs up.
func (l *lane) cut(share float64) {
	var rest []byte
	for _, came := range l.held {
		rest = append(rest, came...)
	}
	l.held = nil
	_, _ = l.to.Write(rest[:int(share*float64(len(rest)))]), l.to.Close()
}
