package art

import (
	"strings"
)

const (
	stone     Color = 0x85868a
	deepslate Color = 0x4e4f56
	dirt      Color = 0x8a6242
	oak       Color = 0xb08a52
	darkWood  Color = 0x54391f
	stem      Color = 0x4c8a30
	iron      Color = 0xd8dade
	netherRed Color = 0x8c4038
	endStone  Color = 0xdcdca4
	tintable  Color = 0xb4b4b4
)

var planks = Rules[Color]{
	{"*dark_oak*", 0x4c3219}, {"*pale_oak*", 0xe2d8d2}, {"*oak*", oak}, {"*spruce*", 0x775634}, {"*birch*", 0xcdbb80},
	{"*jungle*", 0xa87854}, {"*acacia*", 0xb05e34}, {"*cherry*", 0xe2b4ac}, {"*mangrove*", 0x7a3a32}, {"bamboo_*", 0xc4b054},
	{"*crimson*", 0x6c3449}, {"*warped*", 0x2e6c66},
}

var barks = Rules[Color]{
	{"dark_oak*", 0x40301c}, {"spruce*", 0x443018}, {"birch*", 0xdcdcd4}, {"acacia* pale_oak*", 0x6a645a},
	{"cherry*", 0x3c242e}, {"crimson*", 0x64202c}, {"warped*", 0x3a4256},
}

var minerals = Rules[Color]{
	{"*coal*", 0x2c2c30}, {"*iron_ore raw_iron*", 0xd8ac8c}, {"*iron* chainmail*", iron}, {"*copper*", 0xd87850}, {"*gold*", 0xf8d440},
	{"*redstone*", 0xd81c14}, {"*lapis*", 0x2854c0}, {"*diamond*", 0x54e4dc}, {"*emerald*", 0x28d064}, {"*quartz*", 0xece6de},
	{"netherite*", 0x50464a}, {"stone_*", 0x909094}, {"wooden_*", oak}, {"leather*", 0xa05c34}, {"amethyst*", 0xa478dc},
}

// hues refine the colours of the map, which only have to tell materials apart.
var hues = Rules[Color]{
	{"grass_block_top short_grass grass tall_grass* *fern* vine lily_pad sugar_cane bush", tintable},
	{"*azalea*", 0x62842e}, {"cherry_leaves", 0xecb0cc}, {"pale_oak_leaves", 0x8c9488}, {"*_leaves", 0xa4a4a4},
	{"stone cobblestone *stone_bricks furnace* smooth_stone", stone}, {"*andesite", 0x8c8e8c}, {"*diorite", 0xc4c4c4}, {"*granite", 0x9c6c58},
	{"dirt farmland", dirt}, {"coarse_dirt podzol_top", 0x70502e}, {"*_path_top", 0xa08448}, {"gravel", 0x8a8280}, {"clay", 0xa0a6b4},
	{"sand sandstone* c*_sandstone", 0xdfd2a0}, {"bedrock", 0x58585a}, {"*obsidian", 0x241c38}, {"soul_sand soul_soil", 0x6c5440}, {"snow powder_snow", 0xf4f8fc},
	{"netherrack", netherRed}, {"*nether_bricks", 0x3c1c22}, {"*basalt*", 0x56565c}, {"*blackstone*", 0x342e36},
	{"nether_wart* crimson_nylium crimson_roots crimson_fungus weeping*", 0x94181c}, {"warped_* nether_sprouts twisting*", 0x1c8478},
	{"dandelion sunflower*", 0xf8dc38}, {"cornflower blue_orchid", 0x508ce8}, {"*daisy azure* lily_of* white_tulip", 0xf0f0e8},
	{"orange_tulip torchflower", 0xf08c24}, {"pink_tulip peony*", 0xecb4dc}, {"dead_bush", 0x8c6430}, {"brown_mushroom*", 0xa07c5c},
	{"*seagrass* kelp*", 0x3c8428}, {"cactus*", 0x548430}, {"pumpkin* carved_pumpkin jack*", 0xd47c1c},
}

