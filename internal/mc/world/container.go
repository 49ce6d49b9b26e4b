package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/golem/golem/internal/mc/data"
)

// containerKind is what differs between the paletted containers of blocks and of biomes.
type containerKind struct {
	count            int
	minBits, maxBits int // of a palette's index
}

var (
	blockContainer = containerKind{SectionVolume, minBlockBits, maxBlockBits}
	biomeContainer = containerKind{len(Biomes{}), 1, 3}
)

// maxDirectBits is the width of a data.State and of a Biome.
const maxDirectBits = 16

var errCutShort = errors.New("the data ends too soon")

// container is a paletted container as it lies in a packet. It is valid until the next is read.
type container struct {
	width   int
	palette []uint16 // nil if the cells are ids
	longs   []byte
	raw     []byte // all of the above, as sent
}

func (c container) cells(count int) packed {
	cells := newPacked(count, c.width)
	for i := range len(c.longs) / 8 {
		cells.longs[i] = binary.BigEndian.Uint64(c.longs[8*i:])
	}
	return cells
}

// wireReader keeps its first error, and reads zeros after it.
type wireReader struct {
	data.ChunkLayout
	b       []byte
	err     error
	palette [1 << maxBlockBits]uint16
}

func (r *wireReader) fail(err error) {
	if r.err == nil {
		r.err, r.b = err, nil
	}
}

func (r *wireReader) take(n int) []byte {
	if n > len(r.b) {
		r.fail(errCutShort)
		return nil
	}
	taken := r.b[:n]
	r.b = r.b[n:]
	return taken
}

func (r *wireReader) varint(what string, limit int) int {
	n, size := binary.Uvarint(r.b)
	switch {
	case size == 0:
		r.fail(errCutShort)
	case size < 0 || n > uint64(limit):
		r.fail(fmt.Errorf("%s is above %d", what, limit))
	default:
		r.b = r.b[size:]
		return int(n)
	}
	return 0
}

func (r *wireReader) container(kind containerKind) (c container) {
	start := r.b
	if width := r.take(1); width != nil {
		c.width = int(width[0])
	}
	switch {
	case c.width > maxDirectBits:
		r.fail(fmt.Errorf("%d bits for each entry are more than %d", c.width, maxDirectBits))
		return container{}
	case c.width == 0 && !r.Masked:
		c.palette = r.palette[:1]
	case c.width <= kind.maxBits:
		c.width = max(c.width, kind.minBits)
		c.palette = r.palette[:r.varint("the palette's length", 1<<c.width)]
	}
	for i := range c.palette {
		c.palette[i] = uint16(r.varint("an id in the palette", math.MaxUint16))
	}
	longs := longsFor(kind.count, c.width)
	if r.LengthPrefix {
		if sent := r.varint("the number of longs", SectionVolume); sent != longs {
			r.fail(fmt.Errorf("%d longs where %d bits for each entry need %d", sent, c.width, longs))
		}
	}
	c.longs = r.take(8 * longs)
	c.raw = start[:len(start)-len(r.b)]
	return c
}

func appendContainer[ID ~uint16](b []byte, l data.ChunkLayout, palette []ID, cells packed) []byte {
	b = append(b, cells.bits)
	longs := cells.longs
	if cells.bits == 0 {
		longs = nil
	} else if palette != nil {
		b = binary.AppendUvarint(b, uint64(len(palette)))
	}
	for _, id := range palette {
		b = binary.AppendUvarint(b, uint64(id))
	}
	if l.LengthPrefix {
		b = binary.AppendUvarint(b, uint64(len(longs)))
	}
	for _, long := range longs {
		b = binary.BigEndian.AppendUint64(b, long)
	}
	return b
}
