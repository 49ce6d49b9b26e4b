package practice

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/window"
)

// windowRange is how far a player may walk from a block before its window shuts.
const windowRange = 8

// containers is the blocks of a dimension that hold items. One is made when it is first needed.
type containers struct {
	at map[geom.Pos]*container
	// furnaces are in the order in which they were made, so that they always tick in the same one.
	furnaces []*container
}

type container struct {
	pos    geom.Pos
	layout window.Layout
	slots  []item.Stack
	fire   fire
	gone   bool
}

// site is the block, or the two halves of a chest, behind an open window.
type site struct {
	dim     *Dimension
	pos     geom.Pos
	block   *data.Block
	holders []*container
}

func (s site) serves(p *Player) bool {
	return p.dim == s.dim && p.pos.Dist(s.pos.Center()) <= windowRange && s.block.Has(s.dim.State(s.pos)) &&
		!slices.ContainsFunc(s.holders, func(c *container) bool { return c.gone })
}

// storageOf returns the window of a block that holds items, and the key of its title.
func storageOf(block string) (layout window.Layout, title string, ok bool) {
	menu := block
	switch {
	case block == "ender_chest":
		return layout, "", false // what it shows belongs to the player
	case strings.HasSuffix(block, "chest"):
		menu, block = "generic_9x3", "chest"
	case block == "barrel":
		menu = "generic_9x3"
	case strings.HasSuffix(block, "shulker_box"):
		menu, block = "shulker_box", "shulkerBox"
	case block == "dispenser", block == "dropper":
		menu = "generic_3x3"
	}
	layout = window.LayoutOf(menu)
	return layout, "container." + block, layout.Kind != window.Other
}

// openBlock opens the window of a block that a player has clicked, and reports whether it has one.
func (p *Player) openBlock(pos geom.Pos, state data.State) bool {
	d := p.dim
	at := site{dim: d, pos: pos, block: d.states.Of(state)}
	layout, title, holds := storageOf(at.block.Name)
	switch {
	case at.block.Name == "crafting_table":
		p.openWindow(window.LayoutOf("crafting"), "container.crafting", at)
		return true
	case at.block.Name == "ender_chest":
		layout, title = window.LayoutOf("generic_9x3"), "container.enderchest"
		if p.windows.ender == nil {
			p.windows.ender = &container{slots: make([]item.Stack, layout.Size)}
		}
		p.windows.ender.pos = pos
		at.holders = []*container{p.windows.ender}
	case !holds:
		return false
	default:
		at.holders = []*container{d.container(pos, state)}
	}
	if d.isChest(state) && d.states.Get(state, "type") != "single" {
		if partner := pos.Side(d.chestPartner(state)); at.block.Has(d.State(partner)) {
			layout, title = window.LayoutOf("generic_9x6"), "container.chestDouble"
			at.holders = append(at.holders, d.container(partner, d.State(partner)))
			if d.states.Get(state, "type") == "left" {
				slices.Reverse(at.holders) // the right half fills the upper rows
			}
		}
	}
	var parts [][]item.Stack
	for _, c := range at.holders {
		if strings.HasSuffix(at.block.Name, "chest") && d.is(c.pos.Up(), data.Suffocating) {
			return true // the lid is blocked
		}
		parts = append(parts, c.slots)
	}
	p.openWindow(layout, title, at, parts...)
	return true
}

// container returns the contents of a block, or nil if it is not of a kind that has any.
func (d *Dimension) container(pos geom.Pos, state data.State) *container {
	if c := d.containers.at[pos]; c != nil {
		return c
	}
	layout, _, ok := storageOf(d.states.Of(state).Name)
	if !ok {
		return nil
	}
	c := &container{pos: pos, layout: layout, slots: make([]item.Stack, layout.Size)}
	c.load(d.srv.game, d.savedItems(pos))
	if d.containers.at == nil {
		d.containers.at = map[geom.Pos]*container{}
	}
	d.containers.at[pos] = c
	if layout.Kind == window.Furnace {
		d.containers.furnaces = append(d.containers.furnaces, c)
	}
	return c
}

// savedItems returns what a loaded world kept in a block.
func (d *Dimension) savedItems(pos geom.Pos) nbt.List {
	items, _ := nbt.AsList(d.blocks.BlockEntity(pos)["Items"])
	return items
}

// load reads the kind and count of each saved stack. Items that this version lacks are left out.
func (c *container) load(game *data.Game, items nbt.List) {
	for _, value := range items {
		saved, _ := value.(nbt.Compound)
		name, _ := saved["id"].(nbt.String)
		count := int64(1)
		for _, key := range [...]string{"Count", "count"} {
			if n, ok := nbt.AsInt(saved[key]); ok {
				count = n
			}
		}
		if slot, ok := nbt.AsInt(saved["Slot"]); ok && slot >= 0 && slot < int64(len(c.slots)) {
			stack := item.Of(game, string(name), int(count))
			c.slots[slot] = stack.WithCount(min(stack.Count, stack.MaxCount()))
		}
	}
}

// blockReplaced spills the contents of a block that has become another.
func (d *Dimension) blockReplaced(pos geom.Pos, old, _ data.State) {
	c := d.container(pos, old)
	if c == nil {
		return
	}
	c.gone = true
	delete(d.containers.at, pos)
	d.containers.furnaces = slices.DeleteFunc(d.containers.furnaces, func(c *container) bool { return c.gone })
	for slot, stack := range c.slots {
		if !stack.Empty() {
			d.dropStack(pos.Center(), stack)
			c.slots[slot] = item.Stack{}
		}
	}
}

// Container returns a copy of a block's slots, or nil if it has none. Each half of a double chest has its own.
func (d *Dimension) Container(pos geom.Pos) []item.Stack {
	if c := d.container(pos, d.State(pos)); c != nil {
		return slices.Clone(c.slots)
	}
	return nil
}

// SetContainer fills a block's slots from the first, and empties the rest.
func (d *Dimension) SetContainer(pos geom.Pos, stacks ...item.Stack) error {
	c := d.container(pos, d.State(pos))
	switch {
	case c == nil:
		return fault.New(fault.BadArgument, "the %s at %v holds no items", d.BlockName(pos), pos)
	case len(stacks) > len(c.slots):
		return fault.New(fault.BadArgument, "the %s at %v has %d slots, not %d", d.BlockName(pos), pos, len(c.slots), len(stacks))
	}
	clear(c.slots)
	copy(c.slots, stacks)
	return nil
}
