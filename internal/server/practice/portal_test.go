package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// frame builds a frame without corners, along x, whose inside begins at a block.
func (d *Dimension) frame(corner geom.Pos, width, height int) {
	d.Fill(corner.Offset(0, -1, 0), corner.Offset(width-1, height, 0), "obsidian")
	d.Fill(corner.Offset(-1, 0, 0), corner.Offset(width, height-1, 0), "obsidian")
	d.Fill(corner, corner.Offset(width-1, height-1, 0), "air")
}

func (d *Dimension) litFrame(corner geom.Pos) {
	d.frame(corner, 2, 3)
	d.kindle(corner)
}

func (c *puppet) goTo(d *Dimension, feet geom.Vec) {
	c.TeleportTo(d, feet, geom.Rotation{})
	c.rig.run(2)
	c.do(&proto.Move{OnGround: true})
}

// cross stands in a portal until it has taken the player, and returns how long that took.
func (c *puppet) cross(feet geom.Vec) int {
	from := c.dim
	c.Teleport(feet)
	return c.rig.ticksUntil(2*portalTicks, "the portal works", func() bool { return c.dim != from })
}

func TestFireOpensOnlyAWholeFrame(t *testing.T) {
	inside := origin.Offset(0, 0, 2)
	for _, row := range []struct {
		name          string
		width, height int
		flaw          geom.Pos
		with, want    string
	}{
		{name: "smallest", width: 2, height: 3, want: "nether_portal[axis=x]"},
		{name: "largest", width: 21, height: 21, want: "nether_portal"},
		{name: "narrow", width: 1, height: 3, want: "fire"},
		{name: "low", width: 2, height: 2, want: "fire"},
		{name: "wide", width: 22, height: 3, want: "fire"},
		{name: "tall", width: 2, height: 22, want: "fire"},
		{"crying corner", 2, 3, geom.P(-1, -1, 0), "crying_obsidian", "nether_portal"},
		{"crying side", 2, 3, geom.P(2, 1, 0), "crying_obsidian", "fire"},
		{"gap on top", 2, 3, geom.P(1, 3, 0), "air", "fire"},
		{"block inside", 3, 3, geom.P(1, 1, 0), "dirt", "fire"},
	} {
		t.Run(row.name, func(t *testing.T) {
			r := newRig(t, Config{})
			c := r.join("Ann")
			if r.frame(inside, row.width, row.height); row.with != "" {
				r.Put(inside.Add(row.flaw), row.with)
			}
			c.hold("flint_and_steel", 1)
			c.rightClick(inside.Down(), geom.Up)
			r.expectBlock(inside, row.want)
		})
	}
}

func TestAPortalGoesWithItsFrame(t *testing.T) {
	r := newRig(t, Config{})
	r.litFrame(origin)
	r.SetState(origin.Offset(0, 0, 1), r.named("stone"))
	r.expectBlock(origin, "nether_portal")
	r.Break(origin.Offset(2, 2, 0))
	r.expectBlock(origin, "air")
	r.End().litFrame(geom.P(300, 60, 0))
	if got := r.End().BlockName(geom.P(300, 60, 0)); got != "fire" {
		t.Errorf("a frame in the End holds %s", got)
	}
}

func TestAPortalLeadsToTheNetherAndBack(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c, home := r.join("Ann"), geom.P(800, 5, -1600)
		r.litFrame(home)
		c.hold("bread", 3)
		c.SetHealth(12)
		c.SetFood(10)
		c.inbox = nil
		if ticks := c.cross(home.Feet()); ticks != portalTicks+1 {
			t.Errorf("the portal took %d ticks", ticks)
		}
		if off := c.pos.Sub(geom.V(100, 0, -200)); c.dim != r.Nether() || max(off.X, -off.X, off.Z, -off.Z) > 18 || !c.dim.isPortal(c.pos.Block()) || !c.dim.fits(c.Box()) {
			t.Fatalf("arrived at %v in %s", c.pos, c.dim.name)
		}
		respawns, health := received[*proto.Respawn](c), received[*proto.Health](c)
		if len(respawns) != 1 || respawns[0].World != "the_nether" || !respawns[0].KeepMetadata || health[len(health)-1].Health != 12 || c.Count("bread") != 3 {
			t.Errorf("was sent %+v and %+v", respawns, health)
		}

		there := c.pos
		if r.run(2 * portalTicks); c.dim != r.Nether() {
			t.Fatal("the portal took back a player who had not left it")
		}
		c.Teleport(geom.V(there.X, 130, there.Z))
		r.run(second)
		if c.cross(there); c.pos.Dist(home.Feet()) > 1e-3 {
			t.Errorf("came back to %v", c.pos)
		}
	})
}

func TestPortalsAreSoughtWithinASquare(t *testing.T) {
	r := newRig(t, Config{})
	r.litFrame(geom.P(0, 5, 0))
	r.litFrame(geom.P(0, 100, 20))
	r.Nether().litFrame(geom.P(0, 130, 0))
	for _, row := range []struct {
		in    *Dimension
		near  geom.Pos
		found bool
		y     int
	}{
		{r.Overworld(), geom.P(129, 5, -128), true, 5},
		{r.Overworld(), geom.P(130, 5, 0), false, 0},
		{r.Overworld(), geom.P(0, 90, 0), true, 100},
		{r.Nether(), geom.P(-16, 5, 16), true, 130},
		{r.Nether(), geom.P(0, 130, 17), false, 0},
	} {
		if o, found := row.in.findPortal(row.near); found != row.found || o.corner.Y != row.y {
			t.Errorf("near %v in %s: found %v at %v", row.near, row.in.name, found, o.corner)
		}
	}
}

