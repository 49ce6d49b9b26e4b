// Package state is what a bot knows: the world, its own body, other entities, who is online and
// what has happened.
//
// A State has no socket and no clock. It changes through Apply for each packet received, ApplySent
// for each packet sent and Advance for each tick, so a recording of those rebuilds it. The one
// exception is Body, which a live bot also steps with its physics. One goroutine owns a State.
package state

import (
	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mc/world"
)

// State is the game as one player's client knows it.
type State struct {
	// Game is the version's facts, with the server's tags and recipes once it has sent them.
	Game   *data.Game
	Server Server
	// Ticks counts the calls of Advance.
	Ticks int

	// World is never nil. It is replaced on a change of dimension.
	World *world.World
	// Dimension names the world, such as "overworld". It is "" between servers.
	Dimension string
	Clock     Clock
	Weather   Weather

	Self Self
	// Body is where the player is and how it moves. Self.Pos is what the server was last told.
	Body physics.Body
	// Boat is nil unless the player is at the oars of one.
	Boat      *physics.Boat
	Inventory window.Inventory
	Windows   Windows
	Digging   Digging
	Gestures  Gestures

	Entities Entities
	Players  Players
	Log      Log
	// Blasts is the latest few explosions in this world, oldest first.
	Blasts []Blast

	Bosses       []Boss
	Advancements Advancements

	// base is Game without what the server has sent. The bots of a process share sections and tables through it.
	base       *data.Game
	biomes     map[world.Biome]string
	ultrawarm  bool
	chatCoolAt int // the Clock.Elapsed at which the server's count of spam is back to zero
	unreadable map[string]int
}

// Server is what the server has said of itself.
type Server struct {
	// Brand names its software. It is untrusted.
	Brand string
	// Difficulty runs from 0, peaceful, to 3, hard.
	Difficulty         int
	Hardcore           bool
	EnforcesSecureChat bool
	ViewDistance       int // in chunks
	Spawn              geom.Pos
}

// New returns the state of a player who has logged in and knows nothing yet.
func New(game *data.Game, name string, id uuid.UUID) *State {
	s := &State{Game: game, base: game, World: world.New(game, 0, classicHeight)}
	s.Self.Entity = Entity{ID: proto.NoEntity, UUID: id, Name: name, Type: game.Entities().Named("player")}
	s.resetSelf(false)
	return s
}

// Advance lets one tick pass.
func (s *State) Advance() {
	s.Ticks++
	s.Clock.advance()
}

// Apply takes in a packet from the server. The state may keep parts of it.
func (s *State) Apply(packet proto.Packet) {
	switch {
	case s.applyEntity(packet), s.applyWorld(packet), s.applyPlayers(packet), s.applyChat(packet):
	case s.applySelf(packet), s.applyWindow(packet):
		s.updateTraits()
	default:
		s.applyServer(packet)
	}
}

// ApplySent takes in a packet that the player has sent, and keeps no part of it.
func (s *State) ApplySent(packet proto.Packet) {
	s.noteGesture(packet)
	switch p := packet.(type) {
	case *proto.Move, *proto.MoveVehicle, *proto.SetFlying:
		s.applySentMove(p)
	case *proto.Dig:
		s.applySentDig(p)
	case *proto.SendChat, *proto.SendCommand:
		s.chatCoolAt = max(s.chatCoolAt, s.Clock.Elapsed) + spamCost
	default:
		s.applySentWindow(p)
	}
}

func (s *State) applyServer(packet proto.Packet) {
	switch p := packet.(type) {
	case *proto.JoinGame:
		s.join(p)
	case *proto.Respawn:
		s.respawn(p)
	case *proto.StartConfiguration:
		s.leaveServer()
	case *proto.RegistryData:
		s.learnRegistries(p.Registries)
	case *proto.Tags:
		s.learnTags(p)
	case *proto.Recipes:
		s.learnRecipes(p)
	case *proto.BossBar:
		s.applyBossBar(p)
	case *proto.Advancements:
		s.applyAdvancements(p)
	case *proto.TickRate:
		s.Clock.Rate = *p
	case *proto.Difficulty:
		s.Server.Difficulty = p.Level
	case *proto.CustomPayload:
		if brand, ok := p.Brand(); ok {
			s.Server.Brand = clip(text.StripCodes(brand))
		}
	}
}

// Unreadable takes note of a packet that could not be decoded. Each kind is logged once.
func (s *State) Unreadable(err *proto.PacketError) {
	s.windowUnreadable(err.Partial)
	s.warn(err.Name, err)
}

// Skipped returns how many packets of each kind could not be used. The caller must not change it.
func (s *State) Skipped() map[string]int { return s.unreadable }

func (s *State) warn(packet string, err error) {
	const maxKinds = 256 // unknown ids are named by their number, of which there is no end
	if s.unreadable == nil {
		s.unreadable = map[string]int{}
	}
	if s.unreadable[packet] == 0 {
		if len(s.unreadable) == maxKinds {
			return
		}
		s.log(Event{Kind: Warning, Text: "skipped " + err.Error()})
	}
	s.unreadable[packet]++
}

// Plain returns a component as a player would read it in English.
func (s *State) Plain(c text.Component) string {
	return c.Plain(func(key string) string {
		format, _ := s.Game.Translate(key)
		return format
	})
}
