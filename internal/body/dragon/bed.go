package dragon

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
)

const (
	// NoCover means that the body is not behind the column, or that breath has reached it there.
	NoCover fault.Code = "no_cover"
	// NoWindow means that no bed was worth using. One that has been laid stays for the next try.
	NoWindow fault.Code = "no_window"
)

// patience is how long an attack waits for the head. The dragon may take 40 seconds to come in.
const patience = 60 * bot.TicksPerSecond

// Blast is one bed that has gone off.
type Blast struct {
	// Head is where the head was reckoned to be, and Expected the damage that that meant.
	Head     geom.Vec
	Expected float64
	// Damage is the health that the server then showed the dragon to have lost.
	Damage float32
}

// loaded reports whether a bed lies on the column.
func loaded(b *bot.Bot) bool {
	open := posts(b)
	return len(open) > 0 && open[0].laid(b)
}

// Armed reports whether a bed is carried, or lies on the column.
func Armed(b *bot.Bot) bool { return carriedBed(b) != nil || loaded(b) }

// Lay puts a bed on the column, and leaves before fireballs foul the place. If a bed lies there when a landing
// begins, the dragon makes for the top of it, a block higher, and so stays clear of the beds that follow.
func (k *Tracker) Lay(t *bot.Task) error {
	if err := TakeCover(t); err != nil {
		return err
	}
	p, _ := manned(t.Bot)
	if err := p.check(t.Bot); err != nil {
		return err
	}
	if err := p.lay(t); err != nil || k.Inbound() {
		return err
	}
	return run(t, sidelines{t.Breath()}, k.Inbound)
}

// Attack uses one bed: on the column when the landing dragon's head passes, or on the rim if it is Cornered.
// The pause is the ticks that will go by before the next attack can begin, for which each blast must hold the
// dragon up. Attack gives up with NoCover as soon as the body is moved or breath reaches it.
func (k *Tracker) Attack(t *bot.Task, pause int) (Blast, error) {
	p, _ := manned(t.Bot)
	if !Armed(t.Bot) {
		return Blast{}, errNoBed()
	}
	for due, until := 0, t.Ticks+patience; t.Ticks < until; {
		if k.Cornered() {
			return k.strike(t)
		}
		if err := p.check(t.Bot); err != nil {
			return Blast{}, err
		}
		if !k.Inbound() || !Armed(t.Bot) {
			break
		}
		wanted, now := false, t.Ticks
		if now >= due {
			due, wanted = k.timing(p, pause)
		}
		if wanted {
			if err := k.ready(t, p); err != nil {
				return Blast{}, err
			}
			if t.Ticks > now { // the plan is out of date
				due = t.Ticks
				continue
			}
			if due == now {
				return k.ignite(t, p.site)
			}
		}
		if err := t.Tick(); err != nil {
			return Blast{}, err
		}
	}
	return Blast{}, fault.New(NoWindow, "the beds could not have killed the dragon in this landing").WithHint("wait for the next one")
}

func (p post) check(b *bot.Bot) error {
	if at, ok := manned(b); !ok || at != p {
		return fault.New(NoCover, "the body is at %v, and not behind the fountain's column", b.Body.Pos.Block()).WithHint("take cover first")
	}
	if InBreath(b) {
		return fault.New(NoCover, "dragon's breath has reached the cover").WithHint("escape it, and come back when it has faded")
	}
	return nil
}

// ready lays the bed if need be and aims at it. Once in a while it times the link.
func (k *Tracker) ready(t *bot.Task, p post) error {
	if err := p.lay(t); err != nil {
		return err
	}
	return k.sound(t)
}

// timing reports whether a bed is wanted on the column, and the tick at which to ask again.
// If that is the present one, the bed should go off.
func (k *Tracker) timing(p post, pause int) (due int, wanted bool) {
	const (
		// From farther off than this, a landing cannot be foreseen well enough.
		foreseeable = 10
		// A plan that leaves the dragon more than hopeless is dropped, if enough beds can be saved for another landing.
		hopeless, enough = 10, 6
		// margin allows for the error of the estimate.
		margin = 0.1
		idle   = 4
	)
	now := k.bot.Ticks
	// The news of a blast takes a tick, and each of the two clicks waits for its answer.
	v := volley{p.site, layTicks + k.lag, max(1+pause+layTicks+2*k.lag, graceTicks), blastProof(k.bot), margin}
	f, laid := k.present(), v.laid(k.bot)
	if k.in(proto.DragonApproaching) {
		return now + idle, true
	}
	if f.pos.Dist(f.perch) > foreseeable {
		return now + idle, laid
	}
	if grace := k.woundedAt + graceTicks - 1 - now - k.lag; grace > 0 {
		return now + grace, !laid
	}
	beds := carriedBeds(k.bot)
	wait, left := v.plan(f, float64(k.health), beds, laid)
	if wait == never || left > hopeless && (beds >= enough && !laid || beds+1 >= enough && laid && v.spares(f)) {
		return now + idle, false
	}
	return now + (wait+1)/2, true
}

func (k *Tracker) ignite(t *bot.Task, s site) (Blast, error) {
	f, before, clicked := k.present(), k.health, t.Ticks
	blast := Blast{Head: f.head(), Expected: f.damage(s.pillow())}
	if err := skill.Click(t, s.foot); err != nil {
		return blast, err
	}
	if gone, err := t.Until(2*bot.TicksPerSecond, func() bool { return !s.laid(t.Bot) }); err != nil {
		return blast, err
	} else if !gone {
		return blast, fault.New(skill.Unconfirmed, "the server did not show the bed going off").WithHint("try again")
	}
	_, err := t.Until(2, func() bool { return k.woundedAt > clicked })
	blast.Damage = max(before-k.health, 0)
	return blast, err
}
