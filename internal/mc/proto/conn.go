package proto

import (
	"bytes"
	"context"
	"crypto/aes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// The game's own limits.
const (
	// MaxFrame is the most that a frame may take on the wire: its length has three bytes.
	MaxFrame = 1<<21 - 1
	// MaxPacket is the most that a compressed frame may hold.
	MaxPacket = 8 << 20

	lengthBytes = 3
)

// ErrFraming means that the bytes are not frames of this protocol. Nothing more can be read.
var ErrFraming = errors.New("the peer does not speak the Minecraft protocol")

// Frame is a packet that has not been decoded, which can be recorded or passed on as it is.
type Frame struct {
	ID   int32
	Body []byte
}

// Clone returns a frame that may be kept.
func (f Frame) Clone() Frame { return Frame{f.ID, bytes.Clone(f.Body)} }

// Conn carries frames on a Stream. One goroutine owns it, and only AwaitFrame blocks.
type Conn struct {
	stream           Stream
	in               []byte // decrypted; in[read:] has not been returned yet
	read             int
	last             []byte  // within in: the latest frame, as it came
	inflated         *[]byte // borrowed for that frame
	out              []byte
	threshold        int
	encrypt, decrypt *cfb8
	err              error
}

// NewConn starts without compression or encryption.
func NewConn(s Stream) *Conn { return &Conn{stream: s, threshold: -1} }

// Stream returns the stream below, to wait on it or to ask for its backlog.
func (c *Conn) Stream() Stream { return c.stream }

// Close closes the stream. Frames already written are still delivered.
func (c *Conn) Close() error { return c.stream.Close() }

// SetCompression compresses frames of threshold bytes or more from now on; negative means none.
func (c *Conn) SetCompression(threshold int) { c.threshold = threshold }

// Encrypt turns on encryption in both directions, from the next frame.
func (c *Conn) Encrypt(secret []byte) error {
	if len(secret) != aes.BlockSize {
		return fmt.Errorf("the shared secret has %d bytes, not %d", len(secret), aes.BlockSize)
	}
	block, err := aes.NewCipher(secret)
	if err != nil {
		return err
	}
	c.encrypt, c.decrypt = newCFB8(block, secret, false), newCFB8(block, secret, true)
	c.decrypt.apply(c.in[c.read:])
	return nil
}

// ReadFrame returns the next frame, or false if none has fully arrived. The frame's body is valid
// until the next call. A *PacketError costs one frame; any other error is final.
func (c *Conn) ReadFrame() (f Frame, ok bool, err error) {
	payload, ok := c.next()
	if !ok {
		return Frame{}, false, c.err
	}
	f, err = c.unpack(payload)
	return f, err == nil, err
}

// next returns the next frame as it travelled, or false if there is none yet or c.err is set.
func (c *Conn) next() (payload []byte, ok bool) {
	if c.inflated != nil {
		roomy.Put(c.inflated)
		c.inflated = nil
	}
	for c.err == nil {
		if payload, whole := c.cut(); whole {
			c.last = payload
			return payload, true
		}
		if c.err == nil && !c.fill() {
			break
		}
	}
	return nil, false
}

// AwaitFrame is ReadFrame that waits for a frame.
func (c *Conn) AwaitFrame(ctx context.Context) (Frame, error) {
	for {
		if f, ok, err := c.ReadFrame(); ok || err != nil {
			return f, err
		}
		select {
		case <-c.stream.Ready():
		case <-ctx.Done():
			return Frame{}, ctx.Err()
		}
	}
}

// cut takes one frame's payload off the buffer, if all of it is there.
func (c *Conn) cut() (payload []byte, whole bool) {
	rest := c.in[c.read:]
	length, n := binary.Uvarint(rest[:min(len(rest), lengthBytes)])
	if n == 0 && len(rest) >= lengthBytes {
		c.err = fmt.Errorf("%w: a frame claims more than %d bytes", ErrFraming, MaxFrame)
	}
	end := n + int(length)
	if n == 0 || end > len(rest) {
		return nil, false
	}
	c.read += end
	return rest[n:end:end], true
}

// fill drains the stream and reports whether anything came.
func (c *Conn) fill() bool {
	switch {
	case c.read == len(c.in):
		c.in = recycled(c.in)
	case c.read > 0:
		c.in = c.in[:copy(c.in, c.in[c.read:])]
	}
	c.read, c.last = 0, nil
	had := len(c.in)
	c.in, c.err = c.stream.Drain(c.in)
	if had > 0 && errors.Is(c.err, io.EOF) {
		c.err = io.ErrUnexpectedEOF
	}
	if c.decrypt != nil {
		c.decrypt.apply(c.in[had:])
	}
	return len(c.in) > had
}

func (c *Conn) unpack(payload []byte) (f Frame, err error) {
	var size int32
	if c.threshold >= 0 {
		size, payload, err = cutVarInt(payload)
	}
	if size != 0 {
		c.inflated = roomy.Get().(*[]byte)
		payload, err = inflate(c.inflated, payload, int(size))
	}
	if err == nil {
		f.ID, f.Body, err = cutVarInt(payload)
	}
	if err != nil {
		return Frame{}, &PacketError{Name: "frame", Err: err}
	}
	return f, nil
}

func cutVarInt(b []byte) (v int32, rest []byte, err error) {
	u, n := binary.Uvarint(b[:min(len(b), binary.MaxVarintLen32)])
	if n <= 0 {
		return 0, nil, errors.New("its header is cut short or too long")
	}
	return int32(u), b[n:], nil
}

// WriteFrame queues a frame. One that is too large is refused with a *PacketError.
func (c *Conn) WriteFrame(f Frame) error {
	borrowed := roomy.Get().(*[]byte)
	defer roomy.Put(borrowed)
	plain := append(binary.AppendUvarint((*borrowed)[:0], uint64(uint32(f.ID))), f.Body...)
	// The length is known last, so room is left for it in front.
	out := append(c.out, make([]byte, lengthBytes)...)
	switch {
	case c.threshold < 0:
		out = append(out, plain...)
	case len(plain) < c.threshold:
		out = append(append(out, 0), plain...)
	default:
		out = deflate(binary.AppendUvarint(out, uint64(len(plain))), plain)
	}
	*borrowed, c.out = plain, emptied(out)

	length := len(out) - lengthBytes
	if length > MaxFrame || len(plain) > MaxPacket {
		return &PacketError{Name: "frame", Err: fmt.Errorf("%d bytes are too many for one frame", len(plain))}
	}
	var prefix [lengthBytes]byte
	n := binary.PutUvarint(prefix[:], uint64(length))
	out = out[lengthBytes-n:]
	copy(out, prefix[:n])
	return c.write(out)
}

// PassTo queues the frame that ReadFrame has just met, readable or not, on a connection with the same
// compression. It is not compressed again.
func (c *Conn) PassTo(other *Conn) error {
	out := append(binary.AppendUvarint(other.out, uint64(len(c.last))), c.last...)
	other.out = emptied(out)
	return other.write(out)
}

func (c *Conn) write(out []byte) error {
	if c.encrypt != nil {
		c.encrypt.apply(out)
	}
	err := c.stream.Write(out)
	if errors.Is(err, ErrBacklog) {
		// A frame is lost, and the cipher has moved past it: the peer could follow nothing after.
		c.err = errors.Join(err, c.stream.Close())
	}
	return err
}
