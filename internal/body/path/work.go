package path

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// aimTicks is what stopping, turning and the server's answer add to each block dug.
	aimTicks = 8
	// placeTicks is the time of placing a block, and as much again for using one up.
	placeTicks = 30
	// settleTicks is the wait for a block to fall, and as much again to prefer a way that needs none.
	settleTicks = 40
	tallestHeap = 8 // falling blocks that are worth digging through
	// afloatSlowdown is how much longer the game takes over a block when the digger is off the ground.
	afloatSlowdown = 5
)

// firm reports whether a block is a safe floor that fills the top of its cell.
func firm(c *class) bool {
	return c.floor() == block && !c.is(treacherous|harmful|platform)
}

// ground returns the cell, relative to the feet, that counts as theirs for digging: standing on a
// path or on soul sand is as good as standing in the cell above.
func (v *surveyor) ground() int { return (v.from.height + block/4) >> 4 }

// tunnel tries to dig a way into the next column: level, one up and one down.
func (v *surveyor) tunnel(side int) {
	next, start := &v.sides[side], v.from.height
	for rise := -1; rise <= 1; rise++ {
		dy := v.ground() + rise
		floor := v.at(next, dy-1)
		if !firm(floor) || dy*block-start > jumpHeight {
			continue
		}
		head := (max(start, dy*block) + bodyHeight - 1) >> 4
		w, ticks := work{move: Walk}, float32(runTicks)
		if change := dy*block - start; change > stepHeight {
			w.move, ticks = Jump, ticks+jumpTicks
		} else if change < -stepHeight {
			w.move = Drop
		}
		var nextTicks, ownTicks float32
		var ok bool
		top := head
		if v.rising && rise >= 0 && v.at(next, head+2).is(loose) {
			top++ // the room for the next jump cannot be dug from below
		}
		if w.next, nextTicks, ok = v.clear(next, dy, top); !ok {
			continue
		}
		if w.own, ownTicks, ok = v.clear(&v.own, (start+bodyHeight-1)>>4+1, head); !ok {
			continue
		}
		if w.own|w.next != 0 && v.own.open(side, start, start+bodyHeight) {
			v.add(next, landing{dy * block, &empty, floor}, w, ticks+nextTicks+ownTicks)
		}
	}
}

// digDown tries to dig out the floor, which it does only over a harmless fall onto another.
func (v *surveyor) digDown() {
	dy := v.ground() - 1
	to := landing{dy * block, &empty, v.at(&v.own, dy-1)}
	for v.from.height-to.height+block <= safeFall && to.on.spans[whole].high == 0 && !to.on.is(v.shunned|water|climbable|snaring) {
		to.height -= block
		to.on = v.at(&v.own, to.height>>4-1)
	}
	if !firm(to.on) {
		return
	}
	if cells, ticks, ok := v.clear(&v.own, dy, 0); ok && cells != 0 {
		v.add(&v.own, to, work{move: Drop, own: cells}, ticks+5)
	}
}

// clear works out how to empty the cells of a shaft from low to high, relative to the feet.
func (v *surveyor) clear(s *shaft, low, high int) (cells uint8, ticks float32, ok bool) {
	for dy := high; dy >= low; dy-- {
		c := v.at(s, dy)
		if c.is(v.shunned | water | door) {
			return 0, 0, false
		}
		if c.spans[whole].high == 0 {
			continue
		}
		// Sand or gravel above comes down and is dug in its turn, but never onto the body.
		for up := dy; up == dy || v.at(s, up).is(loose) && cells>>(dy+3)&1 == 0; up++ {
			cost, ok := v.dig(s, up)
			if !ok || up > dy && (s == &v.own || up-dy > tallestHeap) {
				return 0, 0, false
			}
			ticks += cost + float32(min(up-dy, 1)*settleTicks)
		}
		cells |= 1 << (dy + 2)
	}
	return cells, ticks, true
}

// dig returns the time that one cell of a shaft takes, or false if it must stay.
func (v *surveyor) dig(s *shaft, dy int) (ticks float32, ok bool) {
	if i := uint(dy + 1); i >= uint(len(s.digs)) {
		ticks = v.price(s, dy)
	} else if ticks = s.digs[i]; ticks == 0 {
		ticks = v.price(s, dy)
		s.digs[i] = ticks
	}
	return ticks, ticks > 0
}

func (v *surveyor) price(s *shaft, dy int) float32 {
	at := s.origin.Offset(0, dy, 0)
	if v.at(s, dy).is(unbreakable) || v.at(s, dy+1).is(water|lava) || v.protected(at) {
		return -1
	}
	digTicks, allowed := v.options.DigTicks(s.chunk.State(at.X, at.Y, at.Z))
	if !allowed || v.leaks(s.chunk, at) {
		return -1
	}
	if v.afloat {
		digTicks *= afloatSlowdown
	}
	return float32(digTicks) + aimTicks
}

// leaks reports whether a fluid lies beside a cell, or might.
func (v *surveyor) leaks(chunk *world.Column, at geom.Pos) bool {
	if inner := uint(at.X&15-1) < 14 && uint(at.Z&15-1) < 14; inner && chunk.Section(at.Y).Dry() {
		return false
	}
	for _, face := range geom.Compass {
		if state, loaded := v.world.Lookup(at.Side(face)); !loaded || v.classes.of(state).is(water|lava) {
			return true
		}
	}
	return false
}

func (v *surveyor) protected(at geom.Pos) bool {
	return v.options.Protected != nil && v.options.Protected(at)
}

func (v *surveyor) mayPlace(c *class, at geom.Pos) bool {
	return c.is(replaceable) && at.Y >= v.world.MinY() && at.Y < v.world.MinY()+v.world.Height() && !v.protected(at)
}

// bridge tries to extend the floor into the next column.
func (v *surveyor) bridge(side int, stance stance) {
	next := &v.sides[side]
	if v.from.height == 0 && firm(stance.floor) && v.mayPlace(next.cells[0], next.origin.Down()) &&
		v.own.open(side, 0, bodyHeight) && next.open(whole, 0, bodyHeight) && next.holds(0, bodyHeight)&(v.shunned|water|door) == 0 {
		v.add(next, landing{0, &empty, &solid}, work{move: Bridge}, runTicks+placeTicks)
	}
}

// pillar tries to jump and place a block underfoot, after digging out any ceiling.
func (v *surveyor) pillar(stance stance) {
	feet := v.own.cells[1]
	if v.from.height > 0 || !firm(stance.floor) || stance.floor.is(sticky) || feet.is(climbable|harmful) || !v.mayPlace(feet, v.from.pos) {
		return
	}
	w, ticks, ok := work{move: Pillar}, float32(0), v.own.open(whole, block, 3*block) && v.own.holds(block, 3*block)&(v.shunned|water) == 0
	// Under gravel a shaft comes to a dead end, where a stair does not.
	if !ok && v.options.DigTicks != nil && (!v.rising || !v.at(&v.own, 4).is(loose)) {
		w.own, ticks, ok = v.clear(&v.own, 1, 2)
	}
	if ok && !v.own.cells[4].is(v.shunned) { // which the head touches at the top of the jump
		v.add(&v.own, landing{block, &empty, &solid}, w, ticks+placeTicks)
	}
}
