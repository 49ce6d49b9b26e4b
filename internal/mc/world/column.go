package world

import (
	"cmp"
	"slices"
	"sync/atomic"
	"unique"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// An owner is the right to write in place. Whatever bears another mark, or none, is copied first.
type owner uint64

const nobody owner = 0

var lastOwner atomic.Uint64

func newOwner() owner { return owner(lastOwner.Add(1)) }

// Biome is an id in the biome registry of a connection.
type Biome uint16

// Biomes are those of one section: a cell for each 4×4×4 blocks, x running fastest, then z, then y.
type Biomes [64]Biome

// BlockEntity is the data that a chest, sign or furnace holds beyond its state. Data is shared
// with snapshots: replace it, never change it.
type BlockEntity struct {
	Pos  geom.Pos
	Data nbt.Compound
}

// Column is a chunk: 16 by 16 blocks, from the bottom of the world to its top. Its methods take x
// and z in the world or in the chunk alike, and y in the world.
//
// A column is filled by whoever made it and then given to World.SetColumn. From then on it is
// changed only through the world, and its own setters panic.
type Column struct {
	sections []*Section
	minY     int
	biomes   []unique.Handle[Biomes]
	entities []BlockEntity // sorted by comparePos
	game     *data.Game
	owner    owner
	placed   bool
}

// NewColumn returns a column of air in biome 0. minY and height are multiples of 16.
func NewColumn(game *data.Game, minY, height int) *Column {
	return &Column{
		sections: slices.Repeat([]*Section{emptySection}, height>>4),
		biomes:   slices.Repeat([]unique.Handle[Biomes]{unique.Make(Biomes{})}, height>>4),
		minY:     minY,
		game:     game,
		owner:    newOwner(),
	}
}

// Clone returns a column with the same contents that belongs to no world.
func (c *Column) Clone() *Column {
	clone := c.copyFor(newOwner())
	clone.placed = false
	for i, s := range c.sections {
		if c.owner != nobody && s.owner == c.owner {
			clone.sections[i] = s.copyFor(clone.owner)
		}
	}
	return clone
}

// copyFor shares the sections, so c must not write to them again.
func (c *Column) copyFor(o owner) *Column {
	copied := *c
	copied.owner = o
	copied.sections, copied.biomes, copied.entities = slices.Clone(c.sections), slices.Clone(c.biomes), slices.Clone(c.entities)
	return &copied
}

// MinY returns the y of the lowest block.
func (c *Column) MinY() int { return c.minY }

// Height returns the number of blocks from bottom to top.
func (c *Column) Height() int { return len(c.sections) << 4 }

// layer returns the index of the section at y.
func (c *Column) layer(y int) (i int, ok bool) {
	i = (y - c.minY) >> 4
	return i, uint(i) < uint(len(c.sections))
}

// Section returns the section that holds the blocks at y, which is empty above and below the column.
func (c *Column) Section(y int) *Section {
	if i, ok := c.layer(y); ok {
		return c.sections[i]
	}
	return emptySection
}

// State returns a block. Above and below the column is air.
func (c *Column) State(x, y, z int) data.State { return c.Section(y).State(x, y, z) }

// Stack fills a slice with the blocks from one upwards, faster than State would.
func (c *Column) Stack(x, y, z int, states []data.State) {
	for len(states) > 0 {
		n := min(len(states), 16-y&15)
		c.Section(y).stack(uint32(Index(x, y, z)), states[:n])
		y, states = y+n, states[n:]
	}
}

// Biome returns the biome at a block, or at the nearest one of the column.
func (c *Column) Biome(x, y, z int) Biome {
	y = min(max(y-c.minY, 0), c.Height()-1)
	return c.biomes[y>>4].Value()[y&12<<2|z&12|x&12>>2]
}

// BlockEntities returns the column's block entities, lowest first. The caller must not change them.
func (c *Column) BlockEntities() []BlockEntity { return c.entities }

// Highest returns the y of the top block above x and z that is not air and that counts. A nil
// function counts every block.
func (c *Column) Highest(x, z int, counts func(data.State) bool) (y int, ok bool) {
	blocks := c.game.Blocks()
	for i, s := range slices.Backward(c.sections) {
		for y := 15; y >= 0 && !s.Empty(); y-- {
			if state := s.State(x, y, z); !blocks.Is(state, data.Air) && (counts == nil || counts(state)) {
				return c.minY + i<<4 + y, true
			}
		}
	}
	return 0, false
}

// SetState changes a block. It ignores a y outside the column and a state that the game lacks.
func (c *Column) SetState(x, y, z int, state data.State) {
	c.mustBeLoose()
	if c.wouldChange(x, y, z, state) {
		c.setState(x, y, z, state)
	}
}

// SetSection replaces the section at y, if the column reaches there.
func (c *Column) SetSection(y int, s *Section) {
	c.mustBeLoose()
	if s.owner != nobody {
		s = s.copyFor(c.owner)
	}
	if i, ok := c.layer(y); ok {
		c.sections[i] = s
	}
}

// SetBiomes replaces the biomes of the section at y, if the column reaches there.
func (c *Column) SetBiomes(y int, biomes Biomes) {
	c.mustBeLoose()
	if i, ok := c.layer(y); ok {
		c.biomes[i] = unique.Make(biomes)
	}
}

// FillBiome gives the whole column one biome.
func (c *Column) FillBiome(biome Biome) {
	var biomes Biomes
	for i := range biomes {
		biomes[i] = biome
	}
	for i := range c.biomes {
		c.SetBiomes(c.minY+i<<4, biomes)
	}
}

// SetBlockEntity stores the data of the block at a position in the world. Nil removes it.
func (c *Column) SetBlockEntity(pos geom.Pos, fields nbt.Compound) {
	c.mustBeLoose()
	c.setBlockEntity(pos, fields)
}

func (c *Column) mustBeLoose() {
	if c.placed {
		panic("world: this column belongs to a world; change it through the world, or change a Clone")
	}
}

func (c *Column) wouldChange(x, y, z int, state data.State) bool {
	_, inside := c.layer(y)
	return inside && int(state) < c.game.Blocks().StateCount() && c.State(x, y, z) != state
}

func (c *Column) setState(x, y, z int, state data.State) {
	i, _ := c.layer(y)
	if c.sections[i].owner != c.owner {
		c.sections[i] = c.sections[i].copyFor(c.owner)
	}
	c.sections[i].set(c.game, uint32(Index(x, y, z)), state)
}

func (c *Column) findBlockEntity(pos geom.Pos) (i int, found bool) {
	return slices.BinarySearchFunc(c.entities, pos, func(e BlockEntity, pos geom.Pos) int { return comparePos(e.Pos, pos) })
}

func (c *Column) setBlockEntity(pos geom.Pos, fields nbt.Compound) {
	switch i, found := c.findBlockEntity(pos); {
	case found && fields == nil:
		c.entities = slices.Delete(c.entities, i, i+1)
	case found:
		c.entities[i].Data = fields
	case fields != nil:
		c.entities = slices.Insert(c.entities, i, BlockEntity{pos, fields})
	}
}

func comparePos(a, b geom.Pos) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
}
