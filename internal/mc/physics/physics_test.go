package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/data/datatest"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// lane is a strip of stone that runs south, with a body standing on it at y = 10.
type lane struct {
	*world.World
	body physics.Body
}

func newLane(version string) *lane {
	game := data.MustLoad(version)
	l := &lane{World: world.New(game, 0, 64), body: physics.NewBody(game, geom.V(0.5, 10, 0.5))}
	for i := range int32(2 * 12) {
		l.SetColumn(geom.ChunkPos{X: i%2 - 1, Z: i/2 - 1}, world.NewColumn(game, 0, 64))
	}
	l.fill(geom.P(-8, 9, -8), geom.P(8, 9, 170), "stone")
	l.hold(physics.Input{}, 2)
	return l
}

func (l *lane) fill(from, to geom.Pos, block string) {
	state := l.Game().Blocks().MustParse(block)
	for x := from.X; x <= to.X; x++ {
		for y := from.Y; y <= to.Y; y++ {
			for z := from.Z; z <= to.Z; z++ {
				l.SetState(geom.P(x, y, z), state)
			}
		}
	}
}

// hold presses keys for some ticks, and returns the highest that the feet came.
func (l *lane) hold(keys physics.Input, ticks int) (peak float64) {
	for range ticks {
		l.body.Step(l.World, keys)
		peak = max(peak, l.body.Pos.Y)
	}
	return peak
}

func eachVersion(t *testing.T, test func(*testing.T, *lane)) {
	versions := datatest.Versions()
	if testing.Short() {
		versions = versions[:1]
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) { test(t, newLane(version)) })
	}
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.6f, want %.6f", what, got, want)
	}
}

// The speeds are those that players have measured in the game, in blocks a second.
func TestSteadySpeeds(t *testing.T) {
	flood := func(l *lane) { l.fill(geom.P(-2, 10, -2), geom.P(2, 20, 60), "water") }
	fly := func(l *lane) { l.body.Pos.Y, l.body.OnGround, l.body.Flying = 30, false, true }
	for name, c := range map[string]struct {
		keys  physics.Input
		setup func(*lane)
		speed float64
	}{
		"walking":         {physics.Input{Forward: true}, nil, 4.317},
		"sprinting":       {physics.Input{Forward: true, Sprint: true}, nil, 5.612},
		"sneaking":        {physics.Input{Forward: true, Sneak: true}, nil, 1.295},
		"diagonally":      {physics.Input{Forward: true, Left: true}, func(l *lane) { l.body.Look.Yaw = 45 }, 4.405},
		"sprint-jumping":  {physics.Input{Forward: true, Sprint: true, Jump: true}, nil, 7.127},
		"too hungry":      {physics.Input{Forward: true, Sprint: true}, func(l *lane) { l.body.Food = 6 }, 4.317},
		"on soul sand":    {physics.Input{Forward: true}, func(l *lane) { l.fill(geom.P(0, 9, 0), geom.P(0, 9, 40), "soul_sand") }, 2.508},
		"under water":     {physics.Input{Forward: true}, flood, 1.96},
		"sprint-swimming": {physics.Input{Forward: true, Sprint: true}, flood, 3.918},
		"flying":          {physics.Input{Forward: true}, fly, 10.89},
		"flying fast":     {physics.Input{Forward: true, Sprint: true}, fly, 21.78},
	} {
		t.Run(name, func(t *testing.T) {
			eachVersion(t, func(t *testing.T, l *lane) {
				if c.setup != nil {
					c.setup(l)
				}
				l.hold(c.keys, 96)
				from := l.body.Pos
				l.hold(c.keys, 24)
				near(t, "the speed", l.body.Pos.Dist(from)*20/24, c.speed, 0.005)
			})
		})
	}
}

func TestAJumpHasTheHeightsThatServersKnow(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		for _, height := range []float64{0.41999998688697815, 0.7531999805212015, 1.001335979112147, 1.166109260938214, 1.2491870787446813} {
			l.hold(physics.Input{Jump: true}, 1)
			near(t, "the height", l.body.Pos.Y-10, height, 1e-13)
		}
		near(t, "the peak", l.hold(physics.Input{}, 7)-10, 1.2522, 1e-4)
		if !l.body.OnGround {
			t.Error("the jump lasts longer than 12 ticks")
		}
	})
}

