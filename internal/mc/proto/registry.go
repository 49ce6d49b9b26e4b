package proto

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/wire"
)

// Registry is a list that the server defines, such as "dimension_type" or "worldgen/biome".
type Registry struct {
	Name    string
	Entries []RegistryEntry
}

// RegistryEntry is one member of a Registry.
type RegistryEntry struct {
	// ID is how packets refer to the entry. From 1.20.5 it is the entry's place in the list.
	ID   int
	Name string
	// Data is nil when the client has said that it knows the entry's pack.
	Data nbt.Compound
}

// RegistryData carries registries during configuration. Versions without that state have them in
// JoinGame. RegistryPackets divides them among packets as the version requires.
type RegistryData struct{ Registries []Registry }

// RegistryPackets returns what a server sends during configuration to define its registries.
func RegistryPackets(game *data.Game, registries []Registry) []*RegistryData {
	if game.Protocol < wire.V1_20_5 {
		return []*RegistryData{{registries}}
	}
	packets := make([]*RegistryData, len(registries))
	for i := range packets {
		packets[i] = &RegistryData{registries[i : i+1]}
	}
	return packets
}

func (p *RegistryData) fields(c *wire.Codec, _ *scope) {
	if c.Before(wire.V1_20_5) {
		registriesInNBT(c, &p.Registries)
		return
	}
	wire.Array(c, &p.Registries, 1, func(c *wire.Codec, r *Registry) {
		wire.Name(c, &r.Name)
		wire.List(c, &r.Entries, func(c *wire.Codec, e *RegistryEntry) {
			wire.Name(c, &e.Name)
			if wire.Present(c, e.Data != nil) {
				wire.Compound(c, &e.Data)
			}
		})
		for i := range r.Entries {
			wire.Set(c, &r.Entries[i].ID, i)
		}
	})
}

func registriesInNBT(c *wire.Codec, registries *[]Registry) {
	all := nbt.Compound{}
	for _, r := range *registries {
		entries := make(nbt.List, len(r.Entries))
		for i, e := range r.Entries {
			entries[i] = nbt.Compound{"id": nbt.Int(e.ID), "name": nbt.String(wire.FullName(e.Name)), "element": e.Data}
		}
		all[wire.FullName(r.Name)] = nbt.Compound{"type": nbt.String(wire.FullName(r.Name)), "value": entries}
	}
	if wire.Compound(c, &all); c.Reading() {
		*registries = RegistriesFromNBT(all)
	}
}

// RegistriesFromNBT reads the single compound in which versions before 1.20.5 hold all registries.
func RegistriesFromNBT(all nbt.Compound) []Registry {
	var registries []Registry
	for _, name := range all.Keys() {
		r := Registry{Name: wire.ShortName(name)}
		for _, value := range all.Compound(name).List("value") {
			if e, ok := value.(nbt.Compound); ok {
				r.Entries = append(r.Entries, RegistryEntry{e.Int("id"), wire.ShortName(e.String("name")), e.Compound("element")})
			}
		}
		registries = append(registries, r)
	}
	return registries
}

// entries is one of the server's registries that later packets refer to.
type entries []RegistryEntry

func (list entries) find(match func(RegistryEntry) bool) (RegistryEntry, bool) {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i], true
	}
	return RegistryEntry{}, false
}

func (list entries) named(name string) (RegistryEntry, bool) {
	return list.find(func(e RegistryEntry) bool { return e.Name == name })
}

// numbered returns an entry with only its ID if the server has not defined it.
func (list entries) numbered(id int) RegistryEntry {
	e, _ := list.find(func(e RegistryEntry) bool { return e.ID == id })
	e.ID = id
	return e
}

// id is the number to write for a name.
func (list entries) id(c *wire.Codec, registry, name string) int {
	if c.Reading() {
		return 0
	}
	e, ok := list.named(name)
	if !ok {
		c.Fail("%q is not in the %s registry that was sent", name, registry)
	}
	return e.ID
}

// registries keeps what is needed to give names in place of a connection's own numbers.
type registries struct {
	dimensions, chatTypes, damageTypes, clocks entries
}

func (known *registries) learn(c *wire.Codec, sent []Registry) {
	for _, r := range sent {
		switch r.Name {
		case "dimension_type":
			known.dimensions = keep(c, r, true)
		case "chat_type":
			known.chatTypes = keep(c, r, true)
		case "damage_type":
			known.damageTypes = keep(c, r, false)
		case "world_clock":
			known.clocks = keep(c, r, false)
		case "enchantment":
			c.Enchantments = make([]string, len(r.Entries))
			for i, e := range r.Entries {
				c.Enchantments[i] = e.Name
			}
		}
	}
}

func keep(c *wire.Codec, r Registry, withData bool) entries {
	kept := slices.Clone(r.Entries)
	for i := range kept {
		if c.Since(wire.V1_20_5) {
			kept[i].ID = i
		}
		if !withData {
			kept[i].Data = nil
		}
	}
	return kept
}

// DefaultRegistries returns the game's own registries, as a server sends them.
func DefaultRegistries(game *data.Game) ([]Registry, error) {
	var all []Registry
	for _, stored := range game.LoginRegistries() {
		r := Registry{Name: stored.Name}
		for _, e := range stored.Entries {
			value, _, err := nbt.Read(e.NBT)
			if err != nil {
				return nil, fmt.Errorf("read %s %s: %w", r.Name, e.Name, err)
			}
			compound, _ := value.(nbt.Compound)
			r.Entries = append(r.Entries, RegistryEntry{int(e.ID), e.Name, compound})
		}
		all = append(all, r)
	}
	return all, nil
}
