package proto

import (
	"math"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/mc/wire"
)

// Health is in half hearts, and Food in half drumsticks. No health means death.
type Health struct {
	Health     float32
	Food       int
	Saturation float32
}

func (p *Health) fields(c *wire.Codec, _ *scope) {
	wire.Finite(c, &p.Health)
	wire.VarInt(c, &p.Food)
	if wire.Float(c, &p.Saturation); !(p.Saturation >= 0 && p.Saturation <= math.MaxFloat32) {
		wire.Set(c, &p.Saturation, 0) // flying-squid sends NaN, and the health must not be lost for that
	}
}

// Experience has the Progress towards the next level, from 0 to 1.
type Experience struct {
	Progress     float32
	Level, Total int
}

func (p *Experience) fields(c *wire.Codec, _ *scope) {
	wire.Finite(c, &p.Progress)
	wire.VarInt(c, &p.Level)
	wire.VarInt(c, &p.Total)
}

// Death shows the death screen.
type Death struct {
	Entity  int32
	Message text.Component
}

func (p *Death) fields(c *wire.Codec, in *scope) {
	const died = 2
	if c.Before(wire.V1_17) && !in.only(c, died) {
		return
	}
	if wire.VarInt(c, &p.Entity); c.Before(wire.V1_20) {
		wire.Int(c, new(-1)) // the killer
	}
	wire.Text(c, &p.Message)
}

// Statistics answers RequestStatistics with those that have changed since it was last asked.
type Statistics struct{ Entries []Statistic }

// Statistic is a count, under the version's own numbers.
type Statistic struct{ Category, ID, Value int32 }

func (p *Statistics) fields(c *wire.Codec, _ *scope) {
	wire.List(c, &p.Entries, func(c *wire.Codec, s *Statistic) {
		wire.VarInt(c, &s.Category)
		wire.VarInt(c, &s.ID)
		wire.VarInt(c, &s.Value)
	})
}

// Camera makes the client see through an entity's eyes.
type Camera struct{ Entity int32 }

func (p *Camera) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.Entity) }

// BossAction says which fields of a BossBar count.
type BossAction int32

// The actions.
const (
	BossAdd BossAction = iota
	BossRemove
	BossHealth
	BossTitle
	BossStyle
	BossFlags
)

// BossBar is a bar at the top of the screen. Health runs from 0 to 1.
type BossBar struct {
	ID             uuid.UUID
	Action         BossAction
	Title          text.Component
	Health         float32
	Color, Notches int
	Flags          uint8
}

func (p *BossBar) fields(c *wire.Codec, _ *scope) {
	wire.UUID(c, &p.ID)
	wire.Between(c, &p.Action, BossAdd, BossFlags)
	has := func(part BossAction) bool { return p.Action == BossAdd || p.Action == part }
	if has(BossTitle) {
		wire.Text(c, &p.Title)
	}
	if has(BossHealth) {
		wire.Finite(c, &p.Health)
	}
	if has(BossStyle) {
		wire.VarInt(c, &p.Color)
		wire.VarInt(c, &p.Notches)
	}
	if has(BossFlags) {
		wire.UByte(c, &p.Flags)
	}
}
