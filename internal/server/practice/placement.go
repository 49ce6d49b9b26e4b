package practice

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// click is a right click on a block, with what decides how a new block lies.
type click struct {
	pos  geom.Pos
	face geom.Face
	// point is where the block was hit, in the world.
	point geom.Vec
	look  geom.Rotation
	sneak bool
}

// target returns where a block goes: into the clicked one if that gives way, or else beside it.
func (d *Dimension) target(block *data.Block, c click) (pos geom.Pos, ok bool) {
	if d.givesWay(c.pos, block, c) {
		return c.pos, true
	}
	pos = c.pos.Side(c.face)
	return pos, d.Contains(pos) && d.givesWay(pos, block, c)
}

func (d *Dimension) givesWay(pos geom.Pos, block *data.Block, c click) bool {
	old := d.State(pos)
	if !block.Has(old) {
		return d.states.Is(old, data.Air|data.Replaceable)
	}
	// One slab completes another.
	high, sideways := c.point.Y-float64(pos.Y) > 0.5, c.face.Axis() != "y"
	switch d.states.Get(old, "type") {
	case "bottom":
		return pos != c.pos || c.face == geom.Up || sideways && high
	case "top":
		return pos != c.pos || c.face == geom.Down || sideways && !high
	}
	return false
}

// orient returns the state in which a block is placed, or false if it could not stay there.
func (d *Dimension) orient(block *data.Block, pos geom.Pos, c click) (data.State, bool) {
	old := d.State(pos)
	if block.Has(old) {
		return d.states.With(d.states.With(old, "type", "double"), "waterlogged", "false"), true
	}
	state, ok := d.attach(block, pos, c)
	if !ok {
		return 0, false
	}
	wet := d.states.Is(old, data.Water) && d.states.Is(old, data.FluidSource)
	state = d.states.With(state, "waterlogged", strconv.FormatBool(wet))
	state = d.states.With(state, "persistent", "true")
	return d.joined(pos, state), true
}

// attach tries the clicked side and then the sides that the player faces, for what needs holding up.
func (d *Dimension) attach(block *data.Block, pos geom.Pos, c click) (data.State, bool) {
	needs, onWalls := d.traits(block.Default).support, d.wallForm(block)
	if needs == onWall {
		onWalls = block
	}
	if onWalls == nil && needs != onMount {
		state := d.turned(block, pos, c)
		return state, d.supported(pos, state)
	}
	sides := facesByView(c.look)
	if pos != c.pos {
		sides = slices.Insert(sides, 0, c.face.Opposite())
	}
	for _, side := range sides {
		var state data.State
		switch vertical := side.Axis() == "y"; {
		case needs == onMount && vertical:
			state = d.states.With(block.Default, "face", choose(side == geom.Up, "ceiling", "floor"))
			state = d.states.With(state, "facing", c.look.Facing().String())
		case !vertical:
			state = d.states.With(cmp.Or(onWalls, block).Default, "facing", side.Opposite().String())
		case side == geom.Down && onWalls != block:
			state = d.turned(block, pos, c)
		default:
			continue
		}
		if d.supported(pos, state) {
			return state, true
		}
	}
	return 0, false
}

// wallForm returns the block that a torch, sign or banner becomes on a wall, or nil.
func (d *Dimension) wallForm(block *data.Block) *data.Block {
	for _, kind := range [...]string{"torch", "sign", "banner"} {
		if prefix, ok := strings.CutSuffix(block.Name, kind); ok {
			return d.states.Named(prefix + "wall_" + kind)
		}
	}
	return nil
}

// facesByView returns all six directions, the one most in line with a view first.
func facesByView(look geom.Rotation) []geom.Face {
	view := look.Direction()
	return slices.SortedStableFunc(slices.Values(geom.Faces[:]), func(a, b geom.Face) int {
		return cmp.Compare(view.Dot(b.Normal().Corner()), view.Dot(a.Normal().Corner()))
	})
}

