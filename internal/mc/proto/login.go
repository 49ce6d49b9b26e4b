package proto

import (
	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/wire"
)

const maxNameLength = 16

// Intent is why a client has connected.
type Intent int32

// The intents.
const (
	IntentStatus Intent = 1 + iota
	IntentLogin
	IntentTransfer
)

// Handshake is a client's first packet.
type Handshake struct {
	Protocol int
	Host     string
	Port     uint16
	Intent   Intent
}

func (p *Handshake) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Protocol)
	wire.String(c, &p.Host)
	wire.Short(c, &p.Port)
	wire.VarInt(c, &p.Intent)
	if p.Intent < IntentStatus || p.Intent > IntentTransfer {
		c.Fail("%d is not an intent", p.Intent)
	}
}

// StatusRequest asks for a StatusResponse.
type StatusRequest struct{ empty }

// StatusResponse describes a server. ServerStatus is the shape of its JSON.
type StatusResponse struct{ JSON string }

func (p *StatusResponse) fields(c *wire.Codec, _ *scope) { wire.String(c, &p.JSON) }

// StatusPing is sent by a client and echoed by the server.
type StatusPing struct{ Payload int64 }

func (p *StatusPing) fields(c *wire.Codec, _ *scope) { wire.Long(c, &p.Payload) }

// LoginStart names the player. Old versions carry no UUID, and no server trusts it.
type LoginStart struct {
	Name string
	UUID uuid.UUID
	// Key travels with Features.LoginKeys, without its ID.
	Key *ChatSession
}

func (p *LoginStart) fields(c *wire.Codec, _ *scope) {
	wire.ShortString(c, &p.Name, maxNameLength)
	loginKey(c, &p.Key)
	if c.Since(wire.V1_20_2) || c.Since(wire.V1_19_1) && wire.Present(c, p.UUID != uuid.Nil) {
		wire.UUID(c, &p.UUID)
	}
}

func loginKey(c *wire.Codec, key **ChatSession) {
	if c.Game.Features.LoginKeys {
		wire.Optional(c, key, func(c *wire.Codec, s *ChatSession) { s.key(c) })
	}
}

// EncryptionRequest starts encryption; see its methods.
type EncryptionRequest struct {
	ServerID    string
	PublicKey   []byte
	VerifyToken []byte
	// Authenticate says that the server will ask the session service. Before 1.20.5 it always does.
	Authenticate bool
}

func (p *EncryptionRequest) fields(c *wire.Codec, _ *scope) {
	wire.ShortString(c, &p.ServerID, 20)
	wire.Bytes(c, &p.PublicKey)
	wire.Bytes(c, &p.VerifyToken)
	if c.Since(wire.V1_20_5) {
		wire.Bool(c, &p.Authenticate)
	} else {
		wire.Set(c, &p.Authenticate, true)
	}
}

// EncryptionResponse holds the secret and the token, encrypted with the server's key.
type EncryptionResponse struct {
	Secret, VerifyToken []byte
	// A client that gave a key in its LoginStart signs the token and a salt, and does not return it.
	Salt      int64
	Signature *Signature
}

func (p *EncryptionResponse) fields(c *wire.Codec, _ *scope) {
	if wire.Bytes(c, &p.Secret); !c.Game.Features.LoginKeys || wire.Present(c, p.Signature == nil) {
		wire.Bytes(c, &p.VerifyToken)
		return
	}
	wire.Long(c, &p.Salt)
	sizedSignature(c, &p.Signature)
}

// SetCompression takes effect on a Session as it passes.
type SetCompression struct{ Threshold int }

func (p *SetCompression) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Threshold) }

// Property is a part of a player's profile, such as the skin.
type Property struct{ Name, Value, Signature string }

func property(c *wire.Codec, p *Property) {
	wire.String(c, &p.Name)
	wire.String(c, &p.Value)
	if wire.Present(c, p.Signature != "") {
		wire.String(c, &p.Signature)
	}
}

// LoginSuccess ends the login. The client answers with LoginAcknowledged if the version has it.
type LoginSuccess struct {
	UUID       uuid.UUID
	Name       string
	Properties []Property
}

func (p *LoginSuccess) fields(c *wire.Codec, _ *scope) {
	wire.UUID(c, &p.UUID)
	wire.ShortString(c, &p.Name, maxNameLength)
	if c.Since(wire.V1_19) {
		wire.List(c, &p.Properties, property)
	}
	if c.Since(wire.V1_20_5) && c.Before(wire.V1_21_2) {
		wire.Present(c, false) // strict error handling
	}
}

// LoginAcknowledged moves the client on to configuration.
type LoginAcknowledged struct{ empty }

// LoginPluginRequest is a proxy's or a mod's question. It must be answered.
type LoginPluginRequest struct {
	ID      int32
	Channel string
	Data    []byte
}

func (p *LoginPluginRequest) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.ID)
	wire.Name(c, &p.Channel)
	wire.Rest(c, &p.Data)
}

// LoginPluginResponse answers a LoginPluginRequest. The official client never understands one.
type LoginPluginResponse struct {
	ID         int32
	Understood bool
	Data       []byte
}

func (p *LoginPluginResponse) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.ID)
	if wire.Bool(c, &p.Understood); p.Understood {
		wire.Rest(c, &p.Data)
	}
}
