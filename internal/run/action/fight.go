package action

import (
	"fmt"
	"math"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/portal"
	"github.com/golem/golem/internal/mc/geom"
)

// What the actions of the fight are aimed at.
const (
	theFountain = "fountain"
	cover       = "cover"
	landing     = "landing"
	breath      = "breath"
	exitPortal  = "exit_portal"
)

// Dragon is the fight as the models see it.
type Dragon struct {
	Health float32 `json:"health"`
	Phase  string  `json:"phase"`
	// Inbound is set while it comes in to land, which is the time for beds.
	Inbound bool `json:"inbound"`
	// Head is an estimate.
	Head     Place `json:"head"`
	Covered  bool  `json:"playerInCover"`
	InBreath bool  `json:"playerInBreath"`
}

func (p *Player) sightDragon() *Dragon {
	k, b := p.tracker, p.bot
	if k.Dragon() == nil {
		return nil
	}
	return &Dragon{
		float32(math.Ceil(float64(k.Health()))), k.Dragon().DragonPhase().String(), k.Inbound(), place(b, "", k.Head().Block()),
		dragon.Covered(b), dragon.InBreath(b),
	}
}

// fountain guesses the height until the middle of the island has loaded.
func fountain(b *bot.Bot) geom.Pos {
	if pos, ok := dragon.Fountain(b.World); ok {
		return pos
	}
	return geom.P(0, 64, 0)
}

// fight offers what can be done in the End.
func (o *offer) fight() {
	const arena = 56 // blocks from the fountain
	b, k, centre := o.bot, o.tracker, o.seen.Fountain
	if dragon.InBreath(b) {
		o.add(Escape, breath, func(t *bot.Task) (string, error) { return "clear of the breath", dragon.LeaveBreath(t) }, "Leave the cloud of dragon's breath.")
	}
	switch exit := o.seen.ExitPortal; {
	case centre.Distance > arena:
		o.travel(theFountain, "the fountain, by tunnel or bridge if need be", path.Near{Pos: centre.Pos, Radius: arena - 20, AnyHeight: true})
	case exit != nil:
		o.add(Enter, exitPortal, func(t *bot.Task) (string, error) { return "left the End", portal.EnterEnd(t, exit.Pos) }, "Step into the exit portal.")
	case k.Slain() || k.Dying():
		o.add(Wait, exitPortal, o.awaitExit, "Wait for the exit portal, which opens 10 s after the dragon's death.")
	default:
		o.beds()
	}
}

// beds offers the steps of the fight while the dragon lives.
func (o *offer) beds() {
	b, k := o.bot, o.tracker
	if !dragon.Covered(b) {
		o.add(Travel, cover, func(t *bot.Task) (string, error) { return "behind the column", dragon.TakeCover(t) },
			"Take cover behind the fountain's column, from where beds are used. Best once the dragon is inbound: until then its fireballs foul the place.")
	}
	if k.Cornered() || k.Inbound() && dragon.Covered(b) && dragon.Armed(b) {
		o.add(BedAttack, "", o.bedAttack, "Lay one bed, wait up to 60 s for the dragon's head, and set it off. Choose this at once, again and again: the dragon heals.")
	}
	if k.Inbound() {
		return
	}
	if k.Away() && dragon.CanLay(b) {
		o.add(LayBed, "", func(t *bot.Task) (string, error) { return "a bed lies on the column", k.Lay(t) },
			"Go to the fountain and lay the first bed on its column. Do this before waiting: the dragon then lands higher, and breaks no beds.")
	}
	o.add(Wait, landing, func(t *bot.Task) (string, error) { return "waited", k.StandBy(t) },
		"Keep clear of breath, a short run from the fountain, for up to 30 s. If the dragon comes in to land, take cover.")
}

// likelyPause is as long as the chooser is likely to take. It goes by the second slowest of the last choices,
// so that one retry does not count, and allows more the more they differ.
func (p *Player) likelyPause() int {
	sorted := slices.Sorted(slices.Values(p.pauses))
	slow := sorted[max(len(sorted)-2, 0)]
	return slow + (slow-sorted[0])/3
}

func (p *Player) bedAttack(t *bot.Task) (string, error) {
	blast, err := p.tracker.Attack(t, p.likelyPause())
	return fmt.Sprintf("the bed took %.0f health, of %.0f expected; the dragon has %.0f", blast.Damage, blast.Expected, p.tracker.Health()), err
}

// awaitExit may end in the overworld, since the portal fills the bowl.
func (p *Player) awaitExit(t *bot.Task) (string, error) {
	const dying = 20 * second
	centre := fountain(t.Bot)
	open, err := t.Until(dying, func() bool { return t.BlockAt(centre.Side(geom.East)).Name == "end_portal" })
	if open && t.Body.Pos.Dist(centre.Feet()) < 2 {
		err = t.Wait(second)
	}
	if p.Won() {
		return "left the End", nil
	}
	return "waited", err
}
