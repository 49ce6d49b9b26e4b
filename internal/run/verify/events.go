package verify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
)

// chain has been read whole. What is left is its ends, where events could be dropped without a trace.
func (a *audit) chain() finding {
	if a.statusHead != "" && !slices.ContainsFunc(a.Events, func(e evidence.Event) bool { return e.Hash == a.statusHead }) {
		return fail("%s names an event that %s lacks", evidence.StatusFile, evidence.EventsFile)
	}
	for i, e := range a.Events[1:] {
		end, ended := a.Events[i].Data.(*evidence.End)
		if _, resumes := e.Data.(*evidence.Resume); ended && (!resumes || end.Ending.Final()) {
			return fail("event %d comes after the run's end", e.Seq)
		}
	}
	switch detail := fmt.Sprintf("%d events, ending in %s", len(a.Events), a.Last().Hash); {
	case a.Outcome() == nil:
		return pass("%s; the run is going on, or was killed", detail)
	case a.TornBytes > 0:
		return fail("%d bytes follow the last event", a.TornBytes)
	default:
		return pass("%s", detail)
	}
}

// decisions follows each action back to its offer, and each choice and plan of a model to its reply.
func (a *audit) decisions() finding {
	var (
		offered []action.Action
		acting  bool
		replies = map[evidence.Role]string{}
	)
	for _, e := range a.Events {
		switch d := e.Data.(type) {
		case *evidence.Reply:
			replies[d.Role] = d.Text
		case *evidence.Offer:
			offered, replies[evidence.Chooser] = d.Actions, ""
		case *evidence.Plan:
			if said, err := decide.ParsePlan(replies[evidence.Planner]); !a.Config.Planner.Baseline() && (err != nil || !sameJSON(said, d.Plan)) {
				return fail("the plan of event %d is not the planner's reply", e.Seq)
			}
			replies[evidence.Planner] = ""
		case *evidence.Choice:
			i := slices.IndexFunc(offered, func(o action.Action) bool { return sameJSON(o, d.Action) })
			if i < 0 {
				return fail("event %d takes %.60q, which was not on offer", e.Seq, d.ID)
			}
			if said, err := decide.ParseChoice(replies[evidence.Chooser], len(offered)); !a.Config.Chooser.Baseline() && (err != nil || said != i) {
				return fail("event %d takes %.60q, which is not what the chooser replied", e.Seq, d.ID)
			}
			offered, acting = nil, true
		case *evidence.Result:
			if !acting {
				return fail("event %d is the result of no choice", e.Seq)
			}
			acting = false
		}
	}
	return pass("each of %d was on offer", a.Tally().Choices)
}

// time counts the ticks again, and holds each segment's clock to its packets.
func (a *audit) time() finding {
	var total int64
	for i, span := range a.spans {
		events := a.Segment(i + 1)
		joined, _ := evidence.Find[*evidence.Join](events)
		last := events[len(events)-1]
		if span.firstAct > 0 && (joined.Seq == 0 || span.firstAct < joined.Tick) {
			return fail("the player acted at tick %d of segment %d, before the clock ran", span.firstAct, i+1)
		} else if span.last > last.Tick && (i+1 < len(a.spans) || a.Outcome() != nil) {
			return fail("the packets of segment %d go on to tick %d, and its events to %d", i+1, span.last, last.Tick)
		}
		if joined.Seq > 0 {
			total += evidence.Millis(last.Tick - joined.Tick)
		}
	}
	tally, limit := a.Tally(), int64(a.Config.Task.Limits.Seconds)*1000
	if total != tally.GameMS {
		return fail("the ticks come to %s, and the events say %s", evidence.Clock(total), evidence.Clock(tally.GameMS))
	} else if a.claimed && total > limit {
		return fail("%s, where the task allows %s", evidence.Clock(total), evidence.Clock(limit))
	}
	began, _ := evidence.Find[*evidence.Join](a.Segment(1))
	wall := a.Last().Time.Sub(cmp.Or(began.Time, a.Events[0].Time)).Milliseconds() - tally.PausedMS
	return pass("%s of game time, in %s by the wall clock", evidence.Clock(total), evidence.Clock(max(wall, 0)))
}

func (a *audit) calls() finding {
	t, c := a.Tally(), a.Config
	switch outcome := a.Outcome(); {
	case outcome != nil && outcome.Tally != t:
		return fail("the last event's totals are not the sum of the events")
	case t.Choices > c.Task.Limits.Choices:
		return fail("%d choices, where the task allows %d", t.Choices, c.Task.Limits.Choices)
	case c.World.Fast && !slices.Contains(c.Assists, task.SteppedClock), c.Route != nil && !slices.Contains(c.Assists, task.RouteKnowledge):
		return fail("the run had an assist that it does not list")
	}
	return pass("choices: %d (calls: %d), plans: %d (calls: %d); %d tokens, %s",
		t.Choices, t.Chooser.Calls, t.Plans, t.Planner.Calls, t.Tokens(), t.Cost())
}
