package action

import (
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/gather"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/world"
)

// survival offers what keeps the player alive.
func (o *offer) survival() {
	t := o.t
	if foes := slices.DeleteFunc(monsters(t.Bot), combat.Spared); len(foes) > 0 {
		foe := foes[0]
		distance := foe.Pos.Dist(t.Body.Pos)
		o.add(Fight, foe.Type.Name, func(t *bot.Task) (string, error) { return "killed the " + foe.Type.Name, combat.Kill(t, foe) },
			"Fight the %s, %.0f blocks away.", foe.Type.Name, distance)
		o.add(Escape, foe.Type.Name, func(t *bot.Task) (string, error) { return "got away", combat.Flee(t, foe, 1.5*alertRadius) },
			"Run from the %s, %.0f blocks away.", foe.Type.Name, distance)
	}
	if food := inventory.BestFood(&t.Inventory, t.Self.Food); food != nil && t.Self.Food < state.FullFood {
		o.add(Eat, food.Name, func(t *bot.Task) (string, error) {
			_, err := inventory.Eat(t, food)
			return "ate", err
		}, "Eat one %s.", food.Name)
	}
	if !o.seen.Night {
		return
	}
	if beds := o.seen.Beds; len(beds) > 0 {
		o.add(Sleep, "", o.visit(Place{"bed", beds[0].Pos, 0}, sleep), "Sleep until morning in the bed %d blocks away.", beds[0].Distance)
	}
	if !o.seen.Sheltered {
		o.add(Shelter, "", burrow, "Dig a hole three blocks deep, and close it overhead.")
	}
	o.add(Wait, "morning", func(t *bot.Task) (string, error) {
		_, err := t.Until(60*second, func() bool { return !t.Clock.Night() })
		return "waited", err
	}, "Stay here for up to 60 s, or until morning.")
}

func sleep(t *bot.Task, bed geom.Pos) (string, error) { return "slept", gather.Sleep(t, bed, anyWay) }

// walled reports whether a block has whole ones on its four sides.
func walled(w *world.World, pos geom.Pos) bool {
	return !slices.ContainsFunc(geom.Compass[:], func(side geom.Face) bool { return !w.Game().Blocks().Is(w.State(pos.Side(side)), data.FullCube) })
}

func sheltered(b *bot.Bot) bool {
	feet := b.Body.Pos.Block()
	return walled(b.World, feet) && walled(b.World, feet.Up()) && b.Game.Blocks().Is(b.World.State(feet.Offset(0, 2, 0)), data.FullCube)
}

const burrowDepth = 3

// softGround is the goal of standing where a shelter can be dug, and closed with what comes out of it.
type softGround struct{ bot *bot.Bot }

func (softGround) Distance(geom.Vec) float64 { return 0 }

func (softGround) String() string { return "ground to dig a shelter in" }

func (g softGround) Reached(w *world.World, feet geom.Vec) bool {
	blocks, at := w.Game().Blocks(), feet.Block()
	for depth := 1; depth <= burrowDepth; depth++ {
		pos := at.Offset(0, -depth, 0)
		if !blocks.Is(w.State(pos.Down()), data.FullCube) || blocks.Is(w.State(pos), data.Falling|data.Leaves) || !walled(w, pos) {
			return false
		}
		if tool, _ := skill.BestTool(g.bot, w.State(pos), nil); !tool.Harvests || !blocks.Is(w.State(pos), data.FullCube) {
			return false
		}
	}
	return !blocks.Is(w.State(at), data.Water)
}

func burrow(t *bot.Task) (string, error) {
	if _, err := travel.Go(t, softGround{t.Bot}, travel.Options{Wary: true, MaxTicks: legTicks}); err != nil {
		return "", err
	}
	top := t.Body.Pos.Block()
	bottom, options := top.Offset(0, -burrowDepth, 0), anyWay
	options.MayPlace, options.Protected = false, func(pos geom.Pos) bool { return pos.X != top.X || pos.Z != top.Z }
	if _, err := travel.Go(t, path.Block(bottom), options); err != nil {
		return "", err
	}
	if _, err := t.Until(second, func() bool {
		t.Keys = pilot.Stay(t.World, &t.Body, bottom.Feet())
		return carried(t.Bot).count(anyBlock) > 0
	}); err != nil {
		return "", err
	}
	t.Keys = bot.Keys{}
	_, err := skill.Place(t, top.Down(), travel.Spare(t.Bot), skill.PlaceOptions{})
	return "dug in", err
}
