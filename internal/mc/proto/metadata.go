package proto

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/wire"
)

// EntityMetadata changes some of an entity's fields. Their indexes differ between versions and
// types of entity, so Get and Set take the type and a name from data.Entity.Metadata.
type EntityMetadata struct {
	Entity int32
	Fields []Field
}

// Field is one value of an entity. The Go type of Value stands for its type on the wire:
//
//	uint8  int32  int64  float32  bool  string  Pose  item.Stack
//	text.Component  *text.Component  geom.Pos  *geom.Pos  uuid.UUID  data.State  geom.Face
//
// A nil pointer or a zero UUID is an absent value. Every other type is Opaque.
type Field struct {
	Index uint8
	Value any
}

// Pose is such as "standing", "crouching", "swimming" or "sleeping".
type Pose string

// Opaque is a field's value in its wire form.
type Opaque struct {
	Type string
	Data []byte
}

// The bits of the field "shared_flags".
const (
	FlagOnFire    uint8 = 1 << 0
	FlagSneaking  uint8 = 1 << 1
	FlagSprinting uint8 = 1 << 3
	FlagSwimming  uint8 = 1 << 4
	FlagInvisible uint8 = 1 << 5
	FlagGlowing   uint8 = 1 << 6
	FlagGliding   uint8 = 1 << 7
)

// Name returns the field's name in an entity of the given type, or "".
func (f Field) Name(kind *data.Entity) string {
	if int(f.Index) < len(kind.Metadata) {
		return kind.Metadata[f.Index]
	}
	return ""
}

// Get returns the value of a named field, or nil if the packet does not change it.
func (p *EntityMetadata) Get(kind *data.Entity, name string) any {
	for _, f := range p.Fields {
		if f.Name(kind) == name {
			return f.Value
		}
	}
	return nil
}

// Set adds a named field, if the type has it on this version, and returns the packet.
func (p *EntityMetadata) Set(kind *data.Entity, name string, value any) *EntityMetadata {
	if index, ok := kind.MetadataIndex(name); ok {
		p.Fields = append(p.Fields, Field{uint8(index), value})
	}
	return p
}

const endOfFields = 0xff

func (p *EntityMetadata) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	for i := 0; c.Err() == nil; i++ {
		f := Field{Index: endOfFields}
		if i < len(p.Fields) {
			f = p.Fields[i]
		}
		if wire.UByte(c, &f.Index); f.Index == endOfFields {
			return
		}
		if i == endOfFields {
			c.Fail("it has more than %d fields", endOfFields)
		}
		if f.fields(c); c.Reading() && c.Err() == nil {
			p.Fields = append(p.Fields, f)
		}
	}
}

func (f *Field) fields(c *wire.Codec) {
	var name string
	if opaque, ok := f.Value.(Opaque); ok {
		name = opaque.Type
	} else if !c.Reading() {
		i := slices.IndexFunc(fieldTypes, func(t fieldType) bool { return t.holds(f.Value) })
		if i < 0 {
			c.Fail("a field cannot be a %T", f.Value)
			return
		}
		name = fieldTypes[i].name
	}
	wire.Registered(c, "entity_data_serializer", &name)
	if i := slices.IndexFunc(fieldTypes, func(t fieldType) bool { return t.name == name }); i >= 0 {
		fieldTypes[i].fields(c, &f.Value)
		return
	}
	opaque, _ := f.Value.(Opaque)
	wire.Raw(c, &opaque.Data, opaqueShape(name))
	wire.Set(c, &f.Value, any(Opaque{name, opaque.Data}))
}

type fieldType struct {
	name   string
	holds  func(any) bool
	fields func(*wire.Codec, *any)
}

func fieldOf[T any](name string, fields func(*wire.Codec, *T)) fieldType {
	return fieldType{
		name:  name,
		holds: func(value any) bool { _, ok := value.(T); return ok },
		fields: func(c *wire.Codec, value *any) {
			typed, _ := (*value).(T)
			if fields(c, &typed); c.Reading() {
				*value = typed
			}
		},
	}
}

