package practice

import (
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/anvil"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// scenario is a named way for a world to begin.
type scenario struct {
	name       string
	land       func(game *data.Game, seed int64) terrain.Source
	build      func(d *Dimension, spawn geom.Pos) // adds to the scenario's own land
	mode       proto.GameMode
	difficulty Difficulty
	dayTime    int64
	monsters   bool
}

var scenarios = []scenario{
	{name: "survival", land: naturalLand, difficulty: Normal, monsters: true},
	{name: "peaceful", land: naturalLand, difficulty: Peaceful},
	{name: "night", land: naturalLand, difficulty: Normal, monsters: true, dayTime: dusk},
	{name: "flat", land: flatLand, difficulty: Normal},
	{name: "creative", land: flatLand, difficulty: Normal, mode: proto.Creative},
	{name: "void", land: voidLand, difficulty: Normal, build: buildPlatform},
	{name: "speedrun", land: naturalLand, difficulty: Peaceful, build: buildSpeedrun},
	{name: labScenario, land: flatLand, difficulty: Peaceful},
}

func naturalLand(game *data.Game, seed int64) terrain.Source { return terrain.New(game, seed) }
func flatLand(game *data.Game, _ int64) terrain.Source       { return terrain.Flat(game) }
func voidLand(game *data.Game, _ int64) terrain.Source       { return terrain.Void(game) }

func buildPlatform(d *Dimension, spawn geom.Pos) {
	d.Fill(spawn.Offset(-2, -1, -2), spawn.Offset(2, -1, 2), "stone")
}

// Scenarios returns the names that Config.Scenario takes.
func Scenarios() []string {
	names := make([]string, len(scenarios))
	for i, s := range scenarios {
		names[i] = s.name
	}
	return names
}

// stage sets the server up as its scenario says.
func (s *Server) stage() error {
	i := slices.Index(Scenarios(), s.config.Scenario)
	if i < 0 {
		return fault.New(fault.NotFound, "there is no scenario called %.40q", s.config.Scenario).
			WithHint("choose one of %s", strings.Join(Scenarios(), ", "))
	}
	chosen, land := scenarios[i], s.config.Terrain
	switch {
	case land != nil:
		chosen.build = nil
	case s.config.World != "":
		save, err := anvil.Open(s.config.World, s.game)
		if err != nil {
			return err
		}
		land, chosen.build = save, nil
	default:
		land = chosen.land(s.game, s.config.Seed)
	}
	s.defaultMode, s.difficulty, s.dayTime = chosen.mode, chosen.difficulty, chosen.dayTime
	s.spawnsMonsters = chosen.monsters && !s.config.NoMonsters
	s.spawn = land.Spawn()
	minY, height := terrain.Bounds(s.game)
	overworld := s.addDimension("overworld", minY, height, land)
	s.addDimension("the_nether", 0, terrain.ClassicHeight, terrain.NewNether(s.game, s.config.Seed))
	end := terrain.NewEnd(s.game, s.config.Seed)
	s.addDimension("the_end", 0, terrain.ClassicHeight, end)
	s.fight.pillars = end.Pillars()
	if chosen.build != nil {
		chosen.build(overworld, s.spawn)
	}
	return nil
}
