package evidence

import (
	"fmt"

	"github.com/golem/golem/internal/fault"
)

// Ending is how a run, or a segment of it, has ended.
type Ending string

const (
	Won Ending = "won"

	OutOfTime     Ending = "out_of_time"
	OutOfChoices  Ending = "out_of_choices"
	TooManyDeaths Ending = "too_many_deaths"
	// BadReply means that a model gave no usable answer in any of its tries.
	BadReply Ending = "bad_reply"
	// Stuck means that many actions in a row have failed.
	Stuck Ending = "stuck"

	ProviderFailed Ending = "provider_failed"
	OverBudget     Ending = "over_budget"
	Disconnected   Ending = "disconnected"
	// Stopped is by the stop file or an interrupt.
	Stopped Ending = "stopped"
)

// Final reports whether the run is decided. After any other ending it can be resumed.
func (e Ending) Final() bool {
	return e != ProviderFailed && e != OverBudget && e != Disconnected && e != Stopped
}

// Blame is whose failure a run is that was not won.
type Blame string

const (
	// OnModel is a failure of the planner or the chooser, a baseline included.
	OnModel Blame = "model"
	// OnBody is Golem failing to carry out actions that it had offered.
	OnBody     Blame = "body"
	OnProvider Blame = "provider"
	OnServer   Blame = "server"
	// OnUser is a stop or a budget.
	OnUser Blame = "user"
)

// Outcome is what came of a run.
type Outcome struct {
	Ending Ending `json:"ending"`
	// Blame and Error are empty after a win.
	Blame Blame        `json:"blame,omitempty"`
	Error *fault.Error `json:"error,omitempty"`
	Tally
}

// Tally is what the events add up to, over all segments.
type Tally struct {
	GameMS  int64 `json:"gameMs"`
	Choices int   `json:"choices"`
	Plans   int   `json:"plans"`
	// FailedActions took FailedMS of game time.
	FailedActions int   `json:"failedActions"`
	FailedMS      int64 `json:"failedMs"`
	// Planner and Chooser are zero for a baseline.
	Planner  Calls `json:"planner"`
	Chooser  Calls `json:"chooser"`
	Reflexes int   `json:"reflexes"`
	Deaths   int   `json:"deaths"`
	// Resumptions each ended a pause. NewBuilds of them were by another Golem.
	Resumptions int   `json:"resumptions"`
	PausedMS    int64 `json:"pausedMs"`
	NewBuilds   int   `json:"newBuilds"`
}

// Calls is the requests to one model, with every try.
type Calls struct {
	Calls        int     `json:"calls"`
	Failed       int     `json:"failed"`
	InputTokens  int     `json:"inputTokens"`
	OutputTokens int     `json:"outputTokens"`
	USD          float64 `json:"usd"`
	// Unpriced means that USD leaves out tokens whose price is not known.
	Unpriced bool `json:"unpriced,omitempty"`
}

// Add counts an event.
func (t *Tally) Add(e Event) {
	t.GameMS = e.GameMS
	switch d := e.Data.(type) {
	case *Request:
		t.of(d.Role).Calls++
	case *Reply:
		t.of(d.Role).Add(d)
	case *Plan:
		t.Plans++
	case *Choice:
		t.Choices++
	case *Result:
		if d.Error != nil {
			t.FailedActions++
			t.FailedMS += Millis(d.Ticks)
		}
	case *Reflex:
		t.Reflexes++
	case *Death:
		t.Deaths++
	case *Resume:
		t.Resumptions++
		if t.PausedMS += d.PausedMS; d.NewBuild {
			t.NewBuilds++
		}
	}
}

func (t *Tally) of(role Role) *Calls {
	if role == Planner {
		return &t.Planner
	}
	return &t.Chooser
}

// Add counts what a reply has cost. The call itself is counted at its request.
func (c *Calls) Add(r *Reply) {
	c.InputTokens += r.Usage.Input
	if c.OutputTokens += r.Usage.Output; r.Error != nil {
		c.Failed++
	}
	if r.USD != nil {
		c.USD += *r.USD
	} else if r.Usage.Input+r.Usage.Output > 0 {
		c.Unpriced = true
	}
}

// Tokens returns those of both models, in and out.
func (t Tally) Tokens() int {
	return t.Planner.InputTokens + t.Planner.OutputTokens + t.Chooser.InputTokens + t.Chooser.OutputTokens
}

// USD returns what both models have cost, as far as that is known.
func (t Tally) USD() float64 { return t.Planner.USD + t.Chooser.USD }

// Cost puts USD into words, which say if it is not all.
func (t Tally) Cost() string {
	return Calls{USD: t.USD(), Unpriced: t.Planner.Unpriced || t.Chooser.Unpriced}.Cost()
}

// Cost puts USD into words, which say if it is not all.
func (c Calls) Cost() string {
	switch {
	case c.Unpriced && c.USD == 0:
		return "no price"
	case c.Unpriced:
		return fmt.Sprintf("at least $%.4f", c.USD)
	}
	return fmt.Sprintf("$%.4f", c.USD)
}

// Millis converts ticks to game time.
func Millis(ticks int) int64 { return int64(ticks) * 50 }

// Clock writes milliseconds as a speedrunner does: 8:43.300.
func Clock(ms int64) string { return fmt.Sprintf("%d:%02d.%03d", ms/60_000, ms/1000%60, ms%1000) }
