package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
)

// maxVeils bounds the translucent quads of one frame, however many clouds a server makes.
const maxVeils = 2048

// veiled is a translucent quad that waits until all that is behind it has been drawn.
type veiled struct {
	quad     raster.Quad
	color    raster.Color
	distance float64
}

func (r *Renderer) veil(q raster.Quad, color raster.Color) {
	if len(r.veils) < maxVeils {
		r.veils = append(r.veils, veiled{q, color, q.Origin.Add(q.U.Add(q.V).Scale(0.5)).Dist(r.scene.Eye)})
	}
}

func (r *Renderer) drawVeils() {
	slices.SortStableFunc(r.veils, func(a, b veiled) int { return cmp.Compare(b.distance, a.distance) })
	var p raster.Projection
	for i := range r.veils {
		v := &r.veils[i]
		if opacity := float64(v.color.Alpha()) / 255 * (1 - r.air.fogAt(v.distance)); opacity > 0 && r.canvas.Project(&p, &r.lens, &v.quad) {
			r.canvas.Blend(&p, raster.Even(v.color), raster.Veil{Opacity: opacity})
		}
	}
}

// drawSprite draws a square that faces the eye. It fades as it comes close enough to fill the picture.
func (r *Renderer) drawSprite(center geom.Vec, radius float64, texture *raster.Texture, color raster.Color) {
	right, down, _ := raster.Axes(r.scene.Look)
	color = color.WithAlpha(float64(color.Alpha()) / 255 * ramp(center.Dist(r.scene.Eye)/radius, 2, 4))
	r.veil(raster.Quad{
		Origin: center.Sub(right.Add(down).Scale(radius)), U: right.Scale(2 * radius), V: down.Scale(2 * radius), Texture: texture, Patch: raster.Whole,
	}, color)
}

func (r *Renderer) drawGlow(center geom.Vec, radius float64, color raster.Color) {
	r.drawSprite(center, radius, art.Glow, color)
	r.drawSprite(center, radius/2, art.Glow, color.Toward(raster.White, 0.7))
}

// drawRay draws a band of light that fades towards its end.
func (r *Renderer) drawRay(from, to geom.Vec, width float64, color raster.Color) {
	across := raster.Cross(to.Sub(from), r.scene.Eye.Sub(from))
	across = across.Scale(width / across.Len())
	r.veil(raster.Quad{
		Origin: from.Sub(across.Scale(0.5)), U: across, V: to.Sub(from), Texture: art.Glow, Patch: [4]float64{0, 0.5, 1, 0.92}, TwoSided: true,
	}, color)
}

// scatter returns one of many fixed points in a cube that reaches from -1 to 1.
func scatter(i, seed int) geom.Vec {
	return geom.V(2*art.Random(i, 0, seed)-1, 2*art.Random(i, 1, seed)-1, 2*art.Random(i, 2, seed)-1)
}

func (r *Renderer) drawBlasts() {
	const ticks, puffs = 16, 36
	var flash float64
	for _, blast := range r.scene.blasts {
		age := float64(r.scene.tick-blast.Tick+1) / ticks
		if age >= 1 {
			continue
		}
		for i := range puffs {
			own := age + 0.35*art.Random(i, 3, blast.Tick)
			color := raster.Color(0xffe088).Toward(0xf07828, own*3).Toward(0x8c8888, own*2.5-0.8).WithAlpha(1.6 * (1 - own))
			r.drawSprite(blast.Center.Add(scatter(i, blast.Tick).Scale(3.2*math.Cbrt(age))), 0.5+0.6*own, art.Puff, color)
		}
		r.drawGlow(blast.Center, 1.5, raster.Color(0xfff0b0).WithAlpha(1-3*age))
		flash = max(flash, (1-4*age)*(1-ramp(blast.Center.Dist(r.scene.Eye), 4, 16)))
	}
	if flash > 0 {
		r.pen.wash(raster.Color(0xffc070).WithAlpha(0.3 * flash))
	}
}

// drawCloud draws the wisps that rise from a lingering potion or the dragon's breath.
func (r *Renderer) drawCloud(f *figure) {
	color := raster.Color(0xc8d0e0)
	if f.breath {
		color = 0xc848f0
	}
	for i := range min(int(9*f.radius*f.radius), 240) {
		_, risen := math.Modf(float64(r.scene.tick)/30 + art.Random(i, 0, 2))
		sin, cos := math.Sincos(7 * art.Random(i, 1, 2))
		out := f.radius * math.Sqrt(art.Random(i, 2, 2))
		r.drawSprite(f.pos.Add(geom.V(out*cos, 0.1+0.7*risen, out*sin)), 0.14+0.14*risen, art.Puff, color.Shade(0.7+0.5*risen).WithAlpha(1.2*(1-risen)))
	}
}

func (r *Renderer) drawCracks() {
	if r.scene.dug <= 0 {
		return
	}
	cracks := r.models.Art.Cracks(min(int(10*r.scene.dug), 9))
	for _, face := range r.terrain.blockAt(r.scene.digging).Faces {
		face.Origin, face.Texture = face.Origin.Add(r.scene.digging.Corner()).Add(face.Normal.Scale(0.004)), cracks
		r.veil(face.Quad, raster.White)
	}
}

// drawRain draws a streak over each block around the eye that is under the open sky.
func (r *Renderer) drawRain() {
	const reach, height = 9, 14.0
	eye, strength := r.scene.Eye.Block(), ramp(float64(r.scene.weather.Rain), 0, 1)
	if strength == 0 || !r.terrain.realm.hasSky() || r.air.submerged {
		return
	}
	right, _, _ := raster.Axes(r.scene.Look)
	for z := eye.Z - reach; z <= eye.Z+reach; z++ {
		for x := eye.X - reach; x <= eye.X+reach; x++ {
			_, fallen := math.Modf(float64(r.scene.tick)/16 + art.Random(x, z, 3))
			drop := geom.V(float64(x)+art.Random(x, z, 4), r.scene.Eye.Y+height*(0.5-fallen), float64(z)+art.Random(x, z, 5))
			if c := r.terrain.columns[drop.Block().Chunk()]; c != nil && drop.Y > float64(c.roof[z&15<<4|x&15]) {
				r.veil(raster.Quad{Origin: drop, U: right.Scale(0.018), V: geom.Vec{Y: 0.9}, Texture: art.Plain, Patch: raster.Whole, TwoSided: true},
					r.air.daylight.Times(0xb8d0ff).WithAlpha(0.6*strength))
			}
		}
	}
}
