package state

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// worldLimit is the furthest coordinate that the game allows.
	worldLimit = 30_000_000
	// maxPush, in blocks a tick, bounds the blocks that one step of the physics has to sweep.
	maxPush = 32
)

func (s *State) teleport(p *proto.Teleport) {
	from := s.Body.Pos
	to := p.From(proto.Placement{Pos: from, Velocity: s.Body.Vel, Rotation: s.Body.Look}, p.Relative)
	s.Body.Teleport(withinBox(to.Pos, worldLimit))
	s.push(to.Velocity)
	s.turn(to.Rotation)
	s.Self.Pos, s.Self.Rotation = s.Body.Pos, s.Body.Look
	if s.Self.Placed {
		distance := from.Dist(s.Body.Pos)
		s.log(Event{Kind: Teleport, Amount: distance, Text: fmt.Sprintf("the server moved the player by %.1f blocks to %v", distance, s.Body.Pos.Block())})
	}
	s.Self.Placed = true
}

func (s *State) rotate(p *proto.Rotate) {
	var relative proto.Relative
	if p.RelativeYaw {
		relative |= proto.RelativeYaw
	}
	if p.RelativePitch {
		relative |= proto.RelativePitch
	}
	s.turn(proto.Placement{Rotation: p.Rotation}.From(proto.Placement{Rotation: s.Body.Look}, relative).Rotation)
}

func (s *State) turn(to geom.Rotation) {
	const maxYaw = 1e6 // beyond which a float32 is too coarse to aim with
	s.Body.Look = geom.Rotation{Yaw: within(to.Yaw, -maxYaw, maxYaw), Pitch: to.Pitch}
}

func (s *State) push(velocity geom.Vec) {
	if velocity.Finite() {
		s.Body.Vel = withinBox(velocity, maxPush)
	}
}

// applySentMove changes nothing of a live Body, and is all that moves a replayed one.
func (s *State) applySentMove(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.Move:
		if s.Self.OnGround = p.OnGround; p.Moved {
			s.Self.Pos, s.Body.Pos = p.Pos, p.Pos
		}
		if p.Turned {
			s.Self.Rotation, s.Body.Look = p.Rotation, p.Rotation
		}
	case *proto.MoveVehicle:
		if vehicle := s.Self.Vehicle; vehicle != nil {
			vehicle.Rotation = p.Rotation
			s.place(vehicle, p.Pos)
		}
	case *proto.SetFlying:
		s.Self.Abilities.Flying, s.Body.Flying = p.Flying, p.Flying
	}
}

func (s *State) correctVehicle(pos geom.Vec, yaw float32) {
	if s.Boat != nil {
		s.Boat.Pos, s.Boat.Yaw = withinBox(pos, worldLimit), yaw
	}
}

// place moves an entity together with its riders, of whom the server sends no positions.
func (s *State) place(e *Entity, pos geom.Vec) {
	e.Pos = withinBox(pos, worldLimit)
	if e == &s.Self.Entity {
		s.Body.Teleport(e.Pos)
	}
	for _, rider := range e.Passengers {
		s.place(rider, e.seat())
	}
}

func (s *State) setPassengers(vehicle *Entity, ids []int32) {
	const maxPassengers = 64
	self := &s.Self.Entity
	rode := self.Vehicle
	for _, rider := range vehicle.Passengers {
		rider.Vehicle = nil
	}
	vehicle.Passengers = nil
	for _, id := range ids[:min(len(ids), maxPassengers)] {
		if rider := s.entity(id); rider != nil && !vehicle.rides(rider) {
			rider.leaveVehicle()
			rider.Vehicle, vehicle.Passengers = vehicle, append(vehicle.Passengers, rider)
		}
	}
	s.place(vehicle, vehicle.Pos)
	if rode == vehicle && self.Vehicle == nil {
		// The seat may lie below the ground. The server soon says where the player really stands.
		s.place(self, vehicle.Pos.Add(geom.Vec{Y: float64(vehicle.Type.Height)}))
	}
	s.takeOars(rode)
}

// takeOars keeps Boat in step with who sits where, given what the player rode before.
func (s *State) takeOars(rode *Entity) {
	switch now := s.Self.Vehicle; {
	case now == nil || !now.IsBoat() || now.Passengers[0] != &s.Self.Entity:
		s.Boat = nil
	case s.Boat == nil || now != rode:
		s.Boat = new(physics.NewBoat(s.base, now.Pos, now.Rotation.Yaw))
	}
}

// rides reports whether e is the other entity, or is carried by it at any remove.
func (e *Entity) rides(other *Entity) bool {
	for ; e != nil; e = e.Vehicle {
		if e == other {
			return true
		}
	}
	return false
}

func (e *Entity) leaveVehicle() {
	if v := e.Vehicle; v != nil {
		v.Passengers = slices.DeleteFunc(v.Passengers, func(rider *Entity) bool { return rider == e })
		e.Vehicle = nil
	}
}

// seat returns about where a rider's feet are.
func (e *Entity) seat() geom.Vec {
	const hips = 0.35
	if e.IsBoat() {
		return e.Pos.Add(geom.Vec{Y: -0.1 - hips})
	}
	return e.Pos.Add(geom.Vec{Y: float64(0.75*float64(e.Type.Height)) - hips})
}
