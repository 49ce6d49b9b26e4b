package skill

import (
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// grip is how a block must be put down to come out in a given state.
type grip struct {
	// against is the sides on which the clicked neighbour may lie, the best first.
	against []geom.Face
	// height is where a neighbour's side is clicked, from 0 to 1.
	height float64
	// view, if set, is the way that the player must look.
	view *geom.Rotation
	// exact says that the view counts to the degree, and not just by its nearest direction.
	exact bool
	// byPitch says that looking steeply up or down counts as a direction.
	byPitch bool
}

var (
	anySide = []geom.Face{geom.Down, geom.North, geom.South, geom.West, geom.East, geom.Up}
	views   = [...]geom.Rotation{
		geom.Down: {Pitch: 90}, geom.Up: {Pitch: -90}, geom.North: {Yaw: 180}, geom.South: {}, geom.West: {Yaw: 90}, geom.East: {Yaw: -90},
	}
)

// gripFor works backwards from a state to the click that makes it. For air any click will do.
func gripFor(blocks *data.Blocks, like data.State) grip {
	g := grip{against: anySide, height: 0.25}
	get := func(property string) string { return blocks.Get(like, property) }
	switch {
	case get("half") == "top" || get("type") == "top":
		g.against, g.height = anySide[1:], 0.75
	case get("half") == "bottom" || get("type") == "bottom":
		g.against = anySide[:5]
	case get("axis") != "":
		g.against = slices.DeleteFunc(slices.Clone(anySide), func(f geom.Face) bool { return f.Axis() != get("axis") })
	case get("face") == "ceiling" || get("hanging") == "true":
		g.against = []geom.Face{geom.Up}
	case get("face") == "floor" || get("hanging") == "false" || get("rotation") != "" || endsIn(blocks.Of(like).Name, "torch"):
		g.against = []geom.Face{geom.Down}
	}
	if sixteenths, err := strconv.Atoi(get("rotation")); err == nil {
		g.view, g.exact = &geom.Rotation{Yaw: float32(sixteenths) * 22.5, Pitch: 45}, true
		if !endsIn(blocks.Of(like).Name, "_head", "_skull") {
			g.view.Yaw += 180
		}
	}
	if facing, ok := geom.ParseFace(get("facing")); ok {
		g.face(blocks, like, facing)
	}
	return g
}

func (g *grip) face(blocks *data.Blocks, like data.State, facing geom.Face) {
	name, mount := blocks.Of(like).Name, blocks.Get(like, "face")
	look := facing.Opposite() // most blocks turn their front to the player
	switch {
	case mount == "wall", strings.Contains(name, "wall_"), endsIn(name, "ladder", "_rod", "shulker_box", "_bud", "_cluster", "tripwire_hook"):
		g.against = []geom.Face{facing.Opposite()}
		return
	case name == "hopper", name == "cocoa":
		g.against = []geom.Face{facing}
		return
	case blocks.Is(like, data.Trapdoor): // which hinges on the block clicked, if that is beside it
		g.against = slices.DeleteFunc(slices.Clone(g.against), func(f geom.Face) bool { return f.Axis() != "y" && f != look })
	case mount != "", blocks.Is(like, data.Stairs|data.Door|data.Gate|data.Bed), endsIn(name, "campfire", "decorated_pot", "bell", "observer"):
		look = facing
	case endsIn(name, "anvil"):
		look = facing.Clockwise().Opposite()
	}
	g.view, g.byPitch = new(views[look]), endsIn(name, "observer", "piston", "dispenser", "dropper", "barrel", "command_block")
}

// suits reports whether a view gives the block the facing that it should have.
func (g *grip) suits(view geom.Rotation) bool {
	const margin = 2 // degrees clear of the next direction
	switch {
	case g.view == nil:
		return true
	case g.exact:
		return false
	case g.byPitch:
		return view.Direction().Dot(g.view.Direction()) > 0.74
	}
	off := geom.WrapDegrees(view.Yaw - g.view.Yaw)
	return max(off, -off) < 45-margin
}

func endsIn(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
