package practice

import (
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// kindle sets fire to a block of air, and reports whether it caught. In a frame, it opens a portal.
// Fire does not spread.
func (d *Dimension) kindle(pos geom.Pos) bool {
	below := d.State(pos.Down())
	switch ground := d.states.Of(below); {
	case !d.is(pos, data.Air) || !d.Contains(pos):
		return false
	case d.lightPortal(pos):
		return true
	case oneOf(ground.Name, "soul_sand", "soul_soil"):
		return d.SetState(pos, d.named("soul_fire"))
	case !d.firm(below, geom.Up):
		return false
	case !d.srv.game.Tags().Has("block", "infiniburn_"+choose(d == d.srv.End(), "end", "overworld"), ground.ID):
		d.schedule(pos, d.srv.burnTime())
	}
	return d.SetState(pos, d.named("fire"))
}

// burnTime draws the life of a fire without fuel. Every 30 to 39 ticks it may age, and it goes out
// after the fourth time.
func (s *Server) burnTime() (ticks int) {
	for age := 0; age < 4; ticks += 30 + s.random.IntN(10) {
		if s.random.IntN(3) == 0 {
			age++
		}
	}
	return ticks + 30
}

// strikeFire uses flint and steel or a fire charge on the side of a block.
func (p *Player) strikeFire(slot int, c click) {
	pos, held := c.pos.Side(c.face), &p.inv.Slots[slot]
	switch {
	case !p.mayChange(pos) || !p.dim.kindle(pos):
	case held.MaxDamage() > 0:
		p.wear(slot, 1)
	case p.mortal():
		*held = held.WithCount(held.Count - 1)
	}
}
