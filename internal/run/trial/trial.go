// Package trial plays one run: it opens a world, lets a planner and a chooser play a task in it, and leaves
// the evidence in a folder.
//
// One goroutine steps the world and the bot, and the whole loop is a single job of that bot. Against a
// stepped clock a model is simply waited for, so the same seed and replies give the same run. In real time
// the game goes on while the chooser thinks, and the chooser goes on while the planner does.
package trial

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/server/official"
)

// Spec is what a run is. It is frozen into the evidence.
type Spec struct {
	// Dir is the run's folder, which must not exist. Its last part is the run's name.
	Dir  string
	Task *task.Task
	// Route replaces the task's, and the one that Golem has for the seed.
	Route *task.Route
	// World needs a Kind. Version, Seed and Scenario have defaults, and Lab follows from the Scenario.
	World evidence.World
	// Planner and Chooser are models of models.json, "rules" or "random". Empty means the usual ones.
	Planner, Chooser string
}

// Means is what a run uses of this machine. A resumed run may have others.
type Means struct {
	// Home holds models.json, the accounts and the official servers.
	Home string
	// Account is charged for the models. Nil means one of its own, within the home's budget.
	Account *budget.Run
	// Order and Launch are for an official server. The run decides their version, level, seed and difficulty.
	Order  official.Order
	Launch official.Launch
	// Status is where to serve the run's status, or on the next free port. Empty means nowhere.
	Status string
	// Progress, if set, hears each event with the status after it, from one goroutine at a time.
	Progress func(evidence.Event, Status)
	// Tap, if set, sees the bot's connection as the evidence does.
	Tap bot.Tap
	// Await, if set, is called once the player stands in the world. The clock starts when it has returned.
	Await func(context.Context) error
	// RetryPause follows a provider's first failure. Zero means 2 s.
	RetryPause time.Duration
}

// Check returns the error with which Run would refuse a spec. It starts nothing, and calls no model.
func Check(ctx context.Context, spec Spec, means Means) error {
	_, err := prepare(ctx, spec, means)
	return err
}

// Run plays a new run to its end. However that comes about, it is an Outcome: an error without one is
// for a run that could not begin, and leaves no folder. With one, the evidence or the world was not saved.
func Run(ctx context.Context, spec Spec, means Means) (evidence.Outcome, error) {
	r, err := prepare(ctx, spec, means)
	if err != nil {
		return evidence.Outcome{}, err
	}
	return r.begin(ctx)
}

func (r *run) begin(ctx context.Context) (_ evidence.Outcome, err error) {
	if err := r.board.serve(r.means.Status); err != nil {
		return evidence.Outcome{}, err
	}
	defer r.board.close()
	if err := r.openStage(ctx, nil); err != nil {
		return evidence.Outcome{}, err
	}
	if r.log, err = evidence.Create(r.dir, r.config); err != nil {
		return evidence.Outcome{}, errors.Join(err, r.stage.close(""))
	}
	if err := r.join(ctx); err != nil {
		// The folder is this call's own, and nothing has happened in it.
		return evidence.Outcome{}, errors.Join(err, r.stage.close(""), r.log.Close(), os.RemoveAll(r.dir))
	}
	return r.play(ctx, "the run begins")
}

// Resume goes on with a run that was stopped, killed, or ended by its provider, budget or server.
func Resume(ctx context.Context, dir string, means Means) (evidence.Outcome, error) {
	log, past, err := evidence.Reopen(dir)
	if err != nil {
		return evidence.Outcome{}, err
	}
	r := newRun(dir, past.Config, means)
	r.log = log
	defer r.board.close()
	lastTick, unlogged, err := r.recall(past)
	if err == nil {
		err = r.openMinds(ctx, past.Tally())
	}
	if err == nil {
		err = r.board.serve(means.Status)
	}
	if err == nil {
		err = r.openStage(ctx, past)
	}
	if err != nil {
		return evidence.Outcome{}, errors.Join(err, log.Close())
	}
	r.record(log.Continue(past, lastTick))
	for _, news := range unlogged {
		r.record(news)
	}
	if err := r.join(ctx); err != nil {
		r.end(evidence.Disconnected, evidence.OnServer, err)
		return r.finish()
	}
	return r.play(ctx, "the run is resumed after a pause")
}

// recall restores what the run knew, and returns the last tick of its packets. Unlogged is what they show
// that a kill has kept from the events.
func (r *run) recall(past *evidence.Run) (lastTick int, unlogged []evidence.Payload, err error) {
	if outcome := past.Outcome(); outcome != nil && outcome.Ending.Final() {
		return 0, nil, fault.New(fault.BadArgument, "the run in %s is over: %s", r.dir, outcome.Ending).WithHint("start a new one")
	}
	var sighted []evidence.Payload
	for segment := 1; segment <= past.Last().Segment; segment++ {
		last, err := past.Replay(segment, record.Listener{Tick: func(s *state.State) { sighted = append(sighted, r.witness.Tick(segment, s)...) }})
		if err != nil {
			return 0, nil, err
		}
		lastTick = last.Ticks
	}
	if _, result := evidence.Find[*evidence.Result](past.Events); result != nil {
		r.memory = result.Memory
	}
	if _, plan := evidence.Find[*evidence.Plan](past.Events); plan != nil {
		r.plan = plan.Plan
	}
	return lastTick, sighted[min(len(past.Sightings()), len(sighted)):], nil
}

// finish leaves the world, and closes the evidence with the ending that has been reached.
func (r *run) finish() (evidence.Outcome, error) {
	if r.bot != nil {
		r.bot.Close()
	}
	unsaved := r.stage.close(filepath.Join(r.dir, evidence.WorldDir))
	r.outcome.Tally = r.log.Tally()
	r.record(&evidence.End{Outcome: r.outcome})
	if r.witness.Exit.Data != nil {
		r.log.PutVictory()
	}
	return r.outcome, cmp.Or(r.log.Close(), unsaved)
}
