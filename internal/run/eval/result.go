package eval

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/report"
	"github.com/golem/golem/internal/run/verify"
)

// Status is how a trial stands.
type Status string

// Only Won and Lost count towards success.
const (
	Won  Status = "won"
	Lost Status = "lost"
	// Refused is evidence that does not pass verification. It is not played again, or any loss could be undone.
	Refused Status = "refused"
	// Unfinished was cut short by the provider, the server, the budget or the user.
	Unfinished Status = "unfinished"
	Unplayed   Status = "unplayed"
)

func (s Status) settled() bool { return s == Won || s == Lost || s == Refused }

// Result is a trial, by its deciding run or else its latest.
type Result struct {
	ID     string `json:"id"`
	Model  string `json:"model"`
	Task   string `json:"task"`
	Seed   int64  `json:"seed,string"`
	Repeat int    `json:"repeat"`
	Status Status `json:"status"`
	// Runs is how many were begun, with those that were cut short or lost with their worker.
	Runs int `json:"runs"`
	// Recalled means that the run is from before this process.
	Recalled bool `json:"-"`

	// Evidence is the run's folder within the evaluation's, and Head the hash that stands for it.
	Evidence string `json:"evidence,omitempty"`
	Head     string `json:"head,omitempty"`
	// Report is the run's page within the evaluation's folder, if it has one.
	Report string `json:"report,omitempty"`
	Label  string `json:"label,omitempty"`
	Build  string `json:"build,omitempty"`
	// Players are the planner and the chooser, as the machine that played has understood their names.
	Players string `json:"players,omitempty"`
	// Objective is that of the last plan, in the planner's words.
	Objective string `json:"objective,omitempty"`
	evidence.Outcome
}

// Calls returns those to both models.
func (r Result) Calls() int { return r.Planner.Calls + r.Chooser.Calls }

// Unpriced reports whether the cost leaves out tokens whose price is not known.
func (r Result) Unpriced() bool { return r.Planner.Unpriced || r.Chooser.Unpriced }

// Verdict is the status in a word, with a loss or a failure put down to someone.
func (r Result) Verdict() string {
	if r.Status == Lost || r.Status == Unfinished && r.Blame != "" {
		return string(r.Blame)
	}
	return string(r.Status)
}

func (t Trial) unplayed() Result {
	return Result{ID: t.ID(), Model: t.Model.Name, Task: t.Task.Name, Seed: *t.World.Seed, Repeat: t.Repeat, Status: Unplayed}
}

// recall judges a trial by the runs that it has, from the oldest.
func (e *Eval) recall(t Trial, runs []string) Result {
	result := t.unplayed()
	for _, run := range runs {
		// A kill may come before the first event is whole.
		if events, err := os.ReadFile(filepath.Join(e.Dir, runsDir, run, evidence.EventsFile)); err == nil && !slices.Contains(events, '\n') || os.IsNotExist(err) {
			continue
		}
		if result = e.judge(t, run, false); result.Status.settled() {
			break
		}
	}
	result.Recalled = true
	return result
}

// judge verifies a run, and writes its report unless it has a true one.
func (e *Eval) judge(t Trial, name string, isNew bool) Result {
	e.judges <- struct{}{}
	defer func() { <-e.judges }()
	r, dir := t.unplayed(), filepath.Join(e.Dir, runsDir, name)
	r.Evidence = path.Join(runsDir, name)
	refuse := func(err error) Result {
		r.Status, r.Outcome = Refused, evidence.Outcome{Error: fault.From(err)}
		return r
	}
	run, err := evidence.Read(dir)
	if err != nil {
		return refuse(err)
	} else if run.Config.Name != name {
		return refuse(fault.New(evidence.Broken, "the folder holds another run, %.80q", run.Config.Name))
	}
	r.Head, r.Label, r.Build = run.Last().Hash, run.Label(), run.Config.Build.Version
	r.Players = run.Config.Planner.String() + " and " + run.Config.Chooser.String()
	if _, plan := evidence.Find[*evidence.Plan](run.Events); plan != nil {
		r.Objective = plan.Objective
	}
	verdict, err := verify.Dir(dir, verify.Options{})
	if err != nil {
		return refuse(err)
	}
	if _, missing := os.Stat(filepath.Join(dir, report.File)); !isNew && missing == nil && verdict.Sound || report.Write(dir, verdict) == nil {
		r.Report = path.Join(r.Evidence, report.File)
	}
	if outcome := run.Outcome(); outcome != nil {
		r.Outcome = *outcome
	}
	r.Tally = verdict.Tally
	switch failed := slices.IndexFunc(verdict.Checks, func(c verify.Check) bool { return c.Result == verify.Failed }); {
	case r.Ending == "" || !r.Ending.Final():
		r.Status = Unfinished
	case failed >= 0:
		return refuse(fault.New(evidence.Broken, "%s: %s", verdict.Checks[failed].Name, verdict.Checks[failed].Detail))
	case verdict.Won:
		r.Status = Won
	default:
		r.Status = Lost
	}
	return r
}
