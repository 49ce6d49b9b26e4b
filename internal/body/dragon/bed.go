package dragon

import (
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/inventory"
	"github.com/golem/golem/internal/body/skill"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// NoCover means that the body is not behind the column, or that breath has reached it there.
	NoCover fault.Code = "no_cover"
	// NoWindow means that the head did not come near enough. The bed stays for the next try.
	NoWindow fault.Code = "no_window"
)

const (
	// patience is how long an attack waits for the head. The dragon may take 40 seconds to come in.
	patience = 60 * bot.TicksPerSecond
	// graceTicks is how long after a wound the dragon takes only the excess of another.
	graceTicks = 10
	// foresight is how many ticks ahead a nearer pass of the head is waited for. One comes about every 30.
	foresight = 20
	// worthwhile is the least damage that a bed is spent on, and lastChance the same if it is about to be lost.
	worthwhile, lastChance = 35, 10
)

// Blast is one bed that has gone off.
type Blast struct {
	// Head is where the head was reckoned to be, and Expected the damage that that meant.
	Head     geom.Vec
	Expected float64
	// Damage is the health that the server then showed the dragon to have lost.
	Damage float32
}

func carriedBed(b *bot.Bot) *data.Item {
	for _, stack := range b.Inventory.Carried() {
		if strings.HasSuffix(stack.Name(), "_bed") {
			return stack.Item
		}
	}
	return nil
}

func (p post) laid(b *bot.Bot) bool { return b.Game.Blocks().Is(b.World.State(p.foot()), data.Bed) }

// Armed reports whether a bed is carried, or lies on the column.
func Armed(b *bot.Bot) bool {
	open := posts(b)
	return carriedBed(b) != nil || len(open) > 0 && open[0].laid(b)
}

// Attack lays one bed on the column, aims at it, waits for the head and uses the bed once. It gives up
// with NoCover as soon as the body is moved or breath reaches it.
func (k *Tracker) Attack(t *bot.Task) (Blast, error) {
	p, _ := manned(t.Bot)
	if err := p.check(t.Bot); err != nil {
		return Blast{}, err
	}
	if err := p.lay(t); err != nil {
		return Blast{}, err
	}
	if err := k.sound(t); err != nil {
		return Blast{}, err
	}
	for range patience {
		if err := p.check(t.Bot); err != nil {
			return Blast{}, err
		}
		if !p.laid(t.Bot) {
			return Blast{}, fault.New(NoWindow, "the dragon broke the bed").WithHint("lay the next one sooner")
		}
		if !k.Inbound() {
			break
		}
		if blast, now := k.window(p); now {
			return k.ignite(t, p, blast)
		}
		if err := t.Tick(); err != nil {
			return Blast{}, err
		}
	}
	return Blast{}, fault.New(NoWindow, "the head did not come near the bed").WithHint("wait for the next landing")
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

// lay leaves the view on the bed, so that using it takes no time.
func (p post) lay(t *bot.Task) error {
	if !p.laid(t.Bot) {
		kind := carriedBed(t.Bot)
		if kind == nil {
			return fault.New(inventory.Missing, "there is no bed left").WithHint("beds are found in the houses of a village")
		}
		blocks := t.Game.Blocks()
		like := blocks.With(blocks.Named(kind.Block).Default, "facing", p.facing.String())
		if _, err := skill.Place(t, p.foot(), kind, skill.PlaceOptions{Like: like}); err != nil {
			return err
		}
	}
	return skill.Sight(t, p.foot())
}

// damage is that of a bed to a head in the open.
func damage(pillow geom.Pos, head geom.Vec) float64 {
	const reach = 10
	impact := max(1-head.Dist(pillow.Center())/reach, 0)
	return 35*(impact*impact+impact) + 1
}

// window reports whether the head is now as near as it will soon come, and that is near enough.
func (k *Tracker) window(p post) (Blast, bool) {
	f := k.present()
	blast := Blast{Head: f.head(), Expected: damage(p.pillow(), f.head())}
	if k.bot.Ticks+k.lag-k.woundedAt < graceTicks-1 {
		return blast, false
	}
	if blast.Expected > float64(k.health)+5 {
		return blast, true
	}
	bed := p.foot().Box().Stretch(p.facing.Normal().Corner())
	for range foresight {
		if f.advance(); f.touches(bed) || f.phase.Sitting() {
			return blast, blast.Expected >= lastChance
		}
		if damage(p.pillow(), f.head()) > blast.Expected {
			return blast, false
		}
	}
	return blast, blast.Expected >= worthwhile
}

func (k *Tracker) ignite(t *bot.Task, p post, blast Blast) (Blast, error) {
	before, clicked := k.health, t.Ticks
	if err := skill.Click(t, p.foot()); err != nil {
		return blast, err
	}
	if gone, err := t.Until(2*bot.TicksPerSecond, func() bool { return !p.laid(t.Bot) }); err != nil {
		return blast, err
	} else if !gone {
		return blast, fault.New(skill.Unconfirmed, "the server did not show the bed going off").WithHint("try again")
	}
	_, err := t.Until(2, func() bool { return k.woundedAt > clicked })
	blast.Damage = max(before-k.health, 0)
	return blast, err
}
