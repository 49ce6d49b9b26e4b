package render

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/golem/golem/internal/body/render/raster"
)

// pen draws flat things over the picture. It measures in the units of the game's interface, in which a slot
// is 18 wide and the picture about 270 high.
type pen struct {
	canvas        *raster.Canvas
	unit          float64 // in pixels
	width, height float64
	face          font.Face
}

func newPen(c *raster.Canvas) pen {
	unit := min(float64(c.Height)/270, float64(c.Width)/260)
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // it is part of the program
	}
	face, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 8.5 * unit, DPI: 72, Hinting: font.HintingFull})
	return pen{c, unit, float64(c.Width) / unit, float64(c.Height) / unit, face}
}

func (p *pen) pixels(units float64) int { return int(math.Round(units * p.unit)) }

func (p *pen) area(x, y, width, height float64) image.Rectangle {
	return image.Rectangle{Min: image.Pt(p.pixels(x), p.pixels(y)), Max: image.Pt(p.pixels(x+width), p.pixels(y+height))}
}

// paint blends a colour into each pixel of an area. It gives source the pixel's place within the area.
func (p *pen) paint(area image.Rectangle, source func(x, y int) raster.Color) {
	c := p.canvas
	visible := area.Intersect(image.Rect(0, 0, c.Width, c.Height))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			color := source(x-area.Min.X, y-area.Min.Y)
			c.Pixels[y*c.Width+x] = raster.Mix(c.Pixels[y*c.Width+x], color, color.Alpha()+color.Alpha()>>7)
		}
	}
}

func (p *pen) fill(x, y, width, height float64, color raster.Color) {
	p.paint(p.area(x, y, width, height), func(int, int) raster.Color { return color })
}

// wash tints the whole picture.
func (p *pen) wash(color raster.Color) {
	for i, pixel := range p.canvas.Pixels {
		p.canvas.Pixels[i] = raster.Mix(pixel, color, color.Alpha()+color.Alpha()>>7)
	}
}

// border draws the edges of a rectangle, those at its top and left in one colour and the others in another.
func (p *pen) border(x, y, width, height, thickness float64, upper, lower raster.Color) {
	p.fill(x, y, width-thickness, thickness, upper)
	p.fill(x, y+thickness, thickness, height-thickness, upper)
	p.fill(x+width-thickness, y, thickness, height-thickness, lower)
	p.fill(x+thickness, y+height-thickness, width-thickness, thickness, lower)
}

// bar draws a gauge that is filled to a share.
func (p *pen) bar(x, y, width, height, share float64, color raster.Color) {
	if !(share > 0) {
		share = 0
	}
	filled := (width - 1) * min(share, 1)
	p.fill(x, y, width, height, 0xe0101014)
	p.fill(x+0.5, y+0.5, width-1, height-1, color.Shade(0.3))
	p.fill(x+0.5, y+0.5, filled, height-1, color.Shade(0.8))
	p.fill(x+0.5, y+0.5, filled, (height-1)/2, color)
}

// Where a text lies from the point at which it is written.
const (
	leftAligned  = 0.0
	centred      = 0.5
	rightAligned = 1.0
)

// caption writes a line with a shadow.
func (p *pen) caption(text string, x, y, align float64, color raster.Color) {
	p.write(text, x+0.6, y+0.6, align, 0xe0181818)
	p.write(text, x, y, align, color)
}

// write puts the top of a line at y. What would be wider than a window is cut off.
func (p *pen) write(text string, x, y, align float64, color raster.Color) {
	const maxLetters = 40
	letters := []rune(text)
	letters = letters[:min(len(letters), maxLetters)]
	dot := fixed.P(p.pixels(x)-int(align*float64(font.MeasureString(p.face, string(letters)).Round())), p.pixels(y+7))
	for _, letter := range letters {
		area, mask, corner, advance, _ := p.face.Glyph(dot, letter)
		if shape, ok := mask.(*image.Alpha); ok {
			p.paint(area, func(x, y int) raster.Color {
				return color&^raster.Opaque | raster.Color(int(shape.AlphaAt(corner.X+x, corner.Y+y).A)*color.Alpha()/255)<<24
			})
		}
		dot.X += advance
	}
}
