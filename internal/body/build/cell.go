package build

import (
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// mobTicks is how long a mob beside a cell is given to move on.
const mobTicks = 20

func (b *builder) digCell(pos geom.Pos) error {
	b.t.Progress("clearing %v", pos)
	if _, err := skill.ChooseTool(b.t, pos, skill.DigOptions{}); err != nil {
		return err
	}
	if err := gather.Hazard(b.t.World, pos); err != nil {
		return err
	}
	return b.fromAStand(change{pos, data.AirState}, func() error {
		_, err := skill.Dig(b.t, pos, skill.DigOptions{})
		b.dug = b.dug || err == nil
		return err
	})
}

func (b *builder) placeCell(pos geom.Pos) error {
	wanted := b.wanted(pos)
	b.t.Progress("placing %s at %v", b.blocks.Of(wanted).Name, pos)
	for _, count := b.needs(pos); count > 0; count-- {
		like := wanted
		if doubleSlab(b.blocks, wanted) {
			like = b.blocks.Of(wanted).Default
		}
		if err := b.place(change{pos, wanted}, like); err != nil {
			return err
		}
		b.reserved[b.itemFor(wanted).Name]--
	}
	if !b.onlySwung(pos) {
		return nil
	}
	return b.fromAStand(change{pos, wanted}, func() error {
		_, err := skill.UseBlock(b.t, pos)
		return err
	})
}

func (b *builder) place(c change, like data.State) error {
	kind, how := b.itemFor(c.state), skill.PlaceOptions{Like: like}
	if err := skill.CheckPlace(b.t, c.pos, kind, how); err != nil {
		return err
	}
	return b.fromAStand(c, func() error {
		if _, err := b.t.Until(mobTicks, func() bool { return b.mobBeside(c.pos) == nil }); err != nil {
			return err
		}
		_, err := skill.Place(b.t, c.pos, kind, how)
		if mob := b.mobBeside(c.pos); mob != nil && fault.Is(err, skill.Refused) && !b.jostled[c.pos] {
			b.jostled[c.pos] = true
			return fault.New(skill.Occupied, "%s is in the way at %v", mob, c.pos).WithHint("wait for it to move")
		}
		return err
	})
}

// mobBeside returns a mob that may be in a cell already, since a client hears of its steps late.
func (b *builder) mobBeside(pos geom.Pos) *state.Entity {
	const stride = 0.6
	return b.t.Entities.Nearest(pos.Center(), 4, func(e *state.Entity) bool {
		return e.Type.Living && e.Box().Grow(stride, 0, stride).Intersects(pos.Box())
	})
}
