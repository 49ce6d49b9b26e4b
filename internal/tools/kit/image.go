package kit

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/memory"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/picture"
)

const (
	// shownSide is the most pixels each way that providers pass to a model unscaled.
	shownSide = 1568
	cellSide  = 512
	// maxEmbedded bounds the bytes of the pictures that one SVG refers to.
	maxEmbedded = 32 << 20
)

type imageArgs struct {
	Action  string   `json:"action" enum:"info,render,embed,grid"`
	Path    string   `json:"path,omitempty"`
	SVG     string   `json:"svg,omitempty"`
	Paths   []string `json:"paths,omitempty" max:"36"`
	Columns int      `json:"columns,omitempty" min:"1"`
	Out     string   `json:"out,omitempty"`
}

func (k Kit) imageTool() *tool.Tool {
	return newTool(k, tool.Spec{
		Name: "mc_kit_image", Description: "render: svg (or the file at path) to PNG out. embed: a tag that puts picture path in an SVG. grid: paths on one sheet.",
	}, k.useImage)
}

func (k Kit) useImage(ctx context.Context, tree memory.Tree, args imageArgs) (tool.Result, error) {
	switch args.Action {
	case "render":
		return k.render(ctx, tree, args)
	case "grid":
		return grid(tree, args)
	}
	content, err := tree.ReadSource(args.Path)
	if err != nil {
		return tool.Result{}, err
	}
	info, err := picture.Inspect(content)
	if err != nil {
		return tool.Result{}, fmt.Errorf("%s: %w", args.Path, err)
	}
	if args.Action == "info" {
		return tool.Result{Data: tool.Merged{info, map[string]int{"bytes": len(content)}}}, nil
	}
	// The picture's bytes would cost a model thousands of tokens, so render fills them in.
	tag := fmt.Sprintf(`<image href="%s" x="0" y="0" width="%d" height="%d"/>`, html.EscapeString(args.Path), info.Width, info.Height)
	return tool.Result{Text: "Put this tag in an SVG, and render that.", Data: tool.Merged{map[string]string{"tag": tag}, info}}, nil
}

func (k Kit) render(ctx context.Context, tree memory.Tree, args imageArgs) (result tool.Result, err error) {
	document := args.SVG
	if document == "" {
		if _, document, err = tree.ReadText(args.Path); err != nil {
			return result, fmt.Errorf("render needs svg, or the path of one: %w", err)
		}
	}
	if document, err = embedPictures(tree, strings.TrimSpace(document)); err != nil {
		return result, err
	}
	var fonts [][]byte
	if file := k.Settings().FontPath; file != "" {
		font, err := os.ReadFile(file)
		if err != nil {
			return result, fault.New(fault.Failed, "%w", err).WithHint("the user can correct fontPath in config.json")
		}
		fonts = append(fonts, font)
	}
	drawn, err := k.RenderSVG(ctx, []byte(document), fonts...)
	if err != nil {
		return result, err
	}
	return keepPicture(tree, cmp.Or(args.Out, "image"), drawn)
}

var imageLink = regexp.MustCompile(`(<image\b[^>]*?\bhref\s*=\s*["'])([^"']*)`)

// embedPictures replaces each link to a picture with its bytes.
func embedPictures(tree memory.Tree, document string) (_ string, err error) {
	size := 0
	document = imageLink.ReplaceAllStringFunc(document, func(tag string) string {
		parts := imageLink.FindStringSubmatch(tag)
		if err != nil || strings.HasPrefix(parts[2], "data:") {
			return tag
		}
		var content []byte
		if content, err = tree.ReadSource(html.UnescapeString(parts[2])); err == nil {
			content, err = shrunk(content, parts[2])
		}
		if size += len(content); size > maxEmbedded {
			err = fault.New(fault.BadArgument, "the SVG's pictures have over %d MiB", maxEmbedded>>20).WithHint("use fewer")
		}
		return parts[1] + "data:image/png;base64," + base64.StdEncoding.EncodeToString(content)
	})
	return document, err
}

func grid(tree memory.Tree, args imageArgs) (tool.Result, error) {
	if len(args.Paths) == 0 {
		return tool.Result{}, fault.New(fault.BadArgument, "grid needs paths")
	}
	cells := make([]picture.Cell, len(args.Paths))
	for i, name := range args.Paths {
		content, err := tree.ReadSource(name)
		if err != nil {
			return tool.Result{}, err
		}
		if cells[i].Image, err = picture.Decode(content, cellSide); err != nil {
			return tool.Result{}, fmt.Errorf("%s: %w", name, err)
		}
		cells[i].Caption = fmt.Sprint(i+1, " ", path.Base(name))
	}
	return keepPicture(tree, cmp.Or(args.Out, "grid"), picture.Encode(picture.Grid(cells, args.Columns)))
}

func keepPicture(tree memory.Tree, name string, png []byte) (tool.Result, error) {
	name, err := tree.WritePNG(name, png)
	if err != nil {
		return tool.Result{}, err
	}
	result, err := showPicture(png, name)
	result.Data = map[string]string{"path": name, "file": tree.Path(name)}
	return result, err
}

func showPicture(content []byte, name string) (tool.Result, error) {
	png, err := shrunk(content, name)
	if err != nil {
		return tool.Result{}, err
	}
	return tool.Result{Text: "This is " + name + ".", Images: []tool.Image{{MIME: "image/png", Data: png}}}, nil
}

func shrunk(content []byte, name string) ([]byte, error) {
	img, err := picture.Decode(content, shownSide)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return picture.Encode(img), nil
}
