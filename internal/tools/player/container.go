package player

import (
	"cmp"
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mind/tool"
)

var containerAction = newAction(tool.Spec{
	Name:        "mc_container",
	Description: "Walk to a chest, barrel, furnace or the like and list, take or put items. Answers with its contents.",
}, container)

type containerArgs struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Z      int    `json:"z"`
	Action string `json:"action" enum:"list,take,put" default:"list"`
	Name   string `json:"name,omitempty" max:"100" jsonschema:"item, or * for all"`
	Count  int    `json:"count,omitempty" min:"1" max:"3456" jsonschema:"default: all"`
}

type containerReport struct {
	Moved    *int           `json:"moved,omitempty"`
	Contents map[string]int `json:"contents"`
	// Furnace has the input, the fuel and the output.
	Furnace   map[string]string `json:"furnace,omitempty"`
	Details   []itemDetails     `json:"details,omitempty"`
	FreeSlots int               `json:"freeSlots"`
	Uncertain bool              `json:"uncertain,omitempty"`
}

func container(b *Body, args containerArgs) (deed, error) {
	pos, err := position{&args.X, &args.Y, &args.Z}.pos()
	if err != nil {
		return refuse(err)
	}
	var kind *data.Item
	switch {
	case args.Action == "list", args.Name == "*":
	case args.Name == "":
		return refuse(fault.New(fault.BadArgument, "%s needs the name of an item", args.Action).WithHint(`"*" moves everything`))
	default:
		if kind, err = b.Game.Items().Find(args.Name); err != nil {
			return refuse(err)
		}
	}
	count := cmp.Or(args.Count, workshop.All)
	return asJob(func(t *bot.Task) (tool.Result, error) {
		var (
			shop  workshop.Workshop
			visit workshop.Visit
			err   error
		)
		switch args.Action {
		case "take":
			visit, err = shop.Take(t, pos, kind, count)
		case "put":
			visit, err = shop.Put(t, pos, kind, count)
		default:
			visit, err = shop.List(t, pos)
		}
		if visit.Slots == nil {
			return tool.Result{}, err
		}
		report, labelled := b.describeVisit(visit)
		text := fmt.Sprintf("Looked into the %s.", t.BlockAt(pos).Name)
		if args.Action != "list" {
			report.Moved, text = &visit.Moved, fmt.Sprintf("Moved %d items.", visit.Moved)
		}
		return tool.Result{Text: text, Data: report, Untrusted: labelled}, err
	})
}

func (b *Body) describeVisit(visit workshop.Visit) (report containerReport, labelled bool) {
	report = containerReport{Contents: map[string]int{}, Uncertain: visit.Uncertain}
	for _, stack := range visit.Slots {
		if stack.Empty() {
			report.FreeSlots++
			continue
		}
		report.Contents[stack.Name()] += stack.Count
		if details, special := b.detailsOf(stack); special {
			report.Details, labelled = append(report.Details, details), labelled || details.Label != ""
		}
	}
	if slots := visit.Slots; visit.Layout.Kind == window.Furnace {
		report.Furnace = map[string]string{
			"input": slots[window.InputSlot].String(), "fuel": slots[window.FuelSlot].String(), "output": slots[window.OutputSlot].String(),
		}
	}
	return report, labelled
}
