package skill

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// PlaceOptions says how a block should lie. The zero value takes the handiest click.
type PlaceOptions struct {
	// Like is a state whose facing, half, axis or mounting the block should get. The change that Place
	// returns has the state that it really got.
	Like data.State
	// Against limits the sides of the new block on which the clicked neighbour may lie.
	Against []geom.Face
	// Edge clicks the neighbour's face where it is nearest to the eye, and not in its middle.
	Edge bool
}

// Place puts a block down at a position in reach, and enters it in the job's ledger. A slab on its like
// makes a double one. With the item in hand and the view on the spot, the click is sent in the same tick.
func Place(t *bot.Task, pos geom.Pos, kind *data.Item, options PlaceOptions) (bot.Change, error) {
	if err := CheckPlace(t, pos, kind, options); err != nil {
		return bot.Change{}, err
	}
	if err := inventory.Hold(t, kind); err != nil {
		return bot.Change{}, err
	}
	g := options.grip(t.Game.Blocks())
	target, err := chooseSupport(t.Bot, pos, kind, g)
	if err != nil {
		return bot.Change{}, err
	}
	if options.Edge {
		target.point = target.pos.Box().Nearest(pos.Box().Nearest(t.Body.Eye()))
	}
	defer func(sneak bool) { t.Keys.Sneak = sneak }(t.Keys.Sneak)
	t.Keys.Sneak = t.Keys.Sneak || t.Game.Blocks().Is(t.World.State(target.pos), data.Interactive)
	interruptions := t.Interruptions()
	if err := aimToPlace(t, target, g); err != nil {
		return bot.Change{}, err
	}
	if t.Interruptions() != interruptions { // a reflex may have carried the body out of reach
		if _, err := chooseSupport(t.Bot, pos, kind, g); err != nil {
			return bot.Change{}, err
		}
	}
	if err := vacant(t.Bot, pos, kind, options); err != nil {
		return bot.Change{}, err
	}
	return put(t, pos, kind, target)
}

func (o PlaceOptions) grip(blocks *data.Blocks) grip {
	g := gripFor(blocks, o.Like)
	if o.Against != nil {
		g.against = slices.DeleteFunc(slices.Clone(o.Against), func(f geom.Face) bool { return !slices.Contains(g.against, f) })
	}
	return g
}

// Sides returns those of a block on which a neighbour lets it be placed in the given state, the best first.
// The caller must not change them.
func Sides(blocks *data.Blocks, like data.State) []geom.Face { return gripFor(blocks, like).against }

// CheckPlace returns why Place would fail wherever the player stood, or nil.
func CheckPlace(t *bot.Task, pos geom.Pos, kind *data.Item, options PlaceOptions) error {
	if err := mayChange(t, pos); err != nil {
		return err
	}
	blocks := t.Game.Blocks()
	_, owned := inventory.Find(&t.Inventory, kind)
	switch g := options.grip(blocks); {
	case blocks.Named(kind.Block) == nil:
		return fault.New(fault.BadArgument, "%s is not a block that can be placed", kind.Name).WithHint("use it instead")
	case !owned && t.Self.GameMode != proto.Creative:
		return inventory.Lacking(kind)
	case !givesWay(blocks, t.World.State(pos)) && !halfSlab(t.Bot, pos, kind):
		return fault.New(Occupied, "there is already %s at %v", t.BlockAt(pos).Name, pos).WithHint("dig it first, or choose an empty place")
	case len(supports(t.Bot, pos, kind, g)) == 0:
		return fault.New(Unsupported, "there is no block to place %s against at %v, on any of the sides %v", kind.Name, pos, g.against).
			WithHint("place a block beside it first, building out from the ground")
	}
	return nil
}

func givesWay(blocks *data.Blocks, block data.State) bool {
	return blocks.Is(block, data.Air|data.Replaceable)
}

// halfSlab reports whether a position holds a single slab of the kind, which a click may complete.
func halfSlab(b *bot.Bot, pos geom.Pos, kind *data.Item) bool {
	blocks, block := b.Game.Blocks(), b.World.State(pos)
	return blocks.Is(block, data.Slab) && blocks.Of(block).Name == kind.Block && blocks.Get(block, "type") != "double"
}

