// Package world holds the blocks of one dimension, as a bot or a server knows them.
//
// Sections stay in the palette form that they arrive in. A World is copy-on-write at three levels
// (the table of columns, a column, a section), so a snapshot costs one small allocation and the
// next change copies only what it touches. Reads change nothing, not even a cache: any number of
// goroutines may read a world that nobody writes.
package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// gridSize covers a view distance of 15 chunks without two of them sharing a slot.
const gridSize = 32

// World is the loaded columns of a dimension.
type World struct {
	*table
	game         *data.Game
	minY, height int
	version      uint64
	owner        owner // nobody while the table is shared with a snapshot
}

// table finds columns. The map has them all; the grid wraps around the world and spares nearly
// every read the hashing.
type table struct {
	grid    [gridSize * gridSize]slot
	columns map[geom.ChunkPos]*Column
}

type slot struct {
	pos    geom.ChunkPos
	column *Column
}

func (t *table) slot(pos geom.ChunkPos) *slot {
	return &t.grid[uint32(pos.X)%gridSize*gridSize+uint32(pos.Z)%gridSize]
}

// New returns a world with nothing loaded. minY and height are multiples of 16; those that come
// from a server go through CheckHeight first.
func New(game *data.Game, minY, height int) *World {
	columns := map[geom.ChunkPos]*Column{}
	return &World{table: &table{columns: columns}, game: game, minY: minY, height: height, owner: newOwner()}
}

// Game returns the version whose states the world holds.
func (w *World) Game() *data.Game { return w.game }

// MinY returns the y of the lowest block.
func (w *World) MinY() int { return w.minY }

// Height returns the number of blocks from bottom to top.
func (w *World) Height() int { return w.height }

// Snapshot returns the world as it is now, to be used on any goroutine while this one goes on
// changing. A snapshot is a World of its own and may be changed too, without effect on the original.
func (w *World) Snapshot() *World {
	if w.owner != nobody { // so that a snapshot of a snapshot is only a read
		w.owner = nobody
	}
	snapshot := *w
	return &snapshot
}

// Version grows with every change, and only then.
func (w *World) Version() uint64 { return w.version }

// Column returns a column for reading, or nil if it is not loaded. It is valid until the world
// next changes.
func (w *World) Column(pos geom.ChunkPos) *Column {
	if s := w.slot(pos); s.pos == pos && s.column != nil {
		return s.column
	}
	return w.columns[pos]
}

// Len returns the number of loaded columns.
func (w *World) Len() int { return len(w.columns) }

// Chunks returns the positions of the loaded columns, sorted by x and then z.
func (w *World) Chunks() []geom.ChunkPos {
	return slices.SortedFunc(maps.Keys(w.columns), func(a, b geom.ChunkPos) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	})
}

// Loaded reports whether the column of a block is loaded.
func (w *World) Loaded(pos geom.Pos) bool { return w.Column(pos.Chunk()) != nil }

// State returns a block. What is not loaded reads as air; Lookup tells the two apart.
func (w *World) State(pos geom.Pos) data.State {
	state, _ := w.Lookup(pos)
	return state
}

// Lookup returns a block and whether its column is loaded. Above and below a column is air.
func (w *World) Lookup(pos geom.Pos) (state data.State, loaded bool) {
	c := w.Column(pos.Chunk())
	if c == nil {
		return data.AirState, false
	}
	return c.Section(pos.Y).at(uint32(Index(pos.X, pos.Y, pos.Z))), true
}

// Biome returns the biome at a block, and whether its column is loaded.
func (w *World) Biome(pos geom.Pos) (biome Biome, loaded bool) {
	if c := w.Column(pos.Chunk()); c != nil {
		return c.Biome(pos.X, pos.Y, pos.Z), true
	}
	return 0, false
}

// BlockEntity returns the data of a block, or nil. The caller must not change it.
func (w *World) BlockEntity(pos geom.Pos) nbt.Compound {
	if c := w.Column(pos.Chunk()); c != nil {
		if i, found := c.findBlockEntity(pos); found {
			return c.entities[i].Data
		}
	}
	return nil
}

// Highest is Column.Highest. It finds nothing in a column that is not loaded.
func (w *World) Highest(x, z int, counts func(data.State) bool) (y int, ok bool) {
	if c := w.Column(geom.P(x, 0, z).Chunk()); c != nil {
		return c.Highest(x, z, counts)
	}
	return 0, false
}

// SetState changes a block, and drops its block entity if it becomes another kind of block. It
// reports whether anything changed: nothing does outside the loaded columns, or for a state that
// the game lacks.
func (w *World) SetState(pos geom.Pos, state data.State) bool {
	c := w.Column(pos.Chunk())
	if c == nil || !c.wouldChange(pos.X, pos.Y, pos.Z, state) {
		return false
	}
	c = w.edit(pos.Chunk())
	if len(c.entities) > 0 && !w.game.Blocks().Of(state).Has(c.State(pos.X, pos.Y, pos.Z)) {
		c.setBlockEntity(pos, nil)
	}
	c.setState(pos.X, pos.Y, pos.Z, state)
	return true
}

// SetBlockEntity stores the data of a block, if its column is loaded. Nil removes it.
func (w *World) SetBlockEntity(pos geom.Pos, fields nbt.Compound) {
	if w.Loaded(pos) && pos.Y >= w.minY && pos.Y < w.minY+w.height {
		w.edit(pos.Chunk()).setBlockEntity(pos, fields)
	}
}

// SetColumn loads or replaces a column, which has the world's game and height. One column may be
// placed many times, in many worlds; each place changes by itself.
func (w *World) SetColumn(pos geom.ChunkPos, c *Column) {
	if c.placed && c.owner != nobody { // a world may still write to it
		c = c.Clone()
	}
	if !c.placed {
		c.placed, c.owner = true, nobody
	}
	w.own()
	w.put(pos, c)
}

// Unload forgets a column.
func (w *World) Unload(pos geom.ChunkPos) {
	if w.Column(pos) == nil {
		return
	}
	w.own()
	w.version++
	delete(w.columns, pos)
	if s := w.slot(pos); s.pos == pos {
		*s = slot{}
	}
}

// UnloadBeyond forgets the columns outside the square around a centre.
func (w *World) UnloadBeyond(center geom.ChunkPos, radius int) {
	for pos := range w.columns {
		dx, dz := int64(pos.X)-int64(center.X), int64(pos.Z)-int64(center.Z)
		if max(dx, -dx, dz, -dz) > int64(radius) {
			w.Unload(pos)
		}
	}
}

// own makes the table safe to write to.
func (w *World) own() {
	if w.owner == nobody {
		w.table, w.owner = &table{w.grid, maps.Clone(w.columns)}, newOwner()
	}
}

// edit returns a loaded column that is safe to write to, and counts the change.
func (w *World) edit(pos geom.ChunkPos) *Column {
	w.own()
	c := w.Column(pos)
	if c.owner != w.owner {
		c = c.copyFor(w.owner)
	}
	w.put(pos, c)
	return c
}

func (w *World) put(pos geom.ChunkPos, c *Column) {
	w.version++
	w.columns[pos] = c
	*w.slot(pos) = slot{pos, c}
}
