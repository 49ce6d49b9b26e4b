// Package picture reads images within limits, and lays them out for a model.
package picture

import (
	"bytes"
	"image"
	"image/color"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // for image.Decode
	"image/png"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/golem/golem/internal/fault"
)

// maxPixels is above any screenshot, and bounds what a small file can unpack to.
const maxPixels = 50_000_000

// Info is what a file's header says.
type Info struct {
	Format string `json:"format"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Inspect reads the header of a PNG, JPEG, GIF or WebP.
func Inspect(file []byte) (Info, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || min(config.Width, config.Height) < 1 {
		return Info{}, fault.New(fault.BadArgument, "it is no PNG, JPEG, GIF or WebP").WithHint("an SVG must be rendered first")
	}
	return Info{format, config.Width, config.Height}, nil
}

// Decode returns a file's picture, shrunk if need be to fit a square.
func Decode(file []byte, side int) (image.Image, error) {
	info, err := Inspect(file)
	if err != nil {
		return nil, err
	}
	if info.Width > maxPixels/info.Height {
		return nil, fault.New(fault.BadArgument, "it is %d by %d pixels, over the limit of %d million", info.Width, info.Height, maxPixels/1_000_000)
	}
	img, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fault.New(fault.BadArgument, "it is damaged: %w", err)
	}
	longest := max(info.Width, info.Height)
	if longest <= side {
		return img, nil
	}
	small := image.NewRGBA(image.Rect(0, 0, max(1, info.Width*side/longest), max(1, info.Height*side/longest)))
	draw.BiLinear.Scale(small, small.Bounds(), img, img.Bounds(), draw.Src, nil)
	return small, nil
}

// Encode returns a PNG.
func Encode(img image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, img) // fails only for an empty picture, or on writing
	return file.Bytes()
}

// Cell is one picture of a grid, with a caption in ASCII.
type Cell struct {
	Image   image.Image
	Caption string
}

// Grid lays out cells in rows. Zero columns makes it about square.
func Grid(cells []Cell, columns int) image.Image {
	const gap, captionHeight = 6, 16
	if columns == 0 {
		columns = int(math.Ceil(math.Sqrt(float64(len(cells)))))
	}
	columns = min(columns, len(cells))
	var pitch image.Point
	for _, cell := range cells {
		size := cell.Image.Bounds().Size()
		pitch = image.Pt(max(pitch.X, size.X+gap), max(pitch.Y, size.Y+captionHeight+gap))
	}
	sheet := image.NewRGBA(image.Rect(0, 0, columns*pitch.X+gap, (len(cells)+columns-1)/columns*pitch.Y+gap))
	draw.Draw(sheet, sheet.Bounds(), image.White, image.Point{}, draw.Src)
	for i, cell := range cells {
		corner := image.Pt(gap+i%columns*pitch.X, gap+i/columns*pitch.Y)
		area := image.Rectangle{Min: corner, Max: corner.Add(pitch)}
		draw.Draw(sheet, area.Add(image.Pt(0, captionHeight)), cell.Image, cell.Image.Bounds().Min, draw.Over)
		pen := font.Drawer{Dst: sheet.SubImage(area).(*image.RGBA), Src: image.NewUniform(color.Black), Face: basicfont.Face7x13, Dot: fixed.P(corner.X, corner.Y+12)}
		pen.DrawString(cell.Caption)
	}
	return sheet
}
