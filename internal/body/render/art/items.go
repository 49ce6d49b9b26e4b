package art

import "strings"

const (
	handle Color = 0x80592c
	bone   Color = 0xece8d8
)

var dyes = Rules[Color]{
	{"white_*", 0xe9ecec}, {"orange_*", 0xe8801f}, {"magenta_*", 0xb848b8}, {"light_blue_*", 0x52a8dc}, {"yellow_*", 0xf0cc30},
	{"lime_*", 0x78c020}, {"pink_*", 0xec90b0}, {"gray_*", 0x44484c}, {"light_gray_*", 0x94948c}, {"cyan_*", 0x1c8c94},
	{"purple_*", 0x7c30ac}, {"blue_*", 0x3840a0}, {"brown_*", 0x744a2c}, {"green_*", 0x587020}, {"red_*", 0xb02c28}, {"black_*", 0x24242a},
}

var stuffs = Rules[Color]{
	{"apple *berries *spider_eye melon_slice beetroot* nether_wart", 0xd82c28}, {"cooked_* *_stew cookie cocoa* rabbit_hide", 0xa0602c},
	{"beef mutton", 0xd04840}, {"porkchop chicken rabbit salmon", 0xf0a098}, {"rotten_flesh *brick", 0xa85838},
	{"bread *potato wheat pumpkin_pie cod", 0xcc9c48}, {"carrot blaze_* fire_charge magma_cream lava_* glowstone_dust", 0xf89c20},
	{"ender_*", 0x208870}, {"*seeds slime_ball experience_bottle", 0x70b848}, {"flint gunpowder *ink_sac", 0x505054},
	{"water_* *_bucket *potion", 0x4070e0}, {"stick bowl", handle}, {"*book", 0x884428}, {"end_crystal *chorus* dragon_breath", 0xd088e0},
}

// itemStrokes draws an item's icon. It returns nil for most of those that are blocks.
func itemStrokes(name string, isBlock bool) []stroke {
	c := dyes.Of(name, minerals.Of(name, stuffs.Of(name, planks.Of(name, bone))))
	switch {
	case Is(name, "*_bed"):
		return []stroke{line(handle, 2, 1.5, 12, 1.5, 10.5, 13.5, 10.5, 13.5, 12), line(c, 4, 2.5, 7.5, 12.5, 7.5), line(0xf4f4f4, 3, 11, 7, 13, 7)}
	case Is(name, "*_door"):
		return []stroke{line(c, 4, 5.5, 2.5, 5.5, 12.5, 9.5, 12.5, 9.5, 2.5, 5.5, 2.5), line(c.Shade(0.4), 2, 6, 4.5, 9, 4.5), line(iron, 1, 10, 9)}
	case isBlock && !Is(name, "*seeds carrot potato *berries redstone string wheat nether_wart cocoa_beans *_bucket"):
		return nil
	}
	if strokes := gear(name, c); strokes != nil {
		return strokes
	}
	return goods(name, c)
}

func gear(name string, c Color) []stroke {
	shaft := line(handle, 1.5, 2, 13, 11, 4)
	switch name[strings.LastIndex(name, "_")+1:] {
	case "pickaxe":
		return []stroke{shaft, line(c, 1.9, 5, 2.4, 9, 2.6, 12.4, 6, 12.6, 10)}
	case "axe":
		return []stroke{shaft, line(c, 3.6, 8, 2.8, 6.8, 4.6, 9, 4), line(c, 2, 9, 4, 11.5, 6.5)}
	case "shovel":
		return []stroke{shaft, line(c, 4.4, 10.4, 4.6, 12, 3)}
	case "hoe":
		return []stroke{shaft, line(c, 1.9, 6, 2.4, 9, 2.6, 12, 5)}
	case "sword":
		return []stroke{line(handle, 1.5, 2, 13, 5, 10), line(c, 2.2, 6, 9, 13, 2), line(c.Shade(0.55), 1.5, 3, 8, 7, 12)}
	case "helmet":
		return []stroke{line(c, 3, 4, 10, 4, 6, 6, 4, 9, 4, 11, 6, 11, 10), line(c, 3, 5, 6, 10, 6)}
	case "chestplate", "elytra":
		return []stroke{line(c, 3.4, 2.5, 6, 4, 3.5, 7.5, 6.5, 11, 3.5, 12.5, 6), line(c, 4, 5.5, 7, 5.5, 11.5, 9.5, 11.5, 9.5, 7)}
	case "leggings":
		return []stroke{line(c, 3, 5, 13, 5, 3, 10, 3, 10, 13), line(c, 3, 5, 5, 10, 5)}
	case "boots":
		return []stroke{line(c, 3, 5, 5, 5, 11, 2.5, 11), line(c, 3, 10, 5, 10, 11, 12.5, 11)}
	case "bow", "crossbow":
		return []stroke{line(bone, 1, 3, 13, 13, 3), line(handle, 1.8, 2, 13, 2.5, 8, 4.5, 4.5, 8, 2.5, 13, 2)}
	case "arrow", "trident":
		return []stroke{shaft, line(iron, 2.6, 11, 4, 12.5, 2.5), line(bone, 1.5, 2, 11, 4, 11, 4, 13)}
	case "shield":
		return []stroke{line(iron, 10, 7.5, 6, 7.5, 9.5), line(oak, 8, 7.5, 6, 7.5, 9.5), line(iron, 2, 7.5, 7.5)}
	case "shears":
		return []stroke{line(iron, 1.8, 5, 8, 10, 3), line(iron, 1.8, 7, 10, 12, 5), line(0x9c4028, 2, 4, 8, 3.5, 11.5, 7, 11)}
	case "steel":
		return []stroke{line(iron, 1.9, 7, 3, 4, 2.5, 2.5, 5, 4, 8, 6, 8), line(0x505054, 4, 11, 9, 9.5, 12, 12, 12)}
	case "stick", "rod", "bone", "feather", "carrot", "wheat":
		return []stroke{line(c, 1.9, 3, 12, 12, 3)}
	}
	return nil
}

