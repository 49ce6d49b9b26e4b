package trial

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/state"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/physics"
	"github.com/golem/golem/internal/run/action"
	"github.com/golem/golem/internal/run/decide"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/server/practice"
)

// patience is how many actions in a row may fail.
const patience = 10

// run is one segment. Calls to models only record, and all else belongs to the goroutine that steps.
type run struct {
	dir     string
	config  evidence.Config
	means   Means
	planner decide.Planner
	chooser decide.Chooser
	stage   stage
	log     *evidence.Writer
	board   board

	bot     *bot.Bot
	player  *action.Player
	witness evidence.Witness
	logged  int // the last of the bot's own events that has been looked at
	memory  action.Memory
	plan    action.Plan
	// stale is why a new plan is wanted, and pending the one that is being made.
	stale   string
	pending *thought[evidence.Plan]
	calls   sync.WaitGroup
	// chosenAt is the tick at which the action under way began, or 0.
	chosenAt int
	failures int // in a row
	outcome  evidence.Outcome
}

func newRun(dir string, config evidence.Config, means Means) *run {
	r := &run{dir: dir, config: config, means: means}
	r.board.start(config)
	return r
}

// join brings the player into the world, and starts the clock.
func (r *run) join(ctx context.Context) (err error) {
	neck := physics.Neck{MaxSpeed: evidence.MaxTurnSpeed, MaxAccel: evidence.MaxTurnAccel}
	if r.bot, err = r.stage.join(ctx, bot.Config{Neck: neck, Tap: r.taps()}); err != nil {
		return err
	}
	b := r.bot
	if b.Server.Brand == practice.LabBrand && !r.config.World.Lab {
		err = fault.New(fault.BadArgument, "%s is a combat lab, where players start prepared", b.Address()).WithHint("add --scenario %s", labScenario)
	}
	if err = cmp.Or(err, checkGoal(b.Game, &r.config.Task)); err == nil {
		err = r.awaitAudience(ctx)
	}
	if err != nil {
		b.Close()
		return err
	}
	r.log.SetTick(b.Ticks)
	r.follow()
	r.record(&evidence.Join{Version: b.Game.Name, Brand: b.Server.Brand, Player: b.Self.Name, Dimension: b.Dimension, Position: b.Body.Pos.Block()})
	return nil
}

// play steps the world until the run ends.
func (r *run) play(ctx context.Context, reason string) (evidence.Outcome, error) {
	b := r.bot
	thinking, stopThinking := context.WithCancel(ctx)
	defer stopThinking()
	r.stale = reason
	b.Watch(r.watch)
	r.player = action.New(b, &r.config.Task, r.config.Route, r.memory)
	job := b.Start("run", func(t *bot.Task) (err error) {
		for err == nil && !r.over() {
			err = r.turn(thinking, t)
		}
		return err
	})
	ticks := time.NewTicker(bot.TickLength)
	defer ticks.Stop()
	for !r.over() {
		if !r.config.World.Fast {
			<-ticks.C
		}
		switch r.stage.step(ctx); {
		case ctx.Err() != nil:
			r.end(evidence.Stopped, evidence.OnUser, errInterrupted)
		case r.log.Err() != nil:
			r.end(evidence.Stopped, evidence.OnUser, r.log.Err())
		case b.Err() != nil:
			r.end(evidence.Disconnected, evidence.OnServer, b.Err())
		case job.Ended():
			r.end(evidence.Stuck, evidence.OnBody, job.Status().Err)
		}
	}
	stopThinking()
	r.calls.Wait()
	if r.follow(); r.chosenAt > 0 {
		cutShort := action.Result{Summary: "the run ended: " + string(r.outcome.Ending), Ticks: b.Ticks - r.chosenAt}
		r.record(&evidence.Result{Result: cutShort, Memory: r.player.Memory()})
	}
	return r.finish()
}

// watch runs in every tick, after the packets and before the body acts, so that it never acts after the end.
func (r *run) watch() {
	b, limits := r.bot, r.config.Task.Limits
	segment := r.log.SetTick(b.Ticks)
	for _, news := range r.witness.Tick(segment, b.State) {
		r.record(news)
	}
	for _, e := range b.Log.Since(r.logged) {
		if e.Kind == state.Reflex {
			r.record(&evidence.Reflex{Text: e.Text})
		}
	}
	if r.logged = b.Log.Last(); b.Ticks%(bot.TicksPerSecond/4) == 0 {
		r.follow()
	}
	switch tally := r.log.Tally(); {
	case r.witness.Exit.Data != nil && r.config.Task.Win.Dragon:
		r.end(evidence.Won, "", nil)
	case tally.Deaths > limits.Deaths:
		r.lose(evidence.TooManyDeaths, "deaths: %d, where the task forgives %d", tally.Deaths, limits.Deaths)
	case tally.GameMS >= int64(limits.Seconds)*1000:
		r.lose(evidence.OutOfTime, "the task's %d s are up", limits.Seconds)
	}
	if r.over() {
		b.Stop()
	}
}

// turn is one choice and its action. The error is for a job that cannot go on.
func (r *run) turn(ctx context.Context, t *bot.Task) error {
	if r.atBoundary(); r.over() {
		return nil
	}
	if err := r.replan(ctx, t); err != nil || r.over() {
		return err
	}
	offered := r.player.Offer(t, r.plan)
	if len(offered) == 0 {
		return r.idle(t)
	}
	situation := decide.Situation{Observation: r.player.Observe(t), Plan: r.plan}
	r.record(&evidence.Offer{Observation: situation.Observation, Actions: offered})
	choice := think(r, r.config.Chooser, func() (int, error) { return r.chooser.Choose(ctx, situation, offered) })
	if err := r.await(t, choice.done); err != nil {
		return err
	} else if choice.err != nil {
		r.giveUp(ctx, choice.err)
		return nil
	}
	return r.act(t, offered[choice.value])
}

// atBoundary looks for the endings that wait for an action to finish.
func (r *run) atBoundary() {
	_, err := os.Lstat(filepath.Join(r.dir, evidence.StopFile))
	switch limit := r.config.Task.Limits.Choices; {
	case r.player.Won() && !r.config.Task.Win.Dragon:
		r.end(evidence.Won, "", nil)
	case r.log.Tally().Choices >= limit:
		r.lose(evidence.OutOfChoices, "the task's %d choices are used up", limit)
	case err == nil:
		r.end(evidence.Stopped, evidence.OnUser, fault.New(fault.Cancelled, "the file %s was created", evidence.StopFile))
	}
}

func (r *run) act(t *bot.Task, chosen action.Action) error {
	if r.player.Won() { // as a night may end while the chooser thinks
		return nil
	}
	r.record(&evidence.Choice{Action: chosen})
	r.chosenAt = t.Ticks
	result, err := r.player.Do(t, chosen)
	if err != nil {
		return err
	}
	r.chosenAt = 0
	r.follow()
	r.record(&evidence.Result{Result: result, Memory: r.player.Memory()})
	switch {
	case result.Error != nil:
		r.stale = chosen.ID + " failed"
	case result.Died:
		r.stale = "the player died"
	case len(result.Milestones) > 0:
		r.stale = "reached " + strings.Join(result.Milestones, ", ")
	}
	if result.Error == nil {
		r.failures = 0
	} else if r.failures++; r.failures == patience {
		r.end(evidence.Stuck, evidence.OnBody, fault.New(result.Error.Code, "%d actions in a row have failed, the last being %s: %w", patience, chosen.ID, result.Error))
	}
	return nil
}
