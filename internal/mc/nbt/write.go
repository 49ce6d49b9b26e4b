package nbt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Append encodes v in the nameless form. Fields are sorted by name, so equal values give equal
// bytes. It fails on a string of more than 65,535 bytes, a nil inside v, and nesting past MaxDepth.
func Append(b []byte, v Value) ([]byte, error) {
	if v == nil {
		return append(b, byte(TypeEnd)), nil
	}
	w := writer{b: append(b, byte(v.Type()))}
	w.value(v, 0)
	return w.result(b)
}

// AppendNamed is Append for the form of files and older packets. The root's name is left empty.
func AppendNamed(b []byte, v Value) ([]byte, error) {
	if v == nil {
		return append(b, byte(TypeEnd)), nil
	}
	w := writer{b: b}
	w.field("", v, 0)
	return w.result(b)
}

type writer struct {
	b   []byte
	err error
}

func (w *writer) result(before []byte) ([]byte, error) {
	if w.err != nil {
		return before, fmt.Errorf("encode NBT: %w", w.err)
	}
	return w.b, nil
}

func (w *writer) uint32(n uint32) { w.b = binary.BigEndian.AppendUint32(w.b, n) }
func (w *writer) uint64(n uint64) { w.b = binary.BigEndian.AppendUint64(w.b, n) }

func (w *writer) text(s string) {
	start := len(w.b) + 2
	w.b = appendString(append(w.b, 0, 0), s)
	n := len(w.b) - start
	if n > math.MaxUint16 {
		w.err = fmt.Errorf("a string of %d bytes is longer than %d", n, math.MaxUint16)
	}
	binary.BigEndian.PutUint16(w.b[start-2:], uint16(n))
}

func (w *writer) field(key string, v Value, depth int) {
	if v == nil {
		w.err = fmt.Errorf("field %q is nil", key)
		return
	}
	w.b = append(w.b, byte(v.Type()))
	w.text(key)
	w.value(v, depth)
}

func (w *writer) value(v Value, depth int) {
	if depth > MaxDepth {
		w.err = errTooDeep
	}
	if w.err != nil {
		return
	}
	switch v := v.(type) {
	case Byte:
		w.b = append(w.b, byte(v))
	case Short:
		w.b = binary.BigEndian.AppendUint16(w.b, uint16(v))
	case Int:
		w.uint32(uint32(v))
	case Long:
		w.uint64(uint64(v))
	case Float:
		w.uint32(math.Float32bits(float32(v)))
	case Double:
		w.uint64(math.Float64bits(float64(v)))
	case String:
		w.text(string(v))
	case ByteArray:
		w.uint32(uint32(len(v)))
		w.b = append(w.b, v...)
	case IntArray:
		w.uint32(uint32(len(v)))
		for _, n := range v {
			w.uint32(uint32(n))
		}
	case LongArray:
		w.uint32(uint32(len(v)))
		for _, n := range v {
			w.uint64(uint64(n))
		}
	case List:
		w.list(v, depth)
	case Compound:
		for _, key := range v.Keys() {
			w.field(key, v[key], depth+1)
		}
		w.b = append(w.b, byte(TypeEnd))
	}
}

// list writes mixed elements as compounds, wrapping those that are not compounds and those that a
// reader would mistake for a wrapper.
func (w *writer) list(list List, depth int) {
	common := TypeEnd
	for i, v := range list {
		switch {
		case v == nil:
			w.err = errors.New("a list holds nil")
			return
		case i == 0:
			common = v.Type()
		case v.Type() != common:
			common = TypeCompound
		}
	}
	w.b = append(w.b, byte(common))
	w.uint32(uint32(len(list)))
	for _, v := range list {
		if v.Type() != common || isWrapper(v) {
			v = Compound{"": v}
		}
		w.value(v, depth+1)
	}
}
