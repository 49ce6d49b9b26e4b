package render

import (
	"math"

	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/item"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// maxFigures is how many of the nearest entities are drawn.
	maxFigures = 256
	// glideTicks is how long an entity takes to reach a new position: the time between a server's updates.
	glideTicks = 3
)

// figure is an entity in a scene.
type figure struct {
	pose
	id                  int32
	kind                *data.Entity
	name                string
	pitch               float32
	heading             geom.Vec
	baby, hurt, burning bool
	deadFor             int        // ticks
	stack               item.Stack // what it is, or holds
	block               data.State // that is falling
	radius              float64    // of a cloud
	breath              bool       // the cloud is a dragon's
	sitting             bool       // the dragon is perched
	trail               trail
}

type pose struct {
	pos          geom.Vec
	yaw, headYaw float32
	gait         gait
}

// gait is how far limbs swing, from 0 to 1, and where in their cycle they are.
type gait struct{ pace, phase float64 }

func (g *gait) step(blocks float64) {
	g.pace += (min(4*blocks, 1) - g.pace) * 0.4
	g.phase += g.pace * 0.66
}

// trail is the height and the yaw of the latest ticks, newest first. The dragon's neck and tail follow it.
type trail [24]struct {
	y   float64
	yaw float32
}

// track follows an entity from one scene to the next.
type track struct {
	pose
	target  geom.Vec
	left    int // ticks until it is there
	deadFor int
	trail   trail
}

func newTrack(e *state.Entity) *track {
	t := &track{pose: pose{pos: e.Pos, yaw: e.Rotation.Yaw, headYaw: e.HeadYaw}, target: e.Pos}
	for i := range t.trail {
		t.trail[i].y, t.trail[i].yaw = t.pos.Y, t.yaw
	}
	return t
}

func (t *track) step(e *state.Entity) {
	if e.Pos != t.target {
		t.target, t.left = e.Pos, glideTicks
	}
	var move geom.Vec
	if t.left > 0 {
		move = t.target.Sub(t.pos).Scale(1 / float64(t.left))
		t.left--
	}
	t.pos = t.pos.Add(move)
	t.yaw += geom.WrapDegrees(e.Rotation.Yaw-t.yaw) / 2
	t.headYaw += geom.WrapDegrees(e.HeadYaw-t.headYaw) / 2
	t.gait.step(move.Flat().Len())
	copy(t.trail[1:], t.trail[:])
	t.trail[0].y, t.trail[0].yaw = t.pos.Y, t.yaw
	if health, shown := e.ShownHealth(); e.Died || shown && health <= 0 {
		t.deadFor++
	}
}

func (c *Camera) figures(s *state.State, elapsed int) []figure {
	breath := map[int32]bool{}
	for _, cloud := range s.Breath() {
		breath[cloud.Entity] = true
	}
	var figures []figure
	tracks := make(map[*state.Entity]*track, len(c.tracks))
	for _, e := range s.Entities.Near(s.Self.Pos, math.Inf(1)) {
		if e.Flag(proto.FlagInvisible) || len(figures) >= maxFigures && e.Type.Name != "ender_dragon" || len(figures) >= 2*maxFigures {
			continue
		}
		t := c.tracks[e]
		if t == nil {
			t = newTrack(e)
		}
		for range elapsed {
			t.step(e)
		}
		if e == s.Self.Vehicle { // which must not lag behind the eye
			t.pos, t.yaw = e.Pos, e.Rotation.Yaw
		}
		tracks[e] = t
		f := newFigure(e, t, s.Ticks)
		f.breath = breath[e.ID]
		figures = append(figures, f)
	}
	c.tracks = tracks
	return figures
}

func newFigure(e *state.Entity, t *track, now int) figure {
	const usualRadius, largestRadius = 3, 32
	f := figure{
		pose: t.pose, id: e.ID, kind: e.Type, name: e.Name, pitch: e.Rotation.Pitch, heading: e.Velocity, deadFor: t.deadFor, trail: t.trail,
		baby: e.Baby(), hurt: recent(e.HurtAt, now, hurtTicks), burning: e.Flag(proto.FlagOnFire), stack: e.Item(), radius: usualRadius,
	}
	switch e.Type.Name {
	case "falling_block":
		f.block = data.State(e.Data)
	case "ender_dragon":
		f.sitting = e.DragonPhase().Sitting()
	case "area_effect_cloud":
		if radius, sent := e.Field("radius").(float32); sent && radius >= 0 {
			f.radius = min(float64(radius), largestRadius)
		}
	}
	if e.Type.Living {
		f.stack = e.Equipment(proto.SlotMainHand)
	}
	return f
}
