package action_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var scenario = flag.String("scenario", "combat-lab", "where the slow chooser plays the dragon; speedrun is a whole run")

// pace is the ticks that a chooser takes.
type pace struct {
	name        string
	least, most int
}

func TestASlowChooserBeatsTheDragon(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the dragon to land")
	}
	paces := []pace{{"3s", 60, 60}, {"2s", 40, 40}, {"1s", 20, 20}, {"0s", 0, 0}, {"mixed", 20, 60}}
	if *seeds == 1 {
		paces = paces[:1]
	}
	for _, p := range paces {
		t.Run(p.name, p.fight)
	}
}

func (p pace) fight(t *testing.T) {
	goal := load(t, "dragon")
	goal.Scenario = *scenario
	var times, beds []int
	var deaths, onPerch int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := rand.New(rand.NewPCG(uint64(seed), 0))
			r := play(t, goal, seed, func() int { return p.least + dice.IntN(p.most-p.least+1) })
			fight, damage := r.Server.Fight(), []int{}
			for _, hit := range fight.Hits {
				damage = append(damage, int(hit.Damage))
			}
			t.Log(r, "; each bed took", damage)
			if deaths += r.Player.Deaths(); !r.won {
				return
			}
			if times, beds = append(times, r.ticks), append(beds, len(damage)); fight.Hits[len(damage)-1].Phase.Sitting() {
				onPerch++
			}
		})
	}
	if len(times) > 0 {
		slices.Sort(times)
		middle := (times[(len(times)-1)/2] + times[len(times)/2]) / 2
		t.Logf("%s, %s: won %d of %d, %d of them on the perch, with %d to %d beds; %d deaths; median %s, longest %s",
			*scenario, p.name, len(times), *seeds, onPerch, slices.Min(beds), slices.Max(beds), deaths, clock(middle), clock(slices.Max(times)))
	}
	if len(times)*10 < *seeds*9 {
		t.Errorf("won %d of %d, want nine in ten", len(times), *seeds)
	}
}
