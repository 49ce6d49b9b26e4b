package state

import (
	"math"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

// Dug is the progress at which a block breaks: 1, less the rounding of a float32 rate.
const Dug = 1 - 1e-6

// Stance is what slows a digger besides effects. The zero value stands on dry ground.
type Stance struct{ Underwater, Airborne bool }

// Stance returns the body's stance now.
func (s *State) Stance() Stance {
	return Stance{Underwater: s.Body.EyesInWater, Airborne: !s.Body.OnGround}
}

// DigTicks returns how long a block takes to dig with a tool: 0 if it breaks at the first touch, and
// false if it never does.
func (s *State) DigTicks(block data.State, tool item.Stack, stance Stance) (ticks int, ok bool) {
	switch rate := s.DigRate(block, tool, stance); {
	case rate >= 1:
		return 0, true
	case rate > 0:
		return int(min(math.Ceil(Dug/rate), math.MaxInt32)), true
	}
	return 0, false
}

// DigRate returns the share of a block that one tick digs.
func (s *State) DigRate(state data.State, tool item.Stack, stance Stance) float64 {
	block := s.Game.Blocks().Of(state)
	switch {
	case s.Self.GameMode == proto.Creative:
		return 1
	case block.Hardness < 0:
		return 0
	case block.Hardness == 0:
		return 1
	}
	effort := float32(100)
	if s.Game.Harvests(tool.Item, block) {
		effort = 30
	}
	return float64(s.digSpeed(block, tool, stance) / block.Hardness / effort)
}

func (s *State) digSpeed(block *data.Block, tool item.Stack, stance Stance) float32 {
	speed := s.Game.ToolSpeed(tool.Item, block)
	// Newer servers also send this as an attribute, but only some time after the tool is taken in hand.
	if level := tool.Enchantment("efficiency"); level > 0 && speed > 1 {
		speed += float32(level*level + 1)
	}
	speed *= 1 + float32(0.2*float32(max(s.Self.Effect("haste"), s.Self.Effect("conduit_power"))))
	speed *= [...]float32{1, 0.3, 0.09, 0.0027, 0.00081}[min(s.Self.Effect("mining_fatigue"), 4)]
	speed *= float32(s.Self.Attribute("block_break_speed", 1))
	if stance.Underwater && s.Inventory.Worn(data.Head).Enchantment("aqua_affinity") == 0 {
		speed *= float32(s.Self.Attribute("submerged_mining_speed", 0.2))
	}
	if stance.Airborne {
		speed /= 5
	}
	return speed
}
