package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// changesPerCell bounds the work on a cell that will not stay as it is made, under falling sand for one.
	changesPerCell = 8
	// setbacks is how many cells in a row may fail before a stage ends, as all do in a protected area.
	setbacks = 32
	// idleRounds is how often the cells that a mob stands in are tried again, a pause apart.
	idleRounds, pauseTicks = 5, 60
	// settleTicks is the time for sand to start falling, and for a drop to be ready to pick up.
	settleTicks = 12
)

// Options says what a build may do. The zero value clears only land and plants.
type Options struct {
	// Replace allows digging out whatever else is in the design's cells, though not someone's chest or furnace.
	Replace bool
	// Approach is how to get to the site. Once there, the body breaks nothing outside the design.
	Approach travel.Options
}

// builder is a build in progress.
type builder struct {
	site
	t     *bot.Task
	order []geom.Pos
	// already holds the cells that were right when first seen, and visited the chunks that were walked to.
	already map[geom.Pos]bool
	visited map[geom.ChunkPos]bool
	// changes counts what has been done to each cell, and setback says why it could not be finished.
	changes map[geom.Pos]int
	setback map[geom.Pos]error
	// jostled holds the cells whose refusal has once been put down to a mob.
	jostled map[geom.Pos]bool
	// scaffolds maps each block that has to come down again to itself as it was placed.
	scaffolds map[geom.Pos]data.State
	ledger    int // entries of the job's ledger that have been looked through for scaffolds
	margin    int // how far from the design counts as having got away; 0 if the body never could
	roof      map[column]int
	reserved  map[string]int // the materials that scaffolding must leave
	tower     *geom.Pos      // its lowest block
	advanced  bool           // a cell of the design has been changed in this round
	inPit     bool           // the last change needed the wider licence
	dug       bool           // drops may be lying about
}

// Run builds a design. The result is read from the world when the work ends, for whatever reason. If
// anything is missing, the error is Incomplete, or whatever stopped the task.
func Run(t *bot.Task, design *Design, options Options) (Result, error) {
	b := &builder{
		t: t, already: map[geom.Pos]bool{}, visited: map[geom.ChunkPos]bool{}, jostled: map[geom.Pos]bool{},
		changes: map[geom.Pos]int{}, setback: map[geom.Pos]error{}, scaffolds: map[geom.Pos]data.State{},
	}
	err := design.check(t.Bot)
	if err == nil {
		b.site = newSite(t.Bot, design, options)
		err = b.approach(options.Approach)
	}
	start := len(t.Changes())
	b.site, b.ledger = newSite(t.Bot, design, options), start
	b.order = b.design.positions()
	b.roof = roofOf(b.design, b.order)
	b.look()
	if err == nil {
		err = b.work()
	}
	b.noteScaffolds()
	b.look()
	result := b.result()
	result.Changes = t.Changes()[start:]
	return result, cmp.Or(err, b.verdict(result))
}

func (b *builder) work() error {
	for idle := 0; idle <= idleRounds; {
		b.advanced = false
		b.look()
		b.reserved = b.materials()
		for _, stage := range [...]func() error{b.clear, func() error { return b.collect(anywhere) }, b.raise} {
			if err := stage(); err != nil {
				return err
			}
		}
		if b.advanced {
			clear(b.visited)
			if err := b.t.Wait(settleTicks); err != nil {
				return err
			}
			continue
		}
		if b.moveOn() {
			continue
		}
		if !slices.ContainsFunc(b.order, func(pos geom.Pos) bool { return fault.Is(b.setback[pos], skill.Occupied) && !b.done(pos) }) {
			break
		}
		idle++
		if err := b.t.Wait(pauseTicks); err != nil {
			return err
		}
	}
	return b.tidy()
}

// moveOn walks towards a cell that is unfinished and out of view, and reports whether there was one.
func (b *builder) moveOn() bool {
	i := slices.IndexFunc(b.order, func(pos geom.Pos) bool {
		if b.t.World.Loaded(pos) || b.visited[pos.Chunk()] || b.done(pos) {
			return false
		}
		kind, count := b.needs(pos)
		return count == 0 || b.stock(kind) > 0
	})
	if i < 0 || b.tidy() != nil {
		return false
	}
	b.visited[b.order[i].Chunk()] = true
	return b.walk(path.Near{Pos: b.order[i], Radius: siteRadius, AnyHeight: true}, travel.Options{Fly: b.t.Body.MayFly}) == nil
}

// clear digs out what is in the way, but not to leave a hole that there is no block for.
func (b *builder) clear() error {
	var cells []geom.Pos
	allotted := map[*data.Item]int{}
	for _, pos := range b.order {
		kind, count := b.needs(pos)
		if allotted[kind] += count; b.obstructed(pos) && b.mayClear(pos) && (count == 0 || allotted[kind] <= b.stock(kind)) {
			cells = append(cells, pos)
		}
	}
	slices.Reverse(cells)
	_, err := b.sweep(cells, b.obstructed, b.exposed, b.digCell)
	return err
}

