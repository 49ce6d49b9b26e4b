// Package dragon fights the ender dragon with beds, from behind the column of its fountain, and finishes it
// on its perch if it lands.
//
// A server never says where the dragon's head is, though only a blast near the head does much harm. A
// Tracker reckons it from what is sent every third tick: the body's position, velocity, yaw and phase.
package dragon

import (
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

// FullHealth is the dragon's.
const FullHealth = 200

const end = "the_end"

// Tracker follows the dragon for one bot. Like the bot's own fields, it belongs inside Work or Do.
type Tracker struct {
	bot    *bot.Bot
	dragon *state.Entity
	// reported is the flight at the last report, and age the ticks since.
	reported flight
	age      int
	// health is that of the last tick, and woundedAt when it last fell.
	health    float32
	woundedAt int
	slain     bool
	// borne is the damage that it has taken while sitting, since it was last driven off.
	borne float64
	// lag is the ticks that the link adds to a round trip.
	lag int
	// askedAt is when the question that times it was sent, until it is answered.
	askedAt, soundedAt int
}

// Track follows the dragon for as long as a bot is connected.
func Track(b *bot.Bot) *Tracker {
	k := &Tracker{bot: b}
	b.Watch(k.watch)
	return k
}

// Dragon returns the dragon, if it is in view.
func (k *Tracker) Dragon() *state.Entity { return k.dragon }

// Health returns what the server last said of the dragon's.
func (k *Tracker) Health() float32 { return k.health }

// Slain reports whether the server has shown the dragon with no health. One that is killed in flight first
// flies to the fountain with one point left.
func (k *Tracker) Slain() bool { return k.slain }

func (k *Tracker) in(phases ...proto.DragonPhase) bool {
	return k.dragon != nil && k.health > 0 && slices.Contains(phases, k.dragon.DragonPhase())
}

// Inbound reports whether the dragon is on its way to the fountain.
func (k *Tracker) Inbound() bool { return k.in(proto.DragonApproaching, proto.DragonLanding) }

// Away reports whether the dragon is neither at the fountain nor on its way there.
func (k *Tracker) Away() bool {
	return k.dragon == nil || k.in(proto.DragonCircling, proto.DragonStrafing)
}

// Dying reports whether the dragon has had its last wound, and is flying to the fountain to die.
func (k *Tracker) Dying() bool { return k.in(proto.DragonDying) }

// Perched reports whether the dragon sits on the fountain.
func (k *Tracker) Perched() bool {
	return k.in(proto.DragonScanning, proto.DragonRoaring, proto.DragonFlaming)
}

// Head returns the middle of the underside of the head, as a click that is sent now would find it.
func (k *Tracker) Head() geom.Vec {
	f := k.present()
	return f.head()
}

// present returns the flight at the time when a packet that is sent now arrives.
func (k *Tracker) present() flight {
	// A server reports before it moves anything, so its news is a tick old.
	const stale, longest = 1, 2 * bot.TicksPerSecond
	f := k.reported
	for range min(k.age+stale+k.lag, longest) {
		f.advance()
	}
	return f
}

// sound times a question that a server answers at once. The ping that it reports itself is an average over minutes.
func (k *Tracker) sound(t *bot.Task) error {
	if k.askedAt > 0 || t.Ticks < k.soundedAt+bot.TicksPerSecond {
		return nil
	}
	k.askedAt, k.soundedAt = t.Ticks, t.Ticks
	return t.Send(&proto.ClientCommand{Action: proto.RequestStatistics})
}

func (k *Tracker) watch() {
	b := k.bot
	if k.askedAt > 0 && b.Windows.Answered == b.Windows.Asked {
		k.lag, k.askedAt = min(max(b.Ticks-k.askedAt-1, 0), bot.TicksPerSecond/2), 0
	}
	if b.Dimension != end {
		k.dragon = nil
		return
	}
	if k.age++; k.dragon == nil || k.dragon.Gone {
		if k.dragon, k.age, k.health = b.Dragon(), 0, FullHealth; k.dragon == nil {
			return
		}
		k.reported = flight{pos: k.dragon.Pos, vel: k.dragon.Velocity, yaw: float64(k.dragon.Rotation.Yaw), phase: proto.DragonCircling}
		for i := range k.reported.heights {
			k.reported.heights[i] = k.dragon.Pos.Y
		}
	}
	if health, sent := k.dragon.ShownHealth(); sent {
		if health < k.health {
			k.wound(k.health - health)
		}
		k.health, k.slain = health, k.slain || health <= 0
	}
	if k.age > 0 && (k.dragon.DragonPhase() != k.reported.phase || slices.ContainsFunc(b.Received(), k.moves)) {
		k.correct()
	}
}

func (k *Tracker) wound(damage float32) {
	if k.woundedAt = k.bot.Ticks; k.Perched() {
		k.borne += float64(damage)
	} else if k.in(proto.DragonTakingOff) {
		k.borne = 0
	}
}

func (k *Tracker) moves(packet proto.Packet) bool {
	switch p := packet.(type) {
	case *proto.EntityMove:
		return p.Entity == k.dragon.ID
	case *proto.EntityPosition:
		return p.Entity == k.dragon.ID
	}
	return false
}

// replay returns the reckoning after some ticks, in the last of which the reported phase began. On its perch
// the dragon turns for the first few of them.
func (k *Tracker) replay(ticks, turns int) flight {
	f := k.reported
	f.prey, f.turns = k.bot.Body.Pos, turns
	for range ticks - 1 {
		f.advance()
	}
	if phase := k.dragon.DragonPhase(); phase != f.phase {
		if phase == proto.DragonLanding && (f.phase != proto.DragonScanning || f.perch == geom.Vec{}) {
			f.perch = k.perch()
		}
		f.phase = phase
	}
	f.advance()
	f.turns = 0
	return f
}

// missed returns by how many degrees a reckoning falls short of the reported yaw, which is rounded down in 256 steps.
func (k *Tracker) missed(f flight) float64 {
	const halfStep = 180.0 / 256
	return wrap(float64(k.dragon.Rotation.Yaw) + halfStep - f.yaw)
}

// correct brings the reckoning up to a report. What it missed of the yaw is taken for a change of swing in flight,
// and on the perch it shows when the turning stopped.
func (k *Tracker) correct() {
	const longest = 20
	e, ticks := k.dragon, min(k.age, longest)
	f := k.replay(ticks, 0)
	for turns := 1; turns <= ticks && f.phase.Sitting(); turns++ {
		if other := k.replay(ticks, turns); math.Abs(k.missed(other)) < math.Abs(k.missed(f)) {
			f = other
		}
	}
	missed := k.missed(f)
	if !f.phase.Sitting() && f.phase != proto.DragonLanding {
		f.swing += 10 * missed / float64(ticks)
	}
	for i := range min(ticks-1, len(f.heights)) {
		f.heights[i] += (e.Pos.Y - f.pos.Y) * float64(ticks-1-i) / float64(ticks)
	}
	f.pos, f.vel, f.yaw, f.phase, k.age = e.Pos, e.Velocity, f.yaw+missed, e.DragonPhase(), 0
	k.reported = f
}

// perch is on top of the fountain's column, or of whatever lies there when the landing begins.
func (k *Tracker) perch() geom.Vec {
	y, _ := k.bot.World.Highest(0, 0, func(s data.State) bool { return !k.bot.Game.Blocks().Is(s, data.NoCollision) })
	return geom.P(0, y+1, 0).Feet()
}
