package pilot_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata/sampleworld"
)

var seeds = flag.Int("seeds", 40, "cluttered fields to cross")

var slowNeck = physics.Neck{MaxSpeed: 240, MaxAccel: 960}

func moverAt(w *world.World, feet geom.Vec) pilot.Mover {
	m := pilot.Mover{Body: physics.NewBody(w.Game(), feet)}
	m.Play(w, pilot.Frame{})
	m.Play(w, pilot.Frame{})
	return m
}

// fly plays legs along steps until the last, or until one cannot be found. It returns the steps left.
func fly(tb testing.TB, p *pilot.Pilot, w *world.World, m *pilot.Mover, steps []path.Step) (left []path.Step, ticks int) {
	for halts := 0; len(steps) > 1 && halts <= 2; halts++ {
		leg, ok := p.Next(w, *m, steps[:min(len(steps), pilot.Horizon+2)])
		if !ok {
			break
		}
		for _, frame := range leg.Frames {
			if m.Play(w, frame); m.Pos != frame.Pos || m.Landed > 3 || path.Hazard(w, &m.Body, false) {
				tb.Fatalf("at %v, rehearsed as %v, after a fall of %.1f", m.Pos, frame.Pos, m.Landed)
			}
		}
		if steps, ticks = steps[leg.Steps:], ticks+len(leg.Frames); leg.Steps > 0 {
			halts = -1
		}
	}
	return steps, ticks
}

func route(tb testing.TB, w *world.World, from geom.Vec, goal path.Goal) []path.Step {
	tb.Helper()
	found, err := path.Find(w, from, goal, path.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return found.Steps
}

func TestOpenGroundIsCrossedFasterThanASprintAndEndsAtRest(t *testing.T) {
	w := sampleworld.Field(data.Latest()).World
	m, goal := moverAt(w, geom.V(-14.5, 10, -14.5)), geom.P(14, 10, 14)
	sprint := int(m.Pos.Dist(goal.Feet()) / 5.612 * 20)
	if _, ticks := fly(t, new(pilot.Pilot), w, &m, route(t, w, m.Pos, path.Block(goal))); ticks > sprint {
		t.Errorf("took %d ticks, and a sprint takes %d", ticks, sprint)
	}
	for range 20 {
		m.Play(w, pilot.Frame{})
	}
	if m.Pos.Dist(goal.Feet()) > 0.3 {
		t.Errorf("came to rest at %v", m.Pos)
	}
}

func TestAJumpThatWouldFallShortIsNotMade(t *testing.T) {
	w := sampleworld.Field(data.Latest())
	w.Fill(geom.P(0, 0, -16), geom.P(2, 9, 15), "air")
	for speed, want := range map[float64]bool{0.1: true, 0.02: false} {
		m := moverAt(w.World, geom.V(-3.5, 10, 0.5))
		m.MovementSpeed = speed
		fly(t, new(pilot.Pilot), w.World, &m, route(t, w.World, m.Pos, path.Block{X: 5, Y: 10}))
		if m.Pos.Y != 10 || m.Pos.X > 3 != want {
			t.Errorf("with speed %v the body ends at %v", speed, m.Pos)
		}
	}
}

func TestALegNoLongerHoldsWhenItsWayChanges(t *testing.T) {
	w, p := sampleworld.Field(data.Latest()), new(pilot.Pilot)
	m := moverAt(w.World, geom.V(0.5, 10, 0.5))
	leg, _ := p.Next(w.World, m, route(t, w.World, m.Pos, path.Block{X: 3, Y: 10}))
	if w.Put(geom.P(2, 10, 3), "fire"); !p.Holds(w.World, m, leg.Frames) {
		t.Error("a fire to one side spoils the leg")
	}
	if w.Put(geom.P(2, 10, 0), "fire"); p.Holds(w.World, m, leg.Frames) {
		t.Error("the leg leads through fire")
	}
}

func TestAWaitingBodyHoldsOnToAVine(t *testing.T) {
	w := sampleworld.Field(data.Latest())
	w.Fill(geom.P(0, 20, 0), geom.P(0, 22, 0), "vine[north=true]")
	m := moverAt(w.World, geom.V(0.5, 21.5, 0.5))
	for range 40 {
		m.Step(w.World, pilot.Stay(w.World, &m.Body, geom.V(0.5, 21, 0.5)))
	}
	if m.Pos.Y < 21 {
		t.Errorf("slid to %v", m.Pos)
	}
}

var clutter = []string{
	"stone", "stone", "stone", "air", "air", "air", "oak_slab", "oak_slab[type=top]", "oak_stairs[facing=east]", "oak_stairs[facing=north]",
	"oak_stairs[facing=west,half=top]", "oak_fence", "cobblestone_wall", "glass_pane", "snow[layers=4]", "white_carpet", "ice", "soul_sand",
	"honey_block", "slime_block", "cactus", "magma_block", "chest", "iron_trapdoor", "anvil", "lantern", "hopper", "red_bed", "ladder", "farmland",
}

// The planner reasons about cells and the pilot about the real body, so now and then a move is banned
// and another way found. That must be rare, and must never hurt.
func TestNearlyEveryPlannedMoveCanBeMade(t *testing.T) {
	made, balked := 0, 0
	for seed := range uint64(*seeds) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := sampleworld.Field(data.MustLoad([]string{"1.16.5", "26.1"}[seed%2]))
		for range 1500 {
			w.Put(geom.P(random.IntN(24)-12, 8+random.IntN(4), random.IntN(32)-16), clutter[random.IntN(len(clutter))])
		}
		m, p, options := moverAt(w.World, geom.V(-14.5, 10, 0.5)), new(pilot.Pilot), path.Options{}
		if seed%4 > 1 {
			m.Neck = slowNeck
		}
		for goal := (path.Block{X: 14, Y: 10}); !goal.Reached(w.World, m.Pos); {
			found, err := path.Find(w.World, m.Pos, goal, options)
			if err != nil || len(options.Banned) > 8 {
				t.Errorf("seed %d: at %v after %v: %v", seed, m.Pos, options.Banned, err)
				break
			}
			left, _ := fly(t, p, w.World, &m, found.Steps)
			if made += len(found.Steps) - len(left); len(left) > 1 {
				options.Banned, balked = append(options.Banned, path.Link{From: left[0].Pos, To: left[1].Pos}), balked+1
				t.Logf("seed %d: at %v, no %v from %s to %s", seed, m.Pos, left[1].Move, describe(w, left[0]), describe(w, left[1]))
			}
		}
	}
	if t.Logf("%d moves made, %d given up", made, balked); balked*100 > made {
		t.Error("more than one move in a hundred was given up")
	}
}

