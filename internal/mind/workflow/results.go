package workflow

import (
	"path/filepath"
	"time"

	"github.com/golem/golem/internal/jsonl"
)

// ResultsFile is the name, in the home folder, of the log of every run's result. A report that is made at
// night has no other reader.
const ResultsFile = "workflow-results.jsonl"

// Result is how a run ended.
type Result struct {
	Started  time.Time `json:"started"`
	Workflow string    `json:"workflow"`
	// Chat is the one that the workflow was bound to.
	Chat    string  `json:"chat"`
	Trigger Trigger `json:"trigger"`
	OK      bool    `json:"ok"`
	// Text is the answer, or else the failure.
	Text string `json:"text"`
}

// Save adds the result to those of a home.
func (r Result) Save(home string) error { return jsonl.Append(filepath.Join(home, ResultsFile), r) }

// Results returns a home's recent ones, the oldest first.
func Results(home string) ([]Result, error) {
	return jsonl.Tail[Result](filepath.Join(home, ResultsFile))
}
