// Package terrain makes the columns of a practice world: natural, flat or void, and those of the
// Nether and the End.
//
// Natural terrain is not the game's own generator, and a seed does not give the game's map. It has
// what a survival task meets, in the game's amounts. Every column is a function of the seed and its
// position alone: a tree or a vein that crosses a border is worked out again on each side of it.
package terrain

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Columns supplies the blocks of a dimension.
type Columns interface {
	// Column returns a column that the caller may change and place in a world.
	Column(pos geom.ChunkPos) (*world.Column, error)
}

// Source supplies an overworld.
type Source interface {
	Columns
	// Spawn returns the block in which a new player's feet are.
	Spawn() geom.Pos
}

// Bounds returns the lowest y and the height of a version's overworld.
func Bounds(game *data.Game) (minY, height int) {
	if game.Features.DeepWorld {
		return -64, 384
	}
	return 0, 256
}

// flatSpawn is the same in every version, so that one scenario serves them all.
var flatSpawn = geom.P(0, 5, 0)

// repeated is a world whose columns are all alike.
type repeated struct{ column *world.Column }

func (r repeated) Column(geom.ChunkPos) (*world.Column, error) { return r.column.Clone(), nil }
func (r repeated) Spawn() geom.Pos                             { return flatSpawn }

// Void returns a world of air, in which a test builds what it needs. Its spawn is 0 5 0.
func Void(game *data.Game) Source { return repeated{plainsOfAir(game)} }

// Flat returns a world of bedrock at y=0, three layers of dirt, and grass at y=4. Its spawn is 0 5 0.
func Flat(game *data.Game) Source {
	var states [world.SectionVolume]data.State
	for y, name := range []string{"bedrock", "dirt", "dirt", "dirt", "grass_block"} {
		state := game.Blocks().MustParse(name)
		for i := range layerArea {
			states[y*layerArea+i] = state
		}
	}
	column := plainsOfAir(game)
	column.SetSection(0, world.NewSection(game, &states))
	return repeated{column}
}

func plainsOfAir(game *data.Game) *world.Column {
	minY, height := Bounds(game)
	column := world.NewColumn(game, minY, height)
	column.FillBiome(plains.id(game))
	return column
}
