package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// Entity is a player, a mob or an object. A pointer to one may be kept: it follows the entity until Gone.
type Entity struct {
	ID   int32
	UUID uuid.UUID
	Type *data.Entity
	// Name is a player's account name, and "" for all others.
	Name string

	Pos      geom.Vec
	Velocity geom.Vec
	Rotation geom.Rotation
	HeadYaw  float32
	OnGround bool

	Vehicle    *Entity
	Passengers []*Entity
	// Data is that of proto.SpawnEntity.
	Data int32
	// HurtAt is the tick at which the entity was last seen to take damage, or 0.
	HurtAt int
	// Died is set once the server has shown its death, and Gone once it is out of view for any reason.
	Died, Gone bool

	fields     []proto.Field
	equipment  []proto.Equipped
	attributes map[string]proto.Attribute
	effects    map[string]Effect
}

// Effect is a status effect such as "speed".
type Effect struct {
	Name  string
	Level int // from 1
	// Ends is the State.Ticks at which it runs out, or -1 for never.
	Ends int
}

// String returns a player's name, or else the name of the entity's type.
func (e *Entity) String() string { return cmp.Or(e.Name, e.Type.Name) }

// Field returns a piece of metadata by its name in data.Entity.Metadata, or nil while it has its default.
func (e *Entity) Field(name string) any {
	for _, f := range e.fields {
		if f.Name(e.Type) == name {
			return f.Value
		}
	}
	return nil
}

// Flag reports whether a bit such as proto.FlagOnFire is set.
func (e *Entity) Flag(bit uint8) bool {
	flags, _ := e.Field("shared_flags").(uint8)
	return flags&bit != 0
}

// Item returns the stack that a dropped item or a frame shows. It is empty if the server has not said.
func (e *Entity) Item() item.Stack {
	stack, _ := e.Field("item").(item.Stack)
	return stack
}

// ShownHealth returns a living entity's health, if the server has sent it.
func (e *Entity) ShownHealth() (health float32, ok bool) {
	health, ok = e.Field("health").(float32)
	return health, ok
}

// Baby reports whether the entity is a young one.
func (e *Entity) Baby() bool { return e.Field("baby") == true }

// Sleeping reports whether the entity lies in a bed.
func (e *Entity) Sleeping() bool {
	bed, _ := e.Field("sleeping_pos").(*geom.Pos)
	return bed != nil || e.Field("pose") == proto.Pose("sleeping")
}

// CustomName returns what a name tag says. It is untrusted.
func (e *Entity) CustomName() string {
	if name, _ := e.Field("custom_name").(*text.Component); name != nil {
		return clip(name.String())
	}
	return ""
}

// IsBoat reports whether the entity is a boat or a raft.
func (e *Entity) IsBoat() bool {
	return strings.HasSuffix(e.Type.Name, "boat") || strings.HasSuffix(e.Type.Name, "raft")
}

// Equipment returns what another entity holds or wears in a slot.
func (e *Entity) Equipment(slot proto.EquipmentSlot) item.Stack {
	for _, worn := range e.equipment {
		if worn.Slot == slot {
			return worn.Stack
		}
	}
	return item.Stack{}
}

// Attribute returns a value such as "max_health", without the named modifiers, or otherwise if the
// server has not sent it.
func (e *Entity) Attribute(name string, otherwise float64, without ...string) float64 {
	if a, ok := e.attributes[name]; ok {
		return a.Value(without...)
	}
	return otherwise
}

// Effect returns the level of an effect, or 0.
func (e *Entity) Effect(name string) int { return e.effects[name].Level }

// Effects returns those in force, by name.
func (e *Entity) Effects() []Effect {
	return slices.SortedFunc(maps.Values(e.effects), func(a, b Effect) int { return strings.Compare(a.Name, b.Name) })
}

// Box returns the space that the entity fills when it stands.
func (e *Entity) Box() geom.Box {
	scale := e.scale()
	return geom.BodyBox(e.Pos, e.Type.Width*scale, e.Type.Height*scale)
}

// Eye returns where the entity sees from.
func (e *Entity) Eye() geom.Vec {
	return e.Pos.Add(geom.Vec{Y: float64(e.Type.EyeHeight * e.scale())})
}

func (e *Entity) scale() float32 {
	scale := within(float32(e.Attribute("scale", 1)), 0.0625, 16)
	if e.Baby() {
		return scale / 2
	}
	return scale
}