// plain holds the patterns that differ only in colour.
var plain = Rules[func(Color) pattern]{
	{"*_leaves *azalea* vine glow_lichen sculk_vein lily_pad *_roots_* leaf_litter pink_petals wildflowers cobweb", leaves},
	{"*grass *fern bush *_roots *sprouts dead_bush nether_wart* carrots* potatoes* beetroots* *_stem", blades(12)},
	{"*grass_top *fern_top", blades(13)}, {"*grass_bottom *fern_bottom sugar_cane kelp* *_vines* wheat* *coral *coral*fan", blades(30)},
	{"*_planks *mosaic barrel* composter* bookshelf", courses(16, 4, 0.7)},
	{"bricks *nether_bricks *_tiles mud_bricks resin_bricks", courses(8, 4, 0.62)}, {"*_bricks purpur*", courses(16, 8, 0.66)},
	{"*cobble* *blackstone", pebbles(4, 0.66)}, {"netherrack soul_s* gravel", pebbles(5, 0.8)}, {"end_stone", pebbles(3, 0.9)},
	{"glowstone shroomlight", pebbles(4, 0.72)}, {"bedrock *obsidian", streaks(2, 2, 0.5)},
	{"stone deepslate* tuff sandstone *_sandstone", streaks(4, 1, 0.11)}, {"*basalt* cactus* pumpkin* melon* hay* bamboo*", streaks(1, 8, 0.2)},
	{"polished_* smooth_stone cut_* chiseled_* iron_* gold_* diamond_* emerald_* lapis_* netherite_* quartz_* *copper* *shulker* *lamp *lantern", panel},
	{"snow powder_snow *concrete *terracotta *_ice", grain(0.03)}, {"*sand *_wool *_bed *_powder clay", grain(0.07)},
	{"*glass", glass},
}

// blockPattern paints a texture of a block.
func blockPattern(name string, otherwise Color) pattern {
	hue := hues.Of(name, otherwise)
	for _, painter := range []func(string, Color) pattern{ground, timber, fixture, plant} {
		if p := painter(name, hue); p != nil {
			return p
		}
	}
	if Is(name, "*_planks") {
		hue = planks.Of(name, oak)
	}
	p := plain.Of(name, grain(0.16))(hue)
	if Is(name, "mossy_*") {
		return flecked(p, 0x5c7c3c, 0.42)
	}
	return p
}

func ground(name string, hue Color) pattern {
	soil, rock := grain(0.2)(dirt), pebbles(5, 0.8)(netherRed)
	switch {
	case name == "grass_block_side_overlay":
		return fringed(grain(0.16)(tintable), nothing)
	case name == "grass_block_side":
		return fringed(grain(0.16)(0x6c9c44), soil)
	case name == "grass_block_snow":
		return fringed(grain(0.03)(0xf4f8fc), soil)
	case Is(name, "podzol_side mycelium_side *_path_side"):
		return fringed(grain(0.16)(hues.Of(strings.Replace(name, "side", "top", 1), hue)), soil)
	case Is(name, "*_nylium_side"):
		return fringed(grain(0.2)(hues.Of(strings.TrimSuffix(name, "_side"), hue)), rock)
	case Is(name, "*_wart_block"):
		return grain(0.25)(hue)
	case Is(name, "nether_*_ore"):
		return flecked(rock, minerals.Of(name, hue), 0.3)
	case Is(name, "deepslate_*_ore"):
		return flecked(streaks(4, 1, 0.14)(deepslate), minerals.Of(name, hue), 0.33)
	case Is(name, "*_ore"):
		return flecked(streaks(4, 1, 0.11)(stone), minerals.Of(name, hue), 0.33)
	case name == "crying_obsidian":
		return flecked(streaks(2, 2, 0.5)(hue), 0x8c2ce0, 0.25)
	case name == "magma":
		return func(x, y int) Color {
			if _, edge, _ := cell(x, y, 3); edge < 0.7 {
				return tone(0xf07c1c, Random(x, y, 0), 0.2)
			}
			return tone(0x5c241c, Random(x, y, 0), 0.25)
		}
	case name == "water_still":
		return sheer(streaks(4, 2, 0.07)(0xd0d0d0), 0.55)
	case name == "lava_still":
		return molten(0xf86c10, 0xffb030, 1)
	case name == "nether_portal":
		return molten(0x4c0cb0, 0xb868ff, 0.78)
	case name == "end_portal":
		return stars
	case name == "fire_0":
		return flames(0xe8500c, 0xffe880)
	case name == "soul_fire_0":
		return flames(0x1494b0, 0xc0fcff)
	case Is(name, "ice frosted_ice *stained_glass tinted_glass slime_block honey_block"):
		return sheer(panel(hue), 0.62)
	}
	return nil
}

