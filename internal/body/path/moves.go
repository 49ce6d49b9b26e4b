package path

import (
	"math"

	"github.com/golem/golem/internal/mc/geom"
)

// What moves cost, in ticks.
const (
	runTicks       = 20 / 5.612 // a block at a sprint
	swimTicks      = 20 / 2.0
	climbUpTicks   = 20 / 2.35
	climbDownTicks = 20 / 3.0
	flyTicks       = runTicks // not the true speed, but it keeps the estimate of what is left fair
	jumpTicks      = 4        // on top of the distance
	leapTicks      = 10       // the run-up, and a margin for the risk
	doorTicks      = 6
	snareTicks     = 70
	// nearHarmTicks keeps routes a block away from lava and cactus where that is cheap.
	nearHarmTicks = 12
	inHarmTicks   = 400
	// divePenalty keeps routes at the surface, and so counts breath generously.
	divePenalty = 1.5
)

// stance is how the body is held at the spot being surveyed.
type stance struct {
	floor *class // nil if floating
	wet   bool
	rise  int // the highest ledge that it can get onto
}

func (v *surveyor) stance() stance {
	feet, below := v.own.cells[1], v.own.cells[0]
	s := stance{floor: below, wet: feet.is(water), rise: jumpHeight}
	switch {
	case v.from.height > 0 && feet.floor() == v.from.height:
		s.floor = feet
	case below.floor() < block && feet.is(water|climbable):
		s.floor = nil
		if feet.is(flowing) && !feet.is(falling) {
			s.rise = stepHeight
		}
	}
	if s.floor != nil && s.floor.is(sticky) || feet.is(snaring) {
		s.rise = stepHeight
	}
	return s
}

// pace returns the ticks that a block of distance takes on the way to a landing.
func pace(to landing) float32 {
	switch {
	case to.in.is(flowing):
		return 3 * swimTicks
	case to.in.is(water):
		return swimTicks
	case to.in.is(climbable) || to.on.is(slow):
		return 2 * runTicks
	}
	return runTicks
}

// arrive records a move that ends in a landing no higher than the start, if the fall is harmless.
func (v *surveyor) arrive(s *shaft, to landing, length, extra float32) {
	fall, move := v.from.height-to.height, Walk
	cushioned := to.in.is(water) && !to.in.is(flowing) && to.height&15 <= block/2
	switch {
	case fall > safeFall && !cushioned, fall > block/2 && to.on != nil && to.on.is(fragile):
		return
	case fall > stepHeight:
		// A body falls n blocks in about 5√n ticks, and covers ground during the first few.
		move, extra = Drop, extra+float32(5*math.Sqrt(float64(fall)/block))-3.5
	case to.in.is(water):
		move = Swim
	case to.on == nil:
		move = Climb
	}
	v.add(s, to, work{move: move}, float32(length*pace(to))+extra)
}

// cross tries the move into the next column, and reports whether one can simply walk there.
func (v *surveyor) cross(side int, stance stance) (level bool) {
	next, start := &v.sides[side], v.from.height
	// The body meets the rim of its own cell, the rim of the next and then its middle, which is how
	// a stair is two small steps from the front and one jump from behind.
	rim := next.rest((side+2)%4, v.own.rest(side, start))
	top := next.rest(middle, rim)
	if top-start > stance.rise && (rim-start > stance.rise || top-rim > stepHeight) {
		return false
	}
	passed := next.holds(top, top+bodyHeight)
	if passed&v.shunned != 0 {
		return false
	}
	var extra float32
	if (passed|v.own.cells[1].flags)&door != 0 {
		extra = doorTicks
	}
	to, ok := v.land(next, top, longestFall)
	switch {
	case !ok:
		return false
	case top == start:
		v.arrive(next, to, 1, extra)
		return start-to.height <= stepHeight && !to.in.is(water)
	case to.height != top || !v.own.open(middle, start+bodyHeight, rim+bodyHeight) || v.own.holds(start+bodyHeight, top+bodyHeight)&v.shunned != 0:
		return false
	case !v.own.open(side, top, top+bodyHeight) || !next.open((side+2)%4, top, top+bodyHeight):
		return false
	case rim-start > stepHeight || top-rim > stepHeight || stance.floor == nil:
		v.add(next, to, work{move: Jump}, pace(to)+jumpTicks+extra)
	default:
		v.add(next, to, work{move: Walk}, pace(to)+extra)
	}
	return true
}

