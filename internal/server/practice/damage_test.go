package practice

import (
	"slices"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// joinHungry returns a player with too little food to heal, so that all damage can be counted.
func joinHungry(t *testing.T, game *data.Game) (*rig, *puppet) {
	r := newRig(t, Config{Game: game})
	c := r.join("Alex")
	c.SetFood(10)
	return r, c
}

// plunge drops the player from a height above the origin, a block at a time.
func (c *puppet) plunge(height float64) {
	c.Teleport(origin.Feet().Add(geom.V(0, height, 0)))
	for c.rig.run(1); height > 1; height-- {
		c.do(&proto.Move{Moved: true, Pos: origin.Feet().Add(geom.V(0, height-1, 0))})
	}
	c.moveTo(origin.Feet())
}

func (c *puppet) dress(pieces ...string) {
	for _, name := range pieces {
		piece := c.rig.stack(name)
		*c.inv.Worn(piece.Item.Slot) = piece
	}
}

func TestFallsHurtBeyondThreeBlocks(t *testing.T) {
	for _, fall := range []struct {
		height     float64
		into, onto string
		damage     float32
	}{
		{3, "air", "stone", 0}, {4, "air", "stone", 1}, {10, "air", "stone", 7}, {22, "air", "stone", 19}, {23, "air", "stone", 20},
		{23, "air", "hay_block", 4}, {40, "air", "slime_block", 0}, {40, "water", "stone", 0}, {40, "vine", "stone", 0},
	} {
		r, c := joinHungry(t, nil)
		r.Put(origin, fall.into)
		r.Put(origin.Down(), fall.onto)
		if c.plunge(fall.height); c.health != fullHealth-fall.damage {
			t.Errorf("%+v left %v health", fall, c.health)
		}
	}
}

func TestHarmfulBlocksHurtAtTheGamesRates(t *testing.T) {
	for _, hazard := range []struct {
		block  string
		at     geom.Pos
		damage float32 // in two seconds
	}{
		{"lava", origin, 16}, {"fire", origin, 4}, {"soul_fire", origin, 8}, {"magma_block", origin.Down(), 4},
		{"cactus", origin, 4}, {"sand", origin.Up(), 4}, {"campfire", origin, 4},
		{"campfire[lit=false]", origin, 0}, {"glass", origin.Up(), 0}, {"sweet_berry_bush[age=2]", origin, 0},
	} {
		r, c := joinHungry(t, nil)
		r.Fill(hazard.at, choose(hazard.at == origin.Up(), origin, hazard.at), hazard.block) // a player would crawl under a single block
		if r.run(2 * second); c.health != fullHealth-hazard.damage {
			t.Errorf("%s left %v health", hazard.block, c.health)
		}
	}
}

func TestSneakingOnMagmaAndCreativeModeAreSafe(t *testing.T) {
	r, c := joinHungry(t, nil)
	c.crouch(true)
	r.Put(origin.Down(), "magma_block")
	r.run(second)
	c.SetMode(proto.Creative)
	r.Put(origin, "lava")
	if r.run(second); c.health != fullHealth || c.Burning() {
		t.Errorf("health is %v, burning: %v", c.health, c.Burning())
	}
}

func TestBurningGoesOnUntilWaterEndsIt(t *testing.T) {
	r, c := joinHungry(t, nil)
	r.Put(origin, "lava")
	r.run(1)
	r.Put(origin, "air")
	r.run(5 * second)
	if flags := c.shownField(&c.Entity, "shared_flags"); c.health != 12 || flags != proto.FlagOnFire {
		t.Errorf("health is %v, with flags %v", c.health, flags)
	}
	r.Put(origin, "water")
	if r.run(5 * second); c.health != 12 || c.Burning() {
		t.Errorf("in water, health is %v", c.health)
	}
}

func TestBreathLastsFifteenSecondsAndReturnsInFour(t *testing.T) {
	r, c := joinHungry(t, nil)
	r.Fill(origin, origin.Offset(0, 2, 0), "water")
	if r.run(15 * second); c.shownField(&c.Entity, "air_supply") != int32(0) || c.health != fullHealth {
		t.Errorf("air is %d and health %v", c.air, c.health)
	}
	if r.run(3 * second); c.health != 14 {
		t.Errorf("three seconds later, health is %v", c.health)
	}
	r.Fill(origin, origin.Offset(0, 2, 0), "air")
	if ticks := r.ticksUntil(100, "a full breath", func() bool { return c.air == fullAir }); ticks != 75 {
		t.Errorf("it took %d ticks", ticks)
	}
}

func TestOnlyAHarderBlowCountsWithinHalfASecond(t *testing.T) {
	r, c := joinHungry(t, nil)
	counted := []bool{c.Hurt(3), c.Hurt(2), c.Hurt(5)}
	r.run(graceTicks)
	if counted = append(counted, c.Hurt(1)); !slices.Equal(counted, []bool{true, false, true, true}) || c.health != 14 {
		t.Errorf("counted %v, leaving %v", counted, c.health)
	}
}

func TestArmourAbsorbsAndWears(t *testing.T) {
	for _, suit := range []struct {
		material    string
		blow, taken float32
		wear        int
	}{{"iron", 3, 1.38, 1}, {"iron", 10, 6, 2}, {"diamond", 10, 3, 2}, {"leather", 19, 17.936, 4}} {
		_, c := joinHungry(t, nil)
		c.dress(suit.material+"_helmet", suit.material+"_chestplate", suit.material+"_leggings", suit.material+"_boots")
		c.hurt(suit.blow, harm{kind: "cactus"})
		if expectAbout(t, "the damage through "+suit.material, fullHealth-c.health, suit.taken); c.inv.Worn(data.Feet).Damage() != suit.wear {
			t.Errorf("%+v wore the boots by %d", suit, c.inv.Worn(data.Feet).Damage())
		}
	}
	_, c := joinHungry(t, nil)
	c.dress("diamond_boots")
	if c.plunge(10); c.health != 13 || c.inv.Worn(data.Feet).Damage() != 0 {
		t.Errorf("a fall should ignore armour, but left %v health", c.health)
	}
}

func TestArmourGoesOnByRightClickAndBreaks(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		helmet := r.stack("iron_helmet")
		*c.inv.Held() = helmet.WithDamage(helmet.MaxDamage() - 1)
		c.useToward(geom.V(0, 99, 0))
		worn := c.inv.Worn(data.Head).Name()
		c.hurt(1, harm{kind: "cactus"})
		r.run(1)
		broke := slices.ContainsFunc(received[*proto.EntityEvent](c), func(e *proto.EntityEvent) bool { return e.Event == 49 })
		if worn != "iron_helmet" || !broke || !c.inv.Worn(data.Head).Empty() || !c.inv.Held().Empty() {
			t.Errorf("wore %s, which broke: %v", worn, broke)
		}
	})
}

