// Package verify checks a run's folder, and believes nothing in it that it can work out again.
//
// What happened in the game comes from a replay of the packets alone. The events must then agree with that,
// and with each other. None of this shows who made the folder: someone who can forge packets can forge a run.
package verify

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
)

// Result is what came of a check.
type Result string

const (
	Passed Result = "ok"
	// Failed means that the evidence is damaged or false, or that the run broke a rule.
	Failed Result = "fail"
	// Unmet is a part of the goal that the run does not claim, and has not reached.
	Unmet   Result = "no"
	Skipped Result = "skip"
)

// Check is one line of a report.
type Check struct {
	Name   string `json:"name"`
	Result Result `json:"verdict"`
	Detail string `json:"detail"`
}

// Report is the verdict on a run.
type Report struct {
	// Sound means that no check has failed, and Won that the goal was reached besides.
	Sound  bool    `json:"sound"`
	Won    bool    `json:"won"`
	Checks []Check `json:"checks"`

	// The rest is empty if the chain is broken.
	Name string `json:"name,omitempty"`
	Task string `json:"task,omitempty"`
	// Namesake means that a built-in task has the task's name, and is won by something else.
	Namesake bool   `json:"namesake,omitempty"`
	Label    string `json:"label,omitempty"`
	Lab      bool   `json:"lab"`
	// Head is the hash of the last event, which stands for the whole run.
	Head string `json:"head,omitempty"`
	// Ending is empty for a run that is going on or was killed.
	Ending evidence.Ending `json:"ending,omitempty"`
	Tally  evidence.Tally  `json:"tally"`
	// Disclosures are the task, world, models, assists, deaths and pauses, in words that belong with any report of the run.
	Disclosures []string `json:"disclosures"`
}

// Options are all optional.
type Options struct {
	// World is the folder of the saved world. Empty means the record in the run's folder, if it has one.
	World string
}

// Dir verifies the run in a folder. The error is only for a folder that holds none, or a World that is not there.
func Dir(dir string, options Options) (*Report, error) {
	if _, err := os.Stat(options.World); options.World != "" && err != nil {
		return nil, fault.New(fault.NotFound, "there is no saved world: %w", err).WithHint("give --world the folder that holds level.dat")
	}
	// The status is read first, so that in a run that is going on it is never ahead of the events.
	var status struct{ Head string }
	_, _ = evidence.ReadJSON(filepath.Join(dir, evidence.StatusFile), &status) // nothing depends on there being one
	run, err := evidence.Read(dir)
	if fault.Is(err, fault.NotFound) {
		return nil, err
	} else if err != nil {
		return &Report{Checks: []Check{{"chain", Failed, err.Error()}}}, nil
	}
	r := &Report{Name: run.Config.Name, Task: run.Config.Task.Name, Label: run.Label(), Lab: run.Config.World.Lab, Head: run.Last().Hash, Tally: run.Tally()}
	r.Namesake = isNamesake(&run.Config.Task)
	if outcome := run.Outcome(); outcome != nil {
		r.Ending = outcome.Ending
	}
	a := &audit{Run: run, claimed: r.Ending == evidence.Won, world: options.World, statusHead: status.Head}
	if _, err := os.Stat(filepath.Join(dir, evidence.WorldDir)); err == nil {
		a.world = cmp.Or(a.world, filepath.Join(dir, evidence.WorldDir))
	}
	r.Checks = a.checks()
	r.Disclosures = a.disclose()
	has := func(result Result) bool {
		return slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Result == result })
	}
	r.Sound = !has(Failed)
	r.Won = r.Sound && a.claimed && !has(Unmet)
	return r, nil
}

// Verdict is the report in one sentence.
func (r *Report) Verdict() string {
	name := r.Task
	if r.Namesake {
		name += " (not the built-in task of that name)"
	}
	switch {
	case !r.Sound:
		return "Refused: the run does not pass every check."
	case r.Won:
		return fmt.Sprintf("Verified: %s won in %s (%s).", name, evidence.Clock(r.Tally.GameMS), r.Label)
	}
	return fmt.Sprintf("The evidence holds, but %s was not won: %s (%s).", name, cmp.Or(r.Ending, "the run has not ended"), r.Label)
}

// audit is a run with a whole chain, under examination.
type audit struct {
	*evidence.Run
	// claimed means that the events say that it was won.
	claimed           bool
	world, statusHead string
	conduct
}

// finding is a Check without its name.
type finding struct {
	result Result
	detail string
}

func pass(format string, args ...any) finding { return finding{Passed, fmt.Sprintf(format, args...)} }
func fail(format string, args ...any) finding { return finding{Failed, fmt.Sprintf(format, args...)} }
func skip(reason string) finding              { return finding{Skipped, reason} }

// missing is for a part of the goal, whose absence is a failure only in a run that claims to have won.
func (a *audit) missing(format string, args ...any) finding {
	if a.claimed {
		return fail(format+", though the events claim a win", args...)
	}
	return finding{Unmet, fmt.Sprintf(format, args...)}
}

func (a *audit) checks() (checks []Check) {
	add := func(name string, f finding) { checks = append(checks, Check{name, f.result, f.detail}) }
	add("chain", a.chain())
	if add("packets", a.packets()); checks[1].Result == Failed {
		return checks
	}
	add("server", a.server())
	add("empty start", a.emptyStart())
	add("survival mode", a.survival())
	add("no command", a.noCommand())
	add("turn limits", a.turnLimits())
	add("offered actions", a.decisions())
	add("deaths", a.sightings())
	if a.Config.Task.Win.Dragon {
		add("dragon's death", a.dragonDeath())
		add("exit", a.exit())
	} else {
		add("goal", a.goal())
	}
	add("nothing after victory", a.stillness())
	add("victory.json", a.victoryFile())
	add("world's record", a.worldRecord())
	add("time", a.time())
	add("calls", a.calls())
	add("video", a.videos())
	return checks
}
