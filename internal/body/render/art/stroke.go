package art

import (
	"math"

	"github.com/golem/golem/internal/body/render/raster"
)

// A stroke is a line with round ends through some points, given as x, y, x, y in texels. One point makes a disc.
type stroke struct {
	color  Color
	width  float64
	points []float64
}

func line(c Color, width float64, points ...float64) stroke { return stroke{c, width, points} }

func (s stroke) covers(x, y float64) bool {
	p := s.points
	for i := 0; i < len(p); i += 2 {
		next := min(i+2, len(p)-2)
		dx, dy := p[next]-p[i], p[next+1]-p[i+1]
		along := min(max(((x-p[i])*dx+(y-p[i+1])*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
		if math.Hypot(x-p[i]-along*dx, y-p[i+1]-along*dy) <= s.width/2 {
			return true
		}
	}
	return false
}

// over draws strokes on a pattern, the last on top.
func over(under pattern, strokes ...stroke) pattern {
	return func(x, y int) Color {
		c := under(x, y)
		for _, s := range strokes {
			if s.covers(float64(x), float64(y)) {
				c = tone(s.color, Random(x, y, 25), 0.06)
			}
		}
		return c
	}
}

// outlined draws strokes as an icon: lit from the upper left, and with a dark rim.
func outlined(strokes []stroke) pattern {
	flat := over(nothing, strokes...)
	return func(x, y int) Color {
		if c := flat(x, y); c != 0 {
			if flat(x, y-1) == 0 {
				return c.Toward(raster.White, 0.25)
			}
			if flat(x, y+1) == 0 {
				return c.Shade(0.82)
			}
			return c
		}
		for _, c := range [...]Color{flat(x, y-1), flat(x-1, y), flat(x+1, y), flat(x, y+1)} {
			if c != 0 {
				return c.Shade(0.35)
			}
		}
		return 0
	}
}
