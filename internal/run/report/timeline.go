package report

import (
	"fmt"
	"strings"

	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/evidence"
)

// timeline is lanes of spans over the run's game time.
type timeline struct {
	Lanes []lane
	Axis  []span
	// Moments are the milestones, reflexes, deaths and pauses.
	Moments []span
}

type lane struct {
	Name  string
	Spans []span
}

type span struct {
	// Left and Width are in percent.
	Left, Width       float64
	MS                int64
	Class, Text, Link string
}

// families gives the kinds of action their colours.
var families = map[action.Kind]string{
	action.Travel: "move", action.Explore: "move", action.Enter: "move", action.DigDown: "move", action.Escape: "move",
	action.Mine: "gather", action.Hunt: "gather", action.Collect: "gather", action.Loot: "gather", action.TakeBed: "gather",
	action.Craft: "make", action.Smelt: "make", action.Shelter: "make", action.BuildPortal: "make", action.LightPortal: "make",
	action.BedAttack: "fight", action.Fight: "fight",
}

func newTimeline(run *evidence.Run, chapters []*chapter, stays []stay) (t timeline) {
	total := max(run.Last().GameMS, 1)
	between := func(from, to int64, class, text, link string) span {
		from, to = min(max(from, 0), total), min(to, total)
		return span{100 * float64(from) / float64(total), 100 * float64(max(to-from, 0)) / float64(total), from, class, text, link}
	}
	var worlds, plans, actions []span
	for _, s := range stays {
		worlds = append(worlds, between(s.fromMS, s.toMS, s.dimension, words(s.dimension), ""))
	}
	for i, c := range chapters {
		end := total
		if i+1 < len(chapters) {
			end = chapters[i+1].StartMS
		}
		plans = append(plans, between(c.StartMS, end, "plan", c.Title(), fmt.Sprint("#plan-", c.Number)))
		for _, d := range c.Decisions {
			class := "failed"
			if !d.Failed() {
				class = families[d.Chosen.Kind]
			}
			actions = append(actions, between(d.StartMS, d.EndMS, class, d.Title(), fmt.Sprint("#decision-", d.Number)))
		}
	}
	t.Lanes = []lane{{"World", worlds}, {"Plans", plans}, {"Actions", actions}}
	for _, e := range run.Events {
		if class, text := moment(e); text != "" {
			t.Moments = append(t.Moments, between(e.GameMS, e.GameMS, class, text, ""))
		}
	}
	step := axisStep(total)
	for n := range total/step + 1 {
		at := n * step
		t.Axis = append(t.Axis, between(at, at, "", strings.TrimSuffix(evidence.Clock(at), ".000"), ""))
	}
	return t
}

func moment(e evidence.Event) (class, text string) {
	switch d := e.Data.(type) {
	case *evidence.Result:
		return "milestone", words(strings.Join(d.Milestones, ", "))
	case *evidence.DragonDeath:
		return "milestone", "the dragon dies"
	case *evidence.Exit:
		return "milestone", "through the exit portal"
	case *evidence.Reflex:
		return "", "by reflex: " + d.Text
	case *evidence.Death:
		return "death", "died: " + d.Message
	case *evidence.Resume:
		return "pause", "paused for " + evidence.Clock(d.PausedMS)
	}
	return "", ""
}

// axisStep returns a round time of which at most eight fit.
func axisStep(totalMS int64) int64 {
	const most = 8
	for _, seconds := range []int64{1, 2, 5, 10, 30, 60, 120, 300, 600} {
		if totalMS/(seconds*1000) < most {
			return seconds * 1000
		}
	}
	const hour = 3_600_000
	return (totalMS/(most*hour/2) + 1) * hour / 2
}
