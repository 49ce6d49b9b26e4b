// Package gather is work on blocks wherever they are: it walks into reach, digs, places or uses without
// putting the body in danger, and picks up what drops.
package gather

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// approaches is how often the body walks up to a block that it then finds out of reach, as after a fight.
const approaches = 3

// Options says how to get to a block and how to dig it.
type Options struct {
	Travel travel.Options
	Dig    skill.DigOptions
	// Radius is how far Mine looks, in blocks. Zero means 48.
	Radius int
	// Hasty lets Mine end without waiting for the drops that are falling within reach. One that then slides away is left.
	Hasty bool
}

// Reach walks until a block is in sight and within arm's length. It takes no time if it already is.
func Reach(t *bot.Task, pos geom.Pos, options travel.Options) error {
	if t.World.Loaded(pos) && skill.InReach(t.Bot, pos) {
		return nil
	}
	_, err := travel.Go(t, path.Reach(pos), options)
	return err
}

// Dig breaks a block from a safe place. It fails with Unsafe if that would let lava in.
func Dig(t *bot.Task, pos geom.Pos, options Options) (change bot.Change, err error) {
	if err := load(t, pos, options.Travel); err != nil {
		return change, err
	}
	ledger := len(t.Changes())
	for try := range approaches {
		if _, err := skill.ChooseTool(t, pos, options.Dig); err != nil {
			return change, err
		}
		if err := Hazard(t.World, pos); err != nil {
			return change, err
		}
		if try > 0 || !mayDigFromHere(t, pos) {
			if _, err := travel.Go(t, digPlace{path.Reach(pos)}, options.Travel); err != nil {
				return change, err
			}
		}
		for _, onTheWay := range t.Changes()[ledger:] {
			if onTheWay.Pos == pos && !skill.Diggable(t.Game.Blocks(), t.World.State(pos)) {
				return onTheWay, nil
			}
		}
		if change, err = afloat(t, func() (bot.Change, error) { return skill.Dig(t, pos, options.Dig) }); !fault.Is(err, bot.OutOfReach) {
			break
		}
	}
	return change, err
}

func mayDigFromHere(t *bot.Task, pos geom.Pos) bool {
	return skill.InReach(t.Bot, pos) && !Endangers(t.World, pos, t.Body.Pos) && !bobsAway(t.World, pos, t.Body.Pos)
}

// Place puts a block down, stepping out of its place first if need be.
func Place(t *bot.Task, pos geom.Pos, kind *data.Item, how skill.PlaceOptions, options travel.Options) (change bot.Change, err error) {
	if err := load(t, pos, options); err != nil {
		return change, err
	}
	if err := skill.CheckPlace(t, pos, kind, how); err != nil {
		return change, err
	}
	// The way there must neither fill the place nor use up the block.
	protected, keep := options.Protected, map[string]int{kind.Name: 1}
	for name, count := range options.Keep {
		keep[name] = max(keep[name], count)
	}
	options.Keep, options.Protected = keep, func(at geom.Pos) bool { return at == pos || protected != nil && protected(at) }
	for try := range approaches {
		if try > 0 || !skill.InReach(t.Bot, pos) || t.Body.Box().Intersects(pos.Box()) {
			if _, err := travel.Go(t, path.Reach(pos), options); err != nil {
				return change, err
			}
		}
		if change, err = afloat(t, func() (bot.Change, error) { return skill.Place(t, pos, kind, how) }); !fault.Is(err, bot.OutOfReach) {
			break
		}
	}
	return change, err
}

// Use right-clicks a block with whatever is in hand when the body gets there.
func Use(t *bot.Task, pos geom.Pos, options travel.Options) (skill.Effect, error) {
	if err := load(t, pos, options); err != nil {
		return skill.Effect{}, err
	}
	if err := Reach(t, pos, options); err != nil {
		return skill.Effect{}, err
	}
	return afloat(t, func() (skill.Effect, error) { return skill.UseBlock(t, pos) })
}

// Sleep goes right up to a bed, as the game requires, and sleeps in it.
func Sleep(t *bot.Task, bed geom.Pos, options travel.Options) error {
	if err := load(t, bed, options); err != nil {
		return err
	}
	if t.Game.Blocks().Is(t.World.State(bed), data.Bed) {
		if _, err := travel.Go(t, bedside{path.Reach(bed)}, options); err != nil {
			return err
		}
	}
	return skill.Sleep(t, bed)
}

// load goes towards a position until the server has sent what is there.
func load(t *bot.Task, pos geom.Pos, options travel.Options) error {
	const sight = 16 // blocks, which is inside the least view distance
	err := skill.Known(t.Bot, pos)
	if !fault.Is(err, bot.OutOfReach) {
		return err
	}
	if _, err := travel.Go(t, path.Near{Pos: pos, Radius: sight, AnyHeight: true}, options); err != nil {
		return err
	}
	if _, err := t.Until(5*bot.TicksPerSecond, func() bool { return t.World.Loaded(pos) }); err != nil {
		return err
	}
	return skill.Known(t.Bot, pos)
}

// afloat keeps a swimmer from sinking, and a climber from sliding, during an action.
func afloat[T any](t *bot.Task, action func() (T, error)) (T, error) {
	defer func(keys bot.Keys) { t.Keys = keys }(t.Keys)
	if body := &t.Body; !body.OnGround && !body.Flying {
		t.Keys.Jump, t.Keys.Sneak = body.InWater && !body.EyesInWater, !body.InWater && body.Climbing(t.World)
	}
	return action()
}
