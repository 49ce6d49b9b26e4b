package player

import (
	"cmp"
	"fmt"
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mind/tool"
)

func equip(b *Body, args actArgs) (deed, error) {
	kind, err := args.item(b)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		slot, err := inventory.Equip(t, kind)
		format := "You hold the %s."
		if slot == window.OffhandSlot {
			format = "You have the %s in your off hand."
		} else if slot <= window.FeetSlot {
			format = "You wear the %s."
		}
		return tool.Result{Text: fmt.Sprintf(format, kind.Name)}, err
	})
}

func eat(b *Body, args actArgs) (deed, error) {
	kind, err := args.optionalItem(b)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		eaten, err := inventory.Eat(t, kind)
		if err != nil {
			return tool.Result{}, err
		}
		return tool.Result{Text: fmt.Sprintf("Ate %s.", eaten.Name), Data: map[string]int{"food": t.Self.Food}}, nil
	})
}

// toss throws all of an item unless there is a count.
func toss(b *Body, args actArgs) (deed, error) {
	kind, err := args.item(b)
	if err != nil {
		return refuse(err)
	}
	if owned(&b.Inventory)[kind.Name] == 0 {
		return refuse(inventory.Lacking(kind))
	}
	aim, err := aimToss(b, args)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		if err := aim(t); err != nil {
			return tool.Result{}, err
		}
		tossed, err := inventory.Toss(t, kind, cmp.Or(args.Count, math.MaxInt32))
		return tool.Result{Text: fmt.Sprintf("Threw %d %s.", tossed, kind.Name)}, err
	})
}

// aimToss goes up to whoever should get the items, and looks at their feet so as not to throw past them.
func aimToss(b *Body, args actArgs) (bot.Work, error) {
	switch {
	case args.Who != "":
		e, err := findEntity(b.Bot, args.Who)
		return func(t *bot.Task) error {
			if err := reachEntity(t, e); err != nil {
				return err
			}
			return skill.LookAt(t, e.Pos)
		}, err
	case args.given():
		pos, err := args.pos()
		return func(t *bot.Task) error { return skill.LookAt(t, pos.Center()) }, err
	}
	return func(*bot.Task) error { return nil }, nil
}
