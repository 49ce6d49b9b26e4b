package action_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/run/action"
)

// record is the time of the run that this route is modelled on, in ticks.
const record = (8*60 + 43) * 20

func TestTheRulesBeatTheDragon(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole run")
	}
	deathless, choices, plans := 0, 0, 0
	won := onSeeds(t, "dragon", func(t *testing.T, r run) {
		fight := r.Server.Fight()
		if !fight.Killed || r.Player.Dimension() != r.Server.Overworld() {
			t.Errorf("the bot has won, but the server finds the dragon killed: %v, and the player in %s", fight.Killed, r.Player.Dimension().Name())
		}
		if choices, plans = max(choices, r.choices), max(plans, r.plans); r.Player.Deaths() == 0 {
			deathless++
		}
		t.Logf("%d beds hit", len(fight.Hits))
	})
	t.Logf("%d without a death; at most %d choices and %d plans", deathless, choices, plans)
	if deathless*10 < *seeds*8 || median(won) >= record {
		t.Error("want eight runs of ten without a death, and a median under 8:43")
	}
}

func TestChoosingAtRandomLoses(t *testing.T) {
	if testing.Short() {
		t.Skip("generates a world")
	}
	goal := load(t, "dragon")
	if *seeds == 1 {
		goal.Limits.Choices = 12
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := rand.New(rand.NewPCG(uint64(seed), 0))
			r := play(t, goal, seed, func(_ action.Observation, _ action.Plan, offered []action.Action) int { return dice.IntN(len(offered)) })
			if t.Log(r); r.won {
				t.Error("won by chance")
			}
		})
	}
}
