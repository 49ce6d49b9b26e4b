package data

// Protocol numbers of the releases that changed a rule.
const (
	v1_17   = 755
	v1_17_1 = 756
	v1_18   = 757
	v1_19   = 759
	v1_19_1 = 760
	v1_19_3 = 761
	v1_19_4 = 762
	v1_20   = 763
	v1_20_2 = 764
	v1_20_3 = 765
	v1_20_5 = 766
	v1_21   = 767
	v1_21_2 = 768
	v1_21_4 = 769
	v1_21_5 = 770
	v26_1   = 775
)

// Features names the rules that differ between versions, so that no other package compares version numbers.
type Features struct {
	// WindowTransactions: the server accepts or rejects each click, and a rejection must be acknowledged.
	WindowTransactions bool
	// WindowStateIDs: a click quotes the window's revision and lists the slots that it changed.
	WindowStateIDs bool
	// HashedClicks: the stacks in a click carry hashes of their components.
	HashedClicks bool
	// SavedTextIsNBT: commands and saves hold a name as NBT, not as a string of JSON.
	SavedTextIsNBT bool
	// DeepWorld: the overworld spans y = -64 to 319, not 0 to 255.
	DeepWorld bool
	// SectionBiomes: each chunk section has a palette of biomes.
	SectionBiomes bool
	// ActionSequences: digging and placing carry a number that the server acknowledges.
	ActionSequences bool
	// SignedChat: chat messages may be signed, and commands have a packet of their own.
	SignedChat bool
	// BareCommands: a command that has nothing to sign acknowledges no chat either.
	BareCommands bool
	// LoginKeys: the key that signs chat is given at login, and not in a session of its own.
	LoginKeys bool
	// HeaderChain: a signature covers the one before it, and the last message of up to five players.
	HeaderChain bool
	// DamageEvents: the server says what kind of damage an entity took, and from whom.
	DamageEvents bool
	// KillDamage: the kill command has a kind of damage of its own.
	KillDamage bool
	// ArmorSwaps: a right click with armour replaces the piece that is worn.
	ArmorSwaps bool
	// ReachFromEyes: the server measures a player's reach from the eyes, not from the feet.
	ReachFromEyes bool
	// ReachToNearestPoint: reach is measured to the nearest point of a block, not to its middle.
	ReachToNearestPoint bool
	// Configuration: a configuration state lies between login and play.
	Configuration bool
	// ChunkBatches: chunks come in batches that the client acknowledges.
	ChunkBatches bool
	// ItemComponents: stacks carry components, not NBT.
	ItemComponents bool
	// MiningAttributes: Efficiency works through an attribute, from the tick after the tool is taken up.
	MiningAttributes bool
	// RecipeDisplays: the server sends only the unlocked recipes, and those for display.
	RecipeDisplays bool
	// TickEnd: the client marks the end of each of its ticks.
	TickEnd bool
	// PlayerLoaded: the client says when it has loaded the world after a spawn.
	PlayerLoaded bool
	// FractionalBlasts: the damage of an explosion is not rounded down.
	FractionalBlasts bool
	// CreditsOnce: only a player's first exit from the End is announced, and with the value 0.
	CreditsOnce bool
	// PlainFightRecord: a save whose End was never entered no longer calls the dragon killed, and
	// the exit is saved as an array.
	PlainFightRecord bool
	// FightRecordFile: the dragon fight is saved in a file of its own, not in level.dat.
	FightRecordFile bool
}

func featuresOf(protocol int32) Features {
	return Features{
		WindowTransactions:  protocol < v1_17,
		WindowStateIDs:      protocol >= v1_17_1,
		HashedClicks:        protocol >= v1_21_5,
		SavedTextIsNBT:      protocol >= v1_21_5,
		DeepWorld:           protocol >= v1_18,
		SectionBiomes:       protocol >= v1_18,
		ActionSequences:     protocol >= v1_19,
		SignedChat:          protocol >= v1_19,
		BareCommands:        protocol >= v1_20_5,
		LoginKeys:           protocol == v1_19 || protocol == v1_19_1,
		HeaderChain:         protocol == v1_19_1,
		DamageEvents:        protocol >= v1_19_4,
		KillDamage:          protocol >= v1_20,
		ArmorSwaps:          protocol >= v1_19_4,
		ReachFromEyes:       protocol >= v1_19,
		ReachToNearestPoint: protocol >= v1_20_5,
		Configuration:       protocol >= v1_20_2,
		ChunkBatches:        protocol >= v1_20_2,
		ItemComponents:      protocol >= v1_20_5,
		MiningAttributes:    protocol >= v1_21,
		RecipeDisplays:      protocol >= v1_21_2,
		TickEnd:             protocol >= v1_21_2,
		FractionalBlasts:    protocol >= v1_20_3,
		CreditsOnce:         protocol >= v1_21,
		PlainFightRecord:    protocol >= v1_20,
		FightRecordFile:     protocol >= v26_1,
		PlayerLoaded:        protocol >= v1_21_4,
	}
}
