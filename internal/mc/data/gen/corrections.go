package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// correct mends the known faults of minecraft-data. Every departure from what the data set says is
// made here; docs/game-data.md lists them. Its loot tables, blocks[].drops and the ids of its foods
// are past mending and are not read at all: see drops.go and describeFood.
func correct(s *source) {
	addAirItem(s)
	listPropertyValues(s)
	restorePickaxe(s)
	restoreHoe(s)
	borrowBlockFacts(s)
	borrowDurability(s)
	dropInedible(s)
	rescaleSaturation(s)
	nameOldMetadata(s)
	nameEffects(s)
	borrowRecipes(s)
	trimPatterns(s)
	restoreIngredientSets(s)
	restoreDyeing(s)
	completeLogin(s)
}

// The items before 1.19 start at 1, without air.
func addAirItem(s *source) {
	if s.items[0].ID != 0 {
		s.items = slices.Insert(s.items, 0, rawItem{rawEntry: rawEntry{0, "air", "Air"}, StackSize: 64})
		s.index()
	}
}

// Booleans, and in 1.16 numbers that start at 0, come with no list of values.
func listPropertyValues(s *source) {
	for _, block := range s.blocks {
		for i := range block.States {
			p := &block.States[i]
			if p.Type == "bool" {
				p.Values = []string{"true", "false"}
			}
			for n := len(p.Values); n < p.Count; n++ {
				p.Values = append(p.Values, strconv.Itoa(n))
			}
		}
	}
}

// From 1.20.5 on, the blocks that need a stone tool or better have "incorrect_for_wooden_tool" in place
// of their material. All of them are dug with a pickaxe.
func restorePickaxe(s *source) {
	for i := range s.blocks {
		if strings.HasPrefix(s.blocks[i].Material, "incorrect_for_") {
			s.blocks[i].Material = "mineable/pickaxe"
		}
	}
}

// Before 1.21 two plants lack their tool.
func restoreHoe(s *source) {
	for i := range s.blocks {
		if name := s.blocks[i].Name; !s.since("1.21") && (name == "moss_carpet" || name == "pink_petals" && s.since("1.20")) {
			s.blocks[i].Material += ";mineable/hoe"
		}
	}
}

// The materials, harvest tools and light values of 1.16 are guesses (a furnace is transparent, leaves have no
// tool, wooden slabs need one), and before 1.19 some blocks break at a touch, bedrock and deepslate bricks
// among them. These are taken from 1.20.1, and so are the tools that 1.18.2 changed.
func borrowBlockFacts(s *source) {
	if s.since("1.19") {
		return
	}
	later := s.set.source("1.20.1")
	for i := range s.blocks {
		block := &s.blocks[i]
		twin := later.blocks[slices.Index(later.blockNames, strings.Replace(block.Name, "grass_path", "dirt_path", 1))]
		if !s.since("1.17") {
			block.Material, block.EmitLight, block.FilterLight = twin.Material, twin.EmitLight, twin.FilterLight
			block.HarvestTools = map[int32]bool{}
			for id := range twin.HarvestTools {
				block.HarvestTools[s.itemIDs[later.itemNames[id]]] = true
			}
		}
		if s.since("1.18.2") && is(block.Name, "conduit flowering_azalea_leaves "+smallFlowers+tallFlowers) {
			block.Material = twin.Material
		}
		if s.since("1.17") || *twin.Hardness < 0 {
			block.Hardness, block.Resistance = twin.Hardness, twin.Resistance
		}
	}
}

// In 1.20.6 everything that wears has a durability of 1.
func borrowDurability(s *source) {
	if !s.since("1.20.5") || s.since("1.21") {
		return
	}
	later := s.set.source("1.21.1")
	for i := range s.items {
		s.items[i].MaxDurability = later.items[later.itemIDs[s.items[i].Name]].MaxDurability
	}
}

// Some versions list as food what a player cannot eat from the hand.
func dropInedible(s *source) {
	s.foods = slices.DeleteFunc(s.foods, func(f rawFood) bool { return is(f.Name, "cake *_bucket ominous_bottle") })
}

