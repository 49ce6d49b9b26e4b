package practice

import (
	"log/slog"
	"math"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

// keptAbsent bounds how many players are remembered after they have left.
const keptAbsent = 1000

var seaLevels = map[string]int{"overworld": 63, "the_nether": 32}

// join brings a client that has logged in into the world.
func (c *client) join() {
	s := c.srv
	if s.game.Features.Configuration && !c.admitted() { // others may have come meanwhile
		return
	}
	if twin := s.Player(c.name); twin != nil {
		twin.Kick(text.Translate("multiplayer.disconnect.duplicate_login"))
		twin.client.leave()
	}
	p := s.newPlayer(c)
	c.player, c.deadline = p, s.tick+keepAliveTicks
	s.log(slog.LevelInfo, "%s[%s] logged in with entity id %d at (%s, %s, %s)",
		p.name, c.address, p.id, decimal(p.pos.X), decimal(p.pos.Y), decimal(p.pos.Z))

	p.Send(&proto.JoinGame{
		Entity: p.id, Worlds: []string{"overworld", "the_nether", "the_end"}, Registries: s.edition.registries, MaxPlayers: s.config.MaxPlayers,
		ViewDistance: s.config.ViewDistance, SimulationDistance: s.config.ViewDistance, RespawnScreen: true,
		Arrival: p.arrival(),
	})
	if !s.game.Features.Configuration {
		p.Send(proto.Brand(s.brand()))
		p.Send(&proto.FeatureFlags{Flags: []string{"vanilla"}})
		p.Send(s.edition.tags)
	}
	s.Broadcast(text.Translate("multiplayer.player.joined", text.Literal(p.name)).Colored("yellow"))
	s.SendAll(listing(proto.ListJoin, p))
	s.players = append(s.players, p)
	p.Send(listing(proto.ListJoin, s.players...))
	p.Send(&proto.HeldSlot{Slot: p.inv.Selected})
	p.arrive()
	if p.sendAdvancements(true, p.achieved...); s.Lab() {
		p.Tell(labNotice)
	}
	if s.Hooks.Joined != nil {
		s.Hooks.Joined(p)
	}
}

// decimal writes a coordinate as the official log does, always with a point.
func decimal(v float64) string {
	return strconv.FormatFloat(v, 'f', choose(v == math.Trunc(v), 1, -1), 64)
}

// newPlayer puts a player at the spawn, or where they were when they left.
func (s *Server) newPlayer(c *client) *Player {
	p := &Player{client: c, name: c.name, mode: s.defaultMode, previousMode: proto.NoGameMode, sequence: noSequence}
	s.initEntity(&p.Entity, "player", p)
	p.uuid = OfflineID(p.name)
	p.revive()
	d := s.Overworld()
	if old := s.absent[p.uuid]; old == nil && s.Lab() {
		d, p.pos = s.End(), p.prepare()
	} else if old == nil {
		p.pos = d.roomAbove(s.spawn)
	} else if p.inv, p.mode, p.home = old.inv, old.mode, old.home; old.health > 0 {
		d, p.pos, p.rot, p.flying = old.dim, old.pos, old.rot, old.flying
		p.inherit(old)
	} else {
		p.pos = p.respawnPoint()
	}
	if old := s.absent[p.uuid]; old != nil {
		p.passage, p.achieved = passage{resting: old.passage.resting, seenCredits: old.passage.seenCredits}, old.achieved
	}
	delete(s.absent, p.uuid)
	p.enter(d)
	return p
}

func (p *Player) enter(d *Dimension) {
	d.add(&p.Entity)
	d.players = append(d.players, p)
}

func (p *Player) arrival() proto.Arrival {
	return proto.Arrival{
		World: p.dim.name, Dimension: proto.RegistryEntry{Name: p.dim.name},
		GameMode: p.mode, PreviousGameMode: p.previousMode, SeaLevel: seaLevels[p.dim.name],
	}
}

// arrive tells a client all that it forgets on joining or respawning, but for the chunks.
func (p *Player) arrive() {
	s := p.srv
	p.Send(&proto.Difficulty{Level: int(s.difficulty)})
	p.sendAbilities()
	p.SetOpLevel(p.opLevel)
	p.TeleportFacing(p.pos, p.rot)
	p.Send(s.clock())
	p.Send(&proto.SpawnPoint{Pos: s.spawn})
	if s.weather != Clear && p.dim == s.Overworld() {
		p.sendWeather()
	}
	p.Send(&proto.GameEvent{Kind: proto.ChunksFollow})
	p.resendInventory()
	if s.game.Features.PlayerLoaded {
		p.motion.loadingUntil = s.tick + loadingTicks
	}
}

// respawn brings a player back from death or from the credits, at their bed or else at the spawn.
func (p *Player) respawn() {
	if p.passage.inCredits {
		p.TeleportTo(p.srv.Overworld(), p.respawnPoint(), geom.Rotation{})
		return
	}
	p.pos, p.rot, p.flying = p.respawnPoint(), geom.Rotation{}, false
	p.sneaking, p.sprinting = false, false
	p.inv.Selected = 0 // of which the client is not told
	p.changeWorld(p.srv.Overworld(), false)
	p.revive()
	p.arrive()
}

func (p *Player) respawnPoint() geom.Vec {
	d := p.srv.Overworld()
	if p.home != nil {
		if feet, ok := d.besideBed(*p.home); ok && d.is(*p.home, data.Bed) {
			return feet
		}
		p.home = nil
		p.Send(&proto.GameEvent{Kind: proto.NoRespawnBlock})
	}
	return d.roomAbove(p.srv.spawn)
}

// roomAbove returns the lowest place, from a block upwards, in which a player can stand.
func (d *Dimension) roomAbove(pos geom.Pos) geom.Vec {
	for !d.fits(playerBox(pos.Feet(), standingHeight)) {
		pos = pos.Up()
	}
	return pos.Feet()
}

// leave takes the player of a closed connection out of the world.
func (c *client) leave() {
	s, p := c.srv, c.player
	c.player = nil
	p.wake()
	for _, stack := range p.currentView().Abandon() {
		p.toss(stack)
	}
	p.closeWindow()
	p.remove()
	p.forgetEntities()
	isLeaving := func(other *Player) bool { return other == p }
	s.players, p.dim.players = slices.DeleteFunc(s.players, isLeaving), slices.DeleteFunc(p.dim.players, isLeaving)
	if p.sight = (sight{}); len(s.absent) < keptAbsent {
		s.absent[p.uuid] = p
	}
	s.log(slog.LevelInfo, "%s lost connection: %s", p.name, c.farewell)
	s.Broadcast(text.Translate("multiplayer.player.left", text.Literal(p.name)).Colored("yellow"))
	s.SendAll(&proto.PlayerListRemove{Players: []uuid.UUID{p.uuid}})
	if s.Hooks.Left != nil {
		s.Hooks.Left(p)
	}
}

func listing(parts proto.ListParts, players ...*Player) *proto.PlayerList {
	list := &proto.PlayerList{Parts: parts}
	for _, p := range players {
		list.Players = append(list.Players, proto.ListedPlayer{UUID: p.uuid, Name: p.name, GameMode: p.mode, Listed: true})
	}
	return list
}
