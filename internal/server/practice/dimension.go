package practice

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// horizontalLimit is the largest x or z that the game allows.
const horizontalLimit = 30_000_000

// Dimension is one world of a server, with its blocks and entities. Columns that nobody has changed
// are forgotten when everyone has left them, so its terrain must give the same blocks each time.
type Dimension struct {
	srv     *Server
	name    string
	terrain terrain.Columns
	states  *data.Blocks
	blocks  *world.World

	edited    map[geom.ChunkPos]bool // never unloaded
	visited   map[geom.ChunkPos]bool // has had its animals
	unsent    []geom.Pos             // changed in this tick
	updates   blockUpdates
	protected []geom.Box

	entities   []*Entity // by id
	players    []*Player
	containers containers
}

func (s *Server) addDimension(name string, minY, height int, source terrain.Columns) *Dimension {
	d := &Dimension{
		srv:     s,
		name:    name,
		terrain: source,
		states:  s.game.Blocks(),
		blocks:  world.New(s.game, minY, height),
		edited:  map[geom.ChunkPos]bool{},
		visited: map[geom.ChunkPos]bool{},
	}
	s.dimensions = append(s.dimensions, d)
	return d
}

// Name is such as "overworld".
func (d *Dimension) Name() string { return d.name }

// Blocks returns the columns that are in memory, for reading only.
func (d *Dimension) Blocks() *world.World { return d.blocks }

// Loaded reports whether a block's column is in memory. State and SetState load what they need.
func (d *Dimension) Loaded(pos geom.Pos) bool { return d.blocks.Loaded(pos) }

// Contains reports whether there can be a block at a position.
func (d *Dimension) Contains(pos geom.Pos) bool {
	return pos.Y >= d.blocks.MinY() && pos.Y < d.blocks.MinY()+d.blocks.Height() &&
		min(pos.X, pos.Z) >= -horizontalLimit && max(pos.X, pos.Z) < horizontalLimit
}

// State returns a block.
func (d *Dimension) State(pos geom.Pos) data.State {
	if state, loaded := d.blocks.Lookup(pos); loaded || !d.Contains(pos) {
		return state
	}
	return d.column(pos.Chunk()).State(pos.X, pos.Y, pos.Z)
}

// BlockName returns the name of a block, without its properties.
func (d *Dimension) BlockName(pos geom.Pos) string { return d.states.Of(d.State(pos)).Name }

func (d *Dimension) is(pos geom.Pos, flags data.Flags) bool { return d.states.Is(d.State(pos), flags) }

func (d *Dimension) named(block string) data.State { return d.states.Named(block).Default }

// column returns a column, loading it if need be. One that cannot be read is reported and left empty.
func (d *Dimension) column(pos geom.ChunkPos) *world.Column {
	if c := d.blocks.Column(pos); c != nil {
		return c
	}
	c, err := d.terrain.Column(pos)
	if err != nil {
		d.srv.report(err)
	}
	if c == nil || err != nil {
		c = world.NewColumn(d.srv.game, d.blocks.MinY(), d.blocks.Height())
	}
	d.blocks.SetColumn(pos, c)
	return d.blocks.Column(pos)
}

// SetState changes a block and lets its neighbours react. It reports whether anything changed.
func (d *Dimension) SetState(pos geom.Pos, state data.State) bool {
	changed := d.write(pos, state)
	if changed {
		d.disturb(pos)
	}
	return changed
}

// write changes a block and nothing around it.
func (d *Dimension) write(pos geom.Pos, state data.State) bool {
	old := d.State(pos)
	if old == state || !d.Contains(pos) {
		return false
	}
	if !d.blocks.SetState(pos, state) {
		return false
	}
	d.edited[pos.Chunk()] = true
	if len(d.players) > 0 {
		d.unsent = append(d.unsent, pos)
	}
	if d.states.Of(old) != d.states.Of(state) {
		d.blockReplaced(pos, old, state)
	}
	return true
}

// Break removes a block and drops what the right tool would get from it.
func (d *Dimension) Break(pos geom.Pos) bool { return d.destroy(pos, true, 0) }

// destroy removes a block with its other half, leaving any water that they held.
func (d *Dimension) destroy(pos geom.Pos, drops bool, cause data.Cause) bool {
	state := d.State(pos)
	if d.states.Is(state, data.Air) {
		return false
	}
	parts := []geom.Pos{pos}
	if side, _, ok := d.otherHalf(state); ok && d.states.Of(state).Has(d.State(pos.Side(side))) {
		parts = append(parts, pos.Side(side))
	}
	for _, part := range parts {
		state, left := d.State(part), data.AirState
		if d.states.Is(state, data.Water) {
			left = d.named("water")
		}
		d.write(part, left)
		if drops {
			d.dropLoot(part.Center(), d.srv.game.Drops().Block(state), cause)
		}
	}
	for _, part := range parts {
		d.disturb(part)
	}
	if d.switchedOn(state) {
		d.disturb(pos.Side(d.holder(state)))
	}
	return true
}

// otherHalf returns where the rest of a door, bed or tall plant lies, and what it is.
func (d *Dimension) otherHalf(state data.State) (side geom.Face, other data.State, ok bool) {
	switch d.states.Get(state, "half") + d.states.Get(state, "part") {
	case "lower":
		return geom.Up, d.states.With(state, "half", "upper"), true
	case "upper":
		return geom.Down, d.states.With(state, "half", "lower"), true
	case "foot":
		return d.facing(state), d.states.With(state, "part", "head"), true
	case "head":
		return d.facing(state).Opposite(), d.states.With(state, "part", "foot"), true
	}
	return 0, 0, false
}

func (d *Dimension) facing(state data.State) geom.Face {
	face, _ := geom.ParseFace(d.states.Get(state, "facing"))
	return face
}

// Protect keeps all but operators from changing or using the blocks from a to b.
func (d *Dimension) Protect(a, b geom.Pos) {
	low, high := corners(a, b)
	d.protected = append(d.protected, geom.Box{Min: low.Corner(), Max: high.Box().Max})
}

func (d *Dimension) protects(pos geom.Pos) bool {
	if radius := d.srv.config.SpawnProtection; radius > 0 && d == d.srv.Overworld() {
		if off := pos.Sub(d.srv.spawn); max(off.X, -off.X, off.Z, -off.Z) <= radius {
			return true
		}
	}
	return slices.ContainsFunc(d.protected, pos.Box().Intersects)
}

func (d *Dimension) step() {
	d.runUpdates()
	d.tickContainers()
	d.spawnMonsters()
	// Entities that arrive meanwhile wait for the next tick.
	for _, e := range d.entities {
		if d.holds(e) {
			e.behaviour.tick(e)
		}
	}
	d.entities = slices.DeleteFunc(d.entities, func(e *Entity) bool { return !d.holds(e) })
	if d.srv.tick%unloadTicks == 0 {
		d.unloadFarColumns()
	}
}

func (d *Dimension) holds(e *Entity) bool { return !e.removed && e.dim == d }
