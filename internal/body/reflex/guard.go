package reflex

import (
	"fmt"
	"maps"
	"strings"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/combat"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/pilot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

const (
	// lowHealth is what two blows of a zombie take.
	lowHealth = 6
	// lookTicks is how often the guard looks about.
	lookTicks = 4
	// grudgeTicks is how long an attacker counts as a foe.
	grudgeTicks = 10 * bot.TicksPerSecond
	goBackTicks = 15 * bot.TicksPerSecond
	// A foe that is being fought stays one within keepRange, even if it is out of sight.
	keepRange = 10
)

// guard chooses between fight and flight.
type guard struct {
	bot    *bot.Bot
	config *Config

	threat   *state.Entity // at the last look
	attacker *state.Entity
	hurtAt   int
	sniper   *state.Entity // an archer that could not be reached
	// truces are with the foes that could not be fought. Any wound ends them all.
	truces map[*state.Entity]truce
	flight

	// post is where the body stood still before a fight, and postJob the job that it had then.
	post    *geom.Pos
	postJob *bot.Job
}

// truce lasts until a tick, or until the foe comes nearer than it was.
type truce struct {
	until    int
	distance float64
}

// notice runs in every tick.
func (g *guard) notice() {
	b := g.bot
	for _, e := range b.Events() {
		switch e.Kind {
		case state.Hurt:
			clear(g.truces)
			if attacker := b.Entities.Get(e.Entity); attacker != nil && attacker.Type.Living && attacker.Type.Category != data.Player {
				g.attacker, g.hurtAt = attacker, b.Ticks
			}
		case state.Death, state.Teleport, state.WorldChange:
			g.post = nil
		}
	}
	stale := g.threat != nil && (g.threat.Gone || g.threat.Died)
	if (b.Ticks%lookTicks == 0 || stale) && (g.config.Defend || g.config.Flee) {
		maps.DeleteFunc(g.truces, func(_ *state.Entity, t truce) bool { return b.Ticks >= t.until })
		g.threat = combat.Threat(b, g.dangerous)
	}
}

func (g *guard) dangerous(e *state.Entity) bool {
	b, distance := g.bot, e.Pos.Dist(g.bot.Body.Pos)
	if t, ok := g.truces[e]; e.Died || e.IsDragon() || ok && distance > t.distance-1 {
		return false
	}
	return e == g.attacker && b.Ticks-g.hurtAt < grudgeTicks || combat.Threatens(b, e) ||
		e == g.threat && distance < keepRange && b.Reflex() != nil
}

// outmatched reports whether the threat is one to run from.
func (g *guard) outmatched() bool {
	switch health := g.bot.Self.Health; {
	case !g.config.Defend || combat.Spared(g.threat) || combat.Dreaded(g.threat):
		return true
	case combat.Shoots(g.threat):
		return g.threat == g.sniper || health <= combat.Toll(g.bot, g.threat)+lowHealth/2
	default:
		return health <= lowHealth
	}
}

// footed keeps a reflex from taking the keys in the middle of a leap.
func (g *guard) footed() bool {
	return g.bot.Self.Vehicle == nil && pilot.Steady(g.bot.World, &g.bot.Body)
}

func (g *guard) mustFight() bool {
	if g.foe() == nil || !g.footed() {
		return false
	}
	if b := g.bot; g.post == nil && b.Reflex() == nil && b.Body.OnGround && b.Keys == (bot.Keys{}) {
		g.post, g.postJob = new(b.Body.Pos.Block()), b.Job()
	}
	return true
}

// foe returns the threat, if it may be attacked.
func (g *guard) foe() *state.Entity {
	if g.threat == nil || g.threat.Died || g.threat.Gone || combat.Spared(g.threat) {
		return nil
	}
	return g.threat
}

func (g *guard) defend(t *bot.Task) (did string, err error) {
	var last *state.Entity
	killed, err := combat.Defend(t, func() *state.Entity {
		foe := g.foe()
		if foe != nil {
			last = foe
		}
		return foe
	})
	if err != nil && !bot.Stopped(err) {
		g.giveUp(last)
	}
	names := make([]string, len(killed))
	for i, foe := range killed {
		names[i] = combat.Describe(foe)
	}
	switch {
	case len(killed) > 0:
		did = fmt.Sprintf("killed %s; health %.3g", strings.Join(names, ", "), t.Self.Health)
	case last != nil && err == nil && t.Interruptions() == 0:
		did = fmt.Sprintf("held off %s; health %.3g", combat.Describe(last), t.Self.Health)
	}
	return did, err
}

func (g *guard) giveUp(foe *state.Entity) {
	if combat.Shoots(foe) && g.config.Flee && foe != g.sniper {
		g.sniper = foe
		return
	}
	g.truces[foe], g.threat = truce{g.bot.Ticks + retryTicks, foe.Pos.Dist(g.bot.Body.Pos)}, nil
}

func (g *guard) strayed() bool {
	if g.post != nil && (g.bot.Job() != g.postJob || path.Block(*g.post).Reached(g.bot.World, g.bot.Body.Pos)) {
		g.post = nil
	}
	return g.post != nil
}

// goBack returns to where the job, or the person who left the bot there, expects it to be.
func (g *guard) goBack(t *bot.Task) (string, error) {
	if g.post == nil {
		return "", nil
	}
	_, err := travel.Go(t, path.Block(*g.post), travel.Options{NoSprint: true, MaxTicks: goBackTicks})
	g.post = nil
	return "", err
}
