package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// registryTable returns pairs of a registry's name and its entries, one to a line in the order of their ids.
func (s *source) registryTable() [][2]string {
	var protocol map[string]any
	s.read("protocol", &protocol)
	types, play := protocol["types"], descend(protocol, "play", "toClient", "types")
	either := func(name string) any {
		if found := descend(types, name); found != nil {
			return found
		}
		return descend(play, name)
	}
	all := map[string][]string{
		"data_component_type":    mapper(descend(types, "SlotComponentType")),
		"command_argument_type":  nameCompoundParser(mapper(field(descend(types, "command_node"), "parser"))),
		"slot_display":           mapper(either("SlotDisplay")),
		"recipe_display":         mapper(either("RecipeDisplay")),
		"entity_data_serializer": s.serializers(types),
		"particle_type":          byID(s.entries("particles")),
		"enchantment":            byID(s.entries("enchantments")),
		"worldgen/biome":         s.biomes(),
		"mob_effect":             byID(s.effects),
		"recipe_serializer":      dropBannerRecipe(mapper(descend(play, "packet_declare_recipes"))),
		"attribute":              s.attributes(play),
		"menu":                   s.menus(),
		"pose":                   s.poses(),
		"fluid":                  fluids,
	}
	for _, state := range []string{"handshaking", "status", "login", "configuration", "play"} {
		all["packet/"+state+"/clientbound"] = mapper(descend(protocol, state, "toClient", "types", "packet"))
		all["packet/"+state+"/serverbound"] = mapper(descend(protocol, state, "toServer", "types", "packet"))
	}
	var table [][2]string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if len(all[name]) > 0 {
			table = append(table, [2]string{name, strings.Join(all[name], "\n")})
		}
	}
	return table
}

var fluids = []string{"empty", "flowing_water", "water", "flowing_lava", "lava"}

func (s *source) entries(kind string) (entries []rawEntry) {
	s.read(kind, &entries)
	return entries
}

func byID(entries []rawEntry) (names []string) {
	for _, entry := range entries {
		for len(names) <= int(entry.ID) {
			names = append(names, "")
		}
		names[entry.ID] = bare(entry.Name)
	}
	return names
}

// biomes are numbered as the login sends them, which the data set's own list does not always follow.
func (s *source) biomes() []string {
	var entries []rawEntry
	for _, biome := range s.loginRegistry("worldgen/biome").entries {
		entries = append(entries, rawEntry{ID: biome.id, Name: biome.Key})
	}
	return byID(entries)
}

func (s *source) serializers(types any) []string {
	if s.since("1.19.4") {
		return mapper([]any{descend(types, "entityMetadataEntry"), descend(types, "entityMetadata")})
	}
	names := strings.Fields(`byte int float string component optional_component item_stack boolean rotations
		block_pos optional_block_pos direction optional_uuid optional_block_state compound_tag particle
		villager_data optional_unsigned_int pose`)
	if s.since("1.19") {
		names = append(names, "cat_variant", "frog_variant", "optional_global_pos", "painting_variant")
	}
	if s.since("1.19.3") {
		names = slices.Insert(names, slices.Index(names, "float"), "long")
	}
	return names
}

// attributes come from the packet that numbers them where there is one, since the list of 1.20.6 is that of 1.17.
func (s *source) attributes(play any) []string {
	names := mapper(descend(play, "packet_entity_update_attributes"))
	if names == nil {
		var attributes []struct{ Resource string }
		s.read("attributes", &attributes)
		for _, attribute := range attributes {
			names = append(names, bare(attribute.Resource))
		}
	}
	for i, name := range names {
		names[i] = name[strings.LastIndex(name, ".")+1:]
	}
	return names
}

func (s *source) menus() []string {
	names := strings.Fields(`generic_9x1 generic_9x2 generic_9x3 generic_9x4 generic_9x5 generic_9x6 generic_3x3
		anvil beacon blast_furnace brewing_stand crafting enchantment furnace grindstone hopper lectern loom
		merchant shulker_box smithing smoker cartography_table stonecutter`)
	if s.since("1.19.4") && !s.since("1.20") {
		names = slices.Insert(names, slices.Index(names, "smithing"), "legacy_smithing")
	}
	if s.since("1.20.3") {
		names = slices.Insert(names, slices.Index(names, "anvil"), "crafter_3x3")
	}
	return names
}

func (s *source) poses() []string {
	const always = "standing fall_flying sleeping swimming spin_attack crouching "
	switch {
	case !s.since("1.17"):
		return strings.Fields(always + "dying")
	case !s.since("1.19.3"):
		return strings.Fields(always + "long_jumping dying croaking using_tongue roaring sniffing emerging digging")
	}
	return strings.Fields(always + "long_jumping dying croaking using_tongue sitting roaring sniffing emerging digging sliding shooting inhaling")
}

func (s *source) englishTable() (pairs [][2]string) {
	var english map[string]string
	s.read("language", &english)
	for _, key := range slices.Sorted(maps.Keys(english)) {
		pairs = append(pairs, [2]string{key, english[key]})
	}
	return pairs
}

// descend follows keys through JSON objects, to nil if one is missing.
func descend(node any, keys ...string) any {
	for _, key := range keys {
		object, _ := node.(map[string]any)
		node = object[key]
	}
	return node
}

// search returns the first object in a protocol schema that is wanted.
func search(node any, wanted func(map[string]any) bool) map[string]any {
	children, _ := node.([]any)
	if object, ok := node.(map[string]any); ok {
		if wanted(object) {
			return object
		}
		for _, key := range slices.Sorted(maps.Keys(object)) {
			children = append(children, object[key])
		}
	}
	for _, child := range children {
		if found := search(child, wanted); found != nil {
			return found
		}
	}
	return nil
}

func field(schema any, name string) any {
	return search(schema, func(object map[string]any) bool { return object["name"] == name })["type"]
}

// mapper returns the names, by id, of the first enumeration in a schema.
func mapper(schema any) []string {
	found := search(schema, func(object map[string]any) bool { return object["mappings"] != nil })
	mappings, _ := found["mappings"].(map[string]any)
	var entries []rawEntry
	for key, name := range mappings {
		id, err := strconv.ParseInt(key, 0, 32)
		check(err)
		entries = append(entries, rawEntry{ID: int32(id), Name: name.(string)})
	}
	return byID(entries)
}
