package video

import (
	"image"
	"image/color"
	"image/draw"
	"sort"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"

	"github.com/golem/golem/internal/excerpt"
)

// Where a line lies from the point at which it is written.
const (
	left   = 0.0
	centre = 0.5
	right  = 1.0
)

type typesetter struct{ small, note, body, strong, title *face }

func newTypesetter() typesetter {
	return typesetter{
		small: newFace(gobold.TTF, 10), note: newFace(gomedium.TTF, 13), body: newFace(gomedium.TTF, 15),
		strong: newFace(gobold.TTF, 15), title: newFace(gobold.TTF, 34),
	}
}

// face keeps its latest lines, since most stay the same from frame to frame.
type face struct {
	font.Face
	lines map[lineKey]*image.Alpha
}

type lineKey struct {
	text  string
	width int
}

func newFace(ttf []byte, pixels float64) *face {
	typeface, err := opentype.Parse(ttf)
	if err != nil {
		panic(err) // it is part of the program
	}
	sized, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: pixels, DPI: 72, Hinting: font.HintingFull})
	return &face{sized, map[lineKey]*image.Alpha{}}
}

// set returns a text on one line of at most so many pixels. Its origin is the start of the baseline.
func (f *face) set(text string, width int) *image.Alpha {
	const kept = 64
	key := lineKey{text, width}
	if line := f.lines[key]; line != nil {
		return line
	}
	text = f.shorten(text, width)
	metrics := f.Metrics()
	line := image.NewAlpha(image.Rect(0, -metrics.Ascent.Ceil(), font.MeasureString(f, text).Ceil(), metrics.Descent.Ceil()))
	(&font.Drawer{Dst: line, Src: image.Opaque, Face: f}).DrawString(text)
	if len(f.lines) == kept {
		clear(f.lines)
	}
	f.lines[key] = line
	return line
}

func (f *face) shorten(text string, width int) string {
	letters := []rune(excerpt.Line(text))
	letters = letters[:min(len(letters), width)] // none is narrower than a pixel
	fits := func(text string) bool { return font.MeasureString(f, text).Ceil() <= width }
	if fits(string(letters)) {
		return string(letters)
	}
	n := sort.Search(len(letters), func(n int) bool { return !fits(string(letters[:n+1]) + "…") })
	return strings.TrimSpace(string(letters[:n])) + "…"
}

// wrap returns the words that fit a line, and the rest.
func (f *face) wrap(text string, width int) (line, rest string) {
	words := strings.Fields(text)
	words = words[:min(len(words), width)]
	n := sort.Search(len(words), func(n int) bool { return font.MeasureString(f, strings.Join(words[:n+1], " ")).Ceil() > width })
	return strings.Join(words[:n], " "), strings.Join(words[n:], " ")
}

func (f *face) write(on *image.RGBA, text string, x, baseline, width int, align float64, ink color.NRGBA) {
	line := f.set(text, width)
	stamp(on, line, x-int(align*float64(line.Rect.Dx())), baseline, ink)
}

func stamp(on *image.RGBA, line *image.Alpha, x, baseline int, ink color.NRGBA) {
	draw.DrawMask(on, line.Rect.Add(image.Pt(x, baseline)), image.NewUniform(ink), image.Point{}, line, line.Rect.Min, draw.Over)
}
