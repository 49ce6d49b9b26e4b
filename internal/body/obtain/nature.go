package obtain

import (
	"path"
	"strings"
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/world"
)

// The dimensions in which things occur.
const (
	overworld = "overworld"
	nether    = "the_nether"
	end       = "the_end"
)

// What it takes to find something that is not in sight, in ticks. They rank sources and promise nothing.
const (
	everywhere = 1200
	common     = 2400
	regional   = 4800
	rare       = 9600
)

// habitat says where the blocks or mobs that match some patterns occur by themselves.
type habitat struct {
	dimension string
	search    float64
	patterns  string
}

// blockHabitats leaves out whatever is likelier to be someone's work than the land's, such as
// cobblestone, obsidian and crops. A block that is not here is never dug.
var blockHabitats = []habitat{
	{overworld, everywhere, "stone dirt grass_block oak_log oak_leaves grass short_grass"},
	{overworld, common, `granite diorite andesite deepslate tuff gravel sand birch_log birch_leaves spruce_log spruce_leaves
		coal_ore iron_ore copper_ore dandelion poppy tall_grass seagrass tall_seagrass`},
	{overworld, regional, `gold_ore redstone_ore lapis_ore diamond_ore deepslate_*_ore sandstone clay sugar_cane cactus dead_bush pumpkin
		acacia_log dark_oak_log jungle_log acacia_leaves dark_oak_leaves jungle_leaves fern large_fern sweet_berry_bush snow kelp kelp_plant
		cornflower azure_bluet oxeye_daisy red_tulip orange_tulip white_tulip pink_tulip lily_of_the_valley lilac peony rose_bush
		brown_mushroom red_mushroom vine glow_lichen bush firefly_bush leaf_litter *_dry_grass`},
	{overworld, rare, `emerald_ore mangrove_log cherry_log pale_oak_log *_leaves *mangrove_roots mud podzol mycelium coarse_dirt rooted_dirt
		red_sand red_sandstone terracotta snow_block powder_snow ice packed_ice blue_ice calcite smooth_basalt amethyst_block amethyst_cluster
		*_amethyst_bud dripstone_block pointed_dripstone moss_block moss_carpet pale_moss_* pale_hanging_moss azalea flowering_azalea
		cave_vines* spore_blossom *_dripleaf* hanging_roots bamboo cocoa melon lily_pad sea_pickle allium blue_orchid sunflower pink_petals
		wildflowers cactus_flower open_eyeblossom closed_eyeblossom *_mushroom_block mushroom_stem *_coral* sculk sculk_vein infested_stone`},
	{nether, everywhere, "netherrack nether_quartz_ore nether_gold_ore"},
	{nether, common, `soul_sand soul_soil glowstone magma_block blackstone basalt gravel *_nylium crimson_stem warped_stem *_wart_block
		shroomlight crimson_fungus warped_fungus crimson_roots warped_roots nether_sprouts weeping_vines* twisting_vines*
		brown_mushroom red_mushroom`},
	{nether, rare, "ancient_debris"},
	{end, everywhere, "end_stone"},
	{end, rare, "chorus_plant chorus_flower"},
}

// mobHabitats leaves out what people keep as company or as guards, and what a lone player should not fight.
var mobHabitats = []habitat{
	{overworld, common, "cow pig sheep chicken"},
	{overworld, regional, "zombie skeleton spider creeper squid cod salmon rabbit"},
	{overworld, rare, "husk stray drowned enderman slime glow_squid pufferfish tropical_fish"},
	{nether, regional, "magma_cube hoglin enderman"},
	{nether, rare, "blaze wither_skeleton"},
	{end, common, "enderman"},
}

func (h habitat) holds(name string) bool {
	for pattern := range strings.FieldsSeq(h.patterns) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
	}
	return false
}

// source is a kind of block or of mob that occurs by itself.
type source struct {
	name         string
	mob, monster bool
	homes        []habitat // the commonest first
}

// home returns the source's habitat in a dimension. One that a server added counts as the overworld.
func (s *source) home(dimension string) (habitat, bool) {
	if dimension != nether && dimension != end {
		dimension = overworld
	}
	for _, h := range s.homes {
		if h.dimension == dimension {
			return h, true
		}
	}
	return habitat{}, false
}

// nature is what occurs by itself in one version.
type nature struct {
	sources []*source
	// made holds the states that someone must have put where they are.
	made   world.StateSet
	fences world.StateSet
}

var natures sync.Map // by the name of the version

func natureOf(game *data.Game) *nature {
	if known, ok := natures.Load(game.Name); ok {
		return known.(*nature)
	}
	n := &nature{fences: world.StatesWhere(game, func(s data.State) bool { return game.Blocks().Is(s, data.Fence|data.Gate|data.Wall) })}
	add := func(name string, mob bool, habitats []habitat) bool {
		s := &source{name: name, mob: mob, monster: mob && game.Entities().Named(name).Category == data.Hostile}
		for _, h := range habitats {
			if h.holds(name) {
				s.homes = append(s.homes, h)
			}
		}
		if s.homes != nil {
			n.sources = append(n.sources, s)
		}
		return s.homes != nil
	}
	scenery := habitat{patterns: "*air water lava bubble_column bedrock *fire bee_nest budding_amethyst"}
	for _, block := range game.Blocks().All() {
		natural := add(block.Name, false, blockHabitats) || scenery.holds(block.Name)
		for s := block.First; s <= block.Last; s++ {
			// Leaves that a player placed are marked so that they do not decay.
			if !natural || block.Get(s, "persistent") == "true" {
				n.made.Add(s)
			}
		}
	}
	for _, entity := range game.Entities().All() {
		add(entity.Name, true, mobHabitats)
	}
	natures.Store(game.Name, n)
	return n
}
