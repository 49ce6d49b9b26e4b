package command

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/mc/data"
)

// Type is a kind of argument. Its exported fields are what a client is told about it.
type Type struct {
	// Parser is the game's name for the type, such as "brigadier:integer" or "block_pos".
	Parser string
	// Min is the least value of an integer or a time, and Max the greatest of an integer.
	Min, Max int
	// Single and PlayersOnly narrow an entity argument.
	Single, PlayersOnly bool
	// Registry is the one that a resource is named from.
	Registry string
	// Suggestions names the list from which a client completes the argument, if it needs one.
	Suggestions string

	read func(*reader) any
}

func newType[T any](parser string, read func(*reader) T) Type {
	return Type{Parser: parser, read: func(r *reader) any { return read(r) }}
}

// Integer reads an int within the bounds.
func Integer(low, high int) Type {
	t := newType("brigadier:integer", func(r *reader) int {
		start := r.cursor
		n := r.integer()
		if n < low {
			r.failAt(start, "argument.integer.low", low, n)
		} else if n > high {
			r.failAt(start, "argument.integer.big", high, n)
		}
		return n
	})
	t.Min, t.Max = low, high
	return t
}

// Double reads a float64.
func Double() Type { return newType("brigadier:double", (*reader).double) }

// Word reads letters, digits and any of _-.+ as a string.
func Word() Type { return newType("brigadier:string", (*reader).word) }

// Rest reads all that is left of the command, as a string.
func Rest() Type {
	return newType("brigadier:string", func(r *reader) string {
		return r.while(func(byte) bool { return true })
	})
}

// Time reads a number of ticks, seconds ("5s") or days ("0.5d") as an int of at least low ticks.
func Time(game *data.Game, low int) Type {
	t := newType("time", func(r *reader) int {
		amount := float32(r.float())
		unit, known := map[string]float32{"": 1, "t": 1, "s": 20, "d": 24000}[r.word()]
		ticks := int(max(min(math.Floor(float64(amount*unit)+0.5), math.MaxInt32), math.MinInt32))
		switch {
		case !known:
			r.fail("argument.time.invalid_unit")
		case ticks < low && game.Commands().TimeBounds:
			r.fail("argument.time.tick_count_too_low", low, ticks)
		case ticks < low:
			r.fail("argument.time.invalid_tick_count")
		}
		return ticks
	})
	t.Min = low
	return t
}

// GameModes lists the names of the game modes, in the order of their numbers.
var GameModes = []string{"survival", "creative", "adventure", "spectator"}

// GameMode reads the name of a game mode as its number, an int.
func GameMode() Type {
	return newType("gamemode", func(r *reader) int {
		name := r.word()
		mode := slices.Index(GameModes, name)
		if mode < 0 {
			r.fail("argument.gamemode.invalid", name)
		}
		return mode
	})
}
