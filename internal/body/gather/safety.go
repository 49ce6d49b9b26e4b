package gather

import (
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
)

// Unsafe is the code of a block that is not dug because of what it holds back.
const Unsafe fault.Code = "unsafe"

// Hazard fails if digging a block would let lava in, through its own place or that of the sand on it.
func Hazard(w *world.World, pos geom.Pos) error {
	blocks := w.Game().Blocks()
	for at := pos; at == pos || blocks.Is(w.State(at), data.Falling); at = at.Up() {
		for _, side := range geom.Faces[geom.Up:] {
			if lava := at.Side(side); blocks.Is(w.State(lava), data.Lava) {
				return fault.New(Unsafe, "digging the %s at %v would let in the lava at %v", blocks.Of(w.State(pos)).Name, pos, lava).
					WithHint("leave it, or first fill the lava with a block or pour water on it")
			}
		}
	}
	return nil
}

// Endangers reports whether digging a block would drop a body further than that one block or onto
// something harmful, or bring sand down on its head.
func Endangers(w *world.World, pos geom.Pos, feet geom.Vec) bool {
	blocks := w.Game().Blocks()
	if hangs(w, feet.Add(geom.Vec{Y: -0.5}).Block()) {
		return true
	}
	body := geom.BodyBox(feet, physics.Width, physics.Standing.Height())
	column := pos.Box()
	if column.Min.Y, column.Max.Y = body.Min.Y, body.Max.Y; !body.Intersects(column) {
		return false
	}
	if float64(pos.Y) >= feet.Y {
		return blocks.Is(w.State(pos.Up()), data.Falling)
	}
	// The body stands on the block itself, or on sand that lies on it.
	top := pos
	for float64(top.Y+1) < feet.Y-0.5 && blocks.Is(w.State(top.Up()), data.Falling) {
		top = top.Up()
	}
	floor := blocks.Flags(w.State(pos.Down()))
	return float64(top.Y+1) >= feet.Y-0.5 && (!floor.Has(data.FullCube) || floor.Has(data.Harmful))
}

// hangs reports whether a block is sand or gravel over a hollow. New land has such crusts, which cave in
// when anything that touches them changes.
func hangs(w *world.World, pos geom.Pos) bool {
	blocks, below := w.Game().Blocks(), pos
	for blocks.Is(w.State(below), data.Falling) {
		below = below.Down()
	}
	return below != pos && blocks.Is(w.State(below), data.Air|data.Replaceable)
}

// bobsAway reports whether a swimmer, who rises and sinks by up to a block, would lose a block from reach.
func bobsAway(w *world.World, pos geom.Pos, feet geom.Vec) bool {
	blocks, at := w.Game().Blocks(), feet.Block()
	afloat := blocks.Is(w.State(at), data.Water) && blocks.Is(w.State(at.Down()), data.NoCollision)
	return afloat && path.Reach(pos).Distance(at.Up().Feet()) > 0
}

// digPlace is the goal of standing where a block can be dug safely.
type digPlace struct{ path.Reach }

func (g digPlace) Reached(w *world.World, feet geom.Vec) bool {
	return g.Reach.Reached(w, feet) && !Endangers(w, geom.Pos(g.Reach), feet) && !bobsAway(w, geom.Pos(g.Reach), feet)
}

// bedside is the goal of standing near enough to a bed to get in.
type bedside struct{ path.Reach }

func (g bedside) Reached(w *world.World, feet geom.Vec) bool {
	return geom.Pos(g.Reach).DistSq(feet.Block()) <= 4 && g.Reach.Reached(w, feet)
}
