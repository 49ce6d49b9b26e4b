package terrain

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Pillar is one of the End's ten columns of obsidian.
type Pillar struct {
	// Top is the block of bedrock that carries its crystal.
	Top    geom.Pos
	Radius int
	// Caged pillars have iron bars around the crystal, which are not part of the terrain.
	Caged bool
}

// End is the central island with its pillars. Its rim is about 100 blocks from the origin, so that
// a seed may bury the place of arrival or leave it out over the void. It is safe for concurrent use.
type End struct {
	game                     *data.Game
	rim, swell               noise
	pillars                  [10]Pillar
	stone, obsidian, bedrock data.State
}

// NewEnd returns the End of a seed, which is the same in every version.
func NewEnd(game *data.Game, seed int64) *End {
	const ring = 42
	seeds, state := dice(scramble(uint64(seed)+2)), game.Blocks().MustParse
	e := &End{
		game: game, rim: newNoise(&seeds, 70, 1), swell: newNoise(&seeds, 38, 1),
		stone: state("end_stone"), obsidian: state("obsidian"), bedrock: state("bedrock"),
	}
	var ranks [len(e.pillars)]int
	for i := range ranks {
		j := seeds.below(i + 1)
		ranks[i], ranks[j] = ranks[j], i
	}
	for i, rank := range ranks {
		e.pillars[i] = Pillar{Top: OnRing(ring, i, len(ranks)).Offset(0, 76+3*rank, 0), Radius: 2 + rank/3, Caged: rank == 1 || rank == 2}
	}
	return e
}

// OnRing returns one of so many evenly spaced blocks around the origin, from the east by the south.
func OnRing(radius float64, i, of int) geom.Pos {
	const slack = 1e-9 // keeps a whole number from being rounded down
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(of))
	return geom.P(floor(mul(radius, cos)+slack), 0, floor(mul(radius, sin)+slack))
}

// Pillars returns the pillars.
func (e *End) Pillars() [10]Pillar { return e.pillars }

// Column makes a column. It never fails.
func (e *End) Column(pos geom.ChunkPos) (*world.Column, error) {
	return stacked(e.game, pos, "the_end", e.stack), nil
}

func (e *End) stack(x, z int, blocks *stack) {
	const radius, raggedness = 102, 44
	distance := math.Sqrt(float64(x*x + z*z))
	if distance > radius+raggedness {
		return
	}
	if out := distance / (radius + mul(e.rim.flat(x, z), raggedness)); out < 1 {
		depth, swell := math.Sqrt(1-mul(out, out)), e.swell.flat(x, z)
		blocks.fill(floor(55-mul(depth, 42+mul(swell, 16))), floor(55+mul(depth, 8+mul(swell, 6))), e.stone)
	}
	for _, p := range &e.pillars {
		if dx, dz := x-p.Top.X, z-p.Top.Z; dx*dx+dz*dz <= p.Radius*p.Radius+1 {
			if blocks.fill(0, p.Top.Y-1, e.obsidian); dx == 0 && dz == 0 {
				blocks[p.Top.Y] = e.bedrock
			}
		}
	}
}
