package player

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mind/tool"
)

var giveAction = newAction(tool.Spec{Name: "mc_give", Description: "Conjure items in creative mode. Needs no op."}, give)

type giveArgs struct {
	Name     string `json:"name,omitempty" max:"100"`
	Count    int    `json:"count" default:"1" min:"1" max:"2304"`
	Slot     *int   `json:"slot,omitempty" min:"0" max:"40" jsonschema:"to overwrite: 0-8 hotbar, 36-39 boots to helmet, 40 off hand"`
	ClearAll bool   `json:"clearAll,omitempty" jsonschema:"first destroy all you have"`
}

func give(b *Body, args giveArgs) (deed, error) {
	if err := inventory.MayConjure(b.Bot); err != nil {
		return refuse(err)
	}
	kind, err := args.kind(b.Game)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		var done []string
		if args.ClearAll {
			if err := inventory.Clear(t); err != nil {
				return tool.Result{}, err
			}
			done = append(done, "Cleared the inventory.")
		}
		var err error
		given := args.Count
		if kind != nil && args.Slot != nil {
			err = inventory.Conjure(t, window.FromPlayerIndex(*args.Slot), item.New(kind, given))
		} else if kind != nil {
			given, err = inventory.Give(t, kind, args.Count)
		}
		if kind != nil && err == nil {
			if done = append(done, fmt.Sprintf("Got %d %s.", given, kind.Name)); given < args.Count {
				err = inventory.NoRoom(kind)
			}
		}
		return tool.Result{Text: strings.Join(done, " ")}, err
	})
}

// kind is nil for a call that only clears.
func (args giveArgs) kind(game *data.Game) (*data.Item, error) {
	if args.Name == "" && args.ClearAll {
		return nil, nil
	} else if args.Name == "" {
		return nil, fault.New(fault.BadArgument, "this needs the name of an item, or clearAll")
	}
	kind, err := game.Items().Find(args.Name)
	switch {
	case err != nil:
		return nil, err
	case kind.ID == 0:
		return nil, fault.New(fault.BadArgument, "air cannot be held").WithHint("clearAll empties the inventory")
	case args.Slot != nil && args.Count > kind.StackSize:
		return nil, fault.New(fault.BadArgument, "one slot holds only %d %s", kind.StackSize, kind.Name).WithHint("leave out slot to fill several")
	}
	return kind, nil
}
