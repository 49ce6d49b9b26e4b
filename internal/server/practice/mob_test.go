package practice

import (
	"fmt"
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/nbt"
	"github.com/golem/golem/internal/mc/proto"
)

const midnight = 18000

func atMidnight(t *testing.T, game *data.Game) (*rig, *puppet) {
	r, c := joinHungry(t, game)
	r.SetDayTime(midnight)
	return r, c
}

func TestAnimalsComeWithTheLandOnlyOnce(t *testing.T) {
	r := newRig(t, Config{Scenario: "peaceful", Seed: 1, ViewDistance: 4})
	c := r.join("Alex")
	r.run(20)
	herd := r.Entities()[1:]
	if len(herd) == 0 || len(received[*proto.SpawnEntity](c)) == 0 {
		t.Fatal("there are no animals")
	}
	c.session.Close()
	r.run(2)
	r.join("Alex")
	if r.run(20); len(r.Entities()) != len(herd)+1 {
		t.Errorf("%d animals became %d", len(herd), len(r.Entities())-1)
	}
}

func TestAnimalsRunWhenHurtAndLeaveTheirDrops(t *testing.T) {
	r, c := joinHungry(t, nil)
	cow := r.summonAt("cow", 2, 0)
	c.strike(cow)
	travelled := 0.0
	for range 2 * second {
		from := cow.pos
		r.run(1)
		travelled += cow.pos.Dist(from)
	}
	if travelled < 6 {
		t.Errorf("it ran %.1f blocks", travelled)
	}
	cow.Kill()
	r.summonAt("pig", 9, 9, "{Fire:100s}").Kill()
	r.summonAt("sheep", 9, 9, "{Sheared:1b}").Kill()
	if r.onFloor("beef") == 0 || r.onFloor("cooked_porkchop") == 0 || r.onFloor("mutton") == 0 || r.onFloor("porkchop")+r.onFloor(fleece) != 0 {
		t.Error("the drops should be beef, cooked pork and mutton without wool")
	}
}

func TestAnimalsKeepOffCliffsAndOutOfLava(t *testing.T) {
	r := newRig(t, Config{Scenario: "void"})
	r.join("Alex")
	r.Put(origin.Offset(1, -1, 1), "lava")
	pig := r.summonAt("pig", -1, -1)
	if r.run(3000); pig.health != 10 || pig.pos.Y != 5 {
		t.Errorf("the pig is at %v with %v health", pig.pos, pig.health)
	}
}

func TestShearingMilkingAndEggs(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		sheep, cow := r.summonAt("sheep", 3, 0), r.summonAt("cow", 0, 3)
		c.hold("shears", 1)
		c.useOnEntity(sheep)
		c.useOnEntity(sheep)
		if wool := r.onFloor(fleece); wool < 1 || wool > 3 || c.inv.Held().Damage() != 1 || c.shownField(sheep, "wool") != uint8(0x10) {
			t.Errorf("shearing twice gave %d wool and wore the shears by %d", wool, c.inv.Held().Damage())
		}
		c.hold("bucket", 2)
		if c.useOnEntity(cow); c.Count("bucket") != 1 || c.Count(milk) != 1 {
			t.Errorf("milking left %d buckets and %d of milk", c.Count("bucket"), c.Count(milk))
		}
	})
	r, _ := joinHungry(t, nil)
	r.Draw(geom.P(4, 5, -2), map[rune]string{'#': "oak_fence"}, "##### #...# #...# #...# #####")
	sheep := r.summonAt("sheep", 6, 0, "{Sheared:1b}")
	r.summonAt("chicken", 6, 0)
	if ticks := r.ticksUntil(12001, "an egg", func() bool { return r.onFloor("egg") > 0 }); ticks < 6000 || sheep.Data().Bool("Sheared") || sheep.pos.Dist(geom.V(6.5, 5, 0.5)) > 2 {
		t.Errorf("the egg took %d ticks, and the sheep is %s", ticks, nbt.Format(sheep.Data()))
	}
}

