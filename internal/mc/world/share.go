package world

import (
	"encoding/binary"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/share"
)

// Bots on one server are sent the same chunks. These tables let them hold one copy between them, for as
// long as any of them does, and spare all but the first the decoding. Columns that differ in a few blocks
// still share their other sections.
var (
	sharedColumns  share.Table[columnKey, Column]
	sharedSections share.Table[sectionKey, Section]
)

type columnKey struct {
	game         *data.Game
	minY, height int
	data, rest   share.Fingerprint
}

type sectionKey struct {
	game *data.Game
	raw  share.Fingerprint
}

// shareColumn returns the whole column that a packet describes, which no world may write to.
func (w *World) shareColumn(wire Wire) (*Column, error) {
	key := columnKey{game: w.game, minY: w.minY, height: w.height, data: share.Of(wire.Data)}
	if w.game.ChunkLayout().Masked {
		rest := make([]byte, 0, 4096)
		rest = binary.AppendUvarint(rest, uint64(len(wire.Biomes)))
		for _, biome := range wire.Biomes {
			rest = binary.AppendUvarint(rest, uint64(biome))
		}
		for _, word := range wire.Mask {
			rest = binary.AppendUvarint(rest, word)
		}
		key.rest = share.Of(rest)
	}
	if c := sharedColumns.Get(key); c != nil {
		return c, nil
	}
	c := NewColumn(w.game, w.minY, w.height)
	if err := c.decode(wire); err != nil {
		return nil, err
	}
	c.placed, c.owner = true, nobody
	sharedColumns.Put(key, c)
	return c, nil
}

// shareSection returns the section that a container describes.
func shareSection(game *data.Game, c container) (*Section, error) {
	key := sectionKey{game, share.Of(c.raw)}
	if s := sharedSections.Get(key); s != nil {
		return s, nil
	}
	s := &Section{cells: c.cells(SectionVolume)}
	if c.palette != nil {
		s.palette = make([]data.State, len(c.palette))
		for i, id := range c.palette {
			s.palette[i] = data.State(id)
		}
	}
	if err := s.survey(game); err != nil {
		return nil, err
	}
	sharedSections.Put(key, s)
	return s, nil
}
