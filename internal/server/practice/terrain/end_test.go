package terrain_test

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/server/practice/terrain"
)

func TestSeedsBuryTheArrivalInTheEndOrHangItOverTheVoid(t *testing.T) {
	game, arrival := data.MustLoad("1.16.5"), geom.P(100, 49, 0)
	buried, adrift := 0, 0
	for seed := range int64(20) {
		w := load(t, game, terrain.NewEnd(game, seed+1), arrival.Chunk())
		if _, land := w.Column(arrival.Chunk()).Highest(arrival.X-3, arrival.Z, nil); !land {
			adrift++
		} else if w.State(arrival.Offset(0, 3, 0)) != data.AirState {
			buried++
		}
	}
	if buried < 4 || adrift < 4 {
		t.Errorf("of 20 arrivals %d are buried and %d over the void", buried, adrift)
	}
}
