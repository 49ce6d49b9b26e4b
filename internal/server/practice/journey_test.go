package practice_test

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/practice"
)

func TestABotLearnsOfTheFightFromItsPackets(t *testing.T) {
	arena.EachVersion(t, func(t *testing.T, game *data.Game) {
		a := arena.New(t, arena.Config{Game: game, Server: practice.Config{Scenario: "combat-lab", ViewDistance: 3}})
		b := a.Bot
		a.Until(40, func() bool { return b.Dragon() != nil })
		dragon := a.Server.Fight().Dragon
		if b.Server.Brand != practice.LabBrand || b.Dragon().UUID != dragon.UUID() || len(b.Bosses) != 1 {
			t.Fatalf("the bot is on %q, and sees %+v under the bars %v", b.Server.Brand, b.Dragon(), b.Bosses)
		}

		dragon.MoveTo(a.Server.End(), a.Server.Fight().Exit.Offset(0, 4, 0).Feet(), geom.Rotation{})
		if err := dragon.MergeData(nbt.Compound{"DragonPhase": nbt.Int(proto.DragonFlaming)}); err != nil {
			t.Fatal(err)
		}
		a.Until(20, func() bool { return len(b.Breath()) > 0 })
		if seen := b.Dragon(); seen.DragonPhase() != proto.DragonFlaming || seen.Pos.Dist(dragon.Pos()) > 0.01 || b.Breath()[0].Radius != 5 {
			t.Errorf("the dragon seems %v at %v, with the clouds %v", seen.DragonPhase(), seen.Pos, b.Breath())
		}

		dragon.Kill()
		a.Until(5, func() bool { return b.Dragon() == nil && len(b.Bosses) == 0 })
		a.Player.Teleport(a.Server.Fight().Exit.Feet().Add(geom.V(2, 2, 0)))
		a.Until(60, func() bool { return b.Dimension == "overworld" })
		a.Step(10)
		credits := slices.ContainsFunc(b.Log.Since(0), func(e state.Event) bool { return e.Kind == state.Credits })
		if !credits || a.Player.Dimension() != a.Server.Overworld() || a.Player.Count("white_bed") != 8 {
			t.Errorf("the bot is in %s, after %v", a.Player.Dimension().Name(), b.Log.Since(0))
		}
	})
}
