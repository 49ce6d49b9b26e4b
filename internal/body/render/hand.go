package render

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// arm reaches north from the hand's end.
var arm = slices.Concat(model.Box(model.Sixteenths(-2, -2, 0, 2, 2, 8), art.Hide, 0xe0a880), model.Box(model.Sixteenths(-2.2, -2.2, 8, 2.2, 2.2, 14), art.Hide, 0x2c8cb0))

// drawHand draws what the player holds, in a world of its own where the eye is at the origin and looks north.
func (r *Renderer) drawHand() {
	p := &r.scene.player
	r.drawNames()
	if p.dead || p.mode == proto.Spectator {
		return
	}
	light := r.lightAt(r.scene.Eye).Shade(1.15)
	r.canvas.ClearDepth()
	r.lens = r.canvas.Lens(geom.Vec{}, geom.Rotation{Yaw: 180}, r.focal)
	sway, step := math.Sincos(p.gait.phase / 2)
	bob := geom.V(0.03*sway, -0.035*math.Abs(step), 0).Scale(p.gait.pace)
	arc := math.Sin(math.Pi * math.Sqrt(p.swing))
	hand := raster.At(geom.V(0.56-0.3*arc, -0.52+0.14*math.Sin(2*math.Pi*math.Sqrt(p.swing)), -0.72-0.18*arc).Add(bob)).TurnY(0.35 * arc).TurnX(-0.9 * arc)
	if held := p.inventory.Held(); held.Empty() {
		r.drawFaces(hand.Move(geom.V(0.14, 0.05, -0.4)).TurnY(0.3).TurnX(0.65).TurnZ(0.35), arm, light)
	} else {
		r.drawHeld(hand, held.Item, 1, light)
	}
	if other := p.inventory.Offhand(); !other.Empty() {
		r.drawHeld(raster.At(geom.V(-0.56, -0.52, -0.72).Add(bob)), other.Item, -1, light)
	}
}

// drawHeld takes a side of 1 for the right hand and -1 for the left.
func (r *Renderer) drawHeld(hand raster.Space, kind *data.Item, side float64, light raster.Color) {
	it := r.models.Item(kind)
	if it.Flat {
		hand = hand.Move(geom.V(0.28*side, 0.04, -0.26)).TurnY(math.Pi/2 + 0.45*side).TurnZ(0.35).Scale(0.56)
	} else {
		hand = hand.Move(geom.V(0.2*side, -0.06, -0.24)).TurnY(math.Pi / 4).Scale(0.36)
	}
	r.drawFaces(hand, it.Faces, light)
}

// icon returns the picture of an item in a slot.
func (r *Renderer) icon(kind *data.Item) *raster.Canvas {
	if r.icons[kind.Name] != nil {
		return r.icons[kind.Name]
	}
	const away = 256 // far enough for there to be no perspective
	size := max(r.pen.pixels(16), 1)
	it, icon := r.models.Item(kind), raster.NewCanvas(size, size)
	look, scale := geom.Rotation{Yaw: 180}, 1.0
	if !it.Flat {
		look, scale = geom.Rotation{Yaw: 135, Pitch: 30}, 0.62
	}
	_, _, ahead := raster.Axes(look)
	lens := icon.Lens(ahead.Scale(-away), look, away*scale*float64(size))
	var p raster.Projection
	for i := range it.Faces {
		if face := &it.Faces[i]; icon.Project(&p, &lens, &face.Quad) {
			color := face.Color
			if !it.Flat {
				color = color.Shade(shading(face.Normal))
			}
			icon.Fill(&p, raster.Even(color))
		}
	}
	r.icons[kind.Name] = icon
	return icon
}
