package build

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// siteRadius is how near to a design the body goes before it starts.
	siteRadius = 8
	// fullMargin is how far from the design a body that is free can walk.
	fullMargin = 16
)

// approach takes the body to the site. If it may dig, it also gets out of any mine or pit, which it could
// not do once it has begun. The way spares the materials, and the ground that the design stands on.
func (b *builder) approach(options travel.Options) error {
	t, d, protected := b.t, b.design, options.Protected
	options.Keep, options.Fly = b.materials(), options.Fly || t.Body.MayFly
	options.Protected = func(pos geom.Pos) bool {
		return d.gap(pos) == 0 && pos.Y >= d.low.Y-1 && pos.Y <= d.high.Y || protected != nil && protected(pos)
	}
	nearest := t.Body.Pos.Block().Max(d.low).Min(d.high)
	if !t.World.Loaded(nearest) || d.gap(t.Body.Pos.Block()) > siteRadius {
		if _, err := travel.Go(t, path.Near{Pos: nearest, Radius: siteRadius, AnyHeight: true}, options); err != nil {
			return err
		}
	}
	if options.MayDig {
		// It fails for a site in the air, which scaffolding will reach. The build says what else it cannot.
		_, _ = travel.Go(t, beside{d, max(nearest.Y, min(d.low.Y+1, d.high.Y))}, options)
	}
	if b.measureFreedom(); b.margin < fullMargin && options.MayDig {
		_, _ = travel.Go(t, path.Away{From: t.Body.Pos, Radius: siteRadius}, options)
		b.measureFreedom()
	}
	return t.Stopping()
}

// beside is the goal of standing next to a design, no more than a step below a height.
type beside struct {
	design *Design
	y      int
}

func (g beside) Distance(feet geom.Vec) float64 {
	return float64(max(g.design.gap(feet.Block())-2, 0) + max(g.y-1-feet.Block().Y, 0))
}

func (g beside) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (g beside) String() string { return "beside the build" }

// measureFreedom finds how far the body can get from the site before anything is built. It may be
// working in a cave, or in a room that is already shut.
func (b *builder) measureFreedom() {
	for _, b.margin = range [...]int{fullMargin, 6, 2, 0} {
		if b.trap(b.t.World.Snapshot(), b.t.Body.Pos, outside, nil) == nil {
			break
		}
	}
}

// away is the goal of having left the site. It notes the cells that a search asks about, since a search
// that fails has been through all of a trap.
type away struct {
	*builder
	asked map[geom.Pos]bool
}

func (g away) Distance(feet geom.Vec) float64 {
	g.asked[feet.Block()] = true
	return float64(max(g.margin-g.design.gap(feet.Block()), 0))
}

func (g away) Reached(_ *world.World, feet geom.Vec) bool {
	return g.Distance(feet) == 0 && !g.isScaffold(feet.Block().Down())
}

func (g away) String() string { return fmt.Sprintf("%d blocks away from the build", g.margin) }

// trap returns the cells that a body could not get out of, if it stood at a point of a world, or else nil.
// Digging down through its own scaffolding is a way out, and so through the pending blocks that only this world has.
func (b *builder) trap(w *world.World, feet geom.Vec, l licence, pending []geom.Pos) map[geom.Pos]bool {
	if b.margin == 0 {
		return nil
	}
	options := b.travelOptions(l)
	protected := options.Protected
	options.MayDig, options.MayPlace = true, options.MayPlace && l == anywhere
	options.Protected = func(pos geom.Pos) bool {
		foreseen := w.State(pos) != b.now(pos) && !vacant(b.blocks, w.State(pos))
		return !slices.Contains(pending, pos) && (foreseen || protected(pos))
	}
	goal := away{b, map[geom.Pos]bool{}}
	if _, err := b.search(w, feet, goal, options); err == nil || len(goal.asked) >= searchNodes {
		return nil
	}
	goal.asked[feet.Block()] = true
	return goal.asked
}

// escape is the goal of standing on firm ground outside a trap.
type escape struct{ away }

func (g escape) Distance(geom.Vec) float64 { return 0 }

func (g escape) Reached(w *world.World, feet geom.Vec) bool {
	floor := feet.Block().Down()
	return !g.asked[feet.Block()] && g.blocks.Is(w.State(floor), data.FullCube) && !g.isScaffold(floor)
}

// climbOut gets the body out of a pit that it has dug, or off a roof that it has flown to.
func (b *builder) climbOut() error {
	for range standTries {
		cells := b.trap(b.t.World.Snapshot(), b.t.Body.Pos, onFoot, nil)
		if cells == nil || b.walk(escape{away{b, cells}}, b.travelOptions(anywhere)) != nil {
			break
		}
	}
	return b.t.Stopping()
}
