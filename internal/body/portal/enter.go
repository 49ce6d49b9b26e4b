package portal

import (
	"fmt"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// soakTicks is well over the 80 for which a player must stand in a Nether portal.
	soakTicks = 10 * bot.TicksPerSecond
	// restTicks is over the 10 for which a player must have left it before it works again.
	restTicks = 12
	// Stride is how many blocks one descent goes down.
	Stride = 8
)

func footprint(feet geom.Vec) geom.Box {
	return geom.BodyBox(feet, physics.Width, physics.Standing.Height()).Grow(0.1, 0, 0.1)
}

// Enter goes through the Nether portal that has a block at a position, and steps out on the other side.
func Enter(t *bot.Task, pos geom.Pos) error {
	for name(t.World, pos.Down()) == "nether_portal" {
		pos = pos.Down()
	}
	way := travel.Options{MayDig: true, MayPlace: true, Portals: true, Protected: func(at geom.Pos) bool { return name(t.World, at) == "obsidian" }}
	if !(outside{}).Reached(t.World, t.Body.Pos) {
		if _, err := travel.Go(t, outside{}, way); err != nil {
			return err
		}
		if err := t.Wait(restTicks); err != nil {
			return err
		}
	}
	_, err := travel.Go(t, path.Block(pos), way)
	if err == nil {
		err = t.Wait(soakTicks)
	}
	if err = arrive(t, err); err != nil {
		return err
	}
	_, err = travel.Go(t, outside{}, way)
	return err
}

// arrive turns the end of a wait in a portal into the outcome of the trip.
func arrive(t *bot.Task, err error) error {
	if fault.Is(err, bot.WorldChanged) {
		return t.Recover()
	} else if err != nil {
		return err
	}
	return fault.New(skill.NoEffect, "the portal at %v leads nowhere", t.Body.Pos.Block()).WithHint("the server may have that dimension turned off")
}

// outside is the goal of standing clear of any Nether portal.
type outside struct{}

func (outside) Distance(geom.Vec) float64 { return 0 }

func (outside) String() string { return "a place outside the portal" }

func (outside) Reached(w *world.World, feet geom.Vec) bool {
	box := footprint(feet)
	for _, x := range [...]float64{box.Min.X, box.Max.X} {
		for _, z := range [...]float64{box.Min.Z, box.Max.Z} {
			if at := geom.V(x, feet.Y, z).Block(); name(w, at) == "nether_portal" || name(w, at.Up()) == "nether_portal" {
				return false
			}
		}
	}
	return true
}

// Descend digs one Stride of the way down to an End portal, or the rest of the way to its edge. Like any trip,
// it looks at each block before it digs: it lets no fluid in, and never drops more than three blocks.
func Descend(t *bot.Task, portal geom.Pos) error {
	var goal path.Goal = brink{portal}
	if y := t.Body.Pos.Block().Y - Stride; y > portal.Y+Stride/2 {
		goal = landing{geom.P(portal.X, y, portal.Z)}
	}
	_, err := travel.Go(t, goal, travel.Options{MayDig: true, MayPlace: true, NoDive: true, Wary: true})
	return err
}

// landing is the goal of standing no higher than a block, on dry ground near its column.
type landing struct{ pos geom.Pos }

func (g landing) Distance(feet geom.Vec) float64 {
	const radius, digging = 6, 4 // a block down takes as long as so many on the level
	return path.Near{Pos: g.pos, Radius: radius, AnyHeight: true}.Distance(feet) + digging*max(0, float64(feet.Block().Y-g.pos.Y))
}

func (g landing) Reached(w *world.World, feet geom.Vec) bool {
	return g.Distance(feet) == 0 && !is(w, feet.Block(), data.Water)
}

func (g landing) String() string { return fmt.Sprintf("y %d above the End portal", g.pos.Y) }

// brink is the goal of standing at the edge of an End portal, one step from it.
type brink struct{ portal geom.Pos }

func (g brink) Distance(feet geom.Vec) float64 {
	return path.Near{Pos: g.portal.Up(), Radius: 3}.Distance(feet)
}

func (g brink) Reached(w *world.World, feet geom.Vec) bool {
	_, ok := stepInto(w, feet)
	return ok
}

func (g brink) String() string { return "the edge of the End portal at " + g.portal.String() }

// AtEdge reports whether the body stands one step from an End portal.
func AtEdge(b *bot.Bot) bool { return brink{}.Reached(b.World, b.Body.Pos) }

// stepInto returns the block of End portal that lies beside the one underfoot.
func stepInto(w *world.World, feet geom.Vec) (geom.Pos, bool) {
	floor := feet.Sub(geom.V(0, 0.5, 0)).Block()
	for _, side := range geom.Compass {
		if pos := floor.Side(side); name(w, pos) == "end_portal" && is(w, pos.Up(), data.NoCollision) && is(w, pos.Offset(0, 2, 0), data.NoCollision) {
			return pos, true
		}
	}
	return geom.Pos{}, false
}

// EnterEnd walks into an End portal from its edge, on either side of it. It never falls in, since the
// height of a fall is carried through and paid for on arrival.
func EnterEnd(t *bot.Task, portal geom.Pos) error {
	err := stepIn(t, portal)
	if err == nil {
		err = t.Wait(soakTicks)
	}
	return arrive(t, err)
}

func stepIn(t *bot.Task, portal geom.Pos) error {
	if name(t.World, t.Body.Pos.Block()) == "end_portal" {
		return nil
	}
	if _, err := travel.Go(t, brink{portal}, travel.Options{MayDig: true, MayPlace: true}); err != nil {
		return err
	}
	pos, ok := stepInto(t.World, t.Body.Pos)
	if !ok {
		return fault.New(travel.Stuck, "stopped short of the End portal, at %v", t.Body.Pos.Block()).WithHint("try again")
	}
	if err := skill.LookAt(t, pos.Center()); err != nil {
		return err
	}
	defer func() { t.Keys = bot.Keys{} }()
	t.Keys.Forward = true
	_, err := t.Until(bot.TicksPerSecond, func() bool { return !t.Body.OnGround })
	return err
}
