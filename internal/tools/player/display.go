package player

import (
	"bytes"
	"cmp"
	"image/png"

	"github.com/golem/golem/internal/body/chart"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mind/tool"
)

// trailLength is how many of the last blocks that the body has stood in are kept.
const trailLength = 256

// slot is numbered as in commands: the hotbar, the rest of the bag, armour from the feet up, the off hand.
type slot struct {
	Slot  int    `json:"slot"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Dashboard is mc_status for a person's screen, with the inventory slot by slot.
func (b *Body) Dashboard() (shown tool.Merged) {
	const hotbar = 9
	b.Do(func() {
		inv, slots := &b.Inventory, []slot{}
		stacks := append([]item.Stack{}, inv.Slots[window.HotbarStart:][:hotbar]...)
		stacks = append(stacks, inv.Slots[hotbar:window.HotbarStart]...)
		for worn := data.Feet; worn >= data.Head; worn-- {
			stacks = append(stacks, *inv.Worn(worn))
		}
		for i, stack := range append(stacks, *inv.Offhand()) {
			if !stack.Empty() {
				slots = append(slots, slot{i, stack.Name(), stack.Count})
			}
		}
		shown = tool.Merged{b.status().Data, map[string]any{"inventory": slots, "selected": inv.Selected, "timeOfDay": b.Clock.TimeOfDay()}}
	})
	return shown
}

// LiveMap is the ground around the bot, and what a page draws on it.
type LiveMap struct {
	// Image is a PNG with a pixel for each block, of which X and Z name the first.
	Image []byte             `json:"image"`
	X     int                `json:"x"`
	Z     int                `json:"z"`
	Size  int                `json:"size"`
	Self  map[string]float64 `json:"self"`
	Marks []Mark             `json:"marks"`
	// Path is the route ahead and Trail the way behind, as pairs of x and z.
	Path  [][2]int `json:"path"`
	Trail [][2]int `json:"trail"`
}

// Mark is someone on a [LiveMap].
type Mark struct {
	Kind string  `json:"kind"`
	Name string  `json:"name"`
	X    float64 `json:"x"`
	Z    float64 `json:"z"`
}

var markNames = map[chart.MarkKind]string{chart.Player: "player", chart.Monster: "monster", chart.Animal: "animal"}

// LiveMap paints outside the bot's goroutine, so it costs the bot no tick.
func (b *Body) LiveMap(radius int) (m LiveMap, err error) {
	var ground chart.Chart
	b.Do(func() {
		at := b.Body.Pos
		ground = chart.Chart{World: b.World.Snapshot(), Feet: at.Block(), Radius: radius}
		m = LiveMap{
			X: ground.Feet.X - radius, Z: ground.Feet.Z - radius, Size: 2*radius + 1, Marks: []Mark{}, Path: columns(nil), Trail: columns(b.trail),
			Self: map[string]float64{"x": at.X, "y": at.Y, "z": at.Z, "yaw": float64(b.Body.Look.Yaw)},
		}
		if b.Route != nil {
			m.Path = columns(b.Route())
		}
		for _, e := range b.Entities.Near(at, 2*float64(radius)) {
			if kind, marked := markKinds[e.Type.Category]; marked && !e.Died {
				m.Marks = append(m.Marks, Mark{markNames[kind], cmp.Or(e.Name, e.Type.Name), e.Pos.X, e.Pos.Z})
			}
		}
	})
	var picture bytes.Buffer
	err = png.Encode(&picture, ground.Ground())
	m.Image = picture.Bytes()
	return m, err
}

func columns(blocks []geom.Pos) [][2]int {
	pairs := make([][2]int, len(blocks))
	for i, block := range blocks {
		pairs[i] = [2]int{block.X, block.Z}
	}
	return pairs
}

func (b *Body) extendTrail() {
	const leap = 8 // blocks in one tick, which only a teleport covers
	feet := b.Body.Pos.Block()
	if n := len(b.trail); n > 0 && b.trail[n-1].X == feet.X && b.trail[n-1].Z == feet.Z {
		return
	} else if n > 0 && b.trail[n-1].Feet().Flat().Dist(feet.Feet().Flat()) > leap {
		b.trail = nil
	}
	b.trail = append(b.trail[max(0, len(b.trail)-trailLength+1):], feet)
}
