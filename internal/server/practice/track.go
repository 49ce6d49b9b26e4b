package practice

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// longestMove is the farthest that a relative move reaches.
const longestMove = math.MaxInt16 * proto.MoveUnit

// equipment is what an entity holds and wears, by proto.EquipmentSlot.
type equipment [proto.SlotHead + 1]item.Stack

// tracking is what the clients that watch an entity have been told of it.
type tracking struct {
	watchers []*Player
	// fields is the metadata that differs from the defaults, and changed the part not yet sent.
	fields, changed []proto.Field
	gear            *equipment
	sentFlags       uint8
	sentPos         geom.Vec
	sentRot         geom.Rotation
	sentOnGround    bool
}

// show sets a field of the metadata, if the entity has it on this version.
func (e *Entity) show(field string, value any) {
	if index, ok := e.kind.MetadataIndex(field); ok {
		f := proto.Field{Index: uint8(index), Value: value}
		e.fields, e.changed = withField(e.fields, f), withField(e.changed, f)
	}
}

func withField(fields []proto.Field, f proto.Field) []proto.Field {
	if i := slices.IndexFunc(fields, func(old proto.Field) bool { return old.Index == f.Index }); i >= 0 {
		fields[i] = f
		return fields
	}
	return append(fields, f)
}

func (e *Entity) tellWatchers(packet proto.Packet) {
	for _, p := range e.watchers {
		p.Send(packet)
	}
}

// announce tells the watchers, and the entity's own client if it has one.
func (e *Entity) announce(packet proto.Packet) {
	e.tellWatchers(packet)
	if p := e.Player(); p != nil {
		p.Send(packet)
	}
}

func (e *Entity) event(event int) { e.announce(&proto.EntityEvent{Entity: e.id, Event: event}) }

// hide takes the entity out of every client's view, until it is next tracked.
func (e *Entity) hide() {
	if len(e.watchers) > 0 {
		e.publishFields()
		e.tellWatchers(&proto.RemoveEntities{Entities: []int32{e.id}})
		e.watchers = nil
	}
}

// forgetEntities is for a client that has left, or has emptied its world on a respawn.
func (p *Player) forgetEntities() {
	for _, d := range p.srv.dimensions {
		for _, e := range d.entities {
			e.watchers = slices.DeleteFunc(e.watchers, func(watcher *Player) bool { return watcher == p })
		}
	}
}

// publishEntities ends a tick by bringing each client's entities up to date.
func (s *Server) publishEntities() {
	for _, d := range s.dimensions {
		for _, e := range d.entities {
			if !d.holds(e) {
				continue
			}
			if p := e.Player(); p != nil {
				p.publishHealth()
				p.publishGear()
			}
			if _, reportsItself := e.behaviour.(*dragon); !reportsItself {
				e.publishFields()
				e.publishMove()
			}
			e.updateWatchers()
		}
	}
}

func (e *Entity) publishFields() {
	flags := choose(e.burning > 0, proto.FlagOnFire, 0) | choose(e.sneaking, proto.FlagSneaking, 0) |
		choose(e.sprinting, proto.FlagSprinting, 0)
	if e.sprinting && e.pose == "swimming" {
		flags |= proto.FlagSwimming
	}
	if flags != e.sentFlags {
		e.sentFlags = flags
		e.show("shared_flags", flags)
	}
	if len(e.changed) > 0 {
		e.announce(&proto.EntityMetadata{Entity: e.id, Fields: e.changed})
		e.changed = nil
	}
}

// publishMove reports a player every second tick and the rest every third, as the game does.
func (e *Entity) publishMove() {
	moved, turned := e.pos != e.sentPos, e.rot != e.sentRot
	if !moved && !turned || e.onGround == e.sentOnGround && !e.every(choose[int64](e.kind.Category == data.Player, 2, 3)) {
		return
	}
	delta := onGrid(e.pos).Sub(onGrid(e.sentPos))
	e.sentPos, e.sentRot, e.sentOnGround = e.pos, e.rot, e.onGround
	if len(e.watchers) == 0 {
		return
	}
	if delta.Len() > longestMove {
		e.tellWatchers(&proto.EntityPosition{Entity: e.id, Placement: e.placement(), OnGround: e.onGround})
	} else {
		e.tellWatchers(&proto.EntityMove{Entity: e.id, Moved: moved, Turned: turned, Delta: delta, Rotation: e.rot, OnGround: e.onGround})
	}
	if turned && e.kind.Living {
		e.tellWatchers(&proto.EntityHead{Entity: e.id, Yaw: e.rot.Yaw})
	}
}

