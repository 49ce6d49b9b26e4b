package render

import (
	"math"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// wounded is the light on what has just been hurt.
const wounded raster.Color = 0xff6058

// drawFaces draws a model that stands in a space of the lens's world.
func (r *Renderer) drawFaces(space raster.Space, faces []model.Face, light raster.Color) {
	var p raster.Projection
	for i := range faces {
		face := &faces[i]
		quad := r.drifted(face).In(&space)
		if !r.canvas.Project(&p, &r.lens, &quad) {
			continue
		}
		color := face.Color
		if !face.Glowing {
			color = color.Times(light).Shade(shading(quad.Normal()))
		}
		r.canvas.Fill(&p, raster.Even(color))
	}
}

func (r *Renderer) drawFigures() {
	for i := range r.scene.figures {
		f := &r.scene.figures[i]
		size := float64(max(f.kind.Width, f.kind.Height)) + 1
		switch bounds := (geom.Box{Min: f.pos, Max: f.pos}).Grow(size, size, size); {
		case f.kind.Name == "ender_dragon":
			r.drawDragon(f)
		case f.kind.Name == "area_effect_cloud":
			r.drawCloud(f)
		case f.pos.Dist(r.scene.Eye) < r.air.sight && !r.canvas.Hides(&r.lens, bounds):
			r.drawFigure(f)
		}
	}
}

func (r *Renderer) drawFigure(f *figure) {
	name, middle := f.kind.Name, f.pos.Add(geom.Vec{Y: float64(f.kind.Height) / 2})
	light, age := r.lightAt(middle), float64(r.scene.tick)+float64(f.id%64)*7
	thrown := r.game.Items().Named(map[string]string{"eye_of_ender": "ender_eye"}[name])
	if thrown == nil && f.kind.Category == data.Projectile {
		thrown = r.game.Items().Named(name)
	}
	switch {
	case name == "item":
		if !f.stack.Empty() {
			r.drawItem(raster.At(f.pos.Add(geom.Vec{Y: 0.3 + 0.06*math.Sin(age/10)})).TurnY(age/20).Scale(0.5), f.stack.Item, light)
			r.drawShadow(f.pos, 0.2)
		}
	case name == "falling_block" && int(f.block) < r.game.Blocks().StateCount():
		r.drawBlock(f.pos, f.block, light)
	case name == "tnt":
		r.drawBlock(f.pos, r.game.Blocks().Named("tnt").Default, light)
	case name == "end_crystal":
		r.drawCrystal(f.pos, age)
	case name == "experience_orb":
		r.drawGlow(middle, 0.2, 0xffc8f040)
	case name == "dragon_fireball":
		r.drawGlow(middle, 1.1, 0xffc050f0)
	case art.Is(name, "*fireball"):
		r.drawGlow(middle, float64(f.kind.Width), 0xffff9828)
	case art.Is(name, "*arrow trident"):
		r.drawFaces(raster.At(f.pos).Aim(f.heading), arrow, light)
	case thrown != nil:
		r.drawItem(raster.At(middle).Aim(r.scene.Eye.Sub(middle)).Scale(0.5), thrown, light)
	case f.kind.Living || f.kind.Category == data.Vehicle:
		r.drawCreature(f, light)
	}
}

var arrow = append(model.Box(model.Sixteenths(-0.3, -0.3, -9, 0.3, 0.3, 1), art.Plain, 0x8c6c3c),
	model.Box(model.Sixteenths(-0.9, -0.9, -9.5, 0.9, 0.9, -7), art.Plain, 0xe8e8e8)...)

func (r *Renderer) drawBlock(feet geom.Vec, block data.State, light raster.Color) {
	r.drawFaces(raster.At(feet.Sub(geom.V(0.5, 0, 0.5))), r.models.Block(block).Faces, light)
}

// drawItem draws a block at half the size of a flat item, which makes them look alike in weight.
func (r *Renderer) drawItem(space raster.Space, kind *data.Item, light raster.Color) {
	it := r.models.Item(kind)
	if !it.Flat {
		space = space.Scale(0.55)
	}
	r.drawFaces(space, it.Faces, light)
}

func (r *Renderer) drawCreature(f *figure, light raster.Color) {
	if f.hurt || f.deadFor > 0 {
		light = light.Times(wounded)
	}
	body := raster.At(f.pos).TurnY(-raster.Radians(f.yaw)).TurnZ(math.Pi / 2 * ramp(float64(f.deadFor), 0, 12))
	if f.baby {
		body = body.Scale(0.5)
	}
	stride := 0.9 * f.gait.pace * math.Cos(f.gait.phase)
	for _, part := range r.models.Creature(f.kind) {
		joint := body.Move(part.Pivot)
		switch part.Joint {
		case model.Neck:
			joint = joint.TurnY(-raster.Radians(f.headYaw - f.yaw)).TurnX(raster.Radians(f.pitch))
		case model.Stride:
			joint = joint.TurnX(stride)
		case model.CounterStride:
			joint = joint.TurnX(-stride)
		case model.Reach:
			joint = joint.TurnX(-1.45)
		case model.Orbit:
			joint = joint.TurnY(float64(r.scene.tick) / 6)
		}
		r.drawFaces(joint.Move(part.Pivot.Scale(-1)), part.Faces, light)
	}
	if !f.stack.Empty() {
		hand := body.Move(geom.V(-0.36, 1.42, 0)).TurnX(stride).Move(geom.V(0, -0.58, 0.3))
		r.drawItem(hand.TurnY(-math.Pi/2).TurnZ(-0.5).Scale(0.75), f.stack.Item, light)
	}
	if f.burning {
		fire := r.models.Block(r.game.Blocks().Named("fire").Default)
		r.drawFaces(raster.At(f.pos).Scale(float64(f.kind.Height)*0.8).Move(geom.V(-0.5, 0, -0.5)), fire.Faces, light)
	}
	r.drawShadow(f.pos, float64(f.kind.Width)*0.8)
}

// drawShadow darkens the ground under something that stands on a whole block.
func (r *Renderer) drawShadow(feet geom.Vec, radius float64) {
	if below := feet.Sub(geom.Vec{Y: 0.3}).Block(); r.terrain.blockAt(below).Opaque {
		corner := geom.V(feet.X-radius, float64(below.Y)+1.01, feet.Z-radius)
		r.veil(raster.Quad{Origin: corner, U: geom.Vec{X: 2 * radius}, V: geom.Vec{Z: 2 * radius}, Texture: art.Glow, Patch: raster.Whole}, 0x58000000)
	}
}
