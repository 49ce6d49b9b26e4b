package proto

import (
	"math"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

// SpawnEntity brings an entity of any kind into view. A player must be in the PlayerList first.
type SpawnEntity struct {
	Entity int32
	UUID   uuid.UUID
	Type   *data.Entity
	Placement
	HeadYaw float32
	// Data depends on the type: a falling block's state, a projectile's owner, the face that a
	// frame hangs on, and before 1.21.5 an orb's worth.
	Data int32
}

func (p *SpawnEntity) wireName(c *wire.Codec) string {
	switch {
	case p.Type == nil:
	case p.Type.Name == "player" && c.Before(wire.V1_20_2):
		return "named_entity_spawn"
	case p.Type.Name == "experience_orb" && c.Before(wire.V1_21_5):
		return "spawn_entity_experience_orb"
	case p.Type.Name == "painting" && c.Before(wire.V1_19):
		return "spawn_entity_painting"
	case p.Type.Living && c.Before(wire.V1_19):
		return "spawn_entity_living"
	}
	return "spawn_entity"
}

func (p *SpawnEntity) fields(c *wire.Codec, in *scope) {
	wire.VarInt(c, &p.Entity)
	if in.name != "spawn_entity_experience_orb" {
		wire.UUID(c, &p.UUID)
	}
	switch in.name {
	case "spawn_entity_experience_orb":
		wire.Set(c, &p.Type, c.Game.Entities().Named("experience_orb"))
		wire.Vec(c, &p.Pos)
		wire.Short(c, &p.Data)
	case "named_entity_spawn":
		wire.Set(c, &p.Type, c.Game.Entities().Named("player"))
		wire.Vec(c, &p.Pos)
		angles(c, &p.Rotation)
		wire.Set(c, &p.HeadYaw, p.Rotation.Yaw)
	case "spawn_entity_painting":
		wire.Set(c, &p.Type, c.Game.Entities().Named("painting"))
		wire.VarInt(c, new(0)) // which picture
		block, face := p.Pos.Block(), geom.Face(p.Data)
		wire.Pos(c, &block)
		wire.Enum(c, &face, []geom.Face{geom.South, geom.West, geom.North, geom.East})
		wire.Set(c, &p.Pos, geom.V(float64(block.X), float64(block.Y), float64(block.Z)))
		wire.Set(c, &p.Data, int32(face))
	case "spawn_entity_living":
		p.typeAndPos(c)
		angles(c, &p.Rotation)
		wire.Angle(c, &p.HeadYaw)
		wire.Velocity(c, &p.Velocity)
	default:
		p.general(c)
	}
}

func (p *SpawnEntity) general(c *wire.Codec) {
	if p.typeAndPos(c); c.Since(wire.V1_21_9) {
		wire.Velocity(c, &p.Velocity)
	}
	wire.Angle(c, &p.Rotation.Pitch)
	wire.Angle(c, &p.Rotation.Yaw)
	if c.Since(wire.V1_19) {
		wire.Angle(c, &p.HeadYaw)
		wire.VarInt(c, &p.Data)
	} else {
		wire.Int(c, &p.Data)
	}
	if c.Before(wire.V1_21_9) {
		wire.Velocity(c, &p.Velocity)
	}
}

func (p *SpawnEntity) typeAndPos(c *wire.Codec) {
	id := int32(-1)
	if p.Type != nil {
		id = p.Type.ID
	}
	wire.VarInt(c, &id)
	if wire.Set(c, &p.Type, c.Game.Entities().ByID(id)); p.Type == nil {
		c.Fail("entity type %d is unknown", id)
	}
	wire.Vec(c, &p.Pos)
}

func angles(c *wire.Codec, r *geom.Rotation) {
	wire.Angle(c, &r.Yaw)
	wire.Angle(c, &r.Pitch)
}

// RemoveEntities takes entities out of view. On 1.17 alone it holds exactly one.
type RemoveEntities struct{ Entities []int32 }

func (p *RemoveEntities) fields(c *wire.Codec, in *scope) {
	if in.name == "destroy_entity" {
		wire.Array(c, &p.Entities, 1, wire.VarInt)
	} else {
		wire.List(c, &p.Entities, wire.VarInt)
	}
}

// MoveUnit is the step, in blocks, of an EntityMove.
const MoveUnit = 1.0 / 4096

// EntityMove shifts an entity by less than 8 blocks along each axis, turns it, or both.
type EntityMove struct {
	Entity        int32
	Moved, Turned bool
	// Delta is rounded to MoveUnit. A sender that subtracts rounded positions never drifts.
	Delta    geom.Vec
	Rotation geom.Rotation
	OnGround bool
}

func (p *EntityMove) wireName(*wire.Codec) string {
	return pick(p.Turned, pick(p.Moved, "entity_move_look", "entity_look"), "rel_entity_move")
}

func (p *EntityMove) fields(c *wire.Codec, in *scope) {
	moved := in.name != "entity_look"
	wire.Set(c, &p.Moved, moved)
	wire.Set(c, &p.Turned, in.name != "rel_entity_move")
	if wire.VarInt(c, &p.Entity); moved {
		delta(c, &p.Delta.X)
		delta(c, &p.Delta.Y)
		delta(c, &p.Delta.Z)
	}
	if p.Turned {
		angles(c, &p.Rotation)
	}
	wire.Bool(c, &p.OnGround)
}

func delta(c *wire.Codec, blocks *float64) {
	exact := math.Round(*blocks / MoveUnit)
	steps := int16(exact)
	if float64(steps) != exact {
		c.Fail("%v blocks is too far for a relative move", *blocks)
	}
	wire.Short(c, &steps)
	wire.Set(c, blocks, float64(steps)*MoveUnit)
}

// EntityPosition places an entity at p.From(old, p.Relative). Before 1.21.2 it cannot be relative,
// and leaves the velocity as it was.
type EntityPosition struct {
	Entity int32
	Placement
	Relative Relative
	OnGround bool
}

func (p *EntityPosition) wireName(c *wire.Codec) string {
	return pick(p.Relative == 0 && c.Since(wire.V1_21_2), "sync_entity_position", "entity_teleport")
}

func (p *EntityPosition) fields(c *wire.Codec, in *scope) {
	if wire.VarInt(c, &p.Entity); c.Before(wire.V1_21_2) {
		if p.Relative&^relativeVelocity != 0 {
			c.Fail("it cannot be relative")
		}
		wire.Vec(c, &p.Pos)
		angles(c, &p.Rotation)
		wire.Set(c, &p.Relative, relativeVelocity)
	} else if p.Placement.fields(c); in.name == "entity_teleport" {
		wire.Int(c, &p.Relative)
	}
	wire.Bool(c, &p.OnGround)
}

// EntityHead turns an entity's head.
type EntityHead struct {
	Entity int32
	Yaw    float32
}

func (p *EntityHead) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Angle(c, &p.Yaw)
}

