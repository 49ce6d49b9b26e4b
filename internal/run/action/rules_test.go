package action

import (
	"testing"

	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/run/task"
)

// These are the turns that a run on the speedrun scenario seldom takes.
func TestTheRulesFindAnotherWayWhenTheRouteIsShort(t *testing.T) {
	far := &Place{Pos: geom.P(1200, 34, 0), Distance: 1200}
	supplied := func(dimension string, obsidian int, marks Landmarks) Observation {
		held := map[string]int{"red_bed": 8, "dirt": 36, "iron_pickaxe": 1, "flint_and_steel": 1, "obsidian": obsidian}
		return Observation{Win: task.Win{Dragon: true}, Dimension: dimension, Inventory: held, Landmarks: marks}
	}
	blocked := supplied(nether, 10, Landmarks{NetherExit: far})
	blocked.Failures = map[string]int{"travel:nether_exit": 4}
	stuck := supplied(nether, 10, Landmarks{NetherExit: far})
	stuck.Recent = []Outcome{{Action: "travel:nether_exit", Failed: true}}

	var offered []Action
	for _, id := range []string{"travel:end_portal", "travel:nether_portal", "travel:nether_exit", "build_portal", "travel:ruined_portal", "explore", "wait"} {
		offered = append(offered, Action{ID: id})
	}
	for name, c := range map[string]struct {
		seen Observation
		want string
	}{
		"obsidian for two frames":   {supplied(overworld, 20, Landmarks{EndPortal: far, RuinedPortal: far}), "build_portal"},
		"for one, and a ruin":       {supplied(overworld, 14, Landmarks{EndPortal: far, RuinedPortal: far}), "travel:ruined_portal"},
		"for one, and no ruin":      {supplied(overworld, 14, Landmarks{EndPortal: far}), "travel:end_portal"},
		"an End portal close by":    {supplied(overworld, 20, Landmarks{EndPortal: &Place{Distance: 200}}), "travel:end_portal"},
		"no obsidian for the exit":  {supplied(nether, 9, Landmarks{NetherExit: far}), "travel:nether_portal"},
		"no way through the Nether": {blocked, "travel:nether_portal"},
	} {
		if got := offered[RulesChoose(c.seen, RulesPlan(c.seen), offered)].ID; got != c.want {
			t.Errorf("%s: chose %s, want %s", name, got, c.want)
		}
	}
	if plan := RulesPlan(stuck); plan.Targets[anyBlock] <= 36 {
		t.Errorf("after a failed crossing the plan is %+v", plan)
	}
}

func TestTheRulesMineOnlyTheBlocksThatTheWayAheadTakes(t *testing.T) {
	holding := func(blocks int, dimension string, marks Landmarks) Observation {
		return Observation{
			Win: task.Win{Dragon: true}, Dimension: dimension, Position: geom.P(0, 66, 0), Landmarks: marks,
			Inventory: map[string]int{"red_bed": 8, "dirt": blocks, "obsidian": 10}, Milestones: []string{crossedNether},
		}
	}
	offered := []Action{{ID: "build_portal"}, {ID: "dig_down"}, {ID: "mine:block"}, {ID: "wait"}}
	for name, c := range map[string]struct {
		seen Observation
		want string
	}{
		"few, far from the exit":    {holding(6, nether, Landmarks{NetherExit: &Place{Distance: 70}}), "mine:block"},
		"few, at the exit":          {holding(6, nether, Landmarks{NetherExit: &Place{Distance: 5}}), "build_portal"},
		"none for the corners":      {holding(2, nether, Landmarks{NetherExit: &Place{Distance: 5}}), "mine:block"},
		"one short, at the edge":    {holding(31, overworld, Landmarks{EndPortal: &Place{Pos: geom.P(0, 65, 0)}}), "dig_down"},
		"few, over a deep shaft":    {holding(10, overworld, Landmarks{EndPortal: &Place{Pos: geom.P(0, 34, 0)}}), "dig_down"},
		"few, over a shallow shaft": {holding(10, overworld, Landmarks{EndPortal: &Place{Pos: geom.P(0, 56, 0)}}), "mine:block"},
	} {
		if got := offered[RulesChoose(c.seen, RulesPlan(c.seen), offered)].ID; got != c.want {
			t.Errorf("%s: chose %s, want %s", name, got, c.want)
		}
	}
}
