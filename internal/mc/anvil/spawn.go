package anvil

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
)

// savedSpawn is the origin in a world with no level.dat.
func (s *Save) savedSpawn() (geom.Pos, error) {
	root, err := readNBT(filepath.Join(s.dir, "level.dat"))
	if err != nil {
		return geom.Pos{}, err
	}
	level := root.Compound("Data")
	if pos, _ := level.Compound("spawn")["pos"].(nbt.IntArray); len(pos) == 3 {
		return geom.P(int(pos[0]), 0, int(pos[2])), nil
	}
	return geom.P(level.Int("SpawnX"), 0, level.Int("SpawnZ")), nil
}

func (s *Save) findSpawn() (geom.Pos, error) {
	wanted, err := s.savedSpawn()
	if err != nil {
		return geom.Pos{}, err
	}
	blocks := s.game.Blocks()
	stops := func(state data.State) bool {
		return blocks.Is(state, data.Water|data.Lava|data.Harmful) || !blocks.Is(state, data.NoCollision)
	}
	distance := func(c geom.ChunkPos) int { return c.Origin().DistSq(wanted.Chunk().Origin()) }
	for _, pos := range slices.SortedStableFunc(slices.Values(s.chunks), func(a, b geom.ChunkPos) int {
		return cmp.Compare(distance(a), distance(b))
	}) {
		column, err := s.Column(pos)
		if err != nil {
			return geom.Pos{}, err
		}
		for i := range 16 * 16 {
			x, z := (wanted.X+i)&15, (wanted.Z+i>>4)&15
			y, ok := column.Highest(x, z, stops)
			if ground := blocks.Flags(column.State(x, y, z)); ok && ground.Has(data.FullCube) && !ground.Has(data.Leaves|data.Harmful) {
				return pos.Origin().Offset(x, y+1, z), nil
			}
		}
	}
	return geom.Pos{}, fault.New(fault.NotFound, "%s has no finished chunk with dry ground", s.dir).
		WithHint("Play in the world for a moment, so that the game saves its terrain.")
}
