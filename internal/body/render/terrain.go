package render

import (
	"maps"

	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// terrain keeps what has been worked out about the blocks near the eye. A snapshot's columns and sections
// never change, so the same pointer means the same blocks.
type terrain struct {
	models  *model.Set
	world   *world.World
	biomes  map[world.Biome]string
	realm   realm
	columns map[geom.ChunkPos]*column
	flood   flood
	mesher  mesher
}

type realm struct {
	dimension    string
	minY, height int
}

// hasSky reports whether daylight reaches the dimension. Those that a server adds are taken to be like the overworld.
func (r realm) hasSky() bool { return r.dimension != "the_nether" && r.dimension != "the_end" }

type column struct {
	source   *world.Column
	sections []section
	// roof is, for each x and z, the y above the highest block that dims the daylight.
	roof [16 * 16]int16
}

// section holds what is derived from a world.Section. Each part is nil until it is needed.
type section struct {
	source *world.Section
	corner geom.Pos
	medium *[world.SectionVolume]medium
	light  *[paddedVolume]levels
	mesh   *mesh
}

// follow brings the columns within a distance up to date, and forgets all others.
func (t *terrain) follow(scene *Scene, distance int) {
	t.world, t.biomes = scene.world, scene.biomes
	if now := (realm{scene.dimension, t.world.MinY(), t.world.Height()}); now != t.realm {
		t.realm, t.columns = now, map[geom.ChunkPos]*column{}
	}
	center, radius := scene.Eye.Block().Chunk(), int32(distance+15)/16+1 // light comes from one column further
	maps.DeleteFunc(t.columns, func(pos geom.ChunkPos, _ *column) bool {
		return max(pos.X-center.X, center.X-pos.X, pos.Z-center.Z, center.Z-pos.Z) > radius
	})
	for z := center.Z - radius; z <= center.Z+radius; z++ {
		for x := center.X - radius; x <= center.X+radius; x++ {
			t.update(geom.ChunkPos{X: x, Z: z})
		}
	}
}

func (t *terrain) update(pos geom.ChunkPos) {
	source, c := t.world.Column(pos), t.columns[pos]
	bottom, top := t.realm.minY, t.realm.minY+t.realm.height
	switch {
	case c == nil && source == nil, c != nil && c.source == source:
		return
	case source == nil:
		delete(t.columns, pos)
		t.spoil(pos, bottom, top)
		return
	case c == nil:
		c = &column{sections: make([]section, t.realm.height/16)}
		t.columns[pos] = c
	}
	c.source = source
	low, high := top, bottom // of the blocks whose light may have changed
	for i := range c.sections {
		y := bottom + 16*i
		if s := source.Section(y); s != c.sections[i].source {
			c.sections[i] = section{source: s, corner: pos.Origin().Offset(0, y, 0)}
			low, high = min(low, y), y+15
		}
	}
	before := c.roof
	t.findRoof(c)
	for i, y := range c.roof {
		if y != before[i] {
			low = min(low, int(y), int(before[i]))
		}
	}
	t.spoil(pos, low, high)
}

// spoil drops the light and the meshes that blocks of a column, from low to high, have a bearing on.
func (t *terrain) spoil(pos geom.ChunkPos, low, high int) {
	for i := range int32(9) {
		if c := t.columns[geom.ChunkPos{X: pos.X + i%3 - 1, Z: pos.Z + i/3 - 1}]; c != nil {
			for j := range c.sections {
				if s := &c.sections[j]; s.corner.Y+15 >= low-16 && s.corner.Y <= high+16 {
					s.light, s.mesh = nil, nil
				}
			}
		}
	}
}

func (t *terrain) findRoof(c *column) {
	if !t.realm.hasSky() {
		return
	}
	top := len(c.sections) - 1
	for top > 0 && c.sections[top].source.Empty() {
		top--
	}
	for i := range c.roof {
		y := 16*top + 15
		for y >= 0 && t.mediumOf(&c.sections[y>>4])[y&15<<8|i].dims() == 0 {
			y--
		}
		c.roof[i] = int16(t.realm.minY + y + 1)
	}
}

// sectionAt returns the section that holds a block, or nil.
func (t *terrain) sectionAt(pos geom.Pos) *section {
	if c, i := t.columns[pos.Chunk()], (pos.Y-t.realm.minY)>>4; c != nil && i >= 0 && i < len(c.sections) {
		return &c.sections[i]
	}
	return nil
}

func (t *terrain) blockAt(pos geom.Pos) *model.Block { return t.models.Block(t.world.State(pos)) }
