package proto

import (
	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// ListParts is a set of the fields of a ListedPlayer.
type ListParts uint8

// The parts.
const (
	ListAdd ListParts = 1 << iota // Name and Properties
	ListChatSession
	ListGameMode
	ListListed
	ListLatency
	ListDisplayName
	ListOrder
	ListHat

	// ListJoin is what a server tells of a player who has joined.
	ListJoin = ListAdd | ListGameMode | ListListed | ListLatency | ListDisplayName
)

// PlayerList adds players to the list, or changes some parts of those in it. Before 1.19.3 it
// either adds or changes one part.
type PlayerList struct {
	Parts   ListParts
	Players []ListedPlayer
}

// ListedPlayer is a player who is online, whether near or not.
type ListedPlayer struct {
	UUID        uuid.UUID
	Name        string
	Properties  []Property
	Session     *ChatSession
	GameMode    GameMode
	Listed      bool
	Latency     int // milliseconds
	DisplayName *text.Component
	Order       int
	Hat         bool
}

// listActions are the parts that each action stood for before 1.19.3. The last one removes.
var listActions = []ListParts{ListJoin, ListGameMode, ListLatency, ListDisplayName, 0}

func (p *PlayerList) fields(c *wire.Codec, in *scope) {
	parts := p.Parts
	if c.Since(wire.V1_19_3) {
		parts &^= pick(c.Before(wire.V1_21_2), ListOrder, 0) | pick(c.Before(wire.V1_21_4), ListHat, 0)
		wire.UByte(c, &parts)
	} else {
		parts = pick(parts&ListAdd != 0, ListJoin, parts)
		if wire.Enum(c, &parts, listActions); parts == 0 && c.Reading() {
			in.meant = new(PlayerListRemove).after(c)
			return
		}
	}
	wire.Set(c, &p.Parts, parts)
	wire.List(c, &p.Players, func(c *wire.Codec, player *ListedPlayer) { player.fields(c, parts) })
}

func (p *ListedPlayer) fields(c *wire.Codec, parts ListParts) {
	wire.UUID(c, &p.UUID)
	if parts&ListAdd != 0 {
		wire.ShortString(c, &p.Name, maxNameLength)
		wire.List(c, &p.Properties, property)
	}
	if parts&ListChatSession != 0 {
		wire.Optional(c, &p.Session, func(c *wire.Codec, s *ChatSession) { s.fields(c, nil) })
	}
	if parts&ListGameMode != 0 {
		wire.VarInt(c, &p.GameMode)
	}
	if parts&ListListed != 0 {
		if wire.Set(c, &p.Listed, true); c.Since(wire.V1_19_3) {
			wire.Bool(c, &p.Listed)
		}
	}
	if parts&ListLatency != 0 {
		wire.VarInt(c, &p.Latency)
	}
	if parts&ListDisplayName != 0 {
		wire.OptionalText(c, &p.DisplayName)
	}
	if parts&ListAdd != 0 {
		loginKey(c, &p.Session)
	}
	if parts&ListOrder != 0 {
		wire.VarInt(c, &p.Order)
	}
	if parts&ListHat != 0 {
		wire.Bool(c, &p.Hat)
	}
}

// PlayerListRemove takes players off the list.
type PlayerListRemove struct{ Players []uuid.UUID }

func (p *PlayerListRemove) fields(c *wire.Codec, _ *scope) {
	if c.Before(wire.V1_19_3) {
		wire.Enum(c, new(ListParts), listActions)
	}
	p.after(c)
}

// after is the part that follows the action.
func (p *PlayerListRemove) after(c *wire.Codec) Packet {
	wire.List(c, &p.Players, wire.UUID)
	return p
}
