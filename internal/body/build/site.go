package build

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// InTheWay is the code of a cell that holds something which the build may not dig out.
const InTheWay fault.Code = "in_the_way"

// site compares a design with the world as a bot knows it. It only looks.
type site struct {
	bot     *bot.Bot
	blocks  *data.Blocks
	design  *Design
	replace bool
	// lastSeen is what cells held when they were last in view, for a design too wide to be in view at once.
	lastSeen map[geom.Pos]data.State
}

func newSite(b *bot.Bot, design *Design, options Options) site {
	return site{b, b.Game.Blocks(), design.fitted(b.World), options.Replace, map[geom.Pos]data.State{}}
}

// check fails for a design that could not be built in any world of this height.
func (d *Design) check(b *bot.Bot) error {
	switch low, high := b.World.MinY(), b.World.MinY()+b.World.Height()-1; {
	case d.Len() == 0:
		return fault.New(fault.BadArgument, "there is nothing to build")
	case d.low.Y < low || d.high.Y > high:
		return fault.New(fault.BadArgument, "the build runs from y %d to %d", d.low.Y, d.high.Y).WithHint("y runs from %d to %d here", low, high)
	}
	return nil
}

func (s site) creative() bool { return s.bot.Self.GameMode == proto.Creative }

// lookup returns a block as it is or was last seen, and false if it never was.
func (s site) lookup(pos geom.Pos) (state data.State, known bool) {
	if state, known = s.bot.World.Lookup(pos); !known {
		state, known = s.lastSeen[pos]
	}
	return state, known
}

func (s site) now(pos geom.Pos) data.State {
	state, _ := s.lookup(pos)
	return state
}

// itemFor returns the item that places a state, or nil.
func (s site) itemFor(state data.State) *data.Item {
	if kind := s.bot.Game.Items().Named(s.blocks.Of(state).Item); kind != nil && kind.Block != "" && state != data.AirState {
		return kind
	}
	return nil
}

// stock returns how many of an item there are to build with.
func (s site) stock(kind *data.Item) int {
	switch {
	case kind == nil:
		return 0
	case s.creative():
		return math.MaxInt32
	}
	return s.bot.Inventory.Count(kind)
}

// wanted returns what to put in a cell: its block, or the stand-in if there is none to be had.
func (s site) wanted(pos geom.Pos) data.State {
	cell := s.design.cells[pos]
	if cell.standIn != nil && !alike(s.blocks, cell.state, s.now(pos)) && s.stock(s.itemFor(cell.state)) == 0 {
		return *cell.standIn
	}
	return cell.state
}

func (s site) done(pos geom.Pos) bool {
	now, known := s.lookup(pos)
	wanted := s.wanted(pos)
	flooded := wanted != s.design.cells[pos].state && wanted == data.AirState && !skill.Diggable(s.blocks, now)
	return known && (flooded || alike(s.blocks, wanted, now) && !swung(s.blocks, now, wanted))
}

func (s site) onlySwung(pos geom.Pos) bool {
	return alike(s.blocks, s.wanted(pos), s.now(pos)) && swung(s.blocks, s.now(pos), s.wanted(pos))
}

// halfDone reports whether a cell holds one slab of the two that it should.
func (s site) halfDone(pos geom.Pos) bool {
	return doubleSlab(s.blocks, s.wanted(pos)) && s.blocks.Of(s.wanted(pos)).Has(s.now(pos))
}

// obstructed reports whether something must be dug out of a cell.
func (s site) obstructed(pos geom.Pos) bool {
	now, wanted := s.now(pos), s.wanted(pos)
	if wanted == data.AirState {
		return skill.Diggable(s.blocks, now)
	}
	return !vacant(s.blocks, now) && !alike(s.blocks, wanted, now) && !s.halfDone(pos)
}

// forbidden returns why what is in a cell may not be dug out, or nil.
func (s site) forbidden(pos geom.Pos) error {
	block := s.blocks.Of(s.now(pos))
	own := s.design.cells[pos].own == block
	switch {
	case named(block, containers) && own && !s.replace:
		return fault.New(InTheWay, "the %s at %v may have been filled since it was built", block.Name, pos).WithHint("empty it, then undo with replace")
	case named(block, containers) && !own:
		return fault.New(InTheWay, "the %s at %v is in the way, and may hold items", block.Name, pos).WithHint("empty it and dig it yourself, or build elsewhere")
	case !s.replace && !own && !wild(s.blocks, s.now(pos)):
		return fault.New(InTheWay, "the %s at %v is in the way, and may be someone's work", block.Name, pos).WithHint("build elsewhere, or set replace to dig it out")
	}
	return nil
}

const containers = "*chest barrel *shulker_box *furnace smoker hopper dispenser dropper brewing_stand crafter"

// needs returns the items that a cell still takes. The kind is nil if no item places its block.
func (s site) needs(pos geom.Pos) (kind *data.Item, count int) {
	wanted := s.wanted(pos)
	switch {
	case wanted == data.AirState || follows(s.blocks, wanted) || alike(s.blocks, wanted, s.now(pos)):
		return nil, 0
	case doubleSlab(s.blocks, wanted) && !s.halfDone(pos):
		return s.itemFor(wanted), 2
	}
	return s.itemFor(wanted), 1
}

// materials counts the items that the design still takes, by name.
func (s site) materials() map[string]int {
	counts := map[string]int{}
	for pos := range s.design.cells {
		if kind, count := s.needs(pos); kind != nil {
			counts[kind.Name] += count
		}
	}
	return counts
}

// exposed reports whether some side of a block is open to a tool.
func (s site) exposed(pos geom.Pos) bool {
	return slices.ContainsFunc(geom.Faces[:], func(f geom.Face) bool { return !s.blocks.Is(s.now(pos.Side(f)), data.FullCube) })
}

// supported reports whether the block of a cell can be placed now, and would stay.
func (s site) supported(pos geom.Pos) bool {
	wanted := s.wanted(pos)
	if s.halfDone(pos) || s.onlySwung(pos) {
		return true
	}
	if side, _, paired := otherHalf(s.blocks, wanted); paired && !vacant(s.blocks, s.now(pos.Side(side))) {
		return false
	}
	sides := skill.Sides(s.blocks, wanted)
	if standing(s.blocks, wanted) {
		sides = []geom.Face{geom.Down}
	}
	return slices.ContainsFunc(sides, func(f geom.Face) bool {
		beside := s.now(pos.Side(f))
		// A click on the open half of a slab, with its like in hand, would complete that one.
		completes := s.blocks.Is(wanted, data.Slab) && s.blocks.Of(wanted).Has(beside) && !doubleSlab(s.blocks, beside) &&
			s.blocks.Get(beside, "type") == openHalfIsClicked(s.blocks.Get(wanted, "type"), f)
		return !vacant(s.blocks, beside) && !completes
	})
}

// openHalfIsClicked returns the type of slab whose open half is clicked to place one of a type against a side.
func openHalfIsClicked(placing string, side geom.Face) string {
	if side == geom.Down || side != geom.Up && placing == "top" {
		return "bottom"
	}
	return "top"
}
