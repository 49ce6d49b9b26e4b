package action

import (
	"fmt"
	"slices"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/path"
	"github.com/golem/golem/internal/body/travel"
	"github.com/golem/golem/internal/mc/geom"
)

// maxOffered keeps a request small. The actions that are always there come on top of it.
const maxOffered = 36

// offer is a list of actions in the making.
type offer struct {
	*Player
	t       *bot.Task
	seen    Observation
	actions []Action
}

// Offer returns the actions that are legal now, and lets no tick pass. There are at least two, until the task is won.
func (p *Player) Offer(t *bot.Task, plan Plan) []Action {
	if p.takeStock(); p.Won() {
		return nil
	}
	p.offeredAt = t.Ticks
	o := &offer{Player: p, t: t, seen: p.Observe(t)}
	o.survival()
	if o.task.Win.Dragon && t.Dimension == end {
		o.fight()
	} else if o.task.Win.Dragon {
		o.journey()
	}
	o.supplies(p.targets(plan))
	o.steps(p.targets(plan))
	o.actions = o.actions[:min(len(o.actions), maxOffered)]
	if w := plan.Waypoint; w != nil {
		o.travel("waypoint", "the waypoint", path.Near{Pos: *w, Radius: 3, AnyHeight: !t.World.Loaded(*w)})
	}
	o.add(Explore, "", p.explore, "Walk 48 blocks %v, to bring new land into view.", geom.Compass[p.memory.Heading&3])
	o.add(Wait, "", func(t *bot.Task) (string, error) { return "waited", t.Wait(2 * second) }, "Stand still for 2 s.")
	return o.actions
}

func (o *offer) add(kind Kind, object string, work func(*bot.Task) (string, error), description string, args ...any) {
	if id := id(kind, object); !slices.ContainsFunc(o.actions, func(a Action) bool { return a.ID == id }) {
		o.actions = append(o.actions, Action{id, kind, fmt.Sprintf(description, args...), work})
	}
}

// travel offers one leg towards a goal that has not been reached.
func (o *offer) travel(object, name string, goal path.Near) {
	if !goal.Reached(o.t.World, o.t.Body.Pos) {
		o.add(Travel, object, func(t *bot.Task) (string, error) { return leg(t, goal, name) },
			"Travel for up to 30 s towards %s, %d blocks away.", name, place(o.bot, "", goal.Pos).Distance)
	}
}

// anyWay lets a trip dig and bridge. A pickaxe of iron lasts 250 blocks, which a tunnel under a sea of lava would use up.
// A run is against the clock, and shuts no door.
var anyWay = travel.Options{MayDig: true, Wear: 30, MayPlace: true, NoDive: true, Wary: true, LeaveOpen: true}

func leg(t *bot.Task, goal path.Goal, name string) (string, error) {
	options, until := anyWay, t.Ticks+legTicks
	options.Until = func() bool { return t.Ticks >= until }
	trip, err := travel.Go(t, goal, options)
	if goal.Reached(t.World, t.Body.Pos) {
		return "reached " + name, err
	}
	return fmt.Sprintf("went %.0f blocks towards %s", trip.Distance, name), err
}

// explore keeps straight on, and turns for what it cannot pass.
func (p *Player) explore(t *bot.Task) (string, error) {
	const length = 48
	heading := geom.Compass[p.memory.Heading&3]
	ahead := t.Body.Pos.Add(heading.Normal().Corner().Scale(length)).Block()
	summary, err := leg(t, path.Near{Pos: ahead, Radius: 8, AnyHeight: true}, "new land to the "+heading.String())
	if err != nil {
		p.memory.Heading++
	}
	return summary, err
}
