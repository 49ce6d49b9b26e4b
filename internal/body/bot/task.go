package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/data"
	"github.com/golem/golem/internal/mc/geom"
)

// TicksPerSecond is the pace of the game.
const TicksPerSecond = 20

const (
	// maxRefusals is how often work may ask for a tick that it cannot have. Past that it is
	// ignoring the error in a loop, and would hang the bot.
	maxRefusals = 10_000
	// recoverTicks bounds the wait for a respawn or for a new world.
	recoverTicks = 60 * TicksPerSecond
)

// Work is straight-line code that drives a bot. It runs as a coroutine inside Step, so it may use
// the whole bot freely, and must call Tick before it has taken long.
type Work = func(t *Task) error

// Task is a bot as running work sees it.
type Task struct {
	*Bot

	job   *Job
	next  func() (struct{}, bool)
	yield func(struct{}) bool
	// running is set while the coroutine is on the stack, where it cannot be resumed again.
	running bool
	result  error

	ranAt         int // the bot's tick
	now           int
	deadline      int
	limit         int // the length of the Within that set deadline
	interruptions int
	setback       error // a death or a change of world, until Recover
	refusals      int
	part, heading string
	awaited       <-chan struct{}
}

// Tick lets one tick pass. It fails once the job is cancelled, the player dies, the world changes or
// the connection ends, and from then on fails at once: the caller cleans up and returns the error.
func (t *Task) Tick() error {
	if err := t.Stopping(); err != nil {
		if t.refusals++; t.refusals > maxRefusals {
			panic(fmt.Errorf("went on after being stopped: %w", err))
		}
		return err
	}
	t.pause()
	return t.Stopping()
}

func (t *Task) pause() {
	t.refusals = 0
	t.yield(struct{}{})
	t.now++
}

// Stopping returns the error with which Tick would fail, or nil.
func (t *Task) Stopping() error {
	switch {
	case t.job.ctx.Err() != nil:
		return context.Cause(t.job.ctx)
	case t.setback != nil:
		return t.setback
	case t.now > t.deadline:
		return fault.New(fault.Timeout, "%s was not done within %s", t.job.Name, Seconds(t.limit))
	}
	return nil
}

// Seconds writes a number of ticks as game time.
func Seconds(ticks int) string { return fmt.Sprintf("%g s", float64(ticks)/TicksPerSecond) }

// Now counts the ticks that the task has run. It stands still while a reflex has the body, so a
// deadline that is measured with it is not used up by a fight.
func (t *Task) Now() int { return t.now }

// Wait lets a number of ticks pass.
func (t *Task) Wait(ticks int) error {
	_, err := t.Until(ticks, func() bool { return false })
	return err
}

// Until lets ticks pass until the condition holds, which is tried first and after each of them.
func (t *Task) Until(ticks int, condition func() bool) (met bool, err error) {
	for left := ticks; !condition(); left-- {
		if left <= 0 {
			return false, nil
		}
		if err := t.Tick(); err != nil {
			return false, err
		}
	}
	return true, nil
}

// Within runs work, for which Tick fails with fault.Timeout after the given number of ticks.
func (t *Task) Within(ticks int, work Work) error {
	if ticks < t.deadline-t.now {
		defer func(deadline, limit int) { t.deadline, t.limit = deadline, limit }(t.deadline, t.limit)
		t.deadline, t.limit = t.now+ticks, ticks
	}
	return work(t)
}

// Recover lets a task go on after Died or WorldChanged. It respawns if need be, and returns once the
// player stands in a loaded world again.
func (t *Task) Recover() error {
	t.release()
	for range recoverTicks {
		t.setback = nil
		if err := t.Stopping(); err != nil || t.Ready() {
			return err
		}
		t.Respawn()
		t.pause()
	}
	t.setback = fault.New(WorldChanged, "the server sent no world to go on in within %s", Seconds(recoverTicks)).
		WithHint("disconnect and connect again")
	return t.setback
}

// Interruptions grows each time that a reflex takes the body. The keys have then been released, a dig
// aborted and a window closed, and the body may stand elsewhere and hold something else.
func (t *Task) Interruptions() int { return t.interruptions }

// Await runs slow work, such as a model call, on a goroutine of its own, where it must not touch the
// bot. In real time ticks pass meanwhile; in lockstep the world waits, and exactly one does. If the
// task is stopped first, ctx is cancelled and the outcome is dropped.
func (t *Task) Await(slow func(ctx context.Context) error) error {
	if err := t.Stopping(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(t.job.ctx)
	defer cancel()
	var outcome error
	done := make(chan struct{})
	go func() {
		defer close(done)
		outcome = slow(ctx)
	}()
	t.awaited = done
	defer func() { t.awaited = nil }()
	for {
		if err := t.Tick(); err != nil {
			return err
		}
		if closed(done) {
			return outcome
		}
	}
}

// Progress says what the job is doing, for whoever asks its status.
func (t *Task) Progress(format string, args ...any) {
	levels := []string{t.part, t.heading, fmt.Sprintf(format, args...)}
	progress := strings.Join(slices.DeleteFunc(levels, func(level string) bool { return level == "" }), ": ")
	t.job.update(func(s *Status) { s.Progress = progress })
}

// Heading names the stage of a long job that is under way. It begins all Progress until it is set to "".
func (t *Task) Heading(heading string) {
	t.heading = heading
	t.Progress("")
}

// Part names which of several goals a job has come to. It stands before the Heading, which it clears.
func (t *Task) Part(part string) {
	t.part = part
	t.Heading("")
}

// SetResult stores what the job has achieved. Other goroutines read the value, so it must not be
// changed afterwards.
func (t *Task) SetResult(result any) { t.job.update(func(s *Status) { s.Result = result }) }

// Record enters a block that the task has changed in the job's ledger.
func (t *Task) Record(pos geom.Pos, before, after data.State) {
	blocks := t.Game.Blocks()
	change := Change{pos, blocks.Of(before).Name, blocks.Of(after).Name, before, after}
	t.job.update(func(s *Status) { s.Changes = append(s.Changes, change) })
}

// Changes returns the job's ledger so far.
func (t *Task) Changes() []Change { return t.job.Status().Changes }

// resume runs the work up to its next Tick, and reports whether there is more.
func (t *Task) resume() (more bool) {
	t.running = true
	_, more = t.next()
	t.running = false
	t.job.update(func(s *Status) { s.State, s.Ticks = Running, t.now })
	return more
}

// settle gives the job its final state.
func (t *Task) settle() {
	t.job.update(func(s *Status) {
		switch s.Err = t.result; {
		case t.result == nil:
			s.State = Done
		case fault.Is(t.result, fault.Cancelled):
			s.State = Cancelled
		default:
			s.State = Failed
		}
	})
	t.job.cancel(nil)
	close(t.job.done)
}
