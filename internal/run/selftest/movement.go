package selftest

import (
	"context"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/body/travel/course"
	"github.com/golem/golem/internal/mc/geom"
)

// movementChecks takes the obstacles in each direction by turns.
func movementChecks() (checks []check) {
	for i, o := range course.Obstacles {
		checks = append(checks, check{"movement", o.Name, func(s *scene) { s.pass(o, geom.Compass[i%len(geom.Compass)]) }})
	}
	return checks
}

func (s *scene) pass(o course.Obstacle, ahead geom.Face) {
	s.empty(overworld)
	start, goal, fills := o.Lay(s.at(0, 0, 0), ahead)
	for _, f := range fills {
		s.fill(f.From, f.To, f.Block)
	}
	s.give("iron_pickaxe", 1)
	s.give("dirt", 16)
	if o.Options.Fly {
		s.enter(start, "creative")
	} else {
		s.enter(start, "survival")
	}
	s.play(func(t *bot.Task) error {
		if _, err := travel.Go(t, path.Block(goal), o.Options); err != nil {
			return err
		}
		// The server is asked within the job, since a body that has none swims up.
		return t.Await(func(ctx context.Context) error {
			return s.attempt(ctx, func(s *scene) {
				s.expectPlayer(overworld, goal.String(), func(feet geom.Vec) bool { return path.Block(goal).Reached(nil, feet) })
			})
		})
	})
}
