package main

import (
	"log"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

var categories = rules[data.Category]{
	{"player", data.Player},
	{"*boat *_raft *minecart", data.Vehicle},
	{`*arrow *fireball *wind_charge egg ender_pearl experience_bottle eye_of_ender firework_rocket fishing_bobber
		llama_spit *potion shulker_bullet snowball trident wither_skull`, data.Projectile},
	{`area_effect_cloud armor_stand *_display end_crystal evoker_fangs experience_orb falling_block interaction item
		*item_frame leash_knot lightning_bolt mannequin marker ominous_item_spawner painting tnt`, data.Object},
	{"bee dolphin enderman goat iron_golem *llama panda polar_bear wolf zombified_piglin *nautilus", data.Neutral},
	{`blaze bogged breeze *spider creaking creeper drowned *guardian endermite ender_dragon evoker ghast giant hoglin
		husk illusioner magma_cube parched phantom piglin* pillager ravager shulker silverfish *skeleton slime stray
		vex vindicator warden witch wither zoglin zombie zombie_villager`, data.Hostile},
}

var maxHealth = rules[float32]{
	{"cod salmon pufferfish tropical_fish rabbit", 3}, {"chicken snow_golem", 4}, {"bat parrot tadpole", 6},
	{"sheep silverfish endermite wolf", 8},
	{"cow mooshroom pig *squid cat ocelot fox bee dolphin goat frog", 10},
	{"cave_spider armadillo", 12}, {"axolotl vex sniffer", 14}, {"spider piglin bogged parched", 16},
	{"player zombie *villager zombified_piglin husk drowned *skeleton stray creeper blaze phantom wandering_trader allay strider panda", 20},
	{"evoker pillager vindicator", 24}, {"witch", 26}, {"guardian shulker polar_bear turtle breeze", 30},
	{"camel illusioner", 32}, {"enderman hoglin zoglin", 40}, {"piglin_brute", 50}, {"elder_guardian", 80},
	{"iron_golem ravager giant", 100}, {"ender_dragon", 200}, {"wither", 300}, {"warden", 500}, {"ghast", 10},
}

// eyeHeights lists the departures from the game's default, 85% of the height.
var eyeHeights = rules[float32]{
	{"player *villager wandering_trader witch !zombie_villager", 1.62},
	{"zombie zombie_villager husk drowned skeleton stray bogged parched", 1.74},
	{"piglin* zombified_piglin", 1.79}, {"wither_skeleton", 2.1}, {"enderman", 2.55}, {"spider", 0.65}, {"cave_spider", 0.45},
	{"cow mooshroom", 1.3}, {"sheep", 1.235}, {"chicken", 0.644}, {"wolf", 0.68}, {"ghast", 2.6}, {"snow_golem", 1.7},
	{"silverfish endermite", 0.13},
}

func (s *source) entityTable() (entities []data.Entity) {
	for id, raw := range s.entities {
		if int(raw.ID) != id {
			log.Fatalf("%s: entity %s is out of order", s.version, raw.Name)
		}
		entities = append(entities, data.Entity{
			ID: raw.ID, Name: raw.Name, DisplayName: raw.DisplayName,
			Width: raw.Width, Height: raw.Height, EyeHeight: eyeHeights.of(raw.Name, raw.Height*0.85),
			Category: categories.of(raw.Name, data.Passive), Living: slices.Contains(raw.MetadataKeys, "health"),
			MaxHealth: maxHealth.of(raw.Name, 0), Metadata: raw.MetadataKeys,
		})
	}
	return entities
}
