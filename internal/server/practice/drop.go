package practice

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// Ticks before a dropped item can be picked up, and before it vanishes.
	dropDelay    = 10
	tossDelay    = 40
	dropLifetime = 6000
	// thingGravity pulls on items, blocks and boats, in blocks a tick a tick.
	thingGravity = 0.04
	airDrag      = 0.98
)

// drop is an item that lies in the world.
type drop struct {
	stack      item.Stack
	age, delay int
}

// Drop puts a stack into the world, at rest.
func (d *Dimension) Drop(pos geom.Vec, stack item.Stack) *Entity {
	e := d.spawn("item", pos, &drop{delay: dropDelay})
	e.setStack(stack)
	return e
}

// Stack returns what a dropped item is. It is empty for other entities.
func (e *Entity) Stack() item.Stack {
	if it, ok := e.behaviour.(*drop); ok {
		return it.stack
	}
	return item.Stack{}
}

func (e *Entity) setStack(stack item.Stack) {
	if e.behaviour.(*drop).stack = stack; stack.Empty() {
		e.remove()
	} else {
		e.show("item", stack)
	}
}

func (s *Server) stack(name string) item.Stack { return item.Of(s.game, name, 1) }

// dropStack pops a stack out from around a point.
func (d *Dimension) dropStack(center geom.Vec, stack item.Stack) {
	if s := d.srv; !stack.Empty() {
		e := d.Drop(center.Add(geom.V(s.evenly(0.25), s.evenly(0.25)-0.125, s.evenly(0.25))), stack)
		e.vel = geom.V(s.evenly(0.1), 0.2, s.evenly(0.1))
	}
}

func (d *Dimension) dropLoot(center geom.Vec, loot data.Loot, cause data.Cause) {
	for _, yield := range loot.Roll(cause, d.srv.random) {
		d.dropStack(center, item.New(d.srv.game.Items().ByID(yield.Item), yield.Count))
	}
}

// toss throws a stack the way that the player looks.
func (p *Player) toss(stack item.Stack) {
	s := p.srv
	p.throw(stack, p.rot.Direction().Scale(0.3).Add(geom.V(s.evenly(0.014), 0.1+s.spread(0.1), s.evenly(0.014))))
}

func (p *Player) throw(stack item.Stack, velocity geom.Vec) {
	if !stack.Empty() {
		e := p.dim.Drop(p.Eyes().Sub(geom.V(0, 0.3, 0)), stack)
		e.vel, e.behaviour.(*drop).delay = velocity, tossDelay
	}
}

// receive gives the player a stack, and throws what does not fit.
func (p *Player) receive(stack item.Stack) { p.toss(p.inv.Add(stack)) }

func (it *drop) tick(e *Entity) {
	if e.frozen() {
		return
	}
	if it.age++; it.age >= dropLifetime || e.inVoid() {
		e.remove()
		return
	}
	it.delay = max(it.delay-1, 0)
	if !e.resting() {
		it.move(e)
	}
	if !e.removed && e.every(choose[int64](e.onGround, 40, 2)) {
		it.merge(e)
	}
	for _, p := range e.dim.players {
		if it.delay == 0 && !e.removed {
			p.pickUp(e)
		}
	}
}

func (it *drop) move(e *Entity) {
	d := e.dim
	if touch := e.touching(); touch.lava || touch.sting > 0 && oneOf(touch.stingType, "in_fire", "cactus") {
		e.remove()
		return
	}
	if d.submerged(e.pos.Add(geom.V(0, 0.1, 0)), data.Water) {
		e.vel = geom.V(e.vel.X*0.99, e.vel.Y+choose(e.vel.Y < 0.06, 5e-4, 0), e.vel.Z*0.99)
	} else {
		e.vel.Y -= thingGravity
	}
	if d.fits(e.Box()) {
		e.drift(0)
	} else {
		e.squeezeOut()
	}
	e.slow(airDrag)
}

// squeezeOut moves an item that is inside a block towards the nearest open side, or else upwards.
func (e *Entity) squeezeOut() {
	center := e.Box().Center()
	way, least, buried := geom.Up, math.Inf(1), e.dim.is(center.Block(), data.FullCube)
	for _, face := range geom.Faces[geom.Up:] {
		next := center.Block().Side(face)
		if distance := next.Box().Nearest(center).Dist(center); distance < least && buried && !e.dim.is(next, data.FullCube) {
			way, least = face, distance
		}
	}
	e.pos, e.vel, e.onGround = e.pos.Add(way.Normal().Corner().Scale(0.2)), geom.Vec{}, false
}

// merge lets the larger of two stacks that lie together take in the smaller.
func (it *drop) merge(e *Entity) {
	near := e.Box().Grow(0.5, 0, 0.5)
	for _, other := range e.dim.entities {
		theirs, ok := other.behaviour.(*drop)
		if !ok || other == e || theirs.stack.Item != it.stack.Item || !e.dim.holds(other) || !near.Intersects(other.Box()) {
			continue
		}
		total := it.stack.Count + theirs.stack.Count
		if theirs.stack.Count <= it.stack.Count && total <= it.stack.MaxCount() && it.stack.SameKind(theirs.stack) {
			it.age, it.delay = min(it.age, theirs.age), max(it.delay, theirs.delay)
			e.setStack(it.stack.WithCount(total))
			other.remove()
		}
	}
}

func (p *Player) pickUp(e *Entity) {
	if !p.solid() || !p.Box().Grow(1, 0.5, 1).Intersects(e.Box()) {
		return
	}
	stack := e.Stack()
	if rest := p.inv.Add(stack); rest.Count < stack.Count {
		e.updateWatchers()
		e.publishFields()
		e.tellWatchers(&proto.Pickup{Entity: e.id, Collector: p.id, Count: stack.Count - rest.Count})
		e.setStack(rest)
	}
}
