package terrain

// growTrees grows this column's part of the trees that stand in the chunk with the given corner.
// Each square of 4×4 blocks has at most one trunk, and no two trunks touch.
func (d *draft) growTrees(cornerX, cornerZ int) {
	const squares, crown = 16, 3
	if d.hasSurfacePool(d.x+cornerX, d.z+cornerZ) {
		return
	}
	for i := range squares {
		x, z := cornerX+i&3*4, cornerZ+i>>2*4
		rolls := d.treeDice.at(d.x+x, 0, d.z+z)
		x, z = x+rolls.below(3), z+rolls.below(3)
		if min(x, z) < -crown || max(x, z) > 15+crown {
			continue
		}
		// The game tries ten trees in a chunk of forest, and about a third find no room.
		s := d.land.site(d.x+x, d.z+z)
		if s.ground <= seaLevel || !rolls.chance(biomeTraits[s.biome].trees*0.7/squares) {
			continue
		}
		if top, _, _ := d.land.cover(d.x+x, d.z+z, s); top != grassBlock || d.caves.open(d.x+x, s.ground, d.z+z) {
			continue
		}
		switch y := s.ground + 1; {
		case s.biome == taiga || s.biome == mountains:
			d.growSpruce(x, y, z, &rolls)
		case s.biome == birchForest || s.biome == forest && rolls.chance(0.2):
			d.growBroadleaf(x, y, z, rolls.between(5, 7), birchLog, birchLeaves, &rolls)
		case rolls.chance(0.1): // its top is out of reach from the ground
			d.growBroadleaf(x, y, z, rolls.between(8, 11), oakLog, oakLeaves, &rolls)
		default:
			d.growBroadleaf(x, y, z, rolls.between(4, 6), oakLog, oakLeaves, &rolls)
		}
	}
}

func (d *draft) growBroadleaf(x, y, z, height int, log, leaves material, rolls *dice) {
	for down, radius := range [...]int{1, 1, 2, 2} {
		corners := rolls.below(16)
		if down == 0 {
			corners = 0
		}
		d.growLeaves(x, y+height-down, z, radius, corners, leaves)
	}
	d.growTrunk(x, y, z, height, log)
}

func (d *draft) growSpruce(x, y, z int, rolls *dice) {
	height, bare := rolls.between(6, 9), rolls.between(1, 2)
	for down, radius := range []int{0, 1, 0, 1, 2, 1, 2, 3, 2}[:height-bare+1] {
		d.growLeaves(x, y+height-down, z, radius, 0, spruceLeaves)
	}
	d.growTrunk(x, y, z, height, spruceLog)
}

// growLeaves fills the air in a square. corners has a bit for each corner that is kept.
func (d *draft) growLeaves(x, y, z, radius, corners int, leaves material) {
	for dz := -radius; dz <= radius; dz++ {
		for dx := -radius; dx <= radius; dx++ {
			kept := true
			if radius > 0 && dx*dx == radius*radius && dz*dz == radius*radius {
				kept, corners = corners&1 != 0, corners>>1
			}
			if kept && d.at(x+dx, y, z+dz) == air {
				d.set(x+dx, y, z+dz, leaves)
			}
		}
	}
}

func (d *draft) growTrunk(x, y, z, height int, log material) {
	if uint(x|z) > 15 {
		return
	}
	d.set(x, y-1, z, dirt)
	for up := range height {
		d.set(x, y+up, z, log)
	}
}

// growPlants covers the open ground. Flowers, canes and bushes come in patches of 8×8 blocks.
func (d *draft) growPlants() {
	for i := range layerArea {
		x, z := i&15, i>>4
		y := d.site(x, z).ground + 1
		if d.at(x, y, z) != air {
			continue
		}
		rolls := d.plantDice.at(d.x+x, 0, d.z+z)
		plant, height := d.choosePlant(x, z, &rolls)
		for up := 0; up < height && d.at(x, y+up, z) == air; up++ {
			d.set(x, y+up, z, plant)
		}
	}
}

func (d *draft) choosePlant(x, z int, rolls *dice) (plant material, height int) {
	s := d.site(x, z)
	soil := d.at(x, s.ground, z)
	patch, luck := d.plantDice.roll((d.x+x)>>3, 1, (d.z+z)>>3, 600), rolls.below(100)
	switch {
	case soil != grassBlock && soil != sand:
	case s.ground == seaLevel && d.lowestAround(x, z) < seaLevel && patch%6 == 0 && luck < 40:
		return sugarCane, rolls.between(2, 4)
	case soil == sand && s.biome == desert && luck == 0:
		return deadBush, 1
	case soil == sand && s.biome == desert && luck < 3 && (x+z)%2 == 0 && d.clearForCactus(x, s.ground+1, z):
		return cactus, rolls.between(1, 3)
	case soil == sand:
	case patch == 0 && luck < 10:
		return pumpkin, 1
	case patch < 30 && luck < 15 && s.biome == taiga:
		return berryBush, 1
	case patch >= 540 && luck < 12:
		return dandelion + material(patch%3), 1
	case luck < biomeTraits[s.biome].plants && s.biome == taiga:
		return fern, 1
	case luck < biomeTraits[s.biome].plants:
		return shortGrass, 1
	}
	return air, 0
}

// clearForCactus reports whether nothing solid stands beside a cactus, which would break it.
func (d *draft) clearForCactus(x, y, z int) bool {
	for up := y; up < y+3; up++ {
		if d.at(x-1, up, z) != air || d.at(x+1, up, z) != air || d.at(x, up, z-1) != air || d.at(x, up, z+1) != air {
			return false
		}
	}
	return true
}
