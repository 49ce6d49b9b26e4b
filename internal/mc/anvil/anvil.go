// Package anvil reads the overworld of a saved game, from 1.16 on, into columns of the version in
// use, and its record of the dragon fight. It never writes.
package anvil

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zlib"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/world"
)

// Damaged is the code of a file that cannot be read as the game's.
const Damaged fault.Code = "damaged_world"

const (
	regionSide = 32 // in chunks
	sectorSize = 4096
)

// Save is a saved world. It holds no file open, and is safe for concurrent use.
type Save struct {
	dir    string
	game   *data.Game
	chunks []geom.ChunkPos
	spawn  geom.Pos
}

// Open reads the folder that holds region/ and, if there is one, level.dat.
func Open(dir string, game *data.Game) (*Save, error) {
	s := &Save{dir: dir, game: game}
	files, err := os.ReadDir(filepath.Join(dir, "region"))
	if err != nil {
		return nil, fault.New(fault.NotFound, "no saved world in %s: %w", dir, err).
			WithHint("Name the folder that holds level.dat and region.")
	}
	for _, file := range files {
		var x, z int32
		if _, err := fmt.Sscanf(file.Name(), "r.%d.%d.mca", &x, &z); err == nil && file.Name() == regionName(x, z) {
			if err := s.list(x, z); err != nil {
				return nil, err
			}
		}
	}
	if s.spawn, err = s.findSpawn(); err != nil {
		return nil, err
	}
	return s, nil
}

// Chunks returns the chunks that the files list. Those that the game had not finished read as air.
func (s *Save) Chunks() []geom.ChunkPos { return s.chunks }

// Spawn returns the block of a new player's feet: on dry ground, in the chunk nearest to the
// world's spawn that has any.
func (s *Save) Spawn() geom.Pos { return s.spawn }

// Column returns a chunk, or a column of air where the game has not finished one. Blocks above or
// below the version's world are dropped, and block entities keep the form in which they were saved.
func (s *Save) Column(pos geom.ChunkPos) (*world.Column, error) {
	column := world.NewColumn(s.game, 0, 256)
	if s.game.Features.DeepWorld {
		column = world.NewColumn(s.game, -64, 384)
	}
	column.FillBiome(s.biome("plains"))
	path := filepath.Join(s.dir, "region", regionName(pos.X>>5, pos.Z>>5))
	root, err := readChunk(path, pos)
	if root != nil {
		err = s.decode(root, pos, column)
	}
	if err != nil {
		return nil, damaged(path, fmt.Errorf("chunk %v: %w", pos, err))
	}
	return column, nil
}

func damaged(path string, err error) error {
	return fault.New(Damaged, "%s: %w", path, err).
		WithHint("Restore the file from a backup, or open and save the world in the game.")
}

func regionName(x, z int32) string { return fmt.Sprintf("r.%d.%d.mca", x, z) }

// openRegion returns the table of a file's chunks. The game leaves empty files, which list none.
func openRegion(path string) (file *os.File, table [regionSide * regionSide]uint32, err error) {
	if file, err = os.Open(path); err != nil {
		return nil, table, err
	}
	if err = binary.Read(file, binary.BigEndian, table[:]); err != nil && !errors.Is(err, io.EOF) {
		return nil, table, errors.Join(fmt.Errorf("the table of chunks: %w", err), file.Close())
	}
	return file, table, nil
}

func (s *Save) list(x, z int32) error {
	path := filepath.Join(s.dir, "region", regionName(x, z))
	file, table, err := openRegion(path)
	if err != nil {
		return damaged(path, err)
	}
	for i, place := range table {
		if place != 0 {
			s.chunks = append(s.chunks, geom.ChunkPos{X: x*regionSide + int32(i%regionSide), Z: z*regionSide + int32(i/regionSide)})
		}
	}
	return file.Close()
}

// readChunk returns nil for a chunk that was never saved.
func readChunk(path string, pos geom.ChunkPos) (nbt.Compound, error) {
	file, table, err := openRegion(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	place := table[pos.Z&31*regionSide+pos.X&31]
	if place == 0 {
		return nil, nil
	}
	record, err := io.ReadAll(io.NewSectionReader(file, int64(place>>8)*sectorSize, int64(place&255)*sectorSize))
	if err != nil {
		return nil, err
	}
	if len(record) < 5 {
		return nil, errors.New("it lies outside the file")
	}
	length := int64(binary.BigEndian.Uint32(record))
	if length < 1 || length > int64(len(record)-4) {
		return nil, fmt.Errorf("it claims %d bytes and has %d", length, len(record)-4)
	}
	const gzipped, deflated, plain, external = 1, 2, 3, 128
	scheme, body := record[4], io.Reader(bytes.NewReader(record[5:4+length]))
	if scheme >= external { // a chunk of more than a mebibyte has a file of its own
		own, err := os.Open(filepath.Join(filepath.Dir(path), fmt.Sprintf("c.%d.%d.mcc", pos.X, pos.Z)))
		if err != nil {
			return nil, err
		}
		defer own.Close()
		scheme, body = scheme-external, own
	}
	switch scheme {
	case deflated:
		if body, err = zlib.NewReader(body); err != nil {
			return nil, err
		}
	case gzipped, plain:
	default:
		return nil, fmt.Errorf("compression %d is not read; save with region-file-compression=deflate", scheme)
	}
	return nbt.ReadFile(body)
}
