package practice

import (
	"math"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// useOnBlock is a right click on a block. Whatever comes of it, the client is then sent the two
// blocks that it may have predicted, as by the official server.
func (p *Player) useOnBlock(use *proto.UseOnBlock) {
	p.sequence = max(p.sequence, use.Sequence)
	if !p.active() {
		return
	}
	const slack = 1.0000001
	switch off := use.Cursor.Sub(geom.Pos{}.Center()); {
	case !p.reaches(use.Pos, true):
		p.resendInventory()
	case max(math.Abs(off.X), math.Abs(off.Y), math.Abs(off.Z)) >= slack:
		p.correct(OutOfReach, "clicked the point %v, which is not on the block at %v", use.Cursor, use.Pos)
	case p.motion.teleporting || p.mode == proto.Spectator || !p.dim.Contains(use.Pos) || !p.mayTouch(use.Pos):
		p.resendInventory()
	default:
		p.click(use.Hand, click{pos: use.Pos, face: use.Face, point: use.Pos.Corner().Add(use.Cursor), look: p.rot, sneak: p.sneaking})
	}
	p.resendBlock(use.Pos)
	p.resendBlock(use.Pos.Side(use.Face))
}

// click uses the block or else the item. Sneaking with something in either hand passes the block over.
func (p *Player) click(hand proto.Hand, c click) {
	emptyHanded := p.inv.Held().Empty() && p.inv.Offhand().Empty()
	if hand == proto.MainHand && (!c.sneak || emptyHanded) && p.operate(c.pos) {
		return
	}
	slot := p.handSlot(hand)
	switch held := p.inv.Slots[slot]; {
	case held.Empty() || strings.HasSuffix(held.Name(), "_bucket"):
	case held.Item.Block != "":
		if !p.placeHeld(slot, c) {
			p.resendInventory()
		}
	case oneOf(held.Name(), "flint_and_steel", "fire_charge"):
		p.strikeFire(slot, c)
	default:
		p.work(slot, c)
	}
}

// operate reports whether a block took the click.
func (p *Player) operate(pos geom.Pos) bool {
	d := p.dim
	state := d.State(pos)
	switch flags := d.states.Flags(state); {
	case flags.Has(data.OpensByHand):
		if flags.Has(data.Gate) && !flags.Has(data.Open) && d.facing(state) == p.rot.Facing().Opposite() {
			state = d.states.With(state, "facing", p.rot.Facing().String()) // it swings away from the player
		}
		d.swing(pos, state, !flags.Has(data.Open))
	case flags.Has(data.Bed):
		p.lieDown(pos, state)
	case d.traits(state).support == onMount:
		if on := d.switchedOn(state); !on || d.states.Of(state).Name == "lever" {
			d.switchPower(pos, state, !on)
		}
	default:
		// Blocks such as anvils have no rules here, but nothing can be placed against them either.
		return p.openBlock(pos, state) || flags.Has(data.Interactive)
	}
	return true
}

func (p *Player) placeHeld(slot int, c click) (placed bool) {
	d, held := p.dim, &p.inv.Slots[slot]
	block := d.states.Named(held.Item.Block)
	if pos, _ := d.target(block, c); !p.mayChange(pos) {
		return false
	}
	if refusal := d.place(block, c); refusal != "" {
		// With food that is also a seed, such as a carrot, the click was the start of a meal.
		if held.Item.Food == 0 {
			p.correct(BadPlacement, "placed %s on the %v side of %v, but %s", block.Name, c.face, c.pos, refusal)
		}
		return false
	}
	if p.mode != proto.Creative {
		*held = held.WithCount(held.Count - 1)
	}
	return true
}

// work strips a log with an axe, or tills with a hoe.
func (p *Player) work(slot int, c click) {
	d, tool := p.dim, p.inv.Slots[slot].Item
	pos, old := c.pos, d.State(c.pos)
	name := d.states.Of(old).Name
	var state data.State
	switch stripped := d.states.Named("stripped_" + name); {
	case tool.Tool == data.Axe && stripped != nil:
		state = d.states.With(stripped.Default, "axis", d.states.Get(old, "axis"))
	case tool.Tool == data.Hoe && oneOf(name, "dirt", "grass_block") && c.face != geom.Down && d.is(pos.Up(), data.Air):
		state = d.named("farmland")
	default:
		return
	}
	if p.mayChange(pos) && d.SetState(pos, state) {
		p.wear(slot, 1)
	}
}

// useItem is a right click with the item itself.
func (p *Player) useItem(use *proto.UseItem) {
	p.sequence = max(p.sequence, use.Sequence)
	if !p.active() || p.mode == proto.Spectator {
		return
	}
	if use.Rotation != nil {
		p.turn(*use.Rotation)
	}
	switch slot := p.handSlot(use.Hand); p.inv.Slots[slot].Name() {
	case "bucket":
		p.scoop(slot)
	case "water_bucket":
		p.pour(slot, water)
	case "lava_bucket":
		p.pour(slot, lava)
	default:
		p.useLivingItem(use.Hand)
	}
}
