//go:build interop

// Package gamedata checks Golem's tables against the recipes and tags that the official server sent
// to minecraft-packets, and against their generator.
package gamedata

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/mc/data"
)

var captured = []string{"1.16.5", "1.17.1", "1.18.2", "1.19", "1.19.2", "1.19.3", "1.19.4", "1.20.1"}

func readJSON(t *testing.T, into any, path ...string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(append([]string{"..", "node_modules"}, path...)...))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(content, into); err != nil {
		t.Fatal(err)
	}
}

func readCapture(t *testing.T, version, packet string, into any) {
	t.Helper()
	readJSON(t, into, "minecraft-packets/minecraft-packets/data/pc", version, "from-server", packet, "1.json")
}

type slot struct {
	ItemID    int32
	ItemCount int
}

func ingredient(slots []slot) (ids data.Ingredient) {
	for _, s := range slots {
		ids = append(ids, s.ItemID)
	}
	slices.Sort(ids)
	return ids
}

// officialRecipes returns the crafting recipes, and each kind of cooking as what an input gives.
func officialRecipes(t *testing.T, version string) (crafting []*data.Recipe, cooking map[string]map[int32]string) {
	t.Helper()
	var packet struct {
		Recipes []struct {
			Type string
			Data struct {
				Width, Height, CookTime int
				Ingredients             json.RawMessage
				Ingredient              []slot
				Result                  slot
			}
		}
	}
	readCapture(t, version, "declare_recipes", &packet)
	cooking = map[string]map[int32]string{"smelting": {}, "blasting": {}, "smoking": {}}
	for _, raw := range packet.Recipes {
		kind, d := strings.TrimPrefix(raw.Type, "minecraft:"), raw.Data
		var rows [][][]slot
		switch kind {
		case "crafting_shaped":
			if err := json.Unmarshal(d.Ingredients, &rows); err != nil {
				t.Fatal(err)
			}
		case "crafting_shapeless":
			if err := json.Unmarshal(slices.Concat([]byte("["), d.Ingredients, []byte("]")), &rows); err != nil {
				t.Fatal(err)
			}
		case "smelting", "blasting", "smoking":
			for _, input := range d.Ingredient {
				cooking[kind][input.ItemID] = fmt.Sprint(d.Result.ItemID, d.CookTime)
			}
			continue
		default:
			continue
		}
		recipe := &data.Recipe{Result: d.Result.ItemID, Count: d.Result.ItemCount, Width: d.Width, Height: d.Height}
		for _, slots := range slices.Concat(rows...) {
			recipe.Ingredients = append(recipe.Ingredients, ingredient(slots))
		}
		crafting = append(crafting, recipe)
	}
	return crafting, cooking
}

// spell lists, by name, what each recipe accepts: a line for every item that fits each place, with the
// first choice in the others. Two lists of recipes that group their choices differently spell the same
// only if no line is missing, so each is checked against what the other accepts.
func spell(game *data.Game, recipe *data.Recipe) (grids [][]string) {
	name := func(id int32) string { return game.Items().ByID(id).Name }
	first := make([]string, len(recipe.Ingredients))
	for place, in := range recipe.Ingredients {
		if len(in) > 0 {
			first[place] = name(in[0])
		}
	}
	for place, in := range recipe.Ingredients {
		for _, id := range in {
			grid := slices.Clone(first)
			grid[place] = name(id)
			grids = append(grids, grid)
		}
	}
	return grids
}

