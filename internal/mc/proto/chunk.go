package proto

import (
	"bytes"
	"math/bits"
	"slices"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/wire"
	"github.com/golem/golem/internal/mc/world"
)

// Chunk is a column of the world.
type Chunk struct {
	Pos geom.ChunkPos
	// Sections are for world.World.Load, and come from world.Column.Wire.
	Sections      world.Wire
	Heightmaps    []Heightmap
	BlockEntities []BlockEntity
	// Light travels here from 1.18. Before, a ChunkLight goes ahead of the chunk.
	Light Light
}

// Heightmap is the packed heights of a column, by a rule such as "MOTION_BLOCKING".
type Heightmap struct {
	Kind    string
	Heights []int64
}

// BlockEntity is what a client is told of a sign, a chest or the like.
type BlockEntity struct {
	Pos geom.Pos
	// Type is the version's own number. Before 1.18 a chunk gives none, and Data has an "id".
	Type int32
	Data nbt.Compound
}

func (p *Chunk) fields(c *wire.Codec, in *scope) {
	wire.Int(c, &p.Pos.X)
	wire.Int(c, &p.Pos.Z)
	if c.Since(wire.V1_18) {
		heightmaps(c, &p.Heightmaps)
		wire.Bytes(c, &p.Sections.Data)
		wire.List(c, &p.BlockEntities, p.blockEntity)
		p.Light.fields(c, in)
		return
	}
	if c.Before(wire.V1_17) {
		wire.Set(c, &p.Sections.Partial, !wire.Present(c, !p.Sections.Partial))
	}
	sectionMask(c, &p.Sections.Mask)
	heightmaps(c, &p.Heightmaps)
	if !p.Sections.Partial {
		wire.List(c, &p.Sections.Biomes, wire.VarInt)
	}
	wire.Bytes(c, &p.Sections.Data)
	wire.List(c, &p.BlockEntities, blockEntityInNBT)
}

func (p *Chunk) blockEntity(c *wire.Codec, e *BlockEntity) {
	xz, y := e.Pos.X&15<<4|e.Pos.Z&15, e.Pos.Y
	wire.UByte(c, &xz)
	wire.Short(c, &y)
	wire.Set(c, &e.Pos, p.Pos.Origin().Add(geom.P(xz>>4, y, xz&15)))
	wire.VarInt(c, &e.Type)
	wire.Compound(c, &e.Data)
}

func blockEntityInNBT(c *wire.Codec, e *BlockEntity) {
	tag := nbt.Merge(e.Data, nbt.Compound{"x": nbt.Int(e.Pos.X), "y": nbt.Int(e.Pos.Y), "z": nbt.Int(e.Pos.Z)})
	wire.Compound(c, &tag)
	wire.Set(c, e, BlockEntity{Pos: geom.P(tag.Int("x"), tag.Int("y"), tag.Int("z")), Data: tag})
}

var heightmapKinds = []string{
	"WORLD_SURFACE_WG", "WORLD_SURFACE", "OCEAN_FLOOR_WG", "OCEAN_FLOOR", "MOTION_BLOCKING", "MOTION_BLOCKING_NO_LEAVES",
}

func heightmaps(c *wire.Codec, list *[]Heightmap) {
	if c.Since(wire.V1_21_5) {
		wire.List(c, list, func(c *wire.Codec, h *Heightmap) {
			wire.Enum(c, &h.Kind, heightmapKinds)
			wire.List(c, &h.Heights, wire.Long)
		})
		return
	}
	all := nbt.Compound{}
	for _, h := range *list {
		all[h.Kind] = nbt.LongArray(h.Heights)
	}
	if wire.Compound(c, &all); c.Reading() {
		for _, kind := range all.Keys() {
			heights, _ := all[kind].(nbt.LongArray)
			*list = append(*list, Heightmap{kind, heights})
		}
	}
}

// LightBytes is the size of one section's light: half a byte for each block.
const LightBytes = 2048

// Light is the light of a column.
type Light struct{ Sky, Block LightLayer }

