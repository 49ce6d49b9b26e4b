package proto

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/wire"
)

// GameMode is how a player plays.
type GameMode int8

// The game modes.
const (
	NoGameMode GameMode = iota - 1
	Survival
	Creative
	Adventure
	Spectator
)

func (m GameMode) String() string {
	if m < Survival || m > Spectator {
		return "unknown"
	}
	return [...]string{"survival", "creative", "adventure", "spectator"}[m]
}

// GlobalPos is a block in a named world.
type GlobalPos struct {
	World string
	Pos   geom.Pos
}

func globalPos(c *wire.Codec, p *GlobalPos) {
	wire.Name(c, &p.World)
	wire.Pos(c, &p.Pos)
}

// Arrival describes the world that a player enters, on joining or respawning.
type Arrival struct {
	// World is its name, such as "overworld" or "the_nether".
	World string
	// Dimension is its entry in the "dimension_type" registry, whose data holds min_y and height.
	// A sender sets the Name. A receiver gets the whole entry, however the version refers to it.
	Dimension        RegistryEntry
	HashedSeed       int64
	GameMode         GameMode
	PreviousGameMode GameMode
	Debug, Flat      bool
	LastDeath        *GlobalPos
	PortalCooldown   int
	SeaLevel         int
}

func (a *Arrival) place(c *wire.Codec, in *scope) {
	switch {
	case c.Since(wire.V1_20_5):
		id := in.dimensions.id(c, "dimension_type", a.Dimension.Name)
		wire.VarInt(c, &id)
		wire.Set(c, &a.Dimension, in.dimensions.numbered(id))
	case c.Since(wire.V1_19):
		wire.Name(c, &a.Dimension.Name)
		if e, ok := in.dimensions.named(a.Dimension.Name); ok {
			wire.Set(c, &a.Dimension, e)
		}
	default:
		inline := a.Dimension.Data
		if inline == nil && !c.Reading() {
			inline = in.dimensions.numbered(in.dimensions.id(c, "dimension_type", a.Dimension.Name)).Data
		}
		wire.Compound(c, &inline)
		e, _ := in.dimensions.find(func(e RegistryEntry) bool { return nbt.Equal(e.Data, inline) })
		e.Data = inline
		wire.Set(c, &a.Dimension, e)
	}
	wire.Name(c, &a.World)
	wire.Long(c, &a.HashedSeed)
}

func (a *Arrival) modes(c *wire.Codec) {
	wire.Byte(c, &a.GameMode)
	wire.Byte(c, &a.PreviousGameMode)
}

func (a *Arrival) kind(c *wire.Codec) {
	wire.Bool(c, &a.Debug)
	wire.Bool(c, &a.Flat)
}

func (a *Arrival) additions(c *wire.Codec) {
	if c.Since(wire.V1_19) {
		wire.Optional(c, &a.LastDeath, globalPos)
	}
	if c.Since(wire.V1_20) {
		wire.VarInt(c, &a.PortalCooldown)
	}
	if c.Since(wire.V1_21_2) {
		wire.VarInt(c, &a.SeaLevel)
	}
}

// JoinGame is the first packet of play.
type JoinGame struct {
	Entity   int32
	Hardcore bool
	Worlds   []string
	// Registries travel here only on versions without the configuration state.
	Registries         []Registry
	MaxPlayers         int
	ViewDistance       int
	SimulationDistance int
	ReducedDebugInfo   bool
	RespawnScreen      bool
	LimitedCrafting    bool
	EnforcesSecureChat bool
	Arrival
}

func (p *JoinGame) fields(c *wire.Codec, in *scope) {
	configured := c.Since(wire.V1_20_2)
	wire.Int(c, &p.Entity)
	wire.Bool(c, &p.Hardcore)
	if !configured {
		p.modes(c)
	}
	wire.List(c, &p.Worlds, wire.Name)
	if !configured {
		registriesInNBT(c, &p.Registries)
		in.learn(c, p.Registries)
		p.place(c, in)
	}
	wire.VarInt(c, &p.MaxPlayers)
	wire.VarInt(c, &p.ViewDistance)
	if c.Since(wire.V1_18) {
		wire.VarInt(c, &p.SimulationDistance)
	}
	wire.Bool(c, &p.ReducedDebugInfo)
	wire.Bool(c, &p.RespawnScreen)
	if configured {
		wire.Bool(c, &p.LimitedCrafting)
		p.place(c, in)
		p.modes(c)
	}
	p.kind(c)
	p.additions(c)
	if c.Since(wire.V1_20_5) {
		wire.Bool(c, &p.EnforcesSecureChat)
	}
}

// Respawn follows a death or a change of world.
type Respawn struct {
	Arrival
	// Before 1.19.3 attributes are always kept.
	KeepAttributes, KeepMetadata bool
}

func (p *Respawn) fields(c *wire.Codec, in *scope) {
	p.place(c, in)
	p.modes(c)
	p.kind(c)
	if c.Since(wire.V1_20_2) {
		p.additions(c)
	}
	if c.Since(wire.V1_19_3) {
		wire.Flags(c, &p.KeepAttributes, &p.KeepMetadata)
	} else {
		wire.Set(c, &p.KeepAttributes, true)
		wire.Bool(c, &p.KeepMetadata)
	}
	if c.Before(wire.V1_20_2) {
		p.additions(c)
	}
}

// BundleDelimiter opens and closes a group of packets that a client applies within one tick.
type BundleDelimiter struct{ empty }

// PlayerLoaded tells the server that the client has its surroundings, after joining or respawning.
// Until then, or for three seconds, the server ignores what the player does.
type PlayerLoaded struct{ empty }

// ClientAction is what a ClientCommand asks for.
type ClientAction int32

// The client's requests.
const (
	RequestRespawn ClientAction = iota
	RequestStatistics
)

// ClientCommand asks to respawn, or for the player's statistics.
type ClientCommand struct{ Action ClientAction }

func (p *ClientCommand) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Action) }
