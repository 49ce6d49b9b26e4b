package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// correct mends the known faults of minecraft-data. Every departure from what the data set says is
// made here; docs/game-data.md lists them.
func correct(s *source) {
	addAirItem(s)
	listPropertyValues(s)
	restorePickaxe(s)
	borrowBlockFacts(s)
	rescaleSaturation(s)
	nameOldMetadata(s)
	nameEffects(s)
	numberSoundsFromZero(s)
}

// The items of 1.16 start at 1, without air.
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

// The materials and light values of 1.16 are guesses (a furnace is transparent, leaves have no tool),
// so they are taken from the same blocks in 1.20.1.
func borrowBlockFacts(s *source) {
	if s.since("1.17") {
		return
	}
	var later []rawBlock
	s.set.read("1.20.1", "blocks", &later)
	for i := range s.blocks {
		block := &s.blocks[i]
		name := strings.Replace(block.Name, "grass_path", "dirt_path", 1)
		twin := later[slices.IndexFunc(later, func(b rawBlock) bool { return b.Name == name })]
		block.Material, block.EmitLight, block.FilterLight = twin.Material, twin.EmitLight, twin.FilterLight
	}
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

// Later sounds are numbered as in a packet, where 0 announces a sound that is spelt out.
func numberSoundsFromZero(s *source) {
	first := s.sounds[0].ID
	for i := range s.sounds {
		s.sounds[i].ID -= first
	}
}

// The entities of 1.16 have no metadata names. Their fields are those of 1.20.1 without the later additions.
func nameOldMetadata(s *source) {
	if s.since("1.17") {
		return
	}
	var later []rawEntity
	s.set.read("1.20.1", "entities", &later)
	for i := range s.entities {
		entity := &s.entities[i]
		keys := later[slices.IndexFunc(later, func(e rawEntity) bool { return e.Name == entity.Name })].MetadataKeys
		entity.MetadataKeys = slices.DeleteFunc(keys, func(key string) bool {
			return is(key, "ticks_frozen stray_conversion painting_variant")
		})
		// Horses and their kin had an owner after their flags.
		if is(entity.Name, "*horse donkey mule *llama") {
			entity.MetadataKeys = slices.Insert(entity.MetadataKeys, slices.Index(entity.MetadataKeys, "flags")+1, "owner_uuid")
		}
	}
}
