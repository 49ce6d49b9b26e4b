package player

import (
	"cmp"
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/workshop"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mind/tool"
)

var craftAction = newAction(tool.Spec{
	Name:        "mc_craft",
	Description: "Craft count more of an item from what you carry. Uses a nearby crafting table, or places yours and takes it back.",
}, craft)

var smeltAction = newAction(tool.Spec{
	Name:        "mc_smelt",
	Description: "Smelt or cook what you carry (name what goes in) and wait for it. Picks the fuel; uses a nearby furnace or yours.",
}, smelt)

type workArgs struct {
	Name    string `json:"name" max:"100"`
	Count   int    `json:"count" default:"1" min:"1" max:"2304"`
	Preview bool   `json:"preview,omitempty" jsonschema:"only say what it takes"`
}

// stationReport says what work would have to stand at.
type stationReport struct {
	Station string `json:"station,omitempty"`
}

func craft(b *Body, args workArgs) (deed, error) {
	kind, err := findItem(b.Game, args.Name)
	if err != nil {
		return refuse(err)
	}
	quote, err := workshop.QuoteCraft(b.Game, &b.Inventory, kind, args.Count)
	switch {
	case err != nil:
		return refuse(err)
	case args.Preview && quote.NeedsTable:
		return answer(tool.Result{Data: tool.Merged{quote, b.stationFor("crafting_table")}})
	case args.Preview:
		return answer(tool.Result{Data: quote})
	case len(quote.Missing) > 0:
		return refuse(quote.Shortage(kind, args.Count))
	}
	return asJob(atStations(func(t *bot.Task, shop *workshop.Workshop) (tool.Result, error) {
		crafted, err := shop.Craft(t, kind, args.Count)
		return tool.Result{Text: fmt.Sprintf("Crafted %d %s.", crafted.Made, kind.Name), Data: map[string]int{"made": crafted.Made}}, err
	}))
}

func smelt(b *Body, args workArgs) (deed, error) {
	kind, err := findCarried(b.Bot, args.Name)
	if err != nil {
		return refuse(err)
	}
	order := workshop.Order{Input: kind, Count: args.Count}
	quote, err := workshop.QuoteSmelt(b.Game, &b.Inventory, order)
	switch {
	case err != nil:
		return refuse(err)
	case args.Preview:
		return answer(tool.Result{Data: tool.Merged{quote, b.stationFor("furnace")}})
	}
	if err := order.Check(&b.Inventory); err != nil {
		return refuse(err)
	}
	return asJob(atStations(func(t *bot.Task, shop *workshop.Workshop) (tool.Result, error) {
		smelted, err := shop.Smelt(t, order)
		return tool.Result{Text: fmt.Sprintf("Smelted %d %s.", smelted.Made, quote.Product), Data: smelted}, err
	}))
}

func (b *Body) stationFor(block string) stationReport {
	if pos, near := new(workshop.Workshop).Station(b.Bot, block); near {
		return stationReport{fmt.Sprintf("the %s at %v", block, pos)}
	}
	if b.Inventory.Count(b.Game.Items().Named(block)) > 0 {
		return stationReport{"the " + block + " that you carry"}
	}
	return stationReport{"missing: no " + block + " is near or carried"}
}

// atStations gives work a workshop, which is packed up afterwards even if the work fails.
func atStations(w func(*bot.Task, *workshop.Workshop) (tool.Result, error)) work {
	return func(t *bot.Task) (tool.Result, error) {
		var shop workshop.Workshop
		result, err := w(t, &shop)
		if t.Stopping() == nil {
			// A station that stays behind is reported, and does not undo what was made.
			_ = shop.PackUp(t)
			err = cmp.Or(t.Stopping(), err)
		}
		if standing := shop.Standing(); len(standing) > 0 {
			result.Text += fmt.Sprintf(" Your %s still stands at %v.", t.BlockAt(standing[0]).Name, standing[0])
			result.Data = tool.Merged{result.Data, map[string]geom.Pos{"leftStanding": standing[0]}}
		}
		return result, err
	}
}
