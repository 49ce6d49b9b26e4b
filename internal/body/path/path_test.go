package path_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/sampledata/sampleworld"
)

var (
	west, east = geom.V(-5.5, 10, 0.5), path.Block{X: 5, Y: 10}
	digging    = path.Options{DigTicks: func(data.State) (int, bool) { return 10, true }}
)

func field() sampleworld.Terrain { return sampleworld.Field(data.Latest()) }

// band fills a strip right across the field, between west and east.
func band(w sampleworld.Terrain, width, low, high int, block string) sampleworld.Terrain {
	w.Fill(geom.P(0, low, -16), geom.P(width-1, high, 15), block)
	return w
}

func find(t *testing.T, w sampleworld.Terrain, goal path.Goal, options path.Options) path.Route {
	t.Helper()
	route, err := path.Find(w.World, west, goal, options)
	if err != nil {
		t.Fatal(err)
	}
	return route
}

func TestWhichMoveCrossesABarrier(t *testing.T) {
	const none = path.Move(255)
	for name, c := range map[string]struct {
		world   sampleworld.Terrain
		options path.Options
		want    path.Move
	}{
		"a block":                    {band(field(), 1, 10, 10, "stone"), path.Options{}, path.Jump},
		"a slab":                     {band(field(), 1, 10, 10, "oak_slab"), path.Options{}, path.Walk},
		"a stair from the front":     {band(field(), 1, 10, 10, "oak_stairs[facing=east]"), path.Options{}, path.Drop},
		"a stair from behind":        {band(field(), 1, 10, 10, "oak_stairs[facing=west]"), path.Options{}, path.Jump},
		"a fence":                    {band(field(), 1, 10, 10, "oak_fence[north=true,south=true]"), path.Options{}, none},
		"a wall":                     {band(field(), 1, 10, 12, "stone"), path.Options{}, none},
		"a wall, in flight":          {band(field(), 1, 10, 12, "stone"), path.Options{Fly: true}, path.Fly},
		"a wall, with blocks":        {band(field(), 1, 10, 12, "stone"), path.Options{Blocks: 2}, path.Pillar},
		"a wall, a block short":      {band(field(), 1, 10, 12, "stone"), path.Options{Blocks: 1}, none},
		"bedrock, with a pickaxe":    {band(field(), 1, 0, 63, "bedrock"), digging, none},
		"a gap of three":             {band(field(), 3, 0, 9, "air"), path.Options{}, path.Leap},
		"a gap of three, walking":    {band(field(), 3, 0, 9, "air"), path.Options{NoSprint: true}, none},
		"a gap of four":              {band(field(), 4, 0, 9, "air"), path.Options{}, none},
		"a gap of four, with blocks": {band(field(), 4, 0, 9, "air"), path.Options{Blocks: 4}, path.Bridge},
		"water":                      {band(field(), 5, 5, 9, "water"), path.Options{}, path.Swim},
		"lava":                       {band(field(), 1, 9, 9, "lava"), path.Options{}, none},
		"magma":                      {band(field(), 4, 9, 9, "magma_block"), path.Options{}, none},
		"fire":                       {band(field(), 1, 10, 10, "fire"), path.Options{}, none},
		"cactus":                     {band(field(), 1, 10, 10, "cactus"), path.Options{}, none},
		"a portal":                   {band(field(), 1, 10, 12, "nether_portal"), path.Options{}, none},
		"a portal that is allowed":   {band(field(), 1, 10, 12, "nether_portal"), path.Options{Portals: true}, path.Walk},
	} {
		t.Run(name, func(t *testing.T) {
			route, err := path.Find(c.world.World, west, east, c.options)
			moves := map[path.Move]bool{path.Walk: true, none: fault.Is(err, path.NoRoute)}
			for _, step := range route.Steps {
				moves[step.Move] = true
			}
			if !moves[c.want] || c.want == path.Walk && (err != nil || len(moves) > 2) {
				t.Errorf("got %+v, %v", route.Steps, err)
			}
		})
	}
}

