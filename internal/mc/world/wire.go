package world

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unique"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// The game's limits for a dimension.
const (
	lowestY  = -2032
	highestY = 2031
)

// CheckHeight reports whether a dimension that a server describes is one that the game allows.
func CheckHeight(minY, height int) error {
	if minY%16 != 0 || height%16 != 0 || height <= 0 || minY < lowestY || minY+height-1 > highestY {
		return fmt.Errorf("a dimension of height %d from y=%d: both must be multiples of 16, within %d to %d",
			height, minY, lowestY, highestY)
	}
	return nil
}

// Wire is the part of a chunk packet that holds blocks and biomes.
type Wire struct {
	Data []byte

	// The rest is used before 1.18, when Data had no biomes and left out empty sections.

	Mask   []uint64 // a bit for each section in Data, lowest first
	Biomes []int32  // 64 for each section of the column
	// Partial is set when the packet changes a loaded column, whose other sections stay.
	Partial bool
}

// Load decodes a chunk packet's column into the world, which is unchanged if that fails. Columns
// and sections that any world in this process already holds are shared with it.
func (w *World) Load(pos geom.ChunkPos, wire Wire) (err error) {
	c := w.Column(pos)
	switch {
	case !wire.Partial:
		c, err = w.shareColumn(wire)
	case c == nil:
		return nil // as the official client does
	default:
		c = c.Clone()
		err = c.decode(wire)
	}
	if err != nil {
		return fmt.Errorf("chunk %v: %w", pos, err)
	}
	w.SetColumn(pos, c)
	return nil
}

// decode ignores bytes after the last section: several official versions pad Data with zeros.
func (c *Column) decode(wire Wire) error {
	r := wireReader{ChunkLayout: c.game.ChunkLayout(), b: wire.Data}
	for i := range c.sections {
		if r.Masked && (i/64 >= len(wire.Mask) || wire.Mask[i/64]>>(i%64)&1 == 0) {
			continue
		}
		c.sections[i] = r.section(c.game)
		if !r.Masked {
			c.biomes[i] = unique.Make(r.biomes())
		}
		if r.err != nil {
			return fmt.Errorf("section at y=%d: %w", c.minY+i<<4, r.err)
		}
	}
	if r.Masked && len(wire.Biomes) > 0 {
		return c.decodeBiomeList(wire.Biomes)
	}
	return nil
}

func (c *Column) decodeBiomeList(ids []int32) error {
	var biomes Biomes
	if len(ids) < len(c.biomes)*len(biomes) {
		return fmt.Errorf("%d biomes where the column has %d", len(ids), len(c.biomes)*len(biomes))
	}
	for i := range c.biomes {
		for j := range biomes {
			// The official client shows an unknown biome as a default one.
			biomes[j] = Biome(min(max(ids[i*len(biomes)+j], 0), math.MaxUint16))
		}
		c.biomes[i] = unique.Make(biomes)
	}
	return nil
}

func (r *wireReader) section(game *data.Game) *Section {
	// The counts are taken afresh, since some servers get them wrong.
	if r.take(2); r.FluidCount {
		r.take(2)
	}
	c := r.container(blockContainer)
	if r.err != nil {
		return nil
	}
	s, err := shareSection(game, c)
	if err != nil {
		r.fail(err)
	}
	return s
}

func (r *wireReader) biomes() (biomes Biomes) {
	c := r.container(biomeContainer)
	if r.err != nil {
		return biomes
	}
	cells := c.cells(len(biomes))
	for i := range biomes {
		id := cells.get(uint32(i))
		if c.palette != nil {
			if int(id) >= len(c.palette) {
				r.fail(fmt.Errorf("biome index %d is outside a palette of %d", id, len(c.palette)))
				break
			}
			id = c.palette[id]
		}
		biomes[i] = Biome(id)
	}
	return biomes
}

// Wire encodes the column. biomeCount is the size of the biome registry that the client was sent,
// from which it works out the width of a section that has more than eight biomes.
func (c *Column) Wire(biomeCount int) Wire {
	l := c.game.ChunkLayout()
	size := 0
	for _, s := range c.sections {
		size += 32 + 3*len(s.palette) + 8*len(s.cells.longs)
	}
	wire := Wire{Data: make([]byte, 0, size)}
	for i, s := range c.sections {
		biomes := c.biomes[i].Value()
		if !l.Masked {
			wire.Data = appendBiomes(s.appendWire(wire.Data, l), l, &biomes, biomeCount)
			continue
		}
		for _, biome := range biomes {
			wire.Biomes = append(wire.Biomes, int32(biome))
		}
		if !s.Empty() {
			for len(wire.Mask) <= i/64 {
				wire.Mask = append(wire.Mask, 0)
			}
			wire.Mask[i/64] |= 1 << (i % 64)
			wire.Data = s.appendWire(wire.Data, l)
		}
	}
	return wire
}

func (s *Section) appendWire(b []byte, l data.ChunkLayout) []byte {
	b = binary.BigEndian.AppendUint16(b, uint16(s.nonAir))
	if l.FluidCount {
		b = binary.BigEndian.AppendUint16(b, uint16(s.fluids))
	}
	cells := s.cells
	if l.Masked && cells.bits == 0 { // the form for a single value came with 1.18
		cells = newPacked(SectionVolume, minBlockBits)
	}
	return appendContainer(b, l, s.palette, cells)
}

func appendBiomes(b []byte, l data.ChunkLayout, biomes *Biomes, biomeCount int) []byte {
	palette := make([]Biome, 0, len(biomes))
	for _, biome := range biomes {
		if !slices.Contains(palette, biome) {
			palette = append(palette, biome)
		}
	}
	width := widthFor(len(palette))
	if width == 0 {
		return appendContainer(b, l, palette, allZero)
	}
	if width > biomeContainer.maxBits {
		width, palette = widthFor(max(biomeCount, int(slices.Max(palette))+1)), nil
	}
	cells := newPacked(len(biomes), width)
	for i, biome := range biomes {
		if palette != nil {
			biome = Biome(slices.Index(palette, biome))
		}
		cells.set(uint32(i), uint16(biome))
	}
	return appendContainer(b, l, palette, cells)
}
