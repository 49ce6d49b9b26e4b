package practice

import (
	"cmp"
	"log/slog"

	"github.com/google/uuid"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/text"
	"github.com/golem/golem/internal/server/practice/terrain"
)

// The limits of a view distance, in chunks.
const (
	minViewDistance = 2
	maxViewDistance = 32
)

// Config describes a server. The zero value is the survival scenario on the newest version.
type Config struct {
	// Game is the one version served. Nil means the newest.
	Game *data.Game
	// Seed decides the terrain and everything else that is left to chance.
	Seed int64
	// Scenario is one of Scenarios. Empty means "survival".
	Scenario string
	// World is the folder of a saved game, which replaces the scenario's land. It is never written.
	World string
	// Terrain replaces the scenario's land, and World.
	Terrain terrain.Source
	// NoMonsters keeps monsters from appearing by themselves. They can still be summoned.
	NoMonsters bool

	// ViewDistance is the most chunks that a player is sent in each direction. Zero means 8.
	ViewDistance int
	// MaxPlayers is 20 if zero.
	MaxPlayers int
	// MOTD is shown in the server list.
	MOTD string
	// SpawnProtection is the radius around the spawn in which only operators build. Zero means none.
	SpawnProtection int
}

func (c Config) withDefaults() Config {
	if c.Game == nil {
		c.Game = data.Latest()
	}
	c.Scenario = cmp.Or(c.Scenario, "survival")
	c.ViewDistance = cmp.Or(c.ViewDistance, 8)
	c.MaxPlayers = cmp.Or(c.MaxPlayers, 20)
	c.MOTD = cmp.Or(c.MOTD, "Golem practice world"+choose(c.Scenario == labScenario, " (lab)", ""))
	return c
}

func (c Config) check() error {
	switch {
	case c.ViewDistance < minViewDistance || c.ViewDistance > maxViewDistance:
		return fault.New(fault.BadArgument, "the view distance must be from %d to %d chunks, not %d",
			minViewDistance, maxViewDistance, c.ViewDistance)
	case c.MaxPlayers < 0:
		return fault.New(fault.BadArgument, "there cannot be room for %d players", c.MaxPlayers)
	}
	return nil
}

// Hooks let a console or a test follow the server. Any may be nil. They run within Step, so they
// may use the server directly and must not call Do.
type Hooks struct {
	// Log receives each line of the official server's log, without its time and level.
	Log func(level slog.Level, line string)
	// Admit may refuse a player who is logging in, with the reason that the client is shown.
	Admit func(name string, id uuid.UUID) (refusal text.Component, ok bool)
	// Joined runs when a player has entered the world, before they are sent its chunks.
	Joined func(*Player)
	// Left runs when a player has gone.
	Left func(*Player)
	// Chat hears what a player has said to everyone.
	Chat func(p *Player, message string)
	// Command runs a player's command, given without its slash. If nil, every command is unknown.
	Command func(p *Player, command string)
}
