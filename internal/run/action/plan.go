package action

import (
	"maps"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// Briefing is what a planner must know of the actions, and of how its plan steers them.
const Briefing = `You plan for a Minecraft player. A chooser reads your objective and picks one bounded action at a time.
Targets are totals to hold, by item name, such as {"stone_pickaxe": 1}; at most 8. "bed" counts beds of any colour, and "block" counts
dirt and common stone to bridge with. For each unmet target the next steps are offered: mine one block, hunt one mob, craft one recipe,
smelt one load, or explore. The task's own item is always a target. A waypoint adds an action that travels 30 s towards it.
Offered whenever they are possible: loot a chest, collect drops, eat, sleep, dig a shelter, fight, escape, explore, wait.
For the dragon there are also: take a bed, build or repair one portal frame (10 obsidian and 3 blocks when new), light it (flint_and_steel,
from an iron_ingot and a flint), enter a portal, travel to the Nether exit or the End portal, dig down to it in short steps, take cover
at the fountain, and one bed attack. One block in the Nether is eight in the overworld, so a second frame at netherExit saves most of the way.
A bed explodes in the End and takes up to about 50 of the dragon's 200 health while it lands. Bring 8 beds, a pickaxe, and 32 blocks for the
void around the arrival platform: there is no way back.`

// Targets that stand for any of several items.
const (
	anyBed   = "bed"
	anyBlock = "block"
)

const maxTargets = 8

// Plan is a planner's answer.
type Plan struct {
	Objective string `json:"objective"`
	// Targets is how many of each item to hold in all.
	Targets  map[string]int `json:"targets"`
	Waypoint *geom.Pos      `json:"waypoint"`
	Notes    string         `json:"notes,omitempty"`
}

// Check fails with fault.BadArgument for a plan that nobody could follow.
func (p Plan) Check(game *data.Game) error {
	const border, tallest = 30_000_000, 2032
	outside := func(v, limit int) bool { return v < -limit || v > limit }
	switch w := p.Waypoint; {
	case strings.TrimSpace(p.Objective) == "":
		return fault.New(fault.BadArgument, "the plan has no objective").WithHint("say in a sentence what to do next")
	case len(p.Targets) > maxTargets:
		return fault.New(fault.BadArgument, "the plan has %d targets", len(p.Targets)).WithHint("name at most %d", maxTargets)
	case w != nil && (outside(w.X, border) || outside(w.Y, tallest) || outside(w.Z, border)):
		return fault.New(fault.BadArgument, "the waypoint %v is outside the world", *w).WithHint("give a block's coordinates, or null")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Targets)) {
		if _, err := amount(game, name, p.Targets[name]); err != nil {
			return fault.New(fault.BadArgument, "bad target: %w", err).WithHint("%s", fault.From(err).Hint)
		}
	}
	return nil
}

// amount gives a target that stands for several items as the one that is easiest to make.
func amount(game *data.Game, name string, count int) (obtain.Amount, error) {
	switch name {
	case anyBed:
		name = "white_bed"
	case anyBlock:
		name = "dirt"
	}
	kind, err := game.Items().Find(name)
	if err != nil {
		return obtain.Amount{}, err
	}
	want := obtain.Amount{Item: kind, Count: count}
	return want, want.Check()
}

// holdings counts items by name.
type holdings map[string]int

// count knows the targets that stand for several items.
func (h holdings) count(target string) (total int) {
	for name, count := range h {
		if name == target || target == anyBed && strings.HasSuffix(name, "_bed") || target == anyBlock && slices.Contains(travel.Rubble, name) {
			total += count
		}
	}
	return total
}

// beyond returns how many more of each item there are than in other holdings.
func (h holdings) beyond(other holdings) holdings {
	more := holdings{}
	for name, count := range h {
		if count > other[name] {
			more[name] = count - other[name]
		}
	}
	return more
}
