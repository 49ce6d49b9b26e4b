package physics

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// collide returns how much of a move the body can make, stepping up where that takes it further.
func (b *Body) collide(s scene, want geom.Vec) geom.Vec {
	var room [usualBoxes]geom.Box
	box := b.Box()
	got := slide(box, want, b.obstacles(s, room[:0], box.Stretch(want)))

	landing := want.Y != got.Y && want.Y < 0
	if b.StepHeight <= 0 || !b.OnGround && !landing || want.X == got.X && want.Z == got.Z {
		return got
	}
	step := float64(b.StepHeight)
	if !s.LowestStep {
		reach := box.Stretch(want).Stretch(geom.Vec{Y: step})
		return stepOver(box, want, got, step, b.obstacles(s, room[:0], reach))
	}
	from, under := box, -margin
	if landing {
		from, under = box.Move(geom.Vec{Y: got.Y}), 0
	}
	reach := from.Stretch(geom.Vec{X: want.X, Y: step, Z: want.Z}).Stretch(geom.Vec{Y: under})
	obstacles := b.obstacles(s, room[:0], reach)
	for height := nextLedge(from, obstacles, -1); height <= b.StepHeight; height = nextLedge(from, obstacles, height) {
		if height == float32(got.Y) {
			continue
		}
		if up := slide(from, geom.Vec{X: want.X, Y: float64(height), Z: want.Z}, obstacles); flatLenSq(up) > flatLenSq(got) {
			up.Y -= box.Min.Y - from.Min.Y
			return up
		}
	}
	return got
}

func (b *Body) obstacles(s scene, list []geom.Box, area geom.Box) []geom.Box {
	for _, hull := range b.Hulls {
		if hull.Intersects(area) {
			list = append(list, hull)
		}
	}
	return s.boxes(list, area, b.footing())
}

// nextLedge returns the lowest edge of the obstacles that is higher than the given one and not below the feet.
func nextLedge(box geom.Box, obstacles []geom.Box, above float32) float32 {
	lowest := float32(math.Inf(1))
	for i := range obstacles {
		for _, y := range [...]float64{obstacles[i].Min.Y, obstacles[i].Max.Y} {
			if height := float32(y - box.Min.Y); height >= 0 && height > above {
				lowest = min(lowest, height)
			}
		}
	}
	return lowest
}

// stepOver is the older step: rise by the whole step height, or up to a ceiling; move; come down.
func stepOver(box geom.Box, want, got geom.Vec, step float64, obstacles []geom.Box) geom.Vec {
	best := slide(box, geom.Vec{X: want.X, Y: step, Z: want.Z}, obstacles)
	if rise := slide(box.Stretch(want.Flat()), geom.Vec{Y: step}, obstacles); rise.Y < step {
		if ducked := slide(box.Move(rise), want.Flat(), obstacles).Add(rise); flatLenSq(ducked) > flatLenSq(best) {
			best = ducked
		}
	}
	if flatLenSq(best) <= flatLenSq(got) {
		return got
	}
	return best.Add(slide(box.Move(best), geom.Vec{Y: want.Y - best.Y}, obstacles))
}

// slide moves a box one axis at a time: vertically first, then along the faster horizontal axis.
func slide(box geom.Box, v geom.Vec, obstacles []geom.Box) geom.Vec {
	if len(obstacles) == 0 {
		return v
	}
	v.Y = clipY(&box, v.Y, obstacles)
	if math.Abs(v.X) < math.Abs(v.Z) {
		v.Z = clipZ(&box, v.Z, obstacles)
		v.X = clipX(&box, v.X, obstacles)
	} else {
		v.X = clipX(&box, v.X, obstacles)
		v.Z = clipZ(&box, v.Z, obstacles)
	}
	return v
}

func clipX(box *geom.Box, d float64, obstacles []geom.Box) float64 {
	for i := range obstacles {
		if o := &obstacles[i]; overlap(box.Min.Y, box.Max.Y, o.Min.Y, o.Max.Y) && overlap(box.Min.Z, box.Max.Z, o.Min.Z, o.Max.Z) {
			d = clip(d, o.Min.X-box.Max.X, o.Max.X-box.Min.X)
		}
	}
	return shift(&box.Min.X, &box.Max.X, d)
}

func clipY(box *geom.Box, d float64, obstacles []geom.Box) float64 {
	for i := range obstacles {
		if o := &obstacles[i]; overlap(box.Min.X, box.Max.X, o.Min.X, o.Max.X) && overlap(box.Min.Z, box.Max.Z, o.Min.Z, o.Max.Z) {
			d = clip(d, o.Min.Y-box.Max.Y, o.Max.Y-box.Min.Y)
		}
	}
	return shift(&box.Min.Y, &box.Max.Y, d)
}

func clipZ(box *geom.Box, d float64, obstacles []geom.Box) float64 {
	for i := range obstacles {
		if o := &obstacles[i]; overlap(box.Min.Y, box.Max.Y, o.Min.Y, o.Max.Y) && overlap(box.Min.X, box.Max.X, o.Min.X, o.Max.X) {
			d = clip(d, o.Min.Z-box.Max.Z, o.Max.Z-box.Min.Z)
		}
	}
	return shift(&box.Min.Z, &box.Max.Z, d)
}

func overlap(low, high, otherLow, otherHigh float64) bool {
	return low+epsilon < otherHigh && high-epsilon >= otherLow
}

// clip shortens a move d to the gap ahead or behind. An obstacle that the box is already inside stops nothing.
func clip(d, ahead, behind float64) float64 {
	switch {
	case d > 0 && ahead >= -epsilon && ahead < d:
		return max(ahead, 0)
	case d < 0 && behind <= epsilon && behind > d:
		return min(behind, 0)
	}
	return d
}

func shift(low, high *float64, d float64) float64 {
	if math.Abs(d) < epsilon {
		return 0
	}
	*low, *high = *low+d, *high+d
	return d
}
