package world

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Cursor reads blocks that lie close together, as physics and path searches do, by remembering the
// last section. It belongs to one goroutine, and is valid until its world next changes.
type Cursor struct {
	world   *World
	section *Section
	x, y, z int // of the section's lowest corner
	loaded  bool
}

// Cursor returns a cursor on the world. It costs no allocation.
func (w *World) Cursor() Cursor {
	c := Cursor{world: w}
	c.seek(geom.Pos{})
	return c
}

// State is World.State.
func (c *Cursor) State(pos geom.Pos) data.State {
	state, _ := c.Lookup(pos)
	return state
}

// Lookup is World.Lookup.
func (c *Cursor) Lookup(pos geom.Pos) (state data.State, loaded bool) {
	x, y, z := pos.X-c.x, pos.Y-c.y, pos.Z-c.z
	if uint(x|y|z) > 15 {
		c.seek(pos)
	}
	return c.section.at(uint32(Index(x, y, z))), c.loaded
}

func (c *Cursor) seek(pos geom.Pos) {
	c.x, c.y, c.z = pos.X&^15, pos.Y&^15, pos.Z&^15
	c.section, c.loaded = emptySection, false
	if column := c.world.Column(pos.Chunk()); column != nil {
		c.section, c.loaded = column.Section(pos.Y), true
	}
}
