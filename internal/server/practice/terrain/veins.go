package terrain

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

// vein is one of the game's rules for scattering an ore, or a pocket of other ground, through rock.
type vein struct {
	material  material
	tries     float64 // for each chunk; a try outside rock comes to nothing
	size      int     // the game's measure, which is not a count of blocks
	low, high int
	peaked    bool // likeliest halfway between low and high
	buried    int  // of a hundred blocks that touch air, how many are left out
}

var shallowWorldVeins = []vein{
	{dirt, 10, 33, 0, 255, false, 0},
	{gravel, 8, 33, 0, 255, false, 0},
	{granite, 10, 33, 0, 79, false, 0},
	{diorite, 10, 33, 0, 79, false, 0},
	{andesite, 10, 33, 0, 79, false, 0},
	{coalOre, 20, 17, 0, 127, false, 0},
	{ironOre, 20, 9, 0, 63, false, 0},
	{goldOre, 2, 9, 0, 31, false, 0},
	{redstoneOre, 8, 8, 0, 15, false, 0},
	{diamondOre, 1, 8, 0, 15, false, 0},
	{lapisOre, 1, 7, 0, 30, true, 0},
	{emeraldOre, 11, 3, 4, 31, false, 0},
}

var deepWorldVeins = []vein{
	{dirt, 7, 33, 0, 160, false, 0},
	{gravel, 14, 33, -64, 319, false, 0},
	{granite, 2, 64, 0, 60, false, 0},
	{diorite, 2, 64, 0, 60, false, 0},
	{andesite, 2, 64, 0, 60, false, 0},
	{tuff, 2, 64, -64, 0, false, 0},
	{coalOre, 30, 17, 136, 319, false, 0},
	{coalOre, 20, 17, 0, 192, true, 50},
	{ironOre, 90, 9, 80, 384, true, 0},
	{ironOre, 10, 9, -24, 56, true, 0},
	{ironOre, 10, 4, -64, 72, false, 0},
	{goldOre, 4, 9, -64, 32, true, 50},
	{goldOre, 0.5, 9, -64, -48, false, 50},
	{redstoneOre, 4, 8, -64, 15, false, 0},
	{redstoneOre, 8, 8, -96, -32, true, 0},
	{diamondOre, 7, 4, -144, 16, true, 50},
	{diamondOre, 1.0 / 9, 12, -144, 16, true, 70},
	{diamondOre, 4, 8, -144, 16, true, 100},
	{lapisOre, 2, 7, -32, 32, true, 0},
	{lapisOre, 4, 7, -64, 64, false, 100},
	{copperOre, 16, 10, -16, 112, true, 0},
	{emeraldOre, 100, 3, -16, 480, true, 0},
}

func veinsOf(game *data.Game) []vein {
	switch {
	case game.DeepDiamondVeins():
		return slices.Concat(deepWorldVeins, []vein{{diamondOre, 2, 8, -64, -4, false, 50}})
	case game.Features.DeepWorld:
		return deepWorldVeins
	}
	return shallowWorldVeins
}

// layVeins lays this column's part of the veins that start in the chunk with the given corner. The
// order is by chunk and then by rule, so a pocket of granite never covers ore, but may take its rock.
func (d *draft) layVeins(cornerX, cornerZ int) {
	mountainous := d.land.site(d.x+cornerX+8, d.z+cornerZ+8).biome == mountains
	for i := range d.veins {
		v := &d.veins[i]
		if v.material == emeraldOre && !mountainous {
			continue
		}
		rolls := d.veinDice.at(d.x+cornerX, i, d.z+cornerZ)
		reach := v.size*3/16 + 2
		for range int(v.tries + rolls.fraction()) {
			own := rolls.fork()
			x, z := cornerX+own.below(16), cornerZ+own.below(16)
			if min(x, z) < -reach || max(x, z) > 15+reach {
				continue
			}
			y := own.between(v.low, v.high)
			if v.peaked {
				y = (y + own.between(v.low, v.high)) >> 1
			}
			if y > d.minY-reach && y < d.top+reach {
				d.layVein(v, float64(x), y, float64(z), &own)
			}
		}
	}
}

// layVein strings balls of random size along a short, nearly level line, the largest in the middle.
func (d *draft) layVein(v *vein, x float64, y int, z float64, rolls *dice) {
	size := float64(v.size)
	dx, dz := rolls.fraction()-0.5, rolls.fraction()+1e-9
	if rolls.chance(0.5) {
		dx, dz = dz, dx
	}
	scale := size / 8 / math.Sqrt(mul(dx, dx)+mul(dz, dz))
	dx, dz = mul(dx, scale), mul(dz, scale)
	fromY, toY := float64(y-rolls.below(3)), float64(y-rolls.below(3))
	// In a large pocket most balls would lie inside others: of each few, only the largest is laid.
	stride := 1 + v.size/20
	for i := 0; i < v.size; i += stride {
		t, luck := float64(i)/size, 0.0
		for range stride {
			luck = max(luck, rolls.fraction())
		}
		radius := mul(mul(1+mul(4*t, 1-t), mul(luck, size/16))+1, 0.5)
		d.layBall(v, x+lerp(t, dx, -dx), lerp(t, fromY, toY), z+lerp(t, dz, -dz), radius)
	}
}

// layBall replaces the rock whose centre lies within a ball.
func (d *draft) layBall(v *vein, cx, cy, cz, radius float64) {
	within := func(centre, half float64, low, high int) (first, last int) {
		return max(floor(centre-half+0.5), low), min(floor(centre+half-0.5), high)
	}
	firstZ, lastZ := within(cz, radius, 0, 15)
	for y, lastY := within(cy, radius, d.minY, d.top); y <= lastY; y++ {
		for z := firstZ; z <= lastZ; z++ {
			dy, dz := float64(y)+0.5-cy, float64(z)+0.5-cz
			rest := mul(radius, radius) - mul(dy, dy) - mul(dz, dz)
			if rest <= 0 {
				continue
			}
			for x, lastX := within(cx, math.Sqrt(rest), 0, 15); x <= lastX; x++ {
				d.layVeinBlock(v, x, y, z)
			}
		}
	}
}

func (d *draft) layVeinBlock(v *vein, x, y, z int) {
	block := &d.blocks[d.index(x, y, z)]
	switch {
	case !block.isRock():
	case v.buried > 0 && d.touches(x, y, z, air) && d.veinDice.roll(d.x+x, y, d.z+z, 100) < v.buried:
	case v.material >= coalOre && *block >= deepslate:
		*block = v.material + inDeepslate
	default:
		*block = v.material
	}
}
