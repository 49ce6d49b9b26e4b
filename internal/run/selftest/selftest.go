// Package selftest holds Golem to a server's answers. It stages small scenes by commands, inside a closed box
// in the sky, has a bot play each one, and asks the server over RCON what came of it.
//
// Only commands and arguments that every supported version reads alike are used. Whatever happens, the box
// is taken down and the player put back; if that cannot be done, the report lists the commands that would.
package selftest

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/body/record"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/server/console"
)

// Differs is the code of a check in which the server did not answer as Golem expects.
const Differs fault.Code = "server_differs"

// Config says where and what to test.
type Config struct {
	// Address is the game's, and Version is detected if it is empty.
	Address, Version string
	Dialer           proto.Dialer
	// Player must be off the server, and carry nothing.
	Player bot.Config
	RCON   console.Config
	// At is the middle of the area's floor.
	At geom.Pos
	// Only keeps the checks whose group or name is one of these. Empty keeps all.
	Only []string
	// Dragon adds the End, which cannot be put back.
	Dragon bool

	// Packets gets a recording of the connection, and Commands each command with its answer.
	Packets, Commands io.Writer
	// Observe hears of each check as it ends.
	Observe func(Result)
}

// Verdict is how a check ended.
type Verdict string

// The verdicts.
const (
	Pass Verdict = "ok"
	Fail Verdict = "fail"
	// Skip means that the test had been stopped, or had lost its player.
	Skip Verdict = "skip"
)

// Result is the outcome of one check.
type Result struct {
	Group   string  `json:"group"`
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// FromTick and ToTick find the check, with its staging, in the traces.
	FromTick int        `json:"fromTick"`
	ToTick   int        `json:"toTick"`
	Code     fault.Code `json:"code,omitempty"`
	Detail   string     `json:"detail,omitempty"`
}

// Report is the outcome of a whole test.
type Report struct {
	// Golem is for the caller to fill in, with its own version. Version is the game's.
	Golem   string `json:"golem"`
	Version string `json:"version"`
	// Brand is what the server calls its software.
	Brand   string   `json:"brand"`
	Results []Result `json:"results"`
	// Lab is set once the dragon has been fought.
	Lab *Lab `json:"lab,omitempty"`
	// Undone are the commands that are still needed to put the server back.
	Undone []string `json:"undone,omitempty"`
}

// Count returns how many checks had a verdict.
func (r Report) Count(verdict Verdict) (n int) {
	for _, result := range r.Results {
		if result.Verdict == verdict {
			n++
		}
	}
	return n
}

type check struct {
	group, name string
	play        func(*scene)
}

// plan returns the checks that need the area, and those that take the player off the server and so come last.
func (c Config) plan() (staged, parting []check, err error) {
	staged = slices.Concat(movementChecks(), diggingChecks(), buildingChecks, craftingChecks, containerChecks(), portalChecks, operatorChecks)
	if c.Dragon {
		staged = append(staged, dragonChecks...)
	}
	all := slices.Concat(staged, partingChecks)
	for _, name := range c.Only {
		if !slices.ContainsFunc(all, func(k check) bool { return k.group == name || k.name == name }) {
			var groups []string
			for _, k := range all {
				groups = append(groups, k.group)
			}
			return nil, nil, fault.New(fault.BadArgument, "there is no check or group called %.60q", name).
				WithHint("give a name from the table, or one of %s", strings.Join(slices.Compact(groups), ", "))
		}
	}
	unwanted := func(k check) bool {
		return len(c.Only) > 0 && !slices.Contains(c.Only, k.group) && !slices.Contains(c.Only, k.name)
	}
	return slices.DeleteFunc(staged, unwanted), slices.DeleteFunc(slices.Clone(partingChecks), unwanted), nil
}

// Validate refuses what can be refused without a server.
func (c Config) Validate() error {
	_, _, err := c.plan()
	return errors.Join(err, checkPlace(c.At))
}

// Run tests a server. An error means that it could not begin, or could not keep its trace.
func Run(ctx context.Context, config Config) (report Report, err error) {
	if err := config.Validate(); err != nil {
		return report, err
	}
	r := &rig{Config: config, server: console.New(config.RCON), name: config.Player.Name}
	defer r.server.Close()
	if _, err := r.server.PlayerState(ctx, r.name); err == nil {
		return report, fault.New(fault.Busy, "%s is playing on the server, and would be kicked", r.name).WithHint("give another name with --account")
	} else if !fault.Is(err, fault.NotFound) {
		return report, err
	}
	trace := record.NewWriter(config.Packets)
	defer func() {
		r.leave()
		err = errors.Join(err, trace.Close())
		report = r.report
	}()
	if err := r.join(ctx, trace); err != nil {
		return report, err
	}
	if err := r.admit(ctx); err != nil {
		return report, err
	}
	staged, parting, _ := config.plan()
	err = r.attempt(ctx, func(s *scene) { s.claim(overworld) })
	if err != nil {
		staged, parting = nil, nil
	}
	for _, k := range staged {
		r.runIf(ctx, r.bot.Err() == nil, k)
	}
	r.restore(ctx)
	// A player who is gone may have been banned by someone else, which must not be lifted.
	present := r.bot.Err() == nil
	for _, k := range parting {
		r.runIf(ctx, present, k)
	}
	return report, err
}

func (r *rig) runIf(ctx context.Context, possible bool, k check) {
	if possible && ctx.Err() == nil {
		r.run(ctx, k)
	} else {
		r.note(Result{Group: k.group, Name: k.name, Verdict: Skip})
	}
}

func (r *rig) run(ctx context.Context, k check) {
	result := Result{Group: k.group, Name: k.name, Verdict: Pass, FromTick: r.tick()}
	r.log("# %s: %s", k.group, k.name)
	if err := r.attempt(ctx, k.play); err != nil {
		f := fault.From(err)
		if result.Verdict, result.Code, result.Detail = Fail, f.Code, f.Message; ctx.Err() != nil {
			result.Verdict = Skip
		}
	}
	result.ToTick = r.tick()
	r.note(result)
}

func (r *rig) note(result Result) {
	r.report.Results = append(r.report.Results, result)
	r.Observe(result)
}

// restore is a check too, which not even a cancel leaves out.
func (r *rig) restore(ctx context.Context) {
	const patience = 3 * time.Minute
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	r.report.Undone = r.undoing()
	r.run(ctx, check{"cleanup", "all is put back", (*scene).putBack})
}
