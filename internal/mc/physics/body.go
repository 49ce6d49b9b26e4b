// Package physics moves a player or a boat as the official client does, one tick at a time.
//
// A Body is a plain value: copy it and step the copy to look ahead. Stepping allocates nothing.
//
// Servers and their plugins replay a client's moves, so the arithmetic follows the game's to the
// bit: float32 where it uses float, its sine table, its order of operations and its epsilons.
// Every product that feeds a sum is wrapped in a conversion, or Go would fuse the two on arm64.
package physics

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// Width is the width of a player of normal scale.
const Width = 0.6

// Input is the keys held during one tick. The view is Body.Look.
type Input struct {
	Forward, Back, Left, Right bool
	Jump, Sneak                bool
	// Sprint asks to sprint whenever the game allows it. Letting go ends a sprint at once, which a
	// person does by lifting the forward key.
	Sprint bool
	// UsingItem is set while eating, drawing a bow or holding up a shield.
	UsingItem bool
}

// Pose decides a player's height.
type Pose uint8

// The poses that a moving player takes.
const (
	Standing Pose = iota
	Crouching
	// Prone is swimming, or crawling when out of water.
	Prone
)

// Height returns the height of a player of normal scale.
func (p Pose) Height() float32 { return [...]float32{1.8, 1.5, 0.6}[p] }

// EyeHeight returns how far the eyes of a player of normal scale are above the feet.
func (p Pose) EyeHeight() float32 { return [...]float32{1.62, 1.27, 0.4}[p] }

// Body is a player's state of motion. Its owner sets Pos, Vel, Look, Flying, Traits and Hulls as the
// server or the player decides; Step computes the rest.
type Body struct {
	Pos  geom.Vec // the feet
	Vel  geom.Vec // blocks a tick
	Look geom.Rotation
	Traits
	// Hulls are the boxes of the entities nearby that stop a body as blocks do.
	Hulls []geom.Box

	// FallDistance is how far the body has fallen since something last held it.
	FallDistance float64
	// Landed is the FallDistance with which the body met the ground in the last tick, or 0.
	Landed float64

	Pose      Pose
	OnGround  bool
	HitWall   bool // the last move was cut short sideways
	Sprinting bool
	Sneaking  bool
	Swimming  bool // sprinting under water
	Flying    bool // creative flight, which ends on touching the ground
	InWater   bool
	InLava    bool
	// EyesInWater is set while the body is using up its air.
	EyesInWater bool

	rules       *rules
	waterDepth  float64
	lavaDepth   float64
	snag        geom.Vec // what a cobweb or the like multiplies the next move by
	support     geom.Pos // the block that bears the body, if supported
	supported   bool
	grazedWall  bool // HitWall at so shallow an angle that a sprint goes on
	underwater  bool // EyesInWater a tick ago, which is what the client acts on
	wasSprinter bool // Sprinting a tick ago
	jumpDelay   uint8
}

// NewBody returns a player at rest, with the traits of a fresh survival player.
func NewBody(game *data.Game, feet geom.Vec) Body {
	return Body{Pos: feet, Traits: DefaultTraits(), rules: rulesOf(game)}
}

// Box returns the space that the body fills.
func (b *Body) Box() geom.Box { return b.boxIn(b.Pose) }

func (b *Body) boxIn(pose Pose) geom.Box {
	return geom.BodyBox(b.Pos, Width*b.Scale, float32(pose.Height()*b.Scale))
}

// Eye returns where the body sees from.
func (b *Body) Eye() geom.Vec {
	return geom.Vec{X: b.Pos.X, Y: b.Pos.Y + float64(float32(b.Pose.EyeHeight()*b.Scale)), Z: b.Pos.Z}
}

// Teleport puts the body somewhere else, at rest.
func (b *Body) Teleport(feet geom.Vec) {
	b.Pos, b.Vel, b.snag = feet, geom.Vec{}, geom.Vec{}
	b.FallDistance, b.supported = 0, false
}

// Step advances the body by one tick. In a chunk that has not arrived it stays as it is.
func (b *Body) Step(w *world.World, in Input) {
	b.Landed = 0
	if !w.Loaded(b.Pos.Block()) {
		return
	}
	s := scene{b.rules, w, around(b.Pos)}
	b.senseFluids(s)
	push := b.readKeys(s, in)
	if !b.Spectator {
		b.leaveBlocks(s)
	}
	b.updateSprint(in, push)
	b.riseOrSink(in)
	b.dropTinySpeeds()
	b.jump(s, in)
	b.travel(s, in, push)
	if s.BlockEffectsAfterTravel && !b.Spectator {
		b.touchBlocks(s, in)
	}
	b.wasSprinter = b.Sprinting
	if b.OnGround && !b.Spectator {
		b.Flying = false
	}
	b.updatePose(s)
}

// Climbing reports whether the feet are in a ladder, a vine or anything else that can be climbed.
func (b *Body) Climbing(w *world.World) bool { return b.climbing(scene{b.rules, w, around(b.Pos)}) }

func (b *Body) climbing(s scene) bool {
	if b.Spectator {
		return false
	}
	feet := b.Pos.Block()
	switch here := s.at(feet); here.kind {
	case climbable, ladder, scaffolding:
		return true
	case openTrapdoor:
		below := s.at(feet.Down())
		return below.kind == ladder && below.facing == here.facing
	}
	return false
}

// updatePose takes the pose that the keys ask for, or a lower one where that does not fit.
func (b *Body) updatePose(s scene) {
	want := Standing
	switch {
	case b.Swimming:
		want = Prone
	case b.Sneaking && !b.Flying:
		want = Crouching
	}
	switch {
	case b.Spectator || b.fits(s, want):
		b.Pose = want
	case !b.fits(s, Prone): // buried, so no pose is better than another
	case b.fits(s, Crouching):
		b.Pose = Crouching
	default:
		b.Pose = Prone
	}
}

func (b *Body) fits(s scene, pose Pose) bool {
	return s.free(b.boxIn(pose).Grow(-epsilon, -epsilon, -epsilon), b.footing())
}
