package wire

import (
	"bytes"
	"unsafe"
)

// maxListMemory bounds what the lists of one packet may take once decoded. An element can be one
// byte on the wire and hundreds in memory, so the packet's size alone is no bound.
const maxListMemory = 32 << 20

// Count is a VarInt that says how many elements follow. It writes n, and returns what the wire says.
func Count(c *Codec, n int) int {
	VarInt(c, &n)
	return checked(c, n)
}

// checked refuses a count that the remaining bytes could not hold at one byte each.
func checked(c *Codec, n int) int {
	if c.reading && (n < 0 || n > len(c.buf)) {
		c.Fail("%d elements are claimed where %d bytes are left", n, len(c.buf))
	}
	if c.err != nil {
		return 0
	}
	return n
}

// List is a VarInt count and that many elements. An empty list is read as nil.
func List[T any](c *Codec, list *[]T, element func(*Codec, *T)) {
	Array(c, list, Count(c, len(*list)), element)
}

// Array is n elements, whose count has been carried some other way.
func Array[T any](c *Codec, list *[]T, n int, element func(*Codec, *T)) {
	if n = checked(c, n); c.reading && n > 0 {
		var zero T
		if c.spare -= n * int(unsafe.Sizeof(zero)); c.spare < 0 {
			c.Fail("its lists would take more than %d MiB", maxListMemory>>20)
			return
		}
		*list = make([]T, n)
	}
	if len(*list) != n {
		c.Fail("there are %d elements where %d are needed", len(*list), n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		element(c, &(*list)[i])
	}
}

// Optional is a flag and, unless the field is nil, a value.
func Optional[T any](c *Codec, v **T, value func(*Codec, *T)) {
	if Present(c, *v != nil) {
		if c.reading {
			*v = new(T)
		}
		value(c, *v)
	}
}

// Bytes is a VarInt count and that many bytes.
func Bytes(c *Codec, b *[]byte) { FixedBytes(c, b, Count(c, len(*b))) }

// Rest is every byte up to the end of the packet.
func Rest(c *Codec, b *[]byte) {
	if c.reading {
		FixedBytes(c, b, len(c.buf))
	} else {
		FixedBytes(c, b, len(*b))
	}
}

// FixedBytes is exactly n bytes.
func FixedBytes(c *Codec, b *[]byte, n int) {
	switch {
	case c.reading && n > 0:
		*b = bytes.Clone(c.take(n))
	case len(*b) != n:
		c.Fail("there are %d bytes where %d are needed", len(*b), n)
	case !c.reading:
		c.buf = append(c.buf, *b...)
	}
}

// InPlace is the bytes of an array.
func InPlace(c *Codec, b []byte) {
	if c.reading {
		copy(b, c.take(len(b)))
	} else {
		c.buf = append(c.buf, b...)
	}
}
