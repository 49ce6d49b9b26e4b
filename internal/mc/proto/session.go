package proto

import (
	"context"

	"github.com/golem/golem/internal/mc/data"
)

// Side is which end of a connection a Session is.
type Side uint8

// The two ends.
const (
	Client Side = iota
	Server
)

// Session sends and receives packets at one end of a connection. It changes state and starts
// compression as the packets pass; what to answer is up to its owner. One goroutine owns it, and
// only Await blocks.
type Session struct {
	*Conn
	// Tap, if set, sees every frame after login, in both directions, whether or not it decodes.
	// The frame's body is valid only during the call.
	Tap func(Direction, State, Frame)

	codec   *Codec
	in, out Direction
}

// NewSession starts in Handshaking.
func NewSession(stream Stream, game *data.Game, side Side) *Session {
	s := &Session{Conn: NewConn(stream), codec: NewCodec(game), in: Clientbound, out: Serverbound}
	if side == Server {
		s.in, s.out = s.out, s.in
	}
	return s
}

// Codec returns the session's codec.
func (s *Session) Codec() *Codec { return s.codec }

// Game returns the version in use.
func (s *Session) Game() *data.Game { return s.codec.Game() }

// State returns the state in which the next packet will be sent.
func (s *Session) State() State { return s.codec.State(s.out) }

// Receive returns the next packet, or nil if none has arrived. A *PacketError costs that packet
// only; any other error is final.
func (s *Session) Receive() (Packet, error) {
	payload, ok := s.next()
	if !ok {
		return nil, s.err
	}
	if s.mayShare(payload) {
		return s.receiveShared(payload)
	}
	return s.receive(payload)
}

func (s *Session) receive(payload []byte) (Packet, error) {
	f, err := s.unpack(payload)
	if err != nil {
		return nil, err
	}
	return s.Decode(f)
}

// Decode is the second half of Receive, for a caller that reads frames itself.
func (s *Session) Decode(f Frame) (Packet, error) {
	s.tap(s.in, s.codec.State(s.in), f)
	p, err := s.codec.Decode(s.in, f)
	s.follow(p)
	return p, err
}

// Await is Receive that waits for a packet.
func (s *Session) Await(ctx context.Context) (Packet, error) {
	f, err := s.AwaitFrame(ctx)
	if err != nil {
		return nil, err
	}
	return s.Decode(f)
}

// Send queues a packet, which it does not change or keep. After a *PacketError nothing has been
// sent; any other error is final.
func (s *Session) Send(p Packet) error {
	state, borrowed := s.State(), roomy.Get().(*[]byte)
	defer roomy.Put(borrowed)
	f, err := s.codec.encode(borrowed, s.out, p)
	if err != nil {
		return err
	}
	if err := s.WriteFrame(f); err != nil {
		return err
	}
	s.tap(s.out, state, f)
	s.follow(p)
	return nil
}

// Has reports whether the version has the packet for this end to send in the present state.
func (s *Session) Has(p Packet) bool { return s.codec.Has(s.out, p) }

// Offer is Send for a packet that only some versions have. On the others it does nothing.
func (s *Session) Offer(p Packet) error {
	if !s.Has(p) {
		return nil
	}
	return s.Send(p)
}

func (s *Session) tap(d Direction, state State, f Frame) {
	if s.Tap != nil && state >= Configuration {
		s.Tap(d, state, f)
	}
}

func (s *Session) follow(p Packet) {
	if compression, ok := p.(*SetCompression); ok {
		s.SetCompression(compression.Threshold)
	}
}
