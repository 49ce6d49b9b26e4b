package render

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/body/render/model"
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	dragonHide, dragonBone, dragonEye = 0x48444e, 0xa8a4ac, 0xe070ff
	// dragonDeath is how many ticks the dragon takes to fade away.
	dragonDeath = 200
	// healingRange is how far a crystal's beam reaches, in blocks.
	healingRange = 32
	wingArm      = 56 // sixteenths from the shoulder to the wrist, and again to the tip
)

// hide returns a box of the dragon that is centred on its spine, from its width, its bottom and top, and its back and front.
func hide(width, bottom, top, back, front float64) []model.Face {
	return model.Box(model.Sixteenths(-width/2, bottom, back, width/2, top, front), art.Scales, dragonHide)
}

func horn(x, bottom, top, back, front float64) []model.Face {
	return model.Box(model.Sixteenths(x-1, bottom, back, x+1, top, front), art.Hide, dragonBone)
}

func glowing(faces []model.Face) []model.Face {
	for i := range faces {
		faces[i].Glowing = true
	}
	return faces
}

func wingHalf(thickness, left float64) []model.Face {
	skin := model.Side(model.Sixteenths(0, 0, -wingArm, wingArm, 0, 0), geom.Down, art.Wing)
	skin.Patch, skin.TwoSided, skin.Color = [4]float64{left, 0, left + 0.5, 1}, true, 0xffb8b0c8
	return append(model.Box(model.Sixteenths(0, -thickness, -thickness, wingArm, thickness, thickness), art.Scales, dragonHide), skin)
}

// The dragon's parts, each facing south from its joint.
var (
	dragonBody     = slices.Concat(hide(24, -12, 12, -32, 32), horn(0, 12, 18, -26, -14), horn(0, 12, 18, -6, 6), horn(0, 12, 18, 14, 26))
	dragonVertebra = slices.Concat(hide(10, -5, 5, -6, 6), horn(0, 5, 9, -3, 3))
	dragonHead     = slices.Concat(hide(16, -8, 8, -8, 8), hide(12, -4, 1, 8, 24), horn(-4, 8, 13, -6, 0), horn(4, 8, 13, -6, 0),
		horn(-4, 1, 3, 19, 22), horn(4, 1, 3, 19, 22), glowing(slices.Concat(
			model.Box(model.Sixteenths(3, 2, 4, 8.2, 4.5, 8.2), art.Plain, dragonEye), model.Box(model.Sixteenths(-8.2, 2, 4, -3, 4.5, 8.2), art.Plain, dragonEye))))
	dragonJaw            = hide(12, -4, 0, 0, 16)
	dragonLeg            = slices.Concat(hide(9, -22, 0, -5, 5), hide(10, -26, -22, -5, 11))
	innerWing, outerWing = wingHalf(3.5, 0), wingHalf(2, 0.5)
)

// drawDragon works out the parts, of which no packet tells. The head is 6.5 blocks ahead of the body, and
// raised or lowered by how that has lately climbed. A server also swings it aside in a turn, unseen by any client.
func (r *Renderer) drawDragon(f *figure) {
	const neckLength = 6.5
	climb, lift := raster.Radians(float32(10*(f.trail[5].y-f.trail[10].y))), f.trail[5].y-f.trail[0].y
	beat, spread := float64(r.scene.tick)*2*math.Pi/24, 1.0
	if f.sitting {
		lift, beat, spread = -1, beat/2, 0.45
	}
	light := r.air.daylight.Shade(1.25)
	if f.hurt {
		light = wounded.Shade(1.2)
	}
	// The dragon flies towards the back of its yaw.
	level := raster.At(f.pos).TurnY(math.Pi - raster.Radians(f.yaw))
	bank := raster.Radians(geom.WrapDegrees(f.trail[0].yaw-f.trail[5].yaw)) * 1.2
	body := level.Move(geom.V(0, 1.6+0.12*math.Sin(beat-1), 0.5)).TurnX(-min(max(climb, -0.6), 0.6)).TurnZ(min(max(bank, -0.7), 0.7))
	if f.deadFor > 0 {
		body = body.Scale(1 - 0.9*ramp(float64(f.deadFor), dragonDeath*0.7, dragonDeath))
		r.drawLastLight(body.Origin, f.deadFor)
	}
	r.drawFaces(body, dragonBody, light)
	head := level.Point(geom.V(0, lift+neckLength*math.Sin(climb)+0.5, neckLength*math.Cos(climb)))
	r.drawNeck(body, body.Origin.Add(head.Sub(body.Origin).Scale(body.X.Len())), 0.2+0.15*math.Sin(beat), light)
	r.drawTail(body, f, beat, light)
	for _, side := range []float64{1, -1} {
		flank := body
		if side < 0 { // the other wing is a mirror image, with its faces inside out
			flank.X = flank.X.Scale(-1)
		}
		wing := flank.Move(geom.V(0.75, 0.6, 1.5)).TurnY(0.1 - 0.2*math.Cos(beat)*spread).TurnZ(0.2 + (1-spread)*0.7 + 0.6*math.Sin(beat)*spread)
		r.drawMirrored(wing, innerWing, light)
		r.drawMirrored(wing.Move(geom.V(wingArm/16.0, 0, 0)).TurnZ(-0.3-(1-spread)*1.2+0.55*math.Sin(beat-1.6)*spread), outerWing, light)
		for _, z := range []float64{1.3, -1.4} {
			r.drawFaces(body.Move(geom.V(0.75*side, -0.3, z)).TurnX(1.2*spread-0.2), dragonLeg, light)
		}
	}
	r.drawBeam(body.Origin)
}

