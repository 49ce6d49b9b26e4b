package raster

import (
	"image"
	"image/color"
	"math/bits"
)

// MaxTextureSize is the side to which larger pictures are reduced.
const MaxTextureSize = 128

// Texture is a square of texels that repeats, with smaller copies for when it is far away.
type Texture struct {
	// Translucent is set if the texels are mostly neither clear nor opaque, so that they need blending.
	Translucent bool

	levels [][]Color // each has half the side of the one before
	shift  int       // the first has a side of 1<<shift
}

// Paint makes a texture whose side is a power of two.
func Paint(size int, texel func(x, y int) Color) *Texture {
	texels := make([]Color, size*size)
	var partial, opaque int
	for i := range texels {
		texels[i] = texel(i%size, i/size)
		if alpha := texels[i].Alpha(); alpha == 0xff {
			opaque++
		} else if alpha > 0 {
			partial++
		}
	}
	t := &Texture{Translucent: partial > opaque, levels: [][]Color{texels}, shift: bits.Len(uint(size)) - 1}
	for ; size > 1; size /= 2 {
		texels = halve(texels, size)
		t.levels = append(t.levels, texels)
	}
	return t
}

// FromImage stretches part of a picture into a texture.
func FromImage(img image.Image, part image.Rectangle) *Texture {
	size := min(1<<bits.Len(uint(max(part.Dx(), part.Dy(), 1)-1)), MaxTextureSize)
	return Paint(size, func(x, y int) Color {
		c := color.NRGBAModel.Convert(img.At(part.Min.X+x*part.Dx()/size, part.Min.Y+y*part.Dy()/size)).(color.NRGBA)
		return Color(c.A)<<24 | Color(c.R)<<16 | Color(c.G)<<8 | Color(c.B)
	})
}

// Size returns the number of texels along a side.
func (t *Texture) Size() int { return 1 << t.shift }

// At returns a texel.
func (t *Texture) At(x, y int) Color {
	mask := t.Size() - 1
	return t.levels[0][y&mask<<t.shift|x&mask]
}

// Solid reports whether nothing shows through the texture.
func (t *Texture) Solid() bool { return t.levels[t.shift][0].Alpha() == 0xff }

// halve weighs texels by their alpha, so that the colour of clear ones does not fringe the rest.
func halve(texels []Color, size int) []Color {
	half := make([]Color, size*size/4)
	for i := range half {
		corner := i/(size/2)*2*size + i%(size/2)*2
		var r, g, b, a float64
		for _, c := range [...]Color{texels[corner], texels[corner+1], texels[corner+size], texels[corner+size+1]} {
			cr, cg, cb := c.Channels()
			weight := float64(c.Alpha())
			r, g, b, a = r+cr*weight, g+cg*weight, b+cb*weight, a+weight
		}
		if a > 0 {
			half[i] = RGB(r/a+0.5, g/a+0.5, b/a+0.5)&^Opaque | Color(a/4)<<24
		}
	}
	return half
}
