package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// dragonParts take the ids that follow the dragon's, in this order. No client is told of them.
var dragonParts = [...]data.Entity{
	{Name: "head", Width: 1, Height: 1}, {Name: "neck", Width: 3, Height: 3}, {Name: "body", Width: 5, Height: 3},
	{Name: "tail", Width: 2, Height: 2}, {Name: "tail", Width: 2, Height: 2}, {Name: "tail", Width: 2, Height: 2},
	{Name: "wing", Width: 4, Height: 2}, {Name: "wing", Width: 4, Height: 2},
}

// Indexes of dragonParts.
const (
	headPart  = 0
	neckPart  = 1
	bodyPart  = 2
	tailParts = 3
	wingParts = 6
)

// perchLimit is the damage that the dragon bears while sitting. It adds up from one landing to the next.
const perchLimit = 50

// dragonPart passes the blows that it takes to its owner. It is in no dimension's list.
type dragonPart struct {
	inert
	owner *dragon
}

func (g *dragon) growParts() {
	for i := range g.parts {
		g.srv.entities.lastID++
		g.parts[i] = &Entity{srv: g.srv, id: g.srv.entities.lastID, kind: &dragonParts[i], height: dragonParts[i].Height, behaviour: dragonPart{owner: g}}
	}
}

// placeParts bends the dragon by how it has lately climbed and turned.
func (g *dragon) placeParts() {
	place := func(part int, offset geom.Vec, up float64) {
		g.parts[part].dim, g.parts[part].pos = g.dim, g.pos.Add(offset).Add(geom.V(0, up, 0))
	}
	yaw, middle := float64(g.rot.Yaw), g.past[5]
	rise, level := math.Sincos((middle.y - g.past[10].y) * 10 * degree)
	gaze, droop := forwards(yaw-0.01*g.turning/degree), choose(g.phase.Sitting(), -1, middle.y-g.past[0].y)
	place(headPart, gaze.Scale(6.5*level), droop+6.5*rise)
	place(neckPart, gaze.Scale(5.5*level), droop+5.5*rise)
	place(bodyPart, forwards(yaw).Scale(0.5), 0)
	for i := range wingParts - tailParts {
		then, length := g.past[12+2*i], float64(2+2*i)
		trail := forwards(yaw).Scale(1.5).Add(forwards(yaw + float64(then.yaw-middle.yaw)).Scale(length))
		place(tailParts+i, trail.Scale(-level), then.y-middle.y-(length+1.5)*rise+1.5)
	}
	place(wingParts, forwards(yaw+90).Scale(4.5), 2)
	place(wingParts+1, forwards(yaw-90).Scale(4.5), 2)
}

// entityWithID returns the entity, or the part of a dragon, that has an id. It is nil if there is none.
func (d *Dimension) entityWithID(id int32) *Entity {
	for _, e := range d.entities {
		switch g, isDragon := e.behaviour.(*dragon); {
		case !d.holds(e):
		case e.id == id:
			return e
		case isDragon && id > e.id && int(id-e.id) <= len(g.parts):
			return g.parts[id-e.id-1]
		}
	}
	return nil
}

// batter is a blow to the dragon as a whole, which old versions ignore and later ones give to its body.
func (g *dragon) batter(_ *Entity, amount float32, h harm) bool {
	if damageTypes[h.kind].final {
		g.remove()
		return true
	}
	return g.srv.game.Features.DamageEvents && g.parts[bodyPart].hurt(amount, h)
}

func (p dragonPart) batter(part *Entity, amount float32, h harm) bool {
	g := p.owner
	if g.phase == proto.DragonDying || !damageTypes[h.kind].blast && (h.attacker == nil || h.attacker.Player() == nil) {
		return false
	}
	if part != g.parts[headPart] {
		amount = amount/4 + min(amount, 1)
	}
	hit, before := DragonHit{Tick: g.srv.tick, Cause: h.kind, Part: part.kind.Name, Phase: g.phase, Head: g.parts[headPart].pos}, g.health
	if !g.wound(amount, h) {
		return false
	}
	hit.Damage = before - choose(g.phase == proto.DragonDying, 0, g.health)
	g.fight.record(hit)
	if g.phase.Sitting() {
		if g.perchDamage += hit.Damage; g.perchDamage > perchLimit {
			g.perchDamage = 0
			g.begin(proto.DragonTakingOff)
		}
	}
	return true
}

// fall follows a lethal blow. In flight, the dragon lives on to die over the fountain. The kill goes
// to a player who has struck it in the last five seconds, and so to nobody if beds alone did it.
func (g *dragon) fall() {
	if killer := g.grudge(); killer != nil && killer.Player() != nil {
		killer.Player().award(killedDragon)
	}
	if !g.phase.Sitting() {
		g.setHealth(1)
		g.begin(proto.DragonDying)
	}
}