// turned sets the properties that follow from the click and the view.
func (d *Dimension) turned(block *data.Block, pos geom.Pos, c click) data.State {
	state, flags := block.Default, d.states.Flags(block.Default)
	set := func(property, value string) { state = d.states.With(state, property, value) }
	upper := c.face == geom.Down || c.face != geom.Up && c.point.Y-float64(pos.Y) > 0.5
	if flags.Has(data.Trapdoor) && pos == c.pos {
		upper = c.face != geom.Up
	}
	set("facing", placedFacing(block.Name, flags, pos, c).String())
	set("axis", c.face.Axis())
	set("half", choose(upper, "top", "bottom"))
	turn := choose(endsIn(block.Name, "_head", "_skull"), c.look.Yaw, c.look.Yaw+180)
	set("rotation", strconv.Itoa(int(math.Floor(float64(turn)*16/360+0.5))&15))
	switch {
	case flags.Has(data.Slab):
		set("type", choose(upper, "top", "bottom"))
	case flags.Has(data.Door):
		set("hinge", choose(d.hingesRight(pos, c), "right", "left"))
	case endsIn(block.Name, "lantern"):
		set("hanging", strconv.FormatBool(c.face == geom.Down))
	case endsIn(block.Name, "rail"):
		set("shape", choose(c.look.Facing().Axis() == "x", "east_west", "north_south"))
	case d.isChest(state):
		return d.pairedChest(pos, state, c)
	}
	return state
}

func placedFacing(name string, flags data.Flags, pos geom.Pos, c click) geom.Face {
	ahead := c.look.Facing()
	switch {
	case flags.Has(data.Stairs | data.Door | data.Gate | data.Bed), endsIn(name, "campfire", "decorated_pot"):
		return ahead
	case flags.Has(data.Trapdoor) && pos != c.pos && c.face.Axis() != "y",
		endsIn(name, "_rod", "shulker_box", "amethyst_bud", "amethyst_cluster"):
		return c.face
	case endsIn(name, "anvil"):
		return ahead.Clockwise()
	case name == "hopper":
		return choose(c.face.Axis() == "y", geom.Down, c.face.Opposite())
	case name == "observer":
		return facesByView(c.look)[0]
	case endsIn(name, "piston", "dispenser", "dropper", "barrel", "command_block"):
		return facesByView(c.look)[0].Opposite()
	}
	return ahead.Opposite()
}

// hingesRight mirrors a door beside it, or else favours the side with more wall, or else the side
// that was clicked.
func (d *Dimension) hingesRight(pos geom.Pos, c click) bool {
	right := c.look.Facing().Clockwise()
	beside := func(side geom.Face) (walls int, door bool) {
		for _, at := range [...]geom.Pos{pos.Side(side), pos.Side(side).Up()} {
			walls += choose(d.is(at, data.FullCube), 1, 0)
		}
		next := d.State(pos.Side(side))
		return walls, d.states.Is(next, data.Door) && d.states.Get(next, "half") == "lower"
	}
	rightWalls, rightDoor := beside(right)
	leftWalls, leftDoor := beside(right.Opposite())
	switch {
	case leftDoor && !rightDoor || rightWalls > leftWalls:
		return true
	case rightDoor && !leftDoor || rightWalls < leftWalls:
		return false
	}
	return c.point.Sub(pos.Center()).Dot(right.Normal().Corner()) > 0
}

// pairedChest joins a new chest to a single one beside it that faces the same way. Sneaking keeps
// them apart, unless the click was on that chest.
func (d *Dimension) pairedChest(pos geom.Pos, single data.State, c click) data.State {
	for _, half := range [...]string{"left", "right"} {
		state := d.states.With(single, "type", half)
		next := pos.Side(d.chestPartner(state))
		if d.states.With(d.State(next), "waterlogged", "false") == single && (!c.sneak || next == c.pos) {
			return state
		}
	}
	return single
}

// occupied reports whether a block would be put into a player, a mob or a boat.
func (d *Dimension) occupied(pos geom.Pos, state data.State) bool {
	for _, box := range d.states.Shape(state) {
		if d.obstructed(shrink(box.Move(pos.Corner()), graze)) {
			return true
		}
	}
	return false
}

// place puts down a block as a click lays it, or says why it cannot.
func (d *Dimension) place(block *data.Block, c click) (refusal string) {
	pos, ok := d.target(block, c)
	if !ok {
		return "the place is taken"
	}
	state, ok := d.orient(block, pos, c)
	if !ok {
		return "nothing would hold it there"
	}
	if d.occupied(pos, state) {
		return "somebody is in the way"
	}
	side, other, paired := d.otherHalf(state)
	rest := pos.Side(side)
	if paired && (!d.Contains(rest) || !d.is(rest, data.Air|data.Replaceable)) {
		return "there is no room for its other half"
	}
	d.write(pos, state)
	switch {
	case paired:
		d.SetState(rest, other)
	case d.isChest(state) && d.states.Get(state, "type") != "single":
		partner := pos.Side(d.chestPartner(state))
		d.write(partner, d.states.With(d.State(partner), "type", choose(d.states.Get(state, "type") == "left", "right", "left")))
	}
	d.disturb(pos)
	return ""
}
