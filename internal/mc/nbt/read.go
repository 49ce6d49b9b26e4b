package nbt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// maxValues bounds the memory that a packet can claim: one byte of input can ask for a map. The
// game's own limit is several times lower.
const maxValues = 1 << 20

var (
	errCutShort = errors.New("the data ends too soon")
	errTooDeep  = fmt.Errorf("nested more than %d deep", MaxDepth)
	errTooMany  = errors.New("too many values")
)

// fixedSize is the length of the types that have only one.
var fixedSize = [256]uint8{TypeByte: 1, TypeShort: 2, TypeInt: 4, TypeLong: 8, TypeFloat: 4, TypeDouble: 8}

// Read decodes the value at the start of b in the nameless form that packets use from 1.20.2, and
// returns its length in bytes. The value does not refer to b.
func Read(b []byte) (v Value, n int, err error) {
	r := reader{b: b, budget: maxValues}
	v = r.value(r.tag(), 0)
	return r.result(v)
}

// ReadNamed is Read for the form of files and older packets, where the root has a name. The game
// gives that name no meaning, so it is dropped.
func ReadNamed(b []byte) (v Value, n int, err error) {
	r := reader{b: b, budget: maxValues}
	v = r.value(r.namedTag(), 0)
	return r.result(v)
}

// Skip returns the length of what Read would decode, without allocating.
func Skip(b []byte) (n int, err error) {
	r := reader{b: b}
	r.skip(r.tag(), 0)
	_, n, err = r.result(nil)
	return n, err
}

// SkipNamed returns the length of what ReadNamed would decode, without allocating.
func SkipNamed(b []byte) (n int, err error) {
	r := reader{b: b}
	r.skip(r.namedTag(), 0)
	_, n, err = r.result(nil)
	return n, err
}

// reader keeps its first error. After that it reads zeros, which end every compound and list.
type reader struct {
	b      []byte
	at     int
	budget int // values that may still be built
	err    error
}

func (r *reader) result(v Value) (Value, int, error) {
	if r.err != nil {
		return nil, 0, r.err
	}
	return v, r.at, nil
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = fmt.Errorf("NBT at byte %d: %w", r.at, err)
		r.at = len(r.b)
	}
}

func (r *reader) take(n int) []byte {
	if n > len(r.b)-r.at {
		r.fail(errCutShort)
		return nil
	}
	r.at += n
	return r.b[r.at-n : r.at]
}

func (r *reader) number(size int) (n uint64) {
	for _, b := range r.take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

func (r *reader) tag() Type {
	t := Type(r.number(1))
	if t > TypeLongArray {
		r.fail(fmt.Errorf("unknown tag %d", t))
		return TypeEnd
	}
	return t
}

func (r *reader) namedTag() Type {
	t := r.tag()
	if t != TypeEnd {
		r.text()
	}
	return t
}

func (r *reader) text() []byte { return r.take(int(r.number(2))) }

// count reads the length of something whose elements take at least size bytes each.
func (r *reader) count(size int) int {
	n := int(int32(r.number(4)))
	if left := len(r.b) - r.at; n < 0 || n > left/size {
		r.fail(fmt.Errorf("a length of %d with %d bytes left", n, left))
		return 0
	}
	return n
}

func (r *reader) array(size int) []byte { return r.take(r.count(size) * size) }

func (r *reader) listHeader() (Type, int) {
	t := r.tag()
	n := r.count(max(1, int(fixedSize[t])))
	if t == TypeEnd && n > 0 {
		r.fail(errors.New("a list has elements but no type"))
		return t, 0
	}
	return t, n
}

// spend reports whether n more values may be built.
func (r *reader) spend(n int) bool {
	if r.budget -= n; r.budget < 0 {
		r.fail(errTooMany)
	}
	return r.err == nil
}

func (r *reader) value(t Type, depth int) Value {
	if depth > MaxDepth {
		r.fail(errTooDeep)
		return nil
	}
	switch t {
	case TypeByte:
		return Byte(r.number(1))
	case TypeShort:
		return Short(r.number(2))
	case TypeInt:
		return Int(r.number(4))
	case TypeLong:
		return Long(r.number(8))
	case TypeFloat:
		return Float(math.Float32frombits(uint32(r.number(4))))
	case TypeDouble:
		return Double(math.Float64frombits(r.number(8)))
	case TypeString:
		return String(decodeString(r.text()))
	case TypeByteArray:
		return ByteArray(slices.Clone(r.array(1)))
	case TypeIntArray:
		raw := r.array(4)
		ints := make(IntArray, len(raw)/4)
		for i := range ints {
			ints[i] = int32(binary.BigEndian.Uint32(raw[4*i:]))
		}
		return ints
	case TypeLongArray:
		raw := r.array(8)
		longs := make(LongArray, len(raw)/8)
		for i := range longs {
			longs[i] = int64(binary.BigEndian.Uint64(raw[8*i:]))
		}
		return longs
	case TypeList:
		return r.list(depth)
	case TypeCompound:
		fields := Compound{}
		for t := r.tag(); t != TypeEnd && r.spend(1); t = r.tag() {
			key := decodeString(r.text())
			fields[key] = r.value(t, depth+1)
		}
		return fields
	}
	return nil
}

func (r *reader) list(depth int) List {
	t, n := r.listHeader()
	if !r.spend(n) {
		return nil
	}
	list := make(List, n)
	for i := 0; i < n && r.err == nil; i++ {
		list[i] = r.value(t, depth+1)
		if isWrapper(list[i]) {
			list[i] = list[i].(Compound)[""]
		}
	}
	return list
}

// isWrapper reports whether v is a compound whose only field has no name, which is how the binary
// form carries an element of a list of mixed types.
func isWrapper(v Value) bool {
	c, _ := v.(Compound)
	return len(c) == 1 && c.Has("")
}

func (r *reader) skip(t Type, depth int) {
	if depth > MaxDepth {
		r.fail(errTooDeep)
		return
	}
	switch t {
	case TypeString:
		r.text()
	case TypeByteArray:
		r.array(1)
	case TypeIntArray:
		r.array(4)
	case TypeLongArray:
		r.array(8)
	case TypeList:
		t, n := r.listHeader()
		for ; n > 0 && r.err == nil; n-- {
			r.skip(t, depth+1)
		}
	case TypeCompound:
		for t := r.namedTag(); t != TypeEnd; t = r.namedTag() {
			r.skip(t, depth+1)
		}
	default:
		r.take(int(fixedSize[t]))
	}
}