func TestAZombieWalksUpAndStrikesOnceASecond(t *testing.T) {
	for difficulty, blow := range map[Difficulty]float32{Easy: 2.5, Normal: 3, Hard: 4.5} {
		r, c := atMidnight(t, nil)
		r.SetDifficulty(difficulty)
		zombie := r.summonAt("zombie", 25, 0)
		r.run(second)
		from := zombie.pos
		r.run(second)
		expectAbout(t, "its speed in blocks a second", zombie.pos.Dist(from), 2.284)
		r.ticksUntil(300, "a blow", func() bool { return c.health < fullHealth })
		if r.run(3*second - 1); c.health != fullHealth-3*blow {
			t.Errorf("difficulty %d left %v health", difficulty, c.health)
		}
	}
}

func TestAZombieJumpsAStepAndGoesRoundAPost(t *testing.T) {
	r, c := atMidnight(t, nil)
	r.Fill(geom.P(3, 5, -9), geom.P(3, 5, 9), "stone")
	r.Put(geom.P(6, 5, 0), "oak_fence")
	r.summonAt("zombie", 9, 0)
	r.ticksUntil(200, "a blow", func() bool { return c.health < fullHealth })
}

func TestMonstersLeaveTheShelteredAndTheCreativeAlone(t *testing.T) {
	r, c := atMidnight(t, nil)
	builder := r.join("Steve")
	builder.SetMode(proto.Creative)
	builder.stand(geom.V(3, 5, 3))
	r.Draw(geom.P(-1, 5, -1), map[rune]string{'#': "dirt"}, "### #.# ###", "### #.# ###", "### ### ###")
	for _, kind := range monsterKinds {
		r.summonAt(kind, 2, 2)
	}
	if r.run(400); c.health != fullHealth || len(r.ofKind("creeper")) != 1 || len(r.ofKind("arrow")) != 0 {
		t.Errorf("health is %v, among %d entities", c.health, len(r.Entities()))
	}
	r.SetDifficulty(Peaceful)
	if r.run(1); len(r.Entities()) != 2 {
		t.Errorf("%d entities are left in peace", len(r.Entities()))
	}
}

func TestASkeletonShootsEveryThreeSecondsFromAfar(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := atMidnight(t, game)
		skeleton := r.summonAt("skeleton", 10, 0)
		r.ticksUntil(40, "an arrow", func() bool { return len(r.ofKind("arrow")) > 0 })
		first := r.ofKind("arrow")[0]
		gap := r.ticksUntil(99, "another", func() bool { return slices.ContainsFunc(r.ofKind("arrow"), func(e *Entity) bool { return e != first }) })
		r.ticksUntil(400, "a hit", func() bool { return c.health < fullHealth })
		if lost := fullHealth - c.health; gap != 60 || lost < 3 || lost > 5 || skeleton.pos.Dist(c.pos) < 5 {
			t.Errorf("%d ticks between arrows, which took %v health from %v", gap, lost, skeleton.pos)
		}
		c.heard()
		r.ticksUntil(2000, "death", func() bool { return !c.Alive() })
		if lines := c.heard(); !slices.Equal(lines, []string{"Alex was shot by Skeleton"}) {
			t.Errorf("heard %q", lines)
		}
	})
}

func TestACreeperExplodesAfterItsFuse(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := atMidnight(t, game)
		r.Put(geom.P(3, 5, 1), "obsidian")
		creeper := r.summonAt("creeper", 2.9, 0)
		r.ticksUntil(20, "the fuse", func() bool { return c.shownField(creeper, "swell_dir") == int32(1) })
		if ticks := 1 + r.ticksUntil(40, "the blast", func() bool { return creeper.removed }); ticks != 30 {
			t.Errorf("the fuse took %d ticks", ticks)
		}
		// At 2.9 blocks of 6 in the open the impact is 0.5167, and the damage 21 × (impact² + impact) + 1.
		expectAbout(t, "the damage", fullHealth-c.health, choose[float32](game.Features.FractionalBlasts, 17.456, 17))
		if blasts := received[*proto.Explosion](c); len(blasts) != 1 || blasts[0].Knockback.X > -0.4 || !r.states.Is(c.world.State(geom.P(3, 4, 0)), data.Air) {
			t.Errorf("the client was told %+v", blasts)
		}
		if r.expectBlock(geom.P(3, 5, 1), "obsidian"); r.onFloor("dirt") == 0 || r.onFloor("gunpowder") != 0 {
			t.Error("the blast should drop some dirt, and no gunpowder")
		}
	})
}

