package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func (c *puppet) strike(e *Entity) {
	c.do(&proto.Interact{Entity: e.id, Kind: proto.InteractAttack}, &proto.Swing{})
}

func (c *puppet) useOnEntity(e *Entity) { c.do(&proto.Interact{Entity: e.id, Kind: proto.InteractUse}) }

func TestABlowDependsOnTheWeaponAndItsCharge(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		for _, blow := range []struct {
			weapon       string
			ticks        int
			damage, wear float32
		}{{"stick", 20, 1, 0}, {"iron_sword", 14, 6, 1}, {"diamond_sword", 6, 2.484, 1}, {"stone_axe", 26, 9, 2}, {"iron_axe", 11, 3.407, 2}} {
			cow := r.summonAt("cow", 2, 0, "{NoAI:1b}")
			c.hold(blow.weapon, 1)
			r.run(blow.ticks)
			c.strike(cow)
			expectAbout(t, "the damage of "+blow.weapon, 10-cow.health, blow.damage)
			expectAbout(t, "the wear of "+blow.weapon, float32(c.inv.Held().Damage()), blow.wear)
			cow.remove()
		}
	})
}

func TestAFallingBlowIsCriticalAndAStandingSwordSweeps(t *testing.T) {
	r, c := joinHungry(t, nil)
	cow, beside := r.summonAt("cow", 2, 0, "{NoAI:1b}"), r.summonAt("cow", 2, 1.5, "{NoAI:1b}")
	c.hold("wooden_sword", 1)
	r.run(14)
	if c.strike(cow); cow.health != 6 || beside.health != 9 {
		t.Errorf("the sweep left %v and %v", cow.health, beside.health)
	}
	r.run(14)
	c.do(&proto.Move{Moved: true, Pos: c.pos.Add(geom.V(0, 1, 0))}, &proto.Move{Moved: true, Pos: c.pos.Add(geom.V(0, 0.5, 0))})
	if c.strike(cow); cow.health != 0 || beside.health != 9 {
		t.Errorf("the critical blow left %v and %v", cow.health, beside.health)
	}
}

func TestABlowKnocksAPlayerBackAndNamesTheAttacker(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		victim := r.join("Steve")
		victim.stand(c.pos.Add(geom.V(2, 0, 0)))
		c.strike(&victim.Entity)
		pushes := received[*proto.EntityVelocity](victim)
		if len(pushes) != 1 || pushes[0].Velocity.Dist(geom.V(0.4, 0.3608, 0)) > 1e-3 {
			t.Errorf("the knockback was %v", pushes)
		}
		if blows := received[*proto.Damage](victim); game.Features.DamageEvents && (len(blows) != 1 || blows[0].Type != "player_attack" || blows[0].Attacker != c.id) {
			t.Errorf("the damage was %v", blows)
		}
	})
}

func TestASprintingBlowShovesFarther(t *testing.T) {
	shoved := func(sprinting bool) float64 {
		r, c := joinHungry(t, nil)
		pig := r.summonAt("pig", 0, 2)
		pig.behaviour.(*mob).speed = 0
		r.run(6)
		c.sprinting = sprinting
		c.strike(pig)
		r.run(20)
		return pig.pos.Z - 2.5
	}
	if plain, hard := shoved(false), shoved(true); plain < 1.5 || plain > 3 || hard < plain+1 {
		t.Errorf("shoved by %.2f and by %.2f blocks", plain, hard)
	}
}

func TestBlowsOutOfReachOrAtItemsAreRefused(t *testing.T) {
	r, c := joinHungry(t, nil)
	cow := r.summonAt("cow", 6.5, 0, "{NoAI:1b}")
	if c.strike(cow); cow.health != 10 {
		t.Errorf("the cow has %v health", cow.health)
	}
	r.expectCorrections(OutOfReach)
	c.strike(&Entity{id: 999})
	c.strike(r.summonAt("item", 2, 0))
	r.run(1)
	r.expectCorrections(BadPacket)
	c.expectKick("multiplayer.disconnect.invalid_entity_attacked")
}
