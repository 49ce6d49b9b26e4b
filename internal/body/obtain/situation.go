package obtain

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/mc/data"
)

// situation returns the present one, on a snapshot that one other goroutine may read.
func (e *errand) situation() Situation {
	e.noteChanges()
	land, records, feet, mobs := e.land.snapshot(), maps.Clone(e.records), e.Body.Pos.Block(), e.mobsInSight()
	from := Situation{
		Game: e.Game, Inventory: e.Inventory, Dimension: e.Dimension, RuledOut: maps.Clone(e.ruledOut), Searched: e.search.verdict(),
	}
	looks := map[string][]prospect{}
	from.Sight = func(name string, mob bool) (float64, bool) {
		if mob {
			ticks, seen := mobs[name]
			return ticks, seen
		}
		found, looked := looks[name]
		if !looked {
			found = land.prospects(feet, land.yielding(land.blocks.Named(name)), records[name].shunned)
			looks[name] = found
		}
		if len(found) == 0 {
			return 0, false
		}
		return found[0].ticks, true
	}
	for _, name := range []string{table, furnace} {
		if pos, ok := e.shop.Station(e.Bot, name); ok && slices.Contains(e.shop.Standing(), pos) {
			from.Placed = append(from.Placed, name)
		} else if ok && !e.aloof {
			from.Nearby = append(from.Nearby, name)
		}
	}
	return from
}

// Easiest returns the one of some items of which a count is soonest had from here. If none can be had,
// it says why not of the first.
func Easiest(t *bot.Task, kinds []*data.Item, count int) (Amount, error) {
	if len(kinds) == 1 {
		return Amount{kinds[0], count}, nil
	}
	var best Amount
	from := newErrand(t, Amount{kinds[0], count}).situation()
	err := t.Await(func(ctx context.Context) (failure error) {
		least := never
		for _, kind := range kinds {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			plan, err := NewPlan(from, Amount{kind, count})
			if ticks := plan.ticks(); err == nil && ticks < least {
				best, least = Amount{kind, count}, ticks
			}
			failure = cmp.Or(failure, err)
		}
		if least < never {
			return nil
		}
		return failure
	})
	if err != nil {
		return Amount{}, err
	}
	return best, nil
}
