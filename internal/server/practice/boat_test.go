package practice

import (
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// afloat puts a player in a boat, in a canal that runs east from the origin.
func afloat(t *testing.T, game *data.Game) (*rig, *puppet, *Entity) {
	r, c := joinHungry(t, game)
	r.Fill(geom.P(1, 3, -1), geom.P(20, 4, 1), "water")
	c.hold("birch_boat", 1)
	c.useToward(geom.V(2.5, 4.9, 0.5))
	r.run(60)
	e := r.Entities()[1]
	c.useOnEntity(e)
	if seats := received[*proto.Passengers](c); c.Vehicle() != e || len(seats) != 1 || seats[0].Passengers[0] != c.id || c.Count("birch_boat") != 0 {
		t.Fatalf("the passengers are %v", seats)
	}
	return r, c, e
}

func TestABoatFloatsCarriesItsRiderAndBreaksIntoItsItem(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r, c, e := afloat(t, game)
		expectAbout(t, "the keel's height", e.pos.Y, 4.523)
		for range 44 {
			c.do(&proto.Paddle{Left: true, Right: true}, &proto.MoveVehicle{Pos: e.pos.Add(geom.V(0.4, 0, 0))})
		}
		c.face(geom.Rotation{Yaw: -90})
		c.do(&proto.SteerVehicle{Dismount: true}, &proto.Input{Sneak: true})
		if c.Vehicle() != nil || c.at.Y != 5 || c.at.X < 21 {
			t.Errorf("the rider stepped out at %v", c.at)
		}
		c.hold("iron_axe", 1)
		r.run(30)
		if c.strike(e); e.Alive() || r.onFloor("birch_boat") != 1 {
			t.Error("the boat did not break into its item")
		}
	})
}

func TestABoatCannotCheat(t *testing.T) {
	r, c, e := afloat(t, nil)
	start := e.pos
	c.do(&proto.MoveVehicle{Pos: start.Add(geom.V(11, 0, 0))})
	c.do(&proto.MoveVehicle{Pos: start.Add(geom.V(0, 0, 2))})
	c.do(&proto.MoveVehicle{Pos: start.Add(geom.V(0, -2, 0))})
	r.expectCorrections(TooFast, ThroughBlocks, ThroughBlocks)
	if back := received[*proto.CorrectVehicle](c); len(back) != 3 || back[2].Pos != start || e.pos != start {
		t.Errorf("the boat is at %v, after %v", e.pos, back)
	}
	for range 82 {
		c.do(&proto.MoveVehicle{Pos: start.Add(geom.V(0, 3, 0))})
		if c.goodbye != "" {
			break
		}
	}
	r.run(1)
	r.expectCorrections(Floating)
	c.expectKick("multiplayer.disconnect.flying")
}