func timber(name string, _ Color) pattern {
	wood, bark := planks.Of(name, oak), barks.Of(name, 0x6c5232)
	boards := courses(16, 4, 0.7)(wood)
	upright := func(x, y int) Color { return boards(y, x) }
	switch {
	case Is(name, "stripped_*_top"):
		return rings(wood)
	case Is(name, "stripped_*"):
		return streaks(1, 8, 0.08)(wood)
	case Is(name, "*_log_top crimson_stem_top warped_stem_top"):
		return framed(bark, rings(wood))
	case name == "birch_log":
		return over(streaks(4, 1, 0.06)(bark), line(0x3c3a34, 1, 1, 2, 4, 2), line(0x3c3a34, 1, 9, 6, 13, 6), line(0x54524c, 1, 3, 10, 5, 10), line(0x3c3a34, 1, 10, 13, 12, 13))
	case Is(name, "*_log crimson_stem warped_stem"):
		return streaks(1, 4, 0.28)(bark)
	case Is(name, "iron_*door*"):
		return panel(iron)
	case Is(name, "*_door_top *_trapdoor"):
		return framed(wood.Shade(0.7), func(x, y int) Color {
			if ring(x, y) > 2 && x/2 != 4 && x != 7 && y != 7 && y != 8 {
				return 0
			}
			return upright(x, y)
		})
	case Is(name, "*_door_bottom"):
		return framed(wood.Shade(0.7), upright)
	case name == "crafting_table_top":
		return framed(darkWood, over(grain(0.08)(0xb87c48), line(darkWood, 1, 3, 3, 12, 3, 12, 12, 3, 12, 3, 3), line(darkWood, 1, 6, 3, 6, 12, 9, 12, 9, 3), line(darkWood, 1, 3, 6, 12, 6, 12, 9, 3, 9)))
	case Is(name, "crafting_table_*"):
		return framed(darkWood, over(boards, line(darkWood, 3, 0, 1, 15, 1), line(darkWood, 1, 4, 6, 4, 12), line(iron, 2, 3, 6.5, 5, 6.5), line(iron, 2, 10.5, 8, 10.5, 12), line(darkWood, 2, 10.5, 6)))
	case name == "bookshelf":
		return func(x, y int) Color {
			if shelf := y % 8; ring(x, y) > 0 && shelf > 0 && shelf < 7 {
				return tone([]Color{0xa83430, 0x34589c, 0x488038, 0xc0a040, 0x302014}[int(5*Random(x, y/8, 0))], 1-float64(shelf)/7, 0.15)
			}
			return boards(x, y)
		}
	case name == "ladder":
		return over(nothing, line(oak, 2, 1, 1.5, 14, 1.5), line(oak, 2, 1, 5.5, 14, 5.5), line(oak, 2, 1, 9.5, 14, 9.5), line(oak, 2, 1, 13.5, 14, 13.5), line(0x80603a, 2, 2.5, 0, 2.5, 15), line(0x80603a, 2, 12.5, 0, 12.5, 15))
	}
	return nil
}

