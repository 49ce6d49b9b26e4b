package physics

import (
	"math"
	"sync"

	"github.com/golem/golem/internal/mc/geom"
)

const (
	// epsilon is the overlap that the game's collision code overlooks.
	epsilon = 1e-7
	// margin is the game's coarser tolerance, a float.
	margin = float64(float32(1e-5))

	radiansPerDegree = float32(math.Pi) / 180
	entriesPerRadian = float32(10430.378)
)

// sineTable is the game's, which is indexed by 65,536ths of a turn.
type sineTable [1 << 16]float32

var sines = sync.OnceValue(func() *sineTable {
	table := new(sineTable)
	for i := range table {
		table[i] = float32(math.Sin(float64(i) * math.Pi * 2 / 65536))
	}
	return table
})

// sincos looks an angle in radians up in the game's table.
func (r *rules) sincos(angle float32) (sin, cos float32) {
	if r.DoubleSineIndex {
		index := float64(float64(angle) * 10430.378350470453)
		return r.sines[uint16(int64(index))], r.sines[uint16(int64(index+16384))]
	}
	index := float32(angle * entriesPerRadian)
	return r.sines[uint16(int64(index))], r.sines[uint16(int64(index+16384))]
}

// unit returns v with length 1, or zero if it is too short to have a direction.
func (r *rules) unit(v geom.Vec) geom.Vec {
	length := v.Len()
	if !r.DoubleLengths {
		length = float64(float32(length))
	}
	if length < 1e-4 {
		return geom.Vec{}
	}
	return geom.Vec{X: v.X / length, Y: v.Y / length, Z: v.Z / length}
}

// wide returns the double that Java makes of a float literal.
func wide(f float32) float64 { return float64(f) }

func times(v geom.Vec, x, y, z float64) geom.Vec {
	return geom.Vec{X: float64(v.X * x), Y: float64(v.Y * y), Z: float64(v.Z * z)}
}

func flatLenSq(v geom.Vec) float64 { return float64(v.X*v.X) + float64(v.Z*v.Z) }

// floor is faster than math.Floor, which on amd64 asks at each call what the processor can do.
func floor(x float64) int {
	n := int(x)
	if float64(n) > x {
		n--
	}
	return n
}

func sqrt32(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs32(x float32) float32 { return max(x, -x) }
