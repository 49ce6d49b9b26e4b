package wire

import (
	"encoding/binary"
	"math"
	"slices"
)

// Integer is any field that holds a whole number, whatever its width on the wire.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// bigEndian carries the low size bytes of v.
func bigEndian(c *Codec, v uint64, size int) uint64 {
	if !c.reading {
		for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
			c.buf = append(c.buf, byte(v>>shift))
		}
		return v
	}
	v = 0
	for _, b := range c.take(size) {
		v = v<<8 | uint64(b)
	}
	return v
}

// Byte is a signed byte.
func Byte[T Integer](c *Codec, v *T) { Set(c, v, T(int8(bigEndian(c, uint64(*v), 1)))) }

// UByte is an unsigned byte.
func UByte[T Integer](c *Codec, v *T) { Set(c, v, T(bigEndian(c, uint64(*v), 1))) }

// Short is two bytes, signed.
func Short[T Integer](c *Codec, v *T) { Set(c, v, T(int16(bigEndian(c, uint64(*v), 2)))) }

// Int is four bytes, signed.
func Int[T Integer](c *Codec, v *T) { Set(c, v, T(int32(bigEndian(c, uint64(*v), 4)))) }

// Long is eight bytes.
func Long[T Integer](c *Codec, v *T) { Set(c, v, T(bigEndian(c, uint64(*v), 8))) }

// Float is an IEEE 754 single.
func Float[T ~float32 | ~float64](c *Codec, v *T) {
	Set(c, v, T(math.Float32frombits(uint32(bigEndian(c, uint64(math.Float32bits(float32(*v))), 4)))))
}

// Double is an IEEE 754 double.
func Double(c *Codec, v *float64) {
	Set(c, v, math.Float64frombits(bigEndian(c, math.Float64bits(*v), 8)))
}

// Bool is one byte.
func Bool(c *Codec, v *bool) { Flags(c, v) }

// Flags is a byte whose bits, from the lowest, are the given fields.
func Flags(c *Codec, bits ...*bool) {
	var b uint8
	for i, bit := range bits {
		if *bit {
			b |= 1 << i
		}
	}
	UByte(c, &b)
	for i, bit := range bits {
		Set(c, bit, b>>i&1 != 0)
	}
}

// Present is the byte that says whether something follows. It writes has, and returns what the
// wire says.
func Present(c *Codec, has bool) bool {
	Bool(c, &has)
	return has && c.err == nil
}

func varying(c *Codec, v uint64, maxBytes int) uint64 {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, v)
		return v
	}
	if c.err != nil {
		return 0
	}
	v, n := binary.Uvarint(c.buf[:min(len(c.buf), maxBytes)])
	switch {
	case n > 0:
		c.buf = c.buf[n:]
	case len(c.buf) < maxBytes:
		c.err = ErrShort
	default:
		c.Fail("a number runs past %d bytes", maxBytes)
	}
	return v
}

// VarInt is 32 bits in one to five bytes.
func VarInt[T Integer](c *Codec, v *T) {
	Set(c, v, T(int32(varying(c, uint64(uint32(*v)), binary.MaxVarintLen32))))
}

// VarLong is 64 bits in one to ten bytes.
func VarLong[T Integer](c *Codec, v *T) { Set(c, v, T(varying(c, uint64(*v), binary.MaxVarintLen64))) }

// OptionalID is a VarInt one higher than the field, which is -1 for none.
func OptionalID[T ~int | ~int32](c *Codec, v *T) {
	shifted := *v + 1
	VarInt(c, &shifted)
	Set(c, v, shifted-1)
}

// Between is a VarInt that counts from first, for a field that may not pass last.
func Between[T Integer](c *Codec, v *T, first, last T) {
	n := int64(*v) - int64(first)
	if VarInt(c, &n); n < 0 || n > int64(last)-int64(first) {
		c.Fail("%d is not between 0 and %d", n, int64(last)-int64(first))
		return
	}
	Set(c, v, first+T(n))
}

// Enum is a VarInt that is the field's place among the values.
func Enum[T comparable](c *Codec, v *T, values []T) {
	i := slices.Index(values, *v)
	if i < 0 && !c.reading {
		c.Fail("%v is not one of %v", *v, values)
	}
	if Between(c, &i, 0, len(values)-1); c.err == nil {
		Set(c, v, values[i])
	}
}
