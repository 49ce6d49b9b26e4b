package action

import (
	"slices"

	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
)

// Milestones, besides "has_" and the name of an item.
const (
	nightfall     = "nightfall"
	builtFrame    = "portal_frame_whole"
	litPortal     = "portal_lit"
	enteredNether = "entered_nether"
	crossedNether = "left_nether"
	enteredEnd    = "entered_end"
	slewDragon    = "dragon_dead"
	won           = "won"
)

// landmarkItems are those whose first one is a milestone.
var landmarkItems = []string{
	"crafting_table", "wooden_pickaxe", "stone_pickaxe", "furnace", "iron_ingot", "iron_pickaxe", "diamond", "obsidian", "flint", "flint_and_steel", anyBed,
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
		p.calm()
	}
}

// watch notes in every tick what would be missed between two actions.
func (p *Player) watch() {
	if p.task.Win.Night {
		p.keepVigil()
	}
	if b := p.bot; p.task.Win.Dragon {
		if b.Dimension == nether && b.Ready() && p.memory.WayBack == nil {
			p.memory.WayBack = new(b.Body.Pos.Block())
		}
		p.reach(enteredNether, b.Dimension == nether)
		p.reach(crossedNether, b.Dimension == overworld && p.reached(enteredNether))
		p.reach(enteredEnd, b.Dimension == end)
		p.reach(slewDragon, p.tracker.Slain())
		p.reach(won, p.reached(slewDragon) && slices.ContainsFunc(b.Events(), func(e state.Event) bool { return e.Kind == state.Credits }))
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
		p.reach("has_"+name, held.count(name) > 0)
	}
	if f, w := p.memory.Frame, p.bot.World; f != nil && f.Dimension == p.bot.Dimension {
		p.reach(builtFrame, f.Whole(w))
		p.reach(litPortal, f.Lit(w))
	}
	p.reach(won, win.Item != "" && held[win.Item] >= win.Count)
}
