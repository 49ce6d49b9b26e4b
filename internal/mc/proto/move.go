package proto

import (
	"math"
	"strings"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

// Move is the client's report of its own body. Pos, of the feet, counts only if Moved is set, and
// Rotation only if Turned is.
type Move struct {
	Moved, Turned bool
	Pos           geom.Vec
	Rotation      geom.Rotation
	OnGround      bool
	AgainstWall   bool
}

func (p *Move) wireName(*wire.Codec) string {
	return pick(p.Moved, pick(p.Turned, "position_look", "position"), pick(p.Turned, "look", "flying"))
}

func (p *Move) fields(c *wire.Codec, in *scope) {
	wire.Set(c, &p.Moved, strings.HasPrefix(in.name, "position"))
	wire.Set(c, &p.Turned, strings.HasSuffix(in.name, "look"))
	if p.Moved {
		wire.Vec(c, &p.Pos)
	}
	if p.Turned {
		wire.Rotation(c, &p.Rotation)
	}
	if c.Since(wire.V1_21_2) {
		wire.Flags(c, &p.OnGround, &p.AgainstWall)
	} else {
		wire.Bool(c, &p.OnGround)
	}
}

// Relative says which parts of a Placement are added to what was, and do not replace it.
type Relative uint32

// The parts. RotateVelocity turns the old velocity as much as the body turns.
const (
	RelativeX Relative = 1 << iota
	RelativeY
	RelativeZ
	RelativeYaw
	RelativePitch
	RelativeVelocityX
	RelativeVelocityY
	RelativeVelocityZ
	RotateVelocity

	relativePos      = RelativeX | RelativeY | RelativeZ
	relativeVelocity = RelativeVelocityX | RelativeVelocityY | RelativeVelocityZ
)

// Placement is where a body is, how it moves and where it looks.
type Placement struct {
	Pos, Velocity geom.Vec
	Rotation      geom.Rotation
}

func (p *Placement) fields(c *wire.Codec) {
	wire.Vec(c, &p.Pos)
	for _, speed := range [...]*float64{&p.Velocity.X, &p.Velocity.Y, &p.Velocity.Z} {
		wire.Double(c, speed)
	}
	// A server that was written before the field existed leaves it NaN. The position still counts.
	if !p.Velocity.Finite() {
		wire.Set(c, &p.Velocity, geom.Vec{})
	}
	wire.Rotation(c, &p.Rotation)
}

// From returns the placement that results from applying p to an old one.
func (p Placement) From(old Placement, relative Relative) Placement {
	if relative&RelativeYaw != 0 {
		p.Rotation.Yaw += old.Rotation.Yaw
	}
	if relative&RelativePitch != 0 {
		p.Rotation.Pitch += old.Rotation.Pitch
	}
	p.Rotation.Pitch = max(-90, min(p.Rotation.Pitch, 90))
	if v := &old.Velocity; relative&RotateVelocity != 0 {
		v.Y, v.Z = turn(v.Y, v.Z, old.Rotation.Pitch-p.Rotation.Pitch)
		v.X, v.Z = turn(v.X, v.Z, old.Rotation.Yaw-p.Rotation.Yaw)
	}
	kept := func(v geom.Vec, x Relative) geom.Vec {
		return geom.V(pick(relative&x != 0, v.X, 0), pick(relative&(x<<1) != 0, v.Y, 0), pick(relative&(x<<2) != 0, v.Z, 0))
	}
	p.Pos = p.Pos.Add(kept(old.Pos, RelativeX))
	p.Velocity = p.Velocity.Add(kept(old.Velocity, RelativeVelocityX))
	return p
}

func turn(a, b float64, degrees float32) (turnedA, turnedB float64) {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return float64(a*cos) + float64(b*sin), float64(b*cos) - float64(a*sin)
}

// Teleport places the player, who answers with a TeleportConfirm and then a Move. The new
// placement is p.From(old, p.Relative) on every version.
type Teleport struct {
	ID int32
	Placement
	Relative Relative
}

func (p *Teleport) fields(c *wire.Codec, _ *scope) {
	if c.Since(wire.V1_21_2) {
		wire.VarInt(c, &p.ID)
		p.Placement.fields(c)
		wire.Int(c, &p.Relative)
		return
	}
	wire.Vec(c, &p.Pos)
	wire.Rotation(c, &p.Rotation)
	relative := p.Relative & (RelativeVelocityX - 1)
	wire.UByte(c, &relative)
	// These versions keep the velocity along each axis whose position is relative.
	wire.Set(c, &p.Relative, relative|relative&relativePos*RelativeVelocityX)
	if wire.VarInt(c, &p.ID); c.Since(wire.V1_17) && c.Before(wire.V1_19_4) {
		wire.Present(c, false) // whether a rider gets off, which Passengers also says
	}
}

// TeleportConfirm answers a Teleport. Until it comes the server ignores the player's moves.
type TeleportConfirm struct{ ID int32 }

func (p *TeleportConfirm) fields(c *wire.Codec, _ *scope) { wire.VarInt(c, &p.ID) }

// Rotate turns the player without moving them.
type Rotate struct {
	Rotation                   geom.Rotation
	RelativeYaw, RelativePitch bool
}

func (p *Rotate) fields(c *wire.Codec, _ *scope) {
	if c.Before(wire.V1_21_9) {
		wire.Rotation(c, &p.Rotation)
		return
	}
	wire.Finite(c, &p.Rotation.Yaw)
	wire.Bool(c, &p.RelativeYaw)
	wire.Finite(c, &p.Rotation.Pitch)
	wire.Bool(c, &p.RelativePitch)
}

// Input is the keys held, sent when they change, from 1.21.2. From 1.21.6 it alone tells of sneaking.
type Input struct{ Forward, Backward, Left, Right, Jump, Sneak, Sprint bool }

func (p *Input) fields(c *wire.Codec, _ *scope) {
	wire.Flags(c, &p.Forward, &p.Backward, &p.Left, &p.Right, &p.Jump, &p.Sneak, &p.Sprint)
}

// TickEnd is the last packet of each of the client's ticks.
type TickEnd struct{ empty }

// PlayerAction is what a PlayerCommand does.
type PlayerAction int32

// The actions. The first two went with 1.21.6; see Input.
const (
	StartSneaking PlayerAction = iota
	StopSneaking
	LeaveBed
	StartSprinting
	StopSprinting
	StartHorseJump
	StopHorseJump
	OpenVehicleInventory
	StartGliding
)

// PlayerCommand changes the player's stance.
type PlayerCommand struct {
	Entity    int32
	Action    PlayerAction
	JumpBoost int
}

func (p *PlayerCommand) wireName(c *wire.Codec) string {
	return pick(p.Action < LeaveBed && c.Since(wire.V1_21_6), "", "entity_action")
}

func (p *PlayerCommand) fields(c *wire.Codec, _ *scope) {
	first := pick(c.Since(wire.V1_21_6), LeaveBed, StartSneaking)
	wire.VarInt(c, &p.Entity)
	wire.Between(c, &p.Action, first, StartGliding)
	wire.VarInt(c, &p.JumpBoost)
}

// Abilities are what the player may do. The usual speeds are 0.05 and 0.1.
type Abilities struct {
	Invulnerable, Flying, MayFly, InstantBuild bool
	FlySpeed, WalkSpeed                        float32
}

func (p *Abilities) fields(c *wire.Codec, _ *scope) {
	wire.Flags(c, &p.Invulnerable, &p.Flying, &p.MayFly, &p.InstantBuild)
	wire.Finite(c, &p.FlySpeed)
	wire.Finite(c, &p.WalkSpeed)
}

// SetFlying starts or stops creative flight.
type SetFlying struct{ Flying bool }

func (p *SetFlying) fields(c *wire.Codec, _ *scope) { wire.Flags(c, new(bool), &p.Flying) }

// SteerVehicle is a rider's keys, sent each tick before 1.21.2; see Input. Left is positive.
type SteerVehicle struct {
	Sideways, Forward float32
	Jump, Dismount    bool
}

func (p *SteerVehicle) fields(c *wire.Codec, _ *scope) {
	wire.Finite(c, &p.Sideways)
	wire.Finite(c, &p.Forward)
	wire.Flags(c, &p.Jump, &p.Dismount)
}

// Paddle shows which of a boat's oars turn.
type Paddle struct{ Left, Right bool }

func (p *Paddle) fields(c *wire.Codec, _ *scope) {
	wire.Bool(c, &p.Left)
	wire.Bool(c, &p.Right)
}

// MoveVehicle is the client's report of the vehicle that it steers.
type MoveVehicle struct {
	Pos      geom.Vec
	Rotation geom.Rotation
	OnGround bool
}

func (p *MoveVehicle) fields(c *wire.Codec, _ *scope) {
	wire.Vec(c, &p.Pos)
	wire.Rotation(c, &p.Rotation)
	if c.Since(wire.V1_21_4) {
		wire.Bool(c, &p.OnGround)
	}
}

// CorrectVehicle puts the player's vehicle back after a MoveVehicle that the server refused.
type CorrectVehicle struct {
	Pos      geom.Vec
	Rotation geom.Rotation
}

func (p *CorrectVehicle) fields(c *wire.Codec, _ *scope) {
	wire.Vec(c, &p.Pos)
	wire.Rotation(c, &p.Rotation)
}
