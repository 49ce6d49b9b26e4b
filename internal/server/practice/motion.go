package practice

import (
	"log/slog"
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// The official server's limits on a player's moves.
const (
	// speedLimitSq is the squared distance that each move of a tick may cover, for up to burstMoves moves.
	speedLimitSq = 100
	burstMoves   = 5
	// missLimitSq is how far, squared, a move may end from where the blocks would have stopped it.
	missLimitSq = 0.0625
	// A player who falls slower than floatingSpeed with no block near is kicked after floatingTicks.
	floatingSpeed = 0.03125
	floatingTicks = 80
	// teleportRetryTicks is how long a teleport may go unconfirmed before it is sent again.
	teleportRetryTicks = 20
	// loadingTicks is how long the server waits to hear that a client has loaded the world.
	loadingTicks = 60

	verticalLimit = 20_000_000
)

const (
	playerWidth     = 0.6
	standingHeight  = 1.8
	crouchingHeight = 1.5
	swimmingHeight  = 0.6
)

func playerBox(feet geom.Vec, height float32) geom.Box {
	return geom.BodyBox(feet, playerWidth, height)
}

// motion is what the server remembers to judge a player's moves.
type motion struct {
	tickStart geom.Vec
	moves     int // in this tick
	// push is the speed that a blow or a blast has given, and that is not the player's doing.
	push float64

	floating    bool
	floatingFor int

	teleportID   int32
	teleporting  bool
	teleportedAt int64
	loadingUntil int64
}

// movementPacket handles a packet about the player's own body, and reports whether it was one.
func (p *Player) movementPacket(packet proto.Packet) bool {
	switch packet := packet.(type) {
	case *proto.Move:
		p.move(packet)
	case *proto.TeleportConfirm:
		if packet.ID == p.motion.teleportID {
			if !p.motion.teleporting {
				p.expel(InvalidMove, "multiplayer.disconnect.invalid_player_movement", "confirmed teleport %d twice", packet.ID)
			}
			p.motion.teleporting = false
		}
	case *proto.PlayerLoaded:
		p.motion.loadingUntil = 0
	case *proto.SetFlying:
		if p.flying = packet.Flying && p.mayFly(); packet.Flying && !p.flying {
			p.correct(WrongMode, "tried to fly outside creative mode")
		}
	case *proto.Input:
		p.sneak(packet.Sneak)
	case *proto.PlayerCommand:
		switch packet.Action {
		case proto.StartSneaking, proto.StopSneaking:
			p.sneak(packet.Action == proto.StartSneaking)
		case proto.StartSprinting, proto.StopSprinting:
			p.sprinting = packet.Action == proto.StartSprinting
		case proto.LeaveBed:
			p.wake()
		}
	default:
		return false
	}
	return true
}

func (p *Player) sneak(down bool) {
	if p.sneaking = down; down {
		p.stepAshore()
	}
}

func (p *Player) move(m *proto.Move) {
	to, rot := choose(m.Moved, m.Pos, p.pos), choose(m.Turned, m.Rotation, p.rot)
	if !p.active() {
		return
	}
	if p.motion.teleporting {
		if p.srv.tick-p.motion.teleportedAt > teleportRetryTicks {
			p.sendPosition(false)
		}
		return
	}
	p.turn(rot)
	if p.vehicle != nil || p.bed != nil {
		return
	}
	if to = withinWorld(to); !p.slowEnough(to) || !p.unhindered(to) {
		p.sendPosition(true) // which also undoes any turn that the client has made since
		return
	}
	from, wasOnGround := p.pos, p.onGround
	p.pos, p.onGround = to, m.OnGround
	p.motion.floating = to.Y-from.Y >= -floatingSpeed && !p.mayFly() && p.dim.onlyAirAround(p.Box())
	p.moved(from, wasOnGround)
	p.updatePose()
}

func (p *Player) turn(rot geom.Rotation) {
	p.rot = geom.Rotation{Yaw: geom.WrapDegrees(rot.Yaw), Pitch: min(max(rot.Pitch, -90), 90)}
}

func withinWorld(v geom.Vec) geom.Vec {
	limit := geom.V(horizontalLimit, verticalLimit, horizontalLimit)
	return geom.Box{Min: limit.Scale(-1), Max: limit}.Nearest(v)
}

func (p *Player) slowEnough(to geom.Vec) bool {
	m := &p.motion
	m.moves++
	covered := to.Sub(m.tickStart)
	if covered.LenSq()-m.push*m.push <= speedLimitSq*float64(choose(m.moves > burstMoves, 1, m.moves)) {
		return true
	}
	p.srv.log(slog.LevelWarn, "%s moved too quickly! %s,%s,%s", p.name, decimal(covered.X), decimal(covered.Y), decimal(covered.Z))
	p.correct(TooFast, "moved %.1f blocks in one tick, from %v", covered.Len(), m.tickStart)
	return false
}

// unhindered reports whether the blocks allow a move. As in the game, a player who is already in a
// block may move out of it, and one in creative mode need only end in a free place.
func (p *Player) unhindered(to geom.Vec) bool {
	if p.mode == proto.Spectator || to == p.pos {
		return true
	}
	const skin = 1e-5
	d, body, step := p.dim, p.Box(), to.Sub(p.pos)
	for _, box := range d.obstacles(shrink(playerBox(to, p.height), skin)) {
		if !box.Intersects(shrink(body, skin)) {
			p.correct(ThroughBlocks, "moved from %v to %v, into the %s at %v", p.pos, to, d.BlockName(box.Min.Block()), box.Min.Block())
			return false
		}
	}
	for _, e := range d.entities {
		if _, solid := e.behaviour.(*boat); solid && d.holds(e) && e.Box().Intersects(shrink(playerBox(to, p.height), skin)) && !e.Box().Intersects(shrink(body, skin)) {
			p.correct(ThroughBlocks, "moved from %v to %v, into the boat at %v", p.pos, to, e.pos)
			return false
		}
	}
	miss := step.Sub(d.sweep(body, step, p.onGround, stepHeight))
	// The official server overlooks any vertical miss, and so lets a cheat sink through a floor.
	if miss.Flat().LenSq() <= missLimitSq && math.Abs(miss.Y) < 1 || p.mode == proto.Creative || !d.fits(body) {
		return true
	}
	p.srv.log(slog.LevelWarn, "%s moved wrongly!", p.name)
	p.correct(ThroughBlocks, "moved from %v to %v, but blocks end that move at %v", p.pos, to, to.Sub(miss))
	return false
}

func (d *Dimension) onlyAirAround(body geom.Box) bool {
	const beside, below = 0.0625, 0.55
	for pos := range touched(body.Grow(beside, beside, beside).Stretch(geom.V(0, -below, 0))) {
		if !d.is(pos, data.Air) {
			return false
		}
	}
	return true
}

// pushed excuses the speed that the server itself has given the player.
func (p *Player) pushed(velocity geom.Vec) { p.motion.push = max(p.motion.push, velocity.Len()) }

func (p *Player) tickMotion() {
	const drag = 0.91
	m := &p.motion
	m.tickStart, m.moves, m.push = p.pos, 0, m.push*drag
	if !p.Alive() {
		m.floating = false
		return
	}
	p.updatePose()
	p.pressPlate()
	if !m.floating || p.vehicle != nil || p.bed != nil || p.mayFly() {
		m.floating, m.floatingFor = false, 0
	} else if m.floatingFor++; m.floatingFor == floatingTicks+1 {
		p.srv.log(slog.LevelWarn, "%s was kicked for floating too long!", p.name)
		p.expel(Floating, "multiplayer.disconnect.flying", "hung in the air at %v for %d ticks", p.pos, floatingTicks)
	}
}

// updatePose takes the pose that the player wants, or a lower one where there is no room for it.
func (p *Player) updatePose() {
	d := p.dim
	fits := func(height float32) bool {
		return p.mode == proto.Spectator || p.vehicle != nil || d.fits(playerBox(p.pos, height))
	}
	swims := p.sprinting && !p.flying && p.vehicle == nil && d.is(p.pos.Block(), data.Water) && d.submerged(p.Eyes(), data.Water)
	swims = swims || p.sprinting && p.pose == "swimming" && p.touching().water
	switch {
	case p.bed != nil:
		p.setPose("sleeping")
	case !swims && (!p.sneaking || p.flying) && fits(standingHeight):
		p.setPose("standing")
	case !swims && fits(crouchingHeight):
		p.setPose("crouching")
	case fits(swimmingHeight):
		p.setPose("swimming")
	}
}

// Teleport moves the player's feet to a point, and leaves their view as it is.
func (p *Player) Teleport(to geom.Vec) {
	p.relocate(to)
	p.sendPosition(false)
}

// TeleportFacing is Teleport that also turns the player.
func (p *Player) TeleportFacing(to geom.Vec, rot geom.Rotation) {
	p.relocate(to)
	p.turn(rot)
	p.sendPosition(true)
}

func (p *Player) relocate(to geom.Vec) {
	p.dismount()
	p.leaveBed()
	p.pos, p.fallDistance = withinWorld(to), 0
	p.motion.floating = false
}

// sendPosition tells the client where it is. Its moves are ignored until it confirms.
func (p *Player) sendPosition(turn bool) {
	m := &p.motion
	m.teleportID++
	m.teleporting, m.teleportedAt, m.tickStart = true, p.srv.tick, p.pos
	teleport := &proto.Teleport{ID: m.teleportID, Placement: proto.Placement{Pos: p.pos}}
	if turn {
		teleport.Rotation = p.rot
	} else {
		teleport.Relative = proto.RelativeYaw | proto.RelativePitch
	}
	p.Send(teleport)
}
