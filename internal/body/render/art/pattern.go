package art

import (
	"math"

	"github.com/golem/golem/internal/body/render/raster"
)

// A pattern gives the colour of each texel, and repeats without a seam.
type pattern func(x, y int) Color

// Random returns a number from 0 to 1 that depends only on its arguments.
func Random(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// blotches is noise from 0 to 1 in patches of about the given size, which repeats after a period.
func blotches(x, y, width, height, period, seed int) float64 {
	at := func(i, j int) float64 { return Random(i%(period/width), j%(period/height), seed) }
	i, j := x/width, y/height
	s, t := float64(x%width)/float64(width), float64(y%height)/float64(height)
	return (at(i, j)*(1-s)+at(i+1, j)*s)*(1-t) + (at(i, j+1)*(1-s)+at(i+1, j+1)*s)*t
}

// tone shades a colour by noise, in the few steps that make pixel art read as such.
func tone(c Color, noise, contrast float64) Color {
	return (c | raster.Opaque).Shade(1 + math.Round((noise-0.5)*6)/3*contrast)
}

func grain(contrast float64) func(Color) pattern {
	return func(c Color) pattern {
		return func(x, y int) Color {
			return tone(c, 0.55*Random(x, y, int(c))+0.45*blotches(x, y, 2, 2, size, 1), contrast)
		}
	}
}

// streaks is a grain that runs across, as in stone, or down, as in bark.
func streaks(width, height int, contrast float64) func(Color) pattern {
	return func(c Color) pattern {
		return func(x, y int) Color {
			return tone(c, 0.25*Random(x, y, 2)+0.75*blotches(x, y, width, height, size, int(c)), contrast)
		}
	}
}

// cell finds the pebble that a texel is in, out of n by n: a number for it, how far the texel is from its
// edge, and how far towards its upper left.
func cell(x, y, n int) (id, edge, lit float64) {
	step := size / float64(n)
	nearest, second := math.Inf(1), math.Inf(1)
	for k := range 9 {
		i, j := int(float64(x)/step)+k%3-1, int(float64(y)/step)+k/3-1
		wi, wj := (i+n)%n, (j+n)%n
		dx := (float64(i)+0.1+0.8*Random(wi, wj, 3))*step - float64(x) - 0.5
		dy := (float64(j)+0.1+0.8*Random(wi, wj, 4))*step - float64(y) - 0.5
		if d := math.Hypot(dx, dy); d < nearest {
			nearest, second, id, lit = d, nearest, Random(wi, wj, 5), (dx+dy)/step
		} else {
			second = min(second, d)
		}
	}
	return id, second - nearest, lit
}

func pebbles(n int, seam float64) func(Color) pattern {
	return func(c Color) pattern {
		return func(x, y int) Color {
			id, edge, lit := cell(x, y, n)
			if edge < 0.7 {
				return tone(c.Shade(seam), Random(x, y, 6), 0.08)
			}
			return tone(c, 0.25+0.4*id+0.3*lit+0.2*Random(x, y, 6), 0.2)
		}
	}
}

// courses lays bricks or boards, each row shifted by half.
func courses(width, height int, joint float64) func(Color) pattern {
	return func(c Color) pattern {
		wood := streaks(4, 1, 0.08)(c)
		return func(x, y int) Color {
			row := y / height
			along := (x + row%2*width/2) % size
			switch piece := wood(x, y).Shade(0.94 + 0.12*Random(along/width, row, 7)); {
			case y%height == height-1:
				return piece.Shade(joint)
			case along%width == width-1:
				return piece.Shade((1 + 2*joint) / 3)
			case y%height == 0:
				return piece.Shade(1.07)
			default:
				return piece
			}
		}
	}
}

// ring counts from 0 at the border to 7 in the middle.
func ring(x, y int) int { return min(x, y, size-1-x, size-1-y) }

func panel(c Color) pattern {
	face := streaks(8, 2, 0.05)(c)
	return func(x, y int) Color {
		switch {
		case x == size-1 || y == size-1:
			return face(x, y).Shade(0.76)
		case x == 0 || y == 0:
			return face(x, y).Shade(1.12)
		}
		return face(x, y)
	}
}

func framed(frame Color, inside pattern) pattern {
	return func(x, y int) Color {
		if ring(x, y) == 0 {
			return tone(frame, Random(x, y, 8), 0.1)
		}
		return inside(x, y)
	}
}

func rings(wood Color) pattern {
	return func(x, y int) Color {
		return tone(wood, Random(x, y, 9), 0.04).Shade(1 - 0.14*float64(1-ring(x, y)%2))
	}
}

func leaves(c Color) pattern {
	return func(x, y int) Color {
		id, edge, lit := cell(x, y, 5)
		if edge < 0.55 && Random(x, y, 10) < 0.55 {
			return 0
		}
		return tone(c, 0.2+0.45*id+0.35*lit+0.15*Random(x, y, 11), 0.3)
	}
}

// flecked scatters clumps of a colour, such as an ore's, over a pattern.
func flecked(under pattern, c Color, share float64) pattern {
	return func(x, y int) Color {
		clump := func(y int) bool { return ring(x, y) > 0 && blotches(x, y, 2, 2, size, 12) > 1-share }
		switch {
		case clump(y):
			return tone(c, Random(x, y, 13), 0.2)
		case clump(y - 1):
			return under(x, y).Shade(0.8)
		}
		return under(x, y)
	}
}

// fringed hangs a ragged edge of one pattern over the top of another.
func fringed(top, under pattern) pattern {
	return func(x, y int) Color {
		switch depth := 2 + int(3*Random(x, 0, 14)); {
		case y < depth:
			return top(x, y)
		case y == depth:
			return under(x, y).Shade(0.75)
		}
		return under(x, y)
	}
}

func nothing(int, int) Color { return 0 }

// molten runs from one colour to another in slow swirls.
func molten(from, to Color, alpha float64) pattern {
	return func(x, y int) Color {
		heat := 0.65*blotches(x, y, 4, 4, size, 15) + 0.35*blotches(x, y, 2, 2, size, 16)
		return from.Toward(to, math.Round((heat-0.25)*10)/5).WithAlpha(alpha)
	}
}

func sheer(p pattern, alpha float64) pattern {
	return func(x, y int) Color { return p(x, y).WithAlpha(alpha) }
}

func glass(c Color) pattern {
	return framed(c, func(x, y int) Color {
		if x+y == 7 && x > 1 && y > 1 || x+y == 24 && x < 14 && y < 14 {
			return raster.White
		}
		return 0
	})
}

func flames(outer, inner Color) pattern {
	return func(x, y int) Color {
		tip := 12 * blotches(x, 0, 2, 1, size, 17)
		if heat := (float64(y) - tip) / (size - tip); heat > 0.3*Random(x, y, 18) {
			return outer.Toward(inner, heat*1.3-0.3*Random(x, y, 19)) | raster.Opaque
		}
		return 0
	}
}

// blades is a tuft of grass or a stand of stalks, of at most the given height.
func blades(height float64) func(Color) pattern {
	return func(c Color) pattern {
		return func(x, y int) Color {
			up := size - 1 - y
			stalk := x - (x-8)*up/28 // those at the sides lean outwards
			if float64(up) > height*(0.25+0.75*Random(stalk, 0, 20)) || Random(stalk, 1, 20) < 0.2 || x == 0 || x == size-1 {
				return 0
			}
			return tone(c, 0.5*Random(stalk, 2, 20)+0.2+float64(up)/32, 0.25)
		}
	}
}

func stars(x, y int) Color {
	if Random(x, y, 21) > 0.93 {
		return Color(0x2a8c84).Toward(0xb8c8ff, Random(x, y, 22)).Shade(0.4+0.7*Random(x, y, 23)) | raster.Opaque
	}
	return tone(0x081018, blotches(x, y, 4, 4, size, 24), 0.5)
}
