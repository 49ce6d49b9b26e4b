package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// cloud is a disc of dragon's breath. It is harmless for a second, and then hurts once a second.
type cloud struct {
	owner          *Entity
	radius, growth float32 // blocks, and blocks a tick
	damage         float32
	age, lifetime  int
	// spared has the age until which each victim is left alone.
	spared map[*Entity]int
}

func (d *Dimension) spawnCloud(pos geom.Vec, c cloud) *Entity {
	c.spared = map[*Entity]int{}
	e := d.spawn("area_effect_cloud", pos, &c)
	e.show("radius", c.radius)
	e.show("waiting", true)
	e.show("particle", proto.DragonBreath(d.srv.game))
	return e
}

func (c *cloud) tick(e *Entity) {
	const interval = 5
	switch c.age++; {
	case c.age < second:
		return
	case c.age == second:
		e.show("waiting", false)
	case c.age >= second+c.lifetime:
		e.remove()
		return
	}
	if c.growth != 0 {
		c.radius += c.growth
		e.show("radius", c.radius)
	}
	if c.age%interval != 0 {
		return
	}
	for _, victim := range e.dim.entities {
		if victim.kind.Living && e.dim.holds(victim) && c.age >= c.spared[victim] &&
			victim.Box().Intersects(geom.BodyBox(e.pos, 2*c.radius, e.height)) && victim.pos.Sub(e.pos).Flat().Len() <= float64(c.radius) {
			c.spared[victim] = c.age + second
			victim.hurt(c.damage, harm{kind: "indirect_magic", attacker: c.owner, direct: e})
		}
	}
}

// exhale lays a cloud on whatever lies below the air in front of the head.
func (g *dragon) exhale() *Entity {
	const radius = 5
	head := g.parts[headPart].Box().Center()
	at := head.Add(heading(head.Sub(g.pos)).Scale(radius / 2.0))
	ground := at.Block()
	for g.dim.is(ground, data.Air) && g.dim.Contains(ground) {
		ground = ground.Down()
	}
	at.Y = float64(choose(g.dim.Contains(ground), ground, at.Block()).Y + 1)
	return g.dim.spawnCloud(at, cloud{owner: g.Entity, radius: radius, damage: 3, lifetime: flameTicks})
}

// fireball gathers speed in a straight line, does no harm itself, and bursts into a spreading cloud.
type fireball struct {
	arrow  // for whom it can hit
	thrust geom.Vec
}

func (g *dragon) spit(p *Player) {
	from := g.parts[headPart].pos.Add(forwards(float64(g.rot.Yaw))).Add(geom.V(0, 1, 0))
	g.dim.show(g.pos.Block(), &proto.WorldEvent{Event: proto.WorldEventDragonShoots, Pos: g.pos.Block()}, nil)
	g.dim.spawn("dragon_fireball", from, &fireball{arrow{shooter: g.Entity}, unit(p.Box().Center().Sub(from)).Scale(0.1)})
}

func (f *fireball) tick(e *Entity) {
	switch {
	case e.frozen() || e.inVoid() || f.shooter.removed || f.age > arrowLifetime:
		e.remove()
	case !e.dim.clearLine(e.pos, e.pos.Add(e.vel)) || f.victim(e, 1) != nil:
		f.burst(e)
	default:
		f.age++
		e.pos, e.vel = e.pos.Add(e.vel), e.vel.Add(f.thrust).Scale(0.95)
	}
}

// burst puts the cloud at the feet of anyone within four blocks.
func (f *fireball) burst(e *Entity) {
	const first, last, lifetime = 3.0, 7.0, 30 * second
	at := e.pos
	for _, near := range e.dim.entities {
		if near.kind.Living && e.dim.holds(near) && near.pos.Dist(e.pos) < 4 && e.Box().Grow(4, 2, 4).Intersects(near.Box()) {
			at = near.pos
			break
		}
	}
	e.dim.show(e.pos.Block(), &proto.WorldEvent{Event: proto.WorldEventBreathBursts, Pos: e.pos.Block(), Data: 1}, nil)
	e.dim.spawnCloud(at, cloud{owner: f.shooter, radius: first, growth: (last - first) / lifetime, damage: 6, lifetime: lifetime})
	e.remove()
}
