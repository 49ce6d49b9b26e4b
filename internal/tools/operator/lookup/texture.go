package lookup

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"regexp"
	"strings"

	"golang.org/x/image/draw"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

const (
	// shownSize is the side of the picture, since a model makes little of 16 pixels.
	shownSize = 256
	// maxPixels is that of an animation with 16 frames of 1024 by 1024.
	maxPixels = 16 << 20
)

type textureArgs struct {
	Item string `json:"item" max:"128" jsonschema:"id of an item or block"`
}

func textureTool(path string) *tool.Tool {
	return tool.New(spec("get_item_texture", "See an item's texture, or one face of a block."), func(_ context.Context, _ *tool.Call, args textureArgs) (tool.Result, error) {
		id := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(args.Item)), " ", "_")
		if !regexp.MustCompile(`^([a-z0-9_.-]+:)?[a-z0-9_./-]+$`).MatchString(id) || !fs.ValidPath(asset(id, "items", ".json")) {
			return tool.Result{}, fault.New(fault.BadArgument, "%.64q is not an item's id", args.Item).WithHint("write it like diamond_sword or minecraft:oak_log")
		}
		p, err := openPack(path)
		if err != nil {
			return tool.Result{}, err
		}
		defer p.Close()
		layers := p.layers(id)
		if len(layers) == 0 {
			return tool.Result{}, fault.New(fault.NotFound, "assets.path has no texture for %s", id).
				WithHint("check the id; a resource pack has only the textures that it changes")
		}
		picture, err := p.paint(layers)
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Data: map[string]any{"item": id, "textures": layers}, Images: []tool.Image{{MIME: "image/png", Data: picture}}}, nil
	})
}

// paint draws the layers over each other, with sharp pixels.
func (p pack) paint(layers []string) ([]byte, error) {
	canvas := image.NewNRGBA(image.Rect(0, 0, shownSize, shownSize))
	for _, name := range layers {
		layer, err := p.picture(name)
		if err != nil {
			return nil, fault.New(fault.Failed, "texture %s in assets.path: %w", name, err).WithHint("the pack is damaged there; try another item")
		}
		// The frames of an animation are stacked, and the first is shown.
		frame := layer.Bounds()
		frame.Max.Y = min(frame.Dx(), frame.Dy())
		draw.NearestNeighbor.Scale(canvas, image.Rect(0, 0, shownSize, shownSize*frame.Dy()/frame.Dx()), layer, frame, draw.Over, nil)
	}
	var out bytes.Buffer
	err := png.Encode(&out, canvas)
	return out.Bytes(), err
}

func (p pack) picture(name string) (image.Image, error) {
	data, err := p.read(asset(name, "textures", ".png"))
	if err != nil {
		return nil, err
	}
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > maxPixels {
		return nil, fmt.Errorf("%d by %d pixels are too many", size.Width, size.Height)
	}
	return png.Decode(bytes.NewReader(data))
}
