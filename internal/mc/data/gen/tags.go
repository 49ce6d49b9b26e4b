package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
)

// tagRule defines a tag by patterns of names, in each of the registries that it lists.
type tagRule struct{ registries, name, patterns string }

const (
	both         = "block item"
	smallFlowers = `dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower lily_of_the_valley wither_rose
		torchflower *_eyeblossom golden_dandelion !potted_* `
	tallFlowers = "sunflower lilac peony rose_bush pitcher_plant "
	crops       = "beetroots carrots potatoes wheat melon_stem pumpkin_stem torchflower_crop pitcher_crop "
	unbreakable = "barrier bedrock end_portal end_portal_frame end_gateway *command_block structure_block jigsaw moving_piston reinforced_deepslate test_*block "
	soil        = "dirt coarse_dirt rooted_dirt grass_block podzol mycelium moss_block "
	baseStone   = "stone granite diorite andesite tuff deepslate "
	armour      = "*_helmet *_chestplate *_leggings *_boots "
	diggers     = "*_axe *_pickaxe *_shovel *_hoe "
	worn        = armour + "elytra *_head *_skull carved_pumpkin "
	durable     = armour + diggers + "*_sword *_spear elytra shield bow crossbow trident flint_and_steel shears brush fishing_rod *_on_a_stick mace "
	undead      = "*skeleton stray bogged parched skeleton_horse zombie zombie_* zombified_piglin zoglin drowned husk camel_husk wither phantom"
)

// everyVersion holds the tags that all versions have.
var everyVersion = []tagRule{
	{both, "logs", logs}, {both, "logs_that_burn", burningLogs}, {both, "planks", "*_planks"}, {both, "leaves", "*_leaves"},
	{both, "saplings", "*_sapling *azalea mangrove_propagule !bamboo_sapling !potted_*"},
	{both, "wool", "*_wool"}, {both, "beds", "*_bed"}, {both, "banners", "*_banner"}, {both, "anvil", "*anvil"},
	{both, "buttons", "*_button"}, {both, "doors", "*_door"}, {both, "trapdoors", "*_trapdoor"}, {both, "fences", "*_fence"},
	{both, "slabs", "*_slab"}, {both, "stairs", "*_stairs"}, {both, "walls", "*_wall"}, {both, "rails", "*rail"},
	{both, "signs", "*_sign !*_hanging_sign"}, {both, "sand", "sand red_sand suspicious_sand"},
	{both, "stone_bricks", "stone_bricks mossy_stone_bricks cracked_stone_bricks chiseled_stone_bricks"},
	{both, "gold_ores", "*gold_ore"}, {both, "soul_fire_base_blocks", "soul_sand soul_soil"},
	{both, "small_flowers", smallFlowers},
	{both, "wooden_buttons", wooden("button")}, {both, "wooden_doors", wooden("door")}, {both, "wooden_fences", wooden("fence")},
	{both, "wooden_pressure_plates", wooden("pressure_plate")}, {both, "wooden_slabs", wooden("slab")},
	{both, "wooden_stairs", wooden("stairs")}, {both, "wooden_trapdoors", wooden("trapdoor")},
	{both, "crimson_stems", logsOf("crimson")}, {both, "warped_stems", logsOf("warped")},

	{"block", "climbable", climbable}, {"block", "fence_gates", "*_fence_gate"}, {"block", "unstable_bottom_center", "*_fence_gate"},
	{"block", "fire", "fire soul_fire"}, {"block", "campfires", "*campfire"}, {"block", "ice", "ice *_ice"},
	{"block", "crops", crops}, {"block", "beehives", "bee_nest beehive"}, {"block", "flower_pots", "flower_pot potted_*"},
	{"block", "portals", "*_portal end_gateway"}, {"block", "shulker_boxes", "*shulker_box"}, {"block", "nylium", "*_nylium"},
	{"block", "pressure_plates", "*_pressure_plate"}, {"block", "stone_pressure_plates", "*stone_pressure_plate"},
	{"block", "standing_signs", wooden("sign")}, {"block", "wall_signs", "*_wall_sign"}, {"block", "wart_blocks", "*_wart_block"},
	{"block", "base_stone_overworld", baseStone},
	{"block", "base_stone_nether", "netherrack basalt blackstone"},
	{"block", "beacon_base_blocks", "netherite_block emerald_block diamond_block gold_block iron_block"},
	{"block", "coral_blocks", "*_coral_block !dead_*"}, {"block", "coral_plants", "*_coral !dead_*"},
	{"block", "corals", "*_coral *_coral_fan !dead_*"}, {"block", "wall_corals", "*_coral_wall_fan !dead_*"},
	{"block", "impermeable", "*glass"}, {"block", "soul_speed_blocks", "soul_sand soul_soil"},
	{"block", "wither_summon_base_blocks", "soul_sand soul_soil"}, {"block", "valid_spawn", "grass_block podzol"},
	{"block", "strider_warm_blocks", "lava"}, {"block", "prevent_mob_spawning_inside", "*rail"},
	{"block", "infiniburn_overworld", "netherrack magma_block"}, {"block", "infiniburn_nether", "netherrack magma_block"},
	{"block", "infiniburn_end", "netherrack magma_block bedrock"},
	{"block", "dragon_immune", unbreakable + "*obsidian end_stone iron_bars respawn_anchor"},
	{"block", "wall_post_override", "torch soul_torch redstone_torch copper_torch tripwire *_sign *_banner *_pressure_plate !*_hanging_sign"},

	{"item", "coals", "coal charcoal"}, {"item", "arrows", "*arrow"}, {"item", "boats", "*_boat *_raft"},
	{"item", "stone_tool_materials", "cobblestone blackstone cobbled_deepslate"},
	{"item", "stone_crafting_materials", "cobblestone blackstone cobbled_deepslate"},
	{"item", "fishes", "cod cooked_cod salmon cooked_salmon pufferfish tropical_fish"},
	{"item", "beacon_payment_items", "netherite_ingot emerald diamond gold_ingot iron_ingot"},
	{"item", "lectern_books", "written_book writable_book"},

	{"fluid", "water", "*water"}, {"fluid", "lava", "*lava"},
	{"entity_type", "arrows", "*arrow"}, {"entity_type", "beehive_inhabitors", "bee"},
	{"entity_type", "raiders", "evoker pillager ravager vindicator illusioner witch"},
}

