package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/golem/golem/internal/accounts"
	"github.com/golem/golem/internal/body/bot"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/geom"
	"github.com/golem/golem/internal/mc/proto"
	"github.com/golem/golem/internal/run/selftest"
	"github.com/golem/golem/internal/secret"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/settings"
)

type selftestCmd struct {
	Address      string   `arg:"" help:"The game server."`
	RCON         string   `name:"rcon" placeholder:"ADDR" help:"Its RCON (default: server.rconAddress, with server.rconPassword)."`
	RCONPassword string   `name:"rcon-password" placeholder:"P" help:"RCON's password, or env:NAME or file:PATH."`
	At           []int    `default:"512,200,-512" placeholder:"X,Y,Z" help:"A place in the open sky for the test area (default: ${default}). Write a negative x as --at=-9,200,0."`
	Only         []string `placeholder:"NAME" sep:"none" help:"Run only this group or check. Repeatable."`
	Dragon       bool     `help:"Stage the combat lab too, which kills the world's dragon for good."`
	Yes          bool     `help:"Agree to the changes without being asked."`
	Account      string   `default:"GolemTest" placeholder:"NAME" help:"A saved account or an offline name, whose player carries nothing (default: ${default})."`
	Version      string   `placeholder:"V" help:"The game's version, for a server that hides it."`
	Out          string   `placeholder:"DIR" help:"A new folder for the report and the traces (default: selftest-DATE-TIME)."`
	JSON         bool     `help:"Print the report as a JSON object, in place of the table."`
}

func (c *selftestCmd) Run(ctx context.Context, e *env) error {
	config, err := c.configure(ctx, e)
	if err == nil {
		err = c.consent(ctx, e, config)
	}
	if err != nil {
		return err
	}
	dir := cmp.Or(c.Out, time.Now().Format("selftest-20060102-150405"))
	folder, err := selftest.NewFolder(dir)
	if err != nil {
		return err
	}
	table := e.out
	if c.JSON {
		table = io.Discard
	}
	config.Packets, config.Commands, config.Observe = folder.Packets, folder.Commands, func(r selftest.Result) { printResult(table, r) }
	report, err := selftest.Run(ctx, config)
	report.Golem = version()
	if err = errors.Join(err, folder.Close(report)); len(report.Undone) > 0 {
		e.warn("Go to the area, so that it is loaded, and finish putting the server back with:\n" + strings.Join(report.Undone, "\n"))
	}
	if err != nil {
		return err
	}
	if printSummary(table, report, dir); c.JSON {
		err = e.printJSON(report)
	}
	if ctx.Err() != nil {
		return fault.New(fault.Cancelled, "the selftest was stopped")
	} else if n := report.Count(selftest.Pass); n < len(report.Results) {
		return fault.New(selftest.Differs, "%d of %d checks did not pass", len(report.Results)-n, len(report.Results)).WithHint("attach %s to a bug report", dir)
	}
	return err
}

func (c *selftestCmd) configure(ctx context.Context, e *env) (config selftest.Config, err error) {
	if len(c.At) != 3 {
		return config, fault.New(fault.BadArgument, "--at takes three numbers").WithHint("write it like --at 512,200,-512")
	}
	config = selftest.Config{Address: c.Address, Version: c.Version, At: geom.P(c.At[0], c.At[1], c.At[2]), Only: c.Only, Dragon: c.Dragon}
	if err := config.Validate(); err != nil {
		return config, err
	}
	if config.RCON, err = c.console(ctx, e); err != nil {
		return config, err
	}
	config.Player, err = accounts.Store{Home: e.home}.Identify(ctx, c.Account)
	config.Player.Log = e.log
	return config, err
}

// console gives the home's password only to the home's address.
func (c *selftestCmd) console(ctx context.Context, e *env) (config console.Config, err error) {
	const (
		defaultPort = 25575
		// A server that is generating the land under the area answers late.
		patience = time.Minute
	)
	typed, source := c.RCON, secret.Parse(c.RCONPassword, ".")
	if typed == "" {
		server, err := settings.LoadServer(e.home)
		if err != nil {
			return config, err
		}
		if typed = server.RCONAddress; c.RCONPassword == "" {
			source = server.RCONPassword
		}
	}
	password, err := source.Resolve(ctx)
	if err != nil {
		return config, err
	} else if typed == "" || password.Reveal() == "" {
		return config, fault.New(fault.BadArgument, "the selftest needs the server's RCON").WithHint("give --rcon HOST:PORT and --rcon-password env:NAME")
	}
	address, err := proto.ParseAddress(typed)
	address.Port = cmp.Or(address.Port, defaultPort)
	return console.Config{Address: address.String(), Password: password.Reveal(), Timeout: patience}, err
}

func (c *selftestCmd) consent(ctx context.Context, e *env, config selftest.Config) error {
	areas := selftest.Areas(config.At)
	fmt.Fprintf(e.err, "The selftest builds in two boxes on %s, if they hold only air, and empties them again:\n  %v\n  %v\n", cell(c.Address), areas[0], areas[1])
	fmt.Fprintf(e.err, "It has %s join, gives them things, moves them, and last kicks, bans and pardons them.\n", cell(config.Player.Name))
	if c.Dragon {
		fmt.Fprintln(e.err, "It also KILLS THE ENDER DRAGON and damages its island. That cannot be undone.")
	}
	if c.Yes {
		return nil
	}
	fmt.Fprint(e.err, "Type yes to agree: ")
	select {
	case answer := <-e.readLines(ctx):
		if strings.EqualFold(strings.TrimSpace(answer), "yes") {
			return nil
		}
	case <-ctx.Done():
	}
	return fault.New(fault.Cancelled, "nothing was changed").WithHint("choose another place with --at, or agree with --yes")
}

func printResult(w io.Writer, r selftest.Result) {
	line := fmt.Sprintf("%-4s  %-10s  %-38s %6.1f s  %s", shown(r.Verdict), r.Group, r.Name, float64(r.ToTick-r.FromTick)/bot.TicksPerSecond, cell(r.Detail))
	fmt.Fprintln(w, strings.TrimSpace(line))
}

func printSummary(w io.Writer, report selftest.Report, dir string) {
	if report.Lab != nil {
		fmt.Fprintf(w, "\nA lab result, and no full run:\nbed  damage  expected  dragon's health  player's health\n")
		for i, bed := range report.Lab.Beds {
			fmt.Fprintf(w, "%3d  %6.1f  %8.1f  %15.1f  %15.1f\n", i+1, bed.Damage, bed.Expected, bed.DragonHealth, bed.PlayerHealth)
		}
	}
	fmt.Fprintf(w, "\n%d passed, %d failed and %d were skipped, on %.40q %s. The report and the traces are in %s.\n",
		report.Count(selftest.Pass), report.Count(selftest.Fail), report.Count(selftest.Skip), report.Brand, report.Version, dir)
}
