package window

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
)

func (w *Window) grid() []*item.Stack {
	return w.slots[GridStart : GridStart+w.GridWidth()*w.GridWidth()]
}

// UpdateResult shows in the result slot what the grid makes. Click does so by itself.
func (w *Window) UpdateResult() {
	if w.GridWidth() == 0 {
		return
	}
	var cells [9]int32
	for i, cell := range w.grid() {
		if !cell.Empty() {
			cells[i] = cell.Item.ID
		}
	}
	var result item.Stack
	if cells != [9]int32{} { // an idle inventory never loads the recipes
		if recipe := Match(w.game.Recipes().Crafting(), cells[:len(w.grid())], w.GridWidth()); recipe != nil {
			result = item.New(w.game.Items().ByID(recipe.Result), recipe.Count)
		}
	}
	w.Set(ResultSlot, result)
}

// useIngredients pays for one craft. What an ingredient leaves behind, such as a bucket, stays in its
// cell if that is free.
func (w *Window) useIngredients() {
	for _, cell := range w.grid() {
		used := split(cell, 1)
		if used.Empty() || used.Item.Remainder == "" {
			continue
		}
		left := item.New(w.game.Items().Named(used.Item.Remainder), 1)
		pour(&left, cell, 1, left.MaxCount())
		w.drop(w.Inventory.Add(left))
	}
	w.UpdateResult()
}

// Match returns the first recipe that a square grid of item ids satisfies, or nil. An empty cell is 0.
// A pattern may lie anywhere in the grid, and mirrored from left to right.
func Match(recipes []*data.Recipe, cells []int32, width int) *data.Recipe {
	left, top, right, bottom := width, width, -1, -1
	var items []int32
	for i, id := range cells {
		if id != 0 {
			items = append(items, id)
			left, right = min(left, i%width), max(right, i%width)
			top, bottom = min(top, i/width), max(bottom, i/width)
		}
	}
	if len(items) == 0 {
		return nil
	}
	corner := cells[top*width+left:]
	for _, recipe := range recipes {
		switch {
		case !recipe.Shaped():
			if len(recipe.Ingredients) == len(items) && assign(recipe.Ingredients, items, 0) {
				return recipe
			}
		case recipe.Width == right-left+1 && recipe.Height == bottom-top+1:
			if fitsPattern(recipe, corner, width, false) || fitsPattern(recipe, corner, width, true) {
				return recipe
			}
		}
	}
	return nil
}

func fitsPattern(recipe *data.Recipe, corner []int32, stride int, mirrored bool) bool {
	for i, ingredient := range recipe.Ingredients {
		x, y := i%recipe.Width, i/recipe.Width
		if mirrored {
			x = recipe.Width - 1 - x
		}
		if id := corner[y*stride+x]; !ingredient.Has(id) && (id != 0 || len(ingredient) > 0) {
			return false
		}
	}
	return true
}

// assign reports whether each item can be given an ingredient of its own, outside the set of those taken.
func assign(ingredients []data.Ingredient, items []int32, taken uint) bool {
	if len(items) == 0 {
		return true
	}
	for i, ingredient := range ingredients {
		if taken&(1<<i) == 0 && ingredient.Has(items[0]) && assign(ingredients, items[1:], taken|1<<i) {
			return true
		}
	}
	return false
}

// Cell returns the slot of this window's grid in which a recipe's ingredient of the given index goes.
func (l Layout) Cell(recipe *data.Recipe, index int) int {
	if !recipe.Shaped() {
		return GridStart + index
	}
	return GridStart + index/recipe.Width*l.GridWidth() + index%recipe.Width
}