// before1_18 completes the tags of 1.16, whose official client leaves a server that omits any.
var before1_18 = []tagRule{
	{both, "carpets", "*_carpet !moss_carpet"}, {both, "flowers", smallFlowers + tallFlowers + "flowering_azalea*"}, {both, "tall_flowers", tallFlowers},
	{both, "non_flammable_wood", netherWood + " !*_fungus* !*_roots !*_nylium !*_wart_block"},
	{"block", "bamboo_plantable_on", soil + "bamboo bamboo_sapling gravel sand red_sand"},
	{"block", "bee_growables", crops + "sweet_berry_bush cave_vines*"},
	{"block", "enderman_holdable", smallFlowers + soil + `sand red_sand gravel *_mushroom tnt cactus clay
		pumpkin carved_pumpkin melon *_fungus *_nylium *_roots !hanging_roots`},
	{"block", "guarded_by_piglins", "*gold_block barrel *chest gilded_blackstone *shulker_box *gold_ore"},
	{"block", "hoglin_repellents", "*warped_fungus nether_portal respawn_anchor"},
	{"block", "piglin_repellents", "soul_fire soul_*torch soul_lantern soul_campfire"},
	{"block", "mushroom_grow_block", "mycelium podzol *_nylium"},
	{"block", "underwater_bonemeals", "seagrass *_coral *_coral_fan *_coral_wall_fan !dead_*"},
	{"item", "piglin_repellents", "soul_torch soul_lantern soul_campfire"},
	{"item", "piglin_loved", `*gold_ore *gold_block raw_gold gilded_blackstone light_weighted_pressure_plate gold_ingot bell clock
		glistering_melon_slice *golden_*`},
	{"item", "music_discs", "music_disc_*"}, {"item", "creeper_drop_music_discs", "music_disc_* !*pigstep"},
	{"entity_type", "skeletons", "*skeleton stray"},
	{"entity_type", "impact_projectiles", "*arrow snowball *fireball egg trident wither_skull"},
}

