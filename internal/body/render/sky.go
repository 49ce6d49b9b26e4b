package render

import (
	"math"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
)

// skySteps is the length of the tables that spare each pixel the arithmetic of sky and fog.
const skySteps = 512

// sky is an atmosphere, laid out for quick look-up.
type sky struct {
	*atmosphere
	byHeight [skySteps + 1]raster.Color // by the sine of the angle above the horizon
	glowing  [skySteps + 1]int          // by the cosine of the angle to the sun
	fog      [skySteps + 1]int          // by distance
	// overhead is the eye in the texels of the clouds, with Y the way up to them.
	overhead geom.Vec
}

const cloudHeight, cloudSize, cloudSpeed = 192, 14.0, 0.03 // blocks, and blocks a tick

func (r *Renderer) sky() *sky {
	a, eye := &r.air, r.scene.Eye
	s := &sky{atmosphere: a, overhead: geom.V(eye.X+cloudSpeed*float64(r.scene.tick), max(cloudHeight-eye.Y, 40), eye.Z).Scale(1 / cloudSize)}
	for i := range skySteps + 1 {
		share := float64(i) / skySteps
		low, near := (1-share)*(1-share), share*share*share
		s.byHeight[i] = a.zenith.Toward(a.horizon, low*low)
		s.glowing[i] = int(float64(a.glow.Alpha()) * (0.45*near + 0.55*math.Pow(near, 8)))
		s.fog[i] = int(256 * a.fogAt(share*a.sight))
	}
	return s
}

// drawSky fills the pixels that are still empty, and fades the rest into the sky that is behind them.
func (r *Renderer) drawSky() {
	s, c := r.sky(), r.canvas
	right, down, ahead := raster.Axes(r.scene.Look)
	view, across := raster.Space{X: right, Y: down, Z: ahead}, right.Scale(1/r.focal)
	perBlock := float32(skySteps / s.sight)
	for y := range c.Height {
		ray := view.Vector(r.ray(0, y))
		sunward, sunwardStep := ray.Dot(s.sun), across.Dot(s.sun)
		pixels := c.Pixels[y*c.Width:][:c.Width]
		nearness, slants := c.Nearness[y*c.Width:][:len(pixels)], r.slant[y*c.Width:][:len(pixels)]
		for x, slant := range slants {
			toSun := (sunward + sunwardStep*float64(x)) * float64(slant)
			color := s.byHeight[max(int(ray.Y*float64(slant)*skySteps), 0)]
			if toSun > 0 {
				color = raster.Mix(color, s.glow, s.glowing[int(toSun*skySteps)])
			}
			if closeness := nearness[x] * slant; closeness*skySteps > perBlock {
				color = raster.Mix(pixels[x], color, s.fog[int(perBlock/closeness)])
			} else if ray.Y > 0 && s.clouds != 0 {
				color = s.aloft(color, ray.Add(across.Scale(float64(x))), float64(slant), toSun)
			}
			pixels[x] = color
		}
	}
	r.drawStars()
}

// aloft adds the sun, the moon and the clouds to the sky along a ray that rises.
func (s *sky) aloft(color raster.Color, ray geom.Vec, slant, toSun float64) raster.Color {
	const sunRadius, moonRadius = 0.065, 0.045
	if math.Abs(toSun) > 0.99 {
		off := max(math.Abs(ray.Z), math.Abs(ray.X*s.sun.Y-ray.Y*s.sun.X)) * slant // both are squares
		if toSun > 0 {
			color = raster.Mix(color, 0xfffce8, int(float64(s.disc.Alpha())*(1-ramp(off, sunRadius, sunRadius+0.02))))
		} else if off < moonRadius {
			color = raster.Mix(color, 0xdce4f4, s.disc.Alpha())
		}
	}
	const lowest = 0.06 // the sine of the angle below which clouds are lost in the haze
	rise := ray.Y * slant
	if rise < lowest {
		return color
	}
	// A ray that misses the underside may still meet a cloud's side, a little higher up.
	const wrap = 1 << 22 // keeps coordinates positive, so that they round down
	reach, cover := s.overhead.Y/ray.Y, art.Clouds()
	for layer := range 4 {
		if cover.At(int(wrap+s.overhead.X+ray.X*reach), int(wrap+s.overhead.Z+ray.Z*reach)) != 0 {
			cloud := s.clouds
			if layer == 0 {
				cloud = raster.Mix(cloud, s.zenith, 36)
			}
			return raster.Mix(color, cloud, min(int((rise-lowest)*1100), s.clouds.Alpha()))
		}
		reach *= 1.012
	}
	return color
}

func (r *Renderer) drawStars() {
	const count = 1400
	if r.air.stars == 0 {
		return
	}
	c, heavens := r.canvas, r.lens.TurnZ(math.Atan2(r.air.sun.Y, r.air.sun.X))
	for i := range count {
		star := heavens.Vector(geom.V(art.Random(i, 0, 0)-0.5, art.Random(i, 1, 0)-0.5, art.Random(i, 2, 0)-0.5))
		if star.Z < 0.01 {
			continue
		}
		if x, y := int(star.X/star.Z), int(star.Y/star.Z); x >= 0 && y >= 0 && x < c.Width && y < c.Height && c.Nearness[y*c.Width+x] == 0 {
			c.Pixels[y*c.Width+x] = c.Pixels[y*c.Width+x].Toward(0xe8ecff, r.air.stars*(0.25+0.75*art.Random(i, 3, 0)))
		}
	}
}
