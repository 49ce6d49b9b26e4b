package reflex

import (
	"fmt"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// Package path keeps out of lava and refuses a dive that the breath will not last. A body that is
// already in such trouble needs the shortest way out at any price, which this file finds.

const (
	// The most cells that are looked at for air, and for a way out of the heat.
	airCells  = 4000
	fireCells = 400
	// strokeTicks is how long swimming a block takes, and spareAir the breath to have left at the surface.
	strokeTicks = 10
	spareAir    = 30
	escapeTicks = 20 * bot.TicksPerSecond
)

func (r *Reflexes) shortOfAir() bool {
	b := r.bot
	if !b.Body.EyesInWater || b.Ticks%strokeTicks != 0 || b.Self.Air() > state.FullAir*2/3 {
		return false
	}
	way := wayToAir(b)
	if way == nil {
		return b.Self.Air() <= spareAir
	}
	return b.Self.Air() <= spareAir+strokeTicks*len(way)
}

func wayToAir(b *bot.Bot) []geom.Pos {
	return wayOut(b, airCells, func(feet geom.Pos) bool { return !is(b, feet.Up(), data.Water) })
}

func surface(t *bot.Task) (string, error) {
	air := t.Self.Air()
	err := escape(t, "air", wayToAir, func() bool { return !t.Body.EyesInWater })
	for at, start := t.Body.Pos, t.Now(); err == nil && t.Self.Air() < state.FullAir && t.Now()-start < escapeTicks; {
		t.Keys = pilot.Stay(t.World, &t.Body, at)
		err = t.Tick()
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("came up for air at %v, with %s of breath left", t.Body.Pos.Block(), bot.Seconds(max(air, 0))), nil
}

func (r *Reflexes) scorched() bool {
	b := r.bot
	if b.Self.Vehicle != nil || b.Self.Effect("fire_resistance") > 0 {
		return false
	}
	return heat(b) != "" || b.Self.Flag(proto.FlagOnFire) && !b.Body.InWater && b.Ticks%strokeTicks == 0 && wayToWater(b) != nil
}

// heat names the block that is burning the body, or is "".
func heat(b *bot.Bot) string {
	box, blocks := b.Body.Box().Grow(-1e-3, 0, -1e-3), b.Game.Blocks()
	for _, corner := range [...]geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y, Z: box.Min.Z}, {X: box.Min.X, Y: box.Min.Y, Z: box.Max.Z}, {X: box.Max.X, Y: box.Min.Y, Z: box.Max.Z}} {
		if here := b.World.State(corner.Block()); blocks.Is(here, data.Fire|data.Lava) {
			return blocks.Of(here).Name
		}
	}
	// Lava or fire below a body that stands over an edge does not reach it.
	floor := b.World.State(b.Body.Pos.Add(geom.Vec{Y: -0.2}).Block())
	if b.Body.OnGround && !b.Body.Sneaking && blocks.Is(floor, data.Harmful) && !blocks.Is(floor, data.NoCollision) {
		return blocks.Of(floor).Name
	}
	if b.Body.InLava {
		return "lava"
	}
	return ""
}

func wayToWater(b *bot.Bot) []geom.Pos {
	return wayOut(b, fireCells, func(feet geom.Pos) bool { return is(b, feet, data.Water) })
}

func wayToCool(b *bot.Bot) []geom.Pos {
	return wayOut(b, fireCells, func(feet geom.Pos) bool { return !harmful(b, feet) })
}

func leaveFire(t *bot.Task) (string, error) {
	if source := heat(t.Bot); source != "" {
		cool := func() bool { return heat(t.Bot) == "" && pilot.Steady(t.World, &t.Body) }
		if err := escape(t, "safe ground", wayToCool, cool); err != nil {
			return "", err
		}
		return fmt.Sprintf("got out of the %s, to %v; health %.3g", source, t.Body.Pos.Block(), t.Self.Health), nil
	}
	if err := escape(t, "water", wayToWater, func() bool { return !t.Self.Flag(proto.FlagOnFire) }); err != nil {
		return "", err
	}
	return fmt.Sprintf("stopped burning at %v; health %.3g", t.Body.Pos.Block(), t.Self.Health), nil
}

