package data

import "slices"

// Ingredient is the ids of the items that may fill one place in a recipe, in ascending order. It is
// empty for a gap in a pattern.
type Ingredient []int32

// Has reports whether the item with the given id will do.
func (in Ingredient) Has(item int32) bool {
	_, found := slices.BinarySearch(in, item)
	return found
}

// Recipe is a crafting recipe.
type Recipe struct {
	// Result is the id of the item made, and Count how many.
	Result int32
	Count  int
	// Width and Height are the size of the pattern, which may also be laid mirrored. Both are 0 for a
	// shapeless recipe.
	Width, Height int
	// Ingredients holds a pattern row by row, or one entry for each item of a shapeless recipe.
	Ingredients []Ingredient
}

// Shaped reports whether the places of the ingredients matter.
func (r *Recipe) Shaped() bool { return r.Width > 0 }

// NeedsTable reports whether the recipe is too large for the inventory's 2×2 grid.
func (r *Recipe) NeedsTable() bool { return r.Width > 2 || r.Height > 2 || len(r.Ingredients) > 4 }

func (r *Recipe) wellFormed() bool {
	gap := func(in Ingredient) bool { return len(in) == 0 }
	if r.Count < 1 || len(r.Ingredients) > 9 || !slices.ContainsFunc(r.Ingredients, func(in Ingredient) bool { return !gap(in) }) {
		return false
	}
	if r.Width == 0 && r.Height == 0 {
		return !slices.ContainsFunc(r.Ingredients, gap)
	}
	return r.Width > 0 && max(r.Width, r.Height) <= 3 && len(r.Ingredients) == r.Width*r.Height
}

func (r *Recipe) equal(other *Recipe) bool {
	return r.Result == other.Result && r.Count == other.Count && r.Width == other.Width &&
		slices.EqualFunc(r.Ingredients, other.Ingredients, slices.Equal)
}

// Smelting is a furnace recipe, which turns one item into one other.
type Smelting struct {
	Input  Ingredient
	Result int32
	// Ticks is the cooking time in a furnace.
	Ticks int
	// Blasting and Smoking say that a blast furnace or a smoker does the same in half the time.
	Blasting, Smoking bool
}

func (s *Smelting) equal(other *Smelting) bool {
	return s.Result == other.Result && s.Ticks == other.Ticks && slices.Equal(s.Input, other.Input)
}

// RecipeTable is a version's recipes, as the generator stores them or a server sends them.
type RecipeTable struct {
	Crafting []Recipe
	Smelting []Smelting
}

// Recipes is the crafting and furnace recipes, indexed by item id.
type Recipes struct {
	crafting            []*Recipe
	smelting            []*Smelting
	byResult            map[int32][]*Recipe
	smeltedTo           map[int32][]*Smelting
	smeltingOfInputItem map[int32]*Smelting
}

func newRecipes(table RecipeTable) *Recipes {
	r := &Recipes{byResult: map[int32][]*Recipe{}, smeltedTo: map[int32][]*Smelting{}, smeltingOfInputItem: map[int32]*Smelting{}}
	for i := range table.Crafting {
		recipe := &table.Crafting[i]
		r.crafting = append(r.crafting, recipe)
		r.byResult[recipe.Result] = append(r.byResult[recipe.Result], recipe)
	}
	for i := range table.Smelting {
		smelting := &table.Smelting[i]
		r.smelting = append(r.smelting, smelting)
		r.smeltedTo[smelting.Result] = append(r.smeltedTo[smelting.Result], smelting)
		for _, input := range smelting.Input {
			if r.smeltingOfInputItem[input] == nil {
				r.smeltingOfInputItem[input] = smelting
			}
		}
	}
	return r
}

// Crafting returns every crafting recipe.
func (r *Recipes) Crafting() []*Recipe { return r.crafting }

// For returns the crafting recipes that make an item.
func (r *Recipes) For(result int32) []*Recipe { return r.byResult[result] }

// Smelting returns every furnace recipe.
func (r *Recipes) Smelting() []*Smelting { return r.smelting }

// SmeltingFor returns the furnace recipes that make an item.
func (r *Recipes) SmeltingFor(result int32) []*Smelting { return r.smeltedTo[result] }

// Smelt returns what a furnace does with an item, or nil.
func (r *Recipes) Smelt(input int32) *Smelting { return r.smeltingOfInputItem[input] }
