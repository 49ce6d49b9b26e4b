package obtain

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// sightRadius is how far away, in blocks, a source is looked for among the loaded chunks.
	sightRadius = 160
	// One look weighs the nearest few blocks that may be taken, and passes over only so many that may not.
	mostWeighed    = 32
	mostPassedOver = 4096
)

// Rough times in ticks for each block of a trip.
const (
	walkTicks   = 5
	shaftTicks  = 25
	tunnelTicks = 45
	diveTicks   = 900
)

// prospect is a block to mine, and an estimate of the ticks to get to it.
type prospect struct {
	pos   geom.Pos
	ticks float64
}

// area is the blocks within a radius of one.
type area struct {
	center geom.Pos
	radius int
}

func (a area) holds(pos geom.Pos) bool { return pos.DistSq(a.center) <= a.radius*a.radius }

// yielding returns the states of a block that drop anything, which an unripe bush does not.
func (l *land) yielding(block *data.Block) (states world.StateSet) {
	for s := block.First; s <= block.Last; s++ {
		if len(l.Game().Drops().Block(s)) > 0 {
			states.Add(s)
		}
	}
	return states
}

// prospects returns some blocks of a set that may be taken safely, the easiest first.
func (l *land) prospects(from geom.Pos, states world.StateSet, shunned []area) (found []prospect) {
	passedOver, depth := 0, l.sunk(from)
	for pos := range l.Nearest(from, sightRadius, states) {
		if slices.ContainsFunc(shunned, func(a area) bool { return a.holds(pos) }) || l.dangerous(pos) || l.spared(pos) {
			passedOver++
		} else {
			found = append(found, prospect{pos, l.effort(from, depth, pos)})
		}
		if len(found) == mostWeighed || passedOver == mostPassedOver {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b prospect) int { return cmp.Compare(a.ticks, b.ticks) })
	return found
}

// dangerous reports whether digging a block would let in lava, bring down sand, or lose the drop.
func (l *land) dangerous(pos geom.Pos) bool {
	for _, face := range geom.Faces {
		if l.is(pos.Side(face), data.Lava) {
			return true
		}
	}
	// A hole that floods is no harm in the shallows, and a trap deep down.
	if l.is(pos.Up(), data.Falling) || l.wet(pos) && (l.depth(pos) > 0 || l.is(pos.Offset(0, 6, 0), data.Water)) {
		return true
	}
	const longestFall = 12
	for dy := 1; dy <= longestFall; dy++ {
		if below := pos.Offset(0, -dy, 0); !l.is(below, data.NoCollision) || l.is(below, data.Water|data.Lava) {
			return l.is(below, data.Lava)
		}
	}
	return true
}

func (l *land) wet(pos geom.Pos) bool {
	for _, face := range geom.Faces {
		if face != geom.Down && l.is(pos.Side(face), data.Water) {
			return true
		}
	}
	return false
}

// ground returns the height of the top block of a column, which trees and buildings are no part of.
func (l *land) ground(x, z int) int {
	top, _ := l.Highest(x, z, func(s data.State) bool {
		return !l.blocks.Is(s, data.NoCollision|data.Leaves|data.Log) && !l.made.Has(s)
	})
	return top
}

// depth returns how far a place lies under the ground.
func (l *land) depth(pos geom.Pos) int { return max(0, l.ground(pos.X, pos.Z)-pos.Y) }

// sunk returns how far a body must climb to stand in the open, from a shaft as from under a roof of rock.
func (l *land) sunk(feet geom.Pos) int {
	const radius, waysOut = 3, 2
	var rim []int
	for n := range 9 {
		if n != 4 {
			rim = append(rim, l.ground(feet.X+radius*(n%3-1), feet.Z+radius*(n/3-1)))
		}
	}
	slices.Sort(rim)
	return max(0, max(rim[waysOut-1], l.ground(feet.X, feet.Z))+1-feet.Y)
}

// overhang is the depth from which a body counts as underground.
const overhang = 5

func (l *land) underground(feet geom.Pos) bool { return l.sunk(feet) > overhang }

// effort is the cheaper of a tunnel, and of going up, across and down.
func (l *land) effort(from geom.Pos, fromDepth int, to geom.Pos) float64 {
	d := to.Sub(from).Corner()
	across, rise := d.Flat().Len(), math.Abs(d.Y)
	overland := float64(across*walkTicks) + float64(rise*walkTicks) + float64((fromDepth+l.depth(to))*shaftTicks)
	ticks := min(overland, float64(across*tunnelTicks)+float64(rise*shaftTicks))
	if l.wet(to) || l.wet(to.Up()) {
		ticks += diveTicks
	}
	// The top of a tall tree takes a pillar.
	const armsLength = 5
	if l.is(to, data.Log|data.Leaves) && l.is(to.Offset(0, -armsLength, 0), data.NoCollision|data.Log|data.Leaves) {
		ticks += 4 * shaftTicks
	}
	return ticks
}