// LightLayer is one kind of light. Bit 0 of a mask is the section below the world.
type LightLayer struct {
	Lit, Dark []uint64
	// Levels holds LightBytes for each bit of Lit, from the bottom up.
	Levels []byte
}

// Daylight returns full sky light for a column of so many sections. Chunks may share the result.
func Daylight(sections int) Light {
	sections += 2
	mask := make([]uint64, (sections+63)/64)
	for i := range sections {
		mask[i/64] |= 1 << (i % 64)
	}
	return Light{Sky: LightLayer{Lit: mask, Levels: bytes.Repeat([]byte{0xff}, sections*LightBytes)}, Block: LightLayer{Dark: mask}}
}

func (l *Light) fields(c *wire.Codec, in *scope) {
	if c.Before(wire.V1_20) {
		wire.Present(c, true) // the edges can be trusted
	}
	for _, mask := range [...]*[]uint64{&l.Sky.Lit, &l.Block.Lit, &l.Sky.Dark, &l.Block.Dark} {
		sectionMask(c, mask)
	}
	l.Sky.levels(c, in)
	l.Block.levels(c, in)
}

func sectionMask(c *wire.Codec, mask *[]uint64) {
	if c.Since(wire.V1_17) {
		wire.List(c, mask, wire.Long)
		return
	}
	var word uint32
	if len(*mask) > 0 {
		word = uint32((*mask)[0])
	}
	if wire.VarInt(c, &word); word != 0 {
		wire.Set(c, mask, []uint64{uint64(word)})
	}
}

func (l *LightLayer) levels(c *wire.Codec, in *scope) {
	sections := 0
	for _, word := range l.Lit {
		sections += bits.OnesCount64(word)
	}
	if c.Since(wire.V1_17) {
		sections = wire.Count(c, sections)
	}
	if in.unlit && c.Reading() {
		for i := 0; i < sections && c.Err() == nil; i++ {
			wire.SkipString(c)
		}
		return
	}
	if size := sections * LightBytes; c.Reading() && size > 0 && size <= len(c.Bytes()) {
		l.Levels = make([]byte, size)
	}
	if len(l.Levels) != sections*LightBytes {
		c.Fail("the light of %d sections is not all there", sections)
		return
	}
	for section := range slices.Chunk(l.Levels, LightBytes) {
		if n := wire.Count(c, LightBytes); n != LightBytes {
			c.Fail("a section's light has %d bytes", n)
		}
		wire.InPlace(c, section)
	}
}

// ChunkLight changes the light of a column.
type ChunkLight struct {
	Pos   geom.ChunkPos
	Light Light
}

func (p *ChunkLight) fields(c *wire.Codec, in *scope) {
	wire.VarInt(c, &p.Pos.X)
	wire.VarInt(c, &p.Pos.Z)
	p.Light.fields(c, in)
}

// UnloadChunk tells the client to forget a column.
type UnloadChunk struct{ Pos geom.ChunkPos }

func (p *UnloadChunk) fields(c *wire.Codec, _ *scope) {
	first, second := &p.Pos.X, &p.Pos.Z
	if c.Since(wire.V1_20_2) {
		first, second = second, first
	}
	wire.Int(c, first)
	wire.Int(c, second)
}

// ChunkBatchStart opens a batch of chunks.
type ChunkBatchStart struct{ empty }

// ChunkBatchFinished closes a batch. The server sends few more until it has a ChunkBatchReceived.
type ChunkBatchFinished struct{ Size int }

func (p *ChunkBatchFinished) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Size) }

// ChunkBatchReceived asks for a rate, which the server keeps between 0.01 and 64.
type ChunkBatchReceived struct{ ChunksPerTick float32 }

func (p *ChunkBatchReceived) fields(c *wire.Codec, _ *scope) { wire.Float(c, &p.ChunksPerTick) }

// ViewCenter is the column around which the client keeps chunks.
type ViewCenter struct{ Pos geom.ChunkPos }

func (p *ViewCenter) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Pos.X)
	wire.VarInt(c, &p.Pos.Z)
}

// ViewDistance is how far from the ViewCenter the server sends chunks.
type ViewDistance struct{ Chunks int }

func (p *ViewDistance) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Chunks) }