func accepts(game *data.Game, recipe *data.Recipe, grid []string) bool {
	fits := func(in data.Ingredient, name string) bool {
		return name == "" && len(in) == 0 || name != "" && in.Has(game.Items().Named(name).ID)
	}
	if recipe.Shaped() {
		return slices.EqualFunc(recipe.Ingredients, grid, fits)
	}
	left := slices.Clone(recipe.Ingredients)
	for _, name := range grid {
		i := slices.IndexFunc(left, func(in data.Ingredient) bool { return fits(in, name) })
		if i < 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return len(left) == 0
}

// unmatched returns, by result, a grid that one game's recipes accept and the other's do not.
func unmatched(from *data.Game, recipes []*data.Recipe, to *data.Game, others []*data.Recipe) map[string][]string {
	missing := map[string][]string{}
	for _, recipe := range recipes {
		result := to.Items().Named(from.Items().ByID(recipe.Result).Name)
		for _, grid := range spell(from, recipe) {
			if !slices.ContainsFunc(others, func(other *data.Recipe) bool {
				return other.Result == result.ID && other.Count == recipe.Count && other.Width == recipe.Width && accepts(to, other, grid)
			}) {
				missing[result.Name] = grid
			}
		}
	}
	return missing
}

func TestCraftingAgreesWithTheOfficialServer(t *testing.T) {
	for _, version := range captured {
		game := data.MustLoad(version)
		official, _ := officialRecipes(t, version)
		for result, grid := range unmatched(game, official, game, game.Recipes().Crafting()) {
			t.Errorf("%s: the server makes %s from %q, and we do not", version, result, grid)
		}
		for result, grid := range unmatched(game, game.Recipes().Crafting(), game, official) {
			t.Errorf("%s: we make %s from %q, and the server does not", version, result, grid)
		}
		t.Logf("%s: %d official recipes, folded into %d", version, len(official), len(game.Recipes().Crafting()))
	}
}

func TestLaterVersionsKeepTheOfficialRecipesThatTheGameKept(t *testing.T) {
	// The lodestone has taken iron since 1.21.5, and the lead no slime since 1.21.6.
	since := map[string]string{"lead": "1.21.6", "lodestone": "1.21.5"}
	old := data.MustLoad("1.20.1")
	official, _ := officialRecipes(t, old.Name)
	for _, version := range data.Versions()[slices.Index(data.Versions(), old.Name):] {
		game := data.MustLoad(version)
		changed := slices.DeleteFunc(slices.Sorted(maps.Keys(since)), func(name string) bool { return game.Protocol < data.MustLoad(since[name]).Protocol })
		missing := unmatched(old, official, game, game.Recipes().Crafting())
		if got := slices.Sorted(maps.Keys(missing)); !slices.Equal(got, changed) {
			t.Errorf("%s lacks %q, want only %q", version, missing, changed)
		}
	}
}

func TestCookingAgreesWithTheOfficialServer(t *testing.T) {
	for _, version := range captured {
		game := data.MustLoad(version)
		_, official := officialRecipes(t, version)
		for _, input := range game.Items().All() {
			ours := map[string]string{}
			if s := game.Recipes().Smelt(input.ID); s != nil {
				ours["smelting"] = fmt.Sprint(s.Result, s.Ticks)
				if s.Blasting {
					ours["blasting"] = fmt.Sprint(s.Result, s.Ticks/2)
				}
				if s.Smoking {
					ours["smoking"] = fmt.Sprint(s.Result, s.Ticks/2)
				}
			}
			for kind, gives := range official {
				if ours[kind] != gives[input.ID] {
					t.Errorf("%s: %s %s gives (item, ticks) %q, want %q", version, kind, input.Name, ours[kind], gives[input.ID])
				}
			}
		}
	}
}

func officialTags(t *testing.T, version string) (tags []data.Tag) {
	t.Helper()
	type list []struct {
		TagName string
		Entries []int32
	}
	var packet struct {
		BlockTags, ItemTags, FluidTags, EntityTags list
		Tags                                       []struct {
			TagType string
			Tags    list
		}
	}
	readCapture(t, version, "tags", &packet)
	lists := map[string]list{"block": packet.BlockTags, "item": packet.ItemTags, "fluid": packet.FluidTags, "entity_type": packet.EntityTags}
	for _, group := range packet.Tags {
		lists[strings.TrimPrefix(group.TagType, "minecraft:")] = group.Tags
	}
	for registry, list := range lists {
		for _, tag := range list {
			tags = append(tags, data.Tag{Registry: registry, Name: tag.TagName, IDs: tag.Entries})
		}
	}
	return tags
}

func TestTagsAgreeWithTheOfficialServer(t *testing.T) {
	for _, version := range captured {
		game := data.MustLoad(version)
		official := game.WithTags(officialTags(t, version)).Tags()
		lacking := func(registry string, ids, from []int32) (names []string) {
			for _, id := range ids {
				switch {
				case slices.Contains(from, id):
				case registry == "block":
					names = append(names, game.Blocks().ByID(id).Name)
				case registry == "item":
					names = append(names, game.Items().ByID(id).Name)
				default:
					names = append(names, fmt.Sprint(id))
				}
			}
			return names
		}
		for _, tag := range game.Tags().All() {
			if want, _ := official.IDs(tag.Registry, tag.Name); !slices.Equal(tag.IDs, want) {
				t.Errorf("%s: %s tag %s lacks %v and should not have %v",
					version, tag.Registry, tag.Name, lacking(tag.Registry, want, tag.IDs), lacking(tag.Registry, tag.IDs, want))
			}
		}
		for _, tag := range official.All() {
			if _, ok := game.Tags().IDs(tag.Registry, tag.Name); !ok && !game.Features.DeepWorld {
				t.Errorf("the client of %s insists on the %s tag %s", version, tag.Registry, tag.Name)
			}
		}
		t.Logf("%s: %d of the server's %d tags", version, len(game.Tags().All()), len(official.All()))
	}
}

// toolCameLater is as the captures of 1.17.1 to 1.19.4 have it.
var toolCameLater = []string{"conduit", "polished_blackstone_button"}

// The later versions' tools come from the data set's faulty materials, so this is their outside check.
func TestEveryVersionDigsWithTheToolsOfTheOfficialServer(t *testing.T) {
	old := data.MustLoad("1.20.1")
	official := old.WithTags(officialTags(t, old.Name)).Blocks()
	for _, version := range data.Versions() {
		var differ []string
		for _, want := range official.All() {
			got := data.MustLoad(version).Blocks().Named(want.Name)
			if game := data.MustLoad(version); game.Protocol < old.Protocol && slices.Contains(toolCameLater, want.Name) {
				continue
			}
			if got != nil && want.Tool == data.Pickaxe && (got.Tool != want.Tool || got.Tier != want.Tier) {
				differ = append(differ, got.Name)
			}
		}
		if differ != nil {
			t.Errorf("%s: tool or tier differs for %v", version, differ)
		}
	}
}