func (b *builder) mayClear(pos geom.Pos) bool {
	return b.changes[pos] > 0 || b.isScaffold(pos) || b.forbidden(pos) == nil
}

// raise places whatever has something to go against. When nothing has, it props up the lowest block.
func (b *builder) raise() error {
	open := func(pos geom.Pos) bool {
		kind, count := b.needs(pos)
		return !b.done(pos) && !b.obstructed(pos) && (b.onlySwung(pos) || count > 0 && b.stock(kind) > 0)
	}
	cells := slices.Clone(b.order)
	for failures := 0; failures < setbacks; {
		var err error
		if cells, err = b.sweep(cells, open, b.supported, b.placeCell); err != nil {
			return err
		}
		i := slices.IndexFunc(cells, func(pos geom.Pos) bool {
			return b.t.World.Loaded(pos) && !b.supported(pos) && !held(b.blocks, b.wanted(pos))
		})
		if i < 0 {
			break
		}
		pos := cells[i]
		if cells = slices.Delete(cells, i, i+1); !b.attempt(pos, b.propCell) {
			failures++
		}
	}
	return b.t.Stopping()
}

// sweep works through cells that are sorted by height, a layer at a time, and returns
// those that never became ready. Each is tried once.
func (b *builder) sweep(cells []geom.Pos, open, ready func(geom.Pos) bool, work func(geom.Pos) error) ([]geom.Pos, error) {
	cells = slices.DeleteFunc(cells, func(pos geom.Pos) bool { return !open(pos) })
	for failures := 0; failures < setbacks && b.t.Stopping() == nil; {
		best := b.next(cells, ready)
		if best < 0 {
			return slices.DeleteFunc(cells, func(pos geom.Pos) bool { return !open(pos) }), nil
		}
		pos := cells[best]
		switch cells = slices.Delete(cells, best, best+1); {
		case !open(pos):
		case b.attempt(pos, work):
			failures = 0
		default:
			failures++
		}
	}
	return nil, b.t.Stopping()
}

// next chooses among the ready cells of the first layer that has any. Of those in reach it takes the
// farthest, which nearer blocks would hide; failing that, the nearest.
func (b *builder) next(cells []geom.Pos, ready func(geom.Pos) bool) (best int) {
	best, least, eye := -1, math.Inf(1), b.t.Body.Eye()
	for i, pos := range cells {
		if best >= 0 && pos.Y != cells[best].Y {
			break
		}
		rank := pos.Center().Dist(eye)
		if rank < b.t.Self.BlockReach() && vacant(b.blocks, b.now(pos)) && path.Reach(pos).Reached(b.t.World, b.t.Body.Pos) {
			rank = -rank
		}
		if rank < least && b.t.World.Loaded(pos) && ready(pos) {
			best, least = i, rank
		}
	}
	return best
}

// attempt works on a cell, unless that has proved futile, and keeps the reason for a failure.
func (b *builder) attempt(pos geom.Pos, work func(geom.Pos) error) bool {
	if b.changes[pos] >= changesPerCell || fault.Is(b.setback[pos], skill.Refused) {
		return false
	}
	if err := work(pos); err != nil {
		if !bot.Stopped(err) {
			b.setback[pos] = err
		}
		return false
	}
	delete(b.setback, pos)
	b.lastSeen[pos] = b.now(pos)
	if side, _, paired := otherHalf(b.blocks, b.now(pos)); paired {
		b.lastSeen[pos.Side(side)] = b.now(pos.Side(side))
	}
	b.changes[pos]++
	if _, designed := b.design.cells[pos]; designed {
		b.advanced = true
	}
	return true
}

// collect picks up the blocks that digging has dropped, which the build or its undoing may need. It leaves
// those that lie where the body could not come back from.
func (b *builder) collect(l licence) error {
	if !b.dug || b.creative() {
		return nil
	}
	b.dug = false
	if err := b.t.Wait(settleTicks); err != nil {
		return err
	}
	const scatter, sight = 5, 64 // blocks from the design, and from the body
	for _, e := range b.t.Entities.Near(b.t.Body.Pos, sight) {
		if e.Gone || e.Type.Name != "item" || e.Item().Empty() || e.Item().Item.Block == "" || b.design.gap(e.Pos.Block()) > scatter {
			continue
		}
		if b.trap(b.t.World.Snapshot(), e.Pos, l, nil) == nil {
			if _, err := gather.Collect(b.t, e.Pos, 1, nil, travel.Options{}); err != nil {
				return err
			}
		}
	}
	return b.t.Stopping()
}

// tidy takes the scaffolding down and leaves the body free.
func (b *builder) tidy() error {
	for range changesPerCell {
		if err := b.climbOut(); err != nil {
			return err
		}
		before := len(b.t.Changes())
		if err := b.strike(b.standing()); err != nil {
			return err
		}
		if len(b.t.Changes()) == before {
			break
		}
	}
	return b.collect(outside)
}
