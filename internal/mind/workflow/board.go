package workflow

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/nearest"
)

// Busy is the code of a trigger that finds its workflow running. It is spelt as the Forge mod spells it.
const Busy fault.Code = "WORKFLOW_BUSY"

// Trigger is what starts a run.
type Trigger string

const (
	Scheduled Trigger = "schedule"
	// Manual is a person's command.
	Manual Trigger = "manual"
	// SessionCall is the run_workflow tool.
	SessionCall Trigger = "call"
)

// clockCheck bounds a wait, since timers do not follow a wall clock that is set or suspended.
const clockCheck = time.Minute

// Board holds the workflows in force, with their runs and their next times. It is safe for concurrent use.
type Board struct {
	changed chan struct{}

	mu        sync.Mutex
	workflows []*Workflow
	due       map[slot]time.Time
	running   map[string]context.CancelFunc
	last      map[string]*Result
}

// slot names one schedule of one workflow, across reloads.
type slot struct{ id, schedule string }

// Status describes a workflow to a person.
type Status struct {
	ID               string    `json:"id"`
	Description      string    `json:"description"`
	Enabled          bool      `json:"enabled"`
	Chat             string    `json:"chat"`
	AllowManual      bool      `json:"allowManual"`
	AllowSessionCall bool      `json:"allowSessionCall"`
	Schedules        []string  `json:"schedules"`
	Running          bool      `json:"running"`
	Next             time.Time `json:"next,omitzero"`
	Last             *Result   `json:"last,omitempty"`
}

// NewBoard returns a board with no workflows.
func NewBoard() *Board {
	return &Board{changed: make(chan struct{}, 1), running: map[string]context.CancelFunc{}, last: map[string]*Result{}}
}

// Set replaces the workflows. Runs go on, and a schedule that has not changed keeps its next time.
func (b *Board) Set(workflows []*Workflow) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now, due := wallClock(), map[slot]time.Time{}
	for _, w := range workflows {
		for _, s := range w.Schedules {
			key := slot{w.ID, s.Text}
			if at, kept := b.due[key]; kept && w.Enabled {
				due[key] = at
			} else if w.Enabled {
				due[key] = s.Next(now)
			}
		}
	}
	b.workflows, b.due = workflows, due
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func wallClock() time.Time { return time.Now().Round(0) }

// Statuses lists the workflows in the file's order.
func (b *Board) Statuses() []Status {
	b.mu.Lock()
	defer b.mu.Unlock()
	statuses := make([]Status, len(b.workflows))
	for i, w := range b.workflows {
		status := Status{
			ID: w.ID, Description: w.Description, Enabled: w.Enabled, Chat: w.Chat, AllowManual: w.AllowManual,
			AllowSessionCall: w.AllowSessionCall, Schedules: []string{}, Running: b.running[w.ID] != nil, Last: b.last[w.ID],
		}
		for _, s := range w.Schedules {
			status.Schedules = append(status.Schedules, s.Text)
			if at := b.due[slot{w.ID, s.Text}]; !at.IsZero() && (status.Next.IsZero() || at.Before(status.Next)) {
				status.Next = at
			}
		}
		statuses[i] = status
	}
	return statuses
}

// Run is the sole right to run a workflow, until its End.
type Run struct {
	*Workflow
	board  *Board
	result Result
}

// Begin claims a workflow for a trigger that it allows. cancel is how [Board.Cancel] stops the run.
func (b *Board) Begin(id string, trigger Trigger, cancel context.CancelFunc) (*Run, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w, err := b.find(id)
	switch {
	case err != nil:
		return nil, err
	case !w.Enabled:
		return nil, refusal(w, "is disabled", "enabled")
	case trigger == Manual && !w.AllowManual:
		return nil, refusal(w, "may not be run by hand", "allowManual")
	case trigger == SessionCall && !w.AllowSessionCall:
		return nil, refusal(w, "may not be run by a model", "allowSessionCall")
	case b.running[w.ID] != nil:
		return nil, fault.New(Busy, "%s: the workflow %s is already running", Busy, w.ID).WithHint("wait until it has ended")
	}
	b.running[w.ID] = cancel
	return &Run{Workflow: w, board: b, result: Result{Started: time.Now().Truncate(time.Millisecond), Workflow: w.ID, Chat: w.Chat, Trigger: trigger}}, nil
}

func refusal(w *Workflow, why, field string) error {
	return fault.New(fault.Denied, "the workflow %s %s", w.ID, why).WithHint("an admin can set %s in %s", field, FileName)
}

func (b *Board) find(id string) (*Workflow, error) {
	var ids []string
	for _, w := range b.workflows {
		if strings.EqualFold(w.ID, id) {
			return w, nil
		}
		ids = append(ids, w.ID)
	}
	return nil, fault.New(fault.NotFound, "there is no workflow %.64q", id).WithHint("%s", nearest.Hint(id, ids, "they are defined in "+FileName))
}

// End frees the workflow, and keeps the run's answer or failure as its last result.
func (r *Run) End(text string, err error) Result {
	if r.result.OK, r.result.Text = err == nil, text; err != nil {
		r.result.Text = fault.From(err).Line()
	}
	r.board.mu.Lock()
	defer r.board.mu.Unlock()
	delete(r.board.running, r.ID)
	r.board.last[r.ID] = &r.result
	return r.result
}

// Recall takes each workflow's last result from those of an earlier process, the oldest first.
func (b *Board) Recall(results []Result) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, result := range results {
		b.last[result.Workflow] = &result
	}
}

// Cancel stops a workflow's run, even one that a reload has since removed.
func (b *Board) Cancel(id string) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	cancel := b.running[strings.ToLower(id)]
	if cancel == nil {
		return fault.New(fault.NotFound, "no workflow %.64q is running", id)
	}
	cancel()
	return nil
}

// Keep calls fire, which must not block, with each workflow that falls due, until the context ends. Schedules
// of one workflow that fall together fire once, and so do any number of times that were missed.
func (b *Board) Keep(ctx context.Context, fire func(id string)) {
	for ctx.Err() == nil {
		ids, wait := b.takeDue()
		for _, id := range ids {
			fire(id)
		}
		select {
		case <-time.After(wait):
		case <-b.changed:
		case <-ctx.Done():
		}
	}
}

func (b *Board) takeDue() (ids []string, wait time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now, wait := wallClock(), clockCheck
	for _, w := range b.workflows {
		for _, s := range w.Schedules {
			key := slot{w.ID, s.Text}
			at := b.due[key]
			if at.IsZero() {
				continue
			}
			if !at.After(now) {
				ids = append(ids, w.ID)
				// Counting from the time that was due keeps an interval from drifting.
				if at = s.Next(at); !at.After(now) {
					at = s.Next(now)
				}
				b.due[key] = at
			}
			wait = min(wait, at.Sub(now))
		}
	}
	return slices.Compact(ids), wait
}
