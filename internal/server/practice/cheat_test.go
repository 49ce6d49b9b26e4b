package practice

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/window"
)

// cheat is something that a client may not do, and what the server must make of it.
type cheat struct {
	name   string
	commit func(*rig, *puppet)
	kind   Kind
	// kick is the key of the reason. Without one the player must be left at the spawn, in a world
	// that is as the client sees it.
	kick string
}

var ahead = origin.Offset(2, 0, 0)

var cheats = []cheat{
	{name: "speeding", kind: TooFast, commit: func(_ *rig, c *puppet) { c.moveTo(geom.V(10.6, 5, 0.5)) }},
	{name: "entering a wall", kind: ThroughBlocks, commit: func(r *rig, c *puppet) {
		r.Put(ahead, "stone")
		c.moveTo(geom.V(1.71, 5, 0.5))
	}},
	{name: "skipping a wall", kind: ThroughBlocks, commit: func(r *rig, c *puppet) {
		r.Put(ahead, "glass_pane")
		c.moveTo(geom.V(4.5, 5, 0.5))
	}},
	{name: "hopping a fence", kind: ThroughBlocks, commit: func(r *rig, c *puppet) {
		r.Put(ahead, "oak_fence")
		c.moveTo(geom.V(4.5, 6.25, 0.5))
	}},
	{name: "sinking through a floor", kind: ThroughBlocks, commit: func(r *rig, c *puppet) {
		r.Fill(geom.P(0, 1, 0), geom.P(0, 3, 0), "air")
		c.moveTo(geom.V(0.5, 1, 0.5))
	}},
	{name: "taking flight", kind: WrongMode, commit: func(_ *rig, c *puppet) { c.do(&proto.SetFlying{Flying: true}) }},
	{name: "floating", kind: Floating, kick: "multiplayer.disconnect.flying", commit: func(r *rig, c *puppet) {
		c.moveTo(geom.V(0.5, 7, 0.5))
		r.run(floatingTicks)
	}},
	{name: "confirming a teleport twice", kind: InvalidMove, kick: "multiplayer.disconnect.invalid_player_movement", commit: func(_ *rig, c *puppet) {
		c.do(&proto.TeleportConfirm{ID: c.motion.teleportID})
	}},
	{name: "moving to what is not a number", kind: BadPacket, kick: "disconnect.genericReason", commit: func(r *rig, c *puppet) {
		frame, _ := c.session.Codec().Encode(proto.Serverbound, &proto.Move{Moved: true})
		binary.BigEndian.PutUint64(frame.Body, math.Float64bits(math.NaN()))
		_ = c.session.WriteFrame(frame) // a failure shows as a missing correction
		r.run(1)
	}},
	{name: "digging from afar", kind: OutOfReach, commit: func(_ *rig, c *puppet) {
		c.world.SetState(geom.P(7, 4, 0), data.AirState)
		c.digStep(proto.StartDigging, geom.P(7, 4, 0))
	}},
	{name: "placing from afar", kind: OutOfReach, commit: func(r *rig, c *puppet) {
		c.hold("stone", 1)
		c.world.SetState(geom.P(8, 5, 0), r.named("stone"))
		c.rightClick(geom.P(8, 4, 0), geom.Up)
	}},
	{name: "clicking beside a block", kind: OutOfReach, commit: func(_ *rig, c *puppet) {
		c.rightClickAt(ahead.Down(), geom.Up, geom.V(3, 1, 0))
	}},
	{name: "digging too fast", kind: DigTooFast, commit: func(_ *rig, c *puppet) {
		c.digStep(proto.StartDigging, ahead.Down())
		c.digStep(proto.FinishDigging, ahead.Down())
	}},
	{name: "digging without a start", kind: DigTooFast, commit: func(_ *rig, c *puppet) { c.digStep(proto.FinishDigging, ahead.Down()) }},
	{name: "digging in adventure mode", kind: WrongMode, commit: func(_ *rig, c *puppet) {
		c.SetMode(proto.Adventure)
		c.digStep(proto.StartDigging, ahead.Down())
	}},
	{name: "digging what is protected", kind: Protected, commit: func(r *rig, c *puppet) {
		r.Protect(ahead.Down(), ahead.Down())
		c.world.SetState(ahead.Down(), data.AirState)
		c.digStep(proto.StartDigging, ahead.Down())
	}},
	{name: "building where it is protected", kind: Protected, commit: func(r *rig, c *puppet) {
		r.Protect(ahead, ahead)
		c.hold("stone", 1)
		c.world.SetState(ahead, r.named("stone"))
		c.rightClick(ahead.Down(), geom.Up)
	}},
	{name: "building into oneself", kind: BadPlacement, commit: func(_ *rig, c *puppet) {
		c.hold("stone", 1)
		c.rightClick(origin.Down(), geom.Up)
	}},
	{name: "conjuring items", kind: WrongMode, commit: func(r *rig, c *puppet) {
		c.do(&proto.CreativeSlot{Slot: window.HotbarStart, Stack: r.stack("diamond")})
	}},
	{name: "spamming", kind: Spam, kick: "disconnect.spam", commit: func(_ *rig, c *puppet) {
		for range 6 {
			c.do(&proto.SendChat{Message: "hi"}, &proto.SendCommand{Command: "hi"})
		}
	}},
	{name: "colouring chat", kind: IllegalChat, kick: "multiplayer.disconnect.illegal_characters", commit: func(_ *rig, c *puppet) {
		c.do(&proto.SendChat{Message: "§chi"})
	}},
	{name: "ignoring keep-alives", kind: KeepAliveMissed, kick: "disconnect.timeout", commit: func(r *rig, c *puppet) {
		c.mute = true
		r.run(2 * keepAliveTicks)
	}},
	{name: "guessing keep-alives", kind: KeepAliveMissed, kick: "disconnect.timeout", commit: func(_ *rig, c *puppet) {
		c.do(&proto.KeepAlive{ID: 1})
	}},
}