func TestWhatCanBeSteppedOrJumpedOnto(t *testing.T) {
	for _, c := range []struct {
		block string
		jump  bool
		onTop float64 // 0 if it stops the body
	}{
		{"oak_slab", false, 0.5}, {"red_bed", false, 0.5625}, {"enchanting_table", false, 0},
		{"oak_stairs[facing=south]", false, 1}, {"oak_stairs[facing=north]", false, 0},
		{"stone", false, 0}, {"stone", true, 1}, {"oak_fence[east=true,west=true]", true, 0},
	} {
		t.Run(c.block, func(t *testing.T) {
			eachVersion(t, func(t *testing.T, l *lane) {
				l.fill(geom.P(0, 10, 2), geom.P(0, 10, 2), c.block)
				highest := 0.0
				for range 40 {
					if l.hold(physics.Input{Forward: true, Jump: c.jump && l.body.HitWall}, 1); l.body.OnGround {
						highest = max(highest, l.body.Pos.Y-10)
					}
				}
				near(t, "the highest footing", highest, c.onTop, 1e-9)
			})
		})
	}
}

func TestOnlyABodyInsideABlockIsPushedOut(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		for block, feet := range map[string]float64{"soul_sand": 10.875, "farmland": 10.9375, "stone": 10} {
			l.fill(geom.P(0, 10, 0), geom.P(0, 10, 0), block)
			l.body.Teleport(geom.V(0.6, feet, 0.5))
			if l.hold(physics.Input{}, 20); l.body.Pos.X != 0.6 != (block == "stone") {
				t.Errorf("from %s the body goes to %v", block, l.body.Pos)
			}
		}
	})
}

func TestSneakingStopsAtAnEdge(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		l.fill(geom.P(-2, 9, 2), geom.P(2, 9, 9), "air")
		l.hold(physics.Input{Forward: true, Sneak: true}, 80)
		near(t, "z", l.body.Pos.Z, 2.275, 0.025)
		near(t, "y", l.body.Pos.Y, 10, 0)
	})
}

func TestLadders(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		l.fill(geom.P(0, 10, 0), geom.P(0, 40, 0), "ladder[facing=north]")
		for _, c := range []struct {
			keys  physics.Input
			speed float64
		}{{physics.Input{Forward: true}, 2.352}, {physics.Input{Jump: true}, 2.352}, {physics.Input{Sneak: true}, 0}, {physics.Input{}, -3}} {
			l.hold(c.keys, 10)
			from := l.body.Pos.Y
			l.hold(c.keys, 20)
			near(t, "the climb in a second", l.body.Pos.Y-from, c.speed, 1e-3)
		}
	})
}

func TestSlimeBouncesAndBreaksAFall(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		l.fill(geom.P(0, 9, 0), geom.P(0, 9, 0), "slime_block")
		l.body.Teleport(geom.V(0.5, 20, 0.5))
		for l.hold(physics.Input{}, 1); !l.body.OnGround; {
			l.hold(physics.Input{}, 1)
		}
		near(t, "the fall that counts", l.body.Landed, 0, 0)
		if peak := l.hold(physics.Input{}, 20); peak < 15 || peak > 19 {
			t.Errorf("a fall from y 20 bounces to %.2f", peak)
		}
	})
}

func TestACurrentCarriesTheBodyDownhill(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		for z, level := range "01234567" {
			l.fill(geom.P(0, 10, z), geom.P(0, 10, z), "water[level="+string(level)+"]")
		}
		if l.hold(physics.Input{}, 40); l.body.Pos.Z < 2 || l.body.Pos.X != 0.5 {
			t.Errorf("the body is at %v", l.body.Pos)
		}
	})
}

func TestABodyWaitsForItsChunk(t *testing.T) {
	l := newLane("1.16.5")
	l.Unload(geom.ChunkPos{})
	l.hold(physics.Input{Forward: true}, 20)
	near(t, "the distance moved", l.body.Pos.Dist(geom.V(0.5, 10, 0.5)), 0, 0)
}