// only1_17 does the same for 1.17. Its game events have no table, and go by their numbers.
var only1_17 = []tagRule{
	{both, "occludes_vibration_signals", "*_wool"},
	{"block", "dirt", soil}, {"block", "candle_cakes", "*candle_cake"}, {"block", "crystal_sound_blocks", "amethyst_block budding_amethyst"},
	{"block", "inside_step_sound_blocks", "snow powder_snow"}, {"block", "small_dripleaf_placeable", "clay moss_block"},
	{"block", "stone_ore_replaceables", baseStone + "!tuff !deepslate"}, {"block", "deepslate_ore_replaceables", "deepslate tuff"},
	{"block", "dripstone_replaceable_blocks", baseStone + "dirt"}, {"block", "moss_replaceable", baseStone + soil + "cave_vines*"},
	{"block", "lush_ground_replaceable", baseStone + soil + "cave_vines* clay gravel sand"},
	{"block", "features_cannot_replace", "bedrock spawner chest end_portal_frame"},
	{"block", "lava_pool_stone_replaceables", logs + " *_leaves bedrock spawner chest end_portal_frame"},
	{"block", "geode_invalid_blocks", "bedrock water lava ice packed_ice blue_ice"},
	{"item", "axolotl_tempt_items", "tropical_fish_bucket"}, {"item", "cluster_max_harvestables", "*_pickaxe"},
	{"item", "fox_food", "*_berries"}, {"item", "freeze_immune_wearables", "leather_*"},
	{"item", "ignored_by_piglin_babies", "leather"}, {"item", "piglin_food", "*porkchop"},
	{"entity_type", "axolotl_always_hostiles", "drowned *guardian"}, {"entity_type", "axolotl_hunt_targets", "tropical_fish pufferfish salmon cod *squid"},
	{"entity_type", "freeze_hurts_extra_types", "strider blaze magma_cube"}, {"entity_type", "freeze_immune_entity_types", "stray polar_bear snow_golem wither"},
	{"entity_type", "powder_snow_walkable_mobs", "rabbit endermite silverfish fox"},
	{"game_event", "vibrations", "*"}, {"game_event", "ignore_vibrations_sneaking", "27 35 42 43"},
}

const gameEventsOf1_17 = 45

// firstWith names the release that brought a tag of since1_17, if that is a later one.
var firstWith = rules[string]{
	{"terracotta", "1.18"}, {"fall_damage_resetting", "1.18.2"}, {"wool_carpets", "1.19"}, {"pickaxes axes shovels hoes swords", "1.19.4"},
	{"replaceable stone_buttons hanging_signs", "1.20"},
}

var since1_17 = []tagRule{
	{both, "wool_carpets", "*_carpet !*moss_carpet"}, {both, "candles", "*candle"}, {both, "bamboo_blocks", logsOf("bamboo")},
	{both, "terracotta", "*terracotta !*_glazed_*"}, {both, "stone_buttons", "*stone_button"},
	{both, "coal_ores", "*coal_ore"}, {both, "copper_ores", "*copper_ore"}, {both, "iron_ores", "*iron_ore"},
	{both, "diamond_ores", "*diamond_ore"}, {both, "emerald_ores", "*emerald_ore"}, {both, "lapis_ores", "*lapis_ore"},
	{both, "redstone_ores", "*redstone_ore"},
	{"block", "replaceable", replaceable + " snow"}, {"block", "cauldrons", "*cauldron"}, {"block", "cave_vines", "cave_vines*"},
	{"block", "snow", "snow snow_block powder_snow"}, {"block", "fall_damage_resetting", climbable + " sweet_berry_bush cobweb"},
	{"item", "pickaxes", "*_pickaxe"}, {"item", "axes", "*_axe"}, {"item", "shovels", "*_shovel"}, {"item", "hoes", "*_hoe"},
	{"item", "swords", "*_sword"}, {"item", "hanging_signs", "*_hanging_sign"},
}

// since1_21 holds the tags that the login registries refer to.
var since1_21 = []tagRule{
	{"item", "enchantable/armor", armour}, {"item", "enchantable/head_armor", "*_helmet"}, {"item", "enchantable/chest_armor", "*_chestplate"},
	{"item", "enchantable/leg_armor", "*_leggings"}, {"item", "enchantable/foot_armor", "*_boots"}, {"item", "enchantable/equippable", worn},
	{"item", "enchantable/sword", "*_sword"}, {"item", "enchantable/sweeping", "*_sword"}, {"item", "enchantable/lunge", "*_spear"},
	{"item", "enchantable/melee_weapon", "*_sword *_spear"}, {"item", "enchantable/fire_aspect", "*_sword *_spear mace"},
	{"item", "enchantable/sharp_weapon", "*_sword *_spear *_axe"}, {"item", "enchantable/weapon", "*_sword *_spear *_axe mace"},
	{"item", "enchantable/mining", diggers + "shears"}, {"item", "enchantable/mining_loot", diggers},
	{"item", "enchantable/bow", "bow"}, {"item", "enchantable/crossbow", "crossbow"}, {"item", "enchantable/trident", "trident"},
	{"item", "enchantable/mace", "mace"}, {"item", "enchantable/fishing", "fishing_rod"},
	{"item", "enchantable/durability", durable}, {"item", "enchantable/vanishing", durable + worn + "compass"},
	{"block", "blocks_wind_charge_explosions", "barrier bedrock"},
	{"entity_type", "sensitive_to_smite", undead}, {"entity_type", "sensitive_to_bane_of_arthropods", "bee endermite silverfish *spider"},
	{"entity_type", "sensitive_to_impaling", "turtle axolotl *guardian cod pufferfish salmon tropical_fish dolphin *squid tadpole *nautilus"},
	{"enchantment", "exclusive_set/armor", "*protection"}, {"enchantment", "exclusive_set/boots", "frost_walker depth_strider"},
	{"enchantment", "exclusive_set/bow", "infinity mending"}, {"enchantment", "exclusive_set/crossbow", "multishot piercing"},
	{"enchantment", "exclusive_set/damage", "sharpness smite bane_of_arthropods impaling density breach"},
	{"enchantment", "exclusive_set/mining", "fortune silk_touch"}, {"enchantment", "exclusive_set/riptide", "loyalty channeling"},
	{"dialog", "pause_screen_additions", ""}, {"dialog", "quick_actions", ""},
	{"timeline", "in_overworld", "*"}, {"timeline", "in_nether", "villager_schedule"}, {"timeline", "in_end", "villager_schedule"},
}

