package player

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
)

// shownChanges is how many changed blocks an answer places by their coordinates, unless all are asked for.
const shownChanges = 48

// snapshot is the player as a job found them.
type snapshot struct {
	items  map[string]int
	health float32
}

// aftermath is what a job has done to the player, which saves the model a look at status and inventory.
type aftermath struct {
	At     geom.Pos       `json:"at"`
	Gained map[string]int `json:"gained,omitempty"`
	Spent  map[string]int `json:"spent,omitempty"`
	// Health is given when it has fallen.
	Health *float64 `json:"health,omitempty"`
	// Interruptions counts the times that a reflex took the body.
	Interruptions int `json:"reflexInterruptions,omitempty"`
}

func snapshotOf(t *bot.Task) snapshot { return snapshot{owned(&t.Inventory), t.Self.Health} }

func (before snapshot) aftermath(t *bot.Task) aftermath {
	items := owned(&t.Inventory)
	after := aftermath{At: t.Body.Pos.Block(), Gained: surplus(items, before.items), Spent: surplus(before.items, items), Interruptions: t.Interruptions()}
	if t.Self.Health < before.health {
		after.Health = new(tenths(t.Self.Health))
	}
	return after
}

// owned counts the items that are carried or worn.
func owned(inv *window.Inventory) map[string]int {
	counts := map[string]int{}
	for _, stack := range inv.Slots[1:] { // the first slot only shows what the grid would make
		if !stack.Empty() {
			counts[stack.Name()] += stack.Count
		}
	}
	return counts
}

func surplus(more, less map[string]int) map[string]int {
	extra := map[string]int{}
	for name, count := range more {
		if count > less[name] {
			extra[name] = count - less[name]
		}
	}
	return extra
}

// changeGroup is the blocks that a job has turned from one kind into another.
type changeGroup struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	Count int      `json:"count"`
	At    [][3]int `json:"at,omitempty"`
}

func groupChanges(changes []bot.Change, shown int) []changeGroup {
	var groups []changeGroup
	for n, c := range changes {
		i := slices.IndexFunc(groups, func(g changeGroup) bool { return g.From == c.From && g.To == c.To })
		if i < 0 {
			i, groups = len(groups), append(groups, changeGroup{From: c.From, To: c.To})
		}
		if groups[i].Count++; n < shown {
			groups[i].At = append(groups[i].At, [3]int{c.Pos.X, c.Pos.Y, c.Pos.Z})
		}
	}
	return groups
}
