package practice

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
)

var landings = flag.Int64("landings", 2, "how many seeds to watch the dragon land on")

// inLab returns a player beside the fountain, whom nothing hurts, once the dragon has appeared.
func inLab(t testing.TB, config Config) (*rig, *puppet, *dragon) {
	config.Scenario = labScenario
	r := newRig(t, config)
	r.Dimension = r.End()
	c := r.join("Ann")
	c.invulnerable = true
	r.ticksUntil(second, "the dragon's birth", func() bool { return r.fight.dragon != nil })
	return r, c, r.fight.dragon
}

// pose holds the dragon level and still, facing north, in a phase.
func (g *dragon) pose(pos geom.Vec, phase proto.DragonPhase) {
	g.pos, g.vel, g.rot, g.turning = pos, geom.Vec{}, geom.Rotation{}, 0
	for i := range g.past {
		g.past[i] = stance{y: pos.Y}
	}
	g.begin(phase)
	g.placeParts()
}

func (r *rig) breakCrystals() {
	for _, e := range r.ofKind("end_crystal") {
		e.Kill()
	}
}

// bedAt sets off a bed whose head is at a block.
func (c *puppet) bedAt(head geom.Pos) {
	c.dim.Put(head, "red_bed[part=head,facing=south]")
	c.lieDown(head, c.dim.State(head))
}

var inTheOpen = geom.V(0.5, 100.5, 0)

func TestTheEndHasItsPillarsCrystalsAndFountain(t *testing.T) {
	r, c, g := inLab(t, Config{})
	var heights []int
	caged := 0
	for _, e := range r.ofKind("end_crystal") {
		top := e.pos.Block().Down()
		r.expectBlock(top, "bedrock")
		r.expectBlock(top.Offset(2, -1, 0), "obsidian")
		heights, caged = append(heights, top.Y), caged+choose(r.BlockName(top.Offset(2, 1, 0)) == "iron_bars", 1, 0)
	}
	if slices.Sort(heights); !slices.Equal(heights, []int{76, 79, 82, 85, 88, 91, 94, 97, 100, 103}) || caged != 2 {
		t.Errorf("the pillars are %v high, and %d caged", heights, caged)
	}
	exit := r.Fight().Exit
	r.expectBlock(exit.Offset(3, 0, 1), "bedrock")
	r.expectBlock(exit.Offset(2, 0, 1), "air")
	r.expectBlock(exit.Offset(1, 2, 0), "wall_torch[facing=east]")
	if bars := received[*proto.BossBar](c); r.perch() != exit.Offset(0, 4, 0) || g.pos != dragonBirthplace || len(bars) != 1 || bars[0].Health != 1 {
		t.Errorf("the perch is %v, the dragon at %v, and the bar %+v", r.perch(), g.pos, bars)
	}
}

func TestTheDragonLandsBreathesFourTimesAndLeaves(t *testing.T) {
	var waits []int
	for seed := range choose(testing.Short(), 1, *landings) {
		r, c, g := inLab(t, Config{Seed: seed + 1, Game: data.MustLoad("1.16.5")})
		waits = append(waits, r.ticksUntil(20*60*second, "the approach", func() bool { c.inbox = nil; return g.phase == proto.DragonLanding }))
		waits[seed] += r.ticksUntil(60*second, "the landing", func() bool { return g.phase != proto.DragonLanding })
		if g.pos.Dist(r.perch().Feet()) >= 1 {
			t.Fatalf("landed at %v", g.pos)
		}
		var phases []proto.DragonPhase
		stay := r.ticksUntil(2000, "the takeoff", func() bool {
			phases = append(phases, g.phase)
			if clouds := len(r.ofKind("area_effect_cloud")); g.phase == proto.DragonFlaming && g.ticks >= inhaleTicks && clouds == 0 {
				t.Fatal("the dragon breathes no cloud")
			}
			return g.phase == proto.DragonCircling
		})
		round := []proto.DragonPhase{proto.DragonScanning, proto.DragonRoaring, proto.DragonFlaming}
		if want := append(slices.Repeat(round, 4), proto.DragonTakingOff, proto.DragonCircling); !slices.Equal(slices.Compact(phases), want) || stay < 4*264 {
			t.Errorf("seed %d: for %d ticks the phases were %v", seed+1, stay, slices.Compact(phases))
		}
	}
	slices.Sort(waits)
	t.Logf("seconds to the first landing: least %d, median %d, most %d", waits[0]/second, waits[len(waits)/2]/second, waits[len(waits)-1]/second)
}

