package record

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

// Damaged is the code of a file that is not a whole recording.
const Damaged fault.Code = "damaged_recording"

// longestPause is ten minutes. A live bot sends something every second, or gives up within one.
const longestPause = 12_000

// Replay rebuilds what a bot knew, with no connection and no clock. If eachTick is set, it sees the state
// at the end of every tick. After an error the state, if not nil, is that of the last whole frame.
func Replay(r io.Reader, eachTick func(*state.State)) (*state.State, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	p := &player{in: bufio.NewReader(decoder), eachTick: eachTick}
	if err := p.begin(); err != nil {
		return nil, err
	}
	for {
		if _, err := p.in.Peek(1); errors.Is(err, io.EOF) {
			p.endTick()
			return p.state, nil
		}
		if err := p.frame(); err != nil {
			return p.state, fault.New(Damaged, "the recording breaks off at tick %d: %w", p.state.Ticks, err).WithHint("what comes before can still be used")
		}
	}
}

type player struct {
	in       *bufio.Reader
	eachTick func(*state.State)
	codec    *proto.Codec
	state    *state.State
	body     []byte
}

func (p *player) begin() error {
	var header Header
	line, err := p.in.ReadSlice('\n')
	if err == nil {
		err = json.Unmarshal(line, &header)
	}
	if err != nil {
		return fault.New(Damaged, "this is not a recording: %w", err).WithHint("check the file's path")
	}
	if header.Format != Format {
		return fault.New(Damaged, "the recording has format %d, and this Golem reads %d", header.Format, Format).WithHint("use the Golem that made it")
	}
	game, err := data.Load(header.Version)
	if err != nil {
		return err
	}
	p.codec, p.state = proto.NewCodec(game), state.New(game, header.Name, header.UUID)
	if p.codec.SetState(proto.Play); game.Features.Configuration {
		p.codec.SetState(proto.Configuration)
	}
	return nil
}

func (p *player) frame() error {
	var numbers [4]uint64
	for i, limit := range [...]uint64{longestPause, uint64(proto.Serverbound), math.MaxUint32, proto.MaxPacket} {
		var err error
		if numbers[i], err = binary.ReadUvarint(p.in); err != nil {
			return err
		}
		if numbers[i] > limit {
			return fmt.Errorf("a frame's %s is %d, above %d", [...]string{"delay", "direction", "id", "length"}[i], numbers[i], limit)
		}
	}
	ticks, direction, id, length := numbers[0], proto.Direction(numbers[1]), int32(numbers[2]), int(numbers[3])
	p.body = slices.Grow(p.body[:0], length)[:length]
	if _, err := io.ReadFull(p.in, p.body); err != nil {
		return err
	}
	for range ticks {
		p.endTick()
		p.state.Advance()
	}
	packet, err := p.codec.Decode(direction, proto.Frame{ID: id, Body: p.body})
	switch unreadable, bad := errors.AsType[*proto.PacketError](err); {
	case bad && direction == proto.Serverbound:
		return err
	case bad:
		p.state.Unreadable(unreadable)
	case direction == proto.Serverbound:
		p.state.ApplySent(packet)
	default:
		p.state.Apply(packet)
	}
	return nil
}

func (p *player) endTick() {
	if p.eachTick != nil {
		p.eachTick(p.state)
	}
}
