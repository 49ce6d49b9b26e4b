package combat

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	fleeTicks = 20 * bot.TicksPerSecond
	// heeded is how many of the nearest monsters a flight keeps away from.
	heeded = 8
)

// Flee runs to a place that is a distance from where a foe now is, and out of the sight of the other
// monsters in view. It fails as travel.Go does.
func Flee(t *bot.Task, foe *state.Entity, distance float64) error {
	goal := refuge{foe: foe.Pos, distance: distance}
	for _, m := range monstersWithin(t.Bot, distance+sightRange) {
		goal.others = append(goal.others, m.Pos)
	}
	goal.others = goal.others[:min(len(goal.others), heeded)]
	_, err := travel.Go(t, goal, travel.Options{MaxTicks: fleeTicks})
	return err
}

// refuge is the path.Goal of a flight.
type refuge struct {
	foe      geom.Vec
	distance float64
	others   []geom.Vec
}

// Distance counts double, so that a search turns from a monster at once instead of slipping past it.
func (r refuge) Distance(feet geom.Vec) float64 {
	feet = feet.Block().Feet()
	short := r.distance - feet.Dist(r.foe)
	for _, other := range r.others {
		short = max(short, min(sightRange, r.distance)-feet.Dist(other))
	}
	return 2 * max(short, 0)
}

// Reached wants dry land, since a swimmer can neither dodge nor outrun anything.
func (r refuge) Reached(w *world.World, feet geom.Vec) bool {
	return r.Distance(feet) == 0 && !w.Game().Blocks().Is(w.State(feet.Block()), data.Water)
}

func (r refuge) String() string {
	return fmt.Sprintf("%g blocks away from %v", r.distance, r.foe.Block())
}
