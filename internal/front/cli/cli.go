// Package cli is the command line: one file for each command, which only translates.
package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/home"
	"github.com/golem/golem/internal/run/evidence"
)

// The exit statuses.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

type commands struct {
	Home    string `placeholder:"DIR" help:"Folder of settings and state (default: $GOLEM_HOME, or golem in your configuration folder)."`
	Verbose bool   `help:"Log details to standard error."`

	Demo     demoCmd     `cmd:"" help:"Watch a bot go from nothing to an iron pickaxe and a hut, in the practice world."`
	Init     initCmd     `cmd:"" help:"Write a working home: a model, a token and your game server."`
	Accounts accountsCmd `cmd:"" help:"List, add and remove the accounts that bots play with."`
	Chat     chatCmd     `cmd:"" help:"Give a model a bot or the server's console, for one request or a conversation."`
	MCP      mcpCmd      `cmd:"" name:"mcp" help:"Offer the tools to an MCP client, on standard input and output."`
	Serve    serveCmd    `cmd:"" help:"Serve the page, the HTTP API, the commands in the game and the workflows."`
	Tools    toolsCmd    `cmd:"" help:"List the tools and their arguments."`
	Call     callCmd     `cmd:"" help:"Call a tool on the running golem serve."`
	Policy   policyCmd   `cmd:"" help:"Ask what permissions.json permits."`
	Audit    auditCmd    `cmd:"" help:"Print the end of the audit log: who did what, and whether it worked."`
	Run      runCmd      `cmd:"" help:"Have a planner and a chooser play a task, and keep the evidence."`
	Verify   verifyCmd   `cmd:"" help:"Check the evidence of a run."`
	Video    videoCmd    `cmd:"" help:"Film a run from its packets, with and without a banner."`
	Report   reportCmd   `cmd:"" help:"Write a run's report.html again."`
	Eval     evalCmd     `cmd:"" help:"Compare models on tasks and seeds, under one budget."`
	Worker   workerCmd   `cmd:"" help:"Play the trials of evaluations on other machines, through Temporal."`
	Server   serverCmd   `cmd:"" help:"Install or start the official server."`
	Practice practiceCmd `cmd:"" help:"Run the practice world alone: a small survival server."`
	Doctor   doctorCmd   `cmd:"" help:"Try the home, the models and a game server, and name the setting behind each failure."`
	Selftest selftestCmd `cmd:"" help:"Test Golem against a game server, in a box in its sky, and report what differs."`
	Version  versionCmd  `cmd:"" help:"Print Golem's version."`
	Help     helpCmd     `cmd:"" help:"Show the commands, or the flags of one."`

	Completion kongplete.InstallCompletions `cmd:"" help:"Print the lines that make your shell complete Golem's commands: bash, zsh or fish."`
}

// env is what a command gets of the outside. Its Run method takes one, and a context.
type env struct {
	in       io.Reader
	out, err io.Writer
	// home is an absolute path, which need not exist.
	home string
	log  *slog.Logger
}

// errShown ends a command that has already printed its failure.
var errShown = errors.New("the failure has been shown")

// Main runs the command in args until it ends or the context does, and returns the exit status.
func Main(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case slices.Equal(args, []string{"--version"}): // not a global flag, since commands have one for the game's version
		args = []string{"version"}
	}
	var (
		root   commands
		helped bool
	)
	parser := kong.Must(&root,
		kong.Name("golem"),
		kong.Description("Golem puts a language model into Minecraft Java Edition. Begin with `golem demo`."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(out, errOut),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	// The shell asks for completions by running the program with COMP_LINE set.
	if kongplete.Complete(parser); helped {
		return succeeded
	}
	parsed, err := parser.Parse(args)
	if helped {
		return succeeded
	} else if err != nil {
		fmt.Fprintf(errOut, "golem: %s; see `golem --help`\n", printable(err.Error()))
		return misused
	}

	level := slog.LevelWarn
	if root.Verbose {
		level = slog.LevelDebug
	}
	e := &env{in: in, out: out, err: errOut, log: slog.New(slog.NewTextHandler(errOut, &slog.HandlerOptions{Level: level}))}
	if e.home, err = home.Find(root.Home); err == nil {
		err = parsed.Run(e)
	}
	if err == nil {
		return succeeded
	}
	if !errors.Is(err, errShown) {
		e.warn(fault.From(err).Line())
	}
	return failed
}

// text is standard input as UTF-8, though PowerShell may pipe it with a byte-order mark.
func (e *env) text() io.Reader {
	return transform.NewReader(e.in, encodings.BOMOverride(transform.Nop))
}

func (e *env) warn(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(e.err, "golem:", printable(line))
	}
}

func (e *env) printJSON(value any) error {
	enc := json.NewEncoder(e.out)
	enc.SetEscapeHTML(false)
	return enc.Encode(value)
}

// printable keeps what a model, a server or a player wrote from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"Such as run, or server start."`
}

func (c *helpCmd) Run(parsed *kong.Context) error {
	asked, err := kong.Trace(parsed.Kong, c.Command)
	if err != nil || asked.Error != nil {
		return fault.New(fault.BadArgument, "%w", cmp.Or(err, asked.Error)).WithHint("see `golem help`")
	}
	return asked.PrintUsage(false)
}

type versionCmd struct{}

func (versionCmd) Run(e *env) error {
	_, err := fmt.Fprintln(e.out, "golem", version())
	return err
}

func version() string { return evidence.ThisBuild().Version }
