package dragon

import (
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
)

func isBed(stack item.Stack) bool { return strings.HasSuffix(stack.Name(), "_bed") }

func carriedBed(b *bot.Bot) *data.Item {
	for _, stack := range b.Inventory.Carried() {
		if isBed(stack) {
			return stack.Item
		}
	}
	return nil
}

func carriedBeds(b *bot.Bot) (beds int) {
	for _, stack := range b.Inventory.Carried() {
		if isBed(stack) {
			beds += stack.Count
		}
	}
	return beds
}

// site is a place for a bed, which explodes at its pillow.
type site struct {
	foot   geom.Pos
	facing geom.Face
}

func (s site) pillow() geom.Pos { return s.foot.Side(s.facing) }

func (s site) laid(b *bot.Bot) bool { return b.Game.Blocks().Is(b.World.State(s.foot), data.Bed) }

// brokenBy reports whether the dragon touches the site, or comes within a margin of it.
func (s site) brokenBy(f *flight, margin float64) bool {
	return f.touches(s.foot.Box().Stretch(s.facing.Normal().Corner()).Grow(margin, margin, margin))
}

// lay leaves the view on the bed, so that using it takes no time.
func (s site) lay(t *bot.Task) error {
	if !s.laid(t.Bot) {
		kind := carriedBed(t.Bot)
		if kind == nil {
			return errNoBed()
		}
		blocks := t.Game.Blocks()
		like := blocks.With(blocks.Named(kind.Block).Default, "facing", s.facing.String())
		// From below, one view will do for the support's near edge and for the bed, and two turns are saved.
		const hair = 0.03
		if err := skill.LookAt(t, s.foot.Box().Nearest(t.Body.Eye()).Add(geom.V(0, hair, 0))); err != nil {
			return err
		}
		if _, err := skill.Place(t, s.foot, kind, skill.PlaceOptions{Like: like, Edge: true}); err != nil {
			return err
		}
	}
	return skill.Sight(t, s.foot)
}

func errNoBed() error {
	return fault.New(inventory.Missing, "there is no bed left").WithHint("beds are found in the houses of a village")
}