func (s *source) tagRules() []tagRule {
	all := slices.Clone(everyVersion)
	for _, wood := range woods {
		if s.hasItem(wood + "_log") {
			all = append(all, tagRule{both, wood + "_logs", logsOf(wood)})
		}
	}
	if !s.since("1.18") {
		all = append(all, before1_18...)
	}
	if s.since("1.17") && !s.since("1.18") {
		all = append(all, only1_17...)
	}
	for _, rule := range since1_17 {
		if s.since(firstWith.of(rule.name, "1.17")) {
			all = append(all, rule)
		}
	}
	if s.since("1.19") {
		all = append(all, tagRule{"block", "wither_immune", unbreakable + "light"})
	} else {
		all = append(all, tagRule{"block", "wither_immune", unbreakable})
	}
	if s.since("1.19.3") {
		all = append(all, tagRule{"item", "fence_gates", "*_fence_gate"})
	}
	if s.since("1.21") {
		all = append(all, since1_21...)
	}
	return all
}

func (s *source) tagTable(blocks []data.Block) (tags []data.Tag) {
	names := map[string][]string{"block": s.blockNames, "item": s.itemNames, "entity_type": s.entityNames, "fluid": fluids}
	for _, registry := range s.login {
		for _, entry := range registry.entries {
			names[registry.name] = append(names[registry.name], bare(entry.Key))
		}
	}
	for id := range gameEventsOf1_17 {
		names["game_event"] = append(names["game_event"], strconv.Itoa(id))
	}
	for _, rule := range s.tagRules() {
		for registry := range strings.FieldsSeq(rule.registries) {
			if ids := members(names[registry], rule.patterns+s.withoutPreviews()); names[registry] != nil && (ids != nil || rule.patterns == "") {
				tags = append(tags, data.Tag{Registry: registry, Name: rule.name, IDs: ids})
			}
		}
	}
	if s.since("1.17") {
		tags = append(tags, s.toolTags(blocks)...)
	}
	return tags
}

// toolTags returns the tags by which a client works out its digging speed.
func (s *source) toolTags(blocks []data.Block) (tags []data.Tag) {
	add := func(name string, holds func(data.Block) bool) {
		tag := data.Tag{Registry: "block", Name: name}
		for _, block := range blocks {
			if holds(block) {
				tag.IDs = append(tag.IDs, block.ID)
			}
		}
		tags = append(tags, tag)
	}
	for _, kind := range []data.ToolKind{data.Pickaxe, data.Axe, data.Shovel, data.Hoe} {
		name := "mineable/" + kind.String()
		add(name, func(b data.Block) bool { return strings.Contains(s.blocks[b.ID].Material, name) })
	}
	for tier := data.StoneTier; tier <= data.DiamondTier; tier++ {
		add("needs_"+tier.String()+"_tool", func(b data.Block) bool { return b.Tier == tier })
	}
	for material := range strings.FieldsSeq("wooden golden stone copper iron diamond netherite") {
		if s.since("1.20.5") && s.hasItem(material+"_pickaxe") {
			add("incorrect_for_"+strings.Replace(material, "golden", "gold", 1)+"_tool",
				func(b data.Block) bool { return b.Tier > toolMaterials[material].tier })
		}
	}
	if s.since("1.20") {
		add("sword_efficient", func(b data.Block) bool { return b.SwordSpeed == 1.5 })
	}
	return tags
}