// drawMirrored draws a model in a space that may be left-handed.
func (r *Renderer) drawMirrored(space raster.Space, faces []model.Face, light raster.Color) {
	if raster.Cross(space.X, space.Y).Dot(space.Z) < 0 {
		faces = slices.Clone(faces)
		for i := range faces {
			f := &faces[i]
			f.Origin, f.U, f.Patch[0], f.Patch[2] = f.Origin.Add(f.U), f.U.Scale(-1), f.Patch[2], f.Patch[0]
		}
	}
	r.drawFaces(space, faces, light)
}

// drawNeck bends the neck from the shoulders to the head.
func (r *Renderer) drawNeck(body raster.Space, head geom.Vec, gape float64, light raster.Color) {
	const vertebrae = 6
	size, shoulders := body.X.Len(), body.Point(geom.V(0, 0.2, 1.9))
	bend := body.Point(geom.V(0, 0.7, 4))
	along := func(t float64) geom.Vec {
		return shoulders.Scale((1 - t) * (1 - t)).Add(bend.Scale(2 * t * (1 - t))).Add(head.Scale(t * t))
	}
	for i := range vertebrae {
		from, to := along(float64(i)/(vertebrae+0.5)), along(float64(i+1)/(vertebrae+0.5))
		r.drawFaces(raster.At(from.Add(to).Scale(0.5)).Aim(to.Sub(from)).Scale(size), dragonVertebra, light)
	}
	skull := raster.At(head).Aim(head.Sub(bend).Add(body.Z.Scale(4))).Scale(size)
	r.drawFaces(skull, dragonHead, light)
	r.drawFaces(skull.Move(geom.V(0, -0.25, 0.5)).TurnX(gape), dragonJaw, light)
}

// drawTail lays the tail along the way that the dragon came.
func (r *Renderer) drawTail(body raster.Space, f *figure, beat float64, light raster.Color) {
	const vertebrae = 12
	joint := body.Move(geom.V(0, 0.2, -1.7))
	for i := range vertebrae {
		turned := raster.Radians(geom.WrapDegrees(f.trail[i+5].yaw - f.trail[i+6].yaw))
		joint = joint.TurnY(turned).TurnX(0.07 * math.Sin(beat-0.5*float64(i))).Move(geom.Vec{Z: -0.68}).Scale(0.965)
		r.drawFaces(joint, dragonVertebra, light)
	}
}

// drawBeam joins the dragon to the nearest crystal, which is the one that heals it.
func (r *Renderer) drawBeam(dragon geom.Vec) {
	var crystal *figure
	nearest := float64(healingRange)
	for i := range r.scene.figures {
		if f := &r.scene.figures[i]; f.kind.Name == "end_crystal" && f.pos.Dist(dragon) < nearest {
			crystal, nearest = f, f.pos.Dist(dragon)
		}
	}
	if crystal != nil {
		r.drawRay(crystal.pos.Add(geom.Vec{Y: 1.2}), dragon, 0.5, 0xa0f0b8ff)
	}
}

// drawLastLight draws the rays that break out of the dying dragon.
func (r *Renderer) drawLastLight(heart geom.Vec, deadFor int) {
	progress := min(float64(deadFor)/dragonDeath, 1)
	fading := 1 - ramp(progress, 0.85, 1)
	for i := range 4 + int(36*progress) {
		way := raster.At(heart).TurnY(7*art.Random(i, 0, 1) + progress).TurnX(7*art.Random(i, 1, 1) + progress)
		r.drawRay(heart, way.Point(geom.Vec{Z: 8 + 14*art.Random(i, 2, 1)}), 1.2, raster.Color(0xf4c8ff).WithAlpha(0.55*fading))
	}
	r.drawGlow(heart, 2+5*progress, raster.Color(0xf0b0ff).WithAlpha(fading))
}

var (
	crystalCore = glowing(model.Box(model.Sixteenths(-4, -4, -4, 4, 4, 4), art.Scales, 0xff78e8))
	crystalCage = func() []model.Face {
		faces := glowing(model.Box(model.Sixteenths(-8, -8, -8, 8, 8, 8), art.Cage, 0xe8d8ff))
		for i := range faces {
			faces[i].Patch, faces[i].TwoSided = raster.Whole, true
		}
		return faces
	}()
)

func (r *Renderer) drawCrystal(base geom.Vec, age float64) {
	space := raster.At(base.Add(geom.Vec{Y: 1.2 + 0.25*math.Sin(age/5)}))
	r.drawGlow(space.Origin, 1.5, 0x50e880ff)
	for _, faces := range [][]model.Face{crystalCage, crystalCage, crystalCore} {
		space = space.TurnY(age / 19).TurnX(0.75).TurnZ(0.6)
		r.drawFaces(space, faces, raster.White)
		space = space.Scale(0.85)
	}
}