// cutCorner tries the diagonal between a side and the next one clockwise. Both must be wholly open.
func (v *surveyor) cutCorner(side int, stance stance) {
	left, right, start := &v.sides[side], &v.sides[(side+1)%4], v.from.height
	if stance.floor == nil && !stance.wet || v.own.holds(start, start+bodyHeight)&door != 0 {
		return
	}
	beside := max(left.rest(whole, start), right.rest(whole, start))
	if beside-start > stance.rise {
		return
	}
	var corner shaft
	v.load(&corner, left.origin.Add(right.origin).Sub(v.from.pos))
	top := corner.rest(whole, start)
	// A layer of snow or a carpet beside the way is walked over.
	high := max(top, beside)
	if high-start > stance.rise || high-top > block/4 {
		return
	}
	to, ok := v.land(&corner, top, 2)
	if !ok || to.on == nil && !to.in.is(water) || !v.own.open(whole, start, high+bodyHeight) {
		return
	}
	for _, s := range [...]*shaft{left, right, &corner} {
		if !s.open(whole, high, high+bodyHeight) || s.holds(start-1, high+bodyHeight)&(v.shunned|door|climbable|snaring) != 0 {
			return
		}
	}
	switch {
	case top == start:
		v.arrive(&corner, to, math.Sqrt2, 0)
	case to.height != top || stance.wet:
	case top-start > stepHeight:
		v.add(&corner, to, work{move: Jump}, float32(math.Sqrt2*pace(to))+jumpTicks)
	default:
		v.add(&corner, to, work{move: Walk}, math.Sqrt2*pace(to))
	}
}

// leap tries to jump a gap of up to three blocks, to a floor within a block of this one.
func (v *surveyor) leap(side int, stance stance) {
	const arc = bodyHeight + jumpHeight
	start, widest := v.from.height, 3
	if v.options.NoSprint {
		widest = 2
	}
	hindrance := v.shunned | door | climbable | water | snaring
	if stance.floor.is(slow|slippery) || !v.own.open(whole, start, start+arc) || v.own.holds(start, start+arc)&hindrance != 0 {
		return
	}
	over := v.sides[side]
	for gap := 1; gap <= widest; gap++ {
		if !over.open(whole, start-stepHeight, start+arc) || over.holds(start, start+arc)&hindrance != 0 || over.holds(start-block, start)&v.shunned != 0 {
			return
		}
		v.load(&over, over.origin.Side(geom.Compass[side]))
		top := over.rest(whole, start)
		if top-start > block || top > start && gap == widest || over.holds(top, top+bodyHeight)&hindrance != 0 || !over.open(whole, top, start+arc) {
			return
		}
		if to, ok := v.land(&over, top, 1); ok && to.on != nil && start-to.height <= block && (top == start || to.height == top) {
			if !to.on.is(fragile|slippery) && !to.in.is(hindrance) {
				v.add(&over, to, work{move: Leap}, float32(float32(gap+1)*runTicks)+leapTicks)
			}
			return
		}
	}
}

// riseAndSink tries the moves straight up and down, in water and on anything that can be climbed.
func (v *surveyor) riseAndSink(stance stance) {
	own, feet, above, below := &v.own, v.own.cells[1], v.own.cells[2], v.own.cells[0]
	if (feet.is(water|climbable) || above.is(climbable)) && own.open(middle, block, block+bodyHeight) && own.holds(block, block+bodyHeight)&v.shunned == 0 {
		to := landing{height: block, in: above}
		if feet.is(platform) {
			to.on = feet
		}
		switch {
		case stance.wet && above.is(water):
			v.add(own, to, work{move: Swim}, swimTicks)
		case feet.is(climbable) && (above.is(climbable) || to.on != nil):
			v.add(own, to, work{move: Climb}, climbUpTicks)
		case above.is(climbable) && stance.rise >= block:
			v.add(own, to, work{move: Jump}, climbUpTicks)
		}
	}
	if v.from.height > 0 || below.floor() >= block && !below.is(platform) || below.is(updraught) {
		return
	}
	switch to, ok := v.land(own, -1, 3); {
	case !ok:
	case to.height < -block || !to.in.is(water|climbable):
		v.arrive(own, to, 0, climbDownTicks)
	case to.in.is(water):
		v.add(own, to, work{move: Swim}, swimTicks)
	default:
		v.add(own, to, work{move: Climb}, climbDownTicks)
	}
}

// flights lists the moves of creative flight, which needs two open cells and no floor.
func (v *surveyor) flights() {
	fly := func(s *shaft, part, height int, length float32) bool {
		if !s.open(part, height, height+bodyHeight) || s.holds(height, height+bodyHeight)&v.shunned != 0 {
			return false
		}
		v.add(s, landing{height: height, in: &empty}, work{move: Fly}, length*flyTicks)
		return true
	}
	if v.from.pos.Y < v.world.MinY()+v.world.Height()+2 {
		fly(&v.own, middle, block, 1)
	}
	if v.from.pos.Y > v.world.MinY() && v.from.height == 0 {
		fly(&v.own, middle, -block, 1)
	}
	var open [4]bool
	for side := range v.sides {
		next := &v.sides[side]
		// Over a carpet or a slab the body flies at the height of that floor.
		height := next.rest(whole, 0)
		if high := max(height, v.from.height); height < block && v.own.open(side, high, high+bodyHeight) && v.own.open(middle, high, high+bodyHeight) && next.open(whole, high, high+bodyHeight) {
			open[side] = fly(next, whole, height, 1) && high == 0 && (next.holds(0, bodyHeight)|v.own.holds(0, bodyHeight))&door == 0
		}
	}
	for side := range v.sides {
		if next := (side + 1) % 4; open[side] && open[next] {
			var corner shaft
			v.load(&corner, v.sides[side].origin.Side(geom.Compass[next]))
			if corner.holds(0, bodyHeight)&door == 0 {
				fly(&corner, whole, 0, math.Sqrt2)
			}
		}
	}
}