func goods(name string, c Color) []stroke {
	switch {
	case Is(name, "*bucket"):
		content := Rules[Color]{{"bucket", 0x58585c}, {"milk* powder*", bone}}.Of(name, c)
		return []stroke{line(0xb8bcc0, 4, 4, 5, 5.5, 11.5, 9.5, 11.5, 11, 5, 7.5, 8, 4, 5), line(content, 3, 4.5, 4, 10.5, 4)}
	case Is(name, "*boat *raft *minecart bowl *_stew *_soup"):
		return []stroke{line(c, 3, 2.5, 7, 5, 10.5, 10, 10.5, 12.5, 7), line(c.Shade(0.6), 3, 4, 7, 11, 7)}
	case Is(name, "*_ingot *brick"):
		return []stroke{line(c.Shade(0.8), 4, 3.5, 10, 11.5, 7.5), line(c, 3.4, 3.5, 8, 11, 5.5)}
	case Is(name, "*apple"):
		return []stroke{line(c, 8, 6.5, 9, 8.5, 9), line(handle, 1, 8, 5, 9, 2), line(c.Toward(bone, 0.6), 1.5, 5, 7.5)}
	case Is(name, "ender_eye *spider_eye compass clock"):
		return []stroke{line(c, 11, 7.5, 7.5), line(c.Shade(1.6), 6, 7.5, 7.5), line(0x101814, 2, 7.5, 6, 7.5, 9)}
	case Is(name, "*pearl *ball *egg *_charge *_cream cookie end_crystal"):
		return []stroke{line(c, 10, 7.5, 7.5), line(c.Shade(1.4), 3, 6, 6)}
	case Is(name, "bread *beef *porkchop *mutton *chicken *rabbit *cod *salmon *fish *_flesh *potato"):
		return []stroke{line(c, 7, 5.5, 9.5, 10, 6), line(c.Shade(1.3), 1.2, 5, 7, 7, 9), line(c.Shade(1.3), 1.2, 8, 5, 10, 7)}
	case Is(name, "*potion *bottle dragon_breath"):
		return []stroke{line(0xc8e0f0, 8, 7.5, 10), line(0xc8e0f0, 3, 7.5, 3, 7.5, 7), line(c, 6, 7.5, 10.5), line(handle, 2, 7.5, 2)}
	case Is(name, "*book paper *map *_pattern *_template leather painting *frame"):
		return []stroke{line(c, 5, 5, 4, 5, 11, 10, 11, 10, 4, 5, 4), line(c.Shade(0.7), 1, 5, 5, 10, 5)}
	case Is(name, "*seeds *berries *_nugget *_beans"):
		return []stroke{line(c, 2.4, 4, 9), line(c, 2.4, 8, 5), line(c, 2.4, 8, 11), line(c, 2.4, 12, 8)}
	case Is(name, "*_dust *powder *_dye *_meal redstone sugar"):
		return []stroke{line(c, 3, 3, 11, 7.5, 6, 12, 11, 3, 11), line(c, 4, 7.5, 9)}
	case name == "string":
		return []stroke{line(c, 1, 3, 12, 3, 6, 7, 3, 8, 11, 12, 9, 12, 4)}
	}
	return []stroke{line(c, 5, 5, 9.5, 7.5, 4.5, 10.5, 9, 7, 11), line(c.Shade(1.35), 2, 7, 5, 5.5, 8)}
}