func TestADragonThatSeesNobodyNearChargesOrLeaves(t *testing.T) {
	for _, hidden := range []bool{false, true} {
		r, c, g := inLab(t, Config{})
		if c.stand(r.skyline(geom.P(28, 0, 10)).Feet()); hidden {
			r.Fill(c.pos.Block().Offset(-1, 0, -2), c.pos.Block().Offset(-1, 5, 2), "obsidian")
		}
		g.pose(r.perch().Feet(), proto.DragonScanning)
		ticks := r.ticksUntil(200, "the end of its patience", func() bool { return !g.phase.Sitting() })
		if ticks != 100 || g.phase != choose(hidden, proto.DragonTakingOff, proto.DragonCharging) {
			t.Errorf("after %d ticks the dragon is %v", ticks, g.phase)
		}
		r.ticksUntil(30*second, "its return to the circuit", func() bool { return g.phase == proto.DragonCircling })
	}
}

func TestTheHeadFollowsThePublishedFormula(t *testing.T) {
	r, _, g := inLab(t, Config{Seed: 3})
	g.begin(proto.DragonApproaching)
	var h []float64 // newest first
	for sat := 0; sat < 30; sat += choose(g.phase.Sitting(), 1, 0) {
		h = slices.Insert(h, 0, g.pos.Y)
		if r.run(1); len(h) <= 10 {
			continue
		}
		p, a := (h[5]-h[10])*10*math.Pi/180, float64(g.rot.Yaw)*math.Pi/180-0.01*g.turning
		dy := choose(g.phase.Sitting(), -1, h[5]-h[0])
		want := g.pos.Add(geom.V(6.5*math.Sin(a)*math.Cos(p), dy+6.5*math.Sin(p), -6.5*math.Cos(a)*math.Cos(p)))
		if got := r.Fight().Head; got.Dist(want) > 1e-6 || len(h) > 3000 {
			t.Fatalf("after %d ticks, %v, the head is at %v, want %v", len(h), g.phase, got, want)
		}
	}
}

func TestClientsHearOfTheDragonEveryThirdTickAndNeverOfItsParts(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c, g := inLab(t, Config{Game: game, ViewDistance: 5})
		r.run(10)
		spawns := received[*proto.SpawnEntity](c)
		if slices.ContainsFunc(spawns, func(s *proto.SpawnEntity) bool { return s.Entity > g.id && s.Entity <= g.id+8 }) {
			t.Error("a part was spawned")
		}
		heard := g.sentPos
		c.inbox = nil
		moves := 0
		for range 30 {
			before := g.pos
			r.run(1)
			for _, move := range received[*proto.EntityMove](c) {
				if heard, moves = heard.Add(move.Delta), moves+1; move.Entity != g.id || heard.Dist(before) > 1e-3 {
					t.Fatalf("told of %v, when the dragon had been at %v", heard, before)
				}
			}
		}
		if moves != 10 || len(received[*proto.EntityHead](c)) != 0 {
			t.Errorf("%d moves in 30 ticks", moves)
		}
		for _, health := range []float32{100, 110, 120} {
			g.SetHealth(health)
			if r.run(1); len(received[*proto.EntityMove](c)) != 1 {
				t.Error("new metadata brought no move with it")
			}
		}
		wantIndex := choose[uint8](game.Name == "1.16.5", 15, 16)
		g.begin(proto.DragonLanding)
		r.run(1)
		if fields := received[*proto.EntityMetadata](c); !slices.ContainsFunc(fields, func(m *proto.EntityMetadata) bool {
			return slices.Contains(m.Fields, proto.Field{Index: wantIndex, Value: int32(3)})
		}) {
			t.Errorf("the phase was sent as %+v", fields)
		}
	})
}

