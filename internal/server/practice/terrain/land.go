package terrain

import "math"

// land is the shape of the surface.
type land struct {
	continents, ranges, crags, hills, bumps, cliffs, rivers, heat, rain, soil noise
}

func newLand(seeds *dice) land {
	wide := func(blocks float64) noise { return newNoise(seeds, blocks, 1) }
	return land{
		continents: wide(520), ranges: wide(340), crags: wide(46), hills: wide(70), bumps: wide(15),
		cliffs: wide(85), rivers: wide(290), heat: wide(380), rain: wide(170), soil: wide(11),
	}
}

// site is the surface at one x and z, before caves.
type site struct {
	ground int // the y of the top block
	biome  biome
}

func (l *land) site(x, z int) site {
	bump := l.bumps.flat(x, z)
	// Without the bump, coasts and the borders of biomes would be smooth curves.
	ragged := mul(bump, 0.02)
	inland := ramp(l.continents.flat(x, z)+ragged, -0.4, -0.08)
	rugged := mul(inland, ramp(l.ranges.flat(x, z), 0.15, 0.5))
	height := lerp(inland, 42, 69) + mul(l.hills.flat(x, z), 15) + mul(bump, 3+mul(rugged, 8))
	if rugged > 0 {
		height += mul(rugged, 34+mul(l.crags.flat(x, z), 48))
	}
	height += mul(ramp(l.cliffs.flat(x, z)+ragged, 0.33, 0.35), mul(inland, 6))

	valley := 1 - ramp(math.Abs(l.rivers.flat(x, z)+mul(ragged, 0.4)), 0.004, 0.06)
	if bed := seaLevel - 4 + mul(bump, 4); height > bed {
		height = lerp(valley, height, bed)
	}

	s := site{ground: min(floor(height), maxGround)}
	heat, rain := l.heat.flat(x, z)+ragged, l.rain.flat(x, z)+ragged
	switch {
	case inland < 0.8 && s.ground < seaLevel:
		s.biome = ocean
	case inland < 0.9 && s.ground <= seaLevel+2:
		s.biome = beach
	case s.ground < seaLevel:
		s.biome = river
	case rugged > 0.4:
		s.biome = mountains
	case heat > 0.32:
		s.biome = desert
	case heat < -0.25:
		s.biome = taiga
	case rain > 0.28:
		s.biome = birchForest
	case rain > -0.05:
		s.biome = forest
	}
	return s
}

// cover returns the top block of a site, what lies under it, and how deep both reach.
func (l *land) cover(x, z int, s site) (top, under material, depth int) {
	patch := l.soil.flat(x, z)
	depth = 4 + floor(mul(patch, 3))
	switch {
	case s.ground < seaLevel && s.ground > seaLevel-8 && patch > 0.36:
		return clay, clay, 2
	case s.ground < seaLevel && (patch < -0.15 || s.ground < seaLevel-10), s.biome == mountains && patch < -0.42:
		return gravel, gravel, 2
	case s.biome == desert, s.biome == beach, s.ground <= seaLevel && patch > 0:
		return sand, sand, depth
	case s.ground < seaLevel:
		return dirt, dirt, depth
	case s.biome == mountains && s.ground > 100+floor(mul(patch, 30)):
		return stone, stone, 1
	}
	return grassBlock, dirt, depth
}

// layGround fills the column with rock, soil and the sea.
func (d *draft) layGround() {
	const bedrockLayers, deepslateBlend, sandstoneLayers = 5, 8, 3
	for i := range layerArea {
		x, z := i&15, i>>4
		s := *d.site(x, z)
		fill := func(from, to int, m material) {
			for at, end := d.index(x, from, z), d.index(x, to, z); at <= end; at += layerArea {
				d.blocks[at] = m
			}
		}
		// fade thins a material out, from all of one layer to none of another.
		fade := func(from, layers int, m material) {
			for up := range layers {
				if d.rockDice.roll(d.x+x, from+up, d.z+z, layers) >= up {
					d.blocks[d.index(x, from+up, z)] = m
				}
			}
		}
		fill(0, s.ground, stone)
		if d.minY < 0 {
			fill(d.minY, -1, deepslate)
			fade(0, deepslateBlend, deepslate)
		}
		fade(d.minY, bedrockLayers, bedrock)

		top, under, depth := d.land.cover(d.x+x, d.z+z, s)
		if under == sand {
			fill(s.ground-depth-sandstoneLayers+1, s.ground, sandstone)
		}
		fill(s.ground-depth+1, s.ground, under)
		fill(s.ground, s.ground, top)
		fill(s.ground+1, seaLevel, water)
	}
}
