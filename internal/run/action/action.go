// Package action is a run as its models see it: an observation, the bounded actions that are legal now,
// and what came of one.
//
// A planner's Plan steers which actions are offered, and a chooser picks one of them. Neither can do
// anything else. RulesPlan and RulesChoose are a baseline for both, which knows only what a model is told.
package action

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
)

// Kind is a family of actions.
type Kind string

// The kinds. Each is the start of its actions' IDs.
const (
	Travel      Kind = "travel"
	Explore     Kind = "explore"
	Mine        Kind = "mine"
	Hunt        Kind = "hunt"
	Collect     Kind = "collect"
	Craft       Kind = "craft"
	Smelt       Kind = "smelt"
	Loot        Kind = "loot"
	TakeBed     Kind = "take_bed"
	Eat         Kind = "eat"
	Sleep       Kind = "sleep"
	Shelter     Kind = "shelter"
	BuildPortal Kind = "build_portal"
	LightPortal Kind = "light_portal"
	Enter       Kind = "enter"
	DigDown     Kind = "dig_down"
	LayBed      Kind = "lay_bed"
	BedAttack   Kind = "bed_attack"
	Fight       Kind = "fight"
	Escape      Kind = "escape"
	Wait        Kind = "wait"
)

const (
	second = bot.TicksPerSecond
	// legTicks is how long one leg of travel goes on, before it stops at the next safe place.
	legTicks = 30 * second
	// longestAction is when any action is broken off.
	longestAction = 120 * second
)

// Action is one bounded thing to do.
type Action struct {
	// ID is the kind and, after a colon, what it is aimed at: "mine:oak_log". No offer has one twice.
	ID          string `json:"id"`
	Kind        Kind   `json:"kind"`
	Description string `json:"description"`

	work func(t *bot.Task) (summary string, err error)
}

func id(kind Kind, object string) string {
	if object == "" {
		return string(kind)
	}
	return string(kind) + ":" + object
}

func label(pos geom.Pos) string { return fmt.Sprintf("%d,%d,%d", pos.X, pos.Y, pos.Z) }

// Result is what came of an action.
type Result struct {
	Summary string         `json:"summary"`
	Error   *fault.Error   `json:"error,omitempty"`
	Ticks   int            `json:"ticks"`
	Gained  map[string]int `json:"gained,omitempty"`
	Spent   map[string]int `json:"spent,omitempty"`
	Changed []bot.Change   `json:"changed,omitempty"`
	Died    bool           `json:"died,omitempty"`
	// Milestones are those reached since the last result.
	Milestones []string `json:"milestones,omitempty"`
}
