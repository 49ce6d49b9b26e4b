package practice

import (
	"crypto/md5"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	compressionThreshold = 256
	statusSample         = 12
)

// stage is the packet that a client has to send next.
type stage uint8

const (
	awaitHandshake stage = iota
	awaitStatusRequest
	awaitStatusPing
	awaitName
	awaitLoginAck
	awaitKnownPacks
	awaitFinish
)

// negotiate takes a client from its handshake into the world. Anything out of turn ends the connection.
func (c *client) negotiate(packet proto.Packet) {
	inTurn := false
	at := func(stages ...stage) bool {
		inTurn = slices.Contains(stages, c.stage)
		return inTurn
	}
	switch packet := packet.(type) {
	case *proto.Handshake:
		if at(awaitHandshake) {
			c.greet(packet)
		}
	case *proto.StatusRequest:
		if at(awaitStatusRequest) {
			c.send(c.srv.status().Response())
			c.stage = awaitStatusPing
		}
	case *proto.StatusPing:
		if at(awaitStatusRequest, awaitStatusPing) {
			c.send(packet)
			c.close("")
		}
	case *proto.LoginStart:
		if at(awaitName) {
			c.logIn(packet.Name)
		}
	case *proto.LoginAcknowledged:
		if at(awaitLoginAck) {
			c.offerPacks()
		}
	case *proto.KnownPacks:
		if at(awaitKnownPacks) {
			c.sendRegistries()
		}
	case *proto.FinishConfiguration:
		if at(awaitFinish) {
			c.join()
		}
	case *proto.CustomPayload, *proto.Pong, *proto.ResourcePackStatus:
		at(awaitKnownPacks, awaitFinish)
	}
	if !inTurn {
		c.reject("sent %s out of turn during %v", packetName(packet), c.session.State())
	}
}

func packetName(packet proto.Packet) string {
	if other, ok := packet.(*proto.Unhandled); ok {
		return other.Name
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", packet), "*proto.")
}

func (c *client) greet(hello *proto.Handshake) {
	game := c.srv.game
	switch {
	case hello.Intent == proto.IntentStatus:
		c.stage = awaitStatusRequest
	case hello.Protocol != int(game.Protocol):
		c.kick(text.Translate("multiplayer.disconnect.incompatible", text.Literal(game.Name)))
	default:
		c.stage = awaitName
	}
}

func (s *Server) status() *proto.ServerStatus {
	status := &proto.ServerStatus{Description: text.Literal(s.config.MOTD)}
	status.Version.Name, status.Version.Protocol = s.game.Name, int(s.game.Protocol)
	status.Players.Max, status.Players.Online = s.config.MaxPlayers, len(s.players)
	for _, p := range s.players[:min(len(s.players), statusSample)] {
		status.Players.Sample = append(status.Players.Sample, proto.SamplePlayer{Name: p.name, ID: p.uuid.String()})
	}
	return status
}

// OfflineID returns the UUID that a server without authentication gives a name.
func OfflineID(name string) uuid.UUID {
	id := uuid.UUID(md5.Sum([]byte("OfflinePlayer:" + name)))
	id[6], id[8] = id[6]&0x0f|0x30, id[8]&0x3f|0x80 // version 3, with no namespace
	return id
}

func (c *client) logIn(name string) {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		c.reject("%q is not a player's name", name)
		return
	}
	if c.name = name; !c.admitted() {
		return
	}
	if c.remote() {
		c.send(&proto.SetCompression{Threshold: compressionThreshold})
	}
	c.send(&proto.LoginSuccess{UUID: OfflineID(name), Name: name})
	if c.stage = awaitLoginAck; !c.srv.game.Features.Configuration {
		c.join()
	}
}

// admitted kicks a client that is banned or for which there is no room.
func (c *client) admitted() bool {
	s := c.srv
	if s.Hooks.Admit != nil {
		if refusal, ok := s.Hooks.Admit(c.name, OfflineID(c.name)); !ok {
			c.kick(refusal)
		}
	}
	if len(s.players) >= s.config.MaxPlayers && s.Player(c.name) == nil {
		c.kick(text.Translate("multiplayer.disconnect.server_full"))
	}
	if c.closed {
		s.log(slog.LevelInfo, "Disconnecting %s (%s): %s", c.name, c.address, c.farewell)
	}
	return !c.closed
}

func (c *client) offerPacks() {
	c.send(proto.Brand(c.srv.brand()))
	c.send(&proto.FeatureFlags{Flags: []string{"vanilla"}})
	packs := &proto.KnownPacks{Packs: []proto.Pack{{Namespace: "minecraft", ID: "core", Version: c.srv.game.Name}}}
	c.send(packs)
	if c.stage = awaitKnownPacks; !c.session.Has(packs) {
		c.sendRegistries()
	}
}

// sendRegistries sends every entry whole, whichever packs the client knows.
func (c *client) sendRegistries() {
	for _, packet := range proto.RegistryPackets(c.srv.game, c.srv.edition.registries) {
		c.send(packet)
	}
	c.send(c.srv.edition.tags)
	c.send(&proto.FinishConfiguration{})
	c.stage = awaitFinish
}
