package proto

import (
	"slices"

	"github.com/golem/golem/internal/mc/wire"
)

// FinishConfiguration is sent by the server and echoed by the client. Play follows.
type FinishConfiguration struct{ empty }

// StartConfiguration takes a playing client back to configuration, as a proxy does between servers.
type StartConfiguration struct{ empty }

// ConfigurationAcknowledged answers StartConfiguration.
type ConfigurationAcknowledged struct{ empty }

// KnownPacks lists data packs. The server leaves out the registry data of those that the client
// names in its answer, so a client that wants all of the data answers with none.
type KnownPacks struct{ Packs []Pack }

// Pack names a data pack, such as {"minecraft", "core", "1.21.4"}.
type Pack struct{ Namespace, ID, Version string }

func (p *KnownPacks) fields(c *wire.Codec, _ *scope) {
	wire.List(c, &p.Packs, func(c *wire.Codec, pack *Pack) {
		wire.String(c, &pack.Namespace)
		wire.String(c, &pack.ID)
		wire.String(c, &pack.Version)
	})
}

// FeatureFlags lists the experiments that are on, and "vanilla".
type FeatureFlags struct{ Flags []string }

func (p *FeatureFlags) fields(c *wire.Codec, _ *scope) { wire.List(c, &p.Flags, wire.Name) }

// CodeOfConduct holds up configuration until the client sends AcceptCodeOfConduct.
type CodeOfConduct struct{ Text string }

func (p *CodeOfConduct) fields(c *wire.Codec, _ *scope) { wire.String(c, &p.Text) }

// AcceptCodeOfConduct answers CodeOfConduct.
type AcceptCodeOfConduct struct{ empty }

// Tags gives the server's named sets of blocks, items and so on.
type Tags struct{ Registries []RegistryTags }

// RegistryTags are the tags of one registry, such as "block" or "item".
type RegistryTags struct {
	Registry string
	Tags     []Tag
}

// Tag is a named set of registry numbers.
type Tag struct {
	Name string
	IDs  []int32
}

func (p *Tags) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_17) {
		wire.List(c, &p.Registries, func(c *wire.Codec, r *RegistryTags) {
			wire.Name(c, &r.Registry)
			wire.List(c, &r.Tags, tag)
		})
		return
	}
	for _, name := range [...]string{"block", "item", "fluid", "entity_type"} {
		r := RegistryTags{Registry: name}
		if i := slices.IndexFunc(p.Registries, func(r RegistryTags) bool { return r.Registry == name }); i >= 0 {
			r = p.Registries[i]
		}
		if wire.List(c, &r.Tags, tag); c.Reading() {
			p.Registries = append(p.Registries, r)
		}
	}
}

func tag(c *wire.Codec, t *Tag) {
	wire.Name(c, &t.Name)
	wire.List(c, &t.IDs, wire.VarInt)
}
