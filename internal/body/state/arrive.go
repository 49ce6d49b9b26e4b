package state

import (
	"fmt"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
)

// The heights of the game's own dimensions, for a server that does not describe them.
const (
	classicHeight        = 256
	deepMinY, deepHeight = -64, 384
)

func (s *State) join(p *proto.JoinGame) {
	s.leaveServer() // before there was a configuration state, a proxy just sent this packet again
	s.learnRegistries(p.Registries)
	s.Server.Hardcore, s.Server.EnforcesSecureChat, s.Server.ViewDistance = p.Hardcore, p.EnforcesSecureChat, p.ViewDistance
	s.Self.ID = p.Entity
	s.arrive(p.Arrival, false)
}

func (s *State) respawn(p *proto.Respawn) {
	switch {
	case s.Self.Dead:
		s.log(Event{Kind: Respawn, Text: "respawned in " + p.World})
	case p.World == s.Dimension:
		s.log(Event{Kind: WorldChange, Text: "the server reloaded " + p.World})
	default:
		s.log(Event{Kind: WorldChange, Text: fmt.Sprintf("went from %s to %s", s.Dimension, p.World)})
	}
	s.arrive(p.Arrival, p.KeepAttributes)
}

// leaveServer forgets what belonged to one server of those behind a proxy.
func (s *State) leaveServer() {
	if s.Dimension == "" {
		return
	}
	s.log(Event{Kind: WorldChange, Text: "the proxy is moving the player to another server"})
	s.dropWorld(0, classicHeight)
	s.Dimension, s.Players, s.Game = "", Players{}, s.base
	s.Bosses, s.Advancements = nil, Advancements{}
	s.Clock = Clock{Elapsed: s.Clock.Elapsed}
	s.Windows = Windows{} // what was asked of the old server will never be answered
	s.resetSelf(false)
}

// arrive keeps the world, as the official client does, unless it is another one.
func (s *State) arrive(a proto.Arrival, keepAttributes bool) {
	if a.World != s.Dimension {
		s.dropWorld(s.extent(a))
		s.Dimension = a.World
	}
	traits := a.Dimension.Data
	s.ultrawarm = traits.Bool("ultrawarm") || traits.Compound("attributes").Bool("minecraft:gameplay/fast_lava") ||
		traits == nil && a.Dimension.Name == "the_nether"
	s.resetSelf(keepAttributes)
	s.setGameMode(a.GameMode)
	s.updateTraits()
}

func (s *State) dropWorld(minY, height int) {
	s.World, s.Weather, s.Blasts = world.New(s.base, minY, height), Weather{}, nil
	s.Entities.clear()
}

func (s *State) extent(a proto.Arrival) (minY, height int) {
	if minY, height = a.Dimension.Data.Int("min_y"), a.Dimension.Data.Int("height"); height != 0 {
		err := world.CheckHeight(minY, height)
		if err == nil {
			return minY, height
		}
		s.warn("dimension", fmt.Errorf("the height of %s: %w", a.World, err))
	}
	if s.Game.Features.DeepWorld && a.World != "the_nether" && a.World != "the_end" {
		return deepMinY, deepHeight
	}
	return 0, classicHeight
}

func (s *State) learnRegistries(registries []proto.Registry) {
	for _, r := range registries {
		if r.Name == "worldgen/biome" {
			s.biomes = make(map[world.Biome]string, len(r.Entries))
			for _, e := range r.Entries {
				s.biomes[world.Biome(e.ID)] = e.Name
			}
		}
	}
}

func (s *State) learnTags(p *proto.Tags) {
	var tags []data.Tag
	for _, r := range p.Registries {
		for _, tag := range r.Tags {
			tags = append(tags, data.Tag{Registry: r.Registry, Name: tag.Name, IDs: tag.IDs})
		}
	}
	s.Game = s.Game.WithTags(tags)
}

// learnRecipes ignores an empty list, which proxies and lobby servers send for want of a real one.
func (s *State) learnRecipes(p *proto.Recipes) {
	const most = 50_000 // since a server may keep adding to them
	if len(p.Recipes) > 0 && len(s.Game.Recipes().Crafting())+len(s.Game.Recipes().Smelting()) < most {
		s.Game = s.Game.WithRecipes(p.Table(s.Game))
	}
}
