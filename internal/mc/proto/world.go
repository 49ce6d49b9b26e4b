package proto

import (
	"cmp"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

// BlockChange sets one block.
type BlockChange struct {
	Pos   geom.Pos
	State data.State
}

func (p *BlockChange) fields(c *wire.Codec, _ *scope) {
	wire.Pos(c, &p.Pos)
	blockState(c, &p.State)
}

func blockState(c *wire.Codec, state *data.State) {
	id := int64(*state)
	wire.VarInt(c, &id)
	wire.Set(c, state, stateOf(c, id))
}

// stateOf refuses a number that would reach past the version's tables.
func stateOf(c *wire.Codec, id int64) data.State {
	if id < 0 || id >= int64(c.Game.Blocks().StateCount()) {
		c.Fail("block state %d is unknown", id)
		return data.AirState
	}
	return data.State(id)
}

// SectionChange sets several blocks, which must lie in one section of 16 by 16 by 16.
type SectionChange struct{ Changes []BlockChange }

func (p *SectionChange) fields(c *wire.Codec, _ *scope) {
	var packed int64
	if len(p.Changes) > 0 {
		at := p.Changes[0].Pos
		packed = int64(at.X>>4)<<42 | int64(at.Z>>4)&(1<<22-1)<<20 | int64(at.Y>>4)&(1<<20-1)
	}
	wire.Long(c, &packed)
	corner := geom.P(int(packed>>42)<<4, int(packed<<44>>44)<<4, int(packed<<22>>42)<<4)
	if c.Before(wire.V1_20) {
		wire.Present(c, false) // light is worked out again
	}
	wire.List(c, &p.Changes, func(c *wire.Codec, change *BlockChange) {
		at := change.Pos.Sub(corner)
		if !c.Reading() && (at.X|at.Y|at.Z)&^15 != 0 {
			c.Fail("%v and %v are in different sections", change.Pos, p.Changes[0].Pos)
		}
		record := int64(change.State)<<12 | int64(at.X<<8|at.Z<<4|at.Y)
		wire.VarLong(c, &record)
		at = geom.P(int(record>>8&15), int(record&15), int(record>>4&15))
		wire.Set(c, change, BlockChange{corner.Add(at), stateOf(c, record>>12)})
	})
}

// BlockEntityData replaces what the client knows of a block entity.
type BlockEntityData struct{ BlockEntity }

func (p *BlockEntityData) fields(c *wire.Codec, _ *scope) {
	wire.Pos(c, &p.Pos)
	wire.VarInt(c, &p.Type)
	wire.Compound(c, &p.Data)
}

// BlockEvent animates a block: a chest's lid, a piston, a note block.
type BlockEvent struct {
	Pos           geom.Pos
	Action, Value uint8
	Block         int32
}

func (p *BlockEvent) fields(c *wire.Codec, _ *scope) {
	wire.Pos(c, &p.Pos)
	wire.UByte(c, &p.Action)
	wire.UByte(c, &p.Value)
	wire.VarInt(c, &p.Block)
}

// BlockCrack shows another player's digging. A Stage outside 0 to 9 removes the cracks.
type BlockCrack struct {
	Entity int32
	Pos    geom.Pos
	Stage  int
}

func (p *BlockCrack) fields(c *wire.Codec, _ *scope) {
	wire.VarInt(c, &p.Entity)
	wire.Pos(c, &p.Pos)
	wire.Byte(c, &p.Stage)
}

// Some of the world events.
const (
	WorldEventDragonShoots = 1017
	WorldEventDragonDies   = 1028
	WorldEventPortalTravel = 1032
	// WorldEventBlockBroken has the block's state as its Data.
	WorldEventBlockBroken  = 2001
	WorldEventBreathBursts = 2006
)

// WorldEvent is a sound or particles at a block.
type WorldEvent struct {
	Event  int32
	Pos    geom.Pos
	Data   int32
	Global bool
}

func (p *WorldEvent) fields(c *wire.Codec, _ *scope) {
	wire.Int(c, &p.Event)
	wire.Pos(c, &p.Pos)
	wire.Int(c, &p.Data)
	wire.Bool(c, &p.Global)
}

// Time sets the world's clocks, in ticks.
type Time struct {
	Age int64
	// DayTime is 0 at the first sunrise and grows by 24,000 a day.
	DayTime int64
	Frozen  bool
	// AgeOnly says that DayTime runs on as it was. Only 26.1 and later can say so.
	AgeOnly bool
}

func (p *Time) fields(c *wire.Codec, in *scope) {
	wire.Long(c, &p.Age)
	switch {
	case c.Since(wire.V26_1):
		p.clocks(c, in)
	case c.Since(wire.V1_21_2):
		wire.Long(c, &p.DayTime)
		wire.Set(c, &p.Frozen, !wire.Present(c, !p.Frozen))
	default:
		signed := pick(p.Frozen, min(-p.DayTime, -1), p.DayTime)
		wire.Long(c, &signed)
		wire.Set(c, &p.Frozen, signed < 0)
		wire.Set(c, &p.DayTime, max(signed, -signed))
	}
}

func (p *Time) clocks(c *wire.Codec, in *scope) {
	type clock struct {
		id             int
		ticks          int64
		fraction, rate float32
	}
	overworld, _ := in.clocks.named("overworld")
	var clocks []clock
	if !c.Reading() && !p.AgeOnly {
		clocks = []clock{{id: overworld.ID, ticks: p.DayTime, rate: pick[float32](p.Frozen, 0, 1)}}
	}
	wire.Set(c, &p.AgeOnly, true)
	wire.List(c, &clocks, func(c *wire.Codec, k *clock) {
		wire.VarInt(c, &k.id)
		wire.VarLong(c, &k.ticks)
		wire.Float(c, &k.fraction)
		wire.Float(c, &k.rate)
		if k.id == overworld.ID {
			wire.Set(c, p, Time{Age: p.Age, DayTime: k.ticks, Frozen: k.rate == 0})
		}
	})
}

// TickRate is what the tick command has set, from 1.20.3. In a frozen world only players move.
type TickRate struct {
	PerSecond float32
	Frozen    bool
}

func (p *TickRate) fields(c *wire.Codec, _ *scope) {
	wire.Finite(c, &p.PerSecond)
	wire.Bool(c, &p.Frozen)
}

// GameEventKind is what a GameEvent announces.
type GameEventKind uint8

// The game events.
const (
	NoRespawnBlock GameEventKind = iota
	RainStarts
	RainStops
	GameModeChanges // to Value
	GameWon         // the client answers with RequestRespawn
	DemoMessage
	ArrowHitsPlayer
	RainLevel
	ThunderLevel
	PufferfishStings
	ElderGuardianAppears
	ImmediateRespawn
	LimitedCrafting
	ChunksFollow // the client's loading screen waits for this, from 1.20.3
)

// GameEvent is a change in the weather or in the rules.
type GameEvent struct {
	Kind  GameEventKind
	Value float32
}

func (p *GameEvent) wireName(c *wire.Codec) string {
	last := pick(c.Before(wire.V1_20_2), ImmediateRespawn, LimitedCrafting)
	return pick(p.Kind > last && c.Before(wire.V1_20_3), "", "game_state_change")
}

func (p *GameEvent) fields(c *wire.Codec, _ *scope) {
	wire.UByte(c, &p.Kind)
	wire.Float(c, &p.Value)
}

// Difficulty has a Level from 0, peaceful, to 3, hard.
type Difficulty struct {
	Level  int
	Locked bool
}

func (p *Difficulty) fields(c *wire.Codec, _ *scope) {
	wire.UByte(c, &p.Level)
	wire.Bool(c, &p.Locked)
}

// SpawnPoint is where compasses point. An empty World is sent as the overworld.
type SpawnPoint struct {
	World    string
	Pos      geom.Pos
	Rotation geom.Rotation
}

func (p *SpawnPoint) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_21_9) {
		name := cmp.Or(p.World, "overworld")
		wire.Name(c, &name)
		wire.Set(c, &p.World, name)
	}
	wire.Pos(c, &p.Pos)
	if c.Since(wire.V1_17) {
		wire.Float(c, &p.Rotation.Yaw)
	}
	if c.Since(wire.V1_21_9) {
		wire.Float(c, &p.Rotation.Pitch)
	}
}