// EntityVelocity replaces an entity's velocity, in blocks a tick. It is how the player is knocked back.
type EntityVelocity struct {
	Entity   int32
	Velocity geom.Vec
}

func (p *EntityVelocity) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Velocity(c, &p.Velocity)
}

// Some of the entity events.
const (
	EventHurt          = 2 // before 1.19.4; see Damage
	EventDied          = 3
	EventFinishedUsing = 9
	EventOpLevel0      = 24 // to 28, for level 4
	EventShieldBlocked = 29
	EventTotemUsed     = 35
	EventMainHandBroke = 47 // to 52: off hand, head, chest, legs, feet
)

// EntityEvent is something that has happened to an entity. Its meaning may depend on the type.
type EntityEvent struct {
	Entity int32
	Event  int
}

func (p *EntityEvent) fields(c *wire.Codec, _ *scope) {
	wire.Int(c, &p.Entity)
	wire.Byte(c, &p.Event)
}

// The animations.
const (
	AnimateMainHand = 0
	AnimateWakeUp   = 2
	AnimateOffHand  = 3
	AnimateCritical = 4
)

// Animation shows an entity's movement.
type Animation struct {
	Entity    int32
	Animation int
}

func (p *Animation) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.UByte(c, &p.Animation)
}

// NoEntity stands where a packet could name an entity and does not.
const NoEntity = -1

// Damage says what has hurt an entity, from 1.19.4.
type Damage struct {
	Entity int32
	// Type is from the server's registry, such as "fall" or "mob_attack", or "" if it sent none.
	Type string
	// Attacker is who is to blame, and Direct what struck, such as an arrow. Either may be NoEntity.
	Attacker, Direct int32
	From             *geom.Vec
}

func (p *Damage) fields(c *wire.Codec, in *scope) {
	wire.VarInt(c, &p.Entity)
	id := in.damageTypes.id(c, "damage_type", p.Type)
	wire.VarInt(c, &id)
	wire.Set(c, &p.Type, in.damageTypes.numbered(id).Name)
	wire.OptionalID(c, &p.Attacker)
	wire.OptionalID(c, &p.Direct)
	wire.Optional(c, &p.From, wire.Vec)
}

// HurtAnimation tilts the view away from a blow.
type HurtAnimation struct {
	Entity int32
	Yaw    float32
}

func (p *HurtAnimation) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Float(c, &p.Yaw)
}

// Pickup shows an item, an arrow or an orb being taken. It changes no inventory.
type Pickup struct {
	Entity, Collector int32
	Count             int
}

func (p *Pickup) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.VarInt(c, &p.Collector)
	wire.VarInt(c, &p.Count)
}

// Passengers lists all who ride a vehicle. The first steers.
type Passengers struct {
	Vehicle    int32
	Passengers []int32
}

func (p *Passengers) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Vehicle)
	wire.List(c, &p.Passengers, wire.VarInt)
}
