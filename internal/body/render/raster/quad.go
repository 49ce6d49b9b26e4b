package raster

import (
	"image"
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// Quad is a textured parallelogram. Seen from its front, Origin is its top left corner, U leads to the
// right and V down.
type Quad struct {
	Origin, U, V geom.Vec
	Texture      *Texture
	// Patch is the left, top, right and bottom of the part of the texture that it shows, from 0 to 1.
	Patch    [4]float64
	TwoSided bool
}

// Whole is the Patch of an entire texture.
var Whole = [4]float64{0, 0, 1, 1}

// In returns the quad in the coordinates outside a space.
func (q Quad) In(s *Space) Quad {
	q.Origin, q.U, q.V = s.Point(q.Origin), s.Vector(q.U), s.Vector(q.V)
	return q
}

// Normal returns the unit vector that points out of the front.
func (q *Quad) Normal() geom.Vec {
	n := Cross(q.V, q.U)
	return n.Scale(1 / n.Len())
}

// Corners returns the top left, top right, bottom left and bottom right.
func (q *Quad) Corners() [4]geom.Vec {
	right := q.Origin.Add(q.U)
	return [4]geom.Vec{q.Origin, right, q.Origin.Add(q.V), right.Add(q.V)}
}

// Light is the light on each of a quad's Corners.
type Light [4]Color

// Even returns the same light for every corner.
func Even(c Color) Light { return Light{c, c, c, c} }

// Projection is a quad on a canvas, ready to be drawn.
type Projection struct {
	area image.Rectangle
	// Each holds a, b and c of ax + by + c: the nearness, and the quad's own coordinates times the nearness.
	w, s, t geom.Vec
	// An edge crosses the row at y at x = slope·y + offset, and bounds the quad on its left or its right.
	edges [4]struct {
		slope, offset float64
		left          bool
	}
	texels         []Color
	shift          uint
	u0, v0, du, dv float64 // in texels
}

// Project prepares to draw a quad, and reports whether any of it may show.
func (c *Canvas) Project(p *Projection, lens *Space, q *Quad) bool {
	o, u, v := lens.Point(q.Origin), lens.Vector(q.U), lens.Vector(q.V)
	normal := Cross(u, v)
	volume := o.Dot(normal)
	if !(volume > 0 || q.TwoSided && volume < 0) {
		return false
	}
	corners := [4]geom.Vec{o, o.Add(u), o.Add(v), o.Add(u).Add(v)}
	area, nearness := c.cover(corners[:])
	if area.Empty() || c.buried(area, nearness) {
		return false
	}
	k := 1 / volume
	p.area, p.w, p.s, p.t = area, normal.Scale(k), Cross(v, o).Scale(k), Cross(o, u).Scale(k)

	// Neighbours overlap by a hair, so that rounding opens no crack between them.
	const hair = 1e-6
	margin := p.w.Scale(hair)
	for i, inside := range [...]geom.Vec{p.s, p.t, p.w.Sub(p.s), p.w.Sub(p.t)} {
		if inside = inside.Add(margin); inside.X == 0 {
			inside.X = 1e-30
		}
		e, k := &p.edges[i], -1/inside.X
		e.slope, e.offset, e.left = inside.Y*k, inside.Z*k, inside.X > 0
	}
	depth := math.Abs(o.Z + (u.Z+v.Z)/2)
	p.chooseLevel(q, math.Abs(volume)/(depth*depth*depth))
	return true
}

// buried spares the work on a small quad that is behind what is drawn, as most of a distant forest is.
func (c *Canvas) buried(area image.Rectangle, nearness float32) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, drawn := range c.Nearness[y*c.Width+area.Min.X : y*c.Width+area.Max.X] {
			if drawn < nearness {
				return false
			}
		}
	}
	return true
}

// chooseLevel takes the largest copy of the texture that has about one texel for each pixel.
func (p *Projection) chooseLevel(q *Quad, pixels float64) {
	const inset = 1e-4 // keeps an edge from wrapping round to the texels of the far side
	du, dv := q.Patch[2]-q.Patch[0], q.Patch[3]-q.Patch[1]
	shift := q.Texture.shift
	for texels := math.Abs(du*dv) * float64(int(1)<<(2*shift)); texels > 1.25*pixels && shift > 0; texels /= 4 {
		shift--
	}
	size := float64(int(1) << shift)
	p.texels, p.shift = q.Texture.levels[q.Texture.shift-shift], uint(shift)
	p.u0, p.du = (q.Patch[0]+du*inset)*size, du*(1-2*inset)*size
	p.v0, p.dv = (q.Patch[1]+dv*inset)*size, dv*(1-2*inset)*size
}

