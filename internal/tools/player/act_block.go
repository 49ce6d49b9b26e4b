package player

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/mind/tool"
)

// bedRadius is how far sleep looks for a bed.
const bedRadius = 32

func place(b *Body, args actArgs) (deed, error) {
	pos, err := args.pos()
	if err != nil {
		return refuse(err)
	}
	var how skill.PlaceOptions
	if strings.Contains(args.Name, "[") {
		if how.Like, err = b.Game.Blocks().Parse(args.Name); err != nil {
			return refuse(err)
		}
		args.Name = b.Game.Blocks().Of(how.Like).Item
	}
	if args.Name == "" {
		args.Name = nameOf(*b.Inventory.Held())
	}
	kind, err := args.item(b)
	if err != nil {
		return refuse(err)
	}
	if isBucket(kind) {
		return asJob(useBucket(pos, kind))
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		change, err := gather.Place(t, pos, kind, how, travel.Options{})
		return tool.Result{Text: fmt.Sprintf("Placed %s at %v.", t.Game.Blocks().Format(change.After), pos)}, err
	})
}

func isBucket(kind *data.Item) bool {
	return kind != nil && (kind.Name == "bucket" || kind.Name == "water_bucket" || kind.Name == "lava_bucket")
}

func useBucket(pos geom.Pos, bucket *data.Item) work {
	return func(t *bot.Task) (tool.Result, error) {
		if err := gather.Reach(t, pos, travel.Options{}); err != nil {
			return tool.Result{}, err
		}
		change, err := skill.UseBucket(t, pos, bucket)
		return tool.Result{Text: fmt.Sprintf("The %s at %v is now %s.", change.From, pos, change.To)}, err
	}
}

func breakBlock(_ *Body, args actArgs) (deed, error) {
	pos, err := args.pos()
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		change, err := gather.Dig(t, pos, gather.Options{})
		return tool.Result{Text: fmt.Sprintf("Broke the %s at %v, without going after its drop.", change.From, pos)}, err
	})
}

func use(b *Body, args actArgs) (deed, error) {
	kind, err := args.optionalItem(b)
	if err != nil {
		return refuse(err)
	}
	approach, click := func(*bot.Task) error { return nil }, skill.UseItem
	switch {
	case args.Who != "":
		e, err := findEntity(b.Bot, args.Who)
		if err != nil {
			return refuse(err)
		}
		approach = func(t *bot.Task) error { return reachEntity(t, e) }
		click = func(t *bot.Task) (skill.Effect, error) { return skill.UseOn(t, e) }
	case args.given():
		pos, err := args.pos()
		if err != nil {
			return refuse(err)
		}
		if isBucket(kind) {
			return asJob(useBucket(pos, kind))
		}
		approach = func(t *bot.Task) error { return gather.Reach(t, pos, travel.Options{}) }
		click = func(t *bot.Task) (skill.Effect, error) { return gather.Use(t, pos, travel.Options{}) }
		if kind != nil && (strings.HasSuffix(kind.Name, "_boat") || strings.HasSuffix(kind.Name, "_raft")) {
			click = func(t *bot.Task) (skill.Effect, error) { // a boat goes where the view meets the water
				if err := skill.LookAt(t, pos.Center().Add(geom.V(0, 0.3, 0))); err != nil {
					return skill.Effect{}, err
				}
				return skill.UseItem(t)
			}
		}
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		err := approach(t)
		if err == nil && kind != nil {
			err = inventory.Hold(t, kind)
		}
		if err != nil {
			return tool.Result{}, err
		}
		effect, err := click(t)
		result := tool.Result{Text: "Used.", Data: map[string]any{"effect": effect}}
		if effect.Window != "" {
			result.Text = "A window opened and was closed again. mc_container, mc_craft and mc_smelt work in windows."
			err = inventory.Close(t)
		}
		return result, err
	})
}

func sleep(b *Body, args actArgs) (deed, error) {
	bed, err := b.findBed(args.position)
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		err := gather.Sleep(t, bed, travel.Options{})
		return tool.Result{Text: fmt.Sprintf("You lay in the bed at %v and are up again. It is %s.", bed, timeOfDay(&t.Clock))}, err
	})
}

func (b *Body) findBed(at position) (geom.Pos, error) {
	if at.given() {
		return at.pos()
	}
	blocks := b.Game.Blocks()
	free := world.StatesWhere(b.Game, func(s data.State) bool { return blocks.Is(s, data.Bed) && blocks.Get(s, "occupied") != "true" })
	for pos := range b.World.Nearest(b.Body.Pos.Block(), bedRadius, free) {
		return pos, nil
	}
	return geom.Pos{}, fault.New(fault.NotFound, "there is no free bed within %d blocks", bedRadius).
		WithHint("get a white_bed with mc_obtain, and put it down with mc_act place")
}
