package practice

import (
	"math"
	"strconv"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/mc/text"
)

const (
	// sleepTicks is how long everyone must have lain in bed for the night to pass.
	sleepTicks = 100
	// pillowHeight is where a sleeper lies, above the floor of the bed's block.
	pillowHeight = 0.6875
	bedPower     = 5
)

// Sleeping reports whether the player is in a bed.
func (p *Player) Sleeping() bool { return p.bed != nil }

// lieDown makes a bed the player's place to respawn, and lets them sleep or says why not.
// Outside the overworld the bed explodes.
func (p *Player) lieDown(pos geom.Pos, state data.State) {
	d, toHead := p.dim, p.dim.facing(state)
	head := choose(d.states.Get(state, "part") == "head", pos, pos.Side(toHead))
	foot := head.Side(toHead.Opposite())
	near := func(part geom.Pos) bool {
		off := p.pos.Sub(part.Feet())
		return max(math.Abs(off.X), math.Abs(off.Z)) <= 3 && math.Abs(off.Y) <= 2
	}
	switch {
	case p.bed != nil || !d.is(head, data.Bed):
		return
	case d != p.srv.Overworld():
		d.destroy(head, false, 0)
		d.explode(head.Center(), bedPower, harm{kind: "bad_respawn_point"})
		return
	case d.states.Get(state, "occupied") == "true":
		p.notify("block.minecraft.bed.occupied")
		return
	case !near(head) && !near(foot):
		p.notify("block.minecraft.bed.too_far_away")
		return
	case d.is(head.Up(), data.Suffocating) || d.is(foot.Up(), data.Suffocating):
		p.notify("block.minecraft.bed.obstructed")
		return
	}
	if p.home == nil || *p.home != head {
		p.home = &head
		p.Tell(text.Translate("block.minecraft.set_spawn"))
	}
	switch {
	case p.srv.daytime():
		p.notify("block.minecraft.bed.no_sleep")
	case p.mode != proto.Creative && d.monstersNear(head):
		p.notify("block.minecraft.bed.not_safe")
	default:
		p.Teleport(head.Feet().Add(geom.V(0, pillowHeight, 0)))
		p.bed, p.asleepSince = &head, p.srv.tick
		p.show("sleeping_pos", p.bed)
		d.occupy(head, true)
		p.updatePose()
	}
}

func (d *Dimension) occupy(head geom.Pos, occupied bool) {
	state := d.State(head)
	for _, part := range [...]geom.Pos{head, head.Side(d.facing(state).Opposite())} {
		d.write(part, d.states.With(d.State(part), "occupied", strconv.FormatBool(occupied)))
	}
}

// wake stands a sleeping player up beside the bed.
func (p *Player) wake() {
	if p.bed == nil {
		return
	}
	feet, ok := p.dim.besideBed(*p.bed)
	p.Teleport(choose(ok, feet, p.pos))
}

func (p *Player) leaveBed() {
	if p.bed == nil {
		return
	}
	p.dim.occupy(*p.bed, false)
	p.dim.show(*p.bed, &proto.Animation{Entity: p.id, Animation: proto.AnimateWakeUp}, nil)
	p.bed = nil
	p.show("sleeping_pos", p.bed)
	p.setPose("standing")
}

// besideBed returns a safe place to stand next to a bed, or else on it.
func (d *Dimension) besideBed(head geom.Pos) (feet geom.Vec, ok bool) {
	low, high := corners(head, head.Side(d.facing(d.State(head)).Opposite()))
	for pos := range between(low.Offset(-1, 0, -1), high.Offset(1, 0, 1)) {
		if d.firm(d.State(pos.Down()), geom.Up) && !d.is(pos, data.Harmful) && d.fits(playerBox(pos.Feet(), standingHeight)) {
			return pos.Feet(), true
		}
	}
	feet = head.Feet().Add(geom.V(0, pillowHeight, 0))
	return feet, d.fits(playerBox(feet, standingHeight))
}

func (p *Player) tickSleep() {
	if p.bed != nil && (p.srv.daytime() || !p.dim.is(*p.bed, data.Bed)) {
		p.wake()
	}
}

// sleepThroughNight brings the morning when all in the overworld but spectators have slept long enough.
func (s *Server) sleepThroughNight() {
	sleepers := 0
	for _, p := range s.Overworld().players {
		switch {
		case p.bed != nil && s.tick-p.asleepSince >= sleepTicks:
			sleepers++
		case p.mode != proto.Spectator:
			return
		}
	}
	if sleepers == 0 {
		return
	}
	if !s.timeFrozen {
		s.SetDayTime((s.dayTime/DayLength + 1) * DayLength)
	}
	s.SetWeather(Clear)
	for _, p := range s.players {
		p.wake()
	}
}
