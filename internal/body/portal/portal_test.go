package portal_test

import (
	"fmt"
	"testing"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/host/arena"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/mc/world"
	"github.com/golem/golem/internal/server/practice"
)

var slowNeck = bot.Config{Neck: physics.Neck{MaxSpeed: 240, MaxAccel: 960}}

func equipped(t *testing.T, config arena.Config, obsidian int) *arena.Arena {
	config.Bot = slowNeck
	a := arena.New(t, config)
	a.Give("obsidian", obsidian)
	a.Give("dirt", 3)
	a.Give("iron_pickaxe", 1)
	a.Sync()
	return a
}

func site(t *testing.T, a *arena.Arena) portal.Frame {
	a.Sync()
	f, found := portal.Site(a.Bot, portal.Search{Near: a.Bot.Body.Pos.Block(), Radius: 12})
	if !found {
		t.Fatal("found no site")
	}
	return f
}

func on(f portal.Frame, work func(*bot.Task, portal.Frame) error) bot.Work {
	return func(t *bot.Task) error { return work(t, f) }
}

func TestTenObsidianLeadToTheNetherAndBack(t *testing.T) {
	for i, version := range []string{"1.16.5", data.Latest().Name} {
		t.Run(version, func(t *testing.T) {
			a := equipped(t, arena.Config{Game: data.MustLoad(version), Latency: 4 * i}, portal.FrameSize)
			f := site(t, a)
			a.Must(600, on(f, portal.Build))
			a.Fails(inventory.Missing, 5, on(f, portal.Light))
			a.Give("flint_and_steel", 1)
			a.Must(100, on(f, portal.Light))
			a.Must(400, func(t *bot.Task) error { return portal.Enter(t, f.Corner.Up()) })
			if a.Step(100); a.Player.Dimension() != a.Server.Nether() {
				t.Fatalf("the player is in %s", a.Player.Dimension().Name())
			}
			a.Must(400, func(t *bot.Task) error {
				for pos := range t.World.Nearest(t.Body.Pos.Block(), 8, world.StatesOf(t.Game.Blocks().Named("nether_portal"))) {
					return portal.Enter(t, pos)
				}
				return nil
			})
			if a.Player.Dimension() != a.World || a.Player.Pos().Dist(f.Corner.Feet()) > 3 {
				t.Errorf("came back to %v in %s", a.Player.Pos(), a.Player.Dimension().Name())
			}
		})
	}
}

// ruin stands on the ground among magma, and has lost its top and an upper corner.
func ruin(a *arena.Arena) portal.Frame {
	a.World.Fill(geom.P(3, 5, 6), geom.P(6, 8, 6), "obsidian")
	a.World.Fill(geom.P(4, 6, 6), geom.P(5, 8, 6), "air")
	a.World.Put(geom.P(3, 8, 6), "air")
	a.World.Put(geom.P(6, 5, 6), "crying_obsidian")
	a.World.Fill(geom.P(4, 4, 5), geom.P(5, 4, 5), "magma_block")
	return portal.Frame{Corner: geom.P(4, 6, 6)}
}

func TestARuinIsRepairedRatherThanANewFrameBuilt(t *testing.T) {
	a := equipped(t, arena.Config{}, 12)
	a.Give("fire_charge", 1)
	want := ruin(a)
	if f := site(t, a); f != want {
		t.Fatalf("chose %+v", f)
	}
	a.Must(400, on(want, portal.Build))
	a.Must(100, on(want, portal.Light))
	if a.World.BlockName(want.Corner) != "nether_portal" || a.Player.Count("obsidian") != 9 || a.Player.Health() < 20 {
		t.Errorf("left %s, with %d obsidian and %v health", a.World.BlockName(want.Corner), a.Player.Count("obsidian"), a.Player.Health())
	}
}

func TestCryingObsidianInTheFrameRulesARuinOut(t *testing.T) {
	a := equipped(t, arena.Config{}, 4)
	spoilt := ruin(a)
	a.World.Put(geom.P(6, 6, 6), "crying_obsidian")
	a.World.Put(geom.P(3, 6, 6), "crying_obsidian")
	a.Sync()
	if f, found := portal.Site(a.Bot, portal.Search{Near: spoilt.Corner, Radius: 8}); found {
		t.Errorf("chose %+v", f)
	}
	a.Fails(inventory.Missing, 5, on(portal.Frame{Corner: geom.P(0, 5, -4)}, portal.Build))
}

func TestAnExitStandsWhereItLeadsToTheRightPlace(t *testing.T) {
	a := equipped(t, arena.Config{}, portal.FrameSize)
	target := portal.InNether(geom.P(-97, 34, 129))
	if f, _ := portal.Site(a.Bot, portal.Search{Near: target, Radius: 8, Exit: true}); f.Corner != geom.P(-13, 5, 16) {
		t.Errorf("chose %+v", f)
	}
	a.World.Fill(geom.P(-16, 4, 13), geom.P(-10, 4, 19), "lava")
	a.Sync()
	if f, _ := portal.Site(a.Bot, portal.Search{Near: target, Radius: 8, Exit: true}); f.Corner.DistSq(geom.P(-13, 5, 16)) != 25 {
		t.Errorf("chose %+v beside lava", f)
	}
}

// Right above the portal are a cave and then its room: a shaft there would be a fall into lava or into the End.
func TestTheWayDownIsNeverAFall(t *testing.T) {
	for i, hollow := range []string{"air", "lava", "water"} {
		t.Run(fmt.Sprint("through ", hollow), func(t *testing.T) {
			end := geom.P(0, 8, 0)
			a := equipped(t, arena.Config{Latency: 2 * i, Setup: func(s *practice.Server) {
				w := s.Overworld()
				w.Fill(geom.P(-14, 5, -14), geom.P(14, 36, 14), "stone")
				w.Fill(geom.P(-2, 20, -2), geom.P(2, 30, 2), hollow)
				w.Fill(geom.P(-4, 6, -4), geom.P(4, 14, 4), "air")
				w.Fill(geom.P(-2, 6, -2), geom.P(2, 7, 2), "stone_bricks")
				w.Fill(geom.P(-1, 7, -1), geom.P(1, 7, 1), "lava")
				w.Fill(geom.P(-2, 8, -2), geom.P(2, 8, 2), "end_portal_frame[eye=true]")
				w.Fill(geom.P(-1, 8, -1), geom.P(1, 8, 1), "end_portal")
				s.SetSpawn(geom.P(0, 37, 0))
			}}, 1)
			a.EachTick = func() {
				if a.Bot.Body.FallDistance > 3 || a.Player.Health() < 20 {
					t.Fatalf("fell %.1f blocks at %v, with %v health", a.Bot.Body.FallDistance, a.Player.Pos(), a.Player.Health())
				}
			}
			for strides := 0; !portal.AtEdge(a.Bot); strides++ {
				from := a.Player.Pos().Y
				a.Must(1200, func(t *bot.Task) error { return portal.Descend(t, end) })
				if down := from - a.Player.Pos().Y; down > 1.5*portal.Stride || strides > 4 {
					t.Fatalf("stride %d went down %v blocks", strides, down)
				}
			}
			a.Must(100, func(t *bot.Task) error { return portal.EnterEnd(t, end) })
			if a.Step(10); a.Player.Dimension() != a.Server.End() {
				t.Errorf("the player is in %s", a.Player.Dimension().Name())
			}
		})
	}
}
