// Package render draws the game as the bot's player sees it, in software.
//
// A Camera takes a Scene of a state.State, which is quick and happens on the state's goroutine. A
// Renderer draws the scene on any other. Both use only what has passed over the wire, so a replay
// looks exactly as the live game did.
//
// Terrain is meshed and lit one section at a time, when it first comes into view, and kept until a block
// near it changes. Sections are drawn nearest first, which lets the depth buffer rule out those behind
// them before they are meshed at all. Sky and fog then fill in, and whatever is translucent goes last.
package render

import (
	"cmp"
	"image"
	"math"

	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// The defaults of Options.
const (
	Width, Height = 960, 540
	Distance      = 96
)

// fieldOfView is the game's default, in degrees from the top of the picture to its bottom.
const fieldOfView = 70

// Options describe a renderer. The zero value has the defaults and Golem's own look.
type Options struct {
	// Width and Height are in pixels.
	Width, Height int
	// Distance is how many blocks the eye sees, if the server sends as many.
	Distance int
	// Pack supplies the textures and models that it has. It must stay open while the renderer is in use.
	Pack *assets.Pack
	// TopMargin is how many pixels at the top the boss bars leave free, for a banner.
	TopMargin int
}

// Renderer draws scenes. It belongs to one goroutine. Its memory depends on what is within its distance,
// and not on how many scenes it has drawn.
type Renderer struct {
	Options
	canvas  *raster.Canvas
	picture *image.RGBA
	focal   float64
	slant   []float32 // for each pixel, the depth of a point that is one block away
	pen     pen

	game    *data.Game
	models  *model.Set
	terrain *terrain
	icons   map[string]*raster.Canvas

	// The rest is of the frame in hand.
	scene    *Scene
	lens     raster.Space
	air      atmosphere
	lamps    lightmap
	veils    []veiled
	inView   []*section
	drifting raster.Quad
}

// New returns a renderer.
func New(o Options) *Renderer {
	o.Width, o.Height, o.Distance = cmp.Or(o.Width, Width), cmp.Or(o.Height, Height), cmp.Or(o.Distance, Distance)
	r := &Renderer{
		Options: o, canvas: raster.NewCanvas(o.Width, o.Height), picture: image.NewRGBA(image.Rect(0, 0, o.Width, o.Height)),
		focal: float64(o.Height) / 2 / math.Tan(raster.Radians(fieldOfView/2)), slant: make([]float32, o.Width*o.Height),
	}
	for i := range r.slant {
		r.slant[i] = float32(1 / r.ray(i%o.Width, i/o.Width).Len())
	}
	r.pen = newPen(r.canvas)
	return r
}

// ray returns the way through a pixel: rightwards, downwards, and one block ahead.
func (r *Renderer) ray(x, y int) geom.Vec {
	return geom.V((float64(x)+0.5-float64(r.Width)/2)/r.focal, (float64(y)+0.5-float64(r.Height)/2)/r.focal, 1)
}

// Draw returns the picture of a scene. The caller may draw on it; the next call overwrites it.
func (r *Renderer) Draw(scene *Scene) *image.RGBA {
	if game := scene.world.Game(); game != r.game {
		r.game, r.models, r.icons = game, model.NewSet(game, r.Pack), map[string]*raster.Canvas{}
		r.terrain = &terrain{models: r.models}
	}
	r.scene, r.veils = scene, r.veils[:0]
	if scene.arrived {
		r.drawWorld()
		r.drawHand()
		r.drawHUD()
	} else {
		r.drawLoading()
	}
	r.canvas.CopyTo(r.picture)
	return r.picture
}

func (r *Renderer) drawWorld() {
	r.lens = r.canvas.Lens(r.scene.Eye, r.scene.Look, r.focal)
	r.terrain.follow(r.scene, r.Distance)
	r.air = r.atmosphere()
	r.lamps.set(&r.air)
	r.canvas.ClearDepth()
	r.drawTerrain()
	r.drawFigures()
	r.drawSky()
	r.drawWater()
	r.drawCracks()
	r.drawBlasts()
	r.drawRain()
	r.drawVeils()
}
