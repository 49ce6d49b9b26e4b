// Package course is the obstacles that a trip must pass. The tests lay them out in the practice world, and
// golem selftest on any server.
package course

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
)

// The room that any obstacle fits in, from its origin: to each side, below and above.
const (
	Reach = 6
	Below = 2
	Above = 14
)

// Fill is a box of one kind of block.
type Fill struct {
	From, To geom.Pos
	Block    string
}

// Lay returns the ends of an obstacle that runs through an origin towards a side, and its blocks. They come
// in an order in which each has its support, and no fluid a way out.
func (o Obstacle) Lay(origin geom.Pos, ahead geom.Face) (start, goal geom.Pos, fills []Fill) {
	rows := strings.Fields(o.side + o.top)
	length, height, width := len(rows[0]), len(rows)+3, 1
	if o.top != "" {
		height, width = 4, len(rows)
	}
	right := ahead.Clockwise()
	facings := strings.NewReplacer("AHEAD", ahead.String(), "BACK", ahead.Opposite().String(), "RIGHT", right.String(), "LEFT", right.Opposite().String())
	at := func(along, up, across int) geom.Pos {
		n, r := ahead.Normal(), right.Normal()
		along, across = along-length/2, across-width/2
		return origin.Offset(n.X*along+r.X*across, up, n.Z*along+r.Z*across)
	}
	fills = []Fill{{at(-1, -Below, -1), at(length, height, width), "bedrock"}, {at(0, 0, 0), at(length-1, height-1, width-1), "air"}}
	for row, line := range slices.Backward(rows) {
		var fluids []Fill
		for along, key := range line {
			pos := at(along, len(rows)-1-row, 0)
			if o.top != "" {
				pos = at(along, 0, row)
			}
			top := pos
			switch {
			case key == 'S':
				start = pos
			case key == 'G' || key == 'g':
				goal = pos
			case o.top != "" && key == '#':
				top = pos.Offset(0, height-1, 0)
			case o.top != "" && (key == 'L' || key == 'M'):
				pos, top = pos.Down(), pos.Down()
			case soils[key] != "":
				fills = append(fills, Fill{pos.Down(), pos.Down(), soils[key]})
			}
			switch block := facings.Replace(legend[key]); {
			case block == "":
			case strings.HasPrefix(block, "water") || block == "lava":
				fluids = append(fluids, Fill{pos, pos, block})
			case strings.HasPrefix(block, "oak_door"):
				fills = append(fills, Fill{pos, pos, block}, Fill{pos.Up(), pos.Up(), strings.Replace(block, "]", ",half=upper]", 1)})
			default:
				fills = append(fills, Fill{pos, top, block})
			}
		}
		fills = append(fills, fluids...)
	}
	return start, goal, fills
}
