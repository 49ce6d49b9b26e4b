package build_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/geom"
)

// The designs are three boxes that may overlap, float, sink into the ground or enclose the body.
func TestRandomDesignsAreBuiltExactlyAndUndone(t *testing.T) {
	for seed := range worlds() {
		t.Run(fmt.Sprint("seed ", seed+1), func(t *testing.T) {
			random, y := rand.New(rand.NewPCG(uint64(seed), 0)), newYard(t, arena.Config{})
			for _, shape := range []build.Shape{build.Solid, build.Walls, build.Hollow} {
				corner := geom.P(random.IntN(10)-6, 4+random.IntN(5), random.IntN(10)-6)
				y.fill(corner, corner.Offset(random.IntN(5), random.IntN(5), random.IntN(5)), "bricks", shape)
			}
			y.Sync()
			preview, _ := build.Survey(y.Bot, y.design, build.Options{})
			y.Give("bricks", preview.Materials["bricks"])
			y.Give("dirt", 64)
			y.Give("diamond_pickaxe", 1)
			y.build(build.Options{})
			y.expectChanged("bricks", preview.Place)
			start := y.before
			y.undo()
			for pos := range y.changed(start) {
				if y.World.BlockName(pos) != "dirt" || pos.Y != 4 { // which stands in for the grass
					t.Errorf("the undo left %s at %v", y.World.BlockName(pos), pos)
				}
			}
			y.walkTo(geom.P(20, 5, 0))
		})
	}
}
