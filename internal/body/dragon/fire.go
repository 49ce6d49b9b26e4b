package dragon

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/world"
)

// walk puts out fires, the nearest first, for as long as there is no way. Those that beds leave on bedrock burn for ever.
func walk(t *bot.Task, goal path.Goal, until func() bool) error {
	const mostFires = 12
	for doused := 0; ; doused++ {
		_, err := travel.Go(t, goal, travel.Options{Until: until})
		if !fault.Is(err, path.NoRoute) || doused == mostFires {
			return err
		}
		if found, failure := douse(t); failure != nil {
			return failure
		} else if !found {
			return err
		}
	}
}

func douse(t *bot.Task) (found bool, err error) {
	const radius = 4
	for pos := range t.World.Nearest(t.Body.Pos.Block(), radius, world.StatesOf(t.Game.Blocks().Named("fire"))) {
		if skill.InReach(t.Bot, pos) {
			_, err := skill.Dig(t, pos, skill.DigOptions{})
			return true, err
		}
	}
	return false, nil
}