// span returns the pixels of a row that the quad covers, and the three linear quantities at the first.
func (p *Projection) span(row int) (first, end int, w, s, t float64) {
	y := float64(row) + 0.5
	left, right := float64(p.area.Min.X), float64(p.area.Max.X)
	for i := range p.edges {
		e := &p.edges[i]
		if x := e.slope*y + e.offset; e.left {
			if x > left {
				left = x
			}
		} else if x < right {
			right = x
		}
	}
	if left >= right {
		return 0, 0, 0, 0, 0
	}
	first, end = int(left+0.5), int(right+0.5)
	x := float64(first) + 0.5
	return first, end, p.w.X*x + p.w.Y*y + p.w.Z, p.s.X*x + p.s.Y*y + p.s.Z, p.t.X*x + p.t.Y*y + p.t.Z
}

func (p *Projection) texel(s, t float64) Color {
	shift := p.shift & 15
	mask := 1<<shift - 1
	return p.texels[int(p.v0+t*p.dv)&mask<<shift|int(p.u0+s*p.du)&mask]
}

// gradient blends the light of four corners in 64 steps each way. Red, green and blue share one word, with
// 21 bits each, so that three multiplications do for all of them.
type gradient struct{ base, alongS, alongT, twist uint64 }

func newGradient(light Light) gradient {
	var c [4]uint64
	for i, l := range light {
		c[i] = uint64(l>>16&0xff)<<42 | uint64(l>>8&0xff)<<21 | uint64(l&0xff)
	}
	return gradient{c[0] << 12, (c[1] - c[0]) << 6, (c[2] - c[0]) << 6, c[0] - c[1] - c[2] + c[3]}
}

func (g *gradient) at(s, t float64) uint64 {
	i, j := uint64(int(s*64)), uint64(int(t*64))
	return g.base + i*g.alongS + j*(g.alongT+i*g.twist)
}

func lit(texel Color, light uint64) Color {
	r := (texel >> 16 & 0xff) * Color(light>>54&0xff+1)
	g := (texel >> 8 & 0xff) * Color(light>>33&0xff+1)
	b := (texel & 0xff) * Color(light>>12&0xff+1)
	return r<<8&0xff0000 | g&0xff00 | b>>8
}

// Fill draws the texels that are more opaque than clear, wherever they are nearer than what is there.
func (c *Canvas) Fill(p *Projection, light Light) {
	const halfClear = 0x70 << 24 // a little under half, or thin plants would vanish from the smaller copies
	g := newGradient(light)
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		first, end, w, sw, tw := p.span(y)
		nearness := c.Nearness[y*c.Width+first : y*c.Width+end]
		pixels := c.Pixels[y*c.Width+first:][:len(nearness)]
		for x := range nearness {
			if float32(w) > nearness[x] {
				z := 1 / w
				s, t := sw*z, tw*z
				if texel := p.texel(s, t); texel >= halfClear {
					nearness[x], pixels[x] = float32(w), lit(texel, g.at(s, t))|Opaque
				}
			}
			w, sw, tw = w+p.w.X, sw+p.s.X, tw+p.t.X
		}
	}
}

// Veil is how a translucent quad covers what is behind it.
type Veil struct {
	// Opacity, from 0 to 1, scales the alpha of the texels.
	Opacity float64
	// Murk is the opacity that each block of distance to what is behind adds, as deep water does.
	Murk float64
	// Sheen is a colour that the surface mirrors, with an alpha that says how much.
	Sheen Color
}

// Blend draws a translucent quad. It leaves the depth as it is, so the farthest must come first.
func (c *Canvas) Blend(p *Projection, light Light, veil Veil) {
	g, opacity, sheen := newGradient(light), int(256*veil.Opacity), veil.Sheen.Alpha()
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		first, end, w, sw, tw := p.span(y)
		nearness := c.Nearness[y*c.Width+first : y*c.Width+end]
		pixels := c.Pixels[y*c.Width+first:][:len(nearness)]
		for x, behind := range nearness {
			if float32(w) > behind {
				z := 1 / w
				s, t := sw*z, tw*z
				texel := p.texel(s, t)
				alpha := texel.Alpha()
				if veil.Murk > 0 {
					alpha = min(alpha+int(255*veil.Murk*(1/(float64(behind)+1e-4)-z)), 245)
				}
				pixels[x] = Mix(pixels[x], Mix(lit(texel, g.at(s, t)), veil.Sheen, sheen), max(alpha, 0)*opacity>>8) | Opaque
			}
			w, sw, tw = w+p.w.X, sw+p.s.X, tw+p.t.X
		}
	}
}
