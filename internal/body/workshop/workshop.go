// Package workshop works at blocks that have a window: it crafts, smelts, and fills and empties chests.
//
// It walks to the block, or puts down a crafting table or furnace that is carried when none is near.
// Counts are read from what the server sent; only those of work that was stopped include the clicks
// that were still under way. However work ends, no window stays open and nothing stays on the cursor.
package workshop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
)

// Why work could not begin, besides the codes of package inventory.
const (
	NoRecipe fault.Code = "no_recipe"
	// NoStation means that no crafting table or furnace could be reached or placed.
	NoStation fault.Code = "no_station"
	NoFuel    fault.Code = "no_fuel"
)

// Workshop is the stations of one job. The zero value works.
type Workshop struct {
	// Travel says how it may get to a block. With MayDig it also cuts a niche for a station in a tight spot.
	Travel travel.Options
	// Range is how many blocks away a standing station may be. Zero means 16.
	Range int

	// placed are the stations that it has put down, which stand until PackUp.
	placed  []station
	firings []*Firing
}

// persist starts work again when a reflex has spoilt it by closing its window or moving the body.
func persist(t *bot.Task, work func() error) error {
	for {
		interruptions := t.Interruptions()
		switch err := work(); {
		case err == nil, t.Interruptions() == interruptions:
			return err
		case t.Stopping() != nil:
			return t.Stopping()
		}
	}
}

// closing runs work in the current window, and then closes it.
func closing(t *bot.Task, work func() error) error {
	err := work()
	if err == nil && t.Windows.Open == nil {
		return inventory.Tidy(t)
	}
	return cmp.Or(err, inventory.Close(t))
}

// open walks to a block that holds items, and opens it.
func (w *Workshop) open(t *bot.Task, pos geom.Pos, kinds ...window.Kind) error {
	if t.World.Loaded(pos) && !holdsItems(t.BlockAt(pos).Name) {
		return notAContainer(t, pos) // so as not to walk there for nothing
	}
	if err := gather.Reach(t, pos, w.Travel); err != nil {
		return err
	}
	if !holdsItems(t.BlockAt(pos).Name) {
		return notAContainer(t, pos) // a click would place what is in hand
	}
	return openHere(t, pos, kinds...)
}

func holdsItems(block string) bool {
	return slices.ContainsFunc([]string{"chest", "barrel", "shulker_box", "hopper", "dispenser", "dropper", "furnace", "smoker"},
		func(kind string) bool { return strings.HasSuffix(block, kind) })
}

func notAContainer(t *bot.Task, pos geom.Pos) error {
	return fault.New(fault.NotFound, "there is %s at %v, not a container", t.BlockAt(pos).Name, pos).
		WithHint("find a chest, barrel, shulker box, hopper, dispenser or furnace with mc_scan")
}

func openHere(t *bot.Task, pos geom.Pos, kinds ...window.Kind) error {
	view, err := inventory.Open(t, func() error { return skill.Click(t, pos) })
	name := t.BlockAt(pos).Name
	switch {
	case err != nil:
		return err
	case view == nil && strings.HasSuffix(name, "chest") && t.Game.Blocks().Is(t.World.State(pos.Up()), data.Suffocating):
		return fault.New(inventory.Refused, "the %s at %v cannot open under the %s", name, pos, t.BlockAt(pos.Up()).Name).
			WithHint("dig the block at %v first", pos.Up())
	case view == nil:
		return fault.New(inventory.Refused, "the %s at %v did not open", name, pos).
			WithHint("it may be locked or protected, or have something on its lid; use another")
	case !slices.Contains(kinds, view.Kind):
		failure := fault.New(inventory.Refused, "the %s at %v opened a %s menu", name, pos, view.Menu).
			WithHint("a plugin has probably given it another use; use another")
		return closing(t, func() error { return failure })
	}
	return nil
}
