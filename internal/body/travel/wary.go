package travel

import (
	"slices"

	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// monsters returns where the nearest few are, within a radius.
func (tr *trip) monsters(radius float64) (places []geom.Pos) {
	const most = 24
	for _, e := range tr.Entities.Near(tr.Body.Pos, radius) {
		if e.Type.Category == data.Hostile && !e.Died && !e.IsDragon() && len(places) < most {
			places = append(places, e.Pos.Block())
		}
	}
	return places
}

// surprised reports whether a monster is near that the route did not reckon with.
func (tr *trip) surprised() bool {
	const moved = path.PerilRadius / 2
	return tr.options.Wary && tr.passed > 0 && !tr.steps[0].Under && slices.ContainsFunc(tr.monsters(path.PerilRadius+moved), func(now geom.Pos) bool {
		return !slices.ContainsFunc(tr.perils, func(then geom.Pos) bool { return now.DistSq(then) <= moved*moved })
	})
}

// fouled reports whether dragon's breath has appeared since the route was planned.
func (tr *trip) fouled() bool {
	return tr.Dimension == "the_end" && slices.ContainsFunc(tr.Breath(), func(now state.Cloud) bool {
		return !slices.ContainsFunc(tr.clouds, func(then state.Cloud) bool { return then.Entity == now.Entity })
	})
}

// noxious reports whether a cell is in dragon's breath, or so near that a jump or a cut corner would
// touch it. A boat is in the way too, and with NoDive all under water.
func (tr *trip) noxious(feet geom.Pos) bool {
	const margin = 1.5
	return tr.options.NoDive && tr.Game.Blocks().Is(tr.World.State(feet.Up()), data.Water) ||
		slices.ContainsFunc(tr.clouds, func(c state.Cloud) bool { return c.Touches(feet.Feet(), margin) }) ||
		slices.ContainsFunc(tr.Body.Hulls, feet.Box().Intersects)
}
