package render

import (
	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// screen is an open window.
type screen struct {
	window.Layout
	title      string
	slots      []item.Stack
	cursor     item.Stack
	properties [4]int
}

const (
	screenWidth, slotSize = 176, 18
	// carriedHeight is that of the part which every window has: the player's own four rows.
	carriedHeight = 96
	maxRows       = 6

	ink raster.Color = 0xff404040
)

// spot is the top left corner of a slot, from that of the window.
type spot struct{ x, y float64 }

func grid(x, y float64, columns, count int) (spots []spot) {
	for i := range count {
		spots = append(spots, spot{x + slotSize*float64(i%columns), y + slotSize*float64(i/columns)})
	}
	return spots
}

// layout returns the places of the window's own slots, and the height that they take up.
func (s *screen) layout() (spots []spot, height float64) {
	const usual = 70
	switch s.Kind {
	case window.Own:
		return append(append([]spot{{151, 27}}, grid(95, 17, 2, 4)...), grid(7, 7, 1, 4)...), usual
	case window.CraftingTable:
		return append([]spot{{123, 34}}, grid(29, 16, 3, 9)...), usual
	case window.Furnace:
		return []spot{{55, 16}, {55, 52}, {115, 34}}, usual
	}
	columns := min(max(s.Size, 1), 9)
	if s.Menu == "generic_3x3" {
		columns = 3
	}
	count := min(s.Size, maxRows*columns)
	return grid(float64(screenWidth-slotSize*columns)/2, 17, columns, count), 18 + slotSize*float64((count+columns-1)/columns)
}

func (r *Renderer) drawScreen(s *screen) {
	p := &r.pen
	spots, upper := s.layout()
	left, top := (p.width-screenWidth)/2, (p.height-upper-carriedHeight)/2
	p.wash(0x90101014)
	p.fill(left-1, top-1, screenWidth+2, upper+carriedHeight+2, 0xff101010)
	p.fill(left, top, screenWidth, upper+carriedHeight, 0xffc8c8c8)
	p.border(left, top, screenWidth, upper+carriedHeight, 2, raster.White, 0xff686868)
	r.drawFittings(s, left, top)
	if s.Kind != window.Own {
		p.write(s.title, left+8, top+6, leftAligned, ink)
		p.write("Inventory", left+8, top+upper+3, leftAligned, ink)
	}
	slot := func(at spot, index int) {
		p.fill(left+at.x, top+at.y, slotSize, slotSize, 0xff8c8c8c)
		p.border(left+at.x, top+at.y, slotSize, slotSize, 1, 0xff383838, raster.White)
		if index < len(s.slots) {
			r.drawStack(left+at.x+1, top+at.y+1, s.slots[index])
		}
	}
	for i, at := range spots {
		slot(at, i)
	}
	for i, at := range append(grid(7, upper+13, 9, 27), grid(7, upper+71, 9, 9)...) {
		slot(at, s.Size+i)
	}
	if s.Kind == window.Own {
		slot(spot{76, 61}, window.OffhandSlot)
	}
	r.drawStack(left+screenWidth+6, top+upper, s.cursor)
}

// drawFittings draws what a window has besides slots.
func (r *Renderer) drawFittings(s *screen, left, top float64) {
	p := &r.pen
	share := func(part, whole int) float64 {
		return float64(s.properties[part]) / float64(max(s.properties[whole], 1))
	}
	switch s.Kind {
	case window.Own:
		p.write("Crafting", left+95, top+6, leftAligned, ink)
		r.drawArrow(left+134, top+36, 14, 0)
		r.drawPortrait(left+26, top+7, 49, 72)
	case window.CraftingTable:
		r.drawArrow(left+91, top+43, 24, 0)
	case window.Furnace:
		r.drawArrow(left+81, top+43, 24, share(window.CookProgress, window.CookTotal))
		p.bar(left+56, top+40, 16, 6, share(window.FuelLeft, window.FuelTotal), 0xffffa020)
	}
}

// drawArrow draws an arrow that points to the right along y, and is white for a share of its length.
func (r *Renderer) drawArrow(x, y, length, share float64) {
	const head = 7
	for along := 0.0; along < length; along++ {
		half, color := 1.5, raster.Color(0xff8c8c8c)
		if length-along <= head {
			half = length - along - 0.5
		}
		if along < share*length {
			color = raster.White
		}
		r.pen.fill(x+along, y-half, 1, 2*half, color)
	}
}

func (r *Renderer) drawPortrait(x, y, width, height float64) {
	const away = 6
	p := &r.pen
	p.fill(x, y, width, height, 0xff181820)
	r.canvas.ClearDepth()
	r.lens = r.canvas.Lens(geom.V(0, 1, away), geom.Rotation{Yaw: 180}, away*0.42*height*p.unit)
	// Shear the view, so that its middle is that of the frame.
	shift := geom.V((x+width/2-p.width/2)*p.unit, (y+height/2-p.height/2)*p.unit, 0)
	r.lens.Origin, r.lens.Z = r.lens.Origin.Add(shift.Scale(r.lens.Origin.Z)), r.lens.Z.Add(shift.Scale(r.lens.Z.Z))
	for _, part := range r.models.Creature(r.game.Entities().Named("player")) {
		r.drawFaces(raster.At(geom.Vec{}).TurnY(0.4), part.Faces, raster.White)
	}
}
