package action

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/dragon"
	"github.com/golem/golem/internal/body/obtain"
	"github.com/golem/golem/internal/body/reflex"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/window"
	"github.com/golem/golem/internal/run/task"
)

const (
	// recentOutcomes is how many of the last actions the models are reminded of.
	recentOutcomes = 6
	// recentPauses is how many of the last choices the chooser's speed is judged by.
	recentPauses = 8
)

// Memory is what a player knows that the server would not tell it again. A run that is resumed hands it back.
type Memory struct {
	Milestones []string `json:"milestones,omitempty"`
	// Spent holds the chests that have been emptied, and the places where an action has failed.
	Spent []geom.Pos `json:"spent,omitempty"`
	// Frame is the last portal of the player's own.
	Frame *Frame `json:"frame,omitempty"`
	// WayBack is the portal by which the player came into the Nether.
	WayBack *geom.Pos `json:"wayBack,omitempty"`
	// Failures counts those of each action since it last succeeded.
	Failures map[string]int `json:"failures,omitempty"`
	// Heading is the way that exploring goes, as an index of geom.Compass.
	Heading int `json:"heading,omitempty"`
	// Vigil is set while the player has been alive since dusk.
	Vigil  bool      `json:"vigil,omitempty"`
	Recent []Outcome `json:"recent,omitempty"`
}

// Outcome is a past action in brief.
type Outcome struct {
	Action  string `json:"action"`
	Summary string `json:"summary"`
	Failed  bool   `json:"failed,omitempty"`
}

func (m Memory) clone() Memory {
	m.Milestones, m.Spent, m.Recent = slices.Clone(m.Milestones), slices.Clone(m.Spent), slices.Clone(m.Recent)
	m.Failures = maps.Clone(m.Failures)
	return m
}

func (m *Memory) note(o Outcome) {
	m.Recent = append(m.Recent[max(len(m.Recent)+1-recentOutcomes, 0):], o)
	if m.Failures == nil {
		m.Failures = map[string]int{}
	}
	if m.Failures[o.Action]++; !o.Failed {
		delete(m.Failures, o.Action)
	}
}

// Player plays one task on a bot. Like the bot's own fields, it belongs inside Work or Do.
type Player struct {
	bot      *bot.Bot
	task     *task.Task
	route    task.Route
	memory   Memory
	reported int // milestones
	reflexes *reflex.Reflexes
	stepper  obtain.Stepper
	tracker  *dragon.Tracker
	// calm turns off the reflex against breath.
	calm func()
	// offeredAt is the tick of the last offer, and pauses the ticks from each of the last offers to its choice.
	offeredAt int
	pauses    []int
}

// New gives a bot its reflexes and follows its progress. The route may be nil.
func New(b *bot.Bot, t *task.Task, route *task.Route, memory Memory) *Player {
	p := &Player{
		bot: b, task: t, route: *cmp.Or(route, &task.Route{}), memory: memory.clone(), reported: len(memory.Milestones),
		reflexes: reflex.Attach(b, reflex.All()), tracker: dragon.Track(b), calm: dragon.ShunBreath(b),
	}
	b.Watch(p.watch)
	return p
}

// Memory returns a copy of what the player has learnt.
func (p *Player) Memory() Memory { return p.memory.clone() }

// Won reports whether the task is done. From then on nothing is offered, and the reflexes are off.
func (p *Player) Won() bool { return p.reached(won) }

// Do carries out an action of the latest offer. One that fails says so in its result: the error is for a
// task that cannot go on. After a death or a portal it returns once the player stands in a world again.
func (p *Player) Do(t *bot.Task, a Action) (Result, error) {
	if p.Won() || a.work == nil {
		return Result{}, fault.New(fault.Denied, "%.60q is not on offer", a.ID)
	}
	if err := regain(t); err != nil {
		return Result{}, err
	}
	p.pauses = append(p.pauses[max(len(p.pauses)+1-recentPauses, 0):], t.Ticks-p.offeredAt)
	began, held, ledger, logged := t.Ticks, carried(t.Bot), len(t.Changes()), t.Log.Last()
	var r Result
	failure := t.Within(longestAction, func(t *bot.Task) (err error) {
		r.Summary, err = a.work(t)
		return err
	})
	t.Keys = bot.Keys{}
	if err := regain(t); err != nil {
		return Result{}, err
	}
	if failure != nil {
		r.Error, r.Summary = forRun(failure), failure.Error()
	}
	p.takeStock()
	r.Ticks, r.Changed = t.Ticks-began, t.Changes()[ledger:]
	r.Gained, r.Spent = carried(t.Bot).beyond(held), held.beyond(carried(t.Bot))
	r.Died = fault.Is(failure, bot.Died) || slices.ContainsFunc(t.Log.Since(logged), func(e state.Event) bool { return e.Kind == state.Death })
	r.Milestones, p.reported = slices.Clone(p.memory.Milestones[p.reported:]), len(p.memory.Milestones)
	p.memory.note(Outcome{a.ID, r.Summary, failure != nil})
	return r, nil
}

// regain lets a task go on after a death or a change of world.
func regain(t *bot.Task) error {
	if err := t.Stopping(); !fault.Is(err, bot.Died) && !fault.Is(err, bot.WorldChanged) {
		return err
	}
	return t.Recover()
}

var toolWords = regexp.MustCompile(`mc_|mayDig|mayPlace`)

// forRun leaves out a hint that names a tool or an option, which a run's models do not have.
func forRun(err error) *fault.Error {
	failure := fault.From(err)
	if toolWords.MatchString(failure.Hint) {
		return failure.WithHint("choose another action, or set another waypoint")
	}
	return failure
}

func carried(b *bot.Bot) holdings {
	held := holdings{}
	for _, stack := range b.Inventory.Slots[window.HeadSlot:] {
		if !stack.Empty() {
			held[stack.Name()] += stack.Count
		}
	}
	return held
}

// targets returns those of a plan, with the task's own.
func (p *Player) targets(plan Plan) map[string]int {
	all := map[string]int{}
	maps.Copy(all, plan.Targets)
	if win := p.task.Win; win.Item != "" {
		all[win.Item] = max(all[win.Item], win.Count)
	}
	return all
}