func TestABedDealsItsLargestPartValue(t *testing.T) {
	// A hovering dragon's head is at 0.5 99.5 -6.5.
	for _, row := range []struct {
		version string
		bed     geom.Pos
		part    string
		want    float32
	}{
		{"1.16.5", geom.P(0, 99, -7), "head", 71},
		{"1.16.5", geom.P(0, 99, -10), "head", 42}, // 35 × (0.7² + 0.7) + 1 is 42.65
		{"1.21.8", geom.P(0, 99, -10), "head", 42.65},
		{"1.16.5", geom.P(0, 102, 3), "tail", 17.25}, // 65 ÷ 4 + 1, at 0.5 from a tail
	} {
		r, c, g := inLab(t, Config{Game: data.MustLoad(row.version)})
		g.pose(inTheOpen, proto.DragonHovering)
		c.bedAt(row.bed)
		hits := r.Fight().Hits
		if len(hits) != 1 || hits[0].Part != row.part || hits[0].Cause != "bad_respawn_point" {
			t.Fatalf("%+v: the hits are %+v", row, hits)
		}
		expectAbout(t, "the hit", hits[0].Damage, row.want)
		expectAbout(t, "the health", g.health, 200-row.want)
	}
}

func TestCoverAndGraceSpareTheDragon(t *testing.T) {
	r, c, g := inLab(t, Config{Game: data.MustLoad("1.16.5")})
	r.breakCrystals()
	g.pose(inTheOpen, proto.DragonCircling)
	r.Fill(geom.P(-6, 94, -9), geom.P(6, 108, -9), "obsidian")
	c.bedAt(geom.P(0, 100, -10))
	expectAbout(t, "the health behind a wall", g.health, 200-1.25)
	r.Fill(geom.P(-6, 94, -9), geom.P(6, 108, -9), "air")
	c.bedAt(geom.P(0, 100, -10))
	c.bedAt(geom.P(0, 100, -10))
	expectAbout(t, "the health after three beds at once", g.health, 200-42)
	if g.vel.Z <= 0 || g.vel.Y <= 0 {
		t.Errorf("the blasts pushed the dragon by %v", g.vel)
	}
}

func TestASwordReachesTheDragonByItsParts(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c, g := inLab(t, Config{Game: game})
		r.breakCrystals()
		c.hold("iron_sword", 1)
		c.stand(r.skyline(geom.P(2, 0, -4)).Feet())
		for offset, want := range []float32{choose[float32](game.Features.DamageEvents, 2.5, 0), 6, 2.5} {
			g.pose(r.perch().Feet(), proto.DragonRoaring)
			r.run(15)
			before := g.health
			c.do(&proto.Interact{Entity: g.id + int32(offset), Kind: proto.InteractAttack})
			expectAbout(t, "the blow", before-g.health, want)
		}
		if g.Hurt(10) {
			t.Error("damage without a cause hurt the dragon")
		}
	})
}

func TestOverFiftyDamageEndsAPerch(t *testing.T) {
	r, c, g := inLab(t, Config{})
	g.pose(r.perch().Feet(), proto.DragonRoaring)
	g.parts[headPart].hurt(50, harm{kind: "player_attack", attacker: &c.Entity})
	if r.run(graceTicks); !g.phase.Sitting() {
		t.Error("50 damage was enough")
	}
	if g.parts[headPart].hurt(1, harm{kind: "player_attack", attacker: &c.Entity}); g.phase != proto.DragonTakingOff {
		t.Errorf("the dragon is %v", g.phase)
	}
}

func TestCrystalsHealUntilTheyBreak(t *testing.T) {
	r, c, g := inLab(t, Config{})
	healer := r.ofKind("end_crystal")[0]
	g.pose(healer.pos.Add(geom.V(0, 25, 0)), proto.DragonHovering)
	r.ticksUntil(200, "the beam", func() bool { return g.healer == healer })
	g.SetHealth(100)
	r.run(100)
	expectAbout(t, "the health", g.health, 110)

	g.begin(proto.DragonCircling)
	c.stand(healer.pos.Add(geom.V(1, -1, 0)))
	g.healer, g.health = healer, 100
	c.strike(healer)
	if !healer.removed || g.health > 91 || r.Fight().Crystals != 9 || g.phase != proto.DragonStrafing || len(received[*proto.Explosion](c)) != 1 {
		t.Errorf("the dragon has %v health and is %v, with %d crystals", g.health, g.phase, r.Fight().Crystals)
	}
}

