package lookup

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io/fs"
	"regexp"
	"strings"

	"golang.org/x/image/draw"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/assets"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/settings"
)

// shownSize is the side of the picture, since a model makes little of 16 pixels.
const shownSize = 256

type textureArgs struct {
	Item string `json:"item" max:"128" jsonschema:"id of an item or block"`
}

func textureTool(path string) *tool.Tool {
	return tool.New(spec("get_item_texture", "See an item's texture, or one face of a block."), func(_ context.Context, _ *tool.Call, args textureArgs) (tool.Result, error) {
		id := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(args.Item)), " ", "_")
		if !regexp.MustCompile(`^([a-z0-9_.-]+:)?[a-z0-9_./-]+$`).MatchString(id) || !fs.ValidPath(strings.Replace(id, ":", "/", 1)) {
			return tool.Result{}, fault.New(fault.BadArgument, "%.64q is not an item's id", args.Item).WithHint("write it like diamond_sword or minecraft:oak_log")
		}
		p, err := openPack(path)
		if err != nil {
			return tool.Result{}, err
		}
		defer p.Close()
		layers := p.Layers(id)
		if len(layers) == 0 {
			return tool.Result{}, fault.New(fault.NotFound, "assets.path has no texture for %s", id).
				WithHint("check the id; a resource pack has only the textures that it changes")
		}
		picture, err := paint(p, layers)
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Data: map[string]any{"item": id, "textures": layers}, Images: []tool.Image{{MIME: "image/png", Data: picture}}}, nil
	})
}

func openPack(path string) (*assets.Pack, error) {
	const hint = "an admin can set it in " + settings.ServerFile + " to a client jar, such as .minecraft/versions/1.21.8/1.21.8.jar, or to a resource pack"
	if path == "" {
		return nil, fault.New(assets.NoAssets, "assets.path is not set, and Golem carries none of the game's art").WithHint(hint)
	}
	p, err := assets.Open(path)
	if err != nil {
		return nil, fault.New(assets.NoAssets, "assets.path: %w", err).WithHint(hint)
	}
	return p, nil
}

// paint draws the layers over each other, with sharp pixels.
func paint(p *assets.Pack, layers []string) ([]byte, error) {
	canvas := image.NewNRGBA(image.Rect(0, 0, shownSize, shownSize))
	for _, name := range layers {
		layer, frame, err := p.Texture(name)
		if err != nil {
			return nil, fault.New(fault.Failed, "texture %s in assets.path: %w", name, err).WithHint("the pack is damaged there; try another item")
		}
		draw.NearestNeighbor.Scale(canvas, image.Rect(0, 0, shownSize, shownSize*frame.Dy()/frame.Dx()), layer, frame, draw.Over, nil)
	}
	var out bytes.Buffer
	err := png.Encode(&out, canvas)
	return out.Bytes(), err
}
