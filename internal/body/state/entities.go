package state

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// Limits on what a server can make a bot remember. No real one comes near them.
const (
	maxColumns    = 1 << 14
	maxEntities   = 1 << 16
	maxAttributes = 256
)

// Entities is those in view, without the bot's own player.
type Entities struct {
	byID  map[int32]*Entity
	boats []*Entity
}

// Boats returns the boats and rafts among them, in the order of their coming. The caller must not change it.
func (es *Entities) Boats() []*Entity { return es.boats }

// Get returns an entity, or nil.
func (es *Entities) Get(id int32) *Entity { return es.byID[id] }

// Len returns the number in view.
func (es *Entities) Len() int { return len(es.byID) }

// Near returns the entities whose feet are within a radius of a point, nearest first.
func (es *Entities) Near(center geom.Vec, radius float64) []*Entity {
	var near []*Entity
	for _, e := range es.byID {
		if e.Pos.Dist(center) <= radius {
			near = append(near, e)
		}
	}
	slices.SortFunc(near, func(a, b *Entity) int { return nearer(center, a, b) })
	return near
}

// Nearest returns the nearest wanted entity within a radius, or nil. It allocates nothing, so it suits
// a check in every tick. wanted is called in no fixed order.
func (es *Entities) Nearest(center geom.Vec, radius float64, wanted func(*Entity) bool) *Entity {
	var best *Entity
	for _, e := range es.byID {
		if e.Pos.Dist(center) <= radius && (best == nil || nearer(center, e, best) < 0) && wanted(e) {
			best = e
		}
	}
	return best
}

func nearer(center geom.Vec, a, b *Entity) int {
	return cmp.Or(cmp.Compare(a.Pos.Sub(center).LenSq(), b.Pos.Sub(center).LenSq()), cmp.Compare(a.ID, b.ID))
}

func (es *Entities) clear() {
	for _, e := range es.byID {
		e.Gone = true
	}
	*es = Entities{}
}

// PlayerEntity returns the body of a player who is in view, or nil. The name's case does not matter.
func (s *State) PlayerEntity(name string) *Entity {
	return s.Entities.Nearest(s.Body.Pos, 4*worldLimit, func(e *Entity) bool { return e.Name != "" && strings.EqualFold(e.Name, name) })
}

// entity finds the bot's own player too.
func (s *State) entity(id int32) *Entity {
	if id == s.Self.ID {
		return &s.Self.Entity
	}
	return s.Entities.Get(id)
}

func (s *State) applyEntity(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.SpawnEntity:
		s.spawn(p)
	case *proto.RemoveEntities:
		for _, id := range p.Entities {
			s.remove(id)
		}
	case *proto.EntityMove:
		if e := s.moved(p.Entity); e != nil {
			if e.OnGround = p.OnGround; p.Turned {
				e.Rotation = p.Rotation
			}
			s.place(e, e.Pos.Add(p.Delta))
		}
	case *proto.EntityPosition:
		if e := s.moved(p.Entity); e != nil {
			to := p.From(proto.Placement{Pos: e.Pos, Velocity: e.Velocity, Rotation: e.Rotation}, p.Relative)
			e.Velocity, e.Rotation, e.OnGround = to.Velocity, to.Rotation, p.OnGround
			s.place(e, to.Pos)
		}
	case *proto.EntityHead:
		s.change(p.Entity, func(e *Entity) { e.HeadYaw = p.Yaw })
	case *proto.EntityVelocity:
		s.setVelocity(p)
	case *proto.Passengers:
		s.change(p.Vehicle, func(e *Entity) { s.setPassengers(e, p.Passengers) })
	case *proto.Pickup:
		s.pickup(p)
	default:
		return s.applyCondition(packet)
	}
	return true
}

// applyCondition takes in what an entity is like, as opposed to where it is.
func (s *State) applyCondition(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.EntityMetadata:
		s.change(p.Entity, func(e *Entity) {
			e.fields = merge(e.fields, p.Fields, func(f proto.Field) uint8 { return f.Index })
		})
	case *proto.Equipment:
		s.change(p.Entity, func(e *Entity) {
			e.equipment = merge(e.equipment, p.Items, func(worn proto.Equipped) uint8 { return uint8(worn.Slot) })
		})
	case *proto.Attributes:
		s.change(p.Entity, func(e *Entity) { e.setAttributes(p.Attributes) })
	case *proto.Effect:
		s.change(p.Entity, func(e *Entity) { e.addEffect(p, s.Ticks) })
	case *proto.RemoveEffect:
		s.change(p.Entity, func(e *Entity) { delete(e.effects, p.Name) })
	case *proto.EntityEvent:
		s.change(p.Entity, func(e *Entity) { s.entityEvent(e, p.Event) })
	case *proto.Damage:
		s.change(p.Entity, func(e *Entity) { e.HurtAt = s.Ticks })
		return p.Entity != s.Self.ID // the player's own has more to it
	default:
		return false
	}
	return true
}

