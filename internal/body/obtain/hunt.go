package obtain

import (
	"cmp"

	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// penRadius is how near to a fence an animal counts as someone's.
const penRadius = 8

// quarry returns the mobs in view that may be hunted, the nearest of each kind.
func (e *errand) quarry() map[string]*state.Entity {
	nearest := map[string]*state.Entity{}
	for _, mob := range e.Entities.Near(e.Body.Pos, sightRadius) {
		if nearest[mob.Type.Name] != nil || !mob.Type.Living || mob.Died || mob.Baby() || combat.Spared(mob) || e.escaped[mob.ID] {
			continue
		}
		// A cave is no place to pick a fight.
		at, monster := mob.Pos.Block(), mob.Type.Category == data.Hostile
		if monster && (e.Dimension == nether || !e.land.underground(at)) || !monster && !e.land.penned(at) {
			nearest[mob.Type.Name] = mob
		}
	}
	return nearest
}

func (l *land) penned(pos geom.Pos) bool {
	for range l.Nearest(pos, penRadius, l.fences) {
		return true
	}
	return false
}

// mobsInSight returns how many ticks away each kind of quarry is.
func (e *errand) mobsInSight() map[string]float64 {
	ticks, feet := map[string]float64{}, e.Body.Pos.Block()
	for name, mob := range e.quarry() {
		ticks[name] = e.land.effort(feet, e.land.sunk(feet), mob.Pos.Block())
	}
	return ticks
}

// hunt kills one mob and picks up what the step is after.
func (e *errand) hunt(step Step) error {
	const chase = 12 // blocks from which a fight takes over, which neither digs nor builds
	mob, kind := e.quarry()[step.Source], step.Gives.Item
	if mob == nil {
		return nil
	}
	before := e.Inventory.Count(kind)
	err := e.makeRoom(kind)
	if err != nil {
		return err
	}
	if mob.Pos.Dist(e.Body.Pos) > chase || e.land.sunk(e.Body.Pos.Block()) > 1 {
		options := e.travelOptions()
		if _, err = travel.Go(e.Task, path.Near{Pos: mob.Pos.Block(), Radius: 3}, options); err == nil && options.Until() {
			err = barred(mob.Pos.Block())
		}
	}
	if err == nil {
		err = combat.Kill(e.Task, mob)
	}
	if err != nil {
		e.escaped[mob.ID] = e.Stopping() == nil
		return e.review(step, mob.Pos.Block(), 0, false, err)
	}
	// A server shows the drops with the death, and what they are just after.
	err = cmp.Or(e.Wait(2), e.collect(mob.Pos, kind))
	return e.review(step, mob.Pos.Block(), 1, e.Inventory.Count(kind) > before, err)
}
