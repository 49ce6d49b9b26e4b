package player

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mind/tool"
)

var obtainAction = newAction(tool.Spec{
	Name: "mc_obtain",
	Description: "Get an item from whatever you hold: explores, mines, hunts, makes tools, crafts and smelts. " +
		"Takes nothing that players built.",
}, obtainItem)

type obtainArgs struct {
	Name    string `json:"name" max:"100" jsonschema:"item, or a family such as log, bed or food"`
	Count   int    `json:"count" default:"1" min:"1" max:"2304" jsonschema:"total to hold"`
	Preview bool   `json:"preview,omitempty" jsonschema:"only show the plan"`
	Stay    bool   `json:"stay,omitempty" jsonschema:"do not climb out of the mine"`
}

func obtainItem(b *Body, args obtainArgs) (deed, error) {
	kinds, err := findItems(b.Game, args.Name)
	if err != nil {
		return refuse(err)
	}
	switch err := (obtain.Amount{Item: kinds[0], Count: args.Count}).Check(); {
	case err != nil:
		return refuse(err)
	case args.Preview:
		return besideJob(previewObtain(kinds, args.Count))
	case b.Self.GameMode == proto.Creative:
		return refuse(fault.New(fault.Denied, "nothing drops in creative mode").WithHint("take any item with mc_give"))
	case b.Self.GameMode != proto.Survival:
		return refuse(fault.New(fault.Denied, "nothing can be mined in adventure or spectator mode").
			WithHint("use mc_craft and mc_container, or ask an operator for survival mode"))
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		want, err := obtain.Easiest(t, kinds, args.Count)
		if err != nil {
			return tool.Result{}, err
		}
		got, err := obtain.Get(t, want, obtain.Options{Stay: args.Stay})
		text := fmt.Sprintf("You hold %d %s.", got.Held, got.Item)
		if got.Depth > 0 {
			text += fmt.Sprintf(" You are %d blocks below the ground; mc_move gets out with mayDig and mayPlace.", got.Depth)
		}
		return tool.Result{Text: text, Data: got}, err
	})
}

func previewObtain(kinds []*data.Item, count int) work {
	return func(t *bot.Task) (tool.Result, error) {
		want, err := obtain.Easiest(t, kinds, count)
		if err != nil {
			return tool.Result{}, err
		}
		plan, err := obtain.Preview(t, want)
		if err != nil {
			return tool.Result{}, err
		}
		text := fmt.Sprintf("The plan for %v. Nothing was done.", want)
		if len(plan) == 0 {
			text = fmt.Sprintf("You already hold %v.", want)
		}
		return tool.Result{Text: text, Data: map[string][]string{"steps": plan.Lines()}}, nil
	}
}
