package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/run/evidence"
	"github.com/golem/golem/internal/run/task"
	"github.com/golem/golem/internal/run/trial"
)

type runCmd struct {
	Name string `arg:"" optional:"" help:"The run's name, and so its folder (default: $RUN_ID)."`
	runChoices
	Out    string `default:"runs" placeholder:"DIR" help:"The folder that holds the runs (default: runs)."`
	Resume bool   `help:"Go on with a run that was stopped or killed, as it was configured."`
	Status string `placeholder:"ADDR" help:"Serve the status here, or off (default: 127.0.0.1:3078, or the next free port)."`
	JSON   bool   `help:"Print the outcome and the checks as a JSON object."`

	Audience audienceFlags `group:"Watching and filming" embed:""`

	ServerDir string       `group:"With --official" placeholder:"DIR" help:"The server's folder (default: servers/VERSION in the home)."`
	Install   installFlags `group:"With --official" embed:""`
	Launch    launchFlags  `group:"With --official" embed:""`
}

// runChoices are frozen into a run.
type runChoices struct {
	Task     string `placeholder:"TASK" help:"wooden-pickaxe, iron-pickaxe, diamond, survive-night, dragon, or a task file."`
	Practice bool   `xor:"world" help:"Play in a fresh practice world."`
	Official bool   `xor:"world" help:"Play in a fresh world of the official server, which is installed if need be."`
	Join     string `xor:"world" placeholder:"ADDRESS" help:"Play on a server that is running."`
	Fast     bool   `help:"Step the practice world as fast as the machine allows, and hold it while a model thinks."`
	Seed     *int64 `placeholder:"N" help:"Seed of the world (default: 1, or 8398967436125155523 with --official). Write a negative one as --seed=-5."`
	Version  string `placeholder:"V" help:"Version of the game (default: 1.16.5, or what a joined server has)."`
	Scenario string `placeholder:"NAME" help:"The practice world's scenario, such as combat-lab (default: the task's)."`
	Route    string `placeholder:"FILE" help:"Surveyed coordinates of the world."`
	Account  string `placeholder:"NAME" help:"Who joins, with --join (default: the default account)."`
	Planner  string `placeholder:"M" help:"A model of models.json, rules or random (default: $PLANNER_MODEL, else openai/gpt-6-astra, else the default model)."`
	Chooser  string `placeholder:"M" help:"A model of models.json, rules or random (default: typesafe/jev-1.13, else the default model)."`
}

// retiredVariables are those of other runners, with what does their work here.
var retiredVariables = [][2]string{
	{"MODEL_RELAY", "Golem needs no relay: give each provider in models.json its baseUrl, and an apiKey such as gcp-secret:RESOURCE"},
	{"DRAGON_SENSOR_URL", "Golem needs no sensor: it estimates the dragon's head from the packets of an unmodified server"},
}

func (c *runCmd) Run(ctx context.Context, e *env) error {
	for _, v := range retiredVariables {
		if os.Getenv(v[0]) != "" {
			e.warn(v[0] + " is ignored. " + v[1] + ".")
		}
	}
	name := cmp.Or(c.Name, os.Getenv("RUN_ID"))
	if name == "" {
		return fault.New(fault.BadArgument, "the run has no name").WithHint("write `golem run NAME --task TASK --practice`, or set RUN_ID")
	} else if err := trial.CheckName(name); err != nil {
		return err
	}
	dir := filepath.Join(c.Out, name)
	if err := c.Audience.resolve(c.Fast); err != nil {
		return err
	}
	outcome, err := c.play(ctx, e, dir)
	if outcome.Ending == "" {
		return err
	} else if err != nil {
		e.warn(fault.From(err).Line())
	}
	flawed := err != nil
	if c.Audience.Record && ctx.Err() == nil {
		if _, err := e.film(ctx, dir, "", c.JSON); err != nil {
			e.warn(fault.From(err).Line())
			flawed = true
		}
	}
	report, err := e.judge(dir)
	if err != nil {
		return err
	}
	if c.JSON {
		err = e.printJSON(map[string]any{"dir": dir, "outcome": outcome, "verification": report})
	} else {
		fmt.Fprintf(e.out, "\nThe evidence is in %s, with report.html to read.\n", dir)
		err = e.printReport(report)
	}
	if outcome.Error != nil {
		e.warn(fmt.Sprintf("%s (blame: %s): %s", outcome.Ending, outcome.Blame, outcome.Error.Line()))
	}
	if !outcome.Ending.Final() {
		again := "golem run " + name + " --resume"
		if c.Out != "runs" {
			again += fmt.Sprintf(" --out %q", c.Out)
		}
		e.warn("to go on: " + again)
	}
	if err == nil && (!report.Won || flawed) {
		return errShown
	}
	return err
}