func TestUnbreakingSparesThreeUsesInFour(t *testing.T) {
	r, c := joinHungry(t, nil)
	*c.inv.Held() = r.stack("diamond_pickaxe").WithEnchantment("unbreaking", 3)
	if c.wear(c.inv.HeldSlot(), 1000); c.inv.Held().Damage() < 200 || c.inv.Held().Damage() > 300 {
		t.Errorf("1000 uses did %d damage", c.inv.Held().Damage())
	}
}

func TestDeathDropsEverythingAndRespawnStartsAfresh(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		witness := r.join("Steve")
		witness.stand(geom.V(20, 5, 0))
		c.stand(geom.V(-10, 5, 0))
		c.hold("diamond", 7)
		c.dress("iron_boots")
		c.do(&proto.ClientCommand{Action: proto.RequestRespawn}) // means nothing to the living
		c.Kill()
		r.run(dyingTicks + 1)
		health := received[*proto.Health](c)
		if len(received[*proto.Death](c)) != 1 || health[len(health)-1].Health != 0 || r.onFloor("diamond") != 7 || r.onFloor("iron_boots") != 1 {
			t.Fatalf("the client was told %v, and %d diamonds lie about", health, r.onFloor("diamond"))
		}
		received[*proto.SpawnEntity](witness)
		c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
		r.run(2)
		health = received[*proto.Health](c)
		if len(received[*proto.Respawn](c)) != 1 || *health[0] != (proto.Health{Health: 20, Food: 20, Saturation: 5}) || c.pos != origin.Feet() || c.Deaths() != 1 {
			t.Errorf("respawned at %v with %v", c.pos, health)
		}
		if back := received[*proto.SpawnEntity](witness); len(back) != 1 || back[0].Entity != c.id {
			t.Errorf("the other player saw %v", back)
		}
	})
}

func TestEveryDeathHasItsMessage(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		zombie := r.summonAt("zombie", 9, 9, "{NoAI:1b}")
		for _, death := range []struct {
			message string
			cause   func()
		}{
			{"Alex fell from a high place", func() { c.plunge(30) }},
			{"Alex hit the ground too hard", func() { c.SetHealth(1); c.plunge(4) }},
			{"Alex tried to swim in lava", func() { c.hurt(99, harm{kind: "lava"}) }},
			{"Alex was slain by Zombie", func() { c.hurt(99, harm{kind: "mob_attack", attacker: zombie}) }},
			{"Alex tried to swim in lava to escape Zombie", func() {
				c.hurt(1, harm{kind: "mob_attack", attacker: zombie})
				c.hurt(99, harm{kind: "lava"})
			}},
			{"Alex fell out of the world", func() { c.Teleport(geom.V(0, -200, 0)); r.run(50) }},
		} {
			c.heard()
			death.cause()
			if r.run(1); !slices.Equal(c.heard(), []string{death.message}) {
				t.Errorf("nobody heard %q", death.message)
			}
			c.do(&proto.ClientCommand{Action: proto.RequestRespawn})
			r.run(3)
		}
		for kind, rules := range damageTypes {
			if _, ok := game.Translate("death.attack." + rules.message); !ok && (kind != "generic_kill" || game.Features.KillDamage) {
				t.Errorf("%s has no message", kind)
			}
		}
	})
}
