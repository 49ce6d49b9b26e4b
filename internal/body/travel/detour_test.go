package travel_test

import (
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
)

func crossing(options travel.Options) bot.Work {
	return func(t *bot.Task) error {
		_, err := travel.Go(t, path.Block{X: 8, Y: 5}, options)
		return err
	}
}

func TestWearMakesADetourWorthMoreThanATunnel(t *testing.T) {
	for wear, digs := range map[int]bool{0: true, 60: false} {
		a := arena.New(t, arena.Config{})
		a.World.Fill(geom.P(4, 4, -10), geom.P(4, 8, 10), "netherrack")
		a.Give("iron_pickaxe", 1)
		if changes := a.Must(400, crossing(travel.Options{MayDig: true, Wear: wear})).Changes; len(changes) > 0 != digs {
			t.Errorf("with a wear of %d it dug %v", wear, changes)
		}
	}
}

func TestNoDiveWalksRoundWhatItCouldSwimUnder(t *testing.T) {
	for _, noDive := range []bool{false, true} {
		a := arena.New(t, arena.Config{})
		a.World.Fill(geom.P(2, 3, 0), geom.P(6, 4, 0), "water")
		a.World.Fill(geom.P(4, 5, -28), geom.P(4, 7, 28), "stone")
		dived := false
		a.EachTick = func() { dived = dived || a.Bot.Body.EyesInWater }
		if a.Must(600, crossing(travel.Options{NoDive: noDive})); dived == noDive {
			t.Errorf("with NoDive %v it dived: %v", noDive, dived)
		}
	}
}
