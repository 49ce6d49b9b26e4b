package wire

import (
	"bytes"

	"github.com/golem/golem/internal/mc/nbt"
)

// Shape reads past a value without keeping it. The protocol gives most values no length, so even
// one that Golem has no use for must be walked to find where the next begins.
type Shape func(*Codec)

// Raw is a value of the given shape, kept as its bytes.
func Raw(c *Codec, b *[]byte, shape Shape) {
	if !c.reading {
		c.buf = append(c.buf, *b...)
		return
	}
	start := c.buf
	if shape(c); c.err == nil && len(c.buf) < len(start) {
		*b = bytes.Clone(start[:len(start)-len(c.buf)])
	}
}

// Shapes of single values.
var (
	SkipNothing = SkipBytes(0)
	SkipBool    = SkipBytes(1)
	SkipInt     = SkipBytes(4)
	SkipFloat   = SkipBytes(4)
	SkipDouble  = SkipBytes(8)
	SkipPos     = SkipBytes(8)
	SkipUUID    = SkipBytes(16)
)

// Shapes that item components and entity metadata share.
var (
	// SkipIDSet is a tag's name, or a list of numbers.
	SkipIDSet Shape = func(c *Codec) {
		var n int
		if OptionalID(c, &n); n == -1 {
			SkipString(c)
			return
		}
		for range checked(c, n) {
			SkipVarInt(c)
		}
	}
	SkipSound       = Holder(SkipString, Maybe(SkipFloat))
	SkipTrimPattern = Holder(SkipString, Before(V1_21_5, SkipVarInt), SkipNBT, SkipBool)
	SkipPainting    = Holder(SkipVarInt, SkipVarInt, SkipString, Since(V1_21_2, Maybe(SkipNBT), Maybe(SkipNBT)))
	SkipProfile     = From(V1_21_9,
		Seq(Either(Seq(SkipUUID, SkipString, skipProperties), skipPartialProfile),
			Maybe(SkipString), Maybe(SkipString), Maybe(SkipString), Maybe(SkipBool)),
		skipPartialProfile)

	skipProperties     = Many(SkipString, SkipString, Maybe(SkipString))
	skipPartialProfile = Seq(Maybe(SkipString), Maybe(SkipUUID), skipProperties)
)

// SkipBytes is n bytes.
func SkipBytes(n int) Shape { return func(c *Codec) { c.take(n) } }

// SkipVarInt is the shape of a VarInt.
func SkipVarInt(c *Codec) {
	var n int32
	VarInt(c, &n)
}

// SkipString is the shape of a string.
func SkipString(c *Codec) { c.take(Count(c, 0)) }

// SkipNBT is the shape of NBT, and so of a text component from 1.20.3.
func SkipNBT(c *Codec) {
	skip := nbt.Skip
	if c.Before(V1_20_2) {
		skip = nbt.SkipNamed
	}
	if c.err == nil {
		var n int
		n, c.err = skip(c.buf)
		c.take(n)
	}
}

// Seq is its parts, one after another.
func Seq(parts ...Shape) Shape {
	return func(c *Codec) {
		for _, part := range parts {
			part(c)
		}
	}
}

// Many is a count, and the parts that many times.
func Many(parts ...Shape) Shape {
	element := Seq(parts...)
	return func(c *Codec) {
		for n := Count(c, 0); n > 0 && c.err == nil; n-- {
			element(c)
		}
	}
}

// Maybe is a flag, and the parts if it is set.
func Maybe(parts ...Shape) Shape { return Either(Seq(parts...), Seq()) }

// Either is a flag, and the shape that it selects.
func Either(set, unset Shape) Shape {
	return func(c *Codec) {
		if Present(c, false) {
			set(c)
		} else {
			unset(c)
		}
	}
}

// OneOf is a VarInt, and the shape that it selects.
func OneOf(choices ...Shape) Shape {
	return func(c *Codec) {
		var i int
		if VarInt(c, &i); i < 0 || i >= len(choices) {
			c.Fail("%d selects none of %d variants", i, len(choices))
			return
		}
		choices[i](c)
	}
}

// Holder is a registry number plus one, or zero and then the parts of a value given in full.
func Holder(parts ...Shape) Shape {
	inline := Seq(parts...)
	return func(c *Codec) {
		var id int
		if VarInt(c, &id); id == 0 {
			inline(c)
		}
	}
}

// From is one shape from a protocol on, and another before it.
func From(protocol int, later, earlier Shape) Shape {
	return func(c *Codec) {
		if c.Since(protocol) {
			later(c)
		} else {
			earlier(c)
		}
	}
}

// Since is parts that came with a protocol.
func Since(protocol int, parts ...Shape) Shape { return From(protocol, Seq(parts...), Seq()) }

// Before is parts that went with a protocol.
func Before(protocol int, parts ...Shape) Shape { return From(protocol, Seq(), Seq(parts...)) }