func fixture(name string, hue Color) pattern {
	const soot = 0x1c1c20
	masonry := framed(stone.Shade(0.65), pebbles(4, 0.75)(stone))
	switch {
	case Is(name, "furnace_front* blast_furnace_front* smoker_front*"):
		mouth := Color(soot)
		if Is(name, "*_on") {
			mouth = 0xffa828
		}
		return over(masonry, line(soot, 2, 5, 4.5, 10, 4.5), line(0xb0b0b4, 1, 1, 8, 14, 8), line(mouth, 4, 5, 12.5, 10, 12.5))
	case Is(name, "furnace_* blast_furnace_* smoker_* dispenser dropper observer *piston*"):
		return masonry
	case Is(name, "*torch"):
		flame := Rules[Color]{{"soul*", 0x70e8f0}, {"redstone*", 0xf02818}}.Of(name, 0xffc848)
		return over(nothing, line(0x805c30, 2, 7.5, 8, 7.5, 15), line(0x60421f, 1, 8, 9, 8, 15), line(flame, 2, 7.5, 6, 7.5, 7), line(flame.Toward(0xfff8c0, 0.7), 1, 7, 6, 8, 6))
	case Is(name, "*rail"):
		return over(timber("ladder", hue), line(0xa8acb4, 2, 2.5, 0, 2.5, 15), line(0xa8acb4, 2, 12.5, 0, 12.5, 15))
	case name == "redstone_wire":
		return over(nothing, line(0xa01410, 2, 7.5, 0, 7.5, 15), line(0xa01410, 2, 0, 7.5, 15, 7.5))
	case Is(name, "*_bars *spawner scaffolding"):
		return func(x, y int) Color {
			if x%4 == 3 || y%8 == 3 {
				return tone(hue, Random(x, y, 0), 0.15)
			}
			return 0
		}
	case name == "end_portal_frame_top":
		return framed(endStone, over(panel(0x3c7064), line(0x14241f, 8, 7.5, 7.5)))
	case name == "end_portal_frame_side":
		return over(pebbles(3, 0.9)(endStone), line(0x3c7064, 7, 0, 3, 15, 3))
	case name == "end_portal_frame_eye":
		return over(grain(0.15)(0x4ca884), line(0x0c241c, 2, 7.5, 6, 7.5, 9))
	case name == "tnt_side":
		return over(streaks(1, 16, 0.2)(0xd03820), line(0xe8e4dc, 6, 0, 7.5, 15, 7.5), line(soot, 2, 4, 7.5, 11, 7.5))
	case Is(name, "*chest"):
		return over(courses(16, 4, 0.85)(Rules[Color]{{"ender*", 0x28403e}}.Of(name, 0xa87830)), line(0x3c2c18, 1, 1, 1, 14, 1, 14, 14, 1, 14, 1, 1))
	}
	return nil
}

func plant(name string, hue Color) pattern {
	stalk := []stroke{line(stem, 1, 8, 15, 8, 8), line(stem, 1.2, 5, 11, 8, 14, 11, 12)}
	switch {
	case Is(name, "*_mushroom *_fungus"):
		return over(nothing, line(0xdcd0b8, 2, 7.5, 12, 7.5, 15), line(hue, 3.2, 6, 11, 7.5, 10, 9, 11))
	case name == "red_mushroom_block":
		return flecked(grain(0.05)(hue), 0xf0e8e0, 0.22)
	case name == "mushroom_stem":
		return streaks(1, 4, 0.06)(hue)
	case Is(name, "dandelion poppy *orchid allium azure* *tulip *daisy *flower wither_rose lily_of* *blossom"):
		return over(over(nothing, stalk...), line(hue, 4.6, 8, 7), line(hue.Toward(0xf8d030, 0.6).Shade(0.8), 1, 8, 7))
	case Is(name, "lilac* peony* rose_bush* sunflower* sweet_berry* *_bush"):
		bush := flecked(leaves(stem.Shade(0.85)), hue, 0.3)
		return func(x, y int) Color {
			if line(0, 12, 7.5, 7, 7.5, 13).covers(float64(x), float64(y)) {
				return bush(x, y)
			}
			return 0
		}
	case Is(name, "*_sapling *_propagule"):
		return over(nothing, line(darkWood, 2, 7.5, 8, 7.5, 15), line(stem, 4, 5, 9, 8, 4, 11, 8), line(stem.Shade(1.25), 2, 7, 4, 5, 8))
	}
	return nil
}
