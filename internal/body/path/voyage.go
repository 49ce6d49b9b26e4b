package path

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// bankTicks keeps a boat, which turns wide, away from banks where there is room.
const bankTicks = 4

// voyages lists the moves of a boat. It is wider than a block, so it lies on the north-west corner
// of its cell and needs the four cells around that corner.
func (v *surveyor) voyages() {
	var open [4][4]bool
	var bank float32
	for x := range open {
		for z := range open[x] {
			at := v.from.pos.Offset(x-2, 0, z-2)
			surface, above := v.cell(at), v.cell(at.Up())
			open[x][z] = surface.is(water) && !surface.is(harmful|updraught) && surface.spans[whole].high == 0 &&
				!above.is(water|v.shunned) && above.spans[whole].high == 0
			if !open[x][z] {
				bank = bankTicks
			}
		}
	}
	floats := func(dx, dz int) bool {
		return open[1+dx][1+dz] && open[2+dx][1+dz] && open[1+dx][2+dz] && open[2+dx][2+dz]
	}
	for i := range 9 {
		dx, dz := i%3-1, i/3-1
		straight := dx == 0 || dz == 0
		if i == 4 || !floats(dx, dz) || !straight && floats(0, 0) && (!floats(dx, 0) || !floats(0, dz)) {
			continue
		}
		length := float32(1)
		if !straight {
			length = math.Sqrt2
		}
		v.add(&shaft{origin: v.from.pos.Add(geom.P(dx, 0, dz)), cells: [5]*class{&empty, &empty, &empty, &empty, &empty}},
			landing{in: &empty}, work{move: Row}, float32(length*runTicks)+bank)
	}
}
