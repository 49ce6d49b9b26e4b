package verify

import (
	"cmp"
	"fmt"
	"math"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/evidence"
)

// camera measures how the bot has turned its view, in degrees and ticks.
type camera struct {
	// view is at the end of the last tick, and now as it has been sent since.
	view, now [2]float64
	rate      [2]float64
	// change is that of the rate. A stop is judged a tick later, since a connection may end before its last move.
	change [2]float64
	// rated is false while the last turn tells nothing of the next, as after the server has set the view.
	rated            bool
	speed, accel     float64
	breach, breachAt string
}

// rest forgets the motion of the connection before.
func (c *camera) rest() { c.change, c.rated, c.rate = [2]float64{}, false, [2]float64{} }

func (c *camera) packet(s *state.State, d proto.Direction, packet proto.Packet) {
	look := s.Body.Look
	switch p := packet.(type) {
	case *proto.Teleport, *proto.Rotate, *proto.Respawn, *proto.JoinGame:
		c.view, c.rated = [2]float64{float64(look.Yaw), float64(look.Pitch)}, false
	case *proto.UseItem:
		look = *cmp.Or(p.Rotation, &look)
	case *proto.Move:
	default:
		return
	}
	c.now = [2]float64{float64(look.Yaw), float64(look.Pitch)}
	if d == proto.Serverbound && s.Self.Vehicle == nil { // a boat turns its rider
		for axis := range c.now {
			c.measure(&c.speed, (c.now[axis]-c.view[axis])*20, evidence.MaxTurnSpeed, "degrees a second")
		}
	}
}

func (c *camera) endTick(s *state.State) {
	for axis := range c.now {
		c.judge(axis)
		rate := c.now[axis] - c.view[axis]
		// A view that has reached straight up or down, or whose player has died, stops at once.
		if blocked := axis == 1 && max(math.Abs(c.now[1]), math.Abs(c.view[1])) == 90; c.rated && !blocked && !s.Self.Dead && s.Self.Vehicle == nil {
			c.change[axis] = rate - c.rate[axis]
		}
		if c.rate[axis] = rate; rate != 0 {
			c.judge(axis)
		}
	}
	c.view, c.rated = c.now, s.Self.Vehicle == nil
}

func (c *camera) judge(axis int) {
	c.measure(&c.accel, c.change[axis]*20*20, evidence.MaxTurnAccel, "degrees a second squared")
	c.change[axis] = 0
}

func (c *camera) measure(most *float64, value, limit float64, unit string) {
	if value = math.Abs(value); value <= limit {
		*most = max(*most, value)
	} else if c.breach == "" { // which NaN is too
		c.breach = fmt.Sprintf("%.0f %s, above %.0f,", value, unit, limit)
	}
}
