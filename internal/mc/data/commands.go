package data

// Commands names the syntax and the feedback of commands that differ between versions.
type Commands struct {
	// FixedDecimals: a teleport reports its coordinates with six decimals.
	FixedDecimals bool
	// ResourceArguments: a kind of entity is read as an entry of its registry.
	ResourceArguments bool
	// GameModeArgument: a game mode is one argument, not one of four words.
	GameModeArgument bool
	// TimeBounds: a time argument has a least value, and the weather's duration is one.
	TimeBounds bool
	// NearestEntity: the selector @n exists.
	NearestEntity bool
	// WorldClocks: the time command speaks of clocks and their markers.
	WorldClocks bool
}

// Commands returns the version's rules of commands.
func (g *Game) Commands() Commands {
	return Commands{
		FixedDecimals:     g.Protocol >= v1_17,
		ResourceArguments: g.Protocol >= v1_19_3,
		GameModeArgument:  g.Protocol >= v1_19_3,
		TimeBounds:        g.Protocol >= v1_19_4,
		NearestEntity:     g.Protocol >= v1_21,
		WorldClocks:       g.Protocol >= v26_1,
	}
}
