package selftest

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/geom"
)

var portalChecks = []check{
	{"portals", "a frame built and lit", (*scene).lightPortal},
	{"portals", "to the Nether and back", (*scene).crossPortals},
}

func (s *scene) lightPortal() {
	s.room(overworld)
	s.give("obsidian", portal.FrameSize)
	s.give("cobblestone", 8)
	s.give("flint_and_steel", 1)
	s.enter(s.at(0, 0, 2), "survival")
	frame := portal.Frame{Corner: s.at(0, 1, 0)}
	s.play(func(t *bot.Task) error {
		if err := portal.Build(t, frame); err != nil {
			return err
		}
		return portal.Light(t, frame)
	})
	s.expectBlock(frame.Corner.Offset(1, 2, 0), "nether_portal")
	s.expectCarried("obsidian", 0)
}

// crossPortals stages both ends, or else the server would build the far one somewhere in the Nether's land.
func (s *scene) crossPortals() {
	for _, dimension := range []string{nether, overworld} {
		s.room(dimension)
		s.fill(s.at(-1, -1, 0), s.at(2, 3, 0), "obsidian")
		s.fill(s.at(0, 0, 0), s.at(1, 2, 0), "air")
		s.put(s.at(0, 0, 0), "fire")
		s.expectBlock(s.at(0, 0, 0), "nether_portal")
	}
	s.enter(s.at(0, 0, 3), "survival")
	for _, dimension := range []string{nether, overworld} {
		entrance := s.at(0, 0, 0)
		s.playWithout(func(t *bot.Task) error { return portal.Enter(t, entrance) }, state.Hurt, state.Warning)
		s.dimension = dimension
		exit := s.at(0, 0, 0)
		s.expectPlayer(dimension, "the portal by "+exit.String(), func(feet geom.Vec) bool { return feet.Dist(exit.Feet()) < 4 })
	}
}
