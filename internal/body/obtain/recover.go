package obtain

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
)

// rubble is all that may be thrown away to make room, the least useful first.
var rubble = []string{
	"wheat_seeds", "leaf_litter", "rotten_flesh", "gravel", "tuff", "diorite", "granite", "andesite", "netherrack", "dirt",
	"cobbled_deepslate", "cobblestone",
}

// makeRoom sees to it that one more of an item can be picked up.
func (e *errand) makeRoom(kind *data.Item) error {
	if e.Inventory.Room(item.New(kind, 1)) > 0 {
		return nil
	}
	return e.tossRubble(kind)
}

// tossRubble frees a slot for an item, and keeps what the plan needs.
func (e *errand) tossRubble(wanted *data.Item) error {
	needed := e.plan.needs(e.want)
	for _, name := range rubble {
		kind := e.Game.Items().Named(name)
		if kind == nil || kind == wanted {
			continue
		}
		// Toss empties the slots in turn, so a stack's worth is sure to free one.
		count := e.Inventory.Count(kind)
		if spare := min(count, kind.StackSize); spare > 0 && count-spare >= needed[name] {
			tossed, err := inventory.Toss(e.Task, kind, spare)
			e.result.Tossed[name] += tossed
			return err
		}
	}
	return inventory.NoRoom(wanted)
}

// revive respawns, and goes back for what was dropped if that can be done before long.
func (e *errand) revive() error {
	for fault.Is(e.Stopping(), bot.Died) && !e.StayDead && !e.Server.Hardcore {
		place, dimension, death := e.Body.Pos, e.Dimension, e.Stopping()
		// Making new tools is quicker and safer than going down without any to whatever was the killer.
		buried := e.land.underground(place.Block())
		if e.result.Deaths++; e.result.Deaths > maxDeaths {
			return fault.New(bot.Died, "%v, for the %dth time on the way to %s", death, e.result.Deaths, e.want.Item.Name).
				WithHint("wait for daylight, or get food, armour and a sword first")
		}
		if err := e.Recover(); err != nil {
			return err
		}
		e.abandon()
		if e.Dimension != dimension {
			e.land = newLand(e.World)
			continue
		} else if buried {
			continue
		}
		// Whether or not this succeeds, the next plan starts from what is then held.
		_ = e.Within(2*minute, func(*bot.Task) error { return e.retrieve(place) })
	}
	return e.Stopping()
}

// retrieve walks to where the body died, and picks up what lies there.
func (e *errand) retrieve(place geom.Vec) error {
	e.Heading("go back for what was dropped")
	if _, err := travel.Go(e.Task, path.Near{Pos: place.Block(), Radius: 3}, travel.Options{Wary: true}); err != nil {
		return err
	}
	_, err := gather.Collect(e.Task, place, dropRadius, nil, travel.Options{})
	return err
}
