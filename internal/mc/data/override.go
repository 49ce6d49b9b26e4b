package data

import (
	"slices"
	"sync"
	"sync/atomic"
)

// WithTags returns the game as a server has it that sent these tags. They replace every tag of the
// registries that they mention, and decide again which blocks can be climbed and which tool digs
// each block. The game keeps the slices.
func (g *Game) WithTags(sent []Tag) *Game {
	mentioned := map[string]bool{}
	all := make([]Tag, len(sent))
	for i, tag := range sent {
		slices.Sort(tag.IDs)
		all[i] = Tag{bare(tag.Registry), bare(tag.Name), slices.Compact(tag.IDs)}
		mentioned[all[i].Registry] = true
	}
	for _, tag := range g.Tags().All() {
		if !mentioned[tag.Registry] {
			all = append(all, tag)
		}
	}
	tags := newTags(all)
	shared := share(&g.tables.lastTags, &tagged{tags, sync.OnceValue(func() *Blocks { return g.tables.blocks().retagged(tags) })},
		func(a, b *tagged) bool { return slices.EqualFunc(a.tags.all, b.tags.all, Tag.equal) })
	changed := *g
	changed.tags, changed.blocks = func() *Tags { return shared.tags }, shared.blocks
	return &changed
}

// WithRecipes returns the game as a server has it that sent these recipes. They replace all others,
// except with Features.RecipeDisplays: such a server sends only what the player has unlocked, so its
// recipes are added, ahead of the known ones. Recipes with unknown items or a broken pattern are left
// out. The game keeps the slices.
func (g *Game) WithRecipes(sent RecipeTable) *Game {
	var table RecipeTable
	for _, recipe := range sent.Crafting {
		if recipe.wellFormed() && g.knowsItems(recipe.Result, recipe.Ingredients...) {
			table.Crafting = append(table.Crafting, recipe)
		}
	}
	for _, smelting := range sent.Smelting {
		if len(smelting.Input) > 0 && smelting.Ticks > 0 && g.knowsItems(smelting.Result, smelting.Input) {
			table.Smelting = append(table.Smelting, smelting)
		}
	}
	if g.Features.RecipeDisplays {
		known := g.Recipes()
		table.Crafting = slices.DeleteFunc(table.Crafting, func(r Recipe) bool { return slices.ContainsFunc(known.For(r.Result), r.equal) })
		table.Smelting = slices.DeleteFunc(table.Smelting, func(s Smelting) bool { return slices.ContainsFunc(known.SmeltingFor(s.Result), s.equal) })
		if len(table.Crafting)+len(table.Smelting) == 0 {
			return g
		}
		for _, recipe := range known.Crafting() {
			table.Crafting = append(table.Crafting, *recipe)
		}
		for _, smelting := range known.Smelting() {
			table.Smelting = append(table.Smelting, *smelting)
		}
	}
	shared := share(&g.tables.lastRecipes, newRecipes(table), func(a, b *Recipes) bool {
		return slices.EqualFunc(a.crafting, b.crafting, (*Recipe).equal) && slices.EqualFunc(a.smelting, b.smelting, (*Smelting).equal)
	})
	changed := *g
	changed.recipes = func() *Recipes { return shared }
	return &changed
}

// tagged is a server's tags and the blocks as they define them.
type tagged struct {
	tags   *Tags
	blocks func() *Blocks
}

// share returns the last value if it equals the fresh one, so that many bots on a server hold one copy.
func share[T any](last *atomic.Pointer[T], fresh *T, equal func(a, b *T) bool) *T {
	if old := last.Load(); old != nil && equal(old, fresh) {
		return old
	}
	last.Store(fresh)
	return fresh
}

// knowsItems puts the ingredients in order, and reports whether every id is that of an item.
func (g *Game) knowsItems(result int32, ingredients ...Ingredient) bool {
	known := func(id int32) bool { return id > 0 && g.Items().ByID(id) != nil }
	for _, ingredient := range ingredients {
		slices.Sort(ingredient)
		if len(ingredient) > 0 && (!known(ingredient[0]) || !known(ingredient[len(ingredient)-1])) {
			return false
		}
	}
	return known(result)
}

var tierTags = [...]string{StoneTier: "needs_stone_tool", IronTier: "needs_iron_tool", DiamondTier: "needs_diamond_tool"}

// retagged returns the blocks with the facts that tags decide taken from the given ones. A fact whose
// tag is absent stays, and if nothing changes the result is b itself.
func (b *Blocks) retagged(tags *Tags) *Blocks {
	table := b.table
	table.Blocks, table.Flags = slices.Clone(table.Blocks), slices.Clone(table.Flags)
	_, saysTools := tags.IDs("block", mineableTags[Pickaxe])
	_, saysTiers := tags.IDs("block", tierTags[StoneTier])
	_, saysClimbable := tags.IDs("block", "climbable")
	changed := false
	for id, old := range b.all {
		block := &table.Blocks[id]
		// A block can be in two of these tags, and then keeps its usual tool.
		if saysTools && !tags.Has("block", mineableTags[block.Tool], block.ID) {
			block.Tool = ToolKind(lastTagged(tags, mineableTags[:], block))
		}
		if saysTiers && block.RequiresTool {
			block.Tier = Tier(lastTagged(tags, tierTags[:], block))
		}
		if saysClimbable && tags.Has("block", "climbable", block.ID) != b.Is(block.First, Climbable) {
			for s := block.First; s <= block.Last; s++ {
				table.Flags[s] ^= Climbable
			}
			changed = true
		}
		changed = changed || block.Tool != old.Tool || block.Tier != old.Tier
	}
	if !changed {
		return b
	}
	return newBlocks(table)
}

// lastTagged returns the index of the last of the named tags that holds the block, or 0.
func lastTagged(tags *Tags, names []string, block *Block) int {
	for i, name := range slices.Backward(names) {
		if tags.Has("block", name, block.ID) {
			return i
		}
	}
	return 0
}
