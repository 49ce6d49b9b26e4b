package player

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/mind/tool"
)

// censusRadius bounds a scan that reads every block.
const censusRadius = 32

var scanAction = newAction(tool.Spec{
	Name: "mc_scan", ReadOnly: true,
	Description: "Find the nearest blocks of a name, also underground. Without a name, list the kinds around you.",
}, scan)

type scanArgs struct {
	Name   string `json:"name,omitempty" max:"100" jsonschema:"a block, or a family such as log or bed"`
	Radius int    `json:"radius" min:"1" max:"128" default:"32"`
	Limit  int    `json:"limit" min:"1" max:"200" default:"12"`
}

type sighting struct {
	Name string `json:"name"`
	geom.Pos
	Distance float64 `json:"distance"`
	// Buried is set when no side of the block is open.
	Buried bool `json:"buried,omitempty"`
	// Count is how many there are of the kind, of which this is the nearest.
	Count int `json:"count,omitempty"`
}

func scan(b *Body, args scanArgs) (deed, error) {
	if args.Name == "" {
		return answer(b.census(min(args.Radius, censusRadius), args.Limit))
	}
	kinds, err := findBlocks(b.Game, args.Name)
	if err != nil {
		return refuse(err)
	}
	found := []sighting{}
	for pos := range b.World.Nearest(b.Body.Pos.Block(), args.Radius, world.StatesOf(kinds...)) {
		if found = append(found, b.sight(pos)); len(found) == args.Limit {
			break
		}
	}
	result := tool.Result{Data: map[string]any{"blocks": found}}
	if len(found) == 0 {
		result.Text = fmt.Sprintf("No %s in the loaded chunks within %d blocks. Try a larger radius, or move.", data.Normalize(args.Name), args.Radius)
	}
	return answer(result)
}

func (b *Body) sight(pos geom.Pos) sighting {
	open := func(side geom.Face) bool { return !b.Game.Blocks().Is(b.World.State(pos.Side(side)), data.FullCube) }
	return sighting{
		Name: b.BlockAt(pos).Name, Pos: pos, Distance: tenths(math.Sqrt(float64(pos.DistSq(b.Body.Pos.Block())))),
		Buried: !slices.ContainsFunc(geom.Faces[:], open),
	}
}

// census lists each kind of block in a sphere, the nearest kinds first.
func (b *Body) census(radius, limit int) tool.Result {
	type tally struct {
		nearest       geom.Pos
		distSq, count int
	}
	blocks, cursor, feet := b.Game.Blocks(), b.World.Cursor(), b.Body.Pos.Block()
	tallies := make([]tally, len(blocks.All()))
	for dy := -radius; dy <= radius; dy++ {
		for dz := -radius; dz <= radius; dz++ {
			for dx := -radius; dx <= radius; dx++ {
				pos, distSq := feet.Offset(dx, dy, dz), dx*dx+dy*dy+dz*dz
				if s := cursor.State(pos); distSq <= radius*radius && !blocks.Is(s, data.Air) {
					t := &tallies[blocks.Of(s).ID]
					if t.count++; t.count == 1 || distSq < t.distSq {
						t.nearest, t.distSq = pos, distSq
					}
				}
			}
		}
	}
	tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.count == 0 })
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(a.distSq, b.distSq) })
	found, further := []sighting{}, map[string]int{}
	for i, t := range tallies {
		s := b.sight(t.nearest)
		if s.Count = t.count; i < limit {
			found = append(found, s)
		} else {
			further[s.Name] = t.count
		}
	}
	return tool.Result{
		Text: fmt.Sprintf("%d kinds of block within %d blocks, with the nearest of each.", len(tallies), radius),
		Data: struct {
			Blocks  []sighting     `json:"blocks"`
			Further map[string]int `json:"further,omitempty"`
		}{found, further},
	}
}
