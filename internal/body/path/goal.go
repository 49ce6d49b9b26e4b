package path

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// Goal is a set of places to stand.
type Goal interface {
	// Distance estimates how far the feet are from the goal, in blocks of level running. It is 0
	// wherever the goal may be reached.
	Distance(feet geom.Vec) float64
	// Reached reports whether a body with its feet there has arrived.
	Reached(w *world.World, feet geom.Vec) bool
	fmt.Stringer
}

// distance is the length of a way in straight and diagonal steps, plus a share of its climb.
func distance(d geom.Vec) float64 {
	x, z := math.Abs(d.X), math.Abs(d.Z)
	return max(x, z) + float64((math.Sqrt2-1)*min(x, z)) + max(d.Y, -d.Y/2)
}

// Block is the goal of having the feet in a block. Standing on a slab or a path counts for the
// block above it too, since that is how people read their height.
type Block geom.Pos

// Distance implements Goal.
func (g Block) Distance(feet geom.Vec) float64 {
	if g.Reached(nil, feet) {
		return 0
	}
	return distance(geom.Pos(g).Feet().Sub(feet))
}

// Reached implements Goal.
func (g Block) Reached(_ *world.World, feet geom.Vec) bool {
	at := feet.Block()
	return at.X == g.X && at.Z == g.Z && feet.Y >= float64(g.Y)-0.5 && at.Y <= g.Y
}

func (g Block) String() string { return geom.Pos(g).String() }

// Column is the goal of being at X and Z, at any height.
type Column struct{ X, Z int }

// Distance implements Goal.
func (g Column) Distance(feet geom.Vec) float64 {
	at := feet.Block()
	return distance(geom.P(g.X-at.X, 0, g.Z-at.Z).Corner())
}

// Reached implements Goal.
func (g Column) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (g Column) String() string { return fmt.Sprintf("x %d, z %d", g.X, g.Z) }

// Near is the goal of being in a cell within Radius blocks of Pos. With AnyHeight, Pos.Y is ignored.
type Near struct {
	Pos       geom.Pos
	Radius    float64
	AnyHeight bool
}

// Distance implements Goal.
func (g Near) Distance(feet geom.Vec) float64 {
	d := g.Pos.Sub(level(feet)).Corner()
	if g.AnyHeight {
		d.Y = 0
	}
	return beyond(d, g.Radius)
}

// level returns the cell that the feet are in, or nearly in.
func level(feet geom.Vec) geom.Pos { return feet.Add(geom.Vec{Y: 0.25}).Block() }

// beyond returns the distance of the part of d that is longer than radius.
func beyond(d geom.Vec, radius float64) float64 {
	length := d.Len()
	if length <= radius {
		return 0
	}
	return distance(d.Scale(1 - radius/length))
}

// Reached implements Goal.
func (g Near) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (g Near) String() string {
	if g.AnyHeight {
		return fmt.Sprintf("within %g blocks of %v", g.Radius, Column{g.Pos.X, g.Pos.Z})
	}
	return fmt.Sprintf("within %g blocks of %v", g.Radius, g.Pos)
}

// Beside is the goal of being Near someone and in the same room: with no wall or doorway between the eyes.
type Beside struct {
	Near
	Eye geom.Vec
}

var wholeCell = []geom.Box{geom.Pos{}.Box()}

// Reached implements Goal.
func (g Beside) Reached(w *world.World, feet geom.Vec) bool {
	return g.Near.Reached(w, feet) && SameRoom(w, feet, g.Eye)
}

// SameRoom reports whether a body is out of any doorway, and could see a point from the middle of its cell
// without looking through one.
func SameRoom(w *world.World, feet, point geom.Vec) bool {
	blocks, eye := w.Game().Blocks(), eyeAt(feet.Block().Feet().Flat().Add(geom.Vec{Y: feet.Y}))
	hit, blocked := w.Raycast(eye, point.Sub(eye), point.Dist(eye), func(s data.State) []geom.Box {
		if blocks.Is(s, data.Door) {
			return wholeCell
		}
		return blocks.Shape(s)
	})
	return !blocks.Is(w.State(level(feet)), data.Door) && (!blocked || hit.Pos == point.Block())
}

// Reach is the goal of standing outside a block with some of it in sight and within arm's length,
// to dig or use it, or to place one there.
type Reach geom.Pos

// armLength, to a block's centre, leaves room inside the game's 4.5 for standing off the middle of a cell.
const armLength = 4

func eyeAt(feet geom.Vec) geom.Vec {
	return feet.Add(geom.Vec{Y: float64(physics.Standing.EyeHeight())})
}

// Distance implements Goal.
func (g Reach) Distance(feet geom.Vec) float64 {
	return beyond(geom.Pos(g).Center().Sub(eyeAt(feet.Block().Feet().Flat().Add(geom.Vec{Y: feet.Y}))), armLength)
}

// Reached implements Goal.
func (g Reach) Reached(w *world.World, feet geom.Vec) bool {
	target, eye := geom.Pos(g), eyeAt(feet)
	if g.Distance(feet) > 0 || geom.BodyBox(feet, physics.Width, physics.Standing.Height()).Intersects(target.Box()) {
		return false
	}
	if feet.Add(geom.Vec{Y: -0.2}).Block() == target && !firm(classesOf(w.Game()).of(w.State(target.Down()))) {
		return false // digging it would open a fall
	}
	for _, face := range geom.Faces {
		normal := face.Normal().Corner()
		point := target.Center().Add(normal.Scale(0.49))
		if eye.Sub(point).Dot(normal) > 0 && inSight(w, eye, point) {
			return true
		}
	}
	return inSight(w, eye, target.Center())
}

func (g Reach) String() string { return "within reach of " + geom.Pos(g).String() }

// Any is the goal of reaching whichever of several is nearest.
type Any []Goal

// Distance implements Goal.
func (g Any) Distance(feet geom.Vec) float64 {
	nearest := math.Inf(1)
	for _, goal := range g {
		nearest = min(nearest, goal.Distance(feet))
	}
	return nearest
}

// Reached implements Goal.
func (g Any) Reached(w *world.World, feet geom.Vec) bool {
	return slices.ContainsFunc(g, func(goal Goal) bool { return goal.Reached(w, feet) })
}

func (g Any) String() string {
	if len(g) == 0 || len(g) > 3 {
		return fmt.Sprintf("any of %d places", len(g))
	}
	names := make([]string, len(g))
	for i, goal := range g {
		names[i] = goal.String()
	}
	return strings.Join(names, " or ")
}

// Away is the goal of being at least Radius blocks from a point, measured on the level.
type Away struct {
	From   geom.Vec
	Radius float64
}

// Distance implements Goal.
func (g Away) Distance(feet geom.Vec) float64 {
	return max(0, g.Radius-feet.Block().Feet().Sub(g.From).Flat().Len())
}

// Reached implements Goal.
func (g Away) Reached(_ *world.World, feet geom.Vec) bool { return g.Distance(feet) == 0 }

func (g Away) String() string { return fmt.Sprintf("%g blocks away from %v", g.Radius, g.From.Block()) }

// inSight reports whether no other block collides with the line from an eye to a point.
func inSight(w *world.World, eye, point geom.Vec) bool {
	hit, blocked := w.Raycast(eye, point.Sub(eye), point.Dist(eye), w.Game().Blocks().Shape)
	return !blocked || hit.Pos == point.Block()
}
