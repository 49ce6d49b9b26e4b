package practice

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	boatSeats = 2
	// seatDepth is how far a rider's feet are below the keel.
	seatDepth = 0.4125
	// boatStrength is the damage that breaks a boat. It recovers a tenth of a point each tick.
	boatStrength = 4
	// boatReach is how far from the eyes a boat can be put down.
	boatReach = 5

	// The official limits for a steered vehicle: blocks in a tick, blocks off the server's own
	// result, and ticks in the air without falling.
	maxVehicleMove  = 10
	maxVehicleError = 0.25
	maxVehicleHover = 80
)

// boat drifts while it is empty. Once ridden it goes where its first rider's client says.
type boat struct {
	item      item.Stack
	damage    float32
	oars      proto.Paddle
	tickStart geom.Vec
	hovering  bool
	hovered   int
}

func (p *Player) launchBoat(slot int) {
	d, stack := p.dim, p.inv.Slots[slot]
	hit, ok := d.blocks.Raycast(p.Eyes(), p.rot.Direction(), boatReach, func(state data.State) []geom.Box {
		if level := d.states.FluidLevel(state); level > 0 {
			return []geom.Box{{Max: geom.V(1, float64(level)/9, 1)}}
		}
		return d.states.Shape(state)
	})
	kind := p.srv.game.Entities().Named(stack.Name())
	if kind == nil { // one kind of entity serves every wood
		kind = p.srv.game.Entities().Named("boat")
	}
	if hull := geom.BodyBox(hit.Point, kind.Width, kind.Height); ok && d.fits(hull) && !d.obstructed(hull) {
		d.spawn(kind.Name, hit.Point, &boat{item: stack.WithCount(1)}).rot.Yaw = p.rot.Yaw
		p.exchange(slot, item.Stack{})
	}
}

func (b *boat) tick(e *Entity) {
	b.damage, b.tickStart = max(b.damage-0.1, 0), e.pos
	switch {
	case e.inVoid():
		e.remove()
	case len(e.riders) > 0:
		if b.hovered = choose(b.hovering, b.hovered+1, 0); b.hovered > maxVehicleHover {
			e.riders[0].Player().expel(Floating, "multiplayer.disconnect.flying", "kept a boat in the air at %v", e.pos)
		}
	case !e.frozen() && !e.resting():
		b.float(e)
	}
}

func (b *boat) float(e *Entity) {
	// A boat is in balance when this share of its height is under water.
	const draught = 0.65
	d, keel := e.dim, e.pos.Block()
	e.vel.Y -= thingGravity
	if d.submerged(e.pos, data.Water) {
		sunk := (d.surface(keel, d.State(keel)) - e.pos.Y) / float64(e.height)
		e.vel.Y = (e.vel.Y + sunk*thingGravity/draught) * 0.75
	}
	e.drift(0)
	e.slow(0.9)
}

func (b *boat) batter(e *Entity, amount float32, h harm) bool {
	if e.removed {
		return false
	}
	e.show("hurt", int32(graceTicks))
	if h.attacker != nil && h.attacker.Player() != nil && !h.attacker.Player().mortal() {
		e.remove()
	} else if b.damage += amount; b.damage > boatStrength {
		e.shed(b.item)
		e.remove()
	}
	return true
}

func (e *Entity) passengers() *proto.Passengers {
	list := &proto.Passengers{Vehicle: e.id}
	for _, rider := range e.riders {
		list.Passengers = append(list.Passengers, rider.id)
	}
	return list
}

func (p *Player) board(e *Entity) {
	if len(e.riders) == boatSeats || p.vehicle == e {
		return
	}
	p.dismount()
	p.vehicle, e.riders, e.vel = e, append(e.riders, &p.Entity), geom.Vec{}
	e.carry()
	e.tellWatchers(e.passengers())
}

func (e *Entity) carry() {
	for _, rider := range e.riders {
		rider.pos, rider.onGround, rider.fallDistance = e.pos.Sub(geom.V(0, seatDepth, 0)), false, 0
	}
}

// dismount takes the entity off its vehicle, and leaves it to the caller to say where it goes.
func (e *Entity) dismount() {
	if v := e.vehicle; v != nil {
		e.vehicle, v.riders = nil, slices.DeleteFunc(v.riders, func(rider *Entity) bool { return rider == e })
		v.behaviour.(*boat).hovering = false
		v.tellWatchers(v.passengers())
	}
}

// unseatAll parts the entity from its vehicle and from its riders.
func (e *Entity) unseatAll() {
	e.dismount()
	for len(e.riders) > 0 {
		e.riders[0].Player().stepAshore()
	}
}

// stepAshore leaves a boat for the ground that the player faces, or else for the top of the boat.
func (p *Player) stepAshore() {
	v, d := p.vehicle, p.dim
	if v == nil {
		return
	}
	p.dismount()
	const clearance = 1.28 // half of the boat's diagonal and of the player's width
	way := geom.Rotation{Yaw: p.rot.Yaw}.Direction()
	deck := geom.V(v.pos.X, v.Box().Max.Y, v.pos.Z)
	beside := deck.Add(way.Scale(clearance / max(way.X, -way.X, way.Z, -way.Z)))
	above := geom.BodyBox(geom.V(beside.X, float64(beside.Block().Y+1), beside.Z), p.kind.Width, p.kind.Height)
	const deepest = 2
	if drop := d.sweep(above, geom.V(0, -deepest, 0), false, 0).Y; d.fits(above) && drop > -deepest && !d.is(beside.Block().Down(), data.Water) {
		deck = geom.V(beside.X, above.Min.Y+drop, beside.Z)
	}
	p.Teleport(deck)
}

// helm returns the boat that the player steers, or nil.
func (p *Player) helm() *boat {
	if p.vehicle == nil || p.vehicle.riders[0] != &p.Entity {
		return nil
	}
	return p.vehicle.behaviour.(*boat)
}

func (p *Player) paddle(oars *proto.Paddle) {
	if b := p.helm(); b != nil && b.oars != *oars {
		b.oars = *oars
		p.vehicle.show("paddle_left", oars.Left)
		p.vehicle.show("paddle_right", oars.Right)
	}
}

func (p *Player) moveVehicle(claim *proto.MoveVehicle) {
	b, v, d := p.helm(), p.vehicle, p.dim
	if b == nil {
		return
	}
	move := claim.Pos.Sub(v.pos)
	hull := v.Box().Move(move)
	switch distance := claim.Pos.Dist(b.tickStart); {
	case distance > maxVehicleMove:
		p.correct(TooFast, "moved a boat %.1f blocks in a tick", distance)
	case d.sweep(v.Box(), move, v.onGround, 0).Sub(move).Flat().Len() > maxVehicleError,
		d.fits(shrink(v.Box(), 0.0625)) && !d.fits(shrink(hull, 0.0625)):
		p.correct(ThroughBlocks, "moved a boat through blocks, from %v to %v", v.pos, claim.Pos)
	default:
		v.pos, v.rot = claim.Pos, claim.Rotation
		v.onGround = !d.fits(hull.Move(geom.V(0, -1e-3, 0)))
		b.hovering = move.Y >= -floatingSpeed && d.onlyAirAround(hull)
		v.carry()
		return
	}
	p.Send(&proto.CorrectVehicle{Pos: v.pos, Rotation: v.rot})
}
