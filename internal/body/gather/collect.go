package gather

import (
	"cmp"
	"fmt"
	"math"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// pickupTicks outlasts the 40 for which a thrown item cannot be picked up.
	pickupTicks = 50
	// fetchTicks bounds the walk to one item, and fetches how often it is gone after as it drifts.
	fetchTicks, fetches = 30 * bot.TicksPerSecond, 4
)

// Haul is what came of going after drops.
type Haul struct {
	// Collected counts what the server says was picked up, by item.
	Collected map[string]int `json:"collected,omitempty"`
	// Left says, for each drop that still lies there, what and where it is and why.
	Left []string `json:"left,omitempty"`
}

// tally counts the pickups after an event, and returns the last event that it has seen.
func (h *Haul) tally(log *state.Log, since int) int {
	for _, e := range log.Since(since) {
		if e.Kind == state.Pickup {
			if h.Collected == nil {
				h.Collected = map[string]int{}
			}
			h.Collected[e.Item] += int(e.Amount)
		}
	}
	return log.Last()
}

// Collect picks up the wanted drops within a radius of a point, nearest first. A nil wanted takes them
// all, and a drop that the server does not identify is always taken. One that cannot be had is listed in
// the result, so the only errors are those that stop a task.
func Collect(t *bot.Task, center geom.Vec, radius float64, wanted func(item.Stack) bool, options travel.Options) (Haul, error) {
	c := newCollector(t, wanted, options)
	err := c.collect(func(at geom.Vec) bool { return at.Dist(center) <= radius })
	return c.haul(), err
}

type collector struct {
	Haul
	t       *bot.Task
	wanted  func(item.Stack) bool
	options travel.Options
	counted int // the last event in the Haul
	tried   map[*state.Entity]bool
	missed  []miss
}

type miss struct {
	drop *state.Entity
	why  error
}

// haul leaves out the drops that were missed, but picked up in passing later.
func (c *collector) haul() Haul {
	c.count()
	for _, m := range c.missed {
		if !m.drop.Gone {
			c.Left = append(c.Left, fmt.Sprintf("%v at %v: %v", m.drop.Item(), m.drop.Pos.Block(), m.why))
		}
	}
	return c.Haul
}

func newCollector(t *bot.Task, wanted func(item.Stack) bool, options travel.Options) *collector {
	options.MaxTicks = cmp.Or(options.MaxTicks, fetchTicks)
	return &collector{t: t, wanted: wanted, options: options, counted: t.Log.Last(), tried: map[*state.Entity]bool{}}
}

func (c *collector) count() { c.counted = c.tally(&c.t.Log, c.counted) }

func (c *collector) collect(inArea func(geom.Vec) bool) error {
	const most = 256 // drops, since a farm makes new ones for ever
	for range most {
		drop := c.t.Entities.Nearest(c.t.Body.Pos, math.Inf(1), func(e *state.Entity) bool {
			return e.Type.Name == "item" && !c.tried[e] && inArea(e.Pos) && (c.wanted == nil || e.Item().Empty() || c.wanted(e.Item()))
		})
		if drop == nil {
			break
		}
		c.tried[drop] = true
		if err := c.fetch(drop); c.t.Stopping() != nil {
			return c.t.Stopping()
		} else if err != nil {
			c.missed = append(c.missed, miss{drop, err})
		}
		c.count()
	}
	return nil
}

func (c *collector) fetch(drop *state.Entity) error {
	t := c.t
	for range fetches {
		if stack := drop.Item(); !stack.Empty() && t.Inventory.Room(stack) == 0 {
			return fault.New(fault.Failed, "the inventory is full")
		}
		goal := within{restingPlace(t.World, drop.Pos)}
		if !goal.Reached(t.World, t.Body.Pos) {
			if _, err := travel.Go(t, goal, c.options); err != nil {
				return err
			}
		}
		_, err := afloat(t, func() (bool, error) {
			return t.Until(pickupTicks, func() bool {
				return drop.Gone || !touches(t.Body.Pos, restingPlace(t.World, drop.Pos), pickupReach)
			})
		})
		if err != nil || drop.Gone {
			return err
		}
		if touches(t.Body.Pos, drop.Pos, pickupReach) {
			break
		}
	}
	return fault.New(fault.Failed, "the server did not hand it over")
}

// restingPlace returns where a falling item will land. Servers report its position only now and then.
func restingPlace(w *world.World, pos geom.Vec) geom.Vec {
	const deepest = 32
	blocks := w.Game().Blocks()
	if blocks.Is(w.State(pos.Block()), data.Water|data.FullCube) {
		return pos
	}
	floor := func(block data.State) []geom.Box {
		if blocks.Is(block, data.Water) {
			return []geom.Box{{Max: geom.V(1, 1, 1)}}
		}
		return blocks.Shape(block)
	}
	if hit, ok := w.Raycast(pos.Add(geom.Vec{Y: 0.1}), geom.Vec{Y: -1}, deepest, floor); ok {
		return hit.Point
	}
	return pos
}

// pickupReach is how far a player's feet may be from an item along x and z.
const pickupReach = 1.4

// touches follows the game: a player takes what is within a block of their sides, and half a block of
// their head or feet.
func touches(feet, item geom.Vec, reach float64) bool {
	d := item.Sub(feet)
	return math.Abs(d.X) <= reach && math.Abs(d.Z) <= reach && d.Y > -0.7 && d.Y < 2.25
}

// within is the goal of standing where an item is picked up, with room for error.
type within struct{ item geom.Vec }

func (g within) Distance(feet geom.Vec) float64 {
	return path.Near{Pos: g.item.Block(), Radius: 2.5}.Distance(feet)
}

func (g within) Reached(_ *world.World, feet geom.Vec) bool {
	return touches(feet, g.item, pickupReach-0.3)
}

func (g within) String() string { return "the item at " + g.item.Block().String() }
