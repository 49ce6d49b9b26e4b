package operator

import (
	"context"
	"strings"
	"time"

	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/audit"
	"github.com/golem/golem/internal/mind/tool"
	"github.com/golem/golem/internal/server/console"
	"github.com/golem/golem/internal/settings"
	tools "github.com/golem/golem/internal/tools/operator"
)

// NoServer is the code of a command in a home that names no game server.
const NoServer fault.Code = "no_server"

var errNoServer = fault.New(NoServer, "%s has no server.rconAddress", settings.ServerFile).
	WithHint("an admin must run `golem init --server-dir DIR`, and start Golem again")

type noServer struct{}

func (noServer) Run(context.Context, string) (string, error) { return "", errNoServer }

func (noServer) PlayerState(context.Context, string) (console.PlayerState, error) {
	return console.PlayerState{}, errNoServer
}

func (o *Operator) server() tools.Console {
	if o.settings.RCONAddress == "" {
		return noServer{}
	}
	return o.console
}

// Execute is the admin's own hand: a command that is audited, but under no chat's policy. One that the server
// turns down returns its output with a [tools.CommandFailed].
func (o *Operator) Execute(ctx context.Context, command, sender string) (output string, err error) {
	if strings.Trim(command, "/ \t\r\n") == "" {
		return "", fault.New(fault.BadArgument, "command is missing or empty")
	}
	started := time.Now()
	if output, err = o.server().Run(ctx, command); err == nil && console.Rejected(output) {
		err = fault.New(tools.CommandFailed, "the server turned the command down")
	}
	o.counters.add(commandsTotal, 1, resultOf(err))
	o.audit.Write(audit.Entry{
		Time: started, Took: time.Since(started), Caller: tool.Caller{Mode: tool.Operator, Door: tool.HTTP, Sender: sender},
		Action: "command", Arguments: map[string]string{"command": command}, Err: err,
	})
	return output, err
}

// PlayerState says where an online player is.
func (o *Operator) PlayerState(ctx context.Context, name string) (console.PlayerState, error) {
	return o.server().PlayerState(ctx, name)
}
