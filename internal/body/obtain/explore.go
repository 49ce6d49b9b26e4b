package obtain

import (
	"fmt"
	"math"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// legLength is how far to go, in blocks, between two looks. A mob is seen from about as far.
	legLength = 48
	// maxLegs ends a search in which nothing has turned up.
	maxLegs = 24
)

// search is a walk to find what is not in sight. It keeps straight on, which brings the most new land
// into view, and turns only for open water or for what it cannot pass.
type search struct {
	heading int // indexes geom.Compass
	legs    int
	walked  float64
}

// verdict says what has become of all that is still unseen, or is "" while the search goes on.
func (s search) verdict() string {
	if s.legs < maxLegs {
		return ""
	}
	return fmt.Sprintf("was not found in %.0f blocks of exploring", s.walked)
}

// found starts the count again.
func (s *search) found() { s.legs, s.walked = 0, 0 }

// explore goes one leg, after which the next plan looks around.
func (e *errand) explore(step Step) error {
	e.Heading(fmt.Sprintf("explore for %s (%.0f blocks so far)", step.Source, e.search.walked))
	e.search.legs++
	if err := e.surface(overhang); err != nil {
		return err
	}
	ahead := func(turns int) geom.Pos {
		return e.Body.Pos.Add(geom.Compass[(e.search.heading+turns)%4].Normal().Corner().Scale(legLength)).Block()
	}
	for _, turns := range [...]int{0, 1, 3} {
		if !e.land.atSea(ahead(turns)) {
			e.search.heading += turns
			break
		}
	}
	options := e.travelOptions()
	options.MaxTicks = minute
	trip, err := travel.Go(e.Task, path.Near{Pos: ahead(0), Radius: 8, AnyHeight: true}, options)
	if e.search.walked += trip.Distance; err != nil {
		e.search.heading++
	}
	return e.Stopping()
}

func (l *land) atSea(pos geom.Pos) bool {
	const deep = 6
	top, ok := l.Highest(pos.X, pos.Z, func(s data.State) bool { return !l.blocks.Is(s, data.Air) })
	return ok && l.is(geom.P(pos.X, top, pos.Z), data.Water) && l.is(geom.P(pos.X, top-deep, pos.Z), data.Water)
}

// surface takes the body up until it is no deeper than given, if there is a sky.
func (e *errand) surface(deepest int) error {
	const tries = 4 // since the way up may lead under higher ground
	for range tries {
		feet := e.Body.Pos.Block()
		depth := e.land.sunk(feet)
		if depth <= deepest || e.Dimension == nether {
			break
		}
		if _, err := travel.Go(e.Task, height(feet.Y+depth), e.travelOptions()); err != nil {
			return err
		}
	}
	return nil
}

// goAshore gets the body out of the water, if there is land near. It fails only if the task is stopped.
func (e *errand) goAshore() error {
	if e.Body.InWater {
		options := e.travelOptions()
		options.MaxTicks = minute / 2
		_, _ = travel.Go(e.Task, dryLand{}, options) // the work can be done afloat, only slower
	}
	return e.Stopping()
}

// dryLand is the goal of standing out of the water, anywhere.
type dryLand struct{}

func (dryLand) Distance(geom.Vec) float64 { return 0 }

func (dryLand) Reached(w *world.World, feet geom.Vec) bool {
	blocks, at := w.Game().Blocks(), feet.Block()
	return !blocks.Is(w.State(at), data.Water) && !blocks.Is(w.State(at.Up()), data.Water) && !blocks.Is(w.State(at.Down()), data.NoCollision)
}

func (dryLand) String() string { return "dry land" }

// height is the goal of being at least so high, anywhere.
type height int

func (h height) Distance(feet geom.Vec) float64 { return 4 * math.Max(0, float64(h)-feet.Y) }

func (h height) Reached(_ *world.World, feet geom.Vec) bool { return feet.Y >= float64(h) }

func (h height) String() string { return fmt.Sprintf("the surface at y %d", int(h)) }
