package terrain

import "math"

// caves are tunnels, where two noises are both near zero; caverns, where a third is high; and
// ravines. The three noises are sampled at the corners of cells and blended between them.
type caves struct {
	first, second, caverns     noise
	ravines, ravineZones, damp noise
	lavaLevel                  int
	cavernFloor                float64 // the noise above which deep rock is hollow
}

const (
	cellSize     = 4
	tunnelRadius = 0.062 // in units of noise
	// waterTable is the y up to which caves are flooded where the ground is damp.
	waterTable = 24
)

func newCaves(seeds *dice, minY int) caves {
	c := caves{
		first: newNoise(seeds, 52, 34), second: newNoise(seeds, 52, 34), caverns: newNoise(seeds, 60, 26),
		ravines: newNoise(seeds, 150, 1), ravineZones: newNoise(seeds, 95, 1), damp: newNoise(seeds, 110, 1),
		lavaLevel: 10, cavernFloor: 0.55,
	}
	if minY < 0 {
		c.lavaLevel, c.cavernFloor = -55, 0.38
	}
	return c
}

type sample struct{ first, second, cavern float64 }

func (c *caves) sample(x, y, z int) sample {
	// Caverns close towards the surface, where they are the same in every version.
	threshold := lerp(ramp(float64(y), 10, 56), c.cavernFloor, 0.75)
	return sample{c.first.solid(x, y, z), c.second.solid(x, y, z), c.caverns.solid(x, y, z) - threshold}
}

func blend(step int, a, b sample) sample {
	t := mul(float64(step), 1.0/cellSize)
	return sample{lerp(t, a.first, b.first), lerp(t, a.second, b.second), lerp(t, a.cavern, b.cavern)}
}

func (s sample) hollow() bool {
	return s.cavern > 0 || mul(s.first, s.first)+mul(s.second, s.second) < tunnelRadius*tunnelRadius
}

// cell is the samples at eight corners: x is the lowest bit of the index, then z, then y.
type cell [8]sample

// ends returns the samples at the bottom and the top of the cell, at an offset within it.
func (c *cell) ends(x, z int) (bottom, top sample) {
	return blend(z, blend(x, c[0], c[1]), blend(x, c[2], c[3])), blend(z, blend(x, c[4], c[5]), blend(x, c[6], c[7]))
}

// solid reports whether no blend of the corners can be hollow, as is so for most cells.
func (c *cell) solid() bool {
	var firstSide, secondSide int
	side := func(v float64) int {
		switch {
		case v > tunnelRadius:
			return 1
		case v < -tunnelRadius:
			return -1
		}
		return 0
	}
	for _, s := range c {
		if s.cavern > 0 {
			return false
		}
		firstSide += side(s.first)
		secondSide += side(s.second)
	}
	return max(firstSide, -firstSide, secondSide, -secondSide) == len(c)
}

// ravine returns the range of y that a ravine takes out at a place, which is mostly empty.
func (c *caves) ravine(x, z int) (low, high int) {
	width := mul(ramp(c.ravineZones.flat(x, z), 0.3, 0.5), 0.022)
	if width == 0 {
		return 0, -1
	}
	reach := floor(mul(min(1-math.Abs(c.ravines.flat(x, z))/width, 0.5), 52))
	return 48 - reach, 48 + reach - 1
}

// open reports whether one block above the sea is carved away, as carveCaves would find.
func (c *caves) open(x, y, z int) bool {
	if low, high := c.ravine(x, z); y >= low && y <= high {
		return true
	}
	const mask = cellSize - 1
	var corners cell
	for i := range corners {
		corners[i] = c.sample(x&^mask+i&1*cellSize, y&^mask+i>>2*cellSize, z&^mask+i>>1&1*cellSize)
	}
	bottom, top := corners.ends(x&mask, z&mask)
	return blend(y&mask, bottom, top).hollow()
}

