package player

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

// A hut's plot is sought this far from the body, or from a place that the call names.
const plotRadius, namedPlotRadius = 32, 6

// begunHut is a hut that is not finished, which the next call carries on.
type begunHut struct {
	dimension string
	plot      build.Plot
}

type hutReport struct {
	Inside geom.Pos `json:"inside"`
	Door   geom.Pos `json:"door"`
}

func buildHut(b *Body, args buildArgs) (deed, error) {
	wall, err := b.Game.Blocks().Parse(b.wallName(args.Name))
	if err != nil {
		return refuse(err)
	}
	if blocks := b.Game.Blocks(); !blocks.Is(wall, data.FullCube) || blocks.Is(wall, data.Falling) {
		return refuse(fault.New(fault.BadArgument, "%s would not make walls and a roof", blocks.Of(wall).Name).WithHint("name a full block, such as cobblestone or planks"))
	}
	plot, err := b.plotFor(args)
	if err != nil {
		return refuse(err)
	}
	design, where := build.Hut(b.World, plot, wall, b.doorFor(plot)), hutReport{plot.Middle, plot.Doorway()}
	if args.Preview {
		preview, err := build.Survey(b.Bot, design, args.options())
		return deed{answer: tool.Result{Text: previewText(preview), Data: tool.Merged{preview, where}}}, err
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		dimension := t.Dimension
		result, err := b.runBuild(t, design, args.options())
		if b.hut = nil; err == nil {
			err = plot.Enter(t)
		} else if result.Placed+result.Already > 0 && result.Refused == nil {
			b.hut = &begunHut{dimension, plot}
		}
		return tool.Result{Text: fmt.Sprintf("You are in the finished hut at %v, with the door shut.", plot.Middle), Data: tool.Merged{result, where}}, err
	})
}

// wallName reads wood or planks as the planks of which the most is carried, or can be made.
func (b *Body) wallName(typed string) string {
	if word := data.Normalize(typed); word != "wood" && word != "planks" {
		return cmp.Or(typed, "cobblestone")
	}
	const planksInLog = 4
	held, best, most := owned(&b.Inventory), "oak_planks", 0
	for _, kind := range b.Game.Items().All() {
		wood, isPlanks := strings.CutSuffix(kind.Name, "_planks")
		if count := held[kind.Name] + planksInLog*held[wood+"_log"]; isPlanks && count > most {
			best, most = kind.Name, count
		}
	}
	return best
}

func (b *Body) plotFor(args buildArgs) (build.Plot, error) {
	near, radius := b.Body.Pos.Block(), plotRadius
	if args.X1 != nil && args.Z1 != nil {
		named, err := position{args.X1, &near.Y, args.Z1}.pos()
		if err != nil {
			return build.Plot{}, err
		}
		near, radius = named, namedPlotRadius
	}
	const errand = 128 // blocks that the body may have gone for materials
	if hut := b.hut; hut != nil && hut.dimension == b.Dimension {
		if far := hut.plot.Middle.Sub(near).Corner().Flat().Len(); far <= namedPlotRadius || radius == plotRadius && far <= errand {
			return hut.plot, nil
		}
	}
	return build.FindPlot(b.World, near, radius)
}

// doorFor returns the door that is already there or is carried, or else one of a wood that is carried.
func (b *Body) doorFor(plot build.Plot) data.State {
	blocks := b.Game.Blocks()
	names := []string{b.BlockAt(plot.Doorway()).Name}
	for _, suffix := range [...]string{"_door", "_planks", "_log"} {
		for _, stack := range b.Inventory.Slots[1:] {
			if wood, ok := strings.CutSuffix(stack.Name(), suffix); ok {
				names = append(names, wood+"_door")
			}
		}
	}
	for _, name := range names {
		if door := blocks.Named(name); door != nil && blocks.Is(door.Default, data.Door) && blocks.Is(door.Default, data.OpensByHand) {
			return door.Default
		}
	}
	return blocks.Named("oak_door").Default
}
