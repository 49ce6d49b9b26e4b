package practice

import (
	"slices"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// netherScale is how many blocks of the overworld one of the Nether stands for.
	netherScale = 8
	// portalTicks is how long a mortal must stand in a Nether portal.
	portalTicks = 80
	// portalRest is how long a player must be out of every portal before one takes them again.
	portalRest = 10
	// endPortalDepth is how much of its block an End portal fills.
	endPortalDepth = 0.75
)

// endArrival is the block of the feet on the obsidian platform.
var endArrival = geom.P(100, 49, 0)

// passage is a player's dealings with portals.
type passage struct {
	soaked, resting int // ticks
	// inCredits is from the exit of the End until the client asks to go on. Meanwhile the player is in no world.
	inCredits, seenCredits bool
}

// usePortals runs after all dimensions have stepped, so that nobody lives one tick in two of them.
func (p *Player) usePortals() {
	if !p.Alive() {
		return
	}
	way := &p.passage
	switch pos, leads := p.portalTouched(); {
	case leads == toOrFromEnd && p.dim == p.srv.End():
		p.leaveEnd()
	case leads == toOrFromEnd:
		p.enterEnd()
	case leads == nowhere:
		way.soaked, way.resting = max(way.soaked-4, 0), max(way.resting-1, 0)
	case way.resting > 0:
		way.soaked, way.resting = max(way.soaked-4, 0), portalRest
	case way.soaked >= choose(p.mortal(), portalTicks, 1):
		way.resting = portalRest
		p.crossNether(pos)
	default:
		way.soaked++
	}
}

func (p *Player) portalTouched() (geom.Pos, destination) {
	if p.vehicle != nil || p.mode == proto.Spectator {
		return geom.Pos{}, nowhere
	}
	for pos := range touched(shrink(p.Box(), 1e-3)) {
		leads := p.dim.traits(p.dim.State(pos)).leads
		if leads == toOrFromNether || leads == toOrFromEnd && p.pos.Y < float64(pos.Y)+endPortalDepth {
			return pos, leads
		}
	}
	return geom.Pos{}, nowhere
}

// crossNether takes the player to the portal on the other side, which is built if there is none.
func (p *Player) crossNether(entrance geom.Pos) {
	from, to := p.dim, choose(p.dim == p.srv.Nether(), p.srv.Overworld(), p.srv.Nether())
	target := from.Across(to, p.pos).Block()
	in := openingAround(entrance, from.portalAxis(from.State(entrance)), from.isPortal)
	out, found := to.findPortal(target)
	if !found {
		out = to.buildPortal(target, in.along)
	}
	p.rot.Yaw += choose[float32](in.along == out.along, 0, 90)
	p.travel(to, p.samePlace(in, out), p.rot)
}

// Across returns the point of another dimension that corresponds to one of this.
func (d *Dimension) Across(to *Dimension, pos geom.Vec) geom.Vec {
	const edge = horizontalLimit - 128
	size := func(d *Dimension) float64 { return choose[float64](d == d.srv.Nether(), netherScale, 1) }
	scaled := func(v float64) float64 { return min(max(v*size(d)/size(to), -edge), edge) }
	return geom.V(scaled(pos.X), pos.Y, scaled(pos.Z))
}

// samePlace returns the point that lies in one opening as the player stands in another.
func (p *Player) samePlace(in, out opening) geom.Vec {
	carry := func(offset float64, from, to int, body float64) float64 {
		return float64(min(max(offset/max(float64(from)-body, graze), 0), 1) * (float64(to) - body))
	}
	off := p.pos.Sub(in.corner.Corner())
	if in.along == geom.South {
		off.X, off.Z = off.Z, off.X
	}
	// The margin keeps a body, whose width the game rounds, clear of the frame.
	const width = playerWidth + 1e-6
	off.X, off.Y = width/2+carry(off.X-width/2, in.width, out.width, width), carry(off.Y, in.height, out.height, float64(p.height))
	if out.along == geom.South {
		off.X, off.Z = off.Z, off.X
	}
	return out.corner.Corner().Add(off)
}

// enterEnd lays the platform anew, as each arrival does.
func (p *Player) enterEnd() {
	end := p.srv.End()
	for pos := range between(endArrival.Offset(-2, -1, -2), endArrival.Offset(2, 2, 2)) {
		end.SetState(pos, choose(pos.Y < endArrival.Y, end.named("obsidian"), data.AirState))
	}
	p.travel(end, endArrival.Feet(), geom.Rotation{Yaw: 90})
}

// travel is a trip through a portal. A fall goes on through it, and ends on the other side.
func (p *Player) travel(d *Dimension, to geom.Vec, rot geom.Rotation) {
	fallen := p.fallDistance
	p.TeleportTo(d, to, rot)
	p.fallDistance = fallen
	p.Send(&proto.WorldEvent{Event: proto.WorldEventPortalTravel})
	if d != p.srv.Overworld() {
		p.award(choose(d == p.srv.End(), enteredEnd, enteredNether))
	}
}

func (p *Player) leaveEnd() {
	way, once := &p.passage, p.srv.game.Features.CreditsOnce
	if once && way.seenCredits {
		p.TeleportTo(p.srv.Overworld(), p.respawnPoint(), geom.Rotation{})
		return
	}
	p.Send(&proto.GameEvent{Kind: proto.GameWon, Value: choose[float32](once || way.seenCredits, 0, 1)})
	way.inCredits, way.seenCredits = true, true
	p.depart()
}

// TeleportTo is TeleportFacing into any dimension.
func (p *Player) TeleportTo(d *Dimension, to geom.Vec, rot geom.Rotation) {
	if d == p.dim && !p.passage.inCredits {
		p.TeleportFacing(to, rot)
		return
	}
	p.relocate(to)
	p.turn(rot)
	p.changeWorld(d, true)
	p.living.sent = proto.Health{}
	p.arrive()
	p.Send(&proto.HeldSlot{Slot: p.inv.Selected})
}

// depart takes the player out of their dimension.
func (p *Player) depart() {
	p.closeWindow()
	p.stopUsing()
	p.remove()
	p.forgetEntities()
	p.forgetChunks()
	p.dim.players = slices.DeleteFunc(p.dim.players, func(other *Player) bool { return other == p })
}

// changeWorld has the client start afresh in a dimension, with its old body or a new one.
func (p *Player) changeWorld(d *Dimension, sameBody bool) {
	p.depart()
	p.digging, p.passage.inCredits = digging{}, false
	p.enter(d)
	p.Send(&proto.Respawn{Arrival: p.arrival(), KeepAttributes: sameBody, KeepMetadata: sameBody})
}
