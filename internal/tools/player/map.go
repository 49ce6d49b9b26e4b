package player

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/chart"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/tool"
)

// The radii of a map for which none is given.
const (
	charsRadius   = 12
	pictureRadius = 48
)

var mapAction = newAction(tool.Spec{
	Name: "mc_map", ReadOnly: true, Description: "See the ground from above, with coordinates and heights. Indoors it shows your level. Format view is through your eyes.",
}, drawMap)

type mapArgs struct {
	Radius int    `json:"radius,omitempty" min:"1" max:"128"`
	Format string `json:"format" enum:"chars,image,view" default:"chars"`
	Out    string `json:"out,omitempty" max:"200" jsonschema:"file name for the image"`
}

var markKinds = map[data.Category]chart.MarkKind{
	data.Player: chart.Player, data.Hostile: chart.Monster, data.Passive: chart.Animal, data.Neutral: chart.Animal,
}

func drawMap(b *Body, args mapArgs) (deed, error) {
	switch args.Format {
	case "view":
		return drawView(b, args)
	case "chars":
		c := b.chart(cmp.Or(args.Radius, charsRadius))
		drawing := c.Chars()
		return answer(tool.Result{Text: drawing, Data: map[string]any{"center": c.Feet}})
	}
	c := b.chart(cmp.Or(args.Radius, pictureRadius))
	name, legend := cmp.Or(args.Out, "map"), chart.PictureLegend
	if c.Roofed() {
		legend += " You are under a roof, so this is a cut at the height of your head: dark is solid."
	}
	return b.showPicture(name, legend, map[string]any{"center": c.Feet, "radius": c.Radius}, func() image.Image { return c.Picture() })
}

// showPicture draws beside the bot's goroutine, saves the picture, and adds it and its file to a result.
func (b *Body) showPicture(name, text string, facts map[string]any, draw func() image.Image) (deed, error) {
	tree := b.Memory()
	return besideJob(func(t *bot.Task) (tool.Result, error) {
		var (
			picture bytes.Buffer
			saved   string
		)
		err := t.Await(func(context.Context) (err error) {
			if err = png.Encode(&picture, draw()); err == nil {
				saved, err = tree.WritePNG(name, picture.Bytes())
			}
			return err
		})
		if err != nil {
			return tool.Result{}, err
		}
		facts["file"] = tree.Path(saved)
		return tool.Result{Text: text, Data: facts, Images: []tool.Image{{MIME: "image/png", Data: picture.Bytes()}}}, nil
	})
}

func (b *Body) chart(radius int) chart.Chart {
	c := chart.Chart{World: b.World.Snapshot(), Feet: b.Body.Pos.Block(), Radius: radius}
	for _, e := range b.Entities.Near(b.Body.Pos, 2*float64(radius)) {
		if kind, marked := markKinds[e.Type.Category]; marked && !e.Died {
			c.Marks = append(c.Marks, chart.Mark{Pos: e.Pos.Block(), Kind: kind})
		}
	}
	slices.SortStableFunc(c.Marks, func(a, b chart.Mark) int { return cmp.Compare(a.Kind, b.Kind) })
	c.Marks = append(c.Marks, chart.Mark{Pos: c.Feet, Kind: chart.Self})
	return c
}
