package main

import (
	"log"
	"math"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// toolMaterial is what a tool's material decides. bonus is added to the damage of its kind.
type toolMaterial struct {
	tier               data.Tier
	speed, bonus       float32
	axeDamage          float32
	axeSpeed, hoeSpeed float32
	spearSeconds       float32
}

var toolMaterials = map[string]toolMaterial{
	"wooden":    {data.WoodTier, 2, 0, 7, 0.8, 1, 0.65},
	"golden":    {data.WoodTier, 12, 0, 7, 1, 1, 0.95},
	"stone":     {data.StoneTier, 4, 1, 9, 0.8, 2, 0.75},
	"copper":    {data.StoneTier, 5, 1, 9, 0.8, 2, 0.85},
	"iron":      {data.IronTier, 6, 2, 9, 0.9, 3, 0.95},
	"diamond":   {data.DiamondTier, 8, 3, 9, 1, 4, 1.05},
	"netherite": {data.NetheriteTier, 9, 4, 10, 1, 4, 1.15},
}

// armorPoints runs from head to feet.
var armorPoints = map[string][4]int{
	"leather": {1, 3, 2, 1}, "copper": {2, 4, 3, 1}, "golden": {2, 5, 3, 1}, "chainmail": {2, 5, 4, 1},
	"iron": {2, 6, 5, 2}, "diamond": {3, 8, 6, 3}, "netherite": {3, 8, 6, 3}, "turtle": {2},
}

var (
	armorSlots = rules[data.ArmorSlot]{
		{"*_helmet", data.Head}, {"*_chestplate elytra", data.Chest}, {"*_leggings", data.Legs}, {"*_boots", data.Feet},
	}
	toughness  = map[string]float32{"diamond": 2, "netherite": 3}
	eatTicks   = rules[int]{{"dried_kelp", 16}, {"honey_bottle", 40}}
	remainders = rules[string]{
		{"water_bucket lava_bucket milk_bucket", "bucket"}, {"honey_bottle dragon_breath", "glass_bottle"}, {"*_stew *_soup", "bowl"},
	}
)

func (s *source) fuels() rules[int] {
	woodenSlab, scaffolding := 150, 50
	if !s.since("1.19") {
		scaffolding = 400
	}
	return rules[int]{
		{netherWood, 0},
		{"lava_bucket", 20000}, {"coal_block", 16000}, {"dried_kelp_block", 4001}, {"blaze_rod", 2400}, {"coal charcoal", 1600},
		{"*_boat *_raft", 1200},
		{"*_hanging_sign", 800},
		{logs + " " + wooden("planks stairs trapdoor pressure_plate fence fence_gate shelf") + ` *bamboo_block bamboo_mosaic
			bamboo_mosaic_stairs mangrove_roots note_block *bookshelf lectern jukebox chest trapped_chest crafting_table
			daylight_detector *_banner bow crossbow fishing_rod ladder loom barrel cartography_table fletching_table
			smithing_table composter`, 300},
		{wooden("door sign") + " wooden_*", 200},
		{wooden("slab") + " bamboo_mosaic_slab", woodenSlab},
		{wooden("button") + " *_wool stick *_sapling mangrove_propagule bowl dead_bush *azalea *_dry_grass leaf_litter", 100},
		{"*_carpet !*moss_carpet", 67},
		{"bamboo", 50},
		{"scaffolding", scaffolding},
	}
}

func (s *source) itemTable() (items []data.Item) {
	places := map[string]string{}
	for _, block := range s.blockNames {
		if item := s.itemOf(block); places[item] == "" || item == block {
			places[item] = block
		}
	}
	fuels := s.fuels()
	for id, raw := range s.items {
		if int(raw.ID) != id {
			log.Fatalf("%s: item %s is out of order", s.version, raw.Name)
		}
		item := data.Item{
			ID: raw.ID, Name: raw.Name, DisplayName: raw.DisplayName, StackSize: raw.StackSize, Durability: raw.MaxDurability,
			Speed: 1, AttackDamage: 1, AttackSpeed: 4, Slot: armorSlots.of(raw.Name, data.NotWorn),
			FuelTicks: fuels.of(raw.Name, 0), Remainder: remainders.of(raw.Name, ""), Block: places[raw.Name],
		}
		if material, _, _ := strings.Cut(item.Name, "_"); item.Slot != data.NotWorn {
			item.Armor, item.Toughness = armorPoints[material][item.Slot-data.Head], toughness[material]
		}
		describeTool(&item)
		s.describeFood(&item)
		items = append(items, item)
	}
	return items
}

func describeTool(item *data.Item) {
	switch item.Name {
	case "shears":
		item.Tool = data.Shears
	case "trident":
		item.AttackDamage, item.AttackSpeed = 9, 1.1
	case "mace":
		item.AttackDamage, item.AttackSpeed = 6, 0.6
	}
	material, kind, _ := strings.Cut(item.Name, "_")
	m, ok := toolMaterials[material]
	if !ok {
		return
	}
	tool := func(kind data.ToolKind, damage, speed float32) {
		item.Tool, item.Tier, item.Speed, item.AttackDamage, item.AttackSpeed = kind, m.tier, m.speed, damage, speed
	}
	switch kind {
	case "sword":
		tool(data.Sword, 4+m.bonus, 1.6)
	case "pickaxe":
		tool(data.Pickaxe, 2+m.bonus, 1.2)
	case "shovel":
		tool(data.Shovel, 2.5+m.bonus, 1)
	case "axe":
		tool(data.Axe, m.axeDamage, m.axeSpeed)
	case "hoe":
		tool(data.Hoe, 1, m.hoeSpeed)
	case "spear":
		item.AttackDamage, item.AttackSpeed = 1+m.bonus, 1/m.spearSeconds
	}
}

// describeFood goes by name, because the ids in the list of foods are often another version's.
func (s *source) describeFood(item *data.Item) {
	i := slices.IndexFunc(s.foods, func(f rawFood) bool { return f.Name == item.Name })
	if i < 0 {
		return
	}
	item.Food = int(s.foods[i].FoodPoints)
	item.Saturation = float32(math.Round(float64(s.foods[i].Saturation)*10) / 10)
	item.EatTicks = eatTicks.of(item.Name, 32)
	item.AlwaysEdible = is(item.Name, "*golden_apple chorus_fruit suspicious_stew honey_bottle")
	item.Unsafe = is(item.Name, "rotten_flesh spider_eye poisonous_potato pufferfish chicken suspicious_stew chorus_fruit")
}
