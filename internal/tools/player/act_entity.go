package player

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/tool"
)

func reachEntity(t *bot.Task, e *state.Entity) error {
	_, err := travel.Approach(t, e, meetDistance, travel.Options{})
	return err
}

// findPrey is findEntity that takes a player or a pet only by its own name or id, never by its kind.
func findPrey(b *bot.Bot, who string) (*state.Entity, error) {
	e, err := findEntity(b, who)
	if err != nil || !combat.Spared(e) || strings.EqualFold(e.Name, who) || !isCalled(e, who) {
		return e, err
	}
	wild := func(e *state.Entity) bool { return isCalled(e, who) && !e.Died && !combat.Spared(e) }
	if other := b.Entities.Nearest(b.Body.Pos, math.MaxInt32, wild); other != nil {
		return other, nil
	}
	return nil, fault.New(fault.Denied, "every %.40s in view is a player, or has been tamed or named by one", who).
		WithHint("look for another; if you really mean the nearest, give its id, %d", e.ID)
}

func attack(b *Body, args actArgs) (deed, error) {
	e, err := findPrey(b.Bot, args.Who)
	if err != nil {
		return refuse(err)
	}
	count := cmp.Or(args.Count, 1)
	if e.Type.Category == data.Player || !e.Type.Living {
		return asJob(strike(e, count))
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		killed, err := hunt(t, e, args.Who, count)
		return tool.Result{Text: fmt.Sprintf("Killed %d %s.", killed, e), Data: map[string]int{"killed": killed}}, err
	})
}

// hunt kills one after another and collects their drops.
func hunt(t *bot.Task, e *state.Entity, who string, count int) (killed int, err error) {
	for {
		if err := combat.Kill(t, e); err != nil {
			return killed, err
		}
		killed++
		if _, err := gather.Collect(t, e.Pos, dropRadius, nil, travel.Options{}); err != nil || killed == count {
			return killed, err
		}
		if e, err = findPrey(t.Bot, who); err != nil {
			return killed, err
		}
	}
}

func strike(e *state.Entity, count int) work {
	return func(t *bot.Task) (tool.Result, error) {
		var (
			blows int
			err   error
		)
		for blows < count && !e.Died && !e.Gone && err == nil {
			if err = combat.Strike(t, e); err == nil {
				blows++
			}
		}
		return tool.Result{Text: fmt.Sprintf("Hit %s %d time(s).", e, blows), Data: map[string]int{"blows": blows}}, err
	}
}

func mount(b *Body, args actArgs) (deed, error) {
	e, err := findEntity(b.Bot, cmp.Or(args.Who, "boat"))
	if err != nil {
		return refuse(err)
	}
	return asJob(func(t *bot.Task) (tool.Result, error) {
		err := reachEntity(t, e)
		if err == nil {
			err = skill.Mount(t, e)
		}
		return tool.Result{Text: fmt.Sprintf("You ride the %s.", e)}, err
	})
}

func dismount(b *Body, _ actArgs) (deed, error) {
	if b.Self.Vehicle == nil {
		return answer(tool.Result{Text: "You were not riding anything."})
	}
	return asJob(func(t *bot.Task) (tool.Result, error) { return tool.Result{Text: "You got off."}, skill.Dismount(t) })
}
