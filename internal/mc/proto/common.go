package proto

import (
	"encoding/binary"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// Disconnect is the server's last packet, during login, configuration or play.
type Disconnect struct{ Reason text.Component }

func (p *Disconnect) fields(c *wire.Codec, in *scope) {
	if in.state == Login {
		wire.JSONText(c, &p.Reason)
	} else {
		wire.Text(c, &p.Reason)
	}
}

// KeepAlive is sent by the server and echoed by the client.
type KeepAlive struct{ ID int64 }

func (p *KeepAlive) fields(c *wire.Codec, _ *scope) { wire.Long(c, &p.ID) }

// Ping asks the client for a Pong, in order with the rest of its packets.
type Ping struct{ ID int32 }

func (p *Ping) fields(c *wire.Codec, _ *scope) { wire.Int(c, &p.ID) }

// Pong answers a Ping.
type Pong struct{ ID int32 }

func (p *Pong) fields(c *wire.Codec, _ *scope) { wire.Int(c, &p.ID) }

// PingRequest asks the server for a PingResponse during play.
type PingRequest struct{ ID int64 }

func (p *PingRequest) fields(c *wire.Codec, _ *scope) { wire.Long(c, &p.ID) }

// PingResponse answers a PingRequest.
type PingResponse struct{ ID int64 }

func (p *PingResponse) fields(c *wire.Codec, _ *scope) { wire.Long(c, &p.ID) }

// CustomPayload is a message on a named channel, in either direction.
type CustomPayload struct {
	Channel string
	Data    []byte
}

func (p *CustomPayload) fields(c *wire.Codec, _ *scope) {
	wire.Name(c, &p.Channel)
	wire.Rest(c, &p.Data)
}

// Brand returns the message by which each side names its software.
func Brand(name string) *CustomPayload {
	return &CustomPayload{Channel: "brand", Data: append(binary.AppendUvarint(nil, uint64(len(name))), name...)}
}

// Brand returns the name that a brand message carries.
func (p *CustomPayload) Brand() (name string, ok bool) {
	if p.Channel != "brand" {
		return "", false
	}
	var c wire.Codec
	c.Read(p.Data)
	wire.String(&c, &name)
	return name, c.Err() == nil
}

// ClientSettings are a client's options. Zero values show all chat and all particles.
type ClientSettings struct {
	Locale       string
	ViewDistance int
	ChatMode     int // 0 all, 1 command feedback only, 2 hidden
	ChatColors   bool
	SkinParts    uint8
	RightHanded  bool
	FilterText   bool
	Listed       bool // may appear in the server's status
	Particles    int
}

func (p *ClientSettings) fields(c *wire.Codec, _ *scope) {
	wire.ShortString(c, &p.Locale, 16)
	wire.Byte(c, &p.ViewDistance)
	wire.VarInt(c, &p.ChatMode)
	wire.Bool(c, &p.ChatColors)
	wire.UByte(c, &p.SkinParts)
	wire.Bool(c, &p.RightHanded)
	if c.Since(wire.V1_17) {
		wire.Bool(c, &p.FilterText)
	}
	if c.Since(wire.V1_18) {
		wire.Bool(c, &p.Listed)
	}
	if c.Since(wire.V1_21_2) {
		wire.VarInt(c, &p.Particles)
	}
}

// CookieRequest asks for a CookieResponse.
type CookieRequest struct{ Key string }

func (p *CookieRequest) fields(c *wire.Codec, _ *scope) { wire.Name(c, &p.Key) }

// CookieResponse returns what a StoreCookie left, if anything.
type CookieResponse struct {
	Key   string
	Found bool
	Value []byte
}

func (p *CookieResponse) fields(c *wire.Codec, _ *scope) {
	wire.Name(c, &p.Key)
	if wire.Bool(c, &p.Found); p.Found {
		cookie(c, &p.Value)
	}
}

// StoreCookie leaves a value with the client that survives a Transfer.
type StoreCookie struct {
	Key   string
	Value []byte
}

func (p *StoreCookie) fields(c *wire.Codec, _ *scope) {
	wire.Name(c, &p.Key)
	cookie(c, &p.Value)
}

func cookie(c *wire.Codec, value *[]byte) {
	const limit = 5120
	if wire.Bytes(c, value); len(*value) > limit {
		c.Fail("a cookie has more than %d bytes", limit)
	}
}

// Transfer sends the client to another server.
type Transfer struct {
	Host string
	Port int
}

func (p *Transfer) fields(c *wire.Codec, _ *scope) {
	wire.String(c, &p.Host)
	wire.VarInt(c, &p.Port)
}

// ResourcePack offers a pack. The server may wait for a final ResourcePackStatus.
type ResourcePack struct {
	ID        uuid.UUID
	URL, Hash string
	Required  bool
	Prompt    *text.Component
}

func (p *ResourcePack) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_20_3) {
		wire.UUID(c, &p.ID)
	}
	wire.String(c, &p.URL)
	wire.ShortString(c, &p.Hash, 40)
	if c.Since(wire.V1_17) {
		wire.Bool(c, &p.Required)
		wire.OptionalText(c, &p.Prompt)
	}
}

// RemoveResourcePack withdraws one pack, or all if ID is zero.
type RemoveResourcePack struct{ ID uuid.UUID }

func (p *RemoveResourcePack) fields(c *wire.Codec, _ *scope) { optionalUUID(c, &p.ID) }

func optionalUUID(c *wire.Codec, id *uuid.UUID) {
	if wire.Present(c, *id != uuid.Nil) {
		wire.UUID(c, id)
	}
}

// PackStatus is how far a client has got with a resource pack.
type PackStatus int32

// The statuses that every version has.
const (
	PackLoaded PackStatus = iota
	PackDeclined
	PackFailed
	PackAccepted
)

// ResourcePackStatus answers a ResourcePack.
type ResourcePackStatus struct {
	ID     uuid.UUID
	Status PackStatus
}

func (p *ResourcePackStatus) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_20_3) {
		wire.UUID(c, &p.ID)
	}
	wire.VarInt(c, &p.Status)
}
