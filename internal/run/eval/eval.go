// Package eval compares models: it plays models × tasks × seeds under one budget, here or on a cluster.
//
// The evidence is the only record of a trial. Whoever has played a run, it is verified here before it counts, and
// again each time that the evaluation is resumed. A run that was cut short is not continued, since a pause would
// show in its time and its calls: the trial gets a new one, in a fresh world.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/filelock"
	"github.com/golem/golem/internal/run/eval/store"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/trial"
)

// The names in an evaluation's folder.
const (
	idFile   = "id"
	lockFile = "lock"
	runsDir  = "runs"
	// ledgerDir is the store of an evaluation that has no cluster.
	ledgerDir = "ledger"
)

// maxOrders is how many a cluster is given at once, unless told. Temporal allows about twice as many waiting calls.
const maxOrders = 500

// Options say where a suite is played.
type Options struct {
	// Dir is the evaluation's folder. The trials that are decided there are not played again.
	Dir   string
	Means trial.Means
	// Cluster, if set, plays the trials, and its workers put their evidence into Store.
	Cluster Cluster
	Store   store.Store
	// Parallel is the most trials at once. Zero means one for each processor, or maxOrders on a cluster.
	Parallel int
	// Progress, if set, hears of each trial that has a run, from one goroutine at a time.
	Progress func(Result)
}

// Eval is an evaluation that has been checked, and has its folder to itself.
type Eval struct {
	Options
	suite  *Suite
	id     string
	lock   io.Closer
	worker *Worker
	// judges bounds the replays, which a cluster could ask for faster than this machine makes them.
	judges chan struct{}
}

