package practice

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/window"
)

// Player is somebody who is in the world.
type Player struct {
	Entity
	client   *client
	name     string
	opLevel  int
	achieved []advancement

	mode, previousMode proto.GameMode
	flying             bool
	inv                window.Inventory
	// bed is where the player sleeps now, and home the bed at which they will respawn.
	bed, home   *geom.Pos
	asleepSince int64

	living  playerLife
	windows playerWindows
	sight   sight
	motion  motion
	digging digging
	passage passage
	// sequence is the last of this tick's numbered actions, or noSequence.
	sequence int32
	// chatter rises with each message and falls with each tick.
	chatter int
}

// Name returns the name under which the player logged in.
func (p *Player) Name() string { return p.name }

// Address returns where the player is connected from, as the official log writes it.
func (p *Player) Address() string { return p.client.address }

// Send sends the player a packet, unless the version lacks it or they have left.
func (p *Player) Send(packet proto.Packet) { p.client.send(packet) }

// Kick ends the player's connection. They leave the world in the next tick.
func (p *Player) Kick(reason text.Component) { p.client.kick(reason) }

// OpLevel is 0 for an ordinary player, and up to 4 for an operator.
func (p *Player) OpLevel() int { return p.opLevel }

// SetOpLevel lasts until the player leaves. An operator may spam, and build where others may not.
func (p *Player) SetOpLevel(level int) {
	p.opLevel = min(max(level, 0), 4)
	p.Send(&proto.EntityEvent{Entity: p.id, Event: proto.EventOpLevel0 + p.opLevel})
}

// Mode returns the player's game mode.
func (p *Player) Mode() proto.GameMode { return p.mode }

// SetMode changes the player's game mode.
func (p *Player) SetMode(mode proto.GameMode) {
	if mode == p.mode {
		return
	}
	p.previousMode, p.mode = p.mode, mode
	p.flying = mode == proto.Spectator || p.flying && p.mayFly()
	p.Send(&proto.GameEvent{Kind: proto.GameModeChanges, Value: float32(mode)})
	p.sendAbilities()
	p.srv.SendAll(listing(proto.ListGameMode, p))
}

// Flying reports whether the player is in creative or a spectator's flight.
func (p *Player) Flying() bool { return p.flying }

func (p *Player) mayFly() bool { return p.mode == proto.Creative || p.mode == proto.Spectator }

func (p *Player) sendAbilities() {
	p.flying = p.flying || p.mode == proto.Spectator
	p.Send(&proto.Abilities{
		Invulnerable: p.mayFly(), MayFly: p.mayFly(), Flying: p.flying, InstantBuild: p.mode == proto.Creative,
		FlySpeed: 0.05, WalkSpeed: 0.1,
	})
}

// Inventory returns all that the player has. Its slots may be changed: the next tick tells the client.
func (p *Player) Inventory() *window.Inventory { return &p.inv }

// Give adds items as picking them up does, and drops those for which there is no room.
func (p *Player) Give(stack item.Stack) {
	for rest := p.inv.Add(stack); !rest.Empty(); rest = rest.WithCount(rest.Count - rest.MaxCount()) {
		p.toss(rest.WithCount(min(rest.Count, rest.MaxCount())))
	}
}

// Count returns how many of the named item are in the hotbar and the main inventory.
func (p *Player) Count(name string) int { return p.inv.Count(p.srv.game.Items().Named(name)) }

// handle carries out one packet of play. Those that the practice world has no rule for are ignored.
func (p *Player) handle(packet proto.Packet) {
	if p.movementPacket(packet) || p.windowPacket(packet) || p.handleLiving(packet) {
		return
	}
	switch packet := packet.(type) {
	case *proto.Dig:
		p.handAction(packet)
	case *proto.UseOnBlock:
		p.useOnBlock(packet)
	case *proto.UseItem:
		p.useItem(packet)
	case *proto.SelectSlot:
		if packet.Slot != p.inv.Selected {
			p.stopUsing()
			p.inv.Selected = packet.Slot
		}
	case *proto.SendChat:
		p.say(packet)
	case *proto.SendCommand:
		p.command(packet.Command)
	case *proto.ChunkBatchReceived:
		p.sight.batchReceived(packet.ChunksPerTick)
	case *proto.PingRequest:
		p.Send(&proto.PingResponse{ID: packet.ID})
	case *proto.ConfigurationAcknowledged:
		p.client.reject("acknowledged a configuration that had not begun")
	}
}

func (p *Player) tick(*Entity) {
	p.chatter = max(p.chatter-1, 0)
	p.tickMotion()
	p.tickDigging()
	p.tickSleep()
	p.live()
}

// active reports whether the server heeds what the player does with their body.
func (p *Player) active() bool { return p.Alive() && p.srv.tick >= p.motion.loadingUntil }
