package player

import (
	"cmp"
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mind/tool"
)

func reachEntity(t *bot.Task, e *state.Entity) error {
	_, err := travel.Approach(t, e, meetDistance, travel.Options{})
	return err
}

func attack(b *Body, args actArgs) (deed, error) {
	e, err := findEntity(b.Bot, args.Who)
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
		if e, err = findEntity(t.Bot, who); err != nil {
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