func (d *draft) carveCaves() {
	var damp [layerArea]float64
	for i := range damp {
		x, z := i&15, i>>4
		damp[i] = d.caves.damp.flat(d.x+x, d.z+z)
		for y, high := d.caves.ravine(d.x+x, d.z+z); y <= high; y++ {
			d.carve(x, y, z, damp[i])
		}
	}

	const across = 16/cellSize + 1
	sampleLayer := func(y int) (layer [across * across]sample) {
		for i := range layer {
			layer[i] = d.caves.sample(d.x+i%across*cellSize, y, d.z+i/across*cellSize)
		}
		return layer
	}
	below := sampleLayer(d.minY)
	for y := d.minY; y <= d.top; y += cellSize {
		above := sampleLayer(y + cellSize)
		for i := range (across - 1) * (across - 1) {
			cx, cz := i%(across-1), i/(across-1)
			at := cz*across + cx
			corners := cell{
				below[at], below[at+1], below[at+across], below[at+across+1],
				above[at], above[at+1], above[at+across], above[at+across+1],
			}
			if !corners.solid() {
				d.carveCell(&corners, cx*cellSize, y, cz*cellSize, &damp)
			}
		}
		below = above
	}
}

func (d *draft) carveCell(corners *cell, x0, y0, z0 int, damp *[layerArea]float64) {
	for i := range cellSize * cellSize {
		bottom, top := corners.ends(i%cellSize, i/cellSize)
		x, z := x0+i%cellSize, z0+i/cellSize
		for up := range cellSize {
			if blend(up, bottom, top).hollow() {
				d.carve(x, y0+up, z, damp[z*16+x])
			}
		}
	}
}

// carve hollows out a block, unless it holds back water: no fluid is left standing beside air.
func (d *draft) carve(x, y, z int, damp float64) {
	const dry, flooded = 0.24, 0.27 // between them stands a wall
	at := d.index(x, y, z)
	switch {
	case y > d.site(x, z).ground, d.blocks[at] == bedrock, y <= seaLevel && d.nearSea(x, y, z):
	case y <= d.caves.lavaLevel:
		d.blocks[at] = lava
	case y > waterTable || damp < dry:
		d.blocks[at] = air
	case damp > flooded && y > d.caves.lavaLevel+1:
		d.blocks[at] = water
	}
}

// nearSea reports whether a block is part of the bed or the bank of open water.
func (d *draft) nearSea(x, y, z int) bool {
	const bed = 4
	lowest := d.lowestAround(x, z)
	return lowest < seaLevel && y > lowest-bed
}

func (d *draft) lowestAround(x, z int) int {
	return min(d.site(x, z).ground, d.site(x-1, z).ground, d.site(x+1, z).ground, d.site(x, z-1).ground, d.site(x, z+1).ground)
}

// hasSurfacePool reports whether the chunk with the given corner tries for a pool of lava in the open.
func (n *Natural) hasSurfacePool(x, z int) bool { return n.poolDice.roll(x, 0, z, 100) == 0 }

// pourLava adds the pools that lie above the lava at the bottom of the world, at the game's rate of
// one try in nine chunks underground.
func (d *draft) pourLava() {
	rolls := d.poolDice.at(d.x, 1, d.z)
	x, z := rolls.between(6, 9), rolls.between(6, 9)
	ground := d.site(x, z).ground
	if d.hasSurfacePool(d.x, d.z) {
		d.pourPool(x, ground-1, z, &rolls)
	} else if rolls.below(9) == 0 {
		d.pourPool(x, rolls.between(d.caves.lavaLevel+4, max(ground-12, waterTable)), z, &rolls)
	}
}

// pourPool makes a hollow whose lower half, up to level, is lava, if the ground there can hold it.
func (d *draft) pourPool(x0, level, z0 int, rolls *dice) {
	const halfHeight = 3
	wide, long := rolls.between(3, 5), rolls.between(3, 5)
	each := func(visit func(x, y, z int)) {
		for i := range layerArea * 2 * halfHeight {
			x, y, z := i&15, i>>8-halfHeight+1, i>>4&15
			dx, dy, dz := 100*(x-x0)/wide, 100*(2*y-1)/(2*halfHeight), 100*(z-z0)/long
			if dx*dx+dy*dy+dz*dz < 100*100 {
				visit(x, level+y, z)
			}
		}
	}
	leaks := false
	each(func(x, y, z int) {
		leaks = leaks || d.touches(x, y, z, water) || y <= level && d.touches(x, y, z, air)
	})
	if leaks {
		return
	}
	each(func(x, y, z int) {
		if y <= level {
			d.set(x, y, z, lava)
		} else {
			d.set(x, y, z, air)
		}
	})
}