// Open returns the first mistake in a suite that its file alone does not show. It calls no model.
func Open(ctx context.Context, suite *Suite, options Options) (*Eval, error) {
	if err := checkTasks(ctx, suite, options.Means); err != nil {
		return nil, err
	}
	e := &Eval{Options: options, suite: suite, judges: make(chan struct{}, runtime.GOMAXPROCS(0))}
	switch {
	case e.Cluster != nil:
		e.Parallel = cmp.Or(e.Parallel, maxOrders)
	case suite.World.Kind == evidence.Official:
		e.Parallel = 1
	default:
		e.Parallel = cmp.Or(e.Parallel, runtime.GOMAXPROCS(0))
	}
	if e.Cluster == nil {
		e.Store = store.Folder(filepath.Join(e.Dir, ledgerDir))
		e.worker = &Worker{Means: e.Means, Store: e.Store}
	}
	if err := os.MkdirAll(filepath.Join(e.Dir, runsDir), 0o755); err != nil {
		return nil, err
	}
	var err error
	if e.lock, err = filelock.Try(filepath.Join(e.Dir, lockFile)); errors.Is(err, filelock.ErrHeld) {
		return nil, fault.New(fault.Busy, "the evaluation in %s is still going on", e.Dir).WithHint("wait for it, or give another --out")
	} else if err != nil {
		return nil, err
	}
	if err = e.openLedger(ctx); err == nil {
		err = e.checkModels(ctx)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close frees the folder. An evaluation that has never run leaves nothing in it.
func (e *Eval) Close() {
	_ = e.lock.Close() // as the end of the process would
	if _, err := os.Stat(filepath.Join(e.Dir, idFile)); errors.Is(err, fs.ErrNotExist) {
		for _, name := range []string{path.Join(ledgerDir, e.id, budgetKey), path.Join(ledgerDir, e.id), ledgerDir, runsDir, lockFile, "."} {
			_ = os.Remove(filepath.Join(e.Dir, name)) // which spares a folder that holds anything else
		}
	}
}

func checkTasks(ctx context.Context, s *Suite, means trial.Means) error {
	for _, t := range s.Trials() {
		if t.Model != baselines[0] || t.Repeat > 1 {
			continue
		}
		if err := trial.Check(ctx, t.spec(Order{Trial: t}.newRunName()), means); err != nil {
			return blameOn(err, fmt.Sprintf("the task %s with the seed %d", t.Task.Name, *t.World.Seed), `change the task, or the suite's "seeds", "version" or "fast"`)
		}
	}
	return nil
}

func (e *Eval) checkModels(ctx context.Context) error {
	check := e.worker.Check
	if e.Cluster != nil {
		check = e.Cluster.Check
	}
	for _, t := range e.suite.Trials()[:len(e.suite.Models)] {
		if err := check(ctx, Order{Eval: e.id, Trial: t}); err != nil {
			return blameOn(err, "the model "+t.Model.Name, `pair it with another, as {"planner": M, "chooser": M}`)
		}
	}
	return nil
}

// blameOn names the part of a suite that has a mistake. The hint replaces one about the flags of a single run.
func blameOn(err error, part, hint string) error {
	mistake := fault.From(fmt.Errorf("%s cannot be played: %w", part, err))
	if mistake.Code == fault.BadArgument && strings.Contains(mistake.Hint, "--") {
		return mistake.WithHint("%s", hint)
	}
	return mistake
}

// openLedger gives the store the budget as the suite has it now. It refuses a store that lacks what has been spent.
func (e *Eval) openLedger(ctx context.Context) error {
	id, err := store.Folder(e.Dir).Get(ctx, idFile)
	if e.id = strings.TrimSpace(string(id)); fault.Is(err, fault.NotFound) {
		e.id = randomID()
	} else if err != nil {
		return err
	} else if _, err := newLedger(e.Store, e.id).spent(ctx); fault.Is(err, fault.NotFound) {
		return fault.New(fault.BadArgument, "the evaluation in %s has kept its spending elsewhere than in %s", e.Dir, e.Store).
			WithHint("go on with the --temporal and --evidence with which it began, or give another --out")
	} else if err != nil {
		return err
	}
	return putJSON(ctx, e.Store, path.Join(e.id, budgetKey), e.suite.Budget)
}

// Run plays the trials that are not decided. There are results even with an error, which says why it stopped early.
func (e *Eval) Run(ctx context.Context) (*Results, error) {
	if err := store.Folder(e.Dir).Put(ctx, idFile, []byte(e.id+"\n")); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(e.Dir, runsDir))
	if err != nil {
		return nil, err
	}
	runs := map[string][]string{}
	for _, entry := range entries {
		runs[trialOf(entry.Name())] = append(runs[trialOf(entry.Name())], entry.Name())
	}
	trials := e.suite.Trials()
	results := make([]Result, len(trials))
	var progressMu sync.Mutex
	announce := func(r Result) {
		progressMu.Lock()
		defer progressMu.Unlock()
		if e.Progress != nil {
			e.Progress(r)
		}
	}
	each(len(trials), cap(e.judges), func(i int) {
		if results[i] = e.recall(trials[i], runs[trials[i].ID()]); results[i].Status.settled() {
			announce(results[i])
		}
	})

	// The budget ends the trials that need it at once. After a trial that could not be played, the others finish.
	funded, exhaust := context.WithCancelCause(ctx)
	defer exhaust(nil)
	open, halt := context.WithCancelCause(ctx)
	defer halt(nil)
	each(len(trials), e.Parallel, func(i int) {
		t, ctx := trials[i], ctx
		if !t.Model.free() {
			ctx = funded
		}
		if results[i].Status.settled() || ctx.Err() != nil || open.Err() != nil {
			return
		}
		run, err := e.play(ctx, Order{e.id, t, len(runs[t.ID()]) + 1})
		if err != nil {
			if ctx.Err() == nil {
				halt(fmt.Errorf("the trial %s could not be played: %w", t.ID(), err))
			}
			return
		}
		if results[i] = e.judge(t, run, true); results[i].Ending == evidence.OverBudget {
			exhaust(results[i].Error)
		}
		announce(results[i])
	})
	summary, err := e.sumUp(context.WithoutCancel(ctx), results)
	return summary, cmp.Or(context.Cause(open), context.Cause(funded), err)
}

// each starts the calls in order, and has so many going at once.
func each(n, parallel int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(parallel)
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // none fails
}

// play returns the name of a new run in the evaluation's folder.
func (e *Eval) play(ctx context.Context, o Order) (string, error) {
	runs := filepath.Join(e.Dir, runsDir)
	if e.Cluster == nil {
		name, _, err := e.worker.play(ctx, o, runs)
		return name, err
	}
	name, err := e.Cluster.Play(ctx, o)
	if err != nil {
		return "", err
	} else if trial.CheckName(name) != nil || trialOf(name) != o.ID() {
		return "", fault.New(fault.Failed, "a worker has answered with the run %.80q", name).WithHint("run the same Golem on every machine")
	}
	e.judges <- struct{}{}
	defer func() { <-e.judges }()
	packed, err := e.Store.Get(context.WithoutCancel(ctx), runKey(e.id, name))
	if err == nil {
		err = unpack(packed, filepath.Join(runs, name))
	}
	return name, err
}