func (s *State) change(id int32, change func(*Entity)) {
	if e := s.entity(id); e != nil {
		if change(e); e == &s.Self.Entity {
			s.updateTraits()
		}
	}
}

// moved returns an entity that the server moves, which the player's own boat is not.
func (s *State) moved(id int32) *Entity {
	if e := s.Entities.Get(id); s.Boat == nil || e != s.Self.Vehicle {
		return e
	}
	return nil
}

func (s *State) spawn(p *proto.SpawnEntity) {
	if s.remove(p.Entity); p.Entity == s.Self.ID || s.Entities.Len() >= maxEntities {
		return
	}
	e := &Entity{
		ID: p.Entity, UUID: p.UUID, Type: p.Type, Data: p.Data,
		Pos: withinBox(p.Pos, worldLimit), Velocity: p.Velocity, Rotation: p.Rotation, HeadYaw: p.HeadYaw,
	}
	switch p.Type.Name {
	case "player":
		e.Name = s.Players.byID[p.UUID].Name
	case "item":
		s.noticeDrop(p.Pos)
	}
	if s.Entities.byID == nil {
		s.Entities.byID = map[int32]*Entity{}
	}
	if s.Entities.byID[e.ID] = e; e.IsBoat() {
		s.Entities.boats = append(s.Entities.boats, e)
	}
}

func (s *State) remove(id int32) {
	if e := s.Entities.Get(id); e != nil {
		s.setPassengers(e, nil)
		e.leaveVehicle()
		s.takeOars(s.Self.Vehicle)
		e.Gone = true
		delete(s.Entities.byID, id)
		s.Entities.boats = slices.DeleteFunc(s.Entities.boats, func(boat *Entity) bool { return boat == e })
	}
}

func (s *State) setVelocity(p *proto.EntityVelocity) {
	if p.Entity == s.Self.ID {
		s.push(p.Velocity)
	} else if e := s.Entities.Get(p.Entity); e != nil {
		e.Velocity = p.Velocity
	}
}

func (s *State) pickup(p *proto.Pickup) {
	if e := s.Entities.Get(p.Entity); e != nil && p.Collector == s.Self.ID && e.Type.Name == "item" {
		name := "unidentified"
		if stack := e.Item(); !stack.Empty() {
			name = stack.Name()
		}
		s.log(Event{Kind: Pickup, Entity: e.ID, Item: name, Amount: float64(p.Count), Text: fmt.Sprintf("picked up %d %s", p.Count, name)})
	}
}

func (s *State) entityEvent(e *Entity, event int) {
	switch {
	case event == proto.EventHurt && e.Type.Living:
		e.HurtAt = s.Ticks
	case event == proto.EventDied && e.Type.Living:
		e.Died = true
	case e == &s.Self.Entity:
		s.selfEvent(event)
	}
}

func (e *Entity) setAttributes(attributes []proto.Attribute) {
	if e.attributes == nil {
		e.attributes = map[string]proto.Attribute{}
	}
	for _, a := range attributes {
		if _, known := e.attributes[a.Name]; known || len(e.attributes) < maxAttributes {
			e.attributes[a.Name] = a
		}
	}
}

func (e *Entity) addEffect(p *proto.Effect, now int) {
	if e.effects == nil {
		e.effects = map[string]Effect{}
	}
	effect := Effect{Name: p.Name, Level: int(uint8(p.Amplifier)) + 1, Ends: now + p.Ticks}
	if p.Ticks < 0 {
		effect.Ends = -1
	}
	e.effects[p.Name] = effect
}

// merge replaces the members of a short list that have the same key as an update, and adds the rest.
func merge[T any](list, updates []T, key func(T) uint8) []T {
	for _, update := range updates {
		if i := slices.IndexFunc(list, func(old T) bool { return key(old) == key(update) }); i >= 0 {
			list[i] = update
		} else {
			list = append(list, update)
		}
	}
	return list
}
