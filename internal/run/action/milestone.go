package action

import (
	"slices"

	"github.com/golem/golem/internal/body/reflex"
)

// Milestones, besides "has_" and the name of an item.
const (
	nightfall = "nightfall"
	won       = "won"
)

// landmarkItems are those whose first one is a milestone.
var landmarkItems = []string{
	"crafting_table", "wooden_pickaxe", "stone_pickaxe", "furnace", "iron_ingot", "iron_pickaxe", "diamond", "obsidian", "flint_and_steel",
}

func (p *Player) reached(milestone string) bool {
	return slices.Contains(p.memory.Milestones, milestone)
}

func (p *Player) reach(milestone string, now bool) {
	if !now || p.reached(milestone) {
		return
	}
	if p.memory.Milestones = append(p.memory.Milestones, milestone); milestone == won {
		p.reflexes.Configure(reflex.Config{})
	}
}

// watch notes in every tick what would be missed between two actions.
func (p *Player) watch() {
	if p.task.Win.Night {
		p.keepVigil()
	}
}

func (p *Player) keepVigil() {
	// A player who joins before the sky is dark, at this time of day, has missed none of the monsters.
	const dark = 13_000
	b, m := p.bot, &p.memory
	switch night := b.Clock.Night(); {
	case b.Self.Dead:
		m.Vigil = false
	case !b.Ready():
	case night && b.Clock.TimeOfDay() < dark:
		m.Vigil = true
	}
	p.reach(nightfall, m.Vigil)
	p.reach(won, m.Vigil && b.Ready() && !b.Clock.Night())
}

// takeStock notes what an action has brought.
func (p *Player) takeStock() {
	held, win := carried(p.bot), p.task.Win
	for _, name := range landmarkItems {
		p.reach("has_"+name, held[name] > 0)
	}
	p.reach(won, win.Item != "" && held[win.Item] >= win.Count)
}
