// Package portal builds, repairs, lights and enters Nether portals, and gets down to an End portal and into it.
package portal

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// FrameSize is the obsidian in the smallest frame, which has no corners.
const FrameSize = 10

// Frame is the place of a Nether portal that is two blocks wide and three high.
type Frame struct {
	// Corner is the block inside it that is lowest in x, y and z.
	Corner geom.Pos `json:"corner"`
	AlongZ bool     `json:"alongZ,omitempty"`
}

// cell is a block in a frame's plane, counted from its Corner.
type cell struct{ along, up int }

var (
	rim     = []cell{{0, -1}, {1, -1}, {-1, 0}, {2, 0}, {-1, 1}, {2, 1}, {-1, 2}, {2, 2}, {0, 3}, {1, 3}}
	inside  = []cell{{0, 2}, {1, 2}, {0, 1}, {1, 1}, {0, 0}, {1, 0}}
	corners = []cell{{-1, -1}, {2, -1}, {-1, 3}, {2, 3}}
)

// at returns a cell, or the block that lies some way out of the plane from it.
func (f Frame) at(c cell, out int) geom.Pos {
	if f.AlongZ {
		return f.Corner.Offset(out, c.up, c.along)
	}
	return f.Corner.Offset(c.along, c.up, out)
}

func (f Frame) where(cells []cell, test func(geom.Pos) bool) (found []geom.Pos) {
	for _, c := range cells {
		if pos := f.at(c, 0); test(pos) {
			found = append(found, pos)
		}
	}
	return found
}

func name(w *world.World, pos geom.Pos) string { return w.Game().Blocks().Of(w.State(pos)).Name }

func is(w *world.World, pos geom.Pos, flags data.Flags) bool {
	return w.Game().Blocks().Is(w.State(pos), flags)
}

func vacant(w *world.World, pos geom.Pos) bool { return is(w, pos, data.Air|data.Replaceable) }

// Gaps returns where the frame lacks obsidian, from the bottom up. The crying kind does not count.
func (f Frame) Gaps(w *world.World) []geom.Pos {
	return f.where(rim, func(pos geom.Pos) bool { return name(w, pos) != "obsidian" })
}

// clutter returns what must be dug out of the frame and its gaps.
func (f Frame) clutter(w *world.World) []geom.Pos {
	return slices.Concat(
		f.where(inside, func(pos geom.Pos) bool { return !is(w, pos, data.Air) && name(w, pos) != "nether_portal" }),
		f.where(rim, func(pos geom.Pos) bool { return name(w, pos) != "obsidian" && !vacant(w, pos) }))
}

// Whole reports whether the frame is complete and holds nothing but a portal.
func (f Frame) Whole(w *world.World) bool { return len(f.Gaps(w))+len(f.clutter(w)) == 0 }

// Lit reports whether there is a portal in the frame.
func (f Frame) Lit(w *world.World) bool { return name(w, f.Corner) == "nether_portal" }

// walk lets the body dig and build its way about, but not in the frame.
func (f Frame) walk() travel.Options {
	return travel.Options{MayDig: true, MayPlace: true, Protected: func(pos geom.Pos) bool {
		return f.where(slices.Concat(rim, inside), func(at geom.Pos) bool { return at == pos }) != nil
	}}
}

// Build clears a frame's place and fills its gaps. It takes up to three blocks of travel.Rubble for corners to build against.
func Build(t *bot.Task, f Frame) error {
	obsidian := t.Game.Items().Named("obsidian")
	if have, need := t.Inventory.Count(obsidian), len(f.Gaps(t.World)); have < need {
		return fault.New(inventory.Missing, "the frame at %v takes %d obsidian, and there are %d", f.Corner, need, have).WithHint("loot more chests")
	}
	// An animal in the way is given so many seconds to wander off.
	const patience = 10
	waited := 0
	// Gravel may slide in, or a block be taken away, but not for ever.
	for range 4 * FrameSize {
		var err error
		if clutter := f.clutter(t.World); len(clutter) > 0 {
			_, err = gather.Dig(t, clutter[0], gather.Options{Travel: f.walk()})
		} else if pos, kind := f.next(t, obsidian); kind != nil {
			_, err = gather.Place(t, pos, kind, skill.PlaceOptions{}, f.walk())
		} else {
			break
		}
		if fault.Is(err, skill.Occupied) && waited < patience {
			waited, err = waited+1, t.Wait(bot.TicksPerSecond)
		}
		if err != nil {
			return err
		}
	}
	if !f.Whole(t.World) {
		return fault.New(fault.Failed, "the frame at %v could not be completed", f.Corner).WithHint("build it somewhere else")
	}
	return nil
}

// next returns the lowest gap that has a neighbour to build against, or else the corner that would give it one.
func (f Frame) next(t *bot.Task, obsidian *data.Item) (geom.Pos, *data.Item) {
	gaps := f.Gaps(t.World)
	for _, gap := range gaps {
		if !fault.Is(skill.CheckPlace(t, gap, obsidian, skill.PlaceOptions{}), skill.Unsupported) {
			return gap, obsidian
		}
	}
	for _, corner := range f.where(corners, func(pos geom.Pos) bool { return vacant(t.World, pos) }) {
		if slices.ContainsFunc(gaps, func(gap geom.Pos) bool { return gap.DistSq(corner) == 1 }) {
			return corner, travel.Spare(t.Bot)
		}
	}
	return geom.Pos{}, nil
}

// Lighter returns the flint and steel or the fire charge that a player carries, or nil.
func Lighter(b *bot.Bot) *data.Item {
	for _, name := range []string{"flint_and_steel", "fire_charge"} {
		if kind := b.Game.Items().Named(name); b.Inventory.Count(kind) > 0 {
			return kind
		}
	}
	return nil
}

// Light opens the portal in a whole frame.
func Light(t *bot.Task, f Frame) error {
	lighter := Lighter(t.Bot)
	if lighter == nil {
		return fault.New(inventory.Missing, "there is nothing to light the portal with").WithHint("craft flint_and_steel from an iron_ingot and a flint")
	}
	if _, err := travel.Go(t, beside{f}, f.walk()); err != nil {
		return err
	}
	if err := skill.Light(t, f.Corner, lighter); err != nil {
		return err
	}
	// A server may show the fire first.
	if lit, err := t.Until(bot.TicksPerSecond, func() bool { return f.Lit(t.World) }); err != nil || lit {
		return err
	}
	return fault.New(skill.NoEffect, "the fire at %v opened no portal", f.Corner).WithHint("the frame is not whole, or the server allows no portals here")
}