func TestAFireballLeavesACloudThatHurts(t *testing.T) {
	for _, row := range []struct {
		version    string
		difficulty Difficulty
		want       float32
	}{{"1.16.5", Peaceful, 6}, {"1.21.8", Peaceful, 0}, {"1.21.8", Hard, 9}} {
		r, c, g := inLab(t, Config{Game: data.MustLoad(row.version)})
		r.SetDifficulty(row.difficulty)
		g.pose(geom.V(12, 85, 30), proto.DragonCircling)
		g.hunt(c.Player)
		r.ticksUntil(60*second, "the burst", func() bool { return len(r.ofKind("area_effect_cloud")) > 0 })
		g.pose(inTheOpen, proto.DragonHovering)
		cloud := r.ofKind("area_effect_cloud")[0]
		c.invulnerable = false
		if r.run(second - 1); c.health != fullHealth || cloud.pos != c.pos {
			t.Errorf("%+v: %v health, with the cloud at %v", row, c.health, cloud.pos)
		}
		r.run(1)
		if expectAbout(t, "the damage", fullHealth-c.health, row.want); !proto.IsDragonBreath(r.game, c.shownField(cloud, "particle")) {
			t.Error("the cloud is not shown as breath")
		}
		c.invulnerable = true
		r.run(30*second - 1)
		expectAbout(t, "the last radius", c.shownField(cloud, "radius").(float32), 7)
		if r.run(1); !cloud.removed {
			t.Error("the cloud outlived its 30 seconds")
		}
	}
}

func TestTheDragonBitesAndTramples(t *testing.T) {
	r, c, g := inLab(t, Config{})
	r.SetDifficulty(Normal)
	c.invulnerable = false
	g.pose(inTheOpen, proto.DragonHovering)
	body := g.parts[bodyPart].pos.Block()
	r.Put(body, "red_bed")
	r.Put(body.Up(), "end_stone")
	c.Teleport(g.parts[headPart].pos)
	r.run(1)
	expectAbout(t, "the health", c.health, 10)
	r.expectBlock(body, "air")
	r.expectBlock(body.Up(), "end_stone")
}

func TestADeadDragonOpensTheExit(t *testing.T) {
	for _, sitting := range []bool{true, false} {
		r, c, g := inLab(t, Config{})
		r.breakCrystals()
		g.pose(choose(sitting, r.perch().Feet(), geom.V(20, 90, 20)), choose(sitting, proto.DragonRoaring, proto.DragonCircling))
		g.SetHealth(5)
		c.inbox = nil
		g.parts[headPart].hurt(9, choose(sitting, harm{kind: "bad_respawn_point"}, harm{kind: "player_attack", attacker: &c.Entity}))
		if g.health != choose[float32](sitting, 0, 1) || (g.phase == proto.DragonDying) == sitting || g.parts[headPart].hurt(99, harm{kind: "explosion"}) {
			t.Fatalf("sitting %v: the dragon has %v health and is %v", sitting, g.health, g.phase)
		}
		r.ticksUntil(60*second, "its death", func() bool { return g.health == 0 })
		if ticks := r.ticksUntil(300, "the exit", func() bool { return r.Fight().Killed }); ticks != 200 || c.shownField(g.Entity, "health") != float32(0) {
			t.Errorf("the exit opened after %d ticks", ticks)
		}
		r.expectBlock(r.fight.exit.Offset(2, 0, 1), "end_portal")
		r.expectBlock(r.fight.exit.Offset(0, 4, 0), "dragon_egg")
		if bars := received[*proto.BossBar](c); bars[len(bars)-1].Action != proto.BossRemove || (len(received[*proto.Advancements](c)) == 1) == sitting {
			t.Errorf("sitting %v: the advancements are %v", sitting, c.achieved)
		}
	}
}

func TestASummonedDragonHoversUntilToldOtherwise(t *testing.T) {
	r := newRig(t, Config{})
	r.join("Ann")
	e, _ := r.Summon("ender_dragon", geom.V(0, 80, 0))
	if r.run(100); e.pos.Dist(geom.V(0, 80, 0)) > 5 {
		t.Errorf("the dragon has gone to %v", e.pos)
	}
	for phase := range nbt.Int(12) {
		if err := e.MergeData(nbt.Compound{"DragonPhase": phase}); err != nil {
			t.Fatal(err)
		}
		if r.run(30); !e.pos.Finite() {
			t.Fatalf("in phase %d the dragon is at %v", phase, e.pos)
		}
	}
	if e.Kill(); !e.removed || r.Fight().Dragon != nil {
		t.Error("the dragon survived, or began the End's fight")
	}
}

func BenchmarkATickOfTheFight(b *testing.B) {
	r, c, _ := inLab(b, Config{ViewDistance: 8})
	r.run(100)
	for b.Loop() {
		r.run(1)
		c.inbox = c.inbox[:0]
	}
}