func (c *runCmd) play(ctx context.Context, e *env, dir string) (_ evidence.Outcome, err error) {
	means := trial.Means{Home: e.home, Order: c.Install.order(c.ServerDir, ""), Launch: c.Launch.launch(), Status: cmp.Or(c.Status, trial.DefaultStatus)}
	if c.Status == "off" {
		means.Status = ""
	}
	if !c.JSON {
		means.Progress = e.narrate
	}
	dismiss, err := c.Audience.admit(e, dir, &means)
	if err != nil {
		return evidence.Outcome{}, err
	}
	defer func() { err = cmp.Or(err, dismiss()) }()
	if c.Resume && c.runChoices != (runChoices{}) {
		return evidence.Outcome{}, fault.New(fault.BadArgument, "a resumed run keeps its task, world and models").WithHint("leave out those flags")
	} else if c.Resume {
		return trial.Resume(ctx, dir, means)
	}
	spec, err := c.spec(dir)
	if err != nil {
		return evidence.Outcome{}, err
	}
	if c.Official && !c.JSON {
		e.warn("starting the official server; the first time, it is downloaded")
	}
	return trial.Run(ctx, spec, means)
}

func (c runChoices) spec(dir string) (spec trial.Spec, err error) {
	spec = trial.Spec{
		Dir: dir, Planner: cmp.Or(c.Planner, os.Getenv("PLANNER_MODEL")), Chooser: c.Chooser,
		World: evidence.World{Version: c.Version, Seed: c.Seed, Scenario: c.Scenario, Fast: c.Fast, Address: c.Join, Account: c.Account},
	}
	switch {
	case c.Practice:
		spec.World.Kind = evidence.Practice
	case c.Official:
		spec.World.Kind = evidence.Official
	case c.Join != "":
		spec.World.Kind = evidence.Joined
	}
	if c.Task == "" {
		return spec, fault.New(fault.BadArgument, "the run has no task").WithHint("give --task with one of %v, or a file", task.Names())
	}
	if spec.Task, err = task.Load(c.Task); err == nil && c.Route != "" {
		spec.Route, err = task.LoadRoute(c.Route)
	}
	return spec, err
}

// narrate prints a line for each event that a person would want to follow.
func (e *env) narrate(event evidence.Event, status trial.Status) {
	var line string
	switch d := event.Data.(type) {
	case *evidence.Join:
		line = fmt.Sprintf("joined %s (%s); planner %s, chooser %s", d.Version, status.Label, status.Planner, status.Chooser)
		if status.URL != "" {
			line += "; status at " + status.URL
		}
	case *evidence.Reply:
		if d.Error != nil {
			line = fmt.Sprintf("the %s failed: %s", d.Role, d.Error.Message)
		}
	case *evidence.Plan:
		line = "plan: " + d.Objective
	case *evidence.Choice:
		line = "> " + d.ID
	case *evidence.Result:
		if line = "  " + d.Summary; d.Error != nil {
			line = "  failed: " + d.Summary
		}
	case *evidence.Death:
		line = "died: " + d.Message
	case *evidence.DragonDeath:
		line = "the dragon is dead"
	case *evidence.Exit:
		line = "through the exit portal"
	case *evidence.Resume:
		line = "resumed after a pause of " + evidence.Clock(d.PausedMS)
	}
	if line != "" {
		fmt.Fprintf(e.out, "%9s  %s\n", evidence.Clock(event.GameMS), oneLine(line))
	}
}
