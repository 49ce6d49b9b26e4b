package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
)

func TestAFluidSpreadsItsDistanceAndDriesUp(t *testing.T) {
	for fluid, reach := range map[string]int{"water": 7, "lava": 3} {
		r := newRig(t, Config{})
		r.SetState(origin, r.named(fluid))
		r.run(200)
		r.expectBlock(origin.Offset(reach, 0, 0), fluid)
		r.expectBlock(origin.Offset(reach+1, 0, 0), "air")
		r.SetState(origin, data.AirState)
		r.run(400)
		for x := range reach + 1 {
			r.expectBlock(origin.Offset(x, 0, 0), "air")
		}
	}
}

func TestWaterRunsTowardsAHole(t *testing.T) {
	r := newRig(t, Config{})
	r.Put(ahead.Down(), "air")
	r.SetState(origin, r.named("water"))
	r.run(50)
	r.expectBlock(ahead.Down(), "water[level=8]")
	r.expectBlock(origin.Offset(-1, 0, 0), "air")
}

func TestFluidsMakeSourcesAndStone(t *testing.T) {
	legend := map[rune]string{'w': "water", 'l': "lava", '#': "stone"}
	for _, row := range []struct {
		trench string
		x      int
		want   string
	}{
		{"#w.w#", 2, "water[level=0]"},
		{"#w.l#", 3, "obsidian"},
		{"#w........l#", 9, "cobblestone"},
	} {
		r := newRig(t, Config{})
		r.Draw(origin.Down(), legend, row.trench)
		for x := range len(row.trench) {
			r.disturb(origin.Offset(x, -1, 0))
		}
		r.run(200)
		r.expectBlock(origin.Offset(row.x, -1, 0), row.want)
	}
}