func describe(w sampleworld.Terrain, step path.Step) string {
	name := func(at geom.Pos) string { return w.Game().Blocks().Format(w.State(at)) }
	return fmt.Sprintf("%v (%s over %s)", step.Feet, name(step.Pos), name(step.Pos.Down()))
}

func TestALegAllocatesNothing(t *testing.T) {
	w, p := sampleworld.Field(data.Latest()), new(pilot.Pilot)
	w.Fill(geom.P(0, 10, -16), geom.P(1, 10, 15), "stone")
	start := moverAt(w.World, geom.V(-9.5, 10, 0.5))
	steps := route(t, w.World, start.Pos, path.Block{X: 9, Y: 10})
	var m pilot.Mover
	if n := testing.AllocsPerRun(3, func() { m = start; fly(t, p, w.World, &m, steps) }); n != 0 {
		t.Errorf("a route takes %v allocations", n)
	}
}

// BenchmarkRoute rehearses and plays 300 blocks of forest and hills.
func BenchmarkRoute(b *testing.B) {
	w, p := sampleworld.Load(b, "world-1.18.1", data.MustLoad("1.21.4")), new(pilot.Pilot)
	start := moverAt(w.World, w.Ground(-150, 0).Feet())
	steps, ticks := route(b, w.World, start.Pos, path.Column{X: 150}), 0
	b.ReportAllocs()
	for b.Loop() {
		m := start
		left, taken := fly(b, p, w.World, &m, steps)
		if ticks += taken; len(left) > 1 {
			b.Fatalf("stopped at %v", m.Pos)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(ticks), "ns/tick")
}