func TestAFuseGoesOutAtSevenBlocksAndAWallShields(t *testing.T) {
	r, c := atMidnight(t, nil)
	creeper := r.summonAt("creeper", 2.5, 0)
	r.run(20)
	c.stand(geom.V(-10, 5, 0))
	if r.run(30); creeper.removed || c.shownField(creeper, "swell_dir") != int32(-1) {
		t.Fatal("it is still lit")
	}
	r.Fill(geom.P(-9, 5, -3), geom.P(-9, 8, 3), "obsidian")
	if r.explode(geom.V(-7.5, 5, 0), creeperPower, harm{kind: "player_explosion", attacker: creeper}); c.health != fullHealth-1 {
		t.Errorf("behind a wall, health is %v", c.health)
	}
}

func TestTheUndeadBurnInTheSun(t *testing.T) {
	r := newRig(t, Config{})
	r.join("Alex").SetMode(proto.Creative)
	r.Draw(geom.P(9, 5, -1), map[rune]string{'#': "dirt"}, "### #.# ###", "### #.# ###", "### ### ###")
	zombie, skeleton, creeper, shaded := r.summonAt("zombie", -9, 0), r.summonAt("skeleton", -9, 0), r.summonAt("creeper", -9, 0), r.summonAt("zombie", 10, 0)
	if r.run(30 * second); zombie.Alive() || skeleton.Alive() || creeper.health != 20 || shaded.health != 20 {
		t.Errorf("their health is %v, %v, %v and, in the shade, %v", zombie.health, skeleton.health, creeper.health, shaded.health)
	}
}

func TestMonstersAppearOnlyInTheDarkAndAtADistance(t *testing.T) {
	lamps := func(r *rig) {
		for pos := range between(geom.P(-5, 0, -5), geom.P(5, 0, 5)) {
			r.Put(geom.P(12*pos.X, 5, 12*pos.Z), "glowstone")
		}
	}
	for name, c := range map[string]struct {
		prepare func(*rig)
		want    int
	}{
		"night":    {func(*rig) {}, monstersPerPlayer},
		"day":      {func(r *rig) { r.SetDayTime(6000) }, 0},
		"peaceful": {func(r *rig) { r.SetDifficulty(Peaceful) }, 0},
		"lamps":    {lamps, 0},
	} {
		r := newRig(t, Config{ViewDistance: 3})
		p := r.join("Alex")
		p.SetMode(proto.Creative)
		r.spawnsMonsters, r.dayTime = true, midnight
		c.prepare(r)
		seen := map[*Entity]bool{&p.Entity: true}
		for range 700 {
			r.run(1)
			for _, e := range r.Entities() {
				if distance := e.pos.Dist(p.pos); !seen[e] && (distance < 23.5 || distance > 64.5) {
					t.Errorf("a %s appeared %.1f blocks away", e.kind.Name, distance)
				}
				seen[e] = true
			}
		}
		if got := len(r.Entities()) - 1; got != c.want {
			t.Errorf("%s: %d monsters, want %d", name, got, c.want)
		}
		p.stand(geom.V(500, 5, 0))
		for e := range seen {
			if e != &p.Entity && !e.removed {
				t.Errorf("a %s has stayed behind", e.kind.Name)
			}
		}
	}
}

func TestTheSameSeedGivesTheSameNight(t *testing.T) {
	night := func() (record []string) {
		r := newRig(t, Config{Scenario: "night", Seed: 7})
		r.join("Alex")
		r.run(1000)
		for _, e := range r.Entities() {
			record = append(record, fmt.Sprint(e.kind.Name, nbt.Format(e.Data())))
		}
		return record
	}
	if first, again := night(), night(); len(first) < 5 || !slices.Equal(first, again) {
		t.Errorf("first\n%v\nthen\n%v", first, again)
	}
}

func BenchmarkATickAtNight(b *testing.B) {
	r := newRig(b, Config{Scenario: "night", Seed: 1, ViewDistance: 8})
	c := r.join("Alex")
	c.invulnerable = true
	r.FreezeTime(true)
	r.run(2000)
	for b.Loop() {
		r.run(1)
		c.inbox = c.inbox[:0]
	}
	b.ReportMetric(float64(len(r.Entities())), "entities")
}
