package terrain

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// ClassicHeight is that of the Nether and the End, which begin at y=0 in every version.
	ClassicHeight = 256
	// NetherRoof is the y of the top layer of bedrock.
	NetherRoof = 127
	// lavaSea is the y of the top block of lava.
	lavaSea = 31
)

// Nether is one great cave: a floor of terraces, cliffs and seas of lava, under a roof that comes
// down to it in places. It is safe for concurrent use.
type Nether struct {
	game                                     *data.Game
	slopes, cliffs, bumps, roof, walls, soil noise
	dice                                     dice

	rock, bedrock, lava, soulSand, gravel, magma, fire, glowstone, quartz data.State
}

// NewNether returns the Nether of a seed, which is the same in every version.
func NewNether(game *data.Game, seed int64) *Nether {
	seeds, state := dice(scramble(uint64(seed)+1)), game.Blocks().MustParse
	wide := func(blocks float64) noise { return newNoise(&seeds, blocks, 1) }
	return &Nether{
		game: game, slopes: wide(110), cliffs: wide(55), bumps: wide(14), roof: wide(40), walls: wide(48), soil: wide(24), dice: seeds.fork(),
		rock: state("netherrack"), bedrock: state("bedrock"), lava: state("lava"), soulSand: state("soul_sand"), gravel: state("gravel"),
		magma: state("magma_block"), fire: state("fire"), glowstone: state("glowstone"), quartz: state("nether_quartz_ore"),
	}
}

// hollow is the open space at one x and z. There is none where the floor reaches the ceiling.
type hollow struct{ floor, ceiling int }

func (h hollow) solid(y int) bool { return y <= h.floor || y >= h.ceiling }

func (n *Nether) hollow(x, z int) hollow {
	bump := n.bumps.flat(x, z)
	ground := 40 + mul(n.slopes.flat(x, z), 60) + mul(bump, 5) + mul(ramp(n.cliffs.flat(x, z)+mul(bump, 0.05), 0.1, 0.13), 12)
	roof := 102 + mul(n.roof.flat(x, z), 36) + mul(bump, 14) - mul(ramp(n.walls.flat(x, z), 0.3, 0.42), 100)
	return hollow{max(floor(ground), 12), min(floor(roof), NetherRoof-6)}
}

// Column makes a column. It never fails.
func (n *Nether) Column(pos geom.ChunkPos) (*world.Column, error) {
	return stacked(n.game, pos, "nether_wastes", n.stack), nil
}

func (n *Nether) stack(x, z int, blocks *stack) {
	const bedrockLayers = 5
	h, rolls := n.hollow(x, z), n.dice.at(x, 0, z)
	blocks.fill(0, NetherRoof, n.rock)
	blocks[rolls.between(10, 117)] = n.quartz
	// As in the game, single blocks of lava wait in the rock for whoever digs there.
	if y := rolls.between(10, 117); rolls.below(16) == 0 && n.enclosed(x, y, z) {
		blocks[y] = n.lava
	}
	if h.ceiling > h.floor+1 {
		blocks.fill(h.floor+1, h.ceiling-1, data.AirState)
		blocks.fill(h.floor+1, min(lavaSea, h.ceiling-1), n.lava)
		n.dress(h, n.soil.flat(x, z), &rolls, blocks)
	}
	for layer := range bedrockLayers {
		if rolls.below(bedrockLayers) >= layer {
			blocks[layer], blocks[NetherRoof-layer] = n.bedrock, n.bedrock
		}
	}
}

func (n *Nether) enclosed(x, y, z int) bool {
	h := n.hollow(x, z)
	return h.solid(y-1) && h.solid(y) && h.solid(y+1) &&
		n.hollow(x-1, z).solid(y) && n.hollow(x+1, z).solid(y) && n.hollow(x, z-1).solid(y) && n.hollow(x, z+1).solid(y)
}

func (n *Nether) dress(h hollow, soil float64, rolls *dice, blocks *stack) {
	switch shore := h.floor >= lavaSea-2 && h.floor <= lavaSea+4; {
	case soil > 0.35:
		blocks.fill(h.floor-2, h.floor, n.soulSand)
	case shore && soil < -0.25:
		blocks[h.floor] = n.gravel
	case shore && soil > 0.15:
		blocks[h.floor] = n.magma
	case h.floor >= lavaSea && soil < -0.3 && rolls.below(25) == 0:
		blocks[h.floor+1] = n.fire
	}
	if soil < -0.5 && h.ceiling > max(h.floor, lavaSea)+8 {
		blocks.fill(h.ceiling-rolls.below(4), h.ceiling, n.glowstone)
	}
}

// stack is the blocks at one x and z of the Nether or the End, in which nothing stands higher.
type stack [NetherRoof + 1]data.State

func (s *stack) fill(from, to int, state data.State) {
	for y := from; y <= to; y++ {
		s[y] = state
	}
}

// stacked makes a column of one biome out of its stacks.
func stacked(game *data.Game, pos geom.ChunkPos, biome string, build func(x, z int, blocks *stack)) *world.Column {
	var sections [len(stack{}) / 16][world.SectionVolume]data.State
	var used [len(sections)]bool
	var blocks stack
	for i := range layerArea {
		blocks = stack{}
		build(pos.Origin().X+i&15, pos.Origin().Z+i>>4, &blocks)
		for y, state := range &blocks {
			if state != data.AirState {
				sections[y>>4][y&15*layerArea+i], used[y>>4] = state, true
			}
		}
	}
	column := world.NewColumn(game, 0, ClassicHeight)
	for i := range sections {
		if used[i] {
			column.SetSection(i*16, world.NewSection(game, &sections[i]))
		}
	}
	id, _ := game.Registry("worldgen/biome").ID(biome)
	column.FillBiome(world.Biome(id))
	return column
}
