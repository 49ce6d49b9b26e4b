package record

import (
	"errors"
	"io"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// Listener follows a replay. Either function may be nil.
type Listener struct {
	// Packet sees each one that decodes, after the state has taken it in.
	Packet func(s *state.State, d proto.Direction, p proto.Packet)
	// Tick sees the state at the end of every tick.
	Tick func(*state.State)
}

// Replay rebuilds what a bot knew, with no connection and no clock. If eachTick is set, it sees the state
// at the end of every tick. After an error the state, if not nil, is that of the last whole frame.
func Replay(r io.Reader, eachTick func(*state.State)) (*state.State, error) {
	return Listener{Tick: eachTick}.Replay(r)
}

// Replay is the function of that name, for a listener who also wants the packets.
func (l Listener) Replay(source io.Reader) (*state.State, error) {
	r, err := NewReader(source)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	game, err := data.Load(r.Version)
	if err != nil {
		return nil, err
	}
	codec, s := proto.NewCodec(game), state.New(game, r.Name, r.UUID)
	if codec.SetState(proto.Play); game.Features.Configuration {
		codec.SetState(proto.Configuration)
	}
	defer l.endTick(s)
	for {
		entry, err := r.Next()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return s, err
		}
		for s.Ticks < entry.Tick {
			l.endTick(s)
			s.Advance()
		}
		if err := l.apply(s, codec, entry); err != nil {
			return s, brokenAt(s.Ticks, err)
		}
	}
}

func (l Listener) apply(s *state.State, codec *proto.Codec, entry Entry) error {
	packet, err := codec.Decode(entry.Direction, entry.Frame)
	switch unreadable, bad := errors.AsType[*proto.PacketError](err); {
	case bad && entry.Direction == proto.Serverbound:
		return err
	case bad:
		s.Unreadable(unreadable)
		return nil
	case entry.Direction == proto.Serverbound:
		s.ApplySent(packet)
	default:
		s.Apply(packet)
	}
	if l.Packet != nil {
		l.Packet(s, entry.Direction, packet)
	}
	return nil
}

func (l Listener) endTick(s *state.State) {
	if l.Tick != nil {
		l.Tick(s)
	}
}
