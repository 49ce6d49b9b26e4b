package proto

import (
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/wire"
)

// Explosion pushes the player. It is sent with the usual particle and sound.
type Explosion struct {
	Center geom.Vec
	// Radius is absent from 1.21.2 to 1.21.8.
	Radius float32
	// Destroyed become air. From 1.21.2 they are not sent, and block changes follow.
	Destroyed []geom.Pos
	// Knockback is added to the player's velocity.
	Knockback geom.Vec
}

func (p *Explosion) fields(c *wire.Codec, _ *scope) {
	pick(c.Since(wire.V1_19_3), wire.Vec, wire.FloatVec)(c, &p.Center)
	if c.Before(wire.V1_21_2) {
		wire.Float(c, &p.Radius)
		p.offsets(c)
		if wire.FloatVec(c, &p.Knockback); c.Since(wire.V1_20_3) {
			wire.VarInt(c, new(1)) // blocks are destroyed
			plainParticle(c, "explosion")
			explosionEffects(c)
		}
		return
	}
	if c.Since(wire.V1_21_9) {
		wire.Float(c, &p.Radius)
		wire.Int(c, new(0)) // how many blocks went, which only scales the particles
	}
	if wire.Present(c, p.Knockback != geom.Vec{}) {
		wire.Vec(c, &p.Knockback)
	}
	explosionEffects(c)
}

// explosionEffects are passed over on reading, and are the usual ones on writing.
func explosionEffects(c *wire.Codec) {
	if plainParticle(c, "explosion_emitter"); c.Reading() {
		wire.From(wire.V1_20_5, wire.SkipSound, wire.Seq(wire.SkipString, wire.Maybe(wire.SkipFloat)))(c)
		wire.Since(wire.V1_21_9, wire.Many(skipParticle, wire.SkipFloat, wire.SkipFloat, wire.SkipVarInt))(c)
		return
	}
	if c.Since(wire.V1_20_5) {
		wire.Count(c, 0) // a sound given by name
	}
	wire.Name(c, new("entity.generic.explode"))
	wire.Present(c, false) // with no fixed range
	if c.Since(wire.V1_21_9) {
		wire.Count(c, 0) // particles of blocks
	}
}

// plainParticle passes over any particle, or writes one that has no options.
func plainParticle(c *wire.Codec, name string) {
	if c.Reading() {
		skipParticle(c)
	} else {
		wire.Registered(c, "particle_type", &name)
	}
}

func (p *Explosion) offsets(c *wire.Codec) {
	n, center := len(p.Destroyed), p.Center.Block()
	if c.Before(wire.V1_19_3) {
		// The receiver has only the rounded centre to count from.
		center = geom.V(float64(float32(p.Center.X)), float64(float32(p.Center.Y)), float64(float32(p.Center.Z))).Block()
	}
	pick(c.Since(wire.V1_17), wire.VarInt[int], wire.Int[int])(c, &n)
	wire.Array(c, &p.Destroyed, n, func(c *wire.Codec, pos *geom.Pos) {
		offset := pos.Sub(center)
		wire.Byte(c, &offset.X)
		wire.Byte(c, &offset.Y)
		wire.Byte(c, &offset.Z)
		wire.Set(c, pos, center.Add(offset))
	})
}
