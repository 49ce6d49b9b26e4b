// Package schematic reads saved buildings: Sponge schematics (.schem, versions 1 to 3), Litematica
// files (.litematic) and the game's own structures (.nbt). The format is told from the contents.
//
// Only blocks are read. Entities, biomes and what chests and signs hold are left out.
package schematic

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// MaxVolume bounds the cells of a schematic, air included.
const MaxVolume = 500_000

// Schematic is a building, with the blocks of one version of the game.
type Schematic struct {
	Size geom.Pos
	// Blocks count from the lowest corner, and include air. A cell that is not listed is to be left as it is.
	Blocks []Block
	// Unknown names, in order, the blocks that were left out because the version lacks them.
	Unknown []string
}

// Block is one cell of a schematic.
type Block struct {
	Pos   geom.Pos
	State data.State
}

// Read reads a file in any of the formats, gzipped or not.
func Read(game *data.Game, file io.Reader) (*Schematic, error) {
	r := reader{blocks: game.Blocks()}
	root, err := nbt.ReadFile(file)
	if err == nil {
		err = r.read(root)
	}
	if err != nil {
		return nil, fault.New(fault.BadArgument, "the schematic cannot be read: %w", err).
			WithHint("use a Sponge .schem, a .litematic or a structure .nbt of at most %d cells", MaxVolume)
	}
	slices.Sort(r.Unknown)
	r.Unknown = slices.Compact(r.Unknown)
	return &r.Schematic, nil
}

type reader struct {
	Schematic
	blocks *data.Blocks
}

func (r *reader) read(root nbt.Compound) error {
	if inner := root.Compound("Schematic"); inner != nil {
		root = inner
	}
	switch {
	case root.Has("Regions"):
		return r.litematica(root.Compound("Regions"))
	case root.Has("size"):
		return r.structure(root)
	case root.Has("Materials"):
		return errors.New("it is an MCEdit file, with the block numbers of before 1.13")
	case root.Has("Width"):
		return r.sponge(root)
	}
	return errors.New("it is NBT, but in none of the known formats")
}

// volume returns the number of cells of a size that is within bounds.
func volume(size geom.Pos) (int, error) {
	if min(size.X, size.Y, size.Z) < 1 || max(size.X, size.Y, size.Z) > MaxVolume || size.X*size.Y*size.Z > MaxVolume {
		return 0, fmt.Errorf("its size is %d by %d by %d", size.X, size.Y, size.Z)
	}
	return size.X * size.Y * size.Z, nil
}

// cell returns the place of an index in a box: x runs fastest, then z, then y.
func cell(size geom.Pos, i int) geom.Pos { return geom.P(i%size.X, i/(size.X*size.Z), i/size.X%size.Z) }

// entry is one block of a palette.
type entry struct {
	name  string
	state data.State
	known bool
}

type palette map[int]entry

func (r *reader) entry(name string, properties map[string]string) entry {
	state, known := r.blocks.Resolve(name, properties)
	return entry{fmt.Sprintf("%.64s", name), state, known}
}

// listedPalette reads a palette as the game itself writes one.
func (r *reader) listedPalette(list nbt.List) palette {
	p := palette{}
	for i, value := range list {
		block, _ := value.(nbt.Compound)
		properties := map[string]string{}
		for key := range block.Compound("Properties") {
			properties[key] = block.Compound("Properties").String(key)
		}
		p[i] = r.entry(block.String("Name"), properties)
	}
	return p
}

func (r *reader) add(pos geom.Pos, p palette, index int) error {
	switch e, listed := p[index]; {
	case !listed:
		return fmt.Errorf("the block at %v is number %d, which is not in the palette", pos, index)
	case !e.known:
		r.Unknown = append(r.Unknown, e.name)
	case r.blocks.Of(e.state).Name != "structure_void":
		r.Blocks = append(r.Blocks, Block{pos, e.state})
	}
	return nil
}
