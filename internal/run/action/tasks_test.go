package action_test

import "testing"

func TestTheRulesGetTheItemOfEachTask(t *testing.T) {
	for _, name := range []string{"wooden-pickaxe", "iron-pickaxe", "diamond"} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name == "iron-pickaxe" || *seeds == 1 && name == "diamond" {
				t.Skip("digs a mine; set -seeds")
			}
			onSeeds(t, name, func(t *testing.T, r run) {
				if item := load(t, name).Win.Item; r.Player.Count(item) == 0 {
					t.Errorf("the server finds no %s", item)
				}
			})
		})
	}
}

func TestTheRulesSurviveANight(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole night")
	}
	onSeeds(t, "survive-night", func(t *testing.T, r run) {
		if r.Player.Deaths() > 0 || r.Server.DayTime() < 23_400 {
			t.Errorf("won with %d deaths at the time %d", r.Player.Deaths(), r.Server.DayTime())
		}
	})
}
