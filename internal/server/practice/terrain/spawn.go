package terrain

import (
	"slices"

	"github.com/golem/golem/internal/mc/geom"
)

// Animal is a creature that comes with a new column.
type Animal struct {
	Kind string   // the name of an entity
	Pos  geom.Pos // the block of its feet
}

// herdKinds repeats each kind by its share of the game's herds.
var herdKinds = slices.Concat(
	slices.Repeat([]string{"sheep"}, 6), slices.Repeat([]string{"pig"}, 5),
	slices.Repeat([]string{"chicken"}, 5), slices.Repeat([]string{"cow"}, 4))

// Animals returns the animals that start in a column. As in the game, one chunk in ten tries for a
// herd of four, on grass.
func (n *Natural) Animals(pos geom.ChunkPos) []Animal {
	const herdSize, tries = 4, 16
	rolls := n.animalDice.at(int(pos.X), 0, int(pos.Z))
	if !rolls.chance(0.1) {
		return nil
	}
	d := n.draw(pos)
	defer drafts.Put(d)
	kind := herdKinds[rolls.below(len(herdKinds))]
	var herd []Animal
	for try := 0; try < tries && len(herd) < herdSize; try++ {
		feet, ok := d.meadow(rolls.between(3, 12), rolls.between(3, 12))
		if animal := (Animal{kind, feet}); ok && !slices.Contains(herd, animal) {
			herd = append(herd, animal)
		}
	}
	return herd
}

// meadow returns the place in the world above a grass block, and whether a body can stand there.
func (d *draft) meadow(x, z int) (feet geom.Pos, ok bool) {
	y := d.site(x, z).ground + 1
	m := d.at(x, y, z)
	passable := m == air || m >= shortGrass && m <= cornflower
	return geom.P(d.x+x, y, d.z+z), passable && d.at(x, y-1, z) == grassBlock && d.at(x, y+1, z) == air
}

// findSpawn searches ever wider rings of chunks. Seas and deserts are bounded by their noises, so
// it ends.
func (n *Natural) findSpawn() geom.Pos {
	for ring := int32(0); ; ring++ {
		for z := -ring; z <= ring; z++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, z, -z) != ring {
					continue
				}
				if feet, ok := n.spawnIn(geom.ChunkPos{X: x, Z: z}); ok {
					return feet
				}
			}
		}
	}
}

func (n *Natural) spawnIn(pos geom.ChunkPos) (geom.Pos, bool) {
	corner := pos.Origin()
	if n.land.site(corner.X+8, corner.Z+8).biome > taiga || n.hasSurfacePool(corner.X, corner.Z) {
		return geom.Pos{}, false
	}
	d := n.draw(pos)
	defer drafts.Put(d)
	for i := range 14 * 14 {
		x, z := 1+i%14, 1+i/14
		if feet, ok := d.meadow(x, z); ok && d.inClearing(x, feet.Y, z) {
			return feet, true
		}
	}
	return geom.Pos{}, false
}

// inClearing reports whether a place has only sky above it and level meadow around it.
func (d *draft) inClearing(x, y, z int) bool {
	for up := y; up <= d.top; up++ {
		if d.at(x, up, z) != air {
			return false
		}
	}
	for i := range 9 {
		if feet, ok := d.meadow(x+i%3-1, z+i/3-1); !ok || feet.Y != y {
			return false
		}
	}
	return true
}
