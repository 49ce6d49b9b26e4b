package obtain

import (
	"maps"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// largestTree is more logs than a giant jungle tree has.
	largestTree = 256
	// widestTrunk is the logs on which the stoutest trees stand, two by two.
	widestTrunk = 4
)

// land tells what nature made from what someone built. The game keeps no record of that, so it goes
// by the kind of block, by its neighbours and by shape, and leaves alone what it doubts.
type land struct {
	*world.World
	blocks *data.Blocks
	*nature
	// own holds the blocks that this job has placed.
	own map[geom.Pos]bool
	// trees holds the verdict on each log that has been looked at, so a tree stays one while it is felled.
	trees map[geom.Pos]bool
}

func newLand(w *world.World) *land {
	return &land{w, w.Game().Blocks(), natureOf(w.Game()), map[geom.Pos]bool{}, map[geom.Pos]bool{}}
}

// snapshot returns a copy for another goroutine.
func (l *land) snapshot() *land {
	return &land{l.Snapshot(), l.blocks, l.nature, maps.Clone(l.own), maps.Clone(l.trees)}
}

func (l *land) is(pos geom.Pos, flags data.Flags) bool { return l.blocks.Is(l.State(pos), flags) }

// protected reports whether a place is part of a building, or close to one.
func (l *land) protected(pos geom.Pos) bool {
	switch {
	case l.own[pos]:
		return false
	case l.is(pos, data.Log):
		return !l.inTree(pos)
	}
	if l.is(pos, data.Air|data.Water) {
		return l.touchesWork(pos)
	}
	return l.nearWork(pos) || l.inWall(pos)
}

// nearWork reports whether anything built lies within two blocks, or a little further above, as the roof
// of a room does from the ground under its floor.
func (l *land) nearWork(pos geom.Pos) bool {
	low, high := pos.Offset(-2, -2, -2), pos.Offset(2, 5, 2)
	// Nearly always the palettes show that nothing in the box's sections was built.
	possible := false
	for x := low.X >> 4; x <= high.X>>4; x++ {
		for z := low.Z >> 4; z <= high.Z>>4; z++ {
			column := l.Column(geom.ChunkPos{X: int32(x), Z: int32(z)})
			for y := max(low.Y, l.MinY()) >> 4; column != nil && y <= min(high.Y, l.MinY()+l.Height()-1)>>4; y++ {
				possible = possible || column.Section(y<<4).MayHold(l.made)
			}
		}
	}
	cursor := l.Cursor()
	for n := 0; possible && n < 5*5*8; n++ {
		if at := low.Offset(n%5, n/25, n/5%5); l.made.Has(cursor.State(at)) && !l.own[at] {
			return true
		}
	}
	return false
}

func (l *land) touchesWork(pos geom.Pos) bool {
	work := func(at geom.Pos) bool { return l.made.Has(l.State(at)) && !l.own[at] }
	for _, face := range geom.Faces {
		if work(pos.Side(face)) {
			return true
		}
	}
	return work(pos)
}

// between reports whether a block of ground has open space on one side and on the opposite one.
func (l *land) between(pos geom.Pos, side geom.Face) bool {
	return l.is(pos.Side(side), data.NoCollision) && l.is(pos.Side(side.Opposite()), data.NoCollision) && l.isGround(pos)
}

// isGround reports whether a block is of the plain kind, such as dirt, that a shelter may be made of.
func (l *land) isGround(pos geom.Pos) bool {
	block := l.State(pos)
	return l.blocks.Is(block, data.FullCube) && !l.blocks.Is(block, data.Log|data.Leaves) && !strings.HasSuffix(l.blocks.Of(block).Name, "_ore")
}

// inWall reports whether a block is in a wall one block thick and at least two high, as of a hut of dirt.
func (l *land) inWall(pos geom.Pos) bool {
	for _, across := range [...]geom.Face{geom.North, geom.East} {
		if l.between(pos, across) && !l.between(pos, across.Clockwise()) && (l.between(pos.Up(), across) || l.between(pos.Down(), across)) {
			return true
		}
	}
	return false
}

// spared is protected, and also the roof and the corners of a hut of dirt. A route may need to go
// through such a block, but there is always another to mine.
func (l *land) spared(pos geom.Pos) bool {
	if l.isGround(pos) {
		for n := range 27 {
			if near := around(pos, n); l.inWall(near) || near.Y == pos.Y && l.between(near, geom.Up) {
				return true
			}
		}
	}
	return l.protected(pos)
}

// around numbers the 27 blocks of the cube that has a position in its middle.
func around(pos geom.Pos, n int) geom.Pos { return pos.Offset(n%3-1, n/3%3-1, n/9-1) }

// inTree reports whether a log and all those joined to it stand on a trunk, bear leaves that grew
// there, and touch nothing that was built.
func (l *land) inTree(log geom.Pos) bool {
	if verdict, known := l.trees[log]; known {
		return verdict
	}
	logs := l.joined(log)
	leafy, built, foot, footprint := false, len(logs) > largestTree, log.Y, 0
	for _, at := range logs {
		if at.Y < foot {
			foot, footprint = at.Y, 0
		}
		if at.Y == foot {
			footprint++
		}
		built = built || l.touchesWork(at)
		for _, face := range geom.Faces {
			leafy = leafy || l.is(at.Side(face), data.Leaves) || l.isFungusCap(at.Side(face))
		}
	}
	for _, at := range logs {
		l.trees[at] = leafy && !built && footprint <= widestTrunk
	}
	return l.trees[log]
}

func (l *land) isFungusCap(pos geom.Pos) bool {
	name := l.blocks.Of(l.State(pos)).Name
	return name == "nether_wart_block" || name == "warped_wart_block"
}

// joined returns the logs that are connected to one, diagonally too, and stops soon after largestTree.
func (l *land) joined(log geom.Pos) []geom.Pos {
	logs, seen := []geom.Pos{log}, map[geom.Pos]bool{log: true}
	for i := 0; i < len(logs) && len(logs) <= largestTree; i++ {
		for n := range 27 {
			if next := around(logs[i], n); l.is(next, data.Log) && !seen[next] {
				logs, seen[next] = append(logs, next), true
			}
		}
	}
	return logs
}
