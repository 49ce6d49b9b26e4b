package practice

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// The game keeps 70 monsters within 128 blocks of a player. Here it is half as far, and as dense.
const (
	nearestSpawn      = 24
	farthestSpawn     = 64
	monstersPerPlayer = 18
	spawnTries        = 4 // for each player in each tick
)

var monsterKinds = [...]string{"zombie", "skeleton", "creeper"}

func (d *Dimension) spawnMonsters() {
	if !d.srv.spawnsMonsters || d.srv.difficulty == Peaceful || d != d.srv.Overworld() {
		return
	}
	room := monstersPerPlayer * len(d.players)
	for _, e := range d.entities {
		if m, ok := e.behaviour.(*mob); ok && m.natural && !m.persistent {
			room--
		}
	}
	for _, p := range d.players {
		for try := 0; try < spawnTries && room > 0; try++ {
			if pos, ok := d.lair(p.pos); ok {
				kind := monsterKinds[d.srv.random.IntN(len(monsterKinds))]
				d.spawnMob(kind, pos.Feet()).behaviour.(*mob).natural = true
				room--
			}
		}
	}
}

// lair picks a block at any depth around a point, and reports whether a monster can appear in it.
func (d *Dimension) lair(around geom.Vec) (geom.Pos, bool) {
	s := d.srv
	pos := around.Add(geom.V(s.evenly(farthestSpawn), 0, s.evenly(farthestSpawn))).Block()
	top, ok := d.blocks.Highest(pos.X, pos.Z, nil)
	lowest := max(d.blocks.MinY(), pos.Y-farthestSpawn)
	if !ok || top < lowest {
		return pos, false
	}
	pos.Y = lowest + s.random.IntN(top+2-lowest)
	roomy := func(pos geom.Pos) bool {
		return d.is(pos, data.NoCollision) && !d.is(pos, data.Water|data.Lava|data.Harmful)
	}
	if !roomy(pos) || !roomy(pos.Up()) || !d.is(pos.Down(), data.Suffocating) || d.BlockName(pos.Down()) == "bedrock" {
		return pos, false
	}
	distance := d.distanceToPlayers(pos.Feet())
	return pos, distance > nearestSpawn && distance < farthestSpawn && d.dark(pos)
}

// distanceToPlayers returns how far the nearest player is. It is infinite if there is none.
func (d *Dimension) distanceToPlayers(pos geom.Vec) float64 {
	least := math.Inf(1)
	for _, p := range d.players {
		if p.mode != proto.Spectator {
			least = min(least, p.pos.Sub(pos).LenSq())
		}
	}
	return math.Sqrt(least)
}

// despawns reports whether a monster leaves the world now, given how far the nearest player is.
func (m *mob) despawns(e *Entity, distance float64) bool {
	if m.idleTicks++; distance <= strollRange {
		m.idleTicks = 0
	}
	if e.kind.Category == data.Hostile && e.srv.difficulty == Peaceful {
		return true
	}
	return m.natural && !m.persistent && (distance > farthestSpawn || m.idleTicks > 30*second && e.srv.random.IntN(800) == 0)
}

// monstersNear reports whether a monster keeps players from sleeping in a bed.
func (d *Dimension) monstersNear(bed geom.Pos) bool {
	around := geom.Box{Min: bed.Feet(), Max: bed.Feet()}.Grow(8, 5, 8)
	return slices.ContainsFunc(d.entities, func(e *Entity) bool {
		return e.kind.Category == data.Hostile && d.holds(e) && e.Alive() && around.Intersects(e.Box())
	})
}
