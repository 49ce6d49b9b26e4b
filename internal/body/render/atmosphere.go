package render

import (
	"math"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// atmosphere is the light and the air of one moment.
type atmosphere struct {
	zenith, horizon raster.Color
	// ambient is the light where there is none. It is brighter than the game's, so that a model can see in a cave.
	ambient, daylight raster.Color
	// sight is the distance at which the fog is complete, and haze how much of it builds up evenly on the way there.
	sight, haze float64
	submerged   bool

	// The rest is zero where there is no open sky. The alpha of a colour is its strength.
	sun                geom.Vec
	glow, disc, clouds raster.Color
	stars              float64
}

func (r *Renderer) atmosphere() atmosphere {
	scene, eye := r.scene, r.scene.Eye.Block()
	var a atmosphere
	switch scene.dimension {
	case "the_nether":
		biome, _ := scene.world.Biome(eye)
		fog := art.Rules[raster.Color]{{"soul_sand_valley", 0x1c4846}, {"warped_forest", 0x241030}, {"basalt_deltas", 0x645c6c}}.Of(scene.biomes[biome], 0x5c1a10)
		a = atmosphere{zenith: fog.Shade(0.6), horizon: fog, ambient: 0xd8c8bc, daylight: 0xd8c8bc, haze: 0.8}
	case "the_end":
		a = atmosphere{zenith: 0x30244c, horizon: 0x604c84, ambient: 0xd0d4dc, daylight: 0xd0d4dc, haze: 0.25, stars: 0.6}
	default:
		a = overworld(scene.timeOfDay, scene.weather)
	}
	if a.sight = float64(r.Distance); scene.sent > 0 {
		a.sight = min(a.sight, float64(max(scene.sent, 32)))
	}
	immersed := func(fog raster.Color, sight float64) atmosphere {
		return atmosphere{zenith: fog.Shade(1.4), horizon: fog, ambient: a.ambient, daylight: a.daylight, sight: min(sight, a.sight), haze: 1, submerged: true}
	}
	block := r.terrain.blockAt(eye)
	under := scene.Eye.Y-float64(eye.Y) < float64(block.Level)/9 || r.terrain.blockAt(eye.Up()).Fluid == block.Fluid
	switch {
	case block.Fluid == data.Water && under:
		a.ambient, a.daylight = a.ambient.Times(0xb0e0ff).Shade(1.4), a.daylight.Times(0x98d0ff)
		return immersed(raster.Color(0x3468a0).Times(a.daylight), 32)
	case block.Fluid == data.Lava && under:
		return immersed(0xc03808, 2)
	case block.Opaque && scene.player.mode != proto.Spectator:
		return immersed(0x141210, 0.1)
	}
	return a
}

func overworld(timeOfDay int, weather state.Weather) atmosphere {
	// The sun is up for a little more than half of the day.
	sin, cos := math.Sincos(2 * math.Pi * float64(timeOfDay) / state.DayTicks)
	sun := geom.V(cos, sin+0.2, 0)
	sun = sun.Scale(1 / sun.Len())
	day, dusk := ramp(sun.Y, -0.22, 0.25), 1-ramp(math.Abs(sun.Y-0.02), 0, 0.34)
	rain := ramp(float64(weather.Rain), 0, 1)
	gloom := 1 - 0.25*rain - 0.2*ramp(float64(weather.Thunder), 0, 1)
	blend := func(night, noon, overcast raster.Color) raster.Color {
		return night.Toward(noon.Toward(overcast, rain).Shade(gloom), day)
	}
	return atmosphere{
		zenith: blend(0x060a1c, 0x4c8cec, 0x8894a4), horizon: blend(0x182444, 0xc4dcf8, 0xb8c0c8).Toward(0xe8a888, 0.45*dusk*(1-rain)),
		ambient: 0x484854, daylight: blend(0x6c78a8, 0xfffcf4, 0xf0f4ff).Toward(0xffc498, 0.35*dusk), haze: 0.16 + 0.4*rain,
		sun: sun, glow: raster.Color(0xfff4d8).Toward(0xff8c38, dusk).WithAlpha((0.4*day + 0.5*dusk) * (1 - rain)),
		disc: raster.White.WithAlpha(1 - rain), clouds: blend(0x28304c, 0xffffff, 0xa0a4ac).Toward(0xffb898, 0.6*dusk*(1-rain)).WithAlpha(0.85),
		stars: (1 - ramp(day, 0, 0.5)) * (1 - rain),
	}
}

// ramp rises smoothly from 0 at low to 1 at high.
func ramp(v, low, high float64) float64 {
	if !(v > low) {
		return 0
	}
	t := min((v-low)/(high-low), 1)
	return t * t * (3 - 2*t)
}

// fogAt returns how much of what is at a distance the fog hides, from 0 to 1.
func (a *atmosphere) fogAt(distance float64) float64 {
	far := min(distance/a.sight, 1)
	return 1 - (1-a.haze*far)*(1-ramp(far, 0.72, 1))
}
