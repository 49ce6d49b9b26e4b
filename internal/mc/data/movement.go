package data

// Movement names the rules of the client's physics that differ between versions.
type Movement struct {
	// DoubleLengths: a vector's length is a double, not a float.
	DoubleLengths bool
	// GrazingKeepsSprint: brushing a wall at under 8 degrees does not end a sprint.
	GrazingKeepsSprint bool
	// CornersStopBothAxes: running into a corner zeroes the speed along both walls.
	CornersStopBothAxes bool
	// PromptAirSprint: a sprint speeds up a body in the air from its first tick.
	PromptAirSprint bool
	// SupportingBlock: friction comes from the block that bears the body, not the one under its middle.
	SupportingBlock bool
	// MovementAttributes: gravity, jump strength, step height and scale are attributes.
	MovementAttributes bool
	// LowestStep: a step goes up to the lowest ledge that helps, not by the whole step height.
	LowestStep bool
	// EyesAtSurface: the eyes are wet when they are in water, not a ninth of a block above it.
	EyesAtSurface bool
	// BlockEffectsAfterTravel: cobwebs, honey and the like act after gravity and drag.
	BlockEffectsAfterTravel bool
	// SlownessEndsSprint: crouching, using an item or blindness ends a sprint that has begun.
	SlownessEndsSprint bool
	// SquareInput: the keys' direction is normalised and then stretched to a square.
	SquareInput bool
	// DoubleSineIndex: the sine table is indexed with a double.
	DoubleSineIndex bool
}

// Movement returns the version's rules of movement.
func (g *Game) Movement() Movement {
	const v1_18_2, v1_21_11 = 758, 774
	return Movement{
		DoubleLengths:           g.Protocol >= v1_17,
		GrazingKeepsSprint:      g.Protocol >= v1_18,
		CornersStopBothAxes:     g.Protocol >= v1_18_2,
		PromptAirSprint:         g.Protocol >= v1_19_4,
		SupportingBlock:         g.Protocol >= v1_20,
		MovementAttributes:      g.Protocol >= v1_20_5,
		LowestStep:              g.Protocol >= v1_21,
		EyesAtSurface:           g.Protocol >= v1_21,
		BlockEffectsAfterTravel: g.Protocol >= v1_21_2,
		SlownessEndsSprint:      g.Protocol == v1_21_4,
		SquareInput:             g.Protocol >= v1_21_5,
		DoubleSineIndex:         g.Protocol >= v1_21_11,
	}
}
