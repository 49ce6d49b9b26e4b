package bot

import (
	"context"
	"fmt"
	"iter"
	"math"
	"runtime/debug"
	"slices"

	"github.com/golem/golem/internal/fault"
)

// rememberedJobs is how many jobs FindJob still knows after they have ended.
const rememberedJobs = 64

// schedule is the work of one bot.
type schedule struct {
	job      *Task
	reflexes []*Task // the last one has the body
	beside   []*Task
	// live is every task that has not ended, oldest first. A job that was replaced stays here until
	// it has unwound.
	live []*Task
	// driver is the task that last had the body.
	driver *Task

	lastID int
	ended  []*Job
}

// Start makes work the body's job, from the next step on. The job before it is cancelled. Work that is
// started before the player has spawned waits for that.
func (b *Bot) Start(name string, work Work) *Job {
	t := b.newTask(name, work)
	if old := b.tasks.job; old != nil {
		old.job.cancel(cancelled(old.job.Name, fmt.Sprintf(" to make way for job %d (%s)", t.job.ID, name)))
		t.job.update(func(s *Status) { s.Replaced = &JobName{old.job.ID, old.job.Name} })
	}
	b.tasks.job = t
	return b.admit(t)
}

// Interrupt gives the body to a reflex. The job, or an earlier reflex, is suspended until it ends.
func (b *Bot) Interrupt(name string, work Work) *Job {
	t := b.newTask(name, work)
	b.tasks.reflexes = append(b.tasks.reflexes, t)
	return b.admit(t)
}

// Beside runs work that leaves the body alone, such as chat, along with the job. It carries on
// through a death or a change of world.
func (b *Bot) Beside(name string, work Work) *Job {
	t := b.newTask(name, work)
	b.tasks.beside = append(b.tasks.beside, t)
	return b.admit(t)
}

// Stop cancels the job, the reflexes that are running and the work beside them.
func (b *Bot) Stop() {
	for _, t := range b.tasks.live {
		t.job.Cancel()
	}
}

// Job returns the job that is running or suspended, or nil.
func (b *Bot) Job() *Job {
	if b.tasks.job == nil {
		return nil
	}
	return b.tasks.job.job
}

// Reflex returns the reflex that has the body, or nil.
func (b *Bot) Reflex() *Job {
	if len(b.tasks.reflexes) == 0 {
		return nil
	}
	return b.tasks.owner().job
}

// FindJob returns a job that is running or has lately ended, or nil.
func (b *Bot) FindJob(id int) *Job {
	for _, t := range b.tasks.live {
		if t.job.ID == id {
			return t.job
		}
	}
	for _, job := range b.tasks.ended {
		if job.ID == id {
			return job
		}
	}
	return nil
}

// Idle reports whether no work of any kind is left.
func (b *Bot) Idle() bool { return len(b.tasks.live) == 0 }

// Settle blocks while a task is in Await. A driver calls it between steps, so that the world waits.
// It is for any goroutine but the bot's own.
func (b *Bot) Settle(ctx context.Context) error {
	var waits []<-chan struct{}
	b.Do(func() {
		for _, t := range b.tasks.live {
			if t.awaited != nil {
				waits = append(waits, t.awaited)
			}
		}
	})
	for _, done := range waits {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (b *Bot) newTask(name string, work Work) *Task {
	b.tasks.lastID++
	job := &Job{JobName: JobName{b.tasks.lastID, name}, done: make(chan struct{}), status: Status{State: Running}}
	job.ctx, job.cancel = context.WithCancelCause(context.Background())
	t := &Task{Bot: b, job: job, deadline: math.MaxInt}
	// A task always runs to its end, so the coroutine needs no stopping.
	t.next, _ = iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			// A mistake in one skill must not take down the other bots of the process.
			if cause := recover(); cause != nil {
				b.log.Error("a job crashed", "job", name, "cause", cause, "stack", string(debug.Stack()))
				t.result = fault.New(fault.Failed, "%s crashed: %v", name, cause).WithHint("this is a bug in Golem; the log has the details")
			}
		}()
		t.yield = yield
		if t.result = t.Stopping(); t.result == nil {
			t.result = work(t)
		}
	})
	return t
}

func (b *Bot) admit(t *Task) *Job {
	b.tasks.live = append(b.tasks.live, t)
	if b.stage == Ended {
		b.abandonTasks()
	}
	return t.job
}

// owner returns the task that should have the body, or nil.
func (s *schedule) owner() *Task {
	if n := len(s.reflexes); n > 0 {
		return s.reflexes[n-1]
	}
	return s.job
}

// runTasks gives each task that may run its share of a tick.
func (b *Bot) runTasks() {
	s := &b.tasks
	b.unwindStopped()
	if t := s.owner(); t != nil && b.mayRun(t) {
		if s.driver != t {
			b.handOver(t)
		}
		b.run(t)
	}
	for i := 0; i < len(s.beside) && b.stage == Playing; {
		if b.run(s.beside[i]) {
			i++
		}
	}
}

// mayRun holds a task back until the player is alive in a world, unless it is waiting for just that. With
// StayDead that may never be, so it runs and learns of the death.
func (b *Bot) mayRun(t *Task) bool {
	return t.ranAt != b.Ticks && (b.Ready() || t == b.tasks.driver || b.stage == Playing && b.StayDead)
}

func (b *Bot) handOver(to *Task) {
	if from := b.tasks.driver; from != nil {
		from.interruptions++
		from.job.update(func(s *Status) { s.State = Suspended })
	}
	b.release()
	b.tasks.driver = to
}

// unwindStopped lets each task that has been stopped see its error, even one that is suspended.
func (b *Bot) unwindStopped() {
	for i := 0; i < len(b.tasks.live); {
		t := b.tasks.live[i]
		stopped := t.job.ctx.Err() != nil || t.setback != nil
		if !stopped || t.running || b.unwind(t) {
			i++
		}
	}
}

// unwind keeps the clean-up of a suspended task from taking the keys of the one that has the body.
func (b *Bot) unwind(t *Task) (more bool) {
	if t != b.tasks.driver {
		defer func(keys Keys) { b.Keys = keys }(b.Keys)
	}
	return b.run(t)
}

func (b *Bot) run(t *Task) (more bool) {
	if t.ranAt = b.Ticks; t.resume() {
		return true
	}
	s := &b.tasks
	same := func(other *Task) bool { return other == t }
	s.live, s.reflexes, s.beside = slices.DeleteFunc(s.live, same), slices.DeleteFunc(s.reflexes, same), slices.DeleteFunc(s.beside, same)
	if s.job == t {
		s.job = nil
	}
	if s.driver == t {
		s.driver = nil
		b.release()
	}
	if s.ended = append(s.ended, t.job); len(s.ended) > rememberedJobs {
		s.ended = slices.Delete(s.ended, 0, 1)
	}
	t.settle()
	return false
}

// setBack stops the work that has begun to use the body.
func (b *Bot) setBack(err error) {
	for _, t := range b.tasks.live {
		if t.yield != nil && t.setback == nil && !slices.Contains(b.tasks.beside, t) {
			t.setback = err
		}
	}
}

// abandonTasks ends all work once the connection has.
func (b *Bot) abandonTasks() {
	err := b.err
	if !fault.Is(err, Disconnected) {
		err = fault.New(Disconnected, "%w", b.err).WithHint("%s", fault.From(b.err).Hint)
	}
	for _, t := range b.tasks.live {
		t.job.cancel(err)
	}
	b.unwindStopped()
}
