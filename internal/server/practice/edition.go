package practice

import (
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// edition is what all servers of one version share. It never changes.
type edition struct {
	registries []proto.Registry
	tags       *proto.Tags
	biomes     int
	daylight   map[int]proto.Light // by the height of the dimension
	traits     []blockTraits       // by block id
	lamps      world.StateSet
	portals    world.StateSet
}

var editions sync.Map // *data.Game to a function that returns its edition

func editionOf(game *data.Game) (*edition, error) {
	once, _ := editions.LoadOrStore(game, sync.OnceValues(func() (*edition, error) { return newEdition(game) }))
	return once.(func() (*edition, error))()
}

func newEdition(game *data.Game) (*edition, error) {
	registries, err := proto.DefaultRegistries(game)
	if err != nil {
		return nil, err
	}
	_, height := terrain.Bounds(game)
	blocks := game.Blocks()
	e := &edition{
		registries: registries,
		tags:       tagsPacket(game),
		daylight:   map[int]proto.Light{height: proto.Daylight(height / 16), terrain.ClassicHeight: proto.Daylight(terrain.ClassicHeight / 16)},
		portals:    world.StatesOf(blocks.Named("nether_portal")),
		traits:     classifyBlocks(game),
		lamps:      world.StatesWhere(game, func(state data.State) bool { return blocks.Light(state) > 0 }),
	}
	for _, r := range registries {
		if r.Name == "worldgen/biome" {
			e.biomes = len(r.Entries)
		}
	}
	return e, nil
}

func tagsPacket(game *data.Game) *proto.Tags {
	var all []proto.RegistryTags
	for _, tag := range game.Tags().All() {
		if len(all) == 0 || all[len(all)-1].Registry != tag.Registry {
			all = append(all, proto.RegistryTags{Registry: tag.Registry})
		}
		last := &all[len(all)-1]
		last.Tags = append(last.Tags, proto.Tag{Name: tag.Name, IDs: tag.IDs})
	}
	return &proto.Tags{Registries: all}
}
