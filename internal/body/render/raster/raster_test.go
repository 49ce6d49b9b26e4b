package raster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/geom"
)

const focal = 20

var plain = Paint(1, func(int, int) Color { return White })

func anywhere(random *rand.Rand, reach float64) geom.Vec {
	return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * reach)
}

func anyLook(random *rand.Rand) geom.Rotation {
	return geom.Rotation{Yaw: 360 * random.Float32(), Pitch: 180*random.Float32() - 90}
}

func drawBox(c *Canvas, lens *Space, b geom.Box) {
	size := b.Max.Sub(b.Min)
	edges := []geom.Vec{{X: size.X}, {Y: size.Y}, {Z: size.Z}}
	var p Projection
	for i, u := range edges {
		v := edges[(i+1)%3]
		for _, q := range []Quad{{Origin: b.Min, U: u, V: v}, {Origin: b.Max, U: v.Scale(-1), V: u.Scale(-1)}} {
			if q.Texture, q.Patch = plain, Whole; c.Project(&p, lens, &q) {
				c.Fill(&p, Even(White))
			}
		}
	}
}

// The boxes lie all around the eye, so many of them reach behind it.
func TestDepthAgreesWithRaysCastAtTheSameBoxes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var covered, hidden int
	for range 100 {
		c, eye, look := NewCanvas(43, 27), anywhere(random, 1).Add(geom.V(29_999_000, 0, 0)), anyLook(random)
		lens := c.Lens(eye, look, focal)
		var boxes []geom.Box
		for range 30 {
			center := eye.Add(anywhere(random, 6))
			b := geom.Box{Min: center, Max: center}.Grow(3*random.Float64(), 3*random.Float64(), random.Float64())
			if boxes = append(boxes, b); c.Hides(&lens, b) {
				hidden++
			} else {
				drawBox(c, &lens, b)
			}
		}
		right, down, ahead := Axes(look)
		for i, got := range c.Nearness {
			x, y := float64(i%c.Width-c.Width/2)/focal, float64(i/c.Width-c.Height/2)/focal
			want := 0.0
			for _, b := range boxes {
				if depth, _, hit := b.Hit(eye, ahead.Add(right.Scale(x)).Add(down.Scale(y))); hit {
					want, covered = max(want, 1/depth), covered+1
				}
			}
			if math.Abs(float64(got)-want) > 1e-4*want {
				t.Fatalf("pixel %d from %v has nearness %v, and its ray finds %v", i, look, got, want)
			}
		}
	}
	if covered == 0 || hidden == 0 {
		t.Errorf("%d pixels were covered and %d boxes hidden", covered, hidden)
	}
}

func TestNeighboursLeaveNoCrack(t *testing.T) {
	for _, look := range []geom.Rotation{{Pitch: 90}, {Yaw: 45, Pitch: 90}, {Yaw: 17, Pitch: 70}} {
		c := NewCanvas(41, 41)
		lens := c.Lens(geom.V(0, 3, 0), look, focal) // edges pass right through the centres of pixels
		for i := range 40 * 40 {
			drawBox(c, &lens, geom.P(i%40-20, 0, i/40-20).Box())
		}
		if i := slices.Index(c.Nearness, 0); i >= 0 {
			t.Errorf("from %v, pixel %d is bare", look, i)
		}
	}
}

func TestTextureAndLightLieOnAQuadAsDescribed(t *testing.T) {
	const red, green, blue, clear = 0xffff0000, 0xff00ff00, 0xff0000ff, 0
	c := NewCanvas(40, 40)
	lens := c.Lens(geom.Vec{}, geom.Rotation{Yaw: 180}, focal)
	quarters := Paint(2, func(x, y int) Color { return []Color{red, green, blue, clear}[2*y+x] })
	q := Quad{Origin: geom.V(-1, 1, -1), U: geom.Vec{X: 2}, V: geom.Vec{Y: -2}, Texture: quarters, Patch: Whole}
	var p Projection
	c.Project(&p, &lens, &q)
	c.Fill(&p, Light{White, White, 0, White})
	for i, want := range map[int]Color{0: red, 39: green, 39 * 40: Opaque | 3, 40*40 - 1: clear} {
		if got := c.Pixels[i]; got != want {
			t.Errorf("pixel %d is %08x, want %08x", i, got, want)
		}
	}
	q.Origin.Z, q.Texture = -0.9, plain
	c.Project(&p, &lens, &q)
	c.Blend(&p, Even(White), Veil{Opacity: 0.5})
	if got := c.Pixels[0]; got != 0xffff7e7e {
		t.Errorf("half white over red is %08x", got)
	}
}

func TestBrokenQuadsDrawNothing(t *testing.T) {
	c := NewCanvas(8, 8)
	lens := c.Lens(geom.Vec{}, geom.Rotation{}, focal)
	for _, v := range []float64{0, math.NaN(), math.Inf(1), math.Inf(-1)} {
		var p Projection
		if q := (Quad{Origin: geom.V(1, 1, 2), U: geom.Vec{X: v}, V: geom.Vec{Y: -2}, Texture: plain, TwoSided: true}); c.Project(&p, &lens, &q) {
			c.Fill(&p, Even(White))
		}
		if slices.Max(c.Pixels) != 0 {
			t.Errorf("a width of %v drew something", v)
		}
	}
}
