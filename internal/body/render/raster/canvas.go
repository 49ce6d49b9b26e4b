// Package raster draws textured parallelograms in perspective, with a depth buffer. It knows nothing
// of the game but its axes.
//
// The plane of a parallelogram makes three quantities linear across the screen: the inverse of the
// depth, and both of its own coordinates divided by the depth. They give its edges as well as its
// texels, so nothing is ever cut into triangles or clipped against the eye's plane.
package raster

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"github.com/golem/golem/internal/mc/geom"
)

// tile is the side of the squares of pixels by which whole boxes are found to be hidden.
const tile = 8

// Canvas is a picture in the making.
type Canvas struct {
	Width, Height int
	Pixels        []Color
	// Nearness is one over the depth of what each pixel shows, and 0 where nothing is drawn.
	Nearness []float32

	farthest []float32 // for each tile, a nearness that all of its pixels are known to reach
}

// NewCanvas returns an empty canvas.
func NewCanvas(width, height int) *Canvas {
	return &Canvas{
		Width: width, Height: height, Pixels: make([]Color, width*height), Nearness: make([]float32, width*height),
		farthest: make([]float32, (width/tile+1)*(height/tile+1)),
	}
}

// Size returns the width and the height.
func (c *Canvas) Size() image.Point { return image.Pt(c.Width, c.Height) }

// ClearDepth lets whatever is drawn next cover all that is there.
func (c *Canvas) ClearDepth() {
	clear(c.Nearness)
	clear(c.farthest)
}

// CopyTo writes the pixels, all opaque, into a picture of the same size.
func (c *Canvas) CopyTo(img *image.RGBA) {
	for i, pixel := range c.Pixels {
		binary.BigEndian.PutUint32(img.Pix[4*i:], bits.RotateLeft32(uint32(pixel|Opaque), 8))
	}
}

// Hides reports whether nothing in a box could show, because it is off the canvas or behind what is drawn.
func (c *Canvas) Hides(lens *Space, box geom.Box) bool {
	var corners [8]geom.Vec
	for i := range corners {
		ends := [2]geom.Vec{box.Min, box.Max}
		corners[i] = lens.Point(geom.Vec{X: ends[i&1].X, Y: ends[i>>1&1].Y, Z: ends[i>>2].Z})
	}
	area, nearness := c.cover(corners[:])
	if area.Empty() {
		return true
	}
	for y := area.Min.Y / tile; y <= (area.Max.Y-1)/tile; y++ {
		for x := area.Min.X / tile; x <= (area.Max.X-1)/tile; x++ {
			known := &c.farthest[y*(c.Width/tile+1)+x]
			if *known < nearness {
				if *known = c.farthestIn(x*tile, y*tile); *known < nearness {
					return false
				}
			}
		}
	}
	return true
}

func (c *Canvas) farthestIn(left, top int) float32 {
	farthest := float32(math.MaxFloat32)
	for y := top; y < min(top+tile, c.Height); y++ {
		for _, nearness := range c.Nearness[y*c.Width+left : y*c.Width+min(left+tile, c.Width)] {
			if nearness < farthest {
				farthest = nearness
			}
		}
	}
	return farthest
}

// cover returns the pixels that a convex shape may touch, and the nearness that it cannot exceed.
func (c *Canvas) cover(corners []geom.Vec) (area image.Rectangle, nearness float32) {
	const eyePlane = 1e-3
	width, height := float64(c.Width), float64(c.Height)
	left, top, right, bottom, nearest := width, height, 0.0, 0.0, 0.0
	for _, p := range corners {
		if !(p.Z > eyePlane) {
			return c.coverAround(corners), math.MaxFloat32
		}
		w := 1 / p.Z
		left, right = widen(left, right, p.X*w)
		top, bottom = widen(top, bottom, p.Y*w)
		_, nearest = widen(0, nearest, w)
	}
	area.Min.X, area.Max.X = centres(left, right, width)
	area.Min.Y, area.Max.Y = centres(top, bottom, height)
	return area, float32(nearest)
}

// coverAround is for a shape that reaches behind the eye: all of the canvas, unless it is wholly to one side.
func (c *Canvas) coverAround(corners []geom.Vec) image.Rectangle {
	var ahead, left, right, top, bottom bool
	for _, p := range corners {
		ahead, left, top = ahead || p.Z > 0, left || p.X > 0, top || p.Y > 0
		right, bottom = right || p.X < p.Z*float64(c.Width), bottom || p.Y < p.Z*float64(c.Height)
	}
	if ahead && left && right && top && bottom {
		return image.Rect(0, 0, c.Width, c.Height)
	}
	return image.Rectangle{}
}

// widen is min and max without their care for NaN, which makes them several times slower.
func widen(low, high, v float64) (float64, float64) {
	if v < low {
		low = v
	}
	if v > high {
		high = v
	}
	return low, high
}

// centres returns the run of pixels whose centres lie from low to high, on a side of the given length.
func centres(low, high, length float64) (first, end int) {
	if low < 0 {
		low = 0
	}
	if high > length {
		high = length
	}
	if !(low <= high) {
		return 0, 0
	}
	return int(low + 0.5), int(high + 0.5)
}
