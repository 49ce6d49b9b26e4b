package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
)

// foliageDistance is how far away, in blocks, the gaps in leaves still show what is behind them.
const foliageDistance = 36

func (s *section) box() geom.Box {
	return geom.Box{Min: s.corner.Corner(), Max: s.corner.Offset(16, 16, 16).Corner()}
}

// drawTerrain draws all that is solid, and leaves in inView the sections that showed, nearest first.
func (r *Renderer) drawTerrain() {
	eye, sections := r.scene.Eye, r.inView[:0]
	distance := func(s *section) float64 { return s.box().Nearest(eye).Dist(eye) }
	for _, c := range r.terrain.columns {
		for i := range c.sections {
			if s := &c.sections[i]; !s.source.Empty() && distance(s) < r.air.sight && !r.canvas.Hides(&r.lens, s.box()) {
				sections = append(sections, s)
			}
		}
	}
	slices.SortFunc(sections, func(a, b *section) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), a.corner.Y-b.corner.Y, a.corner.Z-b.corner.Z, a.corner.X-b.corner.X)
	})
	r.inView = sections[:0]
	for _, s := range sections {
		if r.canvas.Hides(&r.lens, s.box()) {
			continue
		}
		r.inView = append(r.inView, s)
		m := r.terrain.meshOf(s)
		r.drawFacets(s, m.solid)
		if distance(s) < foliageDistance {
			r.drawFacets(s, m.foliage)
		}
	}
}

// drawWater draws all that is translucent in the terrain.
func (r *Renderer) drawWater() {
	for _, s := range slices.Backward(r.inView) {
		r.drawFacets(s, s.mesh.translucent)
	}
}

// drawFacets goes through the layers of a section from the eye's outwards, so that few pixels are drawn twice.
func (r *Renderer) drawFacets(s *section, facets []facet) {
	eye, lens := r.scene.Eye.Sub(s.corner.Corner()), r.lens.Move(s.corner.Corner())
	above, _ := slices.BinarySearchFunc(facets, eye.Y, func(f facet, y float64) int { return cmp.Compare(float64(f.y), y) })
	var p raster.Projection
	cell := lens
	for i := range facets {
		if i < above {
			i = above - 1 - i
		}
		f := &facets[i]
		at := geom.V(float64(f.x), float64(f.y), float64(f.z))
		toEye := eye.Sub(at).Sub(f.face.Origin)
		if !f.face.TwoSided && toEye.Dot(f.face.Normal) <= 0 {
			continue
		}
		cell.Origin = lens.Point(at)
		switch {
		case !r.canvas.Project(&p, &cell, r.drifted(f.face)):
		case f.face.Texture.Translucent:
			r.canvas.Blend(&p, r.lightOn(f), r.veilOf(f, toEye))
		default:
			r.canvas.Fill(&p, r.lightOn(f))
		}
	}
}

// drifted returns a face's quad with its texture moved on to the present tick.
func (r *Renderer) drifted(face *model.Face) *raster.Quad {
	if face.Drift == [2]float64{} {
		return &face.Quad
	}
	r.drifting = face.Quad
	for i := range r.drifting.Patch {
		shift := face.Drift[i%2] * float64(r.scene.tick)
		r.drifting.Patch[i] += shift - math.Floor(shift)
	}
	return &r.drifting
}

func (r *Renderer) lightOn(f *facet) (light raster.Light) {
	for i, c := range f.corners {
		color := f.color
		if !f.face.Glowing {
			color = color.Times(r.lamps[c.sky][c.block])
		}
		light[i] = raster.Mix(0, color, int(c.shade)+1)
	}
	return light
}

// veilOf lets a face fade into the fog, which is already drawn behind it. Water also hides what lies deep
// in it, and mirrors the sky when it is seen at a low angle.
func (r *Renderer) veilOf(f *facet, toEye geom.Vec) raster.Veil {
	distance := toEye.Sub(f.face.U.Add(f.face.V).Scale(0.5)).Len()
	veil := raster.Veil{Opacity: 1 - r.air.fogAt(distance)}
	if facing := toEye.Dot(f.face.Normal); f.face.Tint == model.Water && facing > 0 && !r.air.submerged {
		grazing, open := 1-facing/distance, float64(f.corners[0].sky)/(brightest*lampSteps)
		veil.Murk, veil.Sheen = 0.035, r.air.horizon.Toward(r.air.zenith, 0.35).WithAlpha(0.6*open*math.Pow(grazing, 6))
	}
	return veil
}
