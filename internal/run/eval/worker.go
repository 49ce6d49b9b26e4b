package eval

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/budget"
	"github.com/golem/golem/internal/run/eval/store"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/trial"
	"github.com/golem/golem/internal/server/official"
	"github.com/golem/golem/internal/settings"
)

// Worker plays trials in this process, with the models and keys of its own home. It is safe for concurrent use.
type Worker struct {
	// Means needs no Account: each run gets one within the home's budget and the evaluation's.
	Means trial.Means
	Store store.Store
	// Say hears of each run that Deliver begins and ends.
	Say func(line string)

	ledgers sync.Map // by evaluation
	// serverMu is for the official server, whose folder and ports serve one world at a time.
	serverMu sync.Mutex
}

// Check returns what would keep an order from being played here. It calls no model.
func (w *Worker) Check(ctx context.Context, o Order) error {
	means, err := w.means(ctx, o)
	if err == nil {
		err = trial.Check(ctx, o.spec(o.newRunName()), means)
	}
	if err != nil || o.World.Kind != evidence.Official {
		return err
	}
	w.serverMu.Lock()
	defer w.serverMu.Unlock()
	order := means.Order
	order.Version, order.Dir = o.World.Version, cmp.Or(order.Dir, official.DirIn(means.Home, o.World.Version))
	installed, err := official.Install(ctx, order)
	if err == nil {
		_, err = installed.FindJava(ctx, means.Launch.Java)
	}
	return err
}

// Delivery names a run that is in the store.
type Delivery struct {
	Run    string          `json:"run"`
	Ending evidence.Ending `json:"ending"`
}

// Deliver plays an order, and puts its run into the store.
func (w *Worker) Deliver(ctx context.Context, o Order) (Delivery, error) {
	scratch, err := os.MkdirTemp("", "golem-trial-")
	if err != nil {
		return Delivery{}, err
	}
	defer os.RemoveAll(scratch)
	name, outcome, err := w.play(ctx, o, scratch)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Delivery{}, err
	}
	packed, err := pack(filepath.Join(scratch, name))
	if err == nil {
		err = w.Store.Put(ctx, runKey(o.Eval, name), packed)
	}
	if err != nil {
		return Delivery{}, err
	}
	w.Say(fmt.Sprintf("%s: %s", name, outcome.Ending))
	return Delivery{name, outcome.Ending}, nil
}

// play makes a new run in a folder of runs.
func (w *Worker) play(ctx context.Context, o Order, runs string) (name string, outcome evidence.Outcome, err error) {
	means, err := w.means(ctx, o)
	if err != nil {
		return "", outcome, err
	}
	if o.World.Kind == evidence.Official {
		w.serverMu.Lock()
		defer w.serverMu.Unlock()
	}
	name = o.newRunName()
	if err := w.Store.Put(ctx, path.Join(o.Eval, begunKeys, name), []byte("\n")); err != nil {
		return "", outcome, err
	}
	if w.Say != nil {
		w.Say(name + ": begun")
	}
	outcome, err = trial.Run(ctx, o.spec(filepath.Join(runs, name)), means)
	return name, outcome, err
}

func (t Trial) spec(dir string) trial.Spec {
	return trial.Spec{Dir: dir, Task: t.Task, World: t.World, Planner: t.Model.Planner, Chooser: t.Model.Chooser}
}

// means also refuses what no suite could have ordered, since an order may come from another machine.
func (w *Worker) means(ctx context.Context, o Order) (trial.Means, error) {
	if fresh := o.World.Kind == evidence.Practice || o.World.Kind == evidence.Official; !fresh || o.Task == nil || o.World.Seed == nil || trial.CheckName(o.Eval) != nil {
		return trial.Means{}, fault.New(fault.BadArgument, "the order is for no trial of a suite").WithHint("run the same Golem on every machine")
	}
	known, _ := w.ledgers.LoadOrStore(o.Eval, newLedger(w.Store, o.Eval))
	pool := known.(*ledger)
	if _, err := pool.spent(ctx); fault.Is(err, fault.NotFound) {
		return trial.Means{}, fault.New(fault.NotFound, "a worker does not find the evaluation in %s", w.Store).
			WithHint("--evidence must lead to the same folder or bucket on every machine")
	} else if err != nil {
		return trial.Means{}, err
	}
	server, err := settings.LoadServer(w.Means.Home)
	means := w.Means
	means.Account = budget.New(means.Home, server.Budget).RunIn(pool)
	return means, err
}
