package skill

import (
	"errors"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

// longestDig leaves time for obsidian by hand.
const longestDig = 300 * bot.TicksPerSecond

// errStartOver means that a reflex had the body, or the tool left the hand, in the middle of a dig.
var errStartOver = errors.New("the dig was broken off")

// DigOptions says how to dig. The zero value uses the best tool, even if the block then drops nothing.
type DigOptions struct {
	// Harvest fails with NeedsTool rather than waste the block.
	Harvest bool
	// Tool, if set, limits what may be used. It is asked about the empty stack for the bare hand.
	Tool func(item.Stack) bool
}

// Diggable reports whether a state is something to dig, which air and open fluids are not.
func Diggable(blocks *data.Blocks, block data.State) bool {
	name := blocks.Of(block).Name
	return !blocks.Is(block, data.Air|data.Lava) && name != "water" && name != "bubble_column"
}

// Dig breaks a block that is in reach, and enters it in the job's ledger. It leaves the keys as they are.
func Dig(t *bot.Task, pos geom.Pos, options DigOptions) (bot.Change, error) {
	const tries = 16
	for range tries {
		if change, err := digOnce(t, pos, options); !errors.Is(err, errStartOver) {
			return change, err
		}
	}
	return bot.Change{}, fault.New(fault.Failed, "digging at %v was broken off %d times", pos, tries).WithHint("deal with what keeps interfering first")
}

func digOnce(t *bot.Task, pos geom.Pos, options DigOptions) (bot.Change, error) {
	target, err := prepareDig(t, pos, options)
	if err != nil {
		return bot.Change{}, err
	}
	block := t.BlockAt(pos)
	w := newWitness(t, pos, func(now data.State) bool { return !block.Has(now) })
	ticks, err := swingAt(t, target, w)
	if t.Digging.Active {
		err = errors.Join(err, t.Send(&proto.Dig{Action: proto.AbortDigging, Pos: pos}))
	}
	if err == nil {
		// A server that lags counts fewer ticks, and breaks the block when it has counted enough.
		err = w.await(answerTicks + ticks)
	}
	switch {
	case w.done && w.fell:
		return bot.Change{}, fault.New(fault.NotFound, "the %s at %v fell before it was dug", block.Name, pos).WithHint("there is a hollow below; dig it where it lands")
	case w.done:
		return w.record(), nil
	case err != nil:
		return bot.Change{}, err
	case w.refused():
		return bot.Change{}, fault.New(Refused, "the server refused to let the %s at %v be dug", block.Name, pos).
			WithHint("the place is probably protected, as around the spawn; dig somewhere else")
	}
	return bot.Change{}, fault.New(Unconfirmed, "the server did not show the %s at %v breaking", block.Name, pos).
		WithHint("look at the block again before retrying; the server may be lagging")
}

// prepareDig leaves the player with the tool in hand, looking at the block.
func prepareDig(t *bot.Task, pos geom.Pos, options DigOptions) (spot, error) {
	tool, err := ChooseTool(t, pos, options)
	if err != nil {
		return spot{}, err
	}
	if err := inventory.HoldSlot(t, tool.Slot); err != nil {
		return spot{}, err
	}
	const shortFall = 10 // ticks, after which digging at a fifth of the speed beats waiting
	if _, err := t.Until(shortFall, func() bool { return tool.Ticks == 0 || !falling(t.Bot) }); err != nil {
		return spot{}, err
	}
	target, err := sight(t.Bot, pos)
	if err != nil {
		return spot{}, err
	}
	if err := LookAt(t, target.point); err != nil {
		return spot{}, err
	}
	if err := t.Wait(max(t.Digging.RestUntil, efficientFrom(t.Bot)) - t.Ticks); err != nil {
		return spot{}, err
	}
	if again, err := ChooseTool(t, pos, options); err != nil {
		return spot{}, err
	} else if again.Slot != t.Inventory.HeldSlot() || !visible(t.Bot, target) {
		return spot{}, errStartOver
	}
	return target, nil
}

// efficientFrom returns the tick from which the server counts the Efficiency of the tool in hand. Before
// that, a block that should break at the first touch would stay, and wait for a finish that never comes.
func efficientFrom(b *bot.Bot) int {
	const serverTicks = 2 // one, and one for a packet that just misses it
	if !b.Game.Features.MiningAttributes || b.Inventory.Held().Enchantment("efficiency") == 0 {
		return 0
	}
	return max(b.Gestures.SelectedAt, b.Gestures.ClickedAt) + serverTicks
}

func falling(b *bot.Bot) bool {
	body := &b.Body
	return !body.OnGround && !body.InWater && !body.Flying && b.Self.Vehicle == nil && !body.Climbing(b.World)
}

// ChooseTool returns what Dig would use on the block at a position, or why it would fail from anywhere.
func ChooseTool(t *bot.Task, pos geom.Pos, options DigOptions) (Tool, error) {
	if err := mayChange(t, pos); err != nil {
		return Tool{}, err
	}
	now, block := t.World.State(pos), t.BlockAt(pos)
	if !Diggable(t.Game.Blocks(), now) {
		return Tool{}, fault.New(fault.NotFound, "there is only %s at %v", block.Name, pos).WithHint("find the block with mc_scan; the ground is one below the feet")
	}
	tool, ok := BestTool(t.Bot, now, options.Tool)
	switch {
	case !ok && block.Hardness < 0:
		return tool, fault.New(Unbreakable, "the %s at %v cannot be broken", block.Name, pos).WithHint("go round it")
	case !ok, options.Harvest && !tool.Harvests:
		return tool, LacksTool(block)
	case tool.Ticks > longestDig:
		return tool, fault.New(Unbreakable, "the %s at %v would take %s to dig", block.Name, pos, bot.Seconds(tool.Ticks)).
			WithHint("get a better tool, or wait for mining fatigue to pass")
	}
	return tool, nil
}

// swingAt digs until the block should break or the server has spoken, and returns the ticks taken.
func swingAt(t *bot.Task, target spot, w *witness) (ticks int, err error) {
	tool, interruptions := t.Inventory.Held().Item, t.Interruptions()
	dig := &proto.Dig{Action: proto.StartDigging, Pos: target.pos, Face: target.face, Sequence: w.sequence}
	if err := t.Send(dig, &proto.Swing{}); err != nil || !t.Digging.Active {
		return 0, err
	}
	// A server does not add up the work. It takes the pace at the end for the pace all along, so a body that
	// has just lost its footing, or dipped its head, must keep digging. It may see either a tick late.
	const serverAccepts = 0.7
	progress, pace, slowest := 0.0, t.DigRate(w.after, *t.Inventory.Held(), t.Stance()), 0.0
	for ; progress < state.Dug || slowest*float64(ticks) < serverAccepts; ticks++ {
		t.Aim(toward(t.Bot, target.point))
		if err := w.tick(); err != nil || w.decided() {
			return ticks, err
		}
		if t.Interruptions() != interruptions || t.Inventory.Held().Item != tool || t.Body.Eye().Dist(target.point) > t.Self.BlockReach() {
			return ticks, errStartOver
		}
		if ticks > longestDig {
			return ticks, fault.New(fault.Timeout, "the %s at %v was not dug in %s", t.BlockAt(target.pos).Name, target.pos, bot.Seconds(ticks)).
				WithHint("stand on dry ground, and use a better tool")
		}
		stance := t.Stance()
		progress += t.DigRate(w.after, *t.Inventory.Held(), stance)
		// The body notices water a tick after the move that takes its eyes into it.
		stance.Underwater = stance.Underwater || t.Game.Blocks().Is(t.World.State(t.Body.Eye().Block()), data.Water)
		now := t.DigRate(w.after, *t.Inventory.Held(), stance)
		pace, slowest = now, min(now, pace)
		if err := t.Send(&proto.Swing{}); err != nil {
			return ticks, err
		}
	}
	dig.Action, dig.Sequence = proto.FinishDigging, t.NextSequence()
	return ticks, t.Send(dig)
}