func TestABoatRowsAtEightBlocksASecond(t *testing.T) {
	eachVersion(t, func(t *testing.T, l *lane) {
		l.fill(geom.P(-4, 10, -4), geom.P(4, 11, 100), "water")
		boat := physics.NewBoat(l.Game(), geom.V(0.5, 13, 0.5), 0)
		for range 120 {
			boat.Step(l.World, physics.Input{Forward: true})
		}
		from := boat.Pos
		boat.Step(l.World, physics.Input{Forward: true})
		near(t, "the speed", 20*boat.Pos.Dist(from), 8, 0.01)
		near(t, "the draught", 11+8.0/9-boat.Pos.Y, 0.366, 0.01)
	})
}

func TestNoKeysTakeABodyIntoABlock(t *testing.T) {
	clutter := []string{"stone", "oak_slab", "oak_stairs[facing=east]", "oak_fence", "ladder", "water", "cobweb", "snow[layers=3]", "slime_block"}
	eachVersion(t, func(t *testing.T, empty *lane) {
		rapid.Check(t, func(t *rapid.T) {
			l := &lane{empty.Snapshot(), empty.body}
			for range 40 {
				at := geom.P(rapid.IntRange(-3, 3).Draw(t, "x"), rapid.IntRange(10, 12).Draw(t, "y"), rapid.IntRange(1, 5).Draw(t, "z"))
				l.fill(at, at, rapid.SampledFrom(clutter).Draw(t, "block"))
			}
			for range 12 {
				l.body.Look.Yaw = rapid.Float32Range(-100, 100).Draw(t, "yaw")
				keys := rapid.Make[physics.Input]().Draw(t, "keys")
				for range 6 {
					if l.hold(keys, 1); !l.body.Pos.Finite() || !l.body.Clear(l.World, geom.Vec{}) {
						t.Fatalf("the body is inside a block at %v", l.body.Pos)
					}
				}
			}
		})
	})
}

func TestANeckKeepsItsLimitsAndSettles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		neck := physics.Neck{MaxSpeed: 240, MaxAccel: 960}
		var view, want, rate geom.Rotation
		for _, ticks := range append(rapid.SliceOfN(rapid.IntRange(1, 20), 0, 8).Draw(t, "ticks"), 40) {
			want = geom.Rotation{Yaw: rapid.Float32Range(-180, 180).Draw(t, "yaw"), Pitch: rapid.Float32Range(-90, 90).Draw(t, "pitch")}
			for range ticks {
				next := neck.Turn(view, want)
				turn := geom.Rotation{Yaw: next.Yaw - view.Yaw, Pitch: next.Pitch - view.Pitch}
				if max(turn.Yaw, -turn.Yaw, turn.Pitch, -turn.Pitch) > 12 ||
					max(turn.Yaw-rate.Yaw, rate.Yaw-turn.Yaw, turn.Pitch-rate.Pitch, rate.Pitch-turn.Pitch) > 2.4 {
					t.Fatalf("turned by %v after %v", turn, rate)
				}
				view, rate = next, turn
			}
		}
		if view.Direction().Dist(want.Direction()) > 1e-3 {
			t.Fatalf("looks at %v, not %v", view, want)
		}
	})
}

// romp sprints and jumps in a circle, over slabs and into walls.
func romp() func() {
	l := newLane("1.21.4")
	l.fill(geom.P(-3, 10, -3), geom.P(-1, 10, 3), "oak_slab")
	l.fill(geom.P(-6, 10, 4), geom.P(6, 12, 4), "stone")
	l.fill(geom.P(-6, 10, -4), geom.P(6, 12, -4), "stone")
	return func() {
		l.body.Look.Yaw = geom.WrapDegrees(l.body.Look.Yaw + 7)
		l.body.Step(l.World, physics.Input{Forward: true, Sprint: true, Jump: l.body.Look.Yaw > 90})
		if math.Abs(l.body.Pos.X) > 6 {
			l.body.Teleport(geom.V(0.5, 10, 0.5))
		}
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	tick := romp()
	if n := testing.AllocsPerRun(1, func() {
		for range 500 {
			tick()
		}
	}); n != 0 {
		t.Errorf("500 ticks allocate %v times", n)
	}
}

func BenchmarkTick(b *testing.B) {
	for tick := romp(); b.Loop(); {
		tick()
	}
}
