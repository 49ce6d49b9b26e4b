package practice

import (
	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// fleece is what every sheep here wears.
const fleece = "white_wool"

// livestock is the state of a farm animal.
type livestock struct {
	sheared  bool
	eggTicks int
	owner    uuid.UUID
}

// populate adds a column's animals, the first time that a player sees it.
func (d *Dimension) populate(chunk geom.ChunkPos) {
	source, ok := d.terrain.(interface {
		Animals(geom.ChunkPos) []terrain.Animal
	})
	if !ok || d.visited[chunk] {
		return
	}
	d.visited[chunk] = true
	for _, animal := range source.Animals(chunk) {
		d.spawnMob(animal.Kind, animal.Pos.Feet())
	}
}

// graze regrows a sheep's wool and lays a hen's eggs.
func (m *mob) graze(e *Entity) {
	const shortestLay = 5 * 60 * second
	switch d, random := e.dim, e.srv.random; {
	case m.sheared:
		if random.IntN(1000) == 0 && d.BlockName(e.floor()) == "grass_block" {
			d.SetState(e.floor(), d.named("dirt"))
			m.setSheared(e, false)
		}
	case e.kind.Name != "chicken":
	case m.eggTicks == 0:
		m.eggTicks = shortestLay + random.IntN(shortestLay)
	default:
		if m.eggTicks--; m.eggTicks == 0 {
			e.shed(e.srv.stack("egg"))
		}
	}
}

func (m *mob) setSheared(e *Entity, sheared bool) {
	const shearedBit = 0x10
	m.sheared = sheared
	e.show("wool", choose[uint8](sheared, shearedBit, 0))
}

// tend is a player's right click on a mob.
func (m *mob) tend(e *Entity, p *Player, slot int) {
	switch held := p.inv.Slots[slot].Name(); {
	case !e.Alive():
	case held == "shears" && e.kind.Name == "sheep" && !m.sheared:
		m.setSheared(e, true)
		for range 1 + e.srv.random.IntN(3) {
			e.dim.dropStack(e.Eyes(), e.srv.stack(fleece))
		}
		p.wear(slot, 1)
	case held == "bucket" && oneOf(e.kind.Name, "cow", "mooshroom", "goat"):
		p.exchange(slot, e.srv.stack(milk))
	}
}
