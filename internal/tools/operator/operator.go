// Package operator holds the tools with which a model runs a server, and tells the policy what each call
// would do.
package operator

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mc/rcon"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/settings"
)

// CommandFailed is the code of a command that the server has turned down.
const CommandFailed fault.Code = "command_failed"

// maxOutput is how many bytes of a command's output a model is given.
const maxOutput = 16 << 10

var operatorMode = []tool.Mode{tool.Operator}

// Console is the server, as [console.Console] reaches it.
type Console interface {
	Run(ctx context.Context, command string) (string, error)
	PlayerState(ctx context.Context, name string) (console.PlayerState, error)
}

// Game is the tools that act on a server.
type Game struct {
	console Console
	reasons []settings.ReasonTemplate
	tools   []*tool.Tool
	// orders gives, by a tool's name, what a call to it would send.
	orders map[string]func(*tool.Call) (order, error)
}

// NewGame returns the tools for one server.
func NewGame(server Console, reasons []settings.ReasonTemplate) *Game {
	g := &Game{console: server, reasons: reasons, orders: map[string]func(*tool.Call) (order, error){}}
	g.addBasics()
	g.addBlocks()
	g.addEntities()
	g.addModeration()
	return g
}

// Tools are for a gate that checks them by [Game.Action].
func (g *Game) Tools() []*tool.Tool { return g.tools }

// order is the one command that a call comes to. The policy and the tool get it from the same function,
// so what is judged is what is sent.
type order struct {
	command string
	// dimension, if set, is where the command runs.
	dimension string
	// variant, if set, is the last segment of the tool's node.
	variant string
}

var dimensionName = regexp.MustCompile(`^(?:[a-z0-9_.-]+:)?[a-z0-9_./-]+$`)

func (o order) line() string {
	if o.dimension == "" {
		return o.command
	}
	return "execute in " + o.dimension + " run " + o.command
}

func (o order) check() error {
	switch line := o.line(); {
	case o.dimension != "" && !dimensionName.MatchString(o.dimension):
		return fault.New(fault.BadArgument, "%.64q is not a dimension", o.dimension).WithHint("write overworld, the_nether, the_end or a namespaced id")
	case strings.TrimSpace(strings.ReplaceAll(line, "/", "")) == "":
		return fault.New(fault.BadArgument, "the command is empty").WithHint("give one, such as time set day")
	case strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' }):
		return fault.New(fault.BadArgument, "the command holds a line break or another control character").WithHint("send one command at a time, on one line")
	case len(line) > rcon.MaxCommand:
		return fault.New(fault.BadArgument, "the command has %d bytes, and RCON carries at most %d", len(line), rcon.MaxCommand).
			WithHint("split it into several commands")
	}
	return nil
}

// words joins those that were given.
func words(all ...string) string {
	var given []string
	for _, word := range all {
		if word = strings.TrimSpace(word); word != "" {
			given = append(given, word)
		}
	}
	return strings.Join(given, " ")
}

// describe records how a tool's arguments become its order.
func describe[A any](g *Game, name string, write func(tool.Caller, A) (order, error)) {
	g.orders[name] = func(call *tool.Call) (order, error) {
		var args A
		if err := json.Unmarshal(call.Arguments, &args); err != nil {
			return order{}, fault.New(fault.BadArgument, "%s: %w", name, err)
		}
		o, err := write(call.Caller, args)
		if err != nil {
			return order{}, err
		}
		return o, o.check()
	}
}

// add makes a tool that sends one command and returns its output.
func add[A any](g *Game, spec tool.Spec, write func(tool.Caller, A) (order, error)) {
	spec.Modes = operatorMode
	describe(g, spec.Name, write)
	g.tools = append(g.tools, tool.New(spec, func(ctx context.Context, call *tool.Call, _ A) (tool.Result, error) {
		o, err := g.orders[spec.Name](call)
		if err != nil {
			return tool.Result{}, err
		}
		return g.send(ctx, o.line())
	}))
}

type commandOutput struct {
	Command string `json:"command"`
	Output  string `json:"output"`
	// Omitted is how many more bytes there were.
	Omitted int `json:"omitted,omitempty"`
}

func (g *Game) send(ctx context.Context, command string) (tool.Result, error) {
	output, err := g.console.Run(ctx, command)
	if err != nil {
		return tool.Result{}, err
	}
	shown := strings.ToValidUTF8(output[:min(len(output), maxOutput)], "")
	result := tool.Result{
		Data:      commandOutput{Command: command, Output: shown, Omitted: max(0, len(output)-maxOutput)},
		Untrusted: output != "", // names of players, mobs and items, and what signs say
	}
	switch {
	case console.Rejected(output):
		return result, fault.New(CommandFailed, "the server turned the command down").WithHint("its output says why; `help NAME` gives a command's syntax")
	case output == "":
		result.Text = "The command was sent, and printed nothing."
	}
	return result, nil
}
