package gather

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/world"
)

const (
	// choices is how many of the nearest blocks one search may end at.
	choices = 24
	// scanLimit bounds the blocks looked at for them, most of which may be buried.
	scanLimit = 40_000
	// setbacks is how many blocks or searches in a row may fail.
	setbacks = 4
	// dropRadius is how far to the side of a block its drops come to rest.
	dropRadius = 8
)

// Mined is what Mine got done.
type Mined struct {
	Dug int `json:"dug"`
	Haul
}

// Mine digs count blocks of the given kinds, the handiest first, and collects what they drop. It takes only
// those that lie open unless it may dig its way, and fails with skill.NeedsTool rather than waste one.
func Mine(t *bot.Task, kinds []*data.Block, count int, options Options) (Mined, error) {
	if len(kinds) == 0 || count < 1 {
		return Mined{}, fault.New(fault.BadArgument, "there is nothing to mine").WithHint("name a block, and a count of at least 1")
	}
	options.Dig.Harvest, options.Radius = true, cmp.Or(options.Radius, 48)
	m := &miner{
		collector: newCollector(t, dropsOf(t.Game, kinds), options.Travel),
		options:   options, kind: kinds[0], states: world.StatesOf(kinds...), skipped: map[geom.Pos]bool{},
	}
	err := m.mine(count)
	if t.Stopping() == nil {
		err = cmp.Or(m.collect(m.owed), err)
	}
	if err != nil && len(m.dug) > 0 {
		err = fmt.Errorf("dug %d of %d: %w", len(m.dug), count, err)
	}
	return Mined{len(m.dug), m.haul()}, err
}

// dropsOf tells what the blocks may leave from other things that lie about.
func dropsOf(game *data.Game, kinds []*data.Block) func(item.Stack) bool {
	ids := map[int32]bool{}
	for _, kind := range kinds {
		for _, drop := range slices.Concat(game.Drops().Block(kind.First), game.Drops().Block(kind.Last), game.Drops().Block(kind.Default)) {
			ids[drop.Item] = true
		}
	}
	return func(stack item.Stack) bool {
		return ids[stack.ID()] || slices.ContainsFunc(kinds, func(kind *data.Block) bool { return kind.Item == stack.Name() })
	}
}

type miner struct {
	*collector
	options Options
	kind    *data.Block
	states  world.StateSet
	skipped map[geom.Pos]bool
	dug     []geom.Pos
}

func (m *miner) nearDug(at geom.Vec) bool {
	return slices.ContainsFunc(m.dug, func(pos geom.Pos) bool { return at.Sub(pos.Center()).Flat().Len() <= dropRadius })
}

// owed reports whether a drop is to be fetched before Mine ends.
func (m *miner) owed(at geom.Vec) bool {
	return m.nearDug(at) && (!m.options.Hasty || !touches(m.t.Body.Pos, restingPlace(m.t.World, at), pickupReach))
}

func (m *miner) mine(count int) error {
	var trouble error
	for failures := 0; len(m.dug) < count && failures < setbacks; {
		m.t.Progress("dug %d of %d %s", len(m.dug), count, m.kind.Name)
		targets, err := m.targets()
		if err != nil {
			return cmp.Or(trouble, err)
		}
		switch trouble = m.digOne(targets); {
		case trouble == nil:
			failures = 0
		case m.t.Stopping() != nil || fault.Is(trouble, skill.NeedsTool):
			return trouble
		default:
			failures++
		}
	}
	return trouble
}

// targets returns the nearest blocks worth going to, or why there are none.
func (m *miner) targets() (targets []geom.Pos, err error) {
	t, protected := m.t, m.options.Travel.Protected
	var looked, buried int
	for pos := range t.World.Nearest(t.Body.Eye().Block(), m.options.Radius, m.states) {
		if looked++; looked > scanLimit || len(targets) == choices {
			break
		}
		switch {
		case m.skipped[pos] || protected != nil && protected(pos):
		case !m.options.Travel.MayDig && !exposed(t.World, pos):
			buried++
		default:
			if hazard := Hazard(t.World, pos); hazard == nil {
				targets = append(targets, pos)
			} else if err == nil {
				err = hazard
			}
		}
	}
	switch {
	case len(targets) > 0:
		_, err := skill.ChooseTool(t, targets[0], m.options.Dig)
		return targets, err
	case err != nil:
		return nil, err
	case buried > 0:
		return nil, fault.New(fault.NotFound, "all %s within %d blocks is buried", m.kind.Name, m.options.Radius).
			WithHint("allow digging on the way, or get the item with mc_obtain")
	}
	return nil, fault.New(fault.NotFound, "there is no %s left within %d blocks", m.kind.Name, m.options.Radius).
		WithHint("go somewhere else, or get the item with mc_obtain, which explores")
}

func exposed(w *world.World, pos geom.Pos) bool {
	return slices.ContainsFunc(geom.Faces[:], func(side geom.Face) bool {
		at := pos.Side(side)
		beside, loaded := w.Lookup(at)
		return loaded && at.Y >= w.MinY() && !w.Game().Blocks().Is(beside, data.FullCube)
	})
}

// digOne digs whichever target is in reach. With none, it collects the drops and goes to the nearest.
func (m *miner) digOne(targets []geom.Pos) error {
	t := m.t
	handy := func(pos geom.Pos) bool { return m.states.Has(t.World.State(pos)) && mayDigFromHere(t, pos) }
	if !slices.ContainsFunc(targets, handy) {
		if err := m.approach(targets); err != nil {
			return err
		}
	}
	i := slices.IndexFunc(targets, handy)
	if i < 0 {
		m.skipped[targets[0]] = true
		return fault.New(bot.OutOfReach, "could not get at the %s at %v", m.kind.Name, targets[0]).WithHint("try from somewhere else")
	}
	if _, err := Dig(t, targets[i], m.options); err != nil {
		m.skipped[targets[i]] = true
		return err
	}
	m.dug = append(m.dug, targets[i])
	m.count()
	return nil
}

func (m *miner) approach(targets []geom.Pos) error {
	t := m.t
	if err := m.collect(m.nearDug); err != nil {
		return err
	}
	goals := make(path.Any, len(targets))
	for i, pos := range targets {
		goals[i] = digPlace{path.Reach(pos)}
	}
	_, err := travel.Go(t, goals, m.options.Travel)
	if fault.Is(err, path.NoRoute) || fault.Is(err, travel.Stuck) {
		for _, pos := range targets {
			m.skipped[pos] = true
		}
	}
	return err
}
