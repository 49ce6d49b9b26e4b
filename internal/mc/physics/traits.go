package physics

// Traits is what the server has said about a player that changes how it moves. A version without
// one of the attributes keeps its default.
type Traits struct {
	// MovementSpeed is the attribute's value without the sprint modifier, which the client adds
	// itself. The server has already counted speed and slowness into it.
	MovementSpeed float64
	Gravity       float64
	SafeFall      float64 // blocks that can be fallen unhurt, without jump boost
	JumpStrength  float32
	StepHeight    float32
	Scale         float32
	SneakSpeed    float32 // 0.3, and 0.15 more for each level of swift sneak
	// WaterEfficiency is 0 to 1: a third for each level of depth strider.
	WaterEfficiency float32
	// GroundEfficiency is 0 to 1: how much of the drag of soul sand and honey is cancelled.
	GroundEfficiency float32
	FlySpeed         float32 // from the abilities packet

	Food int // 0 to 20

	// Effect levels: the amplifier plus one, or 0 when absent.
	JumpBoost, Levitation int

	SlowFalling, DolphinsGrace, Blindness, Weaving bool

	MayFly       bool
	Spectator    bool // passes through blocks
	LeatherBoots bool // which walk on powder snow
	FastLava     bool // in the Nether, where lava's current is three times as strong
}

// DefaultTraits returns the traits of a fresh survival player.
func DefaultTraits() Traits {
	return Traits{
		MovementSpeed: float64(float32(0.1)),
		Gravity:       0.08,
		SafeFall:      3,
		JumpStrength:  0.42,
		StepHeight:    0.6,
		Scale:         1,
		SneakSpeed:    0.3,
		FlySpeed:      0.05,
		Food:          20,
	}
}

// CanSprint reports whether hunger and effects allow a sprint.
func (t *Traits) CanSprint() bool { return (t.Food > 6 || t.MayFly) && !t.Blindness }

// SafeDrop returns how many blocks can be fallen onto hard ground unhurt.
func (t *Traits) SafeDrop() float64 { return t.SafeFall + float64(t.JumpBoost) }
