package proto

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"

	"github.com/golem/golem/internal/mc/share"
)

// maxRatio is the most that deflate can shrink anything by.
const maxRatio = 1032

// A compressor's state is hundreds of kilobytes, so connections borrow one for each frame.
var (
	deflaters = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}
	inflaters = sync.Pool{New: func() any { return new(inflater) }}
	// roomy has buffers that grow to the size of a chunk, which is too much for each connection to keep.
	roomy = sync.Pool{New: func() any { return new([]byte) }}
)

// deflated spares a server the compression of a chunk that it has just sent to another player.
var deflated share.Table[share.Fingerprint, []byte]

// deflate appends the compressed form of plain to dst.
func deflate(dst, plain []byte) []byte {
	key := share.Of(plain)
	packed := deflated.Get(key)
	if packed == nil {
		packed = new(compress(plain))
		deflated.Put(key, packed)
	}
	return append(dst, *packed...)
}

func compress(plain []byte) []byte {
	out := new(bytes.Buffer)
	w := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(w)
	w.Reset(out)
	_, _ = w.Write(plain) // a bytes.Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

type inflater struct {
	source bytes.Reader
	zlib   io.ReadCloser
}

func (f *inflater) reset(packed []byte) (err error) {
	f.source.Reset(packed)
	if f.zlib != nil {
		return f.zlib.(zlib.Resetter).Reset(&f.source, nil)
	}
	f.zlib, err = zlib.NewReader(&f.source)
	return err
}

// inflate unpacks exactly size bytes into a buffer, and stops as soon as the data proves to hold more.
func inflate(buffer *[]byte, packed []byte, size int) ([]byte, error) {
	if size < 0 || size > MaxPacket || size > len(packed)*maxRatio {
		return nil, fmt.Errorf("%d compressed bytes claim to hold %d (the limit is %d)", len(packed), size, MaxPacket)
	}
	f := inflaters.Get().(*inflater)
	defer inflaters.Put(f)
	defer f.source.Reset(nil)
	if err := f.reset(packed); err != nil {
		return nil, fmt.Errorf("decompress: %w", err)
	}
	*buffer = slices.Grow((*buffer)[:0], size+1)
	plain := (*buffer)[:size+1]
	if _, err := io.ReadFull(f.zlib, plain[:size]); err != nil {
		return nil, fmt.Errorf("decompress %d bytes: %w", size, err)
	}
	switch n, err := f.zlib.Read(plain[size:]); {
	case n > 0:
		return nil, fmt.Errorf("it holds more than the %d bytes that it claims", size)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("decompress: %w", err)
	}
	return plain[:size:size], nil
}