func TestACheatIsCorrectedOrKicked(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		for _, cheat := range cheats {
			t.Run(cheat.name, func(t *testing.T) {
				r := newRig(t, Config{Game: game})
				c := r.join("Eve")
				cheat.commit(r, c)
				r.expectCorrections(cheat.kind)
				if cheat.kick != "" {
					c.expectKick(cheat.kick)
					return
				}
				if c.hungUp || c.pos != origin.Feet() || c.at != c.pos || c.flying || c.Count("diamond") > 0 {
					t.Errorf("the player is at %v and believes %v; flying: %v; kick: %q", c.pos, c.at, c.flying, c.goodbye)
				}
				for pos := range between(geom.P(0, 4, 0), geom.P(8, 5, 0)) {
					if c.world.State(pos) != r.State(pos) || pos.Y == 4 && r.is(pos, data.Air) {
						t.Errorf("the block at %v is %s, and the client sees %s", pos, r.BlockName(pos), r.states.Format(c.world.State(pos)))
					}
				}
			})
		}
	})
}

func TestAPacketOfTheWrongStateEndsTheConnection(t *testing.T) {
	r := newRig(t, Config{})
	late, twice, early := r.join("Cat"), r.knock("Dan"), r.knock("Eve")
	twice.mute, early.mute = true, true
	twice.send(&proto.LoginStart{Name: "Dan"})
	early.send(&proto.LoginAcknowledged{}, &proto.FinishConfiguration{})
	late.send(&proto.ConfigurationAcknowledged{})
	r.run(1)
	r.expectCorrections(BadPacket, BadPacket, BadPacket)
	for _, c := range []*puppet{twice, early, late} {
		c.expectKick("disconnect.genericReason")
	}
}

func TestWhatIsJustWithinTheRulesPasses(t *testing.T) {
	eachVersion(t, func(t *testing.T, game *data.Game) {
		r := newRig(t, Config{Game: game})
		c := r.join("Ann")
		for range 10 {
			c.send(&proto.SendChat{Message: "hi"})
		}
		for range 2 * keepAliveTicks / messageCost {
			r.run(messageCost)
			c.send(&proto.SendChat{Message: "one a second"})
		}
		c.moveTo(geom.V(10.5, 5, 0.5))
		c.moveTo(geom.V(10.5, 7, 0.5))
		r.run(floatingTicks - 1)
		c.moveTo(geom.V(10.5, 5, 0.5))
		if c.hungUp || c.pos != geom.V(10.5, 5, 0.5) {
			t.Errorf("the player is at %v; kick: %q", c.pos, c.goodbye)
		}
	})
}

func TestOperatorsAndCreativePlayersMayDoMore(t *testing.T) {
	r := newRig(t, Config{Scenario: "creative", SpawnProtection: 2})
	c := r.join("Ann")
	c.digStep(proto.StartDigging, ahead.Down())
	r.expectCorrections(Protected)
	c.digStep(proto.StartDigging, ahead.Offset(1, -1, 0))
	r.expectBlock(ahead.Down(), "grass_block")
	r.expectBlock(ahead.Offset(1, -1, 0), "air")

	c.SetOpLevel(4)
	c.digStep(proto.StartDigging, ahead.Down())
	r.expectBlock(ahead.Down(), "air")
	c.do(&proto.SetFlying{Flying: true})
	c.moveTo(geom.V(0.5, 9, 0.5))
	for range 2 * floatingTicks {
		c.do(&proto.SendChat{Message: "hi"})
	}
	if c.hungUp || !c.Flying() {
		t.Errorf("flying: %v; kick: %q", c.Flying(), c.goodbye)
	}
}
