package chart

import (
	"image"
	"image/color"
	"image/draw"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// pictureSide is about how many pixels a picture has each way.
	pictureSide = 640
	// gridPixels is the least distance between grid lines, which leaves room for their labels.
	gridPixels = 80
	// opaqueDepth is how many blocks of water hide the bottom.
	opaqueDepth = 10

	unloadedColor = 0x18181c
	inkColor      = 0x000000
	labelColor    = 0xffffff
)

// PictureLegend explains the marks and lines of a picture.
const PictureLegend = "North is up. The grid is labelled with x and z. Dots: white you, blue players, red monsters, yellow animals."

// Picture paints the chart in the blocks' colours, lit from the north-west, under a grid of coordinates.
func (c Chart) Picture() *image.RGBA {
	v := c.view(0)
	side := 2*c.Radius + 1
	scale := max(1, pictureSide/side)
	corner := c.Feet.Offset(-c.Radius, 0, -c.Radius)
	img := image.NewRGBA(image.Rect(0, 0, side*scale, side*scale))
	for i := range side * side {
		x, z := i%side, i/side
		fill(img, image.Rect(x*scale, z*scale, (x+1)*scale, (z+1)*scale), v.shade(corner.X+x, corner.Z+z))
	}
	drawGrid(img, corner, side, scale)
	for _, mark := range v.Marks {
		at := mark.Pos.Sub(corner)
		drawDot(img, image.Pt(at.X*scale+scale/2, at.Z*scale+scale/2), mark.Kind)
	}
	return img
}

// Ground paints the blocks alone, one pixel for each. What is not loaded stays transparent.
func (c Chart) Ground() *image.RGBA {
	v, side := c.view(0), 2*c.Radius+1
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		if at := c.Feet.Offset(i%side-c.Radius, 0, i/side-c.Radius); c.World.Column(at.Chunk()) != nil {
			img.Set(i%side, i/side, v.shade(at.X, at.Z))
		}
	}
	return img
}

func (v view) shade(x, z int) color.Color {
	y, state, _ := v.ground(x, z)
	if state == data.AirState {
		return rgb(unloadedColor, 1)
	}
	if v.blocks.Is(state, data.Water) {
		depth := 1
		for depth < opaqueDepth && v.blocks.Is(v.World.State(geom.P(x, y-depth, z)), data.Water) {
			depth++
		}
		return rgb(v.blocks.Named("water").Color, 1.15-0.05*float64(depth))
	}
	if y == v.top {
		return rgb(v.blocks.Of(state).Color, 0.45) // a wall, in a cut
	}
	rise := 0
	for _, towardsLight := range [...]geom.Pos{{X: x - 1, Z: z}, {X: x, Z: z - 1}} {
		if beside, _, loaded := v.ground(towardsLight.X, towardsLight.Z); loaded {
			rise += max(-2, min(2, y-beside))
		}
	}
	return rgb(v.blocks.Of(state).Color, 0.95+0.08*float64(rise))
}

func drawGrid(img *image.RGBA, corner geom.Pos, side, scale int) {
	spacing := 4
	for spacing*scale < gridPixels {
		spacing *= 2
	}
	line, end := color.NRGBA{A: 60}, side*scale
	for i := range side {
		at := i * scale
		if x := corner.X + i; x%spacing == 0 {
			fill(img, image.Rect(at, 0, at+1, end), line)
			drawLabel(img, image.Pt(at+3, 12), "x="+strconv.Itoa(x))
		}
		if z := corner.Z + i; z%spacing == 0 {
			fill(img, image.Rect(0, at, end, at+1), line)
			drawLabel(img, image.Pt(3, max(at, 14)+12), "z="+strconv.Itoa(z))
		}
	}
}

func drawLabel(img *image.RGBA, at image.Point, text string) {
	for i, ink := range [...]uint32{inkColor, labelColor} { // a shadow, then the text
		pen := font.Drawer{Dst: img, Src: image.NewUniform(rgb(ink, 1)), Face: basicfont.Face7x13, Dot: fixed.P(at.X+1-i, at.Y+1-i)}
		pen.DrawString(text)
	}
}

func drawDot(img *image.RGBA, center image.Point, kind MarkKind) {
	radius := 4 + int(kind) // the more important, the larger
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			switch distSq := dx*dx + dy*dy; {
			case distSq <= (radius-2)*(radius-2)+1:
				img.Set(center.X+dx, center.Y+dy, rgb(markStyles[kind].color, 1))
			case distSq <= radius*radius:
				img.Set(center.X+dx, center.Y+dy, rgb(inkColor, 1))
			}
		}
	}
}

func fill(img *image.RGBA, area image.Rectangle, c color.Color) {
	draw.Draw(img, area, image.NewUniform(c), image.Point{}, draw.Over)
}

func rgb(hex uint32, light float64) color.RGBA {
	channel := func(shift int) uint8 { return uint8(min(255, float64(hex>>shift&0xff)*light)) }
	return color.RGBA{R: channel(16), G: channel(8), B: channel(0), A: 255}
}
