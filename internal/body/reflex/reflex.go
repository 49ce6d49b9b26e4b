// Package reflex keeps a bot alive without a model: it surfaces, leaves fire, fights or flees, puts
// on armour, eats and respawns.
//
// A reflex suspends the job, or a less urgent reflex, which resumes afterwards. Each leaves an event
// of the kind state.Reflex that says what it did. None breaks or places a block, and none attacks a
// player or anything that a player has tamed or named.
package reflex

import (
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
)

// retryTicks is how long a reflex that is not urgent rests after a failure.
const retryTicks = 30 * bot.TicksPerSecond

// Config has a switch for each reflex. The zero value has them all off.
type Config struct {
	Eat       bool `json:"eat"`
	Surface   bool `json:"surface"`
	LeaveFire bool `json:"leaveFire"`
	// Defend fights monsters that come near. Flee runs from those that should not be fought, which is all
	// of them when health is low or Defend is off.
	Defend    bool `json:"defend"`
	Flee      bool `json:"flee"`
	WearArmor bool `json:"wearArmor"`
	Respawn   bool `json:"respawn"`
}

// All returns the default, in which every reflex is on.
func All() Config {
	return Config{Eat: true, Surface: true, LeaveFire: true, Defend: true, Flee: true, WearArmor: true, Respawn: true}
}

// reflex is one reaction.
type reflex struct {
	name string
	on   *bool
	// needed is asked in every tick in which the reflex could start, so it must be cheap.
	needed func() bool
	// act returns what it did in words, or "" if that is not worth an event.
	act func(*bot.Task) (string, error)
	// rest is how many ticks it waits after a failure.
	rest int

	job      *bot.Job
	resumeAt int
	failure  string // the last one, which is not reported twice in a row
}

// Reflexes is those of one bot. Like the bot's own fields, it belongs inside Work or Do.
type Reflexes struct {
	bot    *bot.Bot
	config Config
	all    []reflex // the most urgent first
	guard  guard
}

// Attach gives a bot its reflexes, for as long as it is connected.
func Attach(b *bot.Bot, config Config) *Reflexes {
	r := &Reflexes{bot: b}
	c, g := &r.config, &r.guard
	*g = guard{bot: b, config: c, truces: map[*state.Entity]truce{}}
	r.all = []reflex{
		{name: "surface", on: &c.Surface, needed: r.shortOfAir, act: surface, rest: bot.TicksPerSecond},
		{name: "leave fire", on: &c.LeaveFire, needed: r.scorched, act: leaveFire, rest: bot.TicksPerSecond / 2},
		{name: "flee", on: &c.Flee, needed: g.mustFlee, act: g.flee},
		{name: "defend", on: &c.Defend, needed: g.mustFight, act: g.defend},
		{name: "wear armor", on: &c.WearArmor, needed: r.underdressed, act: wearArmor, rest: retryTicks},
		{name: "eat", on: &c.Eat, needed: r.hungry, act: eat, rest: retryTicks},
		{name: "lie low", on: &c.Flee, needed: g.shaken, act: g.lieLow},
		{name: "go back", on: &c.Defend, needed: g.strayed, act: g.goBack},
	}
	r.Configure(config)
	b.Watch(r.watch)
	return r
}

// Configure changes the switches. A reflex that is turned off while it has the body lets go.
func (r *Reflexes) Configure(config Config) {
	r.config, r.bot.StayDead = config, !config.Respawn
	for _, x := range r.all {
		if x.job != nil && !*x.on {
			x.job.Cancel()
		}
	}
}

func (r *Reflexes) watch() {
	b := r.bot
	r.guard.notice()
	if !b.Ready() || b.Self.Abilities.Invulnerable || b.Self.Sleeping() {
		return
	}
	for i := range r.all {
		x := &r.all[i]
		if x.job != nil && !x.job.Ended() {
			return
		}
		if x.job = nil; *x.on && b.Ticks >= x.resumeAt && x.needed() {
			x.job = b.Interrupt(x.name, x.run)
			return
		}
	}
}

func (x *reflex) run(t *bot.Task) error {
	did, err := x.act(t)
	if did != "" {
		t.Note(state.Reflex, did)
	}
	if err == nil || bot.Stopped(err) {
		x.failure = ""
		return err
	}
	x.resumeAt = t.Ticks + x.rest
	if failure := "could not " + x.name + ": " + fault.From(err).Line(); failure != x.failure {
		x.failure = failure
		t.Note(state.Reflex, failure)
	}
	return err
}

// atLeisure reports whether the body can be taken from its job without a fall, or the loss of work.
func (r *Reflexes) atLeisure() bool {
	b := r.bot
	if b.Digging.Active || b.Windows.Open != nil || !b.Inventory.Cursor.Empty() || b.Keys.UsingItem {
		return false
	}
	return b.Self.Vehicle != nil || b.Body.InWater && !b.Body.EyesInWater || b.Body.OnGround && pilot.Coasts(b.World, b.Body)
}
