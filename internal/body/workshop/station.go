package workshop

import (
	"cmp"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/mc/world"
)

const (
	defaultRange = 16
	// candidates is how many standing stations, and then how many places for a new one, are tried.
	candidates = 4
	// ticksPerBlock bounds the walk to a station, which may lie behind a hill or in a cave.
	ticksPerBlock = 25
)

type station struct {
	pos   geom.Pos
	block string
}

// Station returns the nearest block of a kind in range, which is the first that work would try.
func (w *Workshop) Station(b *bot.Bot, block string) (geom.Pos, bool) {
	if found := w.stations(b, []string{block}); len(found) > 0 {
		return found[0], true
	}
	return geom.Pos{}, false
}

func (w *Workshop) stations(b *bot.Bot, names []string) (found []geom.Pos) {
	var blocks []*data.Block
	for _, name := range names {
		blocks = append(blocks, b.Game.Blocks().Named(name))
	}
	for pos := range b.World.Nearest(b.Body.Pos.Block(), cmp.Or(w.Range, defaultRange), world.StatesOf(blocks...)) {
		if found = append(found, pos); len(found) == candidates {
			break
		}
	}
	return found
}

// openStation opens a block of one of the kinds that passes the check, placing the last kind if need be.
func (w *Workshop) openStation(t *bot.Task, blocks []string, check func(*window.Window, geom.Pos) error) (geom.Pos, error) {
	walk := w.Travel
	walk.MaxTicks = cmp.Or(walk.MaxTicks, ticksPerBlock*cmp.Or(w.Range, defaultRange))
	var first error
	for _, pos := range w.stations(t.Bot, blocks) {
		err := gather.Reach(t, pos, walk)
		if err == nil {
			if err = openHere(t, pos, window.CraftingTable, window.Furnace); fault.Is(err, fault.Timeout) {
				return pos, err // the server is silent, and another station would do no better
			}
		}
		if err == nil && check != nil {
			if err = check(t.CurrentView().Window, pos); err != nil {
				err = cmp.Or(inventory.Close(t), err)
			}
		}
		if err == nil || t.Stopping() != nil {
			return pos, err
		}
		first = cmp.Or(first, err)
	}
	kind := t.Game.Items().Named(blocks[len(blocks)-1])
	switch _, carried := inventory.Find(&t.Inventory, kind); {
	case carried:
	case first == nil:
		return geom.Pos{}, fault.New(NoStation, "there is no %s within %d blocks, and none in the inventory", kind.Name, cmp.Or(w.Range, defaultRange)).
			WithHint("get one with mc_obtain; it is then placed as needed")
	case fault.Is(first, NoStation):
		return geom.Pos{}, first
	default:
		return geom.Pos{}, fault.New(NoStation, "no %s nearby can be used: %w", kind.Name, first).
			WithHint("get one with mc_obtain; it is then placed as needed")
	}
	pos, err := w.place(t, kind)
	if err != nil {
		return pos, err
	}
	return pos, openHere(t, pos, window.CraftingTable, window.Furnace)
}

func (w *Workshop) place(t *bot.Task, kind *data.Item) (geom.Pos, error) {
	var last error
	tried := 0
	for _, pos := range w.sites(t) {
		var err error
		if !vacantCell(t, pos) {
			_, err = skill.Dig(t, pos, skill.DigOptions{})
		}
		if err == nil {
			_, err = skill.Place(t, pos, kind, skill.PlaceOptions{})
		}
		if err == nil {
			w.placed = append(w.placed, station{pos, kind.Block})
		}
		if err == nil || t.Stopping() != nil {
			return pos, err
		}
		if fault.Is(err, skill.Refused) || fault.Is(err, skill.Unconfirmed) {
			if last, tried = err, tried+1; tried == candidates {
				break
			}
		}
	}
	if last != nil {
		return geom.Pos{}, last
	}
	return geom.Pos{}, fault.New(NoStation, "there is no room to place the %s near %v", kind.Name, t.Body.Pos.Block()).
		WithHint("move to open ground, or dig out a block beside the feet")
}

func vacantCell(t *bot.Task, pos geom.Pos) bool {
	return t.Game.Blocks().Is(t.World.State(pos), data.Air|data.Replaceable)
}

