package wire_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

func write[T any](field func(*wire.Codec, *T), value T) ([]byte, error) {
	c := wire.Codec{Game: data.Latest()}
	field(&c, &value)
	return c.Bytes(), c.Err()
}

func read[T any](field func(*wire.Codec, *T), b []byte) (value T, err error) {
	c := wire.Codec{Game: data.Latest()}
	c.Read(nil)
	c.Within(b, func(c *wire.Codec) { field(c, &value) })
	return value, c.Err()
}

func known[T comparable](t *testing.T, field func(*wire.Codec, *T), value T, want string) {
	t.Helper()
	b, _ := write(field, value)
	if back, err := read(field, b); hex.EncodeToString(b) != want || back != value || err != nil {
		t.Errorf("%v is written as %x, want %s; it is read as %v, %v", value, b, want, back, err)
	}
}

func TestKnownBytes(t *testing.T) {
	known(t, wire.VarInt, int32(127), "7f")
	known(t, wire.VarInt, int32(25565), "ddc701")
	known(t, wire.VarInt, -1, "ffffffff0f")
	known(t, wire.VarInt, math.MinInt32, "8080808008")
	known(t, wire.VarLong, int64(math.MinInt64), "80808080808080808001")
	known(t, wire.Short, -2, "fffe")
	known(t, wire.Pos, geom.P(18357644, 831, -20882616), "4607632c15b4833f")
	known(t, wire.Angle, -90, "c0")
	known(t, wire.Name, "stone", "0f"+hex.EncodeToString([]byte("minecraft:stone")))
	known(t, wire.OptionalID, -1, "00")
}

func roundTrips[T comparable](t *rapid.T, field func(*wire.Codec, *T), value T) {
	b, _ := write(field, value)
	if back, err := read(field, b); back != value || err != nil {
		t.Fatalf("%v came back as %v, %v", value, back, err)
	}
	if _, err := read(field, b[:len(b)-1]); err == nil {
		t.Fatalf("%v is read without its last byte", value)
	}
}

func TestFieldsRoundTripAndNeedEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		across := rapid.IntRange(-30_000_000, 30_000_000)
		roundTrips(t, wire.VarInt, rapid.Int32().Draw(t, "int"))
		roundTrips(t, wire.VarLong, rapid.Int64().Draw(t, "long"))
		roundTrips(t, wire.Double, rapid.Float64().Draw(t, "double"))
		roundTrips(t, wire.String, rapid.String().Draw(t, "string"))
		roundTrips(t, wire.Pos, geom.P(across.Draw(t, "x"), rapid.IntRange(-2048, 2047).Draw(t, "y"), across.Draw(t, "z")))
	})
}

func TestPackedVelocityKeepsFifteenBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := rapid.Float64Range(-1e6, 1e6)
		v := geom.V(axis.Draw(t, "x"), axis.Draw(t, "y"), axis.Draw(t, "z"))
		b, _ := write(wire.PackedVec, v)
		if back, err := read(wire.PackedVec, b); err != nil || back.Dist(v) > 2*(v.Len()+1)/32766 {
			t.Fatalf("%v came back as %v, %v", v, back, err)
		}
	})
}

func TestTextIsMeasuredAsJavaDoes(t *testing.T) {
	four := func(c *wire.Codec, s *string) { wire.ShortString(c, s, 4) }
	for s, fits := range map[string]bool{"世界世界": true, "😀😀": true, "😀😀a": false, "abcde": false} {
		b, writeErr := write(four, s)
		if _, readErr := read(four, b); (writeErr == nil) != fits || (readErr == nil) != fits {
			t.Errorf("%q: writing gives %v and reading %v", s, writeErr, readErr)
		}
	}
}

func TestNumbersThatAreNotFiniteAreRefusedBothWays(t *testing.T) {
	b, writeErr := write(wire.Vec, geom.V(0, math.NaN(), 0))
	if _, readErr := read(wire.Vec, b); writeErr == nil || readErr == nil {
		t.Errorf("writing gives %v and reading %v", writeErr, readErr)
	}
}

func TestBounds(t *testing.T) {
	wide := func(c *wire.Codec, list *[][1024]byte) { wire.List(c, list, func(*wire.Codec, *[1024]byte) {}) }
	var nest func(*wire.Codec)
	nest = func(c *wire.Codec) { c.Nested(nest) }
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"runs past 5 bytes":               failure(read(wire.VarInt[int], bytes.Repeat([]byte{0x80}, 6))),
		"2147483647 elements are claimed": failure(read(wide, []byte{0xff, 0xff, 0xff, 0xff, 7})),
		"-1 elements are claimed":         failure(read(wire.Bytes, []byte{0xff, 0xff, 0xff, 0xff, 15})),
		"more than 32 MiB":                failure(read(wide, append([]byte{0xff, 0xff, 3}, make([]byte, 1<<16)...))),
		"nested more than 64":             failure(read(func(c *wire.Codec, _ *int) { nest(c) }, nil)),
		"is not between 0 and 1":          failure(read(func(c *wire.Codec, s *string) { wire.Enum(c, s, []string{"a", "b"}) }, []byte{2})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheFirstErrorSticks(t *testing.T) {
	var c wire.Codec
	c.Read([]byte{1})
	var long, small int
	wire.Long(&c, &long)
	wire.Byte(&c, &small)
	if c.Fail("a later failure"); !errors.Is(c.Err(), wire.ErrShort) || small != 0 {
		t.Errorf("got %v, and read %d after it", c.Err(), small)
	}
}