var fieldTypes = []fieldType{
	fieldOf("byte", wire.UByte[uint8]),
	fieldOf("int", wire.VarInt[int32]),
	fieldOf("long", wire.VarLong[int64]),
	fieldOf("float", wire.Float[float32]),
	fieldOf("boolean", wire.Bool),
	fieldOf("string", wire.String),
	fieldOf("pose", func(c *wire.Codec, pose *Pose) { wire.Registered(c, "pose", (*string)(pose)) }),
	fieldOf("item_stack", item.Wire),
	fieldOf("component", wire.Text),
	fieldOf("optional_component", wire.OptionalText),
	fieldOf("block_pos", wire.Pos),
	fieldOf("optional_block_pos", func(c *wire.Codec, pos **geom.Pos) { wire.Optional(c, pos, wire.Pos) }),
	fieldOf("optional_uuid", optionalUUID),
	fieldOf("block_state", blockState),
	fieldOf("direction", func(c *wire.Codec, face *geom.Face) { wire.Between(c, face, geom.Down, geom.East) }),
}

func opaqueShape(name string) wire.Shape {
	if shape, ok := opaqueShapes[name]; ok {
		return shape
	}
	if strings.HasSuffix(name, "_variant") || strings.HasSuffix(name, "_state") {
		return wire.SkipVarInt
	}
	return func(c *wire.Codec) { c.Fail("field type %q is unknown", name) }
}

var opaqueShapes = map[string]wire.Shape{
	"compound_tag":          wire.SkipNBT,
	"humanoid_arm":          wire.SkipVarInt,
	"optional_global_pos":   wire.Maybe(wire.SkipString, wire.SkipPos),
	"optional_unsigned_int": wire.SkipVarInt,
	"painting_variant":      wire.From(wire.V1_21, wire.SkipPainting, wire.SkipVarInt),
	"particle":              skipParticle,
	"particles":             wire.Many(skipParticle),
	"quaternion":            wire.SkipBytes(16),
	"resolvable_profile":    wire.SkipProfile,
	"rotations":             wire.SkipBytes(12),
	"vector3":               wire.SkipBytes(12),
	"villager_data":         wire.Seq(wire.SkipVarInt, wire.SkipVarInt, wire.SkipVarInt),
	"wolf_variant":          wire.From(wire.V1_21_5, wire.SkipVarInt, wire.From(wire.V1_21, skipWolf, wire.SkipVarInt)),
}

var skipWolf = wire.Holder(wire.SkipString, wire.SkipString, wire.SkipString, wire.SkipIDSet)

func skipParticle(c *wire.Codec) {
	var name string
	wire.Registered(c, "particle_type", &name)
	if options, ok := particleShapes[name]; ok {
		options(c)
	}
}

var (
	skipColor = wire.From(wire.V1_21_2, wire.SkipInt, wire.SkipBytes(12))
	skipSpell = wire.Since(wire.V1_21_9, wire.SkipInt, wire.SkipFloat)

	// Most particles have no options.
	particleShapes = map[string]wire.Shape{
		"block":                 wire.SkipVarInt,
		"block_crumble":         wire.SkipVarInt,
		"block_marker":          wire.SkipVarInt,
		"dragon_breath":         wire.Since(wire.V1_21_9, wire.SkipFloat),
		"dust":                  wire.Seq(skipColor, wire.SkipFloat),
		"dust_color_transition": wire.Seq(skipColor, skipColor, wire.SkipFloat),
		"dust_pillar":           wire.SkipVarInt,
		"effect":                skipSpell,
		"entity_effect":         wire.Since(wire.V1_20_5, wire.SkipInt),
		"falling_dust":          wire.SkipVarInt,
		"flash":                 wire.Since(wire.V1_21_9, wire.SkipInt),
		"instant_effect":        skipSpell,
		"item":                  item.SkipTemplate,
		"sculk_charge":          wire.SkipFloat,
		"shriek":                wire.SkipVarInt,
		"tinted_leaves":         wire.SkipInt,
		"trail":                 wire.Seq(wire.SkipBytes(24), wire.SkipInt, wire.Since(wire.V1_21_4, wire.SkipVarInt)),
		"vibration":             skipVibration,
	}
)

func skipVibration(c *wire.Codec) {
	source, sources := "", []string{"block", "entity"}
	wire.Before(wire.V1_19, wire.SkipPos)(c) // where it starts
	if c.Since(wire.V1_20_3) {
		wire.Enum(c, &source, sources)
	} else {
		wire.Name(c, &source)
	}
	pick(source == "block", wire.SkipPos, wire.Seq(wire.SkipVarInt, wire.Since(wire.V1_19, wire.SkipFloat)))(c)
	wire.SkipVarInt(c)
}
