package player

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/tool"
)

// dropRadius is how far from its block a drop comes to rest.
const dropRadius = 4

var digAction = newAction(tool.Spec{
	Name: "mc_dig", Destructive: true,
	Description: "Walk to a block, dig it with the best tool and collect the drop: the one at x, y, z, or the nearest of a name.",
}, dig)

type digArgs struct {
	position
	Name   string `json:"name,omitempty" max:"100"`
	Count  int    `json:"count" min:"1" max:"2304" default:"1" jsonschema:"with name: how many blocks"`
	MayDig bool   `json:"mayDig,omitempty" jsonschema:"allow tunnelling to it"`
}

func dig(b *Body, args digArgs) (deed, error) {
	var (
		options gather.Options
		kinds   []*data.Block
		err     error
	)
	options.Travel.MayDig = args.MayDig
	if args.Name != "" {
		if kinds, err = findBlocks(b.Game, args.Name); err != nil {
			return refuse(err)
		}
	}
	switch {
	case !args.given() && kinds == nil:
		return refuse(fault.New(fault.BadArgument, "give x, y and z, or the name of a block"))
	case !args.given():
		return asJob(func(t *bot.Task) (tool.Result, error) {
			mined, err := gather.Mine(t, kinds, args.Count, options)
			return tool.Result{Text: fmt.Sprintf("Dug %d %s.", mined.Dug, data.Normalize(args.Name)), Data: digReport{mined.Dug, mined.Left}}, err
		})
	}
	pos, err := args.pos()
	if err != nil {
		return refuse(err)
	}
	if there := b.BlockAt(pos); kinds != nil && b.World.Loaded(pos) && !slices.Contains(kinds, there) {
		return refuse(fault.New(fault.NotFound, "the block at %v is %s, not %s", pos, there.Name, data.Normalize(args.Name)).
			WithHint("leave out the coordinates to dig the nearest"))
	}
	return asJob(digAt(pos, options))
}

type digReport struct {
	Dug  int      `json:"dug"`
	Left []string `json:"dropsLeft,omitempty"`
}

func digAt(pos geom.Pos, options gather.Options) work {
	return func(t *bot.Task) (tool.Result, error) {
		change, err := gather.Dig(t, pos, options)
		if err != nil {
			return tool.Result{}, err
		}
		text := fmt.Sprintf("Dug the %s at %v.", change.From, pos)
		if block := t.Game.Blocks().Of(change.Before); t.Self.GameMode == proto.Survival && !t.Game.Harvests(t.Inventory.Held().Item, block) {
			text += fmt.Sprintf(" It dropped nothing, for want of a %s.", skill.ToolFor(block))
		}
		haul, err := gather.Collect(t, pos.Center(), dropRadius, nil, options.Travel)
		return tool.Result{Text: text, Data: digReport{1, haul.Left}}, err
	}
}
