package proto

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

// Hand is one of a player's two.
type Hand int32

// The hands.
const (
	MainHand Hand = iota
	OffHand
)

func hand(c *wire.Codec, h *Hand) { wire.Between(c, h, MainHand, OffHand) }

// sequence numbers the actions that a BlockAck answers.
func sequence(c *wire.Codec, n *int32) {
	if c.Since(wire.V1_19) {
		wire.VarInt(c, n)
	}
}

// DigAction is what a Dig does. Only the first three concern a block.
type DigAction int32

// The actions.
const (
	StartDigging DigAction = iota
	AbortDigging
	FinishDigging
	DropStack
	DropItem
	ReleaseItem // stop eating, drawing a bow or blocking
	SwapHands
	Stab
)

// Dig is a step in breaking a block, or something done with the item in hand.
type Dig struct {
	Action   DigAction
	Pos      geom.Pos
	Face     geom.Face
	Sequence int32
}

func (p *Dig) fields(c *wire.Codec, _ *scope) {
	wire.Between(c, &p.Action, StartDigging, Stab)
	wire.Pos(c, &p.Pos)
	wire.UByte(c, &p.Face)
	wire.Set(c, &p.Face, p.Face%geom.Face(len(geom.Faces))) // as the game does: clients send anything when it has no meaning
	sequence(c, &p.Sequence)
}

// DigAck answers a Dig with the block as it now is, before 1.19.
type DigAck struct {
	Pos      geom.Pos
	State    data.State
	Action   DigAction
	Accepted bool
}

func (p *DigAck) fields(c *wire.Codec, _ *scope) {
	wire.Pos(c, &p.Pos)
	blockState(c, &p.State)
	wire.VarInt(c, &p.Action)
	wire.Bool(c, &p.Accepted)
}

// BlockAck says, from 1.19, that the outcome of every action up to Sequence has been sent. It does
// not say that any succeeded.
type BlockAck struct{ Sequence int32 }

func (p *BlockAck) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Sequence) }

// UseOnBlock is a right click on a block, which uses it or places against it.
type UseOnBlock struct {
	Hand Hand
	Pos  geom.Pos
	Face geom.Face
	// Cursor is the point clicked, from the block's lowest corner.
	Cursor geom.Vec
	// Inside says that the player's eyes are in the block.
	Inside, AtWorldBorder bool
	Sequence              int32
}

func (p *UseOnBlock) fields(c *wire.Codec, _ *scope) {
	hand(c, &p.Hand)
	wire.Pos(c, &p.Pos)
	wire.Between(c, &p.Face, geom.Down, geom.East)
	wire.FloatVec(c, &p.Cursor)
	wire.Bool(c, &p.Inside)
	if c.Since(wire.V1_21_2) {
		wire.Bool(c, &p.AtWorldBorder)
	}
	sequence(c, &p.Sequence)
}

// UseItem is a right click with the item itself: eating, drawing a bow, using a bucket.
type UseItem struct {
	Hand     Hand
	Sequence int32
	// Rotation is nil on reading before 1.21. Later versions turn the player to it, and need it.
	Rotation *geom.Rotation
}

func (p *UseItem) fields(c *wire.Codec, _ *scope) {
	hand(c, &p.Hand)
	sequence(c, &p.Sequence)
	if c.Before(wire.V1_21) {
		return
	}
	if wire.Set(c, &p.Rotation, new(geom.Rotation)); p.Rotation == nil {
		c.Fail("it has no rotation")
		return
	}
	wire.Rotation(c, p.Rotation)
}

// Swing moves an arm.
type Swing struct{ Hand Hand }

func (p *Swing) fields(c *wire.Codec, _ *scope) { hand(c, &p.Hand) }

// Interaction is a kind of click on an entity.
type Interaction int32

// A right click is InteractAt, which 26.1 lacks, and then InteractUse.
const (
	InteractUse Interaction = iota
	InteractAttack
	InteractAt
)

// Interact is a click on an entity.
type Interact struct {
	Entity int32
	Kind   Interaction
	// At is the point of a right click, from the entity's feet.
	At       geom.Vec
	Hand     Hand
	Sneaking bool
}

func (p *Interact) wireName(c *wire.Codec) string {
	if c.Before(wire.V26_1) || p.Kind == InteractUse {
		return "use_entity"
	}
	return pick(p.Kind == InteractAttack, "attack", "")
}

func (p *Interact) fields(c *wire.Codec, in *scope) {
	wire.VarInt(c, &p.Entity)
	switch {
	case in.name == "attack":
		wire.Set(c, &p.Kind, InteractAttack)
		return
	case c.Since(wire.V26_1):
		hand(c, &p.Hand)
		wire.PackedVec(c, &p.At)
	default:
		if wire.Between(c, &p.Kind, InteractUse, InteractAt); p.Kind == InteractAt {
			wire.FloatVec(c, &p.At)
		}
		if p.Kind != InteractAttack {
			hand(c, &p.Hand)
		}
	}
	wire.Bool(c, &p.Sneaking)
}

// OpenSign lets the player answer with an EditSign.
type OpenSign struct {
	Pos  geom.Pos
	Back bool
}

func (p *OpenSign) fields(c *wire.Codec, _ *scope) { signSide(c, &p.Pos, &p.Back) }

// EditSign writes on a sign.
type EditSign struct {
	Pos   geom.Pos
	Back  bool
	Lines [4]string
}

func (p *EditSign) fields(c *wire.Codec, _ *scope) {
	signSide(c, &p.Pos, &p.Back)
	for i := range p.Lines {
		wire.ShortString(c, &p.Lines[i], 384)
	}
}

func signSide(c *wire.Codec, pos *geom.Pos, back *bool) {
	if wire.Pos(c, pos); c.Since(wire.V1_20) {
		wire.Set(c, back, !wire.Present(c, !*back))
	}
}