// escape follows a way until the body is safe, looking for it anew from each cell.
func escape(t *bot.Task, to string, find func(*bot.Bot) []geom.Pos, safe func() bool) error {
	var way []geom.Pos
	for start := t.Now(); !safe(); {
		if way == nil || cell(t.Bot) != way[0] {
			// In the middle of a jump there may be no way from here, and the old one holds.
			if fresh := find(t.Bot); fresh != nil && (way == nil || pilot.Steady(t.World, &t.Body)) {
				way = fresh
			}
		}
		if way == nil || t.Now()-start > escapeTicks {
			return fault.New(path.NoRoute, "there is no open way from %v to %s", t.Body.Pos.Block(), to).WithHint("dig a way out at once")
		}
		next := way[min(1, len(way)-1)]
		rise := float64(next.Y) - t.Body.Pos.Y
		t.Keys = pilot.Stay(t.World, &t.Body, linedUp(t.Body.Pos, way[0], next))
		t.Keys.Jump = rise > 0.1 || len(way) == 1 && t.Body.InWater || rise > -0.1 && !t.Body.OnGround
		if err := t.Tick(); err != nil {
			return err
		}
	}
	return nil
}

// linedUp returns where to steer: to the next cell, but first to the middle of this one if a shoulder
// would catch on the corner.
func linedUp(feet geom.Vec, here, next geom.Pos) geom.Vec {
	const clearance = 0.2
	if off := feet.Sub(here.Feet()); here.X == next.X && math.Abs(off.X) > clearance || here.Z == next.Z && math.Abs(off.Z) > clearance {
		return here.Feet()
	}
	return next.Feet()
}

// cell is the block that the feet are in, or stand nearly at the top of.
func cell(b *bot.Bot) geom.Pos {
	feet := b.Body.Pos.Block()
	if !is(b, feet, data.NoCollision) && is(b, feet.Up(), data.NoCollision) {
		return feet.Up()
	}
	return feet
}

// wayOut returns the fewest cells from the body's own to one that is wanted, or nil. It goes into
// harm only from harm.
func wayOut(b *bot.Bot, limit int, wanted func(feet geom.Pos) bool) []geom.Pos {
	type node struct {
		pos    geom.Pos
		parent int
	}
	nodes, seen := []node{{cell(b), -1}}, map[geom.Pos]bool{cell(b): true}
	for i := 0; i < min(len(nodes), limit); i++ {
		from := nodes[i].pos
		if wanted(from) && (i > 0 || held(b, from)) {
			var way []geom.Pos
			for ; i >= 0; i = nodes[i].parent {
				way = append(way, nodes[i].pos)
			}
			slices.Reverse(way)
			return way
		}
		for _, face := range [...]geom.Face{geom.Up, geom.North, geom.East, geom.South, geom.West, geom.Down} {
			if to, ok := move(b, from, face); ok && !seen[to] && (!harmful(b, to) || harmful(b, from)) {
				seen[to], nodes = true, append(nodes, node{to, i})
			}
		}
	}
	return nil
}

// move returns where a step or a stroke ends: level, a block up, or a short drop down.
func move(b *bot.Bot, from geom.Pos, face geom.Face) (to geom.Pos, ok bool) {
	to = from.Side(face)
	if face == geom.Up || face == geom.Down {
		return to, roomy(b, to) && held(b, to)
	}
	if !roomy(b, to) {
		return to.Up(), roomy(b, to.Up()) && roomy(b, from.Up()) && !is(b, to, data.Oversized)
	}
	for range 3 {
		if held(b, to) {
			return to, true
		}
		to = to.Down()
	}
	return to, false
}

func is(b *bot.Bot, pos geom.Pos, flags data.Flags) bool {
	return b.Game.Blocks().Is(b.World.State(pos), flags)
}

func roomy(b *bot.Bot, feet geom.Pos) bool {
	return b.World.Loaded(feet) && is(b, feet, data.NoCollision) && is(b, feet.Up(), data.NoCollision)
}

func held(b *bot.Bot, feet geom.Pos) bool {
	return is(b, feet, data.Water|data.Lava) || !is(b, feet.Down(), data.NoCollision)
}

func harmful(b *bot.Bot, feet geom.Pos) bool {
	return is(b, feet.Down(), data.Harmful) || is(b, feet, data.Harmful) || is(b, feet.Up(), data.Harmful)
}
