package wire

import (
	"math"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/geom"
)

// UUID is sixteen bytes.
func UUID(c *Codec, id *uuid.UUID) { InPlace(c, id[:]) }

// Pos is a block position in one long: 26 bits of x, 26 of z and 12 of y.
func Pos(c *Codec, p *geom.Pos) {
	packed := int64(p.X)<<38 | int64(p.Z)&(1<<26-1)<<12 | int64(p.Y)&(1<<12-1)
	Long(c, &packed)
	Set(c, p, geom.P(int(packed>>38), int(packed<<52>>52), int(packed<<26>>38)))
}

// Vec is three doubles. Like every vector and rotation here it must be finite, both ways: one NaN
// would spread through a whole simulation, and the official server kicks for it.
func Vec(c *Codec, v *geom.Vec) {
	Double(c, &v.X)
	Double(c, &v.Y)
	Double(c, &v.Z)
	finite(c, *v)
}

// FloatVec is three floats.
func FloatVec(c *Codec, v *geom.Vec) {
	Float(c, &v.X)
	Float(c, &v.Y)
	Float(c, &v.Z)
	finite(c, *v)
}

// Rotation is yaw and pitch as floats.
func Rotation(c *Codec, r *geom.Rotation) {
	Float(c, &r.Yaw)
	Float(c, &r.Pitch)
	finite(c, geom.V(float64(r.Yaw), float64(r.Pitch), 0))
}

// Finite is a float that must be a finite number.
func Finite(c *Codec, v *float32) {
	Float(c, v)
	finite(c, geom.Vec{X: float64(*v)})
}

// FiniteDouble is a double that must be a finite number.
func FiniteDouble(c *Codec, v *float64) {
	Double(c, v)
	finite(c, geom.Vec{X: *v})
}

func finite(c *Codec, v geom.Vec) {
	if !v.Finite() {
		c.Fail("a number is not finite")
	}
}

// Angle is degrees in 256ths of a turn, rounded down. It is read as -180 to 180.
func Angle(c *Codec, degrees *float32) {
	steps := int64(math.Floor(float64(*degrees * 256 / 360)))
	Byte(c, &steps)
	Set(c, degrees, float32(steps)*360/256)
}

// Velocity is blocks a tick, in the form of the version.
func Velocity(c *Codec, v *geom.Vec) {
	if c.Since(V1_21_9) {
		PackedVec(c, v)
		return
	}
	const unit, limit = 8000, 3.9
	for _, axis := range [...]*float64{&v.X, &v.Y, &v.Z} {
		steps := int16(clamp(*axis, limit) * unit)
		Short(c, &steps)
		Set(c, axis, float64(steps)/unit)
	}
}

// clamp also turns NaN into zero.
func clamp(x, limit float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return max(-limit, min(x, limit))
}

// A packed vector is 48 bits: two of scale, one that says that more scale follows as a VarInt,
// and 15 for each axis as a fraction of the scale. A first byte of zero is the zero vector.
const (
	packedSteps    = 32766
	packedSmallest = 1.0 / packedSteps
	packedLargest  = 1<<34 - 1
	packedMore     = 4
)

// PackedVec is the low-precision vector of 1.21.9 and later.
func PackedVec(c *Codec, v *geom.Vec) {
	var bits, scale uint64
	if !c.reading {
		bits, scale = pack(*v)
	}
	first, second, rest, more := uint8(bits), uint8(bits>>8), uint32(bits>>16), uint32(scale>>2)
	if UByte(c, &first); first == 0 {
		return
	}
	UByte(c, &second)
	Int(c, &rest)
	if first&packedMore != 0 {
		VarInt(c, &more)
	}
	if c.reading {
		bits = uint64(rest)<<16 | uint64(second)<<8 | uint64(first)
		axis := func(shift int) float64 { return float64(min(bits>>shift&0x7fff, packedSteps))*2/packedSteps - 1 }
		*v = geom.V(axis(3), axis(18), axis(33)).Scale(float64(uint64(more)<<2 | bits&3))
	}
}

func pack(v geom.Vec) (bits, scale uint64) {
	x, y, z := clamp(v.X, packedLargest), clamp(v.Y, packedLargest), clamp(v.Z, packedLargest)
	longest := max(math.Abs(x), math.Abs(y), math.Abs(z))
	if longest < packedSmallest {
		return 0, 0
	}
	scale = uint64(math.Ceil(longest))
	if bits = scale & 3; scale > 3 {
		bits |= packedMore
	}
	axis := func(a float64) uint64 { return uint64(math.Round((a/float64(scale)/2 + 0.5) * packedSteps)) }
	return bits | axis(x)<<3 | axis(y)<<18 | axis(z)<<33, scale
}
