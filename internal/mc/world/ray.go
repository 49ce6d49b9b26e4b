package world

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Hit is where a ray meets a block.
type Hit struct {
	Pos      geom.Pos
	State    data.State
	Face     geom.Face
	Point    geom.Vec
	Distance float64
}

// Raycast returns the first block that a ray enters within reach, which is in blocks whatever the
// length of direction. shapes gives the boxes that stop the ray, relative to a block's corner. The
// ray passes out of a box that it starts in, and ends at a column that is not loaded.
func (w *World) Raycast(origin, direction geom.Vec, reach float64, shapes func(data.State) []geom.Box) (Hit, bool) {
	direction = direction.Scale(1 / direction.Len())
	if !direction.Finite() || !origin.Finite() {
		return Hit{}, false
	}
	pos := origin.Block()
	x, y, z := newStride(origin.X, direction.X), newStride(origin.Y, direction.Y), newStride(origin.Z, direction.Z)
	for travelled := 0.0; travelled <= reach; {
		state, loaded := w.Lookup(pos)
		if !loaded || pos.Y < w.minY && y.step <= 0 || pos.Y >= w.minY+w.height && y.step >= 0 {
			break
		}
		hit := Hit{Pos: pos, State: state, Distance: math.Inf(1)}
		found := false
		for _, box := range shapes(state) {
			if distance, face, ok := box.Move(pos.Corner()).Hit(origin, direction); ok && distance < hit.Distance {
				hit.Distance, hit.Face, found = distance, face, true
			}
		}
		if found && hit.Distance <= reach {
			hit.Point = origin.Add(direction.Scale(hit.Distance))
			return hit, true
		}
		switch {
		case x.next <= y.next && x.next <= z.next:
			travelled = x.cross(&pos.X)
		case y.next <= z.next:
			travelled = y.cross(&pos.Y)
		default:
			travelled = z.cross(&pos.Z)
		}
	}
	return Hit{}, false
}

// stride follows a ray across the borders between blocks on one axis.
type stride struct {
	step        int
	next, apart float64 // distances along the ray
}

func newStride(origin, direction float64) stride {
	switch inside := origin - math.Floor(origin); {
	case direction > 0:
		return stride{1, (1 - inside) / direction, 1 / direction}
	case direction < 0:
		return stride{-1, inside / -direction, 1 / -direction}
	}
	return stride{next: math.Inf(1)}
}

func (s *stride) cross(coordinate *int) (travelled float64) {
	travelled = s.next
	*coordinate += s.step
	s.next += s.apart
	return travelled
}
