// Package nbt reads and writes the game's Named Binary Tag format, its text form SNBT, and the
// paths that commands use to point into it.
//
// A value is one of twelve plain Go types, built with ordinary literals:
//
//	nbt.Compound{"id": nbt.String("minecraft:stone"), "count": nbt.Int(3)}
//
// A nil Value is the game's TAG_End, which packets send for "no data".
package nbt

import (
	"maps"
	"slices"
)

// Type is the tag that precedes a value in the binary form.
type Type byte

// The tags, in the game's numbering.
const (
	TypeEnd Type = iota
	TypeByte
	TypeShort
	TypeInt
	TypeLong
	TypeFloat
	TypeDouble
	TypeByteArray
	TypeString
	TypeList
	TypeCompound
	TypeIntArray
	TypeLongArray
)

// MaxDepth is how deeply lists and compounds may nest, here as in the game.
const MaxDepth = 512

// Value is one of the twelve types of this package.
type Value interface{ Type() Type }

// The values. A List may mix types, as it may in the game from 1.21.5.
type (
	Byte      int8
	Short     int16
	Int       int32
	Long      int64
	Float     float32
	Double    float64
	ByteArray []byte
	String    string
	List      []Value
	Compound  map[string]Value
	IntArray  []int32
	LongArray []int64
)

func (Byte) Type() Type      { return TypeByte }
func (Short) Type() Type     { return TypeShort }
func (Int) Type() Type       { return TypeInt }
func (Long) Type() Type      { return TypeLong }
func (Float) Type() Type     { return TypeFloat }
func (Double) Type() Type    { return TypeDouble }
func (ByteArray) Type() Type { return TypeByteArray }
func (String) Type() Type    { return TypeString }
func (List) Type() Type      { return TypeList }
func (Compound) Type() Type  { return TypeCompound }
func (IntArray) Type() Type  { return TypeIntArray }
func (LongArray) Type() Type { return TypeLongArray }

// Bool returns the byte that stands for a truth value.
func Bool(b bool) Byte {
	if b {
		return 1
	}
	return 0
}

// AsInt returns a whole number of any width.
func AsInt(v Value) (n int64, ok bool) {
	switch v := v.(type) {
	case Byte:
		return int64(v), true
	case Short:
		return int64(v), true
	case Int:
		return int64(v), true
	case Long:
		return int64(v), true
	}
	return 0, false
}

// AsFloat returns a number of any kind.
func AsFloat(v Value) (f float64, ok bool) {
	switch v := v.(type) {
	case Float:
		return float64(v), true
	case Double:
		return float64(v), true
	}
	n, ok := AsInt(v)
	return float64(n), ok
}

// AsList returns the elements of a list or of an array.
func AsList(v Value) (elements List, ok bool) {
	switch v := v.(type) {
	case List:
		return v, true
	case ByteArray:
		return listOf[Byte](v), true
	case IntArray:
		return listOf[Int](v), true
	case LongArray:
		return listOf[Long](v), true
	}
	return nil, false
}

func listOf[V interface {
	Byte | Int | Long
	Value
}, N byte | int32 | int64](numbers []N) List {
	list := make(List, len(numbers))
	for i, n := range numbers {
		list[i] = V(n)
	}
	return list
}

// Has reports whether the field is present.
func (c Compound) Has(key string) bool { return c[key] != nil }

// Int returns a field that is a whole number of any width. Like the other accessors it gives the
// zero value for a field that is absent or of another type, so calls can be chained.
func (c Compound) Int(key string) int {
	n, _ := AsInt(c[key])
	return int(n)
}

// Float returns a field that is a number of any kind.
func (c Compound) Float(key string) float64 {
	f, _ := AsFloat(c[key])
	return f
}

// Bool reports whether the field is a number other than zero.
func (c Compound) Bool(key string) bool { return c.Float(key) != 0 }

// String returns a field that is a string.
func (c Compound) String(key string) string {
	s, _ := c[key].(String)
	return string(s)
}

// List returns a field that is a list.
func (c Compound) List(key string) List {
	list, _ := c[key].(List)
	return list
}

// Compound returns a field that is a compound.
func (c Compound) Compound(key string) Compound {
	inner, _ := c[key].(Compound)
	return inner
}

// Keys returns the names of the fields, sorted.
func (c Compound) Keys() []string {
	keys := slices.AppendSeq(make([]string, 0, len(c)), maps.Keys(c))
	slices.Sort(keys)
	return keys
}
