package model

import (
	"cmp"
	"strings"

	"github.com/golem/golem/internal/body/render/art"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// renamed holds the blocks whose texture has another name.
var renamed = map[string]string{
	"snow_block": "snow", "magma_block": "magma", "fire": "fire_0", "soul_fire": "soul_fire_0", "end_gateway": "end_portal",
	"wheat": "wheat_stage7", "carrots": "carrots_stage3", "potatoes": "potatoes_stage3", "beetroots": "beetroots_stage3",
	"nether_wart": "nether_wart_stage2", "sweet_berry_bush": "sweet_berry_bush_stage3", "bamboo": "bamboo_stalk",
	"quartz_block": "quartz_block_side", "smooth_quartz": "quartz_block_bottom", "smooth_sandstone": "sandstone_top",
}

// textureName returns the game's name for the texture on a side, so that a pack with no models still applies.
func (s shaper) textureName(side geom.Face) string {
	name := s.material()
	end := side.Axis() == cmp.Or(s.get("axis"), "y")
	switch {
	case art.Is(name, "*_wood *_hyphae"):
		return strings.NewReplacer("_wood", "_log", "_hyphae", "_stem").Replace(name)
	case s.flags.Has(data.Log) || art.Is(name, "sandstone red_sandstone"):
		return name + pick(end, "_top", "")
	case art.Is(name, "grass_block podzol mycelium *_path *_nylium"):
		return s.soil(name, side)
	case art.Is(name, "*furnace smoker crafting_table"):
		if side == s.front() {
			return name + "_front" + pick(s.get("lit") == "true", "_on", "")
		}
		fallthrough
	case art.Is(name, "tnt cactus pumpkin melon hay_block bone_block basalt polished_basalt barrel composter end_portal_frame"):
		return name + pick(end, "_top", "_side")
	case name == "bookshelf" && end:
		return "oak_planks"
	case art.Is(s.get("half"), "upper lower"):
		return name + pick(s.get("half") == "upper", "_top", "_bottom")
	}
	return cmp.Or(renamed[name], name)
}

func (s shaper) soil(name string, side geom.Face) string {
	switch {
	case side == geom.Down:
		return pick(s.is("*_nylium"), "netherrack", "dirt")
	case s.get("snowy") == "true":
		return pick(side == geom.Up, "snow", "grass_block_snow")
	case side == geom.Up:
		return name + pick(s.is("*_nylium"), "", "_top")
	}
	return name + "_side"
}

// material returns the block that this one is cut from, such as the planks of wooden stairs.
func (s shaper) material() string {
	name := strings.TrimPrefix(strings.TrimPrefix(s.kind.Name, "waxed_"), "infested_")
	for cut := range strings.FieldsSeq("_stairs _slab _fence_gate _fence _pressure_plate _button _wall_hanging_sign _hanging_sign _wall_sign _sign _wall _carpet _pane") {
		if stem, ok := strings.CutSuffix(name, cut); ok {
			for _, whole := range []string{stem + "_planks", stem + "_wool", stem + "s", stem + "_block", stem} {
				if s.game.Blocks().Named(whole) != nil {
					return whole
				}
			}
		}
	}
	return name
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
