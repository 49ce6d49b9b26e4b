package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	noSequence = -1
	// earlyFinish is the share of a dig after which the official server accepts that it is done.
	earlyFinish = 0.7
	// digExhaustion is the hunger that breaking a block costs.
	digExhaustion = 0.005
)

// digging is the block that a player is breaking.
type digging struct {
	now dig
	// hurried was finished too early. It breaks when its full time is up.
	hurried dig
}

type dig struct {
	active bool
	pos    geom.Pos
	since  int64
}

// handAction carries out a Dig, which stands also for a few things done with the item in hand.
func (p *Player) handAction(action *proto.Dig) {
	if action.Action <= proto.FinishDigging {
		p.sequence = max(p.sequence, action.Sequence)
	}
	if !p.active() {
		return
	}
	switch held := p.inv.Held(); action.Action {
	case proto.StartDigging, proto.AbortDigging, proto.FinishDigging:
		accepted := p.dig(action.Action, action.Pos)
		if !accepted {
			p.resendBlock(action.Pos)
		}
		p.Send(&proto.DigAck{Pos: action.Pos, State: p.dim.blocks.State(action.Pos), Action: action.Action, Accepted: accepted})
	case proto.DropItem, proto.DropStack:
		if count := choose(action.Action == proto.DropItem, 1, held.Count); !held.Empty() && p.mode != proto.Spectator {
			p.toss(held.WithCount(count))
			*held = held.WithCount(held.Count - count)
		}
	case proto.SwapHands:
		p.stopUsing()
		*held, *p.inv.Offhand() = *p.inv.Offhand(), *held
	case proto.ReleaseItem:
		p.stopUsing()
	}
}

// acknowledgeActions follows the tick's block changes, since a client then drops its predictions.
func (p *Player) acknowledgeActions() {
	if p.sequence != noSequence {
		p.Send(&proto.BlockAck{Sequence: p.sequence})
		p.sequence = noSequence
	}
}

func (p *Player) dig(action proto.DigAction, pos geom.Pos) (accepted bool) {
	now := &p.digging.now
	switch {
	case action == proto.AbortDigging:
		now.active = false
		return true
	case !p.reaches(pos, false):
		return false
	case action == proto.StartDigging:
		return p.startDigging(pos)
	case p.dim.is(pos, data.Air):
		return true // it broke at the first blow, or somebody else was faster
	case !now.active || now.pos != pos:
		if p.mayChange(pos) {
			p.correct(DigTooFast, "finished digging the %s at %v without having begun", p.dim.BlockName(pos), pos)
		}
		return false
	}
	now.active = false
	progress := p.progress(*now)
	if progress >= earlyFinish {
		return p.breakBlock(pos)
	}
	p.correct(DigTooFast, "finished digging the %s at %v with %s after %d ticks, at %.0f%% of the work",
		p.dim.BlockName(pos), pos, p.inv.Held().Name(), p.srv.tick-now.since, 100*progress)
	if !p.digging.hurried.active && progress > 0 {
		p.digging.hurried = dig{true, pos, now.since}
	}
	return true
}

func (p *Player) startDigging(pos geom.Pos) (accepted bool) {
	if !p.mayChange(pos) {
		return false
	}
	if p.mode == proto.Creative {
		held := p.inv.Held()
		return (held.Empty() || held.Item.Tool != data.Sword) && p.breakBlock(pos)
	}
	p.digging.now = dig{true, pos, p.srv.tick}
	if p.progress(p.digging.now) >= 1 {
		p.digging.now.active = false
		return p.breakBlock(pos)
	}
	return true
}

func (p *Player) tickDigging() {
	if hurried := &p.digging.hurried; hurried.active && (p.dim.is(hurried.pos, data.Air) || p.progress(*hurried) >= 1) {
		hurried.active = false
		p.breakBlock(hurried.pos)
	}
}

