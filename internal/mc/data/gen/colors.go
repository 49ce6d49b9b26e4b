package main

import "strings"

var dyes = []struct {
	name  string
	color uint32
}{
	{"white", 0xe9ecec}, {"orange", 0xe8801f}, {"magenta", 0xb848b8}, {"light_blue", 0x52a8dc},
	{"yellow", 0xf0cc30}, {"lime", 0x78c020}, {"pink", 0xec90b0}, {"gray", 0x44484c},
	{"light_gray", 0x94948c}, {"cyan", 0x1c8c94}, {"purple", 0x7c30ac}, {"blue", 0x3840a0},
	{"brown", 0x744a2c}, {"green", 0x587020}, {"red", 0xa82c28}, {"black", 0x18181c},
}

// colors are chosen to tell materials apart on a map. They are not taken from the game's textures.
var colors = rules[uint32]{
	{"water bubble_column water_cauldron *seagrass kelp*", 0x3a66d8},
	{"lava *fire magma_block lava_cauldron", 0xf06414},
	{"*ice", 0x9cc0f4},
	{"*snow* *quartz_[bps]* smooth_quartz calcite *diorite* bone_block cobweb", 0xeef0f2},
	{"*glass glass_pane beacon sea_lantern", 0xc8e4ea},
	{"grass_block moss_* grass *t_grass tall_grass *fern slime_block", 0x6aa844},
	{"cherry_leaves pink_petals", 0xe8a8c8},
	{"*_leaves *vine* *_sapling *azalea* *bush cactus sugar_cane lily_pad bamboo *dripleaf* melon* *_propagule", 0x34782c},
	{"wheat hay_block *sponge *dry_grass dandelion sunflower bee* honey* bamboo_*", 0xd4b840},
	{"carrots potatoes beetroots *_crop *pumpkin_stem", 0x58a030},
	{"poppy *_tulip rose_bush red_mushroom* tnt *redstone*", 0xc42c24},
	{"*torch *lantern glowstone shroomlight *campfire *froglight", 0xf8d470},
	{"*coal_* *obsidian *blackstone* *basalt bedrock netherite_block sculk* end_portal end_gateway dragon_egg", 0x26242c},
	{"*iron_ore raw_iron_block", 0xc8a488},
	{"*gold_* bell", 0xf4d440},
	{"*diamond_*", 0x58e0d8},
	{"*emerald_*", 0x30c860},
	{"*lapis_*", 0x2850b4},
	{"*oxidized_* *weathered_* *prismarine* *warped_*", 0x3c9488},
	{"*copper* *lightning_rod *acacia_* *pumpkin red_sand* *_red_sand* *resin*", 0xc06c3c},
	{"*amethyst* *purpur* chorus_* nether_portal mycelium", 0x946cb4},
	{"*nether* *crimson_* *mangrove_* ancient_debris", 0x743030},
	{"soul_s* podzol mud *dark_oak_* *spruce_*", 0x54402c},
	{"*sand *sandstone* *end_stone* *birch_*", 0xdcd09c},
	{"*dirt* grass_path farmland *mud* *jungle_* *granite* *dripstone* brown_mushroom* leaf_litter", 0x8c6444},
	{"brick* terracotta *_pot potted_*", 0x9c5844},
	{"*pale_* *cherry_* mushroom_stem", 0xdcc8c0},
	{"*oak_* *chest barrel *_table *bookshelf ladder composter loom lectern note_block jukebox scaffolding", 0xa88450},
	{"*deepslate* *tuff*", 0x4c4c52},
	{"clay iron_* *anvil *cauldron hopper *rail *chain", 0xa8acb4},
	{"*coral* allium lilac peony *flower* *orchid *daisy azure_bluet lily_of_* *blossom", 0xd478b4},
}

func colorOf(block string) uint32 {
	const stone = 0x7c7c7c
	for _, dye := range dyes {
		if thing, ok := strings.CutPrefix(block, dye.name+"_"); ok &&
			is(thing, "wool carpet bed *terracotta concrete* stained_glass* shulker_box *banner candle*") {
			return dye.color
		}
	}
	return colors.of(block, stone)
}
