package main

import "github.com/golem/golem/internal/mc/data"

// meat is raw, or cooked if the animal died burning.
func meat(item string, low, high int, rest ...line) []line {
	return append(rest, some(item, low, high).unless(data.OnFire), some("cooked_"+item, low, high).with(data.OnFire))
}

func upToTwo(item string) line { return some(item, 0, 2) }

// rare is a drop that only a player's kill gives.
func rare(item string, chance float64) line { return one(item).chance(chance).with(data.ByPlayer) }

var (
	fishBone = one("bone_meal").chance(0.05)
	// One zombie in forty drops one of three things.
	zombieFinds = []line{rare("iron_ingot", 1.0/120), rare("carrot", 1.0/119).otherwise(), rare("potato", 1.0/118).otherwise()}
	// A witch draws one to three times from a pool; these lines have the same means.
	witchPool = []line{
		upToTwo("glowstone_dust").chance(0.25), upToTwo("sugar").chance(0.25), upToTwo("spider_eye").chance(0.25),
		upToTwo("glass_bottle").chance(0.25), upToTwo("gunpowder").chance(0.25), upToTwo("stick").chance(0.5),
	}
)

// mobLoot leaves out what a mob wears or holds, and drops that take a particular killer.
var mobLoot = rules[[]line]{
	{"cow mooshroom", meat("beef", 1, 3, upToTwo("leather"))},
	{"pig", meat("porkchop", 1, 3)},
	{"hoglin", meat("porkchop", 2, 4, some("leather", 0, 1))},
	{"sheep", meat("mutton", 1, 2, one("white_wool"))},
	{"chicken", meat("chicken", 1, 1, upToTwo("feather"))},
	{"rabbit", meat("rabbit", 1, 1, some("rabbit_hide", 0, 1), rare("rabbit_foot", 0.1))},
	{"cod", meat("cod", 1, 1, fishBone)},
	{"salmon", meat("salmon", 1, 1, fishBone)},
	{"tropical_fish", []line{one("tropical_fish"), fishBone}},
	{"pufferfish", []line{one("pufferfish"), fishBone}},
	{"dolphin", meat("cod", 0, 1)},
	{"polar_bear", []line{upToTwo("cod").chance(0.75), upToTwo("salmon").otherwise()}},
	{"horse donkey mule *llama", []line{upToTwo("leather")}},
	{"squid", []line{some("ink_sac", 1, 3)}},
	{"glow_squid", []line{some("glow_ink_sac", 1, 3)}},
	{"cat", []line{upToTwo("string")}},
	{"parrot", []line{some("feather", 1, 2)}},
	{"panda", []line{one("bamboo")}},
	{"turtle", []line{upToTwo("seagrass")}},
	{"strider", []line{some("string", 2, 5)}},
	{"iron_golem", []line{some("iron_ingot", 3, 5), upToTwo("poppy")}},
	{"copper_golem", []line{some("copper_ingot", 1, 3)}},
	{"snow_golem", []line{some("snowball", 0, 15)}},
	{"zombie husk zombie_villager", append([]line{upToTwo("rotten_flesh")}, zombieFinds...)},
	{"zombie_horse", []line{upToTwo("rotten_flesh")}},
	{"zoglin", []line{some("rotten_flesh", 1, 3)}},
	{"zombified_piglin", []line{some("rotten_flesh", 0, 1), some("gold_nugget", 0, 1), rare("gold_ingot", 0.025)}},
	{"skeleton stray bogged parched", []line{upToTwo("bone"), upToTwo("arrow")}},
	{"skeleton_horse", []line{upToTwo("bone")}},
	{"wither_skeleton", []line{upToTwo("bone"), some("coal", -1, 1), rare("wither_skeleton_skull", 0.025)}},
	{"creeper", []line{upToTwo("gunpowder")}},
	{"*spider", []line{upToTwo("string"), some("spider_eye", -1, 1).with(data.ByPlayer)}},
	{"enderman", []line{some("ender_pearl", 0, 1)}},
	{"slime", []line{upToTwo("slime_ball")}},
	{"magma_cube", []line{some("magma_cream", -2, 1)}},
	{"blaze", []line{some("blaze_rod", 0, 1).with(data.ByPlayer)}},
	{"breeze", []line{some("breeze_rod", 1, 2).with(data.ByPlayer)}},
	{"ghast", []line{some("ghast_tear", 0, 1), upToTwo("gunpowder")}},
	{"phantom", []line{some("phantom_membrane", 0, 1).with(data.ByPlayer)}},
	{"shulker", []line{one("shulker_shell").chance(0.5)}},
	{"guardian", []line{upToTwo("prismarine_shard"), one("cod").chance(0.4), one("prismarine_crystals").chance(2.0 / 3).otherwise()}},
	{"elder_guardian", []line{
		upToTwo("prismarine_shard"), one("cod").chance(0.5), one("prismarine_crystals").chance(2.0 / 3).otherwise(), rare("wet_sponge", 1),
	}},
	{"evoker", []line{one("totem_of_undying"), some("emerald", 0, 1).with(data.ByPlayer)}},
	{"vindicator", []line{some("emerald", 0, 1).with(data.ByPlayer)}},
	{"ravager", []line{one("saddle")}},
	{"warden", []line{one("sculk_catalyst")}},
	{"wither", []line{one("nether_star")}},
}

func (s *source) mobDrops() (table [][]data.Drop) {
	for _, name := range s.entityNames {
		lines := mobLoot.of(name, nil)
		switch {
		case name == "drowned" && s.since("1.17"):
			lines = []line{upToTwo("rotten_flesh"), rare("copper_ingot", 0.11)}
		case name == "drowned":
			lines = []line{upToTwo("rotten_flesh"), rare("gold_ingot", 0.05)}
		case name == "witch" && s.since("1.21"):
			lines = append([]line{some("redstone", 4, 8)}, witchPool...)
		case name == "witch":
			lines = append([]line{upToTwo("redstone").chance(0.25)}, witchPool...)
		}
		table = append(table, s.resolve(lines))
	}
	return table
}
