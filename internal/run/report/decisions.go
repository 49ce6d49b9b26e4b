package report

import (
	"fmt"

	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/video"
)

// chapter is a plan, and the decisions that were made under it. Plan is nil for calls that led to none.
type chapter struct {
	Number    int
	StartMS   int64
	Plan      *evidence.Plan
	Talk      talk
	Decisions []*decision
}

// Title is the objective.
func (c *chapter) Title() string {
	if c.Plan == nil {
		return "No plan was made"
	}
	return c.Plan.Objective
}

// decision is an offer, and what came of it.
type decision struct {
	Number         int
	StartMS, EndMS int64
	// VideoAt is in seconds.
	VideoAt     float64
	Observation action.Observation
	Options     []option
	// Chosen is nil if the chooser gave no answer, and Result if the action never ended.
	Chosen *action.Action
	Result *action.Result
	Talk   talk
}

type option struct {
	Key string
	action.Action
	Chosen bool
	// Probability is nil unless the chooser has stated one.
	Probability *float64
}

// talk is the tries of one question to a model.
type talk struct {
	evidence.Calls
	MS    int64
	Tries []try
}

// try has no Reply if the run was killed while it waited for one.
type try struct {
	Sent  []decide.Passage
	Reply *evidence.Reply
}

func (t *talk) ask(r *evidence.Request) { t.Tries = append(t.Tries, try{Sent: decide.Passages(r)}) }

func (t *talk) hear(r *evidence.Reply) {
	if len(t.Tries) == 0 || t.Tries[len(t.Tries)-1].Reply != nil {
		t.Tries = append(t.Tries, try{})
	}
	t.Add(r)
	t.MS, t.Tries[len(t.Tries)-1].Reply = t.MS+r.MS, r
}

// Failed reports whether the decision came to nothing.
func (d *decision) Failed() bool {
	return d.Chosen == nil || d.Result != nil && (d.Result.Error != nil || d.Result.Died)
}

// Title names the decision in one line.
func (d *decision) Title() string {
	if d.Chosen == nil {
		return fmt.Sprintf("%d. no action was chosen", d.Number)
	}
	return fmt.Sprintf("%d. %s", d.Number, d.Chosen.ID)
}

// Seconds is how long the action took.
func (d *decision) Seconds() float64 { return float64(d.EndMS-d.StartMS) / 1000 }

// chapters takes the events as they are: verify judges their order.
func chapters(run *evidence.Run) (all []*chapter) {
	var (
		script   = video.Script(run)
		planning talk
		d        = new(decision)
	)
	for _, e := range run.Events {
		switch data := e.Data.(type) {
		case *evidence.Plan:
			all, planning = append(all, &chapter{Number: len(all) + 1, StartMS: e.GameMS, Plan: data, Talk: planning}), talk{}
		case *evidence.Offer:
			frame, _ := video.FrameOf(script, e)
			d = &decision{Number: d.Number + 1, StartMS: e.GameMS, EndMS: e.GameMS, VideoAt: float64(frame) / video.FPS, Observation: data.Observation}
			for i, offered := range data.Actions {
				d.Options = append(d.Options, option{Key: decide.Key(i), Action: offered})
			}
			if len(all) == 0 {
				all = append(all, &chapter{Number: 1})
			}
			all[len(all)-1].Decisions = append(all[len(all)-1].Decisions, d)
		case *evidence.Request:
			if data.Role == evidence.Planner {
				planning.ask(data)
			} else {
				d.Talk.ask(data)
			}
		case *evidence.Reply:
			if data.Role == evidence.Planner {
				planning.hear(data)
			} else {
				d.hear(data)
			}
		case *evidence.Choice:
			d.Chosen, d.StartMS, d.EndMS = &data.Action, e.GameMS, e.GameMS
			for i := range d.Options {
				d.Options[i].Chosen = d.Options[i].ID == data.ID
			}
		case *evidence.Result:
			d.Result, d.EndMS = &data.Result, e.GameMS
		}
	}
	if len(planning.Tries) > 0 {
		all = append(all, &chapter{Number: len(all) + 1, StartMS: run.Last().GameMS, Talk: planning})
	}
	return all
}

func (d *decision) hear(reply *evidence.Reply) {
	d.Talk.hear(reply)
	for i, o := range d.Options {
		if p, stated := reply.Probabilities[o.Key]; stated {
			d.Options[i].Probability = &p
		}
	}
}
