package data

import (
	"strings"
	"sync"
)

// Registry maps between the names and the numbers that stand for them on the wire.
type Registry struct {
	names []string
	ids   map[string]int32
}

// Registry returns the registry of the given name, which is empty if this version has none such:
//
//	data_component_type  entity_data_serializer  particle_type  attribute  mob_effect  enchantment
//	menu  command_argument_type  worldgen/biome  pose  fluid  slot_display  recipe_display  recipe_serializer
//
// Attributes go by their present names ("movement_speed") in every version. A server that sends its
// own biomes or enchantments at login numbers them itself.
func (g *Game) Registry(name string) *Registry {
	if registry, ok := g.tables.registries()[bare(name)]; ok {
		return registry()
	}
	return &Registry{}
}

// Packets returns the packet ids of a protocol state (handshaking, status, login, configuration or
// play) in one direction. The names are those of minecraft-data, such as "map_chunk".
func (g *Game) Packets(state string, clientbound bool) *Registry {
	if clientbound {
		return g.Registry("packet/" + state + "/clientbound")
	}
	return g.Registry("packet/" + state + "/serverbound")
}

// NewRegistry numbers names from 0. An empty name leaves its number unused.
func NewRegistry(names []string) *Registry {
	r := &Registry{names, make(map[string]int32, len(names))}
	for id, name := range names {
		if name != "" {
			r.ids[name] = int32(id)
		}
	}
	return r
}

// newRegistries takes pairs of a registry's name and its entries, one to a line.
func newRegistries(stored [][2]string) map[string]func() *Registry {
	all := make(map[string]func() *Registry, len(stored))
	for _, pair := range stored {
		all[pair[0]] = sync.OnceValue(func() *Registry { return NewRegistry(strings.Split(pair[1], "\n")) })
	}
	return all
}

// Name returns the name of an id, or "" if it has none.
func (r *Registry) Name(id int32) string {
	if id < 0 || int(id) >= len(r.names) {
		return ""
	}
	return r.names[id]
}

// ID returns the id of a name.
func (r *Registry) ID(name string) (int32, bool) {
	id, ok := r.ids[bare(name)]
	return id, ok
}

// Names returns every name, indexed by id.
func (r *Registry) Names() []string { return r.names }

// LoginRegistry is a registry whose contents a server must send before play begins.
type LoginRegistry struct {
	// Name is such as "dimension_type" or "worldgen/biome".
	Name    string
	Entries []LoginEntry
}

// LoginEntry is one dimension type, biome, damage type or the like.
type LoginEntry struct {
	Name string
	// ID is the entry's index, except among the biomes of 1.16, whose numbers have gaps.
	ID int32
	// NBT is a compound in the network form: its type byte and its payload, with no name between.
	NBT []byte
}

// LoginRegistries returns what a server of this version sends at login, in order.
func (g *Game) LoginRegistries() []LoginRegistry { return g.tables.login() }

func bare(name string) string { return strings.TrimPrefix(name, "minecraft:") }
