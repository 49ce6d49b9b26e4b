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

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/proto"
)

// Damaged is the code of a file that is not a whole recording.
const Damaged fault.Code = "damaged_recording"

// longestPause is ten minutes. A live bot sends something every second, or gives up within one.
const longestPause = 12_000

// Entry is one frame of a recording.
type Entry struct {
	Tick      int
	Direction proto.Direction
	proto.Frame
}

// Reader gives the frames of a recording undecoded.
type Reader struct {
	Header

	decoder *zstd.Decoder
	in      *bufio.Reader
	last    Entry
}

// NewReader reads the header. The caller closes the Reader.
func NewReader(source io.Reader) (*Reader, error) {
	decoder, err := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window))
	if err != nil {
		return nil, err
	}
	r := &Reader{decoder: decoder, in: bufio.NewReader(decoder)}
	if err := r.begin(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Reader) begin() error {
	line, err := r.in.ReadSlice('\n')
	if err == nil {
		err = json.Unmarshal(line, &r.Header)
	}
	if err != nil {
		return fault.New(Damaged, "this is not a recording: %w", err).WithHint("check the file's path")
	}
	if r.Format != Format {
		return fault.New(Damaged, "the recording has format %d, and this Golem reads %d", r.Format, Format).WithHint("use the Golem that made it")
	}
	return nil
}

// Next returns a frame whose body is valid until the next call. After the last one the error is io.EOF
// itself if the recording is whole, and Damaged if not.
func (r *Reader) Next() (Entry, error) {
	if _, err := r.in.Peek(1); errors.Is(err, io.EOF) {
		return Entry{}, io.EOF
	}
	if err := r.read(); err != nil {
		return Entry{}, brokenAt(r.last.Tick, err)
	}
	return r.last, nil
}

func (r *Reader) read() (err error) {
	var numbers [4]uint64
	for i, limit := range [...]uint64{longestPause, uint64(proto.Serverbound), math.MaxUint32, proto.MaxPacket} {
		if numbers[i], err = binary.ReadUvarint(r.in); err != nil {
			return err
		}
		if numbers[i] > limit {
			return fmt.Errorf("a frame's %s is %d, above %d", [...]string{"delay", "direction", "id", "length"}[i], numbers[i], limit)
		}
	}
	ticks, direction, id, length := int(numbers[0]), proto.Direction(numbers[1]), int32(numbers[2]), int(numbers[3])
	body := slices.Grow(r.last.Body[:0], length)[:length]
	if _, err := io.ReadFull(r.in, body); err != nil {
		return err
	}
	r.last = Entry{r.last.Tick + ticks, direction, proto.Frame{ID: id, Body: body}}
	return nil
}

// Close frees the decoder. It does not close the reader below.
func (r *Reader) Close() { r.decoder.Close() }

// brokenAt wraps nothing, so that a cut in mid-frame cannot pass for io.EOF.
func brokenAt(tick int, cause error) error {
	return fault.New(Damaged, "the recording breaks off at tick %d: %s", tick, cause.Error()).WithHint("what comes before can still be used")
}
