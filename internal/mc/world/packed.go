package world

import "math/bits"

// packed is an array of up to 4,096 small numbers in longs, lowest bits first and none straddling
// two longs. It is the layout of the wire and of region files from 1.16, so loading is a copy.
type packed struct {
	longs []uint64
	// reciprocal turns the division by perLong into a multiplication, exact for indexes below 4,096.
	reciprocal uint32
	mask       uint16
	bits       uint8
	perLong    uint8
}

const reciprocalShift = 20

// allZero is the array of no bits: every index reads its one long under an empty mask.
var allZero = packed{longs: make([]uint64, 1)}

// longsFor returns how many longs hold count numbers of a width from 0 to 16 bits.
func longsFor(count, width int) int {
	if width == 0 {
		return 0
	}
	perLong := 64 / width
	return (count + perLong - 1) / perLong
}

// widthFor returns how many bits tell count things apart.
func widthFor(count int) int { return bits.Len(uint(count - 1)) }

func newPacked(count, width int) packed {
	if width == 0 {
		return allZero
	}
	perLong := 64 / width
	return packed{
		longs:      make([]uint64, longsFor(count, width)),
		reciprocal: uint32(1<<reciprocalShift/perLong + 1),
		mask:       uint16(1<<width - 1),
		bits:       uint8(width),
		perLong:    uint8(perLong),
	}
}

func (p *packed) locate(i uint32) (long, shift uint32) {
	long = i * p.reciprocal >> reciprocalShift
	return long, (i - long*uint32(p.perLong)) * uint32(p.bits) & 63
}

func (p *packed) get(i uint32) uint16 {
	long, shift := p.locate(i)
	return uint16(p.longs[long]>>shift) & p.mask
}

func (p *packed) set(i uint32, n uint16) {
	long, shift := p.locate(i)
	p.longs[long] = p.longs[long]&^(uint64(p.mask)<<shift) | uint64(n)<<shift
}
