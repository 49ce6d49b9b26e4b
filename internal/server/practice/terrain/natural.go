package terrain

import (
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// seaLevel is the y of the top block of water.
	seaLevel = 62
	// maxGround leaves room for a tree under the lowest ceiling of any version.
	maxGround = 200
	layerArea = 16 * 16
	maxHeight = 384
)

// Natural is seeded terrain. It is safe for concurrent use.
type Natural struct {
	game         *data.Game
	minY, height int
	states       [256]data.State
	biomes       [biomeCount]world.Biome
	veins        []vein
	land         land
	caves        caves
	spawn        func() geom.Pos

	rockDice, veinDice, poolDice, treeDice, plantDice, animalDice dice
}

// New returns the terrain of a seed. Its surface is the same in every version.
func New(game *data.Game, seed int64) *Natural {
	seeds := dice(scramble(uint64(seed)))
	n := &Natural{game: game, states: statesOfMaterials(game), veins: veinsOf(game)}
	n.minY, n.height = Bounds(game)
	n.land, n.caves = newLand(&seeds), newCaves(&seeds, n.minY)
	for _, d := range []*dice{&n.rockDice, &n.veinDice, &n.poolDice, &n.treeDice, &n.plantDice, &n.animalDice} {
		*d = seeds.fork()
	}
	for b := range biomeCount {
		n.biomes[b] = b.id(game)
	}
	n.spawn = sync.OnceValue(n.findSpawn)
	return n
}

// Spawn returns a place on level grass under the open sky, as near to the origin as there is one.
func (n *Natural) Spawn() geom.Pos { return n.spawn() }

// Ground returns the y of the top block at a place, before caves and pools, and whether it is above the sea.
func (n *Natural) Ground(x, z int) (y int, dry bool) {
	y = n.land.site(x, z).ground
	return y, y >= seaLevel
}

// Column makes a column. It never fails.
func (n *Natural) Column(pos geom.ChunkPos) (*world.Column, error) {
	d := n.draw(pos)
	defer drafts.Put(d)

	column := world.NewColumn(n.game, n.minY, n.height)
	var states [world.SectionVolume]data.State
	for y := n.minY; y <= d.top; y += 16 {
		for i, m := range d.blocks[d.index(0, y, 0):][:world.SectionVolume] {
			states[i] = n.states[m]
		}
		column.SetSection(y, world.NewSection(n.game, &states))
	}
	var biomes world.Biomes
	for i := range biomes {
		biomes[i] = n.biomes[d.site(i&3*4+2, i>>2&3*4+2).biome]
	}
	for y := n.minY; y < n.minY+n.height; y += 16 {
		column.SetBiomes(y, biomes)
	}
	return column, nil
}

// draft is a column in the making. Its methods take x and z within the chunk.
type draft struct {
	*Natural
	x, z   int           // of the north-west corner
	top    int           // there is only air above
	sites  [18 * 18]site // with a border of one block
	blocks [maxHeight * layerArea]material
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// draw returns a finished draft, which the caller gives back to the pool.
func (n *Natural) draw(pos geom.ChunkPos) *draft {
	d := drafts.Get().(*draft)
	*d = draft{Natural: n, x: pos.Origin().X, z: pos.Origin().Z, top: seaLevel}
	for i := range d.sites {
		d.sites[i] = n.land.site(d.x+i%18-1, d.z+i/18-1)
		d.top = max(d.top, d.sites[i].ground)
	}
	d.layGround()
	d.carveCaves()
	d.pourLava()
	d.eachNearbyChunk(d.layVeins)
	d.eachNearbyChunk(d.growTrees)
	d.growPlants()
	return d
}

// eachNearbyChunk gives the corners, relative to this one, of the nine chunks whose features can
// reach it. Any two chunks come in the same order for every draft, so overlaps are settled alike.
func (d *draft) eachNearbyChunk(visit func(x, z int)) {
	for i := range 9 {
		visit(i%3*16-16, i/3*16-16)
	}
}

func (d *draft) site(x, z int) *site   { return &d.sites[(z+1)*18+x+1] }
func (d *draft) index(x, y, z int) int { return (y-d.minY)*layerArea + z*16 + x }

// at reads what lies outside the column as bedrock, which nothing replaces.
func (d *draft) at(x, y, z int) material {
	if uint(x|z) > 15 || uint(y-d.minY) >= uint(d.height) {
		return bedrock
	}
	return d.blocks[d.index(x, y, z)]
}

func (d *draft) set(x, y, z int, m material) {
	d.blocks[d.index(x, y, z)] = m
	d.top = max(d.top, y)
}

func (d *draft) touches(x, y, z int, m material) bool {
	return d.at(x, y+1, z) == m || d.at(x, y-1, z) == m ||
		d.at(x+1, y, z) == m || d.at(x-1, y, z) == m || d.at(x, y, z+1) == m || d.at(x, y, z-1) == m
}
