package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/eval/scoreboard"
	"github.com/golem/golem/internal/run/eval/store"
	"github.com/golem/golem/internal/run/trial"
)

type evalCmd struct {
	Suite    string `arg:"" help:"A suite's file, or sample, which needs no model."`
	Out      string `placeholder:"DIR" help:"The folder of the results and the evidence. Trials that are decided there are kept (default: evals/SUITE)."`
	Parallel uint16 `placeholder:"N" help:"The most trials at once (default: one for each processor, or 500 with --temporal)."`
	Check    bool   `help:"Look for mistakes in the suite and its models, and play nothing."`
	JSON     bool   `help:"Print the results as a JSON object."`

	Cluster  clusterFlags  `group:"On many machines" embed:""`
	Patience time.Duration `group:"On many machines" default:"20s" placeholder:"TIME" help:"How long a worker may be silent before its trials go to another (default: 20s)."`
	Server   officialFlags `group:"For a suite on the official server" embed:""`
}

type clusterFlags struct {
	Temporal  string `placeholder:"ADDR" help:"The Temporal server, such as 127.0.0.1:7233."`
	Evidence  string `placeholder:"PLACE" help:"A folder that all the machines share, or s3://BUCKET/PREFIX."`
	Namespace string `default:"default" placeholder:"NAME" help:"Temporal's namespace (default: default)."`
	Queue     string `default:"golem" placeholder:"NAME" help:"Temporal's task queue (default: golem)."`
}

func (f clusterFlags) open(ctx context.Context, e *env, patience time.Duration) (eval.Cluster, store.Store, error) {
	if f.Temporal == "" || f.Evidence == "" {
		return nil, nil, fault.New(fault.BadArgument, "many machines take both --temporal and --evidence").
			WithHint("write --temporal HOST:7233 --evidence FOLDER, or --evidence s3://BUCKET/PREFIX")
	}
	shared, err := store.Open(f.Evidence)
	if err != nil {
		return nil, nil, err
	}
	cluster, err := eval.Dial(ctx, eval.Queue{Address: f.Temporal, Namespace: f.Namespace, Name: f.Queue, Patience: patience}, e.log)
	return cluster, shared, err
}

type officialFlags struct {
	ServerDir string `placeholder:"DIR" help:"The server's folder (default: servers/VERSION in the home)."`
	installFlags
	launchFlags
}

func (f officialFlags) means(e *env) trial.Means {
	return trial.Means{Home: e.home, Order: f.order(f.ServerDir, ""), Launch: f.launch()}
}

func (c *evalCmd) Run(ctx context.Context, e *env) error {
	suite, err := eval.Load(c.Suite)
	if err != nil {
		return err
	}
	bar := newProgress(e.err, len(suite.Trials()))
	options := eval.Options{Dir: cmp.Or(c.Out, filepath.Join("evals", suite.Name)), Means: c.Server.means(e), Parallel: int(c.Parallel), Progress: bar.add}
	if c.Cluster.Temporal != "" || c.Cluster.Evidence != "" {
		if c.Patience < time.Second {
			return fault.New(fault.BadArgument, "--patience must be 1s or more")
		} else if options.Cluster, options.Store, err = c.Cluster.open(ctx, e, c.Patience); err != nil {
			return err
		}
		defer options.Cluster.Close()
		e.warn("waiting for a `golem worker` on the queue " + c.Cluster.Queue + " to check the models")
	}
	evaluation, err := eval.Open(ctx, suite, options)
	if err != nil {
		return err
	}
	defer evaluation.Close()
	if c.Check {
		_, err := fmt.Fprintf(e.out, "No mistake was found in the %d trials.\n", bar.total)
		return err
	}
	bar.start()
	results, stopped := evaluation.Run(ctx)
	if bar.stop(); results == nil {
		return stopped
	}
	err = errors.Join(scoreboard.Write(options.Dir, results), c.print(e, results, options.Dir))
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return fault.New(fault.Cancelled, "the evaluation was interrupted").WithHint("repeat the command to go on")
	case stopped == nil && !results.Complete():
		return errShown
	}
	return stopped
}

func (c *evalCmd) print(e *env, results *eval.Results, dir string) error {
	if c.JSON {
		return e.printJSON(results)
	}
	lines := []string{printable(scoreboard.Table(results))}
	for _, line := range append([]string{scoreboard.Spending(results)}, results.Notes...) {
		if line != "" {
			lines = append(lines, oneLine(line))
		}
	}
	_, err := fmt.Fprintf(e.out, "%s\nThe plots and each trial's evidence: %s\n", strings.Join(lines, "\n"), filepath.Join(dir, scoreboard.PageFile))
	return err
}

type workerCmd struct {
	Cluster  clusterFlags  `embed:""`
	Parallel uint16        `placeholder:"N" help:"The most trials at once (default: one for each processor)."`
	Server   officialFlags `group:"For suites on the official server" embed:""`
}

func (c *workerCmd) Run(ctx context.Context, e *env) error {
	cluster, shared, err := c.Cluster.open(ctx, e, 0)
	if err != nil {
		return err
	}
	defer cluster.Close()
	parallel := cmp.Or(int(c.Parallel), runtime.GOMAXPROCS(0))
	e.warn(fmt.Sprintf("taking trials from the queue %s, %d at once; their evidence goes to %s", c.Cluster.Queue, parallel, shared))
	return cluster.Serve(ctx, &eval.Worker{Means: c.Server.means(e), Store: shared, Say: func(line string) { e.warn(line) }}, parallel)
}
