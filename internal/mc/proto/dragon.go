package proto

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/wire"
)

// DragonPhase is what the ender dragon is doing. It travels as the int32 of the field "phase".
type DragonPhase int32

// The phases.
const (
	DragonCircling DragonPhase = iota
	DragonStrafing
	DragonApproaching
	DragonLanding
	DragonTakingOff
	DragonFlaming
	DragonScanning
	DragonRoaring
	DragonCharging
	DragonDying
	DragonHovering
)

// Sitting reports whether the game counts the dragon as perched, which lowers its head.
func (p DragonPhase) Sitting() bool {
	return p == DragonFlaming || p == DragonScanning || p == DragonRoaring || p == DragonHovering
}

func (p DragonPhase) String() string {
	if p < DragonCircling || p > DragonHovering {
		return "unknown"
	}
	return [...]string{
		"circling", "strafing", "approaching", "landing", "taking off", "flaming", "scanning", "roaring", "charging", "dying", "hovering",
	}[p]
}

const breathParticle = "dragon_breath"

// DragonBreath is the value of the field "particle" of a cloud that the dragon has made.
func DragonBreath(game *data.Game) Opaque {
	c := wire.Codec{Game: game}
	c.Write(nil)
	if wire.Registered(&c, "particle_type", new(breathParticle)); c.Since(wire.V1_21_9) {
		wire.Float(&c, new(float32(1))) // how fast the particles drift
	}
	return Opaque{"particle", c.Bytes()}
}

// IsDragonBreath reports whether a field's value is that kind of particle.
func IsDragonBreath(game *data.Game, value any) bool {
	particle, _ := value.(Opaque)
	c, name := wire.Codec{Game: game}, ""
	c.Read(particle.Data)
	wire.Registered(&c, "particle_type", &name)
	return particle.Type == "particle" && c.Err() == nil && name == breathParticle
}
