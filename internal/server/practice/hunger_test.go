package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

func TestSprintingCostsAPointOfFoodInFortyBlocksAndWalkingNothing(t *testing.T) {
	_, c := joinHungry(t, nil)
	pace := func(blocks int) {
		for i := range blocks {
			c.moveTo(origin.Feet().Add(geom.V(float64(1-i%2), 0, 0)))
		}
	}
	pace(100)
	c.do(&proto.PlayerCommand{Action: proto.StartSprinting})
	if pace(38); c.Food() != 10 {
		t.Errorf("food is %d too soon", c.Food())
	}
	if pace(4); c.Food() != 9 {
		t.Errorf("food is %d", c.Food())
	}
}

func TestHealingFollowsFood(t *testing.T) {
	for _, diet := range []struct {
		food       int
		saturation float32
		ticks      int
		healed     float32
	}{{20, 20, 40, 4}, {20, 0, 160, 2}, {18, 0, 400, 1}, {17, 0, 400, 0}} {
		r, c := joinHungry(t, nil)
		c.SetHealth(10)
		c.living.food, c.living.saturation = diet.food, diet.saturation
		if r.run(diet.ticks); c.health != 10+diet.healed {
			t.Errorf("%+v gave %v health", diet, c.health)
		}
	}
}

func TestStarvingStopsWhereTheDifficultySays(t *testing.T) {
	for difficulty, left := range map[Difficulty]float32{Peaceful: 20, Easy: 10, Normal: 1, Hard: 0} {
		r, c := joinHungry(t, nil)
		r.SetDifficulty(difficulty)
		c.SetFood(0)
		if r.run(1700); c.health != left {
			t.Errorf("difficulty %d left %v health", difficulty, c.health)
		}
	}
}

func TestEatingTakesThirtyTwoTicks(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c := joinHungry(t, game)
		c.hold("bread", 2)
		c.useToward(geom.V(0, 99, 0))
		ticks := 1 + r.ticksUntil(40, "the meal", func() bool { return c.Count("bread") == 1 })
		if health := received[*proto.Health](c); ticks != 32 || *health[len(health)-1] != (proto.Health{Health: 20, Food: 15, Saturation: 6}) {
			t.Errorf("after %d ticks the client has %+v", ticks, health[len(health)-1])
		}
		c.hold("mushroom_stew", 1)
		c.useToward(geom.V(0, 99, 0))
		if r.run(32); c.inv.Held().Name() != "bowl" || c.Food() != 20 {
			t.Errorf("stew left %v and %d food", c.inv.Held(), c.Food())
		}
	})
}

func TestAMealCanBeCutShortOrRefused(t *testing.T) {
	for name, hinder := range map[string]func(*puppet){
		"letting go":     func(c *puppet) { c.do(&proto.Dig{Action: proto.ReleaseItem}) },
		"changing hands": func(c *puppet) { c.do(&proto.SelectSlot{Slot: 1}, &proto.SelectSlot{Slot: 0}) },
		"a full stomach": func(c *puppet) { c.stopUsing(); c.SetFood(20); c.useToward(geom.V(0, 99, 0)) },
	} {
		r, c := joinHungry(t, nil)
		c.hold("bread", 1)
		c.useToward(geom.V(0, 99, 0))
		hinder(c)
		if r.run(40); c.Count("bread") != 1 {
			t.Errorf("the bread was eaten in spite of %s", name)
		}
	}
}
