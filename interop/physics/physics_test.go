//go:build interop

// Package physics_test compares trajectories with those of prismarine-physics.
package physics_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/sampledata/sampleworld"
	"github.com/golem/golem/interop/peer"
)

const (
	runTicks  = 200
	tolerance = 1e-4
)

var runsEach = flag.Int("runs", 250, "runs for each version")

// controls is one tick's input, under the peer's names.
type controls struct {
	Forward bool    `json:"forward"`
	Back    bool    `json:"back"`
	Left    bool    `json:"left"`
	Right   bool    `json:"right"`
	Jump    bool    `json:"jump"`
	Sneak   bool    `json:"sneak"`
	Sprint  bool    `json:"sprint"`
	Yaw     float64 `json:"yaw"`
}

// run is random keys from a random place, with the blocks around the way that our body took.
type run struct {
	Start  geom.Vec     `json:"start"`
	Ticks  []controls   `json:"ticks"`
	Low    geom.Pos     `json:"low"`
	High   geom.Pos     `json:"high"`
	States []data.State `json:"states"`

	trace []geom.Vec
	wet   int // ticks
}

func newRun(w *world.World, start geom.Vec, random *rand.Rand) run {
	r, body := run{Start: start}, physics.NewBody(w.Game(), start)
	chance := func(p float64) bool { return random.Float64() < p }
	var keys physics.Input
	for range runTicks {
		if chance(0.1) {
			keys = physics.Input{
				Forward: chance(0.8), Back: chance(0.1), Left: chance(0.2), Right: chance(0.2),
				Jump: chance(0.4), Sneak: chance(0.15), Sprint: chance(0.5),
			}
			body.Look.Yaw = geom.WrapDegrees(body.Look.Yaw + float32(random.NormFloat64()*70))
		}
		// The peer has no swimming pose and no diving key, and leaves it to its caller when a sprint holds.
		pressed, ahead := keys, body
		if ahead.Step(w, keys); body.InWater || ahead.InWater {
			pressed.Sprint, pressed.Sneak = false, false
			r.wet++
		}
		body.Step(w, pressed)
		r.trace = append(r.trace, body.Pos)
		r.Ticks = append(r.Ticks, controls{
			pressed.Forward, pressed.Back, pressed.Left, pressed.Right, pressed.Jump, pressed.Sneak, body.Sprinting, float64(body.Look.Yaw),
		})
	}
	r.copyBlocks(w)
	return r
}

func (r *run) copyBlocks(w *world.World) {
	low, high := r.Start.Block(), r.Start.Block()
	for _, feet := range r.trace {
		at := feet.Block()
		low, high = geom.P(min(low.X, at.X), min(low.Y, at.Y), min(low.Z, at.Z)), geom.P(max(high.X, at.X), max(high.Y, at.Y), max(high.Z, at.Z))
	}
	r.Low, r.High = low.Offset(-2, -2, -2), high.Offset(2, 4, 2)
	for y := r.Low.Y; y <= r.High.Y; y++ {
		for z := r.Low.Z; z <= r.High.Z; z++ {
			for x := r.Low.X; x <= r.High.X; x++ {
				r.States = append(r.States, w.State(geom.P(x, y, z)))
			}
		}
	}
}

// agreement returns for how many ticks the peer's trace stays with ours.
func (r *run) agreement(theirs []geom.Vec) int {
	for tick, feet := range r.trace {
		if !(feet.Dist(theirs[tick]) <= tolerance) {
			return tick
		}
	}
	return runTicks
}

// A difference counts as explained only if it goes away when the peer is given the rule that it lacks,
// and a rule only if some run differs without it.
func TestTrajectoriesAgreeOnceThePeerHasTheGamesRules(t *testing.T) {
	needed := map[string]bool{}
	for _, c := range []struct{ version, terrain string }{
		{"1.16.5", "world-1.16"}, {"1.20.1", "world-1.18.1"}, {"1.21.4", "world-1.16"}, {"26.1", "world-1.18.1"},
	} {
		t.Run(c.version, func(t *testing.T) {
			terrain := sampleworld.Load(t, c.terrain, data.MustLoad(c.version))
			random, wet := rand.New(rand.NewPCG(1, uint64(terrain.Game().Protocol))), 0
			var runs []run
			for len(runs) < *runsEach {
				r := newRun(terrain.World, terrain.Surface(random).Feet().Add(geom.Vec{Y: 1}), random)
				if !slices.ContainsFunc(r.trace, func(feet geom.Vec) bool { return !terrain.Loaded(feet.Block()) }) {
					runs, wet = append(runs, r), wet+r.wet
				}
			}
			p := peer.Start(t, "physics.mjs")
			var rules []string
			p.Call("load", map[string]any{"version": c.version, "runs": runs}, &rules)
			trace := func(amendments []string) (traces [][]geom.Vec, whole int) {
				p.Call("trace", map[string]any{"amendments": amendments}, &traces)
				for i := range runs {
					whole += runs[i].agreement(traces[i]) / runTicks
				}
				return traces, whole
			}

			traces, whole := trace(rules)
			worst := 0.0
			for i, r := range runs {
				if tick := r.agreement(traces[i]); tick < runTicks {
					from := max(tick-3, 0)
					t.Errorf("run %d, tick %d, %+v:\nours   %.8f\ntheirs %.8f", i, tick, r.Ticks[tick], r.trace[from:tick+1], traces[i][from:tick+1])
				}
				worst = math.Max(worst, r.trace[runTicks-1].Dist(traces[i][runTicks-1]))
			}
			_, published := trace(nil)
			t.Logf("of %d runs (%d ticks in water), %d agree as published and %d with %d rules, ending at most %.1e apart", len(runs), wet, published, whole, len(rules), worst)
			for i, rule := range rules {
				if !needed[rule] {
					_, without := trace(slices.Delete(slices.Clone(rules), i, i+1))
					needed[rule] = without < whole
				}
			}
		})
	}
	for rule, shown := range needed {
		if !shown {
			t.Errorf("no run needs the rule %q", rule)
		}
	}
}
