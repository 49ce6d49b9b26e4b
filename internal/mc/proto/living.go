package proto

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/wire"
)

// EquipmentSlot is a place on a body.
type EquipmentSlot uint8

// The slots. Only animals have the last two.
const (
	SlotMainHand EquipmentSlot = iota
	SlotOffHand
	SlotFeet
	SlotLegs
	SlotChest
	SlotHead
	SlotBody
	SlotSaddle
)

// Equipment changes one or more of the things that an entity holds and wears.
type Equipment struct {
	Entity int32
	Items  []Equipped
}

// Equipped is what one slot holds.
type Equipped struct {
	Slot  EquipmentSlot
	Stack item.Stack
}

func (p *Equipment) fields(c *wire.Codec, _ *scope) {
	const more = 0x80
	wire.VarInt(c, &p.Entity)
	for i, marked := 0, EquipmentSlot(more); marked&more != 0 && c.Err() == nil; i++ {
		if c.Reading() {
			p.Items = append(p.Items, Equipped{})
		}
		if i >= len(p.Items) || i > int(SlotSaddle) {
			c.Fail("it must list from 1 to %d slots", SlotSaddle+1)
			return
		}
		e := &p.Items[i]
		marked = e.Slot | pick[EquipmentSlot](i < len(p.Items)-1, more, 0)
		wire.UByte(c, &marked)
		if wire.Set(c, &e.Slot, marked&^more); e.Slot > SlotSaddle {
			c.Fail("equipment slot %d is unknown", e.Slot)
		}
		item.Wire(c, &e.Stack)
	}
}

// Attributes replaces some of an entity's attributes.
type Attributes struct {
	Entity     int32
	Attributes []Attribute
}

// Attribute has its present name, such as "movement_speed", on every version.
type Attribute struct {
	Name      string
	Base      float64
	Modifiers []Modifier
}

// Modifier changes an attribute.
type Modifier struct {
	// ID is a name such as "sprinting". Before 1.21 it is a UUID, unless it is one that affects speed.
	ID        string
	Amount    float64
	Operation Operation
}

// Operation is how a Modifier counts. They are applied in this order.
type Operation int8

// The operations.
const (
	AddValue Operation = iota
	AddMultipleOfBase
	MultiplyTotal
)

// Value is the base with every modifier applied but those named.
func (a Attribute) Value(without ...string) float64 {
	value := a.Base
	for operation := AddValue; operation <= MultiplyTotal; operation++ {
		base := value
		for _, m := range a.Modifiers {
			switch {
			case m.Operation != operation || slices.Contains(without, m.ID):
			case operation == AddValue:
				value += m.Amount
			case operation == AddMultipleOfBase:
				value += float64(base * m.Amount)
			default:
				value *= 1 + m.Amount
			}
		}
	}
	return value
}

func (p *Attributes) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	n := len(p.Attributes)
	pick(c.Since(wire.V1_17), wire.VarInt[int], wire.Int[int])(c, &n)
	wire.Array(c, &p.Attributes, n, func(c *wire.Codec, a *Attribute) {
		attributeName(c, &a.Name)
		wire.FiniteDouble(c, &a.Base)
		wire.List(c, &a.Modifiers, func(c *wire.Codec, m *Modifier) {
			modifierID(c, &m.ID)
			wire.FiniteDouble(c, &m.Amount)
			wire.Between(c, &m.Operation, AddValue, MultiplyTotal)
		})
	})
}

var attributeOwners = map[string]string{"jump_strength": "horse", "spawn_reinforcements": "zombie"}

func attributeName(c *wire.Codec, name *string) {
	if c.Since(wire.V1_20_5) {
		wire.Registered(c, "attribute", name)
		return
	}
	full := cmp.Or(attributeOwners[*name], "generic") + "." + *name
	wire.Name(c, &full)
	wire.Set(c, name, full[strings.LastIndex(full, ".")+1:])
}

var modifierUUIDs = map[string]uuid.UUID{
	"sprinting":       uuid.MustParse("662a6b8d-da3e-4c1c-8813-96ea6097278d"),
	"effect.speed":    uuid.MustParse("91aeaa56-376b-4498-935b-2f7f68070635"),
	"effect.slowness": uuid.MustParse("7107de5e-7ce8-4030-940e-514c1f160890"),
	"powder_snow":     uuid.MustParse("1eaf83ff-7207-4596-b37a-d7a07b3ec4ce"),
}

func modifierID(c *wire.Codec, name *string) {
	if c.Since(wire.V1_21) {
		wire.Name(c, name)
		return
	}
	id, known := modifierUUIDs[*name]
	if !known && !c.Reading() {
		var err error
		if id, err = uuid.Parse(*name); err != nil {
			id = uuid.NewMD5(uuid.Nil, []byte(*name))
		}
	}
	if wire.UUID(c, &id); !c.Reading() {
		return
	}
	*name = id.String()
	for present, old := range modifierUUIDs {
		if old == id {
			*name = present
		}
	}
}

// Effect gives an entity an effect such as "speed".
type Effect struct {
	Entity int32
	Name   string
	// Amplifier is the level less one.
	Amplifier int
	// Ticks is -1 for an effect without end.
	Ticks                    int
	Ambient, Particles, Icon bool
}

func (p *Effect) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Registered(c, "mob_effect", &p.Name)
	pick(c.Since(wire.V1_20_5), wire.VarInt[int], wire.Byte[int])(c, &p.Amplifier)
	wire.VarInt(c, &p.Ticks)
	wire.Flags(c, &p.Ambient, &p.Particles, &p.Icon)
	if c.Since(wire.V1_19) && c.Before(wire.V1_20_5) && wire.Present(c, false) {
		wire.SkipNBT(c) // how darkness fades in
	}
}

// RemoveEffect ends an effect.
type RemoveEffect struct {
	Entity int32
	Name   string
}

func (p *RemoveEffect) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Registered(c, "mob_effect", &p.Name)
}