// Some versions multiply saturation by twice the food points a second time, so that bread has 60.
func rescaleSaturation(s *source) {
	bread := s.foods[slices.IndexFunc(s.foods, func(f rawFood) bool { return f.Name == "bread" })]
	if bread.Saturation <= 2*bread.FoodPoints {
		return
	}
	for i := range s.foods {
		s.foods[i].Saturation /= 2 * s.foods[i].FoodPoints
	}
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// Effects have names such as "BadLuck" in place of their ids.
func nameEffects(s *source) {
	for i := range s.effects {
		name := strings.ToLower(wordStart.ReplaceAllString(s.effects[i].Name, "_$0"))
		s.effects[i].Name = strings.NewReplacer("bad_luck", "unluck", "'", "").Replace(name)
	}
}

// Before 1.19.4 entities have no metadata names. Their fields are those of 1.19.4 without the later additions.
func nameOldMetadata(s *source) {
	if s.since("1.19.4") {
		return
	}
	var later []rawEntity
	s.set.read("1.19.4", "entities", &later)
	added := rules[string]{{"ticks_frozen stray_conversion", "1.17"}, {"painting_variant has_*_horn", "1.19"}}
	for i := range s.entities {
		entity := &s.entities[i]
		keys := later[slices.IndexFunc(later, func(e rawEntity) bool { return e.Name == entity.Name })].MetadataKeys
		entity.MetadataKeys = slices.DeleteFunc(keys, func(key string) bool { return !s.since(added.of(key, s.version)) })
		// Horses and their kin had an owner after their flags.
		if is(entity.Name, "*horse donkey mule *llama camel") {
			entity.MetadataKeys = slices.Insert(entity.MetadataKeys, slices.Index(entity.MetadataKeys, "flags")+1, "owner_uuid")
		}
	}
}

// The recipes of 1.20.6 have lost every choice, so that only oak makes a crafting table. Those that
// 1.20.4 has are taken from there.
func borrowRecipes(s *source) {
	if !s.since("1.20.5") || s.since("1.21") {
		return
	}
	earlier := s.set.source("1.20.4")
	earlier.itemNames[earlier.itemIDs["scute"]] = "turtle_scute"
	var borrowed []data.Recipe
	for _, recipe := range earlier.recipes {
		recipe.Result = s.itemIDs[earlier.itemNames[recipe.Result]]
		for _, ingredient := range recipe.Ingredients {
			for i, id := range ingredient {
				ingredient[i] = s.itemIDs[earlier.itemNames[id]]
			}
		}
		borrowed = append(borrowed, recipe)
		s.recipes = slices.DeleteFunc(s.recipes, func(own data.Recipe) bool { return own.Result == recipe.Result })
	}
	s.recipes = append(borrowed, s.recipes...)
}

// A few patterns, such as the spyglass's, keep the empty columns that the game strips when it loads them.
func trimPatterns(s *source) {
	for i := range s.recipes {
		recipe := &s.recipes[i]
		if recipe.Width != 3 {
			continue
		}
		var middle []data.Ingredient
		padded := true
		for row := range slices.Chunk(recipe.Ingredients, 3) {
			middle, padded = append(middle, row[1]), padded && row[0] == nil && row[2] == nil
		}
		if padded {
			recipe.Width, recipe.Ingredients = 1, middle
		}
	}
}

// From 1.20.5 on, most ingredients with a choice list only their first item, so that oak planks come
// from nothing but oak logs.
func restoreIngredientSets(s *source) {
	choices := [][2]string{
		{"fire_charge campfire *torch", "coal charcoal"},
		{"soul_campfire soul_torch", "soul_sand soul_soil"},
		{"pumpkin_pie", "egg blue_egg brown_egg"},
	}
	for _, wood := range woods {
		choices = append(choices, [2]string{wood + "_planks", logsOf(wood)})
	}
	for _, choice := range choices {
		set := members(s.itemNames, choice[1])
		for _, recipe := range s.recipes {
			for i, ingredient := range recipe.Ingredients {
				if len(ingredient) > 0 && slices.Contains(set, ingredient[0]) && is(s.itemNames[recipe.Result], choice[0]) {
					recipe.Ingredients[i] = set
				}
			}
		}
	}
}

// From 1.21 on, dyeing takes only black things, and is missing for beds, shulker boxes and bundles.
func restoreDyeing(s *source) {
	if !s.since("1.21") {
		return
	}
	for _, thing := range []string{"wool", "carpet", "bed", "harness", "shulker_box", "bundle"} {
		all := thing + " " + strings.Join(colours, "_"+thing+" ") + "_" + thing
		for _, colour := range colours {
			if result := colour + "_" + thing; s.hasItem(result) {
				s.recipes = append(s.recipes, data.Recipe{Result: s.itemIDs[result], Count: 1, Ingredients: []data.Ingredient{
					{s.itemIDs[colour+"_dye"]}, members(s.itemNames, all+" !"+result),
				}})
			}
		}
	}
}

// The login registries of 1.21.4 to 1.21.10 are those of 1.21.3 or 1.21.1, which the official client of those
// versions refuses. What they lack is taken from 1.21.11, whose forms are the same except for biomes.
func completeLogin(s *source) {
	if !s.since("1.21.4") || s.since("1.21.11") {
		return
	}
	s.login = s.readLogin("1.21.3")
	later := s.readLogin("1.21.11")
	take := func(registry, entries string) {
		from := later[slices.IndexFunc(later, func(r rawRegistry) bool { return r.name == registry })]
		for _, entry := range from.entries {
			if is(bare(entry.Key), entries) {
				s.putLogin(registry, entry)
			}
		}
	}
	biomes := s.loginRegistry("worldgen/biome").entries
	forest := biomes[slices.IndexFunc(biomes, func(e rawRegistryEntry) bool { return bare(e.Key) == "dark_forest" })]
	s.putLogin("worldgen/biome", rawRegistryEntry{Key: "minecraft:pale_garden", Value: forest.Value})
	if s.since("1.21.5") {
		for registry := range strings.FieldsSeq(`wolf_variant wolf_sound_variant pig_variant frog_variant cat_variant cow_variant
			chicken_variant trim_material trim_pattern test_environment test_instance`) {
			take(registry, "*")
		}
	}
	if s.since("1.21.6") {
		take("dialog", "*")
		take("jukebox_song", "tears")
	}
	if s.since("1.21.7") {
		take("painting_variant", "dennis")
		take("jukebox_song", "lava_chicken")
	}
}

// The parser that the game calls nbt_compound_tag is listed as nbt.
func nameCompoundParser(parsers []string) []string {
	if i := slices.Index(parsers, "nbt"); i >= 0 {
		parsers[i] = "nbt_compound_tag"
	}
	return parsers
}

// The types of recipe of 1.20.5 to 1.21.1 include one that the game dropped in 1.14, which shifts all that follow.
func dropBannerRecipe(types []string) []string {
	return slices.DeleteFunc(types, func(name string) bool { return name == "crafting_special_banneraddpattern" })
}
