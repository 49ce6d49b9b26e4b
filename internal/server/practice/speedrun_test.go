package practice

import (
	"flag"
	"reflect"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

var layouts = flag.Int64("layouts", 4, "how many seeds of the speedrun scenario to check")

func TestEachSeedLaysOutAWholeSpeedrun(t *testing.T) {
	portals := map[geom.Pos]bool{}
	for seed := range choose(testing.Short(), 1, *layouts) {
		r := newRig(t, Config{Scenario: "speedrun", Seed: seed + 1, Game: data.MustLoad("1.16.5")})
		marks := r.Landmarks()
		expect := func(ok bool, what string) {
			if !ok {
				t.Errorf("seed %d: it is not so that %s: %+v", seed+1, what, marks)
			}
		}
		away := func(pos geom.Pos) float64 { return pos.Sub(r.Spawn()).Corner().Flat().Len() }
		found := map[string]int{}
		for _, chest := range marks.Chests {
			for _, stack := range r.Container(chest) {
				found[stack.Name()] += stack.Count
			}
		}
		expect(len(marks.Chests) == 3 && found["obsidian"] == 21, "three chests hold 21 obsidian")
		expect(found["flint"] > 0 && found["iron_ingot"] > 0 && found["flint_and_steel"] == 0, "flint and steel is to be crafted")
		expect(len(marks.Beds) == 9 && away(marks.Village) < 110, "a village with nine beds is near")
		for _, bed := range marks.Beds {
			expect(r.is(bed, data.Bed) && r.BlockName(bed.Offset(0, 3, 0)) == "oak_planks", "each bed is under a roof")
		}
		for pos := range between(marks.RuinedPortal.Offset(-5, -2, -5), marks.RuinedPortal.Offset(5, 4, 5)) {
			found[r.BlockName(pos)]++
		}
		expect(found["crying_obsidian"] >= 2 && found["magma_block"] > 3, "the ruin has crying obsidian and magma")
		expect(r.is(marks.RuinedPortal, data.Air) && !r.lightPortal(marks.RuinedPortal), "the ruin needs repair")
		expect(r.fits(playerBox(r.Spawn().Feet(), standingHeight)) && r.firm(r.State(r.Spawn().Down()), geom.Up), "the spawn is untouched")

		end := marks.EndPortal
		surface, dry := surveyor{Dimension: r.Dimension}.ground(end.X, end.Z)
		expect(r.BlockName(end) == "end_portal" && away(end) > 1000 && !portals[end], "an active portal is far away, in a new place")
		expect(surface > end.Y+20 && dry && r.is(end.Offset(0, -2, 0), data.Lava), "the portal is deep under dry land, and over lava")
		portals[end] = true
	}
}

func TestASpeedrunIsLaidOutAlikeOnEveryVersion(t *testing.T) {
	var first *Landmarks
	eachVersion(t, func(t *testing.T, game *data.Game) {
		marks := newRig(t, Config{Scenario: "speedrun", Seed: 1, Game: game}).Landmarks()
		if first == nil {
			first = &marks
		}
		if !reflect.DeepEqual(marks, *first) {
			t.Errorf("got %+v, want %+v", marks, *first)
		}
	})
}
