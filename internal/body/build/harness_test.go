package build_test

import (
	"flag"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/build"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

var seeds = flag.Int("seeds", 4, "how many huts, and how many random designs, to build")

func worlds() int {
	if testing.Short() {
		return 1
	}
	return *seeds
}

// yard is an arena with a design. The ground of the flat one is at y 4.
type yard struct {
	*arena.Arena
	t      *testing.T
	design *build.Design
	// before and changes are the server's world when the last build began, and that build's ledger.
	before  *world.World
	changes []bot.Change
}

func newYard(t *testing.T, config arena.Config) *yard {
	a := arena.New(t, config)
	return &yard{Arena: a, t: t, design: build.NewDesign(a.Game)}
}

func (y *yard) fill(a, b geom.Pos, block string, shape build.Shape) {
	y.t.Helper()
	if err := y.design.Fill(a, b, block, shape); err != nil {
		y.t.Fatal(err)
	}
}

func (y *yard) put(pos geom.Pos, block string) { y.fill(pos, pos, block, build.Solid) }

func (y *yard) run(options build.Options) (result build.Result, err error) {
	y.t.Helper()
	job := y.Start(func(t *bot.Task) (err error) {
		result, err = build.Run(t, y.design, options)
		return err
	})
	y.before = y.World.Blocks().Snapshot()
	err = y.Finish(600*bot.TicksPerSecond, job)
	y.changes = job.Status().Changes
	y.t.Logf("%d placed and %d cleared in %s, with %d changes", result.Placed, result.Cleared, bot.Seconds(job.Status().Ticks), len(y.changes))
	return result, err
}

// build requires a complete build that leaves no scaffolding and the body unhurt.
func (y *yard) build(options build.Options) build.Result {
	y.t.Helper()
	result, err := y.run(options)
	if err != nil || !result.Complete || result.Scaffolding != nil || y.Bot.Self.Health < 20 {
		result.Changes = nil
		y.t.Fatalf("%v: %+v, with the body at %v and health %v", err, result, y.Bot.Body.Pos, y.Bot.Self.Health)
	}
	return result
}

func (y *yard) undo() build.Result {
	y.t.Helper()
	y.Sync()
	y.design = build.Reverse(y.Game, y.changes)
	return y.build(build.Options{})
}

// changed returns what the server holds wherever that differs from an earlier world, near the body.
func (y *yard) changed(since *world.World) map[geom.Pos]data.State {
	const radius = 24
	found, at := map[geom.Pos]data.State{}, y.Bot.Body.Pos.Block()
	for i := range 8 * radius * radius * radius {
		pos := at.Offset(i%(2*radius)-radius, i/(4*radius*radius)-radius, i/(2*radius)%(2*radius)-radius)
		if old, loaded := since.Lookup(pos); loaded && y.World.Loaded(pos) && y.World.State(pos) != old {
			found[pos] = y.World.State(pos)
		}
	}
	return found
}

// expectChanged requires that the last build changed so many blocks on the server, and no others.
func (y *yard) expectChanged(block string, count int) {
	y.t.Helper()
	changed := y.changed(y.before)
	for pos := range changed {
		if got := y.World.BlockName(pos); got != block {
			y.t.Errorf("the server has %s at %v", got, pos)
		}
	}
	if len(changed) != count {
		y.t.Errorf("%d blocks changed on the server, want %d", len(changed), count)
	}
}

func (y *yard) expect(pos geom.Pos, block string, properties ...string) {
	y.t.Helper()
	blocks, state := y.Game.Blocks(), y.World.State(pos)
	ok := blocks.Of(state).Name == block
	for i := 0; i < len(properties); i += 2 {
		ok = ok && blocks.Get(state, properties[i]) == properties[i+1]
	}
	if !ok {
		y.t.Errorf("the server has %s at %v, want %s %v", blocks.Format(state), pos, block, properties)
	}
}

// walkTo requires that the body can get somewhere without changing a block.
func (y *yard) walkTo(pos geom.Pos) {
	y.t.Helper()
	y.Must(1200, func(t *bot.Task) error {
		_, err := travel.Go(t, path.Block(pos), travel.Options{})
		return err
	})
}
