package state

import (
	"cmp"
	"fmt"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/proto"
)

// What a fresh player has.
const (
	FullHealth = 20  // half hearts
	FullFood   = 20  // half drumsticks
	FullAir    = 300 // ticks
)

// Self is the bot's own player. Its Pos and Rotation are those that the server last heard or set.
type Self struct {
	Entity
	Health     float32
	Food       int
	Saturation float32
	Experience proto.Experience
	GameMode   proto.GameMode
	Abilities  proto.Abilities
	// OpLevel is the permission level, from 0 to 4.
	OpLevel int
	// Placed is set once the server has said where the player is in this world.
	Placed bool
	Dead   bool
	// LastDeath is nil until the player has died on this connection.
	LastDeath *proto.GlobalPos

	healthKnown bool
	blow        blow
}

// blow is the cause of damage, which the server sends ahead of the health that is left.
type blow struct {
	kind     string
	attacker *Entity
	until    int // tick
}

// Air returns the ticks of breath that are left.
func (s *Self) Air() int {
	if air, ok := s.Field("air_supply").(int32); ok {
		return int(air)
	}
	return FullAir
}

// BlockReach returns how far from the eyes a block can be touched.
func (s *Self) BlockReach() float64 { return s.reach("block_interaction_range", 4.5, 5) }

// EntityReach returns how far from the eyes an entity's box can be touched.
func (s *Self) EntityReach() float64 { return s.reach("entity_interaction_range", 3, 5) }

func (s *Self) reach(attribute string, survival, creative float64) float64 {
	if s.GameMode == proto.Creative {
		return s.Attribute(attribute, creative)
	}
	return s.Attribute(attribute, survival)
}

func (s *State) resetSelf(keepAttributes bool) {
	s.Self.leaveVehicle()
	old := s.Self
	s.Self = Self{
		Entity: Entity{ID: old.ID, UUID: old.UUID, Name: old.Name, Type: old.Type, Pos: old.Pos},
		Health: FullHealth, Food: FullFood, OpLevel: old.OpLevel, LastDeath: old.LastDeath,
	}
	if keepAttributes && !old.Dead {
		s.Self.attributes = old.attributes
	}
	s.Body, s.Boat = physics.NewBody(s.base, old.Pos), nil
	s.Digging = Digging{Acknowledged: s.Digging.Acknowledged}
	s.resetWindows()
}

func (s *State) applySelf(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.Teleport:
		s.teleport(p)
	case *proto.Rotate:
		s.rotate(p)
	case *proto.CorrectVehicle:
		s.correctVehicle(p.Pos, p.Rotation.Yaw)
	case *proto.Health:
		s.setHealth(p)
	case *proto.Damage:
		if p.Entity == s.Self.ID {
			const lag = 5 // ticks by which the health may follow
			s.Self.blow = blow{p.Type, s.Entities.Get(p.Attacker), s.Ticks + lag}
		}
	case *proto.Death:
		if p.Entity == s.Self.ID {
			s.die(s.Plain(p.Message))
		}
	case *proto.Experience:
		s.Self.Experience = *p
	case *proto.Abilities:
		s.Self.Abilities, s.Body.Flying = *p, p.Flying
	case *proto.GameEvent:
		s.gameEvent(p)
	default:
		return false
	}
	return true
}

func (s *State) gameEvent(p *proto.GameEvent) {
	switch p.Kind {
	case proto.GameModeChanges:
		s.setGameMode(proto.GameMode(p.Value))
	case proto.GameWon:
		s.log(Event{Kind: Credits, Text: "left " + s.Dimension + " by the exit portal"})
	case proto.RainStarts:
		s.Weather.Rain = 1
	case proto.RainStops:
		s.Weather.Rain = 0
	case proto.RainLevel:
		s.Weather.Rain = within(p.Value, 0, 1)
	case proto.ThunderLevel:
		s.Weather.Thunder = within(p.Value, 0, 1)
	}
}

// setGameMode also sets the abilities that follow from the mode, as the official client does.
func (s *State) setGameMode(mode proto.GameMode) {
	if mode < proto.Survival || mode > proto.Spectator {
		mode = proto.Survival
	}
	a := &s.Self.Abilities
	a.MayFly, a.InstantBuild = mode == proto.Creative || mode == proto.Spectator, mode == proto.Creative
	a.Invulnerable, a.Flying = a.MayFly, mode == proto.Spectator || a.Flying && a.MayFly
	s.Self.GameMode, s.Body.Flying = mode, a.Flying
}

