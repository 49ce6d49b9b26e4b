// Package record keeps a bot's connection as a file, and rebuilds from one all that the bot knew.
//
// A recording is a zstd stream. It begins with a line of JSON, the Header. Each frame after login follows
// as four unsigned varints and its body: the ticks since the frame before, the direction, the packet's id
// and the body's length. Nothing of the login is in it, nor a cookie, and so no secret.
package record

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/google/uuid"
	"github.com/klauspost/compress/zstd"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// Format is the version of the layout.
	Format = 1
	// window is the memory that compression takes, at either end.
	window = 1 << 20
)

// Header says whose connection was recorded.
type Header struct {
	Format  int       `json:"format"`
	Version string    `json:"version"`
	Name    string    `json:"name"`
	UUID    uuid.UUID `json:"uuid"`
}

// Writer is a bot.Tap that records. A write that fails does not disturb the bot: Close reports it.
type Writer struct {
	out    *zstd.Encoder
	err    error
	tick   int
	prefix []byte
	// cookies are the packets in which a server may leave a token with the client.
	cookies []kind
}

type kind struct {
	state proto.State
	id    int32
}

// NewWriter starts a recording.
func NewWriter(w io.Writer) *Writer {
	out, err := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window), zstd.WithEncoderLevel(zstd.SpeedFastest))
	return &Writer{out: out, err: err}
}

// Begin writes the header.
func (w *Writer) Begin(game *data.Game, name string, id uuid.UUID) {
	codec := proto.NewCodec(game)
	for _, state := range []proto.State{proto.Configuration, proto.Play} {
		if codec.SetState(state); codec.Has(proto.Clientbound, &proto.StoreCookie{}) {
			frame, _ := codec.Encode(proto.Clientbound, &proto.StoreCookie{Key: "any"}) // which the version has
			w.cookies = append(w.cookies, kind{state, frame.ID})
		}
	}
	if w.err == nil {
		w.err = json.NewEncoder(w.out).Encode(Header{Format, game.Name, name, id})
	}
}

// Frame adds a frame. Its state is left out, since the packets before it decide that.
func (w *Writer) Frame(tick int, d proto.Direction, s proto.State, f proto.Frame) {
	if d == proto.Clientbound && slices.Contains(w.cookies, kind{s, f.ID}) {
		return
	}
	w.prefix = w.prefix[:0]
	for _, number := range [...]uint64{uint64(tick - w.tick), uint64(d), uint64(uint32(f.ID)), uint64(len(f.Body))} {
		w.prefix = binary.AppendUvarint(w.prefix, number)
	}
	w.tick = tick
	w.write(w.prefix)
	w.write(f.Body)
}

func (w *Writer) write(p []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(p)
	}
}

// Flush hands on all frames so far, so that they can be read even if the process is killed.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.err = w.out.Flush()
	}
	return w.err
}

// Close ends the recording, once the bot has ended. It does not close the writer below.
func (w *Writer) Close() error { return errors.Join(w.err, w.out.Close()) }
