package physics

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Grip returns how the body answers its keys where it is now: the speed that a key adds in a tick,
// in blocks a tick, and the share of its level speed that a tick leaves.
func (b *Body) Grip(w *world.World) (thrust, drag float64) {
	keep, rate := b.airGrip(scene{b.rules, w, around(b.Pos)})
	switch {
	case b.Flying:
	case b.InWater:
		keep, rate = b.waterDrag()
	case b.InLava:
		keep, rate = 0.5, fluidThrust
	}
	return float64(rate), float64(keep)
}

// Clear reports whether the body would collide with nothing if it were moved by the offset.
func (b *Body) Clear(w *world.World, offset geom.Vec) bool {
	return scene{b.rules, w, around(b.Pos)}.free(b.Box().Move(offset).Grow(-epsilon, -epsilon, -epsilon), b.footing())
}