func TestANewPortalStandsOnGroundOrOnALedge(t *testing.T) {
	r := newRig(t, Config{})
	if o := r.buildPortal(geom.P(40, 30, 40), geom.South); o.corner != geom.P(40, 5, 40) {
		t.Errorf("on flat ground the portal is at %v", o.corner)
	}
	r.expectBlock(geom.P(40, 7, 41), "nether_portal[axis=z]")

	r = newRig(t, Config{Scenario: "void"})
	if o := r.buildPortal(geom.P(40, 30, 40), geom.East); o.corner != geom.P(40, 70, 40) {
		t.Errorf("over the void the portal is at %v", o.corner)
	}
	r.expectBlock(geom.P(41, 69, 39), "obsidian")
}

func TestTheEndPortalCarriesAFall(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	r.Put(origin, "end_portal")
	r.End().Put(endArrival, "dirt")
	c.Teleport(origin.Offset(0, 9, 0).Feet())
	r.run(1)
	c.do(&proto.Move{Moved: true, Pos: origin.Feet().Add(geom.V(0, 0.5, 0))})
	if c.dim != r.End() || c.pos != geom.V(100.5, 49, 0.5) || c.dim.BlockName(geom.P(98, 48, 2)) != "obsidian" || !c.dim.fits(c.Box()) {
		t.Fatalf("arrived at %v in %s", c.pos, c.dim.name)
	}
	r.run(1)
	if c.do(&proto.Move{OnGround: true}); c.health != fullHealth-5 {
		t.Errorf("a fall of 8.5 blocks left %v health", c.health)
	}
}

func TestTheExitShowsTheCredits(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c, exit := r.join("Ann"), geom.P(300, 60, 0)
		r.End().Put(exit, "end_portal")
		c.hold("bread", 3)
		var values []float32
		for range 2 {
			c.goTo(r.End(), exit.Feet())
			for _, event := range received[*proto.GameEvent](c) {
				if event.Kind == proto.GameWon {
					values = append(values, event.Value)
					if r.run(second); len(r.End().players)+len(r.Overworld().players) != 0 {
						t.Error("the player is in a world during the credits")
					}
					c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
				}
			}
			if c.dim != r.Overworld() || !c.Alive() || c.pos != origin.Feet() || c.Count("bread") != 3 || c.Deaths() != 0 {
				t.Fatalf("came home to %v in %s", c.pos, c.dim.name)
			}
		}
		if want := choose(game.Features.CreditsOnce, []float32{0}, []float32{1, 0}); len(values) != len(want) || values[0] != want[0] || values[len(want)-1] != 0 {
			t.Errorf("the exits were announced with %v, want %v", values, want)
		}
	})
}

func TestTheDeadReturnToTheOverworld(t *testing.T) {
	r := newRig(t, Config{})
	c := r.join("Ann")
	c.goTo(r.Nether(), geom.V(0, 128, 0))
	c.Kill()
	c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
	if c.dim != r.Overworld() || !c.Alive() || len(r.Nether().players) != 0 || len(r.Overworld().players) != 1 {
		t.Errorf("respawned in %s", c.dim.name)
	}
}

func TestABedExplodesOutsideTheOverworld(t *testing.T) {
	// The bed's middle is 8.02 blocks from the feet, so a player in the open takes 9.3.
	roof := geom.P(0, 128, 0)
	for _, row := range []struct {
		version    string
		difficulty Difficulty
		wall       bool
		want       float32
	}{
		{"1.16.5", Normal, false, 9}, {"1.21.8", Normal, false, 9.32}, {"1.16.5", Easy, false, 5.5}, {"1.16.5", Hard, false, 13.5},
		{"1.16.5", Peaceful, false, 0}, {"1.16.5", Normal, true, 1},
	} {
		r := newRig(t, Config{Game: data.MustLoad(row.version)})
		r.SetDifficulty(row.difficulty)
		c, d := r.join("Ann"), r.Nether()
		c.goTo(d, roof.Feet())
		if d.Put(roof.Offset(7, 0, 0), "red_bed[facing=east]"); row.wall {
			d.Fill(roof.Offset(2, 0, -1), roof.Offset(2, 2, 1), "obsidian")
		}
		c.lieDown(roof.Offset(7, 0, 0), d.State(roof.Offset(7, 0, 0)))
		if lost := fullHealth - c.health; lost < row.want-0.01 || lost > row.want+0.01 {
			t.Errorf("%+v: lost %v", row, lost)
		}
		fires := 0
		for pos := range between(roof.Offset(4, 0, -4), roof.Offset(12, 0, 4)) {
			fires += choose(d.is(pos, data.Fire), 1, 0)
		}
		if r.run(1); fires < 10 || fires > 45 || d.is(roof.Offset(7, 0, 0), data.Bed) || len(received[*proto.Explosion](c)) != 1 || c.home != nil {
			t.Errorf("%+v: the bed left %d fires in 81 blocks", row, fires)
		}
	}
}

func TestTheNetherBoilsWaterAndSpeedsLava(t *testing.T) {
	r := newRig(t, Config{})
	c, d, roof := r.join("Ann"), r.Nether(), geom.P(0, 128, 0)
	c.goTo(d, roof.Feet())
	c.hold("water_bucket", 1)
	if c.useToward(roof.Offset(2, 0, 0).Feet()); c.Count("bucket") != 1 || d.is(roof.Offset(2, 0, 0), data.Water) {
		t.Error("the water was poured, or kept")
	}
	d.SetState(roof.Offset(20, 0, 0), d.named("lava"))
	if r.run(71); !d.is(roof.Offset(27, 0, 0), data.Lava) {
		t.Error("lava has not run seven blocks in 70 ticks")
	}
}