// supports returns the clicks that would put a block at a position.
func supports(b *bot.Bot, pos geom.Pos, kind *data.Item, g grip) (spots []spot) {
	blocks := b.Game.Blocks()
	isTop := func(at geom.Pos) bool { return blocks.Get(b.World.State(at), "type") == "top" }
	if halfSlab(b, pos, kind) {
		if isTop(pos) {
			return []spot{{pos, geom.Down, pos.Center()}}
		}
		return []spot{{pos, geom.Up, pos.Center()}}
	}
	for _, side := range g.against {
		s := spot{pos.Side(side), side.Opposite(), pos.Center().Add(side.Normal().Corner().Scale(0.5))}
		upper := side == geom.Down // of the neighbour, the half that is clicked
		if side.Axis() != "y" {
			s.point.Y, upper = float64(pos.Y)+g.height, g.height > 0.5
		}
		completesIt := halfSlab(b, s.pos, kind) && upper != isTop(s.pos)
		afloat := kind.Name == "lily_pad" && side == geom.Down
		if !completesIt && (afloat || !givesWay(blocks, b.World.State(s.pos))) {
			spots = append(spots, s)
		}
	}
	return spots
}

// chooseSupport prefers a face that the player can see. Failing that it reaches round the corner, which
// the game allows, as long as the place itself is in sight.
func chooseSupport(b *bot.Bot, pos geom.Pos, kind *data.Item, g grip) (best spot, err error) {
	eye, bestScore := b.Body.Eye(), -1
	for _, s := range supports(b, pos, kind, g) {
		score := 0
		if eye.Sub(s.point).Dot(s.face.Normal().Corner()) > 0 && visible(b, s) {
			score += 4
		} else if eye.Dist(s.pos.Box().Nearest(eye)) > b.Self.BlockReach() || !InReach(b, pos) {
			continue
		}
		if g.suits(toward(b, s.point)) {
			score += 2
		}
		if !b.Game.Blocks().Is(b.World.State(s.pos), data.Interactive) {
			score++
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	if bestScore >= 0 {
		return best, nil
	}
	if _, err := sight(b, pos); err != nil {
		return best, err
	}
	return best, fault.New(bot.OutOfReach, "no block beside %v is in reach to place against", pos).WithHint("go nearer")
}

func aimToPlace(t *bot.Task, target spot, g grip) error {
	err := turn(t, func() geom.Rotation {
		view := toward(t.Bot, target.point)
		switch {
		case !g.suits(view):
			return *g.view
		case view.Pitch > 75 && t.Self.Rotation.Pitch == 90 && g.suits(t.Self.Rotation):
			return t.Self.Rotation // straight down will do for the block underfoot
		}
		return view
	})
	if err == nil && t.Keys.Sneak != t.Sneaking() {
		return t.Tick()
	}
	return err
}

// vacant fails if a body is where the block would be.
func vacant(b *bot.Bot, pos geom.Pos, kind *data.Item, options PlaceOptions) error {
	blocks, block := b.Game.Blocks(), options.Like
	if block == data.AirState {
		block = blocks.Named(kind.Block).Default
	}
	for _, box := range blocks.Shape(block) {
		box = box.Move(pos.Corner())
		if box.Intersects(b.Body.Box()) {
			return fault.New(Occupied, "the player is standing in %v", pos).WithHint("step aside first")
		}
		if e := b.Entities.Nearest(pos.Center(), 4, func(e *state.Entity) bool {
			return (e.Type.Living && !e.Died || e.IsBoat()) && e.Box().Intersects(box)
		}); e != nil {
			return fault.New(Occupied, "%s is in the way at %v", e, pos).WithHint("wait for it to move, or choose another place")
		}
	}
	return nil
}

func put(t *bot.Task, pos geom.Pos, kind *data.Item, target spot) (bot.Change, error) {
	blocks, held := t.Game.Blocks(), *t.Inventory.Held()
	w := newWitness(t, pos, func(now data.State) bool { return !givesWay(blocks, now) || blocks.Of(now).Name == kind.Block })
	if err := click(t, target, w.sequence); err != nil {
		return bot.Change{}, err
	}
	switch err := w.await(answerTicks); {
	case err != nil:
		return bot.Change{}, err
	case w.refused():
		return bot.Change{}, fault.New(Refused, "the server refused %s at %v", kind.Name, pos).
			WithHint("the place may be protected, or the block may need other ground or more room; try somewhere else")
	case !w.done:
		return bot.Change{}, fault.New(Unconfirmed, "the server did not show %s appearing at %v", kind.Name, pos).
			WithHint("look at the place again before retrying; the server may be lagging")
	}
	change := w.record()
	// The count of what is left follows the block, by a tick at most.
	_, err := t.Until(2, func() bool { return t.Self.GameMode == proto.Creative || !t.Inventory.Held().Equal(held) })
	return change, err
}

func click(t *bot.Task, target spot, sequence int32) error {
	return t.Send(&proto.UseOnBlock{Pos: target.pos, Face: target.face, Cursor: target.point.Sub(target.pos.Corner()), Sequence: sequence}, &proto.Swing{})
}