// progress is 1 for a finished dig. As on the official server, the present rate counts for all of it.
func (p *Player) progress(d dig) float32 {
	return p.digRate(p.dim.states.Of(p.dim.State(d.pos))) * float32(p.srv.tick-d.since+1)
}

// digRate returns the share of a block that the player breaks in one tick.
func (p *Player) digRate(block *data.Block) float32 {
	if block.Hardness <= 0 {
		return choose[float32](block.Hardness == 0, 1, 0)
	}
	game, held := p.srv.game, p.inv.Held()
	speed := game.ToolSpeed(held.Item, block)
	settled := !game.Features.MiningAttributes || p.living.weapon == held.Item
	if level := held.Enchantment("efficiency"); level > 0 && speed > 1 && settled {
		speed += float32(level*level + 1)
	}
	if p.dim.submerged(p.Eyes(), data.Water) && p.inv.Worn(data.Head).Enchantment("aqua_affinity") == 0 {
		speed /= 5
	}
	if !p.onGround {
		speed /= 5
	}
	return speed / block.Hardness / choose[float32](game.Harvests(held.Item, block), 30, 100)
}

func (p *Player) breakBlock(pos geom.Pos) (broken bool) {
	d, held := p.dim, *p.inv.Held()
	state := d.State(pos)
	block := d.states.Of(state)
	if !d.Contains(pos) || d.states.Is(state, data.Air) || oneOf(block.Name, "water", "lava") {
		return false
	}
	tool, cause := data.NoTool, data.ByPlayer
	if !held.Empty() {
		tool = held.Item.Tool
	}
	if tool == data.Shears {
		cause |= data.WithShears
	}
	if held.Enchantment("silk_touch") > 0 {
		cause |= data.WithSilkTouch
	}
	survival := p.mode != proto.Creative
	d.show(pos, &proto.WorldEvent{Event: proto.WorldEventBlockBroken, Pos: pos, Data: int32(state)}, p)
	d.destroy(pos, survival && p.srv.game.Harvests(held.Item, block), cause)
	if survival {
		p.exhaust(digExhaustion)
		if tool == data.Shears || tool != data.NoTool && block.Hardness != 0 {
			p.wear(p.inv.HeldSlot(), choose(tool == data.Sword, 2, 1))
		}
	}
	return true
}

// blockRange is how far the official client lets a player click.
func (p *Player) blockRange() float64 { return choose(p.mode == proto.Creative, 5, 4.5) }

// reaches applies the official server's limit, which leaves a margin beyond the client's, and
// counts a correction if the block is too far.
func (p *Player) reaches(pos geom.Pos, using bool) bool {
	var distance, limit float64
	switch features := p.srv.game.Features; {
	case features.ReachToNearestPoint:
		distance, limit = p.Eyes().Dist(pos.Box().Nearest(p.Eyes())), p.blockRange()+1
	case features.ReachFromEyes:
		distance, limit = p.Eyes().Dist(pos.Center()), 6
	case using:
		distance, limit = p.pos.Dist(pos.Center()), 8
	default:
		distance, limit = p.pos.Add(geom.V(0, 1.5, 0)).Dist(pos.Center()), 6
	}
	if distance > limit {
		p.correct(OutOfReach, "reached %.1f blocks for %v, where the limit is %v", distance, pos, limit)
	}
	return distance <= limit
}

// mayChange counts a correction if the player's game mode or a protection forbids changing a block.
func (p *Player) mayChange(pos geom.Pos) bool {
	if p.mode == proto.Adventure || p.mode == proto.Spectator {
		p.correct(WrongMode, "tried to change the block at %v in a game mode that cannot build", pos)
		return false
	}
	return p.mayTouch(pos)
}

func (p *Player) mayTouch(pos geom.Pos) bool {
	protected := p.opLevel == 0 && p.dim.protects(pos)
	if protected {
		p.correct(Protected, "the block at %v is protected", pos)
	}
	return !protected
}
