package eval

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
)

// Trial is one model on one task and seed. It holds all that a worker is told, and so no key and no path.
type Trial struct {
	Model Model          `json:"model"`
	Task  *task.Task     `json:"task"`
	World evidence.World `json:"world"`
	// Repeat counts from 1.
	Repeat int `json:"repeat"`
}

// Order asks for one run of a trial.
type Order struct {
	// Eval is the ID of the evaluation, under which the store has its spending.
	Eval string `json:"eval"`
	Trial
	// Round is 1, and one more for each run of the trial that the evaluation's folder already has.
	Round int `json:"round"`
}

// Trials goes through the models first and the seeds last, so that a budget which ends early leaves a fair comparison.
func (s *Suite) Trials() (trials []Trial) {
	for repeat := range s.Repeats {
		for _, seed := range s.Seeds {
			world := s.World
			world.Seed = &seed
			for _, t := range s.Tasks {
				for _, m := range s.Models {
					trials = append(trials, Trial{m, t, world, repeat + 1})
				}
			}
		}
	}
	return trials
}

var unfitForName = regexp.MustCompile(`[^a-z0-9]+`)

// ID depends on all of the trial and on nothing else, so a suite that is edited keeps its other trials.
func (t Trial) ID() string {
	whole, _ := json.Marshal(t) // which has nothing that could fail
	sum := sha256.Sum256(whole)
	words := fmt.Sprintf("%.16s %.16s %.8s %x", t.Model.Name, t.Task.Name, fmt.Sprint(*t.World.Seed), sum[:4])
	return strings.TrimPrefix(unfitForName.ReplaceAllString(strings.ToLower(words), "-"), "-")
}

// newRunName is unlike that of any other run, even one of the same order by a worker that was given up for dead.
func (o Order) newRunName() string { return fmt.Sprintf("%s.%03d.%s", o.ID(), o.Round, randomID()[:6]) }

// trialOf returns the ID in the name of a run.
func trialOf(run string) string {
	id, _, _ := strings.Cut(run, ".")
	return id
}
