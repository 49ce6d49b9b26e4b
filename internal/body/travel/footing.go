package travel

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/pilot"
)

// brakeTicks is enough to stop on ice.
const brakeTicks = 60

// findFooting is for a trip that was cancelled with frames left to play. A body that let go of its keys over
// a gap or short of an edge would fall, so a reflex plays on until letting go is safe.
func (tr *trip) findFooting(frames []pilot.Frame) {
	end, floor := tr.Body.Pos, tr.Body.Pos.Y
	for _, frame := range frames {
		end, floor = frame.Pos, min(floor, frame.Pos.Y)
	}
	safe := func() bool { return pilot.Settles(tr.World, tr.Body, floor, tr.options.Portals) }
	if safe() {
		return
	}
	frames = slices.Clone(frames)
	tr.Interrupt("find footing", func(t *bot.Task) error {
		for ; len(frames) > 0 && !safe() && tr.pilot.Holds(t.World, tr.mover(), frames); frames = frames[1:] {
			tr.press(frames[0])
			if err := t.Tick(); err != nil {
				return err
			}
		}
		_, err := t.Until(brakeTicks, func() bool {
			t.Keys = pilot.Stay(t.World, &t.Body, end)
			return safe()
		})
		return err
	})
}
