package workshop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/window"
)

// stock counts the items that may be used up.
type stock map[*data.Item]int

// expendable reports whether a stack is of a kind, and has no name, enchantment or wear that would be lost.
func expendable(stack item.Stack, kind *data.Item) bool {
	return !stack.Empty() && stack.SameKind(item.New(kind, 1))
}

func stockOf(inv *window.Inventory) stock {
	s := stock{}
	for _, stack := range inv.Slots[window.MainStart:window.OffhandSlot] {
		if expendable(stack, stack.Item) {
			s[stack.Item] += stack.Count
		}
	}
	return s
}

// filling is one load of a crafting grid.
type filling struct {
	recipe *data.Recipe
	// items has the item for each of the recipe's ingredients, and nil for a gap.
	items []*data.Item
	times int
}

// fill chooses items for crafting a recipe so many times with one load, the most plentiful for each place.
func (s stock) fill(game *data.Game, recipe *data.Recipe, times int) (f filling, ok bool) {
	f = filling{recipe, make([]*data.Item, len(recipe.Ingredients)), times}
	left := maps.Clone(s)
	for _, place := range pickiestFirst(recipe) {
		kind := left.plentiest(game, recipe.Ingredients[place])
		if left[kind] < times || kind.StackSize < times {
			return f, false
		}
		f.items[place] = kind
		left[kind] -= times
	}
	return f, true
}

func pickiestFirst(recipe *data.Recipe) (places []int) {
	for place, ingredient := range recipe.Ingredients {
		if len(ingredient) > 0 {
			places = append(places, place)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return len(recipe.Ingredients[a]) - len(recipe.Ingredients[b]) })
	return places
}

func (s stock) plentiest(game *data.Game, ingredient data.Ingredient) *data.Item {
	items := game.Items()
	return items.ByID(slices.MaxFunc(ingredient, func(a, b int32) int { return s[items.ByID(a)] - s[items.ByID(b)] }))
}

// largestFilling returns the load that goes furthest towards count items, by the first recipe that can
// be paid for.
func (s stock) largestFilling(game *data.Game, recipes []*data.Recipe, count int) (filling, bool) {
	const largestStack = 64
	for _, recipe := range recipes {
		for times := min(timesFor(recipe, count), largestStack); times > 0; times-- {
			if f, ok := s.fill(game, recipe, times); ok {
				return f, true
			}
		}
	}
	return filling{}, false
}

func timesFor(recipe *data.Recipe, count int) int { return (count-1)/recipe.Count + 1 }

// Quote is what crafting would take.
type Quote struct {
	// Makes is how many items the inventory pays for, up to the number wanted and what the last craft adds.
	Makes int            `json:"makes"`
	Uses  map[string]int `json:"uses,omitempty"`
	// Missing is what the rest would take besides. A name that ends in "or similar" stands for several.
	Missing    map[string]int `json:"missing,omitempty"`
	NeedsTable bool           `json:"needsTable"`
}

// QuoteCraft works out how count of an item would be crafted from an inventory.
func QuoteCraft(game *data.Game, inv *window.Inventory, kind *data.Item, count int) (Quote, error) {
	recipes, err := recipesFor(game, kind)
	if err != nil {
		return Quote{}, err
	}
	return stockOf(inv).quote(game, recipes, count), nil
}

// recipesFor returns the recipes of an item, first those that need no table.
func recipesFor(game *data.Game, kind *data.Item) ([]*data.Recipe, error) {
	all := game.Recipes().For(kind.ID)
	if len(all) == 0 {
		hint := "mc_obtain knows the other ways to get an item"
		if sources := smeltedFrom(game, kind); sources != "" {
			hint = fmt.Sprintf("smelt %s with mc_smelt, or use mc_obtain", sources)
		}
		return nil, fault.New(NoRecipe, "%s cannot be crafted", kind.Name).WithHint("%s", hint)
	}
	byHand := slices.DeleteFunc(slices.Clone(all), (*data.Recipe).NeedsTable)
	return append(byHand, slices.DeleteFunc(slices.Clone(all), func(r *data.Recipe) bool { return !r.NeedsTable() })...), nil
}

// quote uses up the stock.
func (s stock) quote(game *data.Game, recipes []*data.Recipe, count int) Quote {
	q := Quote{Uses: map[string]int{}}
	for q.Makes < count {
		f, ok := s.largestFilling(game, recipes, count-q.Makes)
		if !ok {
			nearest := s.nearestRecipe(game, recipes, count-q.Makes)
			q.Missing, _ = s.shortfall(game, nearest, count-q.Makes)
			q.NeedsTable = q.NeedsTable || nearest.NeedsTable()
			break
		}
		for _, kind := range f.items {
			if kind != nil {
				s[kind] -= f.times
				q.Uses[kind.Name] += f.times
			}
		}
		q.Makes += f.times * f.recipe.Count
		q.NeedsTable = q.NeedsTable || f.recipe.NeedsTable()
	}
	return q
}

func (s stock) nearestRecipe(game *data.Game, recipes []*data.Recipe, count int) *data.Recipe {
	return slices.MinFunc(recipes, func(a, b *data.Recipe) int {
		_, shareA := s.shortfall(game, a, count)
		_, shareB := s.shortfall(game, b, count)
		return cmp.Compare(shareA, shareB)
	})
}

// shortfall returns what is lacking for count items, and what share of the ingredients that is.
func (s stock) shortfall(game *data.Game, recipe *data.Recipe, count int) (missing map[string]int, share float64) {
	missing = map[string]int{}
	left, places, times := maps.Clone(s), pickiestFirst(recipe), timesFor(recipe, count)
	for _, place := range places {
		ingredient, lacking := recipe.Ingredients[place], times
		for _, id := range ingredient {
			kind := game.Items().ByID(id)
			taken := min(lacking, left[kind])
			left[kind], lacking = left[kind]-taken, lacking-taken
		}
		if lacking > 0 {
			name := s.plentiest(game, ingredient).Name
			if len(ingredient) > 1 {
				name += " or similar"
			}
			missing[name] += lacking
			share += float64(lacking) / float64(times*len(places))
		}
	}
	return missing, share
}

// Shortage is the failure of crafting count of an item when the quote has something missing.
func (q Quote) Shortage(kind *data.Item, count int) error {
	hint := fmt.Sprintf("mc_obtain gets the ingredients and crafts the %s too", kind.Name)
	if q.Makes > 0 {
		hint = fmt.Sprintf("there is enough for %d; %s", q.Makes, hint)
	}
	return fault.New(inventory.Missing, "crafting %d %s lacks %s", count, kind.Name, Tally(q.Missing)).WithHint("%s", hint)
}

// Tally writes counts of items as "3 cobblestone, 2 stick".
func Tally(counts map[string]int) string {
	parts := make([]string, 0, len(counts))
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}
