package raster

import "image/color"

// Color is 0xAARRGGBB, with the alpha not multiplied in. Light and tints leave the alpha unused.
type Color uint32

const (
	// Opaque is the alpha of a colour that hides what is behind it.
	Opaque Color = 0xff000000
	// White changes nothing when it is a light or a tint.
	White Color = 0xffffffff
)

// RGB makes an opaque colour, and holds each channel between 0 and 255.
func RGB(r, g, b float64) Color {
	channel := func(v float64) Color { return Color(min(max(int(v), 0), 255)) }
	return Opaque | channel(r)<<16 | channel(g)<<8 | channel(b)
}

// Channels returns red, green and blue.
func (c Color) Channels() (r, g, b float64) {
	return float64(c >> 16 & 0xff), float64(c >> 8 & 0xff), float64(c & 0xff)
}

// Alpha runs from 0, clear, to 255.
func (c Color) Alpha() int { return int(c >> 24) }

// WithAlpha returns the colour with an opacity from 0 to 1.
func (c Color) WithAlpha(alpha float64) Color {
	return c&^Opaque | Color(255*min(max(alpha, 0), 1))<<24
}

// Shade darkens a colour by a factor below 1, or brightens it.
func (c Color) Shade(factor float64) Color {
	r, g, b := c.Channels()
	return RGB(r*factor, g*factor, b*factor)&^Opaque | c&Opaque
}

// Times returns the colour as it looks in a light.
func (c Color) Times(light Color) Color {
	r := (c >> 16 & 0xff) * (light>>16&0xff + 1) >> 8
	g := (c >> 8 & 0xff) * (light>>8&0xff + 1) >> 8
	b := (c & 0xff) * (light&0xff + 1) >> 8
	return c&Opaque | r<<16 | g<<8 | b
}

// Toward moves a colour a share of the way to another, and keeps its alpha.
func (c Color) Toward(d Color, share float64) Color {
	return Mix(c, d, int(256*min(max(share, 0), 1))) | c&Opaque
}

// Mix is Toward for the loops over pixels: the share counts to 256, and the alpha is dropped.
func Mix(c, d Color, share int) Color {
	const redBlue, green = 0xff00ff, 0x00ff00
	n := Color(share)
	return (c&redBlue*(256-n)+d&redBlue*n)>>8&redBlue | (c&green*(256-n)+d&green*n)>>8&green
}

// RGBA makes Color a color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(c >> 24)}.RGBA()
}