func TestOnlyWaterBreaksALongFall(t *testing.T) {
	for depth, want := range map[int]bool{3: true, 4: false} {
		w := band(field(), 16, 10-depth, 9, "air")
		if _, err := path.Find(w.World, west, path.Column{X: 5}, path.Options{}); (err == nil) != want {
			t.Errorf("a drop of %d: %v", depth, err)
		}
	}
	w := band(field(), 16, 2, 9, "air")
	w.Put(geom.P(0, 1, 7), "water")
	route := find(t, w, path.Column{X: 5}, path.Options{})
	if !slices.ContainsFunc(route.Steps, func(s path.Step) bool { return s.Move == path.Drop && s.Wet }) {
		t.Errorf("got %+v", route.Steps)
	}
}

func TestDiggingLeavesAloneWhatHoldsBackFluidOrIsProtected(t *testing.T) {
	w := band(field(), 3, 10, 30, "stone")
	w.Fill(geom.P(1, 8, -3), geom.P(1, 14, 0), "lava")
	w.Fill(geom.P(1, 8, 1), geom.P(1, 14, 3), "water")
	options := digging
	options.Protected = func(at geom.Pos) bool { return at.Z > 0 }
	broken := 0
	for _, step := range find(t, w, east, options).Steps {
		for _, at := range step.Break {
			broken++
			for _, face := range geom.Faces[1:] {
				if at.Z > 0 || w.Game().Blocks().Is(w.State(at.Side(face)), data.Water|data.Lava) {
					t.Errorf("the route breaks %v", at)
				}
			}
		}
	}
	if broken != 6 {
		t.Errorf("the route breaks %d blocks, want 6", broken)
	}
}

func TestGravelIsDugFromBesideAndNeverFromBelow(t *testing.T) {
	w := field()
	w.Fill(geom.P(-16, 10, -16), geom.P(15, 12, 15), "stone")
	w.Fill(geom.P(-16, 13, -16), geom.P(15, 17, 15), "gravel")
	w.Fill(west.Block(), west.Block().Up(), "air")
	options := digging
	options.Blocks = 64
	route := find(t, w, path.Block{X: 5, Y: 18}, options)
	for i, step := range route.Steps[1:] {
		for _, at := range step.Break {
			heap := at.Up()
			for ; w.Game().Blocks().Is(w.State(heap), data.Falling); heap = heap.Up() {
				if from := route.Steps[i].Pos; from.X == at.X && from.Z == at.Z {
					t.Fatalf("digging %v from %v brings gravel down", at, from)
				}
			}
			w.Fill(at, heap.Down(), "air")
		}
	}
}

func TestARouteKeepsItsDistanceFromAPeril(t *testing.T) {
	peril, nearest := geom.P(0, 10, 0), math.MaxInt
	for _, step := range find(t, field(), path.Block{X: 14, Y: 10}, path.Options{Perils: []geom.Pos{peril}}).Steps {
		nearest = min(nearest, step.Pos.DistSq(peril))
	}
	if nearest < 5*5 {
		t.Errorf("the route passes within %.1f blocks", math.Sqrt(float64(nearest)))
	}
}