func onGrid(v geom.Vec) geom.Vec {
	v = v.Scale(1 / proto.MoveUnit)
	return geom.V(math.Round(v.X), math.Round(v.Y), math.Round(v.Z)).Scale(proto.MoveUnit)
}

func (e *Entity) placement() proto.Placement {
	return proto.Placement{Pos: e.sentPos, Velocity: e.vel, Rotation: e.sentRot}
}

func (p *Player) publishGear() {
	slots := &p.inv.Slots
	now := equipment{*p.inv.Held(), *p.inv.Offhand(), slots[window.FeetSlot], slots[window.LegsSlot], slots[window.ChestSlot], slots[window.HeadSlot]}
	if p.gear == nil {
		p.gear = new(equipment)
	}
	var changes []proto.Equipped
	for slot, stack := range now {
		if !stack.Equal(p.gear[slot]) {
			changes = append(changes, proto.Equipped{Slot: proto.EquipmentSlot(slot), Stack: stack})
		}
	}
	if *p.gear = now; changes != nil {
		p.tellWatchers(&proto.Equipment{Entity: p.id, Items: changes})
	}
}

func (e *Entity) updateWatchers() {
	e.watchers = slices.DeleteFunc(e.watchers, func(p *Player) bool {
		if e.visibleTo(p) {
			return false
		}
		p.Send(&proto.RemoveEntities{Entities: []int32{e.id}})
		return true
	})
	for _, p := range e.dim.players {
		if !slices.Contains(e.watchers, p) && e.visibleTo(p) {
			e.introduce(p)
		}
	}
}

func (e *Entity) visibleTo(p *Player) bool {
	reach := 160.0
	switch other := e.Player(); {
	case other == p || !e.dim.holds(&p.Entity) || e.deadTicks >= dyingTicks:
		return false
	case other != nil:
		reach = choose(other.mode == proto.Spectator, 0.0, 512)
	case e.kind.Name == "end_crystal":
		reach = 256
	case e.kind.Name == "dragon_fireball":
		reach = 64
	case e.kind.Category == data.Hostile && e.kind.Name != "ender_dragon":
		reach = 128
	case e.kind.Name == "item":
		reach = 96
	}
	return e.pos.Sub(p.pos).Flat().LenSq() < reach*reach && p.sees(e.pos.Block().Chunk())
}

func (e *Entity) introduce(p *Player) {
	if len(e.watchers) == 0 {
		e.sentPos, e.sentRot = e.pos, e.rot
	}
	e.watchers = append(e.watchers, p)
	spawn := &proto.SpawnEntity{Entity: e.id, UUID: e.uuid, Type: e.kind, Placement: e.placement(), HeadYaw: e.sentRot.Yaw}
	if block, ok := e.behaviour.(*fallingBlock); ok {
		spawn.Data = int32(block.state)
	} else if e.kind.Name == "painting" {
		spawn.Data = int32(geom.South)
	}
	p.Send(spawn)
	if len(e.fields) > 0 {
		p.Send(&proto.EntityMetadata{Entity: e.id, Fields: slices.Clone(e.fields)})
	}
	if e.gear != nil {
		all := &proto.Equipment{Entity: e.id}
		for slot, stack := range e.gear {
			all.Items = append(all.Items, proto.Equipped{Slot: proto.EquipmentSlot(slot), Stack: stack})
		}
		p.Send(all)
	}
	if len(e.riders) > 0 {
		p.Send(e.passengers())
	}
	if e.vehicle != nil && slices.Contains(e.vehicle.watchers, p) {
		p.Send(e.vehicle.passengers())
	}
}
