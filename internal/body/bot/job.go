package bot

import (
	"context"
	"slices"
	"sync"

	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// JobState is how far a job has got.
type JobState string

// The states of a job. The last three are final.
const (
	Running   JobState = "running"
	Suspended JobState = "suspended"
	Done      JobState = "done"
	Failed    JobState = "failed"
	Cancelled JobState = "cancelled"
)

// Change is one block that a job changed.
type Change struct {
	Pos geom.Pos `json:"pos"`
	// From and To name the blocks; Before and After are their exact states.
	From   string     `json:"from"`
	To     string     `json:"to"`
	Before data.State `json:"-"`
	After  data.State `json:"-"`
}

// Status is a job at one moment.
type Status struct {
	State    JobState
	Progress string
	// Result is what the work last gave to SetResult, so a job that failed can have one too.
	Result any
	Err    error
	// Changes is the ledger: each block changed so far, in order.
	Changes []Change
	// Ticks counts the ticks that the work has run, without those for which it was suspended.
	Ticks int
	// Replaced is the job that was cancelled to make room for this one, or nil.
	Replaced *JobName
}

// JobName tells a job from the others of its bot.
type JobName struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// Job is a handle on running or finished work. Its methods are safe on any goroutine.
type Job struct {
	JobName

	ctx    context.Context
	cancel context.CancelCauseFunc
	done   chan struct{}

	mu     sync.Mutex
	status Status
}

// Done is closed when the job has ended and the body is at rest.
func (j *Job) Done() <-chan struct{} { return j.done }

// Ended reports whether Done is closed.
func (j *Job) Ended() bool { return closed(j.done) }

// Cancel ends the job at the next step. It does nothing to one that has ended.
func (j *Job) Cancel() { j.cancel(cancelled(j.Name, "")) }

// Wait returns the job's error once it ends, or that of ctx. The job outlives ctx.
func (j *Job) Wait(ctx context.Context) error {
	select {
	case <-j.done:
		return j.Status().Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Status returns the job as it is now.
func (j *Job) Status() Status {
	j.mu.Lock()
	defer j.mu.Unlock()
	status := j.status
	status.Changes = slices.Clip(status.Changes) // the ledger only grows, so its start can be shared
	return status
}

func (j *Job) update(change func(*Status)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.status)
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