func TestADiveIsNoLongerThanABreath(t *testing.T) {
	for _, c := range []struct {
		length, airUsed int
		want            bool
	}{{10, 0, true}, {29, 0, false}, {10, 250, false}} {
		w := field()
		w.Fill(geom.P(-15, 3, 0), geom.P(-15+c.length, 4, 0), "water")
		w.Fill(geom.P(-15+c.length, 3, 0), geom.P(-15+c.length, 9, 0), "water")
		_, err := path.Find(w.World, geom.V(-14.5, 3, 0.5), path.Block{X: 15, Y: 10, Z: 5}, path.Options{AirUsed: c.airUsed})
		if (err == nil) != c.want {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAGoalBeyondTheLoadedChunksGivesAPartialRoute(t *testing.T) {
	route := find(t, field(), path.Column{X: 500}, path.Options{})
	if end := route.Steps[len(route.Steps)-1].Pos; !route.Partial || end != geom.P(15, 10, 0) {
		t.Errorf("the route ends at %v, partial %v", end, route.Partial)
	}
}

func TestEachGoalEndsWhereItSays(t *testing.T) {
	for _, c := range []struct {
		goal path.Goal
		want geom.Pos
	}{
		{east, geom.P(5, 10, 0)},
		{path.Column{X: 3, Z: 4}, geom.P(3, 10, 4)},
		{path.Near{Pos: geom.P(5, 10, 0), Radius: 3}, geom.P(2, 10, 0)},
		{path.Near{Pos: geom.P(5, 40, 0), Radius: 3, AnyHeight: true}, geom.P(2, 10, 0)},
		{path.Reach{X: 5, Y: 10}, geom.P(2, 10, 0)},
		{path.Any{east, path.Block{X: -9, Y: 10}}, geom.P(-9, 10, 0)},
		{path.Away{From: geom.V(-4.5, 10, 0.5), Radius: 5}, geom.P(-10, 10, 0)},
	} {
		if route := find(t, field(), c.goal, path.Options{}); route.Partial || route.Steps[len(route.Steps)-1].Pos != c.want {
			t.Errorf("%v: got %+v", c.goal, route)
		}
	}
}

func TestAFailureNamesTheObstacleAndTheWayForward(t *testing.T) {
	walled, locked := band(field(), 1, 10, 12, "stone"), band(field(), 1, 10, 12, "stone")
	locked.Put(geom.P(0, 10, 0), "iron_door[facing=east,half=lower]")
	locked.Put(geom.P(0, 11, 0), "iron_door[facing=east,half=upper]")
	for _, c := range []struct {
		world sampleworld.Terrain
		goal  path.Goal
		want  []string
	}{
		{walled, east, []string{"from -6 10 0", "-1 10 0", "the stone at 0 11 0", "mayDig", "mayPlace"}},
		{locked, east, []string{"iron_door", "does not open by hand"}},
		{band(field(), 2, 9, 9, "lava"), east, []string{"lava", "not safe to cross"}},
		{band(field(), 5, 0, 9, "air"), east, []string{"a drop", "0 10 0"}},
		{field(), path.Block{X: 5, Y: 8}, []string{"stone at 5 8 0 is in the way", "5 10 0"}},
		{field(), path.Block{X: 5, Y: 20}, []string{"nothing there to stand on", "5 10 0"}},
		{field(), path.Block{X: 5, Y: 900}, []string{"outside the world"}},
		{field(), path.Column{X: math.MaxInt}, []string{"nowhere in the world"}},
		{field(), path.Any{}, []string{"nowhere in the world"}},
		{field(), path.Away{Radius: math.NaN()}, []string{"nowhere in the world"}},
	} {
		_, err := path.Find(c.world.World, west, c.goal, path.Options{})
		for _, want := range c.want {
			if err == nil {
				t.Errorf("%v was reached", c.goal)
			} else if line := fault.From(err).Line(); !strings.Contains(line, want) {
				t.Errorf("%q lacks %q", line, want)
			}
		}
	}
}

func TestRecheckSeesAStepThatIsGone(t *testing.T) {
	w := field()
	steps := find(t, w, east, path.Options{}).Steps
	if step, ok := path.Recheck(w.World, steps[3], steps[4], path.Options{}); !ok || step.Feet != steps[4].Feet {
		t.Errorf("an unchanged step is %+v, %v", step, ok)
	}
	w.Put(steps[4].Pos.Down(), "lava")
	if _, ok := path.Recheck(w.World, steps[3], steps[4], path.Options{}); ok {
		t.Error("a step into lava is still good")
	}
}

func TestASearchInSlicesGivesTheSameRoute(t *testing.T) {
	w := band(field(), 2, 10, 14, "stone")
	search := path.NewSearch(w.World, west, east, digging)
	for calls := 1; !search.Advance(7); calls++ {
		if search.Expanded() > 7*calls {
			t.Fatalf("%d nodes in %d calls", search.Expanded(), calls)
		}
	}
	if route, err := search.Result(); err != nil || !reflect.DeepEqual(route, find(t, w, east, digging)) {
		t.Errorf("got %+v, %v", route, err)
	}
}

func TestASearchAllocatesNothingForANode(t *testing.T) {
	w, options := band(field(), 1, 0, 63, "bedrock"), digging
	options.Blocks = 64
	const nodes = 5000
	allocations := testing.AllocsPerRun(3, func() {
		if path.NewSearch(w.World, west, east, options).Advance(nodes) {
			t.Fatal("the search ended early")
		}
	})
	// A search that is dropped takes its tables with it, so these are the tables growing.
	if allocations > nodes/50 {
		t.Errorf("%d nodes take %v allocations", nodes, allocations)
	}
}
