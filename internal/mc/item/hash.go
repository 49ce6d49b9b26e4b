package item

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"unicode/utf16"

	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// WireClaim is a stack as a click predicts it. From 1.21.5 it carries only a hash of each
// component, so what a server reads is good for Confirms and nothing else.
func WireClaim(c *wire.Codec, s *Stack) {
	if c.Before(wire.V1_21_5) {
		Wire(c, s)
		return
	}
	if !wire.Present(c, !s.Empty()) {
		return
	}
	kind(c, s)
	wire.VarInt(c, &s.Count)
	hashes, removed := s.read().hashes(), s.read().removed
	wire.List(c, &hashes, func(c *wire.Codec, component *Component) {
		componentName(c, &component.Name)
		wire.FixedBytes(c, &component.Data, crc32.Size)
	})
	wire.List(c, &removed, componentName)
	if c.Reading() && len(hashes)+len(removed) > 0 {
		s.details = &details{components: hashes, removed: removed, hashed: true}
	}
	wire.Set(c, s, s.WithCount(s.Count))
}

// Confirms reports whether a client's claim, hashed or not, describes this stack.
func (s Stack) Confirms(claim Stack) bool {
	if claim.read().hashed {
		s.details = &details{components: s.read().hashes(), removed: s.read().removed, hashed: true}
	}
	return s.Equal(claim)
}

func (d *details) hashes() []Component {
	if d.hashed {
		return d.components
	}
	all := slices.Clone(d.components)
	for _, name := range d.setSinceArrival() {
		all = append(all, Component{Name: name})
	}
	for i, component := range all {
		all[i].Data = binary.BigEndian.AppendUint32(nil, d.hash(component))
	}
	return all
}

// hash digests a component's saved form, as the game does. For one whose saved form Golem does
// not know the result differs from the server's, which then only sends the slot again.
func (d *details) hash(component Component) uint32 {
	switch component.Name {
	case "damage":
		return hashValue(nbt.Int(d.damage), false)
	case "max_damage", "max_stack_size", "repair_cost", "map_id", "ominous_bottle_amplifier":
		n, _ := binary.Uvarint(component.Data)
		return hashValue(nbt.Int(n), false)
	case "unbreakable", "glider":
		return hashValue(nbt.Compound{}, false)
	case "enchantments":
		return hashEnchantments(d.enchantments)
	case "stored_enchantments":
		return hashEnchantments(d.stored)
	case "custom_name":
		return hashValue(d.name.NBT(text.SnakeCase), true)
	case "item_name":
		// Text is hashed in its shortest form, whichever form it was sent in.
		value, _, _ := nbt.Read(component.Data) // it was walked when it arrived
		return hashValue(text.FromNBT(value).NBT(text.SnakeCase), true)
	case "custom_data":
		value, _, _ := nbt.Read(component.Data)
		return hashValue(value, false)
	}
	return checksum(component.Data)
}

func hashEnchantments(list []Enchantment) uint32 {
	levels := nbt.Compound{}
	for _, e := range list {
		levels[wire.FullName(e.Name)] = nbt.Int(e.Level)
	}
	return hashValue(levels, false)
}

// The bytes that open each kind of value. A map, list or array closes with the next one up.
const (
	markEmpty     = 1
	markMap       = 2
	markList      = 4
	markByte      = 6 // followed by short, int, long, float and double, in NBT's order
	markString    = 12
	markBool      = 13
	markByteArray = 14
	markIntArray  = 16
	markLongArray = 18
)

// hashValue is CRC-32C over little-endian values. In text, NBT's bytes stand for truth values.
func hashValue(value nbt.Value, isText bool) uint32 {
	switch v := value.(type) {
	case nil:
		return digest(markEmpty)
	case nbt.Compound:
		pairs := make([][2]uint32, 0, len(v))
		for key, field := range v {
			pairs = append(pairs, [2]uint32{hashValue(nbt.String(key), false), hashValue(field, isText)})
		}
		slices.SortFunc(pairs, func(a, b [2]uint32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
		return enclosed(markMap, pairs)
	case nbt.List:
		elements := make([]uint32, len(v))
		for i, element := range v {
			elements[i] = hashValue(element, isText)
		}
		return enclosed(markList, elements)
	case nbt.String:
		units := utf16.Encode([]rune(string(v)))
		return digest(markString, int32(len(units)), units)
	case nbt.ByteArray:
		return enclosed(markByteArray, []byte(v))
	case nbt.IntArray:
		return enclosed(markIntArray, []int32(v))
	case nbt.LongArray:
		return enclosed(markLongArray, []int64(v))
	}
	if isText && value.Type() == nbt.TypeByte {
		return digest(markBool, value)
	}
	return digest(markByte+byte(value.Type()-nbt.TypeByte), value)
}

func enclosed(mark byte, elements any) uint32 { return digest(mark, elements, mark+1) }

func digest(mark byte, parts ...any) uint32 {
	b := bytes.NewBuffer([]byte{mark})
	for _, part := range parts {
		_ = binary.Write(b, binary.LittleEndian, part) // every part has a fixed size
	}
	return checksum(b.Bytes())
}

func checksum(b []byte) uint32 { return crc32.Checksum(b, crc32.MakeTable(crc32.Castagnoli)) }
