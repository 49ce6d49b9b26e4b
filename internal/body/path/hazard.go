package path

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// Hazard reports whether a body is doing what no route would: touching something harmful or a
// portal that is not allowed, trampling a field, or reaching into a chunk that has not loaded.
func Hazard(w *world.World, body *physics.Body, portals bool) bool {
	const clearance = 0.05
	classes, shunned := classesOf(w.Game()), shunnedBy(portals)
	box := body.Box().Grow(clearance, 0, clearance)
	low, high := box.Min.Block(), box.Max.Block()
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			chunk := w.Column(geom.P(x, 0, z).Chunk())
			if chunk == nil {
				return true
			}
			for y := low.Y; y <= high.Y; y++ {
				if classes.of(chunk.State(x, y, z)).is(shunned) {
					return true
				}
			}
			if !body.OnGround {
				continue
			}
			floor := classes.of(chunk.State(x, body.Pos.Add(geom.Vec{Y: -0.2}).Block().Y, z))
			if floor.hurtsUnderfoot() || floor.is(fragile) && body.Landed > 0.5 {
				return true
			}
		}
	}
	return false
}

// DoorInTheWay returns a door, gate or hatch that must be swung before a body can go from one step
// to the next.
func DoorInTheWay(w *world.World, from, to Step) (door geom.Pos, found bool) {
	high := geom.V(float64(from.Pos.X)+0.5, from.Feet.Y, float64(from.Pos.Z)+0.5)
	low := geom.V(float64(to.Pos.X)+0.5, to.Feet.Y, float64(to.Pos.Z)+0.5)
	if low.Y > high.Y {
		low, high = high, low
	}
	// The body goes across at the higher level, and up or down in the column of the lower.
	body, way := geom.BodyBox(high, physics.Width, physics.Standing.Height()), low.Sub(high)
	across, upright := body.Stretch(way.Flat()), body.Move(way.Flat()).Stretch(geom.Vec{Y: way.Y})
	for _, at := range to.Doors {
		for _, box := range w.Game().Blocks().Shape(w.State(at)) {
			if box = box.Move(at.Corner()); box.Intersects(across) || box.Intersects(upright) {
				return at, true
			}
		}
	}
	return geom.Pos{}, false
}

func shunnedBy(portals bool) flags {
	if portals {
		return harmful
	}
	return harmful | portal
}

// PerilRadius is how far from a peril, in blocks, it makes a move dearer.
const PerilRadius = 14

// peril returns the ticks that are worth spending to avoid a move. A tunnel is out of a monster's sight.
func (v *surveyor) peril(e *edge) (ticks float32) {
	const pointBlank, noxious = 200, 100
	if v.options.Noxious != nil && v.options.Noxious(e.pos) {
		return noxious
	}
	if e.own|e.next != 0 {
		return 0
	}
	for _, at := range v.options.Perils {
		ticks = max(ticks, pointBlank-float32(pointBlank*at.DistSq(e.pos))/(PerilRadius*PerilRadius))
	}
	return ticks
}
