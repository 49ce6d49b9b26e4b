package art

import (
	"math"
	"sync"

	"github.com/golem/golem/internal/body/render/raster"
)

// Textures that no pack replaces. The white ones take their colour from the light that they are drawn in.
var (
	Plain = raster.Paint(1, func(int, int) Color { return raster.White })
	// Hide covers creatures.
	Hide = raster.Paint(size, grain(0.11)(0xe8e8e8))
	// Scales covers the dragon.
	Scales = raster.Paint(size, pebbles(4, 0.7)(0xd0d0d0))
	// Puff is a round cloud of smoke, and Glow a round light that fades to its rim.
	Puff = raster.Paint(2*size, func(x, y int) Color {
		billow := blotches(x, y, 4, 4, 2*size, 26)
		return tone(0xe8e8e8, billow, 0.2).WithAlpha(5 * (0.7 + 0.3*billow - fromMiddle(x, y, 2*size)))
	})
	Glow = raster.Paint(2*size, func(x, y int) Color {
		return raster.White.WithAlpha(1.6 * (1 - fromMiddle(x, y, 2*size)))
	})
	// Cage is the edges of a square.
	Cage = raster.Paint(size, framed(0xf0f0f0, nothing))
	// Wing is a membrane whose trailing edge is scalloped between three fingers. Its root is on the left.
	Wing = raster.Paint(4*size, wing)
)

// Clouds returns the sky's cover, one texel to each of its squares. Painting it would slow every start of the program.
var Clouds = sync.OnceValue(func() *raster.Texture {
	return raster.Paint(8*size, func(x, y int) Color {
		const period = 8 * size
		if 0.7*blotches(x, y, 8, 8, period, 28)+0.3*blotches(x, y, 2, 2, period, 29) > 0.62 {
			return raster.White
		}
		return 0
	})
})

// fromMiddle is 0 in the middle of a texture and 1 at the middle of its sides.
func fromMiddle(x, y, side int) float64 {
	return math.Hypot(float64(2*x+1-side), float64(2*y+1-side)) / float64(side)
}

func wing(x, y int) Color {
	// The left half spans the arm; in the right half the fingers fan out from the wrist.
	const half, chord = 2 * size, 4 * size
	dx, dy := float64(x-half)/half, float64(y)/chord
	reach, finger := 0.92-0.16*math.Sin(-dx*math.Pi), math.Abs(dx)
	if dx >= 0 {
		fan := math.Atan2(dy, dx) * 6
		dy = math.Hypot(dx, dy)
		reach, finger = 1-0.16*math.Abs(math.Sin(fan)), math.Abs(math.Sin(fan))*dy/6
	}
	switch {
	case dy > reach:
		return 0
	case finger < 0.022:
		return 0xffe0e0e0
	}
	return tone(0x807888, blotches(x, y, 4, 8, chord, 30), 0.14)
}

// Cracks returns the marks on a block that is being dug, for a stage from 0 to 9.
func (l *Library) Cracks(stage int) *raster.Texture {
	return l.once("cracks "+string(rune('0'+stage)), func() *raster.Texture {
		return raster.Paint(size, func(x, y int) Color {
			if _, edge, _ := cell(x, y, 3); edge < 0.75 && fromMiddle(x, y, size) < 0.3+0.12*float64(stage) {
				return 0xb0101010
			}
			return 0
		})
	})
}

// Gauge returns the icon of a gauge: "heart", "food", "armor" or "air".
func (l *Library) Gauge(name string) *raster.Texture {
	return l.once("gauge "+name, func() *raster.Texture {
		return raster.Paint(size, outlined(map[string][]stroke{
			"heart": {line(0xe82028, 6.4, 4.3, 5.2, 7.5, 9.6, 10.7, 5.2), line(0xe82028, 2.4, 7.5, 12.8), line(0xffc8c8, 2, 4, 4.5)},
			"food":  {line(bone, 2.6, 8, 8, 12.5, 12.5), line(0xb86428, 8.4, 5.5, 5.5, 7, 7), line(0xe09858, 2.4, 4.5, 4.5)},
			"armor": gear("chestplate", 0xc8ccd4),
			"air":   {line(0x58a8f8, 12, 7.5, 7.5), line(0xe8f4ff, 3, 5.5, 5.5)},
		}[name]))
	})
}