// sites returns where a station might go, best first: near, dry and on a floor, so that its drop is
// picked up without a step.
func (w *Workshop) sites(t *bot.Task) []geom.Pos {
	const radius = 2
	blocks, feet := t.Game.Blocks(), t.Body.Pos.Block()
	is := func(pos geom.Pos, flags data.Flags) bool { return blocks.Is(t.World.State(pos), flags) }
	costs := map[geom.Pos]int{}
	var sites []geom.Pos
	for i := range (2*radius + 1) * (2*radius + 1) * 3 {
		pos := feet.Offset(i%(2*radius+1)-radius, i/(2*radius+1)/(2*radius+1)-1, i/(2*radius+1)%(2*radius+1)-radius)
		cost := pos.DistSq(feet)
		switch {
		case t.Body.Box().Intersects(pos.Box()), is(pos, data.Lava|data.Fire), w.Travel.Protected != nil && w.Travel.Protected(pos):
			continue
		case t.Body.EyesInWater && is(pos, data.Water): // it might block the way to the air
			continue
		case !vacantCell(t, pos):
			if !w.Travel.MayDig || pos.Y < feet.Y || !safeNiche(t, pos) {
				continue
			}
			cost += 100
		case is(pos, data.Water), !is(pos.Down(), data.FullCube):
			cost += 20
		}
		sites, costs[pos] = append(sites, pos), cost
	}
	slices.SortStableFunc(sites, func(a, b geom.Pos) int { return costs[a] - costs[b] })
	return sites
}

// safeNiche reports whether a block is plain, and holds back nothing that would flow or fall in.
func safeNiche(t *bot.Task, pos geom.Pos) bool {
	is := func(pos geom.Pos, flags data.Flags) bool { return t.Game.Blocks().Is(t.World.State(pos), flags) }
	return is(pos, data.FullCube) && !is(pos, data.Interactive) && !is(pos.Up(), data.Falling) &&
		!slices.ContainsFunc(geom.Faces[:], func(f geom.Face) bool { return is(pos.Side(f), data.Water|data.Lava) })
}

// PackUp digs up the stations that were placed, and collects them. It leaves a furnace that still holds
// an order, and one that would be lost for want of a pickaxe; Standing then lists those.
func (w *Workshop) PackUp(t *bot.Task) error {
	for i, s := range slices.Backward(w.placed) {
		if slices.ContainsFunc(w.firings, func(f *Firing) bool { return f.Pos == s.pos && !f.emptied }) {
			continue
		}
		if !t.World.Loaded(s.pos) || t.BlockAt(s.pos).Name == s.block {
			err := w.takeBack(t, s)
			if fault.Is(err, skill.NeedsTool) || fault.Is(err, inventory.Full) {
				continue
			} else if err != nil {
				return err
			}
		}
		w.placed = slices.Delete(w.placed, i, i+1)
	}
	return nil
}

func (w *Workshop) takeBack(t *bot.Task, s station) error {
	const scatter = 3 // blocks that a drop may roll or fall
	kind := t.Game.Items().Named(s.block)
	if t.Inventory.Room(item.New(kind, 1)) == 0 {
		return inventory.NoRoom(kind)
	}
	if _, err := gather.Dig(t, s.pos, gather.Options{Travel: w.Travel, Dig: skill.DigOptions{Harvest: true}}); err != nil {
		return err
	}
	if t.Self.GameMode == proto.Creative {
		return nil
	}
	isStation := func(stack item.Stack) bool { return stack.Item == kind }
	// The drop may be announced a tick after the block has gone.
	if _, err := t.Until(2, func() bool {
		return t.Entities.Nearest(s.pos.Center(), scatter, func(e *state.Entity) bool { return isStation(e.Item()) }) != nil
	}); err != nil {
		return err
	}
	_, err := gather.Collect(t, s.pos.Center(), scatter, isStation, w.Travel)
	return err
}

// Standing returns where the stations are that were placed and have not been packed up.
func (w *Workshop) Standing() (places []geom.Pos) {
	for _, s := range w.placed {
		places = append(places, s.pos)
	}
	return places
}
