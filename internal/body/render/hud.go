package render

import (
	"math"
	"strconv"

	"github.com/golem/golem/internal/body/render/raster"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// hotbarWidth is also that of the bars of experience and of bosses.
const hotbarWidth = 182

func (r *Renderer) drawHUD() {
	p, me := &r.pen, &r.scene.player
	switch {
	case me.dead:
		p.wash(0x90701010)
		p.caption("You died!", p.width/2, p.height/3, centred, raster.White)
	case me.hurt:
		p.wash(0x30e01010)
	case me.onFire:
		p.wash(0x38ff7818)
	case r.terrain.blockAt(r.scene.Eye.Block()).Kind.Name == "nether_portal":
		p.wash(0x607828d0)
	}
	r.drawBosses()
	if me.mode != proto.Spectator {
		r.drawHotbar()
	}
	if me.mode == proto.Survival || me.mode == proto.Adventure {
		r.drawGauges()
	}
	if r.scene.screen != nil {
		r.drawScreen(r.scene.screen)
	} else if !me.dead {
		p.fill(p.width/2-4.5, p.height/2-0.5, 9, 1, 0xc8ffffff)
		p.fill(p.width/2-0.5, p.height/2-4.5, 1, 9, 0xc8ffffff)
	}
}

func (r *Renderer) drawLoading() {
	p := &r.pen
	p.wash(0xff1c1824)
	p.caption("Loading terrain…", p.width/2, p.height/2-4, centred, raster.White)
}

// drawNames writes the names of nearby players over their heads. As in the game, they show through walls.
func (r *Renderer) drawNames() {
	const reach = 48
	for i := range r.scene.figures {
		f := &r.scene.figures[i]
		if at := r.lens.Point(f.pos.Add(geom.Vec{Y: 2.1})); f.name != "" && at.Z > 0.5 && f.pos.Dist(r.scene.Eye) < reach {
			r.pen.caption(f.name, at.X/at.Z/r.pen.unit, at.Y/at.Z/r.pen.unit-9, centred, raster.White)
		}
	}
}

func (r *Renderer) drawBosses() {
	const most = 4
	p := &r.pen
	for i, boss := range r.scene.bosses[:min(len(r.scene.bosses), most)] {
		y := float64(r.TopMargin)/p.unit + 3 + 19*float64(i)
		p.caption(boss.Title, p.width/2, y, centred, raster.White)
		p.bar((p.width-hotbarWidth)/2, y+10, hotbarWidth, 5, float64(boss.Health), 0xfff040d0)
	}
}

func (r *Renderer) drawHotbar() {
	p, me := &r.pen, &r.scene.player
	left, top := (p.width-hotbarWidth)/2+1, p.height-22
	cell := func(x float64, stack item.Stack) {
		p.fill(x, top, 20, 20, 0x98181818)
		p.border(x, top, 20, 20, 1, 0xff8c8c8c, 0xff585858)
		r.drawStack(x+2, top+2, stack)
	}
	p.border(left-1, top-1, hotbarWidth, 22, 1, 0xd0080808, 0xd0080808)
	for i := range window.HotbarSize {
		cell(left+20*float64(i), me.inventory.Slots[window.HotbarStart+i])
	}
	if other := me.inventory.Offhand(); !other.Empty() {
		cell(left-28, *other)
	}
	p.border(left+20*float64(me.inventory.Selected)-1, top-1, 22, 22, 1.5, raster.White, 0xffd0d0d0)
	p.caption(me.label, p.width/2, top-40, centred, raster.White)
}

// drawStack takes the top left corner of an item's icon.
func (r *Renderer) drawStack(x, y float64, stack item.Stack) {
	if stack.Empty() {
		return
	}
	p, icon := &r.pen, r.icon(stack.Item)
	area := p.area(x, y, 0, 0)
	area.Max = area.Min.Add(icon.Size())
	p.paint(area, func(x, y int) raster.Color { return icon.Pixels[y*icon.Width+x] })
	if stack.Damage() > 0 && stack.MaxDamage() > 0 {
		left := 1 - float64(stack.Damage())/float64(stack.MaxDamage())
		p.bar(x+1.5, y+13, 13, 2, left, raster.RGB(510*(1-left), 510*left, 0))
	}
	if stack.Count > 1 {
		p.caption(strconv.Itoa(stack.Count), x+16.5, y+9, rightAligned, raster.White)
	}
}

func (r *Renderer) drawGauges() {
	p, me := &r.pen, &r.scene.player
	left, right, top := (p.width-hotbarWidth)/2, (p.width+hotbarWidth)/2-9, p.height-40
	p.bar(left, p.height-29, hotbarWidth, 5, float64(me.experience.Progress), 0xff88f030)
	if me.experience.Level > 0 {
		p.caption(strconv.Itoa(me.experience.Level), p.width/2, p.height-37, centred, 0xff88f030)
	}
	// More health than the usual shares the same ten hearts.
	r.drawGauge("heart", left, top, 8, math.Ceil(me.health*state.FullHealth/max(me.maxHealth, state.FullHealth)), true)
	r.drawGauge("food", right, top, -8, float64(me.food), true)
	armor := 0
	for _, worn := range me.inventory.Slots[window.HeadSlot : window.FeetSlot+1] {
		if !worn.Empty() {
			armor += worn.Item.Armor
		}
	}
	if armor > 0 {
		r.drawGauge("armor", left, top-10, 8, float64(armor), true)
	}
	if me.air < state.FullAir {
		r.drawGauge("air", right, top-10, -8, 2*math.Ceil(10*float64(me.air)/state.FullAir), false)
	}
}

// drawGauge draws ten icons, a step apart, of which so many halves are full.
func (r *Renderer) drawGauge(name string, x, y, step, halves float64, showEmpty bool) {
	icon := r.models.Art.Gauge(name)
	for i := range 10 {
		area := r.pen.area(x+step*float64(i), y, 9, 9)
		r.pen.paint(area, func(x, y int) raster.Color {
			texel, half := icon.At((2*x+1)*icon.Size()/(2*area.Dx()), (2*y+1)*icon.Size()/(2*area.Dy())), 2*i
			if 2*x >= area.Dx() == (step > 0) {
				half++
			}
			switch {
			case float64(half) < halves:
				return texel
			case showEmpty:
				return texel&raster.Opaque&0xc0000000 | 0x202020
			}
			return 0
		})
	}
}