func (s *State) setHealth(p *proto.Health) {
	self := &s.Self
	if lost := self.Health - p.Health; lost > 0 && self.healthKnown {
		e := Event{Kind: Hurt, Amount: float64(lost), Text: fmt.Sprintf("lost %.3g health, %.3g left", lost, max(p.Health, 0))}
		if blow := self.blow; s.Ticks < blow.until {
			e.Cause, e.Text = blow.kind, e.Text+": "+cmp.Or(blow.kind, "damage")
			if blow.attacker != nil {
				e.Entity, e.Text = blow.attacker.ID, e.Text+" by "+blow.attacker.String()
			}
		}
		s.log(e)
	}
	self.Health, self.Food, self.Saturation, self.healthKnown, self.blow = p.Health, p.Food, p.Saturation, true, blow{}
	if p.Health <= 0 {
		s.die("")
	}
}

// die is called for the loss of all health and for the death message, which come in either order.
func (s *State) die(message string) {
	if s.Self.Dead {
		if message != "" {
			s.Log.reword(Death, s.Ticks, clip(message))
		}
		return
	}
	s.Self.Dead, s.Self.Health = true, 0
	s.Self.LastDeath = &proto.GlobalPos{World: s.Dimension, Pos: s.Self.Pos.Block()}
	s.log(Event{Kind: Death, Text: cmp.Or(message, s.Self.Name+" died")})
}

func (s *State) selfEvent(event int) {
	const opLevels, equipmentSlots = 5, 6
	switch {
	case event >= proto.EventOpLevel0 && event < proto.EventOpLevel0+opLevels:
		s.Self.OpLevel = event - proto.EventOpLevel0
	case event >= proto.EventMainHandBroke && event < proto.EventMainHandBroke+equipmentSlots:
		where := [equipmentSlots]string{"in hand", "in the off hand", "on the head", "on the chest", "on the legs", "on the feet"}
		s.log(Event{Kind: Broke, Text: "the item " + where[event-proto.EventMainHandBroke] + " broke"})
	}
}

// updateTraits passes on to the physics what bears on movement. An enchantment counts directly on the
// versions that have no attribute for it.
func (s *State) updateTraits() {
	self, usual := &s.Self, physics.DefaultTraits()
	boots, leggings := s.Inventory.Worn(data.Feet), s.Inventory.Worn(data.Legs)
	attribute := func(name string, otherwise float32) float32 { return float32(self.Attribute(name, float64(otherwise))) }
	s.Body.Traits = physics.Traits{
		MovementSpeed:    within(self.Attribute("movement_speed", usual.MovementSpeed, "sprinting"), 0, 1024),
		Gravity:          within(self.Attribute("gravity", usual.Gravity), -1, 1),
		SafeFall:         self.Attribute("safe_fall_distance", usual.SafeFall),
		JumpStrength:     within(attribute("jump_strength", usual.JumpStrength), 0, 32),
		StepHeight:       within(attribute("step_height", usual.StepHeight), 0, 10),
		Scale:            within(attribute("scale", usual.Scale), 0.0625, 16),
		SneakSpeed:       within(attribute("sneaking_speed", usual.SneakSpeed+float32(0.15*float32(leggings.Enchantment("swift_sneak")))), 0, 1),
		WaterEfficiency:  within(attribute("water_movement_efficiency", float32(boots.Enchantment("depth_strider"))/3), 0, 1),
		GroundEfficiency: within(attribute("movement_efficiency", float32(boots.Enchantment("soul_speed"))), 0, 1),
		FlySpeed:         within(cmp.Or(self.Abilities.FlySpeed, usual.FlySpeed), -1, 1),
		Food:             self.Food,
		JumpBoost:        self.Effect("jump_boost"),
		Levitation:       self.Effect("levitation"),
		SlowFalling:      self.Effect("slow_falling") > 0,
		DolphinsGrace:    self.Effect("dolphins_grace") > 0,
		Blindness:        self.Effect("blindness") > 0,
		Weaving:          self.Effect("weaving") > 0,
		MayFly:           self.Abilities.MayFly,
		Spectator:        self.GameMode == proto.Spectator,
		LeatherBoots:     boots.Name() == "leather_boots",
		FastLava:         s.ultrawarm,
	}
}

// within keeps a number from the server inside the game's range for it.
func within[F float32 | float64](value, low, high F) F {
	if value >= low {
		return min(value, high)
	}
	return low // which NaN becomes too
}

func withinBox(v geom.Vec, limit float64) geom.Vec {
	return geom.V(within(v.X, -limit, limit), within(v.Y, -limit, limit), within(v.Z, -limit, limit))
}
