package state

import (
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

// maxBosses is far more bars than fit a screen.
const maxBosses = 64

// Boss is a bar at the top of the screen. Plugins use them for anything.
type Boss struct {
	ID uuid.UUID
	// Title is untrusted.
	Title string
	// Health runs from 0 to 1.
	Health float32
}

func (s *State) applyBossBar(p *proto.BossBar) {
	i := slices.IndexFunc(s.Bosses, func(b Boss) bool { return b.ID == p.ID })
	if i < 0 && p.Action == proto.BossAdd && len(s.Bosses) < maxBosses {
		i, s.Bosses = len(s.Bosses), append(s.Bosses, Boss{ID: p.ID})
	}
	if i < 0 {
		return
	}
	if p.Action == proto.BossAdd || p.Action == proto.BossTitle {
		s.Bosses[i].Title = clip(s.Plain(p.Title))
	}
	if p.Action == proto.BossAdd || p.Action == proto.BossHealth {
		s.Bosses[i].Health = within(p.Health, 0, 1)
	}
	if p.Action == proto.BossRemove {
		s.Bosses = slices.Delete(s.Bosses, i, i+1)
	}
}

// Dragon returns the nearest ender dragon in view, or nil.
func (s *State) Dragon() *Entity {
	return s.Entities.Nearest(s.Body.Pos, math.Inf(1), (*Entity).IsDragon)
}

// IsDragon reports whether the entity is an ender dragon.
func (e *Entity) IsDragon() bool { return e.Type.Name == "ender_dragon" }

// DragonPhase returns what an ender dragon is doing.
func (e *Entity) DragonPhase() proto.DragonPhase {
	if phase, ok := e.Field("phase").(int32); ok {
		return proto.DragonPhase(phase)
	}
	return proto.DragonHovering
}

// Cloud is a disc of dragon's breath, half a block high. It hurts a body that reaches into that
// height with its middle inside the radius.
type Cloud struct {
	Entity int32
	// Center is the middle of its underside.
	Center geom.Vec
	Radius float64
}

// Touches reports whether the cloud, if it were larger by a margin, would reach a player who stands at a point.
func (c Cloud) Touches(feet geom.Vec, margin float64) bool {
	const thickness = 0.5
	level := feet.Y < c.Center.Y+thickness+margin && feet.Y+float64(physics.Standing.Height())+margin > c.Center.Y
	return level && feet.Sub(c.Center).Flat().Len() <= c.Radius+margin
}

// Breath returns the clouds of dragon's breath in view, nearest first. One is harmless for its first second.
func (s *State) Breath() (clouds []Cloud) {
	const defaultRadius, largest = 3, 32
	for _, e := range s.Entities.Near(s.Body.Pos, math.Inf(1)) {
		if e.Type.Name == "area_effect_cloud" && proto.IsDragonBreath(s.Game, e.Field("particle")) {
			radius, sent := e.Field("radius").(float32)
			if !sent {
				radius = defaultRadius
			}
			clouds = append(clouds, Cloud{e.ID, e.Pos, float64(within(radius, 0, largest))})
		}
	}
	return clouds
}
