package trial

import (
	"context"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
)

// replan asks for a plan if one is wanted, and takes up one that has come. Only the first is waited for.
func (r *run) replan(ctx context.Context, t *bot.Task) error {
	first := r.plan.Objective == ""
	affordable := r.config.Planner.Baseline() || r.log.Tally().Planner.Calls+decide.Tries <= r.config.Task.Limits.PlannerCalls
	if r.pending == nil && r.stale != "" && (first || affordable) {
		situation, game := decide.Situation{Observation: r.player.Observe(t), Plan: r.plan, Reason: r.stale}, t.Game
		r.stale, r.pending = "", think(r, r.config.Planner, func() (evidence.Plan, error) {
			plan, err := r.planner.Plan(ctx, situation, func(p action.Plan) error { return p.Check(game) })
			return evidence.Plan{Plan: plan, Reason: situation.Reason}, err
		})
	}
	made := r.pending
	if made == nil || !first && !closed(made.done) {
		return nil
	}
	if err := r.await(t, made.done); err != nil {
		return err
	}
	if r.pending = nil; made.err != nil {
		r.giveUp(ctx, made.err)
		return nil
	}
	r.plan = made.value.Plan
	r.record(&made.value)
	return nil
}

// thought is a decision that is being made. Its value and err are set before done is closed.
type thought[T any] struct {
	done  chan struct{}
	value T
	err   error
}

// think decides beside the game if that takes time and the game would not wait, and else at once.
func think[T any](r *run, who evidence.Model, decision func() (T, error)) *thought[T] {
	th := &thought[T]{done: make(chan struct{})}
	work := func() {
		defer close(th.done)
		th.value, th.err = decision()
	}
	if who.Baseline() || r.config.World.Fast {
		work()
	} else {
		r.calls.Go(work)
	}
	return th
}

func closed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func (r *run) await(t *bot.Task, done <-chan struct{}) (err error) {
	for err == nil && !closed(done) {
		err = r.idle(t)
	}
	return err
}

// idle lets a tick pass, or as many as it takes to get over a death or a portal.
func (r *run) idle(t *bot.Task) error {
	err := t.Tick()
	if fault.Is(err, bot.Died) || fault.Is(err, bot.WorldChanged) {
		return t.Recover()
	}
	return err
}
